"""A passport in words and as the parts of a view, for a notebook, a saved page and the command."""

from collections.abc import Sequence

from gamemath._inputs import Real
from gamemath._views.format import closely, number, one_in, percent
from gamemath._views.parts import Figure, More, Part, Shares, Table
from gamemath.measuring import PayBand
from gamemath.passport import Passport
from gamemath.slot.counting import STATES

_METHODS = {"exact": "exact", "simulated": "simulated"}  # wording
_RARE = 10  # pays from here up share one bar on a card, where each alone would be a sliver


def passport_parts(passport: Passport) -> list[Part | str]:
    """A passport's key figures, its other facts, its distribution and its assumptions."""
    p = passport
    return [
        *_figures(p),
        Table(f"Passport: {p.name}", ["Entry", "Value"], facts(p), prose=True),
        _band_shares("What a round pays, times the stake", p.distribution),
        *_folded(p),
    ]


def passport_card(p: Passport) -> list[Part | More]:
    """The same for a small screen: the distribution leads, and the lesser entries are folded."""
    edge, rtp, hit_rate, spread = _figures(p)
    below_stake, largest, *cap, version = facts(p)
    rtp_row = [rtp.label, f"{rtp._shown()}, {_METHODS[p.rtp_method]}"]
    bands = [band for band in p.distribution if band.low < _RARE]
    rare = p.distribution[len(bands) :]
    if rare:
        bands.append(PayBand(_RARE, None, sum(b.chance for b in rare), sum(b.rtp for b in rare)))
    return [
        _band_shares(f"{p.name}: what a round pays", bands),
        edge,
        hit_rate,
        Table("", ["Entry", "Value"], [rtp_row, largest, version], prose=True),
        More(
            rtp,
            spread,
            Table("Further entries", ["Entry", "Value"], [below_stake, *cap], prose=True),
            *_folded(p),
        ),
    ]


def _price(key: str, label: str, share: Real, method: str) -> Figure:
    """An exact RTP or house edge is never rounded to a number that it is not."""
    text = closely(share) if method == "exact" else ""
    return Figure(key, label, share, percent=True, text=text, note=_METHODS[method])


def _figures(p: Passport) -> list[Figure]:
    return [
        _price("house_edge", "House edge", p.house_edge, p.rtp_method),
        _price("rtp", "RTP", p.rtp, p.rtp_method),
        Figure("hit_rate", "Hit rate", p.hit_rate, percent=True, note="of rounds pay anything"),
        Figure("std_dev", "Spread", p.std_dev, unit="stakes", note="standard deviation"),
    ]


def _folded(p: Passport) -> list[Table]:
    tables = [Table("Where the RTP comes from", BAND_HEADER, band_rows(p), folded=True)]
    if p.assumptions:
        rows = [[assumption] for assumption in p.assumptions]
        tables.append(Table("Assumptions", ["We assume"], rows, folded=True, prose=True))
    return tables


def passport_basis(passport: Passport) -> str:
    """How a passport's figures were got, in a sentence or two."""
    run = passport.simulation
    if not run:
        return "Exact, under the assumptions listed." if passport.assumptions else "Exact."
    why = f"An exact count would pass its budget of {STATES:,} states."
    if passport.rtp_method == "exact":
        return f"The RTP is exact, and the other figures are simulated. {why} {run._said()}"
    return f"The figures are simulated. {why} {run._said()}"


def _band_shares(title: str, bands: Sequence[PayBand]) -> Shares:
    """The chance of each size of pay. Those that lose money are orange."""
    chances = {str(band): band.chance for band in bands}
    losing = {str(band): "orange" for band in bands if band.low < 1}
    return Shares(title, chances, colors=losing, high=1)


def facts(p: Passport) -> list[list[str]]:
    rows = [
        ["Pays, but under the stake", f"{percent(p.below_stake)} of rounds"],
        ["Largest win", largest_win(p)],
    ]
    if p.cap is not None:
        rows.append(["Cap", f"{number(p.cap)}×"])
    if p.cap is not None and p.rtp_before_cap is not None:
        rows.append(["RTP before the cap", f"{percent(p.rtp_before_cap, 4)}, exact"])
    return [*rows, ["Version", p.version[:12]]]


def largest_win(p: Passport) -> str:
    if p.max_win is not None:
        chance = p.max_win_probability
        return f"{number(p.max_win)}×, {one_in(chance) if chance else 'almost never'}"
    said = "no upper limit" if p.max_win_status == "unbounded" else "unknown"  # wording
    seen = p.simulation.largest if p.simulation else None
    return said if seen is None else f"{said}; the largest seen was {number(seen)}×"


BAND_HEADER = ["Pay", "Chance", "Part of the RTP"]


def band_rows(p: Passport) -> list[list[str]]:
    return [[str(b), percent(b.chance), percent(b.rtp)] for b in p.distribution]
