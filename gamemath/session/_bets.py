"""A bet as every function of a session takes it, with the stake for which its pays are given."""

from fractions import Fraction

from gamemath._inputs import InputError, Number, between, exact, expect, whole
from gamemath.distribution import Distribution

MOST_ROUNDS = 10_000_000
Stake = Number | None


def stake_given(bet: Distribution, stake: Stake) -> Fraction:
    """The stake. It is 1 unless it is given, and then the pays must look like those of 1."""
    remedy = (
        "Give its pays, as in Distribution({0: 0.5, 2: 0.5}). For a slot, give "
        "gamemath.slot.counting.round_pays(game).distribution."
    )
    expect(bet, Distribution, "The bet", remedy)
    paid_back = bet.mean()
    if stake is not None:
        return between(stake, "The stake", 0)
    if bet.outcomes[0] < 0:
        raise InputError(
            f"This bet pays {bet.outcomes[0]}, so it looks like net results. A session wants what "
            "comes back: add the stake, as in bet + 1. If it can really lose more, give stake=1."
        )
    if paid_back > 1.5:
        raise InputError(
            f"This bet pays back {float(paid_back):.4g} on average, which is a lot for a stake of "
            "1. Give the stake that its pays are for, as in stake=10, or stake=1 if you mean it."
        )
    return Fraction(1)


def net_of(bet: Distribution, stake: Stake) -> Distribution:
    """What one round gains or loses."""
    staked = stake_given(bet, stake)
    return bet.map(lambda pay: exact(pay) - staked)


def for_one(bet: Distribution, stake: Stake) -> tuple[Distribution, Fraction]:
    """What a stake of 1 pays, and the stake for which the pays were given."""
    staked = stake_given(bet, stake)
    if not staked:
        raise InputError("The stake is 0. Use one above 0.")
    return bet.map(lambda pay: exact(pay) / staked), staked


def rounds_of(rounds: int) -> int:
    return whole(rounds, "The number of rounds", 0, MOST_ROUNDS)
