"""Each kind of control as HTML. The page's script finds them by their names and classes."""

import json
from html import escape
from types import SimpleNamespace as Control

from book.site.stored import draws
from gamemath.explore import Explainer, Symbol, frontend

_AS_TYPED = 'autocomplete="off" autocapitalize="off" autocorrect="off" spellcheck="false"'


def controls(explainer: Explainer) -> tuple[str, str]:
    """An explainer's presets and controls at their start: those in sight, and those under More."""
    described = frontend.described(explainer)
    buttons = "".join(
        f'<button type="button" data-preset="{escape(json.dumps(typed))}">{escape(title)}</button>'
        for title, typed in described["presets"].items()
    )
    face = folded = ""
    for name, fields in described["controls"].items():
        control = Control(**fields)
        html = _control(f"{explainer.name}-{name}", name, control)
        if control.kind == "Seed" and not control.more:
            buttons += _draw(name, f' data-draws="{draws(described)}"')
        if control.more or control.kind == "Seed":
            folded += html
        else:
            face += html
    group = f'<div class="gm-presets" role="group" aria-label="Examples">{buttons}</div>'
    return (group if buttons else "") + face, folded


def _draw(name: str, attributes: str = "") -> str:
    button = f'type="button" data-action="draw" data-seed="{name}"{attributes}'
    return f"<button {button}>New draw</button>"


def _control(ident: str, name: str, control: Control) -> str:
    if control.kind == "Weights":
        return _weights(name, control)
    label = f'<label for="gm-{ident}">{frontend.label_html(control.label)}</label>'
    named = f'id="gm-{ident}" name="{name}"'
    typed = escape(control.start)
    if control.kind == "Choice":
        options = "".join(
            f'<option value="{escape(value)}"{" selected" * (value == control.start)}'
            f"{_sets(control.sets.get(value))}>"
            f"{escape(wording)}</option>"
            for value, wording in control.options.items()
        )
        field = f'<select {named} autocomplete="off">{options}</select>'
        pictures = "".join(
            f'<span data-option="{escape(value)}"{" hidden" * (value != control.start)}>'
            f"{frontend.symbol(wording.names[0], False)}</span>"
            for value, wording in control.options.items()
            if isinstance(wording, Symbol)
        )
        return f'<div class="gm-control gm-choice">{label}{pictures}{field}</div>'
    if control.kind == "Text" and control.hidden:
        return f'<span hidden><input type="text" {named} value="{typed}" autocomplete="off"></span>'
    if control.kind == "Text":
        return f'<div class="gm-control gm-text">{label}{_text(named, control)}</div>'
    # A phone's number pad has no minus sign.
    pad = "text" if control.kind == "Slider" and control.low < 0 else "decimal"
    box = f'<input type="text" inputmode="{pad}" {named} value="{typed}" {_AS_TYPED}>'
    if control.kind == "Seed":
        button = _draw(name) if control.more else ""
        return f'<div class="gm-control gm-seed">{label}{box}{button}</div>'
    stops = control.stops
    unit = escape(control.unit)
    digits = max(map(len, [*stops, str(int(control.high))]))
    return (
        f'<div class="gm-control gm-slider{" gm-played" if control.play else ""}" '
        f'style="--gm-digits:{digits}">'
        f'{label}{box}<span class="gm-unit">{unit}</span>'
        f'<input type="range" min="0" max="{len(stops) - 1}" value="{stops.index(typed)}" '
        f'autocomplete="off" data-stops="{" ".join(stops)}" aria-valuetext="{typed} {unit}" '
        f'aria-label="{escape(control.label)}, slider"{" data-percent" * control.percent}>'
        f"{_player(control) if control.play else ''}</div>"
    )


def _sets(typed: dict[str, str] | None) -> str:
    return f' data-with="{escape(json.dumps(typed))}"' if typed else ""


def _player(control: Control) -> str:
    start = int(control.start)
    by = next((int(stop) - start for stop in control.stops if int(stop) > start), 0)
    step = f'<button type="button" data-by="{by}"{" disabled" * (not by)}>+{by or 1:,}</button>'
    how = escape(json.dumps({"pace": float(control.play), "log": control.log}))
    run = f'<button type="button" data-action="play" data-play="{how}">Run</button>'
    name = f"Play: {escape(control.label)}"
    return f'<span class="gm-play" role="group" aria-label="{name}">{step}{run}</span>'


def _text(named: str, control: Control) -> str:
    attributes = named + " data-secret" * control.secret + " data-keep" * control.keep
    attributes += " data-private" * control.private + " data-example" * control.example
    for option in ("unless", "shared", "into"):
        name = getattr(control, option)
        if name:
            attributes += f' data-{option}="{escape(name)}"'
    if control.lines == 1:
        field = f'<input type="text" {attributes} value="{escape(control.start)}" {_AS_TYPED}>'
    else:  # a parser drops the first line break of a textarea
        wrap = "off" if control.lines > 2 else "soft"  # a taller box is for a file or a table
        attributes += f' rows="{control.lines}" wrap="{wrap}" {_AS_TYPED}'
        field = f"<textarea {attributes}>\n{escape(control.start)}</textarea>"
    if control.example:
        field += '<button type="button" data-action="clear">Clear</button>'
    if control.download:
        file = escape(control.download)
        field += (
            f'<button type="button" data-action="save" data-file="{file}">Download {file}</button>'
        )
    return field


def _weights(name: str, control: Control) -> str:
    reels = tabs = ""
    for r, (symbols, weights) in enumerate(zip(control.symbols, control.start, strict=True)):
        stops = ""
        for s, (symbol, weight) in enumerate(zip(symbols, weights, strict=True)):
            place = escape(f"reel {r + 1}, stop {s + 1} ({frontend.called(symbol)})")
            field = f"{name}.{r}.{s}"
            # The arrow keys work in the box, so the keyboard need not stop at the slider too.
            stops += (
                f'<div class="gm-stop"><i>{s + 1}</i>{frontend.symbol(symbol)}'
                f'<input type="range" min="0" max="{control.reach}" value="{weight}" tabindex="-1" '
                f'data-slides="{field}" data-reach="{control.reach}" '
                f'aria-label="Slider for {place}" autocomplete="off" '
                f'style="--gm-at:{int(weight) / control.reach:.0%}">'
                f'<input type="text" inputmode="numeric" name="{field}" value="{weight}" '
                f'data-high="{control.high}" aria-label="Weight of {place}" autocomplete="off">'
                f'<small data-note="{field}"></small></div>'
            )
        reels += f'<div class="gm-reel{" gm-turned-to" * (not r)}"><b>Reel {r + 1}</b>{stops}</div>'
        pressed = f'aria-pressed="{str(not r).lower()}"'
        tabs += f'<button type="button" data-reel="{r + 1}" {pressed}>Reel {r + 1}</button>'
    legend = escape(control.label + frontend.OWN.stop)
    return (
        f'<fieldset class="gm-control gm-weights"><legend>{legend} '
        f'<span>{escape(control.note)}</span></legend><div class="gm-tabs">{tabs}</div>'
        f'<div class="gm-reels">{reels}</div></fieldset>'
    )
