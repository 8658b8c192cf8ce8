"""Every explainer on a phone and at a projector: nothing overlaps, and nothing is cut off."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from book.tools import chapters
from book.tools.browser import settle
from tests.browser.cards import FITS_THE_WIDTH, Card

SWEEP = Path(__file__).with_name("layout.js").read_text("utf-8")
_MAIN_PATH = Path(__file__).with_name("main_path.js").read_text("utf-8").replace("export ", "")
MEASURE = f"() => {{ {_MAIN_PATH}; return measure() }}"
PAGES = ["book/welcome", "book/questions", *(f"notebooks/{name}" for name in chapters.CHAPTERS)]
HEADER = 48  # pixels that the page's own bar covers


def measured(page, height):
    page.set_viewport_size({"width": 360, "height": height})
    return page.evaluate(MEASURE)


@pytest.mark.parametrize("name", PAGES)
def test_a_card_on_the_main_path_fits_a_phone_and_its_picture_leads(name, visit, site):
    page = visit(width=360)
    page.goto(f"{site}/{name}.html")
    cards = measured(page, 640)["cards"]
    assert cards
    for card in cards:
        assert card["figures"] <= 2, card
        if not card["free"]:
            assert card["height"] <= 640 - HEADER and card["picture"] > card["rival"], card
            assert card["whole"] and 1 <= card["controls"] <= 2 and card["pictures"] <= 2, card


@pytest.mark.parametrize("chapter", [*chapters.STORIES, "rigged"])
def test_a_main_path_is_a_short_story(chapter, visit, site):
    page = visit(width=360)
    page.goto(f"{site}/notebooks/{chapter}.html")
    path = measured(page, 740)
    assert path["length"] <= 16 * 740 and 5 <= len(path["cards"]) <= 7
    assert path["gaps"][0] < 2 * 740 and max(path["gaps"]) < 3 * 740


@pytest.mark.parametrize("name", PAGES)
def test_text_twice_as_large_still_fits_the_width(name, visit, site):
    page = visit(width=360)
    page.goto(f"{site}/{name}.html")
    page.add_style_tag(content="html { font-size: 200% !important }")
    page.evaluate("document.querySelectorAll('article details').forEach(d => d.open = true)")
    page.wait_for_function(FITS_THE_WIDTH)


def test_full_screen_on_a_phone_turned_sideways_shows_the_picture_and_a_slider(visit, site):
    page = visit()
    page.set_viewport_size({"width": 640, "height": 360})
    page.add_init_script("Element.prototype.requestFullscreen = undefined")
    page.goto(f"{site}/notebooks/crash.html")
    (card := Card(page, "crowd")).press("Full screen")
    for part in (card.element.locator(".gm-plot"), card.handle("rounds")):
        expect(part).to_be_in_viewport(ratio=1)
    assert card.element.locator(".gm-plot").bounding_box()["height"] > 240


def test_a_card_covers_the_page_where_the_phone_has_no_full_screen(visit, site):
    page = visit(width=360)
    page.add_init_script("Element.prototype.requestFullscreen = undefined")
    page.goto(f"{site}/notebooks/crash.html")
    (card := Card(page, "crowd")).press("Full screen")
    assert card.element.bounding_box() == {"x": 0, "y": 0, **page.viewport_size}


@pytest.mark.parametrize(
    ("chapter", "name", "typed", "width"),
    [
        ("hot-roll", "reel_weights", {"weights.0.2": "17"}, 1280),
        ("hanabi", "symbol_weights", {"suzu": "5"}, 360),
    ],
)
def test_a_new_weight_leaves_a_card_as_tall_as_it_was(chapter, name, typed, width, visit, site):
    page = visit(width=width)
    page.goto(f"{site}/notebooks/{chapter}.html")
    card = Card(page, name)
    drawn = card.element.locator(".gm-faces, .gm-reels")
    before = drawn.bounding_box()["height"]
    card.type(**typed)
    assert drawn.bounding_box()["height"] == before


def test_a_box_shows_its_largest_value_and_pause_keeps_to_one_line(visit, site):
    page = visit(width=360)
    page.goto(f"{site}/notebooks/fairdrum.html")
    (card := Card(page, "volume")).type(n="1000000", wait=False)
    assert card.field("n").evaluate("box => box.scrollWidth <= box.clientWidth")
    run = page.locator("[data-action=play]:visible").first
    height = run.bounding_box()["height"]
    run.evaluate("button => button.textContent = 'Pause'")
    assert run.bounding_box()["height"] == height


@pytest.mark.parametrize("chapter", chapters.CHAPTERS)
def test_every_explainer_holds_together(chapter, visit, site):
    page, faults = visit(width=360), []
    page.add_init_script("Element.prototype.requestFullscreen = undefined")  # or it cannot resize
    page.goto(f"{site}/notebooks/{chapter}.html")
    settle(page)
    assert page.locator("article img").first.bounding_box()["y"] < 300
    for width, height in [(360, 640), (1280, 800)]:
        page.set_viewport_size({"width": width, "height": height})
        faults += page.evaluate(SWEEP)
    assert not faults, "\n".join(
        {fault.partition(": ")[2]: fault for fault in faults[::-1]}.values()
    )
