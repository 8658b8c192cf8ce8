"""What is legal in a game file, but may not be meant."""

import json
from collections.abc import Collection, Sequence

from gamemath._inputs import InputError
from gamemath._inputs.names import key, listing, nearest, quote
from gamemath.files import _keys, _toml
from gamemath.files._text import plain_lines
from gamemath.files._words import is_blank
from gamemath.slot import Slot

_WILD_NAMES = {"w", "wd", "wild", "joker"}


class Slip(InputError):
    """Names that are likely a slip. Listed under the game file's `key`, they are meant."""

    def __init__(self, doubt: str, key: str, names: Sequence[str]) -> None:
        listed = ", ".join(f'"{name[:40]}"' for name in names[:10])
        if not doubt.isascii():
            doubt += " If the letters look wrong, save each file as UTF-8."
        super().__init__(f"{doubt} If it is meant, add {key} = [{listed}] to the game file.")
        self.doubt = doubt
        self.key = key
        self.names = names

    def meant_in(self, text: str) -> str:
        """The game file with those names listed."""
        data, text = _toml.parse(plain_lines(text), [])
        names = [*_keys.checked(data).get(self.key, ()), *self.names]
        line = f"{self.key} = {json.dumps(names, ensure_ascii=False)}\n"
        return _toml.replace_keys(text, {self.key}, line)


def review(
    game: Slot, blanks: Collection[str], unused: Collection[str], from_a_table: bool
) -> tuple[tuple[str, ...], list[str]]:
    """The symbols that pay nothing, and a sentence for each oddity that leaves the figures right.

    `blanks` and `unused` are what the file says that it means.
    """
    shown = dict.fromkeys(s for reel in (*game.reels, *game.reels_of(True)) for s in reel.symbols)
    paid = [*game.pays.items(), *(game.top_line.pays.items() if game.top_line else ())]
    special = [*game.wild.multipliers, *([game.scatter.symbol] if game.scatter else [])]
    members = {name: sorted(game.groups.get(name, [name])) for name, _ in paid}
    named = dict.fromkeys([*special, *(s for name, _ in paid for s in members[name])])
    paying = {*special, *(s for name, pays in paid if any(pays.values()) for s in members[name])}

    strangers = [s for s in shown if s not in named and key(s) not in map(key, blanks)]
    strangers = [symbol for symbol in strangers if not is_blank(symbol)]
    _check_spelling(strangers, named)
    absent = [s for s in named if s not in shown and key(s) not in map(key, unused)]
    # A symbol that is on no reel may be there under a stranger's name.
    wilds = [symbol for symbol in absent if symbol in game.wild.multipliers]
    if from_a_table:
        doubtful = absent if strangers else wilds
    else:
        doubtful = wilds if _WILD_NAMES.intersection(map(key, strangers)) else []
    if doubtful:
        doubt = f"Named in the rules, but on no reel: {listing(doubtful)}. Spell both alike."
        raise Slip(doubt, "unused", doubtful)

    notes = []
    if absent:
        notes.append(f"Named in the rules, but on no reel: {listing(absent)}.")
    too_long = [name for name, pays in paid if max(pays, default=0) > game.columns]
    if too_long:
        notes.append(f"A pay needs more reels than the game has, for {listing(too_long)}.")
    if game.lines and len(set(game.lines)) < len(game.lines):
        notes.append("A line is listed twice, and so pays twice.")
    return tuple(symbol for symbol in shown if symbol not in paying), notes


def _check_spelling(strangers: list[str], named: Collection[str]) -> None:
    meant = {name: nearest(name, named) for name in strangers[:100]}
    slips = [name for name in meant if meant[name]]
    if slips:
        doubt = f"{quote(slips[0])} pays nothing, but looks like {quote(meant[slips[0]])}."
        raise Slip(f"{doubt} Correct its spelling.", "blanks", slips)
