"""What each release promised still holds. See released/record.py."""

import json
import pkgutil
from pathlib import Path
from urllib.parse import parse_qsl

import pytest

from book.tools import chapters
from gamemath.files import passports
from tests.released import record

RELEASES = [json.loads(p.read_bytes()) for p in sorted(Path(record.__file__).parent.glob("*.json"))]
REFERENCE = (chapters.ROOT / "book/api.md").read_text("utf-8")
OLD_STARTS = json.loads((chapters.ROOT / "book/site/js/released-starts.json").read_bytes())
WORDING = {"seconds", "notes", "note", "commitment_note"}
# Links whose released figures were wrong, with the right ones: the rounds for 80% power were an
# estimate, and the tuner missed a target that it can reach.
CORRECTED = {
    "real=90&target=1.1": {"needed": 193},
    "real=88.5&target=4.5": {"needed": 2865},
    "real=80&target=10": {"needed": 1749},
    "target=78&tolerance=0.028": {"rtp": 0.77982731554, "house_edge": 0.22017268446, "steps": 65},
}


def promised(part):
    return [entry for release in RELEASES for entry in release.get(part, {}).items()]


def is_documented(name):
    """Whether the reference shows it: its module is listed, and it is not inherited from Python."""
    module, _, inside = name.partition(":")
    if module != "gamemath" and f"automodule:: {module}\n" not in REFERENCE:
        return False
    owner, _, member = inside.partition(".")
    if not member:
        return True
    bases = pkgutil.resolve_name(f"{module}:{owner}").__mro__
    return not any(hasattr(base, member) for base in bases if base.__module__ == "builtins")


def test_every_name_takes_its_old_arguments():
    for name, old in promised("names"):
        if not is_documented(name):
            continue
        new = record.arguments(pkgutil.resolve_name(name))
        if old is not None:
            by_place = [each for each in old if each.startswith("positional")]
            assert new[: len(by_place)] == by_place, name
            may_be_left_out = {each.partition("=")[0] for each in new}
            assert set(old) <= set(new) | may_be_left_out, name
            assert all("=" in each or "var_" in each for each in set(new) - set(old)), name


def test_every_flag_and_page_is_still_there():
    for name, old in promised("flags"):
        assert set(old) <= set(record.flags(name)), name
    toc = (chapters.ROOT / "_toc.yml").read_text("utf-8").split()
    assert {page for release in RELEASES for page in release["pages"]} <= set(toc)


def holds(old, new, place):
    """The new data has every key of the old, with the same value. It may have more."""
    if isinstance(old, dict):
        assert set(old) <= set(new), place
        for key in set(old) - WORDING:
            holds(old[key], new[key], f"{place} {key}")
    elif isinstance(old, list):
        for index, pair in enumerate(zip(old, new, strict=True)):
            holds(*pair, f"{place} {index}")
    else:
        assert new == (pytest.approx(old, rel=1e-9, abs=1e-300) if type(old) is float else old), (
            place
        )


@pytest.mark.parametrize(("words", "old"), promised("commands"), ids=lambda x: str(x)[:40])
def test_a_command_gives_the_same_data(words, old, tmp_path):
    holds(old, json.loads(record.command(f"{words} --json")), words)
    if words.startswith("passport"):  # this data is also the saved passport, with its version
        (saved := tmp_path / "saved.json").write_text(json.dumps(old))
        assert passports.to_data(passports.load(saved)) == old
        assert json.loads(record.command(f"{words} --check {saved} --json"))["agrees"]


@pytest.mark.parametrize("chapter", sorted({link.split(".")[0] for link, _ in promised("links")}))
def test_a_link_gives_the_same_figures(chapter):
    explainers = {explainer.name: explainer for explainer, _ in chapters.explainers(chapter)}
    for link, old in promised("links"):
        place, _, query = link.partition("?")
        if place.startswith(f"{chapter}.html"):
            explainer = explainers[place.partition("#explainer-")[2]]
            left_out = OLD_STARTS.get(explainer.name, {})
            typed = left_out | dict(parse_qsl(query, keep_blank_values=True))
            for name, text in typed.items():
                if isinstance(explainer._start[name], list):
                    typed[name] = [reel.split("-") for reel in text.split("_")]
            right = next((new for end, new in CORRECTED.items() if link.endswith(end)), {})
            holds(old | right, explainer._run(typed).figures, link[:200])


def test_a_start_that_has_changed_is_listed_for_links_that_leave_it_out():
    now = {e.name: e._start for c in chapters.CHAPTERS for e, _ in chapters.explainers(c)}
    last = {}  # each explainer's first link is to its start
    for link in RELEASES[-1]["links"]:
        last.setdefault(link.partition("#explainer-")[2].partition("?")[0], link.partition("?")[2])
    changed = {
        name: {k: v for k, v in parse_qsl(query) if now[name][k] != v and k != "weights"}
        for name, query in last.items()
    }
    assert {name: starts for name, starts in changed.items() if starts} == OLD_STARTS


@pytest.mark.parametrize(("chapter", "old"), promised("homework"), ids=lambda x: str(x)[:10])
def test_homework_keeps_its_numbers_and_a_hand_in_its_marks(chapter, old):
    holds(old["sheets"], record.numbers(chapter, *old["class"]), chapter)
    assert record.marks(chapter, *old["class"], old["messages"]) == old["marks"]
