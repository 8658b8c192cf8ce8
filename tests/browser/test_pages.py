"""Every page of the site, on a phone."""

import re

import pytest
import yaml
from playwright.sync_api import expect

from book.tools import chapters
from book.tools.browser import settle
from tests import settings
from tests.browser.cards import FITS_THE_WIDTH, Card

TOC = (chapters.ROOT / "_toc.yml").read_text("utf-8")
PROSE = [yaml.safe_load(TOC)["root"], *re.findall(r"file: (book/\S+)", TOC), "search"]
SHEETS = ["worksheets/crash", "worksheets/crash-key"]
AXE = """async () => {
    const tags = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa"];
    const options = { runOnly: tags, resultTypes: ["violations"] };
    if (document.documentElement.dataset.theme == "dark") {
        options.runOnly = ["color-contrast", "link-in-text-block"];  // only the colours change
    }
    const { violations } = await axe.run(options);
    return violations.filter(v => ["serious", "critical"].includes(v.impact))
        .map(v => `${v.id}: ${v.nodes[0].html.slice(0, 200)} ${v.nodes[0].failureSummary}`);
}"""


def check_the_page(page):
    assert page.locator(".math:not(:has(.katex)), .katex-error").count() == 0
    # Long tables of the audit stay folded: they take axe minutes, and are like the others.
    page.evaluate("document.querySelectorAll('details:not([class])').forEach(d => d.open = true)")
    page.add_style_tag(content="* { transition: none !important }")
    page.add_script_tag(path=chapters.ROOT / "node_modules/axe-core/axe.min.js")
    for theme in ("light", "dark"):
        page.evaluate(f"document.documentElement.dataset.theme = '{theme}'")
        assert page.evaluate(AXE) == [], theme
    page.evaluate("document.querySelectorAll('article details').forEach(d => d.open = true)")
    assert page.evaluate(FITS_THE_WIDTH)
    for link in page.locator(".prev-next-area a").all():
        assert link.evaluate("a => a.scrollWidth <= a.clientWidth"), link.inner_text()


@pytest.mark.parametrize("chapter", chapters.CHAPTERS)
def test_a_chapter_goes_live_and_equals_cpython(chapter, visit, site):
    page = visit(width=360)
    page.goto(f"{site}/notebooks/{chapter}.html")
    settle(page)
    page.evaluate("document.querySelector('[data-deeper]')?.setAttribute('open', '')")
    explainers = [explainer for explainer, _ in chapters.explainers(chapter)]
    for explainer in explainers:
        card, move = Card(page, explainer.name), settings.one_move(explainer)
        assert card.figures == pytest.approx(explainer().figures, rel=1e-9), explainer.name
        card.press("Data")  # which only Python can give, so no stored view stands in
        card.type(**move)
        assert (card.state, card.message) == ("live", ""), explainer.name
        for name, typed in dict(move).items():  # a choice may move a slider with it
            move |= explainer._set_by(name, str(typed))
        expected = explainer._run(move).figures
        assert card.figures == pytest.approx(expected, rel=1e-8, abs=1e-12), explainer.name
        card.press("Data")
    assert len(page.workers) == 1 and page.locator(".gm-plot:not(:has(svg))").count() == 0
    assert page.locator("article a[href$='help.html']").count() > 0
    check_the_page(page)


@pytest.mark.parametrize("name", PROSE + SHEETS)
def test_a_prose_page(name, visit, site):
    page = visit(width=360)
    page.goto(f"{site}/{name}.html")
    assert page.workers == []
    check_the_page(page)


def test_the_phone_menu_and_the_search(visit, site):
    page = visit(width=360)
    page.goto(f"{site}/index.html")
    page.locator(".bd-header-article .primary-toggle").click()
    page.locator(".bd-sidebar-primary").get_by_role("link", name="Glossary").click()
    page.wait_for_url("**/glossary.html")
    page.locator(".bd-header-article .search-button__button").click()
    page.locator("input[type=search]:visible").fill("doubling")
    page.keyboard.press("Enter")
    page.locator("#search-results a[href*='crash.html']").first.wait_for()


def test_every_link_within_the_site_leads_somewhere(built):
    broken = []
    for path in built.rglob("*.html"):
        if "_static" not in path.parts:
            for link in re.findall(
                r'(?:href|src)="([^"#?:]+)(?:[#?][^"]*)?"', path.read_text("utf-8")
            ):
                broken += [] if (path.parent / link).exists() else [f"{path.name}: {link}"]
    assert broken == []


def test_the_licences_cover_what_is_shipped(built):
    text = (built / "licences.txt").read_text("utf-8")
    inside_python = ["zstd", "libmpdec", "hacl-star", "libffi", "emscripten", "pyodide"]
    others = ["python-incorporated-software", "popper", "bootstrap", "clipboard.js", "katex"]
    for name in [
        *inside_python,
        *others,
        "xz-decompress",
        "modern-screenshot",
    ]:
        assert len(text.partition(f"=\n{name}\n{'=' * 72}")[2].partition("=" * 72)[0]) > 500, name


def test_the_pages_furniture_keeps_out_of_the_way(visit, site):
    page = visit(width=360)
    page.goto(f"{site}/book/teaching.html")
    page.keyboard.press("Tab")
    for button in page.locator(".bd-header-article button:visible").all():
        button.focus()
        assert button.evaluate("b => parseFloat(getComputedStyle(b).outlineWidth)") >= 2
    page.locator(".secondary-toggle").click()
    page.locator(".bd-sidebar-secondary").get_by_role("link", name="Safeguarding").click()
    expect(page.locator(".bd-sidebar-secondary")).not_to_be_in_viewport()
    page.locator(".bd-header-article .search-button__button").click()
    box = page.locator("input[type=search]:visible")
    glass = page.locator(".search-button__wrapper .fa-magnifying-glass").bounding_box()
    indent = box.evaluate("b => parseFloat(getComputedStyle(b).paddingLeft)")
    assert glass["x"] + glass["width"] <= box.bounding_box()["x"] + indent


def test_the_first_page_plays_with_no_python(visit, site):
    page = visit(width=360)
    page.set_viewport_size({"width": 360, "height": 640})
    page.goto(f"{site}/book/welcome.html")
    card = Card(page, "hundred_players")
    expect(card.element.locator(".gm-crowd")).to_be_in_viewport()
    card.handle("rounds").press("End")
    card.wait_for(loss=350)
    card.press("Reset")
    while (step := card.element.locator("[data-by]")).is_enabled():
        before, by = (
            int(card.field("rounds").input_value()),
            int(step.inner_text().replace(",", "")),
        )
        step.click()
        card.wait_for(loss=0.035 * (before + by))
    card.press("Run", wait=False)
    card.wait_for(loss=350)
    assert page.workers == [] and page.locator(".gm-tiles img").count() == len(chapters.CHAPTERS)


@pytest.mark.parametrize(
    ("name", "opening"),
    [
        ("book/welcome", "Every casino game has a price."),
        ("notebooks/passport", "A crash game says that it pays back 96.5% of all stakes."),
    ],
)
def test_a_links_preview_has_the_opening_words(name, opening, visit, site):
    page = visit()
    page.goto(f"{site}/{name}.html")
    said = page.locator("meta[property='og:description']").get_attribute("content")
    assert said.startswith(opening)
