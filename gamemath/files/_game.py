"""The game file, format 1."""

import json
import warnings as python_warnings
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from gamemath._inputs import InputError, whole
from gamemath._inputs.names import key, listing, nearest, quote, spellings
from gamemath.files import _keys, _toml
from gamemath.files._review import review
from gamemath.files._text import MOST_BYTES, decoded, plain_lines, read_bytes
from gamemath.slot import Dice, FreeSpins, Reel, Scatter, Slot, TopLine, Wild

if TYPE_CHECKING:
    from gamemath.files._table import Table

SHIPPED = ("hot-roll", "hanabi")
"""The games that come with the library."""
_Data = dict[str, Any]
_Fetch = Callable[[set[str], int | None], "Table"]  # takes the known symbols and the reel count


class GameWarning(UserWarning):
    """A game has an oddity. Its figures are right for its rules as they stand."""


@dataclass(frozen=True)
class GameFile:
    """A game, with what its author should check about the way it was read."""

    game: Slot
    blanks: tuple[str, ...]
    """The symbols on the reels that pay nothing."""
    warnings: tuple[str, ...]
    tables: tuple[str, ...]
    """For each reel table, a sentence that says how it was read."""
    text: str = field(repr=False)
    """The game file itself."""

    def say_blanks(self) -> str:
        """A sentence that lists the symbols that pay nothing."""
        return f"Symbols that pay nothing: {listing(self.blanks, 1000) or 'none'}."

    def with_reels(self, reels: Sequence[Reel]) -> str:
        """The game file with these reels written into it, and the rest as it was typed."""

        def row(items: Sequence[Any]) -> str:
            return json.dumps(list(items), ensure_ascii=False)

        def block(name: str, rows: Sequence[Sequence[Any]]) -> str:
            return f"{name} = [\n" + "".join(f"  {row(items)},\n" for items in rows) + "]\n"

        if reels[0].independent:
            pairs = list(zip(reels[0].symbols, reels[0].weights, strict=True))
            new = f"columns = {len(reels)}\n" + block("cells", pairs)
        else:
            new = block("reels", [reel.symbols for reel in reels])
            new += block("weights", [reel.weights for reel in reels])
        return _toml.replace_keys(self.text, {"reels", "weights", "columns", "cells"}, new)


def load_game(name_or_path: str | Path, reels: str | Path | None = None) -> Slot:
    """Read "hot-roll", "hanabi" or a game file, with the reel table `reels` in place of its own.

    >>> load_game("hanabi").columns
    5
    """
    return _warned(read_game(name_or_path, reels))


def parse_game(text: str, reels: str = "") -> Slot:
    """Read a game from the text of a game file, and of any reel table. No file is opened."""
    return _warned(read_game_text(text, reels))


def _warned(found: GameFile) -> Slot:
    for warning in found.warnings:
        python_warnings.warn(warning, GameWarning, stacklevel=3)
    return found.game


def read_game(name_or_path: str | Path, reels: str | Path | None = None) -> GameFile:
    """Read a game as `load_game` does, and return its blanks and warnings with it.

    >>> read_game("hot-roll").blanks
    ('blank',)
    """
    name = str(name_or_path)
    if name in SHIPPED and reels is None:
        return _shipped(name)
    path = _shipped_path(name) if name in SHIPPED else Path(name)
    if path.suffix.lower() in (".csv", ".tsv", ".xlsx"):
        raise InputError(
            f"{quote(path.name)} is a table. Name a game file, and give this as reels."
        )
    try:
        text = decoded(read_bytes(path))
    except InputError as error:
        close = nearest(name, [*SHIPPED, "crash", "fairdrum"])
        if close:
            raise InputError(f"{error} Did you mean {close}?") from None
        raise
    if text is None or text.startswith("{\\rtf"):
        raise InputError(f"{quote(path.name)} is not plain text. Save it as text, in UTF-8.")
    return _read(text, path.parent, None if reels is None else _file(Path(reels), False))


def read_game_text(text: str, reels: str = "") -> GameFile:
    """Read a game as `parse_game` does, and return its blanks and warnings with it."""
    if len(text) + len(reels) > MOST_BYTES:
        raise InputError(f"The text is too long. The limit is {MOST_BYTES:,} characters.")

    def pasted(known: set[str], count: int | None) -> "Table":
        from gamemath.files._table import parse_table

        return parse_table(reels, known, count)

    return _read(plain_lines(text), None, pasted if reels.strip() else None)


def _shipped_path(name: str) -> Path:
    return Path(__file__).parents[1] / "games" / f"{name}.toml"


@cache
def _shipped(name: str) -> GameFile:
    return read_game_text(_shipped_path(name).read_text(encoding="utf-8"))


def _file(path: Path, named: bool) -> _Fetch:
    def fetch(known: set[str], count: int | None) -> "Table":
        from gamemath.files._table import load_table

        return load_table(path, known, count, named)

    return fetch


def _read(text: str, folder: Path | None, other: _Fetch | None) -> GameFile:
    warnings: list[str] = []
    raw, text = _toml.parse(text, warnings)
    data = _keys.checked(raw)
    named = dict.fromkeys(_named(data))
    meant = data.get("blanks", ())
    tables = _fetch_tables(data, {key(name) for name in (*named, *meant)}, folder, other)
    shown = dict.fromkeys(s for part in (data, data.get("free_spins", {})) for s in _shown(part))
    game = _slot(data, spellings(data.get("pays", {}), named, shown, warnings))
    blanks, notes = review(game, meant, data.get("unused", ()), from_a_table=bool(tables))
    return GameFile(game, blanks, (*warnings, *notes), tuple(tables), text)


def _named(data: _Data) -> Iterator[str]:
    """Every name that the rules use."""
    wild = data.get("wild", {})
    yield from data.get("pays", {})
    for group, members in data.get("groups", {}).items():
        yield from (group, *members)
    yield from (part["symbol"] for part in (wild, data.get("scatter", {})) if "symbol" in part)
    yield from wild.get("symbols", {})
    yield from data.get("top_line", {}).get("pays", {})
    yield from data.get("anywhere", ())


def _shown(part: _Data) -> Iterator[str]:
    yield from (symbol for strip in part.get("reels", ()) for symbol in strip)
    yield from (symbol for symbol, _ in part.get("cells", ()))


def _fetch_tables(
    data: _Data, known: set[str], folder: Path | None, other: _Fetch | None
) -> list[str]:
    """Put each table's reels where the data names it, and say how the tables were read."""
    own = data.get("reels")
    count = len(data["lines"][0]) if data["lines"] else data.get("columns")
    count = count or (len(own) if isinstance(own, list) else None)
    known = known | (
        {key(symbol) for symbol in _shown(data)} if not isinstance(own, str) else set()
    )
    summaries = []
    for part in (data, data.get("free_spins", {})):
        name = part.get("reels")
        if part is data and other:
            table = other(known, count)
            data.pop("cells", None)
            # Weights belong to the reels that they were written for.
            if table.weights or isinstance(own, list):
                _check_dropped(data.pop("weights", []), table)
        elif not isinstance(name, str):
            continue
        elif folder is None:
            remedy = "Paste its cells as the reel table" if part is data else "List those reels"
            raise InputError(f"The reels are in {quote(name)}, and no file is read here. {remedy}.")
        else:
            table = _file(folder / _portable(name), True)(known, count)
        if table.weights and "weights" in part:
            raise InputError("Both the table and the game file give weights. Keep one set.")
        part |= {"reels": table.symbols} | ({"weights": table.weights} if table.weights else {})
        summaries.append(table.summary)
        count = len(table.symbols)
    return summaries


def _check_dropped(weights: list[list[Any]], table: "Table") -> None:
    """Weights that would fit a table without any may have been meant for it."""
    would_fit = list(map(len, weights)) == list(map(len, table.symbols))
    if would_fit and not table.weights and any(len(set(reel)) > 1 for reel in weights):
        raise InputError(
            "The table has no weights, but the game file's would fit it. Give the table a Weight "
            "column after each reel, or delete the game file's weights."
        )


def _portable(name: str) -> str:
    """A path as Windows writes it. In TOML's quotes the \\r of data\\reels.csv is one character."""
    for code, letter in zip("\b\f\n\r\t", "bfnrt", strict=True):
        name = name.replace(code, f"/{letter}")
    name = name.replace("\\", "/")
    if name.startswith("//"):  # Windows would log in to that computer
        raise InputError(f"The reels are on a network share, {quote(name)}. Copy the table here.")
    return name


def _slot(data: _Data, spelt: Mapping[str, str]) -> Slot:
    def renamed(table: Mapping[str, Any]) -> dict[str, Any]:
        found = {spelt[name]: value for name, value in table.items()}
        if len(found) < len(table):
            raise InputError(f"Two of {listing(table)} are the same name. Keep one.")
        return found

    reels = _reels(data, data.get("columns"), spelt)
    if data.get("columns", len(reels)) != len(reels):
        raise InputError(f"columns is {data['columns']}, with {len(reels)} reels. Leave it out.")
    scatter = data.get("scatter")
    top = data.get("top_line")
    free = data.get("free_spins")
    groups = renamed(data.get("groups", {}))
    return Slot(
        name=data.get("name") or "Untitled",
        assumptions=data.get("assumptions", ()),
        rows=data["rows"],
        bet=data["bet"],
        cap=data.get("cap"),
        reels=reels,
        lines=data["lines"],
        pays=renamed(data.get("pays", {})),
        groups={name: frozenset(spelt[s] for s in group) for name, group in groups.items()},
        anywhere=frozenset(spelt[name] for name in data.get("anywhere", ())),
        wild=_wild(data["wild"], renamed) if "wild" in data else Wild(),
        scatter=Scatter(spelt[scatter["symbol"]], scatter.get("pays", {})) if scatter else None,
        free_spins=_free_spins(free, data, len(reels), spelt) if free else None,
        dice=Dice(**data["dice"]) if "dice" in data else None,
        top_line=TopLine(top["line"] - 1, renamed(top["pays"])) if top else None,
    )


def _reels(part: _Data, columns: int | None, spelt: Mapping[str, str]) -> list[Reel]:
    if ("cells" in part) == ("reels" in part):
        raise InputError("Give either reels, or columns and cells.")
    if "cells" in part:
        if "weights" in part or columns is None:
            raise InputError("cells carry their own weights, and need columns, as in columns = 5.")
        symbols = [spelt[s] for s, _ in part["cells"]]
        weights = [w for _, w in part["cells"]]
        return [Reel(symbols, weights, independent=True)] * whole(columns, "columns", 1, 20)
    strips = part["reels"]
    lists = part.get("weights", [[1] * len(strip) for strip in strips])
    if len(lists) != len(strips):
        raise InputError(
            f"There are {len(lists)} lists of weights for {len(strips)} reels. Give one for each."
        )
    reels = []
    for number, (strip, weights) in enumerate(zip(strips, lists, strict=True), 1):
        try:
            if strip and not weights:
                raise InputError("The list of weights is empty. Give one for each stop.")
            reels.append(Reel([spelt[symbol] for symbol in strip], weights))
        except InputError as error:
            raise InputError(f"Reel {number}: {error}") from None
    return reels


def _wild(part: _Data, renamed: Callable[[_Data], _Data]) -> Wild:
    if ("symbol" in part) == ("symbols" in part) or {"symbols", "multiplier"} <= set(part):
        raise InputError("Under [wild] give either symbol and any multiplier, or symbols.")
    wilds = part["symbols"] if "symbols" in part else {part["symbol"]: part.get("multiplier", 1)}
    return Wild(renamed(wilds), part.get("rule", "best"), part.get("stack", False))


def _free_spins(part: _Data, data: _Data, columns: int, spelt: Mapping[str, str]) -> FreeSpins:
    own: _Data = {name: part[name] for name in ("reels", "weights", "cells") if name in part}
    rules = {name: value for name, value in part.items() if name not in own}
    if set(own) == {"weights"} and "reels" in data:
        own["reels"] = data["reels"]
    try:
        reels = _reels(own, columns, spelt) if own else None
    except InputError as error:
        raise InputError(f"Under [free_spins]: {error}") from None
    return FreeSpins(**rules, reels=reels)
