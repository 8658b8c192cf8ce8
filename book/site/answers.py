"""The names under which a browser keeps a reader's answers. No wording goes into them.

An answer is kept under its cell's id, and a chosen option as its place in the list. Release
e8b2caa used a hash of the question and the option's words, so answer-keys.json gives those for
the cells that it had. That file is never edited.
"""

import json
import re
from html import escape
from typing import Any

from docutils import nodes
from sphinx.transforms.post_transforms import SphinxPostTransform

from book.site.assets import SITE
from book.site.markup import KEY

_RELEASED: dict[str, list[str]] = json.loads((SITE / "answer-keys.json").read_bytes())


def named(html: str, chapter: str, cell: str) -> str:
    """A question's or a guess's HTML, with its name and its options' values filled in."""
    key, *options = _RELEASED.get(f"{chapter}/{cell}", [cell])
    values = {str(place): escape(option) for place, option in enumerate(options)}
    html = re.sub(rf"{re.escape(KEY)}#(\d+)", lambda found: values.get(found[1], found[1]), html)
    return html.replace(f'="{KEY}"', f'="{key}"')


class NameAnswers(SphinxPostTransform):
    """Name each question of a page after the cell that asks it."""

    default_priority = 800

    def run(self, **_: Any) -> None:
        for cell in self.document.findall(nodes.container):
            ident = cell.get("cell_metadata", {}).get("cell_id")
            if ident:
                asked = [raw for raw in cell.findall(nodes.raw) if f'="{KEY}"' in raw.astext()]
                for place, raw in enumerate(asked):
                    name = f"{ident}-{place}" if place else ident
                    html = named(raw.astext(), self.env.docname.rpartition("/")[2], name)
                    raw.children = [nodes.Text(html)]
