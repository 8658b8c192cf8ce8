"""Controls as ipywidgets' `interact` takes them: (1, 500), a list of options, True, 3 or "text"."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from numbers import Real
from typing import Any

from gamemath._inputs import InputError
from gamemath.explore._controls import Choice, Control, Slider, Text


@dataclass(frozen=True, kw_only=True)
class _AnyOf(Choice):
    """A choice whose function receives the option itself, of whatever kind it is."""

    values: Mapping[str, Any] = field(default_factory=dict)

    def __post_init__(self) -> None:
        Choice._read(self, self.start)

    def _read(self, typed: str) -> Any:
        return self.values[super()._read(typed)]

    def _typed(self, value: Any) -> str:
        return next((name for name, each in self.values.items() if each == value), str(value))

    def _described(self) -> dict[str, Any]:
        return super()._described() | {"kind": "Choice", "values": None}


def control(name: str, given: Any, default: Any) -> Control:
    """The control that is meant. It starts at its parameter's `default`, if that is not None."""
    if isinstance(given, Control):
        return given
    if isinstance(given, str):
        return Text(name, start=given)
    if isinstance(given, bool):
        return _any_of(name, [True, False], given)
    if isinstance(given, int | float):
        ends = (0, 1) if given == 0 else sorted((-given, 3 * given))
        return _slider(name, (*map(type(given), ends),), given)
    is_a_range = isinstance(given, tuple) and len(given) in (2, 3)
    if is_a_range and all(isinstance(number, Real) for number in given):
        return _slider(name, given, default)
    if isinstance(given, list | tuple | range | Mapping) and given:
        return _any_of(name, given, default)
    raise InputError(f"{name} is {given!r:.40}. Give it a range such as (1, 500), or a Slider.")


def _slider(name: str, numbers: tuple[Any, ...], start: Any) -> Slider:
    low, high, *steps = numbers
    are_whole = all(isinstance(number, int) for number in numbers)
    step = steps[0] if steps else 1 if are_whole else None
    if start is None:
        start = low + (high - low) / 2 // step * step if step else (low + high) / 2
    return Slider(name, low, high, start=start, step=step)


def _any_of(name: str, options: Any, start: Any) -> Choice:
    pairs = options.items() if isinstance(options, Mapping) else ((x, x) for x in options)
    values = {str(label): value for label, value in pairs}
    first = next((label for label, value in values.items() if value == start), next(iter(values)))
    return _AnyOf(name, list(values), start=first, values=values)
