"""Play a game's rounds from a seed, and print what they returned."""

import os
import signal
import time
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import asdict
from typing import Any

from gamemath import InputError, crash, fairdrum
from gamemath._views.format import number, percent
from gamemath.cli import _game
from gamemath.cli._progress import progress_line
from gamemath.cli._report import Report
from gamemath.measuring import Simulation
from gamemath.passport import version
from gamemath.simulation import simulate

_Progress = Callable[[int, int], None]
_MOST_WORKERS = 60  # Windows allows 61


def add_arguments(parser: ArgumentParser) -> None:
    _game.add_game_arguments(parser)
    parser.add_argument("--rounds", default="1000000", help="rounds to play (default 1,000,000)")
    parser.add_argument("--seed", default="1", help="a whole number (default 1)")
    parser.add_argument("--workers", default="1", help="processes; the result is the same")


def run(args: Namespace) -> Report:
    kind = _game.kind(args)
    rounds = _game.rounds(args)
    seed = _game.seed(args)
    workers = _game.count(args.workers, "--workers", 1, _MOST_WORKERS)
    game = _game.load_slot(args) if kind == "slot" else crash.bet(_game.target(args))
    import numpy  # noqa: F401 (loaded before the clock starts, and before any worker does)

    start = time.perf_counter()
    with progress_line("rounds") as progress:
        if kind == "fairdrum":
            rules = fairdrum.Rules(_game.volume(args))
            name = _game.title(args)
            identity = version(rules.stated())
            found = simulate(rules, rounds, seed, progress=progress)
        else:
            name = getattr(game, "name", None) or _game.title(args)
            identity = version(game)
            with _pool(workers, progress) as (executor, report):
                found = simulate(game, rounds, seed, executor=executor, progress=report)
    return _report(name, identity, found, time.perf_counter() - start)


@contextmanager
def _pool(workers: int, progress: _Progress) -> Iterator[tuple[Any, _Progress]]:
    """Workers, and a progress function that acts on Ctrl-C, so that it never lands in a lock."""
    if workers == 1:
        yield None, progress
        return
    from concurrent.futures import BrokenExecutor, ProcessPoolExecutor

    pressed: list[int] = []

    def report(done: int, wanted: int) -> None:
        if pressed:
            raise KeyboardInterrupt
        progress(done, wanted)

    # Workers are started with Ctrl-C ignored, or one that was still loading would die of it.
    usual = signal.signal(signal.SIGINT, signal.SIG_IGN)
    pool = ProcessPoolExecutor(workers, initializer=_follow_the_parent)
    try:
        for _ in range(workers):
            pool.submit(int)
        signal.signal(signal.SIGINT, lambda number, _: pressed.append(number))
        yield pool, report
    except BrokenExecutor:
        raise InputError("A worker was stopped from outside. Try fewer --workers.") from None
    finally:
        pool.shutdown(cancel_futures=True)
        signal.signal(signal.SIGINT, usual)


def _follow_the_parent() -> None:
    """A worker leaves Ctrl-C to its parent, and ends if its parent is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    from multiprocessing import parent_process
    from threading import Thread

    def watch() -> None:
        parent = parent_process()
        if parent:
            parent.join()
            os._exit(1)

    Thread(target=watch, daemon=True).start()


def _report(name: str, identity: str, found: Simulation, seconds: float) -> Report:
    low, high = (percent(end, 3) for end in found.rtp_interval)
    text = [
        f"{name}, version {identity[:12]}",
        f"Simulated: {found.rounds:,} rounds, seed {found.seed}, in {seconds:.2f} s",
        f"House edge    {percent(1 - found.rtp, 3)}",
        f"RTP           {percent(found.rtp, 3)} after any cap (95% interval {low} to {high})",
        f"Hit rate      {percent(found.hit_rate, 3)}",
        f"Spread        {number(found.std_dev or 0)} stakes",
        f"Largest seen  {number(found.largest or 0)}×",
        found.seeds,
        *([f"Warning: {found.warning}"] if found.warning else []),
    ]
    data = {"game": name, "version": identity, "house_edge": 1 - found.rtp, **asdict(found)}
    return Report(data | {"seconds": seconds}, "\n".join(text))
