"""Bring every catalogue up to date with the English, and list what awaits translation."""

import sys

from book.editions import TAGS, catalogue, sources
from book.tools.chapters import ROOT


def main() -> None:
    """Run the command. It takes the names of catalogues, or else does them all."""
    known = list(sources.catalogues())
    faults = 0
    unknown = [name for name in sys.argv[1:] if name not in known]
    if unknown:
        sys.exit(f"There is no catalogue {unknown[0]!r}. Use some of: {', '.join(known)}.")
    for tag in TAGS:
        for name in sys.argv[1:] or known:
            file = catalogue.path(tag, name).relative_to(ROOT)
            catalogue.update(tag, name)
            for text in catalogue.awaiting(tag, name):
                print(f"{file}: awaits translation: {text[:70]!r}")
            for fault in catalogue.faults(tag, name):
                print(f"{file}: {fault}")
                faults += 1
    sys.exit(faults > 0)


if __name__ == "__main__":
    main()
