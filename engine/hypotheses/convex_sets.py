"""All convex sets in the plane."""

import math
from collections import defaultdict
from fractions import Fraction
from itertools import combinations, pairwise, permutations
from typing import NamedTuple

import numpy as np

from engine.core.arrays import Bools, Matrix
from engine.core.language import _
from engine.hypotheses import proofs
from engine.hypotheses.base import Group, HypothesisSet, Labelled, Sample, Witness
from engine.hypotheses.lines import off_lines
from engine.hypotheses.picture import Exact, Figure, Window, regular
from engine.hypotheses.shapes import NOTHING
from engine.hypotheses.theory import Theory
from engine.maths.geometry.decimals import on_grid
from engine.maths.geometry.exact import (
    Point,
    Points,
    bearing,
    dot,
    holds,
    hull,
    minus,
    ratio_bits,
    turn,
)
from engine.maths.geometry.separation import separate
from engine.maths.labellings import mask_of, spread_upward

_ALONG_AN_ARC = np.array([np.ones(7), np.linspace(0, 1, 7)])  # from its start and its turn


class Blob(NamedTuple):
    """+1 within the radius of the hull of some corners, which may be a segment or a point."""

    corners: Points
    radius: Fraction

    def level(self, point: Point) -> Exact:
        normal, ((p, _q), *_rest) = separate(self.corners, [point])
        away = Fraction(dot(normal, minus(p, point)) ** 2, dot(normal, normal)) if normal else 0
        return self.radius**2 - away

    def figure(self, window: Window) -> Figure:
        corners, stretch = hull(self.corners), np.array(window.stretch, dtype=float)
        placed, rim = window.place(corners), float(self.radius / window.size) * stretch
        if len(placed) == 1:
            return Figure((placed + rim * regular(32),))
        # An arc at each corner, between its edges' normals.
        around = pairwise((placed / stretch)[[-1, *range(len(placed)), 0]].tolist())
        normals = [math.atan2(x - u, v - y) for (x, y), (u, v) in around]
        angles = np.array([(a, (b - a) % math.tau) for a, b in pairwise(normals)]) @ _ALONG_AN_ARC
        arcs = placed[:, None] + rim * np.exp(1j * angles)[..., None].view(float)
        return Figure((arcs.reshape(-1, 2),))

    def handles(self, window: Window) -> Points:
        return self.corners

    def moved(self, handle: int, to: Point, window: Window) -> Witness:
        return Blob([*self.corners[:handle], to, *self.corners[handle + 1 :]], self.radius)


def _count(points: Points) -> int:
    """One for each hull: none, a point, a segment or a convex polygon.

    A hull is a closed walk whose edges turn strictly left, once round. So take all edges in the
    order of their direction, and count the walks from each point back to itself.
    """
    edges, bits = defaultdict(list), ratio_bits(points)
    for (i, a), (j, b) in permutations(enumerate(points), 2):
        edges[bearing(b[0] - a[0], b[1] - a[1], bits)].append((i, j))
    # walks[j] packs the number of walks to j from every start, each under 4^N, into one integer.
    width = 2 * len(points) + 1
    walks = [1 << width * start for start in range(len(points))]
    for direction in sorted(edges):
        for end, more in [(j, walks[i]) for i, j in edges[direction]]:
            walks[end] += more
    return 1 + sum((packed >> width * i) % (1 << width) for i, packed in enumerate(walks))


def _possible(sample: Sample) -> Bools:
    """Those that take in every point on a segment, or in a triangle, of their own points."""
    points, n = sample.points, len(sample)
    left = {
        (i, j): mask_of(turn(points[i], points[j], point) > 0 for point in points)
        for i, j in permutations(range(n), 2)
    }
    forced = np.zeros(1 << n, np.intp)
    for i, a in enumerate(points):
        for j, b in enumerate(points[: i + 1]):
            forced[1 << i | 1 << j] = mask_of(holds((a, b), point) for point in points)
    for i, j, k in combinations(range(n), 3):
        inside = left[i, j] & left[j, k] & left[k, i] | left[j, i] & left[k, j] & left[i, k]
        forced[1 << i | 1 << j | 1 << k] = inside
    # A set forces all that its subsets force.
    return np.asarray(spread_upward(forced) == np.arange(1 << n))


def _witness(given: Labelled) -> Witness:
    """The hull, grown halfway to the nearest −1 point."""
    if not given.positive:
        return NOTHING
    corners, radius = hull(given.positive), given.window.room
    (left, bottom), (right, top) = proofs.bounding_box(corners)
    for q in given.negative:
        if max(left - q[0], q[0] - right, bottom - q[1], q[1] - top) > 3 * math.ceil(radius):
            continue  # too far off to matter
        normal, ((p, _q), *_rest) = separate(corners, [q])
        assert normal
        length = math.isqrt(dot(normal, normal) << 64) + 1  # × 2³², and never too short
        radius = min(radius, Fraction(dot(normal, minus(p, q)) << 31, length))
    return Blob(corners, radius)


def hull_edges(points: Matrix) -> tuple[Matrix, Matrix]:
    grid = on_grid(points)
    corners = grid.real(hull(grid.points))
    return corners, np.roll(corners, 1, axis=0)


CONVEX_SETS = HypothesisSet(
    name="convex-sets",
    label=_("Convex sets"),
    group=Group.SHAPES,
    sketch=(regular(20, 0.7) @ np.array([(1.15, 0.35), (-0.1, 0.8)]),),
    member=_("a convex set"),
    shown=_("This convex set holds the +1 points and no others."),
    theory=Theory(None, _("Any number of points on a circle can be shattered.")),
    possible=_possible,
    witness=_witness,
    proof=proofs.in_hull,
    count=_count,
    most_points=100,
    clearance=off_lines,
    guides=hull_edges,
)
