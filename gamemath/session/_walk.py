"""The one exact walk: the chance of each (money, memory), pushed forward a round at a time.

The plan is asked about each state once. All the rest is arithmetic on the table of its answers.
"""

import math
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cache
from importlib.util import find_spec
from itertools import accumulate
from typing import Any

from gamemath._inputs import InputError, Real
from gamemath.session._plans import Plan, checked_memory, stake_of

NOBODY = 1e-16
"""The chance of still playing, below which more rounds change nothing."""
_BROKE, _AT_GOAL, _WALKS_AWAY = range(3)  # the table's first places are the ways to stop
_START = 3
_STEPS_A_SECOND = 20_000_000
_LATELY = 32  # rounds


@dataclass(frozen=True)
class Game:
    """A bet and the rules of the table. Money is counted in small coins, so that it stays whole."""

    coins: int
    """The coins that make 1."""
    pays: tuple[Real, ...]
    gains: list[int]
    """For each pay, from the lowest up, the coins that a stake of 1 gains or loses."""
    chances: list[float]
    bankroll: int
    goal: float
    limit: int | None
    rounds: float

    def money(self, coins: int) -> Real:
        whole, part = divmod(coins, self.coins)
        return Fraction(coins, self.coins) if part else whole


@dataclass
class Walked:
    """What a walk has found. The lists have the chance of stopping after 0, 1, 2, … rounds."""

    ends: dict[int, float] = field(default_factory=lambda: defaultdict(float))
    stops: list[float] = field(default_factory=lambda: [0.0])
    ruins: list[float] = field(default_factory=lambda: [0.0])
    staked: float = 0


class Budget:
    """Work that would seem to hang is refused. It is counted in steps, so that every run agrees."""

    def __init__(self, remedy: str, seconds: float = 1.2) -> None:
        self.left = seconds * _STEPS_A_SECOND
        self.remedy = remedy
        self._may_go_on = True

    def spend(self, steps: float) -> None:
        self.left -= steps
        if self.left < 0:
            raise InputError(f"There are too many states to count. {self.remedy}")

    def round(self, steps: float, game: Game, walked: Walked, playing: float) -> None:
        """Pay for a round. A walk may take some seconds more, if its end is then in sight."""
        if self.left < _STEPS_A_SECOND / 3 and self._may_go_on:
            self._may_go_on = False
            lately = walked.stops[-_LATELY:]
            stopping = sum(lately) / len(lately) / playing  # the share that stops in a round
            all_stopped = math.log(playing / NOBODY) / stopping if stopping else math.inf
            needed = steps * min(game.rounds - len(walked.stops), all_stopped)
            if needed < 5 * _STEPS_A_SECOND:
                self.left += 2 * needed
        self.spend(steps)


@dataclass
class _Table:
    """For each state: its money, its stake, and the states that may follow, with their chances."""

    money: list[int] = field(default_factory=lambda: [0] * _START)
    stakes: list[int] = field(default_factory=lambda: [0] * _START)
    moves: list[list[tuple[int, float]]] = field(default_factory=lambda: [[], [], []])


def walk(game: Game, plan: Plan, budget: Budget) -> Walked:
    table = _table(game, plan, budget)
    walked = Walked()
    push, cost = _pusher(table)
    size = len(table.money)
    chances = [0.0] * size
    visits = [0.0] * size
    chances[_START] = 1.0
    playing = 1.0
    while len(walked.stops) <= game.rounds and playing > NOBODY:
        budget.round(cost, game, walked, playing)
        chances, visits, playing = push(chances, visits)
        walked.stops[-1] += chances[_WALKS_AWAY]
        walked.stops.append(chances[_BROKE] + chances[_AT_GOAL])
        walked.ruins.append(chances[_BROKE])

    if playing > NOBODY:
        walked.stops[-1] += playing
        for money, chance in zip(table.money[_START:], chances[_START:], strict=True):
            walked.ends[money] += chance
    begun: dict[tuple[int, int], float] = defaultdict(float)
    for money, stake, times in zip(table.money, table.stakes, visits, strict=False):
        begun[money, stake] += times
    del begun[0, 0]
    for (money, stake), times in begun.items():
        walked.staked += stake * times
        _add_last_rounds(game, money, stake, times, walked, budget)
    return walked


def _add_last_rounds(
    game: Game, money: int, stake: int, times: float, walked: Walked, budget: Budget
) -> None:
    """Of all the rounds begun with this money and stake, add those that end the session."""
    if not stake:
        walked.ends[money] += times
        return
    goes_on = _goes_on(game, money, stake)
    budget.spend(2 * (len(game.gains) - len(goes_on)))
    for pay in (*range(goes_on.start), *range(goes_on.stop, len(game.gains))):
        walked.ends[money + stake * game.gains[pay]] += times * game.chances[pay]


def _goes_on(game: Game, money: int, stake: int) -> range:
    """The places of the pays that leave the player neither broke nor at the goal."""

    def first_to_reach(coins: float) -> int:
        return bisect_left(game.gains, coins, key=lambda gain: money + stake * gain)

    return range(first_to_reach(game.coins), first_to_reach(game.goal))


def _table(game: Game, plan: Plan, budget: Budget) -> _Table:
    """Every state that can be reached within the rounds."""
    below = [0.0, *accumulate(game.chances)]
    above = [*accumulate(reversed(game.chances), initial=0.0)][::-1]
    places: dict[tuple[int, Hashable], int] = {(game.bankroll, plan.start): _START}
    table = _Table()
    newest = list(places)
    played = 0
    money_of = cache(game.money)
    cost = 45 if game.coins == 1 else 65  # fractions are slow to compare

    def place_of(money: int, memory: Hashable) -> int:
        state = money, checked_memory(memory)
        if state not in places:
            places[state] = _START + len(places)
            following.append(state)
        return places[state]

    while newest and played < game.rounds:
        following: list[tuple[int, Hashable]] = []
        for money, memory in newest:
            stake = stake_of(plan, memory, money_of(money), game.limit)
            moves = [(_WALKS_AWAY, 1.0)]
            if stake:
                goes_on = _goes_on(game, money, stake)
                budget.spend(cost * (4 + len(goes_on)) + _size(memory))
                moves = [(_BROKE, below[goes_on.start]), (_AT_GOAL, above[goes_on.stop])]
                for pay in goes_on:
                    now = money + stake * game.gains[pay]
                    then = plan.after(memory, game.pays[pay], money_of(now))
                    moves.append((place_of(now, then), game.chances[pay]))
            table.stakes.append(stake)
            table.moves.append([move for move in moves if move[1]])
        newest = following
        played += 1
    table.money += [money for money, _ in places]
    return table


def _size(memory: Any) -> int:
    """A memory that grows and grows takes ever longer to copy and to hash."""
    if isinstance(memory, int):
        return memory.bit_length() // 8
    return 2 * len(memory) if isinstance(memory, tuple | str | frozenset) else 0


_Push = Callable[[Any, Any], tuple[Any, Any, float]]


def _pusher(table: _Table) -> tuple[_Push, float]:
    """A function that plays one round, and its cost.

    It takes each state's chance and its visits so far, and gives both anew, with the chance
    of still playing.
    """
    count = sum(map(len, table.moves))
    if count > 200 and find_spec("numpy"):
        return _with_numpy(table), 250 + count / 6

    def push(chances: list[float], visits: list[float]) -> tuple[Any, Any, float]:
        following = [0.0] * len(chances)
        for state, moves in enumerate(table.moves):
            chance = chances[state]
            if chance:
                visits[state] += chance
                for target, share in moves:
                    following[target] += chance * share
        return following, visits, sum(following[_START:])

    return push, 60 + count


def _with_numpy(table: _Table) -> _Push:
    import numpy as np

    sources = np.array([state for state, moves in enumerate(table.moves) for _ in moves])
    targets = np.array([target for moves in table.moves for target, _ in moves])
    shares = np.array([share for moves in table.moves for _, share in moves])

    def push(chances: Any, visits: Any) -> tuple[Any, Any, float]:
        chances = np.asarray(chances)
        following = np.bincount(targets, shares * chances[sources], len(chances))
        return following, visits + chances, following[_START:].sum()

    return push
