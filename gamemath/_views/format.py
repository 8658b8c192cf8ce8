"""Numbers written for readers."""

import math
import re
from decimal import ROUND_HALF_UP, Context, Decimal

from gamemath._inputs import Real

_RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
# A unit's length in hours, its name, and the hours up to which it is used.
_TIMES = [  # wording
    (1 / 3600, "seconds", 59.5 / 3600),
    (1 / 60, "minutes", 59.5 / 60),
    (1, "hours", 48),
    (24, "days", 8766),
    (8766, "years", math.inf),
]
_SCHOOL = Context(prec=60, rounding=ROUND_HALF_UP)


def number(value: Real, places: int | None = None) -> str:
    """Write a number with this many decimal places, or else with about four digits.

    >>> number(-35000), number(2 / 3), number(4.825, places=2), number(3e-16)
    ('−35,000', '0.6667', '4.83', '3 × 10⁻¹⁶')
    """
    x = float(value)
    if not math.isfinite(x):
        return "undefined" if math.isnan(x) else "∞" if x > 0 else "−∞"  # wording
    if abs(x) >= 1e15 or (places is None and 0 < abs(x) < 1e-6):
        digits, power = f"{x:.1e}".split("e")
        text = f"{digits.removesuffix('.0')} × 10{str(int(power)).translate(_RAISED)}"
        return text.replace("-", "−")
    kept = max(0, 3 - math.floor(math.log10(abs(x) or 1))) if places is None else places
    # Fourteen digits first, so that a half is rounded up whatever the float's last bits are.
    typed = Decimal(f"{x:.14g}" if abs(x) < 1e9 else x)
    rounded = typed.quantize(Decimal(1).scaleb(-kept), context=_SCHOOL)
    text = f"{rounded or abs(rounded):,f}"
    if places is None and "." in text:
        text = text.rstrip("0").rstrip(".")
    return text.replace("-", "−")


def percent(share: Real, places: int | None = None) -> str:
    """Write a share of 1 as a percentage. What is only nearly certain is not called 100%.

    >>> percent(0.4825), percent(0.000193), percent(0.9999999)
    ('48.25%', '0.0193%', 'over 99.99%')
    """
    text = number(share * 100, places)
    return "over 99.99%" if places is None and text == "100" and share < 1 else f"{text}%"


def closely(share: Real) -> str:
    """Write a share so that it is not taken for a rounder one.

    >>> [closely(share) for share in (0.9, 0.899, 0.8996, 0.899996, 0.9111587)]
    ['90%', '89.9%', '89.96%', '89.9996%', '91.12%']
    """
    for places in range(2, 9):
        text = percent(share, places).removesuffix("%")
        is_exact = abs(round(100 * float(share), places) - 100 * float(share)) < 1e-10
        if is_exact or not text.endswith("0" * (places - 1)):
            break
    return text.rstrip("0").rstrip(".") + "%"


def one_in(chance: Real) -> str:
    """Write a chance as "1 in so many".

    >>> one_in(0.4825), one_in(0.000193), one_in(0), one_in(0.9747)
    ('1 in 2.1', '1 in 5,181', 'never', '39 in 40')
    """
    if chance < 1e-300:
        return "almost never" if chance else "never"  # wording
    if chance >= 1 - 1e-9:
        return "always" if chance >= 1 else "almost always"  # wording
    if chance >= 0.875:  # it would round to "1 in 1"
        cases = round(1 / (1 - chance))
        return f"{cases - 1:,} in {cases:,}"
    tries = 1 / chance
    count = number(tries, 1 if tries < 20 else 0).removesuffix(".0")
    return f"1 in {count}"


def written(value: Real, as_percent: bool = False, places: int | None = None) -> str:
    """Write a number or a share as a `Figure` does: with more digits if `places` would give 0.

    >>> written(0.004, False, 2), written(0.0004, True, 1), written(0, False, 1)
    ('0.004', '0.04%', '0.0')

    Without `places` it has the two or three digits that a reader can take in.

    >>> [written(share, True, None) for share in (0.03731, 0.91116, 0.000193, 0.9997, 4.2)]
    ['3.7%', '91.1%', '0.019%', '99.97%', '420%']
    >>> [written(value, False, None) for value in (1.934, 19.83, 1023.4, 3.5)]
    ['1.93', '19.8', '1,023', '3.5']
    """
    write = percent if as_percent else number
    size = abs(float(value)) * (100 if as_percent else 1)
    if places is None:
        if not 1e-6 <= size < 1e15 or (as_percent and 99.9499 < size < 100):
            return write(value)
        digits = 2 if as_percent and size < 10 else 3
        text = write(value, max(0, digits - 1 - math.floor(math.log10(size))))
        return re.sub(r"(?:(\.\d*[1-9])|\.)0*(%?)$", r"\1\2", text)
    if 1e-9 < size < 0.5 / 10**places:
        return write(float(f"{float(value):.2g}"))
    return write(value, places)


def duration(hours: Real) -> str:
    """Write a time in the unit that suits it.

    >>> duration(0.004), duration(1 / 60), duration(2.54), duration(720.8 * 24)
    ('14 seconds', '1 minute', '2.5 hours', '2 years')
    """
    size, unit = next((each for each in _TIMES if hours < each[2]), _TIMES[-1])[:2]
    count = hours / size
    return with_unit(number(float(f"{float(count):.2g}") if count < 10 else round(count)), unit)


def steady(value: Real, digits: int) -> str:
    """So many digits of a number, the same on every machine even if it lies on a rounding tie."""
    return f"{float(f'{float(value):.{digits + 4}g}'):.{digits}g}"


def with_unit(text: str, unit: str) -> str:
    """Put a unit after a number: a sign closes up to it, a word does not. One is singular."""
    if text in ("1", "−1") and unit.isalpha() and len(unit) > 2:
        unit = unit.removesuffix("s")
    return f"{text} {unit}" if unit[:1].isalpha() or unit[:1] == "/" else text + unit
