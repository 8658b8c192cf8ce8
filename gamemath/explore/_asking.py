"""How a card puts a reading's questions to its reader, and keeps the answers."""

import hashlib
import inspect
from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar
from urllib.parse import parse_qsl

from gamemath._views.preview import Undecided
from gamemath.files.bets import Bet
from gamemath.files.results import Results

_Read = TypeVar("_Read", Bet, Results)


def stamp(*texts: str) -> str:
    """A short mark of some texts, which ties an answer to them."""
    content = "\0".join(text.strip() for text in texts).encode(errors="replace")
    return hashlib.sha256(content).hexdigest()[:8]


def answers_in(setting: str, mark: str) -> dict[str, str]:
    """The answers in a hidden control's setting, if they were given for the text with this mark."""
    answers = dict(parse_qsl(setting))
    return answers if answers.pop("text", "") == mark else {}


def answered(
    read: Callable[..., _Read], text: str, setting: str, control: str = "column", **known: str
) -> _Read:
    """Read a box's text with the answers in `setting`, which the hidden `control` holds."""
    mark = stamp(text)
    arguments = inspect.signature(read).parameters
    answers = {name: x for name, x in answers_in(setting, mark).items() if name in arguments}
    try:
        found = read(text, **known | answers)
    except Undecided as question:
        raise Undecided(replace(question.preview, control=control, stamp=mark)) from None
    if found.preview is None:
        return found
    preview = replace(found.preview, control=control, stamp=mark)
    # Browser storage 3, and links made with it, hold a choice that names no text.
    if setting and not setting.startswith("text="):
        *earlier, last = preview.decisions
        decisions = (*earlier, last._replace(chosen=""))
        again = "A choice was kept here, perhaps for another text. Please choose again."
        raise Undecided(replace(preview, decisions=decisions, question=again))
    return replace(found, preview=preview)
