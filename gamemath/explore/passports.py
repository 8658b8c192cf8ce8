"""A passport, a hash and the check of a round, as views and their parts."""

from collections.abc import Sequence

from gamemath._views.format import number, percent
from gamemath._views.parts import Part, Table
from gamemath.explore._explainer import show
from gamemath.explore._rounds import CHAINED_GAMES, SEEDED_GAMES, Spelt, chain_view, round_view
from gamemath.passport import Passport
from gamemath.passport.view import (
    band_rows,
    facts,
    largest_win,
    passport_basis,
    passport_card,
    passport_parts,
)

__all__ = [
    "CHAINED_GAMES",
    "SEEDED_GAMES",
    "Spelt",
    "band_rows",
    "chain_view",
    "facts",
    "largest_win",
    "passport_basis",
    "passport_parts",
    "round_view",
    "show_passport",
    "side_by_side",
]


def show_passport(passport: Passport) -> None:
    """Draw a passport in a notebook, with its lesser entries under "More"."""
    show(*passport_card(passport), basis=passport_basis(passport))


def side_by_side(passports: Sequence[Passport]) -> list[Part]:
    """Several passports in two tables, with a row for each game."""
    cost = [
        [p.name, percent(p.house_edge, 2), percent(p.hit_rate, 1), percent(p.below_stake, 1)]
        for p in passports
    ]
    ride = [[p.name, number(p.std_dev, 2), largest_win(p), p.version[:6]] for p in passports]
    return [
        Table("The price", ["Game", "House edge", "Hit rate", "Pays, yet loses"], cost),
        Table("The ride", ["Game", "Spread", "Largest win", "Version"], ride),
    ]
