"""What a front end other than Jupyter needs of `gamemath.explore`. The book's site is one.

Nothing here is promised to users: it changes whenever the site does.
"""

from collections.abc import Callable, Mapping
from copy import copy
from typing import Any

from gamemath._inputs.languages import EDITION, LANGUAGES, OWN, SCALES, regrouped
from gamemath._inputs.numbers import GRAMMAR, seen
from gamemath._views.formulas import FORMULA
from gamemath._views.palette import DARK, LIGHT, PICTURE, stylesheet, variables
from gamemath._views.parts import Part, View
from gamemath._views.symbols import called, label_html
from gamemath._views.symbols import picture as symbol
from gamemath._views.writing import write_whole
from gamemath.explore import _explainer
from gamemath.explore._chart import Chart
from gamemath.explore._controls import Beside
from gamemath.explore._errors import explain
from gamemath.explore._explainer import Explainer
from gamemath.explore._export import exported, inert
from gamemath.explore._questions import UNREADABLE, WRONG, Guess, Poll, Question, question

__all__ = [
    "DARK",
    "EDITION",
    "FORMULA",
    "GRAMMAR",
    "LANGUAGES",
    "LIGHT",
    "OWN",
    "PICTURE",
    "SCALES",
    "UNREADABLE",
    "WRONG",
    "Guess",
    "Poll",
    "Question",
    "called",
    "data",
    "described",
    "draw_with",
    "drawing",
    "explain",
    "exported",
    "html",
    "inert",
    "label_html",
    "picture",
    "question",
    "rebased",
    "regrouped",
    "run",
    "seen",
    "stylesheet",
    "supply",
    "symbol",
    "variables",
    "write_whole",
]


def draw_with(draw: Callable[[object], None] | None) -> None:
    """Hand each explainer, view and question to this function as it is declared."""
    _explainer.front_end = draw


def described(explainer: Explainer) -> dict[str, Any]:
    """An explainer's controls and presets as plain data. Settings are text, as they are typed."""
    controls = {name: control._described() for name, control in explainer.controls.items()}
    for name, control in controls.items():
        if control["kind"] == "Choice":
            control["sets"] = {
                option: explainer._set_by(name, option) for option in control["sets"]
            }
    return {"controls": controls, "presets": explainer._presets}


def run(explainer: Explainer, typed: Mapping[str, Any]) -> View:
    """The view for what a reader has typed. A control left out stays at its start."""
    return explainer._run(typed)


def rebased(view: View, basis: str) -> View:
    """The same view, with other small print."""
    changed = copy(view)
    changed._basis = basis
    return changed


def data(explainer: Explainer) -> Any:
    """The result of an explainer's heavy work."""
    return explainer._data


def supply(explainer: Explainer, stored: Any) -> None:
    """Give an explainer that result, so that the work is not done again."""
    explainer._data = stored


def html(part: Part) -> str:
    """One part of a view."""
    return part._html()


def drawing(view: View, stand_in: Callable[[Chart, str], str] | None = None) -> dict[str, Any]:
    """The HTML for each place on a card, and the data of the charts to draw in its frames.

    `stand_in` fills the frames that are in sight meanwhile, given a chart and its description.
    """

    def drawn(part: Part, slot: str) -> str:
        if stand_in and isinstance(part, Chart) and slot != "more-parts":
            return part._html(stand_in(part, part._alt))
        return part._html()

    slots = {slot: "".join(drawn(p, slot) for p in parts) for slot, parts in view._slots.items()}
    return {
        "html": slots | {"basis": view._basis_html()},
        "charts": [part._data for part in view._parts if isinstance(part, Chart)],
        "beside": {
            p.control: list(map(list, p.notes)) for p in view._parts if isinstance(p, Beside)
        },
    }


def picture(chart: Chart) -> bytes:
    """A chart as an image, of the format `PICTURE`. It needs matplotlib."""
    from gamemath.explore import _matplotlib

    return _matplotlib.picture(chart)
