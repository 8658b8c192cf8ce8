"""Many independent rounds of one bet: where they end, their streaks, and any plan for staking.

A *bet* is the distribution of what one round pays for a stake of 1, and results are counted in
stakes. If its pays are for another stake, give that as `stake=`: amounts are then in the same money
as the pays. Chances come from exact formulas worked in floating point.
"""

import math
from dataclasses import dataclass
from fractions import Fraction
from importlib.util import find_spec
from itertools import accumulate, groupby, pairwise
from random import Random

from gamemath._fast import binomial, fourier
from gamemath._inputs import InputError, Number, Real, between, exact, whole
from gamemath.distribution import Distribution
from gamemath.session._best import best_chance
from gamemath.session._bets import MOST_ROUNDS, Stake, for_one, net_of, rounds_of
from gamemath.session._plans import (
    Plan,
    bold,
    dalembert,
    fibonacci,
    flat,
    labouchere,
    martingale,
    paroli,
)
from gamemath.session._play import Played, follow, game_of, net_result, paths, play, walked

__all__ = [
    "Plan",
    "Played",
    "Stopped",
    "after",
    "band",
    "best_chance",
    "bold",
    "chance_ahead",
    "chances_ahead",
    "crowd",
    "dalembert",
    "fibonacci",
    "flat",
    "follow",
    "labouchere",
    "martingale",
    "normal_chance_ahead",
    "paroli",
    "paths",
    "play",
    "ruin_chance",
    "ruin_chances",
    "stopped",
    "streak_chance",
    "streak_chances",
]


def after(bet: Distribution, rounds: int, *, stake: Stake = None) -> Distribution:
    """The net result of a session: everything paid, less everything staked.

    Outcomes rarer than about 1 in 10³⁰⁰ are left out, or 1 in 10³⁰ in a long session of a bet
    with more than two results.

    >>> coin = Distribution({0: 0.5, 2: 0.5})
    >>> after(coin, 2)
    Distribution({-2: 0.25, 0: 0.5, 2: 0.25})
    """
    return _total(net_of(bet, stake), rounds_of(rounds), places=300)


def _total(net: Distribution, rounds: int, places: int = 24) -> Distribution:
    """The sum of so many rounds' net results."""
    if len(net.outcomes) == 1:
        return Distribution({rounds * net.outcomes[0]: 1})
    if len(net.outcomes) > 2:
        return Distribution.from_floats(dict(net.items()))._sum_of(rounds, places)
    low, high = net.outcomes
    fewest, chances = _wins(net, rounds)
    worst = rounds * low
    win = high - low
    return Distribution.from_floats({worst + k * win: p for k, p in enumerate(chances, fewest)})


def _wins(net: Distribution, rounds: int, negligible: float = 1e-300) -> tuple[int, list[float]]:
    lose, win = map(float, net.chances)
    return binomial.chances(rounds, win, lose, negligible)


def chance_ahead(bet: Distribution, rounds: int, *, stake: Stake = None) -> float:
    """The chance of ending with more than was staked. Breaking even is not being ahead.

    >>> bet = Distribution({0: 0.5175, 2: 0.4825})
    >>> round(chance_ahead(bet, 100), 5), round(chance_ahead(10 * bet, 100, stake=10), 5)
    (0.32603, 0.32603)
    """
    net = net_of(bet, stake)
    rounds = rounds_of(rounds)
    if len(net.outcomes) == 2:
        low, high = net.outcomes
        wins_needed = -rounds * low // (high - low) + 1
        fewest, chances = _wins(net, rounds)
        return min(1.0, math.fsum(chances[max(0, wins_needed - fewest) :]))
    try:
        chance = float(_total(net, rounds).above(0))
    except InputError:  # there are too many results to list, but those above 0 need not be
        if not find_spec("numpy"):
            raise
        return chances_ahead(bet, rounds, steps=1, stake=stake)[0]
    return chance if chance > 1e-12 else float(_total(net, rounds, places=300).above(0))


def chances_ahead(bet: Distribution, step: int, steps: int, *, stake: Stake = None) -> list[float]:
    """The chance of being ahead after `step` rounds, after twice as many, and so on.

    The sums are made by Fourier transform, so each chance is right to about twelve decimals.
    It needs numpy, and suits a bet with many outcomes.

    >>> coin = Distribution({0: 0.5, 2: 0.5})
    >>> [round(chance, 9) for chance in chances_ahead(coin, step=1, steps=3)]
    [0.5, 0.25, 0.5]
    """
    step = whole(step, "The step", 1)
    steps = whole(steps, "The number of steps", 1)
    bet, _ = for_one(bet, stake)
    return fourier.chances_ahead(dict(bet.items()), step, steps)


def normal_chance_ahead(bet: Distribution, rounds: int, *, stake: Stake = None) -> float:
    """The bell curve's estimate of `chance_ahead`, from the mean and the spread alone."""
    net = net_of(bet, stake)
    rounds = rounds_of(rounds)
    loss = -rounds * float(net.mean())
    spread = math.sqrt(rounds) * net.std_dev()
    if spread == 0:
        return float(loss < 0)
    return math.erfc(loss / spread / math.sqrt(2)) / 2  # the bell's area beyond loss / spread


def band(
    bet: Distribution, rounds: int, share: Number = 0.9, *, stake: Stake = None
) -> tuple[Real, Real]:
    """The net results between which at least this share of sessions end, tails cut equally."""
    net = net_of(bet, stake)
    rounds = rounds_of(rounds)
    tail = (1 - between(share, "The share", 0, 0.999999)) / 2
    if len(net.outcomes) != 2:
        total = _total(net, rounds)
        return total.quantile(tail), total.quantile(1 - tail)
    low, high = net.outcomes
    fewest, chances = _wins(net, rounds, negligible=1e-18)
    running = list(accumulate(chances))

    def at(level: float) -> Real:
        wins = fewest + next(k for k, below in enumerate(running) if below >= level)
        result: Real = rounds * low + wins * (high - low)
        return result

    return at(float(tail)), at(float(1 - tail))


def crowd(
    bet: Distribution, checkpoints: list[int], players: int, seed: int, *, stake: Stake = None
) -> list[list[float]]:
    """Simulate players, and give each one's net result after each listed number of rounds."""
    net = net_of(bet, stake)
    rng = Random(whole(seed, "The seed"))
    players = whole(players, "The number of players", 1, MOST_ROUNDS // max(1, len(checkpoints)))
    gaps = [whole(b - a, "A gap between checkpoints") for a, b in pairwise([0, *checkpoints])]
    # One draw from a whole stretch's distribution stands for all of its rounds.
    stretch = {gap: _total(net, rounds_of(gap)) for gap in set(gaps)}
    draws: list[float] = []
    for gap, equal_gaps in groupby(gaps):
        count = players * len(list(equal_gaps))
        draws += map(float, stretch[gap].sample(count, rng))
    return [list(accumulate(draws[player::players])) for player in range(players)]


def streak_chances(miss: Number, length: int, rounds: int) -> list[float]:
    """The chance that `length` misses in a row have turned up, after 0, 1, … `rounds` rounds.

    >>> streak_chances(0.5, length=2, rounds=3)
    [0.0, 0.0, 0.25, 0.375]
    """
    q = float(between(miss, "The chance of a miss", 0, 1))
    length = whole(length, "The length of the streak", 1)
    rounds = rounds_of(rounds)
    if rounds < length:
        return [0.0] * (rounds + 1)
    seen = [0.0] * length + [q**length]
    fresh = (1 - q) * q**length
    for n in range(length + 1, rounds + 1):
        # A first streak ends at round n if none came earlier, then one win, then the misses.
        seen.append(seen[-1] + (1 - seen[n - length - 1]) * fresh)
    return seen


def streak_chance(miss: Number, length: int, rounds: int) -> float:
    """The chance of at least `length` misses in a row somewhere in a session."""
    return streak_chances(miss, length, rounds)[-1]


@dataclass(frozen=True)
class Stopped:
    """How a session with limits ends."""

    net: Distribution
    """The net result."""
    rounds: float
    """The number of rounds played, on average."""


def stopped(
    bet: Distribution,
    rounds: int,
    loss: Number | None = None,
    win: Number | None = None,
    *,
    stake: Stake = None,
) -> Stopped:
    """Play until you are at least `loss` stakes down or `win` stakes up, or the rounds run out.

    A limit changes how much is staked, and never the share of it that is lost.

    >>> evening = stopped(Distribution({0: 0.5175, 2: 0.4825}), 200, loss=50, win=5)
    >>> round(evening.net.above(0), 3), round(-evening.net.mean() / evening.rounds, 9)
    (0.598, 0.035)
    """
    one, unit = for_one(bet, stake)
    rounds = rounds_of(rounds)
    beyond_reach = rounds * max(1 - one.outcomes[0], 0) + 1
    down = beyond_reach if loss is None else _limit(loss, "The loss limit") / unit
    up = None if win is None else _limit(win, "The win limit") / unit
    never_stops_up = up is None or up > rounds * (one.outcomes[-1] - 1)
    if down >= beyond_reach and never_stops_up:
        return Stopped(after(bet, rounds, stake=stake), float(rounds))

    # This is a flat plan, with just so much money that the limit leaves less than one stake.
    coins = math.lcm(*(pay.denominator for pay in one.outcomes))
    bankroll = 1 + Fraction(math.ceil(down * coins) - 1, coins)
    game = game_of(one, bankroll, rounds, limit=None, goal=None if up is None else bankroll + up)
    found = walked(game, flat(), "Lower the rounds, or give both limits and bring them closer.")
    net = net_result(game, found)
    return Stopped(net if unit == 1 else net * unit, float(found.staked))


def _limit(limit: Number, name: str) -> Fraction:
    stakes = exact(limit, name)
    if stakes <= 0:
        raise InputError(f"{name} is {limit}. Use a number of stakes above 0, or None.")
    return stakes


def ruin_chances(
    bet: Distribution, bankroll: Number, rounds: int, *, stake: Stake = None
) -> list[float]:
    """The chance of having less than one stake left, by the end of 0, 1, … `rounds` rounds.

    >>> ruin_chances(Distribution({0: 0.5, 2: 0.5}), bankroll=1, rounds=1)
    [0.0, 0.5]
    """
    bet, unit = for_one(bet, stake)
    money = between(bankroll, "The bankroll", 0) / unit
    rounds = rounds_of(rounds)
    wins_or_loses_all = len(bet.outcomes) == 2 and bet.outcomes[0] == 0
    if money >= 1 and wins_or_loses_all and isinstance(bet.outcomes[1], int):
        ruins = _ruin_by_formula(bet, int(money), rounds)
    else:
        # With this much, nobody can go broke in time, and so no larger pay makes a difference.
        safe = 1 + rounds * max(1 - bet.outcomes[0], 0)
        game = game_of(bet.map(lambda pay: min(pay, math.ceil(safe))), money, rounds, None, safe)
        ruins = [float(chance) for chance in walked(game, flat(), "Lower the rounds.").ruins]
    ruins += [0.0] * (rounds + 1 - len(ruins))
    return [min(1.0, chance) for chance in accumulate(ruins)]


def ruin_chance(bet: Distribution, bankroll: Number, rounds: int, *, stake: Stake = None) -> float:
    """The chance that the money runs out within a session."""
    return ruin_chances(bet, bankroll, rounds, stake=stake)[-1]


def _ruin_by_formula(bet: Distribution, stakes: int, rounds: int) -> list[float]:
    """The hitting-time theorem: of the n-round paths that end at 0, stakes/n touch it no sooner."""
    pay = bet.outcomes[1]
    lose, win = map(float, bet.chances)
    ruins = [0.0] * (rounds + 1)
    for wins, n in enumerate(range(stakes, rounds + 1, pay)):
        ruins[n] = stakes / n * math.exp(binomial.log_chance(wins, n, win, lose))
    return ruins
