"""A reel table gives the same game however it was saved, or an error that names the row."""

import io
import os
import re
import zipfile
from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import Workbook

from gamemath import InputError
from gamemath.cli import main
from gamemath.files import load_game, read_game, read_game_text
from gamemath.passport import version
from gamemath.slot import rtp

RULES = """format = 1
rows = 1
bet = 1
lines = [[0, 0, 0]]
[pays]
cherry = { 3 = 5 }
"red 7" = { 3 = 50 }
"""
DIGITS = RULES.replace("cherry", "1").replace('"red 7"', "2 = { 3 = 9 }\n7")
WAYS = DIGITS.replace("[[0, 0, 0]]", '"ways"')
PLAIN = "gap,gap,gap\ncherry,red 7,gap\nred 7,gap,cherry\ngap,cherry,red 7\n,cherry,\n"
WEIGHTED = (
    "gap,4,gap,1,gap,2\ncherry,2,red 7,1,gap,2\nred 7,1,gap,3,cherry,5\ngap,3,cherry,2,red 7,1\n"
)
WEIGHTED += ",,cherry,6,,\n"
STRIPS = [
    ("gap", "cherry", "red 7", "gap"),
    ("gap", "red 7", "gap", "cherry", "cherry"),
    ("gap", "gap", "cherry", "red 7"),
]
WEIGHTS = [(4, 2, 1, 3), (1, 1, 3, 2, 6), (2, 2, 5, 1)]
HEADER = "Reel 1,Reel 2,Reel 3\n"
SHORT = "cherry,gap,red 7\ngap,red 7,cherry\nred 7,cherry,gap\n"


def reels(table, rules=RULES):
    game = read_game_text(rules, table).game
    return [reel.symbols for reel in game.reels], [reel.weights for reel in game.reels]


def numbered(table, first=1):
    return "".join(f"{n},{line}\n" for n, line in enumerate(table.splitlines(), first))


def from_file(folder, data, name="reels.csv", rules=RULES):
    (folder / name.partition("#")[0]).write_bytes(data)
    (folder / "game.toml").write_text(f'reels = "{name}"\n{rules}', "utf-8")
    game = read_game(folder / "game.toml").game
    assert game == read_game(folder / "game.toml", folder / name).game
    return [reel.symbols for reel in game.reels], [reel.weights for reel in game.reels]


HABITS = {
    "clean": lambda t: t,
    "semicolons": lambda t: t.replace(",", ";"),
    "tabs": lambda t: t.replace(",", "\t"),
    "bars": lambda t: t.replace(",", "|"),
    "sep line": lambda t: "sep=;\n" + t.replace(",", ";"),
    "CRLF": lambda t: t.replace("\n", "\r\n"),
    "CR": lambda t: t.replace("\n", "\r"),
    "title": lambda t: "My reels, second try\n\n" + t,
    "title that is a symbol": lambda t: "Cherry,,\n" + t,
    "empty rows round it": lambda t: f",,\n\n{t},,\n",
    "empty columns": lambda t: "".join(f",{line},,\n" for line in t.splitlines()),
    "spaces": lambda t: t.replace(",", " ,\xa0 ").replace("red 7", "red  7\u200b"),
    "case": lambda t: t.replace("cherry", "CHERRY").replace("red", "Red"),
    "quotes": lambda t: t.replace("red 7", '"red 7"'),
    "ragged": lambda t: t.replace(",,\n", "\n").replace(",\n", "\n"),
    "fenced": lambda t: f"```csv\n{t}```\n",
    "footnote": lambda t: t + "\nSource: my own notes\n",
}
PLAIN_TABLES = [
    PLAIN,
    HEADER + PLAIN,
    "रील १,रील २,रील ३\n" + PLAIN,
    "Kotouč 1,Kotouč 2,Kotouč 3\n" + PLAIN,
    "第1リール,第2リール,第3リール\n" + PLAIN,
    "Left,Middle,Right\n" + PLAIN,
    "Reel 1,Reel 2,Reel 3,Notes\n" + PLAIN.replace("red 7\n", "red 7,rare\n"),
    "1,2,3\n" + PLAIN,
    "A,B,C\n" + PLAIN,
    HEADER + "Symbol,Symbol,Symbol\n" + PLAIN,
    numbered(PLAIN, 0),
    "," + HEADER + numbered(PLAIN),
    "Stop," + HEADER + numbered(PLAIN) + "Total,4,5,4\n",
    HEADER + PLAIN + "4,5,4\n",
    HEADER + PLAIN + "Total: 4,Total: 5,Total: 4\n",
    HEADER + PLAIN + "Total,4,5,4\n",
    HEADER + PLAIN + "Total,5,4\n",
]
WEIGHTED_TABLES = [
    WEIGHTED,
    "Symbol 1,Weight 1,Symbol 2,Weight 2,Symbol 3,Weight 3\n" + WEIGHTED,
    "Reel 1,Weight,Reel 2,Weight,Reel 3,Weight\n" + WEIGHTED + "Total,10,,13,,10\n",
    f"रील 1,,रील 2,,रील 3,\n{'प्रतीक,गिनती करना,' * 3}\n{WEIGHTED}कुल,10,कुल,13,कुल,10\n",
    "Merkki,Weight,Merkki,Weight,Merkki,Weight\n" + WEIGHTED + ",10,,13,,10\n",
    "0,1,2,3,4,5\n" + WEIGHTED,
    "#,R1,W1,R2,W2,R3,W3\n" + numbered(WEIGHTED) + "Grand total,,10,,13,,10\n",
    numbered(WEIGHTED) + "Kopā,,10,,13,,10\n",
    WEIGHTED.replace(",,cherry,6,,", "Total,10,cherry,6,Total,10\n,,Total,13,,"),
    WEIGHTED.replace(",,cherry,6,,", "-,-,cherry,6.0,NA,NA"),
    WEIGHTED.replace("4", "४"),
]


@pytest.mark.parametrize("habit", HABITS)
def test_every_layout_reads_alike_however_it_is_saved(habit):
    ones = [(1,) * len(strip) for strip in STRIPS]
    for tables, weights in ((PLAIN_TABLES, ones), (WEIGHTED_TABLES, WEIGHTS)):
        for table in tables:
            assert reels(HABITS[habit](table)) == (STRIPS, weights), table


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        *(("चेरी", e) for e in ("utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32")),
        *((name, "utf-8") for name in ("crème", "金魚", "🍒", "♠♥", "ß")),
    ],
)
def test_encodings(tmp_path, name, encoding):
    data = (HEADER + PLAIN).replace("cherry", name).encode(encoding)
    strips, _ = from_file(tmp_path, data, rules=RULES.replace("cherry", f'"{name}"'))
    assert strips[0] == ("gap", name, "red 7", "gap")


@pytest.mark.parametrize(
    ("name", "encoding"),
    [("crème", "cp1252"), ("crème", "mac_roman"), ("金魚", "cp932"), ("вишня", "cp1251")],
)
def test_an_old_encoding_is_read_rightly_or_refused(tmp_path, name, encoding):
    data = (HEADER + PLAIN).replace("cherry", name).encode(encoding)
    try:
        strips, _ = from_file(tmp_path, data, rules=RULES.replace("cherry", f'"{name}"'))
    except InputError as error:
        assert "UTF-8" in str(error)
    else:
        assert strips[0] == ("gap", name, "red 7", "gap")


@pytest.mark.parametrize(
    ("typed", "weights"),
    [
        (["0,5", "1,5"], (1, 3)),
        (["1,250", "0,25"], (5, 1)),
        (["1.250", "0,5"], (2500, 1)),
        (["1,250", "0.5"], (2500, 1)),
        (["1,250", "3", "1,253"], (1250, 3)),
        (["1,250", "3", "4,25"], (5, 12)),
        (["1 250", "1'000"], (1250, 1000)),
        (["1,25,000", "1"], (125_000, 1)),
        (["25%", "75 %", "100%"], (1, 3)),
        (["1E+03", "1"], (1000, 1)),
    ],
)
def test_decimal_commas_and_thousands(typed, weights):
    labels = ["cherry", "red 7", "Total"]
    table = "".join(f"{label};{n};" * 3 + "\n" for label, n in zip(labels, typed, strict=False))
    assert reels(table)[1] == [weights] * 3


@pytest.mark.parametrize(
    ("table", "message"),
    [
        (WEIGHTED + "Total,10,Total,14,Total,10", "Row 6 gives '14' as the Total of reel 2.* 13"),
        (numbered(PLAIN) + "Total,4,5,5", "Row 6 gives '5' as the Total of reel 3"),
        (
            "cherry,1,red 7,2,cherry,3\ngap,2,gap,1,gap,1\n" + "Kopā,3,Kopā,3,Kopā,4",
            "Row 3, 'Kopā', has none",
        ),
        (WEIGHTED + "Kopā,10,Kopā,13,Kopā,10", "Row 6, 'Kopā', has none"),
        (WEIGHTED + "Total,10,Total,13,Total,10\n" + WEIGHTED, "Row .* reel 1"),
        ("Ena,Dio,Tria\n" + PLAIN, "Row 1, 'Ena', .*Add a header"),
        ("Reel 1,Reel 2,Reel 2\n" + PLAIN, "Row 1 numbers the reels 1, 2, 2"),
        (HEADER + PLAIN + HEADER + PLAIN, "Row 7 is a second header"),
        (PLAIN.replace("red 7,gap,cherry", "red 7,,cherry"), "Row 3 has no symbol for reel 2"),
        (HEADER + "cherry,,gap\n" + PLAIN, "Row 2 has no symbol for reel 2"),
        (PLAIN.replace(",cherry,\n", "-,cherry,-\n"), "Reel 1 ends in '-' in row 5"),
        (PLAIN + "\nfinis,,", "Row 6 is empty"),
        (PLAIN.replace("gap,cherry,red", "????,cherry,red"), "Row 4 of reel 1 .* lost in saving"),
        (PLAIN.replace("gap,cherry,red", "#REF!,cherry,red"), "Row 4 of reel 1 .* error"),
        (numbered(PLAIN).replace("3,red 7,gap,cherry\n", ""), "Row 3 is numbered '4'"),
        (WEIGHTED.replace("gap,4", "gap,four"), "Row 1 of reel 1 has the weight 'four'"),
        (WEIGHTED.replace("gap,4", "gap,-4"), "Row 1 of reel 1 has the weight '-4'"),
        (WEIGHTED.replace("gap,4", "gap,"), "Row 1 of reel 1 has no weight"),
        (WEIGHTED.replace("gap,4", "gap,4%"), "Row 2 of reel 1 mixes percentages"),
        (WEIGHTED.replace("gap,4", 'gap,"4,000"'), "'4,000' in row 1 could be thousands"),
        (WEIGHTED.replace("cherry,2,red 7,1,gap", "cherry,2,5,red 7,1,gap"), "Row 2 has 7 cells"),
        (PLAIN.replace("\n", ",cherry\n"), "4 reels, but the game has 3"),
        ("Symbol,R1,R2,R3\ncherry,1,2,3\nred 7,2,2,2", "a row for each stop"),
        (PLAIN.replace("red 7,gap,c", '"red 7,gap,c'), "quote opens"),
        ("cherry,cherry,cherry\n" * 20_000, "10,000 stops"),
    ],
    ids=lambda value: value[:30],
)
def test_what_is_wrong_or_unclear_is_refused_with_its_row(table, message):
    with pytest.raises(InputError, match=message):
        reels(table)


def test_the_header_says_which_reel_is_which():
    def shuffled(table, order):
        rows = [line.split(",") for line in table.splitlines()]
        return "\n".join(",".join(row[column] for column in order) for row in rows)

    assert reels(shuffled("R1,R2,R3\n" + PLAIN, [2, 0, 1]))[0] == STRIPS
    table = "Stop,Reel 1,Weight 1,Reel 2,Weight 2,Reel 3,Weight 3\n" + numbered(WEIGHTED)
    for order in ([1, 3, 5, 2, 4, 6], [6, 5, 4, 3, 2, 1, 0]):
        assert reels(shuffled(table, order)) == (STRIPS, WEIGHTS)


def test_a_file_can_say_that_it_means_a_doubt():
    wild = RULES + '[wild]\nsymbol = "W"'
    for rules, table, meant in [
        (RULES, SHORT + "lemon,lemon,lemon", 'blanks = ["lemon"]'),
        (RULES, SHORT.replace("gap", "chery", 1), 'blanks = ["chery"]'),
        (RULES, SHORT + "cherry,x,x", 'blanks = ["x"]'),
        (RULES, SHORT.replace("red 7", "seven"), 'unused = ["red 7"]'),
        (wild, SHORT, 'unused = ["W"]'),
    ]:
        with pytest.raises(InputError, match=re.escape(meant)):
            reels(table, rules)
        assert sum(map(len, reels(table, f"{meant}\n{rules}")[0])) == table.count(",") * 3 // 2


def test_the_summary_names_what_is_set_aside():
    table = "My reels\nR1,R2,R3,Notes\n" + SHORT.replace("\n", ",a 7\n", 1) + "\nSource: my notes"
    (summary,) = read_game_text(RULES, table).tables
    assert summary.endswith("Set aside: 'My reels', 'R1 R2 R3 Notes', 'Source: my notes', 'a 7'.")


def test_digit_symbols():
    rows = "7,1,2\n2,7,1\n1,2,7\n"
    strips = [("7", "2", "1"), ("1", "7", "2"), ("2", "1", "7")]
    for table in (rows, numbered(rows), "Stop,1,2,3\n" + numbered(rows), rows.replace("7", "7.0")):
        assert reels(table, DIGITS)[0] == reels(table, WAYS)[0] == strips, table
    both = "7,1,2,2\n2,7,1,1\n"
    with pytest.raises(InputError, match=r"4 reels, or 2 reels with weights\. Add a header"):
        reels(both, WAYS)
    assert reels("R1,R2,R3,R4\n" + both, WAYS)[1] == [(1, 1)] * 4
    for header in ("Symbol,Weight,Symbol,Weight\n", "R1,,R2,\n"):
        assert reels(header + both, WAYS)[1] == [(1, 7), (2, 1)]
    assert reels("Weight,Symbol,Weight,Symbol\n" + both, WAYS)[1] == [(7, 2), (2, 1)]
    assert reels("7,1,2,20\n2,30,1,1\n", WAYS)[1] == [(1, 30), (20, 1)]
    with pytest.raises(InputError, match="6 reels, but the game has 3"):
        reels("R1,R2,R3,R4,R5,R6\n7,1,2,2,1,1\n2,7,1,1,7,7\n", DIGITS)
    with pytest.raises(InputError, match="Row 1 could be a header or a stop"):
        read_game_text(DIGITS.replace("7", "3"), "1,2,3\n3,1,2\n")


def test_hot_roll_from_a_table_laid_out_as_in_its_article(tmp_path):
    game = load_game("hot-roll")
    rows = [
        "\t".join(f"{reel.symbols[stop]}\t{reel.weights[stop]}" for reel in game.reels)
        for stop in range(22)
    ]
    top = ["Hot Roll", "", "रील 1\t\tरील 2\t\tरील 3", "प्रतीक\tगिनती करना\t" * 3]
    (tmp_path / "t.tsv").write_text("\r\n".join([*top, *rows, "कुल\t256\t" * 3]), "utf-16")
    assert load_game("hot-roll", reels=tmp_path / "t.tsv") == game


def workbook(**sheets):
    book = Workbook()
    book.remove(book.active)
    for name, table in sheets.items():
        sheet = book.create_sheet(name)
        sheet["B1"] = "My reels"
        sheet.merge_cells("B1:G1")
        for line in table.splitlines():
            cells = [date(2020, 1, 5) if c == "5 Jan" else c or None for c in line.split(",")]
            sheet.append([None, *(float(c) if str(c).isdigit() else c for c in cells)])
    book.save(data := io.BytesIO())
    return data.getvalue()


def with_saved_result(data, value=b"4"):
    source, result = zipfile.ZipFile(io.BytesIO(data)), io.BytesIO()
    with zipfile.ZipFile(result, "w") as target:
        for name in source.namelist():
            xml = re.sub(b"<v />|<v></v>", b"<v>%s</v>" % value, source.read(name))
            target.writestr(name, xml)
    return result.getvalue()


def test_workbooks(tmp_path):
    def read(data, name="r.xlsx"):
        return from_file(tmp_path, data, name)

    summed = WEIGHTED + "Total,=SUM(C2:C6),,=SUM(E2:E6),,=SUM(G2:G6)"
    pays = "Symbol,3\ncherry,5\nred 7,50"
    assert read(workbook(Notes="hello", Pays=pays, Reels=summed)) == (STRIPS, WEIGHTS)
    formula = workbook(Reels=WEIGHTED.replace("gap,4", "gap,=2+2"))
    assert read(with_saved_result(formula)) == (STRIPS, WEIGHTS)
    two = workbook(Base=PLAIN, Free=WEIGHTED + "Total,10,,13,,10")
    assert read(two, "r.xlsx#free") == (STRIPS, WEIGHTS)
    for data, message in [
        (formula, "Row 2 of reel 1 holds a formula with no saved result"),
        (workbook(Reels=WEIGHTED.replace("gap,4", "gap,5 Jan")), "Row 2 of reel 1 holds a date"),
        (two, r"'Base', 'Free' all hold reels.*r\.xlsx#Base"),
        (two[:300], "not a readable xlsx"),
    ]:
        with pytest.raises(InputError, match=message):
            read(data)


def test_a_path_is_read_only_as_a_reel_table(tmp_path):
    for name in ("private.csv", "private.env"):
        with pytest.raises(InputError) as error:
            from_file(tmp_path, b"user,password\nme,hunter2\ncherry,hunter2\n", name)
        assert "hunter2" not in str(error.value)
    with pytest.raises(InputError, match="limit is 5 MB"):
        from_file(tmp_path, b" " * 5_000_001)
    with pytest.raises(InputError, match="no file is read here"):
        read_game_text(f"reels = '{tmp_path / 'private.csv'}'\n{RULES}")
    getattr(os, "mkfifo", os.mkdir)(tmp_path / "pipe.csv")
    with pytest.raises(InputError, match="a folder or a device"):
        load_game("hot-roll", reels=tmp_path / "pipe.csv")


def test_a_windows_path(tmp_path):
    (tmp_path / "data").mkdir()
    for name in ("reels.csv", "My reels.csv"):
        (tmp_path / "data" / name).write_text(PLAIN)
        (tmp_path / "game.toml").write_text(f'reels = "data\\{name}"\n{RULES}')
        assert load_game(tmp_path / "game.toml").reels[0].symbols == STRIPS[0]


def test_weights_stay_with_the_reels_that_they_were_written_for():
    weights = f"weights = {[list(reel) for reel in WEIGHTS]}\n"
    assert reels(PLAIN, f'reels = "r.csv"\n{weights}{RULES}')[1] == WEIGHTS
    listed = f"reels = {[list(strip) for strip in STRIPS]}\n{weights}{RULES}"
    assert reels(SHORT, listed)[1] == [(1, 1, 1)] * 3
    with pytest.raises(InputError, match="has no weights, but the game file's would fit"):
        reels(PLAIN, listed)


STOPS = st.tuples(st.sampled_from(["cherry", "red 7", "blank"]), st.integers(1, 5000))
REELS = st.lists(st.lists(STOPS, min_size=1, max_size=6), min_size=3, max_size=3)


@given(REELS, st.tuples(*[st.booleans()] * 5), st.sampled_from(sorted(HABITS)))
def test_any_reels_come_back_from_their_table(strips, options, habit):
    weighted, header, stops, total, digits = options
    names = {"cherry": "1", "red 7": "7", "blank": "0"} if digits else {}
    strips = [[(names.get(s, s), w) for s, w in [*strip, ("cherry", 1)]] for strip in strips]
    total &= weighted or stops or not digits  # bare counts under digits would be one more stop
    width = 2 if weighted else 1
    rows = [
        [cell for strip in strips for cell in (strip[i] if i < len(strip) else ("", ""))[:width]]
        for i in range(max(map(len, strips)))
    ]
    rows = [[i] * stops + row for i, row in enumerate(rows, 1)]
    top = ["Stop"] * stops + [c for n in "123" for c in (f"Reel {n}", "Weight")[:width]]
    sums = [("Total", sum(w for _, w in strip)) if weighted else [len(strip)] for strip in strips]
    end = ["Total"] * stops + [cell for pair in sums for cell in pair]
    table = "".join(",".join(map(str, r)) + "\n" for r in [top] * header + rows + [end] * total)
    rules = 'blanks = ["0"]\nunused = ["2", "7"]\n' + DIGITS if digits else RULES
    try:
        read = reels(HABITS[habit](table), rules)
    except InputError as error:
        assert not header and "Head them Weight" in str(error)
        return
    assert read == (
        [tuple(symbol for symbol, _ in strip) for strip in strips],
        [tuple(weight if weighted else 1 for _, weight in strip) for strip in strips],
    )


CELLS = [
    "cherry",
    "cherry",
    "7",
    "1",
    "2",
    "",
    "",
    "gap",
    "Total",
    "Reel 1",
    "Weight",
    "1.250",
    "-",
]
ROWS = st.lists(st.lists(st.sampled_from(CELLS) | st.text(max_size=3), max_size=7), max_size=6)


@given(st.sampled_from([PLAIN, WEIGHTED, ""]), ROWS, ROWS, st.sampled_from([RULES, DIGITS, WAYS]))
def test_any_cells_give_a_game_or_our_own_error(middle, above, below, rules):
    lines = [*map(",".join, above), middle, *map(",".join, below)]
    try:
        assert reels("\n".join(lines), rules)[0]
    except InputError as error:
        assert str(error).isprintable()


@given(st.sampled_from([b"", b"\xff\xfe", b"PK\x03\x04", PLAIN.encode()]), st.binary(max_size=40))
def test_any_bytes_give_a_game_or_our_own_error(tmp_path_factory, start, rest):
    try:
        assert from_file(tmp_path_factory.getbasetemp(), start + rest)[0]
    except InputError as error:
        assert str(error).isprintable()


@pytest.mark.parametrize(
    ("table", "message"),
    [
        (WEIGHTED + "\n,,Bet,20\n,,Lines,10\n", "Row 6 is empty"),
        ("cherry,1,red 7,2,gap,3\ngap,1,cherry,2,red 7,3\n\nRTP,0.95\n", "Row 3 is empty"),
        (HEADER + "cherry,gap,red 7\ngap,red 7,cherry\n\ncherry,1,1\ngap,1,1\n", "Row 4 is empty"),
        (HEADER + "---,---,---\n" + PLAIN, "Row 2, '---', has none"),
        (HEADER + "2,2,2\ncherry,gap,red 7\ngap,red 7,cherry\n", "Row 2, '2', has none"),
        (HEADER + "cherry,gap,red 7\ngap,red 7,cherry\ncherry,0,0\n", "Reel 2 ends in '0'"),
        (HEADER + SHORT + "\nFG 1,FG 2,FG 3\n" + SHORT, "Row 5 is empty"),
        (HEADER + SHORT + "FG 1,FG 2,FG 3\n" + SHORT, "Row 5 is a second header"),
        (HEADER + SHORT + "Length,3,3", "Row 5, 'Length', has none"),
        (HEADER + SHORT + "cherry,-1,-1", "Reel 2 ends in '-1' in row 5"),
        (
            "Reel,ID," * 3 + "\n" + "cherry,1,gap,2,gap,2\ngap,2,cherry,1,cherry,1\n" * 2,
            "'ID' over numbers",
        ),
        ("Symbol,Reel 1,Reel 2,Reel 3\ncherry,1,2,3\nred 7,2,2,2", "counts each symbol"),
        (
            "Reel 1,cherry,gap\nReel 2,gap,cherry\nReel 3,red 7,gap",
            "a row for each reel.*Transpose",
        ),
        (
            "cherry,500,cherry,1.000,cherry,1.500\ngap,2.500,gap,1.500,gap,2.000",
            "could be thousands",
        ),
        (WEIGHTED.replace(",,cherry,6,,\n", "") + ",4,,4,,4", "Row 5 gives '4' as the Total"),
    ],
)
def test_what_only_looks_like_stops_or_weights_is_refused(table, message):
    with pytest.raises(InputError, match=message):
        reels(table)


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ("Reel,Cumulative weight," * 3 + "\n" + WEIGHTED, "'Cumulative weight' over numbers"),
        ("Reel,1 in," * 3 + "\n" + WEIGHTED + "Total,10,,13,,10", "Row 1 has the heading '1 in'"),
        ("".join(f"{s},{n}," * 3 + "\n" for n, s in enumerate(STRIPS[0], 1)), "no heading"),
        (WEIGHTED[: WEIGHTED.index(",,")] + "Average,9," * 3, "Row 5, 'Average', has none"),
        (HEADER + SHORT + "\n\n" + SHORT, "Row 6 is empty"),
        (SHORT.replace(",", "\t").replace("\n", "\n\t\t\n", 2), "Row 2 is empty"),
        ("\t\t\n" + SHORT.replace(",", "\t"), "first or last row is empty"),
        (HEADER + ",,\n" + SHORT, "Row 2 is empty"),
        (HEADER + "Merkki,Merkki,Merkki\n" + PLAIN, "Row 2, 'Merkki', has none"),
        ("cherry,cherry,chery\nred 7,red 7,gap\n", "'chery' pays nothing, but looks like 'cherry'"),
        (PLAIN.replace("cherry", "Cherries", 1), "'Cherries' pays nothing, but looks like"),
    ],
)
def test_a_doubt_is_an_error(table, message):
    with pytest.raises(InputError, match=message):
        reels(table)


def test_the_command_gives_no_figure_and_saves_nothing_from_a_doubt(tmp_path, capsys):
    (tmp_path / "game.toml").write_text(f'reels = "r.csv"\n{RULES}')
    (tmp_path / "r.csv").write_text(HEADER + SHORT + "Average,Average,Average")
    saved = tmp_path / "p.json"
    assert main(["passport", str(tmp_path / "game.toml"), "--save", str(saved)]) == 2
    assert capsys.readouterr().out == "" and not saved.exists()


def test_a_clean_table_has_no_warning():
    for table in (PLAIN, HEADER + PLAIN, WEIGHTED, *WEIGHTED_TABLES[1:4], WEIGHTED_TABLES[6]):
        assert read_game_text(RULES, table).warnings == (), table


@pytest.mark.parametrize("zero", "०০٠０")
def test_digits_of_any_script_read_alike(zero):
    table = 'cherry,"1,00,000",cherry,"2,50,000",cherry,5\ngap,"3,00,000",gap,"1,500",gap,10'
    assert reels(table.translate({48 + n: ord(zero) + n for n in range(10)})) == reels(table)


def test_what_a_workbook_hides(tmp_path):
    book = Workbook()
    for line in (HEADER + SHORT).splitlines():
        book.active.append(line.split(","))
    book.active.merge_cells("A3:A4")
    book.save(merged := io.BytesIO())
    zeroed = with_saved_result(workbook(Reels=WEIGHTED.replace("gap,4", "gap,=2+2")), b"0")
    counts = "Symbol,Reel 1,Reel 2,Reel 3\ncherry,1,2,3\nred 7,2,2,2"
    for data, message in [
        (merged.getvalue(), "Row 4 of reel 1 holds part of a merged cell"),
        (zeroed, "Row 2 of reel 1 holds a formula with no saved result"),
        (workbook(Base=counts, Free=PLAIN), "'Base', 'Free' all hold reels"),
    ]:
        with pytest.raises(InputError, match=message):
            from_file(tmp_path, data, "r.xlsx")
    wide = workbook(Sums=",".join("1" * 200), Pays="cherry,5\nred 7,50", Reels=PLAIN)
    for name in ("R.XLSX#reels", "r.xlsx"):
        assert from_file(tmp_path, wide, name)[0] == STRIPS
    assert "(and not 'Sums', 'Pays')" in read_game(tmp_path / "game.toml").tables[0]


def test_the_word_stop_settles_a_table_of_digits():
    table = "Stop,1,2,3\n1,1,2,7\n2,2,7,1\n3,7,1,2\n"
    assert reels(table, WAYS)[0] == [("1", "2", "7"), ("2", "7", "1"), ("7", "1", "2")]


def test_letter_case_in_a_table_keeps_the_version():
    clean, loud = (read_game_text(RULES, table).game for table in (PLAIN, PLAIN.upper()))
    assert version(clean) == version(loud)


@pytest.mark.parametrize(
    ("table", "returned"),
    [
        ("Symbol,Stops,Symbol,Stops,Symbol,Stops\nA,3,A,2,A,4\nblank,7,blank,8,blank,6", "12/25"),
        ("Stops,Symbol,Stops,Symbol,Stops,Symbol\n3,A,2,A,4,A\n7,blank,8,blank,6,blank", "12/25"),
        ("Stop,R1,R2,R3\n1,A,A,A\n2,-,-,-\n3,-,-,-\nLength,3,3,3\nRTP 74.1%", "20/27"),
        ("Stop,R1,R2,R3\n1,A,A,A\n2,-,-,-\n3,-,-,-\nDraft", "20/27"),
    ],
)
def test_tables_that_the_first_release_read_still_give_its_rtp(table, returned):
    rules = "format = 1\nrows = 1\nbet = 1\nlines = [[0, 0, 0]]\n[pays]\nA = { 3 = 20 }"
    assert str(rtp(read_game_text(rules, table).game)) == returned
