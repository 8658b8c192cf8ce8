"""Reading what people paste: 10,000 results on the page, and refusing what is far too long."""

import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from random import Random

from playwright.sync_api import Page

from benchmarks._result import Result, best_time
from book.tools import chapters
from book.tools.browser import chromium, serving, settle
from gamemath import InputError
from gamemath.explore.workshop import THREE_BELLS
from gamemath.files import parse_game
from gamemath.files.bets import read_bet
from gamemath.files.results import read_results

_PASTE = """async (box, text) => {
    const [card, start] = [box.closest("[data-explainer]"), performance.now()];
    box.value = text;
    box.dispatchEvent(new Event("input", { bubbles: true }));
    while (card.dataset.state == "busy") await new Promise((on) => setTimeout(on, 5));
    await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
    if (!card.querySelector("[data-figure=rounds]")) throw new Error(card.innerText);
    return (performance.now() - start) / 1000;
}"""
_LAYOUTS = {
    "with round numbers and times": "{n}\t12:{minute:02}\t{m:.2f}x\n",
    "marked, with commas": "{m:.2f}x, ",
    "numbered, with spaces": "{n} {m:.2f}\n",
}


def run() -> Iterator[Result]:
    with chromium() as browser, serving(chapters.ROOT / "_build/html") as site:
        pages = {name: browser.new_page() for name in _LAYOUTS}
        for page in pages.values():
            page.goto(f"{site}/notebooks/rigged.html")
            settle(page)
        time.sleep(3)  # Python rehearses, while the reader goes to copy the results
        for name, page in pages.items():
            yield _history(page, name, _LAYOUTS[name])
    yield _refusal("history", read_results)
    yield _refusal("bet", read_bet)
    yield _refusal("reel table", partial(parse_game, THREE_BELLS))


def _history(page: Page, name: str, layout: str) -> Result:
    draw = Random(1).random
    rows = [
        layout.format(n=n, minute=n % 60, m=max(1, 0.97 / (1 - draw()))) for n in range(1, 10_001)
    ]
    box = page.locator("[data-explainer=history] textarea[name]")
    box.scroll_into_view_if_needed()
    few, many = (box.evaluate(_PASTE, "".join(rows[:count])) for count in (100, 10_000))
    title = f"rigged: 10,000 pasted results, {name}"
    return Result(title, f"{many:.2f} s", f"{few:.2f} s for 100", "under 1 s", many < 1)


def _refusal(name: str, read: Callable[[str], object]) -> Result:
    text = "1 " * 10**6

    def refuse() -> None:
        with suppress(InputError):
            read(text)

    took, split = best_time(refuse, 1), best_time(text.split, 1)
    title = f"A million numbers as a {name}: refused"
    return Result(title, f"{took:.2f} s", f"`str.split` {split:.2f} s", "under 1 s", took < 1)
