"""Rounds that a history seems to hold more than once. Only its reader can say that it does."""

import math
import re
from collections.abc import Iterator
from itertools import groupby

from gamemath._views.preview import Decision
from gamemath.files._answers import Answers
from gamemath.files._columns import Cell, Column

_Rounds = dict[Cell, float]
_STRETCH = 6  # so many varied results do not come twice by chance


def once_each(rounds: _Rounds, columns: list[Column], answers: Answers) -> _Rounds:
    """The rounds without their repeats, or with them if the reader says that they are rounds."""
    for question, cells in _doubts(rounds, columns):
        if len(cells) < len(rounds):
            options = {
                "once": f"Count each once ({len(cells):,})",
                "all": f"Count them all ({len(rounds):,})",
            }
            line = min(set(rounds).difference(cells)).line
            chosen = answers.decide(Decision("repeats", "Repeats", options), question, line=line)
            return {cell: rounds[cell] for cell in cells} if chosen == "once" else rounds
    return rounds


def _doubts(rounds: _Rounds, columns: list[Column]) -> Iterator[tuple[str, list[Cell]]]:
    """For each sign of repeats, its question and the cells that would be left."""
    for column in columns:
        ids = _ids(rounds, column)
        if ids:
            last = dict(zip(ids, rounds, strict=True))
            if len(set(zip(ids, rounds.values(), strict=True))) == len(last):
                yield "Some rounds are listed more than once. What should count?", [*last.values()]
            elif _is_named(column):
                question = "Some rounds have several results. Should only the last of each count?"
                yield question, [*last.values()]
    yield "Many results repeat the one before. What should count?", _without_runs(rounds)
    yield "A stretch of results comes twice. What should count?", _without_overlaps(rounds)


def _is_named(column: Column) -> bool:
    return bool(re.search("(?i)round|game|राउंड", column.name))


def _ids(rounds: _Rounds, column: Column) -> list[str]:
    """Each result's round number or hash, if this column holds those."""
    is_hash = all(re.fullmatch(r"[\da-f-]{16,}", text) for text in column.sample)
    is_named = _is_named(column) and all(re.search(r"\d", text) for text in column.sample)
    if column.cells[0] in rounds or len(set(column.sample)) < 2:
        return []
    if not (is_hash or is_named or column.is_counter):
        return []
    if column.place is None:
        return [cell.text for cell in column.cells] if len(column.cells) == len(rounds) else []
    by_line = {cell.line: cell.text for cell in column.cells}
    return [by_line.get(cell.line) or str(cell) for cell in rounds]


def _without_runs(rounds: _Rounds) -> list[Cell]:
    runs = [list(run) for _, run in groupby(rounds, rounds.get)]
    repeated = len(rounds) - len(runs)
    # If every round came three times, a run of six is two rounds.
    each = math.gcd(*map(len, runs))
    if each > 1 and len(runs) > 2:
        return list(rounds)[::each]
    if (len(rounds) >= 12 and 4 * repeated > len(rounds)) or (len(runs) == 1 and repeated > 2):
        return [run[0] for run in runs]
    return list(rounds)


def _without_overlaps(rounds: _Rounds) -> list[Cell]:
    values = tuple(rounds.values())
    seen = set()
    again = set[int]()
    for start in range(len(values) - _STRETCH + 1):
        stretch = values[start : start + _STRETCH]
        if stretch in seen and (len(set(stretch)) > 4 or start in again):
            again.update(range(start, start + _STRETCH))
        seen.add(stretch)
    return [cell for place, cell in enumerate(rounds) if place not in again]
