"""Write each chapter's code exercises as a short notebook, in nbgrader's source form."""

import ast
import re
import sys
import textwrap
from pathlib import Path
from typing import Any

import nbformat
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from book.tools import chapters
from gamemath.explore import frontend

POINTS = 1  # for each exercise
_OPENING = """\
# Lab: {title}

These exercises come from that chapter of *The Mathematics of Casino Games*. Keep it open.
Fill in each function, and run the cell after it to try one case. The marking tries others too."""
_KERNEL = {"display_name": "Python 3", "language": "python", "name": "python3"}


def lab(chapter: str) -> Any:
    """A chapter's lab."""
    title = chapters.cells(chapter, "markdown")[0].partition("\n")[0].lstrip("# ")
    cells = [_graded(new_markdown_cell(_OPENING.format(title=title)), "opening", locked=True)]
    for exercise in chapters.exercises(chapter):
        name = _function(exercise.stub).name
        question = new_markdown_cell(_question(exercise.question))
        answer = new_code_cell(_answer(exercise))
        tests = new_code_cell(_tests(exercise))
        cells += [
            _graded(question, f"{name}-question", locked=True),
            _graded(answer, name, solution=True),
            _graded(tests, f"{name}-tests", locked=True, grade=True, points=POINTS),
        ]
    return new_notebook(cells=cells, metadata={"kernelspec": _KERNEL})


def _graded(cell: Any, name: str, **parts: bool | int) -> Any:
    unset = {"grade": False, "locked": False, "solution": False, "task": False}
    cell.id = name
    cell.metadata["nbgrader"] = {"schema_version": 3, "grade_id": name, **unset, **parts}
    return cell


def _function(source: str) -> ast.FunctionDef:
    return [node for node in ast.parse(source).body if isinstance(node, ast.FunctionDef)][-1]


def _question(text: str) -> str:
    """Without its number in the chapter, its comments, or its links within the book."""
    text = re.sub(r"^### (\d+\. )?(In (code|Python): )?(.)", lambda m: f"## {m[4].upper()}", text)
    text = re.sub(r"(?s)<!--.*?-->", "", text)
    text = re.sub(r"\[([^\]]+)\]\((?!https?:)[^)]+\)", r"\1", text)
    return re.sub(r"\n{3,}", "\n\n", text)


def _answer(exercise: chapters.Exercise) -> str:
    """The stub as far as its docstring, and then the solution's body between nbgrader's marks."""
    docstring = _function(exercise.stub).body[0]
    head = exercise.stub.splitlines()[: docstring.end_lineno]
    solved = _function(exercise.solution)
    lines = exercise.solution.splitlines()
    imports = textwrap.indent("\n".join(lines[: solved.lineno - 1]).strip(), "    ")
    body = [*imports.splitlines(), *lines[solved.body[0].lineno - 1 :]]
    return "\n".join([*head, "    ### BEGIN SOLUTION", *body, "    ### END SOLUTION"])


def _tests(exercise: chapters.Exercise) -> str:
    """The first case with its answer written out, and then the chapter's whole check, hidden."""
    *before, last = ast.parse(exercise.check).body
    assert isinstance(last, ast.Expr | ast.Assign) and isinstance(last.value, ast.Call)
    call = last.value
    function, right, cases = map(ast.unparse, call.args)
    options = [ast.unparse(option) for option in call.keywords if option.arg == "within"]

    names: dict[str, Any] = {}
    frontend.draw_with(lambda _: None)
    try:
        exec(f"{exercise.stub}\n{exercise.check}", names)
    finally:
        frontend.draw_with(None)
    case = list(eval(cases, names)[0])
    answer = float(eval(right, names)(*case))
    first = repr(case)
    if len(first) > 200:  # a long case is shown as the chapter writes it
        assert isinstance(call.args[2], ast.List)
        first = ast.unparse(call.args[2].elts[0])

    shown = ", ".join([function, f"lambda *case: {answer:.10g}", f"[{first}]", *options])
    hidden = [*map(ast.unparse, before), f"assert {ast.unparse(call)}"]
    lines = ["from gamemath.explore import check", "", f"assert check({shown})"]
    return "\n".join([*lines, "### BEGIN HIDDEN TESTS", *hidden, "### END HIDDEN TESTS"])


def write(folder: Path) -> None:
    """Write them all into a course's folder, each as an assignment of its own."""
    for chapter in chapters.CHAPTERS:
        path = folder / "source" / chapter / f"{chapter}.ipynb"
        path.parent.mkdir(parents=True, exist_ok=True)
        nbformat.write(lab(chapter), path)
    print(f"The labs are in {folder / 'source'}. The teaching page says how to mark them.")


if __name__ == "__main__":
    write(Path(sys.argv[1] if sys.argv[1:] else "dist/labs"))
