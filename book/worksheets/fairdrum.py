"""The worksheet on FairDrum."""

from random import Random

from book.worksheets._problem import Answer, Problem, pick
from gamemath import fairdrum
from gamemath.explore import number, one_in, percent

TITLE = "FairDrum"


def problems(rng: Random) -> list[Problem]:
    """One student's problems."""
    n = pick(rng, [1000, 1200, 1600, 2000, 2400, 3000, 4000, 5000, 6000, 8000])
    paid = pick(rng, [1000, 1500, 2000, 2500, 4000, 5000])
    late = pick(rng, [2, 3, 4, 5])
    odds = fairdrum.odds(n)
    run = fairdrum.long_run(fairdrum.Rules())
    share = fairdrum.SHARES["jackpot"]
    threshold = odds.jackpot_threshold
    climb = threshold / share
    wait = 1 / odds.jackpot
    cycle = climb + wait
    return [
        Problem(
            "On a wheel, a spin wins the jackpot with chance 1 ÷ (0.8 × N), the mini with ten "
            f"times that chance, and a prize with chance 0.08%. N is {n:,}, and both pots are on. "
            "What is the chance that a spin wins one of the three?",
            f"{percent(odds.gold)}, or 1 in {number(1 / odds.gold, 1)}",
            f"11 ÷ {number(wait, 0)} + 0.0008",
            [
                Answer(
                    "Chance",
                    odds.gold,
                    chance=True,
                    mistakes={odds.jackpot + odds.mini: "left out the prize"},
                )
            ],
        ),
        Problem(
            "Each spin adds 0.3 of a token to the jackpot. After a win it starts from 0, and is "
            f"off until it holds {number(threshold)} tokens. How many spins does that take?",
            f"{number(climb)} spins",
            f"{number(threshold)} ÷ 0.3",
            [
                Answer(
                    "Spins",
                    climb,
                    unit="spins",
                    within=0.004,
                    mistakes={threshold * share: "multiplied by 0.3"},
                )
            ],
        ),
        Problem(
            "About how many spins pass from one jackpot to the next, on average? About how large "
            "is the average jackpot?",
            f"{number(cycle, 0)} spins; {number(share * cycle, 0)} tokens",
            f"{number(climb)} + a wait of {number(wait, 0)}; times 0.3. Accept one spin fewer: "
            "the spin that switches the pot on can also win it",
            [
                Answer(
                    "Spins between jackpots",
                    cycle,
                    unit="spins",
                    within=0.004,
                    mistakes={wait: "left out the climb"},
                ),
                Answer(
                    "Average jackpot",
                    share * cycle,
                    unit="tokens",
                    within=0.004,
                    mistakes={share * wait: "left out the climb"},
                ),
            ],
        ),
        Problem(
            "Every spin, paid or free, has an 11.6% chance of a free respin. On average, how many "
            f"spins do {paid:,} paid spins make altogether?",
            f"about {number(paid * run.feeds, 0)} spins",
            f"{paid:,} ÷ (1 − 0.116)",
            [
                Answer(
                    "Spins in all",
                    paid * run.feeds,
                    unit="spins",
                    within=0.003,
                    mistakes={paid * (1 - odds.respin): "multiplied by 0.884"},
                )
            ],
        ),
        Problem(
            "On average every spin, paid or free, pays 0.43 of a token from the pots and 0.1928 in "
            f"prizes. A paid spin costs one token. What is the average loss on {paid:,} of them?",
            f"about {number(paid * (1 - run.rtp), 0)} tokens",
            f"{paid:,} − {number(paid * run.feeds, 0)} × 0.6228",
            [
                Answer(
                    "Average loss",
                    paid * (1 - run.rtp),
                    unit="tokens",
                    within=0.01,
                    mistakes={
                        paid * (1 - run.rtp / run.feeds): "left out the respins",
                        paid * run.rtp: "gave what comes back",
                    },
                )
            ],
        ),
        Problem(
            f"N is still {n:,}, and nobody has won the jackpot for {late * n:,} spins. A player "
            "says that it is due. What is the chance that the next spin wins it? What has changed?",
            f"{one_in(odds.jackpot)}; only the pot, now {number(share * late * n)} tokens",
            "Once the pot is on, its chance does not depend on its size",
            [
                Answer(
                    "Chance",
                    odds.jackpot,
                    chance=True,
                    mistakes={late * odds.jackpot: "took it to be due"},
                )
            ],
        ),
    ]
