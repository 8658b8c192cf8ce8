"""A game's passport: what it keeps, how its pays are spread, and how that is known."""

from __future__ import annotations

import hashlib
import json
import math
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Mapping
from dataclasses import dataclass, fields, is_dataclass, replace
from fractions import Fraction
from html import escape
from importlib.util import find_spec
from typing import Any, Literal

from gamemath import crash, fairdrum, simulation
from gamemath._inputs import InputError, Number, Real, exact
from gamemath.distribution import Distribution
from gamemath.measuring import _BANDS, _EDGES, PayBand, Simulation
from gamemath.slot import Returns, Slot, TooLarge, returns
from gamemath.slot.counting import round_pays

__all__ = ["Passport", "bands", "crash_passport", "fairdrum_passport", "passport", "version"]


@dataclass(frozen=True, kw_only=True)
class Passport:
    """The figures of one version of a game. Amounts are times the stake, and after any cap."""

    name: str
    version: str
    rtp: float
    rtp_before_cap: float | None
    """Always exact. None only where a slot is too intricate even for that."""
    cap: float | None = None
    hit_rate: float
    std_dev: float
    max_win: float | None
    max_win_probability: float | None
    """None without a known largest win, or where its chance is too small to work out."""
    max_win_status: Literal["known", "unbounded", "unknown"]
    distribution: tuple[PayBand, ...]
    assumptions: tuple[str, ...] = ()
    simulation: Simulation | None = None
    """The run that the figures come from, where they are not exact."""

    @property
    def method(self) -> Literal["exact", "simulated"]:
        """How the figures were got."""
        return "simulated" if self.simulation else "exact"

    @property
    def rtp_method(self) -> Literal["exact", "simulated"]:
        """How the RTP was got. Without a cap it can be exact when the rest is simulated."""
        return "exact" if self.cap is None and self.rtp_before_cap is not None else self.method

    @property
    def house_edge(self) -> float:
        """The share of all stakes that the game keeps."""
        return float(1 - exact(self.rtp))

    @property
    def below_stake(self) -> float:
        """The chance that a round pays something, but less than it cost."""
        return math.fsum(band.chance for band in self.distribution if band.high == 1)

    def _repr_html_(self) -> str:
        """A notebook's plain table. `explore.passports.show_passport` draws a fuller one."""
        run = self.simulation
        top = self.max_win_status.replace("unbounded", "no upper limit")
        if self.max_win is not None:
            top = f"{self.max_win:,.10g}×, with chance {self.max_win_probability or 'near 0':.6}"
        rows = [
            ("Passport", f"{self.name}, version {self.version[:12]}"),
            ("House edge and RTP", f"{self.house_edge:.4%} and {self.rtp:.4%}, {self.rtp_method}"),
            ("Method", run._said() if run else "exact"),
            ("Hit rate", f"{self.hit_rate:.3%}; {self.below_stake:.3%} pay under the stake"),
            ("Standard deviation", f"{self.std_dev:,.4f} stakes"),
            ("Largest win", top),
            *((f"Pays: {band}", f"{100 * band.chance:.4g}%") for band in self.distribution),
            *(("Assumption", assumption) for assumption in self.assumptions),
        ]
        cells = (f"<tr><th>{name}</th><td>{escape(value)}</td></tr>" for name, value in rows)
        return f"<table>{''.join(cells)}</table>"


def passport(
    game: Slot | Distribution,
    *,
    simulate: bool = True,
    rounds: int | None = None,
    seed: int = 1,
    progress: Callable[[int, int], None] | None = None,
) -> Passport:
    """The passport of a slot, or of any bet given as what a stake of 1 pays.

    A slot past the exact method's budget is simulated, for `rounds` rounds or a number that
    suits its size. Without numpy, or with `simulate` off, it raises `TooLarge` instead.

    >>> found = passport(Distribution({0: "1/2", 0.5: "1/4", 3: "1/4"}))
    >>> found.house_edge, found.hit_rate, found.below_stake, found.max_win
    (0.125, 0.5, 0.25, 3.0)
    """
    if not isinstance(game, Slot | Distribution):
        raise InputError(f"{str(game)[:40]!r} is not a game. Use load_game, or a Distribution.")
    try:
        return _of_bet(game) if isinstance(game, Distribution) else _counted(game)
    except TooLarge:
        if not (simulate and find_spec("numpy") and isinstance(game, Slot)):
            raise
    except OverflowError:
        raise InputError("The game's pays are too vast to write down. Make them smaller.") from None
    return _simulated(game, rounds, seed, progress)


def crash_passport(target: Number = 2) -> Passport:
    """The passport of the crash game, for a player who always cashes out at one target."""
    model = "The chance of reaching m is 0.965 ÷ m. The maker publishes only the RTP and the limit."
    found = passport(crash.bet(target))
    return replace(found, name=f"Crash at {float(exact(target)):,.12g}×", assumptions=(model,))


def fairdrum_passport(volume: int = 500) -> Passport:
    """The passport of one paid spin of FairDrum in the long run, at so many paid spins a week."""
    rules = fairdrum.Rules(volume)
    run = fairdrum.long_run(rules)
    return Passport(
        name=f"FairDrum at {rules.volume:,} spins a week",
        version=version(rules.stated()),
        rtp=float(run.rtp),
        rtp_before_cap=float(run.rtp),
        hit_rate=float(run.hit_rate),
        std_dev=run.std_dev,
        max_win=None,
        max_win_probability=None,
        max_win_status="unbounded",
        distribution=bands(run.distribution()),
        assumptions=(*rules.assumptions, "The pots link each spin to the ones before it."),
    )


def bands(pays: Distribution) -> tuple[PayBand, ...]:
    """Group the pays by size, leaving out the bands that no round reaches."""
    if pays.outcomes[0] < 0:
        raise InputError(f"A round pays {pays.outcomes[0]}. Give pays, not net results: 0 or more.")
    ends = [bisect_right(pays.outcomes, 0)]
    ends += [bisect_left(pays.outcomes, edge) for edge in _EDGES]
    ends.append(len(pays.outcomes))
    found = []
    items = list(pays.items())
    for (low, high), start, end in zip(_BANDS, [0, *ends], ends, strict=False):
        inside = items[start:end]
        if inside:
            chance = sum(p for _, p in inside)
            back = sum(x * p for x, p in inside)
            found.append(PayBand(low, high, float(chance), float(back)))
    return tuple(found)


def _of_bet(pays: Distribution) -> Passport:
    return Passport(
        name="A bet",
        version=version(pays),
        rtp=float(pays.mean()),
        rtp_before_cap=float(pays.mean()),
        hit_rate=float(pays.above(0)),
        std_dev=pays.std_dev(),
        max_win=float(pays.outcomes[-1]),
        max_win_probability=_float(pays.chances[-1]),
        max_win_status="known",
        distribution=bands(pays),
    )


def _counted(game: Slot) -> Passport:
    pays = round_pays(game)
    before_cap = returns(game).total
    *lower, top = bands(pays.distribution)
    if pays.left_out:  # the last listed pay stands for all that lie beyond it
        top = replace(top, high=None, rtp=max(top.rtp, pays.rtp - sum(b.rtp for b in lower)))
    return Passport(
        name=game.name,
        version=version(game),
        rtp=float(pays.rtp if game.cap else before_cap),
        rtp_before_cap=float(before_cap),
        cap=_float(game.cap),
        hit_rate=float(pays.hit_rate),
        std_dev=pays.std_dev,
        max_win=None if pays.max_win is None else float(pays.max_win),
        max_win_probability=_float(pays.max_win_chance),
        max_win_status="unbounded" if pays.max_win is None else "known",
        distribution=(*lower, top),
        assumptions=tuple(game.assumptions),
    )


def _simulated(
    game: Slot, rounds: int | None, seed: int, progress: Callable[[int, int], None] | None
) -> Passport:
    try:
        means = returns(game)
    except TooLarge:
        means = None
    rounds = simulation.affordable_rounds(game, means) if rounds is None else rounds
    run = simulation.simulate(game, rounds, seed, progress=progress)
    return Passport(
        name=game.name,
        version=version(game),
        rtp=float(means.total) if means and not game.cap else run.rtp,
        rtp_before_cap=float(means.total) if means else None,
        cap=None if game.cap is None else float(game.cap),
        hit_rate=run.hit_rate,
        std_dev=run.std_dev or 0.0,
        max_win=None,
        max_win_probability=None,
        max_win_status="unbounded" if means and _endless(game, means) else "unknown",
        distribution=run.distribution,
        assumptions=tuple(game.assumptions),
        simulation=run,
    )


def _endless(game: Slot, means: Returns) -> bool:
    """Whether a feature can go on paying for ever."""
    if game.cap or not means.base.trigger:
        return False
    free = game.free_spins
    if free and means.free:
        goes_on = free.endless and means.free.trigger
        return bool(goes_on and means.free.total and free.multipliers[-1])
    return bool(game.dice and any(game.dice.pays.values()))


def _float(value: Real | None) -> float | None:
    """None for no value, and for one too small for a float."""
    return float(value or 0) or None


def version(rules: object) -> str:
    """A SHA-256 that changes with the mathematics, but not with a name, comment or key order."""
    rules = rules._simplest() if isinstance(rules, Slot) else rules
    names: dict[str, str] = {}
    _plain(rules, lambda name: names.setdefault(name, name.casefold()))
    # Letter case means nothing, unless it is all that tells two symbols apart.
    case_matters = len(set(names.values())) < len(names)
    meaning = _plain(rules, str if case_matters else str.casefold)
    return hashlib.sha256(json.dumps(meaning, sort_keys=True).encode()).hexdigest()


def _plain(rule: Any, spell: Callable[[str], str]) -> Any:
    if is_dataclass(rule):
        # Defaults are left out, so that a rule added in a later release changes no old version.
        stated = [f for f in fields(rule) if f.compare and getattr(rule, f.name) != f.default]
        found = {f.name: _plain(getattr(rule, f.name), spell) for f in stated}
        return {name: value for name, value in found.items() if value != {}}
    if isinstance(rule, Mapping):
        return {spell(str(key)): _plain(value, spell) for key, value in rule.items()}
    if isinstance(rule, frozenset):
        return sorted(map(spell, rule))
    if isinstance(rule, tuple | list):
        return [_plain(each, spell) for each in rule]
    if isinstance(rule, str):
        return spell(rule)
    if rule is None or isinstance(rule, bool):
        return rule
    return str(Fraction(rule))
