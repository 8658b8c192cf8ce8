"""A quick, exact RTP for a small game whose weights keep changing."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache
from itertools import product
from operator import mul

from gamemath.slot import Slot, rtp

_MOST_CORNERS = 128


def is_linear(game: Slot) -> bool:
    """Whether the RTP is a weighted average over each reel's stops: the reel is drawn just once."""
    free = game.free_spins
    return not any(reel.independent for reel in game.reels) and not (free and not free.reels)


@lru_cache(maxsize=4)
def shortcut(
    game: Slot, places: tuple[tuple[int, int], ...]
) -> Callable[[tuple[int, ...]], tuple[int, int]] | None:
    """The RTP as a function of the weights at these sorted (reel, stop) places, if it is cheap.

    It gives a numerator and a denominator.

    At a corner, each reel has all its weight on one stop that moves, or on those that do not. The
    engine works out each corner once, and every other setting is an average of the corners.
    """
    moving = [[stop for at, stop in places if at == r] for r in range(game.columns)]
    fixed = [
        [0 if stop in stops else weight for stop, weight in enumerate(reel.weights)]
        for reel, stops in zip(game.reels, moving, strict=True)
    ]
    rests = [[sum(weights)] * any(weights) for weights in fixed]
    sizes = [len(stops) + len(rest) for stops, rest in zip(moving, rests, strict=True)]
    if not is_linear(game) or math.prod(sizes) > _MOST_CORNERS:
        return None
    choices = []
    for reel, stops, others in zip(game.reels, moving, fixed, strict=True):
        alone = [[int(s == stop) for s in range(len(others))] for stop in stops]
        choices.append([replace(reel, weights=w) for w in [*alone, others] if any(w)])
    corners = [rtp(replace(game, reels=reels)) for reels in product(*choices)]
    scale = math.lcm(*(corner.denominator for corner in corners))
    table = [int(corner * scale) for corner in corners]

    @lru_cache(maxsize=1000)
    def averaged(reel: int, weights: tuple[int, ...]) -> tuple[list[int], int]:
        """The table, averaged over this reel and those after it, which have these weights."""
        if reel == game.columns:
            return table, scale
        count = len(moving[reel])
        totals, below = averaged(reel + 1, weights[count:])
        mix = [*weights[:count], *rests[reel]]
        each = iter(totals)
        return [
            sum(map(mul, row, mix)) for row in zip(*[each] * len(mix), strict=True)
        ], below * sum(mix)

    def average(weights: tuple[int, ...]) -> tuple[int, int]:
        totals, below = averaged(0, weights)
        return totals[0], below

    return average
