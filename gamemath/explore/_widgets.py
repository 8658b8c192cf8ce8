"""The Jupyter front end: ipywidgets for the controls, matplotlib for the charts."""

import base64
from collections.abc import Mapping, Sequence
from copy import copy
from dataclasses import replace
from functools import cache, partial
from html import escape
from typing import Any

from gamemath._inputs import InputError
from gamemath._views import palette
from gamemath._views.palette import PICTURE
from gamemath._views.parts import Part, View
from gamemath._views.preview import Decision, Preview
from gamemath.explore._card import Card
from gamemath.explore._chart import Chart
from gamemath.explore._controls import Beside, Choice, Offer, Text, Weights
from gamemath.explore._errors import explain
from gamemath.explore._marks import Line
from gamemath.explore._questions import Guess, Poll, Question

try:
    import ipywidgets as widgets

    from gamemath.explore._matplotlib import picture
    from gamemath.explore._widget_controls import field
    from gamemath.explore._widget_text import waiting
    from gamemath.explore._widget_tools import Data, typeset
except ImportError as missing:
    raise InputError(
        f"Drawing in a notebook needs {missing.name}. Run: pip install ipywidgets matplotlib"
    ) from None


_ASLEEP = "The controls are asleep. To wake them, choose Run → Run All Cells."
_WAITING = "What was pasted for this game is not in it yet. Mend that, or clear its box."
_CHECK = "text/x-gamemath-check"  # nbval compares it, and no viewer shows it
_LAB_COLORS = {  # verbatim
    "ink": ["widgets-color", "widgets-label-color", "widgets-input-color", "ui-font-color1"],
    "paper": ["widgets-input-background-color", "ui-inverse-font-color1"],
    "panel": ["layout-color2"],
    "line": ["layout-color3"],
    "soft": ["widgets-input-border-color"],
    "blue": ["brand-color1"],
}


class Panel:
    """An explainer's widgets. A change rewrites the ones already shown, so nothing flickers."""

    def __init__(self, explainer: Card) -> None:
        self.explainer = explainer
        self.fields = {
            name: field(c, partial(self._chosen, name) if isinstance(c, Choice) else self.redraw)
            for name, c in explainer.controls.items()
        }
        self.data = Data(explainer)
        # Reset leaves alone a text that belongs to another explainer.
        owners = {
            name: getattr(c, "shared", "").partition(".")[0]
            for name, c in explainer.controls.items()
        }
        start = {
            n: text for n, text in explainer._start.items() if owners[n] in ("", explainer.name)
        }
        self.buttons = {
            title: self._button(title, typed)
            for title, typed in (explainer._presets | {"Reset": start}).items()
        }
        self.offers = widgets.HBox(layout={"flex_flow": "row wrap"})
        self.message = widgets.HTML()
        self._written: dict[str, Any] = {}  # the boxes' texts, once one was written into another
        self._paused = False
        self._lay_out()
        # An error at the start belongs to whoever is writing the cell, and fails the cell.
        self.view = explainer._run({})
        self._show()
        if self._typed() != explainer._start:  # a shared text outlives its cell, slips and all
            self.redraw()
        for control in explainer.controls.values():
            if isinstance(control, Text) and control.shared:
                waiting(control.shared).observe(self.redraw, "value")

    def _lay_out(self) -> None:
        controls = self.explainer.controls
        fields = self.fields
        face = [fields[name].row for name, c in controls.items() if not c.more]
        folded = [fields[name].row for name, c in controls.items() if c.more]
        folded += [field.further for field in fields.values() if field.further]
        *presets, reset = self.buttons.values()
        face.insert(0, widgets.HBox(presets, layout={"flex_flow": "row wrap"}))
        self.body = body = _Body(folded)
        # A box of text is filled before its result is read. Anything else moves a picture.
        if any(isinstance(c, Text) and not c.more for c in controls.values()):
            top = [*face, self.message, body.figures, body.picture.box]
            rest = []
        else:
            top = [body.picture.box, body.figures]
            rest = [*face, self.message]
        has_reels = any(isinstance(c, Weights) and not c.more for c in controls.values())
        if has_reels:  # the figures stay in sight, over reels that scroll
            top = [body.picture.box]
            rest = [body.figures, self.message, *face]
        tools = widgets.HBox([body.more, self.data.button, reset])
        rest += [body.parts.box, self.offers, body.basis, tools, body.further, self.data.panel]
        self.boxes: tuple[Any, Any] = _card([_style(), *top]), _card(rest)
        if has_reels:
            for box in self.boxes:
                box.add_class("gm-wide")

    def _chosen(self, name: str, change: Any) -> None:
        if not self._paused:
            self._apply(self.explainer._set_by(name, change["new"]))

    def redraw(self, *_: Any) -> None:
        if self._paused:
            return None
        now = self._typed()
        for name, control in self.explainer.controls.items():
            into = getattr(control, "into", "")
            if (
                into
                and self._written.get(name) == now[name] != ""
                and self._written[into] != now[into]
            ):
                return self._apply({name: ""})
        try:
            if self._waits():
                raise InputError(_WAITING)
            self.view = self.explainer._run(now)
            self._show()
        except Exception as error:  # a callback's exception would otherwise vanish into a log
            self._mark(explain(error))
        else:
            self._mark("")

    def _texts(self) -> dict[str, Text]:
        return {name: c for name, c in self.explainer.controls.items() if isinstance(c, Text)}

    def _waits(self) -> bool:
        """Whether another explainer has failed to write something into a text that this shares."""
        texts = self._texts()
        written = {text.into for text in texts.values()}
        return any(waiting(t.shared).value for n, t in texts.items() if n not in written)

    def _mark(self, error: str) -> None:
        self.message.value = _verdict(False, error) if error else ""
        for box in self.boxes:
            (box.add_class if error else box.remove_class)("gm-stale")
        for button in self.offers.children:
            button.disabled = bool(error)
        texts = self._texts()
        has_failed = bool(error) or not self.view.figures
        for name, text in texts.items():
            shared = text.into and texts[text.into].shared
            if shared:
                waiting(shared).value = has_failed and bool(self.fields[name].get().strip())

    def _typed(self) -> dict[str, Any]:
        return {name: field.get() for name, field in self.fields.items()}

    def _show(self) -> None:
        offers = [part for part in self.view._parts if isinstance(part, Offer)]
        previews = [part for part in self.view._parts if isinstance(part, Preview)]
        menus = [w for p in previews for menu in p._menus() for w in self._menu(p.control, *menu)]
        buttons = [self._button(o.label, dict(o.texts)) for o in offers if o.label]
        self.offers.children = [*menus, *buttons]
        for offer in (offer for offer in offers if not offer.label):
            self._set(offer.texts)
            self._written = self._typed()
        self.body.show(self.view)
        self.data.show(self._typed(), self.view)
        for part in (part for part in self.view._parts if isinstance(part, Beside)):
            for places, notes in zip(self.fields[part.control].notes, part.notes, strict=True):
                for place, note in zip(places, notes, strict=True):
                    place.value = escape(note)

    def _set(self, typed: Mapping[str, Any]) -> None:
        self._paused = True
        for name, text in typed.items():
            self.fields[name].set(text)
        self._paused = False

    def _apply(self, typed: Mapping[str, Any]) -> None:
        self._set(typed)
        self.redraw()

    def _menu(self, control: str, decision: Decision, before: str) -> list[Any]:
        """The widgets that make or change one decision about a text."""
        style = {"description_width": "initial"}
        if decision.any_number:
            start = decision.chosen or next(iter(decision.options))
            box = widgets.Text(start, description=decision.label, style=style)
            use = widgets.Button(description="Use this", button_style="primary")
            use.on_click(lambda _: self._apply({control: before + box.value}))
            return [box, use]
        options = [(wording, value) for value, wording in decision.options.items()]
        if not decision.chosen:
            buttons = [self._button(words, {control: before + value}) for words, value in options]
            buttons[0].button_style = "primary"
            return buttons
        box = widgets.Dropdown(
            options=options, value=decision.chosen, description=decision.label, style=style
        )
        box.observe(lambda _: self._apply({control: before + box.value}), "value")
        return [box]

    def _button(self, title: str, typed: dict[str, Any]) -> Any:
        button = widgets.Button(description=title, layout={"width": "auto"})
        button.on_click(lambda _: self._apply(typed))
        return button


class _Parts:
    """Parts as HTML and images, in widgets that are kept from one view to the next."""

    def __init__(self) -> None:
        self.box = widgets.VBox().add_class("gm-view")
        self._texts: list[Any] = []
        self._images: list[Any] = []

    def show(self, parts: Sequence[Part]) -> None:
        texts = [""]
        images = []
        for part in parts:
            # A preview's menus are widgets here.
            texts[-1] += (
                replace(part, decisions=[]) if isinstance(part, Preview) else part
            )._html()
            if isinstance(part, Chart):
                images.append(picture(part))
                texts.append("")
        while len(self._texts) < len(texts):
            self._texts.append(widgets.HTML())
            self._images.append(widgets.Image(format=PICTURE, layout={"width": "100%"}))
        children = []
        for index, text in enumerate(texts):
            self._texts[index].value = f'<div class="gm-parts">{typeset(text)}</div>'
            children += [self._texts[index]] if text else []
            if index < len(images):
                self._images[index].value = images[index]
                children.append(self._images[index])
        self.box.children = children


class _Body:
    """The widgets that hold a view. What lies under "More" is drawn only while that is open."""

    def __init__(self, controls: Sequence[Any] = ()) -> None:
        self.picture = _Parts()
        self.parts = _Parts()
        self._more_parts = _Parts()
        self.figures, self.basis, self._more_figures = (
            widgets.HTML().add_class("gm-view") for _ in range(3)
        )
        self.more = widgets.ToggleButton(description="More", layout={"width": "auto"})
        self.more.observe(lambda _: self._show_more(), "value")
        self.further = widgets.VBox([*controls, self._more_figures, self._more_parts.box])
        self._has_controls = bool(controls)

    def show(self, view: View) -> None:
        self._slots = view._slots
        self.picture.show(self._slots["picture"])
        self.parts.show(self._slots["parts"])
        self.figures.value = self._figures("figures")
        self.basis.value = typeset(view._basis_html())
        self._show_more()

    def _show_more(self) -> None:
        any_more = self._has_controls or self._slots["more-figures"] or self._slots["more-parts"]
        self.more.layout.display = None if any_more else "none"
        self.further.layout.display = None if self.more.value else "none"
        self._more_figures.value = self._figures("more-figures")
        if self.more.value:
            self._more_parts.show(self._slots["more-parts"])

    def _figures(self, slot: str) -> str:
        figures = "".join(figure._html() for figure in self._slots[slot])
        return f'<div class="gm-figures">{typeset(figures)}</div>'


def question_box(question: Question | Poll) -> Any:
    """The widgets of a question."""
    reply = widgets.HTML()

    def answer(typed: str) -> None:
        reply.value = _verdict(*question.check(typed))

    if isinstance(question, Poll):
        row = [widgets.Button(description=o, layout={"width": "auto"}) for o in question.replies]
        for button in row:
            button.on_click(lambda pressed: answer(pressed.description))
    else:
        box = widgets.Text(placeholder="Your answer", continuous_update=False)
        box.observe(lambda _: answer(box.value), "value")
        row = [box, widgets.Label(question.unit), widgets.Button(description="Check")]
        row[-1].on_click(lambda _: answer(box.value))
    return _card([_style(), widgets.HBox(row, layout={"flex_flow": "row wrap"}), reply])


def guess_box(thing: Guess) -> Any:
    """The widgets of a guess: an upright slider for each of a few places along the chart."""
    x = thing.chart._data["x"]
    y = thing.chart._data["y"]
    sliders = [
        widgets.FloatSlider(
            0.5,
            min=0,
            max=1,
            step=0.02,
            orientation="vertical",
            readout=False,
            layout={"height": "7em"},
        )
        for _ in range(7)
    ]
    image = widgets.Image(format=PICTURE, layout={"width": "100%"})
    reply = widgets.HTML()
    button = widgets.Button(description="Show the truth")

    def place(axis: dict[str, Any], share: float) -> float:
        low = axis["low"]
        high = axis["high"]
        return float(low * (high / low) ** share if axis["log"] else low + (high - low) * share)

    def draw(_: Any = None) -> None:
        places = [(place(x, i / 6), place(y, slider.value)) for i, slider in enumerate(sliders)]
        own = Line(
            [a for a, _ in places],
            [b for _, b in places],
            color="purple",
            dashed=True,
            label="Your guess",
        )
        chart = copy(thing.chart)
        marks = [mark for mark in chart._data["marks"] if reply.value or mark["kind"] == "rule"]
        chart._data = chart._data | {"marks": [*marks, own._data()]}
        image.value = picture(chart, captioned=True)

    def reveal(_: Any) -> None:
        reply.value = _verdict(True, f"{thing.reply} {thing.basis}")
        draw()

    for slider in sliders:
        slider.observe(draw, "value")
    button.on_click(reveal)
    draw()
    row = widgets.HBox(sliders, layout={"justify_content": "space-between", "margin": "0 0 0 6%"})
    how = widgets.HTML("Draw your guess by setting these sliders, from left to right.")
    return _card([_style(), image, row, how, button, reply])


def display(thing: object) -> None:
    """Show something live, with text and a picture that stand in where widgets do not run."""
    if isinstance(thing, Question):
        _publish(question_box(thing), {"text/plain": f"Your answer: ________ {thing.unit}".strip()})
    elif isinstance(thing, Poll):
        _publish(question_box(thing), {"text/plain": "\n".join(f"☐ {o}" for o in thing.replies)})
    elif isinstance(thing, Guess):
        text = {"text/plain": f"Sketch your guess: {thing.chart._title}. {_ASLEEP}"}
        _publish(guess_box(thing), text | {_CHECK: thing.chart._check()})
    elif isinstance(thing, Panel):
        _publish_view(thing.view, *thing.boxes, f"{_ASLEEP}\n\n")
    elif isinstance(thing, View):
        body = _Body()
        body.show(thing)
        rest = [body.figures, body.parts.box, body.basis, body.more, body.further]
        _publish_view(thing, _card([_style(), body.picture.box]), _card(rest))


def _publish_view(view: View, first: Any, second: Any, opening: str = "") -> None:
    """A viewer picks one form of each output, so the text and the picture go in one each."""
    text = {"text/plain": opening + repr(view), _CHECK: view._check()}
    face = [*view._slots["picture"], *view._slots["parts"]]
    charts = [part for part in face if isinstance(part, Chart)]
    if charts:
        image = picture(*charts, captioned=True)
        shown = (base64.b64encode(image) if PICTURE == "png" else image).decode()
        _publish(
            first, {f"image/{PICTURE}": shown, "text/plain": "\n".join(c._alt for c in charts)}
        )
        _publish(second, text)
    else:
        _publish(widgets.VBox([first, second]), text)


def _publish(widget: Any, stand_in: dict[str, str]) -> None:
    from IPython.display import publish_display_data

    # This is made by hand because ipywidgets 7, which Colab has, offers no method for it.
    view = {"version_major": 2, "version_minor": 0, "model_id": widget.model_id}
    publish_display_data({"application/vnd.jupyter.widget-view+json": view} | stand_in)


def _verdict(good: bool, text: str) -> str:
    return f'<p class="gm-note gm-{"green" if good else "orange"}">{escape(text)}</p>'


def _card(children: list[Any]) -> Any:
    return widgets.VBox(children).add_class("gm").add_class("gm-notebook")


def _style() -> Any:
    return widgets.HTML(f"<style>{_css()}</style>", layout={"display": "none"})


@cache
def _css() -> str:
    # The pictures are drawn on white, so the card stays light in a dark notebook too.
    theme = "".join(
        f"--jp-{name}:var(--gm-{ours});" for ours, names in _LAB_COLORS.items() for name in names
    )
    return (
        f".gm{{{palette.variables(palette.LIGHT)}}}{palette.stylesheet()}"
        f".gm-notebook{{max-width:46em;padding:.3em 1em;background:var(--gm-paper);{theme}}}"
        ".gm-notebook.gm-wide{max-width:72em}.gm-notebook .gm-data{max-height:22em;overflow:auto}"
        ".gm-notebook .gm-view a{color:var(--gm-blue);text-decoration:underline}"
        ".gm.gm-notebook .noUi-handle{background:var(--gm-blue);border:0}"
        ".gm-side-by-side{max-height:min(55vh,42em)}"
        ".gm-side-by-side>*{min-width:12.5em;overflow:visible}"
        ".gm-notebook .widget-html-content{line-height:1.45;min-width:0}"
        ".gm-notebook .gm-plot{display:none}.gm-notebook .gm-figures{margin-top:0}"
        ".gm-weight .widget-html-content{display:flex;align-items:center;gap:.3em;height:100%}"
        ".gm-weight>.widget-html{flex:0 0 3.4em;font-size:.9em}.gm-weight .gm-symbol{width:1.9em}"
        ".gm-weight i{width:1.3em;font-style:normal;text-align:right}"
        ".gm-notebook .gm-offer,.gm-stale .gm-view :is(a,details:has(textarea)){display:none}"
        ".gm-mono input,.gm-mono textarea{font-family:monospace}"
    )
