"""Play many rounds in chunks, and keep their totals exactly."""

from __future__ import annotations

import math
import os
import time
from bisect import bisect_left
from collections import deque
from collections.abc import Callable, Generator
from concurrent.futures import Executor, Future
from contextlib import closing
from dataclasses import dataclass
from fractions import Fraction
from operator import add, mul

import numpy as np

from gamemath._inputs import InputError
from gamemath.distribution import Distribution
from gamemath.measuring import _BANDS, _EDGES, PayBand, Simulation, margin
from gamemath.simulation import _rounds, _skew, _stream
from gamemath.slot import Slot

_SEEDS = "Each round draws from SplitMix64, keyed by the seed and the round's number."
_FIRST_CHUNK = 16
_LARGEST_CHUNK = 2**16
_CHUNK_SECONDS = 0.25  # chunks stop growing here, so that progress shows and Ctrl-C is prompt


def run(
    game: Slot | Distribution,
    rounds: int,
    seed: int,
    executor: Executor | None,
    progress: Callable[[int, int], None] | None,
) -> Simulation:
    total = _Tally()
    with closing(_tallies(game, rounds, seed, executor)) as tallies:
        for tally in tallies:
            total = total.plus(tally)
            if progress:
                progress(sum(total.counts), rounds)
    try:
        return _summary(game, seed, total)
    except OverflowError:
        raise InputError("The game's pays are too vast to write down. Make them smaller.") from None


def listed(game: Slot | Distribution, rounds: int, seed: int) -> _stream.Array:
    found = np.empty(rounds)
    player = _rounds.player(game)
    for first in range(0, rounds, _LARGEST_CHUNK):
        pays, scale = player.play(
            _stream.round_keys(seed, first, min(_LARGEST_CHUNK, rounds - first))
        )
        found[first : first + len(pays)] = (pays if scale < 2**53 else pays.astype(object)) / scale
    return found


@dataclass(frozen=True)
class _Tally:
    counts: tuple[int, ...] = (0,) * len(_BANDS)
    paid: tuple[Fraction, ...] = (Fraction(0),) * len(_BANDS)
    squares: Fraction = Fraction(0)
    cubes: Fraction = Fraction(0)
    largest: Fraction = Fraction(0)

    def plus(self, other: _Tally) -> _Tally:
        return _Tally(
            tuple(map(add, self.counts, other.counts)),
            tuple(map(add, self.paid, other.paid)),
            self.squares + other.squares,
            self.cubes + other.cubes,
            max(self.largest, other.largest),
        )


def _tallies(
    game: Slot | Distribution, rounds: int, seed: int, executor: Executor | None
) -> Generator[_Tally, None, None]:
    """Play the rounds in chunks, with only a few in hand at any time."""
    waiting: deque[Future[tuple[_Tally, float]]] = deque()
    first = 0
    size = _FIRST_CHUNK
    aim = 0.0
    room = 2 * (os.cpu_count() or 1) + 2
    try:
        while first < rounds or waiting:
            while executor and first < rounds and len(waiting) < room:
                waiting.append(
                    executor.submit(_chunk, game, seed, first, min(size, rounds - first))
                )
                first += size
            if executor:
                tally, seconds = waiting[0].result()
                waiting.popleft()
            else:
                tally, seconds = _chunk(game, seed, first, min(size, rounds - first))
                first += size
            # Where even the first chunk is slow, that is mostly overhead, which larger ones share.
            aim = aim or max(_CHUNK_SECONDS, 4 * seconds)
            growth = min(8, aim / max(seconds, 1e-6))
            size = min(max(_FIRST_CHUNK, int(sum(tally.counts) * growth)), _LARGEST_CHUNK)
            yield tally
    finally:
        for future in waiting:
            future.cancel()


def _chunk(game: Slot | Distribution, seed: int, first: int, rounds: int) -> tuple[_Tally, float]:
    player = _rounds.player(game)
    start = time.thread_time()
    pays, scale = player.play(_stream.round_keys(seed, first, rounds))
    seconds = time.thread_time() - start
    # From here on the numbers are Python's, which cannot overflow.
    found = np.unique(pays[pays > 0], return_counts=True)
    values = [0, *found[0].tolist()]
    counts = [rounds - int(found[1].sum()), *found[1].tolist()]
    paid = list(map(mul, values, counts))
    squares = list(map(mul, values, paid))
    ends = [1, *(bisect_left(values, edge * scale) for edge in _EDGES), None]
    parts = [slice(*pair) for pair in zip([0, *ends], ends, strict=False)]
    return _Tally(
        tuple(sum(counts[part]) for part in parts),
        tuple(Fraction(sum(paid[part]), scale) for part in parts),
        Fraction(sum(squares), scale**2),
        Fraction(sum(map(mul, values, squares)), scale**3),
        Fraction(values[-1], scale),
    ), seconds


def _summary(game: Slot | Distribution, seed: int, total: _Tally) -> Simulation:
    n = sum(total.counts)
    mean = Fraction(sum(total.paid)) / n
    variance = float((total.squares - n * mean**2) / max(1, n - 1))
    third = float(total.cubes / n - 3 * mean * total.squares / n + 2 * mean**3)
    # Rounds that all paid alike do not make the RTP certain: the rules then give the spread.
    reach = margin(math.sqrt(variance or _skew.known_moments(game)[0]), n)
    return Simulation(
        rounds=n,
        seed=seed,
        seeds=_SEEDS,
        rtp=float(mean),
        rtp_interval=(max(0.0, float(mean) - reach), float(mean) + reach),
        hit_rate=(n - total.counts[0]) / n,
        warning=_skew.warning(game, n, variance, third),
        std_dev=math.sqrt(variance),
        largest=float(total.largest),
        distribution=tuple(
            PayBand(*band, count / n, float(paid / n))
            for band, count, paid in zip(_BANDS, total.counts, total.paid, strict=True)
            if count
        ),
    )
