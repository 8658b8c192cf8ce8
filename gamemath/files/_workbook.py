"""From a workbook to rows of cells, as `openpyxl` finds them."""

import io
import re
from collections.abc import Iterator
from itertools import zip_longest
from typing import Any, NamedTuple
from warnings import catch_warnings

from gamemath._inputs import InputError
from gamemath._inputs.names import clean
from gamemath.files._cells import Row, as_decimal, bare

# What stands in a cell whose text cannot be trusted.
UNSAVED = "#FORMULA!"
DATE = "#DATE!"
MERGED = "#MERGED!"
_MOST_UNPACKED = 30_000_000
_MOST_CELLS = 1_000_000
_TOO_LARGE = "The workbook is too large. Save the reels' sheet on its own."


class Sheet(NamedTuple):
    name: str
    rows: list[Row]
    is_hidden: bool


def sheets(data: bytes) -> list[Sheet]:
    import zipfile

    try:
        from openpyxl import load_workbook
    except ImportError:
        raise InputError("Reading xlsx needs openpyxl. Install it, or save as CSV.") from None
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive, catch_warnings(action="ignore"):
            if sum(entry.file_size for entry in archive.infolist()) > _MOST_UNPACKED:
                raise InputError(_TOO_LARGE)
            results = load_workbook(io.BytesIO(data), read_only=True, data_only=True).worksheets
            formulas = load_workbook(io.BytesIO(data), read_only=True).worksheets
            # Programs that cannot work formulas out ask for this, and save 0 for each result.
            unworked = re.search(rb'fullCalcOnLoad="(1|true)"', archive.read("xl/workbook.xml"))
            found = []
            for sheet, typed in zip(results, formulas, strict=True):
                rows = list(_rows(sheet, typed, bool(unworked)))
                xml = archive.read(sheet._worksheet_path).decode()
                rows = _merged(rows, re.findall(r'mergeCell ref="(\w+:\w+)"', xml))
                found.append(Sheet(clean(sheet.title), rows, sheet.sheet_state != "visible"))
            return found
    except InputError:
        raise
    except Exception:  # openpyxl lets through the errors of every parser beneath it
        raise InputError("It is not a readable xlsx. Save it again as xlsx or as CSV.") from None


def _rows(sheet: Any, typed: Any, unworked: bool) -> Iterator[Row]:
    sheet.reset_dimensions()  # some programs state a wrong size
    typed.reset_dimensions()
    seen = 0
    lines = zip_longest(sheet.iter_rows(), typed.iter_rows(), fillvalue=())
    for line, (results, formulas) in enumerate(lines, 1):
        seen += len(results) + 1
        if seen > _MOST_CELLS:
            raise InputError(_TOO_LARGE)
        cells = [_text(*pair, unworked) for pair in zip(results, formulas, strict=True)]
        if any(cells):
            yield Row(line, dict(enumerate(cells)))


def _text(result: Any, formula: Any, unworked: bool) -> str:
    value = result.value
    has_no_result = value is None or (unworked and value == 0)
    if formula.data_type == "f" and result.data_type == "n" and has_no_result:
        return UNSAVED
    if value is None:
        return ""
    if result.is_date:
        return DATE
    return as_decimal(f"{value:.15g}") if isinstance(value, float) else bare(str(value))


def _merged(rows: list[Row], merges: list[str]) -> list[Row]:
    """Mark the cell under a merged one, which looks filled and is empty."""
    from openpyxl.utils import range_boundaries

    found = dict(rows)
    for left, top, _, bottom in map(range_boundaries, merges):
        if bottom > top and found.get(top, {}).get(left - 1):
            found.setdefault(top + 1, {})[left - 1] = MERGED
    return [Row(line, dict(sorted(cells.items()))) for line, cells in sorted(found.items())]
