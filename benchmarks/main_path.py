"""The main path's controls on a slow phone."""

from collections.abc import Iterator
from random import Random
from typing import Any

from playwright.sync_api import Browser

from benchmarks._baselines import p95, stock_redraw
from benchmarks._result import Result
from book.site import stored
from book.tools import chapters
from book.tools.browser import chromium, serving, settle
from gamemath.explore import frontend

_MOVES = 15
_SLOWER = 4
_LIMITS = {  # in milliseconds
    "crash": 165,
    "hot-roll": 135,
    "hanabi": 195,
    "fairdrum": 120,
    "passport": 105,
    "rigged": 115,
    "systems": 160,
}
_Move = tuple[float, bool]
# One move, timed from its input event until the frame after the new view. It also says whether
# the view had to be waited for.
_MOVE = """async ([name, control, where]) => {
    const card = document.querySelector(`[data-explainer=${name}]`);
    const box = card.querySelector(`[name=${control}]`);
    const field = box.parentElement.querySelector("[type=range]") ?? box;
    const other = (now, count) => (Number(now) + 1 + Math.floor(where * (count - 1))) % count;
    card.scrollIntoView({ behavior: "instant" });
    await new Promise((rested) => setTimeout(rested, 40 + 17 * where));
    if (field.options) field.selectedIndex = other(field.selectedIndex, field.options.length);
    else if (field == box) box.value = other(box.value - box.defaultValue, 3) + +box.defaultValue;
    else field.value = other(field.value, Number(field.max) + 1);
    const start = performance.now();
    field.dispatchEvent(new Event("input", { bubbles: true }));
    const waited = card.dataset.state == "busy" || "stale" in card.dataset;
    const busy = () => card.dataset.state == "busy";
    if (busy()) await new Promise((done) => new MutationObserver((_, watcher) => {
        if (!busy()) done(watcher.disconnect());
    }).observe(card, { attributeFilter: ["data-state"] }));
    await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
    return [performance.now() - start, waited];
}"""

_VIEWS_ARE_IN = """[...document.querySelectorAll("[data-explainer]:not([data-deeper] *)")]
    .every((card) => card.explainer?.stored.loaded)"""
_PYTHON_IS_ON = "document.querySelector('[data-explainer]').explainer.python.state != 'off'"


def run() -> Iterator[Result]:
    stock = f"stock redraw {stock_redraw():.0f} ms, not slowed"
    with chromium() as browser, serving(chapters.ROOT / "_build/html") as site:
        for chapter, limit in _LIMITS.items():
            moves = _timed(browser, f"{site}/notebooks/{chapter}.html", _moves(chapter))
            took = p95([time for time, _ in moves])
            waited = sum(has_waited for _, has_waited in moves)
            yield Result(
                f"{chapter}, {_SLOWER} times slower: slider to paint, p95",
                f"{took:.0f} ms, and {waited} of {len(moves)} moves wait for Python",
                stock,
                f"{limit} ms, and none",
                took <= limit and not waited,
            )


def _moves(chapter: str) -> list[list[Any]]:
    """Seeded moves of the controls in sight, on each card but a form or a set of weights."""
    rng, moves = Random(1), []
    for explainer, source in chapters.explainers(chapter):
        described = frontend.described(explainer)
        names = [name for name, control in described["controls"].items() if not control["more"]]
        if source in chapters.main_path(chapter) and names and stored.is_whole(described):
            moves += [[explainer.name, rng.choice(names), rng.random()] for _ in range(_MOVES)]
    return moves


def _timed(browser: Browser, address: str, moves: list[list[Any]]) -> list[_Move]:
    with browser.new_context(viewport={"width": 360, "height": 640}) as phone:
        page = phone.new_page()
        page.goto(address)
        page.wait_for_function(_VIEWS_ARE_IN)
        settle(page)
        if page.evaluate(_PYTHON_IS_ON):
            page.wait_for_timeout(1500)  # it rehearses
        phone.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": _SLOWER})
        return [page.evaluate(_MOVE, move) for move in moves]
