"""A model that states a formula agrees with the library, and its card follows a change to it."""

from fractions import Fraction
from itertools import combinations
from types import SimpleNamespace

import pytest

from book.tools import chapters
from gamemath import crash, fairdrum, fairness, measuring, session
from gamemath.explore import frontend


def models(chapter):
    return SimpleNamespace(**chapters.run(chapter).names)


def card(page, name, old="", new=""):
    source = next(source for source in chapters.cards(page) if f"def {name}(" in source)
    assert old in source
    names = {}
    exec(source.replace(old, new, 1), names)
    return names[name]


@pytest.mark.parametrize("target", [1.01, 2, 10, 5000])
def test_crash(target):
    model = models("crash")
    reach = float(crash.reach(target))
    assert model.reach_chance(target) == pytest.approx(reach)
    assert model.win_chance(target, 0.965) == pytest.approx(reach)
    assert model.height_reached_by(reach) == pytest.approx(target)
    assert model.paid_back(target, 0.965) == pytest.approx(float(crash.bet(target).mean()))
    assert model.miss_chance(target) == pytest.approx(1 - reach)

    twelve = crash.bet(target).sum_of(12)
    assert model.loss_after(12, crash.bet(target)) == pytest.approx(12 - twelve.mean())
    assert model.spread_after(12, crash.bet(target)) == pytest.approx(twelve.std_dev())


def test_a_streak_is_counted_as_by_listing_every_session():
    sessions = [format(number, "012b") for number in range(2**12)]
    for length in (1, 3, 12):
        found = [s for s in sessions if "0" * length in s]
        expected = sum(0.6 ** s.count("0") * 0.4 ** s.count("1") for s in found)
        assert models("crash").streak_somewhere(0.6, length, 12) == pytest.approx(expected)


def test_the_doubling_plan_is_the_librarys():
    own = session.play(crash.bet(2), models("crash").doubling_plan(16), 60, 50)
    theirs = session.play(crash.bet(2), session.martingale(limit=16), 60, 50)
    assert (own.staked, own.net.above(0)) == pytest.approx((theirs.staked, theirs.net.above(0)))


@pytest.mark.parametrize("n", [500, 566, 50_000])
def test_fairdrums_wheel(n):
    model, odds = models("fairdrum"), fairdrum.odds(n)
    assert model.jackpot_chance(n) == pytest.approx(float(odds.jackpot), rel=1e-12)
    assert model.gold_chance(n) == pytest.approx(float(odds.gold), rel=1e-12)


@pytest.mark.parametrize("rules", [(500, "full", 0), (5000, "bare", 0), (50_000, "full", 30)])
def test_fairdrums_long_run(rules):
    model, run = models("fairdrum"), fairdrum.long_run(fairdrum.Rules(*rules))
    assert sum(model.paid_out(fairdrum.Rules(*rules))) == pytest.approx(float(run.rtp))
    if rules[1:] == ("full", 0):
        assert model.average_jackpot(run.odds.n) == pytest.approx(float(run.jackpot.mean))


def test_a_spin_is_worth_its_stake_at_the_librarys_break_even():
    model, pot = models("fairdrum"), fairdrum.long_run(fairdrum.Rules()).break_even
    assert model.spin_value(pot) == pytest.approx(1)


def test_passports():
    model = models("passport")
    spread = crash.bet(100).std_dev()
    assert model.spread_at(100, 0.965) == pytest.approx(spread)
    rounds = measuring.rounds_needed(spread, 0.01)
    assert model.margin_after(rounds, spread) <= 0.01 < model.margin_after(rounds - 1, spread)
    assert model.seal("a seed") == model.fingerprint("a seed") == fairness.commitment("a seed")
    assert model.average_pay(model.pay_chances(0.3, 10, 0.965)) == pytest.approx(0.965)
    assert model.ways_to_draw(37, 1) == [[b % 37 for b in range(256)].count(k) for k in range(37)]


@pytest.mark.parametrize(("tiles", "mines"), [(1, 1), (5, 3), (20, 2), (23, 3)])
def test_mines_is_counted_as_by_listing_every_board(tiles, mines):
    boards = list(combinations(range(25), mines))
    safe = Fraction(sum(min(board) >= tiles for board in boards), len(boards))
    figures = card("book/questions", "mines")(tiles=tiles, mines=mines).figures
    assert figures["win_chance"] == pytest.approx(float(safe))
    assert figures["pay"] == (pytest.approx(0.97 / safe) if safe else None)


@pytest.mark.parametrize(
    ("page", "name", "old", "new"),
    [
        ("crash", "first_rounds", "GAME_RTP = 0.965", "GAME_RTP = 0.5"),
        ("crash", "cashout", "rtp / target", "rtp / target**2"),
        ("crash", "crowd", "rtp=0.965", "rtp=1"),
        ("crash", "streaks", "1 - 0.965 / target", "0.5"),
        ("crash", "doubling", "2 * stake", "stake + 1"),
        ("crash", "stopping", "rtp=0.965", "rtp=0.9"),
        ("crash", "cost", "return 1 - rtp", "return 2 * (1 - rtp)"),
        ("fairdrum", "pots", "reseed=0", "reseed=30"),
        ("fairdrum", "jackpot_due", "GAME.odds.jackpot", "1 / 200"),
        ("fairdrum", "volume", "0.8 * n", "0.2 * n"),
        ("fairdrum", "token_split", "0.30 * feeding", "0.50 * feeding"),
        ("passport", "testers", "Z = 1.959963984540054", "Z = 1"),
        ("passport", "same_price", "SMALL_PRIZE = 0.5", "SMALL_PRIZE = 0.9"),
        ("passport", "scramble", "sha256(text.encode()).hexdigest()", "text.encode().hex()"),
        ("passport", "stingy", "CASH_OUT = 2", "CASH_OUT = 10"),
        ("passport", "late_server", "YOUR_TARGET = 2", "YOUR_TARGET = 1.1"),
        ("compare", "four_prices", "house_edge * staked", "house_edge * staked + 50"),
        ("compare", "same_budget", "return budget / rounds", "return 5"),
        ("compare", "staked_again", "rtp**passes", "(rtp - 0.02) ** passes"),
        ("systems", "systems", "0: 19", "0: 20"),
        ("systems", "own_system", "1 + 2 * memory", "10 if memory >= 3 else 1"),
    ],
)
def test_a_change_to_the_model_moves_the_picture_and_the_figures(page, name, old, new):
    before = next(e for e, _ in chapters.explainers(page) if e.name == name)
    after = card(page, name, old, new)
    frontend.supply(after, frontend.data(before))
    was, now = frontend.drawing(before()), frontend.drawing(after())
    assert (was["html"]["picture"], was["charts"]) != (now["html"]["picture"], now["charts"])
    assert before().figures != after().figures


def test_the_dot_stays_on_the_curve_when_the_formula_changes():
    view = card("crash", "cashout", "rtp / target", "rtp / target**2")(target=3)
    points = list(view.charts[0]._points())
    assert {name for name, _, _ in points} == {"Chance to win", "Your target"}
    assert all(chance == pytest.approx(0.965 / target**2) for _, target, chance in points)
    assert view.figures["win_chance"] == pytest.approx(0.965 / 9)
