"""Directives that put an explainer, or the homework, on a page that is not a notebook."""

from html import escape

from docutils import nodes
from sphinx.util.docutils import SphinxDirective

from book.site import markup
from book.site.assets import SITE
from book.tools import chapters
from book.worksheets import sheets
from gamemath.explore import Explainer


class ExplainerDirective(SphinxDirective):
    """Its content is the cell that declares the explainer."""

    has_content = True

    def run(self) -> list[nodes.Node]:
        source = "\n".join(self.content)
        names = {"__name__": "__main__"}
        exec(source, names)
        found = [thing for thing in list[object](names.values()) if isinstance(thing, Explainer)]
        return [nodes.raw("", markup.explainer(found[-1], source), format="html")]


class HomeworkDirective(SphinxDirective):
    """The forms that homework.js brings to life."""

    def run(self) -> list[nodes.Node]:
        path = SITE / "templates/homework.html"
        self.env.note_dependency(str(path))
        listed = [chapter for chapter in chapters.CHAPTERS if chapter in sheets.CHAPTERS]
        listed.append(sheets.TEST)
        options = "".join(f'<option value="{c}">{escape(sheets.title(c))}</option>' for c in listed)
        return [nodes.raw("", path.read_text("utf-8").replace("CHAPTERS", options), format="html")]
