"""Betting plans: against values worked out independently, and against playing every path."""

import itertools
import math
import sys
from collections import Counter
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from book.tools import chapters
from gamemath import Distribution, InputError, crash, session
from gamemath.files import load_game
from gamemath.session import Plan
from gamemath.slot.counting import round_pays

RED = Distribution.from_weights({2: 18, 0: 19})
ONE_NUMBER = Distribution.from_weights({36: 1, 0: 36})
BY_HAND = Plan(None, lambda memory, money: 1, lambda memory, pay, money: None)


@pytest.fixture(params=["with numpy", "without"])
def either(request, monkeypatch):
    if request.param == "without":
        monkeypatch.setitem(sys.modules, "numpy", None)


@pytest.mark.parametrize(
    ("plan", "rounds", "goal", "expected"),
    [
        (session.flat(), 50, 150, (0.369458, 1.351351, 50, 50)),
        (BY_HAND, 50, 150, (0.369458, 1.351351, 50, 50)),
        (session.martingale(limit=50), 50, 150, (0.635318, 4.024029, 148.889074, 49.793987)),
        (session.dalembert(), 50, 150, (0.613102, 5.763847, 213.262343, 48.982042)),
        (session.fibonacci(), 50, 150, (0.792840, 3.116563, 115.312847, 48.516418)),
        (session.paroli(), 50, 150, (0.409056, 2.270066, 83.992430, 49.996406)),
        (session.labouchere(), 16, None, (0.844202, 1.918536, 70.985834, 7.410258)),
    ],
)
def test_the_classic_plans(plan, rounds, goal, expected, either):
    played = session.play(RED, plan, 100, rounds, limit=50, goal=goal)
    found = played.net.above(0), -played.net.mean(), played.staked, played.length.mean()
    assert found == pytest.approx(expected, abs=1e-6)


def test_playing_to_the_end():
    steady = session.play(RED, session.flat(10), 100, goal=500)
    assert steady.net.above(0) == pytest.approx(((19 / 18) ** 10 - 1) / ((19 / 18) ** 50 - 1))
    assert steady.length.mean() == pytest.approx(274.755, abs=5e-4)
    bold = session.play(RED, session.bold(500), 100, goal=500)
    assert bold.net.above(0) == pytest.approx(326_592 / 1_757_197, rel=1e-12)


def test_the_best_chance():
    assert session.best_chance(RED, 100, 500) == pytest.approx(326_592 / 1_757_197, rel=1e-11)
    assert session.best_chance(ONE_NUMBER, 100, 500) == pytest.approx(0.191658, abs=5e-7)
    assert session.best_chance(crash.bet(2, rtp=1), 100, 500) == pytest.approx(0.2)
    assert [session.best_chance(RED, money, 5) for money in (0.5, 5, 6)] == [0, 1, 1]


@pytest.mark.parametrize("bet", [RED, crash.bet(3), Distribution({0: 0.5, 1: 0.2, 2: 0.2, 4: 0.1})])
def test_the_best_chance_is_that_of_the_best_of_all_plans(bet):
    def chance(stakes):
        plan = Plan(None, lambda _, money: stakes[money - 1], lambda *_: None)
        return session.play(bet, plan, 2, goal=6).net.above(0)

    every_plan = itertools.product(*(range(1, min(money, 3) + 1) for money in range(1, 6)))
    assert session.best_chance(bet, 2, 6, limit=3) == pytest.approx(max(map(chance, every_plan)))


BETS = [RED, crash.bet(1.5), Distribution({0: 0.5, 0.5: 0.1, 1: 0.2, 3: 0.15, 9: 0.05})]
CLASSICS = [session.flat, session.martingale, session.dalembert, session.fibonacci, session.paroli]


@given(
    st.sampled_from(BETS),
    st.sampled_from([*CLASSICS, session.labouchere]),
    st.integers(1, 3),
    st.sampled_from([0.5, 1, 2.5, 6, 30]),
    st.integers(0, 4),
    st.sampled_from([None, 2]),
    st.sampled_from([None, 6, 7.25]),
)
def test_the_walk_equals_following_every_path(bet, make, first, bankroll, rounds, limit, goal):
    ends, lengths, plan = Counter(), Counter(), make(first)
    for path in itertools.product(bet.items(), repeat=rounds):
        money = session.follow(plan, [pay for pay, _ in path], bankroll, limit=limit, goal=goal)
        chance = math.prod(p for _, p in path)
        ends[money[-1] - money[0]] += chance
        lengths[len(money) - 1] += chance
    played = session.play(bet, plan, bankroll, rounds, limit=limit, goal=goal)
    assert dict(played.net.items()) == pytest.approx(dict(ends))
    assert dict(played.length.items()) == pytest.approx(dict(lengths))
    assert played.net.mean() == pytest.approx((bet.mean() - 1) * played.staked, abs=1e-12)


@pytest.mark.parametrize("bet", BETS)
@pytest.mark.parametrize(("rounds", "goal"), [(60, None), (300, 12), (None, 9.5)])
def test_the_twin_for_flat_stakes_equals_the_walk(bet, rounds, goal, either):
    quick, plain = (session.play(bet, p, 4.5, rounds, goal=goal) for p in (session.flat(), BY_HAND))
    for one, other in ((quick.net, plain.net), (quick.length, plain.length)):
        for outcome in {*one.outcomes[:200], *other.outcomes[:200]}:
            assert one.chance(outcome) == pytest.approx(other.chance(outcome), abs=1e-13)
    assert quick.staked == pytest.approx(plain.staked, rel=1e-11)


def test_a_slots_pays():
    pays = round_pays(load_game("hot-roll")).distribution
    ruin = session.ruin_chance(pays, 3, 6)
    played = session.play(pays, BY_HAND, 3, 6, goal=8)  # from 8, nobody is ruined in time
    assert ruin == pytest.approx(played.net.below(-2), rel=1e-11)
    # So long a row is convolved by Fourier transform, and the rule of the price still holds.
    long = session.play(pays, session.flat(), 50, 12)
    assert long.net.mean() == pytest.approx(12 * (pays.mean() - 1), rel=1e-8)


def test_the_plan_is_asked_about_each_state_once():
    asked = Counter()
    plan = Plan(0, lambda *state: asked.update([state]) or 1, lambda *_: 0)
    session.play(RED, plan, 5, 100, goal=10)
    assert asked == {(0, money): 1 for money in range(1, 10)}


def test_simulated_players_follow_the_plan_that_is_counted():
    plan, table = session.dalembert(), {"limit": 50, "goal": 150}
    paths = session.paths(RED, plan, 100, 50, players=2000, seed=1, **table)
    assert sum(path[-1] > 100 for path in paths) / 2000 == pytest.approx(0.613102, abs=0.035)
    shorter = session.paths(RED, plan, 100, 20, players=2000, seed=1, **table)
    assert shorter == [path[:21] for path in paths]


def test_a_memory_gives_the_largest_fall():
    def falls(pays):
        money = list(itertools.accumulate((pay - 1 for pay in pays), initial=0))
        return max(
            peak - now for peak, now in zip(itertools.accumulate(money, max), money, strict=True)
        )

    plan = Plan(0, lambda fall, _: int(fall < 3), lambda fall, pay, _: max(0, fall + 1 - pay))
    paths = itertools.product([0, 2], repeat=10)
    expected = Fraction(sum(falls(pays) >= 3 for pays in paths), 2**10)
    played = session.play(crash.bet(2, rtp=1), plan, 100, 11)
    assert played.length.at_most(10) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("stake", "after", "rounds", "message"),
    [
        (lambda *_: -1, lambda *_: 0, 5, "With 100 in hand, the plan's stake is -1"),
        (lambda *_: 1.5, lambda *_: 0, 5, "stake is 1.5. Use a whole number"),
        (lambda *_: None, lambda *_: 0, 5, "stake is 'None'"),
        (lambda *_: 1, lambda *_: [], 5, "not hashable. Use a number or a tuple"),
        (lambda *_: 1, lambda memory, pay, _: (*memory, pay), 99, "Lower the rounds"),
        (lambda *_: 1, lambda *_: (), None, "Give rounds="),
    ],
)
def test_a_bad_plan_is_refused(stake, after, rounds, message):
    with pytest.raises(InputError, match=message):
        session.play(RED, Plan((), stake, after), 100, rounds)


def test_the_chapters_cards():
    cards = {explainer.name: explainer for explainer, _ in chapters.explainers("systems")}
    figures = [
        cards["systems"](system=name).figures
        for name in cards["systems"].controls["system"].options
    ]
    assert [round(each["ahead"], 2) for each in figures] == [0.37, 0.41, 0.61, 0.64, 0.79]
    for each in [*figures, cards["own_system"]().figures]:
        assert each["loss_per_100"] == pytest.approx(100 / 37)
    assert cards["ceiling"]().figures["best"] == pytest.approx(0.191658, abs=5e-7)
    dots = list(cards["one_line"](edge=0.04).charts[0]._points())
    assert all(lost == pytest.approx(0.04 * staked) for _, staked, lost in dots)
