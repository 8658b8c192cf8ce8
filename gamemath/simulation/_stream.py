"""A simulation's random numbers: each is a function of the seed, the round and its place there.

The mixing is SplitMix64's. It is written out here, once for plain integers and once for arrays,
so that no release of Python or numpy can change it.
"""

import hashlib
from collections.abc import Callable
from itertools import count
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

STEP = 0x9E3779B97F4A7C15
_MIXES = ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB))
_WORD = 2**64
_SPARE = 2**48  # a draw that needs more words takes them from places this far apart


def word(key: int, place: int) -> int:
    """The 64-bit number at this place in SplitMix64's sequence from a key."""
    x = (key + (place + 1) * STEP) % _WORD
    for shift, factor in _MIXES:
        x = (x ^ x >> shift) * factor % _WORD
    return x ^ x >> 31


def seed_key(seed: int) -> int:
    return int.from_bytes(hashlib.sha256(str(seed).encode()).digest()[:8])


def below(n: int, key: int, place: int) -> int:
    """One of n equal slices of the words. A word past the last slice is thrown away."""
    size = max(1, -(-(n - 1).bit_length() // 64))
    places = count(place, _SPARE)
    width = _WORD**size // n
    while True:
        x = 0
        for _ in range(size):
            x = x << 64 | word(key, next(places))
        if x // width < n:
            return int(x // width)


def draws(key: int) -> Callable[[int], int]:
    """The draws of the round with this key, as `slot.play` takes them."""
    places = count()
    return lambda n: below(n, key, next(places))


def skip(keys: Array, places: Array) -> Array:
    """The keys whose sequences start so many places further on."""
    return np.asarray(keys + places.astype(np.uint64) * np.uint64(STEP))


def words(keys: Array, place: int) -> Array:
    """`word` for many keys. Unsigned arrays wrap round at 2^64, as the mixing needs."""
    x = keys + np.uint64((place + 1) * STEP % _WORD)
    spare = np.empty_like(x)
    for shift, factor in _MIXES:
        x ^= np.right_shift(x, np.uint64(shift), out=spare)
        x *= np.uint64(factor)
    x ^= np.right_shift(x, np.uint64(31), out=spare)
    return np.asarray(x)


def round_keys(seed: int, first: int, rounds: int) -> Array:
    start = np.full(rounds, seed_key(seed), np.uint64)
    return words(skip(start, np.arange(first, first + rounds, dtype=np.uint64)), 0)


def all_below(n: int, keys: Array, place: int) -> Array:
    """`below` for many keys."""
    if n == 1:
        return np.zeros(len(keys), np.int64)
    if n >= 2**63:
        return np.array([below(n, key, place) for key in keys.tolist()], object)
    found = words(keys, place)
    found //= np.uint64(_WORD // n)
    if int(found.max(initial=0)) >= n:
        for index in np.flatnonzero(found >= np.uint64(n)):
            found[index] = below(n, int(keys[index]), place)
    return found.view(np.int64)


class Weighted:
    """Draws one of some values, each as often as its weight."""

    def __init__(self, weights: list[int], values: Array) -> None:
        self.total = sum(weights)
        self.values = values
        self.edges = np.cumsum(np.array(weights, np.int64 if self.total < 2**63 else object))
        self.table = np.repeat(values, weights) if self.total <= 2**16 else None

    def draw(self, keys: Array, place: int) -> Array:
        drawn = all_below(self.total, keys, place)
        if self.table is not None:
            return self.table.take(drawn)
        return self.values.take(np.searchsorted(self.edges, drawn, side="right"))
