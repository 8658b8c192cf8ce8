"""The Hanabi chapter's explainers: what they read, what they own up to, and what they export."""

import re
from dataclasses import replace
from fractions import Fraction
from itertools import pairwise
from statistics import NormalDist
from types import SimpleNamespace

import pytest

from book.tools import chapters
from gamemath import InputError, simulation
from gamemath.explore import Ladder
from gamemath.explore._questions import Question
from gamemath.files import load_game
from gamemath.slot import FreeSpins, Reel, Slot, feature_means, returns, spin_returns
from gamemath.slot.counting import lower_caps, round_pays


def explainer(name):
    return next(e for e, _ in chapters.explainers("hanabi") if e.name == name)


def rungs(view):
    return list(view._parts[0].multipliers)


def faces(view, color):
    return [face for face, shown in view._parts[0].tiles if shown == color]


def labels(ladder):
    """Each row of a ladder's labels, as their first column, columns, allowed letters and text."""
    label = r'<b style="--gm-from:(\d+);--gm-span:(\d+);[^"]*--gm-letters:([\d.]+)">(.*?)</b>'
    rows = (re.findall(label, row) for row in ladder._drawn().split("</div>")[:3])
    return [[(int(a), int(b), float(c), text) for a, b, c, text in row] for row in rows]


def series(view, name):
    return [(x, y) for label, x, y in view.charts[0]._points() if label == name]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("1,1,2,3", "1 1 2 3"),
        ("1, 1, 2, 3,", "1 1 2 3"),
        ("1 , 2", "1 2"),
        ("1, 5", "1 5"),
        ("1;2; 3", "1 2 3"),
        ("1× 2×", "1 2"),
        ("1x,2X", "1 2"),
        ("×1,×2", "1 2"),
        ("x1.5 x2", "1.5 2"),
        ("1 × 2 ×", "1 2"),
        ("1x2x3x", "1 2 3"),
        ("1.5 2", "1.5 2"),
        ("1.5,2", "1.5 2"),
        ("1,10,100", "1 10 100"),
        ("1/2,3/2", "0.5 1.5"),
        ("50% 1e1 +2 .5 0 ३", "0.5 10 2 0.5 0 3"),
    ],
)
def test_the_ladder_reads_multipliers_as_people_type_them(typed, meant):
    wanted = [Fraction(word) for word in meant.split()]
    view = explainer("ladder")(multipliers=typed)
    assert rungs(view) == wanted + wanted[-1:] * (22 - len(wanted))


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        *[(t, "“1,5”.*decimal") for t in ("1,5", "1,5 2,5", "1,5; 2", "1,5, 2", "1,5x,2,5x")],
        *[(t, "comma") for t in ("1,000", "1,250,500", "1,05,2", "1.000,5", ",5 1")],
        ("2x1 3x5", "repeat"),
        ("3 x 5", "repeat"),
        (" , ", "at least one"),
        ("1 two", "not a number"),
        ("1 -2", "-2"),
    ],
)
def test_the_ladder_names_a_doubt(typed, said):
    with pytest.raises(InputError, match=said):
        explainer("ladder")(multipliers=typed)


@pytest.mark.parametrize(
    ("name", "settings", "said"),
    [
        ("ladder", {"spins": 20}, "casino loses"),
        ("ladder", {"spins": 20, "limit": 5}, "cuts the 20 starting spins down to 5"),
        ("ladder", {"limit": 12}, "only 2 of a retrigger's 4"),
        ("ladder", {"limit": 10}, "no retrigger"),
        ("ladder", {"spins": 3, "retrigger": 0}, "unused"),
        ("ladder", {"multipliers": "1,5,2,5"}, "Read as 1× 5× 2× 5×"),
        ("symbol_weights", {"shell": 4}, "casino loses"),
        ("symbol_weights", {"matsuri": 0}, "never come"),
        ("symbol_weights", {"matsuri": 12}, "limit of 22"),
        ("symbol_weights", {"shell": 40}, "would lower the RTP"),
        ("symbol_weights", {"shell": 40}, "RTP before the cap"),
    ],
)
def test_an_odd_result_is_remarked_on(name, settings, said):
    odd, usual = explainer(name)(**settings), explainer(name)()
    assert said in repr(odd) + odd._figures_html()
    assert said not in repr(usual) + usual._figures_html()


@pytest.mark.parametrize(
    "multipliers",
    [
        [1, 1, 2, 2, 3, 3, 3, 5],
        range(1, 41),
        [123_456.7 + 1000 * n for n in range(40)],
        [0.001234 * (n + 1) for n in range(40)],
        [10 ** (n // 4) for n in range(40)],
        [1] * 39 + [999_999_999],
        [0],
    ],
)
def test_a_ladders_labels_keep_apart_and_inside(multipliers):
    for spins, retrigger, limit in [(10, 4, 22), (1, 1, 40), (20, 20, 40), (3, 0, 40), (1, 4, 1)]:
        rules = FreeSpins(3, spins, retrigger, limit, list(multipliers))
        ladder = Ladder.of("Ladder", rules, "1/84")
        columns = int(re.search(r"--gm-columns:(\d+)", ladder._drawn())[1])
        for row in labels(ladder):
            edges = [edge for first, span, *_ in row for edge in (first, first + span)]
            assert all(a <= b for a, b in pairwise([0, *edges, columns]))
            for _, span, letters, text in row:
                assert len(text) < letters <= 42 * span / columns
        named = sum(span for _, span, *_ in labels(ladder)[0])
        assert (named < limit) == ("The tallest is" in ladder._drawn())


def test_the_real_ladder_has_all_its_labels():
    view = explainer("ladder")()
    assert [[text for *_, text in row] for row in labels(view._parts[0])] == [
        ["1×", "2×", "3×", "5×"],
        ["1–10", "11–14", "15–18", "19–22"],
        ["100%", "11.3%", "1.1%", "0.1%"],
    ]


@pytest.mark.parametrize("settings", [{}, {"retrigger": 0}, {"spins": 20, "limit": 5}])
def test_the_solid_parts_of_the_rungs_price_the_free_spins(settings):
    figures = explainer("ladder")(**settings).figures
    one_spin = spin_returns(load_game("hanabi")).total
    assert figures["solid"] * one_spin == pytest.approx(figures["worth"])


def test_tickets_put_in_or_taken_out_move_the_bag_and_the_price():
    bag = explainer("symbol_weights")
    assert (len(faces(bag(), "blue")), len(faces(bag(), "grey"))) == (4, 57)
    assert bag(symbol="suzu").figures == bag().figures
    assert bag(extra=2).figures == bag(kingyo=6).figures
    assert faces(bag(extra=2), "orange") == ["Goldfish"] * 2
    assert bag(extra=-2, kingyo=1).figures == bag(kingyo=0).figures
    assert faces(bag(extra=-2, kingyo=1), "orange") == [""]


def test_the_lines_stack_up_to_what_they_pay_together():
    view = explainer("averages_add")(lines=10)
    boxes = [mark for mark in view.charts[0]._data["marks"] if mark["kind"] == "box"]
    assert [box["low"] for box in boxes] == [[0], *(box["high"] for box in boxes[:-1])]
    assert boxes[-1]["high"] == [pytest.approx(10 * view.figures["one"])]
    assert view.figures["all"] == pytest.approx(100 * spin_returns(load_game("hanabi")).lines)


@pytest.mark.parametrize("needed", range(1, 7))
def test_the_hundred_screens_follow_the_chances(needed):
    for weight in range(1, 13):
        view = explainer("scatter_count")(weight=weight, needed=needed)
        assert len(view._parts[0].tiles) == 100
        assert set(faces(view, "orange")) <= {str(needed - 1)}
        for color, key in (("orange", "one_short"), ("blue", "trigger")):
            assert len(faces(view, color)) == pytest.approx(100 * view.figures[key], abs=2)


def test_the_hundred_coins_agree_with_their_figure():
    for rounds, coins in (("all", [69, 27, 4]), ("dry", [67, 0, 33])):
        view = explainer("hundred_coins")(rounds=rounds)
        assert list(view._parts[0].values.values()) == coins
        assert round(view.figures["kept"]) == coins[-1]


def test_the_first_draws_are_ordinary_rounds():
    cells = explainer("fifteen_cells")
    start = cells.controls["seed"].start
    assert 10 < sum(cells(seed=start + n).figures["pay"] for n in range(20)) < 20
    assert "with 10 free spins" in cells(seed=149)._figures_html()


def test_the_caps_data_holds_what_its_heading_says():
    view = explainer("win_cap")(cap=10)
    cap, rounds = series(view, "Reached by one round in…")[0]
    assert (cap, round(rounds)) == (10, 61)
    assert rounds == pytest.approx(1 / view.figures["reach"])


def test_the_measured_rtp_is_that_of_the_seeds_own_rounds():
    pays = simulation.pays(load_game("hanabi"), 3_000_000, 2)
    for thousands in (1, 137, 3000):
        measured = explainer("measured_rtp")(thousands=thousands, seed=2).figures["measured"]
        assert measured == pytest.approx(pays[: 1000 * thousands].mean(), abs=1e-8)


def test_more_rounds_extend_the_line_within_still_axes():
    def run(view):
        line = next(mark for mark in view.charts[0]._data["marks"] if mark["color"] == "orange")
        return list(zip(line["x"], line["y"], strict=True))

    short, long = (explainer("measured_rtp")(thousands=n) for n in (137, 3000))
    *before, _ = run(short)
    assert run(long)[: len(before)] == before
    up = long.charts[0]._data["y"]
    assert short.charts[0]._data["y"] == up
    assert all(up["low"] < y < up["high"] for _, y in run(long))


def test_the_measurement_opens_inside_its_band():
    figures = explainer("measured_rtp")().figures
    assert abs(figures["measured"] - figures["rtp"]) < figures["margin"] / 100


def test_answers_from_rounded_figures_are_accepted():
    questions = [q for q, _ in chapters.run("hanabi").drawn if isinstance(q, Question)]
    right = ["1 in 50,000", "39.4%", "36.6%", "13.81", "13.38%", "19.08", "5.99 billion"]
    wrong = ["1 in 49,000", "39%", "37.5%", "14", "13.3%", "19", "5.5 billion"]
    for question, good, bad in zip(questions, right, wrong, strict=True):
        assert question.check(good)[0] and not question.check(bad)[0], good


def test_lower_caps_of_a_game_small_enough_to_work_by_hand():
    reel = Reel(["bell", "blank"], weights=[1, 3])
    game = Slot(rows=1, bet=1, reels=[reel], lines=[[0]], pays={"bell": {1: 2.5}})
    assert lower_caps(game, 3) == [(1, 0.625), (0.25, 0.375), (0.25, 0.125), (0, 0)]
    with pytest.raises(InputError, match="highest cap"):
        lower_caps(game, -1)


def test_lower_caps_agree_with_capping_every_pay():
    game = load_game("hanabi")
    pays, (reach, cut) = round_pays(game).distribution, lower_caps(game)[100]
    assert reach == pytest.approx(pays.at_least(100))
    assert cut == pytest.approx(pays.mean() - pays.map(lambda pay: min(pay, 100)).mean())


@pytest.fixture(scope="module")
def models():
    return SimpleNamespace(**chapters.run("hanabi").names)


@pytest.mark.parametrize("weight", [1, 2, 12])
def test_the_models_of_the_bag_equal_the_library(models, weight):
    game = load_game("hanabi").with_weight("matsuri", weight)
    assert models.bag_returns(game.reels[0].row_weights(0, game.rows)) == returns(game)
    for k in range(16):
        assert models.coats_chance(k, weight) == pytest.approx(game.scatters().chance(k))


def test_the_model_of_a_line_equals_the_library(models):
    by_line = spin_returns(load_game("hanabi")).by_line
    assert [models.line_average(line) for line in range(10)] == list(by_line)


@pytest.mark.parametrize(
    ("spins", "retrigger", "limit"), [(10, 4, 22), (3, 0, 40), (20, 4, 5), (1, 1, 40)]
)
def test_the_models_of_the_free_spins_equal_the_library(models, spins, retrigger, limit):
    rules = FreeSpins(3, spins, retrigger, limit, [1, 2, 5])
    found = returns(replace(load_game("hanabi"), free_spins=rules))
    one_spin = found.base.total
    trigger = found.base.trigger

    chances = models.played_chances(rules, trigger)
    worth = models.spins_worth(map(rules.multiplier, range(limit)), chances)
    assert (sum(chances), worth) == pytest.approx(feature_means(rules, trigger))
    assert models.round_rtp(one_spin, trigger, worth) == pytest.approx(found.total)
    free = models.back_from_free_spins(one_spin, trigger, worth)
    assert free == pytest.approx(found.feature)
    assert models.coins_kept(one_spin, free) == pytest.approx(100 * (1 - found.total))


def test_the_give_or_take_holds_19_runs_in_20(models):
    runs = NormalDist(0, 3.95 / 3_000_000**0.5)
    assert models.give_or_take(3.95, 3_000_000) == pytest.approx(runs.inv_cdf(0.975), rel=1e-4)


def test_choosing_a_symbol_never_gives_it_another_symbols_weight():
    bag = explainer("symbol_weights")
    for symbol, weight in load_game("hanabi").reels[0].row_weights(0, 3).items():
        assert bag(symbol=symbol).figures == bag().figures
        assert bag(symbol=symbol, extra=1).figures == bag(**{symbol: weight + 1}).figures
