"""Python for the browser, in three packs that any host can serve as they are.

`python` is the interpreter, `library` is all that the explainers import, and `rest` is fetched
only when edited code asks for more. A pack is xz of a line of JSON, which gives each file's size,
followed by the files.
"""

import ast
import json
import lzma
import shutil
import tempfile
from collections.abc import Iterator, Mapping
from pathlib import Path

from book.site.assets import (
    MODULES,
    ROOT,
    SITE,
    bundle,
    digest,
    fingerprint,
    library_files,
    run,
    write_named,
)
from book.tools import chapters
from gamemath.explore.frontend import EDITION, write_whole

_SITE_MODULES = ("__init__", "controls", "homework", "runtime", "stored")
# These are imported inside functions, for work that no page does.
_NOT_ON_THE_PAGE = (
    "gamemath.audit._",
    "gamemath.cli",
    "gamemath.__main__",
    "zipfile",
    "gzip",
    "concurrent",
)


def build(folder: Path) -> str:
    """Write the packs and the worker that unpacks them, and return the worker's name."""
    python = [*library_files(), ROOT / "book/__init__.py"]
    python += [SITE / f"{name}.py" for name in _SITE_MODULES]
    python += sorted(ROOT.glob("book/worksheets/*.py"))
    modules = ",".join(sorted(_needed(python)))
    others = [
        SITE / "js/worker.js",
        SITE / "js/ipad.js",
        SITE / "precompile.mjs",
        Path(__file__),
        ROOT / "package-lock.json",
    ]
    stamp = folder / f".{fingerprint(python + others)}{digest(modules.encode())}"
    if not stamp.exists():
        shutil.rmtree(folder, ignore_errors=True)
        with tempfile.TemporaryDirectory() as scratch:
            paths = [path.relative_to(ROOT).as_posix() for path in python]
            run("node", SITE / "precompile.mjs", scratch, modules, *paths)
            used, rest = (_files(Path(scratch, part)) for part in ("used", "rest"))
        used["rest.txt"] = "\n".join(rest).encode()
        # Few readers fetch the rest, so it is packed quickly rather than tightly.
        packed = {"python": _interpreter(), "library": _packed(used), "rest": _packed(rest, 1)}
        packs = {
            name: {"file": write_named(folder, f"{name}.bin", data), "size": len(data)}
            for name, data in packed.items()
        }
        packs["python"]["file"] = "../" + shared(f"_runtime/{packs['python']['file']}")
        info = json.loads((MODULES / "pyodide/pyodide-lock.json").read_bytes())["info"]
        worker = bundle("worker.js", "esm", PACKS=packs, PYODIDE=info)[0]
        stamp.write_text(write_named(folder, "worker.js", worker))
    return stamp.read_text()


def _interpreter() -> bytes:
    """Its pack is slow to make and seldom changes, so it is kept with the installed packages."""
    made_from = fingerprint([ROOT / "package-lock.json", Path(__file__)])
    kept = MODULES / f".python-{made_from}.bin"
    if not kept.exists():
        names = ("pyodide.asm.mjs", "pyodide.asm.wasm")
        stock = {name: (MODULES / "pyodide" / name).read_bytes() for name in names}
        write_whole(kept, _packed(stock))
    return kept.read_bytes()


def shared(address: str) -> str:
    """Every edition takes the interpreter from the English, so that a device holds one copy."""
    is_borrowed = EDITION != "en" and address.startswith("_runtime/python-")  # verbatim
    return f"../{address}" if is_borrowed else address


def _needed(python: list[Path]) -> set[str]:
    """All that the explainers' cells import, and all that those modules import in their turn."""
    sources = {
        ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): path
        for path in python
        if path.suffix == ".py"
    }
    cards = [card for page in chapters.pages_with_cards() for card in chapters.cards(page)]
    waiting = [name for card in cards for name in _imports(card)]
    waiting += [name for name in sources if name.startswith("book.") and "__main__" not in name]
    found = set()
    while waiting:
        name = waiting.pop()
        if name not in found and not name.startswith(_NOT_ON_THE_PAGE):
            found.add(name)
            waiting += _imports(sources[name].read_text("utf-8")) if name in sources else []
    return found


def _imports(source: str) -> Iterator[str]:
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            yield from (each.name for each in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module:
            yield from (node.module, *(f"{node.module}.{each.name}" for each in node.names))


def _files(folder: Path) -> dict[str, bytes]:
    paths = sorted(path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def _packed(files: Mapping[str, bytes], effort: int = 7) -> bytes:
    sizes = json.dumps({name: len(content) for name, content in files.items()})
    content = b"".join([sizes.encode(), b"\n", *files.values()])
    return lzma.compress(content, check=lzma.CHECK_CRC32, preset=effort)
