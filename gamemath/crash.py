"""A crash game: a multiplier climbs until it crashes, and pays whoever cashed out in time.

The model, P(reach m) = RTP / m, is an assumption. Spaceman's maker publishes only the RTP
and the limit.
"""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from itertools import accumulate
from random import Random
from typing import Any

from gamemath import session
from gamemath._fast import crash_ruin
from gamemath._inputs import Number, between, whole
from gamemath.distribution import Distribution

__all__ = [
    "LIMIT",
    "RTP",
    "Doubling",
    "bet",
    "crash_points",
    "doubler",
    "doubling",
    "reach",
    "ruin_chances",
    "split_bet",
]

RTP = Fraction(965, 1000)
"""The share of all stakes that Spaceman pays back."""
LIMIT = 5000
"""The highest multiplier that Spaceman pays."""


def reach(target: Any, rtp: Number = RTP) -> Any:
    """The chance that a round gets as far as the target. A numpy array gives an array of floats.

    >>> reach(2)
    Fraction(193, 400)
    """
    rtp = between(rtp, "The RTP", 0, 1)
    if getattr(target, "ndim", 0):
        for end in (min(target.ravel(), default=1), max(target.ravel(), default=1)):
            between(end, "A target", 1, LIMIT)
        return float(rtp) / target
    target = between(target, "The target", 1, LIMIT)
    return rtp / target


def bet(target: Number, rtp: Number = RTP) -> Distribution:
    """What a stake of 1 pays: the target if the round reaches it, and otherwise nothing.

    >>> bet(2).mean() == bet(1000).mean() == RTP
    True
    """
    win = reach(target, rtp)
    return Distribution({target: win, 0: 1 - win})


def split_bet(shares: Mapping[Any, Number], rtp: Number = RTP) -> Distribution:
    """What a stake of 1 pays when a share of it is cashed out at each of several targets.

    >>> split_bet({2: 0.5, 10: 0.5})
    Distribution({0: 207/400, 1: 193/500, 6: 193/2000})
    """
    # The parts ride on one round, so reaching a target means that every lower one has paid.
    paid: Any = 0
    got_here = Fraction(1)
    chances = {}
    for target, share in Distribution(shares).items():
        chances[paid] = got_here - reach(target, rtp)
        paid += share * target
        got_here = reach(target, rtp)
    chances[paid] = got_here
    return Distribution(chances)


def crash_points(rounds: int, seed: int, rtp: Number = RTP) -> list[float]:
    """Simulate where each round crashes. Below 1 means at once, before anyone can cash out."""
    rounds = whole(rounds, "The number of rounds", 0, 10_000_000)
    seed = whole(seed, "The seed")
    rtp = float(between(rtp, "The RTP", 0, 1))
    draw = Random(seed).random
    return [min(rtp / (1 - draw()), LIMIT) for _ in range(rounds)]


def doubler(bankroll: int, limit: int, points: Iterable[float]) -> list[int]:
    """One player's money, at the start and after each of these crashes, by the plan of `doubling`.

    >>> doubler(10, limit=64, points=[1.2, 1.5, 3.0, 1.1])
    [10, 9, 7, 11, 10]
    """
    pays = [2 if point >= 2 else 0 for point in points]
    plan = session.martingale(limit=whole(limit, "The table limit", 1))
    money = [int(each) for each in session.follow(plan, pays, whole(bankroll, "The bankroll", 1))]
    return money + [0] * (len(pays) + 1 - len(money))


@dataclass(frozen=True)
class Doubling:
    """How a session of doubling ends."""

    net: Distribution
    """The net result, in first stakes."""
    staked: float
    """The total staked, on average."""


def doubling(bankroll: int, limit: int, rounds: int, rtp: Number = RTP) -> Doubling:
    """Stake 1 at 2× and double after each loss, until the rounds or the money run out.

    The stake goes back to 1 after a win, or when its double would pass the table's limit or
    the money left. A limit of 1 therefore means flat stakes.

    >>> plan = doubling(bankroll=100, limit=64, rounds=50)
    >>> round(-plan.net.mean() / plan.staked, 6)
    0.035
    """
    bankroll = whole(bankroll, "The bankroll", 1)
    limit = whole(limit, "The table limit", 1)
    rounds = whole(rounds, "The number of rounds", 0, 1000)
    plan = session.martingale(limit=limit) if limit > 1 else session.flat()
    played = session.play(bet(2, rtp), plan, bankroll, rounds)
    return Doubling(played.net, played.staked)


def ruin_chances(target: Number, bankroll: Number, rounds: int, rtp: Number = RTP) -> list[float]:
    """The chance of having less than one stake left, by the end of 0, 1, … `rounds` rounds.

    The bankroll is in stakes. This gives what `session.ruin_chances` gives for `bet(target)`, to
    about eleven decimals, and is quick at any target. It takes up to 10,000 rounds.

    >>> [round(chance, 4) for chance in ruin_chances(1.5, bankroll=1, rounds=4)]
    [0.0, 0.3567, 0.5861, 0.5861, 0.6388]
    """
    win = float(reach(target, rtp))
    pay = between(target, "The target", 1, LIMIT)
    money = between(bankroll, "The bankroll", 0)
    rounds = whole(rounds, "The number of rounds", 0, 10_000)
    if pay.denominator == 1 or money < 1 or not 0 < win < 1:
        return session.ruin_chances(bet(pay, rtp), money, rounds)
    # With w wins, the money pays for ⌊bankroll + w × target⌋ rounds and no more.
    coin = math.lcm(money.denominator, pay.denominator)
    purses = range(int(money * coin), (rounds + 1) * coin, int(pay * coin))
    ends = crash_ruin.ruin([coins // coin for coins in purses], win, rounds)
    return [min(1.0, chance) for chance in accumulate(ends)]
