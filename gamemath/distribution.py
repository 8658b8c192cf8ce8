"""A distribution: every outcome of something random, with its chance."""

from __future__ import annotations

import math
import operator
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from functools import cached_property
from itertools import accumulate
from numbers import Real as AnyNumber
from random import Random
from typing import Any

from gamemath._fast import sums
from gamemath._inputs import InputError, Number, Real, between, exact, expect, whole
from gamemath._inputs.numbers import read

__all__ = ["Distribution"]

_Outcome = Any  # a number, a name, a tuple, or anything else hashable
_Pairs = Mapping[Any, Any] | Iterable[tuple[Any, Any]]
_Operator = Callable[["Distribution", Any], "Distribution"]
_ROUNDING = 1e-9  # how far from 1 the total of floating-point chances may stray
_MOST_SUMS = 40_000  # outcomes, among all the sums of a random number of draws
_PAIR_THEM = "Pair each outcome with its chance, as in {0: 0.5, 2: 0.5}."


def _both_ways(operation: Callable[[Any, Any], Any]) -> tuple[_Operator, _Operator]:
    """An operator's two methods: for a distribution on its left, and for one on its right."""
    return (
        lambda self, other: self._with(other, operation),
        lambda self, other: self._with(other, lambda x, y: operation(y, x)),
    )


def _power(base: Real, exponent: Real) -> Real:
    size = max(abs(Fraction(base).numerator), Fraction(base).denominator)
    if math.fabs(exponent) * math.log10(size) > 10_000:
        raise InputError(f"{base} ** {exponent} has over 10,000 digits. Use a smaller power.")
    return Fraction(base) ** exponent


@dataclass(frozen=True, init=False, repr=False)
class Distribution:
    """Outcomes and their chances. It never changes, and is exact where its inputs are.

    >>> bet = Distribution({0: 0.5175, 2: 0.4825})
    >>> bet.mean(), bet.at_least(2)
    (Fraction(193, 200), Fraction(193, 400))
    >>> die = Distribution.uniform(range(1, 7))
    >>> die.sum_of(2).chance(7)
    Fraction(1, 6)

    Arithmetic works on the outcomes. Each distribution in a sum is a draw of its own, so
    `bet + bet` is two rounds, as is `2 @ bet`, while `2 * bet` is one round at twice the stake.

    >>> (bet - 1) * 50
    Distribution({-50: 207/400, 50: 193/400})
    >>> (bet + bet).outcomes, (2 * bet).outcomes
    ((0, 2, 4), (0, 4))

    Outcomes may also be names or tuples, and in a list of pairs equal ones add up.

    >>> Distribution([("blank", 0.5), ("bell", 0.25), ("blank", 0.25)])
    Distribution({'bell': 1/4, 'blank': 3/4})
    """

    outcomes: tuple[_Outcome, ...]
    """Every outcome that can happen, in order."""
    chances: tuple[Real, ...]
    """The chance of each outcome: fractions if the distribution is exact, otherwise floats."""

    def __init__(self, chances: _Pairs) -> None:
        """Take the chance of each outcome. They must add up to 1; decimals are read as typed."""
        typed = _pairs(chances, "The chances")
        pairs = [(x, between(_as_typed(p), f"The chance of {x}", 0, 1)) for x, p in typed]
        # Floats such as 1/3 are rounded, so their total is too: they stay floats.
        floats = any(isinstance(p, float) for _, p in typed)
        rounded = floats and sum(p for _, p in pairs) != 1
        self._fill([(x, float(p)) for x, p in pairs] if rounded else pairs)

    def _fill(self, pairs: Iterable[tuple[_Outcome, Real]]) -> None:
        merged: dict[_Outcome, Any] = defaultdict(int)
        for x, p in pairs:
            if p:
                merged[x if type(x) is int else _outcome(x)] += p
        total = sum(merged.values())
        rounded = isinstance(total, float)
        if not abs(total - 1) <= (_ROUNDING if rounded else 0):
            raise InputError(
                f"The chances add up to {float(total):.12g}, not 1. Correct them, or use "
                "Distribution.from_weights to scale them."
            )
        outcomes = _in_order(merged)
        if rounded or any(type(x) is float for x in outcomes):
            # What rounding has left over would grow with every sum.
            scale = float(total) if abs(total - 1) > 1e-14 else 1
            chances: tuple[Real, ...] = tuple(float(merged[x]) / scale for x in outcomes)
        else:
            chances = tuple(Fraction(merged[x]) for x in outcomes)
        object.__setattr__(self, "outcomes", outcomes)
        object.__setattr__(self, "chances", chances)

    @classmethod
    def _of(cls, pairs: Iterable[tuple[_Outcome, Real]]) -> Distribution:
        made = object.__new__(cls)
        made._fill(pairs)
        return made

    @classmethod
    def from_weights(cls, weights: _Pairs) -> Distribution:
        """Give each outcome a chance in proportion to its weight."""
        typed = _pairs(weights, "The weights")
        pairs = [(x, between(w, f"The weight of {x}", 0)) for x, w in typed]
        total = sum(w for _, w in pairs)
        if not total:
            raise InputError("The weights add up to 0. Give some outcome a weight above 0.")
        return cls._of((x, w / total) for x, w in pairs)

    @classmethod
    def from_floats(cls, chances: _Pairs) -> Distribution:
        """Keep the chances as floats: far quicker, and good to about twelve digits."""
        pairs = _pairs(chances, "The chances")
        for x, p in pairs:
            if not p >= 0:
                raise InputError(f"The chance of {x} is {p}. Use a number from 0 to 1.")
        return cls._of((x, float(p)) for x, p in pairs)

    @classmethod
    def uniform(cls, outcomes: Iterable[Any]) -> Distribution:
        """Give every listed outcome the same chance."""
        listed = list(outcomes)
        if not listed:
            raise InputError("There are no outcomes. List at least one.")
        return cls._of(_pairs([(x, Fraction(1, len(listed))) for x in listed], "The outcomes"))

    @classmethod
    def mixture(cls, parts: Iterable[tuple[Distribution, Number]]) -> Distribution:
        """Pick one of several distributions, each with its chance, and draw from that."""
        parts = list(parts)
        pick = cls({index: chance for index, (_, chance) in enumerate(parts)})
        return pick.map(lambda index: parts[int(index)][0])

    @property
    def is_exact(self) -> bool:
        """Whether the outcomes and the chances have nothing rounded in them."""
        return isinstance(self.chances[0], Fraction)

    def items(self) -> Iterator[tuple[_Outcome, Real]]:
        """Each outcome with its chance, from the smallest outcome up."""
        return zip(self.outcomes, self.chances, strict=True)

    def mean(self) -> Real:
        """The long-run average."""
        self._need_numbers("A mean")
        return self._total(x * p for x, p in self.items())

    def median(self) -> _Outcome:
        """The middle outcome: the smallest with at least half of the chance at or below it."""
        return self.quantile(Fraction(1, 2))

    def variance(self) -> Real:
        """The average squared distance from the mean."""
        mean = self.mean()
        return self._total((x - mean) ** 2 * p for x, p in self.items())

    def std_dev(self) -> float:
        """The standard deviation: the square root of the variance."""
        return math.sqrt(self.variance())

    def chance(self, x: Any) -> Real:
        """The chance of exactly x."""
        if not self._is_numeric:
            wanted = _outcome(x)
            return self._total(p for outcome, p in self.items() if outcome == wanted)
        return self._total(self.chances[self._before(x) : self._after(x)])

    def at_least(self, x: Number) -> Real:
        """The chance of x or more."""
        return self._total(self.chances[self._before(x) :])

    def above(self, x: Number) -> Real:
        """The chance of more than x."""
        return self._total(self.chances[self._after(x) :])

    def at_most(self, x: Number) -> Real:
        """The chance of x or less."""
        return self._total(self.chances[: self._after(x)])

    def below(self, x: Number) -> Real:
        """The chance of less than x."""
        return self._total(self.chances[: self._before(x)])

    def quantile(self, share: Number) -> _Outcome:
        """The smallest outcome with at least this share of the chance at or below it."""
        self._need_numbers("A median or a quantile")
        wanted = between(share, "The share", 0, 1)
        if wanted == 1:
            return self.outcomes[-1]
        # Six twelfths make a half, even as floats.
        index = bisect_left(self._running, wanted if self.is_exact else wanted * (1 - 1e-12))
        return self.outcomes[min(index, len(self.outcomes) - 1)]

    def map(self, rule: Callable[[Any], Any]) -> Distribution:
        """Apply a rule to every outcome. Where it gives a distribution, that is drawn from next.

        >>> coin = Distribution.uniform(["heads", "tails"])
        >>> coin.map(lambda first: coin if first == "heads" else "stop")
        Distribution({'heads': 1/4, 'stop': 1/2, 'tails': 1/4})
        """
        pairs: list[tuple[_Outcome, Real]] = []
        for x, p in self.items():
            result = rule(x)
            if isinstance(result, Distribution):
                pairs += [(y, p * q) for y, q in result.items()]
            else:
                pairs.append((result, p))
        return self._of(pairs)

    def given(self, test: Callable[[Any], object]) -> Distribution:
        """The distribution among the outcomes that pass a test: P(A | B) = P(A and B) / P(B).

        >>> Distribution.uniform(range(1, 7)).given(lambda face: face > 4)
        Distribution({5: 1/2, 6: 1/2})
        """
        kept = [(x, p) for x, p in self.items() if test(x)]
        if not kept:
            raise InputError("No outcome passes the test. Condition on something that can happen.")
        total = self._total(p for _, p in kept)
        return self._of((x, p / total) for x, p in kept)

    def plus(self, other: Distribution) -> Distribution:
        """The sum of one draw from this and an independent draw from the other."""
        expect(other, Distribution, "What is added", "To add a number, use +.")
        return self + other

    __add__, __radd__ = _both_ways(operator.add)
    __sub__, __rsub__ = _both_ways(operator.sub)
    __mul__, __rmul__ = _both_ways(operator.mul)
    __truediv__, __rtruediv__ = _both_ways(lambda x, y: x / (Fraction(y) if type(y) is int else y))
    __floordiv__, __rfloordiv__ = _both_ways(operator.floordiv)
    __mod__, __rmod__ = _both_ways(operator.mod)
    __pow__, __rpow__ = _both_ways(_power)

    def __neg__(self) -> Distribution:
        return 0 - self

    def __abs__(self) -> Distribution:
        self._need_numbers("Arithmetic")
        return self.map(abs)

    def __rmatmul__(self, draws: int | Distribution) -> Distribution:
        if not isinstance(draws, Distribution):
            return self.sum_of(draws)
        self._need_numbers("A sum")
        counts = [whole(n, "The number of draws") for n in draws.outcomes]
        if sum(counts) * (len(self.outcomes) - 1) > _MOST_SUMS:
            raise InputError(
                f"{len(counts):,} sums of up to {counts[-1]:,} draws are too many to list. "
                "Use fewer draws."
            )
        return draws.map(self.sum_of)

    def __matmul__(self, other: Distribution) -> Distribution:
        expect(other, Distribution, "What is drawn", "Put the number of draws first: 3 @ bet.")
        return other.__rmatmul__(self)

    def _with(self, other: object, operation: Callable[[Any, Any], Any]) -> Distribution:
        if isinstance(other, AnyNumber | Decimal):
            other = Distribution({other: 1})
        expect(other, Distribution, "The other side", "Use a number or a distribution.")
        assert isinstance(other, Distribution)
        self._need_numbers("Arithmetic")
        other._need_numbers("Arithmetic")
        if len(self.outcomes) * len(other.outcomes) > sums.MOST_PAIRS:
            raise InputError(
                f"Pairing {len(self.outcomes):,} outcomes with {len(other.outcomes):,} makes more "
                f"than {sums.MOST_PAIRS:,} pairs. Use fewer draws, or round the outcomes with map."
            )
        try:
            pairs = [(operation(x, y), p * q) for x, p in self.items() for y, q in other.items()]
        except ZeroDivisionError:
            raise InputError("That can divide by 0. Leave out that outcome with given.") from None
        return self._of(pairs)

    def sum_of(self, draws: int) -> Distribution:
        """The sum of this many independent draws. One that would take too long is refused at once.

        With chances that are floats, a long sum leaves out what is rarer than 1 in 10³⁰.
        """
        self._need_numbers("A sum")
        draws = whole(draws, "The number of draws", 0, 10_000_000)
        if self._has_floats:  # so that equal sums still merge
            return self.map(Fraction)._sum_of(draws, places=300).map(float)
        return self._sum_of(draws, places=300)

    def _sum_of(self, draws: int, places: int) -> Distribution:
        if draws == 0 or len(self.outcomes) == 1:
            certain = Fraction(1) if self.is_exact else 1.0
            return self._of([(draws * self.outcomes[0], certain)])
        quick = sums.by_multiplying(dict(self.items()), draws, places)
        if quick is not None:
            return self._of(quick.items())
        half = self._sum_of(draws // 2, places)
        return half + half + self if draws % 2 else half + half

    def sample(self, size: int, rng: Any) -> Any:
        """Draw outcomes with a seed or a generator. A seed gives the same list everywhere.

        With a numpy Generator, numbers come as an array of floats.
        """
        is_numpy = hasattr(rng, "bit_generator")
        size = whole(size, "The size of the sample", 0, 10**8 if is_numpy else 10**7)
        if is_numpy and not self._is_numeric:
            places = rng.choice(len(self.outcomes), size, p=[float(p) for p in self.chances])
            return [self.outcomes[place] for place in places]
        if is_numpy:
            outcomes, chances = self.to_numpy()
            return rng.choice(outcomes, size, p=chances)
        # random() is the one method whose stream Python promises to keep.
        draw = (rng if isinstance(rng, Random) else Random(whole(rng, "The seed"))).random
        edges = [float(edge) for edge in self._running[:-1]]
        return [self.outcomes[bisect_right(edges, draw())] for _ in range(size)]

    def to_numpy(self) -> tuple[Any, Any]:
        """The outcomes and their chances, as two arrays of floats."""
        import numpy as np

        self._need_numbers("An array")
        return np.array(self.outcomes, float), np.array(self.chances, float)

    def to_scipy(self) -> Any:
        """The same distribution as one of `scipy.stats`, with `cdf`, `sf`, `ppf` and the rest."""
        from scipy.stats import rv_discrete

        return rv_discrete(values=self.to_numpy())

    def plot(self, ax: Any = None, **style: Any) -> Any:
        """Draw the chances on matplotlib axes, or on pyplot's current ones, and return them.

        Tails too low to be seen are left out.
        """
        from gamemath._views import notebook

        return notebook.plot(list(self.items()), self._is_numeric, ax, style)

    def _repr_html_(self) -> str:
        from gamemath._views import notebook

        if not self._is_numeric:
            return notebook.named_distribution(list(self.items()))
        return notebook.distribution(list(self.items()), self.mean(), self.std_dev())

    @cached_property
    def _running(self) -> tuple[Real, ...]:
        return tuple(accumulate(self.chances))

    @cached_property
    def _is_numeric(self) -> bool:
        return all(isinstance(x, int | Fraction | float) for x in self.outcomes)

    @cached_property
    def _has_floats(self) -> bool:
        return any(type(x) is float for x in self.outcomes)

    def _need_numbers(self, what: str) -> None:
        if not self._is_numeric:
            name = next(x for x in self.outcomes if not isinstance(x, int | Fraction | float))
            raise InputError(
                f"{what} needs numbers, but one outcome is {name!r:.40}. "
                "Turn the outcomes into numbers with map."
            )

    def _number(self, x: Number) -> Real:
        """A number to compare with the outcomes, read as they were."""
        self._need_numbers("A comparison")
        if isinstance(x, bool) or (isinstance(x, float) and self._has_floats):
            return _outcome(x)  # type: ignore[no-any-return]
        return exact(x, "The outcome")

    def _before(self, x: Number) -> int:
        return bisect_left(self.outcomes, self._number(x))

    def _after(self, x: Number) -> int:
        return bisect_right(self.outcomes, self._number(x))

    def _total(self, terms: Iterable[Real]) -> Real:
        return sum(terms, Fraction(0)) if self.is_exact else math.fsum(terms)

    def __repr__(self) -> str:
        if len(self.outcomes) > 12:
            first = self.outcomes[0]
            last = self.outcomes[-1]
            return f"<Distribution of {len(self.outcomes):,} outcomes from {first} to {last}>"
        pairs = ", ".join(f"{_shown(x)}: {p}" for x, p in self.items())
        return "Distribution({" + pairs + "})"


def _as_typed(chance: Number) -> Number:
    """A chance decides no tie, and one a hair below 1 is not certain, so it keeps every digit."""
    return str(chance) if isinstance(chance, float) else chance


def _pairs(given: _Pairs, name: str) -> list[tuple[_Outcome, Any]]:
    """Outcomes as they were typed. Text such as "1/3" is a number, unless names stand beside it."""
    try:
        pairs = [(x, p) for x, p in (given.items() if isinstance(given, Mapping) else given)]
    except (TypeError, ValueError):
        raise InputError(f"{name} are {given!r:.40}. {_PAIR_THEM}") from None
    has_names = any(isinstance(x, str) and read(x) is None for x, _ in pairs)
    numbers = float if has_names else float | str
    return [(exact(x, "An outcome") if isinstance(x, numbers) else x, p) for x, p in pairs]


def _outcome(x: Any) -> _Outcome:
    """Numbers are kept exact, so that equal ones merge. Whole ones are ints, for speed.

    A float that is no short decimal or simple fraction, such as a logarithm, stays a float.
    """
    if isinstance(x, AnyNumber | Decimal) and not isinstance(x, bool):
        number = exact(x, "An outcome")  # type: ignore[arg-type]
        if isinstance(x, float) and not _is_simple(number):
            return float(x)
        return number.numerator if number.denominator == 1 else number
    if isinstance(x, complex):
        raise InputError(f"An outcome is {x}, which is not a real number. Leave it out with given.")
    try:
        hash(x)
    except TypeError:
        raise InputError(f"An outcome is {x!r:.40}, which can change. Use a tuple.") from None
    return x


def _is_simple(number: Fraction) -> bool:
    """Whether it is a simple fraction, or a decimal of at most twelve digits."""
    return number.denominator <= 10_000 or Fraction(f"{float(number):.12g}") == number


def _in_order(outcomes: Iterable[_Outcome]) -> tuple[_Outcome, ...]:
    try:
        return tuple(sorted(outcomes))
    except TypeError:  # numbers among names
        return tuple(sorted(outcomes, key=repr))


def _shown(x: _Outcome) -> str:
    return repr(x) if isinstance(x, str) else str(x)
