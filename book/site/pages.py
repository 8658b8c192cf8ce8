"""The last touches to each page, once Sphinx has written it."""

import base64
import json
import os
import re
import shutil
from html import escape, unescape
from pathlib import Path
from typing import Any

from docutils import nodes

from book.editions import TAGS
from book.site import theme
from book.site.assets import SITE, digest, run, write_named
from gamemath.explore.frontend import OWN

_PICTURE = re.compile(r'src="data:image/(png|svg)[^;]*;base64,([^"]+)"(?=></noscript>)')
_VIEWS = re.compile(r'<script type="application/json" data-views>(.*?)</script>', re.DOTALL)
_FORMULA = re.compile(r'<(span|div) class="math" data-tex="([^"]*)">')
_TERM = re.compile(r'<section id="([^"]+)">\s*<h2>(.*?)<a .*?<p>(.*?)</p>', re.DOTALL)
# A browser must not translate formulas or code. The second group steps over a script's data.
_UNTRANSLATED = re.compile(
    r'<(pre|code|textarea|\w+(?= class="math"))\b(?! translate)|(<script\b.*?</script>)', re.DOTALL
)
_INDEX = re.compile(r'src="searchindex\.js[^"]*"')
# The theme's icon fonts weigh more than a page, so icons.css draws the few that are used. The
# label hides the words that it stands on. One style sheet gets a version only on a second build,
# so pages would ask for it by two addresses.
_UNWANTED = re.compile(
    r'<script src="[^"]*fontawesome[^"]*"></script>|<link [^>]*fontawesome[^>]*>'
    r'|<script type="application/vnd.jupyter.widget-state[^>]*>[^<]*(<(?!/script)[^<]*)*</script>'
    r'| aria-label="Toggle hidden content"|(?<=[0-9a-f]{64}\.css)\?v=\w+'
)
_UNUSED = [
    "_static/vendor",
    "_static/locales",
    "_static/images",
    "_static/**/*.map",
    "_static/*thebe*",
    "_static/searchtools.js",
    "_static/language_data.js",
    "_sphinx_design_static",
]


def visit_formula(writer: Any, node: nodes.Element) -> None:
    """Write a formula's place, for `finish` to fill."""
    tag = "div" if isinstance(node, nodes.math_block) else "span"
    writer.body.append(f'<{tag} class="math" data-tex="{escape(node.astext())}"></{tag}>')
    raise nodes.SkipNode


def finish(site: Path) -> None:
    """Typeset the formulas, move what is bulky into files, and drop what no page uses."""
    pages = {path: path.read_text("utf-8") for path in html_pages(site)}
    formulas = sorted({found for page in pages.values() for found in _FORMULA.findall(page)})
    given = [(unescape(tex), tag == "div") for tag, tex in formulas]
    typeset = dict(
        zip(formulas, json.loads(run("node", SITE / "typeset.mjs", given=given)), strict=True)
    )
    index = f'src="searchindex.js?v={digest((site / "searchindex.js").read_bytes())}"'
    for path, page in pages.items():
        pages[path] = _FORMULA.sub(lambda m: f'<{m[1]} class="math">{typeset[m[1], m[2]]}', page)
    glossary = _TERM.findall(pages[site / "book/glossary.html"])
    for path, page in pages.items():
        page = _with_terms(_INDEX.sub(index, _UNWANTED.sub("", theme.reworded(page))), glossary)
        page = _moved_out(page, site, os.path.relpath(site, path.parent))
        pages[path] = _UNTRANSLATED.sub(lambda m: m[2] or f'<{m[1]} translate="no"', page)
        path.write_text(
            pages[path].replace('<img alt="The plot', '<img loading="lazy" alt="The plot'), "utf-8"
        )
    everything = "".join(pages.values())
    named = [
        path for part in ("_views/*", "_images/*", "_static/book-*") for path in site.glob(part)
    ]
    unused = [path for pattern in _UNUSED for path in site.glob(pattern)]
    for path in unused + [path for path in named if path.name not in everything]:
        shutil.rmtree(path) if path.is_dir() else path.unlink()


def html_pages(site: Path) -> list[Path]:
    """The site's pages. The theme leaves templates among its static files."""
    return [
        path for path in own_files(site) if path.suffix == ".html" and "_static" not in path.parts
    ]


def own_files(site: Path) -> list[Path]:
    """An edition's files, without the other editions that lie inside it."""
    found = (path for path in site.rglob("*") if path.is_file())
    return sorted(path for path in found if path.relative_to(site).parts[0] not in TAGS)


def _with_terms(page: str, glossary: list[tuple[str, str, str]]) -> str:
    """Give a page the glossary's entries that it links to."""
    used = {
        name: f"<b>{term}{OWN.stop}</b> {text}"
        for name, term, text in glossary
        if f'glossary.html#{name}"' in page
    }
    data = json.dumps(used).replace("</", "<\\/")
    page = re.sub(r'<script type="application/json" data-terms>.*?</script>', "", page)
    return page.replace(
        "</body>", f'<script type="application/json" data-terms>{data}</script></body>'
    )


def _moved_out(page: str, site: Path, up: str) -> str:
    def picture(found: re.Match[str]) -> str:
        name = write_named(site / "_images", f"chart.{found[1]}", base64.b64decode(found[2]))
        return f'src="{up}/_images/{name}"'

    def views(found: re.Match[str]) -> str:
        # A script, unlike JSON, can be loaded by a page that was opened from disk.
        script = f"document.currentScript.views={found[1]}"
        name = write_named(site / "_views", "views.js", script.encode())
        return f'<span hidden data-views="{up}/_views/{name}"></span>'

    return _VIEWS.sub(views, _PICTURE.sub(picture, page))
