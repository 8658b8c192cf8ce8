"""What makes a slot's rules senseless, and the words that say so."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any

from gamemath._inputs import InputError, Number, between, whole
from gamemath._inputs.frozen import Frozen

_Rules = Any  # a Slot that is being made, and so cannot be imported here


def check(game: _Rules) -> None:
    """Refuse rules whose parts do not fit together."""
    _check_symbols(game)
    _check_pays(game)
    _check_features(game)


def checked_line(game: _Rules, index: int, rows: Sequence[int]) -> tuple[int, ...]:
    if len(rows) != game.columns:
        raise InputError(
            f"Line {index + 1} has {len(rows)} rows for {game.columns} reels. "
            "Give one row for each reel."
        )
    for reel, row in enumerate(rows):
        if row not in range(game.rows):
            raise InputError(
                f"Line {index + 1} is off the screen: it uses row {row} on reel {reel + 1}. "
                f"Use rows from 0 (the top) to {game.rows - 1}."
            )
    return tuple(map(int, rows))


def _check_symbols(game: _Rules) -> None:
    wilds = set(game.wild.multipliers)
    shown = {symbol for reel in (*game.reels, *game.reels_of(True)) for symbol in reel.symbols}
    in_lines = wilds.union(game.pays, *game.groups.values())
    if game.top_line:
        in_lines.update(game.top_line.pays)
    if game.scatter and game.scatter.symbol in in_lines:
        raise InputError(
            f"The scatter {game.scatter.symbol!r} is also a wild, in a group or among the line "
            "pays. A scatter plays no part in lines or ways: give its pays under [scatter]."
        )
    for name, group in game.groups.items():
        if name in shown or name in wilds or not group:
            raise InputError(f"The group {name!r} needs symbols, and a name that none has.")
        if group & wilds and group - wilds:
            raise InputError(f"The group {name!r} mixes wilds with others. Drop the wilds.")
    for name in sorted(game.anywhere):
        if name not in game.pays or game.paytable().members(name) & wilds:
            raise InputError(f"{name!r} cannot pay anywhere. Name a paying symbol, not a wild.")


def _check_pays(game: _Rules) -> None:
    wilds = game.wild.multipliers
    if game.lines is None:
        if any(symbol in game.pays or times != 1 for symbol, times in wilds.items()):
            raise InputError("In a ways game the wild has no pays or multiplier. Drop them.")
        if game.groups or game.anywhere or game.top_line:
            raise InputError("A ways game has no groups, anywhere or top_line. Drop them.")
    elif game.top_line and game.top_line.line not in range(len(game.lines)):
        raise InputError(
            f"The top line is line {game.top_line.line + 1}. Use 1 to {len(game.lines)}."
        )
    if game.wild.rule == "first" and (game.groups or game.anywhere or len(wilds) > 1):
        raise InputError('With groups, anywhere or several wilds, use the wild rule "best".')


def _check_features(game: _Rules) -> None:
    free = game.free_spins
    if game.feature and not game.scatter:
        raise InputError("Nothing can start the feature. Name a symbol under [scatter].")
    if free and game.dice:
        raise InputError("The game has both free spins and a dice bonus. Keep one of them.")
    if free and free.reels is not None and len(free.reels) != game.columns:
        raise InputError(
            f"Free spins have {len(free.reels)} reels and the game has {game.columns}. "
            "Give both the same number."
        )
    if free and free.endless:
        added = free.retrigger * game.scatters(free=True).at_least(free.scatters)
        if added >= 1:
            raise InputError(
                f"The feature never ends, on average: each free spin wins {float(added):.4g} "
                "more. Bring that below 1 with a smaller retrigger or rarer scatters, or set "
                "a limit."
            )


def amount(value: Number, name: str) -> int | Fraction:
    """Whole amounts are kept as ints, which are far quicker than fractions."""
    if type(value) is int and 0 <= value <= 10**15:
        return value
    number = between(value, name, 0, 10**15)
    if number.denominator > 10**30:
        raise InputError(f"{name} is {str(value)[:40]}. Use 30 decimal places at the most.")
    return number.numerator if number.denominator == 1 else number


def positive(value: Number, name: str) -> int | Fraction:
    number = amount(value, name)
    if not number:
        raise InputError(f"{name} is 0. Use a number above 0.")
    return number


def checked_pays(pays: Mapping[Any, Any], name: str) -> Mapping[int, int | Fraction]:
    checked = {
        whole(count, f"A count in the pays of {name}", 1): amount(pay, f"{name}'s pay for {count}")
        for count, pay in pays.items()
    }
    if len(checked) < len(pays):
        raise InputError(f"The pays of {name} list one count twice. Keep one of the two.")
    return Frozen(dict(sorted(checked.items())))


def checked_paytable(table: Mapping[str, Any]) -> Mapping[str, Mapping[int, int | Fraction]]:
    return Frozen({name: checked_pays(pays, name) for name, pays in table.items()})
