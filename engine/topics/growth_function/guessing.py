"""A student's guess at the growth function, held against what is found and what is proved."""

from functools import lru_cache

import numpy as np

from engine.core.arrays import Vector
from engine.core.language import _
from engine.core.text import formatted
from engine.formulas.reading import read
from engine.formulas.tree import FormulaError, written
from engine.formulas.values import value_of
from engine.hypotheses.base import MOST_DIMENSIONS, HypothesisSet
from engine.topics.growth_function import placements, rule

_SIZES = ("N", "n")
_MOST_GLANCED, _GLANCES = 9, 8  # points, and random arrangements of each number of them


def reading(text: str) -> str:
    """The guess as it is understood. It may be empty."""
    if not text.strip():
        return ""
    tree = read(text, counting=True)
    for node in tree.walk():
        if node.is_condition:
            raise FormulaError(node.place, _("a guess is a number, not a condition."))
        if node.op == "name" and node.text not in _SIZES:
            raise FormulaError(node.place, _("the only letter in a guess is N."))
    return written(tree)


def guessed(text: str, last: int) -> Vector:
    """Its value for N = 1 to `last`."""
    sizes = np.arange(1.0, last + 1)
    return np.broadcast_to(value_of(read(text, counting=True), dict.fromkeys(_SIZES, sizes)), last)


@lru_cache(maxsize=256)
def _at_a_glance(hypotheses: HypothesisSet, n: int) -> int:
    rng, home = np.random.default_rng(n), placements.home_of(hypotheses)
    tried = [placements.scattered(rng, hypotheses, n) for _glance in range(_GLANCES)]
    tried += placements.promising(hypotheses, n)
    return home.dichotomies(
        hypotheses, rule.best_of(tried, lambda each: home.dichotomies(hypotheses, each))
    )


def glances(hypotheses: HypothesisSet, last: int) -> dict[int, int]:
    """For each small N, the best of a few arrangements."""
    sizes = (
        range(1, min(last, _MOST_GLANCED) + 1) if hypotheses.dimension <= MOST_DIMENSIONS else ()
    )
    return {size: _at_a_glance(hypotheses, size) for size in sizes}


def reconciled(counts: dict[int, int], shattered: int) -> dict[int, int]:
    """Counts by N, each raised to what the others imply, and `shattered` points do.

    One more point loses no dichotomy, and one fewer loses at most half. So any part of a shattered
    set is shattered.
    """
    known = [*counts.items(), *([(shattered, 1 << shattered)] if shattered else [])]
    return {n: max(-(-count >> max(0, size - n)) for size, count in known) for n in counts}


def verdict(
    hypotheses: HypothesisSet, guess: Vector, found: dict[int, int]
) -> tuple[bool | None, str]:
    """Whether the guess is right, or None if that is open; and the first thing against it."""
    theory = hypotheses.theory
    for n, value in enumerate(np.round(guess, 6).tolist(), 1):
        most = theory.growth(n)
        if not np.isfinite(value):
            said, limit = _("Your guess is undefined at N = {n}."), 0
        elif value < (limit := found.get(n, 0)):
            said = _("At N = {n} your guess is {guess}, but {limit:,} dichotomies were found.")
        elif value > (limit := 1 << n):
            said = _("At N = {n} your guess is {guess}, but there are only {limit:,} labellings.")
        elif value > (limit := theory.polynomial(n)):
            said = _("At N = {n} your guess is {guess}, above the polynomial bound of {limit:,}.")
        elif most is not None and value != (limit := most):
            said = _("At N = {n} your guess is {guess}, but the growth function is {limit:,}.")
        else:
            continue
        return False, said.format(n=n, guess=formatted(value, ",.8g"), limit=limit)
    if all(theory.growth(n) is not None for n in range(1, len(guess) + 1)):
        return True, _("Your guess is the growth function for N = 1 to {n}.").format(n=len(guess))
    return None, _("Nothing found up to N = {n} refutes your guess, but nothing proves it.").format(
        n=len(guess)
    )
