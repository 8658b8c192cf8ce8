"""A translated heading keeps the address of its English one, which its comment gives."""

import re
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.transforms import SphinxTransform

_HEADING = re.compile(r'(?m)((?:^|")#+ )([^\n]*?)<!--(.*?)-->')
_shown: dict[str, list[str]] = {}


def _in_english(app: Sphinx, page: str, source: list[str]) -> None:
    _shown[page] = [text.replace('\\"', '"') for _, text, _ in _HEADING.findall(source[0])]
    source[0] = _HEADING.sub(r"\1\3", source[0])


class _Translated(SphinxTransform):
    default_priority = 700  # after the addresses are made, and before the contents are

    def apply(self, **_: Any) -> None:
        shown = _shown.pop(self.env.docname, None)
        if shown:
            for section, text in zip(self.document.findall(nodes.section), shown, strict=True):
                section[0][:] = [nodes.Text(text)]


def setup(app: Sphinx) -> None:
    """Register these with Sphinx."""
    app.connect("source-read", _in_english)
    app.add_transform(_Translated)
