"""A downloaded notebook, in real JupyterLab and with the widgets that Colab has."""

import json
import os
import re
import secrets
import socket
import subprocess
import sys
import time

import nbformat
import pytest
from nbclient import NotebookClient
from playwright.sync_api import expect

from book.tools.chapters import ROOT

# The notebook must find the library in its own first cell, so the installed one is hidden.
HIDE_THE_LIBRARY = """\
import importlib.util, os, sys
home = os.path.dirname(os.path.dirname(importlib.util.find_spec("gamemath").origin))
sys.path[:] = [path for path in sys.path if path != home]
assert importlib.util.find_spec("gamemath") is None"""


@pytest.fixture
def lab(tmp_path):
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    token = secrets.token_hex()
    options = [
        *(
            "--no-browser",
            "--allow-root",
            "--ip=127.0.0.1",
            f"--port={port}",
            "--expose-app-in-browser",
        ),
        *(
            f"--IdentityProvider.token={token}",
            "--LabApp.news_url=",
            "--LabApp.extension_manager=readonly",
        ),
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    ]
    home = {name: str(tmp_path / ".home") for name in ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR")}
    command = [sys.executable, "-m", "jupyterlab", *options]
    with subprocess.Popen(command, cwd=tmp_path, env=os.environ | home) as server:
        try:
            for _ in range(600):
                with socket.socket() as probe:
                    if probe.connect_ex(("127.0.0.1", port)) == 0:
                        break
                time.sleep(0.1)
            yield f"http://127.0.0.1:{port}/doc/tree/crash.ipynb?token={token}"
        finally:
            server.terminate()


def with_model(notebook, name):
    cells = notebook["cells"]
    place = next(i for i, cell in enumerate(cells) if f"def {name}(" in "".join(cell["source"]))
    return cells[place - 1 : place + 1]


def run_in_lab(page, lab):
    page.set_viewport_size({"width": 1280, "height": 2000})
    page.goto(lab)
    page.wait_for_function(
        "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel?.status == 'idle'"
    )
    page.evaluate("jupyterapp.commands.execute('notebook:run-all-cells')")


CHANGE_AND_RUN = """async ([old, changed]) => {
    const notebook = jupyterapp.shell.currentWidget.content;
    const place = notebook.widgets.findIndex(({ model }) => model.sharedModel.source.includes(old));
    const cell = notebook.widgets[place].model.sharedModel;
    cell.source = cell.source.replace(old, changed);
    for (const index of cell.source.includes("@explore") ? [place] : [place, place + 1]) {
        notebook.activeCellIndex = index;
        await jupyterapp.commands.execute("notebook:run-cell");
    }
}"""


def test_a_student_changes_three_models_and_adds_a_curve_and_a_slider(built, lab, visit, tmp_path):
    cells = []
    for chapter, name in [
        ("crash", "cashout"),
        ("fairdrum", "volume"),
        ("hot-roll", "reel_weights"),
    ]:
        notebook = json.loads((built / f"_sources/notebooks/{chapter}.ipynb").read_bytes())
        cells += [cell | {"outputs": []} for cell in with_model(notebook, name)]
    notebook["cells"][1:] = cells
    (tmp_path / "crash.ipynb").write_text(json.dumps(notebook))
    run_in_lab(page := visit(), lab)

    def change(old, new, key, expected):
        page.evaluate(CHANGE_AND_RUN, [old, new])
        page.wait_for_function(
            """([key, expected]) => Math.abs(
                document.querySelector(`[data-figure=${key}]`)?.dataset.value - expected) < 1e-7""",
            arg=[key, expected],
        )

    expect(page.get_by_text("return rtp / target")).to_be_visible()
    expect(page.get_by_text("# The card: a rectangle")).to_be_visible()
    change("rtp / target", "rtp / target**2", "win_chance", 0.965 / 4)
    image = page.locator("img.widget-image").first
    before = image.evaluate("image => fetch(image.src).then(reply => reply.text())")
    change("    curve,", '    curve, Curve(lambda m: 1 / m, color="red"),', "win_chance", 0.965 / 4)
    assert image.evaluate("image => fetch(image.src).then(reply => reply.text())") != before
    slider = "    fee=(0, 10),\n)\ndef cashout(target, rtp, fee):\n    rtp -= fee / 100"
    change(")\ndef cashout(target, rtp):", slider, "win_chance", 0.915 / 4)
    change("0.8 * n", "0.2 * n", "jackpot_chance", 1 / (0.2 * 566))
    change("= 5 * 112 / 30 + 7 / 6", "= 0", "rtp", 0.68687958)

    page.set_viewport_size({"width": 1280, "height": 800})
    reels = page.locator(".gm-side-by-side > *")
    reels.last.locator("input").first.scroll_into_view_if_needed()
    assert len({reel.bounding_box()["y"] for reel in reels.all()}) == 1
    reels.last.locator("input").last.fill("40")
    expect(page.locator("[data-figure=rtp]")).to_be_in_viewport()
    assert page.locator("[data-mime-type*=stderr]").count() == 0
    visit.problems[:] = [p for p in visit.problems if "outside request" in p]  # Lab logs its own


def test_a_slider_works_in_jupyterlab(built, lab, visit, tmp_path):
    notebook = json.loads((built / "_sources/notebooks/crash.ipynb").read_bytes())
    setup = notebook["cells"][0]
    cells = [*with_model(notebook, "cashout"), *with_model(notebook, "first_rounds")]
    hide = setup | {"id": "hide", "source": HIDE_THE_LIBRARY}
    notebook["cells"] = [hide, setup, *(cell | {"outputs": []} for cell in cells)]
    (tmp_path / "crash.ipynb").write_text(json.dumps(notebook))

    run_in_lab(page := visit(), lab)
    figure = page.locator("[data-figure=win_chance]")
    expect(figure).to_have_attribute("data-value", "0.4825")
    assert page.locator("[data-mime-type*=stderr]").count() == 0
    image = page.locator("img.widget-image").first.element_handle()
    before = image.get_attribute("src")

    handle = page.locator(".noUi-handle").first
    handle.hover()
    page.mouse.down()
    page.mouse.move(1270, handle.bounding_box()["y"], steps=4)
    page.mouse.up()
    expect(figure).to_have_attribute("data-value", "0.000193")
    page.wait_for_function("([i, src]) => i.isConnected && i.src != src", arg=[image, before])

    box = page.locator(".widget-text input:visible").first
    box.fill("0")
    expect(page.locator(".gm-note")).to_contain_text("from 1.01 to 5,000")
    box.fill("10")
    expect(figure).to_have_attribute("data-value", "0.0965")

    expect(page.locator("[data-figure=spread]")).to_be_hidden()
    page.get_by_role("button", name="More", exact=True).first.click()
    expect(page.locator("[data-figure=spread]")).to_be_visible()
    page.get_by_role("button", name="Run", exact=True).last.click()
    expect(page.locator(".widget-text input:visible").last).to_have_value(re.compile(r"\d\d"))
    page.get_by_role("button", name="Pause", exact=True).click()
    expect(page.get_by_role("button", name="Pause", exact=True)).to_be_hidden()
    visit.problems[:] = [p for p in visit.problems if "outside request" in p]  # Lab logs its own


@pytest.mark.parametrize("chapter", ["crash", "hot-roll", "workshop"])
def test_a_download_runs_with_ipywidgets_7_and_says_where_help_is(
    chapter, built, tmp_path, monkeypatch
):
    if not (old := ROOT / ".venv/widgets-7").exists():
        pytest.skip("ipywidgets 7 is not installed. Run: make .venv/widgets-7")
    notebook = nbformat.read(built / f"_sources/notebooks/{chapter}.ipynb", 4)
    assert "14416" in notebook.cells[-1].source and "](../" not in nbformat.writes(notebook)
    moves = """
import ipywidgets
assert ipywidgets.__version__.startswith("7.")
for thing in list(globals().values()):
    if type(thing).__name__ == "Explainer":
        for widget in thing.widgets.values():
            if isinstance(widget, ipywidgets.IntSlider):
                widget.value += 1
        assert thing._panel.message.value == "", thing._panel.message.value
"""
    notebook.cells = [
        nbformat.v4.new_code_cell(HIDE_THE_LIBRARY),
        *notebook.cells,
        nbformat.v4.new_code_cell(moves),
    ]
    monkeypatch.setenv("PYTHONPATH", str(old))
    NotebookClient(notebook, timeout=200, resources={"metadata": {"path": tmp_path}}).execute()
    shown = [
        out.data for cell in notebook.cells for out in cell.get("outputs", ()) if "data" in out
    ]
    assert sum("application/vnd.jupyter.widget-view+json" in data for data in shown) > 10
