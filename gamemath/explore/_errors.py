"""What went wrong in a card, told by its author's own lines and none of ours."""

import linecache
import traceback
from types import FrameType

from gamemath._inputs import InputError

_NO_PLOTS = (
    "The site's Python has no matplotlib, which is too large a download for a phone. "
    "Draw with Chart here, or run this in the notebook, where a view can hold a matplotlib figure."
)


def explain(error: BaseException) -> str:
    """An exception as one plain sentence, with the line of the card that it came from."""
    if isinstance(error, InputError):
        return str(error)
    if isinstance(error, ImportError) and (error.name or "").startswith("matplotlib"):
        return _NO_PLOTS
    said = f"The code stopped with {type(error).__name__}: {error}"
    lines = _own_lines(error)
    return f"{said} (line {lines[-1][0]}: {lines[-1][1]})" if lines else said


def shorten(error: Exception) -> None:
    """Have Jupyter show just the author's lines and the message, in place of a traceback."""
    lines = [f"Line {number}: {code}" for number, code in _own_lines(error)]
    lines.append(f"{type(error).__name__}: {error}")
    vars(error)["_render_traceback_"] = lambda: lines


def _own_lines(error: BaseException) -> list[tuple[int, str]]:
    def code(frame: FrameType, number: int) -> str:
        return linecache.getline(frame.f_code.co_filename, number).strip()

    steps = traceback.walk_tb(error.__traceback__)
    own = [(frame, n) for frame, n in steps if frame.f_globals.get("__name__") == "__main__"]
    return [(number, code(frame, number)) for frame, number in own]
