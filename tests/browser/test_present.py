"""Giving a lesson, and what a teacher prints."""

import re

import pytest
from playwright.sync_api import expect

from book.tools.browser import settle
from book.worksheets import sheets
from tests.browser.cards import Card
from tests.test_teaching import LESSONS


def start(page):
    """The lesson opens, and hears a clicker, only once the browser has gone full screen."""
    page.locator("[data-action=present]").click()
    expect(page.locator(".gm-stage")).to_be_visible()


def present(page, site, lesson):
    page.goto(f"{site}/book/lessons/{lesson}.html")
    start(page)
    expect(page.locator(".gm-steer")).to_contain_text("1 of")
    return page.locator(".gm-slides > :not([hidden])")


def go_to(page, name, clicks):
    for _ in range(clicks):
        page.keyboard.press("PageDown")
    expect(page.locator(f".gm-slides > [data-explainer={name}]")).to_be_visible()
    return Card(page, name)


def test_every_lesson_shows_its_cards_and_holds_back_its_answer(visit, site):
    page = visit()
    for lesson in LESSONS:
        slide = present(page, site, lesson)
        answer = page.locator("#opening-poll details p").text_content()
        links = page.locator("#on-the-projector a[href*='#explainer-']").evaluate_all(
            "links => links.map(link => link.hash)"
        )
        for _ in range(page.locator("article blockquote").count() + (lesson == "crash")):
            assert answer not in slide.text_content()
            page.keyboard.press("PageDown")
        for link in links:
            expect(slide).to_have_id(link[1:].partition("?")[0])
            for name, value in re.findall(r"(\w+)=([\d.]+)(?:&|$)", link):
                expect(slide.locator(f"[name={name}]")).to_have_value(value)
            page.keyboard.press("PageDown")
        expect(slide).not_to_contain_text(answer)
        page.get_by_role("button", name="Show the answer").click()
        expect(slide).to_contain_text(answer)
        page.get_by_role("button", name="Leave", exact=True).click()


def test_a_second_class_sees_what_the_first_did(visit, site):
    page = visit()
    present(page, site, "hot-roll")
    card = go_to(page, "reel_weights", 4)
    start = card.figures["rtp"]
    card.press("All equal")
    card.field("weights.0.0").fill("2")
    settle(page)
    assert card.figures["rtp"] > 4
    page.keyboard.press("PageUp")
    page.keyboard.press("PageDown")
    card.wait_for(rtp=start)
    card.field("weights.0.0").fill("9")
    page.get_by_role("button", name="Leave", exact=True).click()
    present(page, site, "hot-roll")
    go_to(page, "reel_weights", 4).wait_for(rtp=start)


def test_the_classs_counts_outlive_a_reload_and_wait_out_the_next_class(visit, site):
    page = visit()
    present(page, site, "crash")
    card = go_to(page, "class_dice", 2)
    card.field("counts").fill("9 5 2\n8 4 1")
    card.wait_for(reached=17)
    page.reload()
    expect(page.locator(".gm-slides > [data-explainer=class_dice]")).to_be_visible()
    card.wait_for(reached=17)
    page.keyboard.press("Escape")
    page.wait_for_function("!document.querySelector('.gm-slides > [data-explainer=class_dice]')")
    start(page)
    expect(page.locator(".gm-steer")).to_contain_text("1 of")
    go_to(page, "class_dice", 2).wait_for(reached=26)
    card.press("Bring back my text")
    card.wait_for(reached=17)


@pytest.mark.parametrize(
    ("chapter", "halves", "pages"), [*((c, True, 2) for c in sheets.CHAPTERS), ("test", False, 8)]
)
def test_four_sheets_take_so_many_pages(visit, chapter, halves, pages):
    page = visit()
    page.set_content(sheets.pages(chapter, 4, 1, halves)[0])
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == pages


def test_the_test_is_printed_and_not_handed_in(visit, site):
    page = visit()
    page.goto(f"{site}/book/homework.html")
    page.locator("[name=chapter]").select_option("test")
    page.locator("[name=size]").fill("3")
    page.get_by_role("button", name="Make the test").click()
    with page.expect_popup() as opened:
        page.get_by_text("Sheets to print").click()
    expect(opened.value.locator(".sheet")).to_have_count(3)
    last = sheets.class_set("test", 3, int(page.locator("[name=class]").input_value()))[-1]
    for problem in last:
        expect(opened.value.locator(".sheet").last).to_contain_text(problem.question)
    expect(page.locator("[name=link]")).to_be_hidden()
    page.goto(f"{site}/book/homework.html#chapter=test&class=1&student=1")
    expect(page.locator(".gm-who")).to_contain_text("The test is printed")


def test_print_is_light_and_keeps_code_within_the_page(visit, site):
    page = visit(width=680, color_scheme="dark")
    page.goto(f"{site}/notebooks/crash.html")
    guessed = "document.querySelectorAll('.gm-guess .gm-plot [stroke*=purple]').length"
    page.wait_for_function(guessed)
    page.emulate_media(media="print")
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    assert page.evaluate("document.documentElement.dataset.theme") == "light"
    assert page.evaluate(guessed) == 0
    assert page.locator("article pre:visible").evaluate_all(
        "all => all.length && all.every(code => code.scrollWidth <= code.clientWidth + 1)"
    )
    page.evaluate("dispatchEvent(new Event('afterprint'))")
    assert page.evaluate("document.documentElement.dataset.theme") == "dark"


def test_a_lesson_that_was_left_goes_on_with_the_classs_dice(visit, site):
    page = visit()
    present(page, site, "crash")
    card = go_to(page, "class_dice", 2)
    card.field("counts").press("Control+End")
    page.keyboard.type("8 4 1")
    card.wait_for(reached=8)
    page.keyboard.press("Escape")
    page.get_by_role("button", name="Go on from slide 3").click()
    expect(page.locator(".gm-slides > [data-explainer=class_dice]")).to_be_visible()
    card.wait_for(reached=8)


def test_a_lesson_presented_from_disk_names_the_server(visit, built):
    page = visit()
    page.goto((built / "book/lessons/hanabi.html").resolve().as_uri())
    start(page)
    for _ in range(page.locator("article blockquote").count()):
        page.keyboard.press("PageDown")
    expect(page.locator(".gm-slides")).to_contain_text("serve.py")
    visit.problems.clear()  # the browser logs each page that it may not fetch


def test_a_chapter_prints_without_its_solutions(visit, site):
    page = visit()
    page.goto(f"{site}/notebooks/systems.html")
    for is_left_out in (False, True):
        page.emulate_media(media="screen")
        page.get_by_label("without its solutions").set_checked(is_left_out)
        page.emulate_media(media="print")
        page.evaluate("dispatchEvent(new Event('beforeprint'))")
        printed = page.locator("article").inner_text()
        assert "The tenth evening" in printed and ("loses 290" in printed) != is_left_out
