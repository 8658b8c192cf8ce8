"""The Sphinx extension that turns executed notebooks into pages with live explainers."""

import json
import os
import re
import shutil
import textwrap
from collections.abc import Iterator
from contextlib import contextmanager
from html import escape, unescape
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.config import Config

from book.site import assets, extras, headings, licences, packs, pages, saving, search, theme
from book.site.answers import NameAnswers
from book.site.claims import AuditDirective
from book.site.deeper import FoldDeeper
from book.site.directive import ExplainerDirective, HomeworkDirective
from book.tools import chapters
from gamemath.explore.frontend import EDITION, OWN

_MAKE_HTML = ("claims", "controls", "directive", "kernel", "markup", "stored")
_FORGETFUL = re.sub(r"//.*\n|\n *", "", (assets.SITE / "js/forgetful.js").read_text("utf-8"))
_DRAWS_ITSELF = re.compile(r"^(@explore|ask|choose|guess)\(", re.MULTILINE)


def setup(app: Sphinx) -> dict[str, bool]:
    """Register the extension."""
    # A change to the first runs the notebooks again, and to the second rewrites the pages.
    app.add_config_value("gamemath_python", "", "env")
    app.add_config_value("gamemath_page", "", "html")
    app.connect("config-inited", _prepare)
    app.connect("env-before-read-docs", _order_pages)
    headings.setup(app)
    app.connect("source-read", _respell_links)
    app.connect("source-read", _fold_code)
    app.connect(
        "html-page-context", theme.add_switch, priority=100
    )  # before empty parts are dropped
    app.connect("html-page-context", _finish_page, priority=900)
    app.connect("build-finished", _finish_site, priority=900)  # the theme writes files until then
    formula = (pages.visit_formula, None)
    app.add_html_math_renderer("katex", formula, formula)
    search.setup(app)
    app.add_post_transform(NameAnswers)
    app.add_post_transform(FoldDeeper)
    app.add_directive("explainer", ExplainerDirective)
    app.add_directive("homework", HomeworkDirective)
    app.add_directive("audit", AuditDirective)
    return {"parallel_read_safe": True, "parallel_write_safe": True}


def _scratch(app: Sphinx) -> Path:
    return Path(app.doctreedir).parent / ".site"


@contextmanager
def _plain_errors() -> Iterator[None]:
    try:
        yield
    except assets.BuildError as error:
        raise SystemExit(f"\n{error}") from None  # any other exception would print a traceback


def _prepare(app: Sphinx, config: Config) -> None:
    static = _scratch(app) / "static"
    with _plain_errors():
        assets.install()
        script, style = assets.build_static(static)
        worker = packs.build(_scratch(app) / "runtime")
    os.environ["PYTHONSTARTUP"] = str(assets.SITE / "kernel.py")
    os.environ["GAMEMATH_BOOK"] = str(assets.ROOT)
    drawing = [assets.SITE / f"{name}.py" for name in _MAKE_HTML]
    config.gamemath_python = assets.fingerprint([*assets.library_files(), *drawing])
    views = _scratch(app) / "views" / config.gamemath_python
    if not views.exists():
        shutil.rmtree(views.parent, ignore_errors=True)
        views.mkdir(parents=True)
    os.environ["GAMEMATH_VIEWS"] = str(views)
    config.gamemath_page = worker + script + style + _FORGETFUL
    config.html_baseurl = config.html_baseurl or os.environ.get("BOOK_ADDRESS", "")
    config.html_static_path.append(str(static))
    config.templates_path.append(str(assets.SITE / "templates"))
    app.add_css_file(style, priority=900)
    app.add_js_file(
        script, 100, "defer", **{"data-worker": f"_runtime/{worker}", "data-release": "-"}
    )


def _order_pages(app: Sphinx, _: Any, unread: list[str]) -> None:
    """The editions are built at once, from opposite ends, so that a heavy count is made only once.

    Whichever comes to it second finds it in the library's cache.
    """
    if EDITION == "en":
        unread.reverse()


def _respell_links(app: Sphinx, page: str, source: list[str]) -> None:
    """JupyterLab finds a heading as #Bayes'-theorem, and the site as #bayes-theorem."""
    source[0] = re.sub(
        r"(\]\([\w./-]*#)([^\s)]+)",
        lambda link: link[1] + re.sub(r"[^\w-]", "", link[2].lower()),
        source[0],
    )


def _fold_code(app: Sphinx, page: str, source: list[str]) -> None:
    """Fold each code cell, unless it is tagged show-input. An explainer folds its own code.

    A model goes into its card's code, and what is said only of the site comes out of its comment.
    """
    if Path(app.env.doc2path(page)).suffix != ".ipynb":
        return
    notebook = json.loads(source[0])
    notebook["metadata"].pop("widgets", None)
    notebook["cells"] = chapters.with_models(notebook["cells"])
    for cell in notebook["cells"]:
        if cell["cell_type"] == "markdown":
            cell["source"] = chapters.ON_THE_SITE.sub(r"\1", cell["source"])
        tags = cell["metadata"].setdefault("tags", [])
        code = "".join(cell["source"])
        cell["metadata"]["cell_id"] = cell["id"]
        if cell["cell_type"] != "code" or {"show-input", "exercise"} & set(tags):
            continue
        if "in-python" in tags:  # its first line is a comment that names it
            title = code.partition("\n")[0].lstrip("# ")
            prompts = dict.fromkeys(["code_prompt_show", "code_prompt_hide"], title)
            cell["metadata"]["mystnb"] = prompts | {"image": {"alt": f"The plot. {title}"}}
            tags.append("hide-cell")
        elif re.search(r"(?m)^(\w+ = )?check\(", code):  # only Jupyter can run a reader's function
            tags.append("remove-cell")
        else:
            tags.append("remove-input" if _DRAWS_ITSELF.search(code) else "hide-input")
    source[0] = json.dumps(notebook)


def _preview(app: Sphinx, context: dict[str, Any], document: nodes.document | None) -> str:
    """The tags from which a chat app makes a link's preview. Its picture needs `html_baseurl`."""
    found = document.findall(nodes.paragraph) if document else ()
    prose = (p for p in found if isinstance(p.parent, nodes.section) and p.next_node(nodes.Text))
    texts = (re.sub("<!--.*?-->", "", paragraph.astext()) for paragraph in prose)
    opening = next((text for text in texts if len(text) > 40), app.config.html_title)
    base = app.config.html_baseurl.rstrip("/")
    tags = {
        "og:title": re.sub("<[^>]+>", "", unescape(context.get("title", app.config.html_title))),
        "og:site_name": app.config.html_title,
        "og:description": textwrap.shorten(opening, 200, placeholder="…"),
        "og:image": f"{base}/_static/preview.png"
        if base
        else context["pathto"]("_static/preview.png", 1),
        "og:type": "website",
    }
    html = "".join(
        f'<meta property="{name}" content="{escape(text)}">' for name, text in tags.items()
    )
    return html + '<meta name="twitter:card" content="summary_large_image">'


def _finish_page(app: Sphinx, page: str, _: str, context: dict[str, Any], document: Any) -> None:
    """Add what every page's head needs, and drop thebe, which throws and is not used."""
    manifest, icon = (context["pathto"](f, 1) for f in ("manifest.json", "_static/icon-192.png"))
    context["metatags"] = (
        context.get("metatags", "")
        + f"<script>{_FORGETFUL}</script>"
        + _preview(app, context, document)
        + (f'<link rel="manifest" href="{manifest}"><link rel="apple-touch-icon" href="{icon}">')
    )
    notice = OWN.notice
    if notice and "body" in context:
        context["body"] = f'<p class="gm-notice">{notice}</p>{context["body"]}'
    for kind in ("script_files", "css_files"):
        context[kind][:] = [
            file
            for file in context[kind]
            if "thebe" not in f"{file.filename} {file.attributes}".lower()
        ]


def _finish_site(app: Sphinx, error: Exception | None) -> None:
    if error is None and app.builder.format == "html":
        site = Path(app.outdir)
        shutil.rmtree(site / "_runtime", ignore_errors=True)
        hidden = shutil.ignore_patterns(".*")
        shutil.copytree(_scratch(app) / "runtime", site / "_runtime", ignore=hidden)
        with _plain_errors():
            search.write_index(app)
            extras.write_all(site, Path(app.srcdir))
            licences.write(site)
            pages.finish(site)
            saving.write_manifest(site, app.config.html_title)
            saving.release(site)
