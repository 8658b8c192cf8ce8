"""A history as rows and columns: a table if it is one, and otherwise words."""

import re
from itertools import pairwise
from statistics import median
from typing import NamedTuple

from gamemath._inputs import InputError
from gamemath.files._cells import Row, from_csv, separator, upright
from gamemath.files._columns import (
    NO_RESULTS,
    RESULT,
    Column,
    counts_rounds,
    is_number,
    table_columns,
)
from gamemath.files._loose import RUNS_ON, loose_columns, rows_of_words

_GAP = re.compile(", +| {2,}")
_RESULT_IN_WORDS = re.compile(r"\dx\b|\bx\d+\.|\d\.\d\d?\b(?![.:])")


class Sheet(NamedTuple):
    """The rows are all of a paste, with any title and heading."""

    heading: list[str]
    rows: list[Row]
    columns: list[Column]

    @property
    def numbered(self) -> dict[str, Column]:
        """The columns by their numbers, from 1. In a table those are their places."""
        in_table = {c.place + 1: c for c in self.columns if c.place is not None}
        others = [column for column in self.columns if column.place is None]
        numbered = in_table | dict(enumerate(others, len(self.heading) + 1))
        return {str(number): column for number, column in numbered.items()}


def as_words(text: str) -> Sheet:
    rows = list(rows_of_words(text.split("\n")))
    return Sheet([], rows, loose_columns(rows, bool(RUNS_ON.search(text[:10_000]))))


def as_table(lines: list[str]) -> Sheet | None:
    """The lines as a table, if its results have cells of their own and it is no mere list."""
    mark = separator(lines)
    if mark == "," and not _has_bare_commas(lines[:300]):
        lines = [_GAP.sub("\t", line.strip()) for line in lines]
        mark = "\t"
    with_digits = [line for line in lines[:300] if re.search(r"\d", line)]
    if 2 * sum(mark in line.strip() for line in with_digits) <= len(with_digits):
        return None

    rows = upright(list(from_csv(lines, mark)), RESULT, is_number)
    data = [row for row in rows[:300] if _has_number(row)]
    if not data:
        return None
    width = int(median(len(row.cells) for row in data))
    top = _heading(rows, data, width)
    if top is None and not _is_more_than_a_list(data, width):
        return None

    heading = list(top.cells.values()) if top else [""] * width
    body = {row.line: _squared(row, len(heading)) for row in rows if _is_data(row, top)}
    columns = table_columns(heading, list(body.values()))
    is_worded = any(map(_has_result_in_words, data))
    if is_worded and all(column.form == NO_RESULTS for column in columns):
        return None
    return Sheet(heading, [body.get(row.line, row) for row in rows], columns)


def _has_bare_commas(lines: list[str]) -> bool:
    """Whether some comma has no space after it, and cannot be part of a number."""
    words = (word.strip(',"') for line in lines for word in line.split())
    return any("," in word and not is_number(word) for word in words)


def _has_number(row: Row) -> bool:
    return any(map(is_number, row.cells.values()))


def _has_result_in_words(row: Row) -> bool:
    words = (cell for cell in row.cells.values() if not is_number(cell.lstrip("+-₹$€£")))
    return any(map(_RESULT_IN_WORDS.search, words))


def _heading(rows: list[Row], data: list[Row], width: int) -> Row | None:
    """The first row of words that is as wide as the table, and has a row of it next."""
    lines = {row.line for row in data if len(row.cells) >= width}
    for row, below in pairwise(rows[:30]):
        is_words = not _has_number(row) and not _has_result_in_words(row)
        is_full = len(row.cells) >= width and sum(map(bool, row.cells.values())) >= width - 1
        if is_words and is_full and below.line in lines:
            return row
    return None


def _is_more_than_a_list(data: list[Row], width: int) -> bool:
    """Whether rows without a heading are numbered, or have text or gaps between their numbers."""
    rows = [list(row.cells.values()) for row in data]
    texts = [cell for cells in rows for cell in cells if cell and not is_number(cell)]
    has_numbers_in_words = any(is_number(word) for text in texts for word in text.split())
    if len(rows) < 2 or has_numbers_in_words or any(map(_has_result_in_words, data)):
        return False
    if counts_rounds([cells[0] for cells in rows]):
        return True
    has_gaps = any("" in cells[:-1] and cells[-1] for cells in rows)
    has_signs = any(re.match(r"[-+]\d", text) for text in texts)
    is_even = all(len(cells) <= width for cells in rows)
    return is_even and (has_gaps or has_signs or 2 * len(texts) > len(rows))


def _is_data(row: Row, top: Row | None) -> bool:
    """Whether a row could be a round. A title, a heading or a note could not."""
    if top and row.line <= top.line:
        return _has_number(row) and not row.text[0].isalpha()
    if _has_number(row) or _has_result_in_words(row):
        return True
    is_heading = top is not None and row.cells == top.cells
    is_wide = sum(map(bool, row.cells.values())) > 1
    return not is_heading and is_wide and bool(re.search(r"\d", row.text))


def _squared(row: Row, width: int) -> Row:
    if len(row.cells) == width:
        return row
    cells = list(row.cells.values())
    if any(cells[width:]):  # a thousands separator that nothing quoted
        cells = re.sub(r"(\t[1-9]\d?)\t(?=\d{3}\.)", r"\1,", "\t".join(cells)).split("\t")
    if any(cells[width:]):
        raise InputError(f"{row} has more cells than the others. Mend it, or paste one column.")
    return Row(row.line, dict(enumerate((cells + [""] * width)[:width])))
