"""FairDrum: a wheel whose odds follow last week's spins, and what it pays in the long run.

A spin costs one token, and amounts are in tokens. A *round* is one paid spin with its respins.
Gold ends a round, so a round pays at most once.
"""

import math
from dataclasses import asdict, dataclass
from fractions import Fraction
from functools import cached_property
from itertools import pairwise
from typing import Any

from gamemath._inputs import InputError, Number, between, expect, whole
from gamemath._inputs.frozen import Frozen, settle
from gamemath.distribution import Distribution

__all__ = ["PRIZES", "SHARES", "LongRun", "Odds", "Pot", "Rules", "long_run", "odds"]

PRIZES = Distribution({100: 0.61, 250: 0.27, 500: 0.075, 1000: 0.035, 2500: 0.008, 10_000: 0.002})
"""The gold wheel's fixed prizes, each with its share of all prizes."""
SHARES = Frozen({"jackpot": Fraction("0.30"), "mini": Fraction("0.13"), "pool": Fraction("0.35")})
"""Where a token goes. The published rules do not itemise the rest."""
_LEAST_N = 500
_MOST_VOLUME = 10_000_000
_READINGS = {
    "full": "A respin is a full spin: the prize pool stakes a token on it, which feeds the pots, "
    "and it counts towards N.",
    "bare": "A respin is only another try: it feeds nothing and does not count towards N.",
}


@dataclass(frozen=True)
class Odds:
    """The chances of one spin while both pots are on, and what each pot must hold to be on."""

    n: int
    jackpot: Fraction
    mini: Fraction
    prize: Fraction
    respin: Fraction
    jackpot_threshold: Fraction
    mini_threshold: Fraction

    @property
    def gold(self) -> Fraction:
        """The chance of winning either pot or a prize."""
        return self.jackpot + self.mini + self.prize

    @property
    def blank(self) -> Fraction:
        """The chance of nothing at all."""
        return 1 - self.gold - self.respin


def odds(last_week: int) -> Odds:
    """The odds that follow from last week's number of spins.

    The contract holds each chance as a whole number of parts in 2³². We take it to round down,
    as dividing whole numbers does.

    >>> card = odds(100)
    >>> card.n, card.jackpot * 2**32, round(float(card.gold), 6)
    (500, Fraction(10737418, 1), 0.0283)
    """
    last_week = whole(last_week, "The number of spins last week", 0, 10**9)
    n = max(last_week, _LEAST_N)
    jackpot = _in_parts(Fraction(10, 8 * n))  # 1 / (0.8 N)
    return Odds(
        n,
        jackpot=jackpot,
        mini=10 * jackpot,
        prize=_PRIZE,
        respin=_RESPIN,
        jackpot_threshold=n * SHARES["jackpot"] / 4,
        mini_threshold=Fraction(n, 10) * SHARES["mini"] / 4,
    )


def _in_parts(chance: Fraction) -> Fraction:
    return Fraction(chance.numerator * 2**32 // chance.denominator, 2**32)


_PRIZE = _in_parts(Fraction("0.0008"))
_RESPIN = _in_parts(Fraction("0.116"))


@dataclass(frozen=True)
class Rules:
    """How busy the game is, and our choice for each thing that the published rules leave open."""

    volume: int = 500
    """Paid spins a week."""
    respins: str = "full"
    """A "full" respin feeds the pots and counts towards N. A "bare" one does neither."""
    reseed: int = 0
    """Tokens put into the jackpot after each win, out of the share that is not itemised."""
    first_jackpot: int = 10_000
    """Tokens in the jackpot at launch."""
    first_pool: int = 0
    """Tokens in the prize pool at launch."""

    def __post_init__(self) -> None:
        if self.respins not in list(_READINGS):
            raise InputError(f"respins is {str(self.respins)[:40]!r}. Use 'full' or 'bare'.")
        settle(
            self,
            volume=whole(self.volume, "The volume", 1, _MOST_VOLUME),
            reseed=whole(self.reseed, "The reseed", 0, 10**9),
            first_jackpot=whole(self.first_jackpot, "The first jackpot", 0, 10**9),
            first_pool=whole(self.first_pool, "The first pool", 0, 10**9),
        )

    @property
    def assumptions(self) -> tuple[str, ...]:
        """What the long-run figures rest on, besides the published rules."""
        return (
            f"Every week has {self.volume:,} paid spins, and N is held at its average.",
            _READINGS[self.respins],
            f"A won jackpot starts again from {self.reseed:,} tokens, and a won mini from 0.",
            "The first jackpot is long gone, and the pool can pay every prize in full.",
            "The super jackpot is left out, because its rules are not published.",
        )

    def stated(self) -> dict[str, Any]:
        """These choices and the contract's own numbers, as plain data."""
        return asdict(self) | {
            "odds": {name: str(x) for name, x in asdict(long_run(self).odds).items()},
            "shares": {name: str(share) for name, share in SHARES.items()},
            "prizes": {str(prize): str(share) for prize, share in PRIZES.items()},
        }


@dataclass(frozen=True)
class Pot:
    """One pot's cycle from win to win, counted in the spins that feed it.

    A spin first adds its share, and then wins with `chance` if the pot has reached `threshold`.

    >>> pot = Pot(share=Fraction(3, 10), chance=Fraction(1, 400), threshold=Fraction(75, 2))
    >>> pot.dead, float(pot.cycle), float(pot.mean)
    (124, 524.0, 157.2)
    """

    share: Fraction
    chance: Fraction
    threshold: Fraction
    start: int = 0

    @property
    def dead(self) -> int:
        """The spins after a win that cannot win again."""
        return self._spins_below(self.threshold)

    @property
    def cycle(self) -> Fraction:
        """The average number of spins from one win to the next."""
        return self.dead + 1 / self.chance

    @property
    def mean(self) -> Fraction:
        """The average win."""
        return self.start + self.share * self.cycle

    @property
    def variance(self) -> Fraction:
        """The variance of a win. Only the wait is random, and it is geometric."""
        return self.share**2 * (1 - self.chance) / self.chance**2

    def reaches(self, size: Number) -> float:
        """The chance that the pot grows to this size before it is won."""
        size = between(size, "The size of the pot", 0)
        misses = max(0, self._spins_below(size) - self.dead)
        return math.exp(min(misses, 10**18) * math.log1p(-self.chance))

    def time_from(self, size: Number) -> float:
        """The share of spins that find the pot holding this much or more."""
        size = between(size, "The size of the pot", 0)
        age = math.ceil((size - self.start) / self.share)
        if age <= self.dead:
            return float(1 - max(0, age) / self.cycle)
        return self.reaches(size) * float((1 - self.chance) / self.chance / self.cycle)

    def _mean_from(self, size: int) -> Fraction:
        """The average of the wins of this size or more: the wait has no memory."""
        return self.mean + self.share * max(0, self._spins_below(size) - self.dead)

    def _spins_below(self, size: Fraction | int) -> int:
        return max(0, math.ceil((size - self.start) / self.share) - 1)


@dataclass(frozen=True)
class LongRun:
    """One round on a machine that has run for a long time. Rounds are not independent."""

    odds: Odds
    jackpot: Pot
    mini: Pot
    feeds: Fraction
    """How many of a round's spins feed the pots, on average."""

    @cached_property
    def chances(self) -> dict[str, Fraction]:
        """The share of rounds that win the jackpot, the mini and a prize."""
        return {
            "jackpot": self.feeds / self.jackpot.cycle,
            "mini": self.feeds / self.mini.cycle,
            "prize": self.odds.prize / (1 - self.odds.respin),
        }

    @cached_property
    def parts(self) -> dict[str, Fraction]:
        """What the jackpot, the mini and the prizes each add to the RTP."""
        means = {"jackpot": self.jackpot.mean, "mini": self.mini.mean, "prize": PRIZES.mean()}
        return {kind: chance * Fraction(means[kind]) for kind, chance in self.chances.items()}

    @property
    def rtp(self) -> Fraction:
        """The share of all stakes that is paid back."""
        return sum(self.parts.values(), Fraction(0))

    @property
    def hit_rate(self) -> Fraction:
        """The share of rounds that end in gold."""
        return sum(self.chances.values(), Fraction(0))

    @property
    def gold_rate(self) -> Fraction:
        """The share of all spins, respins included, that show gold."""
        return self.hit_rate * (1 - self.odds.respin)

    @property
    def variance(self) -> Fraction:
        """The variance of one round's pay."""
        squares = {
            "jackpot": self.jackpot.variance + self.jackpot.mean**2,
            "mini": self.mini.variance + self.mini.mean**2,
            "prize": Fraction(PRIZES.variance() + PRIZES.mean() ** 2),
        }
        return sum(chance * squares[kind] for kind, chance in self.chances.items()) - self.rtp**2

    @property
    def std_dev(self) -> float:
        """The standard deviation of one round's pay."""
        return math.sqrt(self.variance)

    def distribution(self) -> Distribution:
        """One round's pay. A pot has endless sizes, so its wins are grouped.

        The groups start at 1, 2, … 9, 10, 20, … tokens and each stands at its own average. So
        the mean is right, and so is the chance of a pay of at least any of those numbers.
        """
        chances = self.chances
        pays: list[tuple[Number, float]] = [(0, float(1 - self.hit_rate))]
        pays += [(prize, float(chances["prize"] * share)) for prize, share in PRIZES.items()]
        for kind, pot in {"jackpot": self.jackpot, "mini": self.mini}.items():
            pays += [(size, float(chances[kind]) * share) for size, share in _groups(pot)]
        return Distribution._of(pays)

    def value(self, jackpot: Number) -> float:
        """The average pay of the next round when the jackpot holds this much.

        The mini and the prizes are taken at their long-run averages.
        """
        held = between(jackpot, "The jackpot", 0, 10**12)
        pot = self.jackpot
        too_soon = max(0, math.ceil((pot.threshold - held) / pot.share) - 1)
        # A pot just short of its threshold can still be carried over it by respins.
        lasts = float(1 - 1 / self.feeds) ** too_soon
        size = held + pot.share * (too_soon + self.feeds)
        win = lasts * self.feeds * pot.chance * size
        return float(win + self.parts["mini"] + self.parts["prize"])

    @property
    def break_even(self) -> Fraction:
        """What the jackpot must hold for the `value` of the next round to equal its stake."""
        missing = 1 - self.parts["mini"] - self.parts["prize"]
        return missing / (self.feeds * self.jackpot.chance) - self.jackpot.share * self.feeds


def long_run(rules: Rules) -> LongRun:
    """The long run, with N held at its average. Without a reseed, N does not affect the RTP.

    >>> run = long_run(Rules(volume=500))
    >>> run.odds.n, round(float(run.rtp), 4), round(float(1 / run.gold_rate), 1)
    (566, 0.7045, 51.7)
    """
    expect(rules, Rules, "The game", "Give one, as in Rules(volume=500).")
    spins = 1 / (1 - odds(0).respin)  # in a round: 1 + r + r² + …
    feeds = spins if rules.respins == "full" else Fraction(1)
    card = odds(round(rules.volume * feeds))
    tries = spins / feeds  # for each feeding spin
    return LongRun(
        card,
        jackpot=Pot(SHARES["jackpot"], tries * card.jackpot, card.jackpot_threshold, rules.reseed),
        mini=Pot(SHARES["mini"], tries * card.mini, card.mini_threshold),
        feeds=feeds,
    )


def _groups(pot: Pot) -> list[tuple[Fraction, float]]:
    """The average and the chance of each group of a pot's wins. The last group has no end."""
    edges = [digit * 10**power for power in range(12) for digit in range(1, 10)]
    tails = [(pot.reaches(edge), pot._mean_from(edge)) for edge in edges]
    tails = [(chance, mean) for chance, mean in tails if chance > 1e-12]
    tails.append((0.0, Fraction(0)))
    groups = []
    # A group is the wins from one edge up, less those from the next edge up.
    for (chance, mean), (chance_beyond, mean_beyond) in pairwise(tails):
        if chance > chance_beyond:
            paid = Fraction(chance) * mean - Fraction(chance_beyond) * mean_beyond
            average = paid / (Fraction(chance) - Fraction(chance_beyond))
            groups.append((round(average, 9), chance - chance_beyond))
    return groups
