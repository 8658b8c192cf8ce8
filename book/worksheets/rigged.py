"""The worksheet on testing a game, a predictor and a bonus."""

from random import Random

from book.worksheets._problem import Answer, Problem, pick
from gamemath import crash, evidence, exact
from gamemath.explore import number, percent

TITLE = "Is it rigged?"


def problems(rng: Random) -> list[Problem]:
    """One student's problems."""
    rtp = exact(pick(rng, [0.94, 0.95, 0.96, 0.97, 0.98]))
    rounds = pick(rng, [200, 400, 600, 800])
    watched = pick(rng, [6, 7, 8, 9])
    friends = pick(rng, [5, 8, 10, 12, 15, 25])
    hits = pick(rng, [3, 4, 5, 6])
    call = pick(rng, [1.2, 1.25, 1.3, 1.5])
    real = pick(rng, [10, 20, 50])
    deposit = pick(rng, [200, 500, 800, 1500])
    multiple = pick(rng, [20, 25, 35, 40])
    win = crash.reach(2, rtp)
    back = number(rtp)
    p = evidence.p_value(1, watched, 2, rtp)
    none, one = evidence.count_chances([0, 1], watched, 2, rtp)
    by_luck = crash.reach(call, rtp) ** hits
    lucky = (1000 - real) * by_luck
    is_real = evidence.posterior(exact(real) / 1000, 1, by_luck)
    terms = evidence.bonus(deposit, deposit, multiple, stake=10, rtp=rtp)
    return [
        Problem(
            f"A crash game claims that a round reaches m with chance {back} ÷ m. In {rounds} "
            "rounds, how many should reach 2× on average?",
            f"{number(rounds * win)} rounds",
            f"{rounds} × {back} ÷ 2",
            [
                Answer(
                    "Rounds",
                    rounds * win,
                    unit="rounds",
                    mistakes={rounds / 2: "left out the RTP", rounds * rtp: "left out the target"},
                )
            ],
        ),
        Problem(
            f"You choose the target 2× and then watch {watched} rounds. Only one reaches it. "
            "What is the p-value: the chance of one or none, if the claim is true?",
            percent(p),
            f"With q = {number(1 - win)}: q to the power {watched}, plus {watched} × "
            f"{number(win)} × q to the power {watched - 1}",
            [
                Answer(
                    "p-value",  # wording
                    p,
                    chance=True,
                    within=0.01,
                    mistakes={one: "gave exactly one", none: "gave exactly none"},
                )
            ],
        ),
        Problem(
            f"{friends} friends each test different rounds of an honest game. Each test has a 5% "
            "chance of failing. What is the chance that at least one fails?",
            percent(1 - 0.95**friends),
            f"1 − 0.95 to the power {friends}",
            [
                Answer(
                    "Chance",
                    1 - 0.95**friends,
                    chance=True,
                    within=0.01,
                    mistakes={
                        0.95**friends: "gave the opposite",
                        0.05 * friends: "added the chances",
                    },
                )
            ],
        ),
        Problem(
            f"A useless app always says that the round will reach {call}×. If the game's claim "
            f"is true, what is the chance that the app is right {hits} times running?",
            percent(by_luck),
            f"({back} ÷ {call}) to the power {hits}",
            [
                Answer(
                    "Chance",
                    by_luck,
                    chance=True,
                    within=0.01,
                    mistakes={
                        call**-hits: "left out the RTP",
                        crash.reach(call, rtp): "gave one round",
                    },
                )
            ],
        ),
        Problem(
            f"Pretend that {real} apps in 1,000 never miss, and the rest are like that one. An app "
            f"is right {hits} times running. What is the chance that it is one that never misses?",
            percent(is_real),
            f"{1000 - real} × {number(by_luck)} = {number(lucky)} are lucky; "
            f"{real} ÷ ({real} + {number(lucky)})",
            [
                Answer(
                    "Chance",
                    is_real,
                    chance=True,
                    within=0.01,
                    mistakes={1 - by_luck: "ignored the prior", real / 1000: "gave the prior"},
                )
            ],
        ),
        Problem(
            f"A deposit of {deposit:,} coins earns an equal bonus, with {multiple}× wagering on "
            f"both. The RTP is {percent(rtp)}. What do the stakes cost on average, if all are "
            "placed?",
            f"{number(terms.cost)} coins",
            f"{multiple} × {2 * deposit:,} × {number(1 - rtp)}",
            [
                Answer(
                    "Average cost",
                    terms.cost,
                    unit="coins",
                    mistakes={
                        terms.demanded: "gave the stakes",
                        terms.cost / 2: "wagered only one of the two",
                    },
                )
            ],
        ),
    ]
