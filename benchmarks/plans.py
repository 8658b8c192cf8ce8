"""Betting plans, each beside the way that someone would write it without the library."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import Any

import icepool
import numpy as np

from benchmarks._result import Result, best_time
from gamemath import Distribution, crash, session
from gamemath.files import load_game
from gamemath.slot.counting import round_pays

_RED = Distribution.from_weights({2: 18, 0: 19})
_WIN, _LOSE = 18 / 37, 19 / 37


def run() -> Iterator[Result]:
    ours = best_time(lambda: session.stopped(_RED, 2000, loss=50, win=50), 20)
    theirs = best_time(_stopped_with_numpy, 20)
    yield _beside("`stopped(red, 2000, loss=50, win=50)`", ours, theirs, "a numpy walk", 3)

    title = "d'Alembert for 500 rounds"
    ours = best_time(lambda: session.play(_RED, session.dalembert(), 100, 500, limit=50, goal=150))
    yield _beside(title, ours, best_time(_with_a_dictionary, 2), "a dictionary recursion", 1 / 2)
    yield _beside(title, ours, best_time(_with_icepool, 1), "icepool", 1 / 50)

    hot_roll = round_pays(load_game("hot-roll")).distribution
    long: dict[str, Callable[[], object]] = {
        "`stopped(red, 10_000, loss=50)`": lambda: session.stopped(_RED, 10_000, loss=50),
        "Ruin at 1.5×, 10,000 rounds": lambda: session.ruin_chance(crash.bet(1.5), 50, 10_000),
        "Ruin over 200 spins of Hot Roll": lambda: session.ruin_chance(hot_roll, 50, 200),
    }
    for name, work in long.items():
        took = best_time(work, 2)
        baseline = f"{1000 * theirs:.0f} ms for the numpy walk above"
        yield Result(name, f"{took:.2f} s", baseline, "within 2 s", took < 2)


def _beside(name: str, ours: float, theirs: float, baseline: str, share: float) -> Result:
    target = f"within {share:g} times" if share > 1 else f"{1 / share:g} times faster"
    measured = f"{1000 * ours:.0f} ms ({ours / theirs:.2g} of it)"
    return Result(
        name, measured, f"{baseline}, {1000 * theirs:,.0f} ms", target, ours <= share * theirs
    )


def _stopped_with_numpy() -> Any:
    chances, played = np.zeros(101), 0.0
    chances[50] = 1
    for _ in range(2000):
        playing = chances[1:-1].copy()
        played += playing.sum()
        chances[1:-1] = 0
        chances[2:] += _WIN * playing
        chances[:-2] += _LOSE * playing
    return chances, played


def _step(money: int, wanted: int, won: bool) -> tuple[int, int]:
    if not 0 < money < 150:
        return money, 0
    stake = min(wanted, 50, money)
    return (money + stake, max(1, wanted - 1)) if won else (money - stake, wanted + 1)


def _with_a_dictionary() -> Any:
    states = {(100, 1): 1.0}
    for _ in range(500):
        following: dict[tuple[int, int], float] = defaultdict(float)
        for state, chance in states.items():
            following[_step(*state, True)] += _WIN * chance
            following[_step(*state, False)] += _LOSE * chance
        states = following
    return states


def _with_icepool() -> Any:
    def step(state: Any, won: bool) -> tuple[int, int]:
        return _step(state[0], state[1], won)

    pool: Any = icepool
    return pool.Die([(100, 1)]).map(step, pool.coin(18, 37), repeat=500, star=False)
