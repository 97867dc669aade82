"""Which signs a perceptron can give to some rows of whole numbers, exactly.

Signs are impossible just when they agree with those of a linear dependence among the rows (Gordan,
1873). For rank r, dependences among r + 1 rows are enough, and their coefficients are determinants.
"""

import math
from collections.abc import Sequence
from fractions import Fraction
from functools import cache
from operator import mul
from typing import Any, NamedTuple

import numpy as np

from engine.core.arrays import Bools, Ints, Matrix, Vector
from engine.maths.geometry.margins import widest_margin
from engine.maths.labellings import agreeing, sizes

Rows = Sequence[Sequence[int]]
_WEIGHT_BITS = 40
_RIDGE, _GUESSES = 1e-7, 8


@cache
def _subsets(rows: int, size: int) -> tuple[Ints, Ints]:
    """For each subset of that size: its rows, and the number of the subset left without each."""
    masks, smaller = (np.flatnonzero(sizes(rows) == each) for each in (size, size - 1))
    held = np.nonzero(masks[:, None] >> np.arange(rows) & 1)[1].reshape(-1, size)
    return held, np.searchsorted(smaller, masks[:, None] ^ 1 << held)


def _largest_minors(rows: Rows) -> tuple[int, Any]:
    """The rank r, and the determinant of every r rows in r independent columns.

    Each column extends the last determinants by Laplace's expansion, unless all come out 0.
    """
    rank, minors = 0, np.ones(1, dtype=object)
    for column in zip(*rows, strict=True):
        if rank == len(rows):
            break
        held, rest = _subsets(len(rows), rank + 1)
        common = math.gcd(*column) or 1
        products = np.array([each // common for each in column], dtype=object)[held] * minors[rest]
        larger = products[:, ::2].sum(axis=1) - products[:, 1::2].sum(axis=1)
        if larger.any():
            rank, minors = rank + 1, larger
    return rank, minors


class Dependences(NamedTuple):
    """Each has the rows of one sign in `plus` and those of the other in `minus`, as masks."""

    rows: int
    rank: int
    plus: Ints
    minus: Ints
    minors: Any

    def possible(self) -> Bools:
        """The table of the labellings that some weights make, with no row on the boundary."""
        real = self.plus | self.minus > 0  # rows of a lower rank give only zeros
        impossible = agreeing(self.plus[real], self.minus[real], self.rows)
        return ~(impossible | impossible[::-1])

    def against(self, mask: int) -> dict[int, int]:
        """The smallest that forbids a labelling, as a positive weight for each of its rows.

        The weighted sums of its +1 rows and of its −1 rows are equal. It is empty if none does.
        """
        both = self.plus | self.minus
        agrees = ((mask & both == self.plus) | (mask & both == self.minus)) & (both > 0)
        if not agrees.any():
            return {}
        best = np.flatnonzero(agrees)[sizes(self.rows)[both[agrees]].argmin()]
        held, rest = (each[best] for each in _subsets(self.rows, self.rank + 1))
        weights = zip(held.tolist(), self.minors[rest].tolist(), strict=True)
        return {row: abs(weight) for row, weight in weights if weight}


def dependences(rows: Rows) -> Dependences:
    rank, minors = _largest_minors(rows)
    held, rest = _subsets(len(rows), rank + 1)
    signs = np.sign(minors).astype(np.intp)[rest] * (-1) ** np.arange(rank + 1)
    plus, minus = (((signs == sign) << held).sum(axis=1) for sign in (1, -1))
    return Dependences(len(rows), rank, plus, minus, minors)


def rank_of(rows: Sequence[Sequence[Fraction]]) -> int:
    """By Gaussian elimination."""
    left, rank = [list(row) for row in rows], 0
    while left := [row for row in left if any(row)]:
        pivot, rank = left.pop(), rank + 1
        at = next(index for index, each in enumerate(pivot) if each)
        left = [
            [a - row[at] / pivot[at] * b for a, b in zip(row, pivot, strict=True)] for row in left
        ]
    return rank


def in_whole_numbers(row: Sequence[Fraction]) -> list[int]:
    """The row times a positive number, which changes no sign."""
    scale = math.lcm(*(each.denominator for each in row))
    return [each.numerator * (scale // each.denominator) for each in row]


def _by_simplex(signed: Rows) -> list[int]:
    """Look for a dependence with weights that add up to 1. There is none, and the dual says why.

    This is the simplex method's first phase, in whole numbers, with Bland's rule against cycles.
    """
    count, width = len(signed), len(signed[0]) + 1
    table = np.zeros((width + 1, count + width + 1), dtype=object)
    table[:width, :count] = np.array([[*row, 1] for row in signed], dtype=object).T
    table[:width, count:-1] = np.eye(width, dtype=int).astype(object)
    table[width - 1, -1] = 1
    table[width] = table[:width].sum(axis=0)
    basis, last = list(range(count, count + width)), 1
    while len(gains := np.flatnonzero(table[width, :count] > 0)):
        column: Any = table[:, gains[0]]
        limits = (row for row in range(width) if column[row] > 0)
        row = min(limits, key=lambda row: (Fraction(table[row, -1], column[row]), basis[row]))
        pivot, basis[row] = table[row], int(gains[0])
        table, last = (table * column[row] - np.outer(column, pivot)) // last, column[row]
        table[row] = pivot
    return [-each for each in table[width, count:-2]]


def roomy_weights(floats: Matrix, signs: Ints) -> list[Vector | None]:
    """For each row of signs, weights of nearly the widest margin; or None if guessing missed them.

    The widest margin has some rows at a height of 1, and the rest above. Guessing which, and
    mending the guess, mostly takes a few small solves. A product of matrices would round otherwise
    with the number of labellings, so sums are taken term by term.
    """
    signed, eye = signs[:, :, None] * floats, np.eye(len(floats))
    grams = (floats @ floats.T + _RIDGE * eye) * signs[:, :, None] * signs[:, None]
    found: list[Vector | None] = [None] * len(signs)
    left, held = np.arange(len(signs)), np.ones(signs.shape, dtype=bool)
    for _ in range(_GUESSES):
        system = np.where(held[:, :, None] & held[:, None], grams[left], eye)
        shares = np.linalg.solve(system, held[:, :, None].astype(float))
        weights = (shares * signed[left]).sum(axis=1)
        heights = (signed[left] * weights[:, None]).sum(axis=2)
        sound = shares.min(axis=(1, 2)) >= 0
        done = sound & (heights.min(axis=1) > 0.9)
        for index, each in zip(left[done].tolist(), weights[done], strict=True):
            found[index] = each
        if done.all():
            break
        lowest = eye[heights.argmin(axis=1)] > 0
        held = np.where(sound[:, None], held | lowest, shares[:, :, 0] > 0)[~done]
        left = left[~done]
    return found


def separating_weights(
    rows: Rows,
    signs: Sequence[int],
    floats: Matrix,
    scales: Sequence[Fraction | int],
    roomy: Vector | None,
) -> list[int]:
    """Weights that give each row its sign. The caller knows that some exist.

    `floats` are the rows in units that suit the eye, each column divided by its scale. The widest
    margin there is taken, if whole numbers bear it out. Where it has not been guessed, Wolfe's
    method finds it, which is sure but slow.
    """
    if roomy is None:
        rough = widest_margin(np.array(signs)[:, None] * floats)[1].tolist()
    else:
        largest = max(map(abs, rough := roomy.tolist()))
        rough = [w / largest for w in rough]
    longest = math.ceil(max(scales)) << _WEIGHT_BITS
    weights = [
        round(w * 2.0**_WEIGHT_BITS) * (longest // scale)
        for w, scale in zip(rough, scales, strict=True)
    ]
    labelled = list(zip(signs, rows, strict=True))
    if all(sign * sum(map(mul, weights, row)) > 0 for sign, row in labelled):
        return weights
    return _by_simplex([[sign * x for x in row] for sign, row in labelled])
