"""A bet's table is read exactly, or asked about."""

from contextlib import suppress
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gamemath import Distribution, InputError, exact
from gamemath.files.bets import read_bet, read_bet_table


@pytest.mark.parametrize(
    "table",
    [
        "2, 0.45\n0, 0.55",
        "Pay,Chance\r\n2x,45%\r\n0,55 %\r\n\r\n",
        "2\t0,45\n0\t0,55",
        "2×; 9/20\n0; 11 in 20",
        "२ ०.४५\n0 0.25\n0 0.3  # twice",
    ],
)
def test_a_bet_is_read_as_people_type_it(table):
    assert read_bet(table) == Distribution({2: 0.45, 0: 0.55})


@pytest.mark.parametrize(
    ("table", "edge"),
    [
        ("Jackpot 30 1/100\nSmall 5 5/100\n2 20/100", "0.05"),
        ("Result, Pay, Chance\nSum 7, 4, 6/36\nDouble, 1.5, 6/36", "1/12"),
        ("2, 1/4\n0.5, rest", "1/8"),
        ("2: 0.4, 5: 0.02", "0.1"),
        ("5 गुना, 6 में 1\n0, 6 में 5", "1/6"),
        ("30 to 1, 6/216\n0, 210/216", "5/36"),
        ("35:1, 36 to 1", "1/37"),
        ("Any triple  30 to 1  6/216\nElse  lose  210/216", "5/36"),
        ("3 of a kind 30 1/40\nPair 2 1/10", "0.05"),
        ("Net\tChance\n1\t75/216\n2\t15/216\n3\t1/216\n-1\t125/216", "17/216"),
        ("Pay\tChance\n5\t0.166667\n0.5\t0.166667\n0\t0.666667", "1/12"),
        ("4, 0.14285714285714285\n2, 0.16666666666666666\n0, 0.6904761904761906", "2/21"),
        ("| Pay | Chance |\n|---|---|\n| 0× | 55% |\n| 1.5× | 30% |\n| 3× | 15% |", "1/10"),
        ("Result\tPay\tChance\nGreen\t1.96\t4/10\nBoth\t1.47\t1/10\nRed\t0\t5/10", "0.069"),
        ("Green: 1.96, 4/10\nBoth: 1.47, 1/10\nRed: 0, 5/10", "0.069"),
        ("200, 1 in 1,000\n20, 1 in 100\n2, 1 in 10", "2/5"),
        ("90000, 1 in 1 lakh", "0.1"),
        ("pay;chance\n0;0,5499\n1;0,4\n2,5;0,05\n1.200;0,0001", "0.355"),
        ("Pays,Ways\n2,18\n0,19\nTotal,37", "1/37"),
        ("18/37, 2\n19/37, 0", "1/37"),
        ("Pay,Chance (%)\n2,45\n0,55", "0.1"),
        ("Hand\tPays\tProbability\tReturn\nPair\t1\t0.4\t0.4\nNone\t-1\t0.6\t-0.6", "0.2"),
        ("Hand Pays Probability Return\nPair 1 0.4 0.4\nNone -1 0.6 -0.6", "0.2"),
        ("Win, 2, 18/37\nLose, 0, 19/37", "1/37"),
        ("10², 1/200\n0, 199/200", "1/2"),
        ("2, 0.45\n0 0.55", "0.1"),
        ("0.5, 1", "0.5"),
        ('[{"pay": 2, "chance": 0.45}, {"pay": 0, "chance": 0.55}]', "0.1"),
        ('{"pay": [2, 0], "chance": [0.45, 0.55]}', "0.1"),
        ("Red, 1 to 1, 18/37", "1/37"),
        ("Pays to 1\tChance\n35\t1/37\n0\t36/37", "1/37"),
        ("Pays\tChance\n35-1\t≈1/38", "1/19"),
        ("Win,1 to 1,44%\nPush,0,9%\nLose,Loss,47%", "0.03"),
        ("Win,2,44%\nTie,0,9%\nLose,0,47%", "0.12"),
        ("Result\tPays\tChance\nWin\t1.9\t50%\nLose\t-\t50%", "0.05"),
        ("Pays\tWays (out of 36)\n30 to 1\t1", "5/36"),
        ("x\t0\t1.5\t3\nP(X=x)\t0.55\t0.30\t0.15", "0.1"),
        ("My game, 2026\n\nPay,Chance\n2,0.45\n\n0,0.55\nTotal,1", "0.1"),
    ],
)
def test_a_plain_form_is_read_unasked(table, edge):
    assert 1 - read_bet(table).mean() == pytest.approx(Fraction(edge), abs=1e-6)


HANDS = "Hand\tPays\tCombinations\nTrail\t40 to 1\t52\nPure\t30 to 1\t48\nRun\t6 to 1\t720"
HANDS += "\nColour\t3 to 1\t1096\nPair\t1 to 1\t3744"
LOTTERY = "Prize\tChance\nRs 2 crore\t1 in 9,000,000\nRs 5 lakh\t1 in 900,000"


@pytest.mark.parametrize(
    ("table", "answers", "edge"),
    [
        ("35/1, 1/37\n0, 36/37", {"pays": "odds"}, "1/37"),
        ("3/2, 1/2\n0, 1/2", {"pays": "back"}, "1/4"),
        ("Odds\tChance\n1.9\t50%\n0\t50%", {"pays": "back"}, "0.05"),
        ("Rate\tChance\n1:9\t1/10", {"pays": "back"}, "0.1"),
        ("Odds\tChance\n+150\t38%", {"pays": "american"}, "0.05"),
        ("Odds\tChance\n-125\t50%", {"pays": "american"}, "0.1"),
        ("1, 18/37", {"pays": "odds"}, "1/37"),
        ("Pay,Chance\n150,38%\n0,62%", {"pays": "prizes", "price": 60}, "0.05"),
        ("+350, 1/37\n−10, 36/37", {"price": 10}, "1/37"),
        (LOTTERY, {"price": "Rs.10/-"}, "13/18"),
        ("Rs.200/-, 1/25", {"price": 10}, "0.2"),
        (HANDS, {"total": 22_100}, "1568/22100"),
        (HANDS + "\nTotal\t\t5660", {"total": 22_100}, "1568/22100"),
        ("Ways Pays\n18 2\n19 0", {"total": 37}, "1/37"),
        ("Prize,Tickets\n100,1\n10,20\nTotal,1000", {"total": 1000, "price": 1}, "0.7"),
        ("2, 45.5\n0, 54.5", {"total": 100}, "0.09"),
        ("36, 1:37", {"colon": "in"}, "1/37"),
        ("1, 3/2, 1/4\n2, 0, 3/4", {"column": 2, "pays": "back"}, "5/8"),
        ("1/2, 0.6", {"chances": 2, "pays": "odds"}, "0.1"),
        ("1,000; 1/2000", {"decimal": "."}, "0.5"),
        ("2, 0.45\n0, 0.55\n1, lots", {"others": "aside"}, "0.1"),
        ("Jackpot 30\n2, 0.45", {"others": "aside"}, "0.1"),
        ("2, 33%\n0.7, 33%\n0, 33%", {"rest": "rounding"}, "0.1"),
    ],
)
def test_each_doubt_is_a_question_that_names_its_argument(table, answers, edge):
    given = {}
    for name, value in answers.items():
        with pytest.raises(InputError, match=f"{name}="):
            read_bet(table, **given)
        given[name] = value
    assert 1 - read_bet(table, **given).mean() == Fraction(edge)


def test_all_that_is_not_used_is_shown_as_set_aside():
    table = "Game 7\nPays,Chance,Return\n2,0.45,0.9  # red\n0,0.55,0\nTotal,1,0.9"
    said = "Set aside: “Game 7”, “# red”, “Total 1 0.9”, the column “Return”."
    assert read_bet_table(table).notes == (said,)


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ("2, 0.5\n0, 0.6", "add up to 1.1, which is 10% away"),
        ("3, 0.333\n0, 0.666", "0.1% away.*as a fraction"),
        ("2, 3/2\n0, 1/2", "not from 0 to 1|pays="),
        ("2\n0", "Line 1, .* not two numbers"),
        ("5 0.1 2 0.2", "on a line of its own"),
        ("2, 1/0", "divides by 0"),
        ("2, rest\n0, rest", "Line 2|not two numbers"),
        ("", "0 results"),
        ("2, 1/200\n" * 101, "101 results"),
        ("1 " * 10**6, "too long"),
    ],
    ids=lambda text: text[:20],
)
def test_a_bad_bet_is_explained(table, message):
    with pytest.raises(InputError, match=message):
        read_bet(table)


@pytest.mark.parametrize(
    ("typed", "value"),
    [
        ("Rs.200/-", 200),
        ("₹ 1,50,000", 150_000),
        ("2.5 lakh", 250_000),
        ("Rs 2 Crore", 2 * 10**7),
        ("२ लाख", 200_000),
        ("6 में 1", Fraction(1, 6)),
        ("1 in 10 lakh", Fraction(1, 10**6)),
    ],
)
def test_the_one_reader_of_a_number(typed, value):
    assert exact(typed) == value


PIECES = [*"0123456789.,x% \n\t/:;|#-+", " to ", " in ", "rest", "Total", "Rs ", "Pay", "Chance"]


@given(st.lists(st.sampled_from(PIECES), max_size=30).map("".join) | st.text(max_size=30))
def test_any_table_is_read_or_explained(table):
    with suppress(InputError):
        assert sum(read_bet(table).chances) == 1
