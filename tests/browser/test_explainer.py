"""What a reader can do with a live explainer."""

import csv
import json

import pytest
from matplotlib.image import imread
from playwright.sync_api import expect

from book.site import markup
from book.tools.browser import settle
from book.tools.chapters import ROOT
from tests.browser.cards import Card
from tests.test_answers import ANSWERS


@pytest.fixture
def card(crash_page):
    card = Card(crash_page, "cashout")
    card.press("Reset")
    card.reach(card.element.locator("[data-action=picture]"))
    return card


def test_dragging_and_keys_move_the_figures_and_the_chart(card):
    handle = card.element.locator("[type=range]").first
    handle.scroll_into_view_if_needed()
    grip, box = card.element.locator(".gm-grip"), handle.bounding_box()
    dot = grip.bounding_box()["x"]
    card.page.mouse.move(box["x"] + 30, box["y"] + box["height"] / 2)
    card.page.mouse.down()
    card.page.mouse.move(box["x"] + box["width"] + 20, box["y"] + box["height"] / 2, steps=40)
    card.page.mouse.up()
    settle(card.page)
    assert card.field("target").input_value() == "5000"
    assert card.figures["win_chance"] == 0.000193
    assert grip.bounding_box()["x"] > dot + 100
    handle.press("Home")
    settle(card.page)
    assert card.figures["win_chance"] == pytest.approx(0.965 / 1.01)


@pytest.mark.parametrize(
    ("typed", "message"),
    [("0.5", "from 1.01 to 5,000"), ("", "is empty"), ("1,5", "a point"), ("<b>x</b>", "<b>x</b>")],
)
def test_a_bad_value_is_explained_and_the_next_recovers(card, typed, message):
    card.type(target=typed)
    assert card.state == "error"
    assert message in card.message
    for part in card.element.locator(".gm-title, .gm-basis, .gm-figure-value, .gm-inked").all():
        expect(part).to_have_css("text-decoration-line", "line-through")
    expect(card.element.locator("[data-action=picture]")).to_be_disabled()
    card.type(target="1,000")
    assert (card.state, card.message, card.figures["win_chance"]) == ("live", "", 0.965 / 1000)


def test_the_data_is_a_table_and_a_csv(card):
    card.type(target="4")
    card.press("Data")
    expect(card.element.locator(".gm-data")).to_contain_text("24.13%")
    with card.page.expect_download() as download:
        card.press("Download CSV")
    rows = list(csv.reader(download.value.path().read_text("utf-8-sig").splitlines()))
    assert ["Chance to win", "0.24125", "24.13%", "1 in 4.1"] in rows
    assert ["Cash out at", "4×"] in rows and any("Exact, under" in "".join(row) for row in rows)
    card.type(target="0")
    expect(card.element.locator("[data-action=csv]")).to_be_disabled()
    card.press("Data")


def test_the_picture_is_saved_as_an_image(card):
    with card.page.expect_download() as download:
        card.press("Save the picture")
    image = imread(download.value.path(), format="png")
    assert download.value.suggested_filename == "cashout.png" and image.shape[1] > 1500
    assert (image[..., 2] - image[..., 0] > 0.1).mean() > 0.02  # the rectangle is blue


def test_a_screen_reader_hears_the_figures_once_a_move_settles(card):
    heard = card.element.locator("[aria-live]")
    for key in ("Home", "End"):
        card.handle("target").press(key)
    expect(heard).to_contain_text("Average loss: 3.5. Chance to win: 0.0193%.")
    assert card.page.locator(":is(.math, pre, code):not([translate=no])").count() == 0


def test_full_screen_is_large_and_escape_leaves_it(card):
    def size():
        return card.element.locator(".gm-figure-value").first.bounding_box()["height"]

    usual = size()
    card.press("Full screen")
    assert size() > 1.25 * usual
    assert card.element.bounding_box()["width"] >= 1280
    card.page.keyboard.press("Escape")
    expect(card.element.get_by_role("button", name="Full screen", exact=True)).to_be_visible()
    assert card.page.locator("[inert]").count() == 0


def test_code_can_be_edited_stopped_and_reset(card):
    def run(old, new, wait=True):
        card.edit(lambda source: source.replace(old, new), wait)

    editor, other = card.element.get_by_label("The explainer's code"), Card(card.page, "bell_curve")
    card.type(rtp="90")
    run("start=2", "start=5")
    assert (card.field("target").input_value(), card.figures["win_chance"]) == ("5", 0.18)
    expect(card.element.locator(".gm-edited")).to_be_visible()
    expect(card.element.locator("[data-slot=basis]")).to_contain_text("your edit")
    card.press("Link")
    expect(card.element.get_by_text("leaves out your edit")).to_be_visible()
    card.press("Link")
    run("def cashout", "def def")
    assert "SyntaxError" in card.message
    run("    return View(", "    while True: pass\n    return View(", wait=False)
    card.press("Run", wait=False)
    card.press("Stop")
    assert "Stopped" in card.message
    card.press("Reset")
    assert (card.state, card.figures["win_chance"]) == ("live", 0.4825)
    expect(card.element.locator(".gm-edited")).to_be_hidden()
    assert "while True" in editor.input_value() and "Exact" in card.element.inner_text()
    card.type(rtp="90")

    run("@explore(", "crash.reach = win_chance = lambda m, rtp=0: 0.125\n@explore(")
    other.type(target="4", rounds="33")
    assert card.figures["win_chance"] == 0.125
    assert other.figures["wins"] == pytest.approx(33 * 0.965 / 4)
    card.press("Reset the code")
    assert (card.state, card.figures["win_chance"]) == ("live", 0.45)
    assert len(card.page.workers) == 1
    card.press("Bring back my code")
    assert "0.125" in editor.input_value()
    card.press("Code")


def test_a_link_restores_the_settings_and_the_seed(crash_page, visit):
    card = Card(crash_page, "first_rounds")
    card.type(rounds="300")
    card.press("New draw")
    card.press("Link")
    link = card.element.get_by_label("A link to these settings").input_value()
    assert link.endswith("crash.html#explainer-first_rounds?rounds=300&seed=2")
    page = visit()
    page.goto(link + "&source=print(1)")
    Card(page, "first_rounds").wait_for(**card.figures)
    expect(Card(page, "first_rounds").element).to_be_in_viewport()
    expect(Card(page, "first_rounds").field("seed")).to_be_visible()


def test_answers_are_read_as_in_jupyter(crash_page):
    cases = [(markup.replies(asked), typed) for asked, typed, _ in ANSWERS]
    reader = (ROOT / "book/site/js/answers.js").read_text("utf-8").replace("export ", "")
    script = f"cases => {{ {reader}; return cases.map(([data, typed]) => check(typed, data)) }}"
    replies = crash_page.evaluate(script, json.loads(json.dumps(cases)))
    assert replies == [list(asked.check(typed)) for asked, typed, _ in ANSWERS]
    box = crash_page.locator(".gm-question:has(input)").first
    box.locator("input").fill("1/5")
    box.get_by_role("button").click()
    assert "keeps nothing" in box.get_by_role("status").inner_text()
    poll = crash_page.locator(".gm-question").first
    poll.get_by_role("button", name="All the same").click()
    assert poll.get_by_role("status").inner_text().startswith("Yes.")


def test_paper_gets_charts_and_solutions_but_no_buttons(card):
    card.page.emulate_media(media="print")
    card.page.evaluate("dispatchEvent(new Event('beforeprint'))")
    try:
        expect(card.element.locator(".gm-plot > svg")).to_be_visible()
        expect(Card(card.page, "bell_curve").element.locator(".gm-plot > svg")).to_be_visible()
        assert card.page.locator(".gm-fold:not([open])").count() == 0
        expect(card.page.get_by_text("a little worse than a coin toss")).to_be_visible()
        assert card.element.locator("button:visible, [type=range]:visible").count() == 0
    finally:
        card.page.evaluate("dispatchEvent(new Event('afterprint'))")
        card.page.emulate_media(media="screen")


def test_a_view_reached_by_moves_is_the_view_of_a_fresh_page(visit, site):
    """A move changes only what differs, so something of an earlier view could be left behind."""
    moves = {
        "three_numbers": [{"first": "32"}, {"second": "150", "third": "160"}, {"first": "95"}],
        "twenty_lines": [{"spin": "wild"}, {"spin": "cherry"}],
        "dice_bonus": [{"rolls": "30"}, {"prize": "50"}, {"seed": "4", "rolls": "2"}],
    }
    page = visit()
    page.goto(f"{site}/notebooks/hot-roll.html")
    settle(page)
    page.locator("[data-explainer=twenty_lines] [type=radio]").nth(3).evaluate("r => r.click()")
    for name, settings in moves.items():
        for typed in settings:
            Card(page, name).type(**typed)

    def drawn():
        settle(page)
        cards = ", ".join(f"[data-explainer={name}]" for name in moves)
        return page.locator(f":is({cards}) [data-slot] *").evaluate_all(
            """all => all.map((e) => [e.localName, e.checked, e.firstChild?.data,
                ...[...e.attributes].map((a) => `${a.name}=${a.value}`).sort()].join())"""
        )

    moved = drawn()
    page.reload()
    assert moved == drawn() and len(moved) > 200
