"""The rows under a reel table's header, read strictly: each is a stop, a Total or a footnote."""

import re
from itertools import pairwise
from typing import NamedTuple

from gamemath._inputs import InputError
from gamemath._inputs.names import key, quote
from gamemath.files._cells import Row
from gamemath.files._layout import (
    ADD_A_HEADER,
    Layout,
    Names,
    familiar_names,
    is_figure,
    is_header,
    is_total,
)
from gamemath.files._words import FILLERS, counting, meaning, numbered
from gamemath.files._workbook import DATE, MERGED, UNSAVED

_SPOILT = {
    re.escape(UNSAVED): "a formula with no saved result. Open the workbook and save it again",
    re.escape(DATE): "a date. Format the column as text, and type the cell again",
    re.escape(MERGED): "part of a merged cell. Unmerge it, and fill in each cell",
    r"#[A-Z/0]{3,}[!?]|#N/A|#{3,}": "a spreadsheet's error. Mend the cell",
    r".*(\?\?|\ufffd).*": "letters that were lost in saving. Save as CSV UTF-8 or as xlsx",
    r".*(</?\w+>|\[\d+m).*": "markup or colour codes. Leave only the name",
    r".{101,}": "a name of over 100 characters. Shorten it",
}


class Stop(NamedTuple):
    row: int
    symbol: str
    weight: str


class Reels(NamedTuple):
    strips: list[list[Stop]]
    totals: list[Stop | None]
    """Each reel's Total, if it has one, with the number as its weight."""
    footnotes: list[Row]


def read_stops(rows: list[Row], layout: Layout, known: Names) -> Reels:
    familiar = familiar_names(rows, layout, known)
    rows, footnotes = _without_footnotes(rows, layout, known, familiar)
    closing = _closing_totals(rows[-1], layout, known, familiar) if len(rows) > 1 else None
    rows = rows[:-1] if closing else rows
    strips = [_strip(rows, layout, reel, known) for reel in range(len(layout.symbols))]
    # A shorter reel may have its Total straight under it.
    totals = [_own_total(strip, known) for strip in strips]
    for reel, total in enumerate(closing or ()):
        totals[reel] = totals[reel] or total

    last = max(strip[-1].row for strip in strips if strip) if any(strips) else 0
    rows = [row for row in rows if row.line <= last]
    _check_rows(rows, layout, known, familiar)
    for reel, strip in enumerate(strips):
        _check_strip(strip, reel, rows, layout, known)
    _check_ends(strips, known)
    return Reels(strips, totals, footnotes)


def _without_footnotes(
    rows: list[Row], layout: Layout, known: Names, familiar: Names
) -> tuple[list[Row], list[Row]]:
    """A sentence under the table cannot be a stop. Nor can any words under its Total."""
    end = len(rows)
    while end > 1:
        row = rows[end - 1]
        cells = list(row.cells.values())
        is_words = not any(key(cell) in familiar or is_figure(cell) for cell in cells)
        is_sentence = ":" in cells[0] or len(cells[0].split()) > 2
        is_unnumbered = bool(layout.stops) and len(cells) == 1
        is_below = any(is_total(above, known) for above in rows[max(0, end - 6) : end - 1])
        if is_total(row, known) or not (is_words and (is_sentence or is_unnumbered or is_below)):
            break
        end -= 1
    return rows[:end], rows[end:]


def _closing_totals(
    row: Row, layout: Layout, known: Names, familiar: Names
) -> list[Stop | None] | None:
    """The last row's number for each reel, if that row is called Total or has only numbers."""
    names = layout.names(row)
    has_no_number = bool(layout.stops) and not any(map(is_figure, row.under(layout.stops)))
    is_called = is_total(row, known)
    if not all(is_figure(name) or meaning(name) == "total" for name in names):
        return None
    if not (is_called or has_no_number or names.isdisjoint(familiar)):
        return None
    # They are taken in order, since a label in front can push them out of their columns.
    cells = [re.sub(r"^\D+:", "", cell).strip() for cell in row.cells.values()]
    figures = [cell for cell in cells if is_figure(cell)]
    if len(figures) != len(layout.symbols):
        figures = row.under(layout.weights or layout.symbols)
    return [Stop(row.line, "", figure) if is_figure(figure) else None for figure in figures]


def _strip(rows: list[Row], layout: Layout, reel: int, known: Names) -> list[Stop]:
    columns = [layout.symbols[reel], layout.weights[reel] if layout.weights else -1]
    # With weights, a stop needs one, so "NA, NA" can only fill up a shorter reel.
    fillers = {"#n/a", *FILLERS}.difference(known) if layout.weights else set()
    stops = [Stop(row.line, *row.under(columns)) for row in rows]
    return [stop for stop in stops if {key(stop.symbol), key(stop.weight)} - {"", *fillers}]


def _own_total(strip: list[Stop], known: Names) -> Stop | None:
    """Take a Total off the end of a reel."""
    if not strip:
        return None
    row, symbol, weight = strip[-1]
    if symbol and (meaning(symbol) != "total" or key(symbol) in known):
        return None
    strip.pop()
    return Stop(row, symbol, weight or re.sub(r"^\D+|\D+$", "", symbol))


def _check_rows(rows: list[Row], layout: Layout, known: Names, familiar: Names) -> None:
    steps = [below.line - row.line for row, below in pairwise(rows)]
    is_double_spaced = bool(layout.weights) and len(steps) > 1 and len(set(steps)) == 1
    for row, step in zip(rows[1:], steps, strict=True):
        if step > 1 and not layout.stops and not is_double_spaced:
            raise InputError(
                f"Row {row.line - 1} is empty, among the stops. "
                "Delete it and any second table, or write blank in it for each reel."
            )
    for row in rows:
        cells = [cell for cell in row.under(layout.symbols) if cell]
        if not cells or is_total(row, known) or any(key(cell) in familiar for cell in cells):
            continue
        for reel, cell in enumerate(row.under(layout.symbols), 1):
            check_cell(cell, f"Row {row.line} of reel {reel}")
        if row is not rows[0] and is_header(row, layout, known, familiar):
            raise InputError(f"Row {row.line} is a second header. Keep one table, with one.")
        remedy = ADD_A_HEADER if row is rows[0] else "Delete it."
        raise InputError(
            f"Row {row.line}, {quote(cells[0])}, has none of the game's symbols. {remedy} "
            f'If it is a stop, add blanks = ["{cells[0][:40]}"] to the game file.'
        )


def check_first_row(rows: list[Row], layout: Layout) -> None:
    """Without a header, symbols such as 1, 2, 3 in the first row might be one."""
    cells = rows[0].under(layout.symbols)
    if len(cells) > 2 and not layout.numbers and numbered(cells):
        raise InputError(f"Row {rows[0].line} could be a header or a stop. {ADD_A_HEADER}")


def check_cell(cell: str, place: str) -> None:
    """Refuse what can be neither a symbol nor a weight."""
    for pattern, what in _SPOILT.items():
        if re.fullmatch(pattern, cell):
            raise InputError(f"{place} holds {what}.")
    if meaning(cell) == "total":
        raise InputError(f"{place} is a Total, but the reel goes on. Keep one table, Total last.")


def _check_strip(
    strip: list[Stop], reel: int, rows: list[Row], layout: Layout, known: Names
) -> None:
    if not strip:
        raise InputError(f"Reel {reel + 1} has no stops. Fill in its column, or delete it.")
    numbers = layout.stops[min(reel, len(layout.stops) - 1)] if layout.stops else -1
    first = 0 if counting(rows[0].cells.get(numbers, "")) == 0 else 1
    for due, (row, stop) in enumerate(zip(rows, strip, strict=False), first):
        if row.line != stop.row or not stop.symbol:
            raise InputError(
                f"Row {row.line} has no symbol for reel {reel + 1}. Only a reel's end may be "
                "empty: write blank for a stop that shows nothing."
            )
        if key(stop.symbol) not in known:
            check_cell(stop.symbol, f"Row {row.line} of reel {reel + 1}")
        typed = row.cells.get(numbers, "")
        if layout.stops and typed != UNSAVED and counting(typed) != due:
            raise InputError(
                f"Row {row.line} is numbered {quote(typed)}, where stop {due} is due. "
                "Look for a row that is missing, repeated or out of order."
            )


def _check_ends(strips: list[list[Stop]], known: Names) -> None:
    """A name that only ever ends a reel may be a blank, or may fill up a shorter column."""
    names = [[key(stop.symbol) for stop in strip] for strip in strips]
    if len({reel[-1] for reel in names}) == 1:
        return
    inside = {name for reel in names for name, below in pairwise(reel) if name != below}
    for reel, (*_, end) in enumerate(strips, 1):
        is_sure = key(end.symbol) in inside or key(end.symbol) in known
        if not (is_sure or end.weight or meaning(end.symbol) == "blank"):
            raise InputError(
                f"Reel {reel} ends in {quote(end.symbol)} in row {end.row}. Delete that. "
                f'If it is a stop, add blanks = ["{end.symbol[:40]}"] to the game file.'
            )
