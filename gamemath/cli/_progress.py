"""A line of progress for long work, shown only to someone at a terminal."""

import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

_EVERY = 0.5  # seconds


@contextmanager
def progress_line(unit: str, meanwhile: str = "") -> Iterator[Callable[[int, int], None]]:
    """Give a function to tell of the work done. Until then, `meanwhile` and a clock show."""
    start = time.monotonic()
    latest = ""
    over = threading.Event()

    def report(done: int, wanted: int) -> None:
        nonlocal latest
        latest = f"{done:,} of {wanted:,} {unit} ({done / max(1, wanted):.0%})"

    def show() -> None:
        width = 0
        while not over.wait(_EVERY):
            text = latest or (meanwhile and f"{meanwhile}: {time.monotonic() - start:.0f} s")
            width = max(width, len(text))
            print(f"\r{text:{width}}", end="", file=sys.stderr, flush=True)
        if width:
            print("\r" + " " * (width + 2), end="\r", file=sys.stderr, flush=True)

    shower = threading.Thread(target=show, daemon=True)
    if sys.stderr.isatty():
        shower.start()
    try:
        yield report
    finally:
        over.set()
        if shower.is_alive():
            shower.join()
