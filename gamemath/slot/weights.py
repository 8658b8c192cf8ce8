"""Other weights for a small slot. Its pays are listed once, because no weight changes them."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import product
from operator import mul
from typing import TYPE_CHECKING, Any, NamedTuple

from gamemath._inputs import InputError, Number, between, whole
from gamemath.slot._play import LineTable, line_table
from gamemath.slot._rtp import _combinations, dice_mean, feature_means, returns
from gamemath.slot._rules import Reel, Slot, TooLarge, _Amount, expect_slot

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

__all__ = ["Reweighted", "reweight", "rtp_posterior", "stop_table"]

_Weights = Sequence[Sequence[int]]


@lru_cache(maxsize=4)
def stop_table(game: Slot) -> tuple[tuple[_Amount, ...], tuple[bool, ...]]:
    """Each screen's coins, and whether it starts the feature. The last reel turns fastest."""
    expect_slot(game)
    if game.lines is None or any(reel.independent for reel in game.reels):
        raise InputError("Only a game with strips and lines has such a table. Use slot.rtp.")
    size = math.prod(len(reel.symbols) for reel in game.reels)
    if size > 200_000 or size * len(game.lines) > 5_000_000:
        raise TooLarge(f"The game has {size:,} screens, too many to list. Use slot.rtp.")
    windows = [[r.window(stop, game.rows) for stop in range(len(r.symbols))] for r in game.reels]
    scatter = game.scatter
    shown = [[w.count(scatter.symbol) if scatter else 0 for w in reel] for reel in windows]
    counts = list(map(sum, product(*shown)))
    paid = {n: game.scatter_pay(n) * game.bet for n in set(counts)}
    starts = {n: game.triggers(n) for n in paid}
    coins = [paid[n] for n in counts]
    for line, rows in enumerate(game.lines):
        moves, wins = line_table(game.paytable(line))
        states = [0]
        pays = [win.coins if win else 0 for win in wins]
        for reel, row in enumerate(rows, 1):
            symbols = [window[row] for window in windows[reel - 1]]
            after = {s: [moves[s].get(x, moves[s][None]) for x in symbols] for s in set(states)}
            if reel < game.columns:
                states = [following for state in states for following in after[state]]
        # Most stops of the last reel win nothing, so only the others are visited.
        won = {s: [(i, pays[end]) for i, end in enumerate(after[s]) if pays[end]] for s in after}
        for first, state in zip(range(0, size, len(symbols)), states, strict=True):
            for stop, pay in won[state]:
                coins[first + stop] += pay
    return tuple(coins), tuple(map(starts.__getitem__, counts))


class Reweighted(NamedTuple):
    """Exact figures, before any cap. A spin that starts the feature counts as a profit."""

    rtp: Fraction
    hit_rate: Fraction
    below_stake: Fraction
    profit: Fraction
    bonus_chance: Fraction
    by_line: tuple[Fraction, ...]
    """Each line's part of the RTP."""
    one_more: tuple[tuple[Fraction, ...], ...]
    """For each reel and stop, the change in RTP if that weight alone were 1 larger."""


def reweight(game: Slot, weights: _Weights) -> Reweighted:
    """Work out a game's figures under other whole-number weights, a list for each reel.

    >>> game = Slot(1, 1, [Reel(["bell", "blank"])] * 2, [[0, 0]], {"bell": {2: 12}})
    >>> reweight(game, [[1, 3], [1, 3]]).rtp
    Fraction(3, 4)
    """
    listed = _listed(game)
    weights = _checked(game, weights)
    total = math.prod(map(sum, weights))
    before = _products(weights[:-1])
    coins, starts = (table.by_stop(weights, before) for table in (listed.coins, listed.starts))
    paid = _dot(weights[0], coins[0])
    started = _dot(weights[0], starts[0])
    free = game.free_spins
    bet = game.bet
    mean = listed.feature_mean

    def rtp(total: int, paid: _Amount, started: int) -> Fraction:
        if mean is not None:  # one division, as fractions are slow to add
            above = paid * mean.denominator + started * bet * mean.numerator
            return Fraction(above, total * bet * mean.denominator)
        assert free
        spin = Fraction(paid, total * bet)
        chance = Fraction(started, total)
        return spin + chance * feature_means(free, chance)[1] * spin

    def share(table: _Table) -> Fraction:
        return Fraction(_dot(before, table.over_last(weights[-1])), total)

    now = rtp(total, paid, started)
    # One more unit on a stop adds one more copy of every screen that has that stop.
    one_more = [
        [rtp(more, paid + c, started + t) - now for c, t in zip(cs, ts, strict=True)]
        for w, cs, ts in zip(weights, coins, starts, strict=True)
        for more in [total + total // sum(w)]
    ]
    return Reweighted(
        rtp=now,
        hit_rate=share(listed.hits),
        below_stake=share(listed.below_stake),
        profit=share(listed.profits),
        bonus_chance=Fraction(started, total),
        by_line=tuple(Fraction(pay, total * bet) for pay in _line_totals(game, listed, weights)),
        one_more=tuple(map(tuple, one_more)),
    )


def rtp_posterior(
    game: Slot,
    counts: _Weights,
    prior: Number = 0.5,
    *,
    machines: int = 10_000,
    seed: int | np.random.RandomState = 1,
) -> NDArray[np.float64]:
    """The RTPs, before any cap, of machines drawn from the Dirichlet posterior of the weights.

    `counts` says how often each stop of each reel was seen. By Bayes' rule, the chances of a
    reel's stops are then Dirichlet(counts + prior). The game's own weights play no part. Give a
    `RandomState` as the seed to carry one stream through several calls.

    >>> game = Slot(1, 1, [Reel(["bell", "blank"])] * 2, [[0, 0]], {"bell": {2: 12}})
    >>> print(rtp_posterior(game, [[1000, 3000]] * 2).mean().round(2))
    0.75
    """
    import numpy as np

    mean = _listed(game).feature_mean
    counts = _checked(game, counts, "count")
    if mean is None:
        raise InputError(
            "The free spins share the game's reels, so their worth changes with the weights. "
            "Use reweight for each set of weights."
        )
    extra = float(between(prior, "The prior", 0, 10**6))
    machines = whole(machines, "The number of machines", 1, 10**6)
    if not isinstance(seed, np.random.RandomState):  # whose draws numpy promises never to change
        seed = np.random.RandomState(whole(seed, "The seed", 0, 2**32 - 1))
    coins, starts = (np.array(table, dtype=float) for table in stop_table(game))
    pays = (coins / float(game.bet) + starts * float(mean)).reshape(len(counts[0]), -1)
    seen = np.concatenate([np.array(reel, dtype=float) for reel in counts]) + extra
    edges = np.cumsum([len(reel) for reel in counts])[:-1]
    batch = 1 + 10**6 // max(pays.shape)
    found = []
    for done in range(0, machines, batch):
        # Gamma draws, each divided by their total, are one Dirichlet draw.
        drawn = seed.standard_gamma(seen, (min(batch, machines - done), len(seen)))
        first, *others = (w / w.sum(axis=1, keepdims=True) for w in np.split(drawn, edges, axis=1))
        means = first @ pays
        for chances in others:
            means = np.einsum("ns,nst->nt", chances, means.reshape(*chances.shape, -1))
        found.append(means[:, 0])
    return np.concatenate(found)


def _checked(game: Slot, weights: _Weights, kind: str = "weight") -> _Weights:  # wording
    stops = [len(reel.symbols) for reel in game.reels]
    given = [len(reel) for reel in weights]
    if given != stops:
        raise InputError(f"The reels have {given} {kind}s. Give {stops}, one for each stop.")
    checked = [[whole(w, f"A {kind} of reel {r}") for w in ws] for r, ws in enumerate(weights, 1)]
    for r, reel in enumerate(checked, 1):
        if not any(reel):
            raise InputError(f"Reel {r} cannot stop: its {kind}s are all 0. Raise one of them.")
    return checked


class _Table:
    """A value for each screen, in a row for each turn of the last reel.

    Many rows are alike, so each kind of row is kept, and weighed, just once.
    """

    def __init__(self, values: Sequence[Any], stops: int) -> None:
        kinds: dict[tuple[Any, ...], int] = {}
        rows = (tuple(values[i : i + stops]) for i in range(0, len(values), stops))
        self._kinds = [kinds.setdefault(row, len(kinds)) for row in rows]
        self._rows = list(kinds)
        self._columns = list(zip(*kinds, strict=True))

    def over_last(self, weights: Sequence[int]) -> list[Any]:
        """Each row's weighted total."""
        totals = [sum(map(mul, weights, row)) for row in self._rows]
        return list(map(totals.__getitem__, self._kinds))

    def by_stop(self, weights: _Weights, before: Sequence[int]) -> list[list[Any]]:
        """As `_by_stop`, given the weight of each row."""
        shared = [0] * len(self._rows)
        for kind, weight in zip(self._kinds, before, strict=True):
            shared[kind] += weight
        last = [_dot(shared, column) for column in self._columns]
        return [*_by_stop(self.over_last(weights[-1]), weights[:-1]), last]


class _Listed(NamedTuple):
    """All that no weight changes."""

    coins: _Table
    starts: _Table
    hits: _Table
    below_stake: _Table
    profits: _Table
    lines: Sequence[LineTable]
    feature_mean: Fraction | None  # None if free spins have the new weights too


@lru_cache(maxsize=4)
def _listed(game: Slot) -> _Listed:
    coins, starts = stop_table(game)
    screens = list(zip(coins, starts, strict=True))
    bet = game.bet
    free = game.free_spins
    stops = len(game.reels[-1].symbols)
    mean = dice_mean(game.dice) if game.dice else Fraction(0)
    return _Listed(
        coins=_Table(coins, stops),
        starts=_Table(starts, stops),
        hits=_Table([start or pay > 0 for pay, start in screens], stops),
        below_stake=_Table([not start and 0 < pay < bet for pay, start in screens], stops),
        profits=_Table([start or pay > bet for pay, start in screens], stops),
        lines=[line_table(game.paytable(line)) for line in range(len(game.lines or ()))],
        feature_mean=(returns(game).feature_mean if free.reels else None) if free else mean,
    )


def _products(weights: _Weights) -> list[int]:
    """The weight of each combination of stops."""
    return [a * b for a in _products(weights[:-1]) for b in weights[-1]] if weights else [1]


def _dot(a: Sequence[Any], b: Sequence[Any]) -> Any:
    return sum(map(mul, a, b))


def _by_stop(table: Sequence[Any], weights: _Weights) -> list[list[Any]]:
    """For each reel and stop, the weighted total of the table over the other reels."""
    if not weights:
        return []
    before = _products(weights[:-1])
    n = len(weights[-1])
    shorter = [_dot(weights[-1], table[i : i + n]) for i in range(0, len(table), n)]
    return [*_by_stop(shorter, weights[:-1]), [_dot(before, table[i::n]) for i in range(n)]]


def _line_totals(game: Slot, listed: _Listed, weights: _Weights) -> Iterator[_Amount]:
    reels = [Reel(reel.symbols, w) for reel, w in zip(game.reels, weights, strict=True)]
    cells = [[reel.row_weights(row, game.rows) for row in range(game.rows)] for reel in reels]
    for table, rows in zip(listed.lines, game.lines or (), strict=True):
        ends = _combinations(table, [cells[reel][row] for reel, row in enumerate(rows)])
        wins = [(count, table.wins[state]) for state, count in ends.items()]
        yield sum(count * win.coins for count, win in wins if win)
