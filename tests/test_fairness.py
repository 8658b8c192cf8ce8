import csv
import hashlib
import hmac
import json
import math
import re
import statistics
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from book.tools import chapters
from gamemath import InputError, fairness, measuring
from gamemath.cli import main
from gamemath.explore import frontend
from gamemath.explore.passports import Spelt
from gamemath.files import load_game

SEED = "Ab3f0c"
PROMISE = hashlib.sha256(SEED.encode()).hexdigest()
BC_HASH = "cbc026f8c7e4315553643e10386ef11fa1b05d7f64d85fb5abe139722e756504"
BC_SALT = "0000000000000000000e3a66df611d6935b30632f352e4934c21059696117f28"
BC = ["bc-crash", "--hash", BC_HASH, "--salt", BC_SALT]
WRAPPINGS = ["0x{}", "{}.", '"{}"', "“{}”.", "'0x{}',", "({})", " {}\n", "{}\xa0", "{}।"]
WRAPPINGS += [f"{{}}{mark}" for mark in "\u200b\u200e\xad\u202c\u2069\ufe0f\ufeff\u3164\x7f"]
DICE = ["stake-dice", "--server-seed", SEED, "--client-seed", "me", "--nonce", "7"]


def verify(capsys, *arguments):
    status = main(["verify", *map(str, arguments), "--json"])
    printed = capsys.readouterr()
    return status, json.loads(printed.out) if printed.out else printed.err


def seeds(case):
    keys = ("server_seed", "client_seed", "nonce")
    return [f"--{key.replace('_', '-')}={case[key]}" for key in keys]


@pytest.fixture
def real(outside):
    return json.loads((outside / "rounds.json").read_bytes())


def test_real_seeded_rounds(real, capsys):
    for scheme in ("stake-dice", "stake-limbo"):
        for case in real[scheme]:
            assert verify(capsys, scheme, *seeds(case))[1]["result"] == case["result"]
    for case in real["stake-floats"]:
        inputs = case["server_seed"], case["client_seed"], case["nonce"]
        found = [fairness.stake_draw(*inputs, i).u for i in range(len(case["floats"]))]
        assert found == pytest.approx(case["floats"], abs=2e-12)
    case = real["betkyo"]
    status, data = verify(capsys, "betkyo-limbo", *seeds(case), "--commitment", case["commitment"])
    assert (status, data["result"], data["commitment_matches"]) == (0, case["limbo"], True)
    inputs = case["server_seed"], case["client_seed"], case["nonce"]
    draws = [fairness.betkyo_draw(*inputs, cursor).u for cursor in range(3)]
    assert int(37 * draws[0]) == case["roulette"]
    assert [int(6 * u) + 1 for u in draws] == case["three_dice"]


def test_real_chained_rounds_however_they_are_pasted(real, capsys):
    chains = [("stake-crash", real["stake-crash"]), *(("bustabit", c) for c in real["bustabit"])]
    for scheme, chain in chains:
        for case in chain["rounds"]:
            for paste in (str, lambda text: f" {text.upper()}\u00a0\n"):
                game, salt = paste(case["hash"]), paste(case.get("salt") or chain["salt"])
                _, data = verify(capsys, scheme, "--hash", game, "--salt", salt)
                assert data["result"] == case["result"]
            if steps := case.get("steps_to_terminating_hash"):
                kind = chain["chain"].split()[1]
                found = fairness.walk_chain(case["hash"], chain["terminating_hash"], kinds=(kind,))
                assert found == (steps, kind)


def test_every_recorded_round_of_bc_crash_follows_from_one_hash(outside, capsys):
    with (outside / "bc-crash.csv").open(encoding="utf-8") as file:
        recorded = {int(game): Fraction(shown[:-1]) for game, shown in list(csv.reader(file))[1:]}
    results = fairness.chain_results("bc-crash", BC_HASH, BC_SALT, 18_002)
    assert len(recorded) == 11_412
    assert {game: results[4_923_003 - game] for game in recorded} == recorded
    assert (
        verify(capsys, "bc-crash", "--hash", BC_HASH, "--salt", BC_SALT, "--result", 6.27)[0] == 0
    )


@pytest.mark.parametrize("kind", ["text", "bytes"])
def test_a_chains_results_come_newest_first(kind):
    hashes = [PROMISE, fairness.earlier_hash(PROMISE, kind)]
    expected = [fairness.SCHEMES["bustabit"].result(each, "pepper") for each in hashes]
    assert fairness.chain_results("bustabit", PROMISE, "pepper", 2, kind) == expected
    with pytest.raises(InputError, match="not a scheme with a chain"):
        fairness.chain_results("stake-dice", PROMISE, "pepper", 2)


@given(st.text(), st.text(), st.integers(0, 10**9))
def test_the_recipes_agree_with_floating_point_ones(server, client, nonce):
    def first(size, key, message):
        return int(hmac.new(key.encode(), message, "sha256").hexdigest()[:size], 16)

    def result(scheme, *inputs):
        return float(fairness.SCHEMES[scheme].result(*inputs))

    def cents(x):
        return max(1, math.floor(x * 100) / 100)

    f = first(8, server, f"{client}:{nonce}:0".encode()) / 2**32
    assert result("stake-dice", server, client, nonce) == math.floor(f * 10001) / 100
    assert result("stake-limbo", server, client, nonce) == cents(0.99e8 / (int(f * 1e8) + 1))
    newer = cents(0.99 * 2**24 / (int(f * 2**24) + 1))
    assert result("stake-limbo-2026", server, client, nonce) == newer
    u = first(16, server, f"{client}-{nonce}-0".encode()) / 2**64
    assert result("betkyo-limbo", server, client, nonce) == min(10_000, cents(0.99 / (1 - u)))
    game = hashlib.sha256(server.encode()).hexdigest()
    n = first(8, game, client.encode())
    assert result("stake-crash", game, client) == cents(0.99 * 2**32 / (n + 1))
    x = first(13, client, bytes.fromhex(game)) / 2**52
    assert result("bustabit", game, client) == cents(0.99 / (1 - x))


@pytest.mark.parametrize(
    ("scheme", "bits", "ends"),
    [
        ("stake-dice", 32, [0, 100]),
        ("stake-limbo", 32, [99_000_000, 1]),
        ("stake-limbo-2026", 32, [Fraction(99 * 2**24, 100), 1]),
        ("stake-crash", 32, [Fraction(99 * 2**32, 100), 1]),
        ("bustabit", 52, [1, Fraction(99 * 2**52, 100)]),
        ("bc-crash", 52, [1, Fraction(math.floor(99 / (1 - 0.999999999)), 100)]),
        ("betkyo-limbo", 64, [1, 10_000]),  # the largest number rounds to 1.0 as a double
    ],
)
def test_the_smallest_and_largest_digests(scheme, bits, ends):
    draws = [fairness.Draw("", bytes([byte] * 32), bits) for byte in (0, 255)]
    assert [fairness.SCHEMES[scheme].rule(draw.u) for draw in draws] == ends


@pytest.mark.parametrize(
    ("pasted", "promised", "said"),
    [
        (f" {SEED}\n", PROMISE, "Stray spaces explain"),
        (f"\u200b{SEED}", PROMISE, "Stray spaces explain"),
        ("AB3F", fairness.commitment("ab3f"), "in lower case"),
        ("ab3f", fairness.commitment("AB3F"), "in upper case"),
        (" AB3F", fairness.commitment("ab3f"), "spaces and letter case together"),
        (f'"{SEED}"', PROMISE, "Quotation marks"),
        (f"«{SEED}».", PROMISE, "punctuation"),
        (f"{SEED[:2]}\xad{SEED[2:]}", PROMISE, "invisible marks"),
        (PROMISE.upper() + " ", PROMISE, "hash in place of the seed"),
        (fairness.commitment(PROMISE), PROMISE, "swapped"),
        ("ab", fairness.commitment("ab\n"), "line break"),
        ("ab", hashlib.sha256(b"\xab").hexdigest(), "the seed's bytes"),
        ("another", PROMISE, "No usual pasting slip"),
        ("another", fairness.commitment("me"), "of the client seed"),
    ],
)
def test_a_failed_commitment_is_explained(capsys, pasted, promised, said):
    status, data = verify(capsys, *DICE, "--server-seed", pasted, "--commitment", promised)
    assert (status, data["commitment_matches"]) == (1, False)
    assert said in data["commitment_note"]


def test_a_hash_is_tidied_but_a_seed_is_not(capsys):
    untidy = f' "0x{PROMISE[:30].upper()}\n{PROMISE[30:]}" '
    status, data = verify(capsys, *DICE, "--commitment", untidy)
    assert (status, data["notes"]) == (0, [])
    _, spaced = verify(capsys, *DICE, "--client-seed", "me ")
    assert spaced["result"] != data["result"]
    assert "client seed begins or ends with a space" in spaced["notes"][0]
    assert verify(capsys, *DICE, "--result", f" {data['result']}x")[0] == 0
    assert verify(capsys, *DICE, "--result", data["result"] + 1)[0] == 1


@pytest.mark.parametrize("kind", ["text", "bytes"])
def test_a_chain_is_walked_to_its_end_within_the_limit(capsys, kind):
    end = PROMISE
    for _ in range(20_001):
        end = hashlib.sha256(end.encode() if kind == "text" else bytes.fromhex(end)).hexdigest()
    walk = ["bustabit", "--hash", PROMISE, "--salt", "pepper", "--chain-end", end, "--max-steps"]
    status, data = verify(capsys, *walk, "20,001")
    assert (status, data["chain_steps"], data["chain_kind"]) == (0, 20_001, kind)
    status, data = verify(capsys, *walk, 20_000)
    assert (status, data["chain_steps"]) == (1, None)
    assert fairness.walk_chain(end, fairness.earlier_hash(end, kind), 5) == (1, kind)
    assert fairness.walk_chain(end, end, limit=0) == (0, "text")
    with pytest.raises(InputError, match="kind of chain"):
        fairness.walk_chain(end, end, kinds=("hex",))


def test_hanabi_is_replayed_from_the_articles_cursors(capsys):
    game = load_game("hanabi")
    nonce = next(n for n in range(999) if len(fairness.replay(game, "s", "c", n).spins) > 1)
    _, data = verify(capsys, "hanabi", "--server-seed", "s", "--client-seed", "c", "--nonce", nonce)
    reel = game.reels[0]
    bag = [s for s, weight in zip(reel.symbols, reel.weights, strict=True) for _ in range(weight)]
    for j, spin in enumerate(data["spins"]):
        for k in range(15):
            digest = hmac.digest(b"s", f"c-{nonce}-{15 * j + k}".encode(), "sha256")
            assert spin["screen"][k % 3][k // 3] == bag[int.from_bytes(digest[:8]) * 61 >> 64]
    assert len(data["spins"]) >= 11
    assert data["result"] == pytest.approx(sum(spin["pay"] for spin in data["spins"]))
    assert data["result"] >= 2
    assert "not been tried on a real round" in data["assumptions"][-1]


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["poker"], "no scheme 'poker'"),
        (DICE[:-2], "--nonce is missing"),
        ([*DICE, "--nonce=-1"], "--nonce is -1"),
        ([*DICE, "--nonce", "1.5"], "whole number"),
        ([*DICE, "--salt", "x"], "--salt is not for stake-dice"),
        ([*DICE, "--commitment", "abc"], "has 3 characters"),
        ([*DICE, "--server-seed", "\udcff"], "not text"),
        ([*DICE, "--result", "lots"], "not a number"),
        ([*DICE, "--server-seed", "", "--commitment", PROMISE], "--server-seed is empty"),
        ([*DICE, "--server-seed", " \u200b", "--result", "1"], "--server-seed is empty"),
        ([*DICE, "--commitment", " "], "--commitment is empty"),
        ([*DICE, "--client-seed", "", "--result", "1"], "client seed is missing"),
        ([*BC, "--salt", " ", "--result", "6.27"], "salt is missing"),
        ([*BC, "--hash", ""], "--hash is empty"),
        ([*BC, "--chain-end", "\t"], "--chain-end is empty"),
        ([*BC, "--chain-end", f"0x{BC_HASH.upper()}"], "proves nothing"),
        (["bustabit", "--hash", "g" * 64, "--salt", "x"], "holds 'g'"),
        (["bustabit", "--hash", PROMISE, "--salt", "x", "--max-steps", "5"], "--chain-end as well"),
    ],
)
def test_bad_input_is_named(capsys, arguments, said):
    status, message = verify(capsys, *arguments)
    assert status == 2
    assert said in message


@pytest.fixture(scope="module")
def cards():
    return {explainer.name: explainer for explainer, _ in chapters.explainers("passport")}


def test_the_newer_limbo_fits_a_reading_of_stakes_calculator():
    inputs = "e8df2cc3b9ccb583ce5ea92336842387", "83e27f682128eb1852b048203dfd6931", 1
    whole_part = math.floor(fairness.stake_draw(*inputs).u * 2**24)
    assert 0.99 * 2**24 / (whole_part + 1) == pytest.approx(1.384658144300882, rel=1e-14)
    assert fairness.SCHEMES["stake-limbo-2026"].result(*inputs) == Fraction("1.38")


@pytest.mark.parametrize("scheme", ["stake-limbo", "stake-limbo-2026"])
def test_either_limbo_recipe_passes_and_is_named(scheme, cards, capsys):
    results = {"stake-limbo": 110.05, "stake-limbo-2026": 110.04}
    limbo = [scheme, "--server-seed", "my secret", "--client-seed", "me", "--nonce", "256"]
    for recipe, result in results.items():
        status, data = verify(capsys, *limbo, "--result", result)
        assert (status, data["result"], data["results"]) == (0, results[scheme], results)
        assert data["result_recipes"] == [recipe] and data["result_note"].endswith(f"{recipe}.")
    assert verify(capsys, *limbo, "--result", 110)[0] == 1
    main(["verify", *limbo])
    view = cards["verifier"](game=scheme, server_seed="my secret", client_seed="me", nonce="256")
    for text in (capsys.readouterr().out, repr(view)):
        assert all(f"{result}×" in text for result in results.values())


def test_the_verifier_names_the_other_limbo_after_the_whole_notebook_has_run():
    view = chapters.run("passport").names["verifier"](game="stake-limbo", nonce="194")
    assert "Limbo (Stake, 2026) gives" in repr(view)


def test_the_verifier_names_swapped_seeds_and_shows_every_spin(cards):
    card = cards["verifier"]
    server, client = (card.controls[name].start for name in ("server_seed", "client_seed"))
    swapped = card(server_seed=client, client_seed=server)
    assert swapped.figures["matches"] == 0 and "two seeds are swapped" in repr(swapped)
    game = load_game("hanabi")
    rounds = ((n, fairness.replay(game, server, client, n)) for n in range(999))
    nonce, played = next((n, each) for n, each in rounds if len(each.spins) > 1)
    view = card(game="hanabi", nonce=str(nonce))
    assert view.figures == {"result": float(played.pay), "matches": 1}
    assert repr(view).count("Free spin ") == len(played.spins) - 1


def test_no_seed_goes_into_the_csv_from_whichever_box(cards):
    card, seed = cards["verifier"], "quiet-harbour"
    for box in ("server_seed", "client_seed"):
        typed = {"commitment": fairness.commitment(seed), box: seed}
        exported = frontend.exported(card, typed, frontend.run(card, typed))
        assert "withheld" in exported["csv"] and seed not in exported["csv"] + exported["table"]


def test_a_spelt_text_lights_what_differs_and_stays_text():
    def colors(text, other):
        drawn = frontend.html(Spelt("", [("", text, other)], "green"))
        return re.findall(r'<i class="gm-(\w+)"', drawn)

    assert colors("abc", "aXcd") == ["green", "orange", "green"]
    assert colors("ab", "a") == ["green", "orange"]
    assert colors("ab", "") == ["blue", "blue"] and colors("", "") == ["blue"]
    assert "<u" not in frontend.html(Spelt("<u>", [("<u>", "<u>", "")]))


def test_one_letter_scrambles_the_hash_and_breaks_the_seal(cards):
    changed = [cards["scramble"](place=place).figures["changed"] for place in range(9)]
    assert changed[0] == 0 and min(changed[1:]) >= 54
    one, other = (hashlib.sha256(text).hexdigest() for text in (b"Ab", b"Bb"))
    differ = sum(one[i] != other[i] for i in range(64))
    assert cards["scramble"](place=1, words="Ab").figures["changed"] == differ
    assert cards["scramble"](place=3, words="Ab").figures["changed"] == 0
    assert [cards["envelope"](reveal=r).figures["matches"] for r in ("same", "other")] == [1, 0]


@pytest.mark.parametrize("blank", ["", " \n", "\u200b"])
def test_an_empty_box_is_asked_for_and_gives_no_result(cards, blank):
    boxes = {
        "verifier": ["server_seed", "client_seed", "nonce"],
        "hash_chain": ["game_hash", "salt", "end"],
    }
    for name, controls in boxes.items():
        for control in controls:
            view = cards[name](**{control: blank})
            assert set(view.figures.values()) == {None}
            assert "is missing" in repr(view) and "fail" not in repr(view)
    unsealed = cards["verifier"](commitment=blank)
    assert unsealed.figures["result"] and "fail" not in repr(unsealed)
    with pytest.raises(InputError, match="server seed is missing"):
        fairness.check_commitment(blank, PROMISE)


@pytest.mark.parametrize("wrapping", WRAPPINGS)
def test_a_wrapped_hash_or_salt_gives_the_same_result_and_says_so(wrapping, cards, capsys):
    game, salt = wrapping.format(BC_HASH), wrapping.format(BC_SALT)
    for scheme in ("stake-crash", "bustabit", "bc-crash"):
        result = fairness.SCHEMES[scheme].result
        assert result(game, salt) == result(BC_HASH, BC_SALT)
    status, data = verify(capsys, *BC, "--hash", game, "--salt", salt, "--result", 6.27)
    assert (status, data["result"]) == (0, 6.27) and "read as a hash" in data["notes"][0]
    view = cards["hash_chain"](game="bc-crash", game_hash=game, salt=salt)
    assert view.figures["result"] == 6.27 and "read as a hash" in repr(view)


@pytest.mark.parametrize("wrapping", WRAPPINGS)
def test_wrapped_exact_text_is_kept_and_gets_a_hint(wrapping, cards, capsys):
    rounds = [(DICE, "--client-seed", "me"), (DICE, "--server-seed", SEED), (BC, "--salt", "a b")]
    for arguments, option, text in rounds:
        result = verify(capsys, *arguments, option, text)[1]["result"]
        status, data = verify(capsys, *arguments, option, wrapping.format(text), "--result", result)
        assert status == 1 and f"{text!r}: check what you pasted" in data["result_note"]
        assert f"Without that, the result is {result:.2f}" in data["notes"][0]
    for name, control in [("verifier", "client_seed"), ("hash_chain", "salt")]:
        card = cards[name]
        view = card(**{control: wrapping.format(card.controls[control].start)})
        assert f"Without that, the result is {card().figures['result']:.2f}" in repr(view)
        assert "exact text" not in repr(card())


def test_a_salt_that_really_begins_with_0x_is_not_accused(capsys):
    digest = hmac.digest(BC_HASH.encode(), f"0x{BC_SALT}".encode(), "sha256")
    result = max(100, 99 * 2**32 // (int.from_bytes(digest[:4]) + 1)) / 100
    status, data = verify(capsys, "stake-crash", *BC[1:], f"--salt=0x{BC_SALT}", "--result", result)
    assert (status, data["result_recipes"]) == (0, ["stake-crash with the salt as pasted"])


@pytest.mark.parametrize(
    ("salt", "said"),
    [(BC_SALT[1:], "has 63 characters"), (f"Salt: {BC_SALT}", "with other characters")],
)
def test_a_damaged_salt_gets_a_hint(capsys, salt, said):
    assert said in verify(capsys, *BC, "--salt", salt)[1]["notes"][0]


def test_a_hash_is_not_its_own_proof_and_swapped_hashes_are_named(cards):
    card = cards["hash_chain"]
    game, end = (card.controls[name].start for name in ("game_hash", "end"))
    same, swapped = card(end=game), card(game_hash=end, end=game)
    assert same.figures["steps"] is None and "proves nothing" in repr(same)
    assert swapped.figures["steps"] is None and "swapped" in repr(swapped)


@pytest.mark.parametrize("chance", [0, 0.00965, 0.4825, 1])
def test_a_testers_sample_grows_and_is_binomial(chance):
    def wins(rounds, players=20):
        return measuring.wins_so_far(chance, rounds, players, seed=1)

    for rounds in (0, 1, 398, 399, 400, 799, 99_999):
        assert {b - a for a, b in zip(wins(rounds), wins(rounds + 1), strict=True)} <= {0, 1}
    for rounds in (150, 1000):
        sample, variance = wins(rounds, 1000), rounds * chance * (1 - chance)
        # Four standard errors, of a mean and of a variance.
        assert abs(statistics.mean(sample) - rounds * chance) <= 4 * math.sqrt(variance / 1000)
        reach = 4 * math.sqrt((2 * variance**2 + variance) / 1000)
        assert abs(statistics.variance(sample) - variance) <= reach


@pytest.mark.parametrize(
    ("result", "code"),
    [("3.351249061023628", 0), ("3.35", 0), ("3.3512x", 0), ("3.350", 0), ("3.359", 1), ("3.4", 1)],
)
def test_a_result_may_be_pasted_unrounded(result, code):
    seeds = ["--server-seed", "quiet-harbour", "--client-seed", "kite", "--nonce", "5"]
    assert main(["verify", "stake-limbo-2026", *seeds, "--result", result]) == code


@pytest.mark.parametrize("name", [n for n, s in fairness.SCHEMES.items() if s.unrounded])
def test_an_unrounded_result_rounds_down_to_the_paid_one(name):
    scheme = fairness.SCHEMES[name]
    for u in (Fraction(k, 1009) for k in range(37, 980, 7)):
        assert 0 <= scheme.unrounded(u) - scheme.rule(u) < Fraction(1, 100)
