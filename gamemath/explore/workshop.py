"""The workshop's templates, and a reader's own game as the parts of a view."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache, wraps
from html import escape
from itertools import cycle
from random import Random
from typing import Any
from urllib.parse import quote as url_quote

from gamemath._inputs import InputError, Real, whole
from gamemath._inputs.names import clean, key, listing, quote
from gamemath._views.format import closely, number, percent
from gamemath._views.parts import Figure, More, Note, Part, Shares, Table, View
from gamemath._views.symbols import Symbol, called
from gamemath.explore._chart import Axis, Chart
from gamemath.explore._controls import Offer
from gamemath.explore._marks import Bars, Label, Line, Mark, Points, Rule
from gamemath.explore._screens import screen
from gamemath.explore.passports import passport_parts
from gamemath.files import GameFile, Slip
from gamemath.passport import Passport, passport
from gamemath.slot import Slot, TooLarge, returns, spin
from gamemath.slot.counting import is_quick
from gamemath.slot.tuning import Tuned

__all__ = [
    "FIVE_LINES",
    "THREE_BELLS",
    "Download",
    "asks_about_slips",
    "bag_chart",
    "changed_weights",
    "checks",
    "measured",
    "rtp_split",
    "sample_screen",
    "stops_named",
    "tuned_parts",
    "verdict",
]

THREE_BELLS = """\
format = 1
name = "Three bells"
rows = 1
bet = 1
lines = [[0, 0, 0]]
reels = [
  ["bell", "plum", "cherry", "blank"],
  ["bell", "plum", "cherry", "blank"],
  ["bell", "plum", "cherry", "blank"],
]
weights = [
  [1, 2, 3, 4],
  [1, 2, 3, 4],
  [1, 2, 3, 4],
]

[pays]
bell = { 3 = 200 }
plum = { 3 = 30 }
cherry = { 2 = 3, 3 = 10 }
"""
"""The smallest template: three reels and one line."""

FIVE_LINES = """\
format = 1
name = "Five lines"
rows = 3
bet = 5
lines = [
  [1, 1, 1], [0, 0, 0], [2, 2, 2],
  [0, 1, 2], [2, 1, 0],
]
reels = [
  ["bell", "plum", "star", "cherry", "blank", "wild", "plum", "blank"],
  ["cherry", "bell", "blank", "star", "plum", "cherry", "blank", "wild"],
  ["plum", "blank", "bell", "cherry", "star", "blank", "cherry", "plum"],
]

[pays]
bell = { 3 = 20 }
plum = { 3 = 5 }
cherry = { 2 = 1, 3 = 4 }

[wild]
symbol = "wild"
multiplier = 2

[scatter]
symbol = "star"

[free_spins]
scatters = 3
spins = 5
"""
"""A template with five lines, a wild and free spins."""


@dataclass(frozen=True)
class Download(Part):
    """A link that saves some text as a file, and a fold from which to copy it."""

    label: str
    file_name: str
    text: str

    def _html(self) -> str:
        address = "data:application/toml;charset=utf-8," + url_quote(self.text, errors="replace")
        return (
            f'<p class="gm-say"><a download="{escape(self.file_name)}" href="{address}">'
            f'{escape(self.label)}</a></p><details class="gm-fold"><summary>Its text, to copy'
            f'</summary><textarea readonly rows="12" aria-label="{escape(self.file_name)}" '
            f'style="width:100%;font-family:monospace">\n{escape(self.text)}</textarea></details>'
        )

    def _text(self) -> str:
        return f"{self.label}: {self.file_name}"


def bag_chart(bag: Mapping[str, int], worth: Mapping[str, float], average: float) -> Chart:
    """A bar for each ticket in a bag, as tall as its worth, and their average beside the stake."""
    marks: list[Mark] = []
    total = 0
    for (name, count), color in zip(bag.items(), cycle(["gold", "purple", "green", "grey"])):
        if count:
            places = range(total + 1, total + count + 1)
            heights = [worth[name]] * count
            shape = Bars if worth[name] else Points  # a bar of no height could not be seen
            marks += [
                shape(places, heights, color=color, name=called(name)),
                Label(called(name), total + (count + 1) / 2, worth[name], color=color),
            ]
            total += count
    end = 1.35 * total + 0.5  # the two lines' labels stand clear of the bars
    average_side, stake_side = ("below", "above") if average < 1 else ("above", "below")
    tallest = max(1, *worth.values())
    return Chart(
        "The RTP is the average ticket",
        *marks,
        Rule(y=1),
        Line([0.5, end], [average, average], color="orange"),
        Label(f"Average\n{number(average, 3)}", end, average, side=average_side, color="orange"),
        Label("Stake", end, 1, side=stake_side, color="grey"),
        x=Axis("Tickets in the first bag", 0.5, end, ticks={1: "1", total: str(total)}),
        y=Axis("A ticket's worth, in coins", 0, 1.2 * tallest, whole=True),
        alt="Each ticket pulls the average towards its own worth.",
    )


def asks_about_slips(card: Callable[..., View]) -> Callable[..., View]:
    """Have a card show a slip in its `game`, and no figure, until its reader means it."""

    @wraps(card)
    def asking(game: str, **others: Any) -> View:
        try:
            return card(game=game, **others)
        except Slip as slip:
            return View(Note(slip.doubt, "gold"), Offer({"game": slip.meant_in(game)}, "I mean it"))

    return asking


def checks(found: GameFile) -> list[Part | str]:
    """How the file was read: its warnings, its tables and the symbols that pay nothing."""
    blanks = f"Symbols that pay nothing: {listing(found.blanks, 1000) or '–'}."
    return [*map(Note, found.warnings[:10]), " ".join([*found.tables, blanks])]


def measured(game: Slot) -> tuple[list[Part | str | More], str]:
    """The house edge and RTP, any more of the passport folded; and the basis of those figures."""
    found = _quick_passport(game)
    if found:
        # Games that differ only in their wording are equal, and so share a stored passport.
        found = replace(found, name=game.name, assumptions=tuple(game.assumptions))
        edge, back, *rest = passport_parts(found)
        return [edge, back, More(*rest)], "Exact, by the rules in the box."
    rtp = returns(game).total
    note = "exact, before the cap" if game.cap else "exact"  # wording
    return [
        Figure("house_edge", "House edge", 1 - rtp, percent=True, text=closely(1 - rtp), note=note),
        Figure("rtp", "RTP", rtp, percent=True, text=closely(rtp), note=note),
        Note(
            "This game has too many screens to count here, so the rest of its passport is left "
            "out. Download the game file and run: gamemath passport my-slot.toml",
            "blue",
        ),
    ], "Exact, by the rules in the box, and before any cap."


@lru_cache(maxsize=8)  # so that a new sample screen does not try a hopeless count again
def _quick_passport(game: Slot) -> Passport | None:
    """A trial on a short budget, the same everywhere, since it runs at every keystroke."""
    try:
        return passport(game, simulate=False) if is_quick(game) else None
    except TooLarge:
        return None


def rtp_split(game: Slot) -> Shares:
    """The RTP before any cap, by symbol, scatter and feature."""
    found = returns(game)
    by_symbol: list[tuple[str, Fraction]] = [
        (Symbol(s), x) for s, x in found.base.by_symbol.items()
    ]
    ranked = sorted(by_symbol, key=lambda item: -item[1])
    rest = [
        ("Other symbols", sum(part for _, part in ranked[12:])),
        ("Scatter pays", found.base.scatters),
        ("Free spins" if game.free_spins else "Dice bonus", found.feature),
    ]
    parts: dict[str, Fraction] = {}
    for name, part in (*ranked[:12], *rest):
        if part:
            parts[name] = parts.get(name, Fraction(0)) + part
    colors = {name: "green" for name, _ in rest[1:]}
    return Shares("Where the RTP comes from", parts, colors=colors, places=2)


def sample_screen(game: Slot, seed: int) -> list[Part | str]:
    """One paid spin, with its winning cells marked and its net result."""
    uniform = Random(seed).random
    found = spin(game, lambda n: min(int(uniform() * n), n - 1))
    said = [
        f"{win}." if line is None else f"Line {line + 1} has {win}." for line, win in found.wins
    ]
    if len(game.lines or ()) == 1:
        said = []  # the screen's caption has it
    said[5:] = [f"And {len(said) - 5} more."] if len(said) > 5 else []
    if found.scatter_pay:
        said.append(f"Scatters: {number(found.scatter_pay * game.bet)}.")
    net = (found.pay - 1) * game.bet
    staked = number(game.bet)
    paid = number(found.pay * game.bet)
    if net > 0:
        said.append(f"Staked {staked}, paid {paid}, so {number(net)} up.")
    elif net < 0:
        said.append(f"Staked {staked}, paid {paid}, so {number(-net)} down.")
    else:
        said.append(f"Staked {staked}, paid {paid}, so even.")
    if game.triggers(found.scatters):
        said.append("The feature starts next.")
    return [screen(f"A sample screen: draw {seed}", game, found), " ".join(said)]


def stops_named(game: Slot, typed: str) -> list[tuple[int, int]]:
    """The (reel, stop) pairs meant by text such as "all", "reel 2" or "bell, blank on reel 1"."""
    stops = [
        (r, s, name) for r, reel in enumerate(game.reels) for s, name in enumerate(reel.symbols)
    ]
    found = []
    for item in [item for item in map(clean, re.split("[,;]", typed)) if item] or [""]:
        chosen = [(r, s) for r, s, name in stops if key(name) == key(item)]
        match = re.fullmatch(r"(?:(.+) on )?reel ?(\d+)|all", item, re.I)
        if match and not chosen:
            reel = match[2] and whole(match[2], "The reel", 1, game.columns)
            chosen = [
                (r, s)
                for r, s, name in stops
                if reel in (None, r + 1) and key(match[1] or name) == key(name)
            ]
        if not chosen:
            names = listing(dict.fromkeys(name for *_, name in stops), 12)
            raise InputError(
                f"No stop is called {quote(item)}. Type all, reel 1, or some of {names}, with "
                "commas between them."
            )
        found += chosen
    return found


def verdict(tuned: Tuned, target: float, tolerance: float) -> tuple[Real, Note]:
    """What a tuned game returns, after any cap that can be counted here, and what to say."""
    game = tuned.game
    found = _quick_passport(game) if game.cap else None
    paid = found.rtp if found else tuned.rtp
    if tuned.span:
        low, high = tuned.span
        least = closely(low)
        most = closely(high)
        said = [
            f"Out of reach. These weights give RTPs from {least} to {most}, "
            "and this is the closest."
            if tuned.proved
            else f"Not reached. We found RTPs from {least} to {most}, and this is the closest."
        ]
        if game.cap:
            said.append("That range is before the cap.")
        said.append(
            "The jumps may be too coarse: multiply every weight by 10, or raise the tolerance."
            if low < target < high
            else "Let other weights move, or change the pays."
        )
        return paid, Note(" ".join(said))
    if game.cap and (not found or target - paid > tolerance + 1e-12):
        before = closely(tuned.rtp)
        cap = number(game.cap)
        return paid, Note(
            f"The cap spoils it. These weights give {before} before the cap of {cap}×, but the "
            f"player gets {closely(paid)}. Raise the cap, or remove it."
            if found
            else f"These weights give {before} before the cap of {cap}×. The cap may spoil that, "
            "and this game is too large to count here. Download it and run: "
            "gamemath passport tuned.toml"
        )
    nearest = "No fewer steps would do." if tuned.proved else "Fewer steps might do."
    return paid, Note(f"Within {percent(tolerance)} of the target. {nearest}", "green")


def tuned_parts(
    found: GameFile, tuned: Tuned, target: float, tolerance: float
) -> list[Part | str | More]:
    """A tuned game's figures and verdict, what changed, and the ways to keep it."""
    paid, said = verdict(tuned, target, tolerance)
    if found.game.cap:
        was = cap = "before the cap" if paid is tuned.rtp else "after the cap"
    else:
        was = f"was {closely(1 - returns(found.game).total)}"
        cap = ""
    text = found.with_reels(tuned.game.reels)
    changes = [
        Offer({"game": text}, "Take the tuned game"),
        changed_weights(found.game, tuned.game),
        Download("Download the tuned game", "tuned.toml", text),
    ]
    return [
        Figure(
            "house_edge", "House edge", 1 - paid, percent=True, text=closely(1 - paid), note=was
        ),
        Figure("rtp", "RTP", paid, percent=True, text=closely(paid), note=cap),
        said,
        *(changes if tuned.steps else ()),
        *checks(found),
        More(Figure("steps", "Steps", tuned.steps)),
    ]


def changed_weights(before: Slot, after: Slot) -> Table:
    """A row for each weight that differs between two games."""
    shared = before.reels[0].independent
    rows = [
        [
            "every" if shared else reel,
            Symbol(symbol, f"{stop + 1}: {called(symbol)}"),
            old.weights[stop],
            new.weights[stop],
        ]
        for reel, (old, new) in enumerate(zip(before.reels, after.reels, strict=True), 1)
        for stop, symbol in enumerate(old.symbols)
        if old.weights[stop] != new.weights[stop] and (reel == 1 or not shared)
    ]
    return Table(
        "The weights that changed", ["Reel", "Stop", "Was", "Now"], rows, folded=len(rows) > 12
    )
