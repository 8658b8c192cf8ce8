"""What a bet's chances mean: shares of 1, percentages, odds against, or counts of ways."""

import re
from fractions import Fraction

from gamemath._inputs import InputError, between
from gamemath._inputs.numbers import read
from gamemath._views.preview import Decision
from gamemath.files._answers import Answers
from gamemath.files._bet_cells import Amount
from gamemath.files._cells import Row, quoted


def chances_of(
    rows: list[Row],
    cells: list[Amount],
    heading: str,
    stated: Fraction | None,
    mark: str,
    answers: Answers,
) -> tuple[list[Fraction], float]:
    """Each row's chance, and how far from 1 their last digits could leave their sum.

    `stated` is the number of ways in all, if the table's own Total shows it.
    """
    values = [cell.value(mark) for cell in cells]
    is_bare = not any(cell.joint or "%" in cell.first for cell in cells)
    is_one_in = is_bare and "1 in" in heading and all(values)
    total = _total(values, heading, stated, answers) if is_bare and not is_one_in else 1
    chances = []
    slack = 1e-12
    for row, cell, value in zip(rows, cells, values, strict=True):
        is_against = cell.joint == "to" or (cell.joint == ":" and _is_against(row, value, answers))
        chance = 1 / value if is_one_in else value / total
        if is_against:  # 36 to 1, and 1 to 36, are both 1 in 37
            chance = min(Fraction(1), value) / (1 + value)
        if not 0 <= chance <= 1:
            raise InputError(f"{row} has a chance that is not from 0 to 1. Mend it, or add a %.")
        chances.append(chance)
        slack += _last_digit(cell, is_one_in, total == 100, mark) * float(chance)
    return chances, min(slack, 0.02)


def _total(
    values: list[Fraction], heading: str, stated: Fraction | None, answers: Answers
) -> Fraction:
    """What bare numbers are out of."""
    among = re.search(r"\bof (\d[\d,]*)", heading)
    said = Fraction(100) if re.search("(?i)%|per ?cent", heading) else among and read(among[1])
    listed = sum(values, Fraction(0))
    says_counts = re.search("(?i)ways|count|combin|freq|weight|tickets|winners", heading)
    are_whole = not any(value % 1 for value in values)
    are_counts = max(values, default=0) > 1 or (are_whole and (listed > 1 or says_counts))
    if not (said or are_counts or "total" in answers.given):
        return Fraction(1)
    is_percent = 98 < listed < 102 and not are_whole
    likeliest = said or stated or (100 if is_percent else listed)
    options = {f"{float(likeliest):.12g}": "for example"}
    typed = answers.decide(
        Decision("total", "Out of", options, any_number=True),
        f"The chances add up to {float(listed):,.12g}. Out of how many, with all those that lose?",
        next(iter(options)) if said or stated == listed else "",
    )
    return between(typed, "The total", max(values))


def _is_against(row: Row, value: Fraction, answers: Answers) -> bool:
    """36:1 can only be odds against, but 1:37 may be 1 in 37."""
    if value > 1:
        return True
    options = {"in": f"1 in {float(1 / value):.6g}", "to": f"1 in {float(1 / value + 1):.6g}"}
    made = [decision.chosen for decision in answers.decisions if decision.argument == "colon"]
    question = f"What is the chance in {quoted(row.text)}?"
    decision = Decision("colon", "That chance is", options)
    return (made[0] if made else answers.decide(decision, question, line=row.line)) == "to"


def _last_digit(cell: Amount, is_one_in: bool, is_percent: bool, mark: str) -> float:
    """Half a unit in a rounded number's last place, as a share of that number."""
    numeral = cell.second if cell.joint == "in" else cell.first
    digits, _, decimals = numeral.rstrip("% ").partition(mark)
    is_rounded = decimals or "%" in numeral or (is_percent and not is_one_in)
    size = int(re.sub(r"\D", "", digits + decimals) or 0)
    return 0.4999 / size if is_rounded and size and cell.joint in ("", "in") else 0
