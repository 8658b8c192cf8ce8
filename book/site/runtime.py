"""What the page's worker runs: an explainer's cell, and then its function for each move."""

import contextlib
import encodings
import gc
import io
import json
import linecache
import sys
from collections.abc import Iterator
from typing import Any

from book.site.controls import controls
from gamemath import InputError
from gamemath.explore import Explainer, frontend

_EDITED = "From your edit of the code, which the book has not checked."
_ENDINGS = (".py", "/__init__.py")
_explainers: dict[str, Explainer] = {}
_rehearsals: list[Iterator[bool]] = []
gc.set_threshold(200_000)  # a view leaves few cycles, and looking for them makes a move stutter


class _Watcher:
    """The last place where an import looks. It notes a module that has not been downloaded."""

    def __init__(self) -> None:
        self.elsewhere = ""
        self.wanted = False

    def find_spec(self, name: str, *_: object) -> None:
        self.wanted |= any(f"/{name.replace('.', '/')}{end}" in self.elsewhere for end in _ENDINGS)


_watcher = _Watcher()


def watch_imports(elsewhere: str) -> None:
    """Take the list of the files that are still to be downloaded."""
    _watcher.elsewhere = elsewhere
    sys.meta_path[:] = [*(finder for finder in sys.meta_path if finder is not _watcher), _watcher]
    sys.path_importer_cache.clear()
    vars(encodings)["_cache"].clear()  # it remembers the codecs that it failed to find


def lacks_a_module() -> bool:
    """Whether the last job wanted one of those files."""
    wanted = _watcher.wanted
    _watcher.wanted = False
    return wanted


def answer(message: str) -> str:
    """Do one job for the page. Whatever goes wrong comes back as a sentence."""
    job = json.loads(message)
    printed = io.StringIO()
    reply: dict[str, Any] = {}
    try:
        with contextlib.redirect_stdout(printed):
            if "homework" in job:
                from book.site import homework

                return json.dumps(homework.answer(job))
            if "cell" in job:
                _explainers[job["id"]] = _define(**job["cell"])
                reply["defined"] = True
            explainer = _explainers[job["id"]]
            if job.get("controls"):
                reply["controls"] = controls(explainer)
            if "typed" in job:
                view = frontend.run(explainer, job["typed"])
                if job.get("edited"):
                    view = frontend.rebased(view, _EDITED)
                reply |= frontend.drawing(view)
                if job.get("table"):
                    reply |= frontend.exported(explainer, job["typed"], view)
            elif not job.get("controls"):
                _rehearsals.append(_rehearsal(explainer))
    except (Exception, SystemExit) as error:
        reply["error"] = frontend.explain(error)
    return json.dumps(reply | {"printed": printed.getvalue()[:5000]})


def rehearse() -> bool:
    """Run one of the book's explainers for nobody, and say whether there is more to do.

    A browser compiles Python's busy parts as it meets them, so the first runs are several times
    slower than the rest. They are best spent before a reader moves anything.
    """
    if _rehearsals and not next(_rehearsals[0], False):
        _rehearsals.pop(0)
    return bool(_rehearsals)


def _rehearsal(explainer: Explainer) -> Iterator[bool]:
    described = frontend.described(explainer)["controls"]
    listed = {name: c.get("stops") or c.get("options") for name, c in described.items()}
    stops = {name: list(values) for name, values in listed.items() if values}
    for eighth in range(8):
        with contextlib.suppress(Exception):  # it is reported if a reader meets it
            typed = {name: values[len(values) * eighth // 8] for name, values in stops.items()}
            json.dumps(frontend.drawing(frontend.run(explainer, typed)))
        yield True


def _define(source: str, data: Any) -> Explainer:
    made: list[object] = []
    frontend.draw_with(made.append)
    cell = f"<cell {len(linecache.cache)}>"  # so that an error can quote its line
    linecache.cache[cell] = len(source), None, source.splitlines(keepends=True), cell
    exec(compile(source, cell, "exec"), {"__name__": "__main__"})
    explainers = [thing for thing in made if isinstance(thing, Explainer)]
    if not explainers:
        raise InputError("The code declares no explainer. Keep the function under @explore(…).")
    frontend.supply(explainers[-1], data)  # heavy work was done when the book was built
    return explainers[-1]
