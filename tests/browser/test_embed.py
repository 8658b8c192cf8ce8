"""One card, framed in a course page on another origin."""

import re

import pytest
from playwright.sync_api import expect

from book.tools.browser import serving, settle
from tests.browser.cards import Card

DENY = """for (const name of ["localStorage", "sessionStorage"])
    Object.defineProperty(window, name, { configurable: true, get() { throw Error("denied") } })"""
FITS = "card => card.scrollHeight <= card.clientHeight + 1 && card.scrollWidth <= innerWidth"


@pytest.fixture
def course(tmp_path):
    with serving(tmp_path) as address:

        def page_with(frame):
            above = '<link rel="icon" href="data:,"><body style="margin:0"><p style="height:900px">'
            (tmp_path / "course.html").write_text(f"<!doctype html>{above}</p>{frame}", "utf-8")
            return f"{address}/course.html"

        yield page_with


def framed(page, name):
    page.locator("iframe").content_frame.locator("main > .gm-full").wait_for()
    return Card(page.frames[1], name)


@pytest.mark.parametrize(("edition", "width"), [("", 320), ("/hi", 320), ("", 1280)])
def test_the_frame_from_the_link_panel_works_with_no_storage(edition, width, visit, site, course):
    teacher = visit()
    teacher.goto(f"{site}{edition}/notebooks/crash.html#explainer-cashout?target=5")
    card = Card(teacher, "cashout")
    card.reach(card.element.locator("[data-for=link]")).click()
    frame = card.element.locator("[data-panel=link] input").last.input_value()
    assert re.match(r'<iframe src=".*html\?embed#explainer-cashout\?target=5.*" title="\w', frame)

    page, asked = visit(width=width), []
    page.add_init_script(DENY)
    page.on("request", lambda request: asked.append(request.url))
    page.goto(course(frame))
    card = framed(page, "cashout")
    expect(card.element).to_contain_text("19.3%")
    assert page.evaluate("scrollY") == 0 and card.element.evaluate(FITS)
    page.locator("iframe").scroll_into_view_if_needed()  # a frame out of sight is not painted
    card.handle("target").press("ArrowRight")
    card.wait_for(win_chance=0.965 / 6)
    card.type(target="12.5", wait=False)
    card.wait_for(win_chance=0.0772)
    card.element.locator("[data-action=reset]").click()
    card.wait_for(win_chance=0.193)
    assert sum("/_views/" in url for url in asked) == 1
    links = card.page.locator("a:visible").evaluate_all("all => all.map(a => a.pathname)")
    assert [link.rpartition("a-path")[2] for link in links] == [
        f"{edition}/notebooks/crash.html",
        f"{edition}/book/help.html",
    ]


def test_it_neither_reads_nor_changes_the_readers_work(visit, site):
    page, address = visit(), f"{site}/notebooks/workshop.html"
    page.goto(address)
    (card := Card(page, "own_bet")).type(table="3, 3/10")
    page.goto(f"{site}/book/help.html")
    everything = "[{ ...localStorage }, { ...sessionStorage }]"
    before = page.evaluate(everything)
    page.goto(f"{address}?embed#explainer-own_bet?rounds=50")
    settle(page)
    card.wait_for(house_edge=1 / 6)
    card.type(table="2, 1/4")
    card.wait_for(house_edge=0.5)
    page.goto(f"{site}/book/help.html")
    assert page.evaluate(everything) == before


def test_a_card_in_the_fold_shows_and_an_unknown_one_says_so(visit, site):
    page = visit()
    page.goto(f"{site}/notebooks/crash.html?embed#explainer-bell_curve?target=2&rounds=10")
    Card(page, "bell_curve").wait_for(wins=4.825)
    page.goto(f"{site}/notebooks/crash.html?embed#explainer-gone")
    expect(page.get_by_text("no card of that name")).to_be_visible()
