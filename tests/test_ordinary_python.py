"""The first things that a student tries in a card."""

import linecache
import math

import numpy as np
import pytest
from matplotlib.figure import Figure as Canvas

from gamemath import InputError, crash
from gamemath.explore import (
    Axis,
    Chart,
    Curve,
    Figure,
    Line,
    Slider,
    View,
    _widgets,
    explore,
    frontend,
)


@pytest.mark.parametrize("formula", [lambda m: 1 / m, math.log, lambda m: (m - 0.2) ** 0.5])
def test_a_curve_skips_what_is_undefined(formula):
    chart = Chart("c", Curve(formula, name="f"), x=Axis("m", 0, 2), y="y")
    points = list(chart._points())
    assert len(points) > 20 and all(x > 0 and y == pytest.approx(formula(x)) for _, x, y in points)
    assert frontend.picture(chart)


@pytest.mark.parametrize("color", ["red", "teal", "rebeccapurple", "black"])
def test_a_colour_of_css_and_matplotlib_is_drawn(color):
    def drawn(color):
        return frontend.picture(Chart("c", Line([0, 1], [0, 1], color=color), x="x", y="y"))

    assert drawn(color) != drawn("blue")


def test_a_control_is_given_as_interact_takes_it():
    @explore(n=(1, 500), share=(0.0, 1.0), die=[4, 6, 8], bare=Slider("Bare", 2, 10))
    def card(n, share, die, bare):
        return View(*(Figure(key, key, value) for key, value in locals().items()))

    assert card().figures == {"n": 250, "share": 0.5, "die": 4, "bare": 2}
    card.widgets["n"].value = 7
    assert card.view.figures["n"] == 7


def test_a_control_without_its_parameter_gets_one_line():
    def card(n):
        return View()

    with pytest.raises(InputError) as caught:
        explore(n=(1, 5), rounds=(1, 5))(card)
    assert caught.value._render_traceback_() == [
        "InputError: The control rounds has no parameter. Write: def card(n, rounds):"
    ]


def test_an_error_shows_the_students_line_and_none_of_ours(monkeypatch):
    source = "from gamemath.explore import *\n@explore(n=(0, 9))\ndef card(n):\n"
    source += "    return View(Figure('x', 'x', 1 / n))\n"
    monkeypatch.setitem(linecache.cache, "cell", (0, None, source.splitlines(True), "cell"))
    names = {"__name__": "__main__"}
    exec(compile(source, "cell", "exec"), names)
    names["card"].widgets["n"].value = 0
    said = names["card"]._panel.message.value
    assert "ZeroDivisionError" in said and "line 4: return View(" in said and ".py" not in said


def test_a_formula_is_typeset_in_jupyter_and_marked_for_the_site():
    view = View("So $E[X]$ is $5 and $6.", Figure("m", "$E[X]$", 1))
    html = frontend.drawing(view)["html"]
    assert [html[slot].count('data-tex="E[X]"') for slot in ("parts", "figures")] == [1, 1]
    assert "$5 and $6" in html["parts"]
    body = _widgets._Body()
    body.show(view)
    assert "data-tex" not in body.figures.value and "E[X]$" not in body.figures.value


def test_a_view_holds_a_matplotlib_figure():
    canvas = Canvas()
    canvas.subplots().plot([0, 1])
    body = _widgets._Body()
    body.show(View(canvas))
    assert "<img" in body.picture.box.children[0].value


def test_the_site_says_why_it_has_no_matplotlib():
    error = ModuleNotFoundError("No module named 'matplotlib'", name="matplotlib")
    assert "too large a download" in frontend.explain(error)


def test_reach_takes_an_array():
    assert crash.reach(np.array([2, 10])) == pytest.approx([0.4825, 0.0965])
