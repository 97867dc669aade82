"""Witnesses that several families share. Each is a `Witness`, in exact numbers."""

import math
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import product, starmap
from operator import mul
from typing import Any, NamedTuple

import numpy as np

from engine.core.arrays import Matrix
from engine.hypotheses.base import Witness
from engine.hypotheses.picture import Exact, Figure, Window, half_plane, in_order, upright
from engine.maths.geometry.exact import Point

_CORNERS = np.array(list(product((0, 1), repeat=3)))
_EDGES = np.array([(a, a | bit) for a in range(8) for bit in (1, 2, 4) if not a & bit])
_FACES = np.array(
    [(0, 1, 3, 2), (4, 5, 7, 6), (0, 1, 5, 4), (2, 3, 7, 6), (0, 2, 6, 4), (1, 3, 7, 5)]
)


def inner(a: Sequence[int], b: Sequence[int]) -> int:
    return sum(starmap(mul, zip(a, b, strict=True)))


def cube_corners(low: Sequence[float], high: Sequence[float]) -> Matrix:
    return np.where(_CORNERS, high, low)


def cube_edges(low: Sequence[float], high: Sequence[float]) -> Matrix:
    """(12, 2, 3): the ends of each edge of an upright box in space."""
    return np.asarray(cube_corners(low, high)[_EDGES])


@lru_cache(maxsize=4)
def _edges_of(window: Window) -> Matrix:
    """(2, 12, 3): the starts and the ends of the edges of the box that the axes span."""
    return cube_edges(*window.axes).transpose(1, 0, 2)


class Nothing:
    """The empty set."""

    def level(self, point: Point) -> Exact:
        return -1

    def figure(self, window: Window) -> Figure:
        return Figure()

    def handles(self, window: Window) -> Sequence[Point]:
        return []

    def moved(self, handle: int, to: Point, window: Window) -> Witness:
        return self


NOTHING = Nothing()


class Opposite(NamedTuple):
    of: Witness

    def level(self, point: Point) -> Exact:
        return -self.of.level(point)

    def figure(self, window: Window) -> Figure:
        figure = self.of.figure(window)
        return figure._replace(inverted=not figure.inverted, graph=figure.graph * (1, -1))

    def handles(self, window: Window) -> Sequence[Sequence[Exact]]:
        return self.of.handles(window)

    def moved(self, handle: int, to: Point, window: Window) -> Witness:
        return Opposite(self.of.moved(handle, to, window))


class HalfSpace(NamedTuple):
    """+1 where normal·x > offset."""

    normal: Point
    offset: Fraction
    pivot: Point | None = None  # a place on its boundary that a hand turns it about
    pinned: bool = False  # it must pass through the origin

    def level(self, point: Point) -> Exact:
        return inner(self.normal, point) - self.offset

    def placed(self, window: Window) -> tuple[Matrix, float]:
        """Its normal of length 1, and its offset, in the picture."""
        normal: list[Any] = [
            Fraction(n, s) if s > 1 else n for n, s in zip(self.normal, window.stretch, strict=True)
        ]
        longest: Any = max(map(abs, normal))  # the whole numbers may be too large for floats
        way, (top, bottom) = (
            [float(each / longest) for each in normal],
            self.offset.as_integer_ratio(),
        )
        beyond = top - inner(self.normal, window.centre) * bottom
        length = math.hypot(*way)
        return np.array(way) / length, float(beyond / (bottom * longest * window.size)) / length

    def figure(self, window: Window) -> Figure:
        normal, offset = self.placed(window)
        if len(normal) == 2:
            return Figure((half_plane(normal, offset, window.reach),))
        starts, ends = _edges_of(window)
        first, last = starts @ normal - offset, ends @ normal - offset
        crossed = (first > 0) != (last > 0)
        shares = first[crossed] / (first - last)[crossed]
        corners = starts[crossed] + shares[:, None] * (ends - starts)[crossed]
        return Figure((in_order(corners, np.abs(normal).argsort().tolist()),))

    def handles(self, window: Window) -> list[Point]:
        """A place on its boundary, which slides it, and the tip of its normal, which turns it."""
        normal, offset = self.placed(window)
        foot = (0,) * len(normal) if self.pinned else self.pivot or window.point_at(normal * offset)
        tip = window.point_at(window.place([foot])[0] + 0.55 * normal)
        return [tip] if self.pinned else [tip, foot]

    def moved(self, handle: int, to: Point, window: Window) -> Witness:
        if handle:
            return HalfSpace(self.normal, Fraction(inner(self.normal, to)), to)
        foot = (0,) * len(to) if self.pinned else self.handles(window)[1]
        normal = tuple((a - b) * s * s for a, b, s in zip(to, foot, window.stretch, strict=True))
        turned = HalfSpace(normal, Fraction(inner(normal, foot)), foot, self.pinned)
        return turned if any(normal) else self


class Box(NamedTuple):
    """+1 from the low corner to the high one, on as many axes as those have."""

    low: tuple[Exact, ...]
    high: tuple[Exact, ...]

    def level(self, point: Point) -> Exact:
        return min(min(x - a, b - x) for a, b, x in zip(self.low, self.high, point, strict=True))

    def figure(self, window: Window) -> Figure:
        low, high = window.place(self).clip(-window.reach, window.reach).tolist()
        if len(low) == 2:
            return Figure((upright(low[0], high[0], low[1], high[1]),))
        corners = cube_corners(low, high)
        return Figure(tuple(corners[_FACES]), tuple(corners[_EDGES]))

    def handles(self, window: Window) -> Sequence[Sequence[Exact]]:
        """Its two corners, and its middle."""
        return [*self, [Fraction(a + b, 2) for a, b in zip(*self, strict=True)]]

    def moved(self, handle: int, to: Point, window: Window) -> "Box":
        if handle == 0:
            return Box(tuple(map(min, to, self.high)), self.high)
        if handle == 1:
            return Box(self.low, tuple(map(max, to, self.low)))
        way = [x - at for x, at in zip(to, self.handles(window)[2], strict=True)]
        low, high = (tuple(x + by for x, by in zip(end, way, strict=True)) for end in self)
        return Box(low, high)
