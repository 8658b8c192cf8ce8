"""The worksheet on the crash game."""

from random import Random

from book.worksheets._problem import Answer, Problem, pick
from gamemath import crash, exact, session
from gamemath.explore import number, percent

TITLE = "The crash game"


def problems(rng: Random) -> list[Problem]:
    """One student's problems."""
    rtp = exact(pick(rng, [0.94, 0.95, 0.955, 0.96, 0.965, 0.97, 0.975, 0.98]))
    target = pick(rng, [2.5, 3, 4, 5, 6, 8])
    stake = pick(rng, [10, 20, 25, 40, 50])
    rounds = pick(rng, [100, 400, 900, 1600])
    length = pick(rng, [3, 4, 5, 6])
    bet = crash.bet(target, rtp)
    win = crash.reach(target, rtp)
    back = number(rtp)
    edge = 1 - bet.mean()
    spread = stake * bet.std_dev()
    return [
        Problem(
            f"In a crash game the chance that a round reaches m is {back} ÷ m. A player always "
            f"stakes {stake} coins and cashes out at {target}×. What is the chance of a win?",
            percent(win),
            f"{back} ÷ {target}",
            [
                Answer(
                    "Chance of a win",
                    win,
                    chance=True,
                    mistakes={1 / target: "left out the RTP", 1 - win: "gave the chance of losing"},
                )
            ],
        ),
        Problem(
            "How many coins does the player lose in a round, on average? Would another target "
            "change that?",
            "1 coin; no" if stake * edge == 1 else f"{number(stake * edge)} coins; no",
            f"{stake} − {number(win)} × {number(stake * target)}; the target cancels",
            [
                Answer(
                    "Average loss",
                    stake * edge,
                    unit="coins",
                    within=0.01,
                    mistakes={stake * rtp: "gave what comes back", -stake * edge: "wrong sign"},
                ),
                Answer("Another target changes it", False),
            ],
        ),
        Problem(
            f"What is the average loss over {rounds:,} rounds?",
            f"{number(rounds * stake * edge)} coins",
            f"{rounds:,} × {number(stake * edge)}",
            [
                Answer(
                    "Average loss",
                    rounds * stake * edge,
                    unit="coins",
                    within=0.01,
                    mistakes={
                        rounds * edge: "left out the stake",
                        rounds * stake * rtp: "gave what comes back",
                    },
                )
            ],
        ),
        Problem(
            f"The spread of one round is {number(spread, 1)} coins. Over n rounds it grows "
            f"√n times. What is the spread of the total over {rounds:,} rounds?",
            f"about {number(spread * rounds**0.5, 0)} coins",
            f"{number(spread, 1)} × √{rounds:,}",
            [
                Answer(
                    "Spread",
                    spread * rounds**0.5,
                    unit="coins",
                    within=0.01,
                    mistakes={spread * rounds: "multiplied by n, not √n"},
                )
            ],
        ),
        Problem(
            f"What is the chance of losing all of the next {length} rounds?",
            percent(session.streak_chance(1 - win, length, rounds=length)),
            f"{number(1 - win)} to the power {length}",
            [
                Answer(
                    "Chance",
                    (1 - win) ** length,
                    chance=True,
                    within=0.01,
                    mistakes={
                        win**length: "used the chance of winning",
                        1 - (1 - win) ** length: "gave the opposite",
                    },
                )
            ],
        ),
        Problem(
            f"The player has just lost {length} rounds in a row, and says that a win is due. "
            "What is the chance of winning the next round, and why?",
            percent(win),
            "Rounds are independent, so the chance has not changed",
            [
                Answer(
                    "Chance",
                    win,
                    chance=True,
                    mistakes={1 - (1 - win) ** (length + 1): "took a win to be due"},
                )
            ],
        ),
    ]
