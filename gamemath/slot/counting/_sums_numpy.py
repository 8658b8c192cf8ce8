"""The sum of two independent pays, in arrays. An FFT would be quicker, and lose the far tail."""

from typing import Any

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

_Array = NDArray[Any]
# Products this small stay on one thread. On a busy machine, threads spend their time waiting.
_BLOCK = 96
_BATCH = 24
_TINY = 1e-150  # a product of smaller chances would underflow, which is very slow


def plus(
    few: dict[int, float], many: dict[int, float], top: int, step: int, by_blocks: bool
) -> dict[int, float]:
    """The measure of min(few + many, top). Every pay below the top is a multiple of the step."""
    points = -(-top // step)  # those below the top
    (x, x_over), (y, y_over) = (_dense(each, top, step) for each in (few, many))
    size = min(points, len(x) + len(y) - 1)
    below = _by_blocks(x, y, size) if by_blocks else _by_shifts(x, y, size)
    at_least = np.append(np.cumsum(y[::-1])[::-1], 0)
    needed = np.minimum(min(points, len(x) + len(y)) - np.arange(len(x)), len(y))
    over = (x * at_least[needed]).sum() + x_over * (y.sum() + y_over) + x.sum() * y_over
    places = np.flatnonzero(below)
    total = dict(zip([i * step for i in places.tolist()], below[places].tolist(), strict=True))
    return {**total, top: float(over)} if over else total


def _dense(measure: dict[int, float], top: int, step: int) -> tuple[_Array, float]:
    places = np.array([pay // step if pay < top else -1 for pay in measure])
    chances = np.fromiter(measure.values(), float, len(measure))
    kept = (places >= 0) & (chances > _TINY)
    return np.bincount(places[kept], chances[kept], 1), chances[places < 0].sum()


def _by_shifts(x: _Array, y: _Array, size: int) -> _Array:
    total = np.zeros(size)
    for i in np.flatnonzero(x):
        total[i : i + len(y)] += x[i] * y[: size - i]
    return total


def _by_blocks(x: _Array, y: _Array, size: int) -> _Array:
    """The same sums as products of matrices, which numpy does some ten times as fast."""
    rows = np.pad(y, (0, -len(y) % (_BLOCK * _BATCH))).reshape(-1, _BATCH, _BLOCK)
    blocks = -(-size // _BLOCK)
    total = np.zeros((blocks + _BATCH, _BLOCK))
    windows = sliding_window_view(np.pad(x, (_BLOCK - 1, 2 * _BLOCK)), _BLOCK)
    for shift in range(min(blocks, len(x) // _BLOCK + 2)):
        band = np.ascontiguousarray(windows[shift * _BLOCK : (shift + 1) * _BLOCK][::-1])
        part = (rows[: -(-(blocks - shift) // _BATCH)] @ band).reshape(-1, _BLOCK)
        total[shift : shift + len(part)] += part
    return total.ravel()[:size]
