"""The chapter on rigging: its mathematics by second methods, and its reading of pasted results."""

import csv
import itertools
import math
from fractions import Fraction
from random import Random
from types import SimpleNamespace

import numpy as np
import pytest
from scipy import stats

from book.tools import chapters
from gamemath import InputError, crash, evidence, session
from gamemath._views.preview import Preview
from gamemath.explore import Note, histories
from gamemath.files.results import read_results

CASES = list(itertools.product([1, 2, 7, 60, 500, 100_000], [1.01, 1.1, 2, 100], [0.8, 0.97, 1]))


@pytest.fixture(scope="module")
def cards():
    return {explainer.name: explainer for explainer, _ in chapters.explainers("rigged")}


@pytest.mark.parametrize(("n", "target", "rtp"), CASES)
def test_the_test_agrees_with_scipy(n, target, rtp):
    count = stats.binom(n, rtp / target)
    for k in {0, n, *(int(count.ppf(level)) for level in (1e-9, 0.05, 0.5, 0.99))}:
        assert evidence.p_value(k, n, target, rtp) == pytest.approx(count.cdf(k), 1e-8, 1e-300)
        assert evidence.count_chances([k], n, target, rtp) == pytest.approx([count.pmf(k)])
        fit = target * np.array(stats.binomtest(k, n).proportion_ci())
        assert evidence.rtps_that_fit(k, n, target) == pytest.approx(fit, abs=1e-7)
    assert evidence.usual_counts(n, target, rtp) == count.interval(0.95)
    cutoff = evidence.cutoff(n, target, rtp)
    assert count.cdf(cutoff) <= 0.05 < count.cdf(cutoff + 1)
    caught = stats.binom.cdf(cutoff, n, 0.79 / target)
    assert evidence.power(n, target, rtp, 0.79) == pytest.approx(caught)


def test_sure_things():
    assert [evidence.p_value(k, 5, 1, 1) for k in (4, 5)] == [0, 1]
    assert evidence.p_value(0, 5, 2, 0) == 1
    assert evidence.usual_counts(5, 1, 1) == (5, 5) and evidence.usual_counts(5, 2, 0) == (0, 0)


@pytest.mark.parametrize(("target", "real"), [(1.1, 0.9), (1.1, 0.96), (2, 0.9), (2, 0.96)])
def test_the_estimated_rounds_give_about_the_promised_power(target, real):
    """The count is whole, so the exact power is a sawtooth that crosses 80% near the estimate."""
    n = evidence.rounds_needed(target, 0.97, real)
    fewer, more = (evidence.power(round(n * share), target, 0.97, real) for share in (0.8, 1.2))
    assert fewer < 0.8 < more


@pytest.mark.parametrize(
    ("target", "real"), [(1.1, 0.9), (1.1, 0.8), (2, 0.9), (1.01, 0.96), (9, 0.8), (5, 0.95)]
)
def test_the_fewest_rounds_are_the_first_with_the_power(target, real):
    n = np.arange(1, evidence.fewest_rounds(target, 0.97, real) + 1)
    cutoffs = stats.binom.ppf(0.05, n, 0.97 / target) - 1
    assert list(n[stats.binom.cdf(cutoffs, n, real / target) >= 0.8]) == [n[-1]]


def test_a_tiny_p_value_is_not_called_never(cards):
    low = " ".join(f"{1 + Random(n).random() / 20:.4f}x" for n in range(2000))
    for view in (
        cards["history"](results=low),
        cards["score"](
            calls="1.99x " * 200, crashes=" ".join(f"{2 + n / 50}x" for n in range(200))
        ),
    ):
        assert "almost 0" in repr(view) and "never" not in view._figures_html()


def test_two_stakes_in_hand_can_both_be_placed(cards):
    figures = cards["bonus"](multiple=1, stake=1000).figures
    assert (figures["short"], figures["broke"]) == pytest.approx((0, 0.515**2))


def test_false_alarms_agree_with_simulated_histories():
    targets, tries = [1.1, 1.2, 1.5, 2, 3, 10], 20_000
    points = 0.97 / (1 - np.random.default_rng(1).random((tries, 200)))
    fails = [stats.binom.cdf((points >= m).sum(1), 200, 0.97 / m) <= 0.05 for m in targets]
    seen = np.logical_or.accumulate(fails).mean(1)
    four_errors = 4 * 0.5 / math.sqrt(tries)
    assert evidence.false_alarms(200, targets, 0.97) == pytest.approx(seen, abs=four_errors)


def test_bayes_rule_counts_a_crowd():
    real, lucky = 10, 990 * Fraction(97, 120) ** 5
    assert evidence.posterior(0.01, 1, Fraction(97, 120) ** 5) == real / (real + lucky)


def test_lucky_calls_agree_with_every_pattern_of_hits():
    calls, chances = [1.2, 1.5, 2, 10], [0.0] * 5
    for hits in itertools.product([0, 1], repeat=4):
        each = (0.97 / m if hit else 1 - 0.97 / m for m, hit in zip(calls, hits, strict=True))
        chances[sum(hits)] += math.prod(each)
    assert list(evidence.lucky_calls(calls, 0.97).chances) == pytest.approx(chances)


@pytest.mark.parametrize("rtp", [0.8, 0.97, 1])
@pytest.mark.parametrize("multiple", [0, 1, 2, 30])
@pytest.mark.parametrize("stake", [1, 70, 100, 2000, 3000])
def test_going_broke_agrees_with_the_hitting_time_theorem(rtp, multiple, stake):
    terms = evidence.bonus(1000, 1000, multiple, stake, rtp)
    ruin = session.ruin_chance(crash.bet(2, rtp), Fraction(2000, stake), terms.rounds)
    assert terms.broke() == pytest.approx(ruin, abs=1e-9)


@pytest.mark.parametrize(
    "call",
    [
        lambda: evidence.p_value(6, 5, 2, 0.97),
        lambda: evidence.p_value(1, 5, 0.5, 0.97),
        lambda: evidence.power(0, 2, 0.97, 0.9),
        lambda: evidence.power(10, 2, 97, 90),
        lambda: evidence.rounds_needed(2, 0.97, 0.97),
        lambda: evidence.false_alarms(10, [2, 1.5], 0.97),
        lambda: evidence.posterior(0, 1, 0),
        lambda: evidence.lucky_calls([], 0.97),
        lambda: evidence.bonus(100, 100, 30, 0, 0.97),
        lambda: read_results([1.05]),
    ],
)
def test_bad_arguments_are_explained(call):
    with pytest.raises(InputError):
        call()


def answer(view, wording):
    """The hidden control's setting, once the button or option with this wording is taken."""
    (preview,) = [part for part in view._parts if isinstance(part, Preview)]
    for decision, before in preview._menus():
        for value, words in decision.options.items():
            if words.startswith(wording):
                return {preview.control: before + value}
    raise LookupError(wording)


def test_an_answer_holds_for_its_own_text_only(cards):
    table, history = "Stake,Left,Right\n10,1.50,1.05\n20,2.00,2.31", cards["history"]
    asked = history(results=table)
    assert "Which numbers" in repr(asked) and "20 | 2.00 | 2.31" in repr(asked)
    assert not asked.figures
    assert history(results=table, **answer(asked, "Right")).figures["reached"] == 1
    assert not history(results=table + "\n5,3.00,4.00", **answer(asked, "Right")).figures


def test_a_choice_that_an_older_release_kept_is_asked_again(cards):
    table = "Cash out,Crash\n1.50,1.05\n2.00,2.31"
    asked = cards["history"](results=table, column="1/2")
    assert not asked.figures and "choose again" in repr(asked)
    assert cards["history"](results=table, **answer(asked, "Cash out")).figures["reached"] == 2


@pytest.mark.parametrize(
    ("target", "reached", "p"), [(1.1, 10_316, 0.923698), (2, 5691, 0.787231), (10, 1149, 0.732509)]
)
def test_a_real_history(outside, cards, target, reached, p):
    text = (outside / "bc-crash.csv").read_text("utf-8")
    recorded = [float(row[1][:-1]) for row in list(csv.reader(text.splitlines()))[1:]]
    assert list(read_results(text).values) == recorded
    figures = cards["history"](results=text, rtp=0.99, target=target).figures
    assert (figures["rounds"], figures["reached"]) == (11_412, reached)
    assert figures["p_value"] == pytest.approx(p, abs=5e-7)


def test_the_example_is_never_mixed_with_a_readers_results(cards):
    card = cards["history"]
    assert card.controls["results"].private
    view = card(results=card.controls["results"].start + "\n1.10x 1.09x")
    assert (view.figures["rounds"], view.figures["reached"]) == (2, 1)


def said(parts):
    return [part.text if isinstance(part, Note) else part for part in parts]


@pytest.mark.parametrize(
    ("text", "values", "first"),
    [
        ("Ours\n1.5x 2x\n3x 4x\n", (1.5, 2, 3, 4), "our made-up example"),
        ("Ours\n1.5x 2x\n3x 4x\n5x", (5,), "left out"),
        ("Ours\n5x", (5,), "Read 1 result"),
    ],
)
def test_a_reader_is_told_what_became_of_the_example(text, values, first):
    read, _, doubts = histories.read_history(text, "", "Ours\n1.5x 2x\n3x 4x")
    assert read == values and first in said(doubts)[0]


def test_part_of_the_example_is_never_counted():
    with pytest.raises(InputError, match="include some of our example"):
        histories.read_history("3x 4x\n5x", "", "Ours\n1.5x 2x\n3x 4x")


def test_an_empty_box_is_not_taken_for_the_example(cards):
    with pytest.raises(InputError, match="No results"):
        cards["history"](results=" ")


@pytest.mark.parametrize(
    ("reached", "rounds", "color", "words"),
    [
        (429, 500, "blue", "does not show that the game is honest"),
        (
            428,
            500,
            "orange",
            "is 4.6%: an honest game gives this few, or fewer, that often. "
            "That fails the test, narrowly.",
        ),
        (425, 500, "orange", "That fails the test. It may be luck"),
        (0, 500, "orange", "almost 0"),
        (500, 500, "blue", "found no shortfall"),
        (0, 1, "gold", "no count could fail"),
    ],
)
def test_the_verdict(reached, rounds, color, words):
    *doubts, last = histories.verdict(reached, rounds, 1.1, 0.97)
    assert last.color == color and words in last.text
    assert ("low rounds were left out" in said(doubts)[-1]) == (reached == 500)


def test_a_predictors_calls_are_scored(cards):
    score = cards["score"]
    view = score(calls="2x 2x", crashes="2.00x 1.99x", rtp=1)
    assert view.figures == pytest.approx({"right": 1, "expected": 1, "p_value": 0.75})
    assert "example" not in repr(view) and "made-up example" in repr(score())
    for calls, asked in [("2x 3x", "2 and 10 numbers"), ("1x " * 10, "predicts nothing")]:
        with pytest.raises(InputError, match=asked):
            score(calls=calls)


def test_a_call_may_never_change(cards):
    crashes = "2.5 1.2 3.1 1.0 1.9 7.4 1.3 2.0 1.1 5.5 1.6 1.4"
    for calls in ("2x", "2x " * 12, "2.00\n" * 12):
        assert cards["score"](calls=calls, crashes=crashes).figures["right"] == 5


def test_the_scorer_asks_what_a_history_would(cards):
    score, lists = cards["score"], {"calls": "2x", "crashes": "game,crash\n7,127\n8,212"}
    asked = score(**lists)
    assert not asked.figures and "Rounds. These numbers are unlike" in repr(asked)
    assert score(**lists, **answer(asked, "1.27")).figures["right"] == 1
    mixed = score(calls="2x")
    assert not mixed.figures and "still our made-up example" in repr(mixed)
    assert score(calls="2x", **answer(mixed, "Use it")).figures["right"] == 4


@pytest.mark.parametrize(
    ("terms", "demanded"),
    [
        ({"multiple": 17.5}, 35_000),
        ({"multiple": 70}, 140_000),
        ({"deposit": 0}, 30_000),
        ({"deposit": 25_000, "extra": 25_000}, 1_500_000),
    ],
)
def test_the_bonus_takes_the_terms_of_real_offers(cards, terms, demanded):
    figures = cards["bonus"](**terms).figures
    assert (figures["demanded"], figures["cost"]) == pytest.approx((demanded, 0.03 * demanded))


def test_the_hundred_players_agree_with_the_reflection_principle(cards):
    mirrored = evidence.bonus(1000, 0, multiple=50, stake=50, rtp=0.97).broke()
    assert cards["honest_game"](rounds=1000).figures["broke"] == pytest.approx(mirrored)


def test_pasted_markup_stays_text(cards):
    view = cards["history"](results="<img src=x onerror=alert()>\n1.05x")
    assert "<img" not in "".join(part._html() for part in view._parts)


@pytest.fixture(scope="module")
def models():
    return SimpleNamespace(**chapters.run("rigged").names)


@pytest.mark.parametrize("target", [1.01, 2, 5])
def test_the_models_of_real_rounds_equal_the_library(models, target):
    assert models.rule_chance(target) == pytest.approx(crash.reach(target, 0.99))
    fewest, most = evidence.usual_counts(200, target, 0.99)
    assert models.usual_shares(200, target) == (fewest / 200, most / 200)
    as_long = session.streak_chance(1 - crash.reach(target, 0.99), 3, 50)
    assert models.run_chance(3, 50, target) == pytest.approx(as_long)


def test_a_result_equal_to_the_target_has_reached_it(models):
    results = [1.5, 2, 1, 1.99, 3, 1, 1, 1.2]
    assert models.share_reached(sorted(results), 2) == 2 / 8
    assert models.worst_run(results, 2) == range(5, 8)


@pytest.mark.parametrize(("prior", "call", "hits"), [(0.01, 1.2, 5), (0, 5, 30), (0.1, 2, 0)])
def test_the_model_of_the_predictor_equals_the_library(models, prior, call, hits):
    by_luck = models.useless_app_hits(call, hits)
    assert by_luck == pytest.approx(crash.reach(call, 0.97) ** hits)
    is_real = models.real_given_hits(prior, models.real_app_hits(hits), by_luck)
    assert is_real == pytest.approx(evidence.posterior(prior, 1, by_luck))


@pytest.mark.parametrize(
    "offer", [(1000, 1000, 30, 100, 0.97), (1000, 1000, 1.1, 100, 1), (0, 33.3, 17.5, 11.1, 0.8)]
)
def test_the_model_of_the_bonus_equals_the_library(models, offer):
    assert vars(models.bonus_terms(*offer)) == pytest.approx(vars(evidence.bonus(*offer)))


@pytest.mark.parametrize(
    ("terms", "shown"),
    [
        ({}, "67%"),
        ({"multiple": 200, "rtp": 0.8}, "over 99.99%"),
        ({"multiple": 200, "rtp": 0.8, "stake": 10}, "over 99.99%"),
        ({"deposit": 0, "extra": 10}, "100%"),
    ],
)
def test_the_bonus_writes_its_two_chances_alike(cards, terms, shown):
    text = repr(cards["bonus"](**terms))
    assert f"Lose it all: {shown}" in text and f"Cannot play them all: {shown}" in text
