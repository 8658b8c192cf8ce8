"""The sum of many draws, by one long multiplication.

Write the chances of 0, 1, 2, … side by side as the digits of one huge number, with room between
them. Multiplying two such numbers then adds up every pair of outcomes, and `decimal` does that
far faster than any loop could.
"""

import math
from collections.abc import Mapping
from decimal import MAX_EMAX, MAX_PREC, Context, Decimal
from fractions import Fraction

from gamemath._inputs import Real

_WHOLE = Context(prec=MAX_PREC, Emax=MAX_EMAX)


def length(chances: Mapping[int, Real], draws: int, places: int | None) -> float:
    """About how many digits the multiplication takes."""
    span = max(chances)
    if places is None:
        return (span * draws + 1) * (draws * math.log10(_cases(chances)) + 2)
    mean = math.fsum(x * p for x, p in chances.items())
    spread = math.sqrt(draws * math.fsum((x - mean) ** 2 * p for x, p in chances.items()))
    return 2 * places * min(span * draws + 1, 4.4 * math.sqrt(places) * spread + places * span / 3)


def exactly(chances: Mapping[int, Real], draws: int) -> dict[int, Real]:
    """The chance of each sum. The outcomes are whole numbers from 0, and the chances fractions."""
    cases = _cases(chances)
    room = math.ceil(draws * math.log10(cases)) + 1
    all_cases = cases**draws
    ways = [f"{Decimal(int(chances.get(x, 0) * cases)):0{room}f}" for x in range(max(chances) + 1)]
    digits = _digits(_WHOLE.power(Decimal("".join(ways)), draws), (len(ways) - 1) * draws + 1, room)
    sums = (Decimal(digits[at : at + room]) for at in range(0, len(digits), room))
    return {x: Fraction(int(count), all_cases) for x, count in enumerate(sums) if count}


def nearly(chances: Mapping[int, Real], draws: int, places: int) -> dict[int, Real]:
    """The same to so many decimal places, which leaves out the far tails."""
    room = 2 * places + 1
    gap = "0" * places
    nothing = "0" * (places + 1)

    def times(a: tuple[int, list[str]], b: tuple[int, list[str]]) -> tuple[int, list[str]]:
        product = _WHOLE.multiply(Decimal(gap.join(a[1])), Decimal(gap.join(b[1])))
        digits = _digits(product, len(a[1]) + len(b[1]) - 1, room)
        cut = [digits[at : at + places + 1] for at in range(0, len(digits), room)]
        kept = [x for x, chance in enumerate(cut) if chance != nothing]
        return a[0] + b[0] + kept[0], cut[kept[0] : kept[-1] + 1]

    whole = sum(Fraction(p) for p in chances.values())
    scaled = {
        x: f"{int(Fraction(p) / whole * 10**places):0{places + 1}}" for x, p in chances.items()
    }
    total = one = 0, [scaled.get(x, nothing) for x in range(max(chances) + 1)]
    for bit in f"{draws:b}"[1:]:
        total = times(times(total, total), one) if bit == "1" else times(total, total)
    return {x: float(f"{chance}e-{places}") for x, chance in enumerate(total[1], total[0])}


def _cases(chances: Mapping[int, Real]) -> int:
    return math.lcm(*(Fraction(p).denominator for p in chances.values()))


def _digits(number: Decimal, count: int, room: int) -> str:
    return f"{number:f}".zfill(count * room)
