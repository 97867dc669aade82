"""Witnesses and proofs as polygons to draw. Only here do exact numbers become floats.

A picture's origin is in the middle of the points, and what matters lies within 1 of it.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache
from itertools import pairwise
from operator import sub
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

import numpy as np

from engine.core.arrays import Floats, Matrix, Vector, unit_circle
from engine.maths.geometry.exact import Point, Points
from engine.maths.geometry.half_plane import cut

if TYPE_CHECKING:
    from contourpy import SerialContourGenerator

Exact: TypeAlias = int | Fraction
Field: TypeAlias = Callable[..., Floats]  # of a picture's coordinates; positive where h is +1
NO_POINTS = np.zeros((0, 2))
SQUARE = np.array([(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)])
_SLICES = 9  # of a curved surface in space


@dataclass(frozen=True, eq=False)
class Window:
    """Maps whole numbers into a picture."""

    points: Points
    centre: Point
    size: int  # the length that becomes 1
    reach: float  # shapes are right this far from the centre, in the picture's units
    stretch: Point  # of each axis, for sets that a stretch would change; others come stretched
    axes: Matrix  # (2, dimensions): the low and the high ends of the axes, in the picture's units
    detail: float = 1  # less for a small picture, whose curves need fewer corners

    def place(self, points: Sequence[Sequence[Exact]]) -> Matrix:
        frame, size = list(zip(self.centre, self.stretch, strict=True)), self.size
        placed = [
            (x.numerator - c * x.denominator) * s / (size * x.denominator)  # Fractions are slow
            for point in points
            for x, (c, s) in zip(point, frame, strict=True)
        ]
        return np.array(placed, dtype=float).reshape(-1, len(frame))

    def point_at(self, placed: Sequence[float] | Vector) -> Point:
        parts = zip(placed, self.centre, self.stretch, strict=True)
        return tuple(c + round(Fraction(x) * self.size / s) for x, c, s in parts)

    @cached_property
    def placed(self) -> Matrix:
        return self.place(self.points)

    @cached_property
    def room(self) -> Fraction:
        """The margin that a witness leaves where nothing is in the way."""
        return Fraction(self.size * 3, 10)

    def leading(self, columns: int) -> "Window":
        """The same, for the first coordinates alone."""
        if columns == len(self.centre):
            return self
        points, centre = [point[:columns] for point in self.points], self.centre[:columns]
        stretch, axes = self.stretch[:columns], self.axes[:, :columns]
        return Window(points, centre, self.size, self.reach, stretch, axes, self.detail)


class Figure(NamedTuple):
    """A witness has the first five fields, and a proof has the rest."""

    regions: tuple[Matrix, ...] = ()  # polygons, filled by the even-odd rule, in which h is +1
    edges: tuple[Matrix, ...] | None = None  # lines to draw, if not the regions' own outlines
    inverted: bool = False  # h is −1 in the regions, and +1 elsewhere
    graph: Matrix = NO_POINTS  # of the function whose sign h is, over a line
    globe: Matrix = NO_POINTS  # of a ball in space: its centre, and the tips of its three radii
    positive: Matrix = NO_POINTS  # a polygon, or a segment, that would have to be +1
    negative: Matrix = NO_POINTS
    spot: Matrix = NO_POINTS  # where the two demands clash
    at_points: bool = True  # the spots are some of the points
    labelled_at: Matrix = NO_POINTS  # where the clash is named, if not at the first spot
    guide: Matrix = NO_POINTS  # a polygon to draw dashed
    images: Matrix = NO_POINTS  # of −1 points, mirrored in the origin

    @property
    def outlines(self) -> tuple[Matrix, ...]:
        return tuple(map(closed, self.regions)) if self.edges is None else self.edges


def closed(corners: Matrix) -> Matrix:
    return np.concatenate([corners, corners[:1]])


def with_holes(*rings: Matrix) -> Matrix:
    """Polygons as one. Each bridge between them is crossed both ways, and so fills nothing."""
    return np.concatenate([part for ring in rings for part in (ring, ring[:1], rings[0][:1])])


@lru_cache(maxsize=256)
def _round(corners: int) -> Matrix:
    return unit_circle(corners + 1)[:-1]


def regular(corners: int, radius: float = 1, degrees: float = 0) -> Matrix:
    rim = radius * _round(corners)
    return _turned(rim, *_direction(degrees)) if degrees else rim


def _direction(degrees: float) -> tuple[float, float]:
    return math.cos(math.radians(degrees)), math.sin(math.radians(degrees))


def _turned(corners: Matrix, cosine: float, sine: float) -> Matrix:
    return np.asarray(corners @ np.array([(cosine, sine), (-sine, cosine)]))


def silhouette(globe: Floats, corners: int = 48) -> Floats:
    """The outline of a ball, from its `Figure.globe` as seen in the plane; or of each of many."""
    if not len(globe):
        return NO_POINTS
    centre = globe[..., :1, :]
    _along, sizes, ways = np.linalg.svd(globe[..., 1:, :] - centre, full_matrices=False)
    return np.asarray(centre + _round(corners) @ (sizes[..., None] * ways))


def upright(left: float, right: float, bottom: float = -1, top: float = 1) -> Matrix:
    return np.array([(left, bottom), (right, bottom), (right, top), (left, top)], dtype=float)


def half_plane(normal: Vector, offset: float, reach: float) -> Matrix:
    """The part of normal·x > offset that is in reach, for a normal of length 1."""
    edge, (cosine, sine) = min(max(offset, -reach), reach), normal.tolist()
    corners = [(edge, -reach), (edge, reach), (2 * reach, reach), (2 * reach, -reach)]
    return _turned(np.array(corners), cosine, sine)


def clipped(corners: Matrix, low: Sequence[float], high: Sequence[float]) -> Matrix:
    """The part of a polygon inside a box."""
    if ((corners >= low) & (corners <= high)).all():
        return corners
    if len(corners) > 16:  # a corner is idle if it and both its neighbours are beyond one side
        beyond = np.hstack([corners < low, corners > high])
        for edge in range(4):
            out = beyond[:, edge]
            kept_rows = ~(out & np.roll(out, 1) & np.roll(out, -1))
            corners, beyond = corners[kept_rows], beyond[kept_rows]
    kept = [(x, y) for x, y in corners.tolist()]
    for side in ([-low[0], 1, 0], [high[0], -1, 0], [-low[1], 0, 1], [high[1], 0, -1]):
        kept = cut(kept, side)[0]
    return np.array(kept).reshape(-1, 2)


def in_order(corners: Matrix, axes: Sequence[int] = (0, 1)) -> Matrix:
    """The corners of a flat convex polygon in turn, as they are seen on two of the axes."""
    if len(corners) < 4:
        return corners
    about = corners - corners.sum(axis=0) / len(corners)
    return np.asarray(corners[np.arctan2(about[:, axes[1]], about[:, axes[0]]).argsort()])


@lru_cache(maxsize=8)
def nodes(window: Window, axis: int, count: int) -> Vector:
    """Places along an axis, well past its ends. They include the points' own, so that a boundary
    which is drawn between nodes never has a point on its wrong side."""
    low, high = window.axes.tolist()
    middle, half = (low[axis] + high[axis]) / 2, max(map(sub, high, low)) / 2
    near = [*np.linspace(-1.7, 1.7, round(count * window.detail)).tolist(), -2.5, -2, 2, 2.5]
    far = [max(window.reach, 4 * half) * share for share in (-1, -0.7, 0.7, 1)]
    places = {middle + way for way in (*(half * each for each in near), *far)}
    return np.array(sorted(places.union(window.placed[:, axis].tolist())))


def _finite(heights: Floats, shape: tuple[int, ...]) -> Floats:
    """Where a field is undefined, no point is +1."""
    if heights.shape == shape and np.abs(heights).max() < 1e200:
        return heights
    return np.broadcast_to(np.nan_to_num(np.clip(heights, -1e200, 1e200), nan=-1e-200), shape)


@lru_cache(maxsize=8)
def _mesh(window: Window, count: int) -> Sequence[Matrix]:
    return np.meshgrid(nodes(window, 0, count), nodes(window, 1, count))


def _contours(xs: Matrix, ys: Matrix, heights: Matrix) -> "SerialContourGenerator":
    """Made directly, since `contour_generator` takes longer to check a grid than to trace it."""
    from contourpy import FillType, LineType, SerialContourGenerator, ZInterp

    return SerialContourGenerator(
        xs,
        ys,
        heights,
        None,  # type: ignore[arg-type]
        corner_mask=False,
        line_type=LineType.Separate,
        fill_type=FillType.ChunkCombinedOffset,
        quad_as_tri=False,
        z_interp=ZInterp.Linear,
    )


def where_positive(field: Field, window: Window, count: int) -> Figure:
    """A region of the plane that has no simple shape."""
    xs, ys = _mesh(window, count)
    heights = _finite(field(xs[0], ys[:, :1]), xs.shape)
    found = _contours(xs, ys, heights).filled(0, np.inf)
    corners, starts = found[0][0], found[1][0]
    if corners is None or starts is None:
        return Figure()
    rings = [corners[first:last] for first, last in pairwise(starts.tolist())]
    return Figure((with_holes(*rings),), tuple(rings))


def sliced(field: Field, window: Window, count: int) -> Figure:
    """A surface in space, as the curves in which it meets level and upright planes."""
    curves, (low, high), count = [], window.axes, round(count * window.detail)
    slices = max(3, round(_SLICES * window.detail))
    for cut_axis, (first, second) in ((2, (0, 1)), (0, (1, 2))):
        us, vs = (np.linspace(low[axis], high[axis], count) for axis in (first, second))
        levels = np.linspace(low[cut_axis], high[cut_axis], slices)
        grid = {first: us, second: vs[:, None], cut_axis: levels[:, None, None]}
        heights = _finite(field(*map(grid.get, range(3))), (slices, count, count))
        across, up = np.meshgrid(us, vs)
        for level, sheet in zip(levels.tolist(), heights, strict=True):
            for line in map(np.asarray, _contours(across, up, sheet).lines(0)):
                curves.append(np.full((len(line), 3), level))
                curves[-1][:, first : second + 1] = line
    return Figure(edges=tuple(curves))


def over_the_line(xs: Vector, heights: Vector, window: Window) -> Figure:
    """A band for each stretch of the line where a function is positive."""
    heights = _finite(heights, xs.shape)
    flips = np.flatnonzero(np.diff(heights > 0))
    shares = heights[flips] / (heights[flips] - heights[flips + 1])
    roots = (xs[flips] + shares * (xs[flips + 1] - xs[flips])).tolist()
    stops, reach = [xs[0]] * bool(heights[0] > 0) + roots + [xs[-1]], window.reach
    bands = [upright(a, b, -reach, reach) for a, b in zip(stops[::2], stops[1::2], strict=False)]
    return Figure((with_holes(*bands),), ()) if bands else Figure()


def graph_of(xs: Vector, heights: Vector, window: Window) -> Matrix:
    """A function over the line, scaled so that most of what lies between the points is in view."""
    among = np.abs(heights[(np.abs(xs) <= 1) & np.isfinite(heights)])
    scale = float(np.quantile(among, 0.9)) if len(among) else 1.0
    with np.errstate(all="ignore"):
        ys = np.clip(heights / (scale or 1.0), -20, 20) * window.axes[1, 1] / 2
    return np.column_stack([xs, ys])
