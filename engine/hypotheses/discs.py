"""Discs in the plane."""

import math
from dataclasses import replace
from fractions import Fraction
from itertools import combinations, count, product
from math import comb
from typing import TypeAlias

import numpy as np

from engine.core.arrays import Bools, Matrix, Vector
from engine.core.language import _
from engine.hypotheses import proofs
from engine.hypotheses.balls import BALLS, Ball
from engine.hypotheses.base import Group, HypothesisSet, Labelled, Proof, Sample, Witness
from engine.hypotheses.lines import off_lines
from engine.hypotheses.picture import Figure, Window, regular
from engine.maths.geometry.exact import (
    ORIGIN,
    Point,
    Points,
    cotangent,
    dot,
    holds,
    hull,
    minus,
    ratio_bits,
    turn,
)
from engine.maths.labellings import mask_of, table_of

_FAR = 10**100  # times the size of the points: beyond every picture
_MOST_FLOAT_BITS = 400  # a centre further off than this could overflow a float
# Where centres are tried: shares of the way from the polygon's middle to its outline, and then of
# the way there from the mean of the +1 points.
_OUTWARD, _FROM_HOME = np.array([(0, 0.3, 0.6, 0.8, 0.9), (0, 0.1, 0.25, 0.5, 1)])[:, :, None]
_Triple: TypeAlias = tuple[int, int, int]


def _count(points: Points) -> int:
    """1 + N + C(N, 2) + for each pair, the distinct circles through it and an earlier point.

    The circles through a point form a plane in the space of all circles, and this counts the
    cells between those planes.
    """
    bits = ratio_bits(points)
    circles = sum(
        len({cotangent(a, b, point, bits) for point in points[:j] if turn(a, b, point)})
        for k, a in enumerate(points)
        for j, b in enumerate(points[:k])
    )
    return 1 + len(points) + comb(len(points), 2) + circles


def _possible(sample: Sample) -> Bools:
    """Slide a circle through each pair from one side to the other; the pair may be in or out."""
    points = sample.points
    found, bits = {0, (1 << len(points)) - 1}, ratio_bits(points)
    at = {place: mask_of(point == place for point in points) for place in points}
    for a, b in combinations(at, 2):
        inside, passed = 0, dict[int, int]()
        for point, mask in at.items():
            if side := turn(a, b, point):
                when = -cotangent(a, b, point, bits)
                passed[when] = passed.get(when, 0) | mask
            if side > 0 or (not side and point not in (a, b) and holds((a, b), point)):
                inside |= mask
        for change in [0, *(passed[when] for when in sorted(passed))]:
            inside ^= change
            found |= {inside, inside | at[a], inside | at[b], inside | at[a] | at[b]}
    return table_of(found, len(points))


def _circle_through(a: Point, b: Point, c: Point) -> Ball:
    u, v, area = minus(b, a), minus(c, a), 2 * turn(a, b, c)
    x = Fraction(dot(u, u) * v[1] - dot(v, v) * u[1], area)
    y = Fraction(dot(v, v) * u[0] - dot(u, u) * v[0], area)
    return Ball((a[0] + x, a[1] + y), x * x + y * y)


def _chords(proof: Proof, window: Window) -> Figure:
    figure = proofs.crossing_segments(proof, window)
    circle = _circle_through(proof.positive[0], proof.positive[1], proof.negative[0])
    return figure._replace(guide=circle.figure(window).regions[0], labelled_at=figure.negative[1:])


def _proof(given: Labelled) -> Proof | None:
    """A disc round a and c can shun the point that sees them widest on one side or on the other.

    It can shun both only if their angles add up to less than 180°: cot b + cot d > 0.
    """
    if proof := proofs.in_hull(given):
        return proof
    bits, negative = ratio_bits(given.sample.points), given.negative
    for a, c in combinations(hull(given.positive), 2):
        left = [(cotangent(a, c, q, bits), q) for q in negative if turn(a, c, q) > 0]
        right = [(cotangent(a, c, q, bits), q) for q in negative if turn(a, c, q) < 0]
        if left and right and min(left)[0] <= max(right)[0]:  # angles on the right are negative
            reason = _(
                "{plus_line} crosses {minus_line} and the angles at {minus} add up to 180° or"
                " more, so no disc can leave both out."
            )
            theirs = (min(left)[1], max(right)[1])
            return Proof("chords", (a, c), theirs, reason, _("in the disc"), _chords)
    return None


def _witness(given: Labelled) -> Witness:
    """Any centre will do that is nearer to every +1 point than to every −1 point.

    Those form a convex polygon. Floats pick a centre in it with a good margin, and if whole
    numbers do not bear that out, the mean of its corners serves.
    """
    positive, negative, room = given.positive, given.negative, given.window.room
    if not positive or max(given.window.stretch) > 1:  # that margin is wide in a stretched picture
        return BALLS.witness(given)
    home = positive[0]
    inner, outer = ([minus(point, home) for point in side] for side in (hull(positive), negative))
    size = math.ceil(room) + max(max(abs(x), abs(y)) for x, y in inner + outer)
    # Nearby centres first. Three points all but in a row have theirs very far away.
    reaches = (2**k for k in count())
    bits, corners = next(
        (k, found) for k in reaches if (found := _centres(inner, outer, size << k))
    )
    x, y = _roomiest(corners, inner, outer, room) if bits < _MOST_FLOAT_BITS else ORIGIN
    scale = 1
    near, far = _reaches(inner, outer, x, y, scale, size)
    if near >= far:
        scale = len(corners) * math.prod(w for _, _, w in corners)
        x, y = (sum(c[i] * scale // (c[2] * len(corners)) for c in corners) for i in (0, 1))
        near, far = _reaches(inner, outer, x, y, scale, size)
    squared = min(Fraction(near + far, 2), (math.isqrt(near) + 1 + room * scale) ** 2)
    if near < (halfway := (math.isqrt(near) + math.isqrt(far)) ** 2 // 4) < squared:
        squared = Fraction(halfway)
    return Ball((home[0] + Fraction(x, scale), home[1] + Fraction(y, scale)), squared / scale**2)


def _reaches(
    inner: Points, outer: Points, x: int, y: int, scale: int, size: int
) -> tuple[int, int]:
    """Squared distances × scale² from (x, y) / scale: the farthest inner, the nearest outer.

    With no outer point, the second is far beyond the `size` of the picture.
    """
    ours, theirs = (
        [(px * scale - x) ** 2 + (py * scale - y) ** 2 for px, py in side]
        for side in (inner, outer)
    )
    return max(ours), min(theirs, default=_FAR * (max(ours) + size * size))


def _meet(one: _Triple, other: _Triple) -> _Triple:
    (a, b, c), (d, e, f) = one, other
    return (b * f - c * e, c * d - a * f, a * e - b * d)


def _centres(inner: Points, outer: Points, reach: int) -> list[_Triple]:
    """The corners (x w, y w, w) of the polygon of centres within a square; none if it is empty.

    It is kept as its sides a x + b y + c > 0, anticlockwise, so that numbers never grow.
    """
    sides = [(0, 1, reach), (-1, 0, reach), (0, -1, reach), (1, 0, reach)]
    corners = [_meet(sides[i - 1], sides[i]) for i in range(4)]  # each begins its side
    for p, q in product(inner, outer):
        a, b, c = 2 * (p[0] - q[0]), 2 * (p[1] - q[1]), dot(q, q) - dot(p, p)
        levels = [a * x + b * y + c * w for x, y, w in corners]
        if min(levels) >= 0:
            continue
        if max(levels) <= 0:
            return []
        kept = []
        for side, begins, ends in zip(sides, levels, levels[1:] + levels[:1], strict=True):
            if begins > 0 or ends > 0:
                kept += [side] if ends > 0 else [side, (a, b, c)]
        sides = kept
        corners = [_meet(sides[i - 1], sides[i]) for i in range(len(sides))]
    return corners


def _roomiest(corners: list[_Triple], inner: Points, outer: Points, room: Fraction) -> Point:
    """Among some centres across the polygon, one with a wide margin and a small radius."""
    unit = math.ceil(room)
    ends = [complex(x / (w * unit), y / (w * unit)) for x, y, w in corners]
    ends += [(one + other) / 2 for one, other in zip(ends, ends[-1:] + ends[:-1], strict=True)]
    points = [complex(x / unit, y / unit) for x, y in (*inner, *outer)]
    middle, home = sum(ends) / len(ends), sum(points[: len(inner)]) / len(inner)
    inside = middle + _OUTWARD * (np.array(ends) - middle)
    centres = (home + _FROM_HOME * (inside.ravel() - home)).ravel()
    apart = abs(centres - np.array(points)[:, None])
    near, far = apart[: len(inner)].max(axis=0), apart[len(inner) :].min(axis=0, initial=np.inf)
    best = complex(centres[(np.minimum(far - near, 2) / (near + 8)).argmax()])
    return (_times(best.real, unit), _times(best.imag, unit))


def _times(share: float, unit: int) -> int:
    top, bottom = share.as_integer_ratio()
    return (2 * top * unit + bottom) // (2 * bottom)


def _off_circles(spots: Matrix, others: Matrix) -> Vector:
    """How far each spot is from the nearest circle through three of the other points."""
    triples = np.array(list(combinations(others @ [1, 1j], 3))).reshape(-1, 3).T
    u, v = triples[1:] - triples[0]
    with np.errstate(all="ignore"):  # three in a row have no circle
        centres = (abs(u) ** 2 * v - abs(v) ** 2 * u) / (2j * (u.conj() * v).imag)
        off = abs(abs((spots @ [1, 1j])[:, None] - triples[0] - centres) - abs(centres))
    return np.asarray(np.fmin.reduce(off, axis=1, initial=1))


DISCS = HypothesisSet(
    name="discs",
    label=_("Discs"),
    group=Group.SHAPES,
    sketch=(regular(24, 0.65) + 0.15,),
    member=_("a disc"),
    shown=_("This disc holds the +1 points and no others."),
    theory=replace(
        BALLS.theory,
        worked=lambda n: f"C(N, 3) + C(N, 2) + N + 1 = {comb(n, 3):,} + {comb(n, 2)} + {n} + 1",
    ),
    possible=_possible,
    witness=_witness,
    proof=_proof,
    count=_count,
    most_points=100,
    stretchable=False,
    clearance=lambda spots, others: np.minimum(
        _off_circles(spots, others), off_lines(spots, others)
    ),
)
