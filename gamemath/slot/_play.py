"""Playing a slot by its rules: what a line, a screen and a whole round pay, and why."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from gamemath._inputs import InputError, whole
from gamemath._views.symbols import called
from gamemath.slot._rules import Paytable, Reel, Slot, TooLarge, _Amount, expect_slot, pay_for

_Draw = Callable[[int], int]
_MOST_LINE_STATES = 100_000


class Win(NamedTuple):
    """So many of a symbol or group, the listed pay, and the wilds' multiplier or the ways."""

    symbol: str
    length: int
    pay: _Amount
    multiplier: _Amount = 1
    ways: int = 1

    @property
    def coins(self) -> _Amount:
        """What the win pays, before a free spin's multiplier."""
        return self.pay * self.multiplier * self.ways

    def __str__(self) -> str:
        why = f"{self.length} of {called(self.symbol)}: {_plain(self.pay)}"
        if self.multiplier != 1:
            why += f" × {_plain(self.multiplier)} for wilds"
        if self.ways != 1:
            why += f" × {self.ways:,} ways"
        return why if self.coins == self.pay else f"{why} = {_plain(self.coins)}"


class _Run(NamedTuple):
    name: str
    length: int = 0
    natural: bool = False  # wilds alone are not a run of anything but wilds


class _Reading(NamedTuple):
    """All that matters of a line that has been read part of the way from the left."""

    left: int  # reels still to read
    runs: tuple[_Run, ...]  # those that could still grow
    multiplier: _Amount | None = None  # None until there is a wild
    best: Win | None = None  # among the runs that have ended


def _read(rules: Paytable, line: _Reading, symbol: str | None) -> _Reading:
    """Read one more symbol of a line. This is the one statement of what a line pays."""
    wilds = rules.wild.multipliers
    best = line.best
    times = line.multiplier
    runs = []
    for run in line.runs:
        members = rules.members(run.name)
        of_wilds = not members.isdisjoint(wilds)
        if symbol in members:
            runs.append(_Run(run.name, run.length + 1, natural=True))
        elif symbol in wilds and not of_wilds:
            runs.append(_Run(run.name, run.length + 1, run.natural))
        elif run.name in rules.anywhere:
            runs.append(run)
        else:
            # Under the rule "first", wilds pay as themselves only where a scatter ends their run.
            is_scatter = symbol and symbol == rules.scatter
            if not of_wilds or rules.wild.rule == "best" or is_scatter:
                best = _better(rules, best, run, times)
    if symbol is not None and symbol in wilds:
        own = wilds[symbol]
        if times is None:
            times = own
        elif rules.wild.stack:
            times *= own
        else:
            times = max(times, own)
    if runs and line.left > 1:
        return _Reading(line.left - 1, tuple(runs), times, best)
    for run in runs:
        best = _better(rules, best, run, times)
    return _Reading(0, (), None, best)


def _better(rules: Paytable, best: Win | None, run: _Run, times: _Amount | None) -> Win | None:
    if not run.natural:
        return best
    if times is None or not rules.members(run.name).isdisjoint(rules.wild.multipliers):
        times = 1  # a wild does not multiply its own pays
    win = Win(run.name, run.length, pay_for(rules.pays[run.name], run.length), times)
    return win if win.coins > (best.coins if best else 0) else best


def _start(rules: Paytable) -> _Reading:
    return _Reading(rules.columns, tuple(map(_Run, sorted(rules.pays))))


def line_win(rules: Paytable, symbols: Sequence[str]) -> Win | None:
    """What a line with these symbols wins, if anything."""
    line = _start(rules)
    for symbol in symbols:
        line = _read(rules, line, symbol)
    return line.best


class LineTable(NamedTuple):
    """Every state that the reading of a line can be in. It starts in state 0."""

    moves: Sequence[Mapping[str | None, int]]
    """For each state, the next one by symbol. The key None stands for every other symbol."""
    wins: Sequence[Win | None]
    """For each state in which a line can end, its win. Such a state moves only to itself."""


@lru_cache(maxsize=8)
def line_table(rules: Paytable) -> LineTable:
    """Tabulate the reading of a line, for the methods that cannot visit every screen."""
    states = [_start(rules)]
    number = {_start(rules): 0}
    moves: list[dict[str | None, int]] = []
    special = set(rules.wild.multipliers)
    if rules.scatter:
        special.add(rules.scatter)
    work = 0
    for state in states:  # the list grows as new states turn up
        matter = special.union(*(rules.members(run.name) for run in state.runs))
        symbols = sorted(matter) if state.runs else []
        move: dict[str | None, int] = {}
        for symbol in [None, *symbols]:
            after = _read(rules, state, symbol)
            if after not in number:
                number[after] = len(states)
                states.append(after)
            if number[after] != move.get(None):
                move[symbol] = number[after]
        moves.append(move)
        work += len(matter) * len(state.runs)
        if len(states) > _MOST_LINE_STATES or work > 30 * _MOST_LINE_STATES:
            raise TooLarge(
                f"A line has too many readings to list (the budget is {_MOST_LINE_STATES:,}). "
                "Use fewer wilds, groups or symbols that pay anywhere."
            )
    return LineTable(tuple(moves), tuple(None if state.runs else state.best for state in states))


@dataclass(frozen=True)
class Spin:
    """One screen and what it pays. Amounts are times the bet."""

    screen: tuple[tuple[str, ...], ...]
    """For each reel, its symbols from the top down."""
    wins: tuple[tuple[int | None, Win], ...]
    """Each win with its line, which is None in a ways game."""
    scatters: int
    scatter_pay: _Amount
    multiplier: _Amount
    """A free spin's multiplier."""
    pay: Fraction
    """All that the spin pays, with its multiplier."""


def settle(game: Slot, screen: Sequence[Sequence[str]], multiplier: _Amount = 1) -> Spin:
    """Work out what a screen pays. It lists each reel's symbols from the top down."""
    expect_slot(game)
    if [len(column) for column in screen] != [game.rows] * game.columns:
        raise InputError(f"The screen does not fit. Give {game.columns} reels of {game.rows} rows.")
    found: list[tuple[int | None, Win | None]] = []
    if game.lines is None:
        found += [(None, _ways_win(game, screen, symbol)) for symbol in game.pays]
    for line, rows in enumerate(game.lines or ()):
        symbols = [column[row] for column, row in zip(screen, rows, strict=True)]
        found.append((line, line_win(game.paytable(line), symbols)))
    wins = tuple((line, win) for line, win in found if win and win.coins)
    scatters = sum(column.count(game.scatter.symbol) for column in screen) if game.scatter else 0
    scatter_pay = game.scatter_pay(scatters)
    coins = Fraction(sum(win.coins for _, win in wins))
    pay = multiplier * (coins / game.bet + scatter_pay)
    return Spin(tuple(map(tuple, screen)), wins, scatters, scatter_pay, multiplier, pay)


def _ways_win(game: Slot, screen: Sequence[Sequence[str]], symbol: str) -> Win:
    run = Win(symbol, 0, 0)
    fitting = game._fitting(symbol)
    for reel, column in enumerate(screen):
        run = read_ways(game, run, reel, sum(cell in fitting for cell in column))
    return run


def read_ways(game: Slot, run: Win, reel: int, count: int) -> Win:
    """Read a reel on which so many cells fit. This is the one statement of what ways pay."""
    if run.length < reel or not count:
        return run
    return Win(run.symbol, reel + 1, pay_for(game.pays[run.symbol], reel + 1), 1, run.ways * count)


def spin(game: Slot, draw: _Draw, free_spin: int | None = None) -> Spin:
    """Play a paid spin, or the free spin of this number. `draw(n)` gives a number below n.

    A strip takes one draw. Independent cells take one each: reel by reel, from the top down.
    """
    expect_slot(game)
    free = game.free_spins if free_spin is not None else None
    screen: list[Sequence[str]] = []
    for reel in game.reels_of(free is not None):
        if reel.independent:
            screen.append([reel.symbols[_stop(reel, draw)] for _ in range(game.rows)])
        else:
            screen.append(reel.window(_stop(reel, draw), game.rows))
    return settle(game, screen, free.multiplier(free_spin or 0) if free else 1)


def _stop(reel: Reel, draw: _Draw) -> int:
    edges = list(accumulate(reel.weights))
    return bisect_right(edges, whole(draw(edges[-1]), "The draw", 0, edges[-1] - 1))


@dataclass(frozen=True)
class Round:
    """All that one stake buys. Amounts are times the bet."""

    spins: tuple[Spin, ...]
    """The paid spin, and then any free ones."""
    rolls: tuple[tuple[int, int], ...]
    dice_pay: _Amount
    uncapped: Fraction
    pay: Fraction


def play(game: Slot, draw: _Draw) -> Round:
    """Play a whole round. `draw(n)` gives a whole number from 0 to n − 1, each as likely."""
    spins = [spin(game, draw)]
    free = game.free_spins
    dice = game.dice
    if free and game.triggers(spins[0].scatters):
        retriggers = 0
        played = 0
        while played < free.length(retriggers):
            spins.append(spin(game, draw, played))
            played += 1
            if game.triggers(spins[-1].scatters):
                retriggers += 1
    rolls: list[tuple[int, int]] = []
    dice_pay: _Amount = 0
    if dice and game.triggers(spins[0].scatters):
        while not rolls or sum(rolls[-1]) != dice.ends:
            rolls.append((draw(6) + 1, draw(6) + 1))
            dice_pay += dice.pay(sum(rolls[-1]), first=len(rolls) == 1)
    total = Fraction(sum(each.pay for each in spins) + dice_pay)
    paid = total if game.cap is None else min(total, Fraction(game.cap))
    return Round(tuple(spins), tuple(rolls), dice_pay, total, paid)


def _plain(amount: _Amount) -> str:
    return f"{float(amount):,.12g}"
