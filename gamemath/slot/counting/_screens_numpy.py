"""The count of `_screens`, in arrays, for five-reel games."""

import math
from random import Random
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from gamemath.slot.counting._budget import Budget
from gamemath.slot.counting._stages import Plan, Stage

_Array = NDArray[Any]
_CHUNK = 30_000  # states moved at once: few enough to stay in the processor's cache
_MOST_NUMBERS = 40_000_000  # in any one table


class _States(NamedTuple):
    prospects: _Array  # a row for each set of open prospects, padded with 0
    owner: _Array  # for each state, its row of prospects; sorted
    pay: _Array
    chance: _Array  # by number of scatters, and then by state


def count(made: Plan, budget: Budget) -> dict[tuple[int, int], float]:
    """The chance of each pair of line pays and scatters."""
    most_paid = sum(max(map(max, stage.paid)) for stage in made.stages) * len(made.prospects)
    rarest = sum(math.log10(min(s.weights)) - math.log10(sum(s.weights)) for s in made.stages)
    if most_paid >= 2**62 or rarest < -290:  # a pay would overflow, or a chance vanish
        raise budget.refusal()
    zero = np.zeros(1, np.int64)
    states = _States(np.array([[0, *made.prospects]]), zero, zero, np.eye(made.enough + 1, 1))
    for stage in made.stages:
        states = _draw(states, stage, budget)
    return {
        (made.certain + pay, scatters): chance
        for scatters, row in enumerate(states.chance.tolist())
        for pay, chance in zip(states.pay.tolist(), row, strict=True)
        if chance
    }


class _Moves(NamedTuple):
    """What a draw can do to each set of prospects, in order of the set that it leads to."""

    target: _Array
    source: _Array
    pay: _Array
    scatters: _Array
    chance: _Array


def _draw(states: _States, stage: Stage, budget: Budget) -> _States:
    pairs = len(states.prospects) * len(stage.weights)
    counts = len(states.chance)
    if pairs > _MOST_NUMBERS // 3:
        raise budget.refusal()
    budget.spend(pairs * (25 + states.prospects.shape[1]) // 10)
    prospects, moves = _moves(states.prospects, stage, budget)
    span = int(states.pay.max()) + int(moves.pay.max()) + 1
    if span * len(prospects) >= 2**63:
        raise budget.refusal()
    first = np.searchsorted(states.owner, np.arange(len(states.prospects) + 1))
    sizes = np.diff(first)[moves.source]
    budget.spend(int(sizes.sum()) * (6 + counts) // 10)
    cuts = np.flatnonzero(np.diff(np.cumsum(sizes) // _CHUNK)) + 1
    keys: list[_Array] = [np.zeros(0, np.int64)]
    tallies: list[_Array] = [np.zeros((counts, 0))]
    kept = 0
    for part in np.split(np.arange(len(sizes)), cuts):
        # Apply each move to every state of its source. A key is target × span + pay.
        move = np.repeat(part, sizes[part])
        starts = np.cumsum(sizes[part]) - sizes[part]
        state = np.arange(len(move)) + np.repeat(first[moves.source[part]] - starts, sizes[part])
        chance = states.chance.take(state, axis=1)
        chance *= moves.chance[move]
        key = moves.target[move] * span + moves.pay[move] + states.pay[state]
        _add_scatters(chance, moves.scatters[move])
        # The last target of the chunk before may go on in this one.
        cut = np.searchsorted(keys[-1], moves.target[part[0]] * span)
        found, where = _distinct(np.append(keys[-1][cut:], key))
        budget.spend(len(keys[-1]) - int(cut))
        carried, where = np.split(where, [len(keys[-1]) - cut])
        tally = np.array([np.bincount(where, row, len(found)) for row in chance])
        tally[:, carried] += tallies[-1][:, cut:]
        keys[-1:] = [keys[-1][:cut], found]
        tallies[-1:] = [tallies[-1][:, :cut].copy(), tally]
        kept += tallies[-2].size
        if kept + tally.size > _MOST_NUMBERS:
            raise budget.refusal()
    owner, pay = np.divmod(np.concatenate(keys), span)
    return _States(prospects, owner, pay, np.concatenate(tallies, axis=1))


def _add_scatters(chance: _Array, scatters: _Array) -> None:
    for extra in range(scatters.max()):
        these = np.flatnonzero(scatters > extra)
        before = chance[:, these]
        after = np.roll(before, 1, axis=0)
        after[0] = 0
        after[-1] += before[-1]  # the last row is for that many scatters or more
        chance[:, these] = after


def _moves(prospects: _Array, stage: Stage, budget: Budget) -> tuple[_Array, _Moves]:
    after, target = _following(prospects, np.array(stage.following), budget)
    order = _order(target)
    source, outcome = np.divmod(order, len(stage.weights))
    pay = _totals(np.array(stage.paid), prospects).ravel()[order]
    columns = (target[order], source, pay, np.array(stage.scatters, np.int8)[outcome])
    # Most symbols simply end every line that meets them, and so make the same move.
    new = np.flatnonzero(np.append(True, np.any([c[1:] != c[:-1] for c in columns], axis=0)))
    total = sum(stage.weights)
    chance = np.add.reduceat(np.array([w / total for w in stage.weights])[outcome], new)
    return after, _Moves._make([*(column[new] for column in columns), chance])


def _following(prospects: _Array, following: _Array, budget: Budget) -> tuple[_Array, _Array]:
    """The sets of prospects after a draw, and which one each old set and outcome lead to.

    A set is known by the sum of a random 128-bit mark for each member, which needs no sorting
    and no room. The chance that two different sets ever share a sum is below 1 in 10^20.
    """
    rng = Random(0)
    marks = [[0, *(rng.getrandbits(64) for _ in range(following.max()))] for _ in range(2)]
    low, high = (_totals(np.array(m, np.uint64)[following], prospects).ravel() for m in marks)
    order = _order((low >> np.uint64(25)).astype(np.int64))
    new = np.append(True, (np.diff(low[order]) != 0) | (np.diff(high[order]) != 0))
    target = np.empty(len(order), np.int64)
    target[order] = np.cumsum(new) - 1
    if np.count_nonzero(new) * prospects.shape[1] > _MOST_NUMBERS:
        raise budget.refusal()
    old, outcome = np.divmod(order[new], following.shape[1])
    after = np.sort(following.astype(np.int32)[prospects[old], outcome[:, None]], axis=1)
    widest = max(1, int(after.any(axis=0).sum()))
    return after[:, -widest:], target


def _order(keys: _Array) -> _Array:
    """A stable argsort. Sorting each key with its place in the low bits is several times faster."""
    bits = len(keys).bit_length()
    if int(keys.max()) >> (63 - bits):
        return np.argsort(keys, kind="stable")
    order: _Array = np.sort(keys << bits | np.arange(len(keys))) & (2**bits - 1)
    return order


def _distinct(keys: _Array) -> tuple[_Array, _Array]:
    """The different keys in order, and where each of the given ones is among them."""
    order = _order(keys)
    where = np.empty(len(keys), np.int64)
    keys = keys[order]
    new = np.append(True, keys[1:] != keys[:-1])
    where[order] = np.cumsum(new) - 1
    return keys[new], where


def _totals(table: _Array, prospects: _Array) -> _Array:
    """For each set of prospects and each outcome, the sum of a table over the set."""
    totals = np.zeros((len(prospects), table.shape[1]), table.dtype)
    step = max(1, 30_000 // table.shape[1])  # small enough to stay in the processor's cache
    for start in range(0, len(prospects), step):
        for column in prospects[start : start + step].T:
            totals[start : start + step] += table.take(column, axis=0)
    return totals
