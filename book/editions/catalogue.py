"""A gettext catalogue: its entries, bringing it up to date, and what is wrong with it."""

import io
import math
import re
import sys
from collections import Counter
from collections.abc import Iterator
from decimal import Decimal
from difflib import get_close_matches
from pathlib import Path

from babel.messages import Catalog, pofile

from book.editions import sources
from book.tools.chapters import ROOT
from gamemath.explore.frontend import SCALES

_UPDATE = "Run: make translations"
_NUMBER = re.compile(rf"(\d+(?:,\d{{2,3}})*(?:\.\d+)?)((?: (?:{'|'.join(SCALES)}))*)")
_FORMULA = re.compile(r"\$\$.*?\$\$|\$.*?\$|`.*?`")
_LINK = re.compile(r"\]\([^)]*\)|</?\w[^>]*>")
_FIELD = re.compile(r"\{\w*\}")


def path(tag: str, name: str) -> Path:
    """Where a catalogue is kept."""
    return ROOT / "book/translations" / tag / f"{name}.po"


def read(tag: str, name: str) -> Catalog:
    """A catalogue, which is empty if it has not been written."""
    file = path(tag, name)
    content = file.read_bytes() if file.exists() else b""
    try:
        return pofile.read_po(io.BytesIO(content), abort_invalid=True, charset="utf-8")
    except (pofile.PoFileError, UnicodeError) as error:
        sys.exit(f"{file}: {error}. Save it as UTF-8, with each text between straight quotes.")


def done(tag: str, name: str) -> dict[str, str]:
    """The translation of each entry that does not await one."""
    return {str(m.id): str(m.string) for m in read(tag, name) if m.id and m.string and not m.fuzzy}


def awaiting(tag: str, name: str) -> list[str]:
    """The English of each entry that does."""
    return [str(m.id) for m in read(tag, name) if m.id and m.fuzzy]


def update(tag: str, name: str) -> None:
    """Mark new English as awaiting translation, beside the nearest old translation as a start."""
    old = {str(m.id): m for m in read(tag, name) if m.id}
    english = sources.wording(name)
    orphans = [text for text in old if text not in english]
    new = Catalog(charset="utf-8")
    for text, note in english.items():
        found = [text] if text in old else get_close_matches(text, orphans, 1)
        is_done = text in old and old[text].string and not old[text].fuzzy
        said = old[found[0]].string if found else ""
        message = new.add(text, said, auto_comments=[note] if note else [])
        message.flags = set() if is_done else {"fuzzy"}
    entries = io.BytesIO()
    pofile.write_po(entries, new, width=0, omit_header=True)
    header = f'msgid ""\nmsgstr ""\n"Language: {tag}\\n"\n'
    header += '"Content-Type: text/plain; charset=UTF-8\\n"\n\n'
    path(tag, name).parent.mkdir(parents=True, exist_ok=True)
    path(tag, name).write_bytes(header.encode() + entries.getvalue().rstrip() + b"\n")


def faults(tag: str, name: str) -> Iterator[str]:
    """A sentence for each entry that is missing, is orphaned, or disagrees with its English."""
    english = sources.wording(name)
    said = done(tag, name)
    held = [*said, *awaiting(tag, name)]
    yield from (f"Missing: {text[:70]!r}. {_UPDATE}" for text in english if text not in held)
    yield from (f"Orphaned: {text[:70]!r}. {_UPDATE}" for text in held if text not in english)
    for text, translation in said.items():
        differs = differences(text, translation)
        if differs:
            yield f"Its {differs} differ from the English: {translation[:70]!r}, for {text[:70]!r}"


def differences(english: str, translation: str) -> str:
    """What a translation has changed that it must not, in a word or two."""

    def parts(text: str) -> dict[str, Counter[str]]:
        formulas = [re.sub(r"\\text\{.*?\}", "", each) for each in _FORMULA.findall(text)]
        rest = _FORMULA.sub("", text)
        return {
            "formulas": Counter(formulas),
            "links": Counter(_LINK.findall(rest)),
            "placeholders": Counter(_FIELD.findall(rest)),
            "line breaks": Counter(re.findall("\n", text)),
            "bars": Counter(re.findall(r"[|\\]", rest)),
        }

    before = parts(english)
    after = parts(translation)
    found = [kind for kind in before if before[kind] != after[kind]]
    # A number may be added only for one that the English spells out, so it is round.
    gone = _numbers(english) - _numbers(translation)
    added = _numbers(translation) - _numbers(english)
    if gone or any(x % 1 or len(f"{int(x)}".rstrip("0")) > 2 for x in added):
        found.append("numbers")
    return " and ".join(found)


def _numbers(text: str) -> Counter[Decimal]:
    """By their values, so that 3 million is 30 lakh."""
    prose = _FIELD.sub(" ", _LINK.sub(" ", _FORMULA.sub(" ", text)))
    return Counter(
        Decimal(digits.replace(",", "")) * math.prod(int(SCALES[word]) for word in words.split())
        for digits, words in _NUMBER.findall(prose)
    )
