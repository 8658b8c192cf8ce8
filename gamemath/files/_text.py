"""From a path to text, whichever program saved it."""

import re
import stat
from pathlib import Path

from gamemath._inputs import InputError

MOST_BYTES = 5_000_000


def read_bytes(path: Path) -> bytes:
    """The content of an ordinary file. A pipe or a device might never end, so it is refused."""
    shown = repr(str(path)[-200:]) if not str(path).isprintable() else str(path)[-200:]
    try:
        if not stat.S_ISREG(path.stat().st_mode):
            raise InputError(f"{shown} is a folder or a device. Name a file.")
        with path.open("rb") as file:
            data = file.read(MOST_BYTES + 1)
    except InputError:
        raise
    except (OSError, ValueError) as error:
        why = getattr(error, "strerror", None) or "that is not a file name"
        raise InputError(f"Cannot read {shown}: {why}. Check its name and folder.") from None
    if len(data) > MOST_BYTES:
        raise InputError(f"{shown} is too large. The limit is {MOST_BYTES // 10**6} MB.")
    return data


def decoded(data: bytes) -> str | None:
    """The text in some bytes, or None if they hold none."""
    from charset_normalizer import from_bytes

    found = from_bytes(data).best()
    return None if found is None else plain_lines(str(found))


def plain_lines(text: str) -> str:
    """Text with one kind of line ending, and without the marks that open or close a file."""
    text = re.sub("\r\r?\n|[\r\x85\u2028\u2029]", "\n", text).replace("\ufeff", "")
    return re.sub(r"(?m)^```\w*$", "", text.rstrip("\0\x1a"))  # as copied from a Markdown page
