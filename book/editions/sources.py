"""Which files are translated, and under which catalogue."""

import re
from collections.abc import Iterator
from pathlib import Path

from book.editions import PAGES
from book.editions.prose import in_markdown, in_notebook
from book.editions.wording import Say, in_python, in_script, in_text
from book.tools.chapters import ROOT

# Not the command, the audit or the game file's messages.
_CODE = {
    "toolkit": "gamemath/explore/*.py gamemath/_views/*.py",
    "library": "gamemath/_fast/*.py gamemath/_inputs/__init__.py gamemath/passport/*.py "
    "gamemath/_inputs/pasted.py gamemath/crash.py gamemath/distribution.py "
    "gamemath/evidence.py gamemath/fairness.py gamemath/measuring.py "
    "gamemath/session/*.py gamemath/fairdrum/*.py gamemath/files/_answers.py "
    "gamemath/files/_bet_*.py gamemath/files/_cells.py gamemath/files/_loose.py "
    "gamemath/files/_repeats.py gamemath/files/_sheet.py gamemath/files/bets.py "
    "gamemath/files/results.py gamemath/slot/_play.py "
    "gamemath/slot/weights.py gamemath/audit/fairdrum_table.py gamemath/games/*.toml",
    "worksheets": "book/worksheets/[a-z]*.py book/worksheets/_[a-z]*.py book/site/homework.py",
    "site": "_config.yml _toc.yml book/images/*.svg book/site/js/*.js book/site/templates/*.html "
    "book/site/controls.py book/site/extras.py "
    "book/site/markup.py book/site/runtime.py book/site/theme.py",
}
_ASSUMPTION = re.compile(r'(?m)(?<=^  ")[A-Z].*\.(?=",$)')
_SETTING = re.compile(r"(?m)((?:caption|title|_text|_show|_hide): )(.+)")


def catalogues() -> dict[str, list[Path]]:
    """Each catalogue's name, and the files whose wording it holds."""
    found = {
        page.removeprefix("book/").removeprefix("notebooks/"): [*ROOT.glob(f"{page}.*")]
        for page in PAGES
    }
    return found | {name: [*_matching(patterns)] for name, patterns in _CODE.items()}


def _matching(patterns: str) -> Iterator[Path]:
    for pattern in patterns.split():
        yield from (path for path in sorted(ROOT.glob(pattern)) if path.stem != "_matplotlib")


def swapped(path: Path, say: Say) -> str:
    """A file's text, with each piece of wording as `say` gives it."""
    text = path.read_text("utf-8")
    if path.suffix == ".yml":
        return _SETTING.sub(lambda found: found[1] + say(found[2], ""), text)
    if path.suffix == ".toml":  # a game's assumptions, which its passport shows
        return _ASSUMPTION.sub(lambda found: say(found[0], ""), text)
    if path.suffix in (".html", ".svg"):
        return in_text(text, lambda english, note: say(" ".join(english.split()), note))
    kinds = {".md": in_markdown, ".ipynb": in_notebook, ".py": in_python, ".js": in_script}
    return kinds[path.suffix](text, say)


def wording(name: str) -> dict[str, str]:
    """All the English that a catalogue must hold, in order, each with its note."""
    found: dict[str, str] = {}

    def note(english: str, about: str) -> str:
        found.setdefault(english, about)
        return english

    for path in catalogues()[name]:
        swapped(path, note)
    return found
