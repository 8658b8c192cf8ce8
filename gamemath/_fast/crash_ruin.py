"""A quick twin of `session.ruin_chances`, for a card. It is tested against that."""

import math
from itertools import accumulate

_NEGLIGIBLE = 30  # a surprise this great has a chance below e⁻³⁰, or 1 in 10¹³


def ruin(last: list[int], p: float, rounds: int) -> list[float]:
    """The chance of ruin at each round, where a player with w wins is out at round last[w].

    This is Pascal's triangle with a wall. Row w counts, for each number of misses, the orders of
    wins and misses in which the money has lasted. Each row is the running total of the one before.
    """
    ends = [0.0] * (rounds + 1)
    log_win = math.log(p)
    log_miss = math.log1p(-p)

    def surprise(wins: int, misses: int, lucky: bool) -> float:
        """Luck this good, or this bad, has a chance below e ** -surprise (Chernoff's bound)."""
        n = wins + misses
        if min(wins, misses) < 0 or (wins > n * p) != lucky:
            return 0.0
        own = sum(k * math.log(k / n) for k in (wins, misses) if k)
        return own - wins * log_win - misses * log_miss

    def too_lucky(wins: int, misses: int) -> bool:
        """Whether it is negligible to have missed so little, and yet be ruined in time."""
        more = len(last) - wins  # ruin in time allows fewer wins than this
        later = surprise(more, rounds - wins - misses - more, lucky=False)
        return surprise(wins, misses, lucky=True) + later > _NEGLIGIBLE

    # A row runs from the fewest misses that matter to the most, or to the wall if that is nearer.
    orders = [1.0]
    log_scale = 0.0
    fewest = 0
    most = 8
    for wins, end in enumerate(last):
        wall = end - wins
        if wins % 16 == 0:
            while len(orders) > 8 and too_lucky(wins, fewest + 8):
                del orders[:8]
                fewest += 8
        if most < wall:
            while most < wall + 64 and surprise(wins + 16, most, lucky=False) < _NEGLIGIBLE:
                most += 8
        orders += [0.0] * (min(wall, most) - fewest - len(orders))
        orders = list(accumulate(orders))
        if orders[-1] > 1e290:
            orders = [count * 1e-60 for count in orders]
            log_scale += math.log(1e60)
        if wall <= most:
            log_orders = math.log(orders[-1]) + log_scale
            ends[end] += math.exp(log_orders + wins * log_win + wall * log_miss)
    return ends
