"""Whether a sample is large enough for its interval, which rests on the bell curve."""

import math
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache

from gamemath._inputs import Real
from gamemath.distribution import Distribution
from gamemath.slot import Slot, TooLarge, dice_mean, line_chances

_FEWEST = 100


def warning(game: Slot | Distribution, rounds: int, variance: float, third: float) -> str:
    """Apply Cochran's rule, that a sample needs 25 × skewness² rounds.

    A sample that has missed a rare prize looks calm, so the rules have their say as well.
    """
    known_variance, known_third = known_moments(game)
    moments = [(variance, third), (max(variance, known_variance), known_third)]
    skewness = max((abs(m3) / m2**1.5 for m2, m3 in moments if m2 > 1e-200), default=0)
    needed = max(_FEWEST, 25 * skewness**2)
    if rounds >= needed:
        return ""
    unit = 10 ** (math.floor(math.log10(needed)) - 1)
    return (
        "The sample is too small for this game's skew, so the interval may miss more than 1 time "
        f"in 20. Use at least {math.ceil(needed / unit) * unit:,} rounds."
    )


@lru_cache(maxsize=2)
def known_moments(game: Slot | Distribution) -> tuple[float, float]:
    """The second and third moments: exact for a bet, and for a slot those of its single prizes."""
    if isinstance(game, Distribution):
        mean = game.mean()
        return float(game.variance()), float(sum((x - mean) ** 3 * p for x, p in game.items()))
    prizes = [(float(min(pay, game.cap or pay)), float(often)) for pay, often in _prizes(game)]
    return sum(x**2 * n for x, n in prizes), sum(x**3 * n for x, n in prizes)


def _prizes(game: Slot) -> Iterator[tuple[Real, Real]]:
    """Each prize times the bet, with roughly how often a round brings it."""
    trigger = float(game.scatters().at_least(game.feature.scatters)) if game.feature else 0.0
    yield from _spin_prizes(game, free=False)
    if game.dice:
        yield dice_mean(game.dice), trigger
    free = game.free_spins
    if free:
        prizes = list(_spin_prizes(game, free=True))
        ladder = Counter(map(free.multiplier, range(free.length(0))))
        yield sum(pay * n for pay, n in prizes) * sum(m * k for m, k in ladder.items()), trigger
        top = max(ladder)
        yield from ((pay * top, n * trigger * ladder[top]) for pay, n in prizes)


def _spin_prizes(game: Slot, free: bool) -> Iterator[tuple[Real, Real]]:
    if game.scatter:
        yield from ((game.scatter_pay(int(k)), p) for k, p in game.scatters(free).items())
    if game.lines is None:
        yield from _single_ways(game, free)
        return
    # The first line stands for them all, apart from one with pays of its own.
    lines = {0: len(game.lines)} | ({game.top_line.line: 1} if game.top_line else {})
    with suppress(TooLarge):
        for line, count in lines.items():
            for win, p in line_chances(game, line, free).items():
                yield Fraction(win.coins) / game.bet, count * p


def _single_ways(game: Slot, free: bool) -> Iterator[tuple[Real, Real]]:
    reels = [(r.row_weights(0, game.rows), sum(r.weights)) for r in game.reels_of(free)]
    for symbol, pays in game.pays.items():
        fitting = game._fitting(symbol)
        shown = [game.rows * sum(w.get(s, 0) for s in fitting) / total for w, total in reels]
        for length, pay in pays.items():
            if length <= game.columns:
                yield Fraction(pay) / game.bet, math.prod(shown[:length])
