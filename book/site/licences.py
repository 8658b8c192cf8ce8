"""The notices of all the software that the site includes."""

from importlib import metadata
from pathlib import Path

from book.site.assets import MODULES, ROOT, SITE, BuildError, bundle

_THEME_PACKAGES = [
    "jupyter-book",
    "myst-nb",
    "pydata-sphinx-theme",
    "pygments",
    "sphinx",
    "sphinx-book-theme",
    "sphinx-copybutton",
    "sphinx-design",
    "sphinx-togglebutton",
]


def write(site: Path) -> None:
    """Write licences.txt. The folder `licences` has the notices that no installed package does."""
    files = {"This book and gamemath": [ROOT / "LICENSE"]}
    files |= {path.stem: [path] for path in sorted(SITE.glob("licences/*.txt"))}
    bundled = {
        name for script in ("main.js", "worker.js", "sw.js") for name in bundle(script, "esm")[1]
    }
    for name in sorted({"katex", *bundled} - set(files)):
        files[name] = sorted((MODULES / name).glob("LICEN[SC]E*"))
    for name in _THEME_PACKAGES:
        listed = [f for f in metadata.files(name) or () if f.name.upper().startswith("LICEN")]
        files[name] = [Path(f.locate()) for f in listed if f.parts[0].endswith(".dist-info")]
    missing = [name for name, paths in files.items() if not paths]
    if missing:
        raise BuildError(f"{missing[0]} has no licence file. Put its notice in book/site/licences.")
    text = "\n".join(
        f"{'=' * 72}\n{name}\n{'=' * 72}\n\n{path.read_text(encoding='utf-8')}"
        for name, paths in files.items()
        for path in paths
    )
    (site / "licences.txt").write_text(text, encoding="utf-8")
