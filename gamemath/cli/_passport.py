"""Print a game's passport, save it, or recheck a saved one."""

import os
import textwrap
from argparse import ArgumentParser, Namespace
from dataclasses import replace
from typing import Any

from gamemath import InputError
from gamemath._views.format import number, percent
from gamemath.cli import _game
from gamemath.cli._progress import progress_line
from gamemath.cli._report import Report
from gamemath.files import passports
from gamemath.passport import Passport, crash_passport, fairdrum_passport, passport
from gamemath.passport.view import BAND_HEADER, band_rows, facts, passport_basis


def add_arguments(parser: ArgumentParser) -> None:
    _game.add_game_arguments(parser)
    parser.add_argument(
        "--save", metavar="FILE", action="append", default=[], help="write a .json or .html file"
    )
    parser.add_argument("--check", metavar="JSON", help="compare a saved passport with the game")
    parser.add_argument("--rounds", help="for a slot that is too large to count: rounds to play")
    parser.add_argument("--seed", help="for a slot that is too large to count (default 1)")


def run(args: Namespace) -> Report:
    for path in args.save:
        passports.kind_of(path)
        read = {"being checked": args.check, "the game": args.game, "the reel table": args.reels}
        for what, other in read.items():
            if (
                other
                and os.path.exists(other)
                and os.path.exists(path)
                and os.path.samefile(path, other)
            ):
                raise InputError(
                    f"--save would overwrite {path}, which is {what}. Choose another name."
                )
        passports.check_replaceable(path)
    saved = None if args.check is None else passports.load(args.check)
    fresh = _passport(args, saved)
    report = _recheck(args.check, saved, fresh) if saved else _shown(fresh)
    for path in args.save:
        passports.save(fresh, path)
    return replace(report, text=report.text + "".join(f"\nSaved {path}" for path in args.save))


def _passport(args: Namespace, saved: Passport | None) -> Passport:
    kind = _game.kind(args)
    earlier = saved.simulation if saved else None
    rounds = _game.rounds(args) if args.rounds is not None else earlier.rounds if earlier else None
    seed = _game.seed(args) if args.seed is not None else earlier.seed if earlier else 1
    if kind == "crash":
        return crash_passport(_game.target(args))
    if kind == "fairdrum":
        return fairdrum_passport(_game.volume(args))
    game = _game.load_slot(args)
    with progress_line("rounds", meanwhile="Counting every screen") as progress:
        return passport(game, rounds=rounds, seed=seed, progress=progress)


def _shown(p: Passport) -> Report:
    rows = [
        ["House edge", f"{percent(p.house_edge, 4)}, {p.rtp_method}"],
        ["RTP", percent(p.rtp, 4) + (" after the cap" if p.cap else "")],
        ["Hit rate", f"{percent(p.hit_rate)} of rounds"],
        ["Spread", f"{number(p.std_dev)} stakes (the standard deviation)"],
        *facts(p),
    ]
    text = [f"Passport: {p.name}", *_wrapped(passport_basis(p)), ""]
    text += [f"{label:<27}{value}" for label, value in rows]
    text += ["", *(f"{a:<22}{b:>18}{c:>18}" for a, b, c in [BAND_HEADER, *band_rows(p)])]
    if p.assumptions:
        text += ["", "Assumptions", *(line for a in p.assumptions for line in _wrapped(a, "- "))]
    return Report(passports.to_data(p), "\n".join(text))


def _wrapped(text: str, mark: str = "") -> list[str]:
    return textwrap.wrap(text, 79, initial_indent=mark, subsequent_indent=" " * len(mark))


def _recheck(path: str, saved: Passport, fresh: Passport) -> Report:
    found = passports.differences(path, fresh)
    if not found:
        text = [f"{path} agrees with {fresh.name}, version {fresh.version[:12]}."]
    elif saved.version != fresh.version:
        text = [f"{path} differs. It is for other rules, which it calls {saved.name}."]
    else:
        text = [f"{path} differs. It is for these rules, but not all its figures are theirs."]
    text += [f"  {d['entry']}: saved {_brief(d['saved'])}, now {_brief(d['now'])}" for d in found]
    reworded = [
        key for key in ("name", "assumptions") if getattr(saved, key) != getattr(fresh, key)
    ]
    if saved.simulation and fresh.simulation:
        runs = vars(saved.simulation), vars(fresh.simulation)
        reworded += [key for key in ("seeds", "warning") if runs[0][key] != runs[1][key]]
    if reworded:
        text.append(f"Worded differently, which changes no figure: {', '.join(reworded)}.")
    verdict = {"agrees": not found, "differences": found, "reworded": reworded}
    return Report(passports.to_data(fresh) | verdict, "\n".join(text), passed=not found)


def _brief(value: Any) -> str:
    if isinstance(value, list):
        return f"{len(value)} bands"
    if isinstance(value, dict):
        return f"{value['rounds']:,} rounds"
    return (
        "none"
        if value in (None, "")
        else f"{value:.12g}"
        if isinstance(value, float)
        else str(value)
    )
