"""The numbers in the article on Hanabi."""

import math
from collections.abc import Iterator

from gamemath.audit._claim import Article, Claim
from gamemath.files import load_game
from gamemath.slot import FreeSpins, Slot
from gamemath.slot.counting import round_pays

NOT_CLAIMS = {"100"}  # in names from the game's source code, such as pay100

_ARTICLE = Article("hanabi")
_RULE = "A rule of the game, which the article quotes from its source code."
_SYMBOLS = [  # symbol, weight, chance in a cell, pays for 3, 4 and 5
    ("shell", "3", "4.92%", ""),
    ("matsuri", "2", "3.28%", "2 5 20"),
    ("kingyo", "4", "6.56%", "3 10 40"),
    ("chochin", "5", "8.20%", "2 6 25"),
    ("uchiwa", "6", "9.84%", "1.5 4 15"),
    ("kakigori", "8", "13.11%", "1 3 10"),
    ("furin", "9", "14.75%", "0.8 2.5 8"),
    ("yakisoba", "12", "19.67%", "0.6 1.6 5"),
    ("suzu", "12", "19.67%", "0.5 1.2 4"),
]
_SCATTERS = [  # count, chance, one in, and the rounding of that
    (1, "30.9%", "1", None),
    (2, "7.3%", "14", None),
    (3, "1.075%", "93", None),
    (4, "0.109%", "915", None),
    (5, "0.0086%", "11,600", 100),
]
_RUNGS = [  # first spin, last spin, multiplier, their sum
    (1, 2, "1×", "2"),
    (3, 4, "2×", "4"),
    (5, 7, "3×", "9"),
    (8, 10, "5×", "15"),
    (8, 22, "5×", "75"),
]
_ROUNDS = 3_000_000


def claims() -> Iterator[Claim]:
    """Each number, in the article's order."""
    game = load_game("hanabi")
    assert game.free_spins
    yield from _symbols(game)
    yield from _scatters(game)
    yield from _simulated(game)
    yield from _ladder(game, game.free_spins)


def _symbols(game: Slot) -> Iterator[Claim]:
    exact = _ARTICLE.exact
    quoted = _ARTICLE.quoted
    weights = game.reels[0].row_weights(0, game.rows)
    total = sum(weights.values())
    yield quoted("Cells", "15", _RULE)
    yield quoted("Lines", "10", "The article gives their number, but not their shapes.")
    yield exact("Total weight", "61", total)
    for symbol, weight, chance, pays in _SYMBOLS:
        yield quoted(f"{symbol}: weight", weight, _RULE)
        yield exact(f"{symbol}: chance in a cell", chance, weights[symbol] / total)
        for count, pay in enumerate(pays.split(), 3):
            yield quoted(f"{symbol}: pay for {count}", f"{pay}×", _RULE)
    for count, printed in enumerate(("300", "1000", "4000"), 3):
        hundredths = 100 * game.pays["kingyo"][count]
        yield exact(f"kingyo: pay for {count}, in hundredths", printed, hundredths)
    cheapest = 100 * (weights["yakisoba"] + weights["suzu"]) / total
    yield exact("Cells in 100 with the two cheapest symbols, roughly", "40", cheapest, nearest=10)


def _scatters(game: Slot) -> Iterator[Claim]:
    exact = _ARTICLE.exact
    count = game.scatters()
    yield exact("Chance of free spins", "1.193%", count.at_least(3))
    yield exact("Free spins: one in", "83.8", 1 / count.at_least(3))
    yield exact("Free spins: one in, rounded", "84", 1 / count.at_least(3))
    yield exact("0 scatters: chance", "60.7%", count.chance(0))
    yield exact("0 scatters: spins in 5", "3", 5 * count.chance(0))
    for k, printed, one_in, nearest in _SCATTERS:
        chance = count.at_least(k) if k == 5 else count.chance(k)
        name = {1: "1 scatter", 5: "5 or more scatters"}.get(k, f"{k} scatters")
        slip = "A slip in one row of the table. Nothing else depends on it." if k == 1 else ""
        yield exact(f"{name}: chance", printed, chance, slip)
        yield exact(f"{name}: one in", one_in, 1 / chance, slip, nearest)


def _simulated(game: Slot) -> Iterator[Claim]:
    found = round_pays(game)
    trigger = game.scatters().at_least(3)
    yield _ARTICLE.quoted("Rounds simulated", f"{_ROUNDS:,}", "The maker's own account.")
    margin = 1.96 * found.std_dev / math.sqrt(_ROUNDS)
    yield _ARTICLE.sampled(
        "RTP",
        "96.1%",
        found.rtp,
        (found.rtp - margin, found.rtp + margin),
        f"Three million rounds measure it only to ±{100 * margin:.2f} points. The article calls "
        "an exact figure impractical. Ours is exact, under an assumed rule for the wild.",
    )
    yield _ARTICLE.assumed(
        "Hit rate",
        "33.5%",
        found.hit_rate,
        "The lines are not published. We chose ours because they fit this figure, so the fit is "
        "no check of them.",
    )
    margin = 1.96 * math.sqrt(trigger * (1 - trigger) / _ROUNDS)
    yield _ARTICLE.sampled(
        "Free spins in the simulation: one in",
        "83",
        1 / trigger,
        (1 / (trigger + margin), 1 / (trigger - margin)),
        "Counted in three million simulated rounds.",
    )


def _ladder(game: Slot, free: FreeSpins) -> Iterator[Claim]:
    exact = _ARTICLE.exact
    quoted = _ARTICLE.quoted
    yield quoted("Scatters for free spins", "3", _RULE)
    yield quoted("Free spins to start with", "10", _RULE)
    yield quoted("Spins that a retrigger adds", "4", _RULE)
    yield quoted("Most free spins", "22", _RULE)
    steps = [free.multiplier(spin) for spin in range(free.limit or 0)]
    for first, last, multiplier, total in _RUNGS:
        name = f"Free spins {first} to {last}"
        yield quoted(f"{name}: multiplier", multiplier, _RULE)
        yield exact(f"{name}: sum of multipliers", total, sum(steps[first - 1 : last]))
    for spins, total, mean in ((10, "30", "3.0×"), (22, "90", "4.1×")):
        yield exact(f"{spins} free spins: sum of multipliers", total, sum(steps[:spins]))
        yield exact(f"{spins} free spins: mean multiplier", mean, sum(steps[:spins]) / spins)
    yield quoted("Cap", "2,000×", _RULE)
    yield exact("Cap in hundredths (written 200_000)", "200,000", 100 * (game.cap or 0))
    yield exact("Five kingyo at the top multiplier", "200×", game.pays["kingyo"][5] * max(steps))
    yield exact("Most spins at the top multiplier", "15", steps.count(max(steps)))
    cells = game.rows * game.columns
    yield quoted("First cursor of the paid spin", "0", _RULE)
    yield exact("Last cursor of the paid spin", "14", cells - 1)
    yield exact("First cursor of the first free spin", "15", cells)
    yield exact("Last cursor of the first free spin", "29", 2 * cells - 1)
