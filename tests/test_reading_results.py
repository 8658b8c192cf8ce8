"""A pasted history is read exactly, or asked about."""

import json
import math
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gamemath import InputError
from gamemath.files.results import read_results

HASH = "3fa9" + "0123456789abcdef" * 3 + "e12345678901"
THREE = (1.05, 2.31, 1226.77)
FORMS = [
    "1.05x 2.31x 1,226.77x",
    "1.05x2.31x1,226.77x",
    "x1.05x2.31x1226.77",
    "x1.05 X2.31 ×1,226.77",
    "× 1.05 × 2.31 × 1226.77",
    "1,05 × 2,31 × 1.226,77 ×",
    "1,05\xa0×\n2,31\xa0×\n1\u202f226,77\xa0×",
    "1,05x 2,31x 1 226,77x",
    "1,05; 2,31; 1226,77",
    "1,05, 2,31, 1226,77",
    "१.०५x २.३१x १,२२६.७७x",
    "١٫٠٥ ٢٫٣١ ١٢٢٦٫٧٧",
    "１．０５ｘ ２．３１ｘ １２２６．７７ｘ",
    "\ufeff\u200e1.05x\u200b\r\n\r\n2.\u200d31✖\ufe0f\r\n\u202a1226.77х\u202c",
    "1.05,2.31,1226.77",
    "1.05x,2.31x,1,226.77x",
    "[1.05, 2.31, 1,226.77]",
    '["1.05","2.31","1,226.77"]',
    "1.05 - 2.31 - 1226.77.",
    "1.050000e+00\n2.310000e+00\n1.226770e+03",
    "1.05\nx\n2.31\nx\n1226.77\nx",
    "Last 3 results: 1.05 2.31 1226.77",
    "Target 2x\n1.05x 2.31x 1226.77x",
    "My results, from today\n1.05x 2.31x\n1226.77x",
    "Top 50\n1.05\n2.31\n1226.77\nPage 1 of 3",
    "My target is 2x\n1.05\n2.31\n1226.77\nAverage 410.04x",
    "पिछले 3 राउंड\n1.05x 2.31x\n1226.77x",
    'Game ID,Result\n4905002,1.05x\n4905003,2.31x\n4905004,"1,226.77x"',
    "Game ID,Result\n4905002,1.05x\n4905003,2.31x\n4905004,1,226.77x",
    "4905002,1.05\n4905003,2.31\n4905004,1,226.77",
    "1,1.05\n2,2.31\n3,1226.77",
    "1. 1.05\n2. 2.31\n3. 1226.77",
    "7 x 1.05\n8 x 2.31\n9 x 1226.77",
    "4,923,003\t1.05\n4,923,002\t2.31\n4,923,001\t1,226.77",
    "#4923003 1.05x #4923002 2.31x #4923001 1226.77x",
    "4923003\n1.05\n4923002\n2.31\n4923001\n1226.77",
    "Round 81: crashed at 1.05\nRound 82: crashed at 2.31\nRound 83: crashed at 1226.77",
    "12:01:05 1.05\n12:01:31 2.31\n12:02 PM 1226.77",
    "25/12/2026 1.05\n25.12.2026 2.31\n2026-12-25T12:01:05.250Z 1226.77",
    "25 Dec 2026, 9:05 1.05\nDec 25, 2026 9:06 2.31\n5 min ago 1226.77",
    f"1,2026-12-25,12:01,1.05,{HASH}\n2,2026-12-25,12:02,2.31,0x{HASH}\n3,2026-12-25,12:03,1226.77,a1",
    f"Game\tBust\tHash\n9\t1.05\t{HASH}\n8\t2.31\t{HASH[1:]}\n7\t1,226.77\t{'7' * 64}",
    "Stake;Cash out;Crash\n10,00;1,50x;1,05x\n10,00;1,50x;2,31x\n20,00;;1226,77x",
    "dev ₹100.00 1.05x -100.00\nab ₹1,000.00 2.31x +50.00\nzed 5.00 INR 1226.77x +2.50",
    "| Round | Result |\n|---|---|\n| 1 | 1.05 |\n| 2 | 2.31 |\n| 3 | 1226.77 |",
    '[{"id": "b2221a58-008a-45a6", "multiplier": 1.05}, {"id": "12", "multiplier": "2.31x"},'
    ' {"multiplier": 1226.77, "bets": [1.5, 2.5, 3.5, 4.5]}]',
    '{"n": 7, "bust": 1.05, "paid": 0.5}\n{"n": 8, "bust": 2.31}\n{"n": 9, "bust": 1226.77}',
    '{"ok": true, "rounds": {"7": 1.05, "8": 2.31, "9": 1226.77}}',
    "[{'id': 7, 'crash': 1.05}, {'id': 8, 'crash': 2.31}, {'id': 9, 'crash': 1226.77}]",
    '{"users": [1, 2, 3, 4], "list": [{"bust": 1.05}, {"bust": 2.31}, {"bust": 1226.77}]}',
    "Round,Result\n1,1.05\n2,2.31\n3,1226.77\n,1230.13",
    "1714636859.5,1.05,9.5\n1714636870.5,2.31,-4.5\n1714636889.5,1226.77,3.5",
    "[[7, 1.05], [8, 2.31], [9, 1226.77]]",
    'Note,Result\n"two\nlines",1.05\nb,2.31\nc,1226.77',
    "a,1.05E+00\nb,2.31E+00\nc,1.22677E+03",
    '{"round": [7, 8, 9], "value": [1.05, 2.31, 1226.77]}',
    '{"n": {"0": 7, "1": 8, "2": 9}, "crash": {"0": 1.05, "1": 2.31, "2": 1226.77}}',
    '{"index": [0, 1, 2], "data": [[7, 1.05], [8, 2.31], [9, 1226.77]]}',
    '{"pages": [1, 2, 3, 4], "results": [1.05, 2.31, 1226.77]}',
    "f1cf-16df,2026-05-02T08:00:59+00:00,1.05\n8c32-f134,08:01,2.31\n4abc-e8ab,08:02,1226.77",
    "My rounds\nNo;Bust\n1;1,05\nNo;Bust\n2;2,31\n3;1.226,77\nAverage;410,04\nPage 1 of 3",
    "All columns\n1.05 2.31\n1226.77",
    "2 May\n1.05 2.31\n3 May 2026\n1226.77",
    "Round\t1\t2\t3\nResult\t1.05\t2.31\t1226.77",
    "Cashed out: 1.50x\nCrashed: 1.05x\nCashed out\n2.00x\nCrashed\n2.31x\nCrashed: 1226.77x",
    '{"page": 1, "data": [{"bust": 1.05}, {"bust": 2.31}]}\n'
    '{"page": 2, "data": [{"bust": 1226.77}]}',
    "[{'bust': 1.05, 'ok': True}, {'bust': 2.31, 'ok': None}, {'bust': 1226.77, 'ok': False}]",
    json.dumps([{"id": 700 + n, "game": json.dumps({"rate": m})} for n, m in enumerate(THREE)]),
    "".join(f'<b style="color: rgb(52, 180, 255);"> {m}x </b>\n' for m in THREE),
]


@pytest.mark.parametrize("text", FORMS)
def test_a_plain_form_is_read_unasked(text):
    assert read_results(text).values == THREE


@pytest.mark.parametrize(
    ("text", "values", "aside"),
    [
        ("1.05 2 10", (1.05, 2, 10), []),
        ("1.05x 1,226x", (1.05, 1226), []),
        ("1,05x 1.226x", (1.05, 1226), []),
        ("11,2.5\n12,105.22", (2.5, 105.22), ["11", "12"]),
        ("VALUES(1,1.12);\nVALUES(2,106.35);", (1.12, 106.35), ["VALUES", "1", "VALUES", "2"]),
        ("1.5 2 1.2 3 1.8 5", (1.5, 2, 1.2, 3, 1.8, 5), []),
        ("Crashed 1.00x\n2.31x\n1.4x\n3x", (1, 2.31, 1.4, 3), ["Crashed"]),
        ("101 1.3 5fe6\n102 1 e7f6", (1.3, 1), ["101", "5fe6", "102", "e7f6"]),
        ("1.20\n1.05\n2.40\nTotal 4.65", (1.2, 1.05, 2.4), ["Total", "4.65"]),
        ("1.8x\n2.3x\n1.1x\nAuto cash out\n2x", (1.8, 2.3, 1.1), ["Auto", "cash", "out", "2x"]),
        ("1.5 Dec 24\n2 Dec 25", (1.5, 2), ["Dec 24", "Dec 25"]),
        ("at 4.9 and won\nat 10 and won", (4.9, 10), ["at", "and", "won"] * 2),
        ('{"past": [{"bust": 4}], "bets": [{"bust": 1.5}, {"bust": 2}]}', (4,), ["1.5", "2"]),
        ('{"data": [{"id": "7a", "game": {"crash": 1.226}}]}', (1.226,), ["7a"]),
        ("1.5x, 2.5x, 3.5x,\n4.5x, 5.5x, 6.5x,\n7.5x, 8.5x, 1.2x,", None, []),
    ],
)
def test_all_that_is_no_result_is_shown_as_set_aside(text, values, aside):
    results = read_results(text)
    assert results.values == (values or (1.5, 2.5, 3.5, 4.5, 5.5, 6.5, 7.5, 8.5, 1.2))
    assert list(results.passed_over) == aside


@pytest.mark.parametrize("lead", ["", "Me: ", "[30/12, 10:00 pm] Me: ", "30/12/26, 22:00 - Max: "])
@pytest.mark.parametrize("end", ["\n", ",\n"])
def test_marked_results_with_commas_over_several_lines(lead, end):
    points, _ = history("", 495)
    lines = [", ".join(f"{m:,.2f}x" for m in points[n : n + 10]) for n in range(0, 495, 10)]
    assert read_results("".join(lead + line + end for line in lines)).values == points


POLLED = json.dumps([{"multiplier": m} for m in (1.26, 1.26, 1.08, 4.5) for _ in range(3)])
EVENTS = "type,round,multiplier\ncashout,1,1.2\ncrash,1,3.5\ncashout,2,1.4\ncrash,2,1.9"


@pytest.mark.parametrize(
    ("text", "answer", "values"),
    [
        ("1.50\t1.05\n2.00\t2.31", {"column": 2}, (1.05, 2.31)),
        ("1.50x 1.05x\n2.00x 2.31x\n1.20x 9.00x", {"column": 2}, (1.05, 2.31, 9)),
        ("1.50x 1.05\n2.00x 2.31\n1.20x 1.90", {"column": 2}, (1.05, 2.31, 1.9)),
        ("a,b,c\n1,10.5,1.05\n2,20.5,2.31", {"column": 3}, (1.05, 2.31)),
        ("Odds,Result\n1.50x,15.00\n2.00x,20.00", {"column": 1}, (1.5, 2)),
        ("Round,Cash out\n1,1.5\n2,2.5", {"column": 2}, (1.5, 2.5)),
        ("1.1 1.2 1.3 1.4\n2.1 2.2 2.3 2.4", {"column": "all"}, None),
        ("1.05x 2.31 1.5x 4x", {"column": "all"}, (1.05, 2.31, 1.5, 4)),
        ("1.5 2 1.2 3 1.8 4", {"column": "all"}, (1.5, 2, 1.2, 3, 1.8, 4)),
        ("812\n1.05x\n10.00\n813\n2.31x\n25.50", {"column": 2}, (1.05, 2.31)),
        ("1.05\n10.00\n2.31\n10.00\n1.4\n10.00\n3\n10.00", {"column": 1}, (1.05, 2.31, 1.4, 3)),
        ("1.8x\n2.3x\nWow 90x\n1.1x", {"column": 1}, (1.8, 2.3, 1.1)),
        ("1.8x\n1.2Kx\n1.1x", {"column": 1}, (1.8, 1.1)),
        ("1.20\n1.05\n2.40\nTotal 9.65", {"column": 1}, (1.2, 1.05, 2.4)),
        ("No;Wert\n1;1,05\n2;2,31\nSchnitt;1,68", {"column": 2}, (1.05, 2.31)),
        ("at 2;10\nat 1;10\nat 4;10", {"column": 1}, (2, 1, 4)),
        (EVENTS, {"column": 3}, (3.5, 1.9)),
        ("Round,Result\n1,1.05\n2,2.3l\n3,1.40", {"others": "aside"}, (1.05, 1.4)),
        ("Round,Result\n1,1.5\n2,\n3,2.5", {"others": "aside"}, (1.5, 2.5)),
        ("2,31x 1,226x", {"decimal": "."}, (2.31, 1226)),
        ("1.05 2.31 1 226.77", {"spaces": "thousands"}, THREE),
        ("1 1,05 ×\n2 2,31 ×\n3 1 226,77 ×", {"spaces": "thousands"}, THREE),
        ("game,crash\n501,127\n502,212\n503,22272", {"scale": 100}, (1.27, 2.12, 222.72)),
        ("31x 45x 27x 90x", {"scale": 1}, (31, 45, 27, 90)),
        ("#81 1.5x\n#82 2x\n#83 4x\n#82 2x\n#83 4x\n#84 9x", {"repeats": "once"}, (1.5, 2, 4, 9)),
        ("round,multiplier\n7,1.5\n7,2.0\n8,1.1", {"repeats": "once"}, (2, 1.1)),
        ("1.1x 2x 3x 4x 5x 6x " * 2, {"repeats": "once"}, (1.1, 2, 3, 4, 5, 6)),
        ("1.1x 2x 3x 4x 5x 6x " * 2, {"repeats": "all"}, (1.1, 2, 3, 4, 5, 6) * 2),
        (POLLED, {"repeats": "once"}, (1.26, 1.26, 1.08, 4.5)),
        ("1.2\n1.05\n2.25", {"last": "total"}, (1.2, 1.05)),
        ("0.00x 0.97x 1.00x", {"low": "crashed"}, (0, 0.97, 1)),
    ],
)
def test_a_doubt_is_a_question_that_names_its_argument(text, answer, values):
    ((name, value),) = answer.items()
    with pytest.raises(InputError, match=f"{name}={value!r}"):
        read_results(text)
    every = (1.1, 1.2, 1.3, 1.4, 2.1, 2.2, 2.3, 2.4)
    assert read_results(text, **answer).values == (values or every)


def test_a_column_may_be_given_by_its_heading_but_not_made_up():
    table = "Stake,Left,Right\n10,1.50,1.05\n20,2.00,2.31"
    assert read_results(table, "Left").values == read_results(table, "2").values == (1.5, 2)
    with pytest.raises(InputError, match=r"column is “7”\. Use one of these"):
        read_results(table, 7)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "No results"),
        ("Round Result", "No results"),
        ("1.05,1,226.77,2.31", "line of its own"),
        ("1,05,2,31", "line of its own"),
        ("1.052.311.00", "line of its own"),
        ('[{"multiplier": 1.05}, {"multiplier": 2.', "JSON is broken"),
        ("Round,Result\n1,1.05\n2,2.31,7\n3,1.40", "Line 3, .* more cells"),
        ("1 " * 10**6, "more than 100,000"),
    ],
    ids=lambda text: text[:20],
)
def test_what_no_answer_could_mend_is_refused(text, message):
    with pytest.raises(InputError, match=message):
        read_results(text)


@given(st.text('0123456789.,x× \n\t:#-/"%e₹०a[]{};|', max_size=40) | st.text(max_size=40))
def test_any_text_is_read_or_explained(text):
    try:
        results = read_results(text)
    except InputError:
        return
    assert str(results) and all(0 <= value < math.inf for value in results.values)


LAYOUTS = ["{m:.2f}x", "{m:,.2f}x ", "{m:.2f},", "{m:,.2f}\n", "{n},{m:.2f}\n", "{n} {m:,.2f}x\n"]
LAYOUTS += ["#{n}\n{m:.2f}x\n", "{n}\t12:01:05\t{m:,.2f}\t" + HASH + "\n"]


def history(layout, rounds):
    draw = Random(1).random
    points = [max(1, math.floor(97 / (1 - draw())) / 100) for _ in range(rounds)]
    return tuple(points), "".join(layout.format(n=n, m=m) for n, m in enumerate(points, 1))


@pytest.mark.parametrize("layout", LAYOUTS)
def test_ten_thousand_results_are_read(layout):
    points, text = history(layout, 10_000)
    assert read_results(text).values == points


@pytest.mark.parametrize("layout", LAYOUTS[:5])
def test_the_longest_history(layout):
    points, text = history(layout, 100_000)
    assert read_results(text).values == points
    for more in (text + layout.format(n=100_001, m=1.5), 3 * text):
        with pytest.raises(InputError, match="more than 100,000"):
            read_results(more)
