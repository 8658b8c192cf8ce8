"""The argument GAME and its options, which several subcommands share."""

import sys
from argparse import ArgumentParser, Namespace
from fractions import Fraction

from gamemath import InputError, crash
from gamemath._inputs import between, whole
from gamemath._inputs.pasted import trimmed
from gamemath.files import SHIPPED, read_game
from gamemath.slot import Slot

_OPTION_OF = {"crash": "target", "fairdrum": "volume"}


def add_game_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "game", metavar="GAME", help="hot-roll, hanabi, crash, fairdrum or a game file"
    )
    parser.add_argument("--reels", metavar="CSV", help="a slot's reels, in place of its own")
    parser.add_argument("--target", help="crash: the multiplier to cash out at (default 2)")
    parser.add_argument("--volume", help="fairdrum: paid spins a week (default 500)")


def kind(args: Namespace) -> str:
    """Whether GAME is "crash", "fairdrum" or a "slot". An option for another kind is refused."""
    found = args.game if args.game in _OPTION_OF else "slot"
    for owner, option in {**_OPTION_OF, "slot": "reels"}.items():
        if owner != found and getattr(args, option) is not None:
            raise InputError(f"--{option} is for {owner} games, not for {args.game}. Leave it out.")
    return found


def load_slot(args: Namespace) -> Slot:
    """Read the slot. What its author should check goes to standard error."""
    found = read_game(args.game, args.reels)
    if args.reels is not None or args.game not in SHIPPED:
        for line in (*found.tables, found.say_blanks(), *(f"Warning: {w}" for w in found.warnings)):
            print(f"gamemath: {line}", file=sys.stderr)
    return found.game


def target(args: Namespace) -> Fraction:
    typed = "2" if args.target is None else args.target.strip().rstrip("xX×")
    return between(typed, "--target", 1, crash.LIMIT)


def volume(args: Namespace) -> int:
    return count("500" if args.volume is None else args.volume, "--volume", 1, 10**7)


def title(args: Namespace) -> str:
    """The name of crash or FairDrum, with its option."""
    if args.game == "crash":
        return f"Crash at {float(target(args)):,.12g}×"
    return f"FairDrum at {volume(args):,} spins a week"


def rounds(args: Namespace) -> int:
    return count(args.rounds, "--rounds", 1, 10**15)


def seed(args: Namespace) -> int:
    return count(args.seed, "--seed", 0, 10**18)


def count(typed: str, option: str, low: int, high: int) -> int:
    """A whole number, which may be written 1000000, 1,000,000, 1_000_000 or 1e6."""
    text = trimmed(typed).replace("_", "")
    if text.endswith("%"):
        raise InputError(f"{option} is {text[:40]}, but it is not a percentage. Leave out the %.")
    return whole(text, option, low, high)
