"""What a sample of rounds can say about a game, and how a game's pays are grouped."""

import math
from dataclasses import dataclass
from functools import lru_cache
from random import Random

from gamemath._inputs import InputError, Number, between, whole
from gamemath.distribution import Distribution

__all__ = ["PayBand", "Simulation", "margin", "rounds_needed", "wins_so_far"]

_Z = 1.959963984540054  # 95% of a bell curve lies within this many standard deviations
_STRETCH = 400  # rounds whose wins are drawn as one number
_EDGES = (1, 2, 5, 10, 20, 50, 100, 1000)  # where one band of pays ends and the next begins
_BANDS = ((0, 0), *zip((0, *_EDGES), (*_EDGES, None), strict=True))


def margin(std_dev: Number, rounds: int) -> float:
    """How far a measured RTP may be from the truth, 95 times in 100.

    >>> round(margin(std_dev=1, rounds=10_000), 4)
    0.0196
    """
    std_dev = float(between(std_dev, "The standard deviation", 0))
    rounds = whole(rounds, "The number of rounds", 1)
    return _Z * std_dev / math.sqrt(rounds)


def rounds_needed(std_dev: Number, within: Number) -> int:
    """The rounds that it takes to measure an RTP to within this margin, 95 times in 100.

    >>> rounds_needed(std_dev=1, within="0.1%")
    3841459
    """
    std_dev = float(between(std_dev, "The standard deviation", 0))
    within = float(between(within, "The margin", 0))
    if not within:
        raise InputError("The margin is 0, which no sample can reach. Use a number above 0.")
    return max(1, math.ceil((_Z * std_dev / within) ** 2))


def wins_so_far(chance: Number, rounds: int, players: int, seed: int) -> list[int]:
    """Each simulated player's wins in their first so many rounds. More rounds extend the same play.

    >>> before, after = (wins_so_far(0.5, rounds, players=20, seed=1) for rounds in (999, 1000))
    >>> {b - a for a, b in zip(before, after)}
    {0, 1}
    """
    stretches, rest = divmod(whole(rounds, "The number of rounds", 0, 10**7), _STRETCH)
    players = whole(players, "The number of players", 1, 1000)
    seed = whole(seed, "The seed")
    in_a_stretch = _wins_in_a_stretch(float(between(chance, "The chance of a win", 0, 1)))
    drawn = in_a_stretch.sample((stretches + 1) * players, seed)
    totals = []
    for player in range(players):
        *finished, coming = drawn[player::players]
        # The unfinished stretch deals its wins out like cards, so every order is equally likely.
        left = coming
        draw = Random(f"{seed} {player} {stretches}").random
        for played in range(rest):
            if draw() * (_STRETCH - played) < left:
                left -= 1
        totals.append(sum(finished) + coming - left)
    return totals


@lru_cache(maxsize=8)
def _wins_in_a_stretch(p: float) -> Distribution:
    n = _STRETCH
    return Distribution({k: math.comb(n, k) * p**k * (1 - p) ** (n - k) for k in range(n + 1)})


@dataclass(frozen=True)
class PayBand:
    """The rounds that pay from `low` up to, but not including, `high`. 0 to 0 is no pay at all."""

    low: float
    high: float | None
    chance: float
    rtp: float
    """The part of the RTP that these rounds bring."""

    def __str__(self) -> str:
        if self.high is None:
            return f"{self.low:,g}× or more"
        if self.low == 0:
            return "Under 1×" if self.high else "Nothing"
        return f"{self.low:,g} to under {self.high:,g}×"


@dataclass(frozen=True)
class Simulation:
    """What a seeded run measured. Amounts are times the stake, and after any cap."""

    rounds: int
    seed: int
    seeds: str
    """How the rounds' random numbers follow from the seed."""
    rtp: float
    rtp_interval: tuple[float, float]
    """The 95% confidence interval."""
    hit_rate: float
    warning: str = ""
    """Why the interval should not be trusted, if there is a reason."""
    std_dev: float | None = None
    largest: float | None = None
    """The largest pay that turned up, which is rarely the largest possible."""
    distribution: tuple[PayBand, ...] = ()

    def _said(self) -> str:
        low, high = self.rtp_interval
        return (
            f"{self.rounds:,} simulated rounds, seed {self.seed}, returned {self.rtp:,.2%} "
            f"(95% interval {low:,.2%} to {high:,.2%}). {self.seeds} {self.warning}"
        ).strip()
