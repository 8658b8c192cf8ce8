"""Every card says only true things, in its data and in its words."""

import re
from functools import cache

import pytest

from book.site import stored
from book.tools import chapters
from gamemath import InputError
from gamemath.explore import Slider, frontend
from tests import settings

pytestmark = pytest.mark.parametrize("page", chapters.pages_with_cards())
IS_A_CHANCE = re.compile(r"(?i)\bchance\b|\bshare\b|p-value|players who")


@cache
def views(page):
    """Each card at its start, at the ends of its controls, and at some stored settings."""
    found = []
    for explainer, _ in chapters.explainers(page):
        listed = stored.settings(frontend.described(explainer))
        ones = [{n: "1"} for n, c in explainer.controls.items() if isinstance(c, Slider)]
        for typed in [
            {},
            *settings.at_the_ends(explainer),
            *ones,
            *listed[:: len(listed) // 5 + 1],
        ]:
            try:
                found.append((f"{explainer.name} at {str(typed)[:80]}", explainer._run(typed)))
            except InputError:
                assert typed
    return found


def charts(page):
    return [(where, chart) for where, view in views(page) for chart in view.charts]


def test_every_row_has_a_name_and_a_category_is_no_number(page):
    for where, view in views(page):
        for (title,), header, *rows in view._sheets():
            if header[0] in ("Series", "Figure", "Part"):
                assert all(header) and all(str(row[0]).strip() for row in rows), (where, title)
    for where, chart in charts(page):
        sheet = chart._sheet()
        assert sheet or "{}" not in where, f"{where}: give the marks that are data a name="
        for column, axis in enumerate(chart._axes, 1):
            are_words = axis.ticks and not any(re.search(r"\d", t) for t in axis.ticks.values())
            if are_words and not axis.percent and sheet:
                assert axis.names, f"{where}: give the axis {axis.label!r} names=True"
                assert {row[column] for row in sheet[2:]} <= {
                    None,
                    *map(words, axis.ticks.values()),
                }


def words(text):
    return " ".join(text.split())


def test_a_chance_lies_between_0_and_1(page):
    for where, chart in charts(page):
        for _, *place in chart._points():
            for axis, value in zip(chart._axes, place, strict=True):
                if axis.percent and IS_A_CHANCE.search(axis.label) and value is not None:
                    assert -1e-12 <= value <= 1 + 1e-12, where
    for where, view in views(page):
        for figure in view._figures:
            if figure.percent and IS_A_CHANCE.search(figure.label) and figure.value is not None:
                assert 0 <= figure.value <= 1 + 1e-12, where


def test_a_low_is_at_most_its_high(page):
    for where, chart in charts(page):
        across = chart._axes[1].names
        ends = {"low": [], "high": []}
        for name, x, y in chart._points():
            if end := re.search(r" \((low|high)\)$", name):
                ends[end[1]].append(x if across else y)
        assert all(a <= b + 1e-12 for a, b in zip(*ends.values(), strict=True)), where


def test_the_table_agrees_with_the_picture(page):
    """Its numbers are those that the named marks are drawn from, and no others."""
    for where, chart in charts(page):
        key = 1 if chart._axes[1].names else 2
        drawn = []
        for mark in chart._data["marks"]:
            if "name" in mark and mark["kind"] != "label":
                keys = (
                    ("y", "low", "high")
                    if key == 2
                    else ("left", "right")
                    if mark["kind"] == "box"
                    else ("x",)
                )
                drawn += [value for k in keys for value in mark.get(k, ())]
                drawn += [value for row in mark.get("ys", ()) for value in row]
        listed = [row[key] for row in chart._sheet()[2:] if row[key] is not None]
        assert sorted(listed) == sorted(drawn), where


def test_the_words_fit_their_numbers(page):
    for where, view in views(page):
        labels = [m["label"] for chart in view.charts for m in chart._data["marks"]]
        notes = [figure.note for figure in view._figures]
        text = " | ".join([repr(view), *labels, *notes, *(chart._alt for chart in view.charts)])
        plurals = re.findall(
            r"(?<![\d.,−–/:#] )(?<![\d.,–/:#])(?<!in )(?<!eel )\b1 [a-z]+[^sui\W]s\b", text
        )
        plurals = [words for words in plurals if words[2:] not in VERBS]
        assert not plurals + re.findall(r"\b[Aa] (?:8\d?|11|18)(?:\.\d+)?[%×]", text), where


VERBS = {
    "pays",
    "has",
    "was",
    "does",
    "gives",
    "shows",
    "keeps",
    "means",
    "lands",
    "comes",
    "costs",
}


def test_a_count_that_can_be_run_does_not_open_at_its_end(page):
    for explainer, source in chapters.explainers(page):
        for control in explainer.controls.values():
            if isinstance(control, Slider) and control.play and page in chapters.CHAPTERS:
                is_main = source in chapters.main_path(page)
                assert control.start < control.high or not is_main, explainer.name
