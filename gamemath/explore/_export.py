"""A view's data, as tables and as a CSV."""

import csv
import io
import re
from collections.abc import Mapping
from typing import Any

from gamemath._views.parts import Note, Sheet, Table, View
from gamemath.explore._card import Card
from gamemath.explore._controls import HoldsSecret

_MOST_ROWS = 500  # of one table on a page; the CSV has them all
_NUMBER = re.compile(r"[-−+]?([0-9][0-9,]*\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]+)?%?")
_LIVE = re.compile(r"\s*[-=+@]")
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
_DATE = re.compile(
    rf"(?i)\s*(?:\d+(?: ?[-/:.] ?\d+)+|\d+[- ]?{_MONTH}(?:[- ]\d+)?|{_MONTH}[- ]?\d+)\s*"
)


def tables(view: View, settings: Mapping[str, str]) -> str:
    """Every figure, chart and table of a view as HTML tables."""
    html = ""
    for (title,), header, *rows in _sheets(view, {k: v[:200] for k, v in settings.items()}):
        html += Table(title, header, rows[:_MOST_ROWS])._html()
        if len(rows) > _MOST_ROWS:
            html += Note(f"The first {_MOST_ROWS} of {len(rows):,} rows. The CSV has all.")._html()
    return html


def _settings(explainer: Card, typed: Mapping[str, Any]) -> dict[str, str]:
    """What an export says of each control. A hidden one is no setting that a reader could know."""
    held = explainer._start | dict(typed)
    shown = {name: c for name, c in explainer.controls.items() if not getattr(c, "hidden", False)}
    return {control.label: control._exported(held[name]) for name, control in shown.items()}


def exported(explainer: Card, typed: Mapping[str, Any], view: View) -> dict[str, str]:
    """A view's data with its settings, as HTML tables and as a CSV."""
    settings = _settings(explainer, typed)
    if any(isinstance(part, HoldsSecret) for part in view._parts):
        view = View("The data is withheld, as a secret is in the wrong box.")
        settings = {}
    return {"table": tables(view, settings), "csv": as_csv(view, settings)}


def as_csv(view: View, settings: Mapping[str, str]) -> str:
    """The same tables, unrounded, one below another."""
    text = io.StringIO()
    for sheet in _sheets(view, settings):
        csv.writer(text).writerows([*([inert(value) for value in row] for row in sheet), []])
    return text.getvalue()


def _sheets(view: View, settings: Mapping[str, str]) -> list[Sheet]:
    """The view's numbers, then the settings that gave them and all that it says in words."""
    words = {"Settings": (["Control", "Setting"], [list(pair) for pair in settings.items()])}
    words["Small print"] = (["The explainer says"], [[text] for text in view._sentences()])
    more: list[Sheet] = [
        [[title], header, *rows] for title, (header, rows) in words.items() if rows
    ]
    return view._sheets() + more


def inert(value: Any) -> Any:
    """A number stays a number. Text that a spreadsheet would run as a formula, or take for a date,
    gets the apostrophe that keeps it text.

    >>> [inert(text) for text in ("−80", "+3.5%", "-1+2", "@x", "1/4", "80 coins")]
    ['-80', '+3.5%', "'-1+2", "'@x", "'1/4", '80 coins']
    >>> inert("x;=1+1;"), inert("1-2-3")
    ("x;'=1+1;", "'1-2-3")
    """
    if not isinstance(value, str):
        return value
    if _NUMBER.fullmatch(value):
        return value.replace("−", "-")
    # Where the separator is a semicolon or a tab, a spreadsheet starts a cell after each.
    pieces = re.split(r"(?<=[;\t\r\n])", value)
    return "".join("'" + piece if _is_live(piece) else piece for piece in pieces)


def _is_live(piece: str) -> bool:
    text = piece.lstrip('"').rstrip(";")
    return bool(
        _LIVE.match(text) or (_DATE.fullmatch(text) and not _NUMBER.fullmatch(text.strip()))
    )
