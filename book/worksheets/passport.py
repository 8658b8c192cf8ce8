"""The worksheet on passports and provably fair rounds."""

from fractions import Fraction
from random import Random

from book.worksheets._problem import Answer, Problem, pick
from gamemath import Distribution
from gamemath.explore import number, percent
from gamemath.measuring import margin
from gamemath.passport import passport

TITLE = "Checking a game"


def problems(rng: Random) -> list[Problem]:
    """One student's problems."""
    faces = pick(rng, [10, 12, 20])
    small = pick(rng, [3, 4, 5])
    prize = faces - pick(rng, [3, 4])
    game = passport(Distribution.uniform([prize, *[0.5] * small, *[0] * (faces - small - 1)]))
    spread = pick(rng, [2, 3, 4, 5])
    rounds = pick(rng, [2500, 10_000, 40_000, 90_000])
    seen = pick(rng, [0.89, 0.91, 0.92, 0.93])
    sharper = pick(rng, [2, 3, 5, 10])
    reach = margin(spread, rounds)
    outcomes = pick(rng, [10, 12, 20, 37, 52])
    each, over = divmod(256, outcomes)
    win = Fraction(pick(rng, [45, 46, 47, 48, 49]), 100)
    tries = pick(rng, [2, 3])
    return [
        Problem(
            f"A spinner has {faces} equal parts. One pays {prize}× the stake, {small} pay 0.5×, "
            "and the rest pay nothing. What are the RTP and the house edge?",
            f"{percent(game.rtp)} and {percent(game.house_edge)}",
            f"({prize} + {small} × 0.5) ÷ {faces}, and 100% less that",
            [
                Answer(
                    "RTP",
                    game.rtp,
                    chance=True,
                    mistakes={prize / faces: "left out the small prizes"},
                ),
                Answer(
                    "House edge", game.house_edge, chance=True, mistakes={game.rtp: "gave the RTP"}
                ),
            ],
        ),
        Problem(
            "The hit rate is the share of rounds that pay anything. What is the spinner's? "
            "What share of rounds pay something, yet lose money?",
            f"{percent(game.hit_rate)} and {percent(game.below_stake)}",
            f"{small + 1} ÷ {faces}, and {small} ÷ {faces}",
            [
                Answer(
                    "Hit rate",
                    game.hit_rate,
                    chance=True,
                    mistakes={1 / faces: "counted only profits"},
                ),
                Answer(
                    "Pay, yet lose",
                    game.below_stake,
                    chance=True,
                    mistakes={1 - 1 / faces: "counted every loss"},
                ),
            ],
        ),
        Problem(
            f"A slot with a spread of {spread} stakes claims an RTP of 96%. In {rounds:,} rounds "
            f"it pays back {percent(seen)}. The margin is 1.96 × spread ÷ √rounds. Find it, in "
            "percentage points. Does the 95% interval hold the claim?",
            f"{number(100 * reach, 2)} points; "
            + ("yes" if seen + reach >= 0.96 else "no"),  # wording
            f"1.96 × {spread} ÷ {number(rounds**0.5)}; the interval is "
            f"{percent(seen - reach, 2)} to {percent(seen + reach, 2)}",
            [
                Answer(
                    "Margin",
                    100 * reach,
                    unit="points",
                    within=0.01,
                    mistakes={reach: "not in points"},
                ),
                Answer("It holds the claim", seen + reach >= 0.96),
            ],
        ),
        Problem(
            f"How many rounds would divide that margin by {sharper}?",
            f"{rounds * sharper**2:,}",
            f"{rounds:,} × {sharper}²",
            [
                Answer(
                    "Rounds",
                    rounds * sharper**2,
                    unit="rounds",
                    mistakes={rounds * sharper: "did not square"},
                )
            ],
        ),
        Problem(
            f"A game picks one of {outcomes} outcomes by taking a number from 0 to 255 and finding "
            f"its remainder on dividing by {outcomes}. How many outcomes are favoured, and what is "
            "the chance of each of those?",
            f"{over}, each with chance {percent((each + 1) / 256)}",
            f"256 = {outcomes} × {each} + {over}; {each + 1} ÷ 256",
            [
                Answer("Outcomes favoured", over, mistakes={outcomes - over: "counted the others"}),
                Answer(
                    "Chance of each",
                    (each + 1) / 256,
                    chance=True,
                    mistakes={1 / outcomes: "gave the even chance"},
                ),
            ],
        ),
        Problem(
            f"An honest round pays 2× with chance {number(win)}. A server sees the player's seed "
            f"first, tries up to {tries} seeds of its own, and commits to a losing one if it finds "
            "one. What is the true RTP? Will the player's check of the commitment fail?",
            f"{percent(2 * win**tries)}; no",
            f"2 × {number(win)} to the power {tries}; the revealed seed is the one that was sealed",
            [
                Answer(
                    "True RTP",
                    2 * win**tries,
                    chance=True,
                    mistakes={
                        2 * win: "gave the honest RTP",
                        win**tries: "gave the chance of a win",
                    },
                ),
                Answer("The check fails", False),
            ],
        ),
    ]
