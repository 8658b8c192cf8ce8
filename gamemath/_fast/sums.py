"""Which way to add up many draws: by one long multiplication, by pairs of outcomes, or not at all.

`chances` maps each outcome to its chance, from the lowest outcome up.
"""

import math
from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from gamemath._fast import powers
from gamemath._inputs import InputError, Real

MOST_PAIRS = 4_000_000  # a sum of more pairs of outcomes than this would seem to hang
_MOST_DIGITS = 30_000_000  # and so would a longer multiplication
_DIGITS_A_PAIR = 20  # that take as long as adding one pair


def by_multiplying(chances: Mapping[Any, Real], draws: int, places: int) -> dict[Any, Real] | None:
    """The chance of each sum, or None if it is quicker to add pairs of outcomes."""
    step, steps = _in_steps(chances)
    is_exact = isinstance(steps[0], Fraction)
    if not is_exact and powers.length(steps, draws, places) > _MOST_DIGITS / 5:
        places = min(places, 40)
    digits = powers.length(steps, draws, None if is_exact else places)
    pairs = _pairs(steps, draws)
    if digits < min(_MOST_DIGITS, _DIGITS_A_PAIR * pairs):
        sums = powers.exactly(steps, draws) if is_exact else powers.nearly(steps, draws, places)
        lowest = draws * min(chances)
        return {lowest + count * step: chance for count, chance in sums.items()}
    if pairs > MOST_PAIRS:
        raise InputError(
            f"The sum of {draws:,} draws has too many outcomes to list. Add fewer draws, round "
            "the outcomes with map, or keep the chances as floats with from_floats."
        )
    return None


def work(chances: Mapping[Any, Real], draws: int, places: int) -> tuple[int, float]:
    """The pairs that the one way would add, and the digits that the other would multiply."""
    _, steps = _in_steps(chances)
    return _pairs(steps, draws), powers.length(steps, draws, places)


def _in_steps(chances: Mapping[Any, Real]) -> tuple[int | Fraction, dict[int, Real]]:
    """The outcomes as equal steps up from the lowest: the step, and the chance of each count."""
    lowest = min(chances)
    scale = math.lcm(*(x.denominator for x in chances))
    step = Fraction(math.gcd(*(int((x - lowest) * scale) for x in chances)), scale)
    steps = {int((x - lowest) / step): p for x, p in chances.items()}
    return (int(step) if step.denominator == 1 else step), steps


def _pairs(steps: Mapping[int, Real], draws: int) -> int:
    """The most pairs of outcomes that the two halves of the sum could have."""
    half = (draws + 1) // 2
    mixtures = math.comb(half + len(steps) - 1, min(half, len(steps) - 1, 30))
    return min(max(steps) * half + 1, mixtures) ** 2
