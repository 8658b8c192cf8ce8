"""The worksheet on Hanabi."""

import math
from dataclasses import replace
from fractions import Fraction
from random import Random

from book.worksheets._problem import Answer, Problem, pick
from gamemath.explore import number, percent
from gamemath.slot import FreeSpins, Reel, Scatter, Slot, Wild, returns

TITLE = "Hanabi: pricing a slot"


def problems(rng: Random) -> list[Problem]:
    """One student's problems."""
    bells = pick(rng, [3, 4, 5])
    stars = pick(rng, [1, 2])
    lines = pick(rng, [3, 4, 5])
    spins = pick(rng, [3, 4, 5])
    top = pick(rng, [2, 3])
    tickets = 20
    rounds = pick(rng, [10_000, 40_000, 250_000, 1_000_000])
    runs = (bells + 1) ** 3 - 1
    pay = math.floor(Fraction(6, 10) * tickets**3 / (lines * runs))
    weights = [bells, 1, stars, tickets - bells - 1 - stars]
    plain = Slot(
        rows=3,
        bet=1,
        reels=[Reel(["bell", "wild", "star", "blank"], weights, independent=True)] * 3,
        lines=[[0, 0, 0], [1, 1, 1], [2, 2, 2], [0, 1, 2], [2, 1, 0]][:lines],
        pays={"bell": {3: pay}},
        wild=Wild({"wild": 1}),
        scatter=Scatter("star"),
    )
    found = returns(replace(plain, free_spins=FreeSpins(3, spins, multipliers=[1, 1, top])))
    spin = found.base.total
    trigger = found.base.trigger
    p = Fraction(stars, tickets)
    few = " − ".join(number(plain.scatters().chance(count), 4) for count in range(3))
    return [
        Problem(
            f"Each cell of a 3 by 3 screen is drawn on its own from {tickets} tickets: {bells} "
            f"for a bell, 1 for a wild, {stars} for a star, and the rest blank. A line of three "
            "cells wins if it has only bells and wilds, with at least one bell. What is the "
            "chance that one line wins?",
            percent(found.base.by_line[0] / pay),
            f"({bells + 1}³ − 1) ÷ {tickets}³",
            [
                Answer(
                    "Chance",
                    Fraction(runs, tickets**3),
                    chance=True,
                    mistakes={Fraction(bells, tickets) ** 3: "left out the wild"},
                )
            ],
        ),
        Problem(
            f"There are {lines} lines, and each winning line pays {pay} stakes. What does a spin "
            "pay on average? Does it matter whether the lines cross?",
            f"{number(spin)} stakes; no",
            f"{lines} × {pay} × {runs} ÷ {tickets**3:,}; averages always add",
            [
                Answer(
                    "Average pay",
                    spin,
                    unit="stakes",
                    within=0.01,
                    mistakes={spin / lines: "counted one line"},
                ),
                Answer("Crossing matters", False),
            ],
        ),
        Problem(
            "What is the chance of exactly two stars on the screen?",
            percent(plain.scatters().chance(2)),
            f"36 × {number(p)}² × {number(1 - p)}⁷",
            [
                Answer(
                    "Chance",
                    plain.scatters().chance(2),
                    chance=True,
                    within=0.01,
                    mistakes={p**2 * (1 - p) ** 7: "left out the 36 ways"},
                )
            ],
        ),
        Problem(
            "Three or more stars start free spins. What is the chance of that?",
            percent(trigger),
            f"1 − {few}, taking away the chances of 0, 1 and 2",
            [
                Answer(
                    "Chance",
                    trigger,
                    chance=True,
                    within=0.015,
                    mistakes={plain.scatters().chance(3): "counted exactly three"},
                )
            ],
        ),
        Problem(
            f"There are {spins} free spins, and no retriggers. A free spin is drawn like a paid "
            f"one. The first two pay as usual, and each later one pays {top} times as much. A "
            "round costs 1 stake. What is the house edge?",
            percent(1 - found.total),
            f"1 − {number(spin)} × (1 + {number(trigger)} × {found.feature_multipliers})",
            [
                Answer(
                    "House edge",
                    1 - found.total,
                    chance=True,
                    within=0.01,
                    mistakes={found.total: "gave the RTP", 1 - spin: "left out the free spins"},
                )
            ],
        ),
        Problem(
            f"Another slot has a spread of 4 stakes a round. Its maker simulates {rounds:,} "
            "rounds, and reports an RTP of 96.1%. The standard error is spread ÷ √rounds. Find "
            "it, in percentage points. Could the true RTP well be 95%?",
            f"{number(400 / rounds**0.5)} percentage points; "
            + ("yes" if 1.96 * 400 / rounds**0.5 > 1.1 else "no"),  # wording
            f"4 ÷ √{rounds:,}; compare the gap of 1.1 points with about two standard errors",
            [
                Answer(
                    "Standard error",
                    400 / rounds**0.5,
                    unit="points",
                    mistakes={4 / rounds**0.5: "not in points"},
                ),
                Answer("It could be 95%", 1.96 * 400 / rounds**0.5 > 1.1),
            ],
        ),
    ]
