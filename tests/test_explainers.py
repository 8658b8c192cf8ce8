"""Every explainer of every notebook, found without being listed."""

import csv
import html
import io
import json
import re
import subprocess
import sys

import pytest
from matplotlib.figure import Figure as Canvas

from book.tools import chapters
from gamemath.explore import Chart, Choice, Explainer, Slider, View, _widgets, duration, frontend
from tests import settings

pytestmark = pytest.mark.parametrize("chapter", chapters.pages_with_cards())

# -I -S leave out site-packages, so numpy, scipy and matplotlib cannot be imported.
WORKER = """
import importlib.util, json, sys
sys.path.insert(0, sys.argv[1])
assert importlib.util.find_spec("numpy") is None
from book.site.runtime import answer
print(json.dumps([json.loads(answer(json.dumps(job))) for job in json.load(sys.stdin)]))
"""


def without_numpy(jobs):
    command = [sys.executable, "-I", "-S", "-c", WORKER, chapters.ROOT]
    done = subprocess.run(
        command, input=json.dumps(jobs), capture_output=True, text=True, timeout=240
    )
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def test_they_run_everywhere_without_numpy(chapter):
    jobs, must_show = [], []
    for explainer, source in chapters.explainers(chapter):
        sure = [{}, *explainer._presets.values(), *settings.at_the_ends(explainer)]
        if explainer.name == "class_dice":  # its example has counts that five rounds cannot give
            sure.remove({"rounds": "5"})
        tries = sure + settings.at_random(explainer, 10)
        own = [{"id": explainer.name, "typed": typed} for typed in tries]
        own[0] |= {"cell": {"source": source, "data": explainer._data}, "table": True}
        jobs += own
        must_show += [index < len(sure) for index in range(len(tries))]
    assert jobs, "A chapter needs at least one explainer"
    for job, sure, reply in zip(jobs, must_show, without_numpy(jobs), strict=True):
        where = f"{job['id']} at {str(job['typed'])[:300]}: {reply.get('error')}"
        if "error" in reply:  # a meaningless mixture may be refused, but in our own words
            assert not sure and not reply["error"].startswith("The code stopped"), where
        else:
            shown = "".join(reply["html"].values())
            assert 'data-value="nan"' not in shown and "<img" not in shown, where


def test_their_widgets_answer(chapter, monkeypatch):
    for explainer, _ in chapters.explainers(chapter):
        with monkeypatch.context() as patch:
            patch.setattr(_widgets, "picture", lambda chart: repr(chart._data).encode())
            panel = _widgets.Panel(explainer)
            start, move = settings.told(panel.view), settings.one_move(explainer)
            for name, typed in move.items():
                panel._paused = isinstance(typed, list)  # one redraw for a whole grid
                panel.fields[name].set(typed)
            panel._paused = False
            if isinstance(typed, list):
                panel.redraw()
            elif isinstance(explainer.controls[name], Choice):
                move |= explainer._set_by(name, typed)
            assert panel.message.value == "", explainer.name
            assert settings.told(panel.view) == settings.told(explainer._run(move)) != start
            for name, control in explainer.controls.items():
                if isinstance(control, Slider):
                    handle = panel.fields[name].row.children[1]
                    handle.value = 0 if handle.value else 1
                    assert panel.fields[name].get() == control._stops()[handle.value]
            panel.buttons["Reset"].click()
            assert settings.told(panel.view) == start


def test_views_say_what_they_are(chapter):
    views = [e() for e, _ in chapters.explainers(chapter)]
    if chapter in chapters.CHAPTERS:
        drawn = chapters.run(chapter).drawn
        assert sum(isinstance(thing, Explainer) for thing, _ in drawn) == len(views)
        views += [v for v, source in drawn if isinstance(v, View) and " = check(" not in source]
    for view in views:
        assert view._basis, f"This view needs a basis: {view}"
        for chart in (part for part in view._parts if isinstance(part, Chart)):
            assert not chart._alt.endswith(f"against {chart._data['x']['label']}."), (
                "It needs an alt"
            )


def value_of(shown):
    """The number that a reader takes from some text, and the worth of its last digit."""
    found = re.fullmatch(r"(−?[\d,]+(?:\.(\d+))?)(%?)(?: ?[^\d]*)", shown)
    if found and "10" not in shown.partition("×")[2]:
        scale = 100 if found[3] else 1
        number = float(found[1].replace(",", "").replace("−", "-"))
        return number / scale, 10.0 ** -len(found[2] or "") / scale
    return None


def test_what_they_export_is_what_they_show(chapter):
    for explainer, _ in chapters.explainers(chapter):
        for typed in ({}, settings.one_move(explainer)):
            view = explainer._run(typed)
            drawn, text = frontend.drawing(view), frontend.exported(explainer, typed, view)["csv"]
            screen = html.unescape(re.sub("<[^>]+>", "", "".join(drawn["html"].values())))
            rows = list(csv.reader(io.StringIO(text)))
            cells = {cell.removeprefix("'") for row in rows for cell in row}
            in_sight = [c for c in explainer.controls.values() if not getattr(c, "hidden", False)]
            assert {view._basis, *(control.label for control in in_sight)} <= cells
            for (title,), header, *listed in view._sheets():
                for row in listed if "Shown as" in header else ():
                    where, shown = (explainer.name, title, row), row[header.index("Shown as")]
                    if header[0] == "Series":
                        assert row[0] not in ("Line", "Rule", "Step"), where
                    else:
                        assert shown in screen, where
                        if time := re.search(r"\(in (hours|days)\)$", row[0]):
                            hours = row[1] and row[1] * {"hours": 1, "days": 24}[time[1]]
                            assert hours == "" or shown == duration(hours), where
                        elif read := value_of(shown):
                            assert abs(read[0] - row[1]) <= read[1] * 0.51 + abs(row[1]) * 1e-12, (
                                where
                            )


def test_no_words_are_cut_off_at_the_side_of_a_picture(chapter):
    views = [explainer() for explainer, _ in chapters.explainers(chapter)]
    for chart in (part for view in views for part in view._parts if isinstance(part, Chart)):
        canvas = Canvas(figsize=(7.2, 3.1))
        axes = chart.plot(canvas.add_axes((0.1, 0.16, 0.87, 0.74)))
        for words in axes.texts:
            box = words.get_window_extent()
            assert 0 <= box.x0 <= box.x1 <= canvas.bbox.x1, words.get_text()
