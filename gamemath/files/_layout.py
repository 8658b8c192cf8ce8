"""How a reel table is to be read: each column's part, and the rows that are its heading."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass
from itertools import pairwise

from gamemath._inputs import InputError
from gamemath._inputs.names import key, quote
from gamemath._inputs.numbers import readings
from gamemath.files._cells import Row
from gamemath.files._words import (
    FILLERS,
    counting,
    is_blank,
    meaning,
    number_in,
    numbered,
    says_weight,
    stem,
)
from gamemath.files._workbook import MERGED, UNSAVED

# A form is what leads each row, and what then repeats for each reel: n for the stop's number,
# s for a symbol and w for a weight.
_USUAL = [("", "s"), ("n", "s"), ("", "sw"), ("n", "sw")]
_RARER = [("", "ws"), ("n", "ws"), ("", "ns"), ("", "nsw")]
_PARTS = {"reel": "s", "symbol": "s", "weight": "w", "stop": "n"}
ADD_A_HEADER = "Add a header: Reel 1, Reel 2, … or Symbol 1, Weight 1, …, with Stop over numbers."
Names = Collection[str]


class NoLayout(InputError):
    """These rows are not a reel table at all. The message quotes none of them."""


@dataclass(frozen=True)
class Layout:
    """The columns of each kind."""

    symbols: tuple[int, ...]
    weights: tuple[int, ...]
    stops: tuple[int, ...]

    @property
    def numbers(self) -> tuple[int, ...]:
        return self.weights + self.stops

    def names(self, row: Row) -> set[str]:
        return {key(cell) for cell in row.under(self.symbols) if cell}

    def __str__(self) -> str:
        text = "1 reel" if len(self.symbols) == 1 else f"{len(self.symbols)} reels"
        if self.weights:
            text += " with weights"
        return text + " and stop numbers" if self.stops else text


def is_figure(cell: str) -> bool:
    return bool(readings(cell)) or cell == UNSAVED


def is_total(row: Row, known: Names) -> bool:
    return any(key(cell) not in known and meaning(cell) == "total" for cell in row.cells.values())


def find_layout(rows: list[Row], known: Names, reels: int | None) -> tuple[Layout, int]:
    """The one layout that fits the table and the game, and the index of the first stop's row."""
    marked = [i for i, row in enumerate(rows) if any(key(c) in known for c in row.cells.values())]
    if not marked:
        raise NoLayout(
            "It has none of the game's symbols in a cell of its own. Give a reel table, with the "
            "names used in the game file, and commas, semicolons or tabs between the cells."
        )
    # A title may be a symbol's name, but the first stop fills every reel.
    widest = max(len(rows[i].cells) for i in marked[:10])
    first = next(i for i in marked if len(rows[i].cells) >= min(widest, reels or 2))
    headers = [row for row in rows[max(0, first - 30) : first + 1] if _has_labels(row, known)]
    body = [rows[i] for i in marked if i >= first and not is_total(rows[i], known)]
    body = [row for row in body if row not in headers] or body

    named = {column for row in body for column, cell in row.cells.items() if key(cell) in known}
    notes = {c for row in headers for c, cell in row.cells.items() if meaning(cell) == "note"}
    columns = sorted({column for row in body for column in row.cells} - (notes - named))
    said = ["".join(_PARTS.get(meaning(c), "?") for c in row.under(columns)) for row in headers]
    for forms in (said, _spelt(_USUAL, len(columns)), _spelt(_RARER, len(columns))):
        layouts = dict.fromkeys(filter(None, (_lay(columns, parts) for parts in forms)))
        fitting = [x for x in layouts if _fits(x, body, named, reels) and _agrees(x, headers)]
        right = [layout for layout in fitting if reels in (None, len(layout.symbols))]
        # Symbols that are digits can fit two layouts. A header over each reel settles it, and so
        # does having no symbols but the game's.
        right = [x for x in right if any(all(row.under(x.symbols)) for row in headers)] or right
        right = [x for x in right if all(x.names(row) <= set(known) for row in body)] or right
        if len(right) > 1:
            both = f"{right[0]}, or {right[1]}"
            raise InputError(f"From row {body[0].line} it could be {both}. {ADD_A_HEADER}")
        if right:
            start = _first_stop(right[0], rows, first, known)
            return _in_order(right[0], [row for row in rows[:start] if row in headers]), start
        if fitting:
            raise NoLayout(f"It holds {fitting[0]}, but the game has {reels}. Make the two agree.")
    raise _misfit(rows[max(0, first - 1)], body)


def _has_labels(row: Row, known: Names) -> bool:
    """Whether the row is mostly the words of a header, or numbers the reels in any language."""
    cells = list(row.cells.values())
    words = [cell for cell in cells if key(cell) not in known and meaning(cell) in _PARTS]
    counts = numbered(cells) and bool(stem(cells[0])) and key(cells[0]) not in known
    numbers_the_reels = bool(words) and numbered(cells[1:])
    return counts or numbers_the_reels or (len(cells) > 1 and 2 * len(words) >= len(cells))


def _spelt(forms: list[tuple[str, str]], width: int) -> list[str]:
    return [lead + each * ((width - len(lead)) // len(each)) for lead, each in forms]


def _lay(columns: list[int], parts: str) -> Layout | None:
    if len(parts) != len(columns) or "?" in parts or "s" not in parts:
        return None
    pairs = list(zip(columns, parts, strict=True))
    layout = Layout(*(tuple(column for column, part in pairs if part == kind) for kind in "swn"))
    return layout if len(layout.weights) in (0, len(layout.symbols)) else None


def _fits(layout: Layout, body: list[Row], named: set[int], reels: int | None) -> bool:
    """Whether the columns are mostly of the right kind. A stray cell gets its own error later."""

    def filled(column: int) -> list[str]:
        cells = [row.cells[column] for row in body[:200] if column in row.cells]
        return [cell for cell in cells if key(cell) not in FILLERS]

    def is_numeric(column: int) -> bool:
        return 2 * sum(map(is_figure, filled(column))) >= len(filled(column))

    def rises(column: int) -> bool:
        numbers = [n for n in map(counting, filled(column)) if n is not None]
        return column not in named or 10 * sum(a >= b for a, b in pairwise(numbers)) < len(numbers)

    # "Stops" beside each reel may number its stops, or may say how many each symbol has.
    starts = {tuple(map(counting, filled(column)[:2])) for column in layout.stops}
    if len(layout.stops) == len(layout.symbols) > 1 and not starts & {(0, 1), (1, 2)}:
        return False
    # If the number of reels is right, a few may hold only blanks or misspelt names.
    nameless = set(layout.symbols) - named
    are_few = len(layout.symbols) == reels and 2 * len(nameless) < reels
    if any(not are_few or is_numeric(column) or numbered(filled(column)) for column in nameless):
        return False
    return all(map(is_numeric, layout.numbers)) and all(map(rises, layout.stops))


def _agrees(layout: Layout, headers: list[Row]) -> bool:
    """Whether the header, where it can be understood, says the same as the layout."""
    for row in headers:
        over_symbols = row.under(layout.symbols)
        is_mixed = len({stem(cell) for cell in over_symbols}) > 1
        if is_mixed and any(meaning(cell) in ("weight", "stop") for cell in over_symbols):
            return False
        for others in (layout.weights, layout.stops):
            if others and numbered(row.under(sorted(layout.symbols + others))):
                return False
    return True


def _in_order(layout: Layout, headers: list[Row]) -> Layout:
    """Reels go by the numbers in their header, if it has them."""
    for row in headers:
        reels = [n for n in map(number_in, row.under(layout.symbols)) if n is not None]
        if len(reels) < len(layout.symbols) or len(set(reels)) == 1:
            continue
        if sorted(reels) != list(range(min(reels), min(reels) + len(reels))):
            raise InputError(
                f"Row {row.line} numbers the reels {', '.join(map(str, reels))}. "
                "Give each of 1, 2, 3, … once, and keep one set of reels in a table."
            )
        kinds = layout.symbols, layout.weights, layout.stops
        return Layout(*(_by_number(columns, row, reels) for columns in kinds))
    return layout


def _by_number(columns: tuple[int, ...], header: Row, reels: list[int]) -> tuple[int, ...]:
    own = [n for n in map(number_in, header.under(columns)) if n is not None]
    order = own if sorted(own) == sorted(reels) else reels
    return tuple(column for _, column in sorted(zip(order, columns, strict=False)))


def _misfit(top: Row, body: list[Row]) -> InputError:
    """Say why no layout fits. Reels that are set out in another way are still reels."""
    remedy = (
        "Give a row for each stop, and for each reel a column of symbols, or one of symbols and "
        "one of weights. Remove other columns, and any comma that splits a cell."
    )
    cells = [list(row.cells.values()) for row in body]
    if not cells:
        return NoLayout(f"It has no stops. {remedy}")
    if all(meaning(first) == "reel" for first, *_ in cells):
        turn = "copy its cells, and use Paste Special, Transpose"
        return InputError(f"It has a row for each reel: {turn}. {remedy}")
    common = Counter(map(len, cells)).most_common(1)[0][0]
    reels = sum(meaning(cell) == "reel" for cell in top.cells.values())
    if 2 < common <= 1 + reels and all(is_figure(cell) for _, *rest in cells for cell in rest):
        return InputError(
            f"It counts each symbol on each reel, and leaves out their order. {remedy}"
        )
    wide = [row for row in body if len(row.cells) > common]
    if 0 < len(wide) <= len(body) // 3:
        count = len(wide[0].cells)
        return NoLayout(f"Row {wide[0].line} has {count} cells, where most have {common}. {remedy}")
    return NoLayout(f"Its columns are not those of reels. {remedy}")


def familiar_names(rows: list[Row], layout: Layout, known: Names) -> set[str]:
    """The game's symbols, the words for a blank, and the names that share a row with a symbol."""
    stops = [layout.names(row) for row in rows if not is_total(row, known)]
    blanks = {name for name in set().union(*stops) if is_blank(name)}
    beside = [names for names in stops if len(names) > 1 and not names.isdisjoint(known)]
    return {*known, *blanks}.union(*beside)


def is_header(row: Row, layout: Layout, known: Names, familiar: Names) -> bool:
    """Whether a row heads these columns. `familiar` has the names that are surely symbols."""
    cells = [cell for cell in row.cells.values() if cell != MERGED]
    symbols = row.under(layout.symbols)
    numbers = row.under(layout.numbers)
    named = [key(cell) in familiar or is_blank(cell) for cell in symbols]
    if numbers and not any(map(is_figure, numbers)):
        # Only a stop that has lost its numbers has none, and then it has no labels either.
        return any(numbers) or not all(named) or numbered(symbols)
    if len(numbers) > 2 and numbered(cells):
        return not any(key(cell) in known for cell in symbols)
    return not any(named) and (_has_labels(row, known) or numbered(cells))


def _first_stop(layout: Layout, rows: list[Row], first: int, known: Names) -> int:
    """Every row under the header is a stop. Without a header, every row under the title is."""
    familiar = familiar_names(rows[max(0, first - 30) :], layout, known)
    if is_header(rows[first], layout, known, familiar) and first + 1 < len(rows):
        return first + 1
    start = first
    while start > 0:
        above = rows[start - 1]
        names = [key(cell) for cell in above.under(layout.symbols)]
        is_title = not all(names) and (len(above.cells) == 1 or familiar.isdisjoint(names))
        if is_title or is_header(above, layout, known, familiar):
            break
        start -= 1
    return start


def check_weights_heading(layout: Layout, above: list[Row]) -> bool:
    """Whether the weights are headed as such. Numbers under any other heading are refused."""
    headers = [row for row in above[-3:] if all(row.under(layout.weights))]
    if not headers:
        return False
    header = headers[-1]
    for cell in header.under(layout.weights):
        if not (says_weight(cell) or meaning(cell) == "stop" or cell.isdecimal()):
            raise InputError(
                f"Row {header.line} has the heading {quote(cell)} over numbers. "
                "Head them Weight if they are weights, and otherwise delete them."
            )
    return True
