"""Long simulations of FairDrum, whose rounds are not independent."""

import math
import statistics
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from gamemath._inputs import whole
from gamemath.fairdrum import PRIZES, LongRun, Rules, long_run
from gamemath.fairdrum.machine import CENTS, settled

__all__ = ["Estimate", "pays", "session_curves", "short_pools", "simulate"]

_MOST_ROUNDS = 10**10
_BATCH = 100_000  # rounds whose wins are held at one time
# The 95% point of Student's t for 30 runs.
_RUNS = 30
_STUDENT_T = 2.045


@dataclass(frozen=True)
class Estimate:
    """What a simulation measured for one round, in tokens, with a 95% interval for the RTP."""

    rounds: int
    rtp: float
    rtp_interval: tuple[float, float]
    hit_rate: float
    std_dev: float
    max_win: float
    method: str
    """How the interval was made."""
    warning: str
    """Why the interval is rough, if it is."""


def simulate(
    rules: Rules, rounds: int, seed: int, progress: Callable[[int, int], None] | None = None
) -> Estimate:
    """Share the rounds among 30 independent machines, each in its long-run state.

    `progress` is told now and then how many rounds are played, and how many are wanted.

    >>> low, high = simulate(Rules(), rounds=1_000_000, seed=1).rtp_interval
    >>> low < long_run(Rules()).rtp < high
    True
    """
    rounds = whole(rounds, "The number of rounds", 1, _MOST_ROUNDS)
    run = long_run(rules)
    played = hits = total = squares = largest = 0
    from_pots = []
    for index, machine in enumerate(settled(rules, _RUNS, seed)):
        pots = 0
        for batch in _batches((rounds + index) // _RUNS):
            for _, kind, _, paid in machine.play(batch):
                hits += 1
                squares += paid**2
                largest = max(largest, paid)
                pots += paid * (kind != "prize")
            played += batch
            if progress:
                progress(played, rounds)
        total += machine.won
        from_pots.append(pots / CENTS)
    rtp = total / CENTS / rounds
    (margin, method) = _margin(run, rounds, from_pots)
    rarest = min(run.chances["jackpot"], run.chances["prize"] * PRIZES.chances[-1])
    warning = (
        f"The rarest kind of win comes once in {float(1 / rarest):,.0f} rounds, so the interval "
        "is only rough. Play more rounds."
    )
    return Estimate(
        rounds,
        rtp,
        rtp_interval=(max(0.0, rtp - margin), rtp + margin),
        hit_rate=hits / rounds,
        std_dev=math.sqrt((squares * rounds - total**2) / (CENTS * rounds) ** 2),
        max_win=largest / CENTS,
        method=method,
        warning=warning if rounds * rarest < 1 else "",
    )


def pays(rules: Rules, rounds: int, seed: int) -> Any:
    """What each of the rounds of `simulate` pays, in tokens, as a numpy array."""
    import numpy as np

    found = np.zeros(whole(rounds, "The number of rounds", 1, _MOST_ROUNDS))
    before = 0
    for index, machine in enumerate(settled(rules, _RUNS, seed)):
        for batch in _batches((rounds + index) // _RUNS):
            for win in machine.play(batch):
                found[before + win.round - 1] = win.paid / CENTS
        before += machine.rounds
    return found


def session_curves(
    rules: Rules, rounds: int, players: int, seed: int
) -> tuple[list[float], list[float]]:
    """The spread of a player's result, and the chance to be ahead, after 1, 2, … `rounds` rounds.

    Each player has a `settled` machine of their own. The largest prize is too rare for a sample
    to measure, so the prizes' share of the variance is exact. It needs numpy.
    """
    import numpy as np

    rounds = whole(rounds, "The number of rounds", 1, _BATCH)
    played = np.arange(1, rounds + 1)
    total, squares, ahead = np.zeros((3, rounds))
    for machine in settled(rules, players, seed):
        paid, pots = np.zeros((2, rounds))  # in cents
        for win in machine.play(rounds):
            paid[win.round - 1] = win.paid
            pots[win.round - 1] = win.paid * (win.kind != "prize")
        so_far = pots.cumsum()
        total += so_far
        squares += so_far**2
        ahead += paid.cumsum() > CENTS * played
    chance = long_run(rules).chances["prize"]
    prizes = float(chance * (PRIZES.variance() + (1 - chance) * PRIZES.mean() ** 2))
    variance = (squares / players - (total / players) ** 2) / CENTS**2 + played * prizes
    return np.sqrt(variance).tolist(), (ahead / players).tolist()


def short_pools(respins: str, ages: Sequence[int], pools: int, seed: int) -> list[float]:
    """The share of prize pools, started empty, that cannot pay the top prize at each age.

    The ages are in paid spins, from the youngest up. A pool that reaches six times the top prize
    all but never falls so far again, and is followed no further.

    >>> short_pools("full", ages=[1000, 10_000_000], pools=20, seed=1)
    [1.0, 0.0]
    """
    top = CENTS * PRIZES.outcomes[-1]
    short = [0] * len(ages)
    # The pool does not depend on the volume, and a huge one leaves few pots to pay.
    for machine in settled(Rules(10_000_000, respins), pools, seed):
        machine.pool = 0
        for index, age in enumerate(ages):
            machine.play(whole(age, "The next age", machine.rounds) - machine.rounds)
            short[index] += machine.pool < top
            if machine.pool > 6 * top:
                break
    return [count / pools for count in short]


def _batches(rounds: int) -> Iterator[int]:
    return (min(_BATCH, rounds - played) for played in range(0, rounds, _BATCH))


def _margin(run: LongRun, rounds: int, from_pots: list[float]) -> tuple[float, str]:
    """Half of the 95% interval, and how it was made.

    Runs cannot measure the spread of a win that they seldom meet. So the prizes' spread, which is
    mostly the 10,000's, comes from the rules, and so does the pots' while jackpots are few.
    """
    if rounds * run.chances["jackpot"] < _RUNS:
        method = "Too few jackpots to compare runs: the interval uses the rules' own spread."
        return 1.96 * run.std_dev / math.sqrt(rounds), method
    pots = _RUNS * statistics.variance(from_pots)
    chance = run.chances["prize"]
    prizes = rounds * chance * (PRIZES.variance() + (1 - chance) * PRIZES.mean() ** 2)
    method = f"The pots' spread is from {_RUNS} independent runs, and the prizes' from the rules."
    return math.sqrt(_STUDENT_T**2 * pots + 1.96**2 * prizes) / rounds, method
