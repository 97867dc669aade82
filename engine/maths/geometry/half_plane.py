"""Convex polygons cut by the line b + w·x = 0, and segments cut by the sides of a box."""

from collections.abc import Sequence

import numpy as np

from engine.core.arrays import Matrix, Vector

Polygon = list[tuple[float, float]]


def _sides(corners: Polygon) -> "zip[tuple[tuple[float, float], tuple[float, float]]]":
    return zip(corners, corners[1:] + corners[:1], strict=True)


def cut(corners: Polygon, weights: Sequence[float]) -> tuple[Polygon, Polygon]:
    """The part where b + w·x > 0, and the places where the line crosses the outline."""
    b, w1, w2 = weights
    kept, crossings = [], []
    for (x, y), (u, v) in _sides(corners):
        here, there = b + w1 * x + w2 * y, b + w1 * u + w2 * v
        if here > 0:
            kept.append((x, y))
        if (here > 0) != (there > 0):
            share = here / (here - there)
            crossings.append((x + share * (u - x), y + share * (v - y)))
            kept.append(crossings[-1])
    return kept, crossings


def within_box(starts: Matrix, ends: Matrix, half: Vector) -> tuple[Matrix, Matrix]:
    """The ends of the part of each segment that lies within ±half, or NaN if none does."""
    way = ends - starts
    with np.errstate(all="ignore"):
        low, high = (-half - starts) / way, (half - starts) / way
        enters = np.maximum(np.fmax(*np.fmin(low, high).T), 0)
        leaves = np.minimum(np.fmin(*np.fmax(low, high).T), 1)
        enters[enters > leaves] = np.nan
        return starts + enters[:, None] * way, starts + leaves[:, None] * way


def area(corners: Polygon) -> float:
    return abs(sum(x * v - u * y for (x, y), (u, v) in _sides(corners))) / 2
