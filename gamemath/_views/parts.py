"""A view, and its parts that are words and numbers. Each part writes its own HTML."""

import base64
import io
import math
import re
import sys
from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from html import escape
from itertools import takewhile
from numbers import Real as AnyNumber
from typing import Any, Literal

from gamemath._inputs import InputError, Real
from gamemath._views import format as _format
from gamemath._views import palette
from gamemath._views.formulas import worded
from gamemath._views.symbols import label_html, labelled

Sheet = list[list[Any]]  # a title, a header, then rows
_NONE = "none"  # wording
_TIME_UNITS = {"hours": "hours", "days": "days"}  # wording


class Part:
    """What every part of a view can do."""

    _is_picture = False

    def _html(self) -> str:
        raise NotImplementedError

    def _text(self) -> str:
        """The part as plain text."""
        title, *rows = self._sheet()
        return "\n".join([*filter(None, title), *(" | ".join(map(cell, row)) for row in rows)])

    def _check(self) -> str:
        """What nbval compares besides that text."""
        return ""

    def _sheet(self) -> Sheet:
        """The part's data, for a table or a CSV. Empty if it has none."""
        return []


def cell(value: Any) -> str:
    """A table's cell as text."""
    if value is None:
        return ""
    if isinstance(value, AnyNumber) and not isinstance(value, bool):
        return _format.number(float(value))
    return value if isinstance(value, str) else str(value)


def plain(value: Any) -> Any:
    """A table's cell as something that JSON can hold."""
    if isinstance(value, AnyNumber) and not isinstance(value, bool) and math.isfinite(value):
        return float(value)
    return cell(value)


def caption(title: str) -> str:
    """The title above a chart, a picture or a table."""
    return f'<div class="gm-title">{worded(title)}</div>' if title else ""


def literal(text: str) -> str:
    """A hash or a seed, which a browser must not translate."""
    return f'<samp translate="no">{escape(text)}</samp>'


@dataclass(frozen=True)
class Picture(Part):
    """A drawing under a title. Two that are `half` share a row on a wide page."""

    title: str
    _: KW_ONLY
    half: bool = False
    _is_picture = True

    def _drawn(self) -> str:
        raise NotImplementedError

    def _html(self) -> str:
        inside = caption(self.title) + self._drawn()
        return f'<div class="gm-block{" gm-half" * self.half}">{inside}</div>'


@dataclass(frozen=True)
class Figure(Part):
    """A key number, shown large. `text` replaces the usual way of writing the value."""

    key: str
    label: str
    value: Real | None
    _: KW_ONLY
    percent: bool = False
    places: int | None = None
    unit: str = ""
    text: str = ""
    note: str = ""

    def _shown(self) -> str:
        if self.text or self.value is None:
            return self.text or _NONE
        return _format.written(self.value, self.percent, self.places)

    def _unit(self) -> str:
        return _format.with_unit(self._shown(), self.unit).removeprefix(self._shown())

    def _row(self) -> list[Any]:
        return [self.label, plain(self.value), self._shown() + self._unit(), self.note]

    def _html(self) -> str:
        value = "" if self.value is None else repr(float(self.value))
        unit = escape(self._unit())
        long = " gm-long" if len(self._shown()) > 9 else ""
        return (
            f'<div class="gm-figure" data-figure="{escape(self.key)}" data-value="{value}">'
            f'<span class="gm-figure-label">{worded(self.label)}</span>'
            f'<span class="gm-figure-value{long}">{escape(self._shown())}<small>{unit}</small>'
            f'</span><span class="gm-figure-note">{worded(self.note)}</span></div>'
        )

    def _text(self) -> str:
        return f"{self.label}: {self._shown()}{self._unit()}"

    def _check(self) -> str:
        return "" if self.value is None else f"{self.key} = {_format.steady(self.value, 7)}"


@dataclass(frozen=True, kw_only=True)
class Time(Figure):
    """A key figure that is a time in hours or in days. It is shown in the unit that suits it."""

    unit: Literal["hours", "days"] = "hours"

    def _words(self) -> list[str]:
        if self.text or self.value is None:
            return [self.text or _NONE, _TIME_UNITS[self.unit]]
        return _format.duration(self.value * (24 if self.unit == "days" else 1)).split()

    def _shown(self) -> str:
        return self._words()[0]

    def _unit(self) -> str:
        return " " + self._words()[1]

    def _row(self) -> list[Any]:
        return [f"{self.label} (in {_TIME_UNITS[self.unit]})", *super()._row()[1:]]


def Chance(key: str, label: str, value: Real, *, places: int | None = None) -> Figure:
    """A key figure that is a chance: a percentage, with its "1 in so many" beneath."""
    return Figure(key, label, value, percent=True, places=places, note=_format.one_in(value))


@dataclass(frozen=True)
class _Sentence(Part):
    text: str

    def _html(self) -> str:
        return f'<p class="gm-say">{worded(self.text)}</p>'

    def _text(self) -> str:
        return self.text


@dataclass(frozen=True)
class Note(_Sentence):
    """A sentence set apart in a colour: a verdict, say, or a warning."""

    color: str = "orange"

    def _html(self) -> str:
        return f'<p class="gm-note gm-{palette.checked(self.color)}">{worded(self.text)}</p>'


@dataclass(frozen=True)
class Table(Part):
    """Rows under a header. A `folded` table opens on a tap; a `prose` table's cells wrap."""

    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[Any]]
    _: KW_ONLY
    folded: bool = False
    prose: bool = False

    def _html(self) -> str:
        rows = [[cell(value) for value in row] for row in self.rows]
        for number, row in enumerate(rows, 1):
            if len(row) != len(self.header):
                raise InputError(
                    f"Row {number} of the table {self.title!r} has {len(row)} cells. "
                    f"Give it {len(self.header)}, as the header has."
                )
        # Columns of numbers are set flush right, so that their digits line up.
        align = [
            ' class="gm-words"' if self.prose or _wordy([row[i] for row in rows]) else ""
            for i in range(len(self.header))
        ]

        def line(tag: str, texts: Sequence[str]) -> str:
            shown = map(label_html if tag == "th" else labelled, texts)
            cells = zip(align, shown, strict=True)
            return "<tr>" + "".join(f"<{tag}{a}>{html}</{tag}>" for a, html in cells) + "</tr>"

        table = (
            f'<div class="gm-scroll" tabindex="0" role="group" aria-label="{escape(self.title)}">'
            f'<table class="gm-table"><thead>{line("th", self.header)}</thead>'
            f"<tbody>{''.join(line('td', row) for row in rows)}</tbody></table></div>"
        )
        if self.folded:
            summary = f"<summary>{worded(self.title)}</summary>"
            return f'<details class="gm-fold">{summary}{table}</details>'
        return f'<div class="gm-block">{caption(self.title)}{table}</div>'

    def _sheet(self) -> Sheet:
        return [[self.title], list(self.header), *([plain(v) for v in row] for row in self.rows)]


def _wordy(column: list[str]) -> bool:
    numeric = sum(bool(re.match(r"[−+±×-]?\d|[–—-]?$", text)) for text in column)
    return 2 * numeric < len(column) or any(len(text) > 24 for text in column)


@dataclass(frozen=True)
class Steps(Part):
    """Numbered steps, each a label and a value. Long values such as hashes wrap."""

    title: str
    steps: Sequence[tuple[str, Any]]

    def _html(self) -> str:
        items = "".join(
            f"<li><span>{labelled(label)}</span>{literal(cell(value))}</li>"
            for label, value in self.steps
        )
        return f'<div class="gm-block">{caption(self.title)}<ol class="gm-steps">{items}</ol></div>'

    def _sheet(self) -> Sheet:
        return [[self.title], ["Step", "Value"], *([s, cell(v)] for s, v in self.steps)]


@dataclass(frozen=True)
class Labelled(Picture):
    values: Mapping[str, Real]
    _: KW_ONLY
    colors: Mapping[str, str] = field(default_factory=dict)
    places: int | None = None

    def _shares(self) -> dict[str, tuple[float, str]]:
        """Each label's number, and how that is shown."""
        raise NotImplementedError

    def _color(self, label: str, index: int = 0) -> str:
        return palette.checked(self.colors.get(label, list(palette.COLORS)[index % 6]))

    def _text(self) -> str:
        return "\n".join([self.title, *(f"{k}: {text}" for k, (_, text) in self._shares().items())])

    def _sheet(self) -> Sheet:
        rows = [[label, *pair] for label, pair in self._shares().items()]
        return [[self.title], ["Part", "Value", "Shown as"], *rows]


@dataclass(frozen=True, kw_only=True)
class Shares(Labelled):
    """A labelled bar for each value. Giving `high` holds the scale still as the values move."""

    percent: bool = True
    unit: str = ""
    high: float | None = None

    def _shares(self) -> dict[str, tuple[float, str]]:
        return {
            label: (
                float(x),
                _format.with_unit(_format.written(x, self.percent, self.places), self.unit),
            )
            for label, x in self.values.items()
        }

    def _drawn(self) -> str:
        longest = max([self.high or 0, *(abs(float(v)) for v in self.values.values())]) or 1
        rows = "".join(
            f'<li class="gm-{self._color(label)}"><span>{labelled(label)}</span>'
            f'<i><i style="width:{100 * abs(value) / longest:.2f}%"></i></i>'
            f"<b>{escape(shown)}</b></li>"
            for label, (value, shown) in self._shares().items()
        )
        return f'<ul class="gm-shares">{rows}</ul>'


class _Drawing(Part):
    """A matplotlib figure, or the axes of one, as it looked when its view was made."""

    _is_picture = True

    def __init__(self, drawn: Any) -> None:
        figure = drawn.figure
        image = io.BytesIO()
        figure.savefig(image, format="png", dpi=125, bbox_inches="tight")
        if "matplotlib.pyplot" in sys.modules:  # or Jupyter would show it again, at every move
            sys.modules["matplotlib.pyplot"].close(figure)
        self._source = "data:image/png;base64," + base64.b64encode(image.getvalue()).decode()

    def _html(self) -> str:
        image = f'<img class="gm-drawing" alt="A figure" src="{self._source}">'
        return f'<div class="gm-block">{image}</div>'

    def _text(self) -> str:
        return "[A figure]"


class More:
    """Further figures and parts of a view. They lie under its "More" until a reader asks."""

    def __init__(self, *parts: Part | str) -> None:
        self._parts = parts


def _sorted_out(parts: Sequence[object]) -> tuple[list[Figure], list[Part]]:
    """The figures, and the other parts."""
    figures = list[Figure]()
    others = list[Part]()
    for part in parts:
        if isinstance(part, Figure):
            figures.append(part)
        elif isinstance(part, Part | str):
            others.append(_Sentence(part) if isinstance(part, str) else part)
        elif hasattr(getattr(part, "figure", None), "savefig"):
            others.append(_Drawing(part))
        else:
            raise InputError(
                f"A view cannot show {str(part)[:40]!r}. Put it in a Figure, Table or Chart."
            )
    return figures, others


class View:
    """What an explainer shows: the picture that it opens with, key figures, then the other parts.

    A plain string is a sentence, and `More` folds parts away. In Jupyter a matplotlib figure is a
    part too. `basis` says how the numbers were got:
    exact, simulated (with rounds, seed and interval), quoted, or resting on an assumption.
    """

    def __init__(self, *parts: Part | str | More, basis: str = "") -> None:
        figures, others = _sorted_out([p for p in parts if not isinstance(p, More)])
        further = _sorted_out([p for more in parts if isinstance(more, More) for p in more._parts])
        picture = list(takewhile(lambda part: part._is_picture, others))
        # The places on a card, from the top down.
        self._slots: dict[str, Sequence[Part]] = {
            "picture": picture,
            "figures": figures,
            "parts": others[len(picture) :],
            "more-figures": further[0],
            "more-parts": further[1],
        }
        self._figures = figures + further[0]
        self._parts = others + further[1]
        self._basis = basis
        if len(self.figures) < len(self._figures):
            keys = ", ".join(figure.key for figure in self._figures)
            raise InputError(f"The figures' keys are {keys}. Give each a key of its own.")

    @property
    def figures(self) -> dict[str, float | None]:
        """The unrounded value of each key figure."""
        return {f.key: None if f.value is None else float(f.value) for f in self._figures}

    @property
    def charts(self) -> list[Any]:
        """Its charts, each of which can `plot` itself on matplotlib axes."""
        return [part for part in self._parts if hasattr(part, "plot")]

    def _figures_html(self) -> str:
        return "".join(figure._html() for figure in self._figures)

    def _basis_html(self) -> str:
        return f'<p class="gm-basis">{worded(self._basis)}</p>' if self._basis else ""

    def _sheets(self) -> list[Sheet]:
        rows = [figure._row() for figure in self._figures]
        figures = [["Key figures"], ["Figure", "Value", "Shown as", "Note"], *rows] if rows else []
        return [sheet for sheet in (figures, *(p._sheet() for p in self._parts)) if sheet]

    def _sentences(self) -> list[str]:
        said = [part.text for part in self._parts if isinstance(part, _Sentence)]
        return list(filter(None, [*said, self._basis]))

    def _check(self) -> str:
        """The unrounded figures and a total of each chart's values, for nbval to compare."""
        return "\n".join(filter(None, (part._check() for part in (*self._figures, *self._parts))))

    def __repr__(self) -> str:
        texts = [part._text() for part in (*self._figures, *self._parts)]
        return "\n".join(filter(None, [*texts, self._basis]))
