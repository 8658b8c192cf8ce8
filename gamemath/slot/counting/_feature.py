"""Follow a round through its feature, for the pay's distribution, its moments or its largest value.

One walk serves all three. They differ only in how a pay is held and in how two are added.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import cached_property
from typing import NamedTuple

from gamemath.slot import FreeSpins
from gamemath.slot.counting import _sums
from gamemath.slot.counting._budget import Budget
from gamemath.slot.counting._cache import remembered
from gamemath.slot.counting._sums import Measure, either

NEGLIGIBLE = 1e-60  # a branch of the feature that is rarer than this is dropped


class Split(NamedTuple):
    """What a spin pays: when it wins no more spins, and when it does."""

    plain: Measure
    triggering: Measure


@dataclass(frozen=True)
class Chain:
    """A paid spin, and the spins that it may start. The last of the steps repeats."""

    base: Split
    rules: FreeSpins
    steps: Sequence[Split]

    @cached_property
    def key(self) -> str:
        """All that the chain says, with a step that the ladder repeats spelt out once."""
        distinct = {id(step): step for step in self.steps}
        rules = replace(self.rules, reels=None)  # the steps already hold what the reels pay
        return repr((self.base, rules, list(distinct.values())))


@dataclass(frozen=True)
class _Arithmetic:
    hold: Callable[[Measure], Measure]
    plus: Callable[[Measure, Measure], Measure]
    offspring: Callable[[Split, int], Measure]  # one spin, with all the spins that stem from it
    negligible: float = NEGLIGIBLE


def _walk(chain: Chain, how: _Arithmetic) -> Measure:
    rules = chain.rules
    last = len(chain.steps) - 1
    plain, triggering = map(how.hold, chain.base)
    if not triggering:
        return plain
    # By spins awarded.
    playing = {rules.length(0): how.hold({0: 1})}
    played = 0
    ended: Measure = {}
    while playing:
        if played <= last:
            spin = Split(*map(how.hold, chain.steps[played]))
        if rules.endless and played == last:
            # From here all spins are alike, so each that is left starts a family of its own.
            family = how.offspring(spin, rules.retrigger)
            left: Measure = {}
            for spins in range(max(playing), played, -1):
                left = how.plus(either(left, playing.get(spins, {})), family)
            ended = either(ended, left)
            break
        after: dict[int, Measure] = {}
        for spins, so_far in playing.items():
            more = min(spins + rules.retrigger, rules.limit or spins + rules.retrigger)
            moves = {spins: either(*spin)} if more == spins else {spins: spin[0], more: spin[1]}
            for awarded, pays in moves.items():
                after[awarded] = either(how.plus(so_far, pays), after.get(awarded, {}))
        played += 1
        ended = either(ended, after.pop(played)) if played in after else ended
        playing = {
            n: so_far for n, so_far in after.items() if sum(so_far.values()) > how.negligible
        }
    return either(plain, how.plus(triggering, ended))


def distribution(chain: Chain, top: int, budget: Budget) -> Measure:
    """The measure of a round's pay, with all from the top upwards counted at the top."""

    def hold(pays: Measure) -> Measure:
        below = {pay: float(p) for pay, p in pays.items() if pay < top}
        over = math.fsum(p for pay, p in pays.items() if pay >= top)
        return {**below, top: over} if over else below

    def plus(x: Measure, y: Measure) -> Measure:
        return _sums.plus(x, y, top, budget)

    def offspring(spin: Split, r: int) -> Measure:
        # A family with k retriggers has k(r − 1) + 1 plain spins, and its number of shapes is
        # (kr)! / (k! (k(r − 1) + 1)!). In the end each term is `ratio` times the one before.
        link = spin.triggering
        for _ in range(r - 1):
            link = plus(link, spin.plain)
        ratio = sum(link.values()) * r * (r / (r - 1)) ** (r - 1) if r > 1 else sum(link.values())
        total = spin.plain
        term = spin.plain
        k = 0
        while term:
            shapes = math.perm(k * r + r, r) / ((k + 1) * math.perm((k + 1) * (r - 1) + 1, r - 1))
            term = plus(term, {pay: p * shapes for pay, p in link.items()})
            total = either(total, term)
            k += 1
            budget.spend(len(total) + r)
            enough = max(NEGLIGIBLE, min(1e-17, 1e-12 * total.get(top, 0)))
            if sum(term.values()) < enough * (1 - ratio):
                break
            rest = 1 - math.fsum(total.values())
            if rest > 1e-4 and sum(p for pay, p in term.items() if pay < top) < 1e-20:
                return either(total, {top: rest})  # longer families are all past the top
        return total

    how = _Arithmetic(hold, plus, offspring)
    return remembered((chain.key, top), budget, lambda: _walk(chain, how))


def variance(chain: Chain, budget: Budget) -> float:
    """The variance of a round's pay, with no tail left out. Key n holds the sum of p × payⁿ."""

    def hold(pays: Measure) -> Measure:
        budget.spend(10 * len(pays))
        return {n: math.fsum(p * pay**n for pay, p in pays.items()) for n in range(3) if pays}

    def plus(x: Measure, y: Measure) -> Measure:
        budget.spend(60)
        if not (x and y):
            return {}
        square = x[2] * y[0] + 2 * x[1] * y[1] + x[0] * y[2]
        return {0: x[0] * y[0], 1: x[1] * y[0] + x[0] * y[1], 2: square}

    def offspring(spin: Split, r: int) -> Measure:
        # A family is one spin and, if that retriggers, r more families. Solve for its moments.
        one = either(*spin)
        p = spin.triggering.get(0, 0)
        paid = spin.triggering.get(1, 0)
        if r * p >= 1:  # only by rounding, in a feature that all but never ends
            raise budget.refusal()
        mean = one[1] / (1 - r * p)
        square = (one[2] + 2 * paid * r * mean + p * r * (r - 1) * mean**2) / (1 - r * p)
        return {0: 1.0, 1: mean, 2: square}

    moments = _walk(chain, _Arithmetic(hold, plus, offspring))
    return max(0.0, float(moments[2] - moments[1] ** 2))


def largest(chain: Chain, budget: Budget) -> tuple[float, Decimal]:
    """A round's largest pay, which may be infinite, and a chance too small perhaps for a float."""

    def hold(pays: Measure) -> Measure:
        top = [max(pays)] if pays else []
        ratios = {pay: pays[pay].as_integer_ratio() for pay in top}
        return {pay: Decimal(a) / b for pay, (a, b) in ratios.items()}

    def plus(x: Measure, y: Measure) -> Measure:
        budget.spend(60)
        return {max(x) + max(y): x[max(x)] * y[max(y)]} if x and y else {}

    def offspring(spin: Split, r: int) -> Measure:
        if not spin.triggering:
            return spin.plain
        pay, chance = max(spin.plain.items())
        if max(spin.triggering) or (pay and r > 1):
            return {math.inf: Decimal(1)}
        return {pay: chance / (1 - spin.triggering[0]) if pay else Decimal(1)}

    return max(_walk(chain, _Arithmetic(hold, plus, offspring, negligible=0)).items())
