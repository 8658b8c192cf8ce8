"""Text that is no table: its words, and its numbers sorted by their labels and layout."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby

from gamemath._inputs import InputError
from gamemath.files._cells import Row, quoted
from gamemath.files._columns import (
    DIGIT,
    OTHER,
    RESULT,
    Cell,
    Column,
    counts_rounds,
    is_number,
    is_whole,
)
from gamemath.files._words import is_summary

_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(?:[ciltuoer][a-z]{0,5}|y)?\b"
_CHAT = r"^\[?\d\d?[/.]\d\d?[\d/.]*,? \d\d?:\d\d[\d: apm]*(?:\]| -) [^:\n]{1,40}:"
# In chat messages, or where lines end in a comma, a list runs on from line to line.
RUNS_ON = re.compile(rf"(?im){_CHAT}|\dx, *\n")
_WORD = re.compile(
    # A sum of money is one word, and so is a date, a time, or what a chat puts before a message.
    rf"(?i){_CHAT}"
    r"|(?:[₹$€£]|\brs\b\.?) ?[\d.,]+|\b[\d.,]{1,20} ?(?:%|inr|usdt?|eur|btc|[€₹$£])(?!\w)"
    rf"|\d\d? {_MONTH}(?: 20\d\d\b)?(?! \d\d?\b(?![.:,]\d))"
    rf"|\b{_MONTH} \d\d?\b(?![.:]\d|,\d)(?:,? 20\d\d\b)?"
    r"|\d\d?:\d\d(?::\d\d)? [ap]m\b|\d+ [a-z]{1,7} ago\b"
    r"|[^\W\d_]{2,20}(?=\d+\.\d)|(?:[\w\u0900-\u0963.,/+#'^-]|(?<=[\w*])\*+(?=\w)|(?<=\d):(?=\d\d(?!\.\d\d?x)))+"
)
_DATE = re.compile(r"\d\d?\.\d\d?\.(20)?\d\d|\d{4}\.\d\d\.\d\d")
_ID = re.compile(r"\d{6,}|0\d+")
_MISSPELT = re.compile(r"\S*\d[kKmM]?x|x?\d+[.,]+\w{1,3}|\w\.\d\d?")
_MOST_COLUMNS = 20
_LIST = 3  # so many numbers in a row are a list, whatever words lead up to them


def rows_of_words(lines: list[str]) -> Iterator[Row]:
    """Each line as a row, with a word to a cell."""
    sample = [line for line in lines[:300] if re.search(r"\d", line)]
    # Where most lines are like (7,1.12), the comma of (7,112.50) parts two numbers as well.
    with_pairs = sum(bool(re.search(r"\d,\d\d?\.\d", line)) for line in sample)
    commas_part = len(sample) > 1 and 2 * with_pairs >= len(sample)
    for number, line in enumerate(lines, 1):
        if commas_part:
            line = line.replace(",", " ")
        words = line.split()
        if not all(map(is_number, words)):
            words = [part for word in _WORD.findall(_marks_closed(line)) for part in _parted(word)]
        if words:
            yield Row(number, dict(enumerate(words)))


def _marks_closed(line: str) -> str:
    """Close up each × to the number before it or, if none stands so, to the number after it."""
    if " x" not in line and "x " not in line:
        return line
    if not re.search(r"\d ?x(?! ?\d)", line):
        line = re.sub(r"(^| )x (?=\d)", " x", line)
    return re.sub(r"(?<=\d) x\b", "x", line)


@lru_cache(maxsize=4096)
def _parted(word: str) -> list[str]:
    """One word, or the numbers that have run together in it, as in 1.05x2.31x or 1.05,2.31."""
    word = word.strip(",'").rstrip(".-/")
    if word in ("", "x"):
        return []
    if is_number(word) or " " in word or not re.search(r"^[^₹$€£].*[.,]|\dx$", word):
        return [word]
    joints = r",?(?<=[\d,])(?=x\d)" if word[0] == "x" else r"(?<=\dx)[,/-]?(?=\d)|[-/]"
    parts = re.split(joints, word)
    if all(map(is_number, parts)):
        return parts
    parts = list(filter(None, word.split(",")))
    is_list = all(is_number(part) or _DATE.fullmatch(part) for part in parts)
    could_be_one = re.search(r",0\d\b|(^|,)\d{1,3},\d{3}\.", word)
    if re.fullmatch(r"x?\d[\d.,]*x?", word) and (could_be_one or not is_list):
        raise InputError(f"{quoted(word)} is not one number. Put each result on a line of its own.")
    return parts


def loose_columns(rows: list[Row], runs_on: bool) -> list[Column]:
    """A column for each kind of number, and one for whatever looks like a misspelt result.

    A text `runs_on` if its marked results are plainly one list, however they lie in lines.
    """
    runs = list(_runs(rows))
    # Words that lead up to a list, such as a title or a sender's name, do not label its numbers.
    leads = {label for label, cells in runs if _is_list(cells)}
    leads |= _names_of_senders(runs)
    kinds: dict[tuple[str, bool], list[Cell]] = {}
    for label, cells in runs:
        if not (OTHER.search(label) or is_summary(label)):
            is_plain = label in leads or RESULT.search(label)
            label = "" if is_plain else label
        for cell in cells:
            kinds.setdefault((label, "x" in cell.text), []).append(cell)

    named = {cell for label, cells in runs if RESULT.search(label) for cell in cells[-1:]}
    by_line = {row.line: row for row in rows}
    columns = []
    for (label, is_marked), cells in kinds.items():
        for part in [cells] if runs_on and is_marked else _by_place(cells, by_line):
            is_named = 2 * len(named.intersection(part)) > len(part)
            columns.append(Column(label or ("result" if is_named else ""), part))
    columns.sort(key=lambda column: column.cells[0])

    others = [
        Cell(row.line, place, text)
        for row in rows
        for place, text in row.cells.items()
        if not is_number(text)
    ]
    numbered = [cell for cell in others if is_whole(cell.text)]
    misspelt = [cell for cell in others if _MISSPELT.fullmatch(cell.text)]
    return columns + [Column("", found) for found in (numbered, misspelt) if found]


def _is_list(cells: list[Cell]) -> bool:
    texts = [cell.text for cell in cells[:500]]
    marked = [text for text in texts if "x" in text]
    return len(marked or texts) >= _LIST and not counts_rounds(texts)


def _names_of_senders(runs: list[tuple[str, list[Cell]]]) -> set[str]:
    """Where each line has one marked result and words of its own, those words are no labels."""
    labels = {label for label, _ in runs}
    lines = [cell.line for _, cells in runs for cell in cells if "x" in cell.text]
    are_varied = 2 * len(labels - {""}) > len(lines) > 2
    return labels if are_varied and len(set(lines)) == len(lines) else set()


def _runs(rows: list[Row]) -> Iterator[tuple[str, list[Cell]]]:
    """The numbers between one word and the next, each run with the words that label it."""
    label = ""
    run = list[Cell]()
    for row in rows:
        numbers = {p: Cell(row.line, p, text) for p, text in row.cells.items() if is_number(text)}
        if all(map(DIGIT.search, row.cells.values())):
            run += numbers.values()
            continue
        is_word = {place: not DIGIT.search(text) for place, text in row.cells.items()}
        if run:
            yield label, run
        label = ""
        run = []
        found: list[tuple[str, list[Cell]]] = []
        places = [place for place in row.cells if is_word[place] or place in numbers]
        for are_words, group in groupby(places, is_word.get):
            if are_words:
                label = " ".join(row.cells[place] for place in group)
            else:
                found.append((label, [numbers[place] for place in group]))
                label = ""
        if found:  # the words at a line's end belong to its last numbers
            found[-1] = f"{found[-1][0]} {label}".strip(), found[-1][1]
            label = ""
        elif RESULT.search(label):  # a heading, whatever other columns it names
            label = "result"
        yield from found
    if run:
        yield label, run


def _by_place(cells: list[Cell], rows: dict[int, Row]) -> list[list[Cell]]:
    """One list, or else the columns of a table without separators, or of kinds that take turns."""
    lines = [list(group) for _, group in groupby(cells, lambda cell: cell.line)]
    if _is_table(lines, rows):
        places: dict[int, list[Cell]] = {}
        for line in lines:
            for place, cell in enumerate(line):
                places.setdefault(min(place, _MOST_COLUMNS), []).append(cell)
        return list(places.values())
    if "x" in cells[0].text:
        return [cells]
    is_counting = counts_rounds([cell.text for cell in cells[:500]])
    for turns in (2, 3):
        parts = [cells[start::turns] for start in range(turns)]
        are_labels = [_are_labels([cell.text for cell in part[:500]]) for part in parts]
        if any(are_labels) and not all(are_labels) and not is_counting:
            return [part for part in parts if part]
    ids = [cell for cell in cells if _ID.fullmatch(cell.text)]
    rest = sorted(set(cells) - set(ids)) if ids else cells
    return [part for part in (rest, ids) if part]


def _are_labels(texts: list[str]) -> bool:
    """Round numbers, or a stake that never changes."""
    return counts_rounds(texts) or (len(texts) > 3 and len(set(texts)) == 1)


def _is_table(lines: list[list[Cell]], rows: dict[int, Row]) -> bool:
    """Whether the lines are laid out as a table's are: a few numbers on each, and as many."""
    width, alike = Counter(map(len, lines)).most_common(1)[0]
    if len(lines) < 2 or max(map(len, lines)) == 1:
        return False
    if "x" in lines[0][0].text:
        labelled = sum(rows[line[0].line].cells[0] != line[0].text for line in lines)
        is_even = alike == len(lines) > 2
        return width <= 3 and (is_even or 2 * labelled > len(lines))
    is_wrapped = width > 3 and len(lines[-1]) < width
    is_numbered = counts_rounds([line[0].text for line in lines[:500]])
    return is_numbered or (2 * alike > len(lines) and width <= 6 and not is_wrapped)
