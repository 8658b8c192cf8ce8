"""Diagrams of mechanisms, in plain HTML and SVG: a wheel, pots and a flow."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from fractions import Fraction
from html import escape

from gamemath._inputs import InputError, Real
from gamemath._views import palette
from gamemath._views.format import number, written
from gamemath._views.parts import Labelled, Picture, Sheet, literal

# A pot of coins, in the proportions that diagrams.css gives it.
_WIDE = 100
_TALL = 180
_MOST_COINS = 6000  # in a pot with room for more, they are too small to tell apart


@dataclass(frozen=True)
class Pots(Picture):
    """Pots that fill. Each has what it holds, the threshold that switches it on, and its brim.

    A pot is grey while it is off, and otherwise gold unless it is in `colors`. A threshold of 0
    is not drawn. `source` is the wording of a coin that is poured into them all. With `largest`,
    each pot's volume is to scale with its brim, and a brim of that much or more fills the picture.
    With `coins`, a pot holds a coin for each unit, and has a scale up its side.
    """

    pots: Mapping[str, tuple[Real, Real, Real]]
    _: KW_ONLY
    colors: Mapping[str, str] = field(default_factory=dict)
    places: int = 1
    source: str = ""
    largest: Real | None = None
    coins: bool = False

    def _color(self, label: str) -> str:
        held, threshold, _ = self.pots[label]
        return palette.checked(self.colors.get(label, "gold")) if held >= threshold else "grey"

    def _drawn(self) -> str:
        brims = [brim for _, _, brim in self.pots.values()]
        if not brims or min(*brims, 1 if self.largest is None else self.largest) <= 0:
            raise InputError(f"{self.title!r} needs at least one pot, and sizes above 0.")
        pots = "".join(map(self._pot, self.pots))
        poured = self._poured() if self.source else ""
        kind = "gm-pots gm-coins" if self.coins else "gm-pots"  # verbatim
        return f'<div class="{kind}">{poured}<ul>{pots}</ul></div>'

    def _pot(self, label: str) -> str:
        held, threshold, brim = self.pots[label]
        at, mark = (max(0, min(1, float(level / brim))) for level in (held, threshold))
        size = min(1, float(brim / (self.largest or brim))) ** (1 / 3)
        coins = _coins(float(held), float(brim)) + _scale(float(brim)) if self.coins else ""
        switch = ""
        if threshold:
            switch = f"<em>{'On' if held >= threshold else 'Off'}</em>"
            switch += f"<small><span>Threshold: {number(threshold, self.places)}</span></small>"
        return (
            f'<li class="gm-{self._color(label)}" '
            f'style="--gm-at:{at:.1%};--gm-mark:{mark:.1%};--gm-size:{size:.3f}">'
            f"<b>{escape(label)}</b><strong>{number(held, self.places)}</strong>"
            f"<div><i>{coins}{switch}</i></div></li>"
        )

    def _poured(self) -> str:
        """The coin, with a stream to each pot that is as wide as the pot's share."""
        total = sum(abs(float(held)) for held, _, _ in self.pots.values()) or 1
        streams = ""
        for index, (label, (held, _, _)) in enumerate(self.pots.items()):
            x = 100 * (index + 0.5) / len(self.pots)
            width = 30 * max(0, float(held)) / total
            streams += (
                f'<path class="gm-{self._color(label)}" stroke-width="{width:.1f}" '
                f'd="M50 3C50 7 {x:.1f} 4 {x:.1f} 10"/>'
            )
        svg = '<svg viewBox="0 0 100 10" preserveAspectRatio="none" aria-hidden="true">'
        return f'<div class="gm-poured">{svg}{streams}</svg><b>{escape(self.source)}</b></div>'

    def _held(self) -> Sheet:
        return [
            [label, float(held), number(held, self.places)]
            for label, (held, _, _) in self.pots.items()
        ]

    def _sheet(self) -> Sheet:
        if not any(threshold for _, threshold, _ in self.pots.values()):
            return [[self.title], ["Pot", "Holds", "Shown as"], *self._held()]
        rows = [[label, float(held), float(mark)] for label, (held, mark, _) in self.pots.items()]
        return [[self.title], ["Pot", "Holds", "Threshold"], *rows]


def _coins(held: float, brim: float) -> str:
    """A heap with a coin for each unit. A row is a dotted line, whose round dots are its coins."""
    held = max(0, min(held, brim))
    if brim > _MOST_COINS:
        height = _TALL * held / brim
        heap = f'<rect y="{_TALL - height:.2f}" width="{_WIDE}" height="{height:.2f}"/>'
    else:
        in_a_row = max(1, round(math.sqrt(brim * _WIDE / _TALL)))
        across = _WIDE / (in_a_row + 0.5)  # every other row is shifted by half a coin
        up = _TALL * in_a_row / max(brim, 1)
        rows = ""
        for row, below in enumerate(range(0, round(held), in_a_row)):
            count = min(in_a_row, round(held) - below)
            x = across * (1 if row % 2 else 0.5)
            y = _TALL - up * (row + 0.5)
            rows += f"M{x:.2f} {y:.2f}h{across * (count - 0.5):.2f}"
        look = f'stroke-width="{0.96 * min(across, up):.2f}" stroke-dasharray="0 {across:.4f}"'
        heap = f'<path {look} d="{rows}"/>'
    return f'<svg viewBox="0 0 {_WIDE} {_TALL}" aria-hidden="true">{heap}</svg>'


def _scale(brim: float) -> str:
    """Up to four marks at round levels, as on a measuring jug."""
    power = 10.0 ** math.floor(math.log10(brim / 5))
    step = next(lead * power for lead in (1, 2, 5, 10) if 5 * lead * power >= brim)
    levels = [k * step for k in range(1, 5) if k * step < 0.95 * brim]
    return "".join(
        f'<span aria-hidden="true" style="bottom:{level / brim:.1%}">{number(level)}</span>'
        for level in levels
    )


@dataclass(frozen=True)
class Wheel(Labelled):
    """A wheel whose sectors are drawn to true scale, with each one's share listed beside it.

    `turned`, from 0 to 1, says how far round from the first sector the pointer rests. Pots can
    stand `beside` it, under its title, and the list then goes beneath the wheel. The sector that is
    `marked` has its name at the rim, so that it can be found however thin it is.
    """

    _: KW_ONLY
    turned: Real = 0
    half: bool = True
    beside: Pots | None = None
    marked: str = ""

    def _shares(self) -> dict[str, tuple[float, str]]:
        total = float(sum(self.values.values()))
        if total <= 0 or min(self.values.values()) < 0:
            raise InputError(f"The wheel {self.title!r} needs values of 0 or more, not all 0.")
        return {
            k: (float(v) / total, written(v / total, True, self.places))
            for k, v in self.values.items()
        }

    def _drawn(self) -> str:
        if self.marked and self.marked not in self.values:
            raise InputError(f"The wheel {self.title!r} has no {self.marked!r} to mark.")
        turn = -float(self.turned)
        sectors = key = name = ""
        for index, (label, (share, shown)) in enumerate(self._shares().items()):
            color = self._color(label, index)
            if share:
                sectors += f'<path class="gm-{color}" d="{_sector(turn, turn + share)}"/>'
            if label == self.marked:
                name = _name_at_the_rim(label, turn + share / 2)
            turn += share
            key += f'<li class="gm-{color}"><span>{escape(label)}</span><b>{shown}</b></li>'
        frame = '<circle class="gm-rim" r="104"/><circle r="17"/>'
        frame += '<path class="gm-pointer" d="M-13-126h26L0-92z"/>'
        svg = f'<svg viewBox="-110 -130 220 240" aria-hidden="true">{sectors}{frame}{name}</svg>'
        wheel = f'<div class="gm-wheel">{svg}<ul>{key}</ul></div>'
        return f'<div class="gm-pair">{wheel}{self.beside._drawn()}</div>' if self.beside else wheel

    def _sheet(self) -> Sheet:
        pots = self.beside._held() if self.beside else []
        return super()._sheet() + pots


def _on_the_wheel(turn: float, radius: float) -> tuple[float, float]:
    """The point that is so far round from the top, clockwise."""
    return radius * math.sin(math.tau * turn), -radius * math.cos(math.tau * turn)


def _name_at_the_rim(name: str, turn: float) -> str:
    """A sector's name, at the end of a stroke that points to it."""
    (x1, y1), (x2, y2), (x, y) = (_on_the_wheel(turn, radius) for radius in (101, 118, 132))
    return (
        f'<line x1="{x1:z.1f}" y1="{y1:z.1f}" x2="{x2:z.1f}" y2="{y2:z.1f}"/>'
        f'<text x="{x:z.1f}" y="{y:z.1f}">{escape(name)}</text>'
    )


def _sector(start: float, end: float) -> str:
    """An SVG path, as two arcs because one arc cannot make a whole turn."""
    points = [_on_the_wheel(turn, 100) for turn in (start, (start + end) / 2, end)]
    a, b, c = (f"{x:z.3f} {y:z.3f}" for x, y in points)
    return f"M0 0L{a}A100 100 0 0 1 {b}A100 100 0 0 1 {c}Z"


@dataclass(frozen=True)
class Flow(Picture):
    """Boxes joined by arrows. Each step is what its arrow says, its box's name, and its value.

    Bytes are drawn as tiles, a `Fraction` as a place between 0 and 1, and text as it is.
    """

    steps: Sequence[tuple[str, str, str | bytes | Fraction]]

    def _drawn(self) -> str:
        items = ""
        for how, name, value in self.steps:
            inside = literal(_written(value))
            if isinstance(value, bytes):
                inside = f'<span class="gm-bytes">{" ".join(f"<i>{b}</i>" for b in value)}</span>'
            elif isinstance(value, Fraction):
                inside += f'<span class="gm-scale" style="--gm-at:{float(value):.1%}"></span>'
            items += (
                f"<li><small>{escape(how)}</small><div><b>{escape(name)}</b>{inside}</div></li>"
            )
        return f'<ol class="gm-flow">{items}</ol>'

    def _sheet(self) -> Sheet:
        rows = [[how, name, _written(value)] for how, name, value in self.steps]
        return [[self.title], ["Step", "It gives", "Value"], *rows]


def _written(value: str | bytes | Fraction) -> str:
    if isinstance(value, bytes):
        return " ".join(map(str, value))
    return number(value, 8) if isinstance(value, Fraction) else value
