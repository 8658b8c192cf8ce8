"""A slot's exact return to player, without visiting every screen.

Averages add, however much lines overlap. So each line is averaged on its own, and a feature is
worth one free spin times the multipliers that it reaches on average.
"""

from __future__ import annotations

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import accumulate
from typing import TypeVar

from gamemath._inputs import InputError, Number, between, whole
from gamemath.distribution import Distribution
from gamemath.slot._play import LineTable, Win, line_table
from gamemath.slot._rules import Dice, FreeSpins, Slot, _Amount, expect_slot, pay_for

_K = TypeVar("_K")
_ANY_OTHER_LINE = -2  # than the top line, for all of those have the same pays


@dataclass(frozen=True)
class SpinReturns:
    """What one spin pays on average, times the bet, with no feature or free-spin multiplier."""

    lines: Fraction
    """From lines or ways. Each of the three splits below adds up to this."""
    by_line: tuple[Fraction, ...]
    """Empty in a ways game."""
    by_symbol: Mapping[str, Fraction]
    by_multiplier: Mapping[_Amount, Fraction]
    scatters: Fraction
    trigger: Fraction
    """The chance of enough scatters to start or retrigger the feature."""

    @property
    def total(self) -> Fraction:
        """Lines and scatters together."""
        return self.lines + self.scatters


@dataclass(frozen=True)
class Returns:
    """Where the RTP comes from, before any cap. Amounts are times the bet."""

    base: SpinReturns
    free: SpinReturns | None = None
    """One free spin, at a multiplier of 1."""
    feature_mean: Fraction = Fraction(0)
    """What the free spins or the dice bonus pay on average, once started."""
    feature_spins: Fraction = Fraction(0)
    """The number of free spins in a feature, on average."""
    feature_multipliers: Fraction = Fraction(0)
    """The sum of those spins' multipliers, on average."""

    @property
    def feature(self) -> Fraction:
        """The feature's part of the RTP."""
        return self.base.trigger * self.feature_mean

    @property
    def total(self) -> Fraction:
        """The RTP."""
        return self.base.total + self.feature


def rtp(game: Slot) -> Fraction:
    """The share of all stakes that the game pays back, before any cap.

    >>> from gamemath.files import load_game
    >>> rtp(load_game("hot-roll"))
    Fraction(305734141, 335544320)
    """
    return returns(game).total


def returns(game: Slot) -> Returns:
    """The RTP before any cap, split by line, symbol, multiplier and feature."""
    base = spin_returns(game)
    if game.free_spins:
        free = spin_returns(game, free=True) if game.free_spins.reels else base
        spins, multipliers = feature_means(game.free_spins, free.trigger)
        # Whether a free spin is played is settled before it is spun, so the averages multiply.
        return Returns(base, free, multipliers * free.total, spins, multipliers)
    if game.dice:
        return Returns(base, feature_mean=dice_mean(game.dice))
    return Returns(base)


def spin_returns(game: Slot, free: bool = False) -> SpinReturns:
    """What a paid spin, or a free one, pays on average."""
    expect_slot(game)
    if game.lines:
        by_line, wins = _line_returns(game, free)
    else:
        by_line = ()
        wins = _ways_returns(game, free)
    scatters = game.scatters(free)
    return SpinReturns(
        lines=Fraction(sum(wins.values())),
        by_line=by_line,
        by_symbol=_totals((win.symbol, part) for win, part in wins.items()),
        by_multiplier=_totals((win.multiplier, part) for win, part in wins.items()),
        scatters=Fraction(scatters.map(game.scatter_pay).mean()),
        trigger=Fraction(scatters.at_least(game.feature.scatters) if game.feature else 0),
    )


def line_chances(game: Slot, line: int, free: bool = False) -> dict[Win, Fraction]:
    """The chance of each win on one line, counted from 0."""
    expect_slot(game)
    if game.lines is None:
        raise InputError("A ways game has no lines. Use spin_returns for its split by symbol.")
    line = whole(line, "The line", 0, len(game.lines) - 1)
    reels = game.reels_of(free)
    table = line_table(game.paytable(line))
    cells = [r.row_weights(row, game.rows) for r, row in zip(reels, game.lines[line], strict=True)]
    total = math.prod(sum(reel.weights) for reel in reels)
    chances = {}
    for state, count in _combinations(table, cells).items():
        win = table.wins[state]
        if win:
            chances[win] = Fraction(count, total)
    return chances


def _combinations(table: LineTable, cells: Sequence[Mapping[str, int]]) -> dict[int, int]:
    """Count the combinations that end in each winning state, given each cell's weights."""
    totals = [sum(cell.values()) for cell in cells]
    reading = {0: 1}
    won = defaultdict[int, int](int)
    for reel, cell in enumerate(cells):
        after = defaultdict[int, int](int)
        for state, count in reading.items():
            others = totals[reel]
            for symbol, following in table.moves[state].items():
                weight = 0 if symbol is None else cell.get(symbol, 0)
                if weight:
                    after[following] += count * weight
                    others -= weight
            if others:
                after[table.moves[state][None]] += count * others
        unread = math.prod(totals[reel + 1 :])
        for state in [state for state in after if table.wins[state]]:
            won[state] += after.pop(state) * unread
        reading = after
    return won


def _line_returns(game: Slot, free: bool) -> tuple[tuple[Fraction, ...], dict[Win, Fraction]]:
    """The return of each line, and of each kind of win over all the lines."""
    reels = game.reels_of(free)
    cells = [[reel.row_weights(row, game.rows) for row in range(game.rows)] for reel in reels]
    staked = game.bet * math.prod(sum(reel.weights) for reel in reels)

    # Lines whose cells have the same weights and pays are of one kind, which is counted once.
    first_alike = [[column.index(cell) for cell in column] for column in cells]
    kinds = []
    for line, rows in enumerate(game.lines or ()):
        is_top = game.top_line is not None and line == game.top_line.line
        alike_rows = tuple(first_alike[reel][row] for reel, row in enumerate(rows))
        kinds.append((line if is_top else _ANY_OTHER_LINE, alike_rows))

    # Pays are counted in parts of a coin, since whole numbers are far quicker than fractions.
    tables = {line: line_table(game.paytable(line)) for line in {line for line, _ in kinds}}
    wins = {win for table in tables.values() for win in table.wins if win}
    parts_in_a_coin = math.lcm(*(win.coins.denominator for win in wins))
    parts = {
        line: [int(win.coins * parts_in_a_coin) if win else 0 for win in table.wins]
        for line, table in tables.items()
    }

    by_kind = {}
    by_ending: Counter[tuple[int, int]] = Counter()
    for (line, rows), copies in Counter(kinds).items():
        ends = _combinations(tables[line], [cells[reel][row] for reel, row in enumerate(rows)])
        paid = {state: count * parts[line][state] for state, count in ends.items()}
        by_kind[line, rows] = Fraction(sum(paid.values()), parts_in_a_coin) / staked
        for state, amount in paid.items():
            by_ending[line, state] += copies * amount

    by_win: dict[Win, Fraction] = defaultdict(Fraction)
    for (line, state), amount in by_ending.items():
        win = tables[line].wins[state]
        if win:
            by_win[win] += Fraction(amount, parts_in_a_coin) / staked
    return tuple(by_kind[kind] for kind in kinds), dict(by_win)


def _ways_returns(game: Slot, free: bool) -> dict[Win, Fraction]:
    """Reels are independent, so the average product of counts is the product of averages."""
    found = {}
    for symbol, pays in game.pays.items():
        counts = [reel.count(game._fitting(symbol), game.rows) for reel in game.reels_of(free)]
        for length in range(1, game.columns + 1):
            ways = math.prod(count.mean() for count in counts[:length])
            ends_here = counts[length].chance(0) if length < game.columns else 1
            pay = pay_for(pays, length)
            if pay:
                found[Win(symbol, length, pay)] = Fraction(ways * ends_here) * pay / game.bet
    return found


def _totals(parts: Iterable[tuple[_K, Fraction]]) -> dict[_K, Fraction]:
    totals = defaultdict[_K, Fraction](Fraction)
    for key, part in parts:
        totals[key] += part
    return dict(totals)


def feature_lengths(free: FreeSpins, chance: Number, most: int | None = None) -> Distribution:
    """How many spins a feature lasts, if each retriggers with this chance.

    Features longer than `most`, which an endless feature needs, count as that long.
    """
    p = between(chance, "The chance of a retrigger", 0, 1)
    last = _last(free, most)
    ends = {n: paths * p**k * (1 - p) ** (n - k) for n, k, paths in _endings(free, last)}
    return Distribution({**ends, last: 1 - sum(ends.values())})


def _last(free: FreeSpins, most: int | None) -> int:
    bounds = [free.limit, None if free.retrigger else free.spins]
    if most is not None:
        bounds.append(whole(most, "The most spins", 1, 10_000))
    if not any(bounds):
        raise InputError("The feature has no limit. Say with `most` how many spins to follow.")
    return min(bound for bound in bounds if bound)


def _endings(free: FreeSpins, last: int) -> Iterable[tuple[int, int, int]]:
    """Each length n below the last, its k retriggers, and the ways to place them in time.

    Of all the ways to place k retriggers among n spins, the share in which the spins do not run
    out early is (starting spins) / n. That is the hitting time theorem for a random walk.
    """
    for k, n in enumerate(range(free.spins, last, free.retrigger or 1)):
        yield n, k, free.spins * math.comb(n, k) // n


def feature_means(free: FreeSpins, chance: Number) -> tuple[Fraction, Fraction]:
    """A feature's average length, and the average sum of its multipliers."""
    p = between(chance, "The chance of a retrigger", 0, 1)
    last = _last(free, len(free.multipliers) if free.endless else None)
    ladder = [0, *accumulate(map(free.multiplier, range(last)))]
    spins = _mean(free, p, last, lambda length: length)
    multipliers = _mean(free, p, last, lambda length: ladder[length])
    if not free.endless:
        return spins, multipliers
    if free.retrigger * p >= 1:
        raise InputError("The feature never ends, on average. Lower the retrigger or its chance.")
    # Each spin earns retrigger × p more, which earn more in turn: a geometric series.
    in_all = free.spins / (1 - free.retrigger * p)
    return in_all, multipliers + (in_all - spins) * free.multipliers[-1]


def _mean(free: FreeSpins, p: Fraction, last: int, f: Callable[[int], _Amount]) -> Fraction:
    """The mean of f(length). Whole numbers keep a long feature quick, where fractions crawl."""
    hit = p.numerator
    miss = p.denominator - p.numerator
    cases = p.denominator
    scale = math.lcm(*(m.denominator for m in free.multipliers))
    short = 0  # of f(last), added over all the cases of `spun` spins
    spun = 0
    weight = miss**free.spins  # the cases in one order of hits and misses
    for n, _, paths in _endings(free, last):
        short *= cases ** (n - spun)
        short += int(scale * (f(last) - f(n))) * paths * weight
        spun = n
        weight *= hit * miss ** (free.retrigger - 1)
    return f(last) - Fraction(short, scale * cases**spun)


def dice_mean(dice: Dice) -> Fraction:
    """What the dice bonus pays on average, times the bet."""
    roll = Distribution.uniform(range(1, 7)).sum_of(2)
    ends = Fraction(roll.chance(dice.ends))
    per_roll = Fraction(roll.map(dice.pay).mean())
    return ends * dice.consolation + per_roll / ends  # there are 1 / ends rolls on average
