"""The book on the reader's device: saved, updated, and with their settings remembered."""

import json
import re

import pytest
from playwright.sync_api import expect

from book.site import saving
from book.tools import chapters
from book.tools.browser import settle
from tests.browser.cards import Card


def save(page, host, outcome="saved"):
    button = page.locator("[data-action=save-offline]")
    assert re.search(r"\d+ MB", button.inner_text())
    button.click()
    expect(button).not_to_have_attribute("data-state", "saving")
    assert button.get_attribute("data-state") == outcome, page.locator(".gm-save").inner_text()


def publish(host, old, new):
    for name in ("notebooks/crash.html", "book/glossary.html"):
        page = host.folder / name
        page.write_text(page.read_text("utf-8").replace(old, new), "utf-8")
    saving.release(host.folder)
    return json.loads((host.folder / "release.json").read_bytes())


def update(page, session):
    """Let the worker take up a new release, or fail to."""
    page.evaluate("""async () => {
        self.fresh = (await (await navigator.serviceWorker.ready).update()).installing;
    }""")
    session.send("ServiceWorker.enable")
    state = "self.fresh?.state ?? 'redundant'"
    while (before := page.evaluate(state)) not in ("activated", "redundant"):
        page.wait_for_timeout(1000)
        # The old worker must fall idle first, which under a debugger can take five minutes.
        if before == page.evaluate(state) == "installed":
            session.send("ServiceWorker.stopAllWorkers")


def test_the_saved_book_works_with_no_network_and_follows_a_release(visit, host):
    page = visit(width=360)
    page.goto(f"{host.book}/book/help.html")
    save(page, host)
    session = page.context.new_cdp_session(page)
    assert session.send("Page.getAppManifest")["errors"] == []

    host.cut = True
    for name in re.findall(r"file: (book/\S+)", (chapters.ROOT / "_toc.yml").read_text("utf-8")):
        assert page.evaluate("url => fetch(url).then(r => r.ok)", f"{host.book}/{name}.html")
    page.goto(f"{host.book}/")
    page.wait_for_url("**/welcome.html")
    page.goto(f"{host.book}/search.html?q=doubling")
    page.locator("#search-results a[href*='crash.html']").first.click()
    page.wait_for_url("**/crash.html*")
    Card(page, "cashout").type(target="12.5")
    assert Card(page, "cashout").figures["win_chance"] == pytest.approx(0.0772)

    # Half of a new release arrives: the reader sees it, and the saved book stays the old one.
    release = publish(host, " a round", " a bout")
    host.cut, host.missing = False, "glossary"
    page.reload()
    expect(page.locator("article")).to_contain_text("a bout")
    update(page, session)
    host.cut = True
    page.reload()
    expect(page.locator("article")).not_to_contain_text("a bout")

    host.cut, host.missing = False, None
    update(page, session)
    host.cut = True
    for name in ("notebooks/crash", "book/glossary"):
        page.goto(f"{host.book}/{name}.html")
        assert page.locator("[data-release]").get_attribute("data-release").startswith(release)
        expect(page.locator("article")).to_contain_text("a bout")
    page.get_by_role("button", name="Remove the saved copy").click()
    expect(page.locator("[data-action=save-offline]")).to_have_attribute("data-state", "ready")
    assert page.evaluate("caches.keys()") == []


def stored_bytes(page):
    return page.evaluate("navigator.storage.estimate().then(({ usage }) => usage)")


def test_saved_again_after_removal_it_is_whole_small_and_has_the_notebooks(visit, host):
    page = visit()
    page.goto(f"{host.book}/notebooks/crash.html#explainer-cashout?target=12.5")
    settle(page)
    promised = int(re.search(r"(\d+) MB of room", page.locator(".gm-save").inner_text())[1])
    save(page, host)
    page.get_by_role("button", name="Remove the saved copy").click()
    expect(page.locator("[data-action=save-offline]")).to_have_attribute("data-state", "ready")
    save(page, host)
    host.cut = True
    for chapter in chapters.CHAPTERS:
        page.goto(f"{host.book}/notebooks/{chapter}.html")
    assert 0.8 * promised < stored_bytes(page) / 1e6 <= promised < 25
    page.get_by_role("button", name="Download this page").hover()
    with page.expect_download() as download:
        page.locator(".btn-download-source-button").click()
    assert json.loads(download.value.path().read_bytes())["cells"]

    page.evaluate("""async () => {
        const cache = await caches.open((await caches.keys())[0]);
        await cache.delete((await cache.keys())[0]);
    }""")
    host.cut = False
    page.reload()
    expect(page.locator(".gm-save")).to_contain_text("not complete")


@pytest.mark.parametrize("served", [lambda whole: whole[:999], lambda _: b"<h1>Please log in</h1>"])
def test_a_wrong_file_is_not_saved_and_the_next_try_carries_on(served, visit, host):
    file = next(host.folder.glob("_runtime/rest-*"))
    file.write_bytes(served(whole := file.read_bytes()))
    page = visit()
    page.goto(f"{host.book}/book/help.html")
    save(page, host, "failed")
    page.reload()
    expect(page.get_by_role("button", name="Remove the saved copy")).to_be_visible()
    file.write_bytes(whole)
    host.asked.clear()
    save(page, host)
    assert [path for path in host.asked if path.endswith((".bin", ".html"))] == [
        f"/under/a-path/_runtime/{file.name}"
    ]


@pytest.mark.parametrize("name", ["_runtime/python-*", "_runtime/library-*", "_runtime/worker-*"])
def test_a_damaged_download_is_fetched_again(name, visit, host):
    file = next(host.folder.glob(name))
    file.write_bytes((whole := file.read_bytes())[:20_000] + bytes(9) * ("python" in name))
    page = visit()
    page.context.unroute_all()  # routing turns the cache off
    page.goto(f"{host.book}/notebooks/crash.html#explainer-cashout?target=12.5")
    card = Card(page, "cashout")
    expect(card.element).to_have_attribute("data-state", "static")
    file.write_bytes(whole)
    page.reload()
    card.wait_for(win_chance=0.0772)
    visit.problems.clear()


def test_a_tab_left_open_through_a_release_can_still_work_a_setting_out(visit, host):
    page = visit()
    page.goto(f"{host.book}/notebooks/crash.html", wait_until="networkidle")
    worker = next(host.folder.glob("_runtime/worker-*"))
    worker.rename(worker.with_name("worker-000000000000.js"))
    publish(host, worker.name, "worker-000000000000.js")
    (card := Card(page, "cashout")).type(target="12.5", wait=False)
    expect(card.element.locator("[data-figure=win_chance]")).to_contain_text("7.72%")
    visit.problems.clear()


def test_a_failed_save_leaves_a_book_that_works(visit, host):
    page = visit()
    page.goto(f"{host.book}/notebooks/crash.html")
    host.missing = "hanabi.html"
    save(page, host, "failed")
    page.reload()
    Card(page, "cashout").type(target="12.5")
    assert Card(page, "cashout").figures["win_chance"] == pytest.approx(0.0772)
    host.missing = None
    save(page, host)
    visit.problems.clear()  # the browser logs the missing file


def test_a_page_from_the_browsers_cache_gives_way_to_a_new_release(visit, host):
    page = visit()
    page.context.unroute_all()  # routing turns the cache off
    page.goto(f"{host.book}/book/glossary.html")
    page.goto(f"{host.book}/book/help.html")
    publish(host, " a round", " a bout")
    (host.folder / "release.json").touch()
    page.goto(f"{host.book}/book/glossary.html", wait_until="commit")
    expect(page.locator("article")).to_contain_text("a bout")


def test_settings_and_answers_survive_back_and_a_reload(visit, site):
    page = visit()
    page.goto(f"{site}/notebooks/crash.html#explainer-cashout?target=10")
    card, box = Card(page, "cashout"), page.locator("[data-question]:has(input)").first
    card.type(rtp="90", wait=False)
    page.get_by_role("button", name="All the same").click()
    box.locator("input").fill("19.3%")
    box.get_by_role("button").click()
    page.goto(f"{site}/book/glossary.html")
    for come_back in (page.go_back, page.reload):
        come_back()
        card.wait_for(win_chance=0.09)
        expect(box.get_by_role("status")).to_contain_text("Right")
        expect(page.locator("[data-question]").first).to_contain_text("Yes.")
    box.locator("input").fill("19")
    expect(box.get_by_role("status")).to_be_empty()

    page.goto(f"{site}/notebooks/crash.html#explainer-cashout?target=5")
    card.wait_for(win_chance=0.193)
    card.press("Reset", wait=False)
    page.reload()
    settle(page)
    assert card.figures["win_chance"] == 0.4825


def test_the_other_edition_is_explained_and_then_saved_with_the_same_python(visit, host):
    page = visit()
    page.goto(f"{host.book}/book/help.html")
    save(page, host)
    expect(page.locator("[data-action=save-other]")).to_be_visible()
    host.cut = True
    page.locator(".gm-languages a").click()
    expect(page.get_by_role("alert")).to_contain_text("is not saved on this device")

    host.cut = False
    host.asked.clear()
    page.locator("[data-action=save-other]").click()
    expect(page.get_by_role("alert")).to_contain_text("Both editions")
    assert not [path for path in host.asked if "_runtime/python-" in path]
    host.cut = True
    page.locator(".gm-languages a").click()
    page.wait_for_url("**/hi/book/help.html*")
    page.goto(f"{host.book}/book/help.html")
    page.get_by_role("button", name="Remove the saved copy").click()
    expect(page.locator("[data-action=save-offline]")).to_have_attribute("data-state", "ready")
    page.goto(f"{host.book}/hi/notebooks/crash.html#explainer-cashout?target=12.5")
    Card(page, "cashout").wait_for(win_chance=0.0772)
    visit.problems.clear()  # the browser logs the link that it tried
