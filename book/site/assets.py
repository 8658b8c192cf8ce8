"""The pages' script and style, and the Node that builds them. No request leaves the site."""

import hashlib
import json
import os
import re
import shutil
import subprocess
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from gamemath.explore import frontend

SITE = Path(__file__).parent
ROOT = SITE.parents[1]
MODULES = Path(os.environ.get("GAMEMATH_MODULES") or ROOT / "node_modules")
"""A translated copy lies within the original's folder, and is given its packages."""
_NEEDS_NODE = (
    "Building the site needs Node.js 20 or later, with npm, and {}. Install it from "
    "https://nodejs.org and build again. The notebooks run in Jupyter without it."
)


class BuildError(Exception):
    """The site cannot be built; the message says what to do."""


def library_files() -> list[Path]:
    """The library's code and data."""
    found = (ROOT / "gamemath").rglob("*")
    return sorted(path for path in found if path.suffix in (".py", ".toml", ".css", ".svg"))


def fingerprint(paths: Iterable[Path]) -> str:
    """A short name that changes whenever one of the files does."""
    named = (
        p.relative_to(ROOT).as_posix().encode() + b"\0" + p.read_bytes() for p in sorted(paths)
    )
    return digest(b"".join(named))


def digest(content: bytes) -> str:
    """A short name for some content."""
    return hashlib.sha256(content).hexdigest()[:12]


def write_named(folder: Path, name: str, content: bytes) -> str:
    """Write a file with its content's digest in its name, so that no cache serves an old one."""
    name = name.replace(".", f"-{digest(content)}.")
    folder.mkdir(parents=True, exist_ok=True)
    (folder / name).write_bytes(content)
    return name


def install() -> None:
    """Install the npm packages, unless those of the lock file are there already."""
    node = shutil.which("node")
    npm = shutil.which("npm")
    if not node or not npm:
        raise BuildError(_NEEDS_NODE.format(f"{'npm' if node else 'node'} is not on the PATH"))
    version = run(node, "--version").strip()
    if int(version.lstrip("v").split(".")[0]) < 20:
        raise BuildError(_NEEDS_NODE.format(f"this one is {version}"))
    stamp = MODULES / f".installed-{fingerprint([ROOT / 'package-lock.json'])}"
    if not stamp.exists():
        run(npm, "ci", "--ignore-scripts", "--no-audit", "--no-fund")
        stamp.touch()


def bundle(script: str, form: str = "iife", **constants: Any) -> tuple[bytes, list[str]]:
    """A script with all that it imports, and the names of those npm packages.

    The usual form is a classic script, as a browser refuses modules on a page opened from disk.
    """
    made = json.loads(run("node", SITE / "bundle.mjs", SITE / "js" / script, form, given=constants))
    return made["script"].encode(), made["packages"]


def build_static(folder: Path) -> tuple[str, str]:
    """Write the pages' script, their style and its fonts, and return the first two's names."""

    def font(face: re.Match[str]) -> str:
        content = (MODULES / "katex/dist/fonts" / face[1]).read_bytes()
        return f"src:url(fonts/{write_named(folder / 'fonts', face[1], content)})"

    shutil.rmtree(folder, ignore_errors=True)
    formulas = (MODULES / "katex/dist/katex.min.css").read_text("utf-8")
    css = [
        re.sub(r"src:url\(fonts/([^)]+\.woff2)\)[^}]*", font, formulas).replace(
            ":block;f", ":swap;f"
        ),
        f":root{{{frontend.variables(frontend.LIGHT)}}}",
        f'@media screen{{html[data-theme="dark"]{{{frontend.variables(frontend.DARK)}}}}}',
        frontend.stylesheet(),
        *(sheet.read_text("utf-8") for sheet in sorted(SITE.glob("css/*.css"))),
    ]
    # Only a card whose words hold a formula fetches the typesetter.
    typesetter = write_named(folder, "katex.js", (MODULES / "katex/dist/katex.min.js").read_bytes())
    script = bundle("main.js", TYPESETTER=typesetter, FORMULA=frontend.FORMULA)[0]
    return (
        write_named(folder, "book.js", script),
        write_named(folder, "book.css", "\n".join(css).encode()),
    )


def run(*command: str | Path, given: Any = None) -> str:
    """What a command prints, when it is `given` some data as JSON."""
    done = subprocess.run(
        command,
        cwd=ROOT,
        input=json.dumps(given),
        capture_output=True,
        encoding="utf-8",
        errors="replace",
    )
    if done.returncode:
        words = " ".join(Path(word).name for word in command[:2])
        raise BuildError(f"`{words}` failed. Mend this and build again:\n{done.stderr[-2000:]}")
    return done.stdout
