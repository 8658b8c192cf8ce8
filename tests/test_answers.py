"""One list of typed answers. A browser test holds the page to it too."""

import pytest

from gamemath.explore._questions import question


def asked(answer, unit="", chance=False, within=0.005, places=None):
    return question(answer, {}, chance, unit, within, places)


CASES = [
    (asked(1, "seconds"), ["1 second", "1s", "1.0 Seconds", "१", "about 1"], ["1 minute", "1.004"]),
    (
        asked(16_000_000, "rounds"),
        [
            "16 million",
            "1.6 crore",
            "1,60,00,000",
            "16 million rounds",
            "1.6e7",
            "16 000 000",
            "1.6 × 10⁷",
        ],
        ["16", "16 billion"],
    ),
    (asked(2.5, "billion"), ["2.5", "2.5 billion", "2,500 million"], ["2.5 million"]),
    (
        asked(3.92, "points"),
        ["3.92 percentage points", "3.92%", "3.92 pp", "±3.92"],
        ["3.93", "3,92"],
    ),
    (
        asked(1.93, "×"),
        ["1.93X", "x1.93", "1.93 ×", "1.93 times", "1.93.", "m = 1.93"],
        ["1.94", "1.9"],
    ),
    (
        asked(210, "coins"),
        ["210 Coins", "210 coin", "２１０", "420/2"],
        ["209", "211", "−210", "210%"],
    ),
    (asked(1250), ["1,250", "1250.0", "१,२५०", "1\u200e250\u200b"], ["1,245", "1.250", "12,50"]),
    (asked(1.99e-5, chance=True), ["1.99×10^-5", "1.99 x 10⁻⁵", "1.99*10**-5"], ["1.99×10^5"]),
    (asked(102), ["100 + 2 = 102"], ["10²", "1 02"]),
    (asked(100), ["10²", "10^2"], ["2²", "10"]),
    (asked(0.25, chance=True), ["२५%", "25 प्रतिशत", "4 में से 1", "4 में 1"], ["1 में से 4", "4 में 1/2"]),
    (asked(200_000, "rounds"), ["2 लाख", "२ लाख राउंड", "लगभग 2,00,000"], ["2 करोड़", "2 लाख सिक्के"]),
    (asked(35, "सिक्के"), ["35 सिक्के", "35 coins", "35"], ["35 rounds"]),
    (asked(2e7), ["2 करोड़", "2 करो\u095c"], ["2 लाख"]),
    (asked(5.5), ["5.5", "11/2"], ["1½", "5,5"]),
    (
        asked(0.5, chance=True),
        ["½", "50 %", "1 in 2", "1 out of 2", ".5", "50 per cent"],
        ["50", "1/0", "half", "", "constructor", "1 constructor"],
    ),
    (asked(0.898, chance=True, places=2), ["89.80%", "89.8%", "0.898"], ["89.76%", "89.81%"]),
    (asked(0.473761, chance=True), ["47.4%", "47.38%", "47.3%", "0.4738"], ["47%", "47.2%"]),
    (
        asked(0),
        ["none", "None.", "zero", "कोई नहीं", "कोई नहीं।", "शून्य", "no spins"],
        ["one", "nonesuch", "none at 5"],
    ),
    (asked(16), ["16 outcomes", "16 परिणाम", "2^4", "४²"], ["none", "16 million", "16 or 17"]),
    (asked(210, "coins"), ["₹210", "Rs. 210/-", "210 rupees", "२१० रुपये"], ["210 spins"]),
    (asked(1 / 64, chance=True), ["1÷64", "1 ÷ 4³", "(1/4)^3", "0.25**3"], ["(1/4)^2", "(1/0)^3"]),
    (asked(0.3125), ["0.313।", "0.3125 ।"], ["0.312।।"]),
    (asked(0.193, chance=True), ["1 in 5.18", "5.18 में 1"], ["1 in 5.2", "1 in 5.17"]),
    (asked((5 / 6) ** 5, chance=True), ["(5/6)^5", "p = (5/6)⁵"], ["5/6^5", "(5/6)^999"]),
    (asked(671 / 1296, chance=True), ["1 − (5/6)^4"], ["(5/6)^4", "2 - (5/6)^4"]),
    (asked(-35, "coins"), ["−35", "-35 coins"], ["35"]),
    (asked(7100.2, within=0.02), ["7,100", "7 thousand"], ["6,900", "1e999"]),
]
ANSWERS = [
    (question_, typed, is_right)
    for question_, right, wrong in CASES
    for is_right, listed in ((True, right), (False, wrong))
    for typed in listed
]


@pytest.mark.parametrize(("question_", "typed", "is_right"), ANSWERS, ids=[a[1] for a in ANSWERS])
def test_an_answer_gets_its_verdict(question_, typed, is_right):
    assert question_.check(typed)[0] == is_right
