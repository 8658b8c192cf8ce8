"""Numbers as people type them, and the error that says what is wrong with one."""

import math
from decimal import Decimal
from fractions import Fraction
from numbers import Integral

from gamemath._inputs.numbers import read, seen

Number = int | float | Fraction | Decimal | str
Real = float | Fraction


class InputError(ValueError):
    """A value cannot be used. The message names it and says what would do."""


def exact(value: Number, name: str = "The value") -> Fraction:
    """Read a number as it was typed, so that 1.1 is eleven tenths.

    >>> exact(1.1), exact("96.5%"), exact("1/3")
    (Fraction(11, 10), Fraction(193, 200), Fraction(1, 3))

    A float that is only rounding away from a short decimal or a simple fraction is read as that.

    >>> exact(0.1 + 0.2), exact(10 / 3)
    (Fraction(3, 10), Fraction(10, 3))
    """
    if isinstance(value, Fraction):
        return value
    if isinstance(value, Integral) and not isinstance(value, bool):
        return Fraction(int(value))
    text = str(value).strip()
    if isinstance(value, float) and math.isfinite(value):
        is_long = len(text.partition("e")[0].replace(".", "").lstrip("-0")) > 14
        return _meant(value) if is_long else Fraction(text)
    number = read(text)
    if number is not None:
        return number
    if not seen(text).strip():
        raise InputError(f"{name} is empty. Type a number.")
    if isinstance(value, str) and "," in text:
        raise InputError(f"{name} is {text[:40]!r}. Use a point for decimals, as in 1.5.")
    raise InputError(f"{name} is {text[:40]!r}, which is not a number. Write it in digits.")


def _meant(value: float) -> Fraction:
    """Rounding noise must not decide a tie, such as whether a session broke even."""
    short = f"{value:.10g}"
    if math.isclose(float(short), value, rel_tol=1e-13):
        return Fraction(short)
    typed = Fraction(str(value))
    simple = typed.limit_denominator(10_000)
    return simple if math.isclose(simple, value, rel_tol=1e-14) else typed


def expect(value: object, kind: type, name: str, remedy: str) -> None:
    """Refuse a value of the wrong kind, before it fails somewhere deep."""
    if not isinstance(value, kind):
        raise InputError(f"{name} is {value!r:.40}, which is not a {kind.__name__}. {remedy}")


def between(value: Number, name: str, low: Real, high: Real | None = None) -> Fraction:
    """Read a number exactly, and refuse one outside its range."""
    number = exact(value, name)
    if number < exact(low) or (high is not None and number > exact(high)):
        raise InputError(f"{name} is {str(value)[:40]}. Use a number {_span(low, high)}.")
    return number


def whole(value: Number, name: str, low: int = 0, high: int | None = None) -> int:
    """Read a whole number, and refuse one outside its range."""
    number = value if type(value) is int else exact(value, name)
    if number.denominator != 1 or number < low or (high is not None and number > high):
        raise InputError(f"{name} is {str(value)[:40]}. Use a whole number {_span(low, high)}.")
    return number.numerator


def _span(low: Real, high: Real | None) -> str:
    ends = [f"{int(x):,}" if x % 1 == 0 else f"{float(x):,.15g}" for x in (low, high or 0)]
    return f"of at least {ends[0]}" if high is None else f"from {ends[0]} to {ends[1]}"
