"""A spin as a few independent draws, and a table of what each does to the wins still open.

A *prospect* is a line, or in a ways game a symbol, that has been read part of the way. Prospects
with the same future are given the same number, and a pay is handed over as soon as it is
certain. That is what lets so many screens be counted as one.
"""

import math
from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations_with_replacement
from typing import Any

from gamemath.slot import Reel, Slot
from gamemath.slot._play import Win, line_table, read_ways
from gamemath.slot.counting._budget import Budget

_Shown = tuple[str | None, ...]  # a reel's rows; None where a cell belongs to another draw
_BLANK = ""
_MOST_ENTRIES = 4_000_000  # in all the tables together


@dataclass(frozen=True)
class Stage:
    """One draw. Its tables are indexed by prospect and then by outcome. Prospect 0 is over."""

    weights: Sequence[int]
    scatters: Sequence[int]
    following: Sequence[Sequence[int]]
    paid: Sequence[Sequence[int]]


@dataclass(frozen=True)
class Plan:
    stages: Sequence[Stage]
    prospects: tuple[int, ...]
    certain: int  # what every screen pays
    unit: Fraction  # of all the pays here, in coins
    enough: int  # more scatters than this change nothing


@dataclass(frozen=True)
class _Reader:
    start: Sequence[Hashable]
    move: Callable[[Any, int, Sequence[_Shown]], list[Any]]  # by prospect, reel and outcomes
    coins: Callable[[Any], int | Fraction]


def plan(game: Slot, free: bool, budget: Budget) -> Plan:
    draws = [
        (index, outcomes)
        for index, reel in enumerate(game.reels_of(free))
        for outcomes in _draws(game, reel, budget)
    ]
    reader = _lines(game) if game.lines else _ways(game)
    layers = []
    open_now = dict.fromkeys(reader.start)
    entries = 0
    for reel, outcomes in draws:
        entries += len(open_now) * len(outcomes)
        if entries > _MOST_ENTRIES:
            raise budget.refusal()
        budget.spend(4 * len(open_now) * len(outcomes))
        layers.append({old: reader.move(old, reel, list(outcomes)) for old in open_now})
        open_now = dict.fromkeys(new for row in layers[-1].values() for new in row)
    coins = {prospect: reader.coins(prospect) for prospect in open_now}
    scale = math.lcm(*(pay.denominator for pay in coins.values()))
    # Work back from the last draw, giving each prospect its number and the least it can pay.
    known = {prospect: (0, int(pay * scale)) for prospect, pay in coins.items()}
    stages: list[Stage] = []
    for (_, outcomes), layer in zip(reversed(draws), reversed(layers), strict=True):
        nothing = (0,) * len(outcomes)
        futures = {(nothing, nothing): 0}
        earlier = {}
        for old, row in layer.items():
            following, pays = zip(*map(known.__getitem__, row), strict=True)
            least = min(pays)
            future = (following, tuple([pay - least for pay in pays]))
            earlier[old] = (futures.setdefault(future, len(futures)), least)
        scatters = [shown.count(game.scatter.symbol) if game.scatter else 0 for shown in outcomes]
        stages.append(Stage(list(outcomes.values()), scatters, *zip(*futures, strict=True)))
        known = earlier
    starts = [known[prospect] for prospect in reader.start]
    enough = max(
        [game.feature.scatters if game.feature else 0, *(game.scatter.pays if game.scatter else ())]
    )
    return Plan(
        stages[::-1],
        prospects=tuple(sorted(number for number, _ in starts if number)),
        certain=sum(least for _, least in starts),
        unit=Fraction(1, scale),
        enough=min(enough, sum(max(stage.scatters) for stage in stages)),
    )


def _draws(game: Slot, reel: Reel, budget: Budget) -> list[Counter[_Shown]]:
    """A strip is one draw. Independent cells are one each, unless only their counts matter."""
    named = game._named()
    strip = Reel([symbol if symbol in named else _BLANK for symbol in reel.symbols])
    windows = Counter[_Shown]()
    for stop, weight in enumerate(reel.weights):
        if weight:
            windows[strip.window(stop, 1 if reel.independent else game.rows)] += weight
    if not reel.independent:
        return [windows]
    if game.lines:
        gaps = [((None,) * row, (None,) * (game.rows - row - 1)) for row in range(game.rows)]
        return [Counter({up + cell + down: w for cell, w in windows.items()}) for up, down in gaps]
    budget.spend(1000 * math.comb(len(windows) + game.rows - 1, game.rows))
    columns = Counter[_Shown]()
    for cells in combinations_with_replacement(windows, game.rows):
        repeats = math.prod(map(math.factorial, Counter(cells).values()))
        orders = math.factorial(game.rows) // repeats
        columns[sum(cells, ())] = orders * math.prod(windows[cell] for cell in cells)
    return [columns]


def _lines(game: Slot) -> _Reader:
    top = game.top_line.line if game.top_line else -1
    tables = {False: line_table(game.paytable(-2)), True: line_table(game.paytable(top))}

    def move(line: Any, reel: int, outcomes: Sequence[_Shown]) -> list[Any]:
        on_top, rows, state = line  # the rows that it has still to visit
        if len(rows) < game.columns - reel or outcomes[0][rows[0]] is None:
            return [line] * len(outcomes)
        moves = tables[on_top].moves[state]
        after = {symbol: (on_top, rows[1:], new) for symbol, new in moves.items()}
        return [after.get(shown[rows[0]], after[None]) for shown in outcomes]

    def coins(line: Any) -> int | Fraction:
        win = tables[line[0]].wins[line[2]]
        return win.coins if win else 0

    return _Reader([(i == top, rows, 0) for i, rows in enumerate(game.lines or ())], move, coins)


def _ways(game: Slot) -> _Reader:
    def move(run: Win, reel: int, outcomes: Sequence[_Shown]) -> list[Win]:
        if run.length < reel:
            return [run] * len(outcomes)
        fits = game._fitting(run.symbol).__contains__
        after = [read_ways(game, run, reel, count) for count in range(game.rows + 1)]
        return [after[sum(map(fits, shown))] for shown in outcomes]

    return _Reader([Win(symbol, 0, 0) for symbol in game.pays], move, lambda run: run.coins)
