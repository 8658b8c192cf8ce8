"""Print a game's exact return to player, and where it comes from."""

from argparse import ArgumentParser, Namespace
from fractions import Fraction
from typing import Any

from gamemath import crash, fairdrum
from gamemath._views.format import number, one_in, percent
from gamemath.cli import _game
from gamemath.cli._report import Report
from gamemath.slot import Returns, Slot, returns

_MOST_LINES_SHOWN = 50


def add_arguments(parser: ArgumentParser) -> None:
    _game.add_game_arguments(parser)


def run(args: Namespace) -> Report:
    kind = _game.kind(args)
    if kind == "crash":
        return _headline(_game.title(args), Fraction(crash.bet(_game.target(args)).mean()))
    if kind == "fairdrum":
        return _fairdrum(_game.title(args), fairdrum.Rules(_game.volume(args)))
    return _slot(_game.load_slot(args))


def _headline(name: str, rtp: Fraction) -> Report:
    # Python refuses to print a whole number of more than 4,300 digits.
    fraction = str(rtp) if max(rtp.numerator, rtp.denominator) < 10**4000 else None
    text = [name, f"House edge  {percent(1 - rtp, 6)}", f"RTP         {percent(rtp, 6)}"]
    if fraction and len(fraction) <= 60:
        text[-1] += f" = {fraction}"
    data = {"game": name, "rtp": float(rtp), "rtp_fraction": fraction, "house_edge": float(1 - rtp)}
    return Report({**data, "method": "exact", "before_cap": True}, "\n".join(text))


def _fairdrum(name: str, rules: fairdrum.Rules) -> Report:
    found = fairdrum.long_run(rules)
    head = _headline(name, found.rtp)
    parts = dict(found.parts)
    text = [
        head.text,
        "Exact in the long run, for what the published rules explain. It has no cap.",
    ]
    text += _section("Where it comes from", parts)
    text += ["", "Assumptions", *(f"  {assumption}" for assumption in rules.assumptions)]
    data = {"parts": _floats(parts), "assumptions": list(rules.assumptions)}
    return Report(head.data | data, "\n".join(text))


def _slot(game: Slot) -> Report:
    found = returns(game)
    head = _headline(game.name, found.total)
    base = found.base
    cap = f"the cap of {number(game.cap)} times the bet" if game.cap else "any cap (it has none)"
    parts = {"lines": base.lines, "scatters": base.scatters, "feature": found.feature}
    by_symbol = dict(sorted(base.by_symbol.items(), key=lambda item: -item[1]))
    by_multiplier = {f"×{number(m)}": part for m, part in sorted(base.by_multiplier.items())}
    by_line = {f"line {line}": part for line, part in enumerate(base.by_line, 1)}
    text = [head.text, f"Exact, and before {cap}.", *_section("Where it comes from", parts)]
    text += _section("A paid spin's wins by symbol", by_symbol)
    text += _section("By wild multiplier", by_multiplier) if len(by_multiplier) > 1 else []
    if len(set(base.by_line)) == 1:
        text += ["", f"Each line returns {percent(base.by_line[0], 4)} of the whole bet."]
    elif len(by_line) > _MOST_LINES_SHOWN:
        text += ["", f"--json lists the return of each of the {len(by_line):,} lines."]
    else:
        text += _section("By line, as a share of the whole bet", by_line)
    text += _feature(game, found)
    text += ["", "Assumptions", *(f"  {a}" for a in game.assumptions)] if game.assumptions else []
    data: dict[str, Any] = {
        "cap": None if game.cap is None else float(game.cap),
        "parts": _floats(parts),
        "by_symbol": _floats(by_symbol),
        "by_multiplier": {f"{float(m):.15g}": float(x) for m, x in base.by_multiplier.items()},
        "by_line": [float(part) for part in base.by_line],
        "trigger_chance": float(base.trigger),
        "feature_mean": float(found.feature_mean),
        "feature_spins": float(found.feature_spins),
        "assumptions": list(game.assumptions),
    }
    return Report(head.data | data, "\n".join(text))


def _feature(game: Slot, found: Returns) -> list[str]:
    if not game.feature:
        return []
    if not found.base.trigger:
        return ["", "The feature never starts: the screen cannot show enough scatters."]
    lasts = f"lasts {number(found.feature_spins)} spins and " if game.free_spins else ""
    return [
        "",
        f"The feature starts in {one_in(found.base.trigger)} rounds. On average it {lasts}"
        f"pays {number(found.feature_mean)} times the bet.",
    ]


def _section(title: str, parts: dict[str, Fraction]) -> list[str]:
    rows = [f"  {percent(part, 4):>10}  {name}" for name, part in parts.items() if part]
    return ["", title, *rows] if rows else []


def _floats(parts: dict[str, Fraction]) -> dict[str, float]:
    return {name: float(part) for name, part in parts.items()}
