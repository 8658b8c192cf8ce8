"""Handing homework in as a line of text, and marking a whole chat's worth of those lines."""

import base64
import binascii
import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from book.worksheets import sheets
from book.worksheets._problem import UNREAD as UNREAD
from gamemath import InputError
from gamemath.explore.frontend import seen

MOST_CHARACTERS = 500_000
LONGEST_ANSWER = 40
# Only letters, digits and hyphens, which no chat takes for formatting. A line may be wrapped.
_HEAD = r"HW-\s*((?:(?!HW-)[a-z-]){1,40})-\s*(\d{1,9})-\s*(\d{1,4})-"
_MESSAGE = rf"{_HEAD}([a-z2-7\s]*)-\s*([\da-f\s]{{6,9}}?)-\s*END"
# What is left of a message that has lost a part: its start, its end, or a long run of its middle.
_REST = r"(?:(?!HW-)[a-z\d-]|\s(?=[a-z2-7]{20}|[a-z\d-]{1,30}-END))*"
_FRAGMENT = (
    rf"HW-(?:{'|'.join(sheets.CHAPTERS)})-\d+-{_REST}"
    rf"|(?<![a-z\d])(?=[a-z]*[2-7])[a-z2-7]{{30,}}(?![a-z\d]){_REST}|-[\da-f]{{6}}-END"
)
_PIECE = re.compile(f"{_MESSAGE}|{_FRAGMENT}", re.I)
_QUOTED = re.compile(r"(?m)^[ \t]*(?:>[ \t]*)+")  # as a reply by email has it
_RUN = 11  # the length of the shortest fragment
_HYPHENS = str.maketrans("‐‑–—−", "-----")


def hand_in(
    chapter: str, seed: int, student: int, name: str, answers: Sequence[str], time: int = 0
) -> str:
    """The text that a student sends. It ends in a check, by which damage is noticed.

    `time`, in seconds, follows the name after a tab. Release e8b2caa's messages have none.
    """
    name, *texts = [" ".join(text.split())[:LONGEST_ANSWER] for text in (name, *answers)]
    lines = "\n".join([f"{name}\t{time}" if time else name, *texts])
    packed = base64.b32encode(lines.encode(errors="replace")).decode().rstrip("=")
    body = f"{chapter}-{seed}-{student}-{packed.lower()}"
    return f"HW-{body}-{_check(body)}-END"


def _check(body: str) -> str:
    return f"{binascii.crc32(body.encode()) % 16**6:06x}"


class Marked(NamedTuple):
    """One student's answers, and for each the kind of mistake, which is empty if it is right."""

    name: str
    answers: list[str]
    mistakes: list[str]
    time: int


@dataclass
class Marks:
    """A class's work by roll number, and a sentence for each message that needs a look."""

    boxes: list[str]
    students: dict[int, Marked] = field(default_factory=dict)
    remarks: list[str] = field(default_factory=list)
    missing: list[int] = field(default_factory=list)


def pieces(pasted: str) -> list[str]:
    """The messages in some text, whole or damaged, without the talk around them."""
    if len(pasted) > MOST_CHARACTERS:
        raise InputError(f"That is {len(pasted):,} characters. Paste at most {MOST_CHARACTERS:,}.")
    text = _QUOTED.sub("", seen(pasted)).translate(_HYPHENS)
    return ["".join(found[0].split()) for found in _PIECE.finditer(text)]


def mark(chapter: str, students: int, seed: int, pasted: str) -> Marks:
    """Mark every message in some text. No message is passed over without a remark."""
    return mark_pieces(chapter, students, seed, pieces(pasted))


def mark_pieces(chapter: str, students: int, seed: int, arrived: Sequence[str]) -> Marks:
    """Mark each student's latest work: by its own time, or else by the order of arrival."""
    made = sheets.class_set(chapter, students, seed)
    keys = [[box for problem in sheet for box in problem.boxes] for sheet in made]
    marks = Marks(
        [
            f"{number}{'abcdefgh'[part] if len(problem.boxes) > 1 else ''}. {box.label}"
            for number, problem in enumerate(made[0], 1)
            for part, box in enumerate(problem.boxes)
        ]
    )
    sent: dict[int, list[Marked]] = defaultdict(list)
    again: dict[int | None, list[str]] = defaultdict(list)  # what to ask for, by roll number
    texts = list(dict.fromkeys(text.lower() for text in arrived))  # a chat may be pasted twice
    sound = {text for text in texts if _is_sound(text)}
    known = {run for text in sound for run in _runs(text)} if len(sound) < len(texts) else set()
    for text in texts:
        head = re.match(_HEAD, text, re.I)
        roll = int(head[3]) if head else None
        if not head or text not in sound:
            if not known.issuperset(_runs(text)):  # or it is a part of one that came whole
                said = f"A message with “{text[:24]}” is damaged or cut short. Ask for it again."
                if head:
                    said = (
                        f"A message for roll number {roll} is damaged or cut short. "
                        "Ask for it again."
                    )
                again[roll].append(said)
            continue
        first, *answers = _unpacked(text.split("-")[-3]).split("\n")
        name, _, time = first.partition("\t")
        roll = int(head[3])
        who = f"Roll number {head[3]} ({name})" if name else f"Roll number {head[3]}"
        if head.groups()[:2] != (chapter, str(seed)):
            marks.remarks.append(f"{who} is for {head[1]}, class {head[2]}. It is not marked here.")
        elif roll == 0:
            marks.remarks.append(f"{who} is not marked. Roll numbers begin at 1.")
        elif roll > students:
            marks.remarks.append(f"{who} is beyond a class of {students}. It is not marked.")
        elif len(answers) != len(marks.boxes):
            again[roll].append(f"{who} is from another edition of the book. Ask for it again.")
        else:
            mistakes = [box.mark(a) for box, a in zip(keys[roll - 1], answers, strict=True)]
            sent[roll].append(Marked(name, answers, mistakes, int(time) if time.isdecimal() else 0))
            again.pop(roll, None)
    for roll, tries in sorted(sent.items()):
        marks.students[roll] = latest = sorted(tries, key=lambda work: work.time)[-1]
        others = sorted({work.name for work in tries} - {"", latest.name})
        if others:
            marks.remarks.append(
                f"Roll number {roll} was also used by {', '.join(others)}. The latest is marked."
            )
        elif any(work.answers != latest.answers for work in tries):
            marks.remarks.append(f"Roll number {roll} sent new answers. The latest are marked.")
    marks.remarks += dict.fromkeys(remark for remarks in again.values() for remark in remarks)
    marks.missing = [n for n in range(1, students + 1) if n not in marks.students]
    return marks


def _runs(text: str) -> list[str]:
    return [text[start : start + _RUN] for start in range(max(1, len(text) - _RUN + 1))]


def _is_sound(text: str) -> bool:
    found = re.fullmatch(_MESSAGE, text, re.I)
    return found is not None and _check("-".join(found.groups()[:4])) == found[5]


def _unpacked(packed: str) -> str:
    try:
        return base64.b32decode(packed.upper() + "=" * (-len(packed) % 8)).decode(errors="replace")
    except binascii.Error:
        return ""
