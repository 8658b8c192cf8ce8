"""A bet's table as rows of cells, and what one such cell says."""

import re
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from gamemath._inputs import InputError
from gamemath._inputs.languages import SCALES
from gamemath._inputs.numbers import AMONG, MONEY, plain, readings, value_of
from gamemath.files._cells import Row, from_csv, from_json, separator, upright
from gamemath.files._text import plain_lines

MOST_ROWS = 100
FORM = "Write what a stake of 1 pays, a comma, and its chance, as in 2, 18/37"
CHANCES = re.compile(
    r"(?i)^p\b|chance|prob|ways|count|combin|freq|weight|tickets|winners|1 in|संभावना|प्रायिकता"
)
PAYS = re.compile(r"(?i)pay|prize|\bnet\b|profit|multipl|win\b|भुगतान|इनाम")

_SCALE = "|".join(sorted(SCALES, key=len, reverse=True))
_TIMES = "x|times|गुना"
_JOINT = rf"/(?!-)|:|-?to-?|for|in|out of|{AMONG}"
_AMOUNT = rf"(?:(?:{MONEY}) ?)?[\d.](?:[\d.,' e^x+-]*?\d)?(?: ?(?:%|{_SCALE}))?(?: ?/-)?"
_CELL = re.compile(
    rf"[≈~]? ?(?P<sign>[+-]?)(?P<before>x ?)?(?P<a>{_AMOUNT})(?P<after> ?(?:{_TIMES}))?"
    rf"(?: ?(?P<joint>{_JOINT}) ?(?P<b>{_AMOUNT}))?"
)
_WORDS = {"evens": "1 to 1", "even money": "1 to 1", "push": "1 for 1"}  # verbatim
_WORDS |= dict.fromkeys(["lose", "loss", "loses", "nothing", "-", "—"], "0 for 1")  # verbatim
_REST = re.compile(r"(?i)(the )?(rest|others?|otherwise|else|remain\w*|बाकी|शेष)")
_COMMENT = re.compile(r"(?:^|(?<=[\s\d%]))#(?!\d*\s*[,;\t|]).*")  # but not a cell "#" or "#3"
# The spaces within one cell, as in "35 to 1", "Rs 2 crore" or "45 %".
_INNER_SPACE = re.compile(
    rf"(?i)(?<=[\dx]) *(?:{_JOINT.replace('|:', '')}) *(?=\d)|(?<=\d) : (?=\d)|even money"
    rf"|(?<=\d) +(?=(?:%|{_TIMES}|{_SCALE})(?![a-z]))|(?<![a-z])(?:{MONEY}) +(?=\d)"
)


class Amount(NamedTuple):
    """A cell such as 2×, 18/37, 35 to 1 or Rs 5 lakh: one numeral, or two and what joins them."""

    sign: str
    first: str
    joint: str
    second: str

    @property
    def numerals(self) -> list[str]:
        """Those that may have a decimal mark. The 1,000 of "1 in 1,000" has none."""
        is_count = self.joint in ("in", "/") and re.fullmatch(r"\d{1,3},\d{3}", self.second)
        return [self.first] if is_count or not self.second else [self.first, self.second]

    @property
    def is_money(self) -> bool:
        return bool(re.search(f"{MONEY}|{_SCALE}|/-", self.first))

    def value(self, mark: str) -> Fraction:
        """The number, or the ratio of the two."""
        second = value_of(self.second or "1", mark if len(self.numerals) == 2 else ".")
        ratio = value_of(self.first, mark) / second
        return -ratio if self.sign == "-" else ratio


@lru_cache(maxsize=1024)
def amount(cell: str) -> Amount | None:
    text = re.sub(r"(?<=\d)-1$", " to 1", _WORDS.get(cell.lower(), cell.lower()))
    found = _CELL.fullmatch(text) if len(text) < 80 else None
    if not found or not readings(found["a"]) or not readings(found["b"] or "1"):
        return None
    first = found["a"]
    second = found["b"] or ""
    joint = (found["joint"] or "").strip("-")
    if re.fullmatch(AMONG, joint):  # Hindi puts the 6 of "1 in 6" first
        first, second, joint = second, first, "in"
    if not joint and (found["before"] or found["after"]):
        joint = "for"
    return Amount(found["sign"], first, "in" if joint == "out of" else joint, second)


def amounts(row: Row, *columns: int) -> list[Amount]:
    return [found for found in map(amount, row.under(columns)) if found]


def not_a_result(row: Row) -> InputError:
    return InputError(f"{row} is not two numbers, a pay and its chance. {FORM}.")


def is_rest(cell: str) -> bool:
    """Whether it stands for all the chance that the other rows leave."""
    return bool(_REST.fullmatch(cell))


def is_figure(cell: str) -> bool:
    return bool(amount(cell)) or is_rest(cell)


class Table(NamedTuple):
    heading: list[str]
    rows: list[Row]
    aside: list[Row]
    """Titles and comments."""

    @property
    def first_column(self) -> int:
        """The first column is for the rows' names, and is not counted if they have none."""
        return 0 if any(row.cells.get(0) for row in self.rows) else 1

    def start_of(self, column: int) -> str:
        """The first cells of a column, by which to know it."""
        cells = [row.cells[column] for row in self.rows if row.cells.get(column)]
        return "  ".join(cells[:2])[:24]


def table(text: str) -> Table:
    """Every line that has anything on it is the heading, a row, or aside."""
    if len(text) > 1000 * MOST_ROWS:
        raise InputError(f"The table is too long. Give 1 to {MOST_ROWS} results.")
    text = plain(plain_lines(text))
    records = from_json(text, 2 * MOST_ROWS)
    if records:
        return Table(*records, [])
    # Several pairs may share a line, as in 2: 0.4, 5: 0.02.
    text = re.sub(r"(: [\d.%/]+), (?=\"?[\d.]+x?\"?: )", "\\1\n", text)
    lines = text.split("\n")
    comments = [
        Row(number, {0: comment})
        for number, line in enumerate(lines, 1)
        for comment in _COMMENT.findall(line)
    ]
    lines = [_COMMENT.sub("", line) for line in lines]
    rows = upright(_with_separators(lines) or _with_spaces(lines), CHANCES, is_figure)

    first = next((n for n, row in enumerate(rows) if _figures(row) > 1), len(rows))
    known = [n for n, row in enumerate(rows[: first + 3]) if _is_known_heading(row)]
    top = known[0] if known else first - 1
    width = max((len(row.cells) for row in rows), default=0)
    if top < 0 or _figures(rows[top]) or len(rows[top].cells) < 2:
        return Table([""] * width, rows, comments)
    titles = [row for row in rows[:top] if _figures(row) < 2 or not row.text[0].isdigit()]
    body = [row for row in rows if row not in titles and row.cells != rows[top].cells]
    return Table(rows[top].under(range(width)), body, sorted(titles + comments, key=lambda r: r[0]))


def _figures(row: Row) -> int:
    return sum(map(is_figure, row.cells.values()))


def _is_known_heading(row: Row) -> bool:
    cells = [cell for cell in row.cells.values() if cell]
    is_named = any(CHANCES.search(cell) for cell in cells)
    return is_named and len(cells) > 1 and not _figures(row)


def _with_separators(lines: list[str]) -> list[Row]:
    """The rows, if a separator gives every pay and chance a cell of its own."""
    mark = separator(lines)
    parted = [line for line in lines if "," in line and re.search(r"\d", line)]
    if mark == "," and all(", " in line and '"' not in line for line in parted):
        # As in 1,000, 1/2000, where a comma without its space is part of a number.
        lines = [re.sub(r", |(?<!\d),", "\t", line) for line in lines]
        mark = "\t"
    rows = list(from_csv(lines, mark))
    full = [row for row in rows if _figures(row) > 1]
    hidden = [row for row in rows if _figures(row) < 2 and _ends_in_two_numbers(row.text)]
    is_even = len({len(row.cells) for row in full}) == 1
    has_heading = any(map(_is_known_heading, rows))
    return rows if full and (has_heading or (is_even and not hidden)) else []


def _with_spaces(lines: list[str]) -> list[Row]:
    """Each line as its name and then its numbers, which line up at the right."""
    split = {n: _name_and_numbers(line) for n, line in enumerate(lines, 1) if line.strip()}
    # Among such lines, one with words between its numbers is a sentence, as "Page 1 of 3" is.
    regular = [n for n in split if _ends_in_two_numbers(lines[n - 1])]
    for n in split if regular else ():
        if n not in regular and len(_words(lines[n - 1])) > 2:
            split[n] = lines[n - 1].strip(), []
    width = max((len(numbers) for _, numbers in split.values()), default=0)
    rows = []
    for line, (name, numbers) in split.items():
        words = name.split()
        is_heading = not numbers and len(words) >= width > 1 and CHANCES.search(name)
        if is_heading:
            name = " ".join(words[:-width])
            numbers = words[-width:]
        cells = [name, *[""] * (width - len(numbers)), *numbers] if numbers else [name]
        rows.append(Row(line, dict(enumerate(cells))))
    return rows


def _ends_in_two_numbers(line: str) -> bool:
    return sum(map(is_figure, _words(line)[-2:])) == 2


def _name_and_numbers(line: str) -> tuple[str, list[str]]:
    words = _words(line)
    if sum(map(is_figure, words)) < 2 and line.count(",") == 1:
        words = _words(line.replace(",", " "))
    places = [place for place, word in enumerate(words) if amount(word) and word not in "-—"]
    if words and is_rest(words[-1]):
        places.append(len(words) - 1)
    if len(places) > 2:  # the 3 of "3 of a kind" is part of a name, and so is the "Lose" before a 0
        last_word = max((p for p in range(len(words)) if p not in places), default=-1)
        ending = [place for place in places if place > last_word]
        places = ending if len(ending) > 1 else places
        places = places[1:] if len(places) > 2 and words[places[0]].isalpha() else places
    name = " ".join(word for place, word in enumerate(words) if place not in places)
    return name, [words[place] for place in places]


def _words(line: str) -> list[str]:
    line = _INNER_SPACE.sub(lambda found: found[0].replace(" ", "\0"), line)
    words = re.split(r",?[\s;|]+", line.strip(" ,;|\t"))
    return [word.strip('":{}').replace("\0", " ") for word in words if word.strip('":{}')]
