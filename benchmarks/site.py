"""The built site with Python running: from any move to paint, and from a cold load to live."""

import statistics
import time
from collections.abc import Iterator
from random import Random

from playwright.sync_api import Browser, Page

from benchmarks._baselines import bare_pyodide, p95, stock_redraw
from benchmarks._result import Result
from book.tools import chapters
from book.tools.browser import chromium, serving, settle

_MOVES = 40
_LOADS = 3
_START_PYTHON = ["hot-roll", "rigged", "workshop"]  # a card on their main path needs it
# Heavy settings that stay put while the other controls move, each with its target in milliseconds.
_TYPED = {
    "fairdrum": [
        ("young_pool", "a year at 50,000 spins a week", {"paid": "50000", "week": "52"}, 50)
    ],
    "crash": [
        ("cost", "`cost` at a typed 1.5×", {"target": "1.5"}, 200),
        ("doubling", "`doubling` at a typed bankroll of 90", {"bankroll": "90"}, 200),
    ],
}
# One move of one control, timed from its input event until the frame after the new view.
_MOVE = """async ([name, which, where, fixed = []]) => {
    const card = document.querySelector(`[data-explainer=${name}]`);
    const all = (selector) => [...card.querySelectorAll(`.gm-controls ${selector}`)];
    const handles = all(":is([type=range], select[name], .gm-seed input)")
        .filter((handle) => !fixed.includes(handle.parentElement.querySelector("[name]").name));
    const choices = handles.length ? handles : all("[name]");
    const field = choices[Math.floor(which * choices.length)];
    const other = (now, count) => (Number(now) + 1 + Math.floor(where * (count - 1))) % count;
    if (field.type == "range") field.value = other(field.value, Number(field.max) + 1);
    else if (field.options) field.selectedIndex = other(field.selectedIndex, field.options.length);
    else if (handles.length) field.value = 1 + Math.floor(where * 40);
    else field.value += " ";
    const start = performance.now();
    field.dispatchEvent(new Event("input", { bubbles: true }));
    await new Promise((done) => card.dataset.state != "busy" ? done() :
      new MutationObserver((_, watcher) => {
        if (card.dataset.state != "busy") done(watcher.disconnect());
    }).observe(card, { attributeFilter: ["data-state"] }));
    await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
    return performance.now() - start;
}"""
# A whole run, made so fast that every frame has a new count.
_RUN = """async (button) => {
    const card = button.closest("[data-explainer]");
    const handle = button.closest(".gm-control").querySelector("[type=range]");
    const stops = handle.dataset.stops.split(" ");
    button.dataset.play = JSON.stringify({ pace: Math.max(60, stops.at(-1) - stops[0]) });
    handle.value = 0;
    handle.dispatchEvent(new Event("input", { bubbles: true }));
    const frames = [];
    button.click();
    for (let before; button.dataset.playing == "true"; ) {
        const now = await new Promise(requestAnimationFrame);
        const count = button.closest(".gm-control").querySelector("[name]").value;
        if (count != before) frames.push(now);
        before = count;
    }
    return (1000 * (frames.length - 2)) / (frames.at(-1) - frames[1]);
}"""
_UNFOLD = """for (const fold of document.querySelectorAll("[data-deeper], .gm-more")) {
    fold.open = true;
}"""
_PYTHON_IS_READY = "document.querySelector('[data-explainer]').explainer.python.state == 'ready'"
_WHEN_LIVE = """new MutationObserver(() => {
    const cards = [...document.querySelectorAll("[data-explainer]:not([data-deeper] *)")];
    if (cards.length && cards.every((card) => card.dataset.state == "live")) {
        window.liveAt ??= performance.now();
    }
}).observe(document, { subtree: true, attributeFilter: ["data-state"] })"""


def run() -> Iterator[Result]:
    stock = stock_redraw()
    with (
        bare_pyodide() as bare,
        serving(bare) as bare_site,
        serving(chapters.ROOT / "_build/html") as site,
        chromium() as browser,
    ):
        opened = {c: _started(browser, f"{site}/notebooks/{c}.html") for c in chapters.CHAPTERS}
        time.sleep(3)  # Python rehearses in its spare time
        for chapter, page in opened.items():
            yield from _sliders(page, chapter, stock)
            page.close()
        pages = [bare_site, *(f"{site}/notebooks/{chapter}.html" for chapter in _START_PYTHON)]
        turns = [[_cold(browser, page) for page in pages] for _ in range(_LOADS)]
        theirs, *loads = map(statistics.median, zip(*turns, strict=True))
        for chapter, ours in zip(_START_PYTHON, loads, strict=True):
            yield Result(
                f"{chapter}: cold load to live",
                f"{ours:.2f} s ({ours / theirs:.2f}×)",
                f"bare Pyodide {theirs:.2f} s",
                "within 1.25×",
                ours <= 1.25 * theirs,
            )


def _cold(browser: Browser, address: str) -> float:
    with browser.new_context() as context:
        page = context.new_page()
        page.add_init_script(_WHEN_LIVE)
        page.goto(address)
        return float(page.wait_for_function("window.liveAt", polling=250).json_value()) / 1000


def _started(browser: Browser, address: str) -> Page:
    """A chapter with every fold open, and Python running."""
    page = browser.new_page(viewport={"width": 1280, "height": 1200})
    page.goto(address)
    page.evaluate(_UNFOLD)
    for _ in ("open", "shut"):  # the data needs Python, so that starts
        page.locator("[data-for=table]").first.click()
    page.wait_for_function(_PYTHON_IS_READY)
    settle(page)
    return page


def _sliders(page: Page, chapter: str, stock: float) -> Iterator[Result]:
    rng = Random(1)
    names = [explainer.name for explainer, _ in chapters.explainers(chapter)]
    cases = [*((name, f"`{name}`", {}, 50) for name in names), *_TYPED.get(chapter, [])]
    for name, title, typed, limit in cases:
        card = page.locator(f"[data-explainer={name}]")
        card.scroll_into_view_if_needed()
        for field, text in typed.items():
            card.locator(f"[name={field}]").fill(text)
            settle(page)
        moves = [[name, rng.random(), rng.random(), list(typed)] for _ in range(_MOVES)]
        took = p95([page.evaluate(_MOVE, move) for move in moves])
        yield Result(
            f"{chapter}: {title}, slider to paint, p95",
            f"{took:.0f} ms",
            f"stock redraw {stock:.0f} ms",
            f"under {limit} ms and the baseline",
            took < min(limit, stock),
        )
        for button in [] if typed else card.locator("[data-action=play]:visible").all():
            card.locator("[data-action=reset]").click()
            button.scroll_into_view_if_needed()
            rate, baseline = button.evaluate(_RUN), f"stock redraw {1000 / stock:.0f}"
            yield Result(
                f"{chapter}: {title}, frames a second",
                f"{rate:.0f}",
                baseline,
                "20",
                rate >= 20,
            )
