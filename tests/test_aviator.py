"""An Aviator round, in the library, at the command and on the verifier's card."""

import hashlib
import json

import pytest

from book.tools import chapters
from gamemath import fairness
from gamemath.explore import frontend
from tests.test_fairness import verify

SERVER, PLAYERS = "my secret", ["asha", "bilal", "chitra"]
COMBINED = hashlib.sha512("".join([SERVER, *PLAYERS]).encode()).hexdigest()
PROMISE = hashlib.sha256(SERVER.encode()).hexdigest()


def options(server=SERVER, players=PLAYERS):
    return ["aviator", "--server-seed", server, *(f"--client-seed={seed}" for seed in players)]


def card(**settings):
    verifier = next(e for e, _ in chapters.explainers("passport") if e.name == "verifier")
    return verifier(**{"game": "aviator", "server_seed": SERVER, "commitment": PROMISE} | settings)


def test_the_published_rounds(outside, capsys):
    seeded, bare = json.loads((outside / "aviator.json").read_bytes())
    server, players = seeded["server_seed"], seeded["player_seeds"]
    assert fairness.aviator_draw(server, *players).digest.hex() == seeded["sha512"]
    status, data = verify(capsys, *options(server, players), "--hash", seeded["sha512"])
    assert (status, data["result"], data["hash_matches"]) == (0, seeded["result"], True)
    shown = card(server_seed=server, client_seed=", ".join(players), commitment="")
    assert shown.figures["result"] == seeded["result"]
    for each in (seeded, bare):
        pasted = f" {each['sha512'].upper()}\n"
        assert verify(capsys, "aviator", "--hash", pasted)[1]["result"] == each["result"]
        assert card(game="aviator-hash", combined_hash=pasted).figures["result"] == each["result"]


def test_the_recipe_by_whole_numbers():
    for round_ in map(str, range(300)):
        n = int(hashlib.sha512(f"{round_}abc".encode()).hexdigest()[:13], 16)
        cents = max(100, 97 * 2**52 // (2**52 - n))
        assert 100 * fairness.SCHEMES["aviator"].result(round_, "a", "b", "c") == cents


def test_a_round_that_checks_promises_nothing(capsys):
    status, data = verify(capsys, *options(), "--commitment", PROMISE, "--result", "1.23")
    shown = card(client_seed="asha bilal chitra", combined_hash=COMBINED)
    assert (status, shown.figures) == (0, {"result": 1.23, "matches": 1})
    for said in (" ".join(data["notes"]), repr(shown)):
        assert "inferred from two rounds" in said and "nothing about the next one" in said


def test_a_right_hash_and_another_result_accuses_nobody(capsys):
    status, data = verify(capsys, *options(), "--hash", COMBINED, "--result", "5")
    said = " ".join(data["notes"])
    assert (status, data["hash_matches"], data["result_matches"]) == (1, True, False)
    assert "Our recipe may be wrong" in said and "copied by eye" not in said


@pytest.mark.parametrize("players", [["asha", "biIal", "chitra"], PLAYERS[::-1]])
def test_a_miscopied_seed_is_named_as_the_usual_cause(players, capsys):
    status, data = verify(capsys, *options(players=players), "--hash", COMBINED)
    assert status == 1 and "copied by eye" in " ".join(data["notes"])
    assert "copied by eye" in repr(card(client_seed=" ".join(players), combined_hash=COMBINED))


def test_a_mismatch_in_any_game_says_that_we_may_lack_its_recipe(capsys):
    seeds = ["--server-seed", "a", "--client-seed", "b", "--nonce", "1"]
    status, data = verify(capsys, "stake-limbo", *seeds, "--result", "77")
    assert status == 1 and "one that we lack" in " ".join(data["notes"])


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["aviator", "--server-seed", "a"], "--client-seed is missing"),
        ([*options(), "--nonce", "1"], "--nonce is not for aviator"),
        (["aviator", "--hash", COMBINED[:54]], "needs 128 characters, and has 54"),
    ],
)
def test_what_is_missing_gives_no_verdict(words, message, capsys):
    status, said = verify(capsys, *words)
    assert status == 2 and message in said


def test_the_server_seed_is_not_exported():
    verifier = next(e for e, _ in chapters.explainers("passport") if e.name == "verifier")
    typed = {"game": "aviator", "server_seed": SERVER, "client_seed": " ".join(PLAYERS)}
    exported = frontend.exported(verifier, typed, frontend.run(verifier, typed))
    assert "asha" in exported["csv"] and SERVER not in exported["csv"] + exported["table"]
