"""Many rounds at once. Each pays what `slot.play` pays for the same draws.

Pays are whole numbers of a small unit, 1/scale of the stake. They are held in 64 bits where they
are sure to fit, and otherwise as Python's own integers, which are slower but never overflow.
"""

import math
from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache
from itertools import groupby
from typing import Any, Protocol

import numpy as np

from gamemath._inputs import exact
from gamemath.distribution import Distribution
from gamemath.simulation import _stream
from gamemath.simulation._stream import Array, Weighted
from gamemath.slot import Dice, FreeSpins, Paytable, Slot, TooLarge, line_table, pay_for, play

_BATCH = 16_384  # spins at once: few enough to stay near the processor
_HEAD = 3  # after this many reels most lines are lost, and only the others are read further


class Player(Protocol):
    def play(self, keys: Array) -> tuple[Array, int]:
        """What each of these rounds pays, and the scale."""


@lru_cache(maxsize=2)
def player(game: Slot | Distribution) -> Player:
    if isinstance(game, Distribution):
        return _Bet(game)
    try:
        return _Machine(game._simplest())
    except TooLarge:
        return OneByOne(game._simplest())


def _integers(values: list[Any], most: int) -> Array:
    return np.array([int(value) for value in values], np.int64 if most < 2**63 else object)


def _scale(amounts: list[Any]) -> int:
    return math.lcm(*(amount.denominator for amount in amounts))


class _Bet:
    def __init__(self, pays: Distribution) -> None:
        chances = [exact(p) for p in pays.chances]
        self.scale = _scale(list(pays.outcomes))
        total = _scale(chances)
        units = [x * self.scale for x in pays.outcomes]
        self.pays = Weighted([int(p * total) for p in chances], _integers(units, int(units[-1])))

    def play(self, keys: Array) -> tuple[Array, int]:
        return self.pays.draw(keys, 0), self.scale


class OneByOne:
    """The plain evaluator, for a paytable too intricate to tabulate."""

    def __init__(self, game: Slot) -> None:
        self.game = game

    def play(self, keys: Array) -> tuple[Array, int]:
        pays = [play(self.game, _stream.draws(key)).pay for key in keys.tolist()]
        scale = _scale(pays)
        return np.array([int(pay * scale) for pay in pays], object), scale


class _Reels:
    """One set of reels. A screen is an array of symbols' numbers for each reel and row."""

    def __init__(self, game: Slot, free: bool, numbers: dict[str, int]) -> None:
        self.rows = game.rows
        small = np.min_scalar_type(len(numbers))
        self.reels: list[tuple[Weighted, Array | None]] = []
        for reel in game.reels_of(free):
            symbols = np.array([numbers.get(symbol, 0) for symbol in reel.symbols], small)
            stops = np.arange(len(symbols))
            if reel.independent:
                self.reels.append((Weighted(list(reel.weights), symbols), None))
            else:
                shown = [
                    [numbers.get(s, 0) for s in reel.window(i, self.rows)] for i in stops.tolist()
                ]
                windows = np.array(shown, small).T.copy()
                self.reels.append((Weighted(list(reel.weights), stops), windows))
        self.draws = sum(self.rows if windows is None else 1 for _, windows in self.reels)

    def screens(self, keys: Array) -> list[list[Array]]:
        screen = []
        place = 0
        for reel, windows in self.reels:
            if windows is None:
                screen.append([reel.draw(keys, place + row) for row in range(self.rows)])
            else:
                screen.append(list(windows.take(reel.draw(keys, place), axis=1)))
            place += self.rows if windows is None else 1
        return screen


class _Lines:
    """Walks the evaluator's own table along every line that shares a paytable."""

    def __init__(self, rules: Paytable, lines: list[Any], numbers: dict[str, int]) -> None:
        table = line_table(rules)
        symbols = [None, *numbers]
        self.lines = sorted(lines)
        self.width = len(symbols)
        # A state is kept as its row's offset, so that a move is one addition and one look-up.
        moves = [[row.get(symbol, row[None]) for symbol in symbols] for row in table.moves]
        small = np.min_scalar_type(len(moves) * self.width)
        self.moves = (np.array(moves).ravel() * self.width).astype(small)
        over = (i for i, row in enumerate(moves) if set(row) == {i} and not table.wins[i])
        self.lost = next(over, -1) * self.width
        self.amounts = [win.coins if win else 0 for win in table.wins]
        self.most = max(self.amounts) * len(lines)

    def price(self, coin: Fraction, most: int) -> None:
        self.pays = _integers([coins * coin for coins in self.amounts], most)

    def add(self, screen: list[list[Array]], total: Array) -> None:
        states: dict[tuple[int, ...], Any] = {(): 0}  # after each beginning of the current line
        for head, lines in groupby(self.lines, key=lambda line: line[:_HEAD]):
            states = {
                start: state for start, state in states.items() if head[: len(start)] == start
            }
            for reel in range(len(states) - 1, len(head)):
                cell = screen[reel][head[reel]]
                states[head[: reel + 1]] = self.moves.take(states[head[:reel]] + cell)
            alive = np.flatnonzero(states[head] != self.lost)
            for line in lines:
                state = states[head].take(alive)
                for column, row in zip(screen[_HEAD:], line[_HEAD:], strict=True):
                    state = self.moves.take(state + column[row].take(alive))
                total[alive] += self.pays.take(state // self.width)


class _Ways:
    def __init__(self, game: Slot, numbers: dict[str, int]) -> None:
        lengths = range(game.columns + 1)
        self.counts = [
            np.array([0, *(s in game._fitting(symbol) for s in numbers)], np.int8)
            for symbol in game.pays
        ]
        self.by_length = [[pay_for(pays, n) for n in lengths] for pays in game.pays.values()]
        self.amounts = [coins for row in self.by_length for coins in row]
        self.most = sum(map(max, self.by_length)) * game.rows**game.columns

    def price(self, coin: Fraction, most: int) -> None:
        self.pays = [[int(coins * coin) for coins in row] for row in self.by_length]

    def add(self, screen: list[list[Array]], total: Array) -> None:
        for counts, pays in zip(self.counts, self.pays, strict=True):
            running = np.arange(len(total))
            ways = np.ones(len(total), total.dtype)
            for length, column in enumerate(screen if any(pays) else ()):
                found = np.sum([counts.take(cell.take(running)) for cell in column], axis=0)
                ended = found == 0
                if pays[length]:
                    total[running[ended]] += ways[ended] * pays[length]
                running = running[~ended]
                ways = (ways * found.astype(ways.dtype))[~ended]
            total[running] += ways * pays[-1]


class _Machine:
    def __init__(self, game: Slot) -> None:
        self.game = game
        scatter = game.scatter
        free = game.free_spins
        dice = game.dice
        numbers = {symbol: n for n, symbol in enumerate(sorted(game._named()), 1)}  # 0: a blank
        self.scatter = numbers[scatter.symbol] if scatter else None
        self.base = _Reels(game, False, numbers)
        self.free = _Reels(game, True, numbers)
        self.wins = list(_win_finders(game, numbers))

        counts = range(game.rows * game.columns + 1)
        scatter_pays = [game.scatter_pay(n) for n in counts]
        rolls = [dice.pay(n, first) for first in (False, True) for n in range(13)] if dice else []
        coins = [Fraction(amount) / game.bet for finder in self.wins for amount in finder.amounts]
        unit = _scale([*coins, *scatter_pays, *rolls, game.cap or 1])
        # A ladder such as 1.5 is kept whole by multiplying every other pay too.
        ladder = list(free.multipliers) if free else [1]
        self.lift = _scale(ladder)
        self.scale, self.cap = unit * self.lift, int((game.cap or 0) * unit * self.lift)
        wins = Fraction(sum(finder.most for finder in self.wins)) / game.bet
        largest = max(1, wins + max(scatter_pays), *rolls) * max(1, *ladder)
        self.most = math.ceil(largest * self.scale)  # that one spin or roll can pay
        for finder in self.wins:
            finder.price(Fraction(unit) / game.bet, self.most)
        self.scatter_pays = _integers([pay * unit for pay in scatter_pays], self.most)
        self.ladder = _integers([times * self.lift for times in ladder], self.most)
        self.rolls = _integers([pay * self.scale for pay in rolls], self.most)

    def play(self, keys: Array) -> tuple[Array, int]:
        batches = [
            self._spins(self.base, keys[i : i + _BATCH]) for i in range(0, len(keys), _BATCH)
        ]
        pays, scatters = map(np.concatenate, zip(*batches, strict=True))
        pays = pays * self.lift
        feature = self.game.feature
        if feature:
            started = np.flatnonzero(scatters >= min(feature.scatters, 1000))
            later = _stream.skip(keys[started], np.full(len(started), self.base.draws))
            if isinstance(feature, Dice):
                totals = self._dice(feature, later, pays[started])
            else:
                totals = self._free_spins(feature, later, pays[started])
            pays = pays.astype(totals.dtype)
            pays[started] = totals
        if 0 < self.cap < int(pays.max()):
            pays[pays > self.cap] = self.cap
        return pays, self.scale

    def _spins(self, reels: _Reels, keys: Array) -> tuple[Array, Array]:
        screen = reels.screens(keys)
        scatters = np.zeros(len(keys), np.int16)
        for column in screen if self.scatter else ():
            for cell in column:
                scatters += cell == self.scatter
        total = self.scatter_pays.take(scatters)
        for finder in self.wins:
            finder.add(screen, total)
        return total, scatters

    def _room_for(self, totals: Array, steps: int) -> Array:
        return totals if (steps + 1) * self.most < 2**63 else totals.astype(object)

    def _free_spins(self, free: FreeSpins, keys: Array, totals: Array) -> Array:
        """Play every spin awarded so far, then those that they won, and so on."""
        played, retriggers = np.zeros((2, len(keys)), np.int64)
        while True:
            awarded = np.minimum(free.spins + retriggers * free.retrigger, free.limit or 2**62)
            if 0 < self.cap < 2**63:  # more spins can add nothing to a round at the cap
                awarded = np.where(totals >= self.cap, played, awarded)
            ends = np.cumsum(awarded - played)
            if not ends.any():
                return totals
            totals = self._room_for(totals, int(awarded.max()))
            for start in range(0, ends[-1], _BATCH):
                queue = np.arange(start, min(start + _BATCH, ends[-1]), dtype=np.int64)
                owner = np.searchsorted(ends, queue, side="right")
                number = awarded[owner] - (ends[owner] - queue)
                own_keys = _stream.skip(keys[owner], number * self.free.draws)
                pays, scatters = self._spins(self.free, own_keys)
                pays = pays * self.ladder.take(number, mode="clip")
                np.add.at(totals, owner, pays.astype(totals.dtype))
                np.add.at(retriggers, owner[scatters >= min(free.scatters, 1000)], 1)
            played = awarded

    def _dice(self, dice: Dice, keys: Array, totals: Array) -> Array:
        rolling = np.arange(len(keys))
        roll = 0
        while len(rolling):
            first, second = (_stream.all_below(6, keys[rolling], 2 * roll + i) for i in (0, 1))
            ended = first + second + 2 == dice.ends
            pays = self.rolls.take(first + second + 2 + 13 * (roll == 0))
            totals = self._room_for(totals, roll + 1)
            totals[rolling] += pays.astype(totals.dtype)
            rolling = rolling[~ended]
            roll += 1
        return totals


def _win_finders(game: Slot, numbers: dict[str, int]) -> Iterator[_Lines | _Ways]:
    if game.lines is None:
        yield _Ways(game, numbers)
    sharing: dict[Paytable, list[Any]] = {}
    for index, line in enumerate(game.lines or ()):
        sharing.setdefault(game.paytable(index), []).append(line)
    for rules, lines in sharing.items():
        yield _Lines(rules, lines, numbers)
