"""Pasted text is untidy. A hash can be tidied, but a seed is exact, so its slips are explained."""

import hashlib
import re
from collections.abc import Mapping

from gamemath._inputs import InputError
from gamemath._inputs.numbers import UNSEEN, seen

_SPACE = rf"[\s{UNSEEN}]"
_QUOTES = "\"'`“”‘’„‚«»‹›「」"
_PUNCTUATION = ".,;:!?。।()[]{}<>*"

MISCOPIED = "One wrong letter in a seed or hash copied by eye is the usual cause of a mismatch."
OTHER_RECIPE = "The site's recipe may be one that we lack, so a mismatch alone shows no cheating."


def utf8(text: str, name: str) -> bytes:
    try:
        return text.encode()
    except (UnicodeError, AttributeError):
        raise InputError(f"{name} is {text!a:.40}, which is not text. Paste it again.") from None


def trimmed(text: str) -> str:
    return text.strip("".join(set(re.findall(_SPACE, text))))


def _bare(text: str) -> str:
    """Text without the spaces, quotation marks and punctuation round it."""
    return text.strip("".join(set(re.findall(_SPACE, text))) + _QUOTES + _PUNCTUATION)


def _digits(text: str) -> str:
    return re.sub(_SPACE, "", text).strip(_QUOTES + _PUNCTUATION).lower().removeprefix("0x")


def missing(inputs: Mapping[str, str]) -> str:
    """A sentence that asks for whichever of these named inputs are blank, or else "".

    >>> missing({"server seed": " ", "nonce": "1"})
    'The server seed is missing. Fill it in to check the round.'
    """
    blank = [name for name, text in inputs.items() if not trimmed(text)]
    if blank[1:]:
        return f"The {_listed(blank)} are missing. Fill them in to check the round."
    return f"The {blank[0]} is missing. Fill it in to check the round." if blank else ""


def _listed(words: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))  # wording


def tidy_hash(text: str, name: str = "The hash") -> str:
    """A pasted SHA-256 hash in lower case, without spaces, quotes, punctuation or a leading 0x."""
    digits = _digits(text)
    if not digits:
        raise InputError(f"{name} is missing. Paste its 64 characters.")
    stray = re.search("[^0-9a-f]", digits)
    if stray:
        raise InputError(f"{name} holds {stray[0]!r}. A SHA-256 hash has only 0 to 9 and a to f.")
    if len(digits) != 64:
        raise InputError(f"{name} has {len(digits)} characters. Paste all 64, and no more.")
    return digits


def tidy_combined_hash(text: str) -> str:
    """Aviator's pasted SHA-512 hash, tidied as any other hash is."""
    digits = _digits(text)
    stray = re.search("[^0-9a-f]", digits)
    if stray:
        raise InputError(f"The combined hash holds {stray[0]!r}. Use only 0 to 9 and a to f.")
    if len(digits) != 128:
        raise InputError(f"The combined hash needs 128 characters, and has {len(digits)}.")
    return digits


def tidy_salt(text: str) -> str:
    """A salt is usually a block's hash, and is then tidied as one. Any other is exact text."""
    digits = _digits(text)
    return digits if re.fullmatch("[0-9a-f]{32,}", digits) else text


def tidier(text: str) -> list[str]:
    """What exact text may have been before it was pasted, with the most tidied first."""
    shown = seen(text)
    spaced = " ".join(shown.split())
    bare = _bare(spaced)
    closed = bare.replace(" ", "")
    likely = closed if re.fullmatch("(?i)(0x)?[0-9a-f]{16,}", closed) else bare
    readings = [re.sub("^0[xX]", "", likely), likely, bare, spaced.strip(_QUOTES), spaced]
    readings += [trimmed(text), _bare(text), shown, closed, bare.lower()]
    return [reading for reading in dict.fromkeys(readings) if reading and reading != text]


def slips(name: str, text: str) -> str:
    """A sentence on whatever in exact text looks like a slip in pasting, or else ""."""
    inner = trimmed(text)
    edges = text.replace(_bare(text), "", 1)
    unseen = re.search(rf"[{UNSEEN}]", text)
    broken = " " in inner and re.fullmatch("(?i)[0-9a-f]{16,}", inner.replace(" ", ""))
    signs = {
        "begins or ends with a space": re.search(r"^\s|\s$", seen(text)),
        f"holds an invisible mark (U+{ord(unseen[0]) if unseen else 0:04X})": unseen,
        "has stray spaces or a line break inside": re.search(r"[^\S ]|  ", inner) or broken,
        "has quotation marks": set(edges) & set(_QUOTES),
        "begins or ends with punctuation": set(edges) & set(_PUNCTUATION),
        "begins with 0x": _bare(text).lower().startswith("0x"),
    }
    found = [sign for sign, shows in signs.items() if shows]
    if not found:
        return ""
    return f"The {name} {_listed(found)}. It is exact text, so it was used as it is."


def salt_slips(text: str) -> str:
    """A sentence on how a doubtful salt that looks like a hash was read, or else ""."""
    salt = tidy_salt(text)
    said = []
    if salt != text:
        said.append("The salt was read as a hash: only its digits, in lower case and without 0x.")
    if re.fullmatch("[0-9a-f]{32,}", salt):
        if len(salt) != 64:
            said.append(f"The salt has {len(salt)} characters, where a block's hash has 64.")
    elif re.search("[0-9a-f]{24}", _digits(salt)):
        said.append(
            "The salt looks like a hash with other characters, which were used as they are."
        )
    return " ".join(said)


def why_not_committed(seed: str, promised: str) -> str:
    def fits(*texts: str) -> bool:
        return any(hashlib.sha256(text.encode()).hexdigest() == promised for text in texts)

    bare = trimmed(seed)
    unspaced = re.sub(_SPACE, "", seed)
    digits = _digits(seed)
    raw = bytes.fromhex(digits) if re.fullmatch("([0-9a-f]{2})+", digits) else b""
    causes = {
        "You pasted the hash in place of the seed: the seed itself is revealed only after play.": (
            digits == promised
        ),
        "The two are swapped: exchange the seed and the commitment.": (
            hashlib.sha256(promised.encode()).hexdigest() == digits
        ),
        "Stray spaces explain it, or invisible marks: it matches without them.": fits(
            bare, unspaced, seen(bare)
        ),
        "Letter case explains it: it matches in lower case.": fits(seed.lower()),
        "Letter case explains it: it matches in upper case.": fits(seed.upper()),
        "Stray spaces and letter case together explain it: remove them, and change the case.": fits(
            bare.lower(), bare.upper(), unspaced.lower(), unspaced.upper()
        ),
        "Quotation marks, punctuation or a leading 0x explain it: paste the seed alone.": fits(
            digits, *tidier(seed)
        ),
        "The commitment is of the seed followed by a space or a line break.": fits(
            bare + " ", bare + "\n", bare + "\r\n"
        ),
        "The commitment is of the seed's bytes, where these recipes hash its text.": (
            raw and hashlib.sha256(raw).hexdigest() == promised
        ),
    }
    unexplained = "No usual pasting slip explains it. Check that both belong to the same round."
    return next((cause for cause, explains in causes.items() if explains), unexplained)
