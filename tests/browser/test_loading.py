"""A page before Python arrives, and when it never does."""

import re
import shutil
import subprocess
import sys
import zipfile

import pytest
from playwright.sync_api import expect

from book.site import stored
from book.tools import chapters, offline
from book.tools.browser import settle
from gamemath.explore import frontend
from tests.browser.cards import Card

HEIGHTS = "[...document.querySelectorAll('.gm-card')].map(card => card.offsetHeight)"


def test_sliders_answer_before_python_and_nothing_else_passes_for_current(visit, host):
    page = visit(width=360)
    with host.holding("library-"):
        page.goto(f"{host.book}/notebooks/crash.html#explainer-cashout?target=9&rtp=96.5")
        card = Card(page, "cashout")
        card.wait_for(win_chance=0.965 / 9)
        card.handle("target").press("ArrowRight")
        card.wait_for(win_chance=0.0965)
        assert (card.state, card.stale) == ("live", False)
        heights = page.evaluate(HEIGHTS)

        card.type(target="7.77", wait=False)
        assert (
            card.stale and "Loading" in card.message and "Python" not in card.element.inner_text()
        )
        expect(card.element.locator(".gm-arrival")).to_contain_text(re.compile(r"[5-9]\d%"))
        assert page.evaluate(HEIGHTS) == heights
    settle(page)
    assert card.figures["win_chance"] == pytest.approx(0.965 / 7.77) and not card.stale
    assert page.evaluate(HEIGHTS) == heights


def test_opening_more_runs_a_cards_cell_before_a_folded_control_is_moved(visit, site):
    page = visit()
    page.goto(f"{site}/notebooks/crash.html")
    Card(page, "cashout").type(target="7.77")
    card = Card(page, "crowd")
    card.element.evaluate(
        "card => card.explainer.addEventListener('reply', ({ detail }) => (window.heard = detail))"
    )
    card.reach(card.field("seed"))
    assert page.wait_for_function("window.heard").json_value()["defined"]
    settle(page)
    assert (card.state, card.stale) == ("live", False)


def test_a_cards_heavy_data_comes_with_its_views_and_is_asked_for_again_if_it_is_lost(visit, host):
    page = visit()
    host.missing = "_views/"
    page.goto(f"{host.book}/notebooks/fairdrum.html")
    Card(page, "volume").type(n="777")
    card = Card(page, "young_pool")
    card.type(paid="777")
    assert card.stale and "needs a download" in card.message and card.state == "static"
    host.missing = None
    card.press("Try again")
    explainer = next(e for e, _ in chapters.explainers("fairdrum") if e.name == "young_pool")
    card.wait_for(**explainer(paid=777).figures)
    visit.problems = [problem for problem in visit.problems if "404" not in problem]


def test_a_round_value_is_several_pixels_wide_on_a_phone(visit, site):
    page = visit(width=360)
    page.goto(f"{site}/notebooks/crash.html")
    card, seen = Card(page, "cashout"), []
    for x in range(210, 250):
        card.handle("target").click(position={"x": x, "y": 14})
        seen.append(card.field("target").input_value())
    assert seen.count("10") >= 5


# Presses every button and moves every slider in sight, in a seeded order, and gives the settings
# that it met, each with its figures, or null if those were out of date.
WANDER = """async (card) => {
    const all = (selector) => [...card.querySelectorAll(selector)];
    const tools = all(".gm-controls :is([type=range], select, button:not([data-play]))")
        .filter((tool) => !tool.closest(".gm-more"));
    const [met, next] = [[], (n) => (state = (state * 48271) % 2147483647) % n];
    let state = 1;
    for (let move = 0; move < 40; move++) {
        const tool = tools[next(tools.length)];
        if (tool.localName == "button") tool.click();
        else if (tool.options) tool.selectedIndex = next(tool.options.length);
        else tool.value = next(Number(tool.max) + 1);
        if (tool.localName != "button") tool.dispatchEvent(new Event("input", { bubbles: true }));
        const figures = all("[data-figure]").map(({ dataset }) => [dataset.figure, dataset.value]);
        const typed = all(".gm-controls [name]").map((field) => [field.name, field.value]);
        met.push([Object.fromEntries(typed), "stale" in card.dataset ? null : figures]);
    }
    return met;
}"""


@pytest.mark.parametrize("chapter", [*chapters.STORIES, "rigged", "compare"])
def test_any_moves_on_the_main_path_give_true_figures_at_once(chapter, visit, site):
    page = visit(width=360)
    page.add_init_script("delete window.WebAssembly")
    page.goto(f"{site}/notebooks/{chapter}.html")
    for explainer, source in chapters.explainers(chapter):
        if source in chapters.main_path(chapter) and stored.is_whole(frontend.described(explainer)):
            card = Card(page, explainer.name)
            card.press("Reset")  # and so wait for its views
            met = card.element.evaluate(WANDER)
            assert [typed for typed, figures in met if figures is None] == [], explainer.name
            for typed, figures in met[::8]:
                shown = {key: float(value) if value else None for key, value in figures}
                assert shown == pytest.approx(frontend.run(explainer, typed).figures)


def test_the_stored_views_are_packed(built):
    assert sum(file.stat().st_size for file in built.glob("_views/*")) < 3e6


@pytest.mark.parametrize("missing", ["worker-", "python-", "library-", "WebAssembly"])
def test_stored_views_serve_where_python_never_comes(missing, visit, host):
    page = visit()
    host.missing = missing
    page.add_init_script(f"delete window['{missing}']")
    page.goto(f"{host.book}/notebooks/crash.html")
    settle(page)
    card = Card(page, "cashout")
    assert card.message == ""
    card.handle("target").press("End")
    card.wait_for(win_chance=0.000193)
    expect(card.element.locator(".gm-plot > svg")).to_be_visible()
    card.handle("rtp").press("Home")
    settle(page)
    assert card.stale and "This" in card.message and "Python" not in card.message
    if missing != "WebAssembly":
        host.missing = None
        card.press("Try again")
        card.wait_for(win_chance=0.00016)
    visit.problems.clear()  # the browser logs the missing file


def test_python_comes_once_and_only_when_it_is_needed(visit, host):
    def fetched():
        found = sorted(re.findall(r"(\w+)-\w+\.bin", " ".join(host.asked)))
        host.asked.clear()
        return found

    page = visit()
    for name in ("book/welcome", "book/questions", "book/glossary", "notebooks/crash"):
        page.goto(f"{host.book}/{name}.html", wait_until="networkidle")
        assert fetched() == [] and page.workers == []
    frugal = visit()
    frugal.add_init_script("Object.defineProperty(navigator.connection, 'saveData', {value: true})")
    frugal.goto(f"{host.book}/notebooks/workshop.html", wait_until="networkidle")
    assert fetched() == [] and frugal.workers == []
    Card(page, "cashout").type(target="7.77")
    assert fetched() == ["library", "python"]

    page.goto(f"{host.book}/notebooks/workshop.html")
    bench = Card(page, "bench")
    bench.type(game="format = 1\nrowz = 1")  # its message needs a module that is imported late
    assert "Did you mean" in bench.message and fetched() == []

    code = "import wave; print(wave.__name__, 'я'.encode('koi8_r'))\n"
    card = Card(page, "one_weight")
    card.edit(lambda source: code + source)
    expect(card.element.locator(".gm-printed")).to_contain_text("wave b'\\xd1'")
    assert fetched() == ["rest"]


@pytest.mark.parametrize(
    ("agent", "platform", "points", "guarded"),
    [
        ("iPhone", "iPhone", 5, True),
        ("Macintosh", "MacIntel", 5, True),
        ("Macintosh", "MacIntel", 0, False),
    ],
)
def test_python_keeps_its_guards_for_iphones_and_ipads(
    agent, platform, points, guarded, visit, host
):
    """Pyodide compiles two small modules that crash their Safari, unless it sees that Safari."""
    worker = next(host.folder.glob("_runtime/worker-*.js"))
    spy = f"""self.small = 0;
        Object.defineProperty(navigator, "platform", {{ value: "{platform}" }});
        const count = (args) => (self.small += args[0].byteLength < 2000, args);
        for (const f of ["compile", "Module"]) WebAssembly[f] = new Proxy(WebAssembly[f], {{
            apply: (real, _, args) => real(...count(args)),
            construct: (real, args) => new real(...(args[0].length > 150 ? count(args) : args)),
        }});"""
    worker.write_text(spy + worker.read_text("utf-8"), "utf-8")
    page = visit(user_agent=f"Mozilla/5.0 ({agent})")
    page.add_init_script(f"Object.defineProperty(navigator, 'maxTouchPoints', {{value: {points}}})")
    page.goto(f"{host.book}/notebooks/crash.html#explainer-cashout?target=12.5")
    Card(page, "cashout").wait_for(win_chance=0.0772)
    assert page.workers[0].evaluate("small") == (0 if guarded else 2)


def test_the_script_asks_for_no_selector_that_firefox_115_refuses(built):
    assert ":has(" not in next(built.glob("_static/book-*.js")).read_text("utf-8")


def test_without_javascript_a_picture_stands_in(visit, site):
    page = visit(java_script_enabled=False)
    page.goto(f"{site}/notebooks/crash.html")
    card = Card(page, "cashout")
    assert card.state == "static"
    expect(card.element).to_contain_text("48.25%")
    assert card.element.locator("img").bounding_box()["height"] > 200


def test_a_site_links_its_zip_and_the_zip_does_not(built, tmp_path):
    page, packed = tmp_path / "site/book/teaching.html", tmp_path / "book.zip"
    for name in ("book/teaching.html", "hi/book/teaching.html"):
        (tmp_path / "site" / name).parent.mkdir(parents=True)
        shutil.copy(built / name, tmp_path / "site" / name)  # `make offline` may have linked it
    for _ in range(2):
        offline.pack(tmp_path / "site", packed)
        offline.offer(tmp_path / "site", packed)
    assert page.read_text("utf-8").count('href="../book.zip"') == 1
    assert 'href="../../book.zip"' in (tmp_path / "site/hi/book/teaching.html").read_text("utf-8")
    assert (tmp_path / "site/book.zip").read_bytes() == packed.read_bytes()
    inside = zipfile.ZipFile(packed)
    assert not [name for name in inside.namelist() if name.endswith(".zip")]
    assert b".zip" not in inside.read("casino-mathematics/site/book/teaching.html")


def test_the_offline_copy_needs_only_python(visit, built, tmp_path):
    offline.pack(built, tmp_path / "book.zip")
    zipfile.ZipFile(tmp_path / "book.zip").extractall(tmp_path)
    folder, page = tmp_path / "casino-mathematics", visit()
    bare = [sys.executable, "-S", "-E"]  # no installed package can be imported

    page.goto((folder / "site/notebooks/crash.html").as_uri())
    card = Card(page, "cashout")
    card.handle("target").press("End")
    card.wait_for(win_chance=0.000193)
    card.type(target="12.5")
    assert card.state == "static" and "python serve.py" in card.message

    command = [*bare, "serve.py", "--port", "0"]
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True) as server:
        try:
            page.goto(server.stdout.readline().split()[4])
            page.locator("article").get_by_role("link", name="Crash").first.click()
            page.wait_for_url("**/crash.html")
            card.type(target="12.5")
            assert card.figures["win_chance"] == pytest.approx(0.0772)
        finally:
            server.terminate()

    subprocess.run([*bare, "-m", "book.worksheets", "--students", "2"], cwd=folder, check=True)
    assert (folder / "dist/worksheets/crash-set-1-key.html").exists()
    shutil.rmtree(folder)
