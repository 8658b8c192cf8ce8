"""The catalogues agree with the English, and wording is swapped without touching the rest."""

import ast
import warnings

import pytest

from book.editions import TAGS, catalogue, sources
from book.editions.prose import in_markdown
from book.editions.wording import in_python, in_script
from gamemath._inputs.languages import regrouped

CATALOGUES = [(tag, name) for tag in TAGS for name in sources.catalogues()]


@pytest.mark.parametrize(("tag", "name"), CATALOGUES)
def test_a_catalogue_agrees_with_its_english(tag, name):
    assert list(catalogue.faults(tag, name)) == []
    for text in catalogue.awaiting(tag, name):
        warnings.warn(f"{tag}/{name}.po awaits a translation of: {text}", stacklevel=1)


@pytest.mark.parametrize("tag", TAGS)
def test_no_catalogue_is_left_from_a_page_that_has_gone(tag):
    folder = catalogue.path(tag, "any").parent
    wanted = {catalogue.path(tag, name) for name in sources.catalogues()}
    assert set(folder.rglob("*.po")) == wanted, "Delete an old one, or run: make translations"


ENGLISH = "It keeps 3.5% of {0}, or $p \\times \\text{pay}$, in [3 million rounds](a.md#B)."
HINDI = "[30 लाख राउंड](a.md#B) में यह {0} का 3.5% रखता है, यानी $p \\times \\text{भुगतान}$।"


@pytest.mark.parametrize(
    ("old", "new", "differs"),
    [
        ("", "", ""),
        ("3.5", "3.6", "numbers"),
        ("30 लाख", "3 लाख", "numbers"),
        ("यह", "यह 96.5", "numbers"),
        ("{0}", "{1}", "placeholders"),
        ("$p", "$q", "formulas"),
        ("#B", "#C", "links"),
    ],
)
def test_a_translation_may_change_only_words(old, new, differs):
    assert catalogue.differences(ENGLISH, HINDI.replace(old, new)) == differs


def test_mended_english_awaits_translation_and_is_shown_meanwhile(tmp_path, monkeypatch):
    page = tmp_path / "page.md"
    monkeypatch.setattr(catalogue, "path", lambda *_: tmp_path / "page.po")
    monkeypatch.setattr(sources, "catalogues", lambda: {"page": [page]})
    (tmp_path / "page.po").write_text(
        'msgid "The game keeps."\nmsgstr "खेल रखता है।"\n\nmsgid "Stay."\nmsgstr "रुकें।"\n', "utf-8"
    )
    page.write_text("The game keeps more.\n\nStay.\n", "utf-8")
    assert [fault[:7] for fault in catalogue.faults("hi", "page")] == ["Missing", "Orphane"]
    catalogue.update("hi", "page")
    assert list(catalogue.faults("hi", "page")) == []
    assert catalogue.awaiting("hi", "page") == ["The game keeps more."]
    assert catalogue.done("hi", "page") == {"Stay.": "रुकें।"}
    assert "खेल रखता है।" in (tmp_path / "page.po").read_text("utf-8")


def shouted(english, _):
    return english.upper()


def test_a_cell_keeps_its_keys_and_comments_and_gets_its_own_word_order():
    cell = 'import math\nFigure("win", f"Won {n:,} of {m}", p, color="blue")  # why\n'
    cell += 'd = {"all": "all"}\n'
    said = {"Won {0} of {1}": "{1} में से {0} जीते", "all": "सब"}
    made = in_python(cell, lambda english, _: said[english], is_cell=True)
    assert made.splitlines()[1:] == [
        "from gamemath.explore import grouped",
        """Figure("win", f'{m} में से {grouped(n)} जीते', p, color="blue")  # why""",
        """d = {"all": 'सब'}""",
    ]


def test_only_the_words_of_html_and_of_a_script_are_swapped():
    html = """x = f'<b class="gm-a b" aria-label="The data">Try {n} again</b>'"""
    assert ast.dump(ast.parse(in_python(html, shouted))) == ast.dump(
        ast.parse(
            html.replace("The data", "THE DATA").replace("Try", "TRY").replace("again", "AGAIN")
        )
    )
    script = (
        'key === "Escape" && say(`Saved ${ok ? "It works" : x}`, /"A b"/, "gm-a b"); // "A note"'
    )
    assert in_script(script, shouted) == script.replace("Saved", "SAVED").replace(
        "It works", "IT WORKS"
    )


def test_markdown_keeps_its_shape():
    page = "## A title\n\nIt is 12 among\n111<!--= 1 -->. So.\n\n"
    page += "> 1. Roll\n>    once.\n\n| Stay | 3 |\n"
    assert in_markdown(page, shouted) == (
        "## A TITLE<!--A title-->\n\nIT IS 12 AMONG 111. SO.\n\n> 1. ROLL ONCE.\n\n| STAY | 3 |\n"
    )


def test_digits_are_grouped_in_lakhs():
    english = "999, 1,000, 99,999, 156,250 and 16,000,000.25, but 1,56,250"
    assert regrouped(english, 2) == "999, 1,000, 99,999, 1,56,250 and 1,60,00,000.25, but 1,56,250"
