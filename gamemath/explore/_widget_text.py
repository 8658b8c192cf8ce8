"""In Jupyter, a box of the reader's own text: its earlier versions, and the boxes that share it."""

from functools import cache
from typing import Any

import ipywidgets as widgets

from gamemath.explore._controls import Text

_shared: dict[str, Any] = {}  # a hidden widget for each shared text, which outlives a cell's run


def share(control: Text, box: Any) -> None:
    """Have a box hold the one text that goes by its `shared` name."""
    widgets.link(
        (_shared.setdefault(control.shared, widgets.Text(box.value)), "value"), (box, "value")
    )


@cache
def waiting(shared: str) -> Any:
    """A hidden flag, set while something pasted for a shared text cannot be written into it."""
    return widgets.Checkbox(False)


def _shared_start(a: str, b: str) -> int:
    return next(
        (i for i, (x, y) in enumerate(zip(a, b, strict=False)) if x != y), min(len(a), len(b))
    )


def versions(box: Any) -> Any:
    """A button and a list that bring back whatever was replaced."""
    earlier: list[str] = []
    back = widgets.Button(description="Bring back my text", disabled=True, layout={"width": "auto"})
    listed = widgets.Dropdown(options=[("Earlier versions", -1)])

    def changed(change: Any) -> None:
        old = change["old"]
        new = change["new"]
        start = _shared_start(old, new)
        end = _shared_start(old[start:][::-1], new[start:][::-1])
        typing = len(old) - start - end <= 1 and len(new) - start - end <= 1
        if old.strip() and not typing:
            earlier[:] = [old, *(text for text in earlier if text not in (old, new))]
            names = [
                (f"{n} back: {len(text):,} characters", n - 1) for n, text in enumerate(earlier, 1)
            ]
            listed.options = [("Earlier versions", -1), *names]
            back.disabled = False
            listed.value = -1

    def restore(index: int | None) -> None:
        if index is not None and index >= 0:
            box.value = earlier[index]

    box.observe(changed, "value")
    back.on_click(lambda _: restore(0))
    listed.observe(lambda change: restore(change["new"]), "value")
    return widgets.VBox([back, listed])


def second_paste(box: Any) -> Any:
    """Rows pasted after other rows are held back, until the reader says which table they are."""
    replace = widgets.Button(description="Replace them", button_style="primary")
    add = widgets.Button(description="Add these rows")
    question = widgets.HBox([widgets.Label("The box already has reels."), replace, add])
    question.layout.display = "none"
    texts: dict[Any, str] = {}  # what each button would put in the box

    def changed(change: Any) -> None:
        old = change["old"].strip("\n")
        new = change["new"]
        pasted = new.replace(old, "", 1).strip("\n")
        if old.strip() and old in new and "\n" in pasted and new not in texts.values():
            texts.update({replace: pasted, add: f"{old}\n{pasted}"})
            box.value = change["old"]
            question.layout.display = None

    def answer(button: Any) -> None:
        box.value = texts[button]
        question.layout.display = "none"

    box.observe(changed, "value")
    replace.on_click(answer)
    add.on_click(answer)
    return question


def replace_example(box: Any, example: str) -> None:
    """An example is no text to add to: what is typed before or after it takes its place."""

    def changed(change: Any) -> None:
        if change["old"] == example and example in change["new"]:
            box.value = change["new"].replace(example, "").lstrip()

    box.observe(changed, "value")
