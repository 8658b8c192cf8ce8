"""A game file gives the same game however it was typed, or an error that says what to mend."""

import re
import unicodedata
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gamemath import InputError
from gamemath.files import GameWarning, Slip, load_game, parse_game, read_game, read_game_text
from gamemath.slot import rtp

TEXT = """# It's a "test"
format = 1
name = "Test"
rows = 3
bet = 2
reels = [["bell", "plum", "W", "star", "gap"], ["plum", "gap", "bell", "star", "W"]]
weights = [[5, 9, 1, 2, 4], [9, 5, 2, 1, 1]]  # by stop
lines = [[1, 1], [0, 2]]

[pays]
bell = { 1 = 0.5, 2 = 20 }
plum = { 2 = 1.5 }

[wild]
symbol = "W"
rule = "best"

[scatter]
symbol = "star"

[free_spins]
scatters = 2
spins = 3
"""
GAME = parse_game(TEXT)


@pytest.mark.parametrize(
    "typed",
    [
        "\ufeff" + TEXT.replace("\n", " \r\n") + "\x1a",
        TEXT.replace("\n", "\r"),
        re.sub(r'"(\w+)"', r"“\1”", TEXT),
        re.sub(r'"(\w+)"', r"„\1“", TEXT),
        re.sub(r'"(\w+)"', r"‘\1’", TEXT),
        TEXT.replace('"Test"', '"Test”'),
        TEXT.replace(" = ", "\xa0=\u3000"),
        TEXT.replace("0.5", "0,5").replace("1.5", "1,5"),
        TEXT.replace("rows", "Rows").replace("[pays]", "[PAYS]").replace("best", "Best"),
        TEXT.replace('["bell", "plum"', '["BELL", " Plum "').replace('= "W"', '= "W "'),
        TEXT.replace("bet = 2", 'bet = "2"').replace("rows = 3", "rows = 3.0"),
    ],
    ids=range(11),
)
def test_a_file_as_people_type_it(typed):
    assert read_game_text(typed).game == GAME


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        *(("घंटी", e) for e in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be")),
        *((name, "cp1252") for name in ("café", "Glöckchen", "cloche dorée", "Größe")),
        *((name, "cp932") for name in ("鈴", "ベル", "金魚ソ表")),
        ("колокол", "cp1251"),
        ("red 7", "ascii"),
    ],
)
def test_names_in_any_script_and_encoding(tmp_path, name, encoding):
    (tmp_path / "g.toml").write_bytes(TEXT.replace("bell", name).encode(encoding))
    found = read_game(tmp_path / "g.toml")
    assert rtp(found.game) == rtp(GAME) and found.blanks == ("gap",)
    # A few letters of an old encoding may come out wrongly, but then they do so throughout.
    assert not (encoding.startswith("utf") and name not in found.game.pays)


def test_two_ways_of_writing_an_accent_are_one_symbol():
    for name in ("café", "ガラス", "\u095bर"):
        typed = TEXT.replace('"bell"', f'"{unicodedata.normalize("NFD", name)}"')
        assert read_game_text(typed.replace("bell", name)).blanks == ("gap",)


def test_letter_case_matters_where_both_spellings_have_a_part():
    found = read_game_text(TEXT.replace("plum", "Bell"))
    assert list(found.game.pays) == ["bell", "Bell"]
    with pytest.raises(InputError, match="'BELL' could be any of 'bell', 'Bell'"):
        read_game_text(TEXT.replace("plum", "Bell").replace("gap", "BELL"))


@pytest.mark.parametrize("slip", ["bel", "belll", "blel", "bwll", "b-ell", "bеll", "be11"])
def test_a_misspelt_symbol_is_refused_until_it_is_meant(slip):
    typed = TEXT.replace('[["bell"', f'[["{slip}"')
    with pytest.raises(Slip, match=f"'{slip}' pays nothing, but looks like 'bell'") as raised:
        parse_game(typed)
    assert read_game_text(raised.value.meant_in(typed)).blanks == (slip, "gap")


def test_a_wild_under_another_name_is_refused():
    with pytest.raises(Slip, match="on no reel: 'joker'"):
        parse_game(TEXT.replace('symbol = "W"', 'symbol = "joker"'))


def test_other_warnings():
    assert read_game_text(TEXT).warnings == ()
    for old, new, warning in [
        ("plum =", "lemon =", "on no reel: 'lemon'"),
        ("2 = 20", "3 = 20", "more reels than the game has, for 'bell'"),
        ("[0, 2]", "[1, 1]", "listed twice"),
    ]:
        with pytest.warns(GameWarning, match=warning):
            parse_game(TEXT.replace(old, new))


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("weights", "wieghts", "Unknown key 'wieghts' in the game file. Did you mean weights"),
        ("[free_spins]", "[freespins]", "Did you mean free_spins"),
        ("spins = 3", "spin = 3", r"'spin' in \[free_spins\]. Did you mean spins"),
        ("spins = 3", "spins = 3\ncap = 9", "Move it above the first"),
        ("plum = {", "cap = 9\nplum = {", r"cap is under \[pays\]. Move it"),
        ("bet = 2", "bet = 2\nretrigger = 1", r"belongs under \[free_spins\]"),
        ("format = 1", "format = 2\nhold = true", "format 2, which is newer"),
        ("format = 1", "", "format is missing"),
        ("bet = 2", "bet = 2,000", "Line 5 .* no comma"),
        ("bet = 2", "bet = 2\nbet = 3", "Line 6 .* given twice"),
        ("bet = 2", "bet = true", "bet is 'True'. Give a number"),
        ("bet = 2", "bet = nan", "not a number"),
        ("bet = 2", "bet = 1e999999999999999999999", "too long"),
        ("bet = 2", "bet = 0x" + "f" * 5000, "far too long"),
        ("bet = 2", "bet = " + "[" * 5000, "nested too deeply"),
        ("bet = 2", "bet = " + '"\\' * 100_000 + "x", "Line 5"),
        ("bet = 2", "a." * 50_000 + "a = 1", "far too long"),
        ("[9, 5, 2, 1, 1]", "[]", "Reel 2: The list of weights is empty"),
        ("[9, 5,", "[9, [5],", "Stop 2 of reel 2 of the key weights is a list"),
        ("[0, 2]]", "[0, 2]" + ", [0, 0]" * 2000 + "]", "2,002 lines .* limit is 2,000"),
        ("rows = 3", "rows = 21", "from 1 to 20"),
        ("rows = 3", "rows = 3\ncolumns = 5", "columns is 5, with 2 reels"),
    ],
    ids=lambda value: value[:20],
)
def test_errors_name_the_place_and_the_remedy(old, new, message):
    with pytest.raises(InputError, match=message):
        parse_game(TEXT.replace(old, new))


def test_a_misspelt_game_name():
    with pytest.raises(InputError, match="Did you mean hot-roll"):
        load_game("hotroll")


def test_a_game_well_above_real_ones_is_read():
    lines = [[n // 10**k % 10 for k in range(10)] for n in range(500)]
    rules = f"format = 1\nrows = 10\nbet = 1\nlines = {lines}\npays.s0.3 = 1\n"
    rules += f"blanks = {[f's{n}' for n in range(1, 9)]}"
    table = "".join(",".join([f"s{stop % 9},2"] * 10) + "\n" for stop in range(2000))
    game = read_game_text(rules, table).game
    assert (game.columns, len(game.reels[9].weights), len(game.lines)) == (10, 2000, 500)


def test_new_reels_are_written_in_and_the_rest_is_kept():
    for found in (read_game_text(TEXT), read_game("hanabi"), read_game("hot-roll")):
        reels = [replace(r, weights=[w + 1 for w in r.weights]) for r in found.game.reels]
        text = found.with_reels(reels)
        assert parse_game(text) == replace(found.game, reels=reels)
        assert text.startswith(found.text[:30]) and text.endswith(found.text[-200:][-120:])


PIECES = st.sampled_from([*"[]{}=,.\"'“”#\n\\-", "true", "1e400", "0", '"ways"', "1979-05-27"])
VALUES = st.recursive(
    st.sampled_from(["1", "0", "-1", "2.5", "true", '"bell"', '""', "inf", "07:00:00", "9" * 30]),
    lambda inner: (
        st.lists(inner, max_size=3).map(lambda items: f"[{', '.join(items)}]")
        | inner.map(lambda item: f"{{ 2 = {item} }}")
        | inner.map(lambda item: f"{{ bell = {item} }}")
    ),
    max_leaves=5,
)
SOURCES = st.sampled_from([TEXT, read_game("hanabi").text, read_game("hot-roll").text])


def game_or_own_error(text):
    try:
        assert read_game_text(text).game.columns
    except InputError as error:
        assert str(error).isprintable()


@given(SOURCES, st.floats(0, 1), st.integers(0, 9), PIECES | st.text(max_size=5))
def test_any_slip_of_the_hand_gives_a_game_or_our_own_error(text, where, cut, piece):
    at = int(where * len(text))
    game_or_own_error(text[:at] + piece + text[at + cut :])


@given(SOURCES, VALUES)
def test_any_value_under_any_key_gives_a_game_or_our_own_error(text, value):
    for match in re.finditer(r"(?m)^(\w+ = )(\[\n[^=]*?\n\]|.*)", text):
        game_or_own_error(text[: match.end(1)] + value + text[match.end() :])


def test_decimal_commas_are_reported_once(tmp_path):
    text = TEXT.replace(".5", ",5").replace("Test", "Glück")
    (tmp_path / "game.toml").write_bytes(text.encode("cp1252"))
    found = read_game(tmp_path / "game.toml")
    assert found.game == GAME
    assert found.warnings == ("Decimal commas are read as points: 0,5 is the first.",)
