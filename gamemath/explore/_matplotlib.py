"""Draw a chart with matplotlib: as an image, or on the reader's own axes."""

import base64
import io
import unicodedata
import warnings
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from html import escape
from typing import Any, Protocol

from matplotlib import font_manager, get_cachedir, rc_context
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.collections import LineCollection, PolyCollection
from matplotlib.figure import Figure
from matplotlib.mathtext import MathTextParser, math_to_image
from matplotlib.text import Text

from gamemath._views.formulas import pieces
from gamemath._views.palette import LIGHT, PICTURE

# Inches.
WIDTH = 7.2
HEIGHT = 3.1
_TEXT: dict[str, Any] = {"fontsize": 9}


class Chart(Protocol):
    """All that is drawn of a chart."""

    _title: str
    _alt: str
    _data: dict[str, Any]


def plot(chart: Chart, axes: Axes | None) -> Axes:
    from matplotlib import pyplot

    axes = axes or pyplot.gca()
    _draw(axes, chart._data)
    axes.set_ylabel(_typeset(chart._data["y"]["label"]), color=LIGHT["soft"], **_TEXT)
    axes.set_title(_typeset(chart._title), loc="left", weight="bold", **_TEXT)
    _key(axes)
    for text in axes.findobj(Text):
        text.set_fontfamily(_fonts([chart]))
    return axes


def picture(*charts: Chart, captioned: bool = False) -> bytes:
    """The charts one above another. `captioned` adds the title and key that HTML would give."""
    fonts = _fonts(charts) if PICTURE == "png" else ["sans-serif"]
    style: Any = {"font.family": fonts, "svg.fonttype": "none", "svg.hashsalt": ""}
    with rc_context(style), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph|Matplotlib currently")  # see _fonts
        return _image(charts, captioned)


def _fonts(charts: Sequence[Chart]) -> list[str]:
    """The usual font, and whichever of this computer's have the letters that it lacks."""
    words = [
        (
            c._alt,
            [m["label"] for m in c._data["marks"]],
            c._data["x"]["ticks"],
            c._data["y"]["ticks"],
        )
        for c in charts
    ]
    families = {_font_for(letter) for letter in set(repr(words)) if not letter.isascii()}
    return ["DejaVu Sans", *sorted(families - {"DejaVu Sans", ""})]


@cache
def _font_for(letter: str) -> str:
    fonts = [font for font in font_manager.fontManager.ttflist if "Last Resort" not in font.name]
    for font in sorted(
        fonts, key=lambda f: (f.name != "DejaVu Sans", "Sans" not in f.name, f.name)
    ):
        with suppress(OSError, RuntimeError):
            if font_manager.get_font(font.fname).get_char_index(ord(letter)):
                return str(font.name)
    script = unicodedata.name(letter, "?").split()[0].title()
    warnings.warn(
        f"No font that matplotlib knows has {script} letters, so charts show boxes for them. "
        f"Install Noto Sans {script} (on Debian: fonts-noto), delete the folder "
        f"{get_cachedir()}, and restart the kernel.",
        stacklevel=2,
    )
    return ""


def _key(axes: Axes, **place: Any) -> None:
    if axes.get_legend_handles_labels()[1]:
        axes.legend(frameon=False, fontsize=8, **place)


def _color(mark: dict[str, Any]) -> str:
    return LIGHT.get(mark["color"]) or str(mark["color"])


def _typeset(text: str) -> str:
    """Words as matplotlib takes them. A $ that opens no formula that it can set is only a $."""
    return "".join(
        f"${piece}$" if is_formula and _can_set(piece) else piece.replace("$", r"\$")
        for piece, is_formula in pieces(text)
    )


@cache
def _can_set(tex: str) -> bool:
    try:
        MathTextParser("path").parse(f"${tex}$")
    except ValueError:
        return False
    return True


@cache
def formula(tex: str) -> str:
    """A formula as HTML. It is a picture, which needs nothing of the notebook's viewer."""
    if not _can_set(tex):
        return escape(tex)
    image = io.BytesIO()
    size = 10
    depth = math_to_image(f"${tex}$", image, font_manager.FontProperties(size=size), 288, "png")
    height = int.from_bytes(image.getvalue()[20:24]) / 4  # in points, from the PNG's header
    look = f"height:{height / size:.2f}em;vertical-align:{-depth / size:.2f}em"
    source = "data:image/png;base64," + base64.b64encode(image.getvalue()).decode()
    return f'<img alt="{escape(tex)}" style="{look};mix-blend-mode:multiply" src="{source}">'


def _image(charts: Sequence[Chart], captioned: bool) -> bytes:
    height = HEIGHT + 0.6 * captioned
    figure = Figure(figsize=(WIDTH, height * len(charts)), dpi=125, facecolor=LIGHT["paper"])
    for index, chart in enumerate(reversed(charts)):
        bottom = (index + 0.5 / height) / len(charts)
        tall = 2.3 / height / len(charts)
        axes = figure.add_axes((0.1, bottom, 0.87, tall))
        _draw(axes, chart._data)
        label = _typeset(chart._data["y"]["label"])
        axes.text(-0.1, 1.05, label, transform=axes.transAxes, color=LIGHT["soft"], **_TEXT)
        if captioned:
            axes.text(
                -0.1, 1.29, _typeset(chart._title), transform=axes.transAxes, weight="bold", **_TEXT
            )
            _key(axes, loc=(-0.105, 1.13), ncols=4)
    image = io.BytesIO()
    if PICTURE == "png":
        FigureCanvasAgg(figure).print_png(image, metadata={"Software": None})
    else:
        figure.savefig(image, format="svg", metadata={"Date": None, "Creator": None})
    return image.getvalue()


def _draw(axes: Axes, data: dict[str, Any]) -> None:
    x = data["x"]
    y = data["y"]
    axes.set(xscale="log" if x["log"] else "linear", yscale="log" if y["log"] else "linear")
    axes.minorticks_off()
    for axis, scale in ((axes.xaxis, x), (axes.yaxis, y)):
        places = [at for at, _ in scale["ticks"]]
        labels = [_typeset(text) for _, text in scale["ticks"]]
        axis.set_ticks(places, labels, color=LIGHT["soft"], **_TEXT)
    axes.set(xlim=(x["low"], x["high"]), ylim=(y["low"], y["high"]), axisbelow=True)
    axes.set_xlabel(_typeset(x["label"]), color=LIGHT["soft"], **_TEXT)
    axes.grid(axis="y", color=LIGHT["line"], linewidth=0.7)
    axes.tick_params(length=0, pad=5)
    axes.spines[["top", "right", "left"]].set_visible(False)
    axes.spines["bottom"].set_color(LIGHT["soft"])
    rules = 0
    for mark in data["marks"]:
        mark = mark | {"label": _typeset(mark["label"])}
        if mark["kind"] == "rule":
            _rule(axes, mark, rules)
            rules += "x" in mark
        else:
            _mark(axes, mark, floor=y["low"] if y["log"] else 0)


def _mark(axes: Axes, mark: dict[str, Any], floor: float) -> None:
    style: dict[str, Any] = {"color": _color(mark), "label": mark["label"] or None}
    match mark["kind"]:
        case "line" | "step":
            join = "steps-post" if mark["kind"] == "step" else "default"
            dash = "--" if mark["dashed"] else "-"
            axes.plot(mark["x"], mark["y"], linestyle=dash, drawstyle=join, linewidth=1.8, **style)
        case "lines":
            paths = [list(zip(mark["x"], y, strict=True)) for y in mark["ys"]]
            axes.add_collection(LineCollection(paths, linewidth=0.7, alpha=0.4, **style), False)
        case "points":
            axes.plot(mark["x"], mark["y"], "o", markersize=1.5 * mark["size"], **style)
        case "band":
            axes.fill_between(mark["x"], mark["low"], mark["high"], alpha=0.18, lw=0, **style)
        case "spans":
            axes.vlines(mark["x"], mark["low"], mark["high"], linewidth=1.6, **style)
        case "bars":
            bars = zip(mark["left"], mark["right"], mark["y"], strict=True)
            corners = [[(a, floor), (a, y), (b, y), (b, floor)] for a, b, y in bars]
            axes.add_collection(PolyCollection(corners, linewidth=0, **style), False)
        case "box":
            (left,), (right,), (low,), (high,) = (mark[k] for k in ("left", "right", "low", "high"))
            axes.fill_between([left, right], low, high, color=style["color"], alpha=0.25)
            left = max(left, axes.get_xlim()[0])
            right = min(right, axes.get_xlim()[1])
            _label(axes, mark, ((left + right) / 2, (low + high) / 2), "middle")
        case "label":
            _label(axes, mark, mark["at"], mark["side"])


def _label(axes: Axes, mark: dict[str, Any], at: tuple[float, float], side: str) -> None:
    across = {"left": -1, "right": 1}.get(side, 0)
    up = {"below": -1, "above": 1}.get(side, 0)
    style: dict[str, Any] = {"color": _color(mark), "weight": "bold", **_TEXT}
    # Words to the left of a point end there, and words above it stand on it.
    style["ha"] = {"left": "right", "right": "left"}.get(side, "center")  # verbatim
    style["va"] = {"below": "top", "above": "bottom"}.get(side, "center")  # verbatim
    if up and _share_across(axes, at[0]) > 0.93:  # half of it would be cut off
        style["ha"] = "right"
    axes.annotate(mark["label"], at, (7 * across, 7 * up), textcoords="offset points", **style)


def _share_across(axes: Axes, x: float) -> float:
    return float((axes.transScale + axes.transLimits).transform((x, 1))[0])


def _rule(axes: Axes, mark: dict[str, Any], row: int) -> None:
    style: dict[str, Any] = {"color": _color(mark), "linewidth": 1, "linestyle": ":"}
    text: dict[str, Any] = {"color": style["color"], "textcoords": "offset points", **_TEXT}
    text["bbox"] = {"facecolor": LIGHT["paper"], "linewidth": 0, "pad": 1, "alpha": 0.8}
    if "y" in mark:
        axes.axhline(mark["y"][0], **style)
        place = axes.get_yaxis_transform()
        axes.annotate(mark["label"], (1, mark["y"][0]), (-2, 4), place, ha="right", **text)
        return
    at = mark["x"][0]
    axes.axvline(at, **style)
    right = _share_across(axes, at) > 0.55
    offset = (-4 if right else 4, -10 - 12 * row)
    side = "right" if right else "left"
    axes.annotate(mark["label"], (at, 1), offset, axes.get_xaxis_transform(), ha=side, **text)
