"""A quick twin of the walk, for a stake that is always 1. It is tested against the walk.

With no memory, every state moves alike, and a round is one convolution of a row of chances.
"""

import math
from collections import defaultdict
from collections.abc import Callable
from importlib.util import find_spec
from itertools import pairwise
from typing import Any

from gamemath.session._walk import NOBODY, Budget, Game, Walked

_NEGLIGIBLE = 1e-30  # the far tails of a long row are left out
_LONG = 300
_Round = Callable[[list[float]], list[float]]


def suits(game: Game) -> bool:
    """Whether the pays lie close enough to equal steps for a row to hold them."""
    gains = _near_gains(game)
    return bool(gains) and (gains[-1] - gains[0]) // _step(gains) < 20 * len(gains)


def _near_gains(game: Game) -> list[int]:
    """All but the gains that reach the goal from anywhere."""
    return [gain for gain in game.gains if game.coins + gain < game.goal]


def _step(gains: list[int]) -> int:
    return math.gcd(*(gain - gains[0] for gain in gains)) or 1


def walk(game: Game, budget: Budget) -> Walked:
    near = _near_gains(game)
    step = _step(near)
    far = range(len(near), len(game.gains))
    one_round = [0.0] * ((near[-1] - near[0]) // step + 1)
    for gain, chance in zip(near, game.chances, strict=False):
        one_round[(gain - near[0]) // step] = chance
    far_chance = math.fsum(game.chances[len(near) :])
    convolved, cost = _convolution(one_round)

    walked = Walked()
    visits = defaultdict[int, float](float)
    playing = 1.0
    # row[k] is the chance of having lowest + k × step.
    row = [1.0]
    lowest = game.bankroll
    while len(walked.stops) <= game.rounds and row:
        at_goal = ruined = 0.0
        budget.round(cost(len(row)), game, walked, playing)
        if far:
            at_goal = far_chance * _add(visits, row, lowest, step)
        row = convolved(row)
        lowest += near[0]
        if lowest + (len(row) - 1) * step >= game.goal:
            short = max(0, -((lowest - int(game.goal)) // step))
            at_goal += _add(walked.ends, row[short:], lowest + short * step, step)
            del row[short:]
        if lowest < game.coins:
            broke = -((lowest - game.coins) // step)
            ruined = _add(walked.ends, row[:broke], lowest, step)
            row = row[broke:]
            lowest += broke * step
        walked.stops.append(ruined + at_goal)
        walked.ruins.append(ruined)
        if len(walked.stops) % 32 == 0:
            row, dropped = _trimmed(row)
            lowest += dropped * step
            playing = sum(row)

    walked.stops[-1] += _add(walked.ends, row, lowest, step)
    budget.spend(2 * len(visits) * len(far))
    for pay in far:
        gain = game.gains[pay]
        chance = game.chances[pay]
        for money, times in visits.items():
            walked.ends[money + gain] += times * chance
    walked.staked = math.fsum(n * chance for n, chance in enumerate(walked.stops))
    return walked


def _add(totals: dict[int, float], row: list[float], lowest: int, step: int) -> float:
    """Add a row's chances to the totals of their sums of money, and give their sum."""
    for chance in row:
        totals[lowest] += chance
        lowest += step
    return sum(row)


def _trimmed(row: list[float]) -> tuple[list[float], int]:
    """A row without its negligible tails, and how many places went from its start."""
    if sum(row) < NOBODY:
        return [], 0
    if len(row) < _LONG:
        return row, 0
    kept = [place for place, chance in enumerate(row) if chance > _NEGLIGIBLE]
    return row[kept[0] : kept[-1] + 1], kept[0]


def _convolution(one_round: list[float]) -> tuple[_Round, Callable[[int], float]]:
    """A function that shares out each chance in a row over the places that it may move to, and
    one that gives its cost for a row's length."""
    size = len(one_round)
    moves = [(shift, share) for shift, share in enumerate(one_round) if share]

    def win_or_lose(row: list[float]) -> list[float]:
        lose, win = one_round
        return [win * below + lose * above for below, above in pairwise([0.0, *row, 0.0])]

    def plainly(row: list[float]) -> list[float]:
        following = [0.0] * (len(row) + size - 1)
        for shift, share in moves:
            for place, chance in enumerate(row, shift):
                following[place] += share * chance
        return following

    if size == 2:
        return win_or_lose, lambda length: 80 + 2 * length
    if find_spec("numpy"):
        return _with_numpy(one_round), lambda length: 200 + 5 * (length + size)
    return plainly, lambda length: 80 + 2 * length * len(moves)


def _with_numpy(one_round: list[float]) -> _Round:
    import numpy as np

    shares = np.array(one_round)

    def convolved(row: list[float]) -> Any:
        if min(len(row), len(shares)) < 1500:
            return np.convolve(row, shares).tolist()
        # A Fourier transform is far quicker for a slot, but blurs what is rarer than 1 in 10¹⁶.
        length = len(row) + len(shares) - 1
        padded = 1 << length.bit_length()
        following = np.fft.irfft(np.fft.rfft(row, padded) * np.fft.rfft(shares, padded))[:length]
        following[following < 1e-15 * following.max()] = 0
        return np.trim_zeros(following, "b").tolist()

    return convolved
