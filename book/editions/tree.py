"""Writes an edition's copy of the source, and builds its site from that. Run this to build all."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

from book.editions import ENGLISH_PAGES, TAGS, catalogue, sources
from book.site.assets import install, library_files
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
    languages = ROOT / "gamemath/_languages.py"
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
    if not (folder / "node_modules").is_symlink():
        (folder / "node_modules").symlink_to(ROOT / "node_modules")


def _adapted(path: Path, text: str, tag: str) -> str:
    """The pages that stay in English leave the contents, and a link to one says so."""
    if path.name == "_config.yml":
        return text.replace("language: en", f"language: {tag}")
    if path.name == "_toc.yml":
        kept = text[: text.rindex("  - caption:")].splitlines(keepends=True)
        return "".join(line for line in kept if line.split()[-1] not in ENGLISH_PAGES)
    if path.suffix not in (".md", ".ipynb"):
        return text
    up = "../" * len(path.relative_to(ROOT).parts)

    def outside(link: re.Match[str]) -> str:
        address = f"{up}book/{link[2]}.html{link[3].lower()}"
        return f"<a href='{address}' hreflang='en'>{link[1]}</a> ({LANGUAGES[tag].in_english})"

    return _TO_ENGLISH.sub(outside, text)


def build(tag: str, site: Path) -> None:
    """Build the edition, and put it in its folder of the site."""
    install()
    write(tag, folder := site.parent / tag)
    address = os.environ.get("BOOK_ADDRESS", "").rstrip("/")
    own = {"PYTHONPATH": str(folder), "BOOK_ADDRESS": address and f"{address}/{tag}"}
    own["GAMEMATH_ORIGINAL"] = str(ROOT / "gamemath")  # heavy results are the English build's
    command = [sys.executable, "-c", "from jupyter_book.cli.main import main; main()"]
    command += ["build", ".", "--warningiserror", "--keep-going"]
    print(f"Building the edition in {LANGUAGES[tag].name}…", flush=True)
    done = subprocess.run(command, cwd=folder, env=os.environ | own, capture_output=True)
    if done.returncode:
        sys.stderr.buffer.write(done.stdout[-2000:] + done.stderr[-4000:])
        sys.exit(f"That failed: see above. Its source is in {folder}.")
    shutil.rmtree(site / tag, ignore_errors=True)
    interpreter = shutil.ignore_patterns("python-*.bin")  # see packs.shared
    shutil.copytree(folder / "_build/html", site / tag, ignore=interpreter)


if __name__ == "__main__":
    for each in TAGS:
        build(each, ROOT / "_build/html")
