"""A reader's own bet on a card: how it is read, and its chance of ending ahead."""

from gamemath import session
from gamemath._fast import sums
from gamemath._inputs import InputError
from gamemath._views.parts import Figure, Part
from gamemath.distribution import Distribution
from gamemath.explore._asking import answered
from gamemath.explore._controls import Offer
from gamemath.files.bets import Bet, read_bet_table

__all__ = ["ahead_parts", "read_own_bet"]

# Either is about a second on a phone.
_QUICK_DIGITS = 1_500_000
_QUICK_PAIRS = 20_000


def read_own_bet(table: str, column: str) -> Bet:
    """The bet in a box. `column` is the setting of the hidden control that holds any answers."""
    return answered(read_bet_table, table, column)


def ahead_parts(bet: Distribution, rounds: int, asked: str) -> list[Part | str]:
    """The figure `ahead`. A slow count waits for a button, which sets the control `slowly`."""
    this = f"{rounds}/{float(bet.mean()):.9g}"
    parts: list[Part | str] = ["With so many decimals in the pays, this chance is slow to count."]
    parts.append(Offer({"slowly": this}, "Count it"))
    chance = None
    if asked == this or _is_quick(bet, rounds):
        try:
            chance = session.chance_ahead(bet, rounds, stake=1)
            parts = []
        except InputError:
            parts = ["Too many totals to count: play fewer rounds, or round the pays."]
    unknown = "?" if chance is None else ""
    return [Figure("ahead", "Chance to end ahead", chance, percent=True, text=unknown), *parts]


def _is_quick(bet: Distribution, rounds: int) -> bool:
    if len(bet.outcomes) <= 2:
        return True
    places = 24 if session.normal_chance_ahead(bet, rounds, stake=1) > 1e-9 else 300
    pairs, digits = sums.work(dict(bet.items()), rounds, places)
    return pairs <= _QUICK_PAIRS or digits <= _QUICK_DIGITS
