"""The unit's test: problems from each worksheet, two that ask for a reason, and their marks."""

from dataclasses import replace
from random import Random

from book.worksheets import crash, fairdrum, hanabi, hot_roll, passport, rigged
from book.worksheets._problem import Problem, pick

TITLE = "Probability: the unit's test"

_ANSWER = "A: the answer"
# A worksheet's problems, by their numbers there. A mark is for a method, an answer or a reason.
_CHOSEN = {
    crash: {
        1: [_ANSWER],
        2: ["M: the stake, less chance × pay", _ANSWER, "A: another target changes nothing"],
        6: [_ANSWER, "R: rounds are independent"],
    },
    hot_roll: {
        1: [_ANSWER],
        2: ["M: multiplies three shares of the weights", _ANSWER],
        3: ["M: finds the RTP as pay × chance", _ANSWER],
    },
    hanabi: {
        1: ["M: counts bells and wilds, and takes away three wilds", _ANSWER],
        3: ["M: the binomial formula, with its 36 ways", _ANSWER],
    },
    fairdrum: {4: ["M: sums a geometric series, or solves an equation for the spins", _ANSWER]},
    passport: {
        3: ["A: the margin", "M: adds it to what was seen", "A: the yes or no that follows"]
    },
    rigged: {
        1: [_ANSWER],
        4: ["M: raises one round's chance to the power", _ANSWER],
        5: ["M: finds the lucky apps", "M: divides the real ones by all that were right", _ANSWER],
    },
}


def problems(rng: Random) -> list[Problem]:
    """One version of the paper."""
    own = Random(int(rng.random() * 2**40))  # or it would repeat the homework with the same number
    paper = []
    for worksheet, chosen in _CHOSEN.items():
        bank = worksheet.problems(own)
        paper += [replace(bank[number - 1], marks=marks) for number, marks in chosen.items()]
    return [*paper, *_reasons(own)]


def _reasons(rng: Random) -> list[Problem]:
    rounds = pick(rng, [100, 150, 200, 300])
    p = pick(rng, [18, 24, 31, 42])
    return [
        Problem(
            f"A player tests {rounds} rounds of a game, gets a p-value of {p}%, and says “So the "
            "game is honest”. Give two reasons why the test does not show that.",
            "Any two different reasons",
            "So few rounds miss a small cheat. The p-value is the chance of so low a count if the "
            "game is honest, and not the chance that it is honest. A game may behave differently "
            "when someone bets, or may refuse to pay out",
            [],
            ["R: one reason", "R: another"],
        ),
        Problem(
            "A game proves that every round was drawn at random, and was not changed afterwards. "
            "A player says “So I shall break even in the long run”. Is that right? Explain.",
            "No",
            "The proof covers the draw, and not the pays. If chance × pay is less than the stake, "
            "the game keeps a share of every stake",
            [],
            ["R: the proof says nothing of the pays", "R: the pays can leave a house edge"],
        ),
    ]
