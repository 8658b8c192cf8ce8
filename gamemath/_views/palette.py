"""The colours of both front ends. The hues follow Okabe and Ito's colour-blind-safe set."""

import re
from pathlib import Path

from gamemath._inputs import InputError
from gamemath._inputs.languages import OWN

# name: (on a light page, on a dark page)
COLORS = {
    "blue": ("#0067a5", "#62b6f0"),
    "orange": ("#b84a00", "#ff9d52"),
    "green": ("#00765a", "#3fcfa4"),
    "purple": ("#9c3f7c", "#e79ccb"),
    "gold": ("#876a00", "#e9cd4a"),
    "grey": ("#646c76", "#a3adb8"),
}
SURFACES = {
    "ink": ("#1c2530", "#e6eaef"),
    "soft": ("#525c68", "#adb7c2"),
    "paper": ("#ffffff", "#1a2029"),
    "panel": ("#f3f6f9", "#232b36"),
    "line": ("#d8dee5", "#3b4654"),
}
PICTURE = "png" if OWN.is_latin else "svg+xml"
"""The format of a chart's picture. In an SVG the browser sets the letters, with its own fonts."""
LIGHT = {name: pair[0] for name, pair in (COLORS | SURFACES).items()}
DARK = {name: pair[1] for name, pair in (COLORS | SURFACES).items()}
_NAMED = re.findall(
    r"\w+",
    """
aliceblue antiquewhite aqua aquamarine azure beige bisque black blanchedalmond blue blueviolet
brown burlywood cadetblue chartreuse chocolate coral cornflowerblue cornsilk crimson cyan
darkblue darkcyan darkgoldenrod darkgray darkgreen darkgrey darkkhaki darkmagenta darkolivegreen
darkorange darkorchid darkred darksalmon darkseagreen darkslateblue darkslategray darkslategrey
darkturquoise darkviolet deeppink deepskyblue dimgray dimgrey dodgerblue firebrick floralwhite
forestgreen fuchsia gainsboro ghostwhite gold goldenrod gray green greenyellow grey honeydew
hotpink indianred indigo ivory khaki lavender lavenderblush lawngreen lemonchiffon lightblue
lightcoral lightcyan lightgoldenrodyellow lightgray lightgreen lightgrey lightpink lightsalmon
lightseagreen lightskyblue lightslategray lightslategrey lightsteelblue lightyellow lime
limegreen linen magenta maroon mediumaquamarine mediumblue mediumorchid mediumpurple
mediumseagreen mediumslateblue mediumspringgreen mediumturquoise mediumvioletred midnightblue
mintcream mistyrose moccasin navajowhite navy oldlace olive olivedrab orange orangered orchid
palegoldenrod palegreen paleturquoise palevioletred papayawhip peachpuff peru pink plum
powderblue purple rebeccapurple red rosybrown royalblue saddlebrown salmon sandybrown seagreen
seashell sienna silver skyblue slateblue slategray slategrey snow springgreen steelblue tan teal
thistle tomato turquoise violet wheat white whitesmoke yellow yellowgreen
""",
)


def checked(color: str) -> str:
    """A colour of the palette, or any other that CSS and matplotlib both name."""
    name = str(color).lower()
    if name not in COLORS and name not in _NAMED:
        raise InputError(
            f"The colour {color!r} is not known. Use {', '.join(COLORS)} or another name from CSS."
        )
    return name


def variables(theme: dict[str, str]) -> str:
    """A theme as CSS declarations."""
    return "".join(f"--gm-{name}:{value};" for name, value in theme.items())


def stylesheet() -> str:
    """How a view looks, in terms of those variables."""
    sheets = ("view", "screens", "diagrams", "ladder")
    own = [Path(__file__).with_name(f"{name}.css").read_text("utf-8") for name in sheets]
    others = [f".gm-{name}{{--gm-color:{name}}}" for name in _NAMED if name not in COLORS]
    return "".join(own + others)
