"""What a reader has said about their text, and the questions that ask for the rest."""

from collections.abc import Collection, Iterable, Mapping, Sequence

from gamemath._inputs import InputError
from gamemath._inputs.numbers import value_of
from gamemath._views.preview import Decision, Preview, Undecided
from gamemath.files._cells import Row, decimal_marks, quoted

_ROWS_SHOWN = 3
_COLUMNS_SHOWN = 12


class Answers:
    """A reading gets each of its decisions from here, so that none is ever a guess."""

    def __init__(self, **given: object) -> None:
        self.given = {name: str(x) for name, x in given.items() if x is not None and x != ""}
        self.decisions: list[Decision] = []
        # What a question shows. A cell in use is known by its line and its column.
        self.heading: Sequence[str] = ()
        self.rows: Sequence[Row] = ()
        self.in_use: Collection[tuple[int, int]] = ()

    def decide(self, decision: Decision, question: str, plain: str = "", line: int = 0) -> str:
        """What the reader said, or else what a `plain` form leaves no doubt about, or else ask.

        The question is shown with the first rows, and with the `line` that raised it.
        """
        chosen = self.given.get(decision.argument, plain)
        if chosen and chosen not in decision.options and not decision.any_number:
            raise InputError(
                f"{decision.argument} is {quoted(chosen)}. "
                f"Use one of these: {', '.join(decision.options)}."
            )
        self.decisions.append(decision._replace(chosen=chosen))
        if not chosen:
            raise Undecided(self.preview(question, line))
        return chosen

    def decimal_mark(self, numerals: Iterable[str], ask: bool = False) -> str:
        """A number such as 1,250 follows the mark that the others use. If none does, ask."""
        marks, numeral = decimal_marks(numerals)
        if not numeral or (len(marks) == 1 and not ask):
            return self.given.get("decimal", marks[0])
        options = {mark: f"{float(value_of(numeral, mark)):.10g}" for mark in ".,"}
        question = f"{quoted(numeral)} could be thousands or a decimal. Which is it?"
        return self.decide(Decision("decimal", f"{quoted(numeral)} is", options), question)

    def leave_out(self, rows: Sequence[Row], fault: str) -> None:
        """Rows that cannot be used are set aside only when the reader says so."""
        if rows:
            question = f"{fault} Mend it, or set aside all such lines: {len(rows):,} here."
            decision = Decision("others", "Other lines", {"aside": "Set aside"})
            self.decide(decision, question, line=rows[0].line)

    def preview(self, question: str = "", line: int = 0) -> Preview:
        used = {line for line, _ in self.in_use}
        first = [row for row in self.rows[:200] if row.line in used] or self.rows
        shown = list(first[:_ROWS_SHOWN])
        shown += [row for row in self.rows if row.line == line and row not in shown]
        shown.sort(key=lambda row: row.line)
        filled = sorted({column for row in shown for column, cell in row.cells.items() if cell})
        columns = filled[:_COLUMNS_SHOWN]
        marked = [
            (r, c)
            for r, row in enumerate(shown)
            for c, column in enumerate(columns, 1)
            if (row.line, column) in self.in_use
        ]
        names: Mapping[int, str] = dict(enumerate(self.heading))
        header = ["Line", *(names.get(column, "") for column in columns)]
        rows = [[f"{row.line:,}", *row.under(columns)] for row in shown]
        return Preview(header, rows, marked, tuple(self.decisions), question)
