"""Writing a file all at once."""

import os
from pathlib import Path


def write_whole(path: Path, data: bytes) -> None:
    """Move a finished draft into place: no reader sees half, and a failure spoils no older copy."""
    draft = path.with_name(f".{path.name}.{os.urandom(4).hex()}")
    try:
        draft.write_bytes(data)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
