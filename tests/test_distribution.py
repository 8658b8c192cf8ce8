import dataclasses
import itertools
import math
from collections import Counter
from decimal import Decimal
from fractions import Fraction as F
from random import Random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gamemath import Distribution, InputError, exact, fairdrum, slot
from gamemath.slot import counting

weights = st.dictionaries(st.integers(-9, 9), st.integers(1, 4), min_size=1, max_size=4)


def spelled_out(table):
    return sorted(x for x, w in table.items() for _ in range(w))


@pytest.mark.parametrize("typed", [1.1, "1.1", " 11/10 ", "110%", Decimal("1.1"), np.float64(1.1)])
def test_decimals_are_read_as_typed(typed):
    assert exact(typed) == F(11, 10)


@pytest.mark.parametrize("typed", ["", "two", "1/0", "1,5", "1e999999999", math.nan, None, True])
def test_what_is_not_a_number_is_named(typed):
    why = {"": "empty", "1,5": "'1,5'. Use a point"}.get(typed, ".*not a number")
    with pytest.raises(InputError, match=f"The target is {why}"):
        exact(typed, "The target")


@given(weights, st.integers(-9, 9))
def test_summaries_equal_a_count(table, x):
    d, listed = Distribution.from_weights(table), spelled_out(table)
    n = len(listed)
    assert d.mean() == F(sum(listed), n)
    assert d.variance() == F(sum(v * v for v in listed), n) - d.mean() ** 2
    assert d.at_least(x) == F(sum(v >= x for v in listed), n) == 1 - d.below(x)
    assert d.above(x) == F(sum(v > x for v in listed), n) == 1 - d.at_most(x)
    assert d.chance(x) == F(listed.count(x), n)
    assert [d.quantile(F(k + 1, n)) for k in range(n)] == listed


@given(weights, st.integers(0, 3))
def test_sums_equal_brute_force(table, draws):
    totals = map(sum, itertools.product(spelled_out(table), repeat=draws))
    assert Distribution.from_weights(table).sum_of(draws) == Distribution.uniform(totals)


def test_map_merges_and_mixture_weighs():
    die = Distribution.uniform(range(1, 7))
    assert die.map(lambda x: x % 2) == Distribution({0: 0.5, 1: 0.5})
    mixed = Distribution.mixture([(die, 0.6), (Distribution({6: 1}), 0.4)])
    assert (mixed.chance(6), mixed.chance(1), mixed.is_exact) == (F(1, 2), F(1, 10), True)


def test_rounded_chances_stay_floats():
    thirds = Distribution({0: 1 / 3, 1: 2 / 3})
    assert not thirds.is_exact
    assert not thirds.plus(Distribution({1: 1})).is_exact
    assert thirds.mean() == pytest.approx(2 / 3)


def test_it_cannot_be_changed():
    coin = Distribution({0: 0.5, 1: 0.5})
    with pytest.raises(dataclasses.FrozenInstanceError):
        coin.outcomes = (2, 3)
    assert {coin, Distribution.uniform([1, 0])} == {coin}


def test_samples_follow_the_seed_and_the_chances():
    d = Distribution({0: 0.2, 1: 0.5, 5: 0.3})
    assert d.sample(8, rng=1) == d.sample(8, rng=Random(1)) == [0, 5, 5, 1, 1, 1, 1, 5]
    counts = Counter(d.sample(20_000, rng=2))
    assert [counts[x] / 20_000 for x in (0, 1, 5)] == pytest.approx([0.2, 0.5, 0.3], abs=0.012)


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: Distribution({0: 0.5, 1: 0.6}), "add up to 1.1"),
        (lambda: Distribution({0: -0.5, 1: 1.5}), "chance of 0 is -0.5"),
        (lambda: Distribution({}), "add up to 0"),
        (lambda: Distribution.from_weights({1: 0}), "weights add up to 0"),
        (lambda: Distribution.from_floats({1: math.nan}), "chance of 1 is nan"),
        (lambda: Distribution({1: 1}).quantile(2), "from 0 to 1"),
        (lambda: Distribution.uniform(range(3000)).sum_of(1000), "too many outcomes"),
    ],
)
def test_bad_input(make, message):
    with pytest.raises(InputError, match=message):
        make()


def test_a_thousand_dice_are_added_exactly():
    total = Distribution.uniform(range(1, 7)).sum_of(1000)
    assert total.is_exact and len(total.outcomes) == 5001
    assert total.chance(1002) == F(math.comb(1001, 2), 6**1000)


@settings(max_examples=15)
@given(
    st.dictionaries(
        st.fractions(-3, 3, max_denominator=3), st.integers(1, 9), min_size=2, max_size=4
    ),
    st.integers(20, 30),
)
def test_a_long_sum_equals_adding_one_draw_at_a_time(weights, draws):
    exactly = Distribution.from_weights(weights)
    floats = slow = Distribution.from_floats(dict(exactly.items()))
    for _ in range(draws - 1):
        slow = slow.plus(floats)
    for quick in (exactly.sum_of(draws), floats.sum_of(draws)):
        assert quick.outcomes == slow.outcomes
        assert list(map(float, quick.chances)) == pytest.approx(slow.chances, rel=1e-11, abs=0)


def test_it_meets_numpy_and_scipy():
    bet = Distribution({0: "1/2", 0.5: "1/4", 3: "1/4"})
    outcomes, chances = bet.to_numpy()
    assert (outcomes.dtype, outcomes @ chances) == (float, 0.875)
    assert (bet.to_scipy().sf(0.5), bet.to_scipy().var()) == (0.25, bet.variance())
    assert bet.given(lambda pay: pay > 0) == Distribution({0.5: "1/2", 3: "1/2"})
    draws = bet.sample(40_000, np.random.default_rng(1))
    assert draws.mean() == pytest.approx(0.875, abs=4 * bet.std_dev() / 200)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: Distribution([0.5, 0.5]), "Pair each outcome with its chance"),
        (lambda: Distribution({1: 1}).given(lambda x: x > 1), "No outcome passes"),
        (lambda: Distribution({1: 1}).plus(1), r"use \+"),
        (lambda: slot.rtp("hot-roll"), "load_game"),
        (lambda: slot.play("hot-roll", int), "load_game"),
        (lambda: counting.round_pays("hanabi"), "load_game"),
        (lambda: fairdrum.long_run(500), "Rules"),
    ],
)
def test_the_wrong_kind_of_thing_is_named(call, message):
    with pytest.raises(InputError, match=message):
        call()


def test_arithmetic_works_on_independent_draws():
    die, bet = Distribution.uniform(range(1, 7)), Distribution({0: 0.5175, 2: 0.4825})
    assert bet - 1 == Distribution({-1: 0.5175, 1: 0.4825}) == -(1 - bet)
    assert bet * 50 == 50 * bet == bet / 0.02 == Distribution({0: 0.5175, 100: 0.4825})
    assert bet + bet == sum([bet, bet]) == 2 @ bet == bet.sum_of(2) != 2 * bet
    assert 36 * abs(die - die).chance(1) == 10 and 36 * (die * die).chance(12) == 4
    assert (die % 2).mean() == 0.5 and (die // 3).outcomes == (0, 1, 2)
    assert 6 * (die**2).mean() == 91 and (1 / die) == die**-1 and 6 * (2**die).mean() == 126
    assert 4 * (die @ die).mean() == 49 and (bet * 1.1).is_exact


def test_arithmetic_that_cannot_be_done_is_explained():
    bet = Distribution({0: 0.5, 2: 0.5})
    for attempt, message in [
        (lambda: 1 / bet, "divide by 0"),
        (lambda: bet + "1", "Use a number or a distribution"),
        (lambda: bet @ 3, "3 @ bet"),
    ]:
        with pytest.raises(InputError, match=message):
            attempt()


def test_outcomes_of_any_kind():
    reel = Distribution([("bell", 0.25), ("7", 0.25), ("bell", 0.25), (3, 0.25)])
    assert reel.chance("bell") == 0.5 and reel.chance("7") == 0.25 and reel.chance(7) == 0
    assert reel == Distribution.from_weights([(3, 1), ("7", 1), ("bell", 2)])
    pairs = reel.map(lambda a: reel.map(lambda b: (a, b)))
    assert pairs.chance(("bell", "7")) == 0.125 and len(pairs.outcomes) == 9
    assert pairs.map(lambda pair: pair[0] == pair[1]).chance(True) == 0.375
    assert set(reel.sample(50, 1)) == {"bell", "7", 3} and "bell" in reel._repr_html_()
    assert Distribution([(5, 0.1), (0, 0.8), (5, 0.1)]) == Distribution({"5": 0.2, 0: 0.8})
    for needs_numbers in (
        reel.mean,
        reel.median,
        reel.to_numpy,
        lambda: reel + 1,
        lambda: 2 @ reel,
    ):
        with pytest.raises(InputError, match="needs numbers, but one outcome is '7'"):
            needs_numbers()
    with pytest.raises(InputError, match="Use a tuple"):
        reel.map(lambda x: [x])


def test_rounded_chances_move_no_median_and_spoil_no_sum():
    assert Distribution(dict.fromkeys(range(1, 13), 1 / 12)).median() == 6
    assert Distribution(dict.fromkeys(range(3), 0.3333333333)).sum_of(20).mean() == pytest.approx(
        20
    )


def test_a_logarithm_is_not_passed_off_as_exact():
    logs = Distribution.uniform(range(1, 7)).map(math.log)
    assert not logs.is_exact and logs.outcomes[1] == math.log(2)
    assert logs.chance(math.log(2)) == pytest.approx(1 / 6)
    assert logs.sum_of(3).mean() == pytest.approx(math.log(720) / 2)
    assert Distribution.uniform([1, 3]).map(lambda x: x * 0.1).is_exact


def test_what_would_hang_is_refused():
    die = Distribution.uniform(range(1, 7))
    for call in (lambda: die**10**10, lambda: Distribution.uniform(range(1, 1001)) @ die):
        with pytest.raises(InputError, match=r"smaller power|fewer draws"):
            call()


def test_a_plot_leaves_out_tails_that_cannot_be_seen():
    from matplotlib.figure import Figure

    heads = Distribution.uniform([0, 1]).sum_of(400).plot(Figure().gca()).lines[0].get_xdata()
    assert 150 < min(heads) < 170 and 230 < max(heads) < 250
    named = Distribution.uniform(["H", "T"]).plot(Figure().gca())
    assert list(named.lines[0].get_xdata()) == ["H", "T"]
