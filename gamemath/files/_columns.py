"""The numbers of a history, sorted into columns, and the one column that is plainly its results."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache
from itertools import pairwise
from statistics import fmean, median
from typing import NamedTuple

from gamemath._inputs.numbers import readings, value_of
from gamemath.files._cells import Row
from gamemath.files._words import is_summary

RESULT = re.compile("(?i)result|crash|bust|flew|multipl|coef|परिणाम|नतीज|गुणक")
OTHER = re.compile(
    r"(?i)\bid\b|_id|hash|cash|target|(\b|_)(bets?|wins?|top|best)(\b|_)|stake|amount|profit|user"
    r"|payout|balance|biggest|highest|कैश|लक्ष्य|दाँव"
)
DIGIT = re.compile(r"\d")
_CRASH = re.compile("(?i)crash|bust")
_NUMBER = re.compile(r"x? ?(?:\d{1,30}(?:\.\d{1,30})?|(\d[\d.,' ]*\d(?:[eE][+-]\d\d)?)) ?x?")
_SIMPLE = re.compile(r"\d+(\.\d\d?)?")
_WHOLE = re.compile(r"#?(?:\d{1,30}|\d{1,3}(?:,\d{2,3}){0,9},\d{3})")

# How a column is written, from the least like results to the most.
NO_RESULTS, WHOLE, DECIMAL, MARKED = range(4)


@lru_cache(maxsize=4096)
def is_number(text: str) -> bool:
    """Whether it is one number, with or without ×. A sign or a % shows that it is no result."""
    if text.isdecimal():
        return len(text) <= 30
    found = _NUMBER.fullmatch(text)
    return found is not None and (not found[1] or bool(readings(found[1])))


def is_whole(text: str) -> bool:
    return bool(_WHOLE.fullmatch(text))


def counts_rounds(texts: Sequence[str]) -> bool:
    """Whether these are whole numbers that mostly go up, or down, by one."""
    if len(texts) < 2 or not all(map(is_whole, texts)):
        return False
    numbers = [int(text.lstrip("#").replace(",", "")) for text in texts]
    steps = [b - a for a, b in pairwise(numbers) if a != b]
    return 2 * max(steps.count(1), steps.count(-1)) > len(steps) > len(texts) / 100


def size(text: str, mark: str = ".") -> float:
    numeral = text.strip("x ")
    if _SIMPLE.fullmatch(numeral):  # far quicker, for nearly every result
        return float(numeral)
    return float(min(value_of(numeral, mark), Fraction(10**99)))


class Cell(NamedTuple):
    line: int
    place: int
    text: str


@dataclass
class Column:
    """Cells of one kind: a table's column, or the numbers in loose text that are written alike."""

    name: str
    cells: list[Cell]
    place: int | None = None
    """Its place in a table, where it has a cell in every row."""

    @cached_property
    def sample(self) -> list[str]:
        """The filled cells near the top, by which it is judged."""
        return [cell.text for cell in self.cells[:500] if cell.text]

    @cached_property
    def numbers(self) -> list[str]:
        return list(filter(is_number, self.sample))

    @cached_property
    def middle(self) -> float:
        return median(map(size, self.numbers[:100]))

    @cached_property
    def form(self) -> int:
        if 2 * len(self.numbers) < len(self.sample) or not self.numbers:
            return NO_RESULTS
        if 2 * sum("x" in text for text in self.numbers) > len(self.numbers):
            return MARKED
        is_signed = any(re.match(r"[-+]\d", text) for text in self.sample)
        if is_signed or self.is_counter or not 1 <= self.middle < 1e6:
            return NO_RESULTS
        return WHOLE if all(map(is_whole, self.numbers)) else DECIMAL

    @cached_property
    def is_counter(self) -> bool:
        texts = [text for text in self.sample if re.search(r"\d", text)]
        is_long = all(is_whole(text) and len(text) > 3 for text in texts)
        return bool(texts) and (is_long or counts_rounds(texts))

    @property
    def says_other(self) -> bool:
        """Whether its name calls it something else than results, such as stakes or cash-outs."""
        return bool(OTHER.search(self.name)) or is_summary(self.name)

    @property
    def says_results(self) -> bool:
        return bool(RESULT.search(self.name.rpartition(".")[2])) and not self.says_other


def table_columns(heading: list[str], rows: list[Row]) -> list[Column]:
    """A column for each heading. A row that stands out, as a Total does, gives its own."""
    labels = _odd_labels(rows)
    columns = [Column(name, [], place) for place, name in enumerate(heading)]
    odd: dict[tuple[str, int], list[Cell]] = {}
    for line, cells in rows:
        label = labels.get(line)
        for place, text in cells.items():
            # A crash point is the round's, whatever the row says of the player.
            if not label or (OTHER.search(label) and _CRASH.search(heading[place])):
                columns[place].cells.append(Cell(line, place, text))
            else:
                odd.setdefault((label, place), []).append(Cell(line, place, text))
    filled = [column for column in columns if column.cells]
    return filled + [Column(label, cells) for (label, _), cells in odd.items()]


def _odd_labels(rows: list[Row]) -> dict[int, str]:
    """By their lines, the rows that call themselves no round, or lack the others' first number."""
    words = {text for row in rows for text in row.cells.values() if text[:1].isalpha()}
    labels = {text for text in words if len(text) < 30 and _is_label(text)}
    firsts = {row.line: row.cells[0] for row in rows if 0 in row.cells}
    unnumbered = {line: text or "–" for line, text in firsts.items() if not DIGIT.search(text)}
    found = unnumbered if 2 * len(unnumbered) < len(firsts) else {}
    if labels:
        found |= {row.line: text for row in rows for text in row.cells.values() if text in labels}
    return found


def _is_label(text: str) -> bool:
    is_the_players = re.fullmatch(r"(?i)cash(ed)?.?out|bet|stake|target", text)
    return bool(is_the_players) or (not DIGIT.search(text) and is_summary(text))


def likeliest(columns: list[Column]) -> Column:
    """The column to offer first."""
    longest = max(len(column.cells) for column in columns if column.numbers)

    def rank(column: Column) -> tuple[int, ...]:
        is_long = 2 * len(column.cells) >= longest
        could_be = column.form != NO_RESULTS
        named = column.says_results, not column.says_other
        return could_be, *named, is_long, column.form, len(column.numbers), column.place or 0

    return max((column for column in columns if column.numbers), key=rank)


def rivals(results: Column, columns: list[Column]) -> list[Column]:
    """The columns that might be results too, or instead. With none, the form is a plain one."""
    lines = {cell.line for cell in results.cells}
    return [
        column
        for column in columns
        if column is not results and not _is_explained(column, results, lines)
    ]


def _is_explained(column: Column, results: Column, lines: set[int]) -> bool:
    beside = sum(cell.line in lines for cell in column.cells)
    if column.place is not None or 2 * beside > len(results.cells) == len(lines):
        return _is_lesser(column, results)
    if not column.numbers:  # in loose text, a misspelt result
        return results.place is not None or column.is_counter
    if is_summary(column.name) or results.place is not None:
        return not _is_like(column, results) or _adds_up(column, results)

    leads = column.cells[0] < results.cells[0]
    if column.is_counter and leads and (column.name or 2 * len(column.cells) > len(results.cells)):
        return True
    is_outside = all(not results.cells[0] < cell < results.cells[-1] for cell in column.cells)
    if column.says_other and results.says_results:
        return True
    is_caption = bool(column.name) and len(column.cells) <= 4 and is_outside
    if is_caption and (column.says_other or all(map(is_whole, column.numbers))):
        return True
    return bool(column.name) and results.form == MARKED != column.form


def _is_lesser(column: Column, results: Column) -> bool:
    """Whether a column beside the results is named or written as something else."""
    if column.form == NO_RESULTS or column.says_other:
        return True
    if results.says_results:
        return not column.says_results and column.form != MARKED
    # Half of all rounds crash below about 2×.
    could_be_crashes = column.form == DECIMAL and column.middle < 5 and len({*column.numbers}) > 1
    return column.form < results.form and not could_be_crashes


def _is_like(column: Column, results: Column) -> bool:
    """Whether the numbers of an odd row stand where results do."""
    return results.place is None or column.cells[0].place == results.place


def _adds_up(column: Column, results: Column) -> bool:
    """Whether a lone number is the results' sum or, if it is so labelled, their average or such."""
    values = [size(cell.text) for cell in results.cells if is_number(cell.text)]
    summaries = [sum(values)]
    if is_summary(column.name):
        summaries += [fmean(values), median(values), min(values), max(values), len(values)]
    if len(column.cells) > 1:
        return False
    return any(abs(size(column.numbers[0]) - summary) < 0.0051 for summary in summaries)
