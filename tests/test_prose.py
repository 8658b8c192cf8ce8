"""Numbers in the prose are pinned to the code by comments: see book/developing.md."""

import importlib
import math
import re
from fractions import Fraction
from functools import cache

import pytest

import gamemath
from book.tools import chapters
from gamemath import audit
from gamemath.audit._claim import rounds_to
from gamemath.files import load_game
from gamemath.slot import counting, weights

LESSONS = {f"lesson-{path.stem}": path for path in (chapters.ROOT / "book/lessons").glob("*.md")}
PAGES = LESSONS | {"questions": chapters.ROOT / "book/questions.md"}
NUMBER = re.compile(r"(?:(?<![\w)}$])[-−])?\d+(?:,\d{3})*(?:\.\d+)?%?")
COMMENT = re.compile(r"<!--(.*?)-->", re.DOTALL)
NOT_PROSE = re.compile(
    r'```.*?```|`[^`]*`|\]\([^)]*\)|<a href="tel:.*?</a>|<a [^>]*>|doi:\S+|SHA-?(256|512)'
    r"|\b(19|20)\d\d\b(?![,.]\d)",
    re.DOTALL,
)
pytestmark = pytest.mark.parametrize("page", [*chapters.CHAPTERS, *sorted(PAGES)])


def prose(page):
    parts = [PAGES[page].read_text("utf-8")] if page in PAGES else chapters.cells(page, "markdown")
    return "\n\n".join(parts).replace("{,}", ",").replace("\\%", "%")


@cache
def comments(page):
    """Each comment as the number that it speaks of and its expression, if it has one."""
    text, found = prose(page), []
    for match in COMMENT.finditer(text):
        before = NUMBER.findall(COMMENT.sub("", text[: match.start()])[-200:])
        if named := re.fullmatch(rf"=\s*({NUMBER.pattern}):(.*)", match[1], re.DOTALL):
            assert named[1].lstrip("-−") in COMMENT.sub("", text), f"{named[1]} is not on the page"
            found.append((named[1], named[2].strip()))
        elif match[1].startswith("="):
            found.append((before[-1], match[1][1:].strip()))
        elif match[1].strip() == "given":
            found.append((before[-1], None))
    return found


def test_pinned_numbers_are_right(page):
    chapter = page.removeprefix("lesson-").removesuffix("-again")
    names = {"math": math, "Fraction": Fraction, "load_game": load_game, "gamemath": gamemath}
    modules = ["crash", "evidence", "fairdrum", "fairness", "measuring", "passport", "session"]
    for name in [*modules, "slot"]:
        names[name] = importlib.import_module(f"gamemath.{name}")
    names |= {"counting": counting, "reweight": weights.reweight}
    if chapter in chapters.CHAPTERS:
        names |= chapters.run(chapter).names | {e.name: e for e, _ in chapters.explainers(chapter)}
    wrong = [
        f"{printed} should be {float(value)}: {code}"
        for printed, code in comments(page)
        if code and not rounds_to(value := eval(code, names), printed)
    ]
    assert not wrong, "\n".join(wrong)


def test_long_numbers_are_pinned(page):
    def digits(number):
        return re.sub(r"\D", "", number).strip("0")

    known = {digits(number) for number, _ in comments(page)}
    if (chapter := page.removeprefix("lesson-").removesuffix("-again")) in audit.articles():
        known |= {digits(claim.printed) for claim in audit.claims(chapter)}
    numbers = NUMBER.findall(NOT_PROSE.sub(" ", COMMENT.sub(" ", prose(page))))
    loose = sorted({n for n in numbers if len(digits(n)) >= 3 and digits(n) not in known})
    assert not loose, "Pin each with <!--= expression -->, or mark it <!--given-->"
