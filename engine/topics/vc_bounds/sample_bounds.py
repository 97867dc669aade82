"""The VC bound of `rule` in natural logarithms, so that nothing overflows, and the PAC bounds."""

import math
from bisect import bisect_left
from functools import lru_cache
from typing import NamedTuple

from engine.topics.vc_bounds import rule

_LN2 = math.log(2)


def _log_choose(n: int, d: int) -> float:
    rest = n - d
    if rest < 1000:
        return math.lgamma(n + 1) - math.lgamma(rest + 1) - math.lgamma(d + 1)
    # Stirling's series for ln n! − ln rest!: the two are too large to subtract.
    falling = (rest + 0.5) * math.log1p(d / rest) + d * (math.log(n) - 1) + (1 / n - 1 / rest) / 12
    return falling - math.lgamma(d + 1)


def log_sauer(n: int, d: int) -> float:
    """ln Σ_{i≤d} C(n, i), summed from its largest term down until the rest cannot matter."""
    if d >= n:
        return n * _LN2
    if 2 * d > n:  # 2^n less the terms above d, which mirror those below n − d
        return n * _LN2 + math.log1p(-math.exp(log_sauer(n, n - d - 1) - n * _LN2))
    total = term = 1.0
    for i in range(d, 0, -1):
        term *= i / (n - i + 1)
        total += term
        if term < 1e-17:
            break
    return _log_choose(n, d) + math.log(total)


class Growth(NamedTuple):
    """A growth function, known by its VC dimension: None if it has no break point."""

    d: int | None
    power: bool = False  # the rule of thumb N^d in place of the sum of binomials

    def log(self, n: int) -> float:
        """ln m_H(n)."""
        if self.d is None or n <= self.d:
            return n * _LN2
        return self.d * math.log(n) if self.power else log_sauer(n, self.d)


def log_bound(growth: Growth, n: int, epsilon: float) -> float:
    """ln(4·m_H(2N)·exp(−ε²N/8)). From 0 upward the bound is vacuous."""
    return math.log(4) + growth.log(2 * n) + rule.exponent(n, epsilon)


def error_bar(growth: Growth, n: int, delta: float) -> float:
    """The ε at which the bound equals δ: √(8/N · ln(4·m_H(2N)/δ))."""
    return rule.tolerance(n, math.log(4 / delta) + growth.log(2 * n))


@lru_cache(maxsize=32)
def samples_needed(d: int, power: bool, epsilon: float, delta: float) -> int:
    """The least N at which the bound is δ or less. It rises, then falls, so it crosses once."""

    def enough(n: int) -> bool:
        return log_bound(Growth(d, power), n, epsilon) <= math.log(delta)

    ample = 1
    while not enough(ample):
        ample *= 2
    return bisect_left(range(ample), True, lo=ample // 2, key=enough)


def pac_samples(hypotheses: int, epsilon: float, delta: float) -> int:
    """ln(M/δ)/ε: enough for a learner that fits its sample with one of M hypotheses."""
    return math.ceil(math.log(hypotheses / delta) / epsilon)


def blumer_samples(d: int, epsilon: float, delta: float) -> int:
    """The same for a VC dimension d (Blumer, Ehrenfeucht, Haussler and Warmuth, 1989)."""
    return math.ceil((4 * math.log2(2 / delta) + 8 * d * math.log2(13 / epsilon)) / epsilon)
