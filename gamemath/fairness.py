"""Provably fair rounds: commit, draw, reveal, verify.

Every recipe takes the first bits of a digest as a number u from 0 to 1, and turns u into a result.
The digest is an HMAC-SHA256, or for Aviator a SHA-512. The arithmetic is exact, or the game's own,
so no rounding of ours can move a cent.
"""

import hashlib
import hmac
import itertools
import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Context
from fractions import Fraction
from typing import Any

from gamemath._inputs import InputError, whole
from gamemath._inputs.frozen import Frozen
from gamemath._inputs.pasted import (
    missing,
    salt_slips,
    slips,
    tidier,
    tidy_combined_hash,
    tidy_hash,
    tidy_salt,
    utf8,
    why_not_committed,
)
from gamemath.slot import Round, Slot, play

__all__ = [
    "SCHEMES",
    "Draw",
    "Scheme",
    "aviator_draw",
    "aviator_hash_draw",
    "betkyo_draw",
    "bustabit_draw",
    "chain_results",
    "check_chain",
    "check_combined_hash",
    "check_commitment",
    "commitment",
    "earlier_hash",
    "missing",
    "pasting_hint",
    "replay",
    "stake_crash_draw",
    "stake_draw",
    "tidy_hash",
    "tidy_salt",
    "walk_chain",
]


def commitment(server_seed: str) -> str:
    """The SHA-256 of a seed's text, which the server shows before play.

    >>> commitment("abc")[:16]
    'ba7816bf8f01cfea'
    """
    return hashlib.sha256(utf8(server_seed, "The server seed")).hexdigest()


def check_commitment(server_seed: str, promised: str) -> tuple[bool, str]:
    """Whether the revealed seed is the promised one and, if not, what slip would explain it."""
    promised = tidy_hash(promised, "The commitment")
    if commitment(server_seed) == promised:
        return True, "The server seed matches the commitment."
    asked = missing({"server seed": server_seed})
    if asked:
        raise InputError(asked)
    reason = why_not_committed(server_seed, promised)
    return False, f"The server seed does not match the commitment. {reason}"


def pasting_hint(name: str, text: str, result: Callable[[str], str]) -> str:
    """What looks like a slip in a pasted seed or "salt", and the result without it, or else "".

    `result` writes the round's result for any text in that one's place.

    >>> pasting_hint("client seed", "me ", lambda text: f"{len(text)}×")[-31:]
    'Without that, the result is 2×.'
    """
    if name == "salt" and salt_slips(text):
        return salt_slips(text)
    hint = slips(name, text)
    if hint and tidier(text):
        hint += f" Without that, the result is {result(tidier(text)[0])}."
    return hint


@dataclass(frozen=True)
class Draw:
    """A digest, and the whole number that some of its bits spell."""

    message: str
    digest: bytes
    bits: int
    skipped: int = 0

    @property
    def number(self) -> int:
        """The bits as one number, with the first bit worth the most."""
        unused = 8 * len(self.digest) - self.skipped - self.bits
        return (int.from_bytes(self.digest) >> unused) % (1 << self.bits)

    @property
    def u(self) -> Fraction:
        """The number ÷ 2^bits. Like the games, we keep a double's 53 bits, and stay below 1."""
        return Fraction(min(self.number / 2**self.bits, math.nextafter(1, 0)))


def stake_draw(server_seed: str, client_seed: str, nonce: int, cursor: int = 0) -> Draw:
    """One of a round's numbers in Stake's recipe: four bytes each, eight to a digest."""
    nonce = whole(nonce, "The nonce")
    cursor = whole(cursor, "The cursor")
    block, place = divmod(cursor, 8)
    message = f"{client_seed}:{nonce}:{block}"
    return Draw(message, _hmac(server_seed, message), bits=32, skipped=32 * place)


def betkyo_draw(server_seed: str, client_seed: str, nonce: int, cursor: int = 0) -> Draw:
    """One of a round's numbers in Betkyo's recipe: eight bytes, from a digest of its own."""
    nonce = whole(nonce, "The nonce")
    cursor = whole(cursor, "The cursor")
    message = f"{client_seed}-{nonce}-{cursor}"
    return Draw(message, _hmac(server_seed, message), bits=64)


def stake_crash_draw(game_hash: str, salt: str, as_pasted: bool = False) -> Draw:
    """The number of a round of Stake's crash game. The key is the hash's text.

    The salt goes through `tidy_salt`, unless it is to be used `as_pasted`.
    """
    salt = salt if as_pasted else tidy_salt(salt)
    return Draw(salt, _hmac(tidy_hash(game_hash, "The game hash"), salt), bits=32)


def bustabit_draw(game_hash: str, salt: str, as_pasted: bool = False) -> Draw:
    """The number of a round of Bustabit. The key is the salt, and the message the hash's bytes.

    The salt goes through `tidy_salt`, unless it is to be used `as_pasted`.
    """
    key = utf8(salt if as_pasted else tidy_salt(salt), "The salt")
    message = tidy_hash(game_hash, "The game hash")
    return Draw(message, hmac.digest(key, bytes.fromhex(message), "sha256"), bits=52)


def aviator_draw(server_seed: str, *player_seeds: str) -> Draw:
    """The number of a round of Aviator, from the SHA-512 of all its seeds, joined in order.

    The draw's message is the players' part alone, so that it can be shown without the secret.

    >>> aviator_draw("a", "b", "c").digest.hex()[:13]
    'ddaf35a193617'
    """
    if not player_seeds:
        raise InputError("The players' seeds are missing. Fill them in to check the round.")
    message = b"".join(utf8(seed, "The client seed") for seed in player_seeds)
    digest = hashlib.sha512(utf8(server_seed, "The server seed") + message).digest()
    return Draw(message.decode(), digest, bits=52)


def aviator_hash_draw(combined_hash: str) -> Draw:
    """The number of a round of Aviator, from the combined hash that the game shows."""
    return Draw("", bytes.fromhex(tidy_combined_hash(combined_hash)), bits=52)


def check_combined_hash(draw: Draw, combined_hash: str) -> tuple[bool, str]:
    """Whether the draw from an Aviator round's seeds has the hash that the game showed."""
    if draw.digest == aviator_hash_draw(combined_hash).digest:
        return True, "The seeds give the combined hash."
    return False, "The seeds do not give the combined hash. Check each seed, and their order."


def _hmac(key: str, message: str) -> bytes:
    return hmac.digest(
        utf8(key, "The server seed"), utf8(message, "The client seed or salt"), "sha256"
    )


@dataclass(frozen=True)
class Scheme:
    """One game's way from its inputs to a number u, and from u to a result."""

    draw: Callable[..., Draw]
    rule: Callable[[Fraction], Fraction]
    formula: str
    chained: bool = False
    """Whether it takes a game hash and a salt, and not two seeds and a nonce."""
    twin: str = ""
    """Another recipe for the same game, by which a real round may have been settled instead."""
    unrounded: Callable[[Fraction], Fraction] | None = None
    """The multiplier before it is rounded down to cents, as a game's own records may give it."""
    pooled: bool = False
    """Whether it takes the server seed and then each player's seed, with no nonce."""
    caveats: tuple[str, ...] = ()
    """What should be said with every result."""

    def result(self, *inputs: str | int) -> Fraction:
        """The result for a server seed, client seed and nonce, or for a game hash and salt.

        Aviator takes the server seed, and then each player's seed in order.

        >>> float(SCHEMES["stake-dice"].result("my server seed", "my client seed", 1))
        5.73
        """
        return self.rule(self.draw(*inputs).u)


def _multiplier(
    draw: Callable[..., Draw],
    share: Callable[[Fraction], Fraction],
    formula: str,
    rtp_percent: int = 99,
    **how: Any,
) -> Scheme:
    """The recipe RTP ÷ share, rounded down to cents, and at least 1."""
    return Scheme(
        draw,
        lambda u: Fraction(max(100, rtp_percent // share(u)), 100),
        f"{formula}, {_CENTS}",
        unrounded=lambda u: Fraction(rtp_percent, 100) / share(u),
        **how,
    )


_NINE_DIGITS = Context(prec=9, rounding=ROUND_HALF_UP)  # JavaScript's toPrecision(9)


def _bc_share(u: Fraction) -> float:
    """The game works in doubles. Its rounding can reach 1, so we stop a digit short of that."""
    return 1 - min(float(_NINE_DIGITS.create_decimal_from_float(float(u))), 0.999999999)


_CENTS = "rounded down to cents, at least 1"
SCHEMES: Mapping[str, Scheme] = Frozen(
    {
        "stake-dice": Scheme(
            stake_draw, lambda u: Fraction(math.floor(u * 10001), 100), "floor(u × 10001) ÷ 100"
        ),
        "stake-limbo": _multiplier(
            stake_draw,
            lambda u: Fraction(math.floor(u * 10**8) + 1, 10**8),
            "0.99 × 10⁸ ÷ (floor(u × 10⁸) + 1)",
            twin="stake-limbo-2026",
        ),
        "stake-limbo-2026": _multiplier(
            stake_draw,
            lambda u: Fraction(math.floor(u * 2**24) + 1, 2**24),
            "0.99 × 2²⁴ ÷ (floor(u × 2²⁴) + 1)",
            twin="stake-limbo",
        ),
        "stake-crash": _multiplier(
            stake_crash_draw, lambda u: u + Fraction(1, 2**32), "0.99 ÷ (u + 2⁻³²)", chained=True
        ),
        "bustabit": _multiplier(bustabit_draw, lambda u: 1 - u, "0.99 ÷ (1 − u)", chained=True),
        "bc-crash": Scheme(
            bustabit_draw,
            lambda u: Fraction(max(100, math.floor(99 / _bc_share(u))), 100),
            f"0.99 ÷ (1 − u), with u to 9 significant digits, {_CENTS}",
            chained=True,
            unrounded=lambda u: Fraction(0.99 / _bc_share(u)),
        ),
        "betkyo-limbo": Scheme(
            betkyo_draw,
            lambda u: Fraction(min(max(100, 99 // (1 - u)), 1_000_000), 100),
            f"0.99 ÷ (1 − u), {_CENTS} and at most 10,000",
            unrounded=lambda u: Fraction(99, 100) / (1 - u),
        ),
        "aviator": _multiplier(
            aviator_draw,
            lambda u: 1 - u,
            "0.97 ÷ (1 − u)",
            rtp_percent=97,
            pooled=True,
            caveats=(
                "The step from hash to multiplier is inferred from two rounds.",
                "A round that checks says nothing about the next one, or about the 3% that "
                "Aviator keeps.",
            ),
        ),
    }
)
"""The recipes that give one number, by name."""


def replay(game: Slot, server_seed: str, client_seed: str, nonce: int) -> Round:
    """Play a whole round of a slot from Betkyo's draws, at cursors 0, 1, 2 and so on."""
    draws = (betkyo_draw(server_seed, client_seed, nonce, cursor) for cursor in itertools.count())
    return play(game, lambda n: math.floor(next(draws).u * n))


def earlier_hash(game_hash: str, kind: str = "text") -> str:
    """The hash of the game before, in a chain that hashes each hash's "text" or its "bytes"."""
    return _step(kind)(bytes.fromhex(tidy_hash(game_hash, "The game hash"))).hex()


def chain_results(
    scheme: str, game_hash: str, salt: str, count: int, kind: str = "text"
) -> list[Fraction]:
    """The results of `count` rounds of a chain, newest first: this hash's, then those before it.

    >>> [float(result) for result in chain_results("bc-crash", commitment("a"), "pepper", 3)]
    [59.22, 5.67, 1.02]
    """
    chained = [name for name, each in SCHEMES.items() if each.chained]
    if scheme not in chained:
        raise InputError(f"{scheme!r} is not a scheme with a chain. Use {', '.join(chained)}.")
    here = bytes.fromhex(tidy_hash(game_hash, "The game hash"))
    step = _step(kind)
    results = []
    for _ in range(whole(count, "The number of rounds", 0, 10**7)):
        results.append(SCHEMES[scheme].result(here.hex(), salt))
        here = step(here)
    return results


def _step(kind: str) -> Callable[[bytes], bytes]:
    if kind == "text":
        return lambda here: hashlib.sha256(here.hex().encode()).digest()
    if kind == "bytes":
        return lambda here: hashlib.sha256(here).digest()
    raise InputError(f"The kind of chain is {kind!r}. Use text or bytes.")


def walk_chain(
    game_hash: str,
    end: str,
    limit: int = 10_000_000,
    kinds: tuple[str, ...] = ("text", "bytes"),
    progress: Callable[[int, int], None] | None = None,
) -> tuple[int, str] | None:
    """The steps from a game's hash to its chain's published end, and the chain's kind.

    None means that the end is not within the limit. It may still lie further on. A walk of 0
    steps proves nothing: `check_chain` gives a verdict.

    >>> walk_chain(commitment("a"), end=commitment(commitment(commitment("a"))))
    (2, 'text')
    """
    places = dict.fromkeys(kinds, bytes.fromhex(tidy_hash(game_hash, "The game hash")))
    goal = bytes.fromhex(tidy_hash(end, "The chain's end"))
    limit = whole(limit, "The limit on steps", 0, 10**9)
    for first in range(0, limit + 1, 20_000):
        for kind, here in places.items():  # the kinds take turns, so the wrong one costs little
            step = _step(kind)
            for steps in range(first, min(first + 20_000, limit + 1)):
                if here == goal:
                    return steps, kind
                here = step(here)
            places[kind] = here
        if progress:
            progress(steps, limit)
    return None


def check_chain(
    game_hash: str,
    end: str,
    limit: int = 10_000_000,
    kinds: tuple[str, ...] = ("text", "bytes"),
    progress: Callable[[int, int], None] | None = None,
) -> tuple[tuple[int, str] | None, str]:
    """What `walk_chain` finds, if that shows a round to be sealed in advance, and why in words.

    >>> check_chain(commitment("a"), end=commitment("a"))[0] is None
    True
    """
    limit = whole(limit, "The limit on steps", 0, 10**9)
    match walk_chain(game_hash, end, limit, kinds, progress):
        case (0, _):
            return None, (
                "The game's hash is given as its own chain's end, which proves nothing. "
                "Use the hash that was published before play."
            )
        case (steps, kind):
            walked = f"{steps:,} steps" if steps > 1 else "1 step"
            if kind == "text":
                said = f"The chain reaches its end in {walked}, hashing each hash's text."
            else:
                said = f"The chain reaches its end in {walked}, hashing each hash's bytes."
            return (steps, kind), said
    if walk_chain(end, game_hash, min(limit, 100_000), kinds):
        return None, "The two are swapped: the chain runs from that end to the game's hash."
    return None, f"The chain does not reach that end within {limit:,} steps. Check both hashes."
