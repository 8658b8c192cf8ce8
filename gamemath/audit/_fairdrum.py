"""The numbers in FairDrum's rules."""

from collections.abc import Iterator
from fractions import Fraction

from gamemath.audit._claim import Article, Claim
from gamemath.audit.fairdrum_table import RUNS, cells
from gamemath.fairdrum import PRIZES, SHARES, Rules, long_run, odds

# Our copy of the article runs neighbouring numbers together. Each is a claim of its own below.
NOT_CLAIMS = {
    "232",  # 2³²
    "15038",
    "6.51.6",
    "10,0002,5001,000500250100",
    "50040391983287.95221.1",
    "5,00012101,90610177.23753",
    "50,000358,361237979201.2",
    "10061",
    "25027",
    "5007.5",
    "1,0003.5",
    "2,5000.8",
    "10,0000.2",
    "000",  # of "10 000"
}

_ARTICLE = Article("fairdrum")
_RULES = {
    "Days in the contract's week": "7",
    "Least N": "500",
    "Jackpot chance: one in this many times N": "0.8",
    "Share of a spin that feeds the jackpot": "30%",
    "Card's jackpot, as a multiple of N": "0.3",
    "Mini chance over jackpot chance": "10",
    "Share of a spin that feeds the mini": "0.13",
    "Threshold, as a share of the card's pot": "25%",
    "Threshold, in the formulas": "0.25",
    "Chance of a pot below its threshold": "0",
    "Chance of a prize": "0.08%",
    "Chance of a respin": "11.6%",
    "Share of a spin that feeds the prize pool": "35%",
    "Tokens in the first jackpot": "10,000",
    "Chances are whole parts of 2 to this power": "32",
}
_PRIZES = [  # prize, its share of prizes, one spin in
    ("100", "61%", "2,049"),
    ("250", "27%", "4,630"),
    ("500", "7.5%", "16,667"),
    ("1,000", "3.5%", "35,714"),
    ("2,500", "0.8%", "156,250"),
    ("10,000", "0.2%", "625,000"),
]
_RULE = "A rule of the contract, whose code we have not seen."
_READING = "If a respin is a full spin, which feeds the pots and counts towards N."


def claims() -> Iterator[Claim]:
    """Each number, in about the article's order."""
    for what, printed in _RULES.items():
        yield _ARTICLE.quoted(what, printed, _RULE)
    yield from _in_words()
    yield from _card()
    yield from _table()
    full, bare = (float(long_run(Rules(respins=way)).rtp) for way in ("full", "bare"))
    note = (
        f"The published rules return {full:.2%} if respins feed the pots, and {bare:.2%} if not. "
        "The claim counts {}, whose rules are not given."
    )
    both = "a seed for each new jackpot and a super jackpot"
    yield _ARTICLE.quoted("RTP with the super jackpot", "81.9%", note.format(both))
    yield _ARTICLE.quoted("RTP without it", "74.2%", note.format("a seed for each new jackpot"))
    for prize, share, one_in in _PRIZES:
        yield _ARTICLE.quoted(f"Prize of {prize}: share of prizes", share, _RULE)
        chance = odds(0).prize * PRIZES.chance(prize.replace(",", ""))
        yield _ARTICLE.exact(f"Prize of {prize}: one spin in", one_in, 1 / chance)
    yield _ARTICLE.exact("Shares of the prizes, added up", "100%", sum(PRIZES.chances))


def _in_words() -> Iterator[Claim]:
    run = long_run(Rules(500))
    quiet = long_run(Rules(100))
    weekly = 500 * run.chances["jackpot"]
    yield _ARTICLE.assumed("Jackpots in a steady week, roughly", "1", weekly, _READING)
    note = (
        "That is the wait alone. With dead time and respins it is "
        f"{float(1 / (100 * quiet.chances['jackpot'])):.1f} weeks."
    )
    weeks = 1 / (100 * quiet.odds.jackpot)
    yield _ARTICLE.exact("Weeks between jackpots at 100 spins a week, at least", "4", weeks, note)
    note = "Printed as a range, 50 to 60. This end is at N = {}."
    for printed, at in {"50": quiet, "60": run}.items():
        what = f"Spins between minis at the start, N = {at.odds.n}"
        yield _ARTICLE.assumed(
            what, printed, at.mini.cycle, f"{note.format(at.odds.n)} {_READING}", nearest=10
        )
    yield _ARTICLE.assumed("Mean mini at 500 a week, roughly", "8", run.mini.mean, _READING)
    tens = next(cell.median for cell in cells() if cell.column == "Tens with gold")
    yield _ARTICLE.assumed("Ten spins with gold at 500 a week: one in", "5", 1 / tens, _READING)


def _card() -> Iterator[Claim]:
    # This volume keeps N at 500.
    exact = _ARTICLE.exact
    card = odds(500)
    run = long_run(Rules(100))
    note = "The card's formula takes a cycle to last {}. The true average at N = 500 is {:.4g}."
    jackpot = card.n * SHARES["jackpot"]
    mini = Fraction(card.n, 10) * SHARES["mini"]
    yield exact("Card: jackpot", "150", jackpot, note.format("N spins", float(run.jackpot.mean)))
    yield exact("Card: jackpot threshold", "38", card.jackpot_threshold)
    near = "Printed to the nearest {}."
    yield exact("Card: spins between jackpots", "500", run.jackpot.cycle, near.format(100), 100)
    yield exact("Card: mini", "6.5", mini, note.format("N / 10 spins", float(run.mini.mean)))
    yield exact("Card: mini threshold", "1.6", card.mini_threshold)
    yield exact("Card: spins between minis", "50", run.mini.cycle, near.format(10), 10)
    note = f"With both pots on. Dead time makes it 1 in {float(1 / run.gold_rate):.0f} at this N."
    yield exact("Card: chance of gold", "2.83%", card.gold, note)
    yield exact("Card: gold, one spin in", "35", 1 / card.gold, note)
    yield exact("Card: a prize, one spin in", "1,250", 1 / card.prize)
    yield exact("Card: mean prize", "241", PRIZES.mean())
    yield exact("Card: chance of a blank", "85.6%", card.blank)
    yield exact("Within gold: jackpot", "8.83%", card.jackpot / card.gold)
    yield exact("Within gold: mini", "88.3%", card.mini / card.gold)
    yield exact("Within gold: prize", "2.83%", card.prize / card.gold)


def _table() -> Iterator[Claim]:
    for cell in cells():
        low, high = (_written(end, cell.printed) for end in (cell.low, cell.high))
        note = f"95% of our {RUNS} runs of that length give {low} to {high}. {_READING}"
        if not cell.inside:
            note += " We cannot explain the gap."
        what = f"{cell.weeks} weeks of {cell.volume:,} spins: {cell.column.lower()}"
        yield _ARTICLE.sampled(what, cell.printed, cell.median, (cell.low, cell.high), note)


def _written(value: float, like: str) -> str:
    return f"{value:.1%}" if like.endswith("%") else f"{value:,.{int('.' in like)}f}"
