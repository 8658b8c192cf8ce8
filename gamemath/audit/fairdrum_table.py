"""The FairDrum article's simulation table, beside runs of the same length on our machine."""

import statistics
from dataclasses import dataclass
from functools import cache

from gamemath.audit._claim import lies_between
from gamemath.fairdrum import Rules
from gamemath.fairdrum.machine import CENTS, Machine

__all__ = ["RUNS", "Cell", "cells"]

RUNS = 200
"""How many times each row is played, with the seeds 0, 1, 2, …"""
_COLUMNS = ("Jackpots", "Mean jackpot", "Minis", "Mean mini", "Gold once in", "Tens with gold")
_ROWS = {  # by spins a week and weeks
    (500, 40): ("39", "198", "328", "7.9", "52", "21.1%"),
    (5000, 12): ("10", "1,906", "101", "77.2", "375", "3%"),
    (50_000, 3): ("5", "8,361", "23", "797", "920", "1.2%"),
}


@dataclass(frozen=True)
class Cell:
    """One printed result, with the middle of our runs and the range that holds 95% of them."""

    volume: int
    weeks: int
    column: str
    printed: str
    median: float
    low: float
    high: float

    @property
    def inside(self) -> bool:
        """Whether some value in our range would be printed as the article's is."""
        return lies_between(self.printed, self.low, self.high)


@cache
def cells(respins: str = "full") -> tuple[Cell, ...]:
    """Every cell of the table, row by row, under one reading of a respin."""
    found = []
    tail = RUNS // 40
    for (volume, weeks), printed in _ROWS.items():
        runs = [_run(Rules(volume, respins), weeks, seed) for seed in range(RUNS)]
        for index, column in enumerate(_COLUMNS):
            seen = sorted(value for value in (run[index] for run in runs) if value is not None)
            middle = statistics.median(seen)
            low = seen[tail]
            high = seen[-1 - tail]
            found.append(Cell(volume, weeks, column, printed[index], middle, low, high))
    return tuple(found)


def _run(rules: Rules, weeks: int, seed: int) -> tuple[float | None, ...]:
    """One row, leaving out the first week and the first jackpot as the article does.

    The weeks listed are taken to follow that first week: the last row's wins add up to more than
    two weeks could have fed the pots.
    """
    machine = Machine(rules, seed)
    rounds = weeks * rules.volume
    unmeasured = machine.play(rules.volume)
    spins_before = machine.spins
    wins = machine.play(rounds)
    jackpots = [win.paid / CENTS for win in wins if win.kind == "jackpot"]
    if not any(win.kind == "jackpot" for win in unmeasured):
        jackpots = jackpots[1:]
    minis = [win.paid / CENTS for win in wins if win.kind == "mini"]
    return (
        len(jackpots),
        statistics.fmean(jackpots) if jackpots else None,
        len(minis),
        statistics.fmean(minis),
        (machine.spins - spins_before) / len(wins),
        len({(win.round - 1) // 10 for win in wins}) / (rounds / 10),
    )
