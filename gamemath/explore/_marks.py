"""The marks that a chart is built from."""

import math
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass
from itertools import pairwise
from typing import Any

from gamemath._inputs import InputError, Real
from gamemath._views import palette
from gamemath.distribution import Distribution

_Values = Sequence[Real]


@dataclass(frozen=True, kw_only=True)
class Mark:
    """What every mark has. The book's colours are blue, orange, green, purple, gold and grey.

    A `label` is drawn on the chart. A mark is scenery unless it has a `name`, which says what its
    values are: only then is it read out at a tap, and listed in the card's data.
    """

    label: str = ""
    color: str = "blue"
    name: str = ""

    def _data(self) -> dict[str, Any]:
        raise NotImplementedError

    def _pack(self, kind: str, **columns: _Values) -> dict[str, Any]:
        floats = {name: self._floats(values) for name, values in columns.items()}
        if len({len(values) for values in floats.values()}) > 1:
            sizes = " and ".join(f"{len(values)} {name}" for name, values in floats.items())
            raise InputError(f"{self._name()} has {sizes} values. Give as many of each.")
        named = {"name": self.name} if self.name else {}
        look = {"label": self.label, "color": palette.checked(self.color)}
        return {"kind": kind, **look, **named, **floats}

    def _floats(self, values: _Values) -> list[float]:
        floats = list(map(float, values))
        if not all(map(math.isfinite, floats)):
            raise InputError(f"{self._name()} has a value that is not finite. Leave it out.")
        return floats

    def _name(self) -> str:
        return f"The mark {type(self).__name__} {self.label}".strip()


@dataclass(frozen=True)
class Line(Mark):
    """A line through points. One that can `grow` is drawn from its start when a count is played."""

    x: _Values
    y: _Values
    _: KW_ONLY
    dashed: bool = False
    grow: bool = False

    def _data(self) -> dict[str, Any]:
        return self._pack("line", x=self.x, y=self.y) | {"dashed": self.dashed, "grow": self.grow}


@dataclass(frozen=True)
class Curve(Mark):
    """The graph of a function, across the x axis or only `over` a range of it.

    It has a gap wherever the function is undefined.
    """

    function: Callable[[Any], Real]
    _: KW_ONLY
    dashed: bool = False
    over: tuple[Real, Real] | None = None

    def _along(self, xs: _Values) -> list[Line]:
        stretches: list[dict[Real, float]] = [{}]
        faults = []
        for x in xs:
            try:
                y = float(self.function(x))
            except (ArithmeticError, TypeError, ValueError) as fault:
                faults.append(fault)
                y = math.nan
            if math.isfinite(y):
                stretches[-1][x] = y
            elif stretches[-1]:
                stretches.append({})
        if len(faults) == len(xs):  # then it is a slip, and no gap
            raise faults[0]
        drawn = [stretch for stretch in stretches if stretch]
        return [
            Line(
                list(stretch),
                list(stretch.values()),
                label=self.label if stretch is drawn[-1] else "",
                color=self.color,
                name=self.name,
                dashed=self.dashed,
            )
            for stretch in drawn
        ]


class Step(Line):
    """A line that holds each value until the next x."""

    def _data(self) -> dict[str, Any]:
        return super()._data() | {"kind": "step"}


@dataclass(frozen=True)
class Lines(Mark):
    """Many faint lines over the same x values: a crowd. As data each has its name and a number."""

    x: _Values
    ys: Sequence[_Values]
    _: KW_ONLY
    numbers: Sequence[int] = ()

    def _data(self) -> dict[str, Any]:
        ys = [self._pack("line", x=self.x, y=y)["y"] for y in self.ys]
        numbers = {"numbers": list(self.numbers or range(1, len(ys) + 1))} if self.name else {}
        return self._pack("lines", x=self.x) | {"ys": ys, **numbers}


def players(
    paths: Sequence[_Values],
    x: _Values = (),
    *,
    between: tuple[Real, Real] = (-math.inf, math.inf),
) -> list[Mark]:
    """A thin line for each player, with a dot at its end: blue if that is above its start.

    A line stops where it reaches either end of `between`. Without `x`, a step is one round.
    As data the lines are Player 1, Player 2 and so on.
    """
    low = between[0] + 1e-9
    high = between[1] - 1e-9
    alike: dict[tuple[str, int], dict[int, _Values]] = defaultdict(dict)
    for number, path in enumerate(paths, 1):
        out = (n for n, y in enumerate(path, 1) if not low < y < high)
        steps = next(out, len(path))
        color = "blue" if path[steps - 1] > path[0] + 1e-9 else "orange"
        alike[color, steps][number] = path[:steps]
    marks: list[Mark] = []
    for (color, steps), group in sorted(alike.items(), key=lambda item: item[0], reverse=True):
        xs = (x if len(x) else range(steps))[:steps]
        ys = list(group.values())
        marks.append(Lines(xs, ys, color=color, name="Player", numbers=list(group)))
        marks.append(Points([xs[-1]] * len(ys), [y[-1] for y in ys], color=color, size=3.5))
    return marks


@dataclass(frozen=True)
class Points(Mark):
    """Dots. `size` is their radius in pixels. With `grow` they wait for a line that grows."""

    x: _Values
    y: _Values
    _: KW_ONLY
    size: float = 4
    grow: bool = False

    def _data(self) -> dict[str, Any]:
        return self._pack("points", x=self.x, y=self.y) | {"size": self.size, "grow": self.grow}


@dataclass(frozen=True)
class Dot(Mark):
    """The one point that the controls have chosen. `drag` names the slider that its x sets."""

    x: Real
    y: Real
    _: KW_ONLY
    color: str = "orange"
    drag: str = ""

    def _data(self) -> dict[str, Any]:
        return self._pack("points", x=[self.x], y=[self.y]) | {"size": 6, "drag": self.drag}


@dataclass(frozen=True)
class Band(Mark):
    """The shaded area between two curves."""

    x: _Values
    low: _Values
    high: _Values

    def _data(self) -> dict[str, Any]:
        return self._pack("band", x=self.x, low=self.low, high=self.high)


class Spans(Band):
    """An upright stroke from low to high at each x: an interval, say."""

    def _data(self) -> dict[str, Any]:
        return super()._data() | {"kind": "spans"}


@dataclass(frozen=True)
class Bars(Mark):
    """Upright bars centred on x. `width` is in the units of x, and `shift` moves them sideways."""

    x: _Values
    y: _Values
    _: KW_ONLY
    width: float | None = None
    shift: float = 0

    @classmethod
    def of(cls, distribution: Distribution, **options: Any) -> "Bars":
        """A bar for each outcome, as tall as its chance."""
        return cls(distribution.outcomes, distribution.chances, **options)

    def _data(self) -> dict[str, Any]:
        data = self._pack("bars", x=self.x, y=self.y)
        gap = min((b - a for a, b in pairwise(sorted(set(data["x"])))), default=1)
        half = float(self.width or 0.8 * gap) / 2
        left = [x + self.shift - half for x in data["x"]]
        return data | {"left": left, "right": [edge + 2 * half for edge in left]}


@dataclass(frozen=True, kw_only=True)
class Rule(Mark):
    """A labelled line across the chart, at one x or one y.

    `drag` names the slider that it sets: to its place or, for a y below 0, to its depth.
    """

    x: Real | None = None
    y: Real | None = None
    color: str = "grey"
    drag: str = ""

    def _data(self) -> dict[str, Any]:
        if self.x is not None and self.y is None:
            return self._pack("rule", x=[self.x]) | {"drag": self.drag}
        if self.y is not None and self.x is None:
            return self._pack("rule", y=[self.y]) | {"drag": self.drag}
        raise InputError(f"{self._name()} has x={self.x} and y={self.y}. Give just one of them.")


@dataclass(frozen=True)
class Box(Mark):
    """A rectangle over a range of x and a range of y, with its label in it or else beside it.

    As data it is a range of y at its middle x, or the other way round if the y axis has names.
    """

    x: tuple[Real, Real]
    y: tuple[Real, Real]

    def _data(self) -> dict[str, Any]:
        (left, right) = sorted(self.x)
        (low, high) = sorted(self.y)
        return self._pack(
            "box", x=[(left + right) / 2], left=[left], right=[right], low=[low], high=[high]
        )


@dataclass(frozen=True)
class Label(Mark):
    """Words on the chart itself, on one `side` of a point: above, below, left or right."""

    text: str
    x: Real
    y: Real
    _: KW_ONLY
    side: str = "above"

    def _data(self) -> dict[str, Any]:
        if self.side not in ("above", "below", "left", "right"):
            raise InputError(
                f"The label {self.text!r} has side={self.side!r}. Use above, below, left or right."
            )
        place = self._floats([self.x, self.y])
        return self._pack("label") | {"label": self.text, "at": place, "side": self.side}
