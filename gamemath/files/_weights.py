"""The weights of a reel table, and its Totals."""

import re
from fractions import Fraction
from itertools import chain, pairwise

from gamemath._inputs import InputError
from gamemath._inputs.names import key, quote
from gamemath._inputs.numbers import readings, value_of
from gamemath.files._cells import decimal_marks
from gamemath.files._stops import Reels, Stop, check_cell
from gamemath.files._workbook import UNSAVED


def weights_of(reels: Reels, between_commas: bool) -> list[list[Fraction]]:
    """The weights. 1,250 is settled by the other numbers or by a Total, and never guessed."""
    for reel, strip in enumerate(reels.strips, 1):
        for stop in strip:
            _check_weight(stop, strip[0], f"Row {stop.row} of reel {reel}")
    typed = [stop.weight for strip in reels.strips for stop in strip]
    marks, doubtful = decimal_marks(typed + [total.weight for total in reels.totals if total])
    # Between commas 1.125 is a decimal, unless 500 or 1.500 stands by to hint at thousands.
    if (
        between_commas
        and len(marks) > 1
        and not re.search(r",|0 |\s\d{3}\s", f" {' '.join(typed)} ")
    ):
        marks = ["."]

    passed = []
    errors = []
    for mark in marks:
        weights = [[value_of(stop.weight, mark) for stop in strip] for strip in reels.strips]
        try:
            check_totals(reels.totals, [Fraction(sum(reel)) for reel in weights], mark)
            passed.append(weights)
        except InputError as error:
            errors.append(error)
    if not passed:
        raise errors[0]
    if _shares(passed[0]) != _shares(passed[-1]):
        row = next(s.row for strip in reels.strips for s in strip if s.weight == doubtful)
        raise InputError(
            f"The weight {quote(doubtful)} in row {row} could be thousands or a decimal. "
            "Leave out a thousands separator, or give a decimal a fourth place."
        )
    return max(passed)


def _check_weight(stop: Stop, first: Stop, place: str) -> None:
    if not readings(stop.weight):
        check_cell(stop.weight, place)
        has = f"the weight {quote(stop.weight)}" if stop.weight else "no weight"
        raise InputError(f"{place} has {has}. Give a number, 0 or more.")
    if ("%" in stop.weight) != ("%" in first.weight) and value_of(stop.weight, "."):
        raise InputError(f"{place} mixes percentages with plain weights. Use one kind.")


def _shares(weights: list[list[Fraction]]) -> list[list[Fraction]]:
    totals = [sum(reel) or 1 for reel in weights]
    return [[w / total for w in reel] for reel, total in zip(weights, totals, strict=True)]


def check_totals(totals: list[Stop | None], sums: list[Fraction], mark: str) -> None:
    """A row is a Total only if it adds up as one."""
    for reel, (total, found) in enumerate(zip(totals, sums, strict=True), 1):
        if total is None or total.weight in ("", UNSAVED):
            continue
        # A spreadsheet keeps 15 digits, so thirds add up to a hair under 1.
        slack = 0 if found.denominator == 1 else found / 10**8
        if not readings(total.weight) or abs(value_of(total.weight, mark) - found) > slack:
            raise InputError(
                f"Row {total.row} gives {quote(total.weight)} as the Total of reel {reel}, which "
                f"adds up to {float(found):.12g}. Look for a wrong or missing stop, or delete it."
            )


def check_unheaded(strips: list[list[Stop]], weights: list[list[Fraction]]) -> None:
    """Numbers with no heading are weights, unless they could be running totals or codes."""
    names = [[key(stop.symbol) for stop in strip] for strip in strips]
    pairs = set(zip(chain(*names), chain(*weights), strict=True))
    are_one_each = len(pairs) == len(dict(pairs)) == len({weight for _, weight in pairs})
    are_codes = are_one_each and any(len(set(reel)) < len(reel) for reel in names)
    rise = all(len(reel) > 3 and all(a < b for a, b in pairwise(reel)) for reel in weights)
    if are_codes or rise:
        raise InputError(
            f"From row {strips[0][0].row}, the numbers have no heading, and could be "
            f"{'codes' if are_codes else 'running totals'}. Head them Weight if they are weights."
        )
