"""Pack the built site and the notebooks into a zip that needs only Python and no network."""

import re
import shutil
import sys
import zipfile
from pathlib import Path

from book.editions import TAGS
from book.site import saving
from book.site.assets import ROOT, library_files

_README = """\
The Mathematics of Casino Games

Unpack this whole folder first. Then, in it:

  python serve.py            serves the book, sliders and all, and prints its address
  python serve.py --share    lets other devices on the same network open it too
  python -m book.worksheets --students 30 --seed 1
                             writes a class set of worksheets (Python 3.11 or later)

On some computers the command is python3 or py. Nothing needs the internet.

index.html opens without Python, and most sliders work there. Typed values need serve.py.
The chapters in notebooks/ open in Jupyter, with ipywidgets, matplotlib, numpy and scipy.
"""
_INDEX = (
    '<!doctype html><html lang="en"><meta charset="utf-8"><title>The book</title>'
    '<link rel="icon" href="data:,"><meta http-equiv="refresh" content="0; url=site/index.html">'
    '<a href="site/index.html">Open the book</a></html>'
)

_TEACHING = "book/teaching.html"
_LINK = re.compile(r'(?<=<span id="offline-zip">).*?(?=</span>)')


def pack(site: Path, target: Path) -> None:
    """Write the zip. The site in it does not link to a zip."""
    for edition in (site, *(site / tag for tag in TAGS)):
        _link(edition, "")
    code = [*library_files(), ROOT / "book/__init__.py", *ROOT.glob("book/worksheets/*.py")]
    files = {path.relative_to(ROOT).as_posix(): path for path in [*code, ROOT / "LICENSE"]}
    pages = [path for path in site.rglob("*") if path.is_file() and path.name != target.name]
    files |= {f"site/{path.relative_to(site).as_posix()}": path for path in pages}
    files |= {f"notebooks/{path.name}": path for path in site.glob("_sources/notebooks/*.ipynb")}
    for tag in TAGS:
        own = site.glob(f"{tag}/_sources/notebooks/*.ipynb")
        files |= {f"notebooks/{tag}/{path.name}": path for path in own}
    files["serve.py"] = ROOT / "book/tools/serve.py"
    target.parent.mkdir(parents=True, exist_ok=True)
    with zipfile.ZipFile(target, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        archive.writestr("casino-mathematics/README.txt", _README)
        archive.writestr("casino-mathematics/index.html", _INDEX)
        for name, path in sorted(files.items()):
            archive.write(path, f"casino-mathematics/{name}")


def offer(site: Path, packed: Path) -> None:
    """Put the zip on the site, and a link to it on the teaching page."""
    shutil.copy(packed, site)
    size = packed.stat().st_size / 1e6
    for edition, up in {site: "..", **{site / tag: "../.." for tag in TAGS}}.items():
        _link(edition, f'<a href="{up}/{packed.name}">{packed.name} ({size:.0f} MB)</a>.')


def _link(site: Path, link: str) -> None:
    page = site / _TEACHING
    before = page.read_text("utf-8")
    after = _LINK.sub(link, before)
    if after != before:
        page.write_text(after, "utf-8")
        saving.release(site)  # a saved book checks each page against its hash


if __name__ == "__main__":
    built = ROOT / "_build/html"
    packed = ROOT / "dist/casino-mathematics.zip"
    if not (built / "index.html").exists():
        sys.exit("The site is not built yet. Run: make book")
    pack(built, packed)
    offer(built, packed)
    print(f"{packed} ({packed.stat().st_size / 1e6:.0f} MB)")
