"""Explainers: controls, a function, and the view that it returns.

An explainer is declared once, in a notebook cell. Nothing here needs more than the standard
library until it is drawn, so the same cell also runs in a browser.

>>> @explore(sides=Slider("Sides of the die", 2, 20, start=6, step=1))
... def die(sides):
...     return View(Figure("top", "Chance of the top face", 1 / sides, percent=True))
>>> die(sides=4).figures
{'top': 0.25}
"""

from gamemath._inputs.languages import grouped
from gamemath._views.format import closely, duration, number, one_in, percent, written
from gamemath._views.parts import Chance, Figure, More, Note, Shares, Steps, Table, Time, View
from gamemath._views.symbols import Symbol
from gamemath.explore._chart import Axis, Chart
from gamemath.explore._controls import Beside, Choice, Edit, Offer, Seed, Slider, Text, Weights
from gamemath.explore._diagrams import Flow, Pots, Wheel
from gamemath.explore._exercises import check
from gamemath.explore._explainer import Explainer, explore, show
from gamemath.explore._ladder import Ladder
from gamemath.explore._marks import (
    Band,
    Bars,
    Box,
    Curve,
    Dot,
    Label,
    Line,
    Lines,
    Points,
    Rule,
    Spans,
    Step,
    players,
)
from gamemath.explore._quiz import ask, choose, guess
from gamemath.explore._screens import Grid, Row, Strip, screen
from gamemath.explore._tiles import Crowd, Tiles

__all__ = [
    "Axis",
    "Band",
    "Bars",
    "Beside",
    "Box",
    "Chance",
    "Chart",
    "Choice",
    "Crowd",
    "Curve",
    "Dot",
    "Edit",
    "Explainer",
    "Figure",
    "Flow",
    "Grid",
    "Label",
    "Ladder",
    "Line",
    "Lines",
    "More",
    "Note",
    "Offer",
    "Points",
    "Pots",
    "Row",
    "Rule",
    "Seed",
    "Shares",
    "Slider",
    "Spans",
    "Step",
    "Steps",
    "Strip",
    "Symbol",
    "Table",
    "Text",
    "Tiles",
    "Time",
    "View",
    "Weights",
    "Wheel",
    "ask",
    "check",
    "choose",
    "closely",
    "duration",
    "explore",
    "grouped",
    "guess",
    "number",
    "one_in",
    "percent",
    "players",
    "screen",
    "show",
    "written",
]
