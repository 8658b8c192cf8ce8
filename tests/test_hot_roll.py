"""The Hot Roll chapter and its audit, against second methods."""

import re
from dataclasses import replace
from fractions import Fraction
from itertools import product
from random import Random

import numpy as np
import pytest
from scipy import stats

from book.tools import chapters
from gamemath import InputError, audit
from gamemath.audit import _hot_roll, observed
from gamemath.audit._claim import AGREES, DIFFERS
from gamemath.explore import Grid, Strip, frontend
from gamemath.files import load_game
from gamemath.slot import Slot, dice_mean, play, rtp, spin
from gamemath.slot.weights import reweight, stop_table

GAME = load_game("hot-roll")


def explainer(name):
    return next(e for e, _ in chapters.explainers("hot-roll") if e.name == name)


def test_only_the_count_of_spins_in_the_video_differs():
    claims = audit.claims("hot-roll")
    assert [(c.printed, c.computed) for c in claims if c.verdict == DIFFERS] == [("288", 284)]
    assert len({claim.what for claim in claims}) == len(claims)


def test_the_audit_notices_a_changed_game(monkeypatch):
    changed = replace(GAME, pays={**GAME.pays, "2-bar": {3: 21}})
    monkeypatch.setattr(_hot_roll, "load_game", lambda name: changed)
    verdicts = {claim.what: claim.verdict for claim in _hot_roll.claims()}
    assert verdicts["RTP"] == verdicts["Line 1, coins: three 2-bars, at 4×"] == DIFFERS
    assert verdicts["Line 1, coins: three 3-bars, at 4×"] == AGREES


def test_strips_counts_and_lines_are_the_articles(outside):
    source = outside.parent / "articles/hot-roll.txt"
    if not source.exists():
        pytest.skip("The articles are not beside GAMEMATH_OUTSIDE")
    text = source.read_text("utf-8")
    words = {"खाली": "blank", "चेरी": "cherry", "हॉट रोल": "hot roll", "लाल 7": "red 7"}
    words |= {"डबल डायमंड": "double diamond", "ट्रिपल डायमंड": "triple diamond"}
    words |= {"बैंगनी 7": "purple 7", **{f"{n}-बार": f"{n}-bar" for n in "123"}}
    stop = rf"({'|'.join(words)}) (\d+)"
    rows = re.findall(rf"^{stop} {stop} {stop}$", text, re.MULTILINE)[:44]
    for r, reel in enumerate(GAME.reels):
        assert tuple(words[row[2 * r]] for row in rows) == 2 * reel.symbols
        assert tuple(int(row[2 * r + 1]) for row in rows) == observed.HOT_ROLL[r] + reel.weights
    places = ["शीर्ष", "मध्य", "तल"]
    lines = re.findall(r"^ +\d+" + f" ({'|'.join(places)})" * 3 + "$", text, re.MULTILINE)
    assert tuple(tuple(map(places.index, line)) for line in lines) == GAME.lines


def widths(picture):
    return [float(w) for w in re.findall(r"flex-basis:([\d.]+)%", frontend.html(picture))]


@pytest.mark.parametrize(("stretch", "shares"), [(0, [50, 50]), (0.5, [30, 70]), (1, [10, 90])])
def test_a_strip_stretches_from_even_to_weighted(stretch, shares):
    assert widths(Strip("", ["bell", "blank"], [1, 9], stretch=stretch)) == shares


def test_a_strip_beside_a_screen_points_at_the_stop_drawn():
    for drawn, color, at in [(0, "orange", 12.5), (1, "blue", 37.5), (3, "blue", 87.5)]:
        strip = Strip("", ["bell", "blank", "star"], [1, 0, 3], drawn=drawn)
        html = frontend.html(Grid("", [["bell"]], strip=strip))
        assert re.search(r'<span class="gm-(\w+)" style', html)[1] == color
        assert f"--gm-at:{at:.2f}%" in html and html.count('<span class="gm-orange"') == 1


def test_a_strip_refuses_what_it_cannot_draw_and_escapes_its_labels():
    for weights, options in [([1], {}), ([0, 0], {}), ([1, 3], {"drawn": 4})]:
        with pytest.raises(InputError):
            frontend.html(Strip("", ["bell", "blank"], weights, **options))
    with pytest.raises(InputError, match="The stretch"):
        frontend.html(Strip("", ["bell"], [1], stretch=2))
    assert "<img" not in frontend.html(Strip("", ["bell"], [1], labels=("<img>", "<img>")))


def test_the_stretch_changes_the_picture_and_no_chance():
    shown = explainer("hidden_weights")
    expected = {"seems": 1 / 22, "really": 1 / 256, "looks": 1 / 22**3, "truth": 12 / 256**3}
    assert shown(stretch=0).figures == shown().figures == pytest.approx(expected, rel=1e-12)
    assert len(set(widths(shown(stretch=0)._parts[0]))) == 1
    weighted = [100 * weight / 256 for weight in GAME.reels[2].weights]
    assert widths(shown(reel=3, stretch=100)._parts[0]) == pytest.approx(weighted, abs=0.0051)


def test_three_numbers_pick_their_stops_from_the_table():
    shown, coins = explainer("three_numbers"), stop_table(GAME)[0]
    rows = "red 7 | red 7 | blank\nblank | blank | purple 7\n3-bar | double diamond | blank"
    assert rows in repr(shown(first=222))
    tables = [np.repeat(range(22), reel.weights) for reel in GAME.reels]
    for n in range(256):
        numbers = [n, (7 * n + 3) % 256, 255 - n]
        stops = [table[number] for table, number in zip(tables, numbers, strict=True)]
        figures = shown(**dict(zip(shown.controls, numbers, strict=True))).figures
        assert figures["paid"] == coins[np.ravel_multi_index(stops, (22, 22, 22))]
        assert figures["weight"] == GAME.reels[0].weights[stops[0]]


def test_the_example_spins_pay_as_the_rules_say():
    pays = {"sevens": 50, "bars": 5, "wild": 2 * 30, "cherry": 7 * 2}
    assert {name: explainer("twenty_lines")(spin=name).figures["paid"] for name in pays} == pays


def test_the_hundred_spins_are_the_chances_rounded():
    for lines in range(1, 21):
        view = explainer("small_wins")(lines=lines)
        profits, *others, nothing = view._parts[0].values.values()
        assert min(others) >= 0 and profits + sum(others) + nothing == 100
        assert profits == round(100 * view.figures["profit_chance"])
        assert nothing == round(100 - 100 * view.figures["hit_rate"])


def test_the_weights_explainer_takes_zeros_but_not_an_empty_reel():
    shown = explainer("reel_weights")
    assert shown().figures["rtp"] == 305_734_141 / 335_544_320
    assert shown(weights=observed.HOT_ROLL).figures["rtp"] == pytest.approx(0.90015, abs=5e-6)
    one_screen = [[int(stop == only) for stop in range(22)] for only in (4, 4, 2)]
    assert shown(weights=one_screen).figures == {
        "house_edge": -591,
        "rtp": 592,
        "hit_rate": 1,
        "bonus_chance": 0,
    }
    with pytest.raises(InputError, match="Reel 3 cannot stop"):
        shown(weights=[[1] * 22, [1] * 22, [0] * 22])


def test_each_stop_says_what_one_more_unit_is_worth():
    shown = explainer("reel_weights")
    notes = frontend.drawing(shown())["beside"]["weights"]
    for r, reel in enumerate(GAME.reels):
        for stop, weight in enumerate(reel.weights):
            points = 100 * float(rtp(GAME.with_weight(stop, weight + 1, r)) - rtp(GAME))
            assert float(notes[r][stop].replace("−", "-")) == pytest.approx(points, abs=0.005)
    one_screen = [[int(stop == only) for stop in range(22)] for only in (4, 4, 2)]
    for weights in (one_screen, [[1] * 22] * 3, [[999] * 22] * 3):
        notes = frontend.drawing(shown(weights=weights))["beside"]["weights"]
        assert all(re.fullmatch(r"0|[+−][\d.,k]{1,5}", note) for reel in notes for note in reel)


def test_the_stops_pile_up_one_at_a_time_as_the_engine_draws_them():
    shown, rng, seen = explainer("pile_up"), Random(5), [0] * 22
    numbered = replace(GAME.reels[0], symbols=[str(stop) for stop in range(22)])
    alone = Slot(1, 1, [numbered], [[0]], {"0": {1: 1}})
    for spins in range(1, 101):
        seen[int(spin(alone, lambda n: int(n * rng.random())).screen[0][0])] += 1
        view = shown(spins=spins, seed=5)
        assert frontend.drawing(view)["charts"][0]["marks"][0]["y"] == seen
        assert view.figures == {"middle": seen[3], "near": seen[2] + seen[4]}


def test_the_example_bonus_is_the_engines():
    always = replace(
        GAME,
        reels=[replace(r, weights=[int(s == "hot roll") for s in r.symbols]) for r in GAME.reels],
    )
    for seed in range(30):
        rng = Random(seed)
        played = play(always, lambda n, rng=rng: int(n * rng.random()) if n == 6 else 0)
        rolls = explainer("dice_bonus")(seed=seed)._parts[-1].groups
        assert [faces for faces, *_ in rolls] == [[f"die {a}", f"die {b}"] for a, b in played.rolls]
        assert sum(int(pay.removesuffix("×")) for _, pay, _ in rolls) == played.dice_pay


def test_the_dice_bonus_equals_a_recurrence():
    rolls = [GAME.dice.pays[a + b] for a, b in product(range(1, 7), repeat=2) if a + b != 7]
    passes = [Fraction(1)]  # the chance that the running total is ever exactly n
    for n in range(1, 100):
        passes.append(sum(passes[n - pay] for pay in rolls if pay <= n) / Fraction(36))
    shown = explainer("dice_bonus")
    for prize in (2, 7, 8, 20, 100):
        below = (sum(passes[1:prize]) + (prize > 7)) / 6
        assert shown(prize=prize).figures["reached"] == pytest.approx(float(1 - below), abs=1e-9)
    assert shown(rolls=1).figures["counted"] == pytest.approx((7 + sum(rolls) / 6) / 6)
    assert shown(rolls=40).figures["counted"] == pytest.approx(119 / 6, abs=0.02)


@pytest.mark.parametrize(("prior", "extra"), [("none", 0), ("half", 0.5), ("one", 1)])
def test_the_drawn_machines_have_the_exact_moments(prior, extra):
    coins, triggers = map(np.array, stop_table(GAME))
    pays = (coins / 20 + triggers * 119 / 6).reshape(22, 22, 22)
    seen = np.array(observed.HOT_ROLL) * 2**8 + extra
    totals = seen.sum(axis=1)
    mean = np.einsum("ijk,i,j,k", pays, *(seen / totals[:, None]))
    pairs = [(np.outer(a, a) + np.diag(a)) / (a.sum() * (a.sum() + 1)) for a in seen]
    square = np.einsum("ijk,il,jm,kn,lmn", pays, *pairs, pays, optimize=True)
    # With this many spins the hill is a bell curve, so its moments give its ends.
    ends = stats.norm(mean, np.sqrt(square - mean**2)).interval(0.95)
    figures = explainer("sample_size")(doublings=8, prior=prior).figures
    assert (figures["low"], figures["high"]) == pytest.approx(ends, abs=0.0006)


@pytest.mark.parametrize(("prior", "ends"), [("half", (0.80, 1.15)), ("one", (0.85, 1.23))])
def test_the_range_from_284_spins_equals_an_independent_estimate(prior, ends):
    figures = explainer("sample_size")(prior=prior).figures
    assert (figures["low"], figures["high"]) == pytest.approx(ends, abs=0.015)


def test_the_models_of_the_reels_equal_the_library():
    model = chapters.run("hot-roll").names
    for reel in GAME.reels:
        weights = model["true_weights"](reel)
        for symbol, weight in reel.row_weights(1, 3).items():
            assert model["symbol_chance"](symbol, reel.symbols, weights) == weight / 256
    tables = [model["hidden_table"](reel.weights) for reel in GAME.reels]
    for n in range(256):
        settled = model["settled_spin"](GAME, [table[n] for table in tables])
        assert settled == spin(GAME, lambda total, n=n: n)
        assert model["coins_paid"](settled) == settled.pay * GAME.bet


def test_the_model_of_the_bonus_equals_the_library():
    model = chapters.run("hot-roll").names
    assert (model["DICE_PAYS"], model["CONSOLATION"]) == (GAME.dice.pays, GAME.dice.consolation)
    worths = [model["worth_of_all_rolls"](), model["worth_of_rolls"](300), model["BONUS_WORTH"]]
    assert worths == pytest.approx([dice_mean(GAME.dice)] * 3, rel=1e-12)


@pytest.mark.parametrize("seed", range(5))
def test_the_model_of_the_weights_equals_the_library(seed):
    rng = Random(seed)
    weights = [[rng.choice([0, 1, 7, 40, 999]) for _ in range(22)] for _ in range(3)]
    view, found = explainer("reel_weights")(weights=weights), reweight(GAME, weights)
    for key in ("rtp", "hit_rate", "bonus_chance"):
        assert view.figures[key] == pytest.approx(getattr(found, key), rel=1e-12)
    assert view._parts[-1].values["The 20 lines"] == pytest.approx(sum(found.by_line), rel=1e-12)
    signed = chapters.run("hot-roll").names["signed"]
    notes = [[signed(float(change)) for change in reel] for reel in found.one_more]
    assert frontend.drawing(view)["beside"]["weights"] == notes


def test_the_weights_card_shows_the_chapters_rtp():
    shown = repr(explainer("reel_weights")())
    assert all(text in shown for text in ("RTP: 91.12%", "edge: 8.88%", "Paid back: 91.12"))


@pytest.mark.parametrize(
    ("name", "old", "new", "key", "expected"),
    [
        (
            "hidden_weights",
            "reel.weights\n",
            "[w + 10 for w in reel.weights]\n",
            "really",
            11 / 476,
        ),
        (
            "three_numbers",
            "return table",
            "return [n * 22 // 256 for n in range(256)]",
            "weight",
            12,
        ),
        (
            "twenty_lines",
            "(stops[i],",
            "(stops[i] + 1,",
            "paid",
            stop_table(GAME)[0][19 * 484 + 38],
        ),
        ("dice_bonus", "12: 10", "12: 40", "mean", 119 / 6 + 5),
        ("reel_weights", "= 5 * 112 / 30 + 7 / 6", "= 0", "rtp", 0.68687958),
    ],
)
def test_a_card_follows_the_change_that_its_model_suggests(name, old, new, key, expected):
    source = next(source for e, source in chapters.explainers("hot-roll") if e.name == name)
    names = {}
    exec(source.replace(old, new, 1), names)
    before, after = explainer(name)(), names[name]()
    assert before.figures[key] != after.figures[key] == pytest.approx(expected)
    pictures = [frontend.drawing(view) for view in (before, after)]
    assert len({(drawn["html"]["picture"], str(drawn["charts"])) for drawn in pictures}) == 2
