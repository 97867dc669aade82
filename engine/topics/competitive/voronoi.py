"""The cells of some units: each place belongs to the unit that is nearest to it."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.core.arrays import Floats, Ints, Matrix
from engine.core.points import Span
from engine.maths.geometry.half_plane import Polygon, cut


class Cells(NamedTuple):
    """How the units share the inputs."""

    sizes: Ints  # (units,): how many inputs each is nearest to
    means: Matrix  # (units, 2) of those inputs; NaN where there are none
    distortion: float  # the mean squared distance from an input to its winner


def squared_distances(weights: Floats, inputs: Matrix) -> Floats:
    """From weights (…, 2): (…, inputs)."""
    return (weights[..., :1] - inputs[:, 0]) ** 2 + (weights[..., 1:] - inputs[:, 1]) ** 2


def _nearest(weights: Matrix, xs: Floats, ys: Floats) -> tuple[NDArray[np.uint8], Floats]:
    """At each place, the winner and its squared distance. The first of equals wins."""
    shape = np.broadcast_shapes(xs.shape, ys.shape)
    least, winners = np.full(shape, np.inf), np.zeros(shape, np.uint8)
    for unit, (x, y) in enumerate(weights):
        squares = (ys - y) ** 2 + (xs - x) ** 2
        np.maximum(winners, (squares < least) * np.uint8(unit), out=winners)
        np.minimum(least, squares, out=least)
    return winners, least


def cells_of(weights: Matrix, inputs: Matrix) -> Cells:
    xs, ys = np.ascontiguousarray(inputs.T)
    found, least = _nearest(weights, xs, ys)
    winners, units = found.astype(np.intp), len(weights)
    sizes = np.bincount(winners, minlength=units)
    sums = np.column_stack([np.bincount(winners, column, units) for column in (xs, ys)])
    means = sums / np.where(sizes, sizes, np.nan)[:, None]
    return Cells(sizes, means, float(least.mean()) if len(inputs) else np.nan)


def outlines(weights: Matrix, x: Span, y: Span) -> list[Polygon]:
    """The corners of each unit's cell within a rectangle. The first of equal units has it all."""
    (left, right), (low, high), units = x, y, weights.tolist()
    cells = []
    for unit, (wx, wy) in enumerate(units):
        cell = [(left, low), (right, low), (right, high), (left, high)]
        for other, (vx, vy) in enumerate(units):
            dx, dy = wx - vx, wy - vy
            if dx or dy:  # keep this unit's side of the line that is halfway to the other
                cell = cut(cell, [-(dx * (wx + vx) + dy * (wy + vy)) / 2, dx, dy])[0]
            elif other < unit:
                cell = []
        cells.append(cell)
    return cells
