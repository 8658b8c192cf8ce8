"""A bet as a table of pays and chances, as people type or print one.

A plain form is read unasked: a pay and a chance to a line, or a table with known headings, where
the pays say what they mean. Anything else is a question, in an `InputError`.
"""

import re
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache

from gamemath._inputs import InputError, Number, expect
from gamemath._views.format import number, percent
from gamemath._views.preview import Decision, Preview
from gamemath.distribution import Distribution
from gamemath.files import _bet_cells
from gamemath.files._answers import Answers
from gamemath.files._bet_cells import Amount, Table, amount, amounts, is_rest, not_a_result
from gamemath.files._bet_chances import chances_of
from gamemath.files._bet_columns import pay_and_chance
from gamemath.files._bet_pays import pays_of
from gamemath.files._cells import Row, quoted
from gamemath.files._words import is_summary

__all__ = ["Bet", "read_bet", "read_bet_table"]

_LOST = Amount("", "0", "for", "")
_UNSEEN = 0.0005  # a change in the RTP that its tenth of a per cent would not show


@dataclass(frozen=True)
class Bet:
    """What a stake of 1 pays, and an account of the reading."""

    pays: Distribution
    notes: tuple[str, ...]
    """A sentence for whatever was set aside."""
    preview: Preview
    """For a card: every row as it was understood, and the decisions that can be changed."""


def read_bet(text: str, **answers: Number) -> Distribution:
    """Read the table. It may have a heading and labels, and a # begins a comment.

    >>> read_bet("pay, chance\\n2×, 45%\\n0, 11/20  # the stake is lost")
    Distribution({0: 11/20, 2: 9/20})

    It takes the arguments of `read_bet_table`.

    >>> read_bet("Rs 5 lakh, 1 in 1,00,000", price=10).mean()
    Fraction(1, 2)
    """
    return read_bet_table(text, **answers).pays  # type: ignore[arg-type]


def read_bet_table(
    text: str,
    column: int | str = "",
    *,
    chances: int | str = "",
    others: str = "",
    decimal: str = "",
    total: Number = "",
    colon: str = "",
    pays: str = "",
    price: Number = "",
    rest: str = "",
) -> Bet:
    """The same, with an account of the reading.

    Each other argument answers a question, and the error that asks it lists its values. `column`
    holds the pays and `chances` their chances, counted from 1. `pays` is "back", "odds", "prizes"
    or "american". `price` is what one bet costs, and `total` the number of ways in all.

    >>> read_bet_table("Jackpot  35 to 1  1 in 37").pays
    Distribution({0: 36/37, 36: 1/37})
    """
    expect(text, str, "The table", "Give its text.")
    given = {"column": column, "chances": chances, "others": others, "decimal": decimal}
    given_too = {"total": total, "colon": colon, "pays": pays, "price": price, "rest": rest}
    return _read(text, (*given.items(), *given_too.items()))


@lru_cache(maxsize=4)  # a slider moves more often than the text changes
def _read(text: str, given: tuple[tuple[str, Number], ...]) -> Bet:
    table = _bet_cells.table(text)
    answers = Answers(**dict(given))
    answers.heading = table.heading
    answers.rows = table.rows
    pay, chance = pay_and_chance(table, answers)
    rows, stated, aside = _results(table, pay, chance, answers)
    numerals = [n for row in rows for x in amounts(row, pay, chance) for n in x.numerals]
    mark = answers.decimal_mark(numerals)

    rests = [row for row in rows if is_rest(row.cells[chance])]
    if len(rests) > 1:
        raise InputError(f"{rests[1]} is a second row for the rest. Keep one.")
    rows = [row for row in rows if row not in rests]
    pay_cells = _pay_cells([*rows, *rests], pay, mark)
    has_losses = any(cell.value(mark) <= 0 for cell in pay_cells)
    cells = [cell for row in rows for cell in amounts(row, chance)]
    ways = sum(cell.value(mark) for cell in cells)
    # A Total of the winning rows alone says nothing of those that lose.
    stated = None if stated == ways and not has_losses else stated
    shares, slack = chances_of(rows, cells, table.heading[chance], stated, mark, answers)
    shares += [max(Fraction(0), 1 - sum(shares, Fraction(0))) for _ in rests]
    rows += rests

    # Where only spaces part the columns, the "Net" of "Net win" stands over no cells.
    heading = " ".join([*table.heading[: table.first_column], table.heading[pay]])
    paid = pays_of(rows, pay_cells, heading, shares, mark, answers)
    names = [" ".join(row.under(range(pay + 1) if pay < chance else [pay])) for row in rows]
    understood = _completed(list(zip(names, paid, shares, strict=True)), slack, answers)

    merged = dict.fromkeys((pays for _, pays, _ in understood), Fraction(0))
    for _, pays, share in understood:
        merged[pays] += share
    shown = [[name.strip(), f"{number(x)}×", percent(p)] for name, x, p in understood]
    header = ["Your row", "Comes back", "Chance"]
    preview = replace(answers.preview(), header=header, rows=shown, marked=())
    return Bet(Distribution(merged), _set_aside(table, aside, (pay, chance)), preview)


def _results(
    table: Table, pay: int, chance: int, answers: Answers
) -> tuple[list[Row], Fraction | None, list[Row]]:
    """The rows that are results, the number in any Total, and the rows that are set aside."""
    results = [
        row
        for row in table.rows
        if amounts(row, pay) and _bet_cells.is_figure(row.cells.get(chance, ""))
    ]
    stated = None
    totals: list[Row] = []
    for row in table.rows:
        if is_summary(row.text.split()[0]) and amounts(row, chance):
            others = [other for other in results if other != row]
            adds_up = _adds_up(row, others, chance) and _adds_up(row, others, pay)
            if adds_up or row not in results:
                stated = amounts(row, chance)[0].value(".")
            # One that counts the losing ways as well is offered as the answer to `total`.
            is_a_count = row not in results and stated is not None and stated.denominator == 1
            if adds_up or is_a_count:
                results = others
                totals = [*totals, row]
    if not results:
        raise not_a_result(table.rows[0])
    aside = [row for row in table.rows if row not in results]
    unread = [row for row in aside if row not in totals and re.search(r"\d", row.text)]
    unread = [row for row in unread if row.line > results[0].line or not _is_title(row)]
    if unread:
        answers.leave_out(unread, f"{unread[0]} is not two numbers, a pay and its chance.")
    return results, stated, aside


def _is_title(row: Row) -> bool:
    """Whether its digits are those of a date or a name, and cannot be a pay or a chance."""
    return not any(amount(word) for word in row.text.split() if not re.fullmatch(r"20\d\d|-", word))


def _adds_up(total: Row, rows: list[Row], column: int) -> bool:
    """Whether a cell is empty, or is the sum of its column."""
    cells = amounts(total, column) if re.search(r"\d", total.cells.get(column, "")) else []
    found = sum(cell.value(".") for row in rows for cell in amounts(row, column))
    slack = 0 if found % 1 == 0 else found / 500
    return not cells or any(abs(cells[0].value(mark) - found) <= slack for mark in ".,")


def _pay_cells(rows: list[Row], column: int, mark: str) -> list[Amount]:
    """With no loss of −1 beside it, a bare 0 is the loss, unless it is called a push."""
    cells = [cell for row in rows for cell in amounts(row, column)]
    if any(cell.sign == "-" for cell in cells):
        return cells
    return [
        _LOST if not cell.joint and not cell.value(mark) and not _is_push(row) else cell
        for row, cell in zip(rows, cells, strict=True)
    ]


def _is_push(row: Row) -> bool:
    return bool(re.search("(?i)push|tie|draw", row.text))


def _completed(
    rows: list[tuple[str, Fraction, Fraction]], slack: float, answers: Answers
) -> list[tuple[str, Fraction, Fraction]]:
    """Rows whose chances add up to 1: with the rest that pays nothing, or scaled to fit."""
    total = sum((chance for *_, chance in rows), Fraction(0))
    if total == 1:
        return rows
    is_rounding = abs(total - 1) < slack
    has_room = total < 1 and all(pays for _, pays, _ in rows)
    if not is_rounding and not has_room:
        raise InputError(
            f"The chances add up to {float(total):.10g}, which is {percent(abs(total - 1))} away "
            "from 1. Check each line, and write a rounded chance as a fraction, such as 1/3."
        )
    rtp = sum(pays * chance for _, pays, chance in rows)
    chosen = "rounding" if is_rounding else "nothing"
    if is_rounding and abs(rtp / total - rtp) > _UNSEEN:
        options = {"rounding": "Rounding: scale them to fit"}
        if total < 1:
            options["nothing"] = "The rest pays nothing"
        question = f"The chances add up to {percent(total)}. Why is that?"
        chosen = answers.decide(Decision("rest", "The difference is", options), question)
    if chosen == "nothing":
        return [*rows, ("The rest", Fraction(0), 1 - total)]
    return [(name, pays, chance / total) for name, pays, chance in rows]


def _set_aside(table: Table, rows: list[Row], used: tuple[int, int]) -> tuple[str, ...]:
    lines = sorted([*table.aside, *rows], key=lambda row: row.line)
    pieces = [quoted(row.text) for row in lines]
    for place, name in enumerate(table.heading):
        is_shown = place <= used[0] < used[1] or place in used
        if not is_shown and any(row.cells.get(place) for row in table.rows):
            pieces.append(f"the column {quoted(name or table.start_of(place))}")
    return (f"Set aside: {', '.join(pieces)}.",) if pieces else ()
