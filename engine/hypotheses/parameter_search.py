"""Searches a formula's parameters for the labellings that it makes. It can only find, not refute.

Parameters are drawn at the sizes that the points suggest, and near those already found, since one
small change often gives a new labelling. A witness counts only with a margin far above rounding.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from engine.core.arrays import Floats, Ints, Matrix, Vector
from engine.formulas.tree import Node
from engine.formulas.values import value_of, with_error

MOST_ROUNDS = 40
_DRAWS = 1024  # in each of a round's passes
_PASSES = 3
_SURE = 1e4  # times the error that rounding may have made
_LARGEST = 1e100


class Found(NamedTuple):
    masks: Ints  # in order
    values: Matrix  # (masks, parameters)
    scores: Vector  # higher for a witness that is easier to see


def _given(names: Sequence[str], values: Matrix, inputs: Matrix) -> dict[str, Floats]:
    """Broadcast to (hypotheses, points)."""
    parameters = dict(zip(names, values.T[..., None], strict=True))
    return parameters | dict(zip("xyz", inputs.T, strict=False))


def sure_signs(tree: Node, names: Sequence[str], values: Matrix, inputs: Matrix) -> Ints:
    """(hypotheses, points): +1, −1, or 0 where it is undefined or rounding could have set it."""
    value, error = with_error(tree, _given(names, values, inputs))
    with np.errstate(all="ignore"):
        signs = np.where(np.abs(value) > _SURE * error + 1e-290, np.sign(value), 0)
    return np.broadcast_to(signs, (len(values), len(inputs))).astype(np.intp)


def _sizes(inputs: Matrix) -> Vector:
    """Those of a place, a length, an area, a slope and a frequency among these points."""
    columns = [np.unique(np.append(column, 0)) for column in inputs.T]
    gaps = np.concatenate([[1.0] if not inputs.any() else [], *map(np.diff, columns)])
    far, wide = np.abs(inputs).max(initial=0) or 1.0, np.ptp(inputs, axis=0).max() or 1.0
    with np.errstate(all="ignore"):
        sizes = [
            1,
            1,
            3,
            far,
            2 * far,
            wide,
            wide**2,
            far**2,
            3 / wide,
            7 / gaps.min(),
            30 / gaps.min(),
        ]
    return np.clip(sizes, 1 / _LARGEST, _LARGEST)


def _drawn(rng: "np.random.Generator", inputs: Matrix, parameters: int, wild: float) -> Matrix:
    shape, sizes = (_DRAWS, parameters), _sizes(inputs)
    alike = rng.random((_DRAWS, 1)) < 0.5  # half have one size for all their parameters
    size = np.where(alike, rng.choice(sizes, (_DRAWS, 1)), rng.choice(sizes, shape))
    size = size * 10 ** (rng.uniform(-wild, wild, shape) * (rng.random(shape) < 0.3))
    # Some lie near a point's own coordinate, as a centre or a threshold would.
    near = (
        rng.choice(inputs.ravel(), shape)
        + rng.normal(size=shape) * np.ptp(inputs, axis=0).max() / 2
    )
    return np.where(rng.random(shape) < 0.25, near, rng.uniform(-1, 1, shape) * size)


def _near(rng: "np.random.Generator", values: Matrix) -> Matrix:
    """Each moves by a share of itself, or of the way to another."""
    one, other = (values[rng.integers(len(values), size=_DRAWS)] for _ in range(2))
    way = np.where(rng.random((_DRAWS, 1)) < 0.5, one, other - one)
    step = 10 ** rng.uniform(-2.5, 0.3, (_DRAWS, 1)) * rng.normal(size=one.shape)
    return np.clip(one + step * way * (rng.random(one.shape) < 0.7), -_LARGEST, _LARGEST)


def _best_of_each(found: Found) -> Found:
    order = np.lexsort((-found.scores, found.masks))
    first = order[np.diff(found.masks[order], prepend=-1) > 0]
    return Found(found.masks[first], found.values[first], found.scores[first])


def _tried(tree: Node, names: Sequence[str], values: Matrix, inputs: Matrix) -> Found:
    heights = np.broadcast_to(
        value_of(tree, _given(names, values, inputs)), (len(values), len(inputs))
    )
    with np.errstate(all="ignore"):
        margins = np.abs(heights).min(axis=1) / np.abs(heights).max(axis=1)
        # Large parameters make wiggles too fine to draw, and tiny ones a slider that does nothing.
        largest = np.abs(values).max(axis=1)
        scores = np.log(np.minimum(margins, 0.3)) - 2 * np.log1p(largest) - np.log1p(0.5 / largest)
    bits, usable = 1 << np.arange(len(inputs)), np.isfinite(scores)
    best = _best_of_each(Found((heights[usable] > 0) @ bits, values[usable], scores[usable]))
    sure = sure_signs(tree, names, best.values, inputs).all(axis=1)
    return Found(best.masks[sure], best.values[sure], best.scores[sure])


def further(
    tree: Node, names: Sequence[str], inputs: Matrix, found: Found | None, round_number: int
) -> Found:
    """What has been found after one more round. The same points always give the same."""
    if not len(inputs):
        return Found(np.zeros(1, np.intp), np.ones((1, len(names))), np.zeros(1))
    found = found or Found(np.zeros(0, np.intp), np.zeros((0, len(names))), np.zeros(0))
    rng = np.random.default_rng(round_number)
    for turn in range(_PASSES):
        if turn and len(found.masks):
            values = _near(rng, found.values)
        else:
            values = _drawn(rng, inputs, len(names), 1 + round_number / 6)
        new = _tried(tree, names, values, inputs)
        found = _best_of_each(
            Found(*(np.concatenate(each) for each in zip(found, new, strict=True)))
        )
    return found


def never_defined(tree: Node, names: Sequence[str], inputs: Matrix) -> tuple[Node, int] | None:
    """The first part of the formula, and the point, where it is undefined for any parameters.

    It is undefined for all that are tried, and they do not even change the number that is to blame.
    """
    if not len(inputs):
        return None
    values = _drawn(np.random.default_rng(0), inputs, len(names), 1)[:32]
    given, shape = _given(names, values, inputs), (len(values), len(inputs))
    for node in (
        each for each in tree.walk() if each.op not in ("name", "number", "pi", "+", "−", "·")
    ):
        lost = ~np.isfinite(np.broadcast_to(value_of(node, given), shape)).any(axis=0)
        if lost.any():
            blamed = np.broadcast_to(value_of(node.args[node.op == "/"], given), shape)
            if (lost := lost & (blamed == blamed[0]).all(axis=0)).any():
                return node, int(lost.argmax())
    return None
