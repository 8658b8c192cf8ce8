"""Charts. The ranges and ticks are settled here, so that both front ends draw the same thing."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import KW_ONLY, dataclass
from html import escape
from typing import Any

from gamemath._inputs import InputError, Real
from gamemath._inputs.languages import OWN
from gamemath._views.format import number, percent, steady, with_unit
from gamemath._views.formulas import worded
from gamemath._views.parts import Part, Sheet, caption
from gamemath.explore._marks import Curve, Mark

_SELF_LABELLED = ("rule", "box", "label")  # the kinds of mark that need no place in the key


@dataclass(frozen=True)
class Axis:
    """An axis. Give both ends to hold it still; an end left out follows the data.

    `ticks` replaces the usual ticks with a label for each chosen value. With `whole`, ticks
    fall on whole numbers only. With `names` the ticks are categories, by which data is listed.
    """

    label: str
    low: Real | None = None
    high: Real | None = None
    _: KW_ONLY
    log: bool = False
    percent: bool = False
    unit: str = ""
    whole: bool = False
    ticks: Mapping[Any, str] | None = None
    names: bool = False

    @classmethod
    def chance(cls, label: str = "Chance", high: Real = 1) -> "Axis":
        """An axis of chances, in percent from 0."""
        return cls(label, -0.02 * high, 1.02 * high, percent=True)

    def _samples(self, over: tuple[Real, Real] | None) -> list[float]:
        """The places at which to work out a curve."""
        start, end = over or (self.low, self.high)
        if start is None or end is None:
            raise InputError(f"A Curve needs both ends of the axis {self.label!r}. Give them.")
        low = float(start)
        high = float(end)
        shares = [i / 60 for i in range(60)]
        places = [low * (high / low) ** t if self.log else low + (high - low) * t for t in shares]
        return sorted({round(x) if self.whole else x for x in [*places, high]})

    def _read_off(self, at: float) -> str:
        """A value as a reader would read it off this axis."""
        if self.names:
            return str(self._exported(at))
        return percent(at) if self.percent else with_unit(number(at), self.unit)

    def _exported(self, at: float) -> float | str:
        """A value, or the name of its category."""
        if not (self.names and self.ticks):
            return at
        return " ".join(self.ticks[min(self.ticks, key=lambda place: abs(place - at))].split())

    def _data(self, values: list[float]) -> dict[str, Any]:
        values = [v for v in values if v > 0] if self.log else values
        low = min(values, default=1) if self.low is None else float(self.low)
        high = max(values, default=1) if self.high is None else float(self.high)
        if self.log and low <= 0:
            raise InputError(f"The log axis {self.label!r} starts at {low}. Start it above 0.")
        if high <= low + abs(low) * 1e-9:
            high = low * 10 if self.log else low + (abs(low) or 1)
        margin = (high / low) ** 0.04 if self.log else (high - low) * 0.04
        if self.low is None and low != 0:
            low = low / margin if self.log else low - margin
        if self.high is None:
            high = high * margin if self.log else high + margin
        if self.ticks is not None:
            ticks = [(float(at), text) for at, text in self.ticks.items() if low <= at <= high]
        else:
            ticks = [(at, self._write(at)) for at in self._places(low, high)]
        label = f"{self.label} (log scale)" if self.log else self.label
        scale = {"low": low, "high": high, "log": self.log, "ticks": ticks}
        return scale | {
            "label": self.label if "log scale" in self.label else label,
            "name": self.label,
            "unit": "%" if self.percent else self.unit,
            "percent": self.percent,
            "names": self.names,
        }

    def _places(self, low: float, high: float) -> list[float]:
        if self.log and high / low >= 8:
            powers = range(math.floor(math.log10(low)), math.ceil(math.log10(high)) + 1)
            leads = (1, 2, 5) if high / low < 200 else (1,)
            places = [float(f"{m}e{p}") for p in powers[:: len(powers) // 9 + 1] for m in leads]
            return [at for at in places if low <= at <= high]
        rough = max((high - low) / 6, 1 if self.whole else 1e-300)
        power = 10.0 ** math.floor(math.log10(rough))
        step = next(m * power for m in (1, 2, 5, 10) if m * power >= rough * 0.999)
        first = math.ceil(low / step - 1e-9)
        last = math.floor(high / step + 1e-9)
        return [k * step for k in range(first, last + 1)]

    def _write(self, at: float) -> str:
        at *= 100 if self.percent else 1
        if 1e6 <= abs(at) < 1e9:
            text = number(at / 1e6) + "M" if OWN.group == 3 else _in_words(at)
        else:
            text = number(at).removeprefix("1 × ").replace("−1 × ", "−")
        return with_unit(text, "%" if self.percent else self.unit)


def _in_words(value: float) -> str:
    """A large number by the greatest of this edition's words that counts whole groups of digits."""
    words = {
        x: word for word, x in reversed(OWN.scales.items()) if (math.log10(x) - 3) % OWN.group == 0
    }
    scale = max(x for x in words if x <= abs(value))
    return f"{number(value / scale)} {words[scale]}"


class Chart(Part):
    """Marks on two axes. An axis may be given as just its label.

    `alt` says in words what the chart shows. Two `half` charts share a row on a wide page.
    """

    _is_picture = True

    def __init__(
        self,
        title: str,
        *marks: Mark,
        x: Axis | str,
        y: Axis | str,
        alt: str = "",
        half: bool = False,
    ) -> None:
        for mark in marks:
            if not isinstance(mark, Mark):
                raise InputError(
                    f"The chart {title!r} cannot draw {str(mark)[:40]!r}. Use a mark, such as Line."
                )
        self._axes = across, up = [Axis(axis) if isinstance(axis, str) else axis for axis in (x, y)]
        drawn = []
        for mark in marks:
            pieces = mark._along(across._samples(mark.over)) if isinstance(mark, Curve) else [mark]
            drawn += [piece._data() for piece in pieces]
        xs = [v for m in drawn for key in ("x", "left", "right") for v in m.get(key, ())]
        ys = [v for m in drawn for key in ("y", "low", "high") for v in m.get(key, ())]
        ys += [end(row) for m in drawn for row in m.get("ys", ()) if row for end in (min, max)]
        ys += [0.0 for m in drawn if m["kind"] == "bars"]
        self._title = title
        self._half = half
        both = f"{up.label} against {across.label}"
        axes = both if up.label and across.label else up.label or across.label
        sentences = [*filter(None, [f"Chart: {title}", axes]), alt]
        self._alt = f"{OWN.stop} ".join(sentences).rstrip()
        self._data: dict[str, Any] = {"x": across._data(xs), "y": up._data(ys), "marks": drawn}
        for data in drawn:
            data["direct"] = self._ends_at_the_edge(data)

    def plot(self, ax: Any = None) -> Any:
        """Draw the chart on matplotlib axes, or on pyplot's current ones, and return them."""
        from gamemath.explore import _matplotlib

        return _matplotlib.plot(self, ax)

    def _ends_at_the_edge(self, mark: dict[str, Any]) -> bool:
        """Whether a mark is a labelled line whose label could stand in the right margin."""
        if mark["kind"] not in ("line", "step") or not mark["label"] or not mark["x"]:
            return False
        x = self._data["x"]
        y = self._data["y"]
        scale: Any = math.log if x["log"] else float
        across = scale(max(mark["x"][-1], x["low"])) - scale(x["low"])
        reaches = 0.9 <= across / (scale(x["high"]) - scale(x["low"])) <= 1.001
        return bool(reaches and y["low"] <= mark["y"][-1] <= y["high"] and len(mark["label"]) <= 32)

    def _html(self, picture: str = "") -> str:
        """A frame of fixed height, for a front end to draw in."""
        key = "".join(
            f'<li class="gm-{m["color"]} gm-key-{"dashed" if m.get("dashed") else m["kind"]}'
            f'{" gm-direct" * m["direct"]}">{worded(m["label"])}</li>'
            for m in self._data["marks"]
            if m["label"] and m["kind"] not in _SELF_LABELLED
        )
        key = f'<ul class="gm-key">{key}</ul>' if key else ""
        return (
            f'<div class="gm-block gm-chart{" gm-half" * self._half}">{caption(self._title)}{key}'
            f'<div class="gm-plot" role="img" aria-label="{escape(self._alt)}">{picture}</div>'
            "</div>"
        )

    def _text(self) -> str:
        return f"[Chart: {self._title}]"

    def _check(self) -> str:
        # nbval skips images, so a total of the drawn heights stands guard over the picture.
        marks = self._data["marks"]
        rows = [mark.get(key, ()) for mark in marks for key in ("y", "low", "high")]
        rows += [row for mark in marks for row in mark.get("ys", ())]
        values = [abs(value) for row in rows for value in row]
        return f"{self._title}: {len(values)} values, size {steady(math.fsum(values), 6)}"

    def _points(self) -> Iterator[tuple[str, float | None, float | None]]:
        """Each value of each mark that is named as data, with the name of its series."""
        for mark in self._data["marks"]:
            name = mark.get("name")
            if not name or mark["kind"] == "label":
                continue
            if mark["kind"] == "box" and self._axes[1].names:
                middle = (mark["low"][0] + mark["high"][0]) / 2
                yield f"{name} (low)", mark["left"][0], middle
                yield f"{name} (high)", mark["right"][0], middle
                continue
            if "ys" in mark:
                numbered = zip(mark["numbers"], mark["ys"], strict=True)
                series = {f"{name} {number}": ys for number, ys in numbered}
            elif "low" in mark:
                series = {f"{name} (low)": mark["low"], f"{name} (high)": mark["high"]}
            else:
                series = {name: mark.get("y", [None])}
            for label, ys in series.items():
                yield from ((label, x, y) for x, y in zip(mark.get("x", [None]), ys, strict=True))

    def _sheet(self) -> Sheet:
        rows = []
        for name, *place in self._points():
            on_axes = list(zip(self._axes, place, strict=True))
            values = [None if at is None else axis._exported(at) for axis, at in on_axes]
            shown = [axis._read_off(at) for axis, at in on_axes if at is not None]
            rows.append([name, *values, " → ".join(shown)])
        header = [f"{a.label} (share of 1)" if a.percent else a.label for a in self._axes]
        return [[self._title], ["Series", *header, "Shown as"], *rows] if rows else []
