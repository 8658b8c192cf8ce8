import json
import re
import shlex
from dataclasses import fields, replace
from importlib.resources import files
from itertools import product
from pathlib import Path

import pytest

from gamemath import Distribution, InputError, audit, crash
from gamemath import passport as module
from gamemath.audit._claim import UNCHECKED
from gamemath.cli import main
from gamemath.explore.passports import show_passport
from gamemath.files import load_game, parse_game, passports
from gamemath.measuring import margin, rounds_needed
from gamemath.passport import crash_passport, fairdrum_passport, passport, version
from gamemath.simulation import simulate
from gamemath.slot import Dice, FreeSpins, Reel, Scatter, Slot, TooLarge, TopLine, Wild

SAVED = Path(__file__).parent / "data/hot-roll-passport-format-1.json"
SMALL = """
format = 1
name = "Small"
rows = 1
bet = 2
reels = [["A", "B", "C"], ["A", "B", "C"]]
weights = [[1, 2, 3], [1, 1, 2]]
lines = [[0, 0]]
[pays]
A = { 1 = 1, 2 = 24 }
B = { 2 = 4 }
"""
GAME = parse_game(SMALL)
ENDLESS = replace(GAME, scatter=Scatter("C"), free_spins=FreeSpins(2, spins=2, retrigger=1))


@pytest.fixture
def past_the_budget(monkeypatch):
    def refuse(game):
        raise TooLarge("past the budget")

    monkeypatch.setattr(module, "round_pays", refuse)


def command(capsys, *arguments):
    status = main(["passport", *map(str, arguments)])
    printed = capsys.readouterr()
    return status, printed.out or printed.err


def test_a_small_passport_against_a_list_of_every_screen():
    pays = [
        12 if a + b == "AA" else 0.5 if a == "A" else 2 if a + b == "BB" else 0
        for a, b in product("ABBCCC", "ABCC")
    ]
    found, mean = passport(GAME), sum(pays) / 24
    assert (found.method, found.max_win_status, found.max_win) == ("exact", "known", 12)
    assert (found.rtp, found.house_edge) == pytest.approx((mean, 1 - mean))
    assert found.std_dev**2 == pytest.approx(sum((pay - mean) ** 2 for pay in pays) / 24)
    shares = found.hit_rate, found.below_stake, found.max_win_probability
    assert shares == pytest.approx((6 / 24, 3 / 24, 1 / 24))
    assert {str(band): round(24 * band.chance) for band in found.distribution} == {
        "Nothing": 18,
        "Under 1×": 3,
        "2 to under 5×": 2,
        "10 to under 20×": 1,
    }
    capped = passport(replace(GAME, cap=2))
    assert (capped.max_win, capped.max_win_probability) == (2, 3 / 24)
    assert (capped.rtp, capped.rtp_before_cap) == pytest.approx((mean - 10 / 24, mean))
    assert passport(replace(GAME, cap=100)).max_win == 12  # a cap out of reach is not a win


@pytest.mark.parametrize("name", ["hot-roll", "hanabi"])
def test_the_slots_against_simulation(name):
    found, run = passport(load_game(name)), simulate(load_game(name), 1_000_000, seed=1)
    assert abs(run.rtp - found.rtp) < 2 * margin(found.std_dev, run.rounds)
    assert run.std_dev == pytest.approx(found.std_dev, rel=0.03)
    for counted, seen in zip(found.distribution, run.distribution, strict=False):
        assert abs(seen.chance - counted.chance) < 4 * (counted.chance / run.rounds) ** 0.5


@pytest.mark.parametrize("game", ["crash", "fairdrum", "hot-roll", "hanabi"])
def test_the_command(game, capsys):
    status, printed = command(capsys, game, "--json")
    data = json.loads(printed)
    assert (status, data["method"], data["format"]) == (0, "exact", 1)
    assert sum(band["chance"] for band in data["distribution"]) == pytest.approx(1)
    assert sum(band["rtp"] for band in data["distribution"]) == pytest.approx(data["rtp"])
    largest = {"crash": 2, "hanabi": 2000}.get(game)
    assert (data["max_win"], data["max_win_status"]) == (
        largest,
        "known" if largest else "unbounded",
    )
    assert data["assumptions"]
    assert ("no upper limit" in command(capsys, game)[1]) == (largest is None)


def test_the_version_ignores_how_the_rules_are_written():
    for old, new in [
        ('name = "Small"', 'name = "Other" # a comment\nassumptions = ["None."]'),
        ("bet = 2", "bet = 2.0"),
        ("1 = 1, 2 = 24", "2 = 24.00, 1 = 1"),
        ("[1, 1, 2]", "[0.25, 0.25, 0.5]"),
        ("[1, 1, 2]", "[3, 3, 6]"),
        ("A = { 1 = 1, 2 = 24 }\nB = { 2 = 4 }", "B = { 2 = 4 }\nA = { 1 = 1, 2 = 24 }"),
    ]:
        assert old in SMALL
        assert version(parse_game(SMALL.replace(old, new))) == version(GAME)
    spelt_out = replace(ENDLESS.free_spins, multipliers=[1, 1.0], reels=GAME.reels)
    assert version(replace(ENDLESS, free_spins=spelt_out)) == version(ENDLESS)
    assert crash_passport("2.0").version == crash_passport(2).version


def test_any_change_to_the_mathematics_changes_the_version():
    first, second = GAME.reels
    changes = {
        "rows": [2],
        "bet": ["2.000000000000000000001"],
        "cap": [5],
        "lines": [None, [[0, 0], [0, 0]]],
        "pays": [{"A": GAME.pays["A"]}, {**GAME.pays, "B": {2: 5}}, {**GAME.pays, "B": {1: 4}}],
        "reels": [
            [second, first],
            [Reel("BAC", [2, 1, 3]), second],
            [Reel("ABC", [1, 2, 4]), second],
            [replace(first, independent=True), second],
        ],
        "wild": [
            Wild({"B": 1}),
            Wild({"B": 2}),
            Wild({"B": 1}, "first"),
            Wild({"B": 2}, stack=True),
        ],
        "scatter": [Scatter("C", {2: 1})],
        "groups": [{"any": "AB"}],
        "anywhere": [["A"]],
        "top_line": [TopLine(0, {"A": {2: 9}})],
        "dice": [Dice(2, {2: 1}), Dice(2, {2: 1}, ends=6), Dice(2, {2: 1}, consolation=1)],
        "free_spins": [
            FreeSpins(2, 2, 1, 9),
            FreeSpins(2, 2),
            FreeSpins(2, 2, multipliers=[1, 2]),
            FreeSpins(2, 2, reels=[first, first]),
        ],
    }
    assert set(changes) == {field.name for field in fields(Slot) if field.compare}
    base = replace(GAME, scatter=Scatter("C"))
    games = [replace(base, **{key: new}) for key, options in changes.items() for new in options]
    games += [GAME, base, crash.bet(2), crash.bet(2.01), crash.bet(2, rtp=0.96)]
    assert len({version(game) for game in games}) == len(games)
    assert fairdrum_passport(500).version != fairdrum_passport(501).version


def test_past_the_budget_it_simulates_and_says_so(past_the_budget, tmp_path, capsys):
    found = passport(ENDLESS, rounds=20_000, seed=3)
    assert (found.method, found.rtp_method) == ("simulated", "exact")
    assert found.simulation == simulate(ENDLESS, 20_000, seed=3)
    assert (found.max_win, found.max_win_status) == (None, "unbounded")
    capped = passport(replace(ENDLESS, cap=5), rounds=1000)
    assert (capped.rtp, capped.rtp_method) == (capped.simulation.rtp, "simulated")
    assert (capped.max_win, capped.max_win_status) == (None, "unknown")
    assert "1,000 simulated rounds, seed 1" in capped._repr_html_()
    with pytest.raises(TooLarge):
        passport(GAME, simulate=False)

    game, saved = tmp_path / "game.toml", tmp_path / "saved.json"
    game.write_text(SMALL)
    _, printed = command(capsys, game, "--rounds", 5000, "--seed", 7, "--save", saved)
    assert re.search(r"5,000\s+simulated\s+rounds,\s+seed\s+7.*95%\s+interval", printed, re.DOTALL)
    assert passports.load(saved) == passport(GAME, rounds=5000, seed=7)
    assert command(capsys, game, "--check", saved)[0] == 0  # with the saved rounds and seed


def test_a_format_1_passport_still_opens_and_agrees(capsys):
    assert passports.load(SAVED).max_win_status == "unbounded"
    assert command(capsys, "hot-roll", "--check", SAVED)[0] == 0


def test_a_recheck_names_what_differs(tmp_path, capsys):
    game, saved = tmp_path / "game.toml", tmp_path / "saved.json"
    passports.save(passport(GAME), saved)
    assert passports.load(saved) == passport(GAME)

    def recheck(text):
        game.write_text(text)
        status, printed = command(capsys, game, "--check", saved, "--json")
        return status, [each["entry"] for each in json.loads(printed)["differences"]]

    assert recheck(SMALL.replace("Small", "Renamed")) == (0, [])
    status, entries = recheck(SMALL.replace("24", "22"))
    assert status == 1
    assert {"version", "rtp", "max_win", "distribution[3].rtp"} < set(entries)
    assert "hit_rate" not in entries
    assert "max_win: saved 12, now 11" in command(capsys, game, "--check", saved)[1]
    saved.write_text(json.dumps(json.loads(saved.read_text()) | {"house_edge": 0.01}))
    assert recheck(SMALL) == (1, ["house_edge"])


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ({"format": 2}, "newer than this release"),
        ({"format": True}, "no format number"),
        ({"rtp": "high"}, "rtp is missing or damaged"),
        ({"rtp": float("nan")}, "rtp is missing or damaged"),
        ({"distribution": [3]}, "distribution[0].low"),
        ({"simulation": {}}, "simulation.rounds"),
        (b"[]", "no format number"),
        (b"\xff<html>", "not JSON"),
    ],
)
def test_a_damaged_file_is_refused(change, said, tmp_path, capsys):
    if isinstance(change, dict):
        change = json.dumps(json.loads(SAVED.read_bytes()) | change).encode()
    (tmp_path / "bad.json").write_bytes(change)
    status, printed = command(capsys, "crash", "--check", tmp_path / "bad.json")
    assert status == 2
    assert said in printed


def test_bad_input_is_named(tmp_path, capsys):
    for arguments, said in [
        (["--save", tmp_path / "game.toml"], ".json or .html"),
        (["--save", tmp_path / "nowhere/a.json"], "Cannot write"),
        (["--check", tmp_path / "a.json"], "Cannot read"),
        (["--check", SAVED, "--save", SAVED], "would overwrite"),
        (["--target", "0.5"], "--target is 0.5"),
        (["--volume", "9"], "--volume is for fairdrum"),
    ]:
        status, printed = command(capsys, "crash", *arguments)
        assert status == 2
        assert said in printed
    assert not list(tmp_path.iterdir())
    with pytest.raises(InputError, match="not net results"):
        passport(Distribution({-1: 0.5, 1: 0.5}))


def test_the_page_stands_alone_and_keeps_text_as_text():
    found = passport(replace(GAME, name="<script>x</script>", assumptions=["<img src=x>"]))
    style = files("gamemath._views").joinpath("view.css").read_text("utf-8")
    for page in (passports.to_html(found), found._repr_html_()):
        assert not re.search(r"<script|<img|<link|https?:|url\(", page)
        assert "&lt;img src=x&gt;" in page
        assert found.version[:12] in page
    assert style in passports.to_html(found)


def test_a_card_gathers_the_rare_pays_and_keeps_every_entry(capsys):
    show_passport(passport(Distribution.uniform([0] * 97 + [2, 20, 60])))
    shown = capsys.readouterr().out
    assert "10× or more: 2%" in shown and "50 to under 100× | 1% | 60%" in shown
    for entry in (
        "House edge: 18%",
        "RTP | 82%, exact",
        "Hit rate: 3%",
        "60×, 1 in 100",
        "Version",
    ):
        assert entry in shown


def test_the_rounds_needed_for_a_margin():
    spread = crash.bet(2).std_dev()
    rounds = rounds_needed(spread, 0.001)
    assert round(rounds, -5) == 3_800_000
    assert margin(spread, rounds) <= 0.001 < margin(spread, rounds - 1)
    with pytest.raises(InputError, match="margin is 0"):
        rounds_needed(1, 0)


def test_the_article_recomputes():
    assert {claim.verdict for claim in audit.claims("passport")} == {UNCHECKED}


def test_the_manuals_examples_print_what_it_shows(tmp_path, monkeypatch, capsys):
    manual = (Path(__file__).parents[1] / "book/command.md").read_text("utf-8").replace("\\\n", "")
    examples = re.findall(r"^\$ gamemath (.*)\n((?:[^$`\n].*\n|\n)*)", manual, re.MULTILINE)
    assert len(examples) == manual.count("$ gamemath")
    monkeypatch.chdir(tmp_path)
    for typed, shown in examples:
        assert main(shlex.split(typed)) == 0
        pattern = "(?:.*\n)*".join(map(re.escape, shown.split("...\n")))
        assert re.fullmatch(pattern, capsys.readouterr().out), typed


def test_saving_replaces_only_a_passport_or_its_page(tmp_path, capsys):
    for name, other in [
        ("p.json", '{"format": 1, "marks": [7]}'),
        ("p.html", "<h1>Passport: I</h1>"),
    ]:
        path = tmp_path / name
        path.write_text(other)
        assert main(["passport", "crash", "--save", str(path)]) == 2
        assert "is not a passport" in capsys.readouterr().err and path.read_text() == other
        path.unlink()
        for target in ("2", "3"):
            assert main(["passport", "crash", "--target", target, "--save", str(path)]) == 0
        assert "Crash at 3" in path.read_text("utf-8")
