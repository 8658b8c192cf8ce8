"""Passports as files: JSON that can be rechecked, and a page that stands alone."""

import json
import math
import os
import re
from collections.abc import Iterator, Mapping
from dataclasses import asdict
from html import escape
from pathlib import Path
from typing import Any

from gamemath._inputs import InputError
from gamemath._views import palette
from gamemath._views.parts import View
from gamemath._views.writing import write_whole
from gamemath.files._text import read_bytes
from gamemath.measuring import PayBand, Simulation
from gamemath.passport import Passport
from gamemath.passport.view import passport_basis, passport_parts

__all__ = ["FORMAT", "differences", "load", "save", "to_data", "to_html"]

FORMAT = 1
"""The format that this release writes, and the newest that it reads."""

_LARGEST_FILE = 5_000_000
_PAGE = re.compile(
    rb'<!doctype html>\s*<html lang="en"><head>.*?<title>Passport: .*'
    rb'<p class="gm-basis">Full version: \w*</p></main></body></html>\s*',
    re.DOTALL,
)
_NUMBER = (int, float)
_MAYBE = (int, float, type(None))
_BAND = {"low": _NUMBER, "high": _MAYBE, "chance": _NUMBER, "rtp": _NUMBER}
_PASSPORT: dict[str, Any] = {
    **dict.fromkeys(["name", "version", "method", "rtp_method", "max_win_status"], str),
    **dict.fromkeys(["rtp", "house_edge", "hit_rate", "below_stake", "std_dev"], _NUMBER),
    **dict.fromkeys(["rtp_before_cap", "cap", "max_win", "max_win_probability"], _MAYBE),
    **dict.fromkeys(["distribution", "assumptions"], list),
    "simulation": (dict, type(None)),
}
_SIMULATION: dict[str, Any] = {
    **dict.fromkeys(["rounds", "seed"], int),
    **dict.fromkeys(["seeds", "warning"], str),
    **dict.fromkeys(["rtp", "hit_rate"], _NUMBER),
    **dict.fromkeys(["std_dev", "largest"], _MAYBE),
    **dict.fromkeys(["rtp_interval", "distribution"], list),
}
_DERIVED = ("method", "rtp_method", "house_edge", "below_stake")
_WORDING = ("name", "assumptions", "seeds", "warning")  # no part of the mathematics


def to_data(passport: Passport) -> dict[str, Any]:
    """A passport as plain data, as it is saved in JSON."""
    data = asdict(passport) | {key: getattr(passport, key) for key in _DERIVED}
    return dict(json.loads(json.dumps({"format": FORMAT} | {key: data[key] for key in _PASSPORT})))


def to_html(passport: Passport) -> str:
    """A passport as one page, with no script and nothing to fetch."""
    view = View(*passport_parts(passport), basis=passport_basis(passport))
    parts = "".join(part._html() for part in view._parts).replace("<details ", "<details open ")
    style = (
        f":root{{color-scheme:light dark;{palette.variables(palette.LIGHT)}}}"
        "@media screen and (prefers-color-scheme:dark)"
        f"{{:root{{{palette.variables(palette.DARK)}}}}}"
        "body{font-family:system-ui,sans-serif;background:var(--gm-paper);margin:0}"
        "main{display:grid;grid-template-columns:100%;gap:1em;max-width:44em;margin:auto;"
        "padding:1em;-webkit-print-color-adjust:exact;print-color-adjust:exact}"
        "h1{margin:0;overflow-wrap:anywhere}"
    ) + palette.stylesheet()
    name = escape(passport.name)
    return (
        '<!doctype html>\n<html lang="en"><head><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width,initial-scale=1">'
        f'<title>Passport: {name}</title><style>{style}</style></head><body><main class="gm">'
        f'<h1>{name}</h1><div class="gm-figures">{view._figures_html()}</div>'
        f'<div class="gm-parts">{parts}</div>{view._basis_html()}'
        f'<p class="gm-basis">Full version: {escape(passport.version)}</p></main></body></html>\n'
    )


def save(passport: Passport, path: str | Path) -> None:
    """Write a passport to a file whose name ends in .json or .html. It replaces no other kind."""
    path = Path(path)
    is_page = kind_of(path) == ".html"
    check_replaceable(path)
    text = to_html(passport) if is_page else json.dumps(to_data(passport), indent=2) + "\n"
    try:
        write_whole(path, text.encode(errors="replace"))
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}. Choose another place.") from None


def check_replaceable(path: str | Path) -> None:
    """Refuse a name that some other file has. Only a saved passport or its page may be replaced."""
    path = Path(path)
    try:
        if not os.path.exists(path) or (path.is_file() and not path.stat().st_size):
            return
        if kind_of(path) == ".json" and path.is_file():
            read(path)
            return
        if _PAGE.fullmatch(read_bytes(path)):
            return
    except (InputError, OSError):
        pass
    raise InputError(f"{path} is there already, and is not a passport. Choose another name.")


def kind_of(path: str | Path) -> str:
    suffix = Path(path).suffix.lower()
    if suffix not in (".json", ".html"):
        raise InputError(f"Cannot save a passport as {path}. End the name with .json or .html.")
    return suffix


def load(path: str | Path) -> Passport:
    """Read a passport that was saved as JSON."""
    data = read(path)
    fields = {key: data[key] for key in _PASSPORT if key not in _DERIVED}
    run = data["simulation"]
    if run:
        measured = {key: run[key] for key in _SIMULATION}
        measured.update(distribution=_bands(run), rtp_interval=tuple(run["rtp_interval"]))
        fields["simulation"] = Simulation(**measured)
    fields.update(distribution=_bands(data), assumptions=tuple(data["assumptions"]))
    return Passport(**fields)


def _bands(data: Mapping[str, Any]) -> tuple[PayBand, ...]:
    return tuple(PayBand(**{key: band[key] for key in _BAND}) for band in data["distribution"])


def read(path: str | Path) -> dict[str, Any]:
    """A saved passport's data, checked for its shape but otherwise just as the file has it."""
    try:
        with open(path, "rb") as file:
            data = json.loads(file.read(_LARGEST_FILE))
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}. Name a saved passport.") from None
    except (ValueError, RecursionError) as error:
        raise InputError(
            f"{path} is not JSON ({str(error)[:80]}). Name a passport saved as .json."
        ) from None
    found = data.get("format") if isinstance(data, dict) else None
    if type(found) is not int or found < 1:
        raise InputError(f"{path} has no format number, so it is not a passport. Name a saved one.")
    if found > FORMAT:
        raise InputError(
            f"{path} has format {found}, which is newer than this release reads (format {FORMAT}). "
            "Upgrade gamemath."
        )

    def need(sound: bool, what: str) -> None:
        if not sound:
            raise InputError(f"In {path}, {what} is missing or damaged. Save the passport again.")

    def check(table: Any, kinds: Mapping[str, Any], place: str) -> None:
        for key, kind in kinds.items():
            need(isinstance(table, dict) and key in table and _is(table[key], kind), place + key)
        for index, band in enumerate(table["distribution"] if "distribution" in kinds else ()):
            check(band, _BAND, f"{place}distribution[{index}].")

    check(data, _PASSPORT, "")
    need(all(isinstance(each, str) for each in data["assumptions"]), "assumptions")
    need(data["max_win_status"] in ("known", "unbounded", "unknown"), "max_win_status")
    run = data["simulation"]
    if run is not None:
        check(run, _SIMULATION, "simulation.")
        ends = [_is(end, _NUMBER) for end in run["rtp_interval"]]
        need(ends == [True, True], "simulation.rtp_interval")
    return dict(data)


def _is(value: Any, kind: Any) -> bool:
    finite = not isinstance(value, _NUMBER) or abs(value) < 1e308
    return isinstance(value, kind) and not isinstance(value, bool) and finite


def differences(saved: Passport | str | Path, fresh: Passport) -> list[dict[str, Any]]:
    """Each entry in which a passport, or a saved one's file, departs from a fresh one.

    Names and wording do not count, and nor does rounding beyond the ninth digit. A warning
    that has been erased does.
    """
    data = to_data(saved) if isinstance(saved, Passport) else read(saved)
    return list(_differences("", data, to_data(fresh)))


def _differences(place: str, saved: Any, now: Any) -> Iterator[dict[str, Any]]:
    if isinstance(saved, dict) and isinstance(now, dict):
        for key in now:
            erased = key == "warning" and bool(saved[key].strip()) != bool(now[key])
            if erased or key not in (*_WORDING, "format"):
                yield from _differences(f"{place}.{key}".lstrip("."), saved[key], now[key])
    elif isinstance(saved, list) and isinstance(now, list) and len(saved) == len(now):
        for index, pair in enumerate(zip(saved, now, strict=True)):
            yield from _differences(f"{place}[{index}]", *pair)
    elif isinstance(saved, _NUMBER) and isinstance(now, _NUMBER):
        slack = 1e-12 if place == "house_edge" else 0  # it can be 0, give or take rounding
        if not math.isclose(saved, now, rel_tol=1e-9, abs_tol=slack):
            yield {"entry": place, "saved": saved, "now": now}
    elif saved != now:
        yield {"entry": place, "saved": saved, "now": now}
