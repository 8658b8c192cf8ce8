"""What was on the screen comes back, through any mixture of links, examples, tabs and languages."""

from random import Random
from urllib.parse import quote

import pytest
from playwright.sync_api import expect

from tests.browser.cards import Card
from tests.browser.test_keeping import opened, storage

SCREEN = """card => Object.fromEntries([...card.querySelectorAll(".gm-controls [name]")].map(
    (field) => [field.name, field.value === field.defaultValue ? "its start" : field.value]))"""


def ones(weight):
    return "_".join(["-".join([str(weight)] * 22)] * 3)


CARDS = {
    "own_bet": {
        "page": "notebooks/workshop.html",
        "link": lambda n: f"table={quote(f'3, {n}/1000')}&rounds={n}",
        "box": "table",
        "text": lambda n: f"2, {n}/1000",
        "slider": "rounds",
    },
    "reel_weights": {
        "page": "notebooks/hot-roll.html",
        "link": lambda n: f"weights={ones(n % 7 + 2)}",
        "box": "weights.0.3",
        "text": str,
        "slider": None,
    },
}


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("name", CARDS)
def test_a_seeded_sequence(name, seed, visit, site):
    how, rng = CARDS[name], Random(f"{name} {seed}")
    first = visit()
    first.context.add_init_script("delete self.Worker")  # only what is kept matters here
    first.goto(f"{site}/{how['page']}")
    tabs, done = [first], []
    for step in range(101, 119):
        page = tabs[0]
        card = Card(page, name)
        card.element.locator(".gm-back").wait_for(state="attached")
        before, stored = card.element.evaluate(SCREEN), storage(page)
        act = rng.choice(["link", "example", "move", "type", "tab", "reload", "language"])
        done.append(act)
        if act == "link":
            page.goto(f"{page.url.partition('#')[0]}#explainer-{name}?{how['link'](step)}")
            page.wait_for_function("() => new Promise(requestAnimationFrame)")
        elif act == "example":
            rng.choice(card.element.locator("[data-preset]").all()).click()
        elif act == "move":
            card.field(how["slider"] or "weights.0.5").fill(str(step))
        elif act == "type":
            card.field(how["box"]).fill(how["text"](step))
        elif act == "tab":
            if len(tabs) == 1:
                tabs.append(page.context.new_page())
                tabs[1].goto(f"{site}/{how['page']}")
            tabs.reverse()
        elif act == "reload":
            page.reload()
        else:
            card.element.evaluate("card => card.scrollIntoView({ behavior: 'instant' })")
            with page.expect_navigation():
                page.locator(".gm-languages a").dispatch_event("click")
        card.element.locator(".gm-back").wait_for(state="attached")
        after = card.element.evaluate(SCREEN)

        if act in ("reload", "language"):
            # Another tab may have added to the same work, where this one had changed nothing.
            own = {key: text for key, text in before.items() if text != "its start"}
            assert after == before or (len(tabs) == 2 and after | own == after), done
        if act in ("move", "type"):
            other = page.context.new_page()
            other.goto(f"{site}/{how['page']}")
            field = how["box"] if act == "type" else how["slider"] or "weights.0.5"
            expect(Card(other, name).field(field)).to_have_value(after[field])
            assert len(tabs) == 2 or Card(other, name).element.evaluate(SCREEN) == after, done
            other.close()
        else:
            # A text that the other tab has since replaced is put among the earlier versions.
            changed = {key for key, _ in storage(page).items() ^ stored.items()}
            assert all(len(tabs) == 2 and key.endswith(".versions") for key in changed), done


def test_a_teachers_bet_stays_after_a_move(visit, site):
    link = f"{site}/notebooks/workshop.html#explainer-own_bet?table={quote('3, 3/10')}"
    card = opened(page := visit(), link, "own_bet")
    card.handle("rounds").press("End")
    page.reload()
    card.wait_for(house_edge=0.1)
    card.element.evaluate("card => card.scrollIntoView({ behavior: 'instant' })")
    with page.expect_navigation():
        page.locator(".gm-languages a").dispatch_event("click")
    card.wait_for(house_edge=0.1)


def test_typing_takes_an_examples_place_but_a_pattern_can_be_changed(visit, site):
    card = opened(page := visit(), f"{site}/notebooks/rigged.html", "history")
    card.field("results").click()
    page.keyboard.press("Control+End")
    page.keyboard.type("1.5x 2x 3x 1.2x")
    expect(card.field("results")).to_have_value("1.5x 2x 3x 1.2x")
    card.wait_for(rounds=4)

    card = opened(page, f"{site}/notebooks/workshop.html", "own_bet")
    card.field("table").press("Control+Home")
    page.keyboard.type("1")
    expect(card.field("table")).to_have_value("12, 5/12\n0, 7/12\n")
    card.press("European roulette")
    card.field("table").press("Control+End")
    page.keyboard.type("3, 3/10")
    card.wait_for(house_edge=0.1)
