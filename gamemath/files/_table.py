"""Reels from a table. What is recognised is used, and anything doubtful is refused by its row."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from pathlib import Path

from gamemath._inputs import InputError
from gamemath._inputs.names import clean, key, listing, quote
from gamemath.files import _workbook
from gamemath.files._cells import Row, from_csv, separator
from gamemath.files._layout import Layout, Names, NoLayout, check_weights_heading, find_layout
from gamemath.files._stops import check_first_row, read_stops
from gamemath.files._text import decoded, plain_lines, read_bytes
from gamemath.files._weights import check_totals, check_unheaded, weights_of

_SUFFIXES = (".csv", ".tsv", ".tab", ".txt", ".xlsx", ".xlsm")
# Room for 20 reels of 10,000 stops, and their headers.
_MOST_ROWS = 10_100
_MOST_COLUMNS = 100
_TOO_LARGE = "The table is too large. The limits are 20 reels and 10,000 stops a reel."
_cleaned = lru_cache(maxsize=4096)(clean)


@dataclass(frozen=True)
class Table:
    """The reels in a table, and a sentence that says how it was read."""

    symbols: list[list[str]]
    weights: list[list[Fraction]] | None
    summary: str


def load_table(path: Path, known: Names, reels: int | None, named: bool) -> Table:
    """Read a file. In "book.xlsx#Base" the part after # picks a sheet."""
    picked = re.fullmatch(r"(.*?\.xls[xm])#(.*)", path.name, re.IGNORECASE)
    path, wanted = (path.with_name(picked[1]), clean(picked[2])) if picked else (path, "")
    title = clean(path.name)[:100]
    if named and path.suffix.lower() not in _SUFFIXES:
        raise InputError(f"The reels are {quote(title)}. Name a .csv, .tsv, .txt or .xlsx file.")
    data = read_bytes(path)
    try:
        if data.startswith(b"PK\x03\x04"):
            return _from_workbook(_workbook.sheets(data), wanted, known, reels, title)
        text = decoded(data)
        if text is None:
            raise InputError("It is damaged, an old xls or no table. Save it as CSV UTF-8 or xlsx.")
        return _from_text(text, known, reels, title)
    except InputError as error:
        raise InputError(f"{title}: {error}") from None


def parse_table(text: str, known: Names, reels: int | None) -> Table:
    """Read a table pasted from a spreadsheet."""
    try:
        table = _from_text(plain_lines(text), known, reels, "The pasted table")
        # Whoever leaves a blank's cell empty may have a whole stop of blanks at either end.
        if not table.weights and re.search(r"\A\t+\r?\n|\n\t+\r?\n?\Z", text):
            raise InputError("Its first or last row is empty. Delete it, or write blank in it.")
    except InputError as error:
        raise InputError(f"The pasted table: {error}") from None
    return table


def _from_text(text: str, known: Names, reels: int | None, title: str) -> Table:
    lines = text.split("\n")
    mark = separator(lines)
    if text.count(mark) > _MOST_ROWS * _MOST_COLUMNS:
        raise InputError(_TOO_LARGE)
    return _table(_filled(from_csv(lines, mark)), known, reels, title, mark == ",")


def _filled(rows: Iterable[Row]) -> list[Row]:
    """The rows with only the cells that have something in them."""
    found = []
    for line, cells in rows:
        filled = {column: _cleaned(cell) for column, cell in cells.items() if cell}
        filled = {column: cell for column, cell in filled.items() if cell}
        if filled:
            found.append(Row(line, filled))
        if len(found) > _MOST_ROWS or len(filled) > _MOST_COLUMNS:
            raise InputError(_TOO_LARGE)
    return found


def _from_workbook(
    sheets: list[_workbook.Sheet], wanted: str, known: Names, reels: int | None, title: str
) -> Table:
    """The sheet that was asked for, or else the one in sight that holds reels."""

    def symbols(sheet: _workbook.Sheet) -> int:
        return sum(key(cell) in known for row in sheet.rows for cell in row.cells.values())

    def holds_reels(sheet: _workbook.Sheet) -> bool:
        """One with a fault counts, so that it is not passed over."""
        try:
            return symbols(sheet) > 0 and bool(find_layout(_filled(sheet.rows), known, reels))
        except InputError as error:
            return not isinstance(error, NoLayout)

    shown = [sheet for sheet in sheets if not sheet.is_hidden] or sheets
    if wanted:
        shown = [sheet for sheet in sheets if key(sheet.name) == key(wanted)]
    if not shown:
        raise InputError(f"It has no sheet called {quote(wanted)}. Check the name.")
    holding = [sheet for sheet in shown if holds_reels(sheet)]
    if len(holding) > 1:
        names = listing([sheet.name for sheet in holding])
        raise InputError(
            f"The sheets {names} all hold reels. Choose one, as in {title}#{holding[0].name}"
        )
    chosen = max(holding or shown, key=symbols)
    others = [sheet.name for sheet in sheets if sheet is not chosen]
    if others:
        title += f", sheet {quote(chosen.name)} (and not {listing(others)})"
    return _table(_filled(chosen.rows), known, reels, title, between_commas=False)


def _table(
    rows: list[Row], known: Names, reels: int | None, title: str, between_commas: bool
) -> Table:
    layout, start = find_layout(rows, known, reels)
    above = rows[:start]
    rows = rows[start:]
    _check_top(above, rows, layout)
    is_headed = bool(layout.weights) and check_weights_heading(layout, above)
    found = read_stops(rows, layout, known)
    lengths = [len(strip) for strip in found.strips]
    weights = weights_of(found, between_commas) if layout.weights else None
    if weights is None:
        check_totals(found.totals, list(map(Fraction, lengths)), ".")
    elif not is_headed and not all(found.totals):
        check_unheaded(found.strips, weights)
    if reels is None and len(lengths) > max(lengths) and not above:
        raise InputError("It has more reels than stops. Head its columns Reel 1, Reel 2, …")

    last = max(strip[-1].row for strip in found.strips)
    summary = (
        f"{title}: {layout}, in rows {rows[0].line} to {last}. "
        f"Stops on each reel: {', '.join(map(str, lengths))}."
    )
    aside = [row.text for row in above + rows if not rows[0].line <= row.line <= last]
    used = {*layout.symbols, *layout.numbers}
    aside += [
        cell for row in rows if row.line <= last for c, cell in row.cells.items() if c not in used
    ]
    if aside:
        summary += f" Set aside: {listing(aside, 8)}."
    symbols = [[stop.symbol for stop in strip] for strip in found.strips]
    return Table(symbols, weights, summary)


def _check_top(above: list[Row], rows: list[Row], layout: Layout) -> None:
    """Where stops have no numbers, nothing just above the first may look like one more."""
    if layout.numbers:
        return
    is_headed = bool(above) and all(above[-1].under(layout.symbols))
    if not is_headed:
        check_first_row(rows, layout)
    if is_headed and rows[0].line > above[-1].line + 1:
        raise InputError(
            f"Row {rows[0].line - 1} is empty, under the header. "
            "Delete it, or write blank in it for each reel."
        )
