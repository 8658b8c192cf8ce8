"""Reading a crash game's past results, as people copy them from a screen or a spreadsheet.

A plain form is read unasked: results marked ×, a list of numbers, or a table or JSON in which one
column alone is headed or written as results. Anything else is a question, in an `InputError`.
"""

import re
from collections import defaultdict
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import pairwise
from statistics import median

from gamemath._inputs import InputError, expect
from gamemath._inputs.numbers import plain
from gamemath._views.preview import Decision, Preview
from gamemath.files import _columns, _repeats
from gamemath.files._answers import Answers
from gamemath.files._cells import from_json, quoted
from gamemath.files._columns import MARKED, NO_RESULTS, Cell, Column, is_number, is_whole
from gamemath.files._sheet import Sheet, as_table, as_words
from gamemath.files._text import plain_lines

__all__ = ["MOST_RESULTS", "Results", "read_results"]

MOST_RESULTS = 100_000
"""The longest history that is read."""

_MOST_CHARACTERS = 12_000_000
_LIKE_A_RESULT = re.compile(r"\d[.,]\d\d?(?![\d.])|\dx|(?<!\S)\d\d?(?=,?\s|$)")
_SPACED = re.compile(r"(?<![\d.,:/#-])(\d{1,3}) (\d{3}(?:[.,]\d+x?|x))")
_NO_RESULTS = "No results were found. Paste numbers such as 1.05x 2.31x 1.40x."


@dataclass(frozen=True)
class Results:
    """The results that were read, in the order given, and an account of the reading."""

    values: tuple[float, ...]
    passed_over: tuple[str, ...]
    """Each heading, round number, time or other piece of text that was set aside."""
    notes: tuple[str, ...] = ()
    """A sentence for each answer that changed the results."""
    preview: Preview | None = field(default=None, compare=False, repr=False)
    """For a card: the first rows, and the decisions that can be changed."""
    aside: tuple[tuple[str, tuple[str, ...]], ...] = field(default=(), compare=False, repr=False)
    """What was set aside, under the name of each column or line."""

    def __str__(self) -> str:
        first = ", ".join([*(f"{x:.10g}×" for x in self.values[:3]), "…"][: len(self.values)])
        read = f"Read {len(self.values):,} results" if len(self.values) > 1 else "Read 1 result"
        examples = ", ".join(map(quoted, self.passed_over[:3]))
        if len(self.passed_over) > 3:
            examples += ", …"
        aside = f"Set aside: {examples}" if examples else "Nothing was set aside."
        return " ".join([f"{read}: {first}", f"({aside})", *self.notes])


def read_results(
    text: str,
    column: int | str = "",
    *,
    decimal: str = "",
    spaces: str = "",
    others: str = "",
    scale: int | str = "",
    repeats: str = "",
    last: str = "",
    low: str = "",
) -> Results:
    """Read pasted results: JSON, a table or loose text, with or without ×.

    >>> print(read_results("#81 1,05 ×   #82 x2.31   #83 1,226.77x"))
    Read 3 results: 1.05×, 2.31×, 1226.77× (Set aside: “#81”, “#82”, “#83”)

    Each other argument answers a question, and the error that asks it lists its values.

    >>> read_results("game,crash\\n501,127\\n502,212", scale=100).values
    (1.27, 2.12)
    """
    expect(text, str, "The history", "Give the text that was copied.")
    given = {"column": column, "decimal": decimal, "spaces": spaces, "others": others}
    given |= {"scale": scale, "repeats": repeats, "last": last, "low": low}
    return _read(text, tuple((name, str(answer or "")) for name, answer in given.items()))


@lru_cache(maxsize=4)  # a slider moves more often than the text changes
def _read(text: str, given: tuple[tuple[str, str], ...]) -> Results:
    answers = Answers(**dict(given))
    sheet = _sheet(_tidied(text), answers)
    cells = _results_in(_chosen(sheet, answers), sheet, answers)
    _at_most(len(cells))

    numerals = [cell.text.strip("x ") for cell in cells]
    # Results have two decimals, so beside 2,31 a third in 1,226 is as odd as a second mark.
    decimals = {len(numeral.rpartition(",")[2]) for numeral in set(numerals) if "," in numeral}
    is_odd = 3 in decimals and min(decimals) < 3
    mark = answers.decimal_mark(numerals, ask=is_odd)
    value = {numeral: _columns.size(numeral, mark) for numeral in set(numerals)}
    rounds = {cell: value[numeral] for cell, numeral in zip(cells, numerals, strict=True)}

    once = _repeats.once_each(rounds, sheet.columns, answers)
    notes = [f"Repeats count once: {len(rounds):,} numbers hold {len(once):,} rounds."]
    notes = notes if len(once) < len(rounds) else []
    rounds = _scaled(_without_total(once, answers), answers)
    _confirm_low(rounds, answers)

    preview = answers.preview()
    has_choices = any(len(decision.options) > 1 for decision in answers.decisions)
    aside = _set_aside(sheet, set(rounds))
    passed_over = tuple(piece for _, pieces in aside for piece in pieces)
    values = tuple(rounds.values())
    return Results(values, passed_over, tuple(notes), preview if has_choices else None, aside)


def _tidied(text: str) -> str:
    if len(text) > _MOST_CHARACTERS:
        raise InputError(f"The text is too long. Paste at most {_MOST_CHARACTERS:,} characters.")
    text = re.sub(r"(?<=\d)[\xa0\u2009\u202f](?=\d{3}(?!\d))", "'", text)
    return re.sub(r"X(?![A-Za-z])(?<![A-Za-z]X)", "x", plain(plain_lines(text)))


def _at_most(count: int) -> None:
    if count > MOST_RESULTS:
        raise InputError(f"There are more than {MOST_RESULTS:,} results. Paste at most that many.")


def _sheet(text: str, answers: Answers) -> Sheet:
    records = from_json(text, MOST_RESULTS + 100)
    if records:
        _at_most(len(records[1]) - 100)
        return Sheet(*records, _columns.table_columns(*records))
    lines = text.split("\n")
    if len(text) > 2 * MOST_RESULTS:  # a result takes two characters at least
        _at_most(_fewest_results(text, lines) - 10)
    return as_table(lines) or _loose(text, answers)


def _fewest_results(text: str, lines: list[str]) -> int:
    """A quick count, so that a text far too long is refused before it is read."""
    filled = sum(map(bool, lines))
    if filled > 4 * MOST_RESULTS:
        return filled
    found = _LIKE_A_RESULT.subn("", text, count=max(12 * filled, MOST_RESULTS) + 100)[1]
    has_words = re.search("[A-Za-wyz]", text[:1000])
    if found > (12 if has_words else 6) * filled:
        return found
    # A table has one result to a line, and a list may give a round three lines.
    return max(min(found, filled), filled // 3)


def _loose(text: str, answers: Answers) -> Sheet:
    """The 1 of "1 226.77" may be a thousand, unless it lies in a column of its own."""
    if len(text.split()) > 6 * MOST_RESULTS:
        raise InputError("There are too many words. Paste the results alone.")
    apart = as_words(text)
    spaced = _SPACED.search(text)
    if not spaced:
        return apart
    results = _columns.likeliest(apart.columns)
    wholes = [column for column in apart.columns if all(map(is_whole, column.sample))]
    if wholes and not _columns.rivals(results, wholes):
        return apart
    joined = as_words(_SPACED.sub(r"\1'\2", text))
    is_plain = len(joined.columns) == 1 and joined.columns[0].form == MARKED
    options = {"thousands": spaced[0].replace(" ", ""), "apart": f"{spaced[1]}; {spaced[2]}"}
    answers.rows = apart.rows
    chosen = answers.decide(
        Decision("spaces", f"{quoted(spaced[0])} is", options),
        f"Is {quoted(spaced[0])} one number or two?",
        "thousands" if is_plain else "",
        line=text.count("\n", 0, spaced.start()) + 1,
    )
    return joined if chosen == "thousands" else apart


def _chosen(sheet: Sheet, answers: Answers) -> list[Column]:
    """The columns that hold the results."""
    if not any(column.numbers for column in sheet.columns):
        raise InputError(_NO_RESULTS)
    best = _columns.likeliest(sheet.columns)
    rivals = _columns.rivals(best, sheet.columns)
    groups = _groups(sheet, best, rivals)
    options = {name: _described(name, columns) for name, columns in groups.items()}
    for name, (column, *others) in groups.items():  # a column may be given by its heading
        if not others and column.name and answers.given.get("column") == column.name:
            answers.given["column"] = name

    question = "Which numbers are the rounds' results?"
    line = 0
    if rivals:
        line = rivals[0].cells[0].line
        question += " " + f"Line {line:,} also has {quoted(rivals[0].sample[0])}."
    # A stake or a target never changes, but nor need a list whose repeats are meant.
    never_changes = len(best.numbers) > 2 and len(set(best.numbers)) == 1
    is_suspect = never_changes and answers.given.get("repeats") != "all"
    is_plain = not (rivals or is_suspect or best.says_other or best.form == NO_RESULTS)
    answers.heading = sheet.heading
    answers.rows = sheet.rows
    likeliest = next(iter(groups))
    answers.in_use = {cell[:2] for column in groups[likeliest] for cell in column.cells[:500]}
    decision = Decision("column", "Results are in", options)
    return groups[answers.decide(decision, question, likeliest if is_plain else "", line)]


def _groups(sheet: Sheet, best: Column, rivals: list[Column]) -> dict[str, list[Column]]:
    """Each answer to the question of the column, with the columns it takes; likeliest first."""
    alone = {number: [column] for number, column in sheet.numbered.items() if column.numbers}
    own = {number: columns for number, columns in alone.items() if columns[0] is best}
    others = rivals or [column for column in sheet.columns if column.form != NO_RESULTS]
    every = [best, *(column for column in others if column.numbers and column is not best)]
    if best.form == MARKED:
        alike = [column for column in every if column.form == MARKED and not column.says_other]
    else:
        alike = [column for column in every if column.name == best.name]
    several = {}
    if 1 < len(alike) < len(every):
        several["alike"] = alike
    if len(every) > 1:
        several["all"] = every
    is_a_list = sum(rival.form == best.form for rival in rivals) > 2 and not any(sheet.heading)
    return (several | own if is_a_list else own | several) | alone


def _described(answer: str, columns: list[Column]) -> str:
    count = sum(len(column.cells) for column in columns)
    column = columns[0]
    if len(columns) > 1:
        return (
            f"All of them ({count:,})"
            if answer == "all"
            else f"All like {column.numbers[0]} ({count:,})"
        )
    first = "  ".join(column.numbers[:3])[:24] + ("…" if count > 3 else "")
    name = f"{column.name[:20]}: " if column.name else ""
    return f"{name}{first} ({count:,})"


def _results_in(columns: list[Column], sheet: Sheet, answers: Answers) -> list[Cell]:
    """The cells of these columns. Each is a number, or lies in a line that the reader set aside."""
    cells = sorted(cell for column in columns for cell in column.cells)
    results = [cell for cell in cells if is_number(cell.text)]
    answers.in_use = {cell[:2] for cell in results[:500]}
    misspelt = {cell.line for cell in cells if cell.text and not is_number(cell.text)}
    unused = misspelt | ({cell.line for cell in cells} - {cell.line for cell in results})
    rows = [row for row in sheet.rows if row.line in unused]
    if rows:
        answers.leave_out(rows, f"{rows[0]} has no plain result.")
    return results


def _without_total(rounds: dict[Cell, float], answers: Answers) -> dict[Cell, float]:
    *earlier, last = rounds
    if len(earlier) < 2 or abs(2 * rounds[last] - sum(rounds.values())) >= 0.005:
        return rounds
    decision = Decision("last", "The last number is", {"total": "A total", "round": "A round"})
    question = f"The last number, {quoted(last.text)}, is the sum of the others. What is it?"
    if answers.decide(decision, question, line=last.line) == "round":
        return rounds
    return {cell: rounds[cell] for cell in earlier}


def _scaled(rounds: dict[Cell, float], answers: Answers) -> dict[Cell, float]:
    """Half of all rounds crash below about 2×, so larger numbers may be something else."""
    values = list(rounds.values())
    is_hundredths = min(values) >= 100 and all(is_whole(cell.text) for cell in rounds)
    is_large = len(values) >= 4 and median(values) > 20
    is_counting = len(values) > 2 and {b - a for a, b in pairwise(values)} in ({1}, {-1})
    if not (is_hundredths or is_large or is_counting or "scale" in answers.given):
        return rounds
    options = {scale: f"{values[0] / int(scale):.10g}×" for scale in ("1", "100")}
    if is_hundredths:
        options = dict(reversed(options.items()))
    first = quoted(next(iter(rounds)).text)
    question = f"These numbers are unlike a crash game's results. What does {first} stand for?"
    scale = int(answers.decide(Decision("scale", f"{first} is", options), question))
    return {cell: value / scale for cell, value in rounds.items()}


def _confirm_low(rounds: dict[Cell, float], answers: Answers) -> None:
    low = [cell for cell, value in rounds.items() if value < 1]
    if low:
        question = (
            f"{quoted(low[0].text)} is below 1×. If these are what your own bets paid, paste the "
            "rounds' crash points instead. Did such rounds crash at once?"
        )
        decision = Decision("low", "Results below 1×", {"crashed": "Yes, they crashed at once"})
        answers.decide(decision, question, line=low[0].line)


def _set_aside(sheet: Sheet, used: set[Cell]) -> tuple[tuple[str, tuple[str, ...]], ...]:
    """Every cell that is no result: under its column in a table, and otherwise under its line."""
    in_table = {
        c.place: {cell.line for cell in c.cells} for c in sheet.columns if c.place is not None
    }
    names = [name[:30] or f"Column {n}" for n, name in enumerate(sheet.heading, 1)]
    found: dict[str, list[str]] = defaultdict(list)
    for line, cells in sheet.rows:
        for place, text in cells.items():
            if text and (line, place, text) not in used:
                is_in_column = place in in_table and line in in_table[place]
                found[names[place] if is_in_column else f"Line {line:,}"].append(text)
    return tuple((name, tuple(pieces)) for name, pieces in found.items())
