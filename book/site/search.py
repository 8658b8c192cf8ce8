"""The search page's index: the prose of every section, without cards or code. See search.js."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx

_CODE = (nodes.literal_block, nodes.doctest_block, addnodes.desc_parameterlist)
_NOT_PROSE = (*_CODE, nodes.raw, nodes.math_block, nodes.comment, nodes.section)


def setup(app: Sphinx) -> None:
    """Put this search in the place of Sphinx's, which splits Hindi words and stems none."""
    app.connect("builder-inited", _switch_off_sphinx)
    app.connect("doctree-resolved", _note_sections)


def _switch_off_sphinx(app: Sphinx) -> None:
    builder: Any = app.builder
    builder.search = False
    app.config.html_additional_pages["search"] = "search.html"


def _noted(app: Sphinx, page: str) -> Path:
    """Each page's sections are kept, since a later build may not write that page again."""
    return Path(app.doctreedir, f"{page}.sections.json")


def _note_sections(app: Sphinx, document: nodes.document, page: str) -> None:
    sections = [
        [section["ids"][0], section[0].astext(), " ".join("".join(_prose(section)).split())]
        for section in document.findall(nodes.section)
    ]
    _noted(app, page).write_text(json.dumps(sections), "utf-8")


def _prose(parent: nodes.Element) -> Iterator[str]:
    for node in parent.children:
        if isinstance(node, nodes.Text):
            yield node.astext()
        elif isinstance(node, nodes.math):
            yield "…" if "\\" in node.astext() else node.astext()
        elif not isinstance(node, (*_NOT_PROSE, nodes.title)) and "cell" not in node["classes"]:
            yield from _prose(node)
            if isinstance(node, addnodes.desc_signature) or not isinstance(node, nodes.Inline):
                yield " "


def write_index(app: Sphinx) -> None:
    """Write it as a script, which a page that was opened from disk can load too."""
    pages = {page: json.loads(_noted(app, page).read_bytes()) for page in sorted(app.env.all_docs)}
    index = json.dumps(pages, ensure_ascii=False, separators=(",", ":"))
    Path(app.outdir, "searchindex.js").write_text(f"self.SECTIONS={index}", "utf-8")
