"""The numbers in the article on Spaceman."""

import math
from collections.abc import Iterator

from gamemath import crash, session
from gamemath.audit._claim import Article, Claim

_ARTICLE = Article("crash")
_TARGETS = [  # target, chance, one in, loss for each 100, standard deviation for each 100
    ("1.1", "87.7%", "1.1", "3.5", "36"),
    ("1.5", "64.3%", "1.6", "3.5", "72"),
    ("2", "48.25%", "2.1", "3.5", "100"),
    ("3", "32.2%", "3.1", "3.5", "140"),
    ("5", "19.3%", "5.2", "3.5", "197"),
    ("10", "9.65%", "10.4", "3.5", "295"),
    ("20", "4.83%", "20.7", "3.5", "429"),
    ("50", "1.93%", "51.8", "3.5", "688"),
    ("100", "0.965%", "103.6", "3.5", "978"),
    ("1000", "0.0965%", "1,036", "3.5", "3,105"),
    ("5000", "0.0193%", "5,181", "3.5", "6,946"),
]
_EXAMPLES = [  # target, profit, its chance, chance of a loss, the two terms, their sum
    (2, "100", "0.4825", "0.5175", "48.25", "51.75", "-3.5"),
    (10, "900", "0.0965", "0.9035", "86.85", "90.35", "-3.5"),
]
_SESSIONS = [  # target, loss, standard deviation and its rounding, how many of those, chance
    (2, "35,000", "9,990", 10, "3.5", "0.02%"),
    (10, "35,000", "29,500", 100, "1.2", "12%"),
]
_STREAKS = [(3, "13.9%", "7"), (5, "3.7%", "27"), (10, "0.14%", "726")]


def claims() -> Iterator[Claim]:
    """Each number, in the article's order."""
    exact = _ARTICLE.exact
    maker = "The maker's figure; the game's code is not public."
    yield _ARTICLE.quoted("RTP", "96.5%", maker)
    yield _ARTICLE.quoted("Highest multiplier", "5,000×", maker)
    yield exact("Chance of reaching 1×", "0.965", crash.reach(1))
    yield exact("Rounds that end at once", "3.5%", 1 - crash.reach(1))
    yield exact("Chance of 4× over chance of 2×", "0.5", crash.reach(4) / crash.reach(2))
    yield exact("Mean pay for a stake of 1", "0.965", crash.bet(2).mean())
    yield exact("Mean loss for a stake of 1", "0.035", 1 - crash.bet(2).mean())
    split = crash.split_bet({2: 0.5, 10: 0.5})
    yield exact("Mean loss on 100, split between two targets", "3.5", 100 * (1 - split.mean()))
    for target, chance, one_in, loss, spread in _TARGETS:
        bet = crash.bet(target)
        yield exact(f"{target}×: chance", chance, bet.above(0))
        yield exact(f"{target}×: one in", one_in, 1 / bet.above(0))
        yield exact(f"{target}×: mean loss on 100", loss, 100 * (1 - bet.mean()))
        yield exact(f"{target}×: standard deviation on 100", spread, 100 * bet.std_dev())
    yield from _examples()
    yield from _sessions()
    miss = 1 - crash.reach(2)
    yield exact("Chance of a miss at 2×", "51.75%", miss)
    for length, chance, one_in in _STREAKS:
        streak = session.streak_chance(miss, length, rounds=length)
        note = "Counted from one given round. Somewhere in a session it is far likelier."
        yield exact(f"{length} misses running at 2×: chance", chance, streak, note)
        yield exact(f"{length} misses running at 2×: one in", one_in, 1 / streak, note)
    yield exact("Chance of reaching the limit", "0.0193%", crash.reach(crash.LIMIT))
    yield exact("Reaching the limit: one in", "5,181", 1 / crash.reach(crash.LIMIT))


def _examples() -> Iterator[Claim]:
    for target, profit, win, miss, gained, lost, total in _EXAMPLES:
        net = crash.bet(target).map(lambda pay: 100 * (pay - 1))
        (loss, q), (gain, p) = net.items()
        name = f"Worked example at {target}×"
        yield _ARTICLE.exact(f"{name}: profit on 100", profit, gain)
        yield _ARTICLE.exact(f"{name}: chance of the profit", win, p)
        yield _ARTICLE.exact(f"{name}: chance of the loss", miss, q)
        yield _ARTICLE.exact(f"{name}: profit times its chance", gained, gain * p)
        yield _ARTICLE.exact(f"{name}: loss times its chance", lost, -loss * q)
        yield _ARTICLE.exact(f"{name}: expected value", total, net.mean())


def _sessions() -> Iterator[Claim]:
    rounds = 10_000
    stake = 100
    for target, loss, spread, nearest, distance, ahead in _SESSIONS:
        bet = crash.bet(target)
        name = f"10,000 rounds of 100 at {target}×"
        mean = rounds * stake * (1 - bet.mean())
        std_dev = stake * math.sqrt(rounds * bet.variance())
        yield _ARTICLE.exact(f"{name}: mean loss", loss, mean)
        note = f"Printed to the nearest {nearest}."
        yield _ARTICLE.exact(f"{name}: standard deviation", spread, std_dev, note, nearest)
        yield _ARTICLE.exact(f"{name}: standard deviations to break even", distance, mean / std_dev)
        note = f"By the bell curve. The exact chance is {session.chance_ahead(bet, rounds):.3%}."
        normal = session.normal_chance_ahead(bet, rounds)
        yield _ARTICLE.exact(f"{name}: chance of being ahead", ahead, normal, note)
