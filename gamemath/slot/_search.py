"""The search behind `tuning`."""

from __future__ import annotations

import math
from bisect import insort
from collections.abc import Collection, Iterator
from dataclasses import replace
from fractions import Fraction
from itertools import product
from operator import sub

from gamemath._inputs import InputError, Real, whole
from gamemath.slot import Slot, rtp
from gamemath.slot._corners import is_linear, shortcut

Weights = tuple[int, ...]
Ratio = tuple[int, int]  # one that is over 0 stands for a game that cannot be played


def _less(a: Ratio, b: Ratio) -> float:
    """One ratio less another, rounded only once."""
    return (a[0] * b[1] - b[0] * a[1]) / (a[1] * b[1]) if a[1] and b[1] else math.inf


class Search:
    """The settings of the weights that may move, and the RTP of each one tried."""

    def __init__(
        self, game: Slot, movable: Collection[tuple[int, int]], top: int, goal: Real, slack: Real
    ) -> None:
        for reel, stop in movable:
            whole(reel, "A reel to tune", 0, game.columns - 1)
            whole(stop, "A stop to tune", 0, len(game.reels[reel].weights) - 1)
        self.base = game
        self.goal = goal.as_integer_ratio()
        self.owner = [game.reels.index(r) if r.independent else i for i, r in enumerate(game.reels)]
        self.places = sorted({(self.owner[reel], stop) for reel, stop in movable})
        self.indices = range(whole(len(self.places), "The number of weights that may move", 1, 200))
        self.start = tuple(game.reels[reel].weights[stop] for reel, stop in self.places)
        self.bounds = [(min(1, weight), max(top, weight)) for weight in self.start]
        self._quick = shortcut(game, tuple(self.places))
        self.best = self.start
        # An RTP is kept as a numerator and a denominator, which is far quicker than a Fraction.
        self.seen: dict[Weights, Ratio] = {}
        self._misses: dict[Weights, float] = {}
        self._traded: dict[Weights, Weights] = {}  # descents from nearby often end in one place
        self._ends = [Fraction(end).as_integer_ratio() for end in (goal - slack, goal + slack)]
        self._note(self.start, rtp(game).as_integer_ratio())

    def game(self, weights: Weights) -> Slot:
        lists = [list(reel.weights) for reel in self.base.reels]
        for (reel, stop), weight in zip(self.places, weights, strict=True):
            lists[reel][stop] = weight
        reels = {i: replace(self.base.reels[i], weights=lists[i]) for i in set(self.owner)}
        return replace(self.base, reels=[reels[i] for i in self.owner])

    def ratio(self, weights: Weights) -> Ratio:
        ratio = self.seen.get(weights)
        if ratio is None:
            ratio = self._quick(weights) if self._quick else self._counted(weights)
            self._note(weights, ratio)
        return ratio

    def _counted(self, weights: Weights) -> Ratio:
        try:
            return rtp(self.game(weights)).as_integer_ratio()
        except InputError:  # endless free spins
            return 1, 0

    def rtp(self, weights: Weights) -> Real:
        top, bottom = self.ratio(weights)
        return Fraction(top, bottom) if bottom else math.inf

    @property
    def span(self) -> tuple[Fraction, Fraction]:
        """The lowest and the highest RTP so far."""
        found = sorted(
            (ratio for ratio in self.seen.values() if ratio[1]), key=lambda r: r[0] / r[1]
        )
        return Fraction(*found[0]), Fraction(*found[-1])

    def _has_passed_the_goal(self) -> bool:
        """Whether some RTP so far lies below it, and some above."""
        found = self.seen.values()
        has_lower = any(_less(ratio, self.goal) < 0 for ratio in found)
        return has_lower and any(0 < _less(ratio, self.goal) < math.inf for ratio in found)

    def _note(self, weights: Weights, ratio: Ratio) -> None:
        self.seen[weights] = ratio
        low, high = self._ends
        miss = _less(ratio, high)
        if miss <= 0:
            miss = max(_less(low, ratio), 0)
        self._misses[weights] = miss
        least = self._misses[self.best]
        if miss < least or (miss == least and self.steps(weights) < self.steps(self.best)):
            self.best = weights

    def miss(self, weights: Weights) -> float:
        if weights not in self._misses:
            self.ratio(weights)
        return self._misses[weights]

    def steps(self, weights: Weights) -> int:
        return sum(map(abs, map(sub, weights, self.start)))

    def moved(self, weights: Weights, i: int, by: int) -> Weights:
        low, high = self.bounds[i]
        changed = list(weights)
        changed[i] += by
        if not low <= changed[i] <= high:
            changed[i] = high if by > 0 else low
        return tuple(changed)

    def descend(self, here: Weights) -> None:
        """Make the most useful moves first, each at most doubling or halving a weight."""
        for _ in range(20 if self.miss(self.best) else 0):
            before = here
            moves = product(self.indices, (-1, 1))
            for i, way in sorted(moves, key=lambda move: self.miss(self.moved(before, *move))):
                most = max(1, here[i] if way > 0 else here[i] // 2)
                tries = [self.moved(here, i, way * (most >> k)) for k in range(most.bit_length())]
                here = min([here, *reversed(tries)], key=self.miss)
                if here != tries[0] or not self.miss(here):
                    break
            if here == before and self._has_passed_the_goal():
                if here not in self._traded:
                    self._traded[here] = min([here, *self.trades(here)], key=self.miss)
                here = self._traded[here]
            if here == before or not self.miss(here):
                return

    def trades(self, here: Weights) -> Iterator[Weights]:
        """When every single step is too coarse, two weights can nearly cancel each other."""
        gap = _less(self.goal, self.ratio(here))
        slope = [_less(self.ratio(self.moved(here, i, 1)), self.ratio(here)) for i in self.indices]
        useful = [i for i in self.indices if 0 < abs(slope[i]) < math.inf][:60]
        guesses = [(math.inf, 0, 0, 0, 0)] * 40
        worst = math.inf
        for by, i in product(sorted(range(-8, 9), key=abs), useful):
            left = gap - by * slope[i]
            size = abs(by * slope[i]) / 50
            far = abs(by) / (here[i] + 1)
            for j in useful if size * far <= worst else ():
                back = round(left / slope[j])
                error = abs(left - back * slope[j])
                if error > worst:
                    continue
                error += size * (far + abs(back) / (here[j] + 1))
                if error <= worst and j != i:
                    insort(guesses, (error, i, by, j, back))
                    worst = guesses[39][0]
        for _, i, by, j, back in guesses[:40]:
            yield self.moved(self.moved(here, i, by), j, back)

    def climb(self, here: Weights, checks: int) -> None:
        """Small weights make coarse jumps. Add 1 to a weight that raises the RTP while that is too
        low, and to one that lowers it while it is too high: the jumps shrink as they grow."""
        by_effect = sorted(self.indices, key=lambda i: self.rtp(self.moved(here, i, 1)))
        for _ in range(checks * (20 if self._quick else 1)):
            is_too_low = _less(self.ratio(here), self.goal) < 0
            here = self.moved(here, by_effect[-1 if is_too_low else 0], 1)
            if not self.miss(here):
                return

    def aim(self, checks: int) -> None:
        """From each setting tried, nearest first, jump to where one more weight would hit."""
        stop = len(self.seen) + checks
        top, bottom = self.goal
        fewest = math.inf if self.miss(self.best) else self.steps(self.best)
        for here, i in product(sorted(self.seen, key=self.steps)[:checks], self.indices):
            for _ in range(3):  # the RTP is curved, so the first jump falls short
                a, b = self.ratio(self.moved(here, i, 1))
                c, d = self.ratio(here)
                slope = a * d - c * b
                if not (b and d and slope):
                    break
                jump = (top * d - c * bottom) * b / (bottom * slope)
                here = self.moved(here, i, round(jump))
                steps = self.steps(here)
                if steps >= fewest:
                    break
                if not self.miss(here):
                    fewest = steps
            if len(self.seen) > stop:
                return

    def extremes(self, checks: int) -> bool:
        """Look for the lowest and highest RTP, and say whether they are certain."""
        # One weight of a strip moves the RTP one way only, unless free spins use it again. So
        # at an extreme every weight is at one of its ends.
        if is_linear(self.base) and 2 ** len(self.bounds) <= checks:
            return all(self.rtp(corner) < math.inf for corner in product(*self.bounds))
        for pick in (min, max):
            here = self.start
            for i in [*self.indices] * 2:
                ends = [self.moved(here, i, end - here[i]) for end in self.bounds[i]]
                here = pick(
                    [here, *(end for end in ends if self.rtp(end) < math.inf)], key=self.rtp
                )
        return False

    def spread_out(self, checks: int) -> bool:
        """Try all settings one step away, then two, …; say whether no nearer one is left."""
        ring = {self.start}
        passed = {self.start}
        best = self.best
        while ring and all(map(self.miss, sorted(ring))):
            if not self.miss(best) and self.steps(best) == self.steps(min(ring)) + 1:
                return True
            if len(passed) + len(ring) * len(self.start) > checks:
                return False
            ring = {self.moved(w, i, by) for w in ring for i in self.indices for by in (-1, 1)}
            ring -= passed
            passed |= ring
        return True
