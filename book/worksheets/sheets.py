"""A class set of worksheets and its key, as pages to print."""

import pkgutil
from importlib import import_module
from pathlib import Path
from random import Random

from book import worksheets
from book.worksheets import _print
from book.worksheets._problem import Problem
from gamemath import InputError

CHAPTERS = [
    found.name.replace("_", "-")
    for found in pkgutil.iter_modules(worksheets.__path__)
    if found.name not in ("marking", "sheets") and not found.name.startswith("_")
]
TEST = "test"
"""In place of a chapter, the unit's test. Each student's sheet is then a version of it."""
MOST_STUDENTS = 200


def class_set(chapter: str, students: int, seed: int) -> list[list[Problem]]:
    """Problems for each student, no two sheets alike. More students leave the first as they are."""
    known = [*CHAPTERS, TEST]
    if chapter not in known:
        raise InputError(f"There is no worksheet {chapter!r}. Use one of {', '.join(known)}.")
    if students not in range(1, MOST_STUDENTS + 1):
        raise InputError(f"The number of students is {students}. Use 1 to {MOST_STUDENTS}.")
    if seed < 0:
        raise InputError(f"The seed is {seed}. Use a whole number of at least 0.")
    rng = Random(seed)
    module = import_module(_module(chapter))
    sheets: list[list[Problem]] = []
    for _ in range(50 * students):
        problems = module.problems(rng)
        if problems not in sheets:
            sheets.append(problems)
        if len(sheets) == students:
            return sheets
    raise InputError(f"{chapter} has too few different sheets. Ask for at most {len(sheets)}.")


def title(chapter: str) -> str:
    """What a chapter's worksheet is called."""
    return str(import_module(_module(chapter)).TITLE)


def pages(chapter: str, students: int, seed: int, halves: bool = False) -> tuple[str, str]:
    """The sheets and, separately, their key. With `halves`, two worksheets share a page."""
    return printed(chapter, class_set(chapter, students, seed), seed, halves)


def printed(
    chapter: str, made: list[list[Problem]], seed: int, halves: bool = False
) -> tuple[str, str]:
    """The same, for a class set that is already made."""
    sheets = list(enumerate(made, 1))
    name = title(chapter)
    return (
        _print.page(name, [_print.sheet(name, n, seed, each, halves) for n, each in sheets]),
        _print.page(f"Key: {name}", [_print.key(name, n, seed, each) for n, each in sheets]),
    )


def tally() -> str:
    """The page on which two pairs keep count of the crash lesson's die game."""
    return _print.tally()


def write(
    chapter: str, students: int, seed: int, folder: Path, stem: str, halves: bool = False
) -> list[Path]:
    """Write the sheets and their key."""
    paths = [folder / f"{stem}.html", folder / f"{stem}-key.html"]
    made = pages(chapter, students, seed, halves)
    folder.mkdir(parents=True, exist_ok=True)
    for path, html in zip(paths, made, strict=True):
        path.write_text(html, encoding="utf-8")
    return paths


def _module(chapter: str) -> str:
    return f"book.worksheets.{'_test' if chapter == TEST else chapter.replace('-', '_')}"
