"""The homework page's jobs, which the page's worker runs. Each gives HTML, text, or both."""

import csv
import io
from collections import Counter
from collections.abc import Iterable, Sequence
from html import escape
from typing import Any

from book.worksheets import marking, sheets
from book.worksheets.marking import UNREAD
from gamemath import InputError
from gamemath.explore import Note, Table, frontend, percent

# A browser's translation changes an option's words, and not its value.
_YES_OR_NO = '<option value=""><option value="yes">yes<option value="no">no'


def answer(job: dict[str, Any]) -> dict[str, Any]:
    """Do the job that "homework" names: "set" or "mark", or else "sheet", "read" or "hand in"."""
    chapter = job["chapter"].strip().lower()
    seed = _count(job["class"], "The class number", 0, 999_999)
    if chapter == sheets.TEST and job["homework"] != "set":
        raise InputError("The test is printed, and not handed in by phone. Ask for your paper.")
    if job["homework"] in ("set", "mark"):
        name = "The number of versions" if chapter == sheets.TEST else "The class size"
        size = _count(job["size"], name, 1, sheets.MOST_STUDENTS)
        if job["homework"] == "mark":
            return _inbox(chapter, size, seed, job.get("pastes") or [job.get("messages", "")])
        return _class_set(chapter, size, seed)
    size = _count(
        job.get("size") or str(sheets.MOST_STUDENTS), "The class size", 1, sheets.MOST_STUDENTS
    )
    student = _count(job["student"], "The roll number", 1, size)
    if job["homework"] != "sheet":
        work = job["name"], job["answers"], job.get("time", 0)
        return {
            "text": marking.hand_in(chapter, seed, student, *work),
            "unread": _unread(chapter, seed, student, job["answers"]),
        }
    return {
        "html": _sheet(chapter, seed, student),
        "id": f"{chapter}.{seed}.{student}",
        "student": str(student),
    }


def _count(typed: str, name: str, low: int, high: int) -> int:
    text = typed.strip()
    if not (text.isdecimal() and len(text) < 12 and low <= int(text) <= high):
        raise InputError(
            f"{name} is {text[:20] or 'empty'}. "  # wording
            f"Type a whole number from {low} to {high:,}."
        )
    return int(text)


def _class_set(chapter: str, size: int, seed: int) -> dict[str, str]:
    made = sheets.class_set(chapter, size, seed)
    pages = sheets.printed(chapter, made, seed)
    if chapter == sheets.TEST:
        return {"sheets": pages[0], "key": pages[1]}
    rows = [
        [student, number, problem.question, problem.answer, problem.working]
        for student, sheet in enumerate(made, 1)
        for number, problem in enumerate(sheet, 1)
    ]
    table = _csv([["Roll number", "Number", "Question", "Answer", "Working"], *rows])
    return {
        "sheets": pages[0],
        "halves": sheets.printed(chapter, made, seed, halves=True)[0],
        "key": pages[1],
        "csv": table,
        "link": f"chapter={chapter}&class={seed}&size={size}",
    }


def _sheet(chapter: str, seed: int, student: int) -> str:
    items = ""
    longest = marking.LONGEST_ANSWER
    for number, problem in enumerate(sheets.class_set(chapter, student, seed)[-1], 1):
        boxes = ""
        for box in problem.boxes:
            name = f'name="answer" aria-label="Question {number}: {escape(box.label)}"'
            field = f'<input type="text" {name} autocomplete="off" maxlength="{longest}">'
            if isinstance(box.value, bool):
                field = f"<select {name}>{_YES_OR_NO}</select>"
            boxes += f"<label><span>{escape(box.label)}</span>{field}{escape(box.unit)}</label>"
        items += f"<li><p>{escape(problem.question)}</p>{boxes}</li>"
    title = f"{escape(sheets.title(chapter))}: sheet {student} of set {seed}"
    return f'<p class="gm-title">{title}</p><ol>{items}</ol>'


def _unread(chapter: str, seed: int, student: int, answers: list[str]) -> list[str]:
    """For each box, nothing, or else that it cannot be read. It never says what is right."""
    sheet = sheets.class_set(chapter, student, seed)[-1]
    boxes = [(number, box) for number, problem in enumerate(sheet, 1) for box in problem.boxes]
    return [
        f"Question {number}, {box.label}: “{typed}” cannot be read. {frontend.UNREADABLE}"
        if box.mark(typed) == UNREAD
        else ""
        for (number, box), typed in zip(boxes, answers, strict=False)
    ]


def _inbox(chapter: str, size: int, seed: int, pastes: list[str]) -> dict[str, Any]:
    """The marks, and each paste cut down to the messages in it, for the page to keep."""
    kept = list[list[str]]()
    notice = ""
    for pasted in pastes:
        try:
            kept.append(marking.pieces(pasted))
            notice = notice if kept[-1] or not pasted else "There was no hand-in in that paste."
        except InputError as error:
            kept.append([])
            notice = str(error)
    marks = marking.mark_pieces(chapter, size, seed, [text for each in kept for text in each])
    return _marked(marks) | {"kept": [" | ".join(each) for each in kept], "notice": notice}


def _tick(typed: str, mistake: str) -> str:
    """What could not be read is shown as it was typed, for the teacher to judge."""
    if mistake == UNREAD:
        return f"? “{typed}”"
    return "✗" if mistake else "✓"


def _marked(marks: marking.Marks) -> dict[str, str]:
    count = len(marks.boxes)
    done = marks.students
    by_student = [
        [
            roll,
            work.name,
            f"{work.mistakes.count('')} of {count}",
            *map(_tick, work.answers, work.mistakes),
        ]
        for roll, work in done.items()
    ]
    short = [box.partition(".")[0] for box in marks.boxes]
    by_question = []
    for index, box in enumerate(marks.boxes if done else ()):
        kinds = Counter(work.mistakes[index] for work in done.values())
        right = kinds.pop("", 0)
        common = "; ".join(f"{kind} ({times})" for kind, times in kinds.most_common())
        by_question.append([box, f"{right} of {len(done)}", percent(right / len(done), 0), common])
    missing = (
        f"Missing: {', '.join(map(str, marks.missing))}." if marks.missing else "Nobody is missing."
    )
    parts = [
        Note(f"Marked: {len(done)} of {len(done) + len(marks.missing)}. {missing}", "blue"),
        *map(Note, marks.remarks[:300]),
        Table("By student", ["Roll", "Name", "Right", *short], by_student),
        Table(
            "By question",
            ["Question", "Right", "Share", "Common mistakes"],
            by_question,
            prose=True,
        ),
    ]
    header = [
        "Roll number",
        "Name",
        "Right",
        "Out of",
        *(name for box in marks.boxes for name in (box, f"{box}: mark")),
    ]
    rows: dict[int, list[Any]] = {roll: [roll, "", "missing"] for roll in marks.missing}  # wording
    for roll, work in done.items():
        given = [
            text
            for a, m in zip(work.answers, work.mistakes, strict=True)
            for text in (a, m or "right")  # wording
        ]
        rows[roll] = [roll, work.name, work.mistakes.count(""), count, *given]
    below = [
        [],
        ["Question", "Right", "Share", "Common mistakes"],
        *by_question,
        [],
        *([r] for r in marks.remarks),
    ]
    shown = parts if done else parts[:-2]
    return {
        "html": "".join(map(frontend.html, shown)),
        "csv": _csv([header, *(rows[n] for n in sorted(rows)), *below]),
    }


def _csv(rows: Iterable[Sequence[Any]]) -> str:
    text = io.StringIO()
    csv.writer(text).writerows([frontend.inert(cell) for cell in row] for row in rows)
    return text.getvalue()
