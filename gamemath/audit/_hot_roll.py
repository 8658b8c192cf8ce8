"""The numbers in Michael Shackleford's analysis of Hot Roll. Its tables are in _hot_roll.toml."""

import math
import tomllib
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from importlib.resources import files
from itertools import accumulate

from gamemath import Distribution
from gamemath._inputs import Real
from gamemath.audit import observed
from gamemath.audit._claim import Article, Claim
from gamemath.files import load_game
from gamemath.slot import Dice, Slot, Win, dice_mean, line_chances, line_win, returns, rtp

NOT_CLAIMS = {"2014"}

_ARTICLE = Article("hot-roll")
_exact = _ARTICLE.exact
_quoted = _ARTICLE.quoted
_RULE = "A rule of the machine, as the author read it from the screen."
_SEEN = "Counted by the author from his own video, which we have not recounted."
_GUESS = "The author's estimate. The maker's weights are not published."
_MULTIPLIERS = (1, 2, 3, 4, 6, 9)
_WINS = {  # each row of the tables: its symbol or group, how many of them, and the listed pay
    "three triple diamonds, line 20": ("triple diamond", 3, 10_000),
    "three triple diamonds": ("triple diamond", 3, 1200),
    "any three wilds": ("any wilds", 3, 1000),
    "three red sevens": ("red 7", 3, 100),
    "three purple sevens": ("purple 7", 3, 80),
    "mixed sevens": ("mixed sevens", 3, 50),
    "three 3-bars": ("3-bar", 3, 30),
    "three 2-bars": ("2-bar", 3, 20),
    "three 1-bars": ("1-bar", 3, 10),
    "three cherries": ("cherry", 3, 10),
    "mixed bars": ("mixed bars", 3, 5),
    "two cherries": ("cherry", 2, 5),
    "one cherry": ("cherry", 1, 2),
}


def claims() -> Iterator[Claim]:
    """Each number, section by section."""
    game = load_game("hot-roll")
    printed = tomllib.loads((files("gamemath.audit") / "_hot_roll.toml").read_text("utf-8"))
    assert game.lines and game.dice
    screens = math.prod(sum(reel.weights) for reel in game.reels)
    lines = [Counter(line_chances(game, line)) for line in range(len(game.lines))]
    middle = lines[0]
    every = sum(lines, Counter())
    tables: dict[str, Mapping[Win, Real]] = {
        "Line 1, combinations": {win: p * screens for win, p in middle.items()},
        "Line 1, coins": {win: p * screens * win.coins for win, p in middle.items()},
        "All lines, combinations": {win: p * screens for win, p in every.items()},
        "All lines, wins a spin": every,
        "All lines, coins a spin": {win: p * win.coins for win, p in every.items()},
    }
    yield from _rules(game, game.dice)
    yield from _reels(game, printed["ranges"])
    for reel, number in enumerate(["222", "0", "175"], 1):
        yield _quoted(f"Example: number for reel {reel}", number, "The author's own choice.")
    yield _exact("Combinations of three random numbers", "16,777,216", screens)
    for title, rows in printed["wins"].items():
        yield from _win_table(game, title, rows, tables[title])
    yield from _lines(game, printed["line_returns"].split())
    yield _exact("Winning lines a spin", "1.46", sum(every.values()))
    yield from _amounts(printed["amounts"], every, len(lines), screens)
    yield from _dice(game.dice, printed["dice"])
    yield from _total(game)


def _rules(game: Slot, dice: Dice) -> Iterator[Claim]:
    for what, number in [
        ("Reels", "3"),
        ("Lines", "20"),
        ("Fewest coins a line", "1"),
        ("Most coins a line", "10"),
        ("Multiplier of a double diamond", "2"),
        ("Multiplier of a triple diamond", "3"),
        ("Hot Roll symbols that start the bonus", "3"),
        ("Total that ends the bonus", "7"),
        ("Pay for a seven on the first roll", "7"),
        *((f"Pay for {name}", f"{pay:,}") for name, (_, _, pay) in _WINS.items()),
        *((f"Pay for a roll of {total}", str(pay)) for total, pay in dice.pays.items()),
    ]:
        yield _quoted(what, number, _RULE)
    yield _quoted("Sides of each die, all equally likely", "6", "The author cites Nevada law.")
    yield _exact("Coins in the top bet", "200", 10 * game.bet)
    top = game.paytable(19).pays["triple diamond"][3]
    note = (
        "The rules say once that the 10,000 is relative to the whole bet. This figure and all "
        "the tables take it as relative to the coins on line 20, and so do we."
    )
    yield _exact("Coins in the top prize", "100,000", 10 * top, note)
    for first, second, times in [
        ("double", "double", "4"),
        ("double", "triple", "6"),
        ("triple", "triple", "9"),
    ]:
        win = line_win(game.paytable(), [f"{first} diamond", f"{second} diamond", "red 7"])
        assert win
        yield _exact(f"Multiplier of a {first} with a {second} diamond", times, win.multiplier)
    survey = "From the author's separate survey of Las Vegas penny slots."
    yield _quoted("The casino's average return", "90.85%", survey)
    yield _quoted("The casino's rank", "48", survey)
    yield _quoted("Casinos ranked", "71", survey)


def _reels(game: Slot, ranges: Sequence[str]) -> Iterator[Claim]:
    spins = sum(observed.HOT_ROLL[0])
    yield _quoted("Spins recorded", "284", _SEEN)
    note = "The closing section says 288. The rest of the text and each reel's counts give 284."
    yield _exact("Spins in the video", "288", spins, note)
    yield _quoted("Total weight of a reel, as a power of 2", "8", _GUESS)
    for r, (reel, counts) in enumerate(zip(game.reels, observed.HOT_ROLL, strict=True), 1):
        yield _exact(f"Reel {r}: total of the counts", "284", sum(counts))
        yield _exact(f"Reel {r}: total of the weights", "256", sum(reel.weights))
        stops = zip(reel.symbols, ranges[r - 1].split(), accumulate(reel.weights), strict=True)
        for stop, (symbol, span, end) in enumerate(stops):
            name = f"Reel {r}, stop {stop + 1} ({symbol})"
            weight = reel.weights[stop]
            first, _, last = span.partition("-")
            yield _quoted(f"{name}: times seen", str(counts[stop]), _SEEN)
            yield _quoted(f"{name}: weight", str(weight), _GUESS)
            yield _exact(f"{name}: first number", first, end - weight)
            if last:
                yield _exact(f"{name}: last number", last, end - 1)


def _win_table(
    game: Slot, title: str, rows: Mapping[str, str], values: Mapping[Win, Real]
) -> Iterator[Claim]:
    for name, row in rows.items():
        *cells, total = row.split()
        mine = {w: v for w, v in values.items() if name == "total" or w[:3] == _WINS[name]}
        if name != "total":
            symbol, length, _ = _WINS[name]
            pay = game.paytable(19 if name.endswith("line 20") else 0).pays[symbol][length]
            yield _exact(f"{title}: {name}, pay", cells.pop(0), pay)
        for times, cell in zip(_MULTIPLIERS, cells, strict=False):
            value = sum(v for win, v in mine.items() if win.multiplier == times)
            yield _exact(f"{title}: {name}, at {times}×", cell, value)
        yield _exact(f"{title}: {name}, in all", total, sum(mine.values()))


def _lines(game: Slot, printed: Sequence[str]) -> Iterator[Claim]:
    base = returns(game).base
    for line, (cell, share) in enumerate(zip(printed, base.by_line, strict=True), 1):
        yield _exact(f"Return of line {line}", cell, share * game.bet)
    yield _exact("Coins back for 1 on line 1", "0.6388", base.by_line[0] * game.bet)
    yield _exact("Average return of a line", "68.69%", base.lines)


def _amounts(
    rows: Mapping[str, str], wins: Mapping[Win, Real], lines: int, screens: int
) -> Iterator[Claim]:
    by_coins: dict[Real, Real] = {0: lines - sum(wins.values())}
    for win, times in wins.items():
        by_coins[win.coins] = by_coins.get(win.coins, 0) + times
    for amount, row in rows.items():
        mine = {c: n for c, n in by_coins.items() if amount in ("total", str(c))}
        name = "All amounts" if amount == "total" else f"Lines that pay {int(amount):,}"
        count, often, coins = row.split()
        yield _exact(f"{name}: combinations", count, screens * sum(mine.values()))
        yield _exact(f"{name}: lines a spin", often, sum(mine.values()))
        yield _exact(f"{name}: coins a spin", coins, sum(c * n for c, n in mine.items()))


def _dice(dice: Dice, rows: Mapping[str, str]) -> Iterator[Claim]:
    roll = Distribution.uniform(range(1, 7)).sum_of(2)
    ends = roll.chance(dice.ends)
    for total, row in rows.items():
        *pay, ways, chance, part = row.split()
        mine = {t: roll.chance(t) for t in dice.pays if total in ("total", str(t))}
        name = f"A roll of {total}" if pay else "Any roll but seven"
        if pay:
            yield _exact(f"{name}: pay", pay[0], dice.pays[int(total)])
        yield _exact(f"{name}: ways", ways, 36 * sum(mine.values()))
        yield _exact(f"{name}: chance, given no seven", chance, sum(mine.values()) / (1 - ends))
        worth = sum(dice.pays[t] * p for t, p in mine.items()) / (1 - ends)
        yield _exact(f"{name}: pay times that chance", part, worth)
    yield _exact("Rolls in a bonus", "6", 1 / ends)
    yield _exact("Paying rolls in a bonus", "5", 1 / ends - 1)
    yield _exact("Worth of the pay for a first seven", "1.166667", ends * dice.consolation)
    yield _exact("Average pay of the bonus", "19.833333", dice_mean(dice))


def _total(game: Slot) -> Iterator[Claim]:
    shows = [Fraction(reel.count(["hot roll"], game.rows).above(0)) for reel in game.reels]
    yield _exact("Weight with which reel 1 shows a Hot Roll", "62", 256 * shows[0])
    for r, cell in enumerate(["0.242188", "0.265625", "0.175781"]):
        yield _exact(f"Chance that reel {r + 1} shows a Hot Roll", cell, shows[r])
    parts = returns(game)
    smaller = rtp(replace(game, top_line=None))
    yield _exact("Chance of the bonus", "0.011308", parts.base.trigger)
    yield _exact("Chance of the bonus, as a percentage", "1.13%", parts.base.trigger)
    yield _exact("Return of the bonus", "0.224279", parts.feature)
    yield _exact("Return of the bonus, as a percentage", "22.428%", parts.feature)
    yield _exact("Return of the lines", "68.688%", parts.base.total)
    note = "Exact for the author's weights. He makes no claim that the real machine has them."
    yield _exact("RTP", "91.116%", parts.total, note)
    yield _exact("RTP lost below the top bet", "0.039%", parts.total - smaller)
    yield _exact("RTP below the top bet", "91.077%", smaller)
