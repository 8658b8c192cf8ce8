"""A reader's work outlives links, examples, other tabs and a full storage."""

from urllib.parse import quote

from playwright.sync_api import expect

from book.tools.browser import settle
from gamemath.explore.workshop import THREE_BELLS
from gamemath.fairness import commitment
from tests.browser.cards import Card

MINE = THREE_BELLS.replace("200", "150")
FILL = """() => {
    for (let size = 1 << 22, n = 0; size; size >>= 1)
        try { for (;;) localStorage.setItem(n++, "x".repeat(size)) } catch {}
}"""


def storage(page):
    everything = page.evaluate("({ ...localStorage })")
    return {key: text for key, text in everything.items() if key.startswith("gamemath")}


def opened(page, address, name):
    page.goto(address)
    settle(page)
    return Card(page, name)


def test_weights_outlive_a_link_an_example_and_going_on_from_them(visit, site):
    address = f"{site}/notebooks/hot-roll.html"
    card = opened(page := visit(), address, "reel_weights")
    card.field("weights.0.3").fill("77")
    before, ones = storage(page), "_".join(["-".join("1" * 22)] * 3)
    page.goto(f"{address}#explainer-reel_weights?weights={ones}")
    expect(card.field("weights.0.3")).to_have_value("1")
    card.press("As filmed", wait=False)
    assert storage(page) == before
    card.field("weights.1.1").fill("55")
    page.reload()
    expect(card.field("weights.1.1")).to_have_value("55")
    for field, value in [("weights.0.3", "77"), ("weights.1.1", "55")]:
        card.press("Bring back my settings", wait=False)
        expect(card.field(field)).to_have_value(value)


def test_two_tabs_each_keep_their_own_change_and_draft(visit, site):
    address = f"{site}/notebooks/crash.html"
    one = opened(page := visit(), address, "cost")
    two = opened(page.context.new_page(), address, "cost")
    for card, name in [(one, "stake"), (two, "bankroll")]:
        card.handle(name).press("End")
        for label in ("Code", "Edit the code"):
            card.press(label)
    for card, draft in [(one, "# one"), (two, "# two")]:
        card.element.get_by_label("The explainer's code").fill(draft)
    page.reload()
    assert [one.field(name).input_value() for name in ("stake", "bankroll")] == ["500", "10000"]
    for label in ("Code", "Edit the code", "Bring back my code"):
        one.press(label)
    expect(one.element.get_by_label("The explainer's code")).to_have_value("# one")


def test_a_design_outlives_any_number_of_links_and_a_full_storage(visit, site):
    address = f"{site}/notebooks/workshop.html"
    bench = opened(page := visit(), address, "bench")
    bench.type(game=MINE)
    page.evaluate(FILL)
    before = storage(page)
    for pay in range(300, 325):
        game = THREE_BELLS.replace("200", str(pay))
        page.goto(f"{address}#explainer-bench?game={quote(game)}&reels=")
        expect(Card(page, "tuner").field("game")).to_have_value(game)
    bench.press("Five lines")
    for _ in range(2):
        bench.field("game").press("Enter")
        expect(bench.element.get_by_role("alert")).to_contain_text("will not keep")
    assert storage(page) == before
    shown = bench.field("game").input_value()
    page.reload()
    expect(bench.field("game")).to_have_value(shown)
    expect(opened(page.context.new_page(), address, "bench").field("game")).to_have_value(MINE)


def test_a_pasted_history_takes_little_room_and_reset_leaves_no_copy(visit, site):
    card = opened(page := visit(), f"{site}/notebooks/rigged.html", "history")
    for edit in range(20):
        card.field("results").evaluate(
            """(box, text) => {
                box.value = text.repeat(8000);
                box.dispatchEvent(new Event("input", { bubbles: true }));
            }""",
            f"1.{edit:02}x 2.50x ",
        )
    assert 90_000 < sum(map(len, storage(page).values())) < 500_000
    card.press("Reset", wait=False)
    assert storage(page) == {}
    card.press("Bring back my text", wait=False)
    assert card.field("results").input_value().startswith("1.19x")


def test_a_server_seed_in_the_client_seeds_box_is_neither_linked_nor_kept(visit, site):
    card = opened(page := visit(), f"{site}/notebooks/passport.html", "verifier")
    card.press("Link")
    for seed, others in [
        ("quiet-harbour", {"server_seed": "kite", "commitment": commitment("quiet-harbour")}),
        ("quiet-harbour", {"server_seed": "", "commitment": commitment("quiet-harbour")}),
        (commitment("a real seed looks like a hash"), {}),
    ]:
        card.press("Reset")
        card.type(client_seed=seed)
        card.type(**others)
        link = card.element.get_by_label("A link to these settings").input_value()
        assert seed not in f"{link} {storage(page)}", others


def test_answers_are_found_whether_or_not_the_host_drops_html(visit, host):
    page, address = visit(), f"{host.book}/notebooks/crash"
    html = (host.folder / "notebooks/crash.html").read_bytes()
    page.route(address, lambda route: route.fulfill(body=html, content_type="text/html"))
    box = page.locator("[data-question] input").first
    for here, there, answer in [("", ".html", "1/5"), (".html", "", "19.3%")]:
        page.goto(address + here)
        box.fill(answer)
        page.goto(address + there)
        expect(box).to_have_value(answer)
