"""A reader's own rows as they were understood, and the choices that the reading rests on."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from html import escape
from typing import NamedTuple
from urllib.parse import urlencode

from gamemath._inputs import InputError
from gamemath._views.parts import Part


class Decision(NamedTuple):
    """One thing that a reading has to know, under the name of the argument that says it."""

    argument: str
    label: str
    options: Mapping[str, str]
    """Each value with its wording, the likeliest first."""
    chosen: str = ""
    """Empty while it is still a question."""
    any_number: bool = False
    """Whether a number may be typed in place of the one option."""


@dataclass(frozen=True)
class Preview(Part):
    """Rows under a header, with the cells in use marked, and the decisions about them.

    An answer is written into the card's hidden `control`, after the `stamp` of its text.
    """

    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    marked: Collection[tuple[int, int]] = ()
    decisions: Sequence[Decision] = ()
    question: str = ""
    control: str = "column"
    stamp: str = ""

    def _menus(self) -> Iterator[tuple[Decision, str]]:
        """Each decision on show, and the setting to which its answer is added.

        That holds the decisions before it. Those after it may rest on it, and so are made afresh.
        """
        before = {"text": self.stamp}
        for decision in self.decisions:
            is_open = not decision.chosen
            can_change = len(decision.options) > 1 or decision.any_number
            if is_open or (can_change and not self.question):
                yield decision, urlencode(before | {decision.argument: ""})
            before[decision.argument] = decision.chosen

    def _rows_html(self) -> str:
        def shown(row: int, column: int, cell: str) -> str:
            text = escape(cell if len(cell) <= 18 else f"{cell[:15]}…")
            return f"<mark>{text}</mark>" if (row, column) in self.marked else text

        header = "".join(f"<th>{shown(-1, c, cell)}</th>" for c, cell in enumerate(self.header))
        rows = "".join(
            "<tr>" + "".join(f"<td>{shown(r, c, x)}</td>" for c, x in enumerate(row)) + "</tr>"
            for r, row in enumerate(self.rows)
        )
        table = (
            '<div class="gm-scroll" tabindex="0" role="group" aria-label="Your rows">'
            f'<table class="gm-table" translate="no"><thead><tr>{header}</tr></thead>'
            f"<tbody>{rows}</tbody></table></div>"
        )
        question = f'<p class="gm-note gm-gold">{escape(self.question)}</p>'
        return (table if self.rows else "") + (question if self.question else "")

    def _menu_html(self, decision: Decision, before: str) -> str:
        label = escape(decision.label)
        sets = f'data-sets="{escape(self.control)}"'
        if decision.any_number:
            value = escape(decision.chosen or next(iter(decision.options)))
            box = f'<input type="text" inputmode="decimal" size="9" value="{value}">'
            button = f'<button type="button" {sets} value="{escape(before)}">Use this</button>'
            return f'<span class="gm-answer"><label>{label} {box}</label>{button}</span>'
        if not decision.chosen:
            buttons = "".join(
                f'<button type="button" {sets} value="{escape(before + value)}">'
                f"{escape(wording)}</button>"
                for value, wording in decision.options.items()
            )
            return f'<span class="gm-answer" role="group" aria-label="{label}">{buttons}</span>'
        options = "".join(
            f'<option value="{escape(before + value)}"{" selected" * (value == decision.chosen)}>'
            f"{escape(wording)}</option>"
            for value, wording in decision.options.items()
        )
        return f"<label>{label} <select {sets}>{options}</select></label>"

    def _html(self) -> str:
        menus = "".join(self._menu_html(*menu) for menu in self._menus())
        return f'<div class="gm-preview">{self._rows_html()}{menus}</div>'

    def _text(self) -> str:
        rows = [" | ".join(row) for row in [self.header, *self.rows]]
        made = [f"{d.label}: {d.options.get(d.chosen, d.chosen)}" for d, _ in self._menus()]
        return "\n".join(filter(None, [*rows, *([self.question] if self.question else made)]))


class Undecided(InputError):
    """A text can be read in several ways. The message names the argument that would settle it.

    A card shows the preview instead, for its reader to answer.
    """

    def __init__(self, preview: Preview) -> None:
        asked = preview.decisions[-1]
        ways = "; ".join(
            f"{asked.argument}={value if value.isdecimal() else repr(value)} ({wording})"
            for value, wording in asked.options.items()
        )
        super().__init__(f"{preview.question} Give the argument: {ways}.")
        self.preview = preview
