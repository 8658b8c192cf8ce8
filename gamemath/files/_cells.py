"""From text to rows of cells, as `csv` or `json` finds them. Nothing is dropped or judged here."""

import csv
import json
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import islice
from typing import Any, NamedTuple

from gamemath._inputs import InputError
from gamemath._inputs.numbers import plain, readings

_SEPARATORS = {"\t": r"[^,;]\t", ";": ";", "|": r"\|", ",": ","}
_MARKDOWN_RULE = re.compile(r" *\|? *:?-{3,}:? *(\| *:?-{3,}:? *)+\|? *")
_QUOTES = re.compile(r"""=?"(.*)"|'(.*)'|“(.*)”|\*\*(.*)\*\*|`(.*)`|'([=+@\d-].*)""")
_THREE_PLACES = re.compile(r"[.,]\d{3}(?!\d)")
_MOST_FIELDS = 200


class Row(NamedTuple):
    """A row that is not empty: its line in the text, and its cells by their columns, from 0."""

    line: int
    cells: dict[int, str]

    def under(self, columns: Iterable[int]) -> list[str]:
        return [self.cells.get(column, "") for column in columns]

    @property
    def text(self) -> str:
        return " ".join(filter(None, self.cells.values()))

    def __str__(self) -> str:
        return f"Line {self.line:,}, {quoted(self.text)},"


def quoted(text: str) -> str:
    """A piece of the reader's text, cut short for a message."""
    text = " ".join(text[:200].split())
    return f"“{text[:29]}…”" if len(text) > 30 else f"“{text}”"


def separator(lines: list[str]) -> str:
    """A tab, a semicolon, a bar or a comma: the first that parts over half as many lines as any."""
    sample = [line[:5000].strip(" \t;,|") for line in islice(filter(str.strip, lines), 300)]
    parted = {
        mark: sum(1 for line in sample if re.search(pattern, line))
        for mark, pattern in _SEPARATORS.items()
    }
    most = max(parted.values())
    return next((mark for mark in parted if 2 * parted[mark] > most), ",")


def from_csv(lines: list[str], mark: str) -> Iterator[Row]:
    """The rows of a table whose cells are parted by a mark."""
    is_framed = mark == "|" and all(line.lstrip()[0] == "|" for line in lines if "|" in line)
    if is_framed:
        lines = [line.strip().removeprefix("|").removesuffix("|") for line in lines]
    ended = (
        "\n" if "---" in line and _MARKDOWN_RULE.fullmatch(line) else line + "\n" for line in lines
    )
    reader = csv.reader(ended, delimiter=mark, skipinitialspace=True)
    line = 1
    try:
        for cells in reader:
            # A cell may run over several lines, but then it holds no row of the table.
            if reader.line_num > line and any(mark in c.partition("\n")[2] for c in cells):
                raise InputError(f"In line {line:,} a quote opens and never closes. Delete it.")
            cells = list(map(bare, cells))
            if any(cells):
                yield Row(line, dict(enumerate(cells)))
            line = reader.line_num + 1
    except csv.Error:
        raise InputError(f"Line {line:,} has a cell far too long, or a stray quote.") from None


def bare(cell: str) -> str:
    """A cell without the quotes that some programs leave round text, as in ="7" or 'A'."""
    text = cell.strip()
    inside = None if text[:1].isalnum() else _QUOTES.fullmatch(text)
    return inside[inside.lastindex or 0].strip() if inside else text


def upright(
    rows: list[Row], wanted: re.Pattern[str], is_number: Callable[[str], bool]
) -> list[Row]:
    """Turn a table that runs across, as a textbook's does: one row begins with a `wanted` name."""
    if not 2 <= len(rows) <= 4 or len({len(row.cells) for row in rows}) > 1:
        return rows
    names, *columns = zip(*(row.cells.values() for row in rows), strict=True)
    is_full = len(columns) > 1 and all(is_number(cell) for column in columns for cell in column)
    if not is_full or sum(bool(wanted.match(name)) for name in names) != 1:
        return rows
    return [Row(n, dict(enumerate(cells))) for n, cells in enumerate([names, *columns], 1)]


def from_json(text: str, most: int) -> tuple[list[str], list[Row]] | None:
    """A heading and rows, if the text is JSON with records in it. It stops just past `most` rows.

    Every value gets a cell. Its names make its column, and its places in lists make its row.
    """
    if not re.match(r"""\s*[\[{]\s*[\[{"']""", text):
        return None
    if '"' not in text:  # as Python prints it
        text = re.sub(r"(?<=: )(True|False|None)\b", "null", text.replace("'", '"'))
    columns: dict[str, int] = {}
    rows: dict[tuple[Any, ...], Row] = {}
    try:
        for name, places, cell in _values(list(_documents(text)), "", ()):
            row = rows.setdefault(places, Row(len(rows) + 1, {}))
            row.cells[columns.setdefault(name, len(columns))] = cell
            if len(columns) > _MOST_FIELDS:
                raise InputError(f"This JSON has over {_MOST_FIELDS} fields. Paste one list.")
            if len(rows) > most:
                break
    except (json.JSONDecodeError, RecursionError):
        if not re.search(r"""["']\s*:""", text):
            return None
        raise InputError("This JSON is broken or cut short. Copy all of it, as it was.") from None
    return ["" if name.isdecimal() else name for name in columns], list(rows.values())


def as_decimal(number: str) -> str:
    """A number from a program. A fourth place shows that its 1.250 is not a thousand."""
    return number + "0" if re.fullmatch(r"\d+\.\d{3}", number) else number


_DECODER = json.JSONDecoder(parse_float=as_decimal, parse_int=str)
_NEXT_DOCUMENT = re.compile(r"[^\s,]")


def _documents(text: str) -> Iterator[Any]:
    more = _NEXT_DOCUMENT.search(text)
    while more:
        document, end = _DECODER.raw_decode(text, more.start())
        yield document
        more = _NEXT_DOCUMENT.search(text, end)


def _values(
    value: Any, name: str, places: tuple[Any, ...]
) -> Iterator[tuple[str, tuple[Any, ...], str]]:
    if isinstance(value, str) and value.startswith('{"'):  # a record sent as a string
        with suppress(ValueError):
            value = _DECODER.decode(value)
    if isinstance(value, dict):
        is_numbered = len(value) > 1 and all(re.search(r"\d", key) for key in value)
        for key, each in value.items():
            if is_numbered:
                yield f"{name}.#".lstrip("."), (*places, key), key
                yield from _values(each, name, (*places, key))
            else:
                yield from _values(each, f"{name}.{key}".lstrip("."), places)
    elif isinstance(value, list):
        for place, each in enumerate(value):
            if places and _is_a_row(each):
                for column, cell in enumerate(each, 1):
                    yield from _values(cell, f"{name}.{column}".lstrip("."), (*places, place))
            else:
                yield from _values(each, name, (*places, place))
    else:
        yield name, places, "" if value is None else plain(str(value)).strip()


def _is_a_row(value: Any) -> bool:
    """Whether a list within a list is one record, whose values are known by their places."""
    is_short = isinstance(value, list) and len(value) <= 20
    return is_short and not any(isinstance(each, dict | list) for each in value)


def decimal_marks(numerals: Iterable[str]) -> tuple[list[str], str]:
    """The decimal marks that these numbers leave open, and one of them that depends on it.

    >>> decimal_marks(["1,250", "0.5"]), decimal_marks(["1,250", "3"])
    ((['.'], '1,250'), (['.', ','], '1,250'))
    """
    distinct = dict.fromkeys(numerals)
    if not any(map(_THREE_PLACES.search, distinct)):
        return ["."], ""
    found = {numeral: readings(numeral) for numeral in distinct}
    shown = {mark for values in found.values() if len(values) == 1 for mark in values}
    depending = [numeral for numeral, values in found.items() if len(set(values.values())) > 1]
    if not depending:
        return ["."], ""
    return list(shown) if len(shown) == 1 else [".", ","], depending[0]
