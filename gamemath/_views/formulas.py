"""Formulas between dollar signs, in an author's words. Each front end typesets them."""

import re
from html import escape

FORMULA = r"“[^”]*”|'[^'\s][^']*'(?!\w)|(?<![\\\w])\$(?!\s)([^$\n]+?)(?<!\s)\$(?!\d)"
"""Its group is the formula. Sums such as $5 and $10 are none, and nor is a reader's quoted text."""


def pieces(text: str) -> list[tuple[str, bool]]:
    """A text in order, and whether each piece is a formula.

    >>> pieces("So $E[X]$ is $5 or $10")
    [('So ', False), ('E[X]', True), (' is $5 or $10', False)]
    """
    found = []
    done = 0
    for match in re.finditer(FORMULA, text) if "$" in text else ():
        if match[1]:
            found += [(text[done : match.start()], False), (match[1], True)]
            done = match.end()
    return [*found, (text[done:], False)]


def worded(text: str) -> str:
    """An author's words as HTML."""
    return "".join(
        f'<span class="gm-tex" data-tex="{escape(piece)}">{escape(piece)}</span>'
        if is_formula
        else escape(piece)
        for piece, is_formula in pieces(text)
    )
