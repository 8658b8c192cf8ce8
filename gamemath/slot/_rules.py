"""The rules of a slot, as frozen data. Rules that make no sense are refused when they are made."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Container, Mapping, Sequence
from copy import copy
from dataclasses import dataclass, field, replace
from fractions import Fraction
from itertools import accumulate
from typing import Any, Literal

from gamemath._inputs import InputError, Number, between, expect, whole
from gamemath._inputs.frozen import Frozen, settle
from gamemath._inputs.names import listing
from gamemath.distribution import Distribution
from gamemath.slot._checks import (
    amount,
    check,
    checked_line,
    checked_pays,
    checked_paytable,
    positive,
)

_Amount = int | Fraction
_Pays = Mapping[int, _Amount]  # the length of a run, or a count → what it pays
_MOST_SPINS = 10_000


class TooLarge(InputError):
    """The game is legal, but an exact method would pass its budget. Simulate it instead."""


def pay_for(pays: _Pays, count: int) -> _Amount:
    """The pay for the highest listed length that a run or a count reaches.

    >>> pay_for({3: 5, 5: 100}, 4)
    5
    """
    reached = [length for length in pays if length <= count]
    return pays[max(reached)] if reached else 0


@dataclass(frozen=True)
class Reel:
    """A strip of symbols, each stop with a weight: 1, unless weights are given."""

    symbols: Sequence[str]
    weights: Sequence[int] = ()
    independent: bool = False
    """Whether there is no strip, and every cell of the column is drawn on its own."""

    def __post_init__(self) -> None:
        stops = whole(len(self.symbols), "The number of stops", 1, 10_000)
        if len(self.weights) not in (0, stops):
            raise InputError(
                f"There are {len(self.weights)} weights for {stops} stops. Give one for each stop."
            )
        weights = [
            amount(weight, f"The weight of stop {stop + 1} ({self.symbols[stop]})")
            for stop, weight in enumerate(self.weights)
        ]
        if not weights:
            weights = [1] * stops
        if not any(weights):
            raise InputError("The weights add up to 0. Give some stop a weight above 0.")
        scale = math.lcm(*(weight.denominator for weight in weights))
        settle(self, symbols=tuple(self.symbols), weights=tuple(int(w * scale) for w in weights))

    def window(self, stop: int, rows: int) -> tuple[str, ...]:
        """The symbols on show, from the top down, when the strip stops here."""
        top = stop - (rows - 1) // 2
        return tuple(self.symbols[(top + row) % len(self.symbols)] for row in range(rows))

    def row_weights(self, row: int, rows: int) -> dict[str, int]:
        """The weight with which each symbol turns up in one row."""
        shift = 0 if self.independent else row - (rows - 1) // 2
        found = dict.fromkeys(self.symbols, 0)
        for stop, weight in enumerate(self.weights):
            found[self.symbols[(stop + shift) % len(self.symbols)]] += weight
        return found

    def count(self, wanted: Container[str], rows: int) -> Distribution:
        """How many of the wanted symbols are on show."""
        return Distribution.from_weights(self._ways_to_show(wanted, rows))

    def _ways_to_show(self, wanted: Container[str], rows: int) -> dict[int, int]:
        if self.independent:
            pairs = zip(self.symbols, self.weights, strict=True)
            hits = sum(weight for symbol, weight in pairs if symbol in wanted)
            misses = sum(self.weights) - hits
            return {k: math.comb(rows, k) * hits**k * misses ** (rows - k) for k in range(rows + 1)}
        unrolled = [
            self.symbols[(i - (rows - 1) // 2) % len(self.symbols)] in wanted
            for i in range(len(self.symbols) + rows)
        ]
        before = [0, *accumulate(unrolled)]
        found: Counter[int] = Counter()
        for stop, weight in enumerate(self.weights):
            found[before[stop + rows] - before[stop]] += weight
        return found

    def _lowest_terms(self) -> Reel:
        reduced = copy(self)  # not remade: scaled decimals can pass the limit on a weight
        shared = math.gcd(*self.weights)
        settle(reduced, weights=tuple(weight // shared for weight in self.weights))
        return reduced


@dataclass(frozen=True)
class Wild:
    """The symbols that stand in for others, each with its multiplier."""

    multipliers: Mapping[str, _Amount] = field(default_factory=dict)
    rule: Literal["best", "first"] = "best"
    """Whether a line pays its best reading, or as its first symbol that is not wild."""
    stack: bool = False
    """Whether every wild in a run multiplies it. Otherwise the largest does, once."""

    def __post_init__(self) -> None:
        if self.rule not in ("best", "first"):
            raise InputError(f'The wild rule is {self.rule!r}. Use "best" or "first".')
        checked = {s: amount(m, f"The multiplier of {s}") for s, m in self.multipliers.items()}
        for symbol, times in self.multipliers.items():
            between(times, f"The multiplier of {symbol}", 0, 10_000)  # stacked, they grow fast
        settle(self, multipliers=Frozen(checked))


@dataclass(frozen=True)
class Scatter:
    """The symbol that counts anywhere on the screen, and its pays times the bet."""

    symbol: str
    pays: _Pays = field(default_factory=dict)

    def __post_init__(self) -> None:
        settle(self, pays=checked_pays(self.pays, self.symbol))


@dataclass(frozen=True)
class FreeSpins:
    """Spins that cost nothing, which this many scatters or more start or retrigger."""

    scatters: int
    spins: int
    retrigger: int = 0
    limit: int | None = None
    multipliers: Sequence[_Amount] = (1,)
    """The ladder: a multiplier for each spin. The last one repeats."""
    reels: Sequence[Reel] | None = None
    """Other reels for the feature."""

    def __post_init__(self) -> None:
        whole(len(self.multipliers), "The number of free-spin multipliers", 1, _MOST_SPINS)
        settle(
            self,
            scatters=whole(self.scatters, "The number of scatters for free spins", 1),
            spins=whole(self.spins, "The number of free spins", 1, _MOST_SPINS),
            retrigger=whole(self.retrigger, "The retrigger", 0, _MOST_SPINS),
            multipliers=tuple(amount(m, "A free-spin multiplier") for m in self.multipliers),
            reels=None if self.reels is None else tuple(self.reels),
        )
        if self.limit is not None:
            settle(self, limit=whole(self.limit, "The limit on free spins", 1, _MOST_SPINS))

    @property
    def endless(self) -> bool:
        """Whether retriggers can go on for ever."""
        return bool(self.retrigger) and self.limit is None

    def multiplier(self, spin: int) -> _Amount:
        """The multiplier of a free spin, counted from 0."""
        return self.multipliers[min(spin, len(self.multipliers) - 1)]

    def length(self, retriggers: int) -> int:
        """The spins awarded in all, after this many retriggers."""
        spins = self.spins + retriggers * self.retrigger
        return spins if self.limit is None else min(spins, self.limit)


@dataclass(frozen=True)
class Dice:
    """A bonus: roll two dice until they total `ends`. Each other total pays, times the bet."""

    scatters: int
    pays: _Pays
    ends: int = 7
    consolation: _Amount = 0
    """What the bonus pays if its very first roll ends it."""

    def __post_init__(self) -> None:
        ends = whole(self.ends, "The total that ends the dice bonus", 2, 12)
        pays = {whole(t, "A total of two dice", 2, 12): pay for t, pay in self.pays.items()}
        if ends in pays:
            raise InputError(f"A total of {ends} ends the dice bonus and also pays. Drop its pay.")
        settle(
            self,
            scatters=whole(self.scatters, "The number of scatters for the dice bonus", 1),
            pays=checked_pays(pays, "the dice"),
            ends=ends,
            consolation=amount(self.consolation, "The consolation"),
        )

    def pay(self, total: int, first: bool = False) -> _Amount:
        """What one roll pays, if it is the first or a later one."""
        return self.consolation if first and total == self.ends else self.pays.get(total, 0)


@dataclass(frozen=True)
class TopLine:
    """One line on which some symbols have other pays."""

    line: int
    pays: Mapping[str, _Pays]

    def __post_init__(self) -> None:
        settle(self, pays=checked_paytable(self.pays))


@dataclass(frozen=True)
class Paytable:
    """The rules that settle what one line pays. The reels have no say in it."""

    columns: int
    pays: Mapping[str, _Pays]
    groups: Mapping[str, frozenset[str]]
    anywhere: frozenset[str]
    wild: Wild
    scatter: str | None

    def members(self, name: str) -> frozenset[str]:
        """The symbols that a pay is for: those of its group, or the one symbol of that name."""
        return self.groups.get(name) or frozenset([name])


@dataclass(frozen=True)
class Slot:
    """A whole game. `dataclasses.replace` makes a variant of one.

    >>> reel = Reel(["bell", "blank"], weights=[1, 3])
    >>> game = Slot(rows=1, bet=1, reels=[reel] * 3, lines=[[0, 0, 0]], pays={"bell": {3: 60}})
    >>> game.columns
    3
    """

    rows: int
    bet: _Amount
    """The coins that one spin costs."""
    reels: Sequence[Reel]
    lines: Sequence[Sequence[int]] | None
    """For each line, its row on each reel. None means that the game pays by ways."""
    pays: Mapping[str, _Pays]
    """For each symbol or group, the coins for a run from the left."""
    wild: Wild = field(default_factory=Wild)
    scatter: Scatter | None = None
    free_spins: FreeSpins | None = None
    dice: Dice | None = None
    groups: Mapping[str, frozenset[str]] = field(default_factory=dict)
    """Names under which a mixed run pays, each with its symbols."""
    anywhere: frozenset[str] = frozenset()
    """The pays that go by a count anywhere on the line, and not by a run from the left."""
    top_line: TopLine | None = None
    cap: _Amount | None = None
    """The most that a whole round pays, times the bet."""
    name: str = field(default="Untitled", compare=False)
    assumptions: Sequence[str] = field(default=(), compare=False)
    """What the game's source leaves open, and how it was settled."""

    def __post_init__(self) -> None:
        whole(len(self.reels), "The number of reels", 1, 20)
        whole(len(self.pays), "The number of symbols with pays", 0, 200)
        settle(
            self,
            rows=whole(self.rows, "The number of rows", 1, 20),
            bet=positive(self.bet, "The bet"),
            reels=tuple(self.reels),
            pays=checked_paytable(self.pays),
            groups=Frozen({name: frozenset(group) for name, group in self.groups.items()}),
            anywhere=frozenset(self.anywhere),
            cap=None if self.cap is None else positive(self.cap, "The cap"),
            assumptions=tuple(self.assumptions),
        )
        if self.lines is not None:
            whole(len(self.lines), "The number of lines", 1, 2000)
            settle(
                self, lines=tuple(checked_line(self, i, rows) for i, rows in enumerate(self.lines))
            )
        check(self)

    @property
    def columns(self) -> int:
        """The number of reels."""
        return len(self.reels)

    def with_pay(self, symbol: str, length: int, pay: Number) -> Slot:
        """The same game, but for what so many of one symbol pay. A scatter's is times the bet."""
        if self.scatter and symbol == self.scatter.symbol:
            return replace(
                self, scatter=Scatter(symbol, {**self.scatter.pays, length: amount(pay, "The pay")})
            )
        known = {*self.pays, *self.groups, *(s for reel in self.reels for s in reel.symbols)}
        if symbol not in known:
            raise InputError(f"There is no symbol {symbol!r}. Use one of {listing(sorted(known))}.")
        length = whole(length, f"The number of {symbol}", 1, self.columns)
        pays = {**self.pays.get(symbol, {}), length: amount(pay, "The pay")}
        return replace(self, pays={**self.pays, symbol: pays})

    def with_weight(self, stop: int | str, weight: int, reel: int | None = None) -> Slot:
        """The same game, but for the weight of a stop, or of every stop that shows a symbol.

        It changes one reel, or without `reel` all of them.
        """
        chosen = list(range(self.columns))
        if reel is not None:
            chosen = [whole(reel, "The reel", 0, self.columns - 1)]
        weight = whole(weight, "The weight")
        reels = list(self.reels)
        found = False
        for index in chosen:
            old = reels[index]
            stops = {i for i, symbol in enumerate(old.symbols) if stop in (i, symbol)}
            weights = [weight if i in stops else w for i, w in enumerate(old.weights)]
            reels[index] = replace(old, weights=weights)
            if stops:
                found = True
        if not found:
            names = listing(dict.fromkeys(s for index in chosen for s in reels[index].symbols))
            raise InputError(f"There is no stop {stop!r}. Count from 0, or use one of {names}.")
        return replace(self, reels=reels)

    @property
    def feature(self) -> FreeSpins | Dice | None:
        """What enough scatters start. A game has one feature at the most."""
        return self.free_spins or self.dice

    def triggers(self, scatters: int) -> bool:
        """Whether this many scatters start or retrigger the feature."""
        return self.feature is not None and scatters >= self.feature.scatters

    def scatter_pay(self, scatters: int) -> _Amount:
        """What this many scatters pay, times the bet."""
        return pay_for(self.scatter.pays, scatters) if self.scatter else 0

    def reels_of(self, free: bool) -> Sequence[Reel]:
        """The reels of a paid spin, or of a free one."""
        if free and self.free_spins and self.free_spins.reels:
            return self.free_spins.reels
        return self.reels

    def paytable(self, line: int = 0) -> Paytable:
        """The rules for one line."""
        top = self.top_line
        pays = Frozen({**self.pays, **top.pays}) if top and top.line == line else self.pays
        scatter = self.scatter.symbol if self.scatter else None
        return Paytable(self.columns, pays, self.groups, self.anywhere, self.wild, scatter)

    def _named(self) -> set[str]:
        """Every name that the rules use. Any other symbol is a blank."""
        named = set(self.pays).union(self.wild.multipliers, *self.groups.values())
        if self.top_line:
            named.update(self.top_line.pays)
        if self.scatter:
            named.add(self.scatter.symbol)
        return named

    def _fitting(self, symbol: str) -> set[str]:
        """The symbols that make a way for this one."""
        return {symbol, *self.wild.multipliers}

    def _simplest(self) -> Slot:
        """The same game with weights in their lowest terms, and with nothing said twice."""
        reels = [reel._lowest_terms() for reel in self.reels]
        free = self.free_spins
        if free:
            own = [reel._lowest_terms() for reel in self.reels_of(free=True)]
            ladder = list(free.multipliers)
            while len(ladder) > 1 and ladder[-1] == ladder[-2]:
                ladder.pop()
            free = replace(free, reels=None if own == reels else own, multipliers=ladder)
        wild = self.wild if self.wild.multipliers else Wild()
        return replace(self, reels=reels, free_spins=free, wild=wild)

    def scatters(self, free: bool = False) -> Distribution:
        """How many scatters are on the screen."""
        wanted = [self.scatter.symbol] if self.scatter else []
        ways = Counter({0: 1})  # whole numbers are far quicker than fractions
        for reel in self.reels_of(free):
            so_far = ways
            ways = Counter()
            for here, weight in reel._ways_to_show(wanted, self.rows).items():
                for before, ways_before in so_far.items():
                    ways[before + here] += ways_before * weight
        return Distribution.from_weights(ways)

    def _summary(self) -> str:
        shape = f"{len(self.lines)} lines" if self.lines else "ways"
        extras = [f"Wild: {name}." for name in self.wild.multipliers]
        if self.scatter:
            extras.append(f"Scatter: {self.scatter.symbol}.")
        if self.feature:
            what = "free spins" if self.free_spins else "a dice bonus"
            extras.append(f"{self.feature.scatters} scatters start {what}.")
        if self.cap:
            extras.append(f"A round pays at most {self.cap} times the bet.")
        size = f"{self.name}: {self.columns} reels of {self.rows} rows, {shape}, bet {self.bet}."
        return " ".join([size, *extras])

    def _repr_pretty_(self, printer: Any, _: bool) -> None:
        printer.text(f"<Slot {self._summary()}>")

    def _repr_html_(self) -> str:
        from gamemath._views import notebook

        named = {f"Reel {number}": reel for number, reel in enumerate(self.reels, 1)}
        if len(set(self.reels)) == 1:
            named = {"Every reel": self.reels[0]}
        reels = {name: list(zip(r.symbols, r.weights, strict=True)) for name, r in named.items()}
        return notebook.slot(self._summary(), self.pays, reels)


def expect_slot(game: Slot) -> None:
    expect(game, Slot, "The game", 'Load one first, as in load_game("hot-roll").')
