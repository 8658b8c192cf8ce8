"""Pictures of many small things: in their order, or gathered into a crowd."""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from html import escape
from itertools import groupby

from gamemath._inputs import InputError
from gamemath._views import palette
from gamemath._views.format import number
from gamemath._views.parts import Labelled, Picture, Sheet
from gamemath._views.symbols import Symbol, has_picture, labelled, picture, repeated

_MOST = 2000


@dataclass(frozen=True)
class Tiles(Picture):
    """Up to 2,000 things in rows, each a face and a colour: rounds, tickets, or a hash's letters.

    A face is a letter or two, or a `Symbol`. If all are empty, the things are dots. Grey ones
    recede. `key` says what each colour means, and `across` how many stand in a row.
    """

    tiles: Sequence[tuple[str, str]]
    _: KW_ONLY
    key: Mapping[str, str] = field(default_factory=dict)
    across: int = 0

    def _drawn(self) -> str:
        if not 0 < len(self.tiles) <= _MOST:
            raise InputError(f"{self.title!r} has {len(self.tiles):,} tiles. Give 1 to {_MOST:,}.")
        faces = any(face for face, _ in self.tiles)
        key = "".join(
            f'<li class="gm-{palette.checked(color)}{"" if faces else " gm-key-points"}">'
            f"{labelled(meaning)}</li>"
            for color, meaning in self.key.items()
        )
        drawn = self._faces() if faces else _dots([color for _, color in self.tiles], self.across)
        return f'{drawn}<ul class="gm-key">{key}</ul>' if key else drawn

    def _faces(self) -> str:
        across = self.across or math.ceil(math.sqrt(1.5 * len(self.tiles)))
        items = ""
        for first in range(0, len(self.tiles), across):
            row = self.tiles[first : first + across]
            for _, run in groupby(row, _tile):
                items += _alike(list(run))
        rows = math.ceil(len(self.tiles) / across)
        # A growing heap keeps one height, so that the slider beneath it holds still.
        shape = rows / across if self.across else 0.7
        size = f"--gm-columns:{across};--gm-rows:{rows};--gm-shape:{shape:.4f}"
        return f'<div class="gm-faces" translate="no" style="{size}">{items}</div>'

    def _text(self) -> str:
        return f"[Picture: {self.title}]"

    def _check(self) -> str:
        places: dict[str, int] = defaultdict(int)
        for place, (face, color) in enumerate(self.tiles, 1):
            places[color] += place * (1 + sum(map(ord, face)))
        return f"{self.title}: {len(self.tiles)} tiles, {dict(places)}"

    def _sheet(self) -> Sheet:
        rows = [[n, face, self.key.get(c, c)] for n, (face, c) in enumerate(self.tiles, 1)]
        return [[self.title], ["Place", "Shows", "Kind"], *rows]


@dataclass(frozen=True)
class Crowd(Labelled):
    """A dot for each person, or round, grouped by label. It takes up to 2,000 in all."""

    def _shares(self) -> dict[str, tuple[float, str]]:
        return {label: (float(count), number(count, 0)) for label, count in self.values.items()}

    def _drawn(self) -> str:
        counts = [int(count) for count in self.values.values()]
        if not 0 < sum(counts) <= _MOST or counts != [abs(n) for n in self.values.values()]:
            raise InputError(f"The crowd {self.title!r} needs whole numbers, 1 to 2,000 in all.")
        colors = list[str]()
        key = ""
        for index, (label, count) in enumerate(zip(self.values, counts, strict=True)):
            color = self._color(label, index)
            colors += [color] * count
            key += f'<li class="gm-{color} gm-key-points">{escape(label)}: <b>{count:,}</b></li>'
        return f'{_dots(colors)}<ul class="gm-key">{key}</ul>'


def _tile(tile: tuple[str, str]) -> str:
    face, color = tile
    shown = picture(face.names[0]) if isinstance(face, Symbol) else escape(face)
    return f'<i class="gm-{palette.checked(color)}">{shown}</i>'


def _alike(run: list[tuple[str, str]]) -> str:
    """Equal tiles side by side. Grey pictures are one strip, which a browser draws far sooner."""
    face, color = run[0]
    if color == "grey" and isinstance(face, Symbol) and has_picture(face.names[0]):
        return repeated(face.names[0], len(run))
    return _tile(run[0]) * len(run)


def _dots(colors: Sequence[str], across: int = 0) -> str:
    """One path for each colour, which a browser draws far sooner than so many circles."""
    across = across or 5 * math.ceil(math.sqrt(1.5 * len(colors)) / 5)
    paths: dict[str, str] = defaultdict(str)
    for place, color in enumerate(colors):
        row, column = divmod(place, across)
        paths[color] += "m1 0h0" if column and colors[place - 1] == color else f"M{column} {row}h0"
    drawn = "".join(f'<path class="gm-{palette.checked(c)}" d="{d}"/>' for c, d in paths.items())
    box = f"-.5 -.5 {across} {math.ceil(len(colors) / across)}"
    return f'<svg class="gm-crowd" viewBox="{box}" aria-hidden="true">{drawn}</svg>'
