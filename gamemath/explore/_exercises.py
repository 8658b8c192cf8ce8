"""Checking a function that a reader has written."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from copy import deepcopy
from textwrap import shorten
from typing import Any

from gamemath._views.parts import Note
from gamemath.distribution import Distribution
from gamemath.explore._explainer import show

_KINDS = {float: "one number", list: "a list", dict: "a distribution"}  # wording


def check(
    function: Callable[..., Any],
    right: Callable[..., Any],
    cases: Sequence[Sequence[Any]],
    *,
    hints: Mapping[str, Callable[..., Any]] | None = None,
    within: float = 1e-6,
) -> bool:
    """Try a reader's function on each case's arguments, show what is wrong, and say if it passed.

    It must give the number, list or distribution that `right` gives, each number to the share
    `within`. A dictionary of chances will do for a distribution. Each of the `hints` is shown if
    the reader's result is the one that its function gives.

    >>> check(lambda m: 1 / m, lambda m: 0.965 / m, [[2]], hints={"Use the RTP.": lambda m: 1 / m})
    Not yet. <lambda>(2) gives 0.5, and should give 0.4825. Use the RTP.
    False
    """
    for case in cases:
        fault = _fault(function, right, case, hints or {}, within)
        if fault:
            show(Note(f"Not yet. {fault}"))
            return False
    show(Note(f"Right, in all {len(cases)} cases." if len(cases) != 1 else "Right.", "green"))
    return True


def _fault(
    function: Callable[..., Any],
    right: Callable[..., Any],
    case: Sequence[Any],
    hints: Mapping[str, Callable[..., Any]],
    within: float,
) -> str:
    call = f"{function.__name__}({', '.join(shorten(repr(x), 50, placeholder='…') for x in case)})"
    wanted = _plain(right(*case))
    try:
        result = function(*deepcopy(case))  # it may change a list that it is given
    except Exception as error:
        return f"{call} stops with {type(error).__name__}: {error}"
    if result is None or result is ...:
        return f"{call} gives nothing. Fill in the function, and end it with return."
    given = _plain(result)
    if type(given) is not type(wanted):
        kind = _KINDS.get(type(wanted), type(wanted).__name__)
        return f"{call} gives a {type(result).__name__}, and should give {kind}."
    if _agree(given, wanted, within):
        return ""
    fitting = (text for text, model in hints.items() if _agree(given, _plain(model(*case)), within))
    hint = next(fitting, "")
    return f"{call} gives {_written(given)}, and should give {_written(wanted)}. {hint}".strip()


def _plain(result: Any) -> Any:
    """A number as a float, any sequence as a list, and a distribution as its outcomes' chances."""
    if isinstance(result, Distribution):
        result = {outcome: result.chance(outcome) for outcome in result.outcomes}
    if isinstance(result, Mapping):
        return {_outcome(key): _plain(chance) for key, chance in result.items() if chance != 0}
    if isinstance(result, str):
        return result
    if isinstance(result, Iterable) and getattr(result, "shape", None) != ():
        return [_plain(each) for each in result]
    try:
        return float(result)
    except (TypeError, ValueError, OverflowError):
        return result


def _outcome(outcome: Any) -> Any:
    """So that 0.1 + 0.2 and 3/10 are one outcome."""
    number = _plain(outcome)
    return float(f"{number:.12g}") if isinstance(number, float) else outcome


def _agree(given: Any, wanted: Any, within: float) -> bool:
    if type(given) is not type(wanted):
        return False
    if isinstance(wanted, float):
        return math.isclose(given, wanted, rel_tol=within, abs_tol=1e-12)
    if isinstance(wanted, list):
        pairs = zip(given, wanted, strict=False)
        return len(given) == len(wanted) and all(_agree(a, b, within) for a, b in pairs)
    if isinstance(wanted, dict):
        outcomes = given.keys() | wanted.keys()
        return all(_agree(given.get(x, 0.0), wanted.get(x, 0.0), within) for x in outcomes)
    return bool(given == wanted)


def _written(result: Any) -> str:
    if isinstance(result, list):
        return shorten(f"[{', '.join(map(_written, result))}]", 160, placeholder=" …]")
    if isinstance(result, dict):
        pairs = ", ".join(f"{_written(key)}: {_written(value)}" for key, value in result.items())
        return shorten("{" + pairs + "}", 160, placeholder=" …")
    return f"{result:.6g}" if isinstance(result, float) else repr(result)
