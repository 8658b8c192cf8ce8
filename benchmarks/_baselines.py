"""What the site is measured against: a stock `interact`, and a page that only starts Pyodide."""

import io
import shutil
import statistics
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from functools import cache
from pathlib import Path
from typing import Any

from book.site.assets import MODULES

_BARE_PAGE = """<script>
new Worker("bare.js", { type: "module" }).onmessage = () => (window.liveAt = performance.now());
</script>"""
_BARE_WORKER = """import { loadPyodide } from "./pyodide.mjs";
postMessage((await loadPyodide()).runPython("1"));"""


@contextmanager
def bare_pyodide() -> Iterator[Path]:
    """A site whose one page sets `liveAt` when stock Pyodide has started."""
    with tempfile.TemporaryDirectory() as folder:
        site = shutil.copytree(MODULES / "pyodide", Path(folder) / "bare")
        (site / "index.html").write_text(_BARE_PAGE)
        (site / "bare.js").write_text(_BARE_WORKER)
        yield site


@cache
def stock_redraw() -> float:
    """The p95 of `interact` redrawing one pyplot line as a PNG, as the inline backend does.

    Sending and painting the picture are left out, which flatters the baseline.
    """
    import matplotlib

    matplotlib.use("agg")
    from ipywidgets import interactive
    from matplotlib import pyplot

    def draw(rtp: int = 0) -> None:
        targets = [5000 ** (step / 50) for step in range(51)]
        pyplot.semilogx(targets, [rtp / 100 / m for m in targets])
        pyplot.xlabel("Target")
        pyplot.ylabel("Chance")
        pyplot.savefig(io.BytesIO(), format="png", bbox_inches="tight")
        pyplot.close()

    times = []
    with redirect_stdout(io.StringIO()):
        slider: Any = interactive(draw, rtp=(0, 100)).children[0]
        for value in range(50, 71):
            start = time.perf_counter()
            slider.value = value
            times.append(1000 * (time.perf_counter() - start))
    return p95(times[1:])  # the first loads the fonts


def p95(times: list[float]) -> float:
    return statistics.quantiles(times, n=20, method="inclusive")[-1]
