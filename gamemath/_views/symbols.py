"""A small flat picture for each slot symbol and each face of a die, on a square of 48."""

import math
from base64 import b64encode
from functools import cache, lru_cache
from html import escape

from gamemath._inputs.names import key
from gamemath._views.formulas import worded

_RED = "#d6453d"
_GOLD = "#e3a92b"
_GREEN = "#3a9a6a"
_BLUE = "#3f8fd0"
_PURPLE = "#9a5bb5"
_ORANGE = "#e8792f"
_BROWN = "#96602f"
_CREAM = "#fbf3e2"
_DARK = "#2c3540"
_CALLED = {  # wording
    b"blank": "blank",
    b"1-bar": "1-bar",
    b"2-bar": "2-bar",
    b"3-bar": "3-bar",
    b"red 7": "red 7",
    b"purple 7": "purple 7",
    b"double diamond": "double diamond",
    b"triple diamond": "triple diamond",
    b"hot roll": "hot roll",
    b"mixed sevens": "mixed sevens",
    b"mixed bars": "mixed bars",
    b"any wilds": "any wilds",
    b"cherry": "cherry",
    b"plum": "plum",
    b"bell": "bell",
    b"star": "star",
    b"mine": "mine",
    b"wild": "wild",
    b"shell": "shell",
    b"matsuri": "matsuri",
    b"kingyo": "kingyo",
    b"chochin": "chochin",
    b"uchiwa": "uchiwa",
    b"kakigori": "kakigori",
    b"furin": "furin",
    b"yakisoba": "yakisoba",
    b"suzu": "suzu",
    **{b"die %d" % face: f"die {face}" for face in range(1, 7)},
}


class Symbol(str):
    """Text that is shown with a symbol's picture: in a table, on a bar, or as a control's label.

    >>> Symbol("cherry"), Symbol("cherry", "Two cherries", count=2), Symbol(["1-bar", "2-bar"])
    ('cherry', 'Two cherries', '1-bar, 2-bar')
    """

    names: list[str]

    def __new__(cls, name: str | list[str], text: str | None = None, count: int = 1) -> "Symbol":
        names = [name] if isinstance(name, str) else name
        made = super().__new__(cls, ", ".join(map(called, names)) if text is None else text)
        made.names = names * count
        return made


def labelled(text: str) -> str:
    """Any text as HTML, with its pictures if it is a `Symbol` that has them."""
    if not isinstance(text, Symbol) or not has_picture(text.names[0]):
        return escape(text)
    pictures = "".join(picture(name, spoken=False) for name in text.names)
    return f'<span class="gm-labelled">{pictures}<span>{escape(text)}</span></span>'


def label_html(text: str) -> str:
    """An author's label as HTML: a `Symbol` with its pictures, or else words with any formulas."""
    return labelled(text) if isinstance(text, Symbol) else worded(text)


def called(name: str) -> str:
    """What a reader is shown for a symbol's name in a game file."""
    return _CALLED.get(name.encode(errors="replace"), name)


def has_picture(name: str) -> bool:
    return key(name) in _PICTURES


@lru_cache(maxsize=256)
def picture(name: str, spoken: bool = True) -> str:
    """A symbol's picture, or a tile with its name. It is `spoken` unless its name is beside it."""
    said = f'role="img" aria-label="{escape(called(name))}"' if spoken else 'aria-hidden="true"'
    start = (
        f'<span data-symbol="{escape(name)}" title="{escape(called(name))}" {said} class="gm-symbol'
    )
    if has_picture(name):
        return f'{start}"><svg viewBox="0 0 48 48">{_PICTURES[key(name)]}</svg></span>'
    hue = sum(map(ord, name)) * 47 % 360
    tile = f'<svg viewBox="0 0 48 48">{_box(1, 1, 46, 46, f"hsl({hue} 45% 55% / .25)", 8)}</svg>'
    letters = min(max(map(len, name.split()), default=1), 9)
    size = f"font-size:{min(38, 140 // letters, 125 // math.isqrt(3 * len(name) + 1))}cqw"
    return f'{start} gm-tile">{tile}<span style="{size}">{escape(name[:24])}</span></span>'


def repeated(name: str, count: int) -> str:
    """A strip of grey tiles, each with this symbol's picture."""
    said = escape(called(name))
    return (
        f'<span data-symbol="{escape(name)}" title="{said}" role="img" '
        f'aria-label="{count} × {said}" class="gm-repeated" '
        f'style="--gm-count:{count};background-image:url({_grey_tile(key(name))})"></span>'
    )


@cache
def _grey_tile(name: str) -> str:
    image = (  # verbatim
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="-9 -9 66 66" stroke-linecap="round" '
        f'stroke-linejoin="round">{_box(-7, -7, 62, 62, "#7096bb17", 11)}{_PICTURES[name]}</svg>'
    )
    return f"data:image/svg+xml;base64,{b64encode(image.encode()).decode()}"


def _shape(path: str, fill: str) -> str:
    return f'<path d="{path}" fill="{fill}"/>'


def _stroke(path: str, color: str, width: float = 2) -> str:
    return f'<path d="{path}" fill="none" stroke="{color}" stroke-width="{width}"/>'


def _disc(x: float, y: float, radius: float, fill: str) -> str:
    return f'<circle cx="{x:g}" cy="{y:g}" r="{radius:g}" fill="{fill}"/>'


def _box(x: float, y: float, width: float, height: float, fill: str, corner: float = 2) -> str:
    return f'<rect x="{x}" y="{y}" width="{width}" height="{height}" rx="{corner}" fill="{fill}"/>'


def _round(count: int, *radii: float) -> list[str]:
    """Points on so many spokes about the centre, at each of these distances in turn."""
    turns = [(math.tau * i / count, radii[i % len(radii)]) for i in range(count)]
    return [f"{24 + r * math.sin(turn):.1f} {24 - r * math.cos(turn):.1f}" for turn, r in turns]


def _rays(count: int, inner: float, outer: float) -> str:
    return "".join(
        f"M{a}L{b}" for a, b in zip(_round(count, inner), _round(count, outer), strict=True)
    )


def _bars(count: int, fill: str) -> str:
    tops = [25.5 - 6.5 * count + 13 * bar for bar in range(count)]
    return "".join(_box(4, y, 40, 10, fill) + _stroke(f"M11 {y + 5}h26", _CREAM) for y in tops)


def _diamond(fill: str, figure: str) -> str:
    stone = _shape("M12 7h24l10 12-22 25L2 19z", fill) + _shape("M12 7h24l10 12H2z", "#ffffff45")
    return stone + _stroke(figure, "#fff", 2.8)


def _die(face: int, fill: str = _CREAM, ink: str = _DARK) -> str:
    pairs = [(-9, 9), (9, 9), (9, 0)][: face // 2]
    pips = [(0, 0)] * (face % 2) + [(way * x, way * y) for x, y in pairs for way in (1, -1)]
    edge = '<rect x="5" y="5" width="38" height="38" rx="8" stroke="#8b8778" stroke-width="1.5"'
    return f'{edge} fill="{fill}"/>' + "".join(_disc(24 + x, 24 + y, 3.6, ink) for x, y in pips)


_SEVEN = "M9 6h31v8C31 23 28 32 27 43H15c1-11 6-20 13-28H9z"
_PICTURES = {  # verbatim
    "blank": _disc(24, 24, 2.5, "#8b949e"),
    "1-bar": _bars(1, _BLUE),
    "2-bar": _bars(2, _GREEN),
    "3-bar": _bars(3, _BROWN),
    "red 7": _shape(_SEVEN, _RED),
    "purple 7": _shape(_SEVEN, _PURPLE) + _stroke("M14 28h21", _PURPLE, 5),  # barred, not only hued
    "double diamond": _diamond(_BLUE, "M19.5 18c1-6 10-5 9 1-.5 3-6 6-9 10h9"),
    "triple diamond": _diamond(_ORANGE, "M20 15h8l-5 6c8-1 7 11-3 8"),
    "hot roll": f'<g transform="translate(-1 -2) scale(.66)">{_die(3, _RED, "#fff")}</g>'
    f'<g transform="translate(22 14) rotate(14) scale(.66)">{_die(4)}</g>',
    "cherry": _stroke("M15 29C18 20 23 12 31 6c-1 9 0 17 3 24", _GREEN, 2.4)
    + _shape("M31 6c6-2 11 1 13 6-6 2-11-1-13-6", _GREEN)
    + _disc(14, 34, 9, _RED)
    + _disc(34, 36, 9, _RED),
    "plum": _disc(24, 28, 16, _PURPLE)
    + _stroke("M24 14c-7 7-8 17-4 25", "#ffffff55")
    + _shape("M24 13c1-7 8-10 15-8-2 7-8 10-15 8", _GREEN),
    "bell": _disc(24, 39, 5, _BROWN)
    + _disc(24, 7, 3, _BROWN)
    + _shape("M24 8c-9 0-12 8-12 15 0 6-3 9-6 11v4h36v-4c-3-2-6-5-6-11 0-7-3-15-12-15", _GOLD),
    "star": _shape("M" + "L".join(_round(10, 22, 10)) + "z", _GREEN),
    "mine": _stroke(_rays(8, 10, 21), "#66778a", 4) + _disc(24, 24, 14, "#66778a"),
    "wild": _box(4, 4, 40, 40, _BLUE, 12) + _stroke("M12 16l6 17 6-14 6 14 6-17", "#fff", 3.5),
    "shell": _stroke(_rays(12, 7, 16), _ORANGE, 2.6)
    + _stroke(_rays(12, 20.5, 21), _BLUE, 3.6)
    + _disc(24, 24, 3.5, _GOLD),
    "matsuri": _shape("M15 7h18l13 10-5 9-6-4v21H13V22l-6 4-5-9z", _BLUE)  # a festival coat
    + _stroke("M18 8l5 16v18M30 8l-5 16v18", _CREAM, 3)
    + _box(13, 30, 22, 5, _RED, 0),
    "kingyo": _shape(
        "M28 24c5-11 11-15 18-14-1 6-4 10-7 14 3 4 6 8 7 14-7 1-13-3-18-14M14 15c3-7 9-8 13-6l-2 9",
        _GOLD,
    )
    + _shape("M2 25c5-14 23-15 31-1-7 15-25 15-31 1", _ORANGE)
    + _disc(11, 22, 2.2, _DARK),
    "chochin": _box(8, 9, 32, 30, _RED, 14)
    + _stroke("M12 17h24M9.5 24h29M12 31h24", "#ffffff70", 1.6)
    + _box(17, 5, 14, 6, _BROWN)
    + _box(17, 37, 14, 6, _BROWN),
    "uchiwa": _disc(24, 19, 17, _GREEN)
    + _stroke("M24 34V7M24 34L14 11M24 34l10-23M24 34L10 21M24 34l14-13", "#ffffff90", 1.4)
    + _box(22, 30, 4, 17, _GOLD),
    "kakigori": _shape("M9 28C9 13 17 5 24 5s15 8 15 23z", "#bfe0f2")
    + _shape("M12 16C15 9 20 5 24 5s9 4 12 11c-2 6-5 0-7 3s-5 4-7 0-6 4-10-3", "#e0608c")
    + _shape("M5 27h38c-1 8-7 12-14 13l3 5H16l3-5C12 39 6 35 5 27", _BLUE),
    "furin": _stroke("M24 2v30", "#8b949e", 1.6)
    + _shape("M11 23C7 12 15 6 24 6s17 6 13 17z", "#4bb3c4")
    + _stroke("M16 17c0-3 2-5 5-6", "#fff")
    + _shape("M19 30h10l4 16H23z", _PURPLE),
    "yakisoba": _shape("M8 31c0-20 32-20 32 0z", _GOLD)
    + _stroke("M14 29c1-10 19-10 20 0M20 29c1-4 7-4 8 0", _BROWN, 1.8)
    + _stroke("M22 15L44 4M26 17L46 9", _RED)
    + _shape("M2 30h44c-3 8-9 11-22 11S5 38 2 30", "#66778a"),
    "suzu": _stroke("M24 12C12 0 8 13 24 12 40 13 36 0 24 12", _RED, 3)
    + _disc(24, 29, 16, _GOLD)
    + _stroke("M9.5 26h29M24 36v8", _BROWN, 2.4)
    + _disc(24, 35, 3, _BROWN),
    **{f"die {face}": _die(face) for face in range(1, 7)},
}
