"""What a bet's pays mean: what comes back, odds to 1, or prizes for a ticket with a price."""

import re
from fractions import Fraction

from gamemath._inputs import InputError, between, exact
from gamemath._views.format import percent
from gamemath._views.preview import Decision
from gamemath.files._answers import Answers
from gamemath.files._bet_cells import Amount
from gamemath.files._cells import Row, quoted

_MEANINGS = {
    "back": "What comes back",
    "odds": "Odds to 1: the profit",
    "prizes": "Prizes for a ticket",
    "american": "American odds",
}
_PRICES = [lead * 10**power for power in range(9) for lead in (1, 2, 5)]


def pays_of(
    rows: list[Row],
    cells: list[Amount],
    heading: str,
    chances: list[Fraction],
    mark: str,
    answers: Answers,
) -> list[Fraction]:
    """What comes back for a stake of 1, in each row."""

    def paid(meaning: str, price: Fraction = Fraction(1)) -> list[Fraction]:
        return [_pay(*each, meaning, price, mark) for each in zip(rows, cells, strict=True)]

    def rtp(meaning: str) -> Fraction:
        pairs = zip(paid(meaning), chances, strict=True)
        return sum((pay * chance for pay, chance in pairs), Fraction(0))

    likeliest, is_plain = _meaning(cells, heading, mark)
    if "price" in answers.given and likeliest != "odds":
        likeliest = "prizes"
        is_plain = True
    example = max(zip(rows, cells, strict=True), key=lambda pair: pair[1].value(mark))[0]
    question = f"What do the pays mean, as in {quoted(example.text)}?"
    loss = -min(cell.value(mark) for cell in cells)
    if is_plain and likeliest != "prizes" and loss <= 1 and rtp(likeliest) > 1.5:
        back = percent(rtp(likeliest))
        question = f"Read as it stands, this pays back {back} of the stake." + f" {question}"
        is_plain = False
        likeliest = likeliest if any(cell.joint in ("to", ":") for cell in cells) else "prizes"

    options = {likeliest: _MEANINGS[likeliest]} | _MEANINGS
    if not any(cell.sign for cell in cells):
        del options["american"]
    decision = Decision("pays", "A pay is", options)
    meaning = answers.decide(decision, question, likeliest if is_plain else "", example.line)

    price = Fraction(1)
    is_money = any(cell.is_money for cell in cells)
    if meaning == "prizes":
        price = _price(next((x for x in _PRICES if x > rtp("back")), 1), answers)
    elif meaning == "odds" and (is_money or 0 < loss != 1):
        price = _price(loss if loss > 0 else 1, answers)
    pairs = zip(rows, paid(meaning, price), strict=True)
    return [between(pay, f"The pay in line {row.line}", 0, 10**9) for row, pay in pairs]


def _meaning(cells: list[Amount], heading: str, mark: str) -> tuple[str, bool]:
    """The likeliest meaning, and whether the table leaves no doubt of it."""
    values = [cell.value(mark) for cell in cells]
    joints = {cell.joint for cell, value in zip(cells, values, strict=True) if value}
    signs = {cell.sign for cell in cells}
    says_profit = re.search(r"(?i)(to|:) ?1\b|\bnet\b|profit", heading)
    if not says_profit and (any(c.is_money for c in cells) or re.search("(?i)prize|इनाम", heading)):
        return ("odds" if "-" in signs else "prizes"), True
    if signs & {"+", "-"} and all(abs(value) >= 100 for value in values if value):
        return "american", False
    if says_profit or "-" in signs:
        return "odds", True
    # 9:1 is odds, but some sites write 1:9 for "1 gets 9 back".
    if any(cell.joint == ":" and x < 1 for cell, x in zip(cells, values, strict=True)):
        return "back", False
    if joints & {"to", ":"}:
        return "odds", joints <= {"to", ":", "for"}
    if joints - {"", "for"} or "+" in signs:
        return "odds", False
    says_odds = re.search("(?i)odds", heading) and "" in joints
    never_wins = max(values) == 1 and "" in joints
    return ("odds" if never_wins else "back"), not (says_odds or never_wins)


def _pay(row: Row, cell: Amount, meaning: str, price: Fraction, mark: str) -> Fraction:
    value = cell.value(mark)
    if cell.joint == "for":
        return value
    if cell.joint == "to":
        return 1 + value
    if meaning == "american" and value:
        return 1 + (value / 100 if value > 0 else -100 / value)
    if meaning == "odds":
        return 1 + value / price
    if cell.joint == ":" and 0 < value < 1:
        return 1 / value
    return value / price


def _price(likeliest: int | Fraction, answers: Answers) -> Fraction:
    options = {f"{float(likeliest):.10g}": "for example"}
    decision = Decision("price", "Price of one bet", options, any_number=True)
    typed = answers.decide(decision, "The pays are sums of money. What does one bet cost?")
    price = exact(typed, "The price")
    if price <= 0:
        raise InputError(f"The price is {typed}. Use a number above 0.")
    return price
