"""A first visit on Slow 4G: how soon a slider and a typed value answer, and the bytes."""

import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import product
from pathlib import Path

from playwright.sync_api import Browser

from benchmarks._baselines import bare_pyodide
from benchmarks._result import Result
from benchmarks._slow_host import slow_host
from book.editions import TAGS
from book.tools.browser import chromium
from book.tools.chapters import ROOT, STORIES

_HEAD_START = 3  # seconds
# Moves the first slider as soon as it is there, then types a value between two of its stops, and
# notes when each has its figures.
_READER = """(async () => {
    const until = (test) => new Promise((done) => {
        const timer = setInterval(() => test() && done(clearInterval(timer)), 20);
    });
    const slider = () => document.querySelector("[data-explainer] [data-stops]");
    await until(() => slider() && document.readyState != "loading");
    const [handle, card] = [slider(), slider().closest("[data-explainer]")];
    // Until the page's script has taken the card over, a move marks it as stale.
    const answered = async (field, value) => {
        field.value = value;
        field.dispatchEvent(new Event("input", { bubbles: true }));
        await until(() => !("stale" in card.dataset));
        return performance.now() / 1000;
    };
    card.scrollIntoView({ behavior: "instant" });
    const share = handle.value > handle.max / 2 ? 0.3 : 0.7;
    window.firstAt = await answered(handle, Math.round(handle.max * share));
    const stops = handle.dataset.stops.split(" ");
    const between = String(Number(stops.at(-2)) + 1);
    const box = handle.parentElement.querySelector("[name]");
    window.typedAt = await answered(box, stops.includes(between) ? `${stops[1]}e0` : between);
})()"""


def run() -> Iterator[Result]:
    site = ROOT / "_build/html"
    editions = ["", *(f"{tag}/" for tag in TAGS)]
    chapters = list(product(editions, [*STORIES, "rigged"]))
    # Each visit has a line of its own. The long ones overlap, as they mostly wait on it, but they
    # set out apart, so that no two start Python at once.
    with chromium() as browser, bare_pyodide() as bare_site, ThreadPoolExecutor() as pool:
        bare = pool.submit(_apart, bare_site, "index.html", "window.liveAt / 1000")
        typing = []
        for edition in editions:
            time.sleep(_HEAD_START)
            # Nearly all of this wait is Python's, so the chapter with most to fetch stands for all.
            page = f"{edition}notebooks/hanabi.html"
            typing.append(pool.submit(_apart, site, page, "window.typedAt"))
        visits = [visit.result() for visit in typing]
        pages = [f"{edition}notebooks/{chapter}.html" for edition, chapter in chapters]
        firsts = [_visit(browser, site, page, "window.firstAt")[0] for page in pages]
        started, sent = bare.result()

    in_seconds = f"bare Pyodide {started:.1f} s"
    in_bytes = f"bare Pyodide {sent:.1f} MB"
    for (edition, chapter), first in zip(chapters, firsts, strict=True):
        title = f"{edition}{chapter} on Slow 4G: first slider"
        yield Result(title, f"{first:.1f} s", in_seconds, "3 s", first <= 3)
    for edition, (typed, own) in zip(editions, visits, strict=True):
        title = f"{edition}hanabi on Slow 4G"
        yield Result(f"{title}: a typed value", f"{typed:.1f} s", in_seconds, "32 s", typed <= 32)
        yield Result(f"{title}: downloaded", f"{own:.1f} MB", in_bytes, "5.5 MB", own <= 5.5)


def _apart(site: Path, address: str, moment: str) -> tuple[float, float]:
    with chromium() as browser:
        return _visit(browser, site, address, moment)


def _visit(browser: Browser, site: Path, address: str, moment: str) -> tuple[float, float]:
    """The seconds until some moment of a first visit, and the megabytes sent by then."""
    phone = browser.new_context(viewport={"width": 360, "height": 640})
    with slow_host(site) as line, phone:
        page = phone.new_page()
        page.add_init_script(_READER)
        page.goto(f"{line.address}/{address}", wait_until="commit")
        seconds = page.wait_for_function(moment, polling=250, timeout=200_000).json_value()
        return seconds, line.sent / 1e6
