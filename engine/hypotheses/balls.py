"""Balls in any number of dimensions."""

import math
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cache
from typing import NamedTuple

import numpy as np

from engine.core.arrays import Matrix, Vector
from engine.core.language import _
from engine.hypotheses.base import Group, HypothesisSet, Labelled, Proof, Witness
from engine.hypotheses.features import Perceptron, meeting_hulls
from engine.hypotheses.intervals import INTERVALS
from engine.hypotheses.picture import SQUARE, Exact, Figure, Window, closed, in_order, regular
from engine.hypotheses.shapes import NOTHING, inner
from engine.hypotheses.theory import Theory, like_sauer
from engine.maths.geometry.exact import (
    Point,
)

_RIM = closed(regular(36))
_GREAT_CIRCLES = np.array([np.insert(_RIM, axis, 0, axis=1) for axis in (2, 1, 0)])
_CENTRE_AND_TIPS = np.eye(4, 3, -1)
_LARGEST = 10**4  # a ball with a greater radius, in the picture, is drawn with this one
_ROUNDER = 0.8  # the weight of ‖x‖² is at least the margin over this, which keeps a ball small


class Ball(NamedTuple):
    centre: Sequence[Exact]
    squared_radius: Exact

    def level(self, point: Point) -> Exact:
        parts = zip(point, self.centre, strict=True)
        return self.squared_radius - sum((x - middle) ** 2 for x, middle in parts)

    def figure(self, window: Window) -> Figure:
        if len(self.centre) == 3:
            return _globe(self, window)
        top, bottom = self.squared_radius.as_integer_ratio()
        bottom *= window.size**2
        if max(window.stretch) == 1 and top // bottom < (1.5 * window.reach) ** 2:
            return _circle(window.place([self.centre])[0], math.sqrt(top / bottom), window)
        pairs, squared = zip(self.centre, window.centre, strict=True), Fraction(top, bottom)
        centre = [Fraction(at - middle, window.size) for at, middle in pairs]
        # It is where c + 2 g·x − a·x² > 0 in the picture, with x² taken axis by axis.
        exact = [squared - sum(at * at for at in centre)]
        exact += [at / stretch for at, stretch in zip(centre, window.stretch, strict=True)]
        exact += [Fraction(1, stretch**2) for stretch in window.stretch]
        largest = max(map(abs, exact))
        c, *rest = (float(each / largest) for each in exact)
        return Figure((_ellipse(c, np.array(rest[:2]), np.array(rest[2:]), window.reach),))

    def handles(self, window: Window) -> Sequence[Sequence[Exact]]:
        """Its centre, and the place on its rim that is toward the points."""
        way = [middle - at for middle, at in zip(window.centre, self.centre, strict=True)]
        way = way if any(way) else [1, *way[1:]]
        ratio = Fraction(self.squared_radius) / sum(each * each for each in way)
        share = Fraction(math.isqrt(int(ratio * 4**64)), 2**64)
        return [self.centre, [at + share * by for at, by in zip(self.centre, way, strict=True)]]

    def moved(self, handle: int, to: Point, window: Window) -> Witness:
        if handle == 0:
            return Ball(to, self.squared_radius)
        return Ball(self.centre, self.squared_radius - self.level(to))


def _circle(middle: Vector, radius: float, window: Window) -> Figure:
    """With a corner toward each point, no side cuts off one that is just inside."""
    corners, (x, y) = (
        32 + int(min(radius, 20) * 30 * window.detail),
        (window.placed[:100] - middle).T,
    )
    angles = np.concatenate(
        [np.arange(corners) * (math.tau / corners), np.arctan2(y, x) % math.tau]
    )
    angles.sort()
    return Figure((middle + radius * np.exp(1j * angles).view(float).reshape(-1, 2),))


def _globe(ball: Ball, window: Window) -> Figure:
    """One that is very far away is drawn as if the picture's unit were longer."""
    away = max(
        abs(math.floor(at) - middle) for at, middle in zip(ball.centre, window.centre, strict=True)
    )
    if away > _LARGEST * window.size:
        window = replace(window, size=away // _LARGEST)
    top, bottom = ball.squared_radius.as_integer_ratio()
    bottom *= window.size**2
    radius = math.sqrt(min(top, 100 * _LARGEST**2 * bottom) / bottom)
    middle, radii = window.place([ball.centre]), radius * np.array(window.stretch, dtype=float)
    circles = middle + _GREAT_CIRCLES[: 3 if window.detail == 1 else 1] * radii
    return Figure(edges=tuple(circles), globe=middle + _CENTRE_AND_TIPS * radii)


def _ellipse(c: float, g: Vector, a: Vector, reach: float) -> Matrix:
    """The part in reach, from where its edge crosses a grid that is finest near the points.

    Its centre may be very far away, and this form of a quadratic's roots loses no digits.
    """
    grid, box = np.sinh(np.linspace(-1, 1, 121) * math.asinh(reach)), reach * SQUARE
    found = [box[c + 2 * box @ g - box**2 @ a > 0]]
    for given, sought in ((0, 1), (1, 0)):
        rest = c + 2 * g[given] * grid - a[given] * grid**2
        with np.errstate(all="ignore"):
            half = g[sought] + np.copysign(np.sqrt(g[sought] ** 2 + a[sought] * rest), g[sought])
            for root in (half / a[sought], -rest / half):
                found.append(np.column_stack([grid, root])[abs(root) <= reach][:, [given, sought]])
    return in_order(np.vstack(found))


# A ball is where c + 2 g·x − a ‖x‖² > 0, for a positive a.
_LIFTED = Perceptron(
    lambda x, one: [one * one, *(one * each for each in x), -inner(x, x)], _ROUNDER
)


def _ball(given: Labelled) -> Witness:
    if not given.positive:
        return NOTHING
    (level, *slopes, bend), size = _LIFTED.weights(given), given.window.size
    pairs = zip(given.window.centre, slopes, strict=True)
    centre = [Fraction(2 * bend * at + slope * size, 2 * bend) for at, slope in pairs]
    return Ball(centre, Fraction((4 * bend * level + inner(slopes, slopes)) * size**2, 4 * bend**2))


def _ball_proof(given: Labelled) -> Proof | None:
    reason = _(
        "{plus_line} and {minus_line} share a weighted mean, and {plus_line} has no less variance,"
        " so no ball holds it alone."
    )
    return _LIFTED.proof(given, reason, _("common mean"), meeting_hulls)


def _lifted_theory(dimension: int) -> Theory:
    said = _(
        "Any {points} points split into two groups whose hulls meet, and balls cannot pick out"
        " both groups."
    )
    return like_sauer(dimension + 1, said.format(points=dimension + 2))


@cache
def _balls(dimension: int) -> HypothesisSet:
    return HypothesisSet(
        name="balls",
        label=_("Balls"),
        short_label=_("Balls, d = {d}").format(d=dimension),
        group=Group.ANY_DIMENSION,
        sketch=(regular(24, 0.8), regular(12, 0.2) + np.array([-0.3, 0.3])),
        member=_("a ball"),
        shown=_("This ball holds the +1 points and no others."),
        theory=_lifted_theory(dimension),
        possible=_LIFTED.possible,
        witness=INTERVALS.witness if dimension == 1 else _ball,
        proof=_ball_proof,
        dimension=dimension,
        stretchable=False,
        with_dimension=_balls,
    )


BALLS = _balls(2)
