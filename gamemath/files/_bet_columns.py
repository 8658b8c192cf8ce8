"""Which column of a bet's table holds the pays, and which their chances."""

import re

from gamemath._inputs import InputError
from gamemath._inputs.numbers import value_of
from gamemath._views.preview import Decision
from gamemath.files._answers import Answers
from gamemath.files._bet_cells import (
    CHANCES,
    FORM,
    MOST_ROWS,
    PAYS,
    Amount,
    Table,
    amounts,
    is_figure,
    not_a_result,
)

_Columns = dict[int, list[Amount]]


def pay_and_chance(table: Table, answers: Answers) -> tuple[int, int]:
    """The places of the two columns."""
    columns = _numeric(table)
    numbers = {place: str(place + 1 - table.first_column) for place in columns}

    def decide(argument: str, label: str, question: str, likely: list[int], *others: int) -> int:
        places = {numbers[place]: place for place in [*reversed(likely), *others]}
        options = {n: table.heading[p][:24] or table.start_of(p) for n, p in places.items()}
        answers.in_use = {(row.line, likely[-1]) for row in table.rows}
        plain = numbers[likely[0]] if len(likely) == 1 else ""
        return places[answers.decide(Decision(argument, label, options), question, plain)]

    free = {p: cells for p, cells in columns.items() if numbers[p] != answers.given.get("column")}
    likely = _like_chances(free, table.heading)
    chance = decide("chances", "Chances", "Which column holds the chances?", likely, *columns)
    rest = {place: cells for place, cells in columns.items() if place != chance}
    likely = _like_pays(rest, table.heading)
    pay = decide("column", "Pays", "Which column holds the pays?", likely, *rest)
    answers.in_use = {(row.line, place) for row in table.rows for place in (pay, chance)}
    return pay, chance


def _numeric(table: Table) -> _Columns:
    """The columns that have numbers in them."""
    rows = [row for row in table.rows if sum(map(is_figure, row.cells.values())) > 1]
    with_digits = [row for row in table.rows if re.search(r"\d", row.text)]
    if with_digits and not rows:
        raise not_a_result(with_digits[0])
    if not 0 < len(rows) <= MOST_ROWS:
        raise InputError(f"The table has {len(rows):,} results. Give 1 to {MOST_ROWS}. {FORM}.")
    for row in rows:
        if any(not value_of(cell.second or "1", ".") for cell in amounts(row, *row.cells)):
            raise InputError(f"{row} divides by 0. {FORM}.")

    places = range(len(table.heading))
    columns = {p: [cell for row in rows for cell in amounts(row, p)] for p in places}
    columns = {place: cells for place, cells in columns.items() if cells}
    # Words such as Win, Push and Lose name the rows, unless nothing else could be the pays.
    in_digits = [p for p in columns if re.search(r"\d", "".join(r.cells.get(p, "") for r in rows))]
    if len(in_digits) > 1:
        columns = {place: columns[place] for place in in_digits}
    if len(columns) < 2:
        raise not_a_result(rows[0])
    if len(rows) == 1 and len(columns) > 3 and not any(table.heading):
        raise InputError(f"{rows[0]} has several results. Put each on a line of its own.")
    return columns


def _like_chances(columns: _Columns, heading: list[str]) -> list[int]:
    """The columns that could be the chances, the likeliest last."""
    values = {place: [cell.value(".") for cell in cells] for place, cells in columns.items()}
    free = [place for place in columns if not PAYS.search(heading[place])] or list(columns)
    shares = [place for place in free if all(0 <= value <= 1 for value in values[place])]
    written = [place for place in shares if all(map(_is_written_as_a_chance, columns[place]))]

    named = [place for place in columns if CHANCES.search(heading[place])]
    if named:  # counts, and the chances that were made from them, say the same
        one_in = [place for place in written if columns[place][0].joint == "in"]
        return [place for place in shares if place in named + one_in] or named
    if len(columns) > 2:
        return written or sorted(free, key=lambda place: place in shares)
    # The plain form has the chance second.
    second = free[-1]
    if len(free) == 1 or second in written:
        return [second]
    whole = [place for place in shares if sum(values[place]) == 1 and all(values[place])]
    first = [place for place in written + whole if place != second][:1]
    if second in shares:
        return [second] if second in whole and not written else [*first, second]
    return first or [second]


def _is_written_as_a_chance(cell: Amount) -> bool:
    return cell.joint in ("in", "/") or "%" in cell.first


def _like_pays(columns: _Columns, heading: list[str]) -> list[int]:
    """The columns that could be the pays, the likeliest last."""
    free = [place for place in columns if not CHANCES.search(heading[place])] or list(columns)
    named = [place for place in free if PAYS.search(heading[place])]
    written = [place for place in free if any(map(_is_written_as_a_pay, columns[place]))]
    return named or written or free


def _is_written_as_a_pay(cell: Amount) -> bool:
    return cell.joint in ("to", "for") and cell.first != "0"
