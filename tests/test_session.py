import itertools
import math
from decimal import Decimal, localcontext
from fractions import Fraction
from fractions import Fraction as F

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from gamemath import Distribution, InputError, crash, evidence, session
from gamemath.files import load_game
from gamemath.slot.counting import round_pays

targets = st.sampled_from([1.01, 1.1, 1.5, 2, 2.5, 3, 10, 5000])


def every_path(bet, rounds):
    for path in itertools.product(bet.items(), repeat=rounds):
        yield [x for x, _ in path], math.prod(p for _, p in path)


@pytest.mark.parametrize(
    ("target", "rounds", "exact", "normal"),
    [
        (2, 100, "32.603", None),
        (2, 1000, "12.734", None),
        (2, 10_000, "0.022308", "0.0231"),
        (10, 10_000, "11.501", "11.79"),
        (5000, 10_000, "30.438", "47.99"),
    ],
)
def test_chances_worked_out_independently(target, rounds, exact, normal):
    bet = crash.bet(target)
    assert f"{100 * session.chance_ahead(bet, rounds):.5g}" == exact
    if normal:
        places = len(normal.split(".")[1])
        assert f"{100 * session.normal_chance_ahead(bet, rounds):.{places}f}" == normal


@given(targets, st.integers(1, 200_000))
def test_chance_ahead_and_band_equal_scipy(target, rounds):
    bet, m = crash.bet(target), F(str(target))
    wins = stats.binom(rounds, 0.965 / target)
    ahead = wins.sf(math.floor(rounds / m))
    assert session.chance_ahead(bet, rounds) == pytest.approx(ahead, rel=1e-8, abs=1e-280)
    assert session.band(bet, rounds) == tuple(int(k) * m - rounds for k in wins.ppf([0.05, 0.95]))


def test_breaking_even_is_not_being_ahead():
    # Ten wins in eleven rounds at 1.1× break exactly even, so only eleven wins are ahead.
    bet = crash.bet(1.1)
    assert session.chance_ahead(bet, 11) == pytest.approx((0.965 / 1.1) ** 11)
    assert session.after(bet, 11).chance(0) > 0.3
    assert session.chance_ahead(bet, 0) == 0


@pytest.mark.parametrize(
    "bet", [crash.bet(1.1), crash.bet(3), crash.split_bet({2: 0.5, 5: 0.5}), crash.bet(2, rtp=0)]
)
def test_short_sessions_equal_every_path(bet):
    paths = list(every_path(bet, 6))
    net = session.after(bet, 6)
    for x, p in net.items():
        assert p == pytest.approx(sum(q for pays, q in paths if sum(pays) - 6 == x))
    assert session.chance_ahead(bet, 6) == pytest.approx(sum(q for x, q in paths if sum(x) > 6))
    for bankroll in (0.5, 1, 2, 2.5, 7):
        ruined = sum(
            q
            for pays, q in paths
            if min(itertools.accumulate((x - 1 for x in pays), initial=F(bankroll))) < 1
        )
        assert session.ruin_chance(bet, bankroll, 6) == pytest.approx(ruined)


@given(st.integers(1, 10), st.integers(0, 9))
def test_streaks_equal_every_path(length, rounds):
    paths = every_path(Distribution({0: 0.6, 1: 0.4}), rounds)
    seen = sum(p for pays, p in paths if "0" * length in "".join(map(str, pays)))
    assert session.streak_chance(0.6, length, rounds) == pytest.approx(seen)


def test_ten_misses_turn_up_in_about_half_of_long_sessions():
    assert f"{session.streak_chance(0.5175, 10, 1000):.2%}" == "48.52%"


def test_money_lasts_the_bankroll_over_the_edge():
    ruined = session.ruin_chances(crash.bet(2), 20, 60_000)
    assert sum(1 - chance for chance in ruined) == pytest.approx(20 / 0.035)


def test_a_crowd_is_seeded_and_has_the_right_mean_and_spread():
    bet = crash.bet(3)
    crowd = session.crowd(bet, [0, 10, 400], players=4000, seed=1)
    assert crowd == session.crowd(bet, [0, 10, 400], players=4000, seed=1)
    ends, spread = np.array(crowd)[:, -1], 20 * bet.std_dev()
    assert ends.mean() == pytest.approx(-14, abs=4 * spread / math.sqrt(4000))
    assert ends.std() == pytest.approx(spread, rel=0.05)


@pytest.mark.parametrize("rounds", [-1, 2.5, 10**9])
def test_bad_rounds(rounds):
    with pytest.raises(InputError, match=f"number of rounds is {rounds}"):
        session.after(crash.bet(2), rounds)


def test_rounding_noise_decides_no_tie():
    noisy = np.arange(1, 2, 0.1)[2]
    assert noisy != 1.2
    assert session.chance_ahead(crash.bet(noisy), 120) == pytest.approx(0.1796, abs=5e-5)
    thirds = [Distribution({0: 0.71, pay: 0.29}) for pay in (10 / 3, Fraction(10, 3))]
    assert thirds[0] == thirds[1]
    assert (
        Distribution({0.3: 1}).above(0.7 - 0.4) == 0
        and Distribution({0.1 + 0.2: 1}).above(0.3) == 0
    )


@pytest.mark.parametrize(
    "call", [session.after, session.chance_ahead, session.band, session.normal_chance_ahead]
)
def test_net_results_and_other_things_are_not_taken_for_a_bet(call):
    with pytest.raises(InputError, match=r"net results.*bet \+ 1"):
        call(Distribution({-1: 0.5, 1: 0.5}), 10)
    with pytest.raises(InputError, match="stake=10"):
        call(Distribution({0: 0.5, 20: 0.5}), 10)
    with pytest.raises(InputError, match="not a Distribution"):
        call({0: 0.5, 2: 0.5}, 10)


@pytest.mark.parametrize("rounds", [1000, 10_000])
def test_a_bet_with_three_results_has_a_long_session(rounds):
    tops = np.arange(rounds + 1)
    middles = stats.binom.sf((rounds - 6 * tops) // 1, rounds - tops, 0.386 / (1 - 0.0965))
    expected = stats.binom.pmf(tops, rounds, 0.0965) @ middles
    bet = crash.split_bet({2: 0.5, 10: 0.5})
    assert session.chance_ahead(bet, rounds) == pytest.approx(expected, rel=1e-9)
    assert session.chances_ahead(bet, rounds, 1)[0] == pytest.approx(expected, abs=1e-11)


@pytest.mark.parametrize(
    ("loss", "win", "average_loss", "rounds", "ahead"),
    [
        (None, None, 7, 200, 0.28555),
        (10, None, 4.32624, 123.607, 0.23763),
        (None, 10, 5.67263, 162.075, 0.38386),
        (10, 10, 3.10641, 88.755, 0.33445),
        (50, 5, 3.83948, 109.699, 0.59844),
    ],
)
def test_limits_move_the_wins_and_not_the_price(loss, win, average_loss, rounds, ahead):
    ended = session.stopped(crash.bet(2), 200, loss, win)
    assert -ended.net.mean() == pytest.approx(average_loss, abs=5e-6)
    assert ended.rounds == pytest.approx(rounds, abs=5e-4)
    assert ended.net.above(0) == pytest.approx(ahead, abs=5e-6)


limits = st.sampled_from([None, F(1, 3), 1, 1.5, 2, 4])


@given(
    st.sampled_from([crash.bet(1.5), crash.split_bet({1.2: 0.5, 5: 0.5}), Distribution({1: 1})]),
    st.integers(0, 6),
    limits,
    limits,
)
def test_stopping_equals_playing_every_path(bet, rounds, loss, win):
    ends, played = {}, 0
    for pays, chance in every_path(bet, rounds):
        net = 0
        for pay in pays:
            net, played = net + pay - 1, played + chance
            if (loss and net <= -loss) or (win and net >= win):
                break
        ends[net] = ends.get(net, 0) + chance
    ended = session.stopped(bet, rounds, loss, win)
    assert dict(ended.net.items()) == pytest.approx(ends) and ended.rounds == pytest.approx(played)


def test_with_endless_rounds_stopping_is_the_gamblers_ruin():
    doubled = session.stopped(crash.bet(2), 10_000_000, loss=20, win=20).net.chance(20)
    assert doubled == pytest.approx(1 / (1 + (0.5175 / 0.4825) ** 20), rel=1e-10)


def test_a_slot_can_be_stopped_once_it_is_a_distribution():
    game = load_game("hot-roll")
    with pytest.raises(InputError, match=r"round_pays\(game\)\.distribution"):
        session.stopped(game, 200, 50, 5)
    pays = round_pays(game).distribution
    ended = session.stopped(pays, 200, loss=50, win=5)
    assert -ended.net.mean() / ended.rounds == pytest.approx(1 - pays.mean(), rel=1e-9)


@pytest.mark.parametrize("limit", [0, -5, "a lot"])
def test_a_limit_must_be_above_zero(limit):
    with pytest.raises(InputError, match="The loss limit is"):
        session.stopped(crash.bet(2), 10, loss=limit)


def test_amounts_are_in_the_money_of_the_stake():
    bet = crash.split_bet({2: 0.5, 4: 0.5})
    tenfold = {"bet": 10 * bet, "stake": 10}
    assert session.after(rounds=5, **tenfold) == 10 * session.after(bet, 5)
    assert session.band(rounds=50, **tenfold) == tuple(10 * x for x in session.band(bet, 50))
    assert session.crowd(checkpoints=[9], players=1, seed=1, **tenfold) == [
        [10 * session.crowd(bet, [9], 1, 1)[0][0]]
    ]
    stopped = session.stopped(rounds=30, loss=50, win=20, **tenfold)
    assert stopped.net == 10 * session.stopped(bet, 30, 5, 2).net
    for call in (session.chance_ahead, session.normal_chance_ahead):
        assert call(rounds=20, **tenfold) == pytest.approx(call(bet, 20))
    assert session.chances_ahead(step=5, steps=2, **tenfold) == session.chances_ahead(bet, 5, 2)
    assert session.ruin_chance(bankroll=30, rounds=20, **tenfold) == session.ruin_chance(bet, 3, 20)
    assert session.best_chance(bankroll=5, goal=9, **tenfold) == session.best_chance(bet, 5, 9)


def test_a_loss_that_is_all_but_impossible():
    bet = Distribution({0: 1e-20, 2: 1.0})
    assert session.ruin_chance(bet, 1, 3, stake=1) == pytest.approx(1e-20, rel=1e-12, abs=0)


@pytest.mark.parametrize(
    "call",
    [
        lambda: crash.doubling(10**6, 10**6, 1000),
        lambda: session.chances_ahead(crash.bet(2), 1, 40_000),
        lambda: session.crowd(crash.bet(2), [10], 10**9, 1),
        lambda: session.paths(crash.bet(2), session.flat(), 9, 10, players=10**9, seed=1),
    ],
)
def test_what_would_hang_is_refused(call):
    with pytest.raises(InputError, match=r"too many|from 1 to"):
        call()


@pytest.mark.parametrize("rounds", [30, 10**4, 10**6])
def test_a_p_value_has_twelve_digits(rounds):
    reached = int(0.485 * rounds - math.sqrt(rounds))
    with localcontext(prec=40):
        p, q = Decimal("0.485"), Decimal("0.515")
        term = total = q**rounds
        for k in range(reached):
            term *= p / q * (rounds - k) / (k + 1)
            total += term
    assert evidence.p_value(reached, rounds, 2, 0.97) == pytest.approx(float(total), rel=1e-12)
