"""A convex polygon as a witness: its sides, and how they are put round the +1 points."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from engine.core.arrays import Floats, Matrix
from engine.hypotheses.base import Batch, Labelled, Witness
from engine.hypotheses.picture import SQUARE, Exact, Figure, Window, regular
from engine.hypotheses.shapes import HalfSpace
from engine.maths.geometry.exact import ORIGIN, Point, Points, dot, minus, turn
from engine.maths.geometry.half_plane import cut

ROUND = 72  # directions that are tried first, in floats, for a witness that is easy to see
COMPASS = regular(ROUND)
WHOLE_COMPASS = [(x, y) for x, y in np.rint(COMPASS * 2**20).astype(np.int64).tolist()]


def left(way: Point) -> Point:
    return (-way[1], way[0])


class Polygon(NamedTuple):
    """+1 where normal·x ≤ offset for every side. The normals turn anticlockwise, once round."""

    normals: Points
    offsets: Sequence[int]
    scale: int = 1  # the offsets are this many times too large
    square_cornered: bool = False

    def level(self, point: Point) -> Exact:
        sides = zip(self.normals, self.offsets, strict=True)
        return min(offset - self.scale * dot(normal, point) for normal, offset in sides)

    def _corners(self) -> list[tuple[int, int, int]]:
        """As x w, y w and w."""
        sides = list(zip(self.normals, self.offsets, strict=True))
        return [
            (e * d - b * f, a * f - e * c, (a * d - b * c) * self.scale)
            for ((a, b), e), ((c, d), f) in pairwise([*sides, sides[0]])
        ]

    def figure(self, window: Window) -> Figure:
        (cx, cy), (sx, sy), size = window.centre, window.stretch, window.size
        corners = self._corners()
        placed = [((x - cx * w) * sx, (y - cy * w) * sy, w * size) for x, y, w in corners]
        if all(max(abs(x), abs(y)) < w * 10**6 for x, y, w in placed):
            return Figure((np.array([(x / w, y / w) for x, y, w in placed]),))
        return Figure((self._in_reach(window),))

    def _in_reach(self, window: Window) -> Matrix:
        """A corner may be too far off for floats, so its sides cut a square instead."""
        kept = [(x, y) for x, y in (SQUARE * window.reach).tolist()]
        for normal, offset in zip(self.normals, self.offsets, strict=True):
            side = HalfSpace((-normal[0], -normal[1]), Fraction(-offset, self.scale))
            way, beyond = side.placed(window)
            kept = cut(kept, [-beyond, *way.tolist()])[0]
        return np.array(kept).reshape(-1, 2)

    def handles(self, window: Window) -> list[Point]:
        """Its corners, and then its middle."""
        corners = list(dict.fromkeys((x // w, y // w) for x, y, w in self._corners()))
        return [*corners, tuple(sum(each) // len(corners) for each in zip(*corners, strict=True))]

    def moved(self, handle: int, to: Point, window: Window) -> Witness:
        *corners, middle = self.handles(window)
        if handle == len(corners):
            slid = (self.scale * dot(normal, minus(to, middle)) for normal in self.normals)
            return self._replace(offsets=[a + b for a, b in zip(self.offsets, slid, strict=True)])
        if self.square_cornered:
            corners = _reshaped(corners, handle, to, middle)
        else:
            corners[handle] = to
        sides = list(pairwise([corners[-1], *corners]))
        if any(turn(a, b, c) <= 0 for a, b in sides for c in corners if c not in (a, b)):
            return self  # it would not be convex
        normals = [left(minus(a, b)) for a, b in sides]
        offsets = [dot(normal, b) for normal, (_a, b) in zip(normals, sides, strict=True)]
        moved = Polygon(normals, offsets, 1, self.square_cornered)
        return moved if len(set(corners)) == len(corners) else self


def _reshaped(corners: Points, handle: int, to: Point, middle: Point) -> list[Point]:
    """A rectangle about the same middle. Two corners turn and scale it, and two reshape it."""
    old, new = minus(corners[handle], middle), minus(to, middle)
    along = minus(corners[0], corners[-1])
    if handle % 2 == 0:
        cosine, sine = dot(old, new), turn(ORIGIN, old, new)
        along = (along[0] * cosine - along[1] * sine, along[0] * sine + along[1] * cosine)
    longer = max(map(abs, along)) or 1
    along = (along[0] * 10**4 // longer, along[1] * 10**4 // longer)
    a, b = (abs(dot(way, new)) // (dot(way, way) or 1) for way in (along, left(along)))
    steps = ((a, -b), (a, b), (-a, b), (-a, -b))
    return [
        (middle[0] + i * along[0] - j * along[1], middle[1] + i * along[1] + j * along[0])
        for i, j in steps
    ]


def enclosing(given: Labelled, normals: Points, square_cornered: bool = False) -> Polygon | None:
    """The sides with these normals that touch the +1 points, moved out halfway to the −1 points.

    They move as if a small square were laid on every point, so that each stays a side.
    """
    tops = [max(dot(normal, p) for p in given.positive) for normal in normals]
    lengths = [abs(x) + abs(y) for x, y in normals]
    sides = list(zip(normals, tops, lengths, strict=True))
    # In this fraction of a unit, the least gap that there can be is still a whole number.
    scale = 4 * max(lengths)
    gaps = (
        max((dot(n, q) - top) * scale // length for n, top, length in sides) for q in given.negative
    )
    gap = min([int(given.window.room * scale * 5 / 4), *gaps]) // 2
    if gap <= 0:
        return None
    offsets = [top * scale + gap * length for _n, top, length in sides]
    return Polygon(normals, offsets, scale, square_cornered)


def clearances(batch: Batch) -> Floats:
    """(labellings, points, directions): how far each point lies beyond the +1 points, in the
    picture's units."""
    heights = batch.window.placed / np.array(batch.window.stretch, dtype=float) @ COMPASS.T
    return np.asarray(heights - outermost(batch, heights)[:, None])


def outermost(batch: Batch, heights: Matrix) -> Matrix:
    """(labellings, directions): the greatest height of a +1 point, or −∞."""
    return np.asarray(np.where(batch.signs[:, :, None] > 0, heights, -np.inf).max(axis=1))
