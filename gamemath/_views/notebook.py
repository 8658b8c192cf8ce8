"""How a distribution or a slot shows itself as the last line of a notebook's cell."""

from collections.abc import Mapping, Sequence
from typing import Any

from gamemath._inputs import Real
from gamemath._views import palette
from gamemath._views.format import number, percent
from gamemath._views.parts import Figure, Note, Part, Shares, Table, View
from gamemath._views.symbols import Symbol

_MOST_BARS = 16
_MOST_STOPS = 100


def distribution(chances: Sequence[tuple[Real, Real]], mean: Real, spread: float) -> str:
    """A bar for each outcome. Many outcomes are put in groups, which are finest where most lie."""
    title = "Each outcome's chance"
    groups = [[pair] for pair in chances]
    if len(chances) > _MOST_BARS:
        title = f"The chances of {len(chances):,} outcomes, in groups"
        groups = _grouped(chances)
    bars: dict[str, Real] = {}
    for group in groups:
        label = " to ".join(dict.fromkeys(number(x) for x, _ in (group[0], group[-1])))  # wording
        bars[label] = bars.get(label, 0) + sum(p for _, p in group)
    rows = [[label, percent(chance)] for label, chance in bars.items()]
    table = Table("As a table", ["Outcome", "Chance"], rows, folded=True)
    figures = Figure("mean", "Mean", mean), Figure("std_dev", "Standard deviation", spread)
    return _card(*figures, Shares(title, bars), table)


def named_distribution(chances: Sequence[tuple[object, Real]]) -> str:
    """A bar for each of the likeliest outcomes, where they are not numbers."""
    ranked = sorted(chances, key=lambda pair: -pair[1])
    bars = {str(x): p for x, p in (chances if len(chances) <= _MOST_BARS else ranked[:_MOST_BARS])}
    if len(chances) > _MOST_BARS:
        bars[f"The other {len(chances) - _MOST_BARS:,}"] = sum(p for _, p in ranked[_MOST_BARS:])
    return _card(Shares("Each outcome's chance", bars))


def _grouped(chances: Sequence[tuple[Real, Real]]) -> list[list[tuple[Real, Real]]]:
    """Groups of equal width over the middle 99% of the chance, and one for each tail."""
    so_far = 0.0
    middle = []
    for x, p in chances:
        if so_far < 0.995 and so_far + p > 0.005:
            middle.append(x)
        so_far += p
    width = (middle[-1] - middle[0]) / (_MOST_BARS - 4) or 1
    groups: dict[int, list[tuple[Real, Real]]] = {}
    for x, p in chances:
        place = -1 if x < middle[0] else _MOST_BARS if x > middle[-1] else (x - middle[0]) // width
        groups.setdefault(int(place), []).append((x, p))
    return list(groups.values())


def slot(
    summary: str,
    pays: Mapping[str, Mapping[int, Real]],
    reels: Mapping[str, Sequence[tuple[str, int]]],
) -> str:
    """A paytable, and the reels side by side."""
    lengths = sorted({length for listed in pays.values() for length in listed})
    rows = [[Symbol(name), *(listed.get(n) for n in lengths)] for name, listed in pays.items()]
    longest = max(map(len, reels.values()))
    stops = [
        [
            stop + 1,
            *(
                Symbol(r[stop][0], "{} ({:,})".format(*r[stop])) if stop < len(r) else ""
                for r in reels.values()
            ),
        ]
        for stop in range(min(longest, _MOST_STOPS))
    ]
    cut = f", the first {_MOST_STOPS} stops" if longest > _MOST_STOPS else ""
    return _card(
        Note(summary, "blue"),
        Table("Pays, in coins", ["Symbol", *(f"{n} of them" for n in lengths)], rows),
        Table(f"Symbols and their weights{cut}", ["Stop", *reels], stops),
    )


def _card(*parts: Part) -> str:
    view = View(*parts)
    look = (
        palette.variables(palette.LIGHT) + "max-width:42em;padding:1em;background:var(--gm-paper)"
    )
    return (
        f'<style>{palette.stylesheet()}</style><div class="gm" style="{look}">'
        f'<div class="gm-figures">{view._figures_html()}</div>'
        f'<div class="gm-parts">{"".join(part._html() for part in view._parts)}</div></div>'
    )


def plot(items: Sequence[tuple[Any, Real]], is_numeric: bool, ax: Any, style: Any) -> Any:
    """A distribution as stems on matplotlib's axes."""
    from matplotlib import pyplot

    ax = ax or pyplot.gca()
    if is_numeric:
        lowest = 1e-3 * max(chance for _, chance in items)  # that can be seen
        seen = [place for place, (_, chance) in enumerate(items) if chance >= lowest]
        items = items[seen[0] : seen[-1] + 1]
    outcomes = [float(x) if is_numeric else str(x) for x, _ in items]
    chances = [float(chance) for _, chance in items]
    style = {"markersize": 4 if len(outcomes) < 100 else 1} | style
    (dots,) = ax.plot(outcomes, chances, "o", **style)
    ax.vlines(outcomes, 0, chances, color=dots.get_color(), alpha=dots.get_alpha())
    ax.set(xlabel=ax.get_xlabel() or "Outcome", ylabel=ax.get_ylabel() or "Chance")
    return ax
