"""A function with its controls, and how any front end runs it."""

import inspect
import json
from collections.abc import Callable, Mapping
from functools import cached_property
from typing import Any

from gamemath._inputs import InputError
from gamemath._views.parts import View
from gamemath._views.preview import Undecided
from gamemath.explore import _shorthand
from gamemath.explore._controls import Control

Presets = Mapping[str, Mapping[str, Any]]


class Card:
    """A function with its controls. Call it with any settings to get the view for them."""

    def __init__(
        self,
        function: Callable[..., View],
        controls: Mapping[str, Any],
        data: Callable[[], Any] | None = None,
        presets: Presets | None = None,
    ) -> None:
        self.name = function.__name__
        defaults = _defaults(function, [*controls, *(["data"] if data else [])])
        controls = {
            n: _shorthand.control(n, given, defaults.get(n)) for n, given in controls.items()
        }
        self.controls: dict[str, Control] = dict(controls)
        self._function = function
        self._make_data = data
        self._start = {name: control._typed(control.start) for name, control in controls.items()}
        self._presets = {title: self._typed(values) for title, values in (presets or {}).items()}

    def __call__(self, **settings: Any) -> View:
        return self._run(self._typed(settings))

    def _set_by(self, name: str, option: str) -> dict[str, Any]:
        """The other settings that come with an option of a choice."""
        return self._typed(getattr(self.controls[name], "sets", {}).get(option, {}))

    def _typed(self, settings: Mapping[str, Any]) -> dict[str, Any]:
        for name in settings:
            if name not in self.controls:
                known = ", ".join(self.controls)
                raise InputError(f"{self.name} has no control called {name!r}. It has: {known}.")
        return {name: self.controls[name]._typed(value) for name, value in settings.items()}

    @cached_property
    def _data(self) -> Any:
        """The heavy result, passed through JSON so that every front end sees the same."""
        if self._make_data is None:
            return None
        made = self._make_data()
        try:
            return json.loads(json.dumps(made, allow_nan=False))
        except (TypeError, ValueError) as error:
            raise InputError(
                f"The data of {self.name} is not plain ({error}). "
                "Return lists, dicts, text and finite floats."
            ) from None

    def _run(self, typed: Mapping[str, Any]) -> View:
        """The view for what the reader has typed. A control left out stays at its start."""
        held = self._start | dict(typed)
        arguments = {name: control._read(held[name]) for name, control in self.controls.items()}
        if self._make_data is not None:
            arguments["data"] = self._data
        try:
            view = self._function(**arguments)
        except Undecided as question:
            view = View(question.preview)
        if not isinstance(view, View):
            raise InputError(f"{self.name} returned {str(view)[:40]}. End it with return View(…).")
        return view


def _defaults(function: Callable[..., View], given: list[str]) -> dict[str, Any]:
    """The function's default values, once each of its parameters is seen to have a control."""
    parameters = inspect.signature(function).parameters.values()
    named = [p for p in parameters if p.kind not in (p.VAR_POSITIONAL, p.VAR_KEYWORD)]
    names = [parameter.name for parameter in named]
    takes_any = any(parameter.kind is parameter.VAR_KEYWORD for parameter in parameters)
    for name in given:
        if name not in names and not takes_any:
            mended = f"def {function.__name__}({', '.join([*names, name])}):"  # verbatim
            raise InputError(f"The control {name} has no parameter. Write: {mended}")
    for parameter in named:
        if parameter.name not in given and parameter.default is parameter.empty:
            mended = f"@explore({parameter.name}=(1, 10))"  # verbatim
            raise InputError(f"The parameter {parameter.name} has no control. Add one: {mended}")
    return {p.name: p.default for p in named if p.default is not p.empty}
