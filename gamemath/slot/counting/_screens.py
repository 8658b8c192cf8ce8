"""Count every screen by its line pays and scatters, one draw at a time."""

import math
from collections import Counter, defaultdict
from contextlib import suppress
from fractions import Fraction
from typing import Any

from gamemath._inputs import Real
from gamemath.slot import Slot, TooLarge
from gamemath.slot.counting._budget import Budget
from gamemath.slot.counting._cache import remembered
from gamemath.slot.counting._stages import Plan, plan

_SMALL = 3_000_000  # states: up to here fractions are worth the wait


def screens(game: Slot, free: bool, budget: Budget) -> dict[tuple[Fraction, int], Real]:
    """The chance of each pair of coins and scatters. Counts that pay alike may be merged."""
    made = plan(game, free, budget)
    # The plan is the key, so games that differ only in their cap or feature share one count.
    found = remembered(made, budget, lambda: _large_or_small(made, budget))
    budget.spend(200 * len(found))  # for the fractions that each entry will meet
    return {(pay * made.unit, scatters): p for (pay, scatters), p in found.items()}


def _large_or_small(made: Plan, budget: Budget) -> dict[tuple[int, int], Any]:
    if not budget.numpy:
        return count(made, budget)
    with suppress(TooLarge):
        trial = Budget(_SMALL)
        exact = count(made, trial)
        budget.spend(trial.spent)
        return exact
    from gamemath.slot.counting import _screens_numpy

    return _screens_numpy.count(made, budget)


def count(made: Plan, budget: Budget) -> dict[tuple[int, int], Fraction]:
    """Screens that leave the same prospects open share a future, so they are carried together."""
    states = {made.prospects: {(made.certain, 0): 1}}
    for stage in made.stages:
        size = sum(8 + len(prospects) // 2 + len(so_far) for prospects, so_far in states.items())
        budget.spend(size * len(stage.weights))
        after: dict[tuple[int, ...], dict[tuple[int, int], int]] = defaultdict(Counter)
        for prospects, so_far in states.items():
            following = zip(*(stage.following[i] for i in (0, *prospects)), strict=True)
            paid = map(sum, zip(*(stage.paid[i] for i in (0, *prospects)), strict=True))
            moves = defaultdict[tuple[tuple[int, ...], int, int], int](int)
            for still, pay, scatters, weight in zip(
                following, paid, stage.scatters, stage.weights, strict=True
            ):
                moves[tuple(sorted(filter(None, still))), pay, scatters] += weight
            budget.spend(4 * len(moves) * len(so_far))
            for (still, pay, scatters), weight in moves.items():
                tally = after[still]
                for (paid_before, seen), ways in so_far.items():
                    tally[paid_before + pay, min(seen + scatters, made.enough)] += ways * weight
        states = after
    total = math.prod(sum(stage.weights) for stage in made.stages)
    return {key: Fraction(ways, total) for key, ways in states[()].items()}
