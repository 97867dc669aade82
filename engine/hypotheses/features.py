"""Perceptrons on features of the points: planes in any number of dimensions, and conics."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, lru_cache
from typing import Any, NamedTuple

import numpy as np

from engine.core.arrays import Bools, Floats, Vector
from engine.core.language import _
from engine.hypotheses.base import (
    Batch,
    Group,
    HypothesisSet,
    Labelled,
    Proof,
    Sample,
    Witness,
    marked,
)
from engine.hypotheses.intervals import either_way
from engine.hypotheses.lines import off_lines
from engine.hypotheses.picture import Exact, Figure, Window, where_positive
from engine.hypotheses.shapes import HalfSpace, inner
from engine.hypotheses.theory import like_cover
from engine.maths.geometry.dependences import (
    Dependences,
    Rows,
    dependences,
    roomy_weights,
    separating_weights,
)
from engine.maths.geometry.exact import Point

Draw = Callable[[Proof, Window], Figure]


def with_forced(rows: Rows, forced: float) -> Rows:
    """A weight is held positive by one more +1 row, which has only that feature: the last."""
    return [*rows, [0] * (len(rows[0]) - 1) + [1]] if forced and rows else rows


def possible_by(found: Dependences, points: int) -> Bools:
    return found.possible()[-(1 << points) :]


def dependence(
    found: Dependences, given: Labelled, reason: str, clash: str, draw: Draw
) -> Proof | None:
    points = len(given.sample)
    weights = found.against(given.mask | (1 << found.rows) - (1 << points))
    if not weights:
        return None
    rows = sorted((row for row in weights if row < points), key=lambda row: -given.signs[row])
    shares = tuple(weights[row] for row in rows)
    return Proof("dependence", *given.sides_of(rows), reason, clash, draw, weights=shares)


class Features(NamedTuple):
    """The points' features, and after them any row that holds a weight positive."""

    rows: Rows
    floats: Floats  # in units that suit the eye: each column is divided by its scale
    scales: Sequence[Exact]


def features_of(rows: Rows, floats: Floats, scales: Sequence[Exact], forced: float) -> Features:
    extra = forced * np.eye(floats.shape[1])[floats.shape[1] - bool(forced) :]
    return Features(with_forced(rows, forced), np.vstack([floats, extra]), scales)


def _roomy(batch: Batch, work: Callable[..., Features], *args: Hashable) -> list[Vector | None]:
    floats = batch.sample.kept(work, *args).floats
    signs = np.ones((len(batch.masks), len(floats)), np.intp)
    signs[:, : len(batch.sample)] = batch.signs
    return roomy_weights(floats, signs)


def weights_for(given: Labelled, work: Callable[..., Features], *args: Hashable) -> list[int]:
    """Weights that make a possible labelling, on the features `work(sample, *args)`."""
    rows, floats, scales = given.sample.kept(work, *args)
    signs = given.signs + [1] * (len(rows) - len(given.sample))
    return separating_weights(rows, signs, floats, scales, given.share_of(_roomy, work, *args))


@dataclass(frozen=True)
class Perceptron:
    """On polynomial features. They are given the number 1 too, and are all of one degree in that
    and the coordinates. Moving the origin must leave the set the same."""

    features: Callable[[Any, Any], list[Any]]
    forced: float = 0  # if set, the last weight must be positive: at least the margin over this

    def _dependences(self, sample: Sample) -> Dependences:
        moved = ([x - o for x, o in zip(p, sample.points[0], strict=True)] for p in sample.points)
        return dependences(with_forced([self.features(x, 1) for x in moved], self.forced))

    def possible(self, sample: Sample) -> Bools:
        return possible_by(sample.kept(self._dependences), len(sample))

    def proof(self, given: Labelled, reason: str, clash: str, draw: Draw) -> Proof | None:
        return dependence(given.sample.kept(self._dependences), given, reason, clash, draw)

    def _about(self, sample: Sample, window: Window) -> Features:
        moved = ([x - o for x, o in zip(p, window.centre, strict=True)] for p in sample.points)
        rows = [self.features(x, window.size) for x in moved]
        scales = [max(abs(x) for x in column) or rows[0][0] for column in zip(*rows, strict=True)]
        if max(window.stretch) == 1:
            scales = [rows[0][0]] * len(scales)
        floats = np.array(
            [[x / scale for x, scale in zip(row, scales, strict=True)] for row in rows]
        )
        return features_of(rows, floats, scales, self.forced)

    def weights(self, given: Labelled) -> list[int]:
        """For the features of (x − the window's centre), with the window's size for 1."""
        if not len(given.sample):
            return self.features([0] * len(given.window.centre), 1)
        return weights_for(given, self._about, given.window)


def meeting_hulls(proof: Proof, window: Window) -> Figure:
    ours, theirs = window.place(proof.positive), window.place(proof.negative)
    total = sum(proof.weights[: len(ours)])
    spot = np.array([[each / total for each in proof.weights[: len(ours)]]]) @ ours
    at_points = min(len(ours), len(theirs)) == 1
    return Figure(positive=ours, negative=theirs, spot=spot, at_points=at_points)


_AFFINE = Perceptron(lambda x, one: [one, *x])


def _plane(given: Labelled) -> Witness:
    window = given.window
    if not (given.positive and given.negative):
        axis, way = len(window.centre) - 1, 1 if given.positive else -1
        lowest = min((point[axis] for point in given.sample.points), default=0)
        normal = tuple(way * (each == axis) for each in range(len(window.centre)))
        return HalfSpace(normal, way * (lowest - window.room / 2))
    bias, *weights = _AFFINE.weights(given)
    return HalfSpace(tuple(weights), Fraction(inner(weights, window.centre) - bias * window.size))


def _plane_proof(given: Labelled) -> Proof | None:
    reason = _("the hulls of {plus_line} and {minus_line} meet, so no plane separates them.")
    proof = _AFFINE.proof(given, reason, _("inside both hulls"), meeting_hulls)
    sizes = proof and (len(proof.positive), len(proof.negative))
    if proof and sizes == (2, 3):
        pierces = _(
            "the segment {plus_line} pierces the triangle {minus_line}, so no plane separates them."
        )
        return proof._replace(reason=pierces)
    if proof and sizes == (3, 2):
        pierces = _(
            "the segment {minus_line} pierces the triangle {plus_line}, so no plane separates them."
        )
        return proof._replace(reason=pierces)
    return proof


@cache
def _planes(dimension: int) -> HypothesisSet:
    radon = _("Any {points} points split into two groups whose hulls meet (Radon's theorem).")
    return HypothesisSet(
        name="planes",
        label=_("Planes (d-input perceptron)"),
        short_label=_("Planes, d = {d}").format(d=dimension),
        group=Group.ANY_DIMENSION,
        sketch=(np.array([(-0.95, -0.6), (0.35, -0.3), (0.95, 0.6), (-0.35, 0.3)]),),
        member=_("a plane"),
        shown=_("This plane makes the labelling on show."),
        theory=like_cover(dimension + 1, radon.format(points=dimension + 2)),
        possible=_AFFINE.possible,
        witness=either_way if dimension == 1 else _plane,
        proof=_plane_proof,
        dimension=dimension,
        symmetric=True,
        with_dimension=_planes,
    )


PLANES = _planes(2)


def _quadratic(at: Any, one: Any) -> list[Any]:
    x, y = at
    return [one * one, one * x, one * y, x * x, x * y, y * y]


_QUADRATIC = Perceptron(_quadratic)


class Conic(NamedTuple):
    """The sign of a quadratic in (x − origin) / size."""

    weights: Sequence[int]
    origin: Point
    size: int

    def level(self, point: Point) -> int:
        at = (point[0] - self.origin[0], point[1] - self.origin[1])
        return inner(self.weights, _quadratic(at, self.size))

    def figure(self, window: Window) -> Figure:
        """Opposite labellings have opposite weights, and so share one curve."""
        weights, opposite = tuple(self.weights), tuple(-w for w in self.weights)
        figure = _positive_part(max(weights, opposite), self.origin, window)
        return figure._replace(inverted=weights < opposite)

    def handles(self, window: Window) -> list[Point]:
        """Its origin, which slides it, and a place that its curve is made to pass through."""
        edge = np.vstack([*self.figure(window).outlines, [(1.0, 1.0)]])
        apart = np.hypot(*(edge - window.place([self.origin])).T)
        return [self.origin, window.point_at(edge[np.abs(apart - 0.6).argmin()])]

    def moved(self, handle: int, to: Point, window: Window) -> Witness:
        if handle == 0:
            return self._replace(origin=to)
        bias = self.weights[0] - self.level(to) // self.size**2
        return self._replace(weights=[bias, *self.weights[1:]])


@lru_cache(maxsize=32)
def _positive_part(weights: tuple[int, ...], origin: Point, window: Window) -> Figure:
    sx, sy = window.stretch
    shrunk = [w * by for w, by in zip(weights, _quadratic((sy, sx), sx * sy), strict=True)]
    largest = max(map(abs, shrunk)) or 1
    a, b, c, d, e, f = (w / largest for w in shrunk)
    ((left, bottom),) = window.place([origin]).tolist()

    def field(x: Floats, y: Floats) -> Floats:
        x, y = x - left, y - bottom
        return np.asarray(a + x * (b + d * x) + y * (c + f * y + e * x))

    return where_positive(field, window, 61)


SUMS_AGREE = _(
    "a weighted sum of the features of {plus} equals one of {minus}, so h cannot be positive on the"
    " first and negative on the second."
)
CONICS = HypothesisSet(
    name="conics",
    label=_("Conics (quadratic perceptron)"),
    short_label=_("Conics"),
    group=Group.PERCEPTRONS,
    sketch=(np.array([(x, 2.3 * x * x - 0.8) for x in np.linspace(-0.88, 0.88, 15)]),),
    member=_("a conic"),
    shown=_("The sign of this quadratic in x and y makes the labelling."),
    theory=like_cover(6),
    possible=_QUADRATIC.possible,
    witness=lambda given: Conic(_QUADRATIC.weights(given), given.window.centre, given.window.size),
    proof=lambda given: _QUADRATIC.proof(given, SUMS_AGREE, _("these already fail"), marked),
    symmetric=True,
    clearance=off_lines,
)
