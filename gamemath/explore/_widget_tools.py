"""In Jupyter, what every card has: formulas that are typeset, and its data and picture to keep."""

import base64
import re
from html import escape, unescape
from typing import Any

import ipywidgets as widgets

from gamemath._views import palette
from gamemath._views.palette import PICTURE
from gamemath._views.parts import View
from gamemath.explore._card import Card
from gamemath.explore._export import exported
from gamemath.explore._matplotlib import formula, picture

_FORMULA = re.compile(r'<span class="gm-tex" data-tex="([^"]*)">[^<]*</span>')


def typeset(html: str) -> str:
    return _FORMULA.sub(lambda found: formula(unescape(found[1])), html)


class Data:
    """A button that opens a view's data, with links that save it and its picture."""

    def __init__(self, explainer: Card) -> None:
        self.explainer = explainer
        self.button = widgets.ToggleButton(description="Data", layout={"width": "auto"})
        self.panel = widgets.HTML().add_class("gm-view")
        self.button.observe(lambda _: self.show(*self._shown), "value")

    def show(self, typed: dict[str, Any], view: View) -> None:
        self._shown = typed, view
        if not self.button.value:
            self.panel.value = ""
            return
        data = exported(self.explainer, typed, view)
        name = self.explainer.name
        # The byte-order mark tells Excel that the file is UTF-8.
        links = [_link("Download CSV", f"{name}.csv", "text/csv", data["csv"].encode("utf-8-sig"))]
        file = f"{name}.{PICTURE[:3]}"
        drawn = [part for part in view._slots["picture"] if part not in view.charts]
        if view.charts:
            image = picture(*view.charts, captioned=True)
            links.append(_link("Save the picture", file, f"image/{PICTURE}", image))
        elif drawn:
            links.append(_link("Save the picture", f"{name}.html", "text/html", _page(view)))
        tables = f'<div class="gm-parts gm-data">{data["table"]}</div>'
        self.panel.value = f'<p class="gm-say">{" · ".join(links)}</p>{tables}'


def _page(view: View) -> bytes:
    """A picture that is drawn in HTML, as a page that stands alone."""
    style = f":root{{{palette.variables(palette.LIGHT)}}}{palette.stylesheet()}"
    parts = "".join(part._html() for part in view._slots["picture"])
    body = (
        f'<div class="gm-parts">{parts}</div><div class="gm-figures">{view._figures_html()}</div>'
    )
    card = (
        f'<body class="gm" style="max-width:44em;font-family:sans-serif">{body}{view._basis_html()}'
    )
    return f'<!doctype html><meta charset="utf-8"><style>{style}</style>{card}'.encode()


def _link(words: str, file: str, kind: str, content: bytes) -> str:
    address = f"data:{kind};base64,{base64.b64encode(content).decode()}"
    return f'<a download="{escape(file)}" href="{address}">{escape(words)}</a>'
