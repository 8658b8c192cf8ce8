"""Hashes as pictures, and a real round's check as a view with its verdict."""

import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from html import escape
from itertools import zip_longest

from gamemath import fairness
from gamemath._inputs import whole
from gamemath._inputs.frozen import Frozen
from gamemath._inputs.pasted import MISCOPIED, OTHER_RECIPE, trimmed
from gamemath._views.format import number
from gamemath._views.parts import Figure, Note, Picture, Sheet, View
from gamemath.explore._controls import HoldsSecret
from gamemath.explore._diagrams import Flow
from gamemath.explore._screens import screen
from gamemath.explore._tiles import Tiles
from gamemath.files import load_game

SEEDED_GAMES: Mapping[str, str] = Frozen(
    {
        "stake-dice": "Dice (Stake)",
        "stake-limbo": "Limbo (Stake, 2020)",
        "stake-limbo-2026": "Limbo (Stake, 2026)",
        "betkyo-limbo": "Limbo (Betkyo)",
        "hanabi": "Hanabi (Betkyo)",
        "aviator": "Aviator, from the seeds",
        "aviator-hash": "Aviator, from the hash alone",
    }
)
CHAINED_GAMES: Mapping[str, str] = Frozen(
    {"stake-crash": "Crash (Stake)", "bustabit": "Bustabit", "bc-crash": "Crash (BC.Game)"}
)
_AVIATOR = ("aviator", "aviator-hash")
_AVIATOR_SERVER_SEED = re.compile(r"\b[0-9A-Za-z]{40}\b")  # a player's seed is half as long
_ACROSS = 8
_LONGEST_WALK = 2000  # steps, so that a page answers as the reader types
_OUR_RECIPE = (
    "If the hash matches and the game showed another result, our recipe may be wrong. "
    "That is no evidence against anyone."
)
_Step = tuple[str, str, str | bytes | Fraction]


@dataclass(frozen=True)
class Spelt(Picture):
    """Texts one under another, with a tile for each character.

    Each is a caption, the text, and a text to compare it with. Characters that differ from that
    one's are orange, and the others have the colour `same`. With "" to compare, all are blue.
    """

    texts: Sequence[tuple[str, str, str]]
    same: str = "grey"

    def _tiles(self) -> list[Tiles]:
        def colored(text: str, other: str) -> list[tuple[str, str]]:
            pairs = zip_longest(text or " ", other[: len(text)])
            return [
                (a, "blue" if not other else self.same if a == b else "orange") for a, b in pairs
            ]

        return [Tiles(caption, colored(*pair), across=_ACROSS) for caption, *pair in self.texts]

    def _drawn(self) -> str:
        drawn = ""
        total = 0
        for tiles in self._tiles():
            rows = math.ceil(len(tiles.tiles) / _ACROSS)
            total += rows
            drawn += (
                f'<div style="--gm-room:calc({rows} * var(--gm-row) + 1em)">'
                f'<div style="text-align:center;font-size:.85em;padding:.2em 0">'
                f"{escape(tiles.title)}</div>{tiles._drawn()}</div>"
            )
        # The texts share the room of one picture, so that all their tiles are of one size.
        return f'<div style="--gm-row:min(2.8em, var(--gm-room) / {total})">{drawn}</div>'

    def _sheet(self) -> Sheet:
        return [[self.title], ["What", "Text"], *([name, text] for name, text, _ in self.texts)]


def round_view(
    game: str,
    commitment: str,
    server_seed: str,
    client_seed: str,
    nonce: str,
    combined_hash: str = "",
) -> View:
    """Check a round of one of the `SEEDED_GAMES` from pasted text, and show each step.

    For Aviator, `client_seed` holds the players' seeds in order, between spaces or commas.
    """
    boxes = {"client_seed": client_seed, "nonce": nonce, "combined_hash": combined_hash}
    warning = [
        HoldsSecret(box)
        for box, text in boxes.items()
        if _holds_secret(text, commitment, game in _AVIATOR or box == "combined_hash")
    ]
    if game == "aviator":
        return _aviator_view(commitment, server_seed, _split(client_seed), combined_hash, warning)
    if game == "aviator-hash":
        return _aviator_hash_view(combined_hash, warning)
    asked = _asked(
        (server_seed, "The server seed is missing. Fill it in to check the round."),
        (client_seed, "The client seed is missing. Fill it in to check the round."),
        (nonce, "The nonce is missing. Fill it in to check the round."),
    )
    if asked:
        return _unchecked([*asked, *warning], "Result", "matches", "Commitment")
    count = whole(nonce, "The nonce")
    scheme = fairness.SCHEMES.get(game)
    unit = "" if game == "stake-dice" else "×"

    def result(
        recipe: str = game, server: str = server_seed, client: str = client_seed
    ) -> Fraction:
        if scheme:
            return fairness.SCHEMES[recipe].result(server, client, count)
        return fairness.replay(load_game(recipe), server, client, count).pay

    def written(**changed: str) -> str:
        return number(result(**changed), 2) + unit

    holds, word, verdict = _verdict(commitment, server_seed, [client_seed])
    hints = [fairness.pasting_hint("client seed", client_seed, lambda text: written(client=text))]
    if not holds:
        hint = fairness.pasting_hint("server seed", server_seed, lambda text: written(server=text))
        hints.insert(0, hint)
    if scheme and scheme.twin and result(scheme.twin) != result():
        hints.append(
            f"This game has two recipes, and here they differ. {SEEDED_GAMES[scheme.twin]} gives "
            f"{written(recipe=scheme.twin)}. An honest round may show either."
        )

    draw = (scheme.draw if scheme else fairness.betkyo_draw)(server_seed, client_seed, count)
    steps = [
        ("", "Commitment" if holds else "The seed's hash", fairness.commitment(server_seed)),
        *_from_bytes(draw),
    ]
    screens = []
    if scheme:
        steps.append((scheme.formula, "Result", written()))
        basis = "Exact. This recipe reproduces results that others have published."
    else:
        slot = load_game(game)
        paid, *free = fairness.replay(slot, server_seed, client_seed, count).spins
        how = "u picks a symbol. Each other symbol has its own HMAC"
        steps.append((how, "First symbol", paid.screen[0][0]))
        screens = [screen(f"The paid spin pays {number(paid.pay)}×", slot, paid, half=True)]
        screens += [
            screen(f"Free spin {index} pays {number(spin.pay)}×", slot, spin, half=True)
            for index, spin in enumerate(free, 1)
        ]
        basis = "Exact. Hanabi's replay rests on our assumptions, and is untried on a real round."
    return View(
        Figure("result", "Result", result(), places=2, unit=unit),
        Figure("matches", "Commitment", int(holds), text=word),
        Note(verdict, "green" if holds else "orange"),
        *(Note(hint) for hint in hints if hint),
        *_on_a_mismatch(bool(trimmed(commitment)) and not holds),
        Flow("From the commitment to the result", steps),
        *screens,
        *warning,
        basis=basis,
    )


def _on_a_mismatch(has_failed: bool) -> list[Note | str]:
    """Its innocent causes. A card is not told the game's own result, so they are always given."""
    if has_failed:
        return [Note(f"{MISCOPIED} {OTHER_RECIPE}", "blue")]
    return [f"Did the game show another result? {MISCOPIED} {OTHER_RECIPE}"]


def _aviator_view(
    commitment: str,
    server_seed: str,
    players: list[str],
    combined_hash: str,
    warning: list[HoldsSecret],
) -> View:
    asked = _asked(
        (server_seed, "The server seed is missing. Fill it in to check the round."),
        ("".join(players), "The players' seeds are missing. Put them in the client seed's box."),
    )
    if asked:
        return _unchecked([*asked, *warning], "Result", "matches", "Commitment")
    scheme = fairness.SCHEMES["aviator"]
    draw = scheme.draw(server_seed, *players)

    def written(server: str = server_seed, clients: Sequence[str] = players) -> str:
        return number(scheme.result(server, *clients), 2) + "×"

    def hint_for(place: int) -> str:
        before = players[:place]
        after = players[place + 1 :]
        return fairness.pasting_hint(
            "client seed", players[place], lambda text: written(clients=[*before, text, *after])
        )

    holds, word, verdict = _verdict(commitment, server_seed, players)
    verdicts = [Note(verdict, "green" if holds else "orange")]
    has_failed = bool(trimmed(commitment)) and not holds
    hash_matches = False
    if trimmed(combined_hash):
        hash_matches, said = fairness.check_combined_hash(draw, combined_hash)
        verdicts.append(Note(said, "green" if hash_matches else "orange"))
        has_failed = has_failed or not hash_matches
    hints = []
    if not hash_matches:
        hints = [hint_for(place) for place in range(len(players))]
        if not holds:
            hints.insert(0, fairness.pasting_hint("server seed", server_seed, written))

    if has_failed:
        advice = _on_a_mismatch(has_failed)
    elif hash_matches:
        advice = [_OUR_RECIPE]
    else:
        advice = [f"{_OUR_RECIPE} {MISCOPIED}"]
    steps: list[_Step] = [
        ("", "Commitment" if holds else "The seed's hash", fairness.commitment(server_seed)),
        ("Write these after the server seed, with no gaps", "Players' seeds", " ".join(players)),
        ("Hash the whole text by SHA-512", "Combined hash", draw.digest.hex()),
    ]
    return _aviator_result(
        draw,
        Figure("matches", "Commitment", int(holds), text=word),
        [*verdicts, *(Note(hint) for hint in hints if hint), *advice, *warning],
        Flow("From the commitment to the result", steps + _from_combined_hash(draw)),
    )


def _aviator_hash_view(combined_hash: str, warning: list[HoldsSecret]) -> View:
    request = "The combined hash is missing. Fill it in to check the round."
    asked = _asked((combined_hash, request))
    if asked:
        return _unchecked([*asked, *warning], "Result", "matches", "Commitment")
    draw = fairness.aviator_hash_draw(combined_hash)
    unsealed = Note("Without the seeds, nothing shows that this round was fixed in advance.")
    steps: list[_Step] = [("", "Combined hash", draw.digest.hex()), *_from_combined_hash(draw)]
    return _aviator_result(
        draw,
        Figure("matches", "Commitment", None, text="not checked"),
        [unsealed, f"{_OUR_RECIPE} {MISCOPIED}", *warning],
        Flow("From the hash to the result", steps),
    )


def _aviator_result(
    draw: fairness.Draw, matches: Figure, said: Sequence[Note | HoldsSecret | str], flow: Flow
) -> View:
    scheme = fairness.SCHEMES["aviator"]
    return View(
        Figure("result", "Result", scheme.rule(draw.u), places=2, unit="×"),
        matches,
        *said,
        Note(" ".join(scheme.caveats), "blue"),
        flow,
        basis="The hashing is as others describe it. We have not seen the maker's own page.",
    )


def _from_combined_hash(draw: fairness.Draw) -> list[_Step]:
    """The steps from Aviator's hash to its result."""
    scheme = fairness.SCHEMES["aviator"]
    return [
        ("Keep the first 13 characters", "A number in base 16", draw.digest.hex()[:13]),
        (f"Read it as {draw.number:,}, and divide by 16¹³", "Number u", draw.u),
        (scheme.formula, "Result", number(scheme.rule(draw.u), 2) + "×"),
    ]


def _split(seeds: str) -> list[str]:
    return re.findall(r"[^\s,]+", seeds)


def _holds_secret(text: str, commitment: str, is_for_aviator: bool) -> bool:
    """Whether a box that is not the server seed's seems to have a server seed in it."""
    if is_for_aviator and _AVIATOR_SERVER_SEED.search(text):
        return True
    return any(_is_of(commitment, seed) for seed in {text, *_split(text)})


def _is_of(commitment: str, seed: str) -> bool:
    return (
        bool(trimmed(commitment) and trimmed(seed))
        and fairness.check_commitment(seed, commitment)[0]
    )


def _verdict(commitment: str, server_seed: str, client_seeds: list[str]) -> tuple[bool, str, str]:
    """Whether the commitment holds, and that as a word and as a sentence."""
    if not trimmed(commitment):
        said = "Without a commitment, nothing shows that the seed was fixed before play."
        return False, "not given", said
    holds, said = fairness.check_commitment(server_seed, commitment)
    if not holds and any(_is_of(commitment, seed) for seed in client_seeds):
        said = "The commitment is of the client seed: the two seeds are swapped."
    return holds, "holds" if holds else "fails", said  # wording


def _from_bytes(draw: fairness.Draw) -> list[_Step]:
    """The steps from the seeds to the number u."""
    size = draw.bits // 8
    power = {4: "256⁴", 8: "256⁸"}[size]
    return [
        (f"Mix the server seed with “{draw.message}” by HMAC", "32 bytes", draw.digest.hex()),
        (f"Keep the first {size}: two characters make a byte", f"{size} bytes", draw.digest[:size]),
        (f"Join them into {draw.number:,}, and divide by {power}", "Number u", draw.u),
    ]


def chain_view(game: str, game_hash: str, salt: str, end: str) -> View:
    """Check a round of one of the `CHAINED_GAMES` from pasted text, by walking its chain back."""
    asked = _asked(
        (game_hash, "The round's hash is missing. Fill it in to check the round."),
        (salt, "The salt is missing. Fill it in to check the round."),
        (end, "The published hash is missing. Fill it in to check the round."),
    )
    if asked:
        return _unchecked(asked, "Crashed at", "steps", "Steps to the end")
    scheme = fairness.SCHEMES[game]
    found, verdict = fairness.check_chain(game_hash, end, limit=_LONGEST_WALK)
    steps, kind = found or (None, "text")

    def written(here: str, salt: str = salt) -> str:
        return number(scheme.result(here, salt), 2) + "×"

    here = fairness.tidy_hash(game_hash, "The game hash")
    boxes = [("", f"This round: {written(here)}", f"{here[:12]}…")]
    for back in range(1, min(steps or 4, 4)):
        here = fairness.earlier_hash(here, kind)
        boxes.append(("Hash it", f"{back} before: {written(here)}", f"{here[:12]}…"))
    if steps:
        left = steps - len(boxes) + 1
        how = "Hash it" if left == 1 else f"Hash it {left:,} more times"
        boxes.append((how, "Published in advance", f"{fairness.tidy_hash(end)[:12]}…"))
        verdict = "The chain arrives: this round was sealed in advance."
    hint = fairness.pasting_hint("salt", salt, lambda text: written(game_hash, text))
    longer = "A real chain can take millions of steps. The command gamemath verify walks those."
    return View(
        Figure("result", "Crashed at", scheme.result(game_hash, salt), places=2, unit="×"),
        Figure("steps", "Steps to the end", steps, text="" if found else "not found"),
        Note(verdict, "green" if found else "orange"),
        *([Note(hint)] if hint else []),
        *_on_a_mismatch(not found),
        Flow("Walking back" if found else "Walking back, if the chain hashes text", boxes),
        *([] if found else [longer]),
        basis=f"Exact, by the game's real rule: {scheme.formula}. The starting chain is made up.",
    )


def _asked(*boxes: tuple[str, str]) -> list[Note]:
    """The request that goes with each blank text."""
    return [Note(request, "blue") for text, request in boxes if not trimmed(text)]


def _unchecked(asked: Sequence[Note | HoldsSecret], result: str, key: str, check: str) -> View:
    return View(
        Figure("result", result, None),
        Figure(key, check, None, text="not checked"),
        *asked,
        basis="Nothing has been worked out yet.",
    )
