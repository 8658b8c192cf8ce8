"""A picture of free spins whose multipliers climb."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import TypeVar

from gamemath._inputs import InputError, Number, Real
from gamemath._views.format import number, written
from gamemath._views.parts import Picture, Sheet
from gamemath.slot import FreeSpins, feature_lengths

_T = TypeVar("_T")
_LETTERS = 42  # that can still be read across a phone
_FEWEST_COLUMNS = 10  # so that a short ladder's rungs stay narrow


@dataclass(frozen=True)
class Ladder(Picture):
    """A rung for each free spin, as high as its multiplier and filled by its chance of coming."""

    multipliers: Sequence[Real]
    chances: Sequence[Real]

    @classmethod
    def of(cls, title: str, rules: FreeSpins, chance: Number) -> "Ladder":
        """The ladder of a feature that has a limit, if each spin retriggers with this chance."""
        lengths = feature_lengths(rules, chance)
        spins = range(rules.limit or rules.spins)
        return cls(title, [rules.multiplier(n) for n in spins], [lengths.above(n) for n in spins])

    @staticmethod
    def read(text: str) -> list[str]:
        """The multipliers in a typed list. A list that can be read in two ways is refused.

        >>> Ladder.read("1x, 2x, 2.5x")
        ['1', '2', '2.5']
        """
        text = re.sub("[xX✕]", "×", text)
        numbers = re.findall(r"[^\s,;×]+", text)
        one_number = r"(\d+(\.\d{3})*| ),\d+|\d{1,3}(,\d{3})+(\.\d*)?|.*,0\d.*"  # 1,5 or 1,000
        for run in re.findall(r"(?: (?=,))?[\d.,/]+", " " + text):
            run = run.strip(",")
            if re.fullmatch(one_number, run):
                raise InputError(
                    f"Is the comma in “{run.strip()}” part of a number, such as a decimal mark, or "
                    "between two? Use a point for decimals and spaces between numbers, as in 1.5 2."
                )
        if re.search(r"\d(×| × )\d", text) and text.count("×") != len(numbers):
            raise InputError(
                "An × between two numbers could mean a repeat. List each, as in 5 5 5."
            )
        if not numbers:
            raise InputError("Type at least one multiplier, as in 1 1 2 3.")
        return numbers

    @property
    def _columns(self) -> int:
        return max(len(self.multipliers), _FEWEST_COLUMNS)

    def _drawn(self) -> str:
        top = max([5, *self.multipliers])
        rungs = "".join(
            f'<i style="--gm-at:{float(times / top):.1%};--gm-full:{float(chance):.1%}"></i>'
            for times, chance in zip(self.multipliers, self.chances, strict=True)
        )
        above = [
            self._label(spins, f"{number(times)}×", float(times / top))
            or self._label(spins, number(times), float(times / top))
            for times, spins in _runs(self.multipliers)
        ]
        named = shares = ""
        for chance, spins in _runs([written(chance, True, None) for chance in self.chances]):
            named += self._label(spins, f"{spins[0] + 1}–{spins.stop}" if spins[1:] else spins.stop)
            shares += self._label(spins, chance)
        foot = "Free spins, and their chance of being played"
        if not all(above):
            foot += f". The tallest is {number(max(self.multipliers))}×."
        said = ", ".join(f"{number(times)}×" for times in self.multipliers)
        return (
            f'<div class="gm-ladder" role="img" aria-label="Multipliers: {said}" '
            f'style="--gm-columns:{self._columns}"><div class="gm-rungs">{rungs}{"".join(above)}'
            f'</div><div class="gm-spins">{named}</div><div>{shares}</div>'
            f"<small>{foot}</small></div>"
        )

    def _label(self, spins: range, text: str | int, height: float = 0) -> str:
        """Words that keep within the columns of these spins, or none if they would be too small."""
        letters = len(str(text)) + 0.5
        if letters > _LETTERS * len(spins) / self._columns:
            return ""
        place = f"--gm-from:{spins.start};--gm-span:{len(spins)};--gm-at:{height:.1%}"
        return f'<b style="{place};--gm-letters:{letters}">{text}</b>'

    def _sheet(self) -> Sheet:
        rungs = enumerate(zip(self.multipliers, self.chances, strict=True), 1)
        rows = [[spin, float(times), float(chance)] for spin, (times, chance) in rungs]
        return [[self.title], ["Spin", "Multiplier", "Chance of being played"], *rows]


def _runs(values: Sequence[_T]) -> Iterator[tuple[_T, range]]:
    """Each run of equal values, with the places that it takes."""
    start = 0
    for value, run in groupby(values):
        end = start + len(list(run))
        yield value, range(start, end)
        start = end
