"""Declaring an explainer, and handing it to a front end."""

import sys
from collections.abc import Callable
from functools import cached_property
from typing import Any

from gamemath._views.parts import More, Part, View
from gamemath.explore._card import Card, Presets
from gamemath.explore._errors import shorten

# A front end other than Jupyter's puts its function for drawing things here.
front_end: Callable[[object], None] | None = None


class Explainer(Card):
    """A function with its controls. Call it with any settings to get the view for them."""

    @property
    def widgets(self) -> dict[str, Any]:
        """For each control, an ipywidgets widget whose `value` can be set, linked and observed.

        A slider's is a number, in the function's own units. Weights are a list for each reel.
        """
        return {name: field.widget for name, field in self._panel.fields.items()}

    @property
    def view(self) -> View:
        """The view that the widgets now show."""
        view: View = self._panel.view
        return view

    @cached_property
    def _panel(self) -> Any:
        from gamemath.explore import _widgets

        return _widgets.Panel(self)


def explore(
    *, data: Callable[[], Any] | None = None, presets: Presets | None = None, **controls: Any
) -> Callable[[Callable[..., View]], Explainer]:
    """Turn a function into an explainer, with a control for each of its parameters.

    A control may be given as `interact` takes it, such as `n=(1, 500)` or a list of options.

    `data` is a function for heavy work that no control changes. It may use numpy, runs once,
    and its plain result arrives as the argument `data`. Each of the `presets` becomes a button
    that sets some of the controls.
    """

    def declare(function: Callable[..., View]) -> Explainer:
        try:
            explainer = Explainer(function, controls, data, presets)
            present(explainer)
        except Exception as error:
            shorten(error)
            raise
        return explainer

    return declare


def show(*parts: Part | str | More, basis: str = "") -> None:
    """Show a view that has no controls. Outside a notebook it is printed as text."""
    view = View(*parts, basis=basis)
    if not present(view):
        print(view)


def present(thing: object) -> bool:
    """Draw something if there is a front end, and say whether there was."""
    if front_end is not None:
        front_end(thing)
        return True
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    if getattr(shell, "kernel", None) is None:
        return False
    from gamemath.explore import _widgets

    _widgets.display(thing._panel if isinstance(thing, Explainer) else thing)
    return True
