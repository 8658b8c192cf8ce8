"""What a card shows is what is happening."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.cards import Card


def reading(card, across, up=0.5):
    plot = card.element.locator(".gm-plot").first
    box = plot.bounding_box()
    plot.hover(position={"x": across * box["width"], "y": up * box["height"]})
    return plot.locator(".gm-reading").inner_text()


@pytest.fixture
def cashout(crash_page):
    card = Card(crash_page, "cashout")
    yield card
    card.press("Reset")


def test_a_tap_reads_only_data(cashout):
    for across in (0.16, 0.2, 0.5, 0.9):
        said = reading(cashout, across, 0.1)
        target, chance = map(float, re.search(r"([\d.]+)×\n.*: ([\d.]+)%", said).groups())
        assert target >= 1 and chance == pytest.approx(96.5 / target, rel=0.002)
    said = reading(Card(cashout.page, "doubling"), 0.4)
    assert len(re.findall(r"Player \d+: ", said)) == 1


def test_devanagari_digits_move_the_handle(cashout):
    cashout.type(target="10")
    place = cashout.handle("target").input_value()
    cashout.type(target="2")
    cashout.type(target="१०")
    expect(cashout.handle("target")).to_have_value(place)


def test_the_data_comes_back_with_a_value(cashout):
    cashout.press("Data")
    data = cashout.element.locator(".gm-data")
    for typed, said in [("", "There is no data"), ("2", "Your target")]:
        cashout.type(target=typed)
        expect(data).to_contain_text(said)
    cashout.press("Data")


def test_a_preset_is_lit_only_while_it_holds(visit, site):
    page = visit()
    page.goto(f"{site}/notebooks/hot-roll.html")
    card = Card(page, "reel_weights")
    button = card.element.get_by_role("button", name="All equal")
    look = "button => getComputedStyle(button).color + getComputedStyle(button).borderColor"
    button.click()
    lit = button.evaluate(look)
    card.field("weights.0.0").fill("9")
    button.hover()
    assert button.get_attribute("aria-pressed") == "false" and button.evaluate(look) != lit


def test_an_edit_of_the_model_runs_with_a_formula_and_a_loop_is_not_done(visit, site):
    page, asked = visit(), []
    page.on("request", lambda request: asked.append(request.url))
    page.goto(f"{site}/notebooks/crash.html")
    card = Card(page, "cashout")
    card.edit(lambda code: code.replace("rtp / target", "rtp / target**2", 1))
    assert card.source.startswith("def win_chance(")
    card.wait_for(win_chance=0.965 / 4)
    assert not [url for url in asked if "/katex-" in url]
    card.edit(lambda code: code.replace("Average loss", "$E[X]$"))
    expect(card.element.locator(".gm-figure .katex")).to_be_visible()

    card.edit(
        lambda code: code.replace("    return rtp /", "    while True: pass\n    rtp /"), False
    )
    expect(card.element.locator("[data-action=halt]")).to_be_visible()
    expect(card.element.locator("samp")).to_have_text("Running…")
    card.element.locator("[data-action=halt]").click()
    card.edit(lambda code: f"import matplotlib.pyplot\n{code}")
    expect(card.element.locator("samp")).to_contain_text("too large a download")
