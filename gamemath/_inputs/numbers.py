"""The one reader of a number, for every box, file and answer.

The page checks a chapter's answers without Python, by the patterns in `GRAMMAR`.
"""

import re
import unicodedata
from fractions import Fraction
from functools import lru_cache

from gamemath._inputs.languages import LANGUAGES, SCALES

# What web pages and chats leave in copied text, and no screen shows: Unicode's control and
# "default ignorable" characters, the blank Braille cell and the stand-in for a picture.
UNSEEN = (
    r"\x00-\x08\x0e-\x1f\x7f-\x9f\xad\u034f\u061c\u115f\u1160\u17b4\u17b5\u180b-\u180f"
    r"\u200b-\u200f\u202a-\u202e\u2060-\u206f\u2800\u3164\ufe00-\ufe0f\ufeff\uffa0\ufff0-\ufffc"
    "\U0001bca0-\U0001bca3\U0001d173-\U0001d17a\U000e0000-\U000e0fff"
)
_ALIKE = {"x": "×✕✖⨯х", ".": "٫", "'": "’٬", ",": "،", "-": "−–", "/": "⁄÷", '"': "“”"}
_PLAIN = {other: sign for sign, others in _ALIKE.items() for other in others}
MONEY = r"[₹$€£]|rs\.?|inr|रु\.?"
_SCALES = {word: int(scale) for word, scale in SCALES.items()}


def _numeral(point: str, comma: str) -> str:
    """Units, decimals, a power of ten, and % or a word such as lakh. It may be a sum of money.

    Digits are grouped as in 5,000, 1,56,250 or 5 000.
    """
    units = rf"\d*|[1-9]\d{{0,2}}(?:[{comma} ']\d{{2,3}})*[{comma} ']\d{{3}}"
    # The power is kept short because Fraction("1e999999999") would work for minutes.
    power = r"(?:e|(?:^| ?[x*] ?)10 ?(?:\^|\*\*) ?)\(?([+-]?\d{1,3})\)?"
    scale = "|".join(["%", *_SCALES])
    return rf"^(?:{MONEY})? ?({units})(?:[{point}](\d*))?(?:{power})? ?({scale}|)(?: ?/-)?$"


_NUMERALS = {".": _numeral(".", ","), ",": _numeral(",", ".")}
_ABOUT = "|".join(word for each in LANGUAGES.values() for word in each.about)
AMONG = "|".join(word for each in LANGUAGES.values() for word in each.among)
# After any working such as "m =": a sign, a numeral, and its divisor, after it or before.
_FORM = (
    rf"^(?:.*[=≈])? ?(?:{_ABOUT}|~|±|\+/?-|x)? ?(?:(.+?) ?(?:{AMONG}) ?)?([+-]?) ?(.+?)"
    r"(?: ?(?:/(?!-$)|in|out of) ?(.+))?$"
)
# A number or a fraction in brackets, to a power. The first may be taken from 1.
_RAISED = r"(?:\^|\*\*) ?\(?(\d{1,3})\)?$"
_POWER_OF_FRACTION = rf"^(?:.*[=≈])? ?(1 ?- ?)?\(([\d./% ]+)\) ?{_RAISED}"
_POWER = rf"^([\d.]+) ?{_RAISED}"
GRAMMAR = {
    "unseen": UNSEEN,
    "alike": _PLAIN,
    "numeral": _NUMERALS["."],
    "form": _FORM,
    "power": _POWER,
    "powerOfFraction": _POWER_OF_FRACTION,
    "scales": _SCALES,
}


def seen(text: str) -> str:
    """Text without the characters that no screen shows."""
    return re.sub(f"[{UNSEEN}]", "", text)


def plain(text: str) -> str:
    """Text with the digits 0 to 9, and one form of each sign. 10² is not 102, nor 1½ 11/2.

    >>> plain("१,२५०× 10⁻² 1½")
    '1,250x 10^-2 1 1/2'
    """
    text = seen(text)
    if text.isascii():
        return text
    text = re.sub("[¼-¾⅐-⅞]", r" \g<0>", re.sub("[⁺⁻²³¹⁰⁴-⁹]+", r"^\g<0>", text))
    text = unicodedata.normalize("NFKC", text)
    signs = {c: str(int(c)) if c.isdecimal() else _PLAIN.get(c.lower(), c) for c in set(text)}
    return text.translate(str.maketrans(signs))


@lru_cache(maxsize=4096)
def readings(text: str) -> dict[str, Fraction]:
    """The value of a numeral under each decimal mark that suits it.

    >>> readings("1,5"), readings("1,500")
    ({',': Fraction(3, 2)}, {'.': Fraction(1500, 1), ',': Fraction(3, 2)})
    """
    found = {}
    text = plain(text[:401]).lower().strip().removeprefix("+")
    for mark, pattern in _NUMERALS.items():
        match = len(text) <= 400 and re.match(pattern, text)
        if match and (match[1] or match[2] or text.startswith("10")):
            units = re.sub(r"\D", "", match[1]) or ("0" if match[2] else "1")
            value = Fraction(f"{units}.{match[2] or 0}e{match[3] or 0}")
            found[mark] = value / 100 if match[4] == "%" else value * _SCALES.get(match[4], 1)
    return found


def value_of(numeral: str, mark: str) -> Fraction:
    """A numeral's value under a decimal mark or, if it plainly has the other, under that.

    >>> [int(value_of(text, ".")) for text in ("Rs.200/-", "2.5 lakh", "1,5 crore")]
    [200, 250000, 15000000]
    """
    found = readings(numeral)
    return found[mark] if mark in found else next(iter(found.values()))


@lru_cache(maxsize=1024)
def read(text: str, mark: str = ".") -> Fraction | None:
    """The number that someone typed, or None. A decimal comma is never guessed at.

    >>> [str(read(text)) for text in ("m = 1.93", "−16 000", "2×10^-3", "1 in 4", "1,5")]
    ['193/100', '-16000', '1/500', '1/4', 'None']
    >>> [str(read(text)) for text in ("1÷4³", "(5/6)^2", "1 − (5/6)²")]
    ['1/64', '25/36', '11/36']
    """
    if len(text) > 400:
        return None
    text = " ".join(plain(text).lower().split())
    raised = re.match(_POWER_OF_FRACTION, text)
    if raised:
        from_one, base, power = raised.groups()
        fraction = read(base, mark)
        if fraction is None:
            return None
        value: Fraction = fraction ** int(power)
        return 1 - value if from_one else value

    form = re.match(_FORM, text)
    if not form:
        return None
    divisor_before, sign, numeral, divisor_after = form.groups()
    if divisor_before and divisor_after:
        return None
    top = _term(numeral, mark)
    bottom = _term(divisor_before or divisor_after or "1", mark)
    if top is None or not bottom:
        return None
    return -top / bottom if sign == "-" else top / bottom


def _term(text: str, mark: str) -> Fraction | None:
    """A numeral, or a power such as 4^3."""
    raised = re.match(_POWER, text)
    if not raised:
        return readings(text).get(mark)
    base = readings(raised[1]).get(mark)
    return None if base is None else base ** int(raised[2])
