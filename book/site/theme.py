"""The theme's own words, in this edition's voice, and the switch between editions."""

import re
from html import escape
from typing import Any

from sphinx.locale import get_translator

from book.editions import ENGLISH_PAGES
from gamemath.explore.frontend import EDITION, LANGUAGES

# On the left is what the theme writes, and on the right what this edition shows.
_WORDS = {  # wording
    b"Skip to main content": "Skip to main content",
    b"Back to top": "Back to top",
    b"Contents": "Contents",
    b"Search": "Search",
    b"previous": "previous",
    b"next": "next",
    b"previous page": "previous page",
    b"next page": "next page",
    b"light/dark": "light or dark",
    b"Toggle primary sidebar": "The book’s contents",
    b"Toggle secondary sidebar": "This page’s contents",
    b"Download this page": "Download this page",
    b"Download source file": "Download source file",
    b"Print to PDF": "Print to PDF",
    b"Version warning": "A notice",
}
_SHOWN = rb'((?:title|aria-label)="|(?<!Index)>\s*)(%s)(?="|\s*</(?!span></a|span><span|h\d))'


def reworded(page: str) -> str:
    """A page with those words swapped, outside its article."""
    # Sphinx has already translated a few of them, stiffly.
    theirs = get_translator().gettext
    words = _WORDS | {theirs(own.decode()).encode(): ours for own, ours in _WORDS.items()}
    shown = re.compile(_SHOWN % b"|".join(map(re.escape, words)))
    parts = re.split(rb"(?s)(<article.*</article>)", page.encode())
    parts[::2] = [shown.sub(lambda m: m[1] + words[m[2]].encode(), part) for part in parts[::2]]
    return b"".join(parts).decode()


def add_switch(_: object, page: str, __: str, context: dict[str, Any], ___: object) -> None:
    """A link to this page in each other language, or to its first page if it has no such page."""
    book = context["pathto"]("", 1).rstrip("#")
    if EDITION != "en":
        book += "../"
    there = "book/welcome" if page in ENGLISH_PAGES or page in ("genindex", "py-modindex") else page
    names = []
    for tag, language in reversed(LANGUAGES.items()):
        address = f"{book}{tag + '/' if tag != 'en' else ''}{there}.html"
        offer = f' data-offer-to="{escape(language.offer)}"' if language.offer else ""
        link = f'<a href="{address}" hreflang="{tag}" lang="{tag}"{offer}>{language.name}</a>'
        names.append(f"<b>{language.name}</b>" if tag == EDITION else link)
    context["languages"] = f'<span class="gm-languages" translate="no">{"".join(names)}</span>'
