"""What a crash game's past rounds can show, what a predictor's hits are worth, and a bonus's cost.

Every test here counts the rounds that reach a target. Under the model of `crash`, that count is
binomial with chance RTP / target. Chances come from exact formulas worked in floating point.
"""

import math
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise

from gamemath._fast.binomial import log_chance
from gamemath._inputs import InputError, Number, between, whole
from gamemath.distribution import Distribution

__all__ = [
    "LEVEL",
    "Bonus",
    "bonus",
    "count_chances",
    "cutoff",
    "false_alarms",
    "fewest_rounds",
    "lucky_calls",
    "p_value",
    "posterior",
    "power",
    "rounds_needed",
    "rtps_that_fit",
    "usual_counts",
]

LEVEL = 0.05
"""A history fails the test when its p-value is this or less."""

_MOST_ROUNDS = 10**8
_Z = {0.025: -1.959964, 0.05: -1.644854, 0.8: 0.841621}  # the bell curve's quantiles


def p_value(reached: int, rounds: int, target: Number, rtp: Number) -> float:
    """The chance that so few rounds reach the target, or fewer, if the RTP is as claimed.

    >>> round(p_value(428, rounds=500, target=1.1, rtp=0.97), 4)
    0.0457
    """
    n = _rounds(rounds)
    p = _chance(target, rtp)
    return _at_most(_count(reached, n), n, p)


def count_chances(counts: Sequence[int], rounds: int, target: Number, rtp: Number) -> list[float]:
    """For each count, the chance that exactly so many rounds reach the target."""
    n = _rounds(rounds)
    p = _chance(target, rtp)
    return [_exactly(_count(k, n), n, p) for k in counts]


def usual_counts(rounds: int, target: Number, rtp: Number) -> tuple[int, int]:
    """The fewest and the most rounds to reach the target, in at least 95% of honest histories.

    >>> usual_counts(rounds=100, target=2, rtp=1)
    (40, 60)
    """
    n = _rounds(rounds)
    p = _chance(target, rtp)
    return _cutoff(n, p, 0.025) + 1, n - _cutoff(n, 1 - p, 0.025) - 1


def rtps_that_fit(reached: int, rounds: int, target: Number) -> tuple[float, float]:
    """The exact 95% confidence interval for the RTP (Clopper and Pearson's). It may pass 100%.

    >>> [round(rtp, 3) for rtp in rtps_that_fit(428, rounds=500, target=1.1)]
    [0.904, 0.974]
    """
    n = _rounds(rounds)
    m = float(between(target, "The target", 1))
    k = _count(reached, n)

    def highest_chance(count: int) -> float:
        """The chance at which so low a count turns up only 2.5% of the time."""
        low = count / n
        high = min(1.0, (count + 4 + 3 * math.sqrt(count)) / n)
        for _ in range(30):
            middle = (low + high) / 2
            if _at_most(count, n, middle) > 0.025:
                low = middle
            else:
                high = middle
        return high

    return m * (1 - highest_chance(n - k)), m * highest_chance(k)


def cutoff(rounds: int, target: Number, rtp: Number) -> int:
    """The largest count that fails the test, or −1 if the rounds are too few for any to fail.

    >>> cutoff(rounds=500, target=1.1, rtp=0.97)
    428
    """
    return _cutoff(_rounds(rounds), _chance(target, rtp), LEVEL)


def power(rounds: int, target: Number, claimed: Number, real: Number) -> float:
    """The chance that a game fails the test, if it claims one RTP and really has another.

    >>> round(power(rounds=500, target=2, claimed=0.97, real=0.9), 5)
    0.44696
    """
    n = _rounds(rounds)
    p0 = _chance(target, claimed)
    p1 = _chance(target, real)
    return _at_most(_cutoff(n, p0, LEVEL), n, p1)


def rounds_needed(target: Number, claimed: Number, real: Number) -> int:
    """The bell curve's estimate of the rounds at which `power` reaches 80%.

    >>> rounds_needed(target=2, claimed=0.97, real=0.9)
    1257
    """
    p0 = _chance(target, claimed)
    p1 = _chance(target, real)
    if p1 >= p0:
        raise InputError(f"The real RTP is {real}, so there is nothing to catch. Use a lower one.")
    spread0 = math.sqrt(p0 * (1 - p0))
    spread1 = math.sqrt(p1 * (1 - p1))
    luck = _Z[0.8] * spread1 - _Z[LEVEL] * spread0
    return max(1, math.ceil((luck / (p0 - p1)) ** 2))


def fewest_rounds(target: Number, claimed: Number, real: Number) -> int:
    """The fewest rounds at which `power` is 80% or more. It zigzags, and may dip again after.

    >>> fewest_rounds(target=1.1, claimed=0.97, real=0.9)
    193
    """
    estimate = rounds_needed(target, claimed, real)
    p0 = _chance(target, claimed)
    p1 = _chance(target, real)

    def best_power(n: int) -> float:
        """That of a test which uses all its 5%, by drawing lots at the edge. It never dips."""
        k = _cutoff(n, p0, LEVEL)
        share = (LEVEL - _at_most(k, n, p0)) / _exactly(k + 1, n, p0)
        return _at_most(k, n, p1) + share * _exactly(k + 1, n, p1)

    n = bisect_left(range(_rounds(2 * estimate + 100)), 0.8, lo=1, key=best_power)
    k = _cutoff(n, p0, LEVEL)
    while _at_most(k, n, p1) < 0.8:
        # More rounds only lower the power, until there are enough for the cutoff to rise.
        k += 1
        n = _rounds_for_cutoff(k, p0, fewest=n)
    return n


def false_alarms(rounds: int, targets: Sequence[Number], rtp: Number) -> list[float]:
    """The chance that an honest history fails at the first target, at one of the first two, ….

    The targets must rise. The tests share their rounds, so they are not independent.
    """
    n = whole(rounds, "The number of rounds", 1, 2000)
    chances = [1.0, *(_chance(target, rtp) for target in targets)]
    if chances != sorted(chances, reverse=True) or not chances[-1]:
        raise InputError("Give the targets from the lowest to the highest, and an RTP above 0.")
    passing = {n: 1.0}  # rounds still climbing → the chance of that, with no alarm yet
    alarms = []
    for before, p in pairwise(chances):
        fewest = _cutoff(n, p, LEVEL) + 1
        most = max(passing)
        passing = {
            k: sum(chance * _exactly(k, j, p / before) for j, chance in passing.items() if j >= k)
            for k in range(fewest, most + 1)
        }
        passing = {k: chance for k, chance in passing.items() if chance > 1e-16}
        alarms.append(max(0.0, 1 - sum(passing.values())))
    return alarms


def posterior(prior: Number, if_true: Number, if_false: Number) -> Fraction:
    """Bayes' rule: the chance that a claim is true, given what was seen.

    `if_true` and `if_false` are the chances of seeing that if the claim is true, and if it is not.

    >>> posterior(prior=0.01, if_true=1, if_false="1/3")
    Fraction(1, 34)
    """
    prior = between(prior, "The prior", 0, 1)
    if_true = between(if_true, "The chance of what was seen", 0, 1)
    if_false = between(if_false, "The chance of what was seen", 0, 1)
    seen = prior * if_true + (1 - prior) * if_false
    if not seen:
        raise InputError("What was seen has no chance either way. Give it a chance above 0.")
    return prior * if_true / seen


def lucky_calls(calls: Sequence[Number], rtp: Number) -> Distribution:
    """How many calls come right by chance alone. A call is right if its round gets that far.

    >>> lucky_calls([2, 2], rtp=1)
    Distribution({0: 0.25, 1: 0.5, 2: 0.25})
    """
    whole(len(calls), "The number of calls", 1, 500)
    right = [1.0]
    for p in [_chance(call, rtp) for call in calls]:
        right = [fewer * p + same * (1 - p) for fewer, same in pairwise([0.0, *right, 0.0])]
    return Distribution.from_floats(dict(enumerate(right)))


@dataclass(frozen=True)
class Bonus:
    """What a bonus demands of a player who puts the same stake on 2× in every round."""

    demanded: Fraction
    """The total that must be staked before any money can be taken out."""
    cost: Fraction
    """What those stakes lose on average, if all are placed."""
    rounds: int
    """The rounds that it takes to place them."""
    stakes: int
    """The stakes that the deposit and the bonus pay for."""
    win: float
    """The chance of winning one round."""

    def broke(self, rounds: int | None = None) -> float:
        """The chance of having less than one stake left within so many rounds, or within all."""
        n = self.rounds if rounds is None else whole(rounds, "The number of rounds", 0, self.rounds)
        b = self.stakes
        p = self.win
        q = 1 - self.win
        if n < b or not b or not p:
            return float(n >= b)
        # Some paths end b down or worse. Those that get there and come back are mirror images of
        # the paths that end more than b up, and (q / p) ** b times as likely.
        ends_down = _at_most((n - b) // 2, n, p)
        comes_back = _lower_tail((n - b - 1) // 2, n, q, log_factor=b * math.log(q / p))
        return min(1.0, ends_down + comes_back)


def bonus(deposit: Number, extra: Number, multiple: Number, stake: Number, rtp: Number) -> Bonus:
    """The terms of a bonus, `extra`, whose wagering multiple applies to it and to the deposit.

    >>> terms = bonus(deposit=1000, extra=1000, multiple=30, stake=100, rtp=0.97)
    >>> int(terms.demanded), int(terms.cost), round(terms.broke(), 5)
    (60000, 1800, 0.66862)
    """
    money = between(deposit, "The deposit", 0) + between(extra, "The bonus", 0)
    multiple = between(multiple, "The multiple", 0)
    stake = between(stake, "The stake", 0.01)
    rtp = between(rtp, "The RTP", 0, 1)
    demanded = multiple * money
    rounds = whole(math.ceil(demanded / stake), "The number of rounds", 0, _MOST_ROUNDS)
    return Bonus(demanded, demanded * (1 - rtp), rounds, money // stake, float(rtp / 2))


def _rounds(rounds: int) -> int:
    return whole(rounds, "The number of rounds", 1, _MOST_ROUNDS)


def _count(reached: int, rounds: int) -> int:
    return whole(reached, "The count that reached the target", 0, rounds)


def _chance(target: Number, rtp: Number) -> float:
    rtp = between(rtp, "The RTP", 0, 1)
    target = between(target, "The target", 1)
    return float(rtp / target)


def _exactly(k: int, n: int, p: float) -> float:
    """P(X = k), for n tries with chance p."""
    return math.exp(log_chance(k, n, p, 1 - p)) if 0 < p < 1 else float(k == n * p)


def _at_most(k: int, n: int, p: float) -> float:
    """P(X ≤ k), summed over whichever tail is the smaller."""
    if not (0 < p < 1 and 0 < 1 - p < 1):
        return float(k >= round(n * p))
    return _lower_tail(k, n, p) if k < n * p else 1 - _lower_tail(n - k - 1, n, 1 - p)


def _lower_tail(k: int, n: int, p: float, log_factor: float = 0) -> float:
    """P(X ≤ k) × e ** log_factor, for k below the mean. Each term follows from the one before."""
    if k < 0:
        return 0.0
    total = 1.0
    term = 1.0
    odds = (1 - p) / p
    for j in range(k, 0, -1):
        term *= odds * j / (n - j + 1)
        total += term
        if term < 1e-15:
            break
    return total * math.exp(log_chance(k, n, p, 1 - p) + log_factor)


def _cutoff(n: int, p: float, level: float) -> int:
    """The largest k with P(X ≤ k) ≤ level. The bell curve only says where to start looking."""
    k = max(-1, math.floor(n * p + _Z[level] * math.sqrt(n * p * (1 - p))) - 2)
    below = _at_most(k, n, p)
    while below > level:
        k -= 1
        below = _at_most(k, n, p)
    while below <= level:
        k += 1
        below += _exactly(k, n, p)
    return k - 1


def _rounds_for_cutoff(k: int, p: float, fewest: int) -> int:
    """The first n, from `fewest` on, with P(X ≤ k) ≤ LEVEL."""
    n = fewest
    below = _at_most(k, n, p)
    while below > LEVEL:
        below -= _exactly(k, n, p) * p  # one more try lifts a count of exactly k above it
        n += 1
    return n
