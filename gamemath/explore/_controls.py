"""Controls. A front end holds each one's setting as text, and the control reads that text."""

import json
import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from fractions import Fraction
from html import escape
from itertools import product, zip_longest
from typing import Any

from gamemath._inputs import InputError, between, exact, whole
from gamemath._inputs.frozen import settle
from gamemath._views.format import with_unit
from gamemath._views.parts import Part, Sheet
from gamemath._views.symbols import called

_MOST_STOPS = 56  # so that each is some pixels wide on a phone, and the site can store its view
# Round numbers along one decade of a log scale, in hundredths: from the finest to the coarsest.
_DECADES = [
    [*range(100, 200, 5), *range(200, 500, 10), *range(500, 1000, 25)],
    [*range(100, 200, 10), 200, 220, 250, 280, *range(300, 1000, 50)],
    [100, 120, 150, 180, *range(200, 500, 50), *range(500, 1000, 100)],
    [100, 120, 150, 200, 250, *range(300, 1000, 100)],
    [100, 150, 200, 300, 500, 700],
    [100],
]


class Control:
    """What every control can do."""

    label: str
    start: Any
    more: bool

    def _read(self, typed: Any) -> Any:
        """Turn what the front end holds into what the explainer's function receives."""
        raise NotImplementedError

    def _typed(self, value: Any) -> Any:
        """The reverse of `_read`."""
        return str(value)

    def _exported(self, typed: Any) -> str:
        """What an export says of a setting."""
        return str(typed)

    def _described(self) -> dict[str, Any]:
        """The control as plain data, for a front end to draw."""
        return vars(self) | {"kind": type(self).__name__, "start": self._typed(self.start)}


@dataclass(frozen=True)
class Slider(Control):
    """A number between two ends, with a box for typing an exact value.

    With a whole `step` the function receives an int, and otherwise a float. With `percent`
    the reader sees 96.5 where the function sees 0.965.

    The handle rests on round numbers, or on the `stops` given. Without a `start` it starts low.

    A count can be played: `play` gives it buttons to step to its next stop and to run, and says how
    fast the count first rises in a run, each second. On a log scale a run then gathers speed.

    This and any other control lies under the card's "More" if it is given `more=True`.
    """

    label: str
    low: float
    high: float
    _: KW_ONLY
    start: float = math.nan
    step: float | None = None
    log: bool = False
    unit: str = ""
    percent: bool = False
    play: float = 0
    stops: Sequence[float] = ()
    more: bool = False

    def __post_init__(self) -> None:
        if not self.low < self.high or (self.log and self.low <= 0):
            raise InputError(
                f"The slider {self.label!r} runs from {self.low} to {self.high}. "
                "Give the lower end first, and keep it above 0 on a log scale."
            )
        if self.step is not None and self.step <= 0:
            raise InputError(f"The step of {self.label!r} is {self.step}. Use a number above 0.")
        if self.play and not self._whole:
            raise InputError(f"{self.label!r} cannot be played, as it is no count. Give step=1.")
        if math.isnan(self.start):
            settle(self, start=self.low)
        for value in (self.start, *self.stops):
            self._read(self._typed(value))

    @property
    def _unit(self) -> str:
        return "%" if self.percent else self.unit

    @property
    def _whole(self) -> bool:
        return self.step is not None and self.step % 1 == 0 and not self.percent

    def _read(self, typed: str) -> float:
        name = f"“{self.label}”"
        scale = 100 if self.percent else 1
        text = typed.strip().removesuffix(self._unit)
        text = (text.strip("xX×") if self.unit == "×" else text).strip()
        if text.endswith("%"):
            raise InputError(f"{name} is {text[:40]}, but it is not a percentage. Leave out the %.")
        if self._whole:
            return whole(text, name, int(self.low), int(self.high))
        return float(between(text, name, exact(self.low) * scale, exact(self.high) * scale) / scale)

    def _typed(self, value: float | Fraction) -> str:
        return f"{float(exact(value, self.label) * (100 if self.percent else 1)):.15g}"

    def _described(self) -> dict[str, Any]:
        return super()._described() | {"unit": self._unit, "stops": self._stops()}

    def _exported(self, typed: Any) -> str:
        return with_unit(self._typed(self._read(typed)), self._unit)

    def _stops(self) -> list[str]:
        """The round numbers at which the handle comes to rest."""
        if self.stops:
            return [self._typed(stop) for stop in sorted({self.start, *self.stops})]
        low = exact(self.low)
        high = exact(self.high)
        for scale in self._scales(low, high):
            stops = {Fraction(round(x)) if self._whole else x for x in scale}
            stops = {stop for stop in stops if low < stop < high}
            if len(stops) <= _MOST_STOPS:
                break
        return [self._typed(stop) for stop in sorted({low, exact(self.start), high} | stops)]

    def _scales(self, low: Fraction, high: Fraction) -> Iterator[list[Fraction]]:
        if self.log:
            powers = range(math.floor(math.log10(low)), math.floor(math.log10(high)) + 1)
            first = [Fraction(11, 10)]  # a multiplier's first steps above 1 matter most
            for decade in _DECADES:
                yield first + [m * Fraction(10) ** (power - 2) for power in powers for m in decade]
        else:
            fine = Fraction(10) ** math.floor(math.log10((high - low) / 100))
            for power, lead in product(range(400), (1, 2, 5)):
                step = exact(self.step or fine) * lead * 10**power
                if (high - low) / step <= _MOST_STOPS + 2:
                    yield [
                        k * step for k in range(math.ceil(low / step), math.floor(high / step) + 1)
                    ]


@dataclass(frozen=True)
class Seed(Control):
    """A "New draw" button that moves a simulation on to its next seed. The box is under "More"."""

    label: str = "Seed"
    _: KW_ONLY
    start: int = 1
    more: bool = False

    def _read(self, typed: str) -> int:
        return whole(typed, f"“{self.label}”", 0, 999_999_999)


@dataclass(frozen=True)
class Choice(Control):
    """One of a few options: a list of names, or a mapping from each name to its wording.

    `sets` gives, under an option's name, the numbers that other controls take when it is chosen.
    """

    label: str
    options: Sequence[str] | Mapping[str, str]
    _: KW_ONLY
    start: str = ""
    sets: Mapping[str, Mapping[str, float]] = field(default_factory=dict)
    more: bool = False

    def __post_init__(self) -> None:
        settle(self, start=self._read(self.start or next(iter(self.options), "")))

    def _described(self) -> dict[str, Any]:
        return super()._described() | {"options": self._wordings()}

    def _exported(self, typed: Any) -> str:
        return self._wordings()[typed]

    def _wordings(self) -> dict[str, str]:
        options = self.options
        return dict(options) if isinstance(options, Mapping) else {name: name for name in options}

    def _read(self, typed: str) -> str:
        if typed not in self.options:
            known = ", ".join(self.options)
            raise InputError(f"“{self.label}” is {typed[:40]!r}. Choose one of: {known}.")
        return typed


@dataclass(frozen=True)
class Text(Control):
    """Text, passed on exactly as typed.

    A `secret` is never stored, and stays out of shared links until the reader asks. `unless` names
    a figure that, when it is not 0, shows that the text is no secret after all. With `keep` the
    text's earlier versions are kept too, and with `download` it can be saved under that name.
    `private` text is kept on the device, but is never put in a link. With `example`, a paste
    replaces the book's own text, and a button clears the box. A `hidden` text has no box: the view
    sets it, by an answer or an `Offer`.

    Boxes of several explainers hold one text if their `shared` names one of them, as "bench.game"
    does. A box whose text an `Offer` writes `into` another is emptied when that one next changes.
    """

    label: str
    _: KW_ONLY
    start: str = ""
    lines: int = 1
    longest: int = 2000
    secret: bool = False
    keep: bool = False
    download: str = ""
    unless: str = ""
    private: bool = False
    shared: str = ""
    into: str = ""
    example: bool = False
    hidden: bool = False
    more: bool = False

    def _exported(self, typed: Any) -> str:
        return "withheld" if self.secret else str(typed)  # wording

    def _read(self, typed: str) -> str:
        if len(typed) > self.longest:
            raise InputError(
                f"“{self.label}” has {len(typed):,} characters. Use at most {self.longest:,}."
            )
        return typed


@dataclass(frozen=True)
class Weights(Control):
    """A slider for each stop of each reel. The function receives a list of weights for each reel.

    A weight can be typed up to `high`. `Beside` puts a note by each, and `note` says what that is.
    """

    label: str
    symbols: Sequence[Sequence[str]]
    _: KW_ONLY
    start: Sequence[Sequence[int]]
    high: int = 999
    note: str = ""
    more: bool = False

    def __post_init__(self) -> None:
        self._read(self._typed(self.start))

    def _read(self, typed: Sequence[Sequence[str]]) -> list[list[int]]:
        wanted = [len(reel) for reel in self.symbols]
        given = [len(reel) for reel in typed]
        if given != wanted:
            raise InputError(f"“{self.label}” has reels of {given} weights. Give {wanted}.")
        return [[self._one(w, r, s) for s, w in enumerate(reel)] for r, reel in enumerate(typed)]

    def _one(self, typed: str, reel: int, stop: int) -> int:
        return whole(typed, f"The weight of {self._place(reel, stop)}", 0, self.high)

    @property
    def _reach(self) -> int:
        """The weight at the far end of a slider."""
        return min(self.high, 10 * math.ceil(1.15 * max(map(max, self.start)) / 10))

    def _described(self) -> dict[str, Any]:
        return super()._described() | {"reach": self._reach}

    def _place(self, reel: int, stop: int) -> str:
        return f"reel {reel + 1}, stop {stop + 1} ({called(self.symbols[reel][stop])})"

    def _typed(self, value: Sequence[Sequence[int]]) -> list[list[str]]:
        return [[str(weight) for weight in reel] for reel in value]

    def _exported(self, typed: Any) -> str:
        return "; ".join(" ".join(reel) for reel in typed)


@dataclass(frozen=True)
class Beside(Part):
    """A short note for each stop of each reel, shown beside its slider in the named `Weights`."""

    control: str
    title: str
    notes: Sequence[Sequence[str]]

    def _html(self) -> str:
        return ""

    def _sheet(self) -> Sheet:
        rows = [[stop, *row] for stop, row in enumerate(zip_longest(*self.notes, fillvalue=""), 1)]
        return [[self.title], ["Stop", *(f"Reel {r + 1}" for r in range(len(self.notes)))], *rows]


@dataclass(frozen=True)
class HoldsSecret(Part):
    """A box has a secret in it by mistake, and so must stay out of links, data and storage."""

    control: str

    def _html(self) -> str:
        return f'<span hidden data-holds-secret="{self.control}"></span>'

    def _text(self) -> str:
        return ""


@dataclass(frozen=True)
class Edit(Part):
    """A button that opens the card's code for editing, on the site. Jupyter has no need of it."""

    label: str

    def _html(self) -> str:
        button = f'<button type="button" data-opens="code">{escape(self.label)}</button>'
        return f'<p class="gm-say gm-offer">{button}</p>'

    def _text(self) -> str:
        return ""


@dataclass(frozen=True)
class Offer(Part):
    """New text for some of the boxes: on a button with this label or, without one, at once."""

    texts: Mapping[str, str]
    label: str = ""

    def _html(self) -> str:
        texts = escape(json.dumps(dict(self.texts)))
        button = f'<button type="button" data-offer="{texts}">{escape(self.label)}</button>'
        return f'<p class="gm-say gm-offer"{" hidden" * (not self.label)}>{button}</p>'

    def _text(self) -> str:
        return f"[{self.label}]" if self.label else ""
