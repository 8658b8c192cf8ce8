"""The book in other languages. Each is a copy of the English source with its wording swapped."""

from book.tools import chapters
from gamemath.explore.frontend import LANGUAGES

TAGS = [tag for tag in LANGUAGES if tag != "en"]
ENGLISH_PAGES = ["book/checked", *chapters.PARTS[-1]]
"""The table of claims and the manual, which stay in English."""
PAGES = [page for page in chapters.PAGES if page not in ENGLISH_PAGES]
