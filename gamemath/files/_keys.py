"""The keys of a game file, and the kind of value that each takes."""

from collections.abc import Callable, Mapping
from decimal import Decimal
from typing import Any

from gamemath._inputs import InputError, exact, whole
from gamemath._inputs.names import clean, key, nearest, quote

FORMAT = 1
_Check = Callable[[Any, str], Any]  # takes a value and its place, and returns it tidied


def _wrong(value: Any, place: str, wanted: str) -> InputError:
    shown = {"list": "a list", "dict": "a table"}.get(type(value).__name__) or quote(value)
    return InputError(f"{place[0].upper()}{place[1:]} is {shown}. Give {wanted}.")


def _number(value: Any, place: str) -> Any:
    if type(value) is int:
        return value
    if not isinstance(value, Decimal | str) or "%" in str(value):
        raise _wrong(value, place, "a number, such as 2 or 1.5")
    exact(value, place[0].upper() + place[1:])
    return value


def _whole(value: Any, place: str) -> int:
    if type(value) is int and abs(value) < 10**9:
        return value
    return whole(_number(value, place), place[0].upper() + place[1:], 0, 10**9)


def _text(value: Any, place: str) -> str:
    if not isinstance(value, str) and type(value) is not int:
        raise _wrong(value, place, "text in quotes")
    return clean(str(value))


def _name(value: Any, place: str) -> str:
    name = _text(value, place)
    if len(name) > 100:
        raise _wrong(value, place, "a name of at most 100 characters")
    return name


def _flag(value: Any, place: str) -> bool:
    if str(value).strip().lower() not in ("true", "false"):
        raise _wrong(value, place, "true or false")
    return str(value).strip().lower() == "true"


def _list(check: _Check, item: str, example: str, most: int = 10_000) -> _Check:
    def checked(value: Any, place: str) -> list[Any]:
        if not isinstance(value, list):
            raise _wrong(value, place, f"a list, such as {example}")
        if len(value) > most:
            raise InputError(f"There are {len(value):,} {item}s in {place}. The limit is {most:,}.")
        return [check(each, f"{item} {number} of {place}") for number, each in enumerate(value, 1)]

    return checked


def _by_name(check: _Check, example: str) -> _Check:
    def checked(value: Any, place: str) -> dict[str, Any]:
        if not isinstance(value, dict):
            raise _wrong(value, place, f"a table, such as {example}")
        found = {}
        for typed, each in value.items():
            name = _name(typed, f"a name in {place}")
            if name in found:
                raise InputError(f"{quote(name)} is given twice in {place}. Keep one.")
            try:
                found[name] = check(each, f"{quote(name)} in {place}")
            except InputError:
                if name.lower() in _GAME and not isinstance(each, dict):
                    raise InputError(f"{name} is under {place}. {_MOVE_UP}") from None
                raise
        return found

    return checked


def _section(keys: Mapping[str, _Check], *needed: str) -> _Check:
    def checked(value: Any, place: str) -> dict[str, Any]:
        if not isinstance(value, dict):
            raise _wrong(value, place, f"a section with the keys {', '.join(keys)}")
        found = {}
        for typed, each in value.items():
            name = key(clean(typed))
            if name not in keys:
                raise _unknown(typed, keys, place)
            if name in found:
                raise InputError(f"The key {name} is given twice in {place}. Keep one.")
            own = f"[{name}]" if isinstance(each, dict) else f"the key {name}"
            found[name] = keys[name](each, own if keys is _GAME else f"{place} {name}")
        for name in needed:
            if name not in found:
                where = ", above the first [section]" if keys is _GAME else ""
                raise InputError(f"The key {name} is missing from {place}. Add it{where}.")
        return found

    return checked


def _unknown(typed: str, keys: Mapping[str, _Check], place: str) -> InputError:
    name = key(clean(typed))
    close = nearest(typed, keys)
    homes = [f"[{home}]" for home, own in _SECTIONS.items() if name in own]
    if close:
        remedy = f"Did you mean {close}?"
    elif name in _GAME:
        remedy = _MOVE_UP
    elif homes:
        remedy = f"It belongs under {' or '.join(homes)}."
    else:
        remedy = f"The nearest is {nearest(typed, keys, 0)}. The keys are: {', '.join(keys)}."
    return InputError(f"Unknown key {quote(typed)} in {place}. {remedy}")


def _cell(value: Any, place: str) -> tuple[str, Any]:
    if not isinstance(value, list) or len(value) != 2:
        raise _wrong(value, place, 'a symbol and its weight, such as ["A", 3]')
    return _name(value[0], f"the symbol in {place}"), _number(value[1], f"the weight in {place}")


def _reels(value: Any, place: str) -> Any:
    strip = _list(_name, "stop", '["A", "B"]')
    strips = _list(strip, "reel", '[["A", "B"], ["B", "A"]], or the name of a table', 20)
    return value.strip() if isinstance(value, str) else strips(value, place)


def _lines(value: Any, place: str) -> Any:
    if isinstance(value, str) and key(clean(value)) == "ways":
        return None
    line = _list(_whole, "reel", "[1, 1, 1]", 20)
    return _list(line, "line", '[[1, 1, 1], [0, 1, 2]], or "ways"', 2000)(value, place)


_MOVE_UP = "Move it above the first [section]."
_PAYS = _by_name(_number, "{ 3 = 20 }")
_PAYTABLE = _by_name(_PAYS, "{ A = { 3 = 20 } }")
_NAMES = _list(_name, "symbol", '["A", "B"]', 1000)
_REELS: dict[str, _Check] = {
    "reels": _reels,
    "weights": _list(_list(_number, "stop", "[5, 9]"), "reel", "[[5, 9], [9, 5]]", 20),
    "cells": _list(_cell, "pair", '[["A", 3], ["B", 9]]'),
}
_SECTIONS: dict[str, dict[str, _Check]] = {
    "wild": {
        "symbol": _name,
        "multiplier": _number,
        "symbols": _by_name(_number, "{ W = 2 }"),
        "rule": lambda value, place: _name(value, place).lower(),
        "stack": _flag,
    },
    "scatter": {"symbol": _name, "pays": _PAYS},
    "free_spins": {
        **dict.fromkeys(["scatters", "spins", "retrigger", "limit"], _whole),
        "multipliers": _list(_number, "spin", "[1, 1, 2]"),
        **_REELS,
    },
    "dice": {"scatters": _whole, "pays": _PAYS, "ends": _whole, "consolation": _number},
    "top_line": {"line": _whole, "pays": _PAYTABLE},
}
_GAME: dict[str, _Check] = {
    **dict.fromkeys(["format", "rows", "columns"], _whole),
    **dict.fromkeys(["bet", "cap"], _number),
    **_REELS,
    "name": _name,
    "assumptions": _list(_text, "sentence", '["The lines are a guess."]', 100),
    "lines": _lines,
    "pays": _PAYTABLE,
    "groups": _by_name(_NAMES, '{ bars = ["1-bar", "2-bar"] }'),
    **dict.fromkeys(["anywhere", "blanks", "unused"], _NAMES),
    "wild": _section(_SECTIONS["wild"]),
    "scatter": _section(_SECTIONS["scatter"], "symbol"),
    "free_spins": _section(_SECTIONS["free_spins"], "scatters", "spins"),
    "dice": _section(_SECTIONS["dice"], "scatters", "pays"),
    "top_line": _section(_SECTIONS["top_line"], "line", "pays"),
}


def checked(data: dict[str, Any]) -> dict[str, Any]:
    """The file's data, with every key known and every value of the right kind."""
    if not data:
        raise InputError(f"The game file is empty. Start it with format = {FORMAT}.")
    # The format comes first: a newer one may well have keys that are unknown here.
    for version in (_number(v, "the format") for k, v in data.items() if key(k) == "format"):
        if exact(version) > FORMAT:
            raise InputError(
                f"The game file has format {str(version)[:20]}, which is newer than this version "
                f"of gamemath. It reads format {FORMAT}: upgrade it."
            )
        if exact(version) != FORMAT:
            raise InputError(f"There is no format {str(version)[:20]}. Write format = {FORMAT}.")
    game: dict[str, Any] = _section(_GAME, "format", "rows", "bet", "lines")(data, "the game file")
    return game
