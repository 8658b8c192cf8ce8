"""The chance of being ahead, for a bet with many pays. It needs numpy, and need not be read."""

import math
from collections.abc import Mapping
from typing import Any

from gamemath._inputs import InputError

_MOST_COINS = 2_000_000  # in the total stake
_MOST_WORK = 50_000_000  # coins times steps, beyond which it would seem to hang


def chances_ahead(bet: Mapping[Any, Any], step: int, steps: int) -> list[float]:
    import numpy as np

    stake = math.lcm(*(x.denominator for x in bet))  # in whole small coins
    size = stake * step * steps + 1
    if min(bet) < 0 or size > _MOST_COINS:
        raise InputError(
            f"{step * steps:,} rounds with pays from {min(bet)} in steps of 1/{stake} "
            f"cannot be counted. Use no negative pay, and at most {_MOST_COINS // stake:,} rounds."
        )
    if size * steps > _MOST_WORK:
        raise InputError(
            f"{steps:,} steps are too many. Use at most {_MOST_WORK // size:,} longer ones."
        )
    # Pays only add up, so a total beyond the whole session's stakes stays ahead for good.
    one_round = np.zeros(size)
    for pay, chance in bet.items():
        if pay * stake < size:
            one_round[int(pay * stake)] = chance
    padded = 1 << (2 * size).bit_length()
    transform = np.fft.rfft(one_round, padded)
    stretch = one_round
    for bit in f"{step:b}"[1:]:  # double the rounds, and add one more where the step has a 1
        stretch = np.fft.irfft(np.fft.rfft(stretch, padded) ** 2)[:size]
        if bit == "1":
            stretch = np.fft.irfft(np.fft.rfft(stretch, padded) * transform)[:size]
    transform = np.fft.rfft(stretch, padded)
    total = stretch
    chances = []
    for done in range(1, steps + 1):
        chances.append(max(0.0, 1 - float(total[: done * step * stake + 1].sum())))
        total = np.fft.irfft(np.fft.rfft(total, padded) * transform)[:size]
    return chances
