"""What the site offers beside its pages: notebooks that stand alone, worksheets and a wheel."""

import base64
import io
import json
import re
import shutil
import zipfile
from pathlib import Path

from hatchling.builders.wheel import WheelBuilder

from book.site.assets import ROOT, library_files
from book.worksheets import sheets
from gamemath.explore.frontend import EDITION, OWN

_SETUP = """\
# @title Set-up: run this cell first {{ display-mode: "form" }}
# It unpacks the book's library, gamemath, unless you have it installed.
# The notebook also needs: pip install ipywidgets matplotlib numpy scipy
import base64, importlib.util, io, sys, tempfile, zipfile

LIBRARY = "{library}"
if {wanted}:
    sys.path.insert(0, tempfile.mkdtemp(prefix="gamemath-"))
    zipfile.ZipFile(io.BytesIO(base64.b64decode(LIBRARY))).extractall(sys.path[0])"""
_ABOUT_THE_SETUP = (
    "The folded cell above holds the book's library, packed into one long line, so that this "
    "notebook needs no other file. Run it first."
)
_PICTURE = re.compile(r"!\[[^\]]*\]\([^)]+\.svg\)\n*")  # Colab would show it as broken
_TO_OTHER_EDITIONS = re.compile(r"(?s)<!--English only-->.*?<!--/English only-->")
_HEADING = re.compile(r"(?m)^#+ (.*?)(?:<!--(.*)-->)?$")
_LINK_WITHIN_THE_BOOK = re.compile(r"\[([^\]]+)\]\((?!https?:|tel:|#)[^)]+\)")


def write_all(site: Path, source: Path) -> None:
    """Add the extras to a built site."""
    # An installed library speaks English, so a translated notebook always brings its own.
    wanted = 'importlib.util.find_spec("gamemath") is None'
    wanted = wanted if EDITION == "en" else '"gamemath" not in sys.modules'
    setup = _SETUP.format(library=_packed_library(), wanted=wanted)
    for download in site.glob("_sources/notebooks/*.ipynb"):
        download.write_text(_standing_alone(source / "notebooks" / download.name, setup), "utf-8")
    for chapter in [*sheets.CHAPTERS, sheets.TEST]:
        sheets.write(chapter, students=1, seed=1, folder=site / "worksheets", stem=chapter)
    (site / "worksheets/tally.html").write_text(sheets.tally(), "utf-8")
    if EDITION == "en":
        list(WheelBuilder(str(ROOT)).build(directory=str(site), versions=["standard"]))
    shutil.copy2(ROOT / "book/images/explainer.png", site / "_static/preview.png")
    (site / ".nojekyll").touch()  # or GitHub Pages would hide the folders that begin with _


def _packed_library() -> str:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for path in library_files():
            entry = zipfile.ZipInfo(path.relative_to(ROOT).as_posix())
            archive.writestr(entry, path.read_bytes(), zipfile.ZIP_DEFLATED)
    return base64.b64encode(packed.getvalue()).decode()


def _standing_alone(path: Path, setup: str) -> str:
    """A notebook with its library and the help page inside it, and without its title's picture."""

    def unlinked(link: re.Match[str]) -> str:
        return f"[{link[1]}](#{spelt['Getting-help']})" if "help.md" in link[0] else link[1]

    def inward(link: re.Match[str]) -> str:
        return f"](#{spelt.get(link[1], link[1])})"

    notebook = json.loads(path.read_bytes())
    page = (ROOT / "book/help.md").read_text("utf-8")
    last = {
        "cell_type": "markdown",
        "id": "help",
        "metadata": {},
        "source": re.sub("(?m)^#", "##", _TO_OTHER_EDITIONS.sub("", page)),
    }
    notebook["cells"].append(last)
    prose = [cell for cell in notebook["cells"] if cell["cell_type"] == "markdown"]
    # Each heading as JupyterLab spells it, under the English spelling that links use.
    found = _HEADING.findall("\n".join("".join(cell["source"]) for cell in prose))
    spelt = {(english or own).replace(" ", "-"): own.replace(" ", "-") for own, english in found}
    for cell in prose:
        text = re.sub(r"\]\(#([^)]+)\)", inward, _PICTURE.sub("", "".join(cell["source"])))
        text = _LINK_WITHIN_THE_BOOK.sub(unlinked, text)
        cell["source"] = re.sub(r"<a href='.*?'>(.*?)</a>", r"\1", text)
    prose[0]["source"] += f"\n\n{OWN.notice}".rstrip()
    first = {"cell_type": "code", "id": "setup", "source": setup, "execution_count": None}
    folded = {"jupyter": {"source_hidden": True}, "cellView": "form"}  # for JupyterLab and Colab
    notebook["cells"].insert(0, first | {"metadata": folded, "outputs": []})
    prose[0]["source"] = f"*{_ABOUT_THE_SETUP}*\n\n{prose[0]['source']}"
    return json.dumps(notebook, indent=1, ensure_ascii=False)
