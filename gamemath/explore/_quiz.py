"""Putting a question to the reader: a number to find, an option to choose, or a curve to guess."""

from collections.abc import Mapping
from typing import Any

from gamemath._inputs import InputError, Real
from gamemath.explore._chart import Chart
from gamemath.explore._explainer import present
from gamemath.explore._questions import Guess, Poll, question


def ask(
    answer: Real,
    *,
    hints: Mapping[Any, str] | None = None,
    chance: bool = False,
    unit: str = "",
    within: float = 0.005,
    places: int | None = None,
) -> None:
    """Show a box that checks a number, typed as 1/4, 0.25 or 25%.

    `hints` maps each usual mistake to a hint. With `chance` the answer is confirmed as a
    percentage, and a forgotten % sign gets a hint.

    A whole or short answer must be exact, and a longer one right to three digits. Give `places`
    where the question asks for so many decimals, or another `within`, the share by which an
    answer may miss, where it starts from rounded figures.
    """
    present(question(answer, hints or {}, chance, unit, within, places))


def choose(replies: Mapping[str, str], *, answer: str) -> None:
    """Show a button for each option. Choosing one shows whether it is right, and its reply."""
    if answer not in replies:
        raise InputError(f"The answer {answer!r} is not an option. Use one of {list(replies)}.")
    present(Poll(dict(replies), answer))


def guess(chart: Chart, reply: str, *, basis: str) -> None:
    """Show a chart's axes and rules, let the reader draw a curve, and then lay the truth over it.

    Give the y axis both its ends, so that it gives nothing away.
    """
    present(Guess(chart, reply, basis))
