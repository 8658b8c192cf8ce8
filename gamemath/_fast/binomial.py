"""The binomial chance C(n, k) × p^k × q^(n − k), without its huge factorials."""

import math


def log_chance(k: int, n: int, p: float, q: float) -> float:
    """The logarithm of the chance of k wins in n tries, where q = 1 − p and neither is 0.

    Taking logarithms of the factorials would cancel most of their digits. So Stirling's formula
    is put in for each, and only what is left over is worked out.
    """
    if k in (0, n):
        own, other = (p, q) if k else (q, p)
        return n * (math.log(own) if own < 0.5 else math.log1p(-other))
    left_over = _beyond_stirling(n) - _beyond_stirling(k) - _beyond_stirling(n - k)
    surprise = _surprise(k, n * p) + _surprise(n - k, n * q)
    return left_over - surprise + math.log(n / (math.tau * k * (n - k))) / 2


def _beyond_stirling(n: int) -> float:
    """log n! less Stirling's formula for it."""
    if n < 40:
        return math.lgamma(n + 1) - (n * math.log(n) - n + math.log(math.tau * n) / 2)
    return (1 / 12 - (1 / 360 - 1 / (1260 * n * n)) / (n * n)) / n


def _surprise(count: int, average: float) -> float:
    """count × log(count ÷ average) − (count − average), which is 0 at the average."""
    gap = count - average
    if abs(gap) > average / 2:
        return count * math.log(count / average) - gap
    return count * math.log1p(gap / average) - gap


def chances(n: int, p: float, q: float, negligible: float = 1e-300) -> tuple[int, list[float]]:
    """The fewest wins worth counting in n tries, and the chance of each count from there up.

    Each follows from its neighbour by a ratio, working outwards from the likeliest count.
    """
    odds = p / q
    likeliest = min(n, int((n + 1) * p))
    up = [1.0]
    down = [1.0]
    for k in range(likeliest, n):
        up.append(up[-1] * (n - k) / (k + 1) * odds)
        if up[-1] < negligible:
            break
    for k in range(likeliest, 0, -1):
        down.append(down[-1] * k / (n - k + 1) / odds)
        if down[-1] < negligible:
            break
    weights = down[:0:-1] + up
    total = sum(weights)
    return likeliest - len(down) + 1, [weight / total for weight in weights]
