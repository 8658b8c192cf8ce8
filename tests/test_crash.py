import itertools
from collections import Counter
from fractions import Fraction as F

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gamemath import InputError, crash, session

targets = st.integers(100, 500_000).map(lambda cents: F(cents, 100))


@given(targets, targets, st.integers(0, 10))
def test_no_target_or_split_changes_the_return(a, b, tenths):
    assert crash.bet(a).mean() == F(193, 200)
    assert crash.bet(a).variance() == F(193, 200) * a - F(193, 200) ** 2
    if a != b:
        assert crash.split_bet({a: F(tenths, 10), b: 1 - F(tenths, 10)}).mean() == F(193, 200)


def test_simulated_rounds_follow_the_model():
    points = np.array(crash.crash_points(200_000, seed=3))
    assert points.max() == 5000
    for target in (1, 2, 10):
        assert (points >= target).mean() == pytest.approx(0.965 / target, abs=0.004)
    pays = (points >= 2) * 1 + (points >= 10) * 5
    assert pays.std() == pytest.approx(crash.split_bet({2: 0.5, 10: 0.5}).std_dev(), rel=0.02)


@given(st.integers(1, 20), st.integers(1, 10), st.integers(0, 8))
def test_doubling_equals_playing_every_path(bankroll, limit, rounds):
    ends, staked = Counter(), 0
    for path in itertools.product([True, False], repeat=rounds):
        chance, money, stake = 0.4825 ** sum(path) * 0.5175 ** path.count(False), bankroll, 1
        for won in path:
            if money:
                staked += chance * stake
                money += stake if won else -stake
                stake = 1 if won or 2 * stake > min(limit, money) else 2 * stake
        ends[money - bankroll] += chance
    plan = crash.doubling(bankroll, limit, rounds)
    assert dict(plan.net.items()) == pytest.approx(dict(ends))
    assert plan.staked == pytest.approx(staked)
    assert plan.net.mean() == pytest.approx(-0.035 * staked)


@pytest.mark.parametrize("target", [0.99, 5000.01, -2])
def test_targets_outside_the_game_are_refused(target):
    with pytest.raises(InputError, match=f"target is {target}. Use a number from 1 to 5,000"):
        crash.bet(target)


def test_a_long_session_of_doubling_loses_the_edge_on_all_that_it_stakes():
    for bankroll, limit, rounds in [(200, 128, 1000), (10**9, 10**9, 30)]:
        plan = crash.doubling(bankroll, limit, rounds)
        assert plan.net.mean() == pytest.approx(-0.035 * plan.staked)
    assert crash.doubling(50, 16, 1000, rtp=1).net.mean() == pytest.approx(0, abs=1e-9)


@given(
    st.integers(100, 1200),
    st.integers(0, 3000),
    st.integers(0, 150),
    st.sampled_from([0, 0.5, 0.965, 1]),
)
def test_ruin_equals_the_session_played_round_by_round(cents, purse, rounds, rtp):
    target, bankroll = F(cents, 100), F(purse, 100)
    slowly = session.ruin_chances(crash.bet(target, rtp), bankroll, rounds)
    assert crash.ruin_chances(target, bankroll, rounds, rtp) == pytest.approx(slowly, abs=1e-11)


@pytest.mark.parametrize("target", ["1.01", "1.15", "1.5", "2.718281828459", "99.99", "4999.5"])
@pytest.mark.parametrize("bankroll", ["1", "20.5", "330", "520", "9000"])
def test_ruin_loses_nothing_over_the_longest_session(target, bankroll):
    """Here every count of wins is carried through every round, and nothing is left out."""
    p, rounds = float(crash.reach(target)), 10_000
    playing, ruined, fewest, out_at = np.zeros(rounds + 2), [0.0], 0, F(bankroll)
    playing[0] = 1
    for n in range(1, rounds + 1):
        won = p * playing[fewest:n]
        playing[fewest:n] -= won
        playing[fewest + 1 : n + 1] += won
        ruined.append(ruined[-1])
        if out_at < n + 1:
            ruined[-1] += playing[fewest]
            fewest, out_at = fewest + 1, out_at + F(target)
    assert np.abs(np.array(crash.ruin_chances(target, bankroll, rounds)) - ruined).max() < 1e-11


def test_ruin_refuses_a_session_too_long_to_count():
    with pytest.raises(InputError, match=r"rounds is 10001\. Use a whole number from 0 to 10,000"):
        crash.ruin_chances(1.5, 20, 10_001)


@pytest.mark.parametrize(("bankroll", "limit"), [(1, 8), (6, 64), (20, 4)])
def test_the_doublers_who_are_drawn_follow_the_plan_that_is_counted(bankroll, limit):
    ends = Counter()
    for points in itertools.product([1.5, 2], repeat=8):
        wins = points.count(2)
        net = crash.doubler(bankroll, limit, points)[-1] - bankroll
        ends[net] += 0.4825**wins * 0.5175 ** (8 - wins)
    assert dict(crash.doubling(bankroll, limit, 8).net.items()) == pytest.approx(dict(ends))


def test_reach_takes_an_array():
    assert crash.reach(np.array([[1, 2.5]])) == pytest.approx(np.array([[0.965, 0.386]]))
    with pytest.raises(InputError, match=r"A target is 0\.5"):
        crash.reach(np.array([2, 0.5]))
