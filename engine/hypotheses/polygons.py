"""Triangles and convex polygons.

The order of the points along a direction changes only where it meets the normal of a pair. So one
direction between each two of those stands for all, and a polygon is a choice among them.
"""

from functools import cache, partial
from itertools import combinations, pairwise
from typing import Any, NamedTuple

import numpy as np

from engine.core.arrays import Bools, Ints, Matrix
from engine.core.language import _
from engine.hypotheses import proofs
from engine.hypotheses.base import Batch, Group, HypothesisSet, Labelled, Proof, Sample, Witness
from engine.hypotheses.convex_sets import hull_edges
from engine.hypotheses.lines import off_lines
from engine.hypotheses.picture import Figure, Window, regular
from engine.hypotheses.polygon_shape import (
    ROUND,
    WHOLE_COMPASS,
    clearances,
    enclosing,
    left,
)
from engine.hypotheses.shapes import NOTHING
from engine.hypotheses.theory import Theory
from engine.maths.geometry.exact import ORIGIN, Point, Points, bearing, hull, minus, ratio_bits
from engine.maths.geometry.piercing import narrowed, pierced

# Margins in the picture's units, and the widest turns from side to side, from best to worst.
_MARGINS, _TURNS = np.array(
    [(0.3, 25), (0.2, 26), (0.13, 27), (0.08, 28), (0.05, 30), (0.025, 32), (0.01, 34), (0.001, 35)]
).T


class Directions(NamedTuple):
    """The normals of the pairs, anticlockwise. Cell i lies between normal i and the next."""

    normals: Points
    first: Ints  # (p, q): the first of the half turn of cells along which q lies beyond p
    apart: Bools  # (p, q): they are at different places

    def within(self, cell: int, nudge: int = 0) -> Point:
        """A direction inside a cell, and a little later for a greater nudge."""
        a, b = (self.normals[each % len(self.normals)] for each in (cell, cell + 1))
        shares = [abs(x) + abs(y) for x, y in (b, a)]
        early, late = (16 - nudge) * shares[0], (16 + nudge) * shares[1]
        return (early * a[0] + late * b[0], early * a[1] + late * b[1])


def directions_of(sample: Sample, quarter_turns: bool = False) -> Directions:
    points, bits = sample.points, ratio_bits([*sample.points, ORIGIN, (1, 1)])
    found, keys = {}, {}
    ways = {(p, q): minus(points[q], points[p]) for p, q in combinations(range(len(points)), 2)}
    for pair, way in [((-1, -1), (1, 0)), ((-1, -1), (0, 1)), *ways.items()]:
        turns = (left(way), (way[1], -way[0]), way, (-way[0], -way[1]))
        for side, normal in enumerate(turns[: 4 if quarter_turns else 2] if any(way) else ()):
            found[key := bearing(normal[0], normal[1], bits)] = normal
            if side < 2:
                keys[pair if side else pair[::-1]] = key
    number = {key: index for index, key in enumerate(sorted(found))}
    first, apart = np.zeros((2, len(points), len(points)), np.intp)
    for pair, key in keys.items():
        if pair[0] >= 0:
            first[pair], apart[pair] = number[key], 1
    return Directions([found[key] for key in number], first, apart > 0)


def _arcs(directions: Directions) -> tuple[Any, Any]:
    """(masks, points): the first cell, and how many, along which a point is beyond a mask."""
    points, cells = len(directions.first), len(directions.normals)
    first, length = np.zeros((2, 1 << points, points), np.int16)
    for p, half in enumerate(directions.first.astype(np.int16)):
        old, new = slice(1 << p), slice(1 << p, 2 << p)
        first[0], length[0] = half, cells // 2
        first[new], length[new] = narrowed(first[old], length[old], half, cells)
        length[new] *= directions.apart[p]
    return first, length


def _possible(sides: int, sample: Sample) -> Bools:
    """Each −1 point allows an arc of normals. The sides' normals must pierce all those arcs, and
    leave no gap of half a turn, or the polygon would not close."""
    directions, masks = sample.kept(directions_of), np.arange(1 << len(sample))
    (first, length), cells = sample.kept(_all_arcs), len(directions.normals)
    wanted = masks[:, None] >> np.arange(len(sample)) & 1 == 0
    table = np.asarray(((length > 0) | ~wanted).all(axis=1))  # as for convex sets
    doubted = np.flatnonzero(table & (wanted.sum(axis=1) >= sides) & (masks > 0))
    for some in np.array_split(doubted, 1 + len(doubted) // 2048):
        stops = pierced(first[some], length[some], wanted[some], cells, cells // 2, sides)
        table[some] = (stops[-1] - stops[0] >= cells).any(axis=1)
    table[0] = True
    return table


def _all_arcs(sample: Sample) -> tuple[Any, Any]:
    return _arcs(sample.kept(directions_of))


def _spread(stops: list[int], cells: int, sides: int) -> list[int]:
    """The stops within one turn, with the widest gaps halved until there are enough."""
    stops = [stop for stop in stops if stop < stops[0] + cells]
    while len(stops) < sides:
        before, after = max(
            pairwise([*stops, stops[0] + cells]), key=lambda ends: ends[1] - ends[0]
        )
        stops = sorted([*stops, (before + after) // 2])
    return stops


def _roomy_normals(batch: Batch, sides: int) -> list[Points | None]:
    beyond = clearances(batch)[:, None] > _MARGINS[:, None, None]
    beyond = beyond.reshape(-1, *beyond.shape[2:])  # (labellings × margins, points, directions)
    first, length = (beyond & ~np.roll(beyond, 1, axis=2)).argmax(axis=2), beyond.sum(axis=2)
    wanted = (batch.signs < 0).repeat(len(_MARGINS), axis=0)
    widest = np.tile(_TURNS.astype(np.intp), len(batch.masks))[:, None]
    stops = np.array(pierced(first, length, wanted, ROUND, widest, sides))
    clear = ((length > 0) | ~wanted).all(axis=1, keepdims=True)
    closes = ((stops[-1] - stops[0] >= ROUND) & wanted & clear).reshape(len(batch.masks), -1)
    best = stops.reshape(-1, *closes.shape)[:, np.arange(len(closes)), closes.argmax(axis=1)]
    return [
        [WHOLE_COMPASS[stop % ROUND] for stop in _spread(walk, ROUND, sides)] if closed else None
        for walk, closed in zip(best.T.tolist(), closes.any(axis=1).tolist(), strict=True)
    ]


def _exact_normals(given: Labelled, sides: int) -> Points:
    directions, (first, length) = given.sample.kept(directions_of), given.sample.kept(_all_arcs)
    cells, wanted, row = len(directions.normals), np.array(given.signs) < 0, [given.mask]
    found = pierced(first[row], length[row], wanted[None], cells, cells // 2, sides)
    start = int((found[-1] - found[0] >= cells).argmax())
    stops = _spread([int(each[0, start]) for each in found], cells, 0)
    if len(stops) == 2:  # a strip, which a second side along the first cell closes
        return [directions.within(*each) for each in ((stops[0], 8), (stops[1], 0), (stops[0], -8))]
    # Sides in opposite cells must lean toward each other.
    wide = [after - stop == cells // 2 for stop, after in pairwise([*stops, stops[0] + cells])]
    return [directions.within(stop, 8 * (wide[i] - wide[i - 1])) for i, stop in enumerate(stops)]


def _polygon(sides: int, given: Labelled) -> Witness:
    if not given.positive:
        return NOTHING
    if not given.negative:
        normals: Points | None = [
            WHOLE_COMPASS[(54 + ROUND * i // sides) % ROUND] for i in range(sides)
        ]
    else:
        normals = given.share_of(_roomy_normals, sides)
    found = (normals and enclosing(given, normals)) or enclosing(
        given, _exact_normals(given, sides)
    )
    assert found
    return found


def _ringed(proof: Proof, window: Window) -> Figure:
    return Figure(positive=window.place(proof.positive), spot=window.place(proof.negative))


def _too_few_sides(sides: int, given: Labelled) -> Proof | None:
    """One more −1 point than there are sides, and no two of their arcs share a direction."""
    if proof := proofs.in_hull(given):
        return proof
    first, length = (each[given.mask] for each in given.sample.kept(_all_arcs))
    cells = len(given.sample.kept(directions_of).normals)
    overlap = (first - first[:, None]) % cells < length[:, None]
    clash = (overlap | overlap.T).tolist()
    groups: list[tuple[int, ...]] = [()]
    for q in (i for i, sign in enumerate(given.signs) if sign < 0):
        groups += [(*group, q) for group in groups if not any(clash[q][other] for other in group)]
    if len(largest := max(groups, key=len)) <= sides:
        return None
    reason = _("the +1 points' hull lies between any two of {minus}, so each needs its own side.")
    theirs = given.sides_of(largest[: sides + 1])[1]
    clash_label = _("these need {n} sides").format(n=sides + 1)
    return Proof("own sides", tuple(hull(given.positive)), theirs, reason, clash_label, _ringed)


def _on_a_circle(n: int) -> Matrix:
    return regular(n, 0.85, 90)


convex_shape = partial(
    HypothesisSet,
    group=Group.SHAPES,
    proof=proofs.in_hull,
    clearance=off_lines,
    guides=hull_edges,
    promising=_on_a_circle,
)


def _with_sides(sides: int) -> Any:
    why = _(
        "Of {points} points, one is inside the others' hull, or alternate labels round the hull"
        " need {more} sides."
    )
    return partial(
        convex_shape,
        theory=Theory(2 * sides + 1, why.format(points=2 * sides + 2, more=sides + 1)),
        possible=partial(_possible, sides),
        witness=partial(_polygon, sides),
        proof=partial(_too_few_sides, sides),
        exhausted=_(
            "sides were tried in every direction, and {member} cannot label {everyone} so."
        ),
    )


@cache
def _polygons(sides: int) -> HypothesisSet:
    made: HypothesisSet = _with_sides(sides)(
        name="polygons",
        label=_("Convex polygons"),
        short_label=_("{n}-gons").format(n=sides),
        sketch=(regular(5, 0.85, 90),),
        member=_("a convex {n}-gon").format(n=sides),
        shown=_("This polygon holds the +1 points and no others."),
        with_order=_polygons,
        least_order=3,
    )
    return made


POLYGONS = _polygons(3)
TRIANGLES: HypothesisSet = _with_sides(3)(
    name="triangles",
    label=_("Triangles"),
    sketch=(regular(3, 0.95, 90) - (0, 0.2),),
    member=_("a triangle"),
    shown=_("This triangle holds the +1 points and no others."),
)
