"""All that a round of a slot can pay, and the chance of each amount.

Lines share cells, and the spin that starts a feature pays too, so unlike the RTP this cannot be
had line by line. Every screen is counted, though not one at a time.
"""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from typing import Any

from gamemath._inputs import Real, whole
from gamemath.distribution import Distribution
from gamemath.slot import Dice, FreeSpins, Slot, TooLarge, rtp
from gamemath.slot._rules import expect_slot
from gamemath.slot.counting import _feature
from gamemath.slot.counting._budget import STATES, Budget
from gamemath.slot.counting._screens import screens

__all__ = ["STATES", "RoundPays", "dice_pays", "is_quick", "lower_caps", "round_pays", "spin_pays"]

_Spin = Mapping[tuple[Fraction, bool], Real]
_FOR_THE_TAIL = 20_000_000  # states to spend on listing a tail that no figure depends on


@dataclass(frozen=True)
class RoundPays:
    """What a whole round pays, after any cap and times the bet."""

    distribution: Distribution
    left_out: float
    """The chance of a tail too long to list. It is counted at the last listed outcome."""
    rtp: Real
    """This and the figures below are for the whole round, whatever is left out of the list."""
    variance: Real
    max_win: Fraction | None
    """None where there is no upper limit."""
    max_win_chance: Real | None
    """None where there is no upper limit, or for a cap with a chance below 1 in 10^50."""
    states: int
    """The work that it took."""

    @property
    def std_dev(self) -> float:
        """The standard deviation."""
        return math.sqrt(self.variance)

    @property
    def hit_rate(self) -> Real:
        """The chance that a round pays anything."""
        return self.distribution.above(0)

    @property
    def below_stake(self) -> Real:
        """The chance that a round pays something, but less than it cost."""
        return sum(p for pay, p in self.distribution.items() if 0 < pay < 1)


def spin_pays(game: Slot, free: bool = False) -> dict[tuple[Fraction, bool], Real]:
    """The chance of each pay of one spin, together with whether it triggers the feature."""
    expect_slot(game)
    return _spin(game, free, Budget())


def _spin(game: Slot, free: bool, budget: Budget) -> dict[tuple[Fraction, bool], Real]:
    found = defaultdict[tuple[Fraction, bool], Real](int)
    for (coins, scatters), p in screens(game, free, budget).items():
        found[coins / game.bet + game.scatter_pay(scatters), game.triggers(scatters)] += p
    return dict(found)


@lru_cache(maxsize=4)
def round_pays(game: Slot) -> RoundPays:
    """Work out a whole round, or raise `TooLarge` if that would pass the budget of states.

    >>> from gamemath.files import load_game
    >>> found = round_pays(load_game("hot-roll"))
    >>> round(found.hit_rate, 5), round(found.std_dev, 5), found.max_win
    (0.52604, 4.2843, None)
    """
    expect_slot(game)
    budget = Budget()
    base = _spin(game, False, budget)
    if not any(triggers for _, triggers in base):
        return _without_feature(game, base, budget)
    free = _spin(game, True, budget) if game.free_spins and game.free_spins.reels else base
    chain, unit = _chain(base, game.feature, free, game.cap or 1)
    most, chance = _feature.largest(chain, budget)
    if game.cap is not None and game.cap < most * unit:
        top = int(game.cap / unit)
        pays = _listed(_feature.distribution(chain, top, budget), unit)
        known = pays.chance(game.cap) if pays.chance(game.cap) > 1e-50 else None
        return RoundPays(pays, 0, pays.mean(), pays.variance(), top * unit, known, budget.spent)
    variance = _feature.variance(chain, budget) * unit**2
    pays, left_out = _as_far_as_matters(chain, unit, most, budget)
    largest, odds = (None, None) if most == math.inf else (int(most) * unit, Fraction(chance))
    return RoundPays(pays, left_out, rtp(game), variance, largest, odds, budget.spent)


def lower_caps(game: Slot, most: int = 2000) -> list[tuple[float, float]]:
    """What each whole cap from 0 to `most` would do to a round, on top of the game's own cap.

    Item n is the chance of reaching a cap of n, and the average pay that it cuts off. Both have
    eight significant digits, so that the list is small enough to store with a page.
    """
    most = whole(most, "The highest cap", 0, 1_000_000)
    pays = list(round_pays(game).distribution.items())
    reach = 0.0
    paid = 0.0
    rows = []
    for cap in range(most, -1, -1):  # from the top, so that the rarest pays are not lost in a sum
        while pays and pays[-1][0] >= cap:
            pay, chance = pays.pop()
            reach += chance
            paid += pay * chance
        rows.append((float(f"{reach:.8g}"), float(f"{max(0, paid - cap * reach):.8g}")))
    return rows[::-1]


def is_quick(game: Slot) -> bool:
    """Whether the screens can be counted in about a second, even without numpy."""
    trial = Budget(3_000_000)
    trial.numpy = False
    try:
        for free in {False, bool(game.free_spins and game.free_spins.reels)}:
            screens(game, free, trial)
    except TooLarge:
        return False
    return True


def dice_pays(dice: Dice) -> Distribution:
    """What the dice bonus pays. Its endless tail is listed until under 1 in 10^12 is left."""
    chain, unit = _chain({(Fraction(0), True): 1}, dice, {}, 1)
    return _as_far_as_matters(chain, unit, math.inf, Budget())[0]


def _without_feature(game: Slot, spin: _Spin, budget: Budget) -> RoundPays:
    pays = Distribution._of((min(pay, game.cap or pay), p) for (pay, _), p in spin.items())
    most = Fraction(pays.outcomes[-1])
    chance = pays.chances[-1]
    return RoundPays(pays, 0, pays.mean(), pays.variance(), most, chance, budget.spent)


def _chain(base: _Spin, rules: Any, free: _Spin, cap: Real) -> tuple[_feature.Chain, Fraction]:
    """Put a round on a scale of whole numbers, and give the unit of that scale."""
    if isinstance(rules, Dice):
        # To the mathematics, a roll is a free spin that wins one more unless it ends the bonus.
        first = _roll(rules, first=True)
        later = _roll(rules, first=False)
        rules = FreeSpins(1, spins=1, retrigger=1)
        steps = [(first, 1), (later, 1)]
    else:
        steps = [(free, multiplier) for multiplier in rules.multipliers]
    scale = math.lcm(*(pay.denominator for spin, _ in steps[:2] for pay, _ in spin))
    scale *= math.lcm(*(multiplier.denominator for _, multiplier in steps))
    scale = math.lcm(scale, Fraction(cap).denominator, *(pay.denominator for pay, _ in base))

    def split(spin: _Spin, multiplier: int | Fraction) -> _feature.Split:
        halves = _feature.Split(defaultdict(float), defaultdict(float))
        times = multiplier * scale
        for (pay, triggers), p in spin.items():
            halves[triggers][int(pay * times)] += p
        return halves

    if len({multiplier for _, multiplier in steps}) * len(free) > 1_000_000:
        raise Budget().refusal()
    alike = {(id(spin), multiplier): (spin, multiplier) for spin, multiplier in steps}
    splits = {key: split(*step) for key, step in alike.items()}
    ladder = [splits[id(spin), multiplier] for spin, multiplier in steps]
    return _feature.Chain(split(base, 1), rules, ladder), Fraction(1, scale)


def _roll(dice: Dice, first: bool) -> _Spin:
    found = defaultdict[tuple[Fraction, bool], Real](int)
    for total, p in Distribution.uniform(range(1, 7)).sum_of(2).items():
        found[Fraction(dice.pay(int(total), first)), total != dice.ends] += p
    return found


def _as_far_as_matters(
    chain: _feature.Chain, unit: Fraction, most: float, budget: Budget
) -> tuple[Distribution, float]:
    """List a round's pays ever further, until next to nothing is left or it grows too costly."""
    top = max(256, math.ceil(1 / unit))
    before = budget.spent
    pays = _feature.distribution(chain, top, budget)
    allowed = _FOR_THE_TAIL if most == math.inf else 4 * _FOR_THE_TAIL  # try harder for an end
    cost = budget.spent - before
    extra = Budget(min(allowed, budget.most))
    with suppress(TooLarge):
        while top < most and pays.get(top, 0) > 1e-12 and extra.spent + 3 * cost < extra.most:
            before = extra.spent
            pays = _feature.distribution(chain, 2 * top, extra)
            top = 2 * top
            cost = extra.spent - before
    budget.spent += extra.spent
    return _listed(pays, unit), pays.get(top, 0.0) if top < most else 0.0


def _listed(pays: Mapping[int, float], unit: Fraction) -> Distribution:
    return Distribution.from_floats({pay * unit: p for pay, p in pays.items()})
