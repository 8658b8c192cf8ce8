"""Each kind of control as ipywidgets."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from html import escape
from typing import Any

import ipywidgets as widgets

from gamemath._inputs import InputError
from gamemath._inputs.languages import OWN
from gamemath._views.symbols import label_html, picture
from gamemath.explore._controls import Choice, Control, Seed, Slider, Text, Weights
from gamemath.explore._widget_text import replace_example, second_paste, share, versions
from gamemath.explore._widget_tools import typeset


@dataclass(frozen=True)
class Field:
    """A control's row of widgets, and the boxes that hold its text (for weights, by reel)."""

    row: Any
    boxes: Any
    widget: Any
    """What a reader links to or observes: it holds the value that the function receives."""
    notes: Any = ()
    further: Any = None
    """A second row, for under "More"."""

    def get(self) -> Any:
        if isinstance(self.boxes, list):
            return [[box.value for box in reel] for reel in self.boxes]
        return self.boxes.value

    def set(self, typed: Any) -> None:
        if isinstance(self.boxes, list):
            for reel, texts in zip(self.boxes, typed, strict=True):
                for box, text in zip(reel, texts, strict=True):
                    box.value = text
        else:
            self.boxes.value = typed


def field(control: Control, changed: Callable[..., None]) -> Field:
    """Build the widgets of a control. `changed` is called whenever its text changes."""
    typed = control._typed(control.start)
    if isinstance(control, Weights):
        return _weights(control, typed, changed)
    if isinstance(control, Choice):
        options = [(wording, name) for name, wording in control._wordings().items()]
        box = widgets.Dropdown(options=options, value=typed, layout={"width": "24em"})
        beside = [box]
    elif isinstance(control, Text):
        kind = widgets.Textarea if control.lines > 1 else widgets.Text
        box = kind(typed, layout={"flex": "1 1 24em", "width": "auto"})
        if control.lines > 1:
            box.rows = control.lines
        if control.shared:
            share(control, box)
        beside = [box.add_class("gm-mono"), *([versions(box)] if control.keep else ())]
        if control.into:
            beside.append(second_paste(box))
        if control.example:
            replace_example(box, control.start)
            beside.append(widgets.Button(description="Clear", layout={"width": "auto"}))
            beside[-1].on_click(lambda _: setattr(box, "value", ""))
    else:
        box = widgets.Text(typed, layout={"width": "6.5em"})
        widget = _number(control, box)
        if isinstance(control, Slider):
            unit = widgets.Label(control._unit, layout={"min_width": "1.5em"})
            beside = [
                _slider(control, box),
                box,
                unit,
                *(_player(control, box) if control.play else ()),
            ]
        else:
            beside = [box, _next_seed(control, box)]
    box.observe(changed, "value")
    label = widgets.HTML(f"<b>{typeset(label_html(control.label))}</b>", layout={"width": "12em"})
    if isinstance(control, Seed) and not control.more:
        return Field(beside[1], box, widget, further=widgets.HBox([label, box]))
    row = widgets.HBox([label, *beside], layout={"flex_flow": "row wrap"})
    row.layout.display = "none" if isinstance(control, Text) and control.hidden else None
    return Field(row, box, box if isinstance(control, Choice | Text) else widget)


def _join(box: Any, other: Any, write: Callable[[Any], str], read: Callable[[str], Any]) -> Any:
    """Keep a widget and a box in step. Text that cannot be read is left for the explainer."""
    following = False

    def moved(_: Any) -> None:
        if not following:
            box.value = write(other.value)

    def typed(_: Any = None) -> None:
        nonlocal following
        following = True
        with suppress(InputError):
            other.value = read(box.value)
        following = False

    typed()
    other.observe(moved, "value")
    box.observe(typed, "value")
    return other


def _number(control: Control, box: Any) -> Any:
    number = widgets.IntText()
    if isinstance(control, Slider):
        kind = widgets.IntSlider if control._whole else widgets.FloatSlider
        step = control.step or (control.high - control.low) / 1000
        number = kind(control.start, min=control.low, max=control.high, step=step)
    number.description = control.label
    return _join(box, number, control._typed, control._read)


def _slider(control: Slider, box: Any) -> Any:
    """A widget that counts the stops."""
    stops = control._stops()
    values = [control._read(stop) for stop in stops]

    def nearest(text: str) -> int:
        value = control._read(text)
        return min(range(len(values)), key=lambda index: abs(values[index] - value))

    handle = widgets.IntSlider(max=len(stops) - 1, readout=False, layout={"flex": "1 1 8em"})
    return _join(box, handle, stops.__getitem__, nearest)


def _player(control: Slider, box: Any) -> list[Any]:
    """A button that steps to the next stop and says how far that is, and one that runs."""
    stops = [int(stop) for stop in control._stops()]
    step, run = (widgets.Button(layout={"width": "auto"}) for _ in range(2))
    run.description = "Run"
    run.button_style = "primary"
    timer: asyncio.Handle | None = None

    def gap() -> int:
        with suppress(InputError):
            count = int(control._read(box.value))
            return next((stop - count for stop in stops if stop > count), 0)
        return 0

    def relabel(_: Any = None) -> None:
        step.description = f"+{gap() or 1:,}"
        step.disabled = not gap()

    def advance(_: Any = None) -> None:
        if gap():
            box.value = control._typed(control._read(box.value) + gap())

    def go_on(after: str) -> None:
        nonlocal timer
        moving = box.value == after and gap()
        if moving:  # a reader's own move ends the run
            advance()
        going = moving and gap()
        timer = asyncio.get_event_loop().call_later(0.3, go_on, box.value) if going else None
        run.description = "Pause" if going else "Run"

    def press(_: Any) -> None:
        if timer:
            timer.cancel()
            return go_on("paused")
        if not gap():
            box.value = str(stops[0])
        return go_on(box.value)

    relabel()
    box.observe(relabel, "value")
    step.on_click(advance)
    run.on_click(press)
    return [step, run]


def _next_seed(control: Control, box: Any) -> Any:
    def advance(_: Any) -> None:
        try:
            box.value = str(control._read(box.value) + 1)
        except InputError:
            box.value = str(Seed().start)

    button = widgets.Button(description="New draw")
    button.on_click(advance)
    return button


def _weights(control: Weights, typed: list[list[str]], changed: Callable[..., None]) -> Field:
    def stop(reel: int, stop: int) -> Any:
        box = widgets.Text(typed[reel][stop], layout={"width": "3.4em", "flex": "none"})
        slider = widgets.IntSlider(
            max=control._reach, readout=False, layout={"flex": "1 1 4em", "width": "auto"}
        )

        def read(text: str) -> int:
            weight = control._one(text, reel, stop)
            slider.max = max(control._reach, weight)
            return weight

        name = widgets.HTML(f"<i>{stop + 1}</i>{picture(control.symbols[reel][stop])}")
        box.observe(changed, "value")
        row = [name, _join(box, slider, str, read), box, widgets.HTML()]
        return widgets.HBox(row).add_class("gm-weight")

    rows = [[stop(r, s) for s in range(len(reel))] for r, reel in enumerate(typed)]
    sliders, boxes, notes = (
        [[row.children[i] for row in reel] for reel in rows] for i in (1, 2, 3)
    )
    columns = [
        widgets.VBox([widgets.HTML(f"<b>Reel {r}</b>"), *reel], layout={"flex": "1 1 0"})
        for r, reel in enumerate(rows, 1)
    ]
    title = widgets.HTML(f"<b>{escape(control.label)}{OWN.stop}</b> {escape(control.note)}")
    reels = widgets.HBox(columns, layout={"align_items": "flex-start"}).add_class("gm-side-by-side")
    return Field(widgets.VBox([title, reels]), boxes, sliders, notes)
