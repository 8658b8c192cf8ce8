"""The shape of a chapter and of its cells. See "Writing a chapter" in book/developing.md."""

import ast
import builtins
import json
import re
import symtable
from collections import defaultdict

import pytest

from book.site import stored
from book.tools import chapters
from gamemath import explore
from gamemath.explore import frontend

pytestmark = pytest.mark.parametrize("chapter", chapters.CHAPTERS)


def notebook(chapter):
    return json.loads((chapters.ROOT / f"notebooks/{chapter}.ipynb").read_bytes())["cells"]


def bound(source):
    """Each name that a cell binds, with the statements or imports that bind it."""
    found = defaultdict(set)
    for node in ast.parse(source).body:
        if isinstance(node, ast.Import | ast.ImportFrom):
            for each in node.names:
                for name in explore.__all__ if each.name == "*" else [each.asname or each.name]:
                    found[name.partition(".")[0]].add(f"{getattr(node, 'module', '')} {name}")
        else:
            for name in symtable.symtable(text := ast.unparse(node), "cell", "exec").get_symbols():
                if name.is_assigned() or name.is_imported():
                    found[name.get_name()].add(text)
    return found


def read(table, later=False):
    """The notebook's names that some code reads, each with whether a function does so later."""
    for symbol in table.get_symbols():
        if symbol.is_referenced() and symbol.is_global():
            yield symbol.get_name(), later
    for inner in table.get_children():
        yield from read(inner, later or not re.fullmatch(r"\w+comp|genexpr", inner.get_name()))


def test_no_cell_redefines_a_name_that_another_needs(chapter):
    joined = [
        cell for cell in chapters.with_models(notebook(chapter)) if cell["cell_type"] == "code"
    ]
    cells = [(cell["source"], bound(cell["source"])) for cell in joined]
    explainers = {explainer.name for explainer, _ in chapters.explainers(chapter)}
    for source, own in cells:
        names = set(read(symtable.symtable(source, "cell", "exec")))
        needed = {name for name, later in names if later or name not in own} - set(dir(builtins))
        if "@explore(" in source:
            assert needed <= set(own), "An explainer's cell must import or define these"
        for name in needed | explainers:
            ways = {frozenset(each[name]) for _, each in cells if name in each}
            assert len(ways) == 1, f"Give each meaning of {name!r} a name of its own: {ways}"


def test_a_card_takes_the_drawing_words_once(chapter):
    for _, source in chapters.explainers(chapter):
        assert source.count("from gamemath.explore import") == 1, source


def test_a_model_is_plain_and_open_and_its_card_uses_it(chapter):
    cells = notebook(chapter)
    places = [i for i, cell in enumerate(cells) if "model" in cell["metadata"].get("tags", ())]
    for place in places:
        model, card = ("".join(cell["source"]) for cell in cells[place : place + 2])
        assert "jupyter" not in cells[place]["metadata"] and "gamemath.explore" not in model
        assert "@explore(" in card and "\n# Try: " in model and len(model.splitlines()) <= 25
        functions = re.findall(r"(?m)^def (\w+)", model)
        assert functions and all(len(re.findall(rf"\b{f}\b", model + card)) > 1 for f in functions)
    main = [source for source in chapters.main_path(chapter) if "\n# Try: " in source]
    assert len(main) >= (3 if chapter in chapters.STORIES else 1)


def test_a_folded_cell_says_what_it_is(chapter):
    for cell in notebook(chapter):
        source = "".join(cell["source"])
        if re.search(r"(?m)^(@explore|ask|choose|guess|passed = check)\(", source):
            assert re.match("# (The card|A question|A solution): ", source), source


def test_jupyter_shows_nothing_that_holds_only_for_the_site(chapter):
    text = chapters.ON_THE_SITE.sub("", " ".join(chapters.cells(chapter, "markdown")))
    assert not re.findall(r"download button|top of the page|published page|\"Link\"", text)


def test_sentences_are_whole(chapter):
    for source in chapters.cells(chapter, "code"):
        for node in ast.walk(ast.parse(source)):
            if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Mult):
                is_text = isinstance(getattr(node.left, "value", node.left), str | ast.JoinedStr)
                glued = is_text and not isinstance(node.right, ast.Constant)
                assert not glued, f"Choose between whole sentences: {ast.unparse(node)}"


def test_no_move_on_the_main_path_needs_python(chapter):
    for explainer, source in chapters.explainers(chapter):
        described = frontend.described(explainer)
        kinds = {c["kind"] for c in described["controls"].values() if not c["more"]}
        if source in chapters.main_path(chapter) and not kinds & {"Text", "Weights"}:
            assert stored.is_whole(described), (
                f"The controls of {explainer.name} reach over {stored.MOST_MIXTURES} settings. "
                "Give one of them fewer stops=, or more=True."
            )
            for setting in stored.settings(described)[::7]:
                assert frontend.run(explainer, setting).figures  # an error has no stored view


def test_the_words_are_true_in_jupyter_too(chapter):
    text = " ".join(chapters.cells(chapter, "markdown") + chapters.cells(chapter, "code"))
    # A chart is a still picture there, and a step's button changes its label.
    assert not re.findall(r"(?i)\bdrag (?:the|its|a|an|each)\b[^.]*|\+10+\b", text)


def test_the_textbook_boxes_are_folded(chapter):
    text = " ".join(chapters.cells(chapter, "markdown"))
    assert text.count("In your textbook") == text.count("<summary>In your textbook")


def test_a_released_question_keeps_its_cell(chapter):
    keys = json.loads((chapters.ROOT / "book/site/answer-keys.json").read_bytes())
    asking = {
        f"{chapter}/{cell['id']}"
        for cell in notebook(chapter)
        if re.search(r"(?m)^(ask|choose|guess)\(", "".join(cell["source"]))
    }
    assert {name for name in keys if name.startswith(f"{chapter}/")} <= asking


def test_a_link_finds_its_heading_in_jupyterlab(chapter):
    def text(file):
        if file.endswith(".md"):
            return (chapters.ROOT / "notebooks" / file).read_text("utf-8")
        return "\n".join(chapters.cells(file.removesuffix(".ipynb") or chapter, "markdown"))

    for file, heading in re.findall(r"\]\(([\w./-]*)#([^)]+)\)", text("")):
        known = [title.replace(" ", "-") for title in re.findall(r"(?m)^#+ (.+)", text(file))]
        assert heading in known, "Keep the heading's capitals and signs, with - for each space"
