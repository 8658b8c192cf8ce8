"""Known rounds, bets and reels, written in many layouts with junk among them, are never misread.

Run with -s to see what share of each is asked about.
"""

import json
import math
from fractions import Fraction
from itertools import accumulate
from random import Random

import pytest

from gamemath import Distribution, InputError
from gamemath._views.preview import Undecided
from gamemath.files import read_game_text
from gamemath.files.bets import read_bet
from gamemath.files.results import read_results

SEEDS = range(600)
TITLES = ["My game", "Exported 2026-12-30", "Notes, second try"]
FOOTERS = ["Source: my own notes", "Page 1 of 3"]


def as_text(rng, heading, rows, marks=("\t", ";", ",", ", ", " | ", "  ")):
    """A table as some program might save it."""
    mark = rng.choice(marks)
    lines = [mark.join(row) for row in ([heading] if heading else []) + rows]
    if rng.random() < 0.3:
        lines[:0] = [rng.choice(TITLES), ""]
    if rng.random() < 0.2:
        lines += ["", rng.choice(FOOTERS)]
    return rng.choice(["\n", "\r\n"]).join(lines) + rng.choice(["", "\n"])


def history(rng):
    count = rng.choice([8, 20, 50, 120])
    points = tuple(max(1, math.floor(97 / (1 - rng.random())) / 100) for _ in range(count))
    form = rng.choice(["{:.2f}x", "{:.2f}", "x{:.2f}", "{:.2f} ×", "{:.10g}"])
    texts = [form.format(m) for m in points]
    kind = rng.choice(["list", "list", "table", "table", "table", "json"])
    if kind == "list":
        width, joint = rng.choice([1, 1, 3, 5, 10]), rng.choice([" ", ", ", ";", "\t"])
        lead = rng.choice(["", "", "Me: ", "[30/12, 10:01 pm] Me: "])
        rows = [[lead + joint.join(texts[n : n + width])] for n in range(0, count, width)]
        if rng.random() < 0.3:
            junk = [
                "Target 2x",
                "Balance 250.50",
                "Highest today 88.10x",
                f"Total {sum(points):.2f}",
            ]
            rows.insert(rng.choice([0, len(rows), len(rows) // 2]), [rng.choice(junk)])
        return as_text(rng, None, rows), points

    first = rng.choice([1, 95, 4_905_002])
    junk = {
        "Round": lambda n: str(first + n),
        "Time": lambda n: f"12:{n // 2:02}:{30 * (n % 2):02}",
        "Hash": lambda _: f"{rng.getrandbits(80):020x}",
        "Stake": lambda _: rng.choice(["10.00", "20.00", "50.00"]),
        "Players": lambda _: str(rng.randint(200, 900)),
        "Cash out": lambda _: form.format(rng.choice([1.2, 1.5, 2.1])),
        "Profit": lambda _: f"{rng.uniform(-20, 20):+.2f}",
    }
    names = rng.sample(sorted(junk), rng.randint(1, 4))
    own = rng.choice(["Result", "Crash point", "Multiplier", "Wert"])
    names.insert(rng.randint(0, len(names)), own)
    rows = [[texts[n] if x == own else junk[x](n) for x in names] for n in range(count)]
    if rng.random() < 0.15:  # two pastes that overlap
        rows += rows[-7:]
    if kind == "json":
        return json.dumps([dict(zip(names, row, strict=True)) for row in rows]), points
    if rng.random() < 0.25 and names[0] != own:
        label, value = rng.choice([("Total", sum(points)), ("Average", 3.3), ("Schnitt", 2.2)])
        rows.append([label, *(f"{value:.2f}" if x == own else "" for x in names[1:])])
    return as_text(rng, names if rng.random() < 0.7 else None, rows), points


def bet(rng):
    total = rng.choice([20, 100, 1000])
    pays = sorted(rng.sample([Fraction(1, 2), 2, 3, 5, 8], rng.randint(1, 3)), reverse=True)
    pays[0] = max(pays[0], 2) + rng.choice([0, 1])
    ways = [rng.randint(1, total // 10) for _ in pays]
    pairs = [*zip(pays, ways, strict=True), (0, total - sum(ways))]
    known = Distribution.from_weights(dict(pairs))
    odds = lambda x: f"{x - 1} to 1" if x > 1 else f"{float(x):g} for 1"  # noqa: E731
    as_pay = rng.choice([lambda x: f"{float(x):g}", lambda x: f"{float(x):g}x", odds])
    chance_heading, as_chance = rng.choice(
        [
            ("Chance", lambda w: f"{w}/{total}"),
            ("Chance", lambda w: f"{w} in {total}"),
            ("Chance", lambda w: f"{total} में {w}"),
            ("Probability", lambda w: f"{w / total:g}"),
            ("Chance", lambda w: f"{100 * w / total:g}%"),
            ("Ways", str),
        ]
    )
    shown = pairs if rng.random() < 0.5 else pairs[:-1]
    rows = [[as_pay(x), as_chance(w)] for x, w in shown]
    heading = ["Pays", chance_heading]
    if rng.random() < 0.5:
        names = rng.sample(
            ["Jackpot", "Sum 7", "3 of a kind", "Total 11", "Max win", ""], len(rows)
        )
        heading, rows = ["Result", *heading], [[n, *r] for n, r in zip(names, rows, strict=True)]
    has_heading = rng.random() < 0.6
    if rng.random() < 0.25:
        heading.append("Return")
        rows = [[*r, f"{float(x * w / total):g}"] for r, (x, w) in zip(rows, shown, strict=True)]
    if rng.random() < 0.2:
        rows.append([rng.choice(["House edge 5%", "RTP 95%", "Ticket 10"])])
    return as_text(rng, heading if has_heading else None, rows), known


RULES = "format = 1\nrows = 1\nbet = 1\nlines = [[0, 0, 0]]\n[pays]\nbell.3 = 20\nplum.3 = 5"


def reels(rng):
    length, is_weighted = rng.randint(3, 8), rng.random() < 0.5
    strips = [
        ["bell", "plum", *rng.choices(["bell", "plum", "blank"], k=length - 2)] for _ in "123"
    ]
    for strip in strips:
        rng.shuffle(strip)
    weights = [[rng.randint(1, 9) if is_weighted else 1 for _ in strip] for strip in strips]
    weights = [[1, *reel[1:]] for reel in weights]  # so that they are in their lowest terms
    known = [(tuple(s), tuple(w)) for s, w in zip(strips, weights, strict=True)]
    junk = rng.choice(["", "", "", "average", "running", "slip", "empty", "total", "twice"])
    typed = [list(accumulate(w)) if junk == "running" else w for w in weights]
    width = 2 if is_weighted else 1
    rows = [
        [cell for s, w in zip(strips, typed, strict=True) for cell in (s[n], str(w[n]))[:width]]
        for n in range(length)
    ]
    over = "Cumulative" if junk == "running" else "Weight"
    heading = [cell for n in "123" for cell in (f"Reel {n}", over)[:width]]
    if junk == "slip":
        rows[0][0] = {"bell": "bel", "plum": "plun"}.get(rows[0][0], rows[0][0])
    if junk == "empty":
        rows.insert(1, [""] * len(heading))
    if junk == "average":
        rows.append(["Average", "4"][:width] * 3)
    if junk == "total":
        rows.append([x for w in weights for x in ("Total", str(sum(w)))[-width:]])
    if junk == "twice":
        rows += [heading, *rows]
    has_heading = junk == "running" or rng.random() < 0.7
    return as_text(rng, heading if has_heading else None, rows, "\t;,|"), known


def read_reels(text):
    return [(reel.symbols, reel.weights) for reel in read_game_text(RULES, text).game.reels]


def some_answer_is_right(read, text, known, **given):
    """Whether a reader who knows the truth could get it by tapping."""
    try:
        return read(text, **given) == known
    except Undecided as question:
        asked = question.preview.decisions[-1]
        values = [20, 100, 1000] if asked.any_number else list(asked.options)[:9]
        return any(
            some_answer_is_right(read, text, known, **given, **{asked.argument: value})
            for value in values
        )
    except InputError:
        return False


@pytest.mark.parametrize(
    ("write", "read"),
    [
        (history, lambda text, **given: read_results(text, **given).values),
        (bet, read_bet),
        (reels, read_reels),
    ],
    ids=["histories", "bets", "reels"],
)
def test_each_is_read_exactly_or_asked_about(write, read):
    misread, asked, settled = [], 0, 0
    for seed in SEEDS:
        text, known = write(Random(seed))
        try:
            if read(text) != known:
                misread.append((seed, text))
        except InputError:
            asked += 1
            settled += some_answer_is_right(read, text, known)
    print(f"{write.__name__}: {asked} of {len(SEEDS)} asked about, {settled} settled by tapping")
    assert misread == []
    assert asked < len(SEEDS) * 0.6  # asking about everything would be no reading at all
