import base64
import csv
import math
import re
from fractions import Fraction
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gamemath import InputError
from gamemath.explore import (
    Axis,
    Bars,
    Box,
    Chart,
    Choice,
    Figure,
    Grid,
    Label,
    Line,
    More,
    Note,
    Rule,
    Shares,
    Slider,
    Steps,
    Symbol,
    Table,
    Text,
    Tiles,
    View,
    Weights,
    Wheel,
    _export,
    _widgets,
    explore,
    frontend,
    number,
    percent,
    players,
)
from gamemath.explore._questions import Poll, question

TARGET = Slider("Target", 1.01, 5000, start=2, log=True, unit="×")
RTP = Slider("RTP", 0.8, 1, start=0.965, step=0.001, percent=True)
ROUNDS = Slider("Rounds", 1, 10**6, start=10, step=1, log=True)


@pytest.mark.parametrize(
    ("control", "typed", "value"),
    [
        (TARGET, " 1,000× ", 1000),
        (TARGET, "2.5x", 2.5),
        (RTP, "96.5%", 0.965),
        (ROUNDS, "1,56,250", 156_250),
    ],
)
def test_a_box_reads_what_people_type(control, typed, value):
    assert control._read(typed) == value


@pytest.mark.parametrize(
    ("control", "typed", "message"),
    [
        (TARGET, "1,5", "Use a point"),
        (TARGET, "200%", "not a percentage"),
        (RTP, "0.965", "“RTP” is 0.965. Use a number from 80 to 100"),
        (ROUNDS, "2.5", "whole number"),
        (Choice("Game", ["a"]), "b", "Choose one of: a"),
        (Text("Seed", longest=3), "abcd", "at most 3"),
        (
            Weights("W", [["Bar", "Cherry"]], start=[[1, 1]]),
            [["1", "-1"]],
            r"reel 1, stop 2 \(Cherry\) is -1",
        ),
    ],
)
def test_a_bad_setting_is_named(control, typed, message):
    with pytest.raises(InputError, match=message):
        control._read(typed)


@given(st.text(max_size=12) | st.from_regex(r"[-+\d.,/e%× ]{1,9}", fullmatch=True))
def test_any_typing_gives_a_value_or_our_error(typed):
    for control in (TARGET, RTP, ROUNDS):
        try:
            assert control.low <= control._read(typed) <= control.high
        except InputError as error:
            assert control.label in str(error)


@pytest.mark.parametrize("control", [TARGET, RTP, ROUNDS, Slider("Fine", -1, 1, start=0.123)])
def test_a_handle_can_rest_at_the_start_and_the_ends(control):
    values = [control._read(stop) for stop in control._stops()]
    assert values == sorted(set(values))
    assert {control.low, control.start, control.high} <= set(values)


def test_a_handle_rests_on_given_stops_and_the_box_takes_the_rest():
    target = Slider("Target", 1.01, 100, start=2, stops=[10, 3])
    assert target._stops() == ["2", "3", "10"] and target._read("1.5") == 1.5
    with pytest.raises(InputError, match="“Target” is 200"):
        Slider("Target", 1.01, 100, start=2, stops=[200])


def test_numbers_round_as_at_school():
    assert [number(x, 1) for x in (0.25, 0.35, -0.04, Fraction(45, 100))] == [
        "0.3",
        "0.4",
        "0.0",
        "0.5",
    ]
    assert [number(x) for x in (0, 9999.6, 1e15, math.inf)] == ["0", "10,000", "1 × 10¹⁵", "∞"]
    assert [percent(x) for x in (0, 1, 1e-12)] == ["0%", "100%", "1 × 10⁻¹⁰%"]


def test_a_views_text_ignores_the_last_bit_of_a_float():
    texts = {View(Figure("k", "K", math.nextafter(129.92755, to)))._check() for to in (0, 999)}
    assert len(texts) == 1


def test_a_readers_text_stays_text():
    evil = '=<img src=x onerror="$\\x$">'
    view = View(
        Figure("k", evil, 1, text=evil, unit=evil, note=evil),
        evil,
        Note(evil),
        Table(evil, [evil], [[evil]]),
        Steps(evil, [(evil, evil)]),
        Grid(evil, [[evil]], notes=[[evil]]),
        Shares(evil, {evil: 1}),
        Wheel(evil, {evil: 1}),
        Tiles(evil, [(evil, "blue"), (Symbol(evil), "grey")], key={"blue": evil}),
        Chart(
            evil,
            Line([0, 1], [0, 1], label=evil),
            Rule(x=0, label=evil),
            Box((0, 1), (0, 1), label=evil),
            Label(evil, 0, 0),
            x=evil,
            y=evil,
            alt=evil,
        ),
        basis=evil,
    )
    body = _widgets._Body()
    body.show(view)
    assert _widgets.picture(view._parts[-1], captioned=True).startswith(b"\x89PNG")
    boxes = [body.figures, body.basis, *body.parts._texts]
    html = "".join(box.value for box in boxes) + _export.tables(view, {evil: evil})
    assert "<img" not in html and 'onerror="' not in html
    cells = [
        cell for row in csv.reader(_export.as_csv(view, {evil: evil}).splitlines()) for cell in row
    ]
    assert "'" + evil in cells
    assert not [cell for cell in cells if cell.startswith("=")]


@given(st.lists(st.floats(-1e12, 1e12), min_size=1, max_size=5), st.booleans())
def test_an_axis_holds_its_data(values, log):
    values = [abs(v) + 1e-30 for v in values] if log else values
    axis = Axis("y", log=log)._data(values)
    assert axis["low"] <= min(values) <= max(values) <= axis["high"] > axis["low"]
    assert len(axis["ticks"]) <= 12


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: Chart("c", Line([1], [1, 2]), x="x", y="y"), "1 x and 2 y"),
        (lambda: Chart("c", Bars([1], [math.nan]), x="x", y="y"), "not finite"),
        (lambda: Chart("c", Line([1], [1], color="rde"), x="x", y="y"), "colour 'rde'"),
        (lambda: View(3), "cannot show '3'"),
        (lambda: explore(n=None)(lambda n: View()), "Give it a range"),
        (lambda: explore()(lambda: 3)(), "return View"),
        (lambda: explore(data=set)(lambda data: View())(), "not plain"),
    ],
)
def test_an_authors_slip_is_explained(make, message):
    with pytest.raises(InputError, match=message):
        make()


def test_widgets_show_an_error_and_recover_in_place():
    calls = []

    @explore(n=Slider("n", 0, 4, start=2, step=1), data=lambda: calls.append(1) or 8)
    def share(n, data):
        return View(
            Chart("c", Bars([1], [n]), x="x", y=Axis("y", 0, 4)), Figure("each", "Each", data / n)
        )

    panel = _widgets.Panel(share)
    shown = panel.body.picture.box.children
    picture = shown[1].value
    panel.fields["n"].set("0")
    assert "ZeroDivisionError" in panel.message.value
    assert all("gm-stale" in box._dom_classes for box in panel.boxes)
    panel.fields["n"].set("4")
    assert (panel.message.value, panel.view.figures, calls) == ("", {"each": 2}, [1])
    assert not any("gm-stale" in box._dom_classes for box in panel.boxes)
    assert panel.body.picture.box.children == shown and shown[1].value != picture


def test_the_picture_leads_and_further_parts_are_folded_but_exported():
    view = View(
        Figure("near", "Near", 0.03731, percent=True),
        Tiles("Dots", [("", "blue")]),
        "Said.",
        More(Figure("far", "Far", 2), Table("Folded", ["a"], [[1]])),
    )
    html = frontend.drawing(view)["html"]
    marks = ["Dots", "3.7%", "Said.", "Far", "Folded"]
    assert [[mark for mark in marks if mark in slot] for slot in html.values()] == [
        *([mark] for mark in marks),
        [],
    ]
    assert view.figures == {"near": 0.03731, "far": 2} and "Folded" in _export.as_csv(view, {})


def test_a_players_line_ends_at_a_limit_and_takes_the_colour_of_its_end():
    paths = [[0, 1, 2, 1], [0, -1, -2, -3], [0, 1, 0, 0]]
    lines = {(mark.color, *mark.ys[0]) for mark in players(paths, between=(-2, 2))[::2]}
    assert lines == {("blue", 0, 1, 2), ("orange", 0, -1, -2), ("orange", 0, 1, 0, 0)}


def test_questions_take_any_form_and_give_hints():
    quarter = question(0.25, {0.75: "That is the chance of losing."}, True, "", 0.005)
    assert [quarter.check(typed)[0] for typed in ("1/4", "0.25", "25%", ".25", "1 in 4")] == [
        True
    ] * 5
    assert "chance of losing" in quarter.check("3/4")[1]
    assert "add the %" in quarter.check("25")[1]
    assert "Type a number" in quarter.check("a quarter")[1]
    _, row, reply = _widgets.question_box(quarter).children
    row.children[0].value = "25%"
    assert "Right: 25%" in reply.value
    _, row, reply = _widgets.question_box(Poll({"a": "Because.", "b": ""}, "b")).children
    row.children[0].click()
    assert "No. Because." in reply.value


def test_equal_grey_tiles_are_one_strip_in_each_row_and_none_is_lost():
    bell = Symbol("bell", "")
    plum = Symbol("plum", "")
    tiles = [(bell, "grey")] * 6 + [(plum, "grey")] + [(plum, "blue")] * 2 + [("7", "grey")] * 2
    html = frontend.html(Tiles("A bag", tiles, across=4))
    strips = re.findall(r'aria-label="(\d) × (\w+)"[^>]*--gm-count:\1;[^>]*base64,([^)]+)', html)
    assert [strip[:2] for strip in strips] == [("4", "bell"), ("2", "bell"), ("1", "plum")]
    assert html.count('<i class="gm-blue">') == html.count('<i class="gm-grey">7') == 2
    assert ElementTree.fromstring(base64.b64decode(strips[0][2])).tag.endswith("}svg")
