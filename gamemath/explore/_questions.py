"""Questions that check an answer at once, and a curve to guess before it is shown."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from gamemath._inputs import InputError, Real, exact
from gamemath._inputs.languages import LANGUAGES, SCALES
from gamemath._inputs.numbers import plain, read
from gamemath._views.format import number, percent, with_unit
from gamemath.explore._chart import Chart

UNREADABLE = "Type a number, such as 0.25, 1/4 or 25%. Use a point for decimals."
WRONG = "Not yet. Have another go."
_NO_SIGN = "Nearly. If that is a percentage, add the %."
_CLOSE = "Close. Check the working, and keep more digits."


_ZERO = "|".join(plain(word) for language in LANGUAGES.values() for word in language.zero)
_STOPS = "".join(language.stop for language in LANGUAGES.values())
_THAT_IS = "|".join(language.that_is for language in LANGUAGES.values())
_COUNTED = r" [a-z\u0900-\u0963]{2,}$"  # the thing counted, as in "16 outcomes"


def _names(unit: str) -> list[str]:
    """Every way of writing a unit, in every edition's language."""
    known = [
        (name, others.split(",")) for x in LANGUAGES.values() for name, others in x.units.items()
    ]
    english = unit if unit in dict(known) else next((n for n, o in known if unit in o), unit)
    return [english, *(other for name, others in known if name == english for other in others)]


@dataclass(frozen=True)
class Question:
    """A number to find. The first range that holds an answer gives its verdict, reply and kind.

    The kinds are "right", "hint-0" and so on, "percent", "close", "wrong" and "unreadable".
    """

    ranges: list[tuple[float, float, bool, str, str]]
    unit: str

    @property
    def endings(self) -> list[tuple[str, float]]:
        """Each thing that may follow the number, longest first, and what it multiplies that by."""
        unit = plain(self.unit).lower().removesuffix("s")
        own = SCALES.get(unit, 1)  # the unit itself may be a billion
        names = _names(unit or "x")
        found = {"": 1.0, **dict.fromkeys(_names("%"), 0.01)}
        for word, scale in {"": own, **SCALES}.items():
            for name in ["", *names, *(name + "s" for name in names)]:
                found[f"{word} {name}".strip()] = scale / own
        found |= {word: scale / own for word, scale in SCALES.items()}
        return sorted(found.items(), key=lambda pair: -len(pair[0]))

    @property
    def tidyings(self) -> list[tuple[str, str]]:
        """Patterns and what replaces them, one after another, until the answer can be read."""
        found = [(f" ?[{_STOPS}]$", ""), (f"^(?:{_ZERO})(?= |$)", "0")]
        found.append((f", (?:{_THAT_IS}) .*", ""))
        return found if self.unit else [*found, (_COUNTED, "")]

    def check(self, typed: str) -> tuple[bool, str]:
        return self._judge(typed)[:2]

    def kind(self, typed: str) -> str:
        return self._judge(typed)[2]

    def _judge(self, typed: str) -> tuple[bool, str, str]:
        text = " ".join(plain(typed).lower().split())
        for pattern, replacement in self.tidyings:
            text = re.sub(pattern, replacement, text)
            value = self._value(text)
            if value is not None:
                found = (each[2:] for each in self.ranges if each[0] <= value <= each[1])
                return next(found, (False, WRONG, "wrong"))
        return False, UNREADABLE, "unreadable"

    def _value(self, text: str) -> float | None:
        for ending, scale in self.endings:
            typed_number = read(text.removesuffix(ending)) if text.endswith(ending) else None
            if typed_number is not None and abs(typed_number) < 1e300:
                return float(typed_number) * scale
        return None


@dataclass(frozen=True)
class Poll:
    """Options to choose from, each with its reply."""

    replies: dict[str, str]
    answer: str

    def check(self, option: str) -> tuple[bool, str]:
        right = option == self.answer
        return right, f"{'Yes.' if right else 'No.'} {self.replies[option]}"


@dataclass(frozen=True)
class Guess:
    """A chart whose curves are hidden until the reader has drawn their own."""

    chart: Chart
    reply: str
    basis: str


def question(
    answer: Real,
    hints: Mapping[Any, str],
    chance: bool,
    unit: str,
    within: float,
    places: int | None = None,
) -> Question:
    """Work out the range of answers that earns each reply."""

    def near(value: Real, share: float = within, slack: float = 0) -> tuple[float, float]:
        slack += abs(float(value)) * max(share, 1e-9) + 1e-300
        return float(value) - slack, float(value) + slack

    shown = percent(answer, places) if chance else with_unit(number(answer, places), unit)
    if places is not None:
        digit = 10.0 ** -(places + 2 * chance)
        right = [near(round(answer / digit) * digit, 0, digit / 2)]
    elif within != 0.005:
        right = [near(answer)]
    else:
        right = [near(value, share) for value, share in _good_enough(answer)]
    if chance and answer > 0:  # as in "1 in 5.18"
        right.append(near(1 / float(f"{1 / float(answer):.3g}"), 0))
    ranges = [(low, high, True, f"Right: {shown}.", "right") for low, high in right]
    for place, (mistake, hint) in enumerate(hints.items()):
        if any(low <= mistake <= high for low, high in right):
            raise InputError(f"The mistake {mistake} would count as right. Make `within` smaller.")
        ranges.append((*near(mistake), False, f"Not yet. {hint}", f"hint-{place}"))
    if chance:
        ranges.append((*near(answer * 100), False, _NO_SIGN, "percent"))
    ranges.append((*near(answer, 0.05), False, _CLOSE, "close"))
    return Question(ranges, unit)


def _good_enough(answer: Real) -> list[tuple[Real, float]]:
    """The values that count as the answer, each with the share by which it may be missed."""
    value = exact(f"{float(answer):.12g}")
    digits, _, power = f"{float(value):.11e}".partition("e")
    if value.denominator == 1:
        return [(value, 0)]
    third = Fraction(10) ** (int(power) - 2)
    rounded = [value // third * third, (value + third / 2) // third * third]
    is_short = len(digits.lstrip("-").rstrip("0")) <= 5
    return [(value, 0 if is_short else 0.001), *((each, 0) for each in rounded[is_short:])]
