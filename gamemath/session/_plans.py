"""A plan for staking, and the classic ones."""

import math
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import Any

from gamemath._inputs import InputError, Real, whole


@dataclass(frozen=True)
class Plan:
    """A player with a memory. This one stakes 2 after a loss, and otherwise 1:

    >>> plan = Plan(
    ...     start=1,
    ...     stake=lambda memory, money: memory,
    ...     after=lambda memory, pay, money: 2 if pay < 1 else 1,
    ... )
    """

    start: Hashable
    """What the player remembers at first: a number, a tuple, or anything else hashable."""
    stake: Callable[[Any, Any], Any]
    """`stake(memory, money)` is the next stake, a whole number. 0 walks away."""
    after: Callable[[Any, Any, Any], Hashable]
    """`after(memory, pay, money)` is the next memory, from what a stake of 1 paid and the money
    that is now in hand."""

    def __post_init__(self) -> None:
        checked_memory(self.start)
        for name, rule in {"stake": self.stake, "after": self.after}.items():
            if not callable(rule):
                raise InputError(f"The plan's {name} is {rule!r:.40}. Give a function.")


def checked_memory(memory: Any) -> Hashable:
    try:
        hash(memory)
    except TypeError:
        raise InputError(
            f"The plan's memory is {memory!r:.40}, which is not hashable. Use a number or a tuple."
        ) from None
    return memory  # type: ignore[no-any-return]


def stake_of(plan: Plan, memory: Hashable, money: Real, limit: int | None) -> int:
    """What the plan stakes, cut to the table's limit and to the whole part of the money."""
    wanted = plan.stake(memory, money)
    if type(wanted) is not int or wanted < 0:
        wanted = whole(wanted, f"With {float(money):g} in hand, the plan's stake")
    return min(wanted, int(money), limit or wanted)


def remembered(memory: int, money: Real) -> int:
    return memory


def unchanged(memory: Hashable, pay: Real, money: Real) -> Hashable:
    return memory


def flat(first: int = 1) -> Plan:
    """Always the same stake."""
    return Plan(_first(first), remembered, unchanged)


def martingale(first: int = 1, limit: int | None = None) -> Plan:
    """Double after a loss. Start again after a win, or if the double passes the money or limit."""
    first = _first(first)

    def after(stake: int, pay: Real, money: Real) -> int:
        if pay == 1:
            return stake
        can_double = 2 * stake <= min(money, limit or money)
        return 2 * stake if pay < 1 and can_double else first

    return Plan(first, remembered, after)


def dalembert(first: int = 1) -> Plan:
    """Add the first stake after a loss. Take it off after a win, but never go below it."""
    first = _first(first)

    def after(stake: int, pay: Real, money: Real) -> int:
        if pay == 1:
            return stake
        return stake + first if pay < 1 else max(first, stake - first)

    return Plan(first, remembered, after)


def fibonacci(first: int = 1) -> Plan:
    """Along 1, 1, 2, 3, 5, … first stakes: one step on after a loss, and two back after a win."""
    first = _first(first)

    def stake(steps: int, money: Real) -> int:
        this = first
        following = first
        for _ in range(steps):
            this, following = following, this + following
        return this

    def after(steps: int, pay: Real, money: Real) -> int:
        if pay == 1:
            return steps
        return steps + 1 if pay < 1 else max(0, steps - 2)

    return Plan(0, stake, after)


def paroli(first: int = 1) -> Plan:
    """Double after a win, up to four first stakes. Otherwise start again."""
    first = _first(first)

    def after(stake: int, pay: Real, money: Real) -> int:
        if pay == 1:
            return stake
        return 2 * stake if pay > 1 and stake < 4 * first else first

    return Plan(first, remembered, after)


def labouchere(first: int = 1) -> Plan:
    """From the list 1, 2, 3, 4, in first stakes, stake its two ends. Stop when it is empty.

    A win strikes them out, and a loss adds their sum to the list.
    """
    first = _first(first)

    def stake(line: tuple[int, ...], money: Real) -> int:
        return line[0] + line[-1] if len(line) > 1 else sum(line)

    def after(line: tuple[int, ...], pay: Real, money: Real) -> tuple[int, ...]:
        if pay == 1:
            return line
        return line[1:-1] if pay > 1 else (*line, stake(line, money))

    return Plan((first, 2 * first, 3 * first, 4 * first), stake, after)


def bold(goal: int, pay: Real = 2) -> Plan:
    """Stake all the money, or just what a win at this pay needs to reach the goal."""
    if pay <= 1:
        raise InputError(f"The pay is {pay}. Use one above 1, as in 2 for even money.")

    def stake(memory: None, money: Real) -> int:
        return max(0, math.ceil((goal - money) / (pay - 1)))

    return Plan(None, stake, unchanged)


def _first(first: int) -> int:
    return whole(first, "The first stake", 1)
