"""Names of symbols: which spellings mean the same one, and which only look alike."""

import re
import unicodedata
from collections.abc import Collection, Iterable
from functools import lru_cache

from gamemath._inputs import InputError
from gamemath._inputs.numbers import UNSEEN, seen

# Joiners, variation selectors and tags are unseen themselves, but shape a letter or an emoji.
_IDLE = re.compile(f"(?![\u200c\u200d\ufe00-\ufe0f\U000e0020-\U000e01ef])[{UNSEEN}\ud800-\udfff]")
_SAME = str.maketrans("‐‑‒–—−‘’“”", "------''\"\"")
_LOOKALIKES = str.maketrans("авекмнорстухαβεικμνορτχ0i1", "abekmhopctyxabelkmnoptxoll")


def shaped(text: str) -> str:
    """Text without the unseen characters that make no difference to how it looks."""
    return _IDLE.sub("", text)


def clean(text: str) -> str:
    """Text as it looks: single spaces, nothing invisible, and one way of writing each accent."""
    return " ".join(unicodedata.normalize("NFC", shaped(text)).split())


@lru_cache(maxsize=4096)
def key(name: str) -> str:
    """What all the spellings of a name have in common. A spreadsheet writes 07 as 7 or 7.0."""
    text = unicodedata.normalize("NFKC", seen(name)).casefold().translate(_SAME)
    digits = re.fullmatch(r"(\d{1,18})([.,]0{1,2})?", text)
    return str(int(digits[1])) if digits else text


def quote(text: object) -> str:
    """A value from a file, cut short and safe to print."""
    return repr(str(text)[:40] + "…" * (len(str(text)) > 40))


def listing(names: Collection[str], most: int = 30) -> str:
    """Names for a sentence."""
    more = f" and {len(names) - most:,} more" if len(names) > most else ""
    return ", ".join(map(quote, list(names)[:most])) + more


def nearest(name: str, names: Iterable[str], cutoff: float = 0.75) -> str | None:
    """The name of which this one is most likely a misspelling."""
    from difflib import get_close_matches

    shapes = {_shape(other): other for other in names}
    shape = _shape(name[:100])
    doubled = [shape[0]] if len(shape) == 2 and shape[0] == shape[1] and shape[0] in shapes else []
    found = get_close_matches(shape, shapes, 1, cutoff) or doubled
    found = found or [other for other in shapes if _singular(shape) == _singular(other)]
    found = found or [other for other in shapes if len(shape) > 2 and _one_slip(shape, other)]
    return shapes[found[0]] if found else None


@lru_cache(maxsize=4096)
def _shape(name: str) -> str:
    kept = "".join(c for c in key(name) if unicodedata.category(c)[0] not in "PZ")
    return (kept or name).translate(_LOOKALIKES)


def _singular(shape: str) -> str:
    return re.sub(r"(?<=...)(les|y|es|s)$", "", shape)  # the i of "ies" has the shape of an l


def _one_slip(a: str, b: str) -> bool:
    """Whether one letter is wrong, or the letters are in the wrong order."""
    return len(a) == len(b) and (sum(map(str.__ne__, a, b)) == 1 or sorted(a) == sorted(b))


def spellings(
    paying: Collection[str], named: Collection[str], shown: Collection[str], warnings: list[str]
) -> dict[str, str]:
    """Map each spelling in the pays, the other rules and the reels to the one that the game uses.

    Spellings stay apart only where the rules plainly mean two symbols.
    """
    alike: dict[str, list[str]] = {}
    for name in dict.fromkeys([*paying, *named, *shown]):
        alike.setdefault(key(name), []).append(name)
    if len(alike) > 1000:
        raise InputError(f"The game has {len(alike):,} different symbols. The limit is 1,000.")
    chosen: dict[str, str] = {}
    for names in alike.values():
        on_reels = [name for name in names if name in shown]
        apart = [name for name in names if name in paying]
        if len(apart) < 2:
            apart = [name for name in on_reels if name in paying or name in named]
        if len(apart) > 1:
            unsure = [name for name in names if name not in apart]
            if unsure:
                raise InputError(
                    f"{quote(unsure[0])} could be any of {listing(apart)}. Spell it as one of them."
                )
            warnings.append(f"{listing(apart)} look alike, but are read as different symbols.")
        elif len(on_reels) > 1 and (names[0] in paying or names[0] in named):
            warnings.append(f"{listing(on_reels)} are read as one symbol, {quote(names[0])}.")
        chosen |= {name: name if len(apart) > 1 else names[0] for name in names}
    return chosen
