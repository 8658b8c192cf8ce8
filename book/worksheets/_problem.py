"""A worksheet's problem, and the answers that can be marked."""

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from fractions import Fraction
from random import Random
from typing import Any, TypeVar

from gamemath.explore import frontend

_T = TypeVar("_T")
_KINDS = {  # wording
    "right": "",
    "percent": "no % sign",
    "close": "within 5%",
    "unreadable": "not a number",
    "wrong": "other",
}
UNREAD = _KINDS["unreadable"]


@dataclass(frozen=True)
class Answer:
    """One box of the homework: a number as `ask` takes it, or True or False for yes or no.

    `mistakes` maps each usual wrong number to a few words that name it for the teacher.
    """

    label: str
    value: float | Fraction | bool
    _: KW_ONLY
    chance: bool = False
    unit: str = ""
    within: float = 0.005
    mistakes: Mapping[Any, str] = field(default_factory=dict)

    def mark(self, typed: str) -> str:
        """Nothing if the answer is right, and otherwise the kind of mistake."""
        if not typed.strip():
            return "left empty"
        if isinstance(self.value, bool):
            wrong = {"yes": "said yes", "no": "said no"}.get(typed, "gave no yes or no")
            return "" if typed == ("yes" if self.value else "no") else wrong
        how = self.chance, self.unit, self.within
        # With some sheets' numbers a wrong method happens to give the right answer.
        plain = frontend.question(self.value, {}, *how)
        named = {x: n for x, n in self.mistakes.items() if not plain.check(repr(float(x)))[0]}
        words = _KINDS | {f"hint-{place}": name for place, name in enumerate(named.values())}
        return words[frontend.question(self.value, named, *how).kind(typed)]


@dataclass(frozen=True)
class Problem:
    """A question, its computed answer and the key's working, as plain text; then its boxes."""

    question: str
    answer: str
    working: str
    boxes: Sequence[Answer] = field(compare=False)
    marks: Sequence[str] = ()
    """In the test, what earns each of its marks."""


def pick(rng: Random, options: Sequence[_T]) -> _T:
    """One of the options, by the one method that gives the same draws in every Python."""
    return options[int(rng.random() * len(options))]
