"""From nothing to the first page served, and from an edit to a new site."""

import os
import shutil
import signal
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path

from benchmarks._result import Result
from book.site.assets import MODULES
from book.tools.chapters import ROOT

_COPY = ROOT / "_build/bench"  # within the project, so that Node finds its packages
_IN_TURN = "from book.tools.build import *; [build(tag) for tag in ['en', *TAGS]]"
_SERVE = ["-m", "book.tools.build", "--serve", "--port", "0"]


def run() -> Iterator[Result]:
    _fresh_copy()
    in_turn = _seconds(["-c", _IN_TURN])
    notebook = _COPY / "notebooks/crash.ipynb"
    notebook.write_bytes(notebook.read_bytes().replace(b"rtp / target", b"1 * rtp / target"))
    again = _seconds(["-m", "book.tools.build"])
    title = "Both editions again, after an edit to one cell"
    yield Result(title, f"{again:.0f} s", f"{in_turn:.0f} s from nothing", "30 s", again <= 30)

    _fresh_copy()
    first_page = _seconds(_SERVE, until="The book is at")
    yield Result(
        "From nothing to the first page served",
        f"{first_page:.0f} s ({first_page / in_turn:.2f}×)",
        f"{in_turn:.0f} s for one edition after the other",
        "0.6×",
        first_page <= 0.6 * in_turn,
    )
    shutil.rmtree(_COPY, ignore_errors=True)


def _fresh_copy() -> None:
    shutil.rmtree(_COPY, ignore_errors=True)
    # Biome would refuse to run beside a second copy of its settings.
    left_out = (".*", "_build", "dist", "node_modules", "__pycache__", "biome.json")
    shutil.copytree(ROOT, _COPY, ignore=shutil.ignore_patterns(*left_out))


def _seconds(arguments: list[str], until: str = "") -> float:
    """Run a build in the copy, to its end or until it prints these words."""
    own = {"PYTHONPATH": _COPY, "GAMEMATH_MODULES": MODULES, "GAMEMATH_CACHE": _COPY / ".cache"}
    env = os.environ | {name: str(Path(path)) for name, path in own.items()}
    start = time.perf_counter()
    with subprocess.Popen(
        [sys.executable, *arguments],
        cwd=_COPY,
        env=env,
        stdout=subprocess.PIPE,
        text=True,
        process_group=0,
    ) as build:
        try:
            is_seen = any(until and until in line for line in build.stdout or ())
            if not is_seen and build.wait():
                sys.exit("The build failed: see above.")
            return time.perf_counter() - start
        finally:
            if build.poll() is None:
                os.killpg(build.pid, signal.SIGTERM)  # the other editions are still building
