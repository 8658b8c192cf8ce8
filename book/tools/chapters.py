"""Find the chapters and their explainers, for the tests and the benchmarks."""

import contextlib
import io
import json
import re
from dataclasses import dataclass
from functools import cache
from itertools import takewhile
from pathlib import Path
from typing import Any

import yaml

from gamemath.explore import Explainer, frontend

ROOT = Path(__file__).parents[2]


def _files(entries: list[dict[str, Any]]) -> list[str]:
    """The pages among some entries of the contents, and beneath them."""
    found = []
    for entry in entries:
        if "file" in entry:
            found.append(entry["file"])
        found += _files(entry.get("chapters") or entry.get("sections") or [])
    return found


def _notebooks(pages: list[str]) -> list[str]:
    return [page.removeprefix("notebooks/") for page in pages if page.startswith("notebooks/")]


_TOC = yaml.safe_load((ROOT / "_toc.yml").read_bytes())
PAGES: list[str] = [_TOC["root"], *_files(_TOC["parts"])]
"""Every page, in the book's order. _toc.yml is the one list of them."""
PARTS = [_files([part]) for part in _TOC["parts"]]
"""The pages of each part."""
CHAPTERS = _notebooks(PAGES)
"""Every notebook."""
STORIES = _notebooks(PARTS[0])
"""Those of the first part, each of which tells one game's story."""
ON_THE_SITE = re.compile(r"<!--On the site: (.*?)-->")
"""A paragraph of a notebook that is true only there, and that Jupyter does not show."""
_IN_MARKDOWN = re.compile(r"(?ms)(?<!`markdown\n)^```\{explainer\}\n(.*?)^```$")


@dataclass(frozen=True)
class Run:
    """What a chapter's code left behind: its names, and each thing drawn with its cell."""

    names: dict[str, Any]
    drawn: list[tuple[object, str]]


@dataclass(frozen=True)
class Exercise:
    """A function to fill in: the words above it, its cell, the cell that checks it, and ours."""

    question: str
    stub: str
    check: str
    solution: str


def exercises(chapter: str) -> list[Exercise]:
    """A chapter's code exercises."""
    found = []
    all_cells = _cells(chapter)
    for place, cell in enumerate(all_cells):
        if "exercise" in cell["metadata"].get("tags", ()):
            above, stub, check, below = ("".join(c["source"]) for c in all_cells[place - 1 :][:4])
            solution = below.partition("```python\n")[2].partition("```")[0]
            found.append(Exercise(above[above.rindex("### ") :], stub, check, solution))
    return found


def cells(chapter: str, kind: str) -> list[str]:
    """The sources of a chapter's "code" or "markdown" cells."""
    return ["".join(cell["source"]) for cell in _cells(chapter) if cell["cell_type"] == kind]


def with_models(cells: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """A notebook's cells, with each model put at the top of the card's cell that follows it."""
    joined = []
    model = ""
    for cell in cells:
        source = "".join(cell["source"])
        if "model" in cell["metadata"].get("tags", ()):
            model = source + "\n\n\n"
        else:
            joined.append(cell | {"source": model + source})
            model = ""
    return joined


def cards(page: str) -> list[str]:
    """The source of each explainer of a chapter or a page, with its model, as the site runs it."""
    if page not in CHAPTERS:
        return _IN_MARKDOWN.findall((ROOT / f"{page}.md").read_text("utf-8"))
    code = [cell["source"] for cell in with_models(_cells(page)) if cell["cell_type"] == "code"]
    return [source for source in code if "@explore(" in source]


def pages_with_cards() -> list[str]:
    """The chapters, and then each Markdown page that has an explainer, such as book/questions."""
    return [*CHAPTERS, *(page for page in PAGES if page.startswith("book/") and cards(page))]


def _cells(chapter: str) -> list[dict[str, Any]]:
    return list(json.loads((ROOT / "notebooks" / f"{chapter}.ipynb").read_bytes())["cells"])


def main_path(chapter: str) -> list[str]:
    """The sources of the explainers that come before "What to remember"."""
    sources = (cell["source"] for cell in with_models(_cells(chapter)))
    before = takewhile(lambda source: "## What to remember" not in source, sources)
    return [source for source in before if "@explore(" in source]


@cache
def run(chapter: str) -> Run:
    """Run a chapter's code in this process, drawing nothing."""
    names: dict[str, Any] = {"__name__": "__main__"}
    drawn: list[tuple[object, str]] = []
    try:
        for source in cells(chapter, "code"):
            things: list[object] = []
            frontend.draw_with(things.append)
            with contextlib.redirect_stdout(io.StringIO()):
                exec(compile(source, chapter, "exec"), names)
            drawn += [(thing, source) for thing in things]
    finally:
        frontend.draw_with(None)
    return Run(names, drawn)


@cache
def explainers(page: str) -> list[tuple[Explainer, str]]:
    """The explainers of a chapter or a page, and their cells. Each is run alone, as on the site."""
    found = []
    for source in cards(page):
        names: dict[str, Any] = {"__name__": "__main__"}
        exec(compile(source, page, "exec"), names)
        found += [(thing, source) for thing in names.values() if isinstance(thing, Explainer)]
    return found
