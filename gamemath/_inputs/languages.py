"""What each edition of the book needs besides its catalogues: chiefly, a rule for its numbers.

Every edition reads the words of all of them, so that one class can mix languages.
"""

import re
from typing import Any, NamedTuple


class Language(NamedTuple):
    name: str
    group: int
    """The digits in each group before the last three: 1,000,000 or 10,00,000."""
    scales: dict[str, float]
    """The words that multiply a number."""
    about: list[str]
    among: list[str]
    """The words of "1 in 4", where the 4 comes first."""
    zero: list[str]
    """The words that answer "how many?" with 0."""
    that_is: str
    """What stands between two forms of one answer, after a comma."""
    units: dict[str, str]
    """Under each unit's English name, the other ways of writing it, with commas between."""
    stop: str = "."
    """What ends a sentence."""
    is_latin: bool = False
    offer: str = ""
    """What a browser that prefers this language is told, once."""
    notice: str = ""
    """What each of its pages says of the translation."""
    in_english: str = ""
    """What follows a link to a page that stays in English."""


LANGUAGES = {
    "en": Language(
        "English",
        3,
        {"thousand": 1e3, "lakh": 1e5, "million": 1e6, "crore": 1e7, "billion": 1e9}
        | {"lakhs": 1e5, "crores": 1e7},
        ["about"],
        [],
        ["none", "zero", "nothing", "nil", "no"],
        "or",
        {
            "%": "percent,per cent",
            "x": "time",
            "point": "percentage point,pp,%",
            "second": "s,sec",
            "hour": "h,hr",
            "coin": "rupee",
        },
        is_latin=True,
    ),
    "hi": Language(
        "हिन्दी",
        2,
        {"हज़ार": 1e3, "हजार": 1e3, "लाख": 1e5, "मिलियन": 1e6, "करोड़": 1e7, "करोड": 1e7}
        | {"अरब": 1e9, "बिलियन": 1e9},
        ["लगभग", "क़रीब", "करीब"],
        ["में से", "में"],
        ["कोई नहीं", "कोई भी नहीं", "एक में भी नहीं", "एक भी नहीं", "कुछ नहीं", "शून्य", "ज़ीरो", "जीरो"],
        "यानी",
        {
            "%": "प्रतिशत,फ़ीसदी,फीसदी",
            "x": "गुना",
            "point": "अंक,प्रतिशत अंक,पॉइंट,प्रतिशत",
            "time": "बार,गुना",
            "second": "सेकंड",
            "minute": "मिनट",
            "hour": "घंटा,घंटे",
            "day": "दिन",
            "week": "हफ़्ता,हफ़्ते,हफ्ते,सप्ताह",
            "year": "साल,वर्ष",
            "coin": "सिक्का,सिक्के,रुपया,रुपये,रुपए",
            "token": "टोकन",
            "stake": "दाँव,दांव",
            "round": "राउंड",
            "spin": "स्पिन",
        },
        stop="।",
        offer="यह किताब हिन्दी में पढ़ें",
        notice="यह अनुवाद एक AI मॉडल ने किया है। किसी हिंदी-भाषी ने इसे जाँचा नहीं है।",
        in_english="अंग्रेज़ी में",
    ),
}
SCALES = {word: x for language in LANGUAGES.values() for word, x in language.scales.items()}
EDITION = "en"
"""The language of this copy of the library. book/editions writes the others."""
OWN = LANGUAGES[EDITION]


def regrouped(text: str, group: int = OWN.group) -> str:
    """Text with the digits of its long numbers in groups of this size.

    >>> regrouped("1,234,567.50 or 12,345", 2)
    '12,34,567.50 or 12,345'
    """

    def one(found: re.Match[str]) -> str:
        digits = found[0].replace(",", "")
        return re.sub(rf"(?<=\d)(?=(\d{{{group}}})*\d{{3}}$)", ",", digits)

    return text if group == 3 else re.sub(r"(?<![\d,.])\d{1,3}(,\d{3})+(?!,?\d)", one, text)


def grouped(value: Any, form: str = ",") -> str:
    """What `format` gives, with this edition's groups of digits."""
    return regrouped(format(value, form))
