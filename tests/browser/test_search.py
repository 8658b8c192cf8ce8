"""Search, in the words that people use."""

import re
import unicodedata

import pytest
from playwright.sync_api import expect

TROUBLE = "quit,debt,suicide,stop gambling,जुआ,जुआ मदद,सट्टा,सहायता,कर्ज,satta,karz,१४४१६,जुए की लत"


def found(page, address, query):
    page.goto(f"{address}/search.html?q={query}")
    expect(page.locator(".search-summary")).not_to_be_empty()
    return page.locator("ul.search > li > a").evaluate_all("a => a.map(x => x.pathname + x.hash)")


@pytest.mark.parametrize("edition", ["", "/hi"])
def test_help_comes_first_for_words_of_trouble_and_is_on_every_page(edition, visit, site):
    page, address = visit(), site + edition
    for query in TROUBLE.split(","):
        assert found(page, address, query)[0].endswith(f"{edition}/book/help.html"), query
    assert found(page, address, "<img src=x>zzz") == []
    expect(page.locator("#search-results a[href='book/help.html']")).to_be_visible()
    assert found(page, address, "verify")[0].endswith("passport.html#check-a-real-round")
    for query in ("color prediction", "एवियेटर", "माइन्स"):
        assert "/questions.html" in " ".join(found(page, address, query)[:3]), query


def test_a_hindi_word_is_found_in_its_other_forms_and_its_excerpt_is_whole(visit, site):
    page = visit()
    for forms in ["सिक्का सिक्के सिक्कों", "खिलाड़ी खिलाडी खिलाड़ियों", "संभावना सम्भावनाएं संभावनाओं"]:
        first, *others = [found(page, f"{site}/hi", word) for word in forms.split()]
        assert len(first) > 3 and others == [first, first], forms
        for excerpt in page.locator("ul.search .context").all_inner_texts():
            assert not unicodedata.category(excerpt.lstrip("… ")[0]).startswith("M")


def test_it_works_from_disk(visit, built):
    assert "glossary.html#martingale" in found(visit(), built.resolve().as_uri(), "martingale")[0]


@pytest.mark.parametrize(
    ("query", "page_name"),
    [
        ("RTP", "glossary"),
        ("addiction", "help"),
        ("hotline", "help"),
        ("martingale", "crash"),
        ("Aviator", "questions"),
        ("wagering", "rigged"),
        *((word, "questions") for word in ("mines", "Wingo", "signal", "withdrawal", "cashout")),
        ("14416", "help"),
        ("self-exclusion", "help"),
        ("प्रायिकता", "glossary"),
    ],
)
def test_search_finds_the_page_and_quotes_its_prose(query, page_name, visit, site):
    page = visit()
    page.goto(f"{site}/search.html?q={query}")
    expect(page.locator(".search-summary")).to_contain_text("Search finished")
    page.wait_for_load_state("networkidle")
    links = page.locator("ul.search > li > a").evaluate_all("all => all.map(a => a.pathname)")
    assert any(link.endswith(f"/{page_name}.html") for link in links[:3])
    assert links == sorted(links, key=lambda link: link.endswith("/api.html"))
    excerpts = " ".join(page.locator("ul.search .context").all_inner_texts()[:8])
    assert query.lower() in excerpts.lower() and not re.search(
        r"Full screen|import |=\w+\(", excerpts
    )


@pytest.mark.parametrize(
    ("query", "entry"),
    [
        ("martingale", "martingale"),
        ("house edge", "house-edge"),
        ("wagering", "wagering-requirement"),
    ],
)
def test_a_terms_first_hit_is_its_definition(query, entry, visit, site):
    page = visit()
    page.goto(f"{site}/search.html?q={query}")
    page.locator("ul.search > li > a").first.click()
    page.wait_for_url(f"**/glossary.html#{entry}")
