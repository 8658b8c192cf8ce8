"""The worksheet on weighted reels and a dice bonus."""

import math
from fractions import Fraction
from random import Random

from book.worksheets._problem import Answer, Problem, pick
from gamemath import slot
from gamemath.explore import number, percent
from gamemath.slot import Dice, Reel, Slot

TITLE = "Hot Roll: weighted reels"
_TOTAL = 20


def problems(rng: Random) -> list[Problem]:
    """One student's problems."""
    bells = [pick(rng, [2, 3, 4]) for _ in range(3)]
    ways = math.prod(bells)
    screens = _TOTAL**3
    # Rounded down, so that every sheet's machine keeps something.
    prize = pick(rng, [80, 85, 90, 95]) * screens // (100 * ways) // 10 * 10
    per_roll = pick(rng, [2, 3, 4, 6])
    rolls = pick(rng, [2, 3, 4])
    stake = pick(rng, [10, 20, 25])
    small = pick(rng, [2, 4, 5])
    hits = pick(rng, [4, 5, 6])
    spins = 10

    def rtp(weights: list[int]) -> Fraction:
        reels = [Reel(["bell", "blank"], [w, _TOTAL - w]) for w in weights]
        return slot.rtp(Slot(1, 1, reels, [[0, 0, 0]], {"bell": {3: prize}}))

    dice = Dice(3, {total: per_roll for total in range(2, 13) if total != 7})
    a, b, c = bells
    return [
        Problem(
            "A slot has three reels and one line. Each reel has 4 stops, and one of them is a "
            "bell. If all stops were equally likely, what would be the chance of three bells?",
            f"1/{4**3}, or {percent(Fraction(1, 4**3))}",
            "1/4 × 1/4 × 1/4",
            [
                Answer(
                    "Chance",
                    Fraction(1, 4**3),
                    chance=True,
                    mistakes={3 / 4: "added the chances", 1 / 12: "multiplied by 3"},
                )
            ],
        ),
        Problem(
            f"In fact the weights on each reel add up to {_TOTAL}, and the three bells have "
            f"weights {a}, {b} and {c}. What is the true chance of three bells?",
            f"{ways}/{screens:,}, or {percent(Fraction(ways, screens))}",
            f"{a} × {b} × {c} ÷ {_TOTAL}³",
            [
                Answer(
                    "Chance",
                    Fraction(ways, screens),
                    chance=True,
                    mistakes={(a + b + c) / (3 * _TOTAL): "added the weights"},
                )
            ],
        ),
        Problem(
            f"A spin costs 1 coin. Three bells pay {prize:,} coins, and nothing else pays. What "
            "is the house edge?",
            percent(1 - rtp(bells)),
            f"The RTP is {prize:,} × {ways} ÷ {screens:,} = {percent(rtp(bells))}",
            [
                Answer(
                    "House edge", 1 - rtp(bells), chance=True, mistakes={rtp(bells): "gave the RTP"}
                )
            ],
        ),
        Problem(
            "The maker moves one unit of weight on reel 1 from the bell to a blank. What is the "
            "RTP now? Does the machine look any different?",
            f"{percent(rtp([a - 1, b, c]))}; no",
            f"{prize:,} × {a - 1} × {b} × {c} ÷ {screens:,}; only a hidden weight changed",
            [
                Answer(
                    "RTP",
                    rtp([a - 1, b, c]),
                    chance=True,
                    mistakes={1 - rtp([a - 1, b, c]): "gave the house edge"},
                ),
                Answer("It looks different", False),
            ],
        ),
        Problem(
            "In a bonus, two dice are rolled until they total seven. Each roll before that pays "
            f"{per_roll} coins. What is the chance of at least {rolls} paying rolls? What does "
            "the bonus pay on average?",
            f"{percent(Fraction(5, 6) ** rolls)}; {number(slot.dice_mean(dice))} coins",
            f"5/6 to the power {rolls}; 5/6 + (5/6)² + … = 5 paying rolls, times {per_roll}",
            [
                Answer(
                    "Chance",
                    Fraction(5, 6) ** rolls,
                    chance=True,
                    mistakes={(5 / 6) ** rolls / 6: "counted exactly so many"},
                ),
                Answer(
                    "Average pay",
                    slot.dice_mean(dice),
                    unit="coins",
                    mistakes={6 * per_roll: "paid for the seven too"},
                ),
            ],
        ),
        Problem(
            f"On another machine a spin costs {stake} coins. In {spins} spins a player is paid "
            f"{small} coins {hits} times, and nothing otherwise, and says “I won {hits} times”. "
            "How many spins made a profit, and what is the net result?",
            f"none; {number(hits * small - spins * stake)} coins",
            f"{small} is less than the stake; {hits} × {small} − {spins} × {stake}",
            [
                Answer("Spins with a profit", 0, mistakes={hits: "counted the small pays"}),
                Answer(
                    "Net result",
                    hits * small - spins * stake,
                    unit="coins",
                    mistakes={
                        spins * stake - hits * small: "wrong sign",
                        hits * small: "left out the stakes",
                    },
                ),
            ],
        ),
    ]
