"""Writes an edition's copy of the source, from which its site is built like the English."""

import os
import re
import shutil
import sys
from pathlib import Path

import yaml

from book.editions import ENGLISH_PAGES, catalogue, sources
from book.site.assets import MODULES, library_files
from book.tools.chapters import ROOT
from gamemath.explore.frontend import LANGUAGES, regrouped

_COPIED = ["book/__init__.py", "book/editions/*.py", "book/images/*", "book/site/**/*.*", "LICENSE"]
_COPIED += ["book/tools/*.py", "book/worksheets/*.py", "package*.json"]
_ENGLISH = "|".join(page.removeprefix("book/") for page in ENGLISH_PAGES)
_TO_ENGLISH = re.compile(rf"\[([^\[\]]+)\]\((?:\.\./)*(?:book/)?({_ENGLISH})\.md(#[^)]*|)\)")


def write(tag: str, folder: Path) -> None:
    """Bring the copy up to date. English stands wherever a translation is awaited."""
    found = [*library_files(), *(path for pattern in _COPIED for path in ROOT.glob(pattern))]
    files = {path: path.read_bytes() for path in found if "__pycache__" not in path.parts}
    for name, paths in sources.catalogues().items():
        said = catalogue.done(tag, name)
        if any(catalogue.differences(*entry) for entry in said.items()):
            sys.exit(f"{tag}/{name}.po disagrees with its English. Run: make translations")

        def say(english: str, _: str, said: dict[str, str] = said) -> str:
            return regrouped(said.get(english, english), LANGUAGES[tag].group)

        files |= {path: _adapted(path, sources.swapped(path, say), tag).encode() for path in paths}
    languages = ROOT / "gamemath/_inputs/languages.py"
    files[languages] = files[languages].replace(b'EDITION = "en"', f'EDITION = "{tag}"'.encode())
    wanted = {folder / path.relative_to(ROOT): content for path, content in files.items()}
    for part in ("book", "gamemath", "notebooks"):
        for old in (folder / part).rglob("*.*"):
            if old not in wanted and "__pycache__" not in old.parts:
                old.unlink()
    for path, content in wanted.items():
        if not path.exists() or path.read_bytes() != content:  # or Sphinx would read it again
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)


def _adapted(path: Path, text: str, tag: str) -> str:
    """The pages that stay in English leave the contents, and a link to one says so."""
    if path.name == "_config.yml":
        config = yaml.safe_load(text)
        config["sphinx"]["config"]["language"] = tag
        return str(yaml.safe_dump(config, allow_unicode=True))
    if path.name == "_toc.yml":
        contents = yaml.safe_load(text)
        for part in contents["parts"]:
            part["chapters"] = [c for c in part["chapters"] if c["file"] not in ENGLISH_PAGES]
        contents["parts"] = [part for part in contents["parts"] if part["chapters"]]
        return str(yaml.safe_dump(contents, allow_unicode=True))
    if path.suffix not in (".md", ".ipynb"):
        return text
    up = "../" * len(path.relative_to(ROOT).parts)

    def outside(link: re.Match[str]) -> str:
        address = f"{up}book/{link[2]}.html{link[3].lower()}"
        return f"<a href='{address}' hreflang='en'>{link[1]}</a> ({LANGUAGES[tag].in_english})"

    return _TO_ENGLISH.sub(outside, text)


def prepare(tag: str) -> tuple[Path, dict[str, str]]:
    """Write the edition's source. This gives its folder, and what its build needs to be told."""
    folder = ROOT / "_build" / tag
    write(tag, folder)
    address = os.environ.get("BOOK_ADDRESS", "").rstrip("/")
    return folder, {
        "PYTHONPATH": str(folder),
        "BOOK_ADDRESS": address and f"{address}/{tag}",
        "GAMEMATH_MODULES": str(MODULES),
        "GAMEMATH_ORIGINAL": str(ROOT / "gamemath"),  # heavy results are shared with the English
    }


def publish(tag: str) -> None:
    """Put the edition, once it is built, in its folder of the site."""
    target = ROOT / "_build/html" / tag
    shutil.rmtree(target, ignore_errors=True)
    interpreter = shutil.ignore_patterns("python-*.bin")  # see packs.shared
    shutil.copytree(ROOT / "_build" / tag / "_build/html", target, ignore=interpreter)
