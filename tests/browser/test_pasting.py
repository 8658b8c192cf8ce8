"""Pasting results or a bet, and pointing at the column."""

import pytest
from playwright.sync_api import expect

from book.tools.browser import settle
from tests.browser.cards import FITS_THE_WIDTH, Card

TABLE = "Stake,Left,Right\n10,1.50,1.05\n20,2.00,2.31\n10,1.20,1.00"


def pasted(visit, address, name, box, text):
    page = visit(width=360, permissions=["clipboard-read", "clipboard-write"])
    page.goto(address)
    settle(page)
    card = Card(page, name)
    page.evaluate("text => navigator.clipboard.writeText(text)", text)
    card.field(box).click()
    page.keyboard.press("Control+V")
    settle(page)
    assert card.field(box).input_value() == text
    return page, card


def test_a_paste_replaces_the_example_and_the_reader_points_at_the_column(visit, site):
    page, card = pasted(visit, f"{site}/notebooks/rigged.html", "history", "results", TABLE)
    expect(card.element).to_contain_text("Which numbers are the rounds' results?")
    assert card.figures == {}
    card.element.get_by_role("button", name="Right: 1.05").click()
    settle(page)
    assert card.figures["reached"] == 1
    page.reload()
    settle(page)
    assert card.element.locator("mark").all_inner_texts() == ["1.05", "2.31", "1.00"]
    card.element.get_by_label("Results are in").select_option(index=2)
    settle(page)
    assert card.figures["reached"] == 3
    assert page.evaluate(FITS_THE_WIDTH)
    card.press("Clear")
    assert card.field("results").input_value() == "" and card.stale
    card.press("Bring back my text")
    assert card.figures["rounds"] == 3


def test_an_answer_takes_one_tap_and_holds_for_that_bet_only(visit, site):
    table = "3/2, 1/4\n0, 3/4"
    page, card = pasted(visit, f"{site}/notebooks/workshop.html", "own_bet", "table", table)
    assert card.figures == {}
    card.press("Odds to 1: the profit")
    assert card.figures["house_edge"] == pytest.approx(3 / 8)
    card.element.get_by_label("A pay is").select_option(label="What comes back")
    card.wait_for(house_edge=5 / 8)
    card.press("European roulette")
    card.wait_for(house_edge=1 / 37)
    card.type(table="Rs 2 crore, 1 in 9,000,000\nRs 5 lakh, 1 in 900,000")
    card.element.get_by_label("Price of one bet").fill("₹10")
    card.element.get_by_label("Price of one bet").press("Enter")
    card.wait_for(house_edge=13 / 18)
    page.reload()
    card.wait_for(house_edge=13 / 18)


def test_a_second_paste_offers_to_replace_the_first(visit, site):
    first = "bell\tbell\tbell\nplum\tplum\tcherry\n"
    second = "plum\tplum\tplum\nbell\tcherry\tblank\n"
    page, card = pasted(visit, f"{site}/notebooks/workshop.html", "bench", "reels", first)
    page.evaluate("text => navigator.clipboard.writeText(text)", second)
    page.keyboard.press("Control+V")
    assert card.field("reels").input_value() == first
    card.press("Replace them")
    card.wait_for(rtp=30 / 8)
    assert card.field("reels").input_value() == second
