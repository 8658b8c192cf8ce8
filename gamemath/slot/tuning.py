"""Tuning a slot: whole-number weights, close to its own, that give a target RTP before any cap.

There are far too many settings to try them all, so we walk downhill on the miss. Then we try
the settings nearest the start, as many as there is time for, and say what that has proved.
"""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass
from fractions import Fraction

from gamemath._inputs import Number, between, whole
from gamemath.slot import Slot, rtp
from gamemath.slot._rules import expect_slot
from gamemath.slot._search import Search

__all__ = ["Tuned", "tune"]


@dataclass(frozen=True)
class Tuned:
    """The best game found. If it has not `reached` the target, it is the one that came closest."""

    game: Slot
    rtp: Fraction
    reached: bool
    steps: int
    """The changes of weight, up or down, added together."""
    span: tuple[Fraction, Fraction] | None
    """After a miss, the lowest and the highest RTP found."""
    proved: bool
    """Whether it is certain that no fewer steps would do or, after a miss, that no weights can."""


def tune(
    game: Slot,
    target: Number,
    movable: Collection[tuple[int, int]],
    tolerance: Number = "0.1%",
    heaviest: int = 1000,
    checks: int = 200,
) -> Tuned:
    """Move the weights of these (reel, stop) pairs, from 1 to `heaviest`, to reach a target RTP.

    `checks` sets how many more settings are tried, for a nearer answer or a proof. Columns of
    independent cells share their weights, so they move together.

    >>> from gamemath.slot import Reel
    >>> reel = Reel(["bell", "blank"], weights=[1, 3])
    >>> game = Slot(rows=1, bet=1, reels=[reel] * 3, lines=[[0, 0, 0]], pays={"bell": {3: 60}})
    >>> tuned = tune(game, "75%", movable=[(2, 1)])
    >>> tuned.game.reels[2].weights, tuned.rtp
    ((1, 4), Fraction(3, 4))
    """
    expect_slot(game)
    goal = between(target, "The target", 0, 100)
    slack = between(tolerance, "The tolerance", 0, 1)
    search = Search(game, movable, whole(heaviest, "The heaviest weight", 1, 10**16), goal, slack)
    search.descend(search.start)
    out_of_reach = False
    if search.miss(search.best):
        sure = search.extremes(checks)
        out_of_reach = sure and not search.span[0] - slack <= goal <= search.span[1] + slack
        for again in sorted(search.seen, key=search.miss)[: 0 if out_of_reach else 5]:
            search.descend(again)
    proved = out_of_reach or search.spread_out(checks)
    if not proved:
        search.aim(2 * checks)
        for start in (search.start, search.best) if search.miss(search.best) else ():
            search.climb(start, checks)
    best = search.best
    tuned = search.game(best)
    span = search.span if search.miss(best) else None
    return Tuned(tuned, rtp(tuned), span is None, search.steps(best), span, proved)
