"""Sums of independent pays, on a scale of whole numbers.

A *measure* maps each pay to its chance, and may cover only some of what can happen. Chances are
only ever multiplied and added, so one in 10^40 is as accurate as one in 2.
"""

import math
from collections import defaultdict
from typing import Any

from gamemath.slot.counting._budget import Budget

Measure = dict[Any, Any]
_MOST_POINTS = 4_000_000


def either(*measures: Measure) -> Measure:
    """Put together measures of events that exclude each other."""
    total = dict(measures[0])
    for measure in measures[1:]:
        for pay, chance in measure.items():
            total[pay] = total.get(pay, 0) + chance
    return total


def plus(x: Measure, y: Measure, top: int, budget: Budget) -> Measure:
    """The measure of min(x + y, top)."""
    few, many = sorted((x, y), key=len)
    by_hand = 30 + 2 * len(x) * len(y)
    if budget.numpy and by_hand > 5000:
        step = math.gcd(*(x.keys() | y.keys()) - {top}) or 1
        spans = [min(max(measure), top) // step + 1 for measure in (few, many)]
        by_shifts = len(few) * (30 + spans[1] // 100)
        by_blocks = math.prod(spans) // 2000
        in_bulk = 2000 + 5 * len(many) + sum(spans) // 5 + min(by_shifts, by_blocks)
        if in_bulk < by_hand and sum(spans) < _MOST_POINTS:
            from gamemath.slot.counting import _sums_numpy

            budget.spend(in_bulk)
            return _sums_numpy.plus(few, many, top, step, by_blocks < by_shifts)
    if min(len(x) * len(y), top) > _MOST_POINTS:
        raise budget.refusal()
    budget.spend(by_hand)
    total = defaultdict[int, float](float)
    for a, p in few.items():
        for b, q in many.items():
            total[a + b if a + b < top else top] += p * q
    return total
