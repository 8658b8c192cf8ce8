"""The Hindi edition: the English figures, none of its words, and one reader's work in both."""

import base64
import gzip
import json
import re
import subprocess
import sys
from html import unescape
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient
from playwright.sync_api import expect

from book.editions import PAGES, catalogue, sources
from book.tools.browser import settle
from gamemath.explore.frontend import LANGUAGES
from tests import keys
from tests.browser.cards import FITS_THE_WIDTH, Card
from tests.browser.test_layout import HEADER, measured
from tests.browser.test_layout import PAGES as WITH_CARDS
from tests.browser.test_present import go_to, start
from tests.browser.test_saving import save

# Names, and what a reader types or finds in a game file.
LATIN = """RTP CSV HMAC SHA Python JavaScript Tab Hot Roll Hanabi FairDrum Spaceman Spribe Mines
Aviator Safari Stake Betkyo Bustabit Dice Limbo Crash Game floor gamemath passport verify slot toml
tuned Three bells Five lines blank Michael Shackleford Tens own words
shell matsuri kingyo chochin uchiwa kakigori furin yakisoba suzu"""


def words_in(html):
    html = re.sub(r"(?s)<(script|textarea|pre|samp|noscript|code)\b.*?</\1>", " ", html)
    spoken = re.findall(r'(?:aria-label|title|alt)="([^"]*)"', html)
    text = unescape(" ".join([re.sub("<[^>]*>", " ", html), *spoken]))
    return set(re.findall(r"(?<![\w-])[A-Za-z][a-z]{2,}(?![\w-])", text))


def stored_views(built, page):
    """Each card's stored views, by its name and their settings."""
    html = (built / f"{page}.html").read_text("utf-8")
    for name, file in re.findall(r'(?s)data-explainer="(\w+)".*?data-views="([^"]+)"', html):
        script = (built / page).parent.joinpath(file).read_text("utf-8")
        packed = json.loads(gzip.decompress(base64.b64decode(json.loads(script.partition("=")[2]))))

        def whole(data, pieces=packed["pieces"]):
            if isinstance(data, list):
                return (
                    [whole(each) for each in data] if data and isinstance(data[0], dict) else data
                )
            if not isinstance(data, dict):
                return data
            if "+" in data:
                return "".join(map(whole, data["+"]))
            return (
                whole(pieces[data["$"]]) if "$" in data else {k: whole(v) for k, v in data.items()}
            )

        yield from ((name, setting, whole(view)) for setting, view in packed["views"])


def figures(view):
    return re.findall(r'data-figure="(\w+)" data-value="([^"]*)"', "".join(view["html"].values()))


@pytest.fixture(scope="module")
def waiting():
    return [text for name in sources.catalogues() for text in catalogue.awaiting("hi", name)]


@pytest.fixture(scope="module")
def allowed(waiting):
    """The English of an entry that awaits translation is shown meanwhile."""
    return set(LATIN.split()) | words_in(" ".join(waiting))


@pytest.mark.parametrize("page", [*WITH_CARDS, "book/lessons/crash"])
def test_every_stored_view_has_the_same_figures_and_no_english(page, built, allowed):
    left = set()
    views = zip(stored_views(built, page), stored_views(built / "hi", page), strict=True)
    for (name, setting, english), (_, _, hindi) in views:
        assert figures(hindi) == figures(english), (name, setting)
        shown = [*hindi["html"].values()]
        for chart in hindi["charts"]:
            shown += [mark["label"] for mark in chart["marks"]]
            shown += [f"{chart[x]['label']} {chart[x]['unit']} {chart[x]['ticks']}" for x in "xy"]
        left |= {(name, word) for word in words_in(" ".join(shown)) - allowed}
        assert not re.search(
            r"(?<![\d,.])\d{3},\d{3}(?![\d,])", re.sub("<[^>]*>", " ", " ".join(shown))
        )
    assert not left


@pytest.mark.parametrize("page", PAGES)
def test_a_page_has_the_same_addresses_and_says_once_how_it_was_translated(page, built):
    english, hindi = ((top / f"{page}.html").read_text("utf-8") for top in (built, built / "hi"))
    names = r'<section[^>]* id="([^"]+)"|data-(?:explainer|question|guess)="([^"]+)"'
    assert re.findall(names, hindi) == [x for x in re.findall(names, english) if x[0] != "in-hindi"]
    assert hindi.count(LANGUAGES["hi"].notice) == 1 and '<html lang="hi"' in hindi


@pytest.mark.parametrize("name", WITH_CARDS)
def test_the_cards_fit_a_phone_and_their_controls_are_in_hindi(name, visit, site, allowed):
    page = visit(width=360)
    page.goto(f"{site}/hi/{name}.html")
    tall = {c["name"]: c["height"] for c in measured(page, 640)["cards"] if not c["free"]}
    assert not {name: height for name, height in tall.items() if height > 640 - HEADER}
    assert page.evaluate(FITS_THE_WIDTH)
    cards = page.locator("article .gm, .bd-header-article, footer").evaluate_all(
        "all => all.map(part => part.outerHTML)"
    )
    assert words_in(" ".join(cards)) - allowed <= {"Ctrl", "English", "ipynb", "pdf"}


def test_the_switch_keeps_the_place_the_settings_and_the_answers(visit, site):
    page = visit(width=360)
    page.goto(f"{site}/notebooks/crash.html")
    page.locator("[data-question] input").first.evaluate(
        "box => { box.value = '२५%'; box.dispatchEvent(new Event('input')) }"
    )
    (card := Card(page, "cashout")).type(target="12.5")
    card.element.evaluate("card => card.scrollIntoView({ behavior: 'instant' })")
    page.locator("a[hreflang=hi]").dispatch_event("click")
    page.wait_for_url("**/hi/notebooks/crash.html#explainer-cashout")
    card.wait_for(win_chance=0.0772)
    expect(card.element).to_be_in_viewport()
    expect(page.locator("[data-question] input").first).to_have_value("२५%")
    card.type(target="बहुत")
    assert "संख्या नहीं है" in card.message

    page.goto(f"{site}/hi/notebooks/crash.html#explainer-crowd?rounds=300&target=10")
    page.locator("a[hreflang=en]").first.dispatch_event("click")
    page.wait_for_url(re.compile(r"a-path/notebooks/crash.html#explainer-crowd\?"))
    expect(Card(page, "crowd").field("rounds")).to_have_value("300")


def test_hindi_is_offered_once_and_never_forced(visit, site):
    page = visit(locale="hi-IN")
    page.goto(f"{site}/book/welcome.html")
    expect(page.locator(".gm-offered a")).to_have_attribute("hreflang", "hi")
    page.goto(f"{site}/book/help.html")
    assert page.locator(".gm-offered").count() == 0 and "/hi/" not in page.url
    (english := visit()).goto(f"{site}/book/welcome.html")
    assert english.locator(".gm-offered").count() == 0


def test_homework_done_in_hindi_is_marked_in_english(visit, site):
    from book.worksheets import marking, sheets

    page = visit(width=360)
    page.goto(f"{site}/book/homework.html#chapter=crash&class=4&student=2")
    page.locator("a[hreflang=hi]").click()
    boxes = [box for problem in sheets.class_set("crash", 2, 4)[1] for box in problem.boxes]
    expect(page.locator(".gm-sheet")).to_contain_text("क्रैश खेल")
    assert words_in(page.locator(".gm-homework").inner_html()) <= set(LATIN.split()) | {
        "python",
        "serve",
    }
    for field, box in zip(page.locator("[name=answer]").all(), boxes, strict=True):
        if isinstance(box.value, bool):
            field.select_option(label="हाँ" if box.value else "नहीं")
        else:
            field.fill(
                f"{float(box.value) * 100:.4g} प्रतिशत"
                if box.chance
                else f"{float(box.value):.5g} सिक्के"
            )
    page.locator("[data-action=hand-in]").click()
    expect(page.locator("[name=text]")).to_have_value(re.compile("END"))
    marks = marking.mark("crash", 2, 4, page.locator("[name=text]").input_value())
    assert marks.students[2].mistakes == [""] * len(boxes)


@pytest.mark.parametrize(
    ("typed", "spelt"), [("दांव", "दाँव"), ("धांधली", "धाँधली"), ("वजन", "वज़न"), ("क़ीमत", "कीमत")]
)
def test_search_takes_a_word_as_people_type_it(typed, spelt, visit, site):
    page, found = visit(), []
    for word in (typed, spelt):
        page.goto(f"{site}/hi/search.html?q={word}")
        expect(page.locator(".search-summary")).not_to_be_empty()
        found.append(page.locator("ul.search > li > a").evaluate_all("a => a.map(x => x.href)"))
    assert found[0] == found[1] and len(found[0]) > 3


def test_a_sentence_ends_as_hindi_does_and_the_theme_speaks_our_words(built, waiting):
    pages = {path: path.read_text("utf-8") for path in (built / "hi").rglob("*.html")}
    stop = re.compile(r".{20}[\u0900-\u0963](?:</\w+>)?\.[ <]")
    if not any(text.endswith("}.") for text in waiting):  # English round a Hindi word
        assert {found for html in pages.values() for found in stop.findall(html)} == set()
    crash, said = pages[built / "hi/notebooks/crash.html"], catalogue.done("hi", "site")
    ways = re.findall(r'prev-next-subtitle">(.*?)<', crash)
    assert ways == [said.get(word, word) for word in ("previous", "next")]


def test_the_saved_book_is_the_readers_language_and_its_search_and_lessons_work(visit, host):
    assert "hi/" not in (host.folder / "saved.json").read_text("utf-8")
    page = visit()
    page.goto(f"{host.book}/hi/book/help.html")
    save(page, host)
    host.cut = True
    page.goto(f"{host.book}/hi/search.html?q=कैशआउट")
    expect(page.locator("#search-results a[href*='crash.html']").first).to_be_visible()
    page.goto(f"{host.book}/hi/book/lessons/fairdrum.html")
    start(page)
    expect(page.locator(".gm-steer")).to_contain_text("आगे")
    card = go_to(page, "pots", 2)
    settle(page)
    assert card.state == "live"


def test_a_hindi_notebook_runs_in_hindi_beside_an_installed_library(built, tmp_path):
    notebook = nbformat.read(built / "hi/_sources/notebooks/crash.ipynb", 4)
    NotebookClient(notebook, timeout=200, resources={"metadata": {"path": tmp_path}}).execute()
    outputs = [out for cell in notebook.cells for out in cell.get("outputs", ())]
    assert not [out for out in outputs if out.get("name") == "stderr"]
    shown = json.dumps([out.get("data") for out in outputs], ensure_ascii=False)
    assert "आपका उत्तर" in shown and re.search("<text[^>]*>[ऀ-ॿ]", shown)


def test_every_hindi_key_is_marked_right_as_printed(built):
    source = built.parent / "hi"
    command = [sys.executable, Path(keys.__file__)]
    done = subprocess.run(command, env={"PYTHONPATH": str(source)}, capture_output=True, text=True)
    assert done.stdout.strip() == "[]", done.stderr


def test_the_switch_stays_within_a_long_section_and_forgets_an_old_link(visit, site):
    page = visit(width=360)
    page.goto(f"{site}/notebooks/crash.html#explainer-cashout?target=5")
    settle(page)
    paragraph = page.locator("#exercises details").nth(3)
    for tag in ("hi", "en"):
        paragraph.evaluate("part => part.scrollIntoView({ block: 'center', behavior: 'instant' })")
        with page.expect_navigation():
            page.locator(f".gm-languages a[hreflang={tag}]").dispatch_event("click")
        expect(paragraph).to_be_in_viewport()
        expect(Card(page, "cashout").field("target")).to_have_value("5")
