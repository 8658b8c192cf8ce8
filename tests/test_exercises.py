"""The notebooks' plain Python, and their coding exercises."""

import json

import pytest

from book.tools import chapters
from gamemath.explore import frontend


def notebook(chapter):
    return json.loads((chapters.ROOT / f"notebooks/{chapter}.ipynb").read_bytes())["cells"]


def verdict(*sources):
    names, said = {}, []
    frontend.draw_with(said.append)
    try:
        for source in sources:
            exec(source, names)
    finally:
        frontend.draw_with(None)
    return repr(said[-1])


@pytest.mark.parametrize("chapter", chapters.CHAPTERS)
def test_a_solution_passes_and_its_stub_does_not(chapter):
    """An exercise is three cells: the stub, its check, and the words with the folded solution."""
    exercises = chapters.exercises(chapter)
    assert len(exercises) >= 2, "Add two cells tagged exercise, each with its check and solution"
    for exercise in exercises:
        assert verdict(exercise.stub, exercise.check).startswith("Not yet.")
        assert verdict(exercise.stub, exercise.solution, exercise.check).startswith("Right")


@pytest.mark.parametrize("chapter", [*chapters.STORIES, "rigged"])
def test_a_chapter_has_plain_python_whose_numbers_nbval_compares(chapter):
    cells = [c for c in notebook(chapter) if "in-python" in c["metadata"].get("tags", ())]
    assert len(cells) >= 2, "Add two cells tagged in-python, each of which prints its result"
    for cell in cells:
        assert cell["source"][0].startswith("# In Python: ")
        assert "gamemath.explore" not in "".join(cell["source"]) and len(cell["source"]) <= 25
    assert sum(any(out["output_type"] == "stream" for out in c["outputs"]) for c in cells) >= 2
