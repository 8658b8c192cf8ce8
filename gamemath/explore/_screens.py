"""Pictures made of symbols: a screen with its lines, a row, and a reel's weighted strip."""

from bisect import bisect_right
from collections.abc import Collection, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from html import escape
from itertools import accumulate, cycle, pairwise

from gamemath._inputs import InputError, Real, between, whole
from gamemath._views import palette
from gamemath._views.parts import Picture, Sheet
from gamemath._views.symbols import picture
from gamemath.slot import Slot, Spin, Win

_MOST_LINES = 50  # that a reader can step through
_IN_A_ROW = 11  # choices of a line that fit across a phone
_ROOMY = 0.05  # the share of a strip in which a stop's weight can be written


@dataclass(frozen=True)
class Grid(Picture):
    """A screen of symbols, row by row. `marked` holds the (row, column) of each cell to pick out.

    `colors` gives symbols a colour, and `notes`, shaped like `rows`, a line of small print each.
    Each of the `lines` is its row in each column, a sentence, and whether it pays. A `strip`
    stands beside the screen, with the stop that its number drew joined to the first column.
    """

    rows: Sequence[Sequence[str]]
    _: KW_ONLY
    marked: Collection[tuple[int, int]] = ()
    colors: Mapping[str, str] = field(default_factory=dict)
    notes: Sequence[Sequence[str]] = ()
    lines: Sequence[tuple[Sequence[int], str, bool]] = ()
    strip: "Strip | None" = None

    def _drawn(self) -> str:
        rows = "".join(
            "<tr>" + "".join(self._cell(r, c) for c in range(len(row))) + "</tr>"
            for r, row in enumerate(self.rows)
        )
        size = f"--gm-columns:{max(map(len, self.rows), default=1)};--gm-rows:{len(self.rows)}"
        if self.lines:
            size += f";--gm-choices:{min(len(self.lines), _MOST_LINES) // _IN_A_ROW + 1}"
        picked = " gm-picked" * bool(self.marked)
        grid = f'<table class="gm-grid{picked}"><tbody>{rows}</tbody></table>'
        form = f'<form class="gm-screen" style="{size}"><div>{grid}</div>{self._stepper()}</form>'
        return f'<div class="gm-fed">{self.strip._upright()}{form}</div>' if self.strip else form

    def _cell(self, row: int, column: int) -> str:
        symbol = self.rows[row][column]
        color = palette.checked(self.colors.get(symbol, "grey"))
        note = self.notes[row][column] if self.notes else ""
        inside = picture(symbol) + (f"<small>{escape(note)}</small>" if note else "")
        if (row, column) in self.marked:
            said = '<span class="gm-unseen"> (marked)</span>'
            return f'<td class="gm-{color} gm-marked">{inside}{said}</td>'
        return f'<td class="gm-{color}">{inside}</td>'

    def _stepper(self) -> str:
        """A choice of the lines to draw. It is plain HTML, so it works the same in Jupyter."""
        paying = [index for index, (*_, pays) in enumerate(self.lines) if pays]
        many = len(paying) > 4  # so many colours would only be a tangle
        colors = dict(
            zip(paying, cycle(["blue"] if many else ["blue", "orange", "green", "purple"]))
        )

        def path(index: int, shift: float = 0) -> str:
            rows = self.lines[index][0]
            across = [0.06, *(column + 0.5 for column in range(len(rows))), len(rows) - 0.06]
            down = [row + 0.5 + shift for row in (rows[0], *rows, rows[-1])]
            points = " ".join(f"{x:g},{y:.2f}" for x, y in zip(across, down, strict=True))
            return f'<polyline class="gm-{colors.get(index, "grey")}" points="{points}"/>'

        def option(label: str, paths: str, said: str, more: str) -> str:
            box = f"0 0 {len(self.rows[0])} {len(self.rows)}"
            return (
                f'<input type="radio" name="gm-line" aria-label="{escape(said)}" {more}>'
                f'<span aria-hidden="true">{label}</span><svg viewBox="{box}" aria-hidden="true">'
                f'{paths}</svg><p aria-hidden="true">{escape(said)}</p>'
            )

        if not self.lines:
            return ""
        apart = 0 if many else 0.09  # a few lines that share cells lie side by side
        wins = "".join(path(i, apart * (k - len(paying) / 2 + 0.5)) for k, i in enumerate(paying))
        counts = {0: "No line pays.", 1: "1 line pays."}
        count = counts[len(paying)] if len(paying) in counts else f"{len(paying)} lines pay."
        if len(self.lines) == 1:
            count = self.lines[0][1]
        options = [option("Wins", wins, count, f'class="gm-all{" gm-many" * many}" checked=""')] + [
            option(str(i + 1), path(i), said, f'class="gm-{colors[i]} gm-pays"' if pays else "")
            for i, (_, said, pays) in enumerate(
                self.lines[:_MOST_LINES] if len(self.lines) > 1 else ()
            )
        ]
        return "".join(options)

    def _sheet(self) -> Sheet:
        header = [f"Column {c + 1}" for c in range(max(map(len, self.rows), default=0))]
        wins = [[said, *[""] * (len(header) - 1)] for _, said, pays in self.lines if pays]
        return [[self.title], header, *map(list, [*self.rows, *self.notes]), *wins]


def screen(
    title: str, game: Slot, spin: Spin, *, notes: Sequence[Sequence[str]] = (), half: bool = False
) -> Grid:
    """A spin's screen, with the cells that pay marked and each winning line drawn through it."""
    marked = {cell for line, win in spin.wins for cell in _paying(game, spin, line, win)}
    rows = list(zip(*spin.screen, strict=True))
    if game.scatter and (spin.scatter_pay or game.triggers(spin.scatters)):
        cells = ((r, c, symbol) for r, row in enumerate(rows) for c, symbol in enumerate(row))
        marked |= {(r, c) for r, c, symbol in cells if symbol == game.scatter.symbol}
    wins = dict(spin.wins)
    lines = [
        (
            line,
            f"Line {i + 1} has {wins[i]}." if i in wins else f"Line {i + 1} pays nothing.",
            i in wins,
        )
        for i, line in enumerate(game.lines or ())
    ]
    return Grid(title, rows, marked=marked, notes=notes, lines=lines, half=half)


def _paying(game: Slot, spin: Spin, line: int | None, win: Win) -> set[tuple[int, int]]:
    counted = {*game.paytable().members(win.symbol), *game.wild.multipliers}
    return {
        (row, reel)
        for reel in range(game.columns if win.symbol in game.anywhere else win.length)
        for row in (
            range(game.rows) if line is None or not game.lines else [game.lines[line][reel]]
        )
        if spin.screen[reel][row] in counted
    }


@dataclass(frozen=True)
class Row(Picture):
    """Groups of symbols, each over a note, that wrap like words: the rolls of two dice, say.

    A group is its symbols' names, its note and its colour. "die 1" to "die 6" are symbols too.
    """

    groups: Sequence[tuple[Sequence[str], str, str]]

    def _drawn(self) -> str:
        items = "".join(
            f'<li class="gm-{palette.checked(color)}"><span>{"".join(map(picture, names))}</span>'
            f"<b>{escape(note)}</b></li>"
            for names, note, color in self.groups
        )
        return f'<ol class="gm-row">{items}</ol>'

    def _sheet(self) -> Sheet:
        rows = [[", ".join(names), note] for names, note, _ in self.groups]
        return [[self.title], ["Symbols", "Note"], *rows]


@dataclass(frozen=True)
class Strip(Picture):
    """A reel unrolled twice: evenly, as a player sees it, and with each stop as wide as its weight.

    `drawn` is a number, counted from 0, that lands on it. The symbol `marked` stands out. With a
    `stretch` below 1 the widths are only so far on from even. `labels` name the two rows.
    """

    symbols: Sequence[str]
    weights: Sequence[int]
    _: KW_ONLY
    drawn: int | None = None
    marked: str = ""
    stretch: Real = 1
    labels: tuple[str, str] = ("", "")

    def _edges(self) -> list[float]:
        """Where each stop begins, and where the last one ends, from 0 to 1."""
        total = sum(self.weights)
        count = len(self.symbols)
        if len(self.weights) != count or not total:
            raise InputError(f"The strip {self.title!r} needs a weight for each stop, not all 0.")
        far = float(between(self.stretch, "The stretch", 0, 1))
        starts = enumerate([0, *accumulate(self.weights)])
        return [(1 - far) * stop / count + far * start / total for stop, start in starts]

    def _landed(self) -> int | None:
        if self.drawn is None:
            return None
        ends = list(accumulate(self.weights))
        return bisect_right(ends, whole(self.drawn, "The number", 0, ends[-1] - 1))

    def _colors(self) -> list[str]:
        landed = self._landed()
        return [
            "orange" if stop == landed or name == self.marked else _plain(name)
            for stop, name in enumerate(self.symbols)
        ]

    def _weighted(self, edges: Sequence[float], notes: Sequence[str]) -> str:
        """Each stop as large as its share, and a pointer at the number drawn."""
        stops = zip(self.symbols, self._colors(), pairwise(edges), notes, strict=True)
        html = "".join(
            f'<span class="gm-{color}" style="flex-basis:{end - start:.2%}">'
            f"{'' if name == 'blank' else picture(name, spoken=False)}{note}</span>"
            for name, color, (start, end), note in stops
        )
        stop = self._landed()
        if self.drawn is not None and stop is not None:
            into = (self.drawn + 0.5 - sum(self.weights[:stop])) / self.weights[stop]
            at = edges[stop] + into * (edges[stop + 1] - edges[stop])
            html += f'<b style="--gm-at:{at:.2%}">{self.drawn}</b>'
        return f'<div class="gm-weighted">{html}</div>'

    def _drawn(self) -> str:
        edges = self._edges()
        colors = self._colors()
        count = len(self.symbols)
        seen = ""
        paths = dict.fromkeys(sorted(colors), "")
        notes = []
        for stop, (left, right) in enumerate(pairwise(edges)):
            color = colors[stop]
            name = self.symbols[stop]
            seen += f'<span class="gm-{color}">{picture(name)}</span>'
            a = f"{count * left:.2f}"
            b = f"{count * right:.2f}"
            paths[color] += f"M{stop} 0C{stop} 1 {a} 1 {a} 2H{b}C{b} 1 {stop + 1} 1 {stop + 1} 0z"
            shown = name == self.marked or (self.stretch == 1 and right - left >= _ROOMY)
            notes.append(f"<small>{self.weights[stop]}</small>" if shown else "")
        ribbons = "".join(f'<path class="gm-{color}" d="{d}"/>' for color, d in paths.items())
        above, below = (f"<p>{escape(label)}</p>" if label else "" for label in self.labels)
        sparse = " gm-sparse" * all(name == "blank" for name in self.symbols[::2])
        return (
            f'<div class="gm-strip{sparse}">{above}<div class="gm-even">{seen}</div>'
            f'<svg viewBox="0 0 {count} 2" preserveAspectRatio="none" aria-hidden="true">{ribbons}'
            f"</svg>{self._weighted(edges, notes)}{below}</div>"
        )

    def _upright(self) -> str:
        """The weighted row alone, on end, with a ribbon from the stop drawn to its right."""
        edges = self._edges()
        ribbon = ""
        stop = self._landed()
        if stop is not None:
            a, b = (f"{100 * edge:.1f}" for edge in edges[stop : stop + 2])
            ribbon = f'<path class="gm-orange" d="M0 {a}C1 {a} 1 39 2 39V61C1 61 1 {b} 0 {b}z"/>'
        return (
            f"{self._weighted(edges, [''] * len(self.symbols))}"
            f'<svg viewBox="0 0 2 100" preserveAspectRatio="none" aria-hidden="true">{ribbon}</svg>'
        )

    def _sheet(self) -> Sheet:
        stops = enumerate(zip(self.symbols, self.weights, strict=True), 1)
        landed = self._landed()
        if landed is None:
            return [[self.title], ["Stop", "Symbol", "Weight"], *([i, *pair] for i, pair in stops)]
        rows = [[i, *pair, self.drawn if i == landed + 1 else ""] for i, pair in stops]
        return [[self.title], ["Stop", "Symbol", "Weight", "Number drawn"], *rows]


def _plain(symbol: str) -> str:
    return "grey" if symbol == "blank" else "blue"
