"""Heavy results, kept on disk. A cache that is corrupt or cannot be written is done without."""

import json
import os
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any

import gamemath
from gamemath._views.writing import write_whole
from gamemath.slot.counting._budget import Budget

_WORTH_KEEPING = 10_000_000  # states


def remembered(rules: object, budget: Budget, work: Callable[[], dict[Any, Any]]) -> dict[Any, Any]:
    """Do the work, unless it is stored. It costs the same states either way."""
    if not budget.numpy:
        return work()
    stored = _read(rules)
    if stored:
        budget.spend(stored["states"])
        return {tuple(key) if isinstance(key, list) else key: p for key, p in stored["chances"]}
    before = budget.spent
    chances = work()
    states = budget.spent - before
    if states > _WORTH_KEEPING:
        _write(rules, {"states": states, "chances": list(chances.items())})
    return chances


def _read(rules: object) -> Any:
    """What was stored for these rules by this very code, or None."""
    with suppress(OSError, ValueError, RuntimeError, ImportError):
        check, _, text = _path(rules).read_bytes().partition(b"\n")
        if check.decode() == sha256(text).hexdigest():
            return json.loads(text)
    return None


def _write(rules: object, data: Any) -> None:
    text = json.dumps(data).encode()
    with suppress(OSError, RuntimeError, ImportError):
        path = _path(rules)
        path.parent.mkdir(parents=True, exist_ok=True)
        write_whole(path, sha256(text).hexdigest().encode() + b"\n" + text)


def _path(rules: object) -> Path:
    key = sha256(_code() + repr(rules).encode()).hexdigest()
    return _folder() / f"{key[:40]}.json"


def _folder() -> Path:
    from platformdirs import user_cache_path

    return Path(os.environ.get("GAMEMATH_CACHE") or user_cache_path("gamemath", appauthor=False))


@cache
def _code() -> bytes:
    """A hash of all the library's source, so that no move or change can go unnoticed."""
    # A translated copy of the library is given its original's folder, and so shares its results.
    folder = Path(os.environ.get("GAMEMATH_ORIGINAL") or Path(gamemath.__file__).parent)
    sources = sorted(folder.rglob("*.py"))
    if folder / "slot/counting/_cache.py" not in sources:
        raise OSError("The library's source cannot be read.")
    return sha256(b"".join(path.read_bytes() for path in sources)).digest()
