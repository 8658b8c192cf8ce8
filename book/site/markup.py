"""Explainers, views and questions as the HTML of a page, starting view included."""

import base64
import json
import re
from html import escape, unescape
from typing import Any

from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from book.site import stored
from book.site.controls import controls
from gamemath.explore import Chart, Explainer, View, frontend
from gamemath.explore.frontend import GRAMMAR, UNREADABLE, WRONG, Guess, Poll, Question

_CARD = "gm gm-card"
KEY = "{key}"  # answers.py puts here the name under which a reader's answer is kept
_KNOTS = 9  # points of a guessed curve


def explainer(thing: Explainer, source: str) -> str:
    """An explainer's card. It carries the cell, which the page's worker runs."""
    slots, drawn = _view(frontend.run(thing, {}))
    carried = {"source": source, "hasData": frontend.data(thing) is not None, **drawn}
    described = frontend.described(thing)
    kinds = {c["kind"] for c in described["controls"].values() if not c["more"]}
    face, folded = (f'<div class="gm-controls">{html}</div>' for html in controls(thing))
    head = f"""<div class="gm-head"><div class="gm-status"><span role="status"></span><noscript>\
The controls need JavaScript. This is the starting view.</noscript>
{_button("stop", "Stop", "hidden")}{_button("retry", "Try again", "hidden")}</div>
{slots["figures"]}</div>"""
    # A box of text is filled before its result is read. Anything else moves a picture.
    if "Text" in kinds:
        shape = " gm-form"
        lead = face
        rest = head + slots["picture"]
    else:
        shape = " gm-tall" * ("Weights" in kinds)
        lead = slots["picture"]
        rest = head + face
    titled = re.search('"gm-title">([^<]*)', "".join(slots.values()))
    title = unescape(titled[1]) if titled else next(iter(described["controls"].values()))["label"]
    views = base64.b64encode(stored.kept(thing, source, [slots, drawn])).decode()
    # Until the page's script arrives, a move can only mark the view as out of date.
    return f"""<div class="{_CARD} gm-explainer{shape}" id="explainer-{thing.name}"
 data-explainer="{thing.name}" data-state="static"{" data-whole" * stored.is_whole(described)}
 oninput="this.dataset.stale='';this.classList.add('gm-stale')"
 role="group" aria-label="Explainer: {escape(title)}">
<label class="gm-arrival" hidden><span></span><progress value="0"></progress></label>
<div class="gm-lead">{lead}</div><div class="gm-rest"><p class="gm-note gm-orange gm-edited" hidden>
This card runs your edit of the code. Reset brings back the book’s.</p>
{rest}{slots["parts"]}{slots["basis"]}<p class="gm-unseen gm-heard" aria-live="polite"></p>
<div class="gm-foot"><div class="gm-tools">{_button("full", "Full screen")}
{_button("reset", "Reset")}</div>{_more(slots, folded, _tools(source))}</div></div>
{_json(views, " data-views")}{_json(carried)}</div>"""


def _more(slots: dict[str, str], before: str = "", after: str = "") -> str:
    inside = before + slots["more-figures"] + slots["more-parts"] + after
    return f'<details class="gm-more"><summary>More</summary><div>{inside}</div></details>'


def _tools(source: str) -> str:
    code = highlight(source, PythonLexer(), HtmlFormatter(nowrap=True))
    return f"""<div class="gm-tools">{_toggle("link", "Link")}{_toggle("table", "Data")}
{_toggle("code", "Code")}{_button("picture", "Save the picture")}</div>
<div class="gm-panel" data-panel="link" hidden>
<label>A link to these settings <input type="text" readonly></label>
<p class="gm-note gm-orange gm-without-edit" hidden>The link leaves out your edit of the code.</p>
<label hidden><input type="checkbox"> Include the server seed</label>{_button("copy", "Copy")}
<label>A frame, to put this card in your own page <input type="text" readonly></label>
{_button("copy-frame", "Copy the frame")}</div>
<div class="gm-panel" data-panel="table" hidden>{_button("csv", "Download CSV")}
<div class="gm-data" tabindex="0" role="group" aria-label="The data"></div></div>
<div class="gm-panel" data-panel="code" hidden>
<div class="highlight gm-source"><pre tabindex="0">{code}</pre></div>
<textarea aria-label="The explainer's code" wrap="off" spellcheck="false" autocapitalize="off"
 autocomplete="off" rows="20" hidden></textarea>
{_button("edit", "Edit the code")}{_button("run", "Run", "hidden")}
{_button("halt", "Stop", "hidden")}{_button("restore", "Reset the code", "hidden")}
{_button("draft", "Bring back my code", "hidden")}
<samp class="gm-printed" translate="no"></samp></div>"""


def still(thing: View) -> str:
    """A view without controls."""
    slots, drawn = _view(thing)
    face = "".join(slots[slot] for slot in ("picture", "figures", "parts", "basis"))
    html = frontend.drawing(thing)["html"]
    more = _more(slots) if html["more-figures"] or html["more-parts"] else ""
    return f'<div class="{_CARD} gm-still">{face}{more}{_json(drawn)}</div>'


def guess(thing: Guess) -> str:
    """A chart to draw on. Without the page's script it simply shows the truth."""
    slots, drawn = _view(View(thing.chart))
    knots = "".join(
        f'<input type="range" class="gm-unseen" step="2" value="50" autocomplete="off" '
        f'aria-label="Your curve, point {place} of {_KNOTS}">'
        for place in range(1, _KNOTS + 1)
    )
    return f"""<div class="{_CARD} gm-guess" data-guess="{KEY}">{slots["picture"]}
<p class="gm-say gm-how">Draw your guess across the chart, or press Tab and use the arrow keys.</p>
<div class="gm-answers">{knots}{_button("reveal", "Show the truth")}{_button("skip", "Skip")}
<b role="status"></b></div><div class="gm-truth" tabindex="-1">
<p class="gm-say">{escape(thing.reply)}</p><p class="gm-basis">{escape(thing.basis)}</p>
{_button("again", "Guess again", "hidden")}</div>{_json(drawn)}</div>"""


def question(thing: Question | Poll) -> str:
    """A question, with its replies worked out so that it needs no Python."""
    if isinstance(thing, Poll):
        fields = "".join(
            f'<button type="button" value="{KEY}#{place}" aria-pressed="false">'
            f"{escape(option)}</button>"
            for place, option in enumerate(thing.replies)
        )
    else:
        fields = (
            '<label>Your answer <input type="text" autocomplete="off" maxlength="40"> '
            f'{escape(thing.unit)}</label><button type="button">Check</button>'
        )
    return (
        f'<div class="gm gm-question" data-question="{KEY}">'
        f'<div class="gm-answers">{fields}</div><p role="status"></p>{_json(replies(thing))}</div>'
    )


def replies(thing: Question | Poll) -> dict[str, Any]:
    """All that the page needs to check an answer."""
    if isinstance(thing, Poll):
        return {"options": [thing.check(option) for option in thing.replies]}
    reading = {"grammar": GRAMMAR, "endings": thing.endings, "unreadable": UNREADABLE}
    return reading | {"tidyings": thing.tidyings, "ranges": thing.ranges, "wrong": WRONG}


def _view(view: View) -> tuple[dict[str, str], dict[str, Any]]:
    """An element for each of the view's places, and the data that the page's script needs."""
    drawn = frontend.drawing(view, _stand_in)
    slots = {
        slot: f'<div class="gm-view gm-{"figures" if "figures" in slot else "parts"}" '
        f'data-slot="{slot}">{html}</div>'
        for slot, html in drawn["html"].items()
    }
    return slots, {"charts": stored.shortened(drawn["charts"]), "beside": drawn["beside"]}


def _stand_in(chart: Chart, alt: str) -> str:
    image = base64.b64encode(frontend.picture(chart)).decode()
    source = f"data:image/{frontend.PICTURE};base64,{image}"
    return f'<noscript><img alt="{escape(alt)}" src="{source}"></noscript>'


def _button(action: str, text: str, attributes: str = "") -> str:
    return f'<button type="button" data-action="{action}" {attributes}>{text}</button>'


def _toggle(panel: str, text: str) -> str:
    return _button("toggle", text, f'data-for="{panel}" aria-expanded="false"')


def _json(data: Any, attributes: str = "") -> str:
    text = json.dumps(data, separators=(",", ":"), allow_nan=False)
    text = re.sub(r"<(?=/script|!--)", r"\\u003c", text, flags=re.IGNORECASE)
    return f'<script type="application/json"{attributes}>{text}</script>'
