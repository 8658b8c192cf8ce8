"""Homework, from the sheet to the marked table."""

import csv
import re
import subprocess
import sys
from unittest import mock

import pytest
from hypothesis import given
from hypothesis import strategies as st

from book.site import homework
from book.tools import serve
from book.tools.chapters import ROOT
from book.worksheets import marking, sheets
from book.worksheets._problem import Answer
from gamemath import InputError
from tests import keys


def boxes(chapter, student, seed=7):
    return [box for p in sheets.class_set(chapter, student, seed)[-1] for box in p.boxes]


def right(box):
    return ("no", "yes")[box.value] if isinstance(box.value, bool) else f"{float(box.value):.10g}"


def message(student, seed=7, name="", first=None, time=0):
    answers = [right(box) for box in boxes("crash", student, seed)]
    return marking.hand_in("crash", seed, student, name, [first or answers[0], *answers[1:]], time)


@pytest.mark.parametrize("chapter", sheets.CHAPTERS)
def test_what_the_key_prints_is_marked_right(chapter):
    assert keys.refused(chapter) == []
    for box in boxes(chapter, 3):
        assert isinstance(box.value, bool) or box.mark(f"{float(box.value) * 1.04 + 1e-3}")


def marked(*pastes, size=8, chapter="crash"):
    job = {"homework": "mark", "chapter": chapter, "class": "7", "size": str(size)}
    reply = homework.answer(job | {"pastes": list(pastes)})
    return reply | {"rows": list(csv.reader(reply["csv"].splitlines()))}


def test_a_chat_is_marked_and_no_message_is_dropped():
    slip = str(next(iter(boxes("crash", 2)[0].mistakes)))
    wrapped = message(5).upper()
    chat = [
        f"[25/12/26, 4:15:02 PM] Somebody: _{message(1, name='Roll one')}_",
        f"25/12/2026, 16:16 - here it is {message(2, name='=cmd<b>', first=slip)} thanks",
        "25/12/2026, 16:17 - Somebody: HW-1 is due today, before the year-end test. HW-crash too",
        f'"GMT+","Roll three","{message(3)}"',
        f"Cut: {message(4)[:-20]}",
        f"Wrapped: {wrapped[:40]}\n{wrapped[40:]}".replace("-", "‑"),
        f"Again: {message(1, name='Another')}",
        f"Elsewhere: {message(6, seed=8)}",
        f"Beyond: {message(9)}{message(7, name='आशा')}",
        f"Changed: {message(8).replace('-8-', '-6-')}",
        f"Headless: {message(8)[25:]}",
    ]
    marks = marking.mark("crash", 8, 7, "\n".join(chat))
    names = {roll: work.name for roll, work in marks.students.items()}
    assert names == {1: "Another", 2: "=cmd<b>", 3: "", 5: "", 7: "आशा"}
    assert [any(work.mistakes) for work in marks.students.values()] == [0, 1, 0, 0, 0]
    assert marks.missing == [4, 6, 8]
    expected = ["6 is for crash, class 8", "9 is beyond", "1 was also used by Roll one"]
    expected += ["number 4 is damaged", "number 6 is damaged", "with “.*” is damaged"]
    for pattern, remark in zip(expected, marks.remarks, strict=True):
        assert re.search(pattern, remark)

    reply = marked("\n".join(chat))
    assert "cmd<b>" not in reply["html"] and "left out the RTP (1)" in reply["html"]
    rows = reply["rows"]
    assert rows[2][:4] == ["2", "'=cmd<b>", "6", "7"] and rows[4] == ["4", "", "missing"]
    assert "Somebody" not in reply["kept"][0] and marked(*reply["kept"])["csv"] == reply["csv"]


def test_the_latest_work_is_marked_wherever_it_is_pasted():
    first, second = (message(1, first=text, time=at) for text, at in [("0.1", 50), ("0.2", 60)])
    old, older = message(1, first="0.3"), message(1, first="0.4")
    for pastes, answer in [
        ([first, second], "0.2"),
        ([second, first, old], "0.2"),
        ([older, old], "0.3"),
        ([older, old, older], "0.3"),
    ]:
        reply = marked(*pastes)
        assert reply["rows"][1][4] == answer and "sent new answers" in reply["html"]


@pytest.mark.parametrize(
    "bad",
    [
        message(4)[:-20],
        message(4)[25:],
        message(4).replace("-END", "0-END"),
        marking.hand_in("crash", 7, 4, "", ["1", "2"]),
    ],
)
def test_a_complaint_goes_when_the_good_copy_comes(bad):
    assert "Ask for it again" in marked(bad)["html"] and marked(bad)["rows"][4][2] == "missing"
    assert "Ask for it again" not in marked(bad, message(4), bad)["html"]


def test_a_later_try_that_is_damaged_is_still_asked_for():
    assert "Ask for it again" in marked(message(4), message(4, first="0.5")[:-9])["html"]


def test_another_chapters_work_is_not_marked():
    answers = [right(box) for box in boxes("crash", 1)]
    reply = marked(marking.hand_in("hanabi", 7, 1, "", answers))
    assert reply["rows"][1][2] == "missing" and "is for hanabi" in reply["html"]


def test_a_paste_with_no_hand_in_says_so():
    assert "no hand-in" in marked("Good morning")["notice"]
    assert "at most 500,000" in marked("x" * 500_001)["notice"]


def test_yes_and_no_are_marked_by_their_values():
    assert [
        [Answer("", truth).mark(said) for said in ("yes", "no")] for truth in (True, False)
    ] == [
        ["", "said no"],
        ["said yes", ""],
    ]
    job = {"homework": "sheet", "chapter": "crash", "class": "7", "student": "1"}
    assert '<option value="yes">' in homework.answer(job)["html"]


def test_a_wrong_method_is_named_however_near_it_lands():
    box = Answer("", 291, mistakes={300: "left out the RTP", 291.0: "happens to be right"})
    assert [box.mark(typed) for typed in ("300", "291", "295", "9", "?")] == [
        "left out the RTP",
        "",
        "within 5%",
        "other",
        "not a number",
    ]


@pytest.mark.parametrize(
    ("typed", "cell"),
    [
        *((number, number) for number in ("-80", "+5", "-0.5%", "-1e-3")),
        ("−80", "-80"),
        *((text, f"'{text}") for text in ("=1+1", "+A1", "-2+3", "@SUM(1)", "1/4")),
    ],
)
def test_in_the_csv_a_number_stays_a_number_and_text_stays_text(typed, cell):
    header, row, *_ = marked(message(1, first=typed))["rows"]
    assert row[4] == cell
    assert [name.partition(".")[0] for name in header[4::2]] == [
        "1",
        "2a",
        "2b",
        "3",
        "4",
        "5",
        "6",
    ]


def test_a_shared_book_prints_the_address_that_students_can_use(monkeypatch, tmp_path, capsys):
    (tmp_path / "index.html").touch()
    monkeypatch.setattr(serve, "_on_the_network", lambda: "192.0.2.7")
    monkeypatch.setattr(serve, "server", lambda *_: mock.MagicMock(server_port=8000))
    monkeypatch.setattr(sys, "argv", ["serve", str(tmp_path), "--share"])
    serve.main()
    assert "The book is at http://192.0.2.7:8000/" in capsys.readouterr().out


@given(st.integers(0, 200), st.integers(1, 30), st.sampled_from(["", "x", " ", "0"]))
def test_a_changed_message_is_marked_as_sent_or_named(start, length, put):
    whole = message(1)
    start %= len(whole)
    marks = marking.mark("crash", 2, 7, whole[:start] + put + whole[start + length :])
    assert [any(w.mistakes) for w in marks.students.values()] == [False] or marks.remarks


def test_the_site_makes_the_sheets_of_the_command(tmp_path):
    command = [sys.executable, "-m", "book.worksheets", "all", "--students", "3", "--seed", "7"]
    subprocess.run([*command, "--out", tmp_path], cwd=ROOT, check=True, capture_output=True)
    for chapter in sheets.CHAPTERS:
        reply = homework.answer({"homework": "set", "chapter": chapter, "class": "7", "size": "3"})
        assert reply["sheets"] == (tmp_path / f"{chapter}-set-7.html").read_text("utf-8")
        assert reply["key"] == (tmp_path / f"{chapter}-set-7-key.html").read_text("utf-8")


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"student": "0"}, "roll number is 0"),
        ({"student": "45", "size": "5"}, "roll number is 45. Type a whole number from 1 to 5"),
        ({"class": "7B"}, "class number is 7B"),
        ({"chapter": "poker"}, "no worksheet 'poker'"),
    ],
)
def test_a_bad_link_is_explained(change, message):
    job = {"homework": "sheet", "chapter": "crash", "class": "7", "student": "12"}
    with pytest.raises(InputError, match=message):
        homework.answer(job | change)


def test_a_quoted_hand_in_is_read():
    whole = message(3)
    quoted = "\n".join(f"> > {whole[at : at + 30]}" for at in range(0, len(whole), 30))
    marks = marking.mark("crash", 8, 7, f"On Monday, roll three wrote:\n{quoted}")
    assert (list(marks.students), marks.remarks) == ([3], [])


def test_roll_number_0_is_refused():
    job = {"homework": "sheet", "chapter": "crash", "class": "7", "size": "8", "student": "0"}
    with pytest.raises(InputError, match="from 1 to 8"):
        homework.answer(job)
    answers = [right(box) for box in boxes("crash", 8)]
    marks = marking.mark("crash", 8, 7, marking.hand_in("crash", 7, 0, "", answers))
    assert not marks.students and "begin at 1" in marks.remarks[0]


def test_a_box_that_cannot_be_read_is_named_and_the_teacher_sees_its_text():
    job = {"homework": "read", "chapter": "crash", "class": "7", "student": "2", "name": ""}
    unread = homework.answer(job | {"answers": ["<b>half", "77", "yes", ""]})["unread"]
    assert unread[0].startswith("Question 1, Chance of a win: “<b>half”") and not any(unread[1:])
    assert "? “&lt;b&gt;half”" in marked(message(2, first="<b>half"))["html"]


def test_the_margin_question_names_its_unit():
    asked = [p for p in sheets.class_set("passport", 1, 7)[0] if p.boxes[0].label == "Margin"]
    assert "in percentage points" in asked[0].question
