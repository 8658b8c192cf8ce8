"""Playing a plan: exactly, for all players at once, or round by round for one of them."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from random import Random

from gamemath._inputs import InputError, Number, Real, between, exact, expect, whole
from gamemath.distribution import Distribution
from gamemath.session import _flat, _walk
from gamemath.session._bets import MOST_ROUNDS, Stake, for_one, rounds_of
from gamemath.session._plans import Plan, flat, stake_of
from gamemath.session._walk import Budget, Game, Walked


@dataclass(frozen=True)
class Played:
    """How a plan's sessions end."""

    net: Distribution
    """The net result."""
    length: Distribution
    """The number of rounds played."""
    staked: float
    """The total staked, on average."""


def play(
    bet: Distribution,
    plan: Plan,
    bankroll: Number,
    rounds: int | None = None,
    *,
    limit: int | None = None,
    goal: Number | None = None,
    stake: Stake = None,
) -> Played:
    """Follow a plan until less than 1 is left, the goal is reached, or the rounds run out.

    A stake is cut to the table's `limit` and to the whole part of the money. Without `rounds`,
    play goes on to the end. A plan with too many states to count is refused.

    >>> from gamemath.session import dalembert
    >>> red = Distribution.from_weights({2: 18, 0: 19})
    >>> played = play(red, dalembert(), bankroll=100, rounds=50, limit=50, goal=150)
    >>> round(played.net.above(0), 3), round(-played.staked / played.net.mean(), 6)
    (0.613, 37.0)
    """
    game = game_of(for_one(bet, stake)[0], bankroll, rounds, limit, goal)
    remedy = "Lower the rounds or the limit, give a nearer goal, or have the plan remember less."
    if rounds is None:
        remedy = "Give rounds=, or a nearer goal=, or lower the limit."
    found = walked(game, plan, remedy)
    lengths = Distribution.from_floats(dict(enumerate(found.stops)))
    return Played(net_result(game, found), lengths, float(found.staked))


def game_of(
    bet: Distribution, bankroll: Number, rounds: int | None, limit: int | None, goal: Number | None
) -> Game:
    money = between(bankroll, "The bankroll", 0)
    coins = math.lcm(money.denominator, *(pay.denominator for pay in bet.outcomes))
    return Game(
        coins=coins,
        pays=bet.outcomes,
        gains=[int((pay - 1) * coins) for pay in bet.outcomes],
        chances=[float(chance) for chance in bet.chances],
        bankroll=int(money * coins),
        goal=math.inf if goal is None else math.ceil(between(goal, "The goal", 0) * coins),
        limit=_limit(limit),
        rounds=math.inf if rounds is None else rounds_of(rounds),
    )


def _limit(limit: int | None) -> int | None:
    return None if limit is None else whole(limit, "The table limit", 1)


def _check(plan: Plan) -> None:
    expect(plan, Plan, "The plan", "Give session.Plan(start, stake, after), or session.flat().")


def walked(game: Game, plan: Plan, remedy: str) -> Walked:
    _check(plan)
    if not game.coins <= game.bankroll < game.goal:
        is_broke = game.bankroll < game.coins
        return Walked({game.bankroll: 1.0}, stops=[1.0], ruins=[float(is_broke)])
    if plan == flat(1) and _flat.suits(game):
        return _flat.walk(game, Budget(remedy))
    return _walk.walk(game, plan, Budget(remedy))


def net_result(game: Game, found: Walked) -> Distribution:
    ends = found.ends.items()
    return Distribution.from_floats({game.money(end - game.bankroll): p for end, p in ends})


def follow(
    plan: Plan,
    pays: Iterable[Real],
    bankroll: Number,
    *,
    limit: int | None = None,
    goal: Number | None = None,
) -> list[Real]:
    """One player's money, at the start and after each of these pays, for as long as they play.

    >>> from gamemath.session import martingale
    >>> follow(martingale(), [0, 0, 2, 0], bankroll=10)
    [10, 9, 7, 11, 10]
    """
    _check(plan)
    start = between(bankroll, "The bankroll", 0)
    money: Real = start.numerator if start.denominator == 1 else start
    enough: Real = math.inf if goal is None else exact(goal, "The goal")
    enough = int(enough) if enough % 1 == 0 else enough  # far quicker to compare
    limit = _limit(limit)
    memory = plan.start
    path = [money]
    if not 1 <= money < enough:
        return path
    for pay in pays:
        stake = stake_of(plan, memory, money, limit)
        if not stake:
            break
        exact_pay = pay if isinstance(pay, int | Fraction) else exact(pay)
        money += stake * (exact_pay - 1)
        path.append(money)
        if not 1 <= money < enough:
            break
        memory = plan.after(memory, pay, money)
    return path


def paths(
    bet: Distribution,
    plan: Plan,
    bankroll: Number,
    rounds: int,
    *,
    players: int,
    seed: int,
    limit: int | None = None,
    goal: Number | None = None,
    stake: Stake = None,
) -> list[list[Real]]:
    """Simulate players who follow a plan, and give each one's money round by round.

    With one seed, every plan meets the same pays, and a longer session extends a shorter one.
    """
    bet = for_one(bet, stake)[0]
    rounds = rounds_of(rounds)
    players = whole(players, "The number of players", 1)
    if players * max(1, rounds) > MOST_ROUNDS // 5:
        raise InputError(
            f"{players:,} players of {rounds:,} rounds are too many. "
            f"Simulate at most {MOST_ROUNDS // 5:,} rounds in all."
        )
    pays = bet.sample(players * rounds, Random(whole(seed, "The seed")))
    return [
        follow(plan, pays[player::players], bankroll, limit=limit, goal=goal)
        for player in range(players)
    ]
