"""Promises about the project as a whole."""

import json
import os
import re
import shutil
import subprocess
import sys

import nbformat
import pytest

from book.site import assets
from book.tools import build, chapters, refresh
from gamemath.audit._claim import rounds_to
from gamemath.files import load_game
from gamemath.passport import crash_passport, fairdrum_passport, passport

ROOT = chapters.ROOT


def test_the_reference_lists_every_public_module():
    reference = (ROOT / "book/api.md").read_text("utf-8")
    listed = re.findall(r"automodule:: (\S+)", reference)
    paths = [p.relative_to(ROOT).with_suffix("") for p in (ROOT / "gamemath").rglob("*.py")]
    names = {".".join(path.parts).removesuffix(".__init__") for path in paths}
    public = {name for name in names if "._" not in name}
    unlisted = {"gamemath", "gamemath.cli", "gamemath.explore.frontend", "gamemath.passport.view"}
    assert public - set(listed) == unlisted


def test_every_notebook_is_in_the_contents_and_on_the_first_page():
    notebooks = {path.stem for path in (ROOT / "notebooks").glob("*.ipynb")}
    assert notebooks == set(chapters.CHAPTERS), "List each notebook in _toc.yml"
    first_page = (ROOT / "book/welcome.md").read_text("utf-8")
    tiles = re.findall(r"(?m)^- !\[\].*notebooks/(\S+)\.ipynb", first_page)
    assert tiles == chapters.CHAPTERS, "Give each a tile in book/welcome.md, in the same order"


def test_the_readmes_house_edges_are_the_librarys():
    printed = re.findall(r"ipynb\) \| ([\d.]+%) \|", (ROOT / "README.md").read_text("utf-8"))
    slots = [passport(load_game(name)) for name in ("hot-roll", "hanabi")]
    for text, found in zip(printed, [crash_passport(), *slots, fairdrum_passport()], strict=True):
        assert rounds_to(found.house_edge, text), found.name


def test_the_reading_path_names_files_that_exist():
    page = (ROOT / "book/developing.md").read_text("utf-8")
    path = page.partition("## A reading path")[2].partition("\n## ")[0]
    names = re.findall(r"`([\w/]+\.py)`", path)
    assert len(names) > 8
    assert [name for name in names if not (ROOT / "gamemath" / name).exists()] == []


def test_lock_files_name_no_host():
    for name in ("package-lock.json", "requirements.txt"):
        assert not re.search(
            r'"resolved"|index-url|://',
            re.sub(r'"url": .*|"funding": \[[^]]*', "", (ROOT / name).read_text()),
        )


def test_node_scripts_in_the_virtual_environment_keep_their_own_module_type():
    # Node would apply a "type" to all beneath it, and JupyterLab's yarn.js would crash at start.
    assert "type" not in json.loads((ROOT / "package.json").read_bytes())


def test_a_build_without_node_says_what_to_install(monkeypatch):
    monkeypatch.setenv("PATH", "")
    with pytest.raises(assets.BuildError, match=r"Node\.js 20 or later.*nodejs\.org"):
        assets.install()


def test_a_failed_edition_says_why_only_when_asked_so_ctrl_c_shows_no_traceback(
    monkeypatch, capsys
):
    failing = [sys.executable, "-c", "print('WARNING: a broken link'); exit(1)"]
    monkeypatch.setattr(build, "_JUPYTER_BOOK", failing)
    with pytest.raises(assets.BuildError, match=r"a broken link\s+English could not be built"):
        build.build("en")
    assert capsys.readouterr() == ("", "")


def test_the_librarys_address_changes_with_its_content(tmp_path, monkeypatch):
    monkeypatch.setattr(assets, "ROOT", tmp_path)
    model = shutil.copytree(ROOT / "gamemath", tmp_path / "gamemath") / "games/hanabi.toml"
    before = assets.fingerprint(assets.library_files())
    model.write_bytes(model.read_bytes() + b"#")
    assert assets.fingerprint(assets.library_files()) != before


@pytest.mark.parametrize("chapter", chapters.CHAPTERS)
def test_a_stored_notebook_has_been_run(chapter):
    notebook = json.loads((ROOT / f"notebooks/{chapter}.ipynb").read_bytes())
    counts = [cell["execution_count"] for cell in notebook["cells"] if cell["cell_type"] == "code"]
    # nbval compares nothing for a cell that was never run.
    assert None not in counts, "Run: make outputs"


def test_refreshing_leaves_no_churn_and_nbval_sees_a_changed_constant(tmp_path):
    cell = next(source for source in chapters.cards("crash") if "def doubling(" in source)
    path = tmp_path / "one.ipynb"
    nbformat.write(nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(cell)]), path)
    assert [refresh.refresh(path), refresh.refresh(path)] == [True, False]

    # A kernel imports from its notebook's folder first, so it finds this altered copy.
    model = shutil.copytree(ROOT / "gamemath", tmp_path / "gamemath") / "crash.py"
    model.write_text(model.read_text("utf-8").replace("(965, 1000)", "(96501, 100000)"), "utf-8")
    command = [sys.executable, "-m", "pytest", "--nbval", "--nbval-current-env", path.name]
    quiet = {name: value for name, value in os.environ.items() if not name.startswith("PYTEST")}
    done = subprocess.run(command, cwd=tmp_path, env=quiet, capture_output=True, text=True)
    assert done.returncode == 1
    assert "Cell outputs differ" in done.stdout
