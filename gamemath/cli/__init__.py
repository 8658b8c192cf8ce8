"""The command `gamemath`. Exit status: 0, 1 for a check that fails, 2 for anything else.

Each subcommand is a module here: its docstring is the help, `add_arguments(parser)` declares
its options, and `run(args)` returns a `Report`.
"""

import argparse
import io
import json
import os
import pkgutil
import sys
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module

from gamemath import InputError, __version__

__all__ = ["main"]


def main(arguments: Sequence[str] | None = None) -> int:
    """Run the command and return its exit status."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A file or a pipe gets UTF-8 on every system. An old console may have no ×.
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")
    try:
        args = _parser().parse_args(arguments)
        report = args.run(args)
        _print(json.dumps(report.data, indent=2, allow_nan=False) if args.json else report.text)
        return 0 if report.passed else 1
    except KeyboardInterrupt:
        status = 130
        why = "stopped."
    except InputError as error:
        status = 2
        why = str(error)
    except MemoryError:
        status = 2
        why = "There is too little memory for this. Close other programs, or use a smaller game."
    except ImportError as error:
        status = 2
        why = f"{error.name or 'A package'} did not load. Check the free memory, or reinstall."
    except OSError as error:
        status = 2
        why = f"{error.strerror or error}. Free some room or memory, and run it again."
    with suppress(OSError):
        print(f"gamemath: {why}", file=sys.stderr)
    return status


def _print(text: str) -> None:
    try:
        print(text, flush=True)
    except OSError as error:
        # Python would try to write it again as it ends, and complain.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if not isinstance(error, BrokenPipeError):  # as in `gamemath audit | head`
            raise InputError(
                f"Cannot write the output: {error.strerror}. Send it elsewhere."
            ) from None


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("gamemath", description="What casino games cost.")
    parser.add_argument("--version", action="version", version=f"gamemath {__version__}")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for found in pkgutil.iter_modules(__path__):
        module = import_module(f"{__name__}.{found.name}")
        if not hasattr(module, "add_arguments"):
            continue
        command = commands.add_parser(
            found.name.lstrip("_"), help=module.__doc__, description=module.__doc__
        )
        module.add_arguments(command)
        command.add_argument("--json", action="store_true", help="print JSON")
        command.set_defaults(run=module.run)
    return parser
