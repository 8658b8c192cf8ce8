"""The views that a page shows without Python, worked out when the book is built."""

import json
import math
import os
import re
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import Any

from gamemath import InputError
from gamemath.explore import Explainer, frontend

MOST_MIXTURES = 512
"""The most settings that a card's controls may reach, if all are to be stored."""
_MOST_DRAWS = 20
_FOLDED_DRAWS = 3
_SHORT = 24  # characters, below which a piece is cheaper to repeat than to share
_AROUND_A_SYMBOL = re.compile(r"(?=<span data-symbol)|(?<=</svg>)")

_Described = dict[str, Any]
_Setting = dict[str, Any]


def settings(described: _Described) -> list[_Setting]:
    """Each mixture of the controls, and each single move, as its changes from the start.

    Where the mixtures are too many, folded controls are left out of them. A folded seed always is.
    """
    start = {name: control["start"] for name, control in described["controls"].items()}
    moves = [{name: value} for name in start for value in _values(described, name)]
    visible = list(_visible(described))
    folded = [n for n, c in described["controls"].items() if c["more"] and c["kind"] != "Seed"]
    mixtures = _mixtures(described, visible + folded) or _mixtures(described, visible) or []
    found = [*mixtures, *moves, *described["presets"].values()]
    changes = ({k: v for k, v in sorted(typed.items()) if v != start[k]} for typed in found)
    return list({repr(change): change for change in changes}.values())


def is_whole(described: _Described) -> bool:
    """Whether every setting is stored that can be reached without typing or opening More."""
    visible = _visible(described)
    kinds = {control["kind"] for control in visible.values()}
    return not kinds & {"Text", "Weights"} and _mixtures(described, list(visible)) is not None


def draws(described: _Described) -> int:
    """How many seeds are stored for a "New draw" that is in sight."""
    others = math.prod(len(_listed(control)) for control in _visible(described).values())
    return max(_FOLDED_DRAWS, min(_MOST_DRAWS, MOST_MIXTURES // others))


def _visible(described: _Described) -> dict[str, Any]:
    return {name: c for name, c in described["controls"].items() if not c["more"]}


def _listed(control: dict[str, Any]) -> list[Any]:
    return list(control.get("stops") or control.get("options") or [control["start"]])


def _values(described: _Described, name: str) -> list[Any]:
    control = described["controls"][name]
    if control["kind"] != "Seed":
        return _listed(control)
    count = _FOLDED_DRAWS if control["more"] else draws(described)
    return [str(int(control["start"]) + more) for more in range(count)]


def _mixtures(described: _Described, names: list[str]) -> list[_Setting] | None:
    """All that the presets and these controls reach in any order, unless that is too many."""
    moves = [{name: value} for name in names for value in _values(described, name)]
    moves += described["presets"].values()
    found = [{name: control["start"] for name, control in described["controls"].items()}]
    seen = set(map(repr, found))
    for setting in found:
        for moved in (setting | move for move in moves):
            if repr(moved) not in seen:
                seen.add(repr(moved))
                found.append(moved)
        if len(found) > MOST_MIXTURES:
            return None
    return found


def kept(explainer: Explainer, source: str, start: object) -> bytes:
    """The packed views, from the last build if it can be. An edit then costs only its own card.

    The build names a folder in GAMEMATH_VIEWS, and takes a new one when the library changes.
    `start` is the starting view, which shows a change in any other file that the card reads.
    """
    folder = os.environ.get("GAMEMATH_VIEWS")
    if not folder:
        return packed(explainer)
    made_from = json.dumps([source, frontend.data(explainer), start])
    path = Path(folder, sha256(made_from.encode()).hexdigest())
    if not path.exists():
        frontend.write_whole(path, packed(explainer))
    return path.read_bytes()


def packed(explainer: Explainer) -> bytes:
    """The views as gzipped JSON, for stored.js. A piece that several views have is written once.

    In a view, {"$": 3} stands for piece 3, and {"+": […]} for the text that those parts make up.
    The card's heavy data goes with them, so that the page itself stays light.
    """
    import gzip  # the page's Python has this module too, and packs nothing

    pieces: dict[str, int] = {}

    def shared(data: Any) -> Any:
        if isinstance(data, dict):
            data = {key: shared(value) for key, value in data.items()}
        elif isinstance(data, list) and data and isinstance(data[0], dict):
            data = list(map(shared, data))
        elif isinstance(data, str):
            parts = [part for part in _AROUND_A_SYMBOL.split(data) if part]
            if len(parts) > 1:
                data = {"+": list(map(shared, parts))}
        text = json.dumps(data, separators=(",", ":"), allow_nan=False)
        return data if len(text) < _SHORT else {"$": pieces.setdefault(text, len(pieces))}

    views = []
    for setting in settings(frontend.described(explainer)):
        with suppress(InputError):  # Python will say what is wrong with such a mixture
            drawn = frontend.drawing(frontend.run(explainer, setting))
            views.append([setting, shared(drawn | {"charts": shortened(drawn["charts"])})])
    data = json.dumps(frontend.data(explainer), separators=(",", ":"), allow_nan=False)
    text = f'{{"views":{json.dumps(views)},"pieces":[{",".join(pieces)}],"data":{data}}}'
    return gzip.compress(text.encode(), 6, mtime=0)


def shortened(data: Any) -> Any:
    """Chart data to five digits, which is finer than any screen."""
    if isinstance(data, float):
        short = float(f"{data:.5g}")
        return int(short) if short.is_integer() and abs(short) < 1e15 else short
    if isinstance(data, dict):
        return {key: shortened(value) for key, value in data.items()}
    return [shortened(value) for value in data] if isinstance(data, list | tuple) else data
