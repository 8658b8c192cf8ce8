"""FairDrum week by week: N a week behind, both pots, the prize pool and the respins.

Nearly every spin is a blank, so the machine skips from one gold to the next. Its money is counted
in whole cents, 100 to the token, so that none is lost to rounding.
"""

import math
from bisect import bisect_right
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache, lru_cache, partial
from itertools import accumulate
from random import Random
from typing import NamedTuple

from gamemath._inputs import between, whole
from gamemath.fairdrum import PRIZES, SHARES, Pot, Rules, long_run, odds

__all__ = ["CENTS", "Machine", "Sawtooth", "Win", "follow", "sessions", "settled"]

CENTS = 100
"""Cents in a token."""
_JACKPOT = int(CENTS * SHARES["jackpot"])
_MINI = int(CENTS * SHARES["mini"])
_POOL = int(CENTS * SHARES["pool"])
_REST = CENTS - _JACKPOT - _MINI - _POOL
_PRIZES = [int(CENTS * prize) for prize in PRIZES.outcomes]
_PRIZE_EDGES = [float(edge) for edge in accumulate(PRIZES.chances[:-1])]
_RESPIN = float(odds(0).respin)
_MOST_ROUNDS = 50_000_000  # at one go, because every win is listed


class Win(NamedTuple):
    """One gold: which round since launch, its kind, and the cents due and paid."""

    round: int
    kind: str
    due: int
    paid: int


_win = partial(tuple.__new__, Win)  # as Win._make, but quicker: a busy year has thousands


class Machine:
    """The whole game, from its launch. Only a prize can be paid short.

    It counts `rounds` and `spins`, and the cents in `jackpot`, `mini` and `pool`, `won` by
    players, and not itemised (`rest`). A respin is never refused: a pool too empty to stake
    one goes a little below zero until later spins refill it.

    >>> machine = Machine(Rules(volume=5000), seed=1)
    >>> first = next(win for win in machine.play(5000) if win.kind == "jackpot")
    >>> first.paid > 10_000 * CENTS, machine.n == machine.spins > 5000
    (True, True)
    """

    def __init__(self, rules: Rules, seed: int) -> None:
        self.rules = rules
        self._draw = Random(whole(seed, "The seed")).random
        self.jackpot = CENTS * rules.first_jackpot
        self.pool = CENTS * rules.first_pool
        self.mini = self.won = self.rest = self.rounds = self.spins = 0
        self._start_week(last_week=0)

    def play(self, rounds: int) -> list[Win]:
        """Play so many paid spins and list the wins. A week ends after every `rules.volume`."""
        end = self.rounds + _rounds(rounds)
        wins: list[Win] = []
        while self._week_began + self.rules.volume <= end:
            wins += self._play_until(self._week_began + self.rules.volume)
            self._start_week(self._counted)
        return wins + self._play_until(end)

    def week(self, rounds: int) -> list[Win]:
        """Play so many paid spins, whatever the usual volume, and then end the week."""
        wins = self._play_until(self.rounds + _rounds(rounds))
        self._start_week(self._counted)
        return wins

    def _start_week(self, last_week: int) -> None:
        self._card = _card(last_week)
        self._counted = 0
        self._week_began = self.rounds
        self.n = self._card.n

    def _play_until(self, end: int) -> list[Win]:
        # Golds are drawn as if both pots were on. One that lands on a pot below its threshold
        # is a blank, which is just what the rules make of it.
        card = self._card
        draw = self._draw
        wins = []
        while self.rounds < end:
            wait = 1 + int(math.log(1.0 - draw()) / card.log_miss)
            if self.rounds + wait > end:
                self._feed(end - self.rounds)
                break
            self._feed(wait)
            sector = draw()
            if sector >= card.either_pot:
                due = _PRIZES[bisect_right(_PRIZE_EDGES, draw())]
                kind = "prize"
                paid = due if due <= self.pool else max(0, self.pool)
                self.pool -= paid
            elif sector >= card.jackpot and self.mini >= card.mini_threshold:
                kind = "mini"
                due = paid = self.mini
                self.mini = 0
            elif sector < card.jackpot and self.jackpot >= card.jackpot_threshold:
                kind = "jackpot"
                due = paid = self.jackpot
                self.jackpot = CENTS * self.rules.reseed
                self.rest -= self.jackpot
            else:
                continue
            self.won += paid
            wins.append(_win((self.rounds, kind, due, paid)))
        return wins

    def _feed(self, rounds: int) -> None:
        """Take the stakes of these rounds. Their respins do not depend on how they end."""
        respins = 0
        left = rounds
        # Batches of only a few sizes need few tables, and large ones need few draws.
        while left > 64:
            batch = 4096 if left > 4096 else left - left % 64
            respins += bisect_right(_respin_table(batch), self._draw())
            left -= batch
        if left:
            respins += bisect_right(_respin_table(left), self._draw())
        self.rounds += rounds
        self.spins += rounds + respins
        fed = rounds
        if self.rules.respins == "full":
            fed += respins
            self.pool -= CENTS * respins  # the pool stakes them
        self._counted += fed
        self.jackpot += _JACKPOT * fed
        self.mini += _MINI * fed
        self.pool += _POOL * fed
        self.rest += _REST * fed


@dataclass(frozen=True, slots=True)
class _Card:
    """A week's odds in the form that the machine draws from."""

    n: int
    log_miss: float  # of a round, with both pots on
    jackpot: float  # as a share of gold
    either_pot: float
    jackpot_threshold: int
    mini_threshold: int


@lru_cache(maxsize=1024)
def _card(last_week: int) -> _Card:
    card = odds(last_week)
    # In parts of 2³², as the contract holds them: exact, and much quicker than fractions.
    jackpot, mini, prize, respin = (
        float(chance) * 2**32 for chance in (card.jackpot, card.mini, card.prize, card.respin)
    )
    gold = jackpot + mini + prize
    return _Card(
        card.n,
        math.log1p(-gold / (2**32 - respin)),
        jackpot / gold,
        (jackpot + mini) / gold,
        math.ceil(CENTS * card.jackpot_threshold),
        math.ceil(CENTS * card.mini_threshold),
    )


@cache
def _respin_table(rounds: int) -> list[float]:
    """The chance of at most 0, 1, 2, … respins in so many rounds: a negative binomial."""
    chances = [(1 - _RESPIN) ** rounds]
    while len(chances) < rounds * _RESPIN or chances[-1] > 1e-18:
        k = len(chances)
        chances.append(chances[-1] * _RESPIN * (rounds + k - 1) / k)
    return list(accumulate(chances))


def settled(rules: Rules, players: int, seed: int) -> Iterator[Machine]:
    """An independent machine for each player, long after its launch and with a bottomless pool."""
    run = long_run(rules)
    draw = Random(whole(seed, "The seed")).random
    jackpot = _sizes(run.jackpot, draw)
    mini = _sizes(run.mini, draw)
    for _ in range(whole(players, "The number of players", 1, 10_000_000)):
        machine = Machine(rules, seed=int(draw() * 2**53))
        machine.jackpot = next(jackpot)
        machine.mini = next(mini)
        machine.pool = 10**18
        machine._start_week(run.odds.n)
        yield machine


def _sizes(pot: Pot, draw: Callable[[], float]) -> Iterator[int]:
    """The cents in a pot at random moments: still growing to its threshold, or waiting."""
    dead = pot.dead
    cycle = float(pot.cycle)
    log_miss = math.log1p(-pot.chance)
    start = CENTS * pot.start
    share = int(CENTS * pot.share)
    while True:
        age = int(draw() * cycle)
        if age >= dead:  # the wait has no memory
            age = dead + int(math.log(1 - draw()) / log_miss)
        yield start + share * age


@dataclass(frozen=True)
class Sawtooth:
    """A pot through a run: the rounds at which it turns, and the tokens that it holds there.

    Between two wins it climbs in a straight line, as if the respins came evenly.

    >>> Sawtooth([0, 10, 10, 30], [1.0, 4.0, 0.0, 6.0]).part(5, 20)
    Sawtooth(rounds=[5, 10, 10, 20], tokens=[2.5, 4.0, 0.0, 3.0])
    """

    rounds: list[int]
    tokens: list[float]

    def at(self, played: int) -> float:
        """The tokens in the pot after so many rounds."""
        between(played, "The number of rounds", self.rounds[0], self.rounds[-1])
        turn = bisect_right(self.rounds, played) - 1
        if self.rounds[turn] == played:
            return self.tokens[turn]
        start, end = self.rounds[turn : turn + 2]
        low, high = self.tokens[turn : turn + 2]
        return low + (high - low) * (played - start) / (end - start)

    def part(self, first: int, last: int) -> "Sawtooth":
        """The stretch from one round to another."""
        inside = slice(bisect_right(self.rounds, first), bisect_right(self.rounds, last))
        rounds = [first, *self.rounds[inside]]
        tokens = [self.at(first), *self.tokens[inside]]
        if rounds[-1] < last:
            rounds.append(last)
            tokens.append(self.at(last))
        return Sawtooth(rounds, tokens)


def follow(machine: Machine, rounds: int) -> tuple[list[Win], Sawtooth, Sawtooth]:
    """Play so many paid spins, and give the wins, the jackpot's sawtooth and the mini's."""
    start = machine.rounds
    turns = {"jackpot": [(start, machine.jackpot)], "mini": [(start, machine.mini)]}
    restart = {"jackpot": CENTS * machine.rules.reseed, "mini": 0}
    wins = machine.play(rounds)
    for win in wins:
        if win.kind in turns:
            turns[win.kind] += [(win.round, win.paid), (win.round, restart[win.kind])]
    turns["jackpot"].append((machine.rounds, machine.jackpot))
    turns["mini"].append((machine.rounds, machine.mini))
    jackpot, mini = (
        Sawtooth([when for when, _ in pot], [cents / CENTS for _, cents in pot])
        for pot in turns.values()
    )
    return wins, jackpot, mini


def sessions(rules: Rules, checkpoints: list[int], players: int, seed: int) -> list[list[float]]:
    """Simulate players, and give each one's net result after each listed number of rounds.

    Each plays without a break on a `settled` machine of their own, so they are independent.

    >>> min(sessions(Rules(), checkpoints=[10, 100], players=1000, seed=1))
    [-10.0, -100.0]
    """
    stops = [_rounds(rounds) for rounds in checkpoints]
    results = []
    for machine in settled(rules, players, seed):
        wins = machine.play(max(stops, default=0))
        when = [win.round for win in wins]
        won = [0, *accumulate(win.paid for win in wins)]
        results.append([(won[bisect_right(when, n)] - CENTS * n) / CENTS for n in stops])
    return results


def _rounds(rounds: int) -> int:
    return whole(rounds, "The number of rounds", 0, _MOST_ROUNDS)
