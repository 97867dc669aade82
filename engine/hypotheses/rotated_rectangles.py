"""Rectangles at any tilt."""

import numpy as np

from engine.core.arrays import Bools
from engine.core.language import _
from engine.hypotheses.base import Batch, Labelled, Sample, Witness
from engine.hypotheses.polygon_shape import (
    COMPASS,
    ROUND,
    WHOLE_COMPASS,
    Polygon,
    clearances,
    enclosing,
    left,
    outermost,
)
from engine.hypotheses.polygons import convex_shape, directions_of
from engine.hypotheses.shapes import NOTHING
from engine.hypotheses.theory import Theory
from engine.maths.geometry.exact import Point, Points, dot
from engine.maths.labellings import spans, table_of


def _tilts(sample: Sample) -> Points:
    """A direction in each cell of a quarter turn, where a rectangle meets no pair square on."""
    directions = directions_of(sample, quarter_turns=True)
    return [directions.within(cell) for cell in range(len(directions.normals) // 4)]


def _possible_rectangles(sample: Sample) -> Bools:
    table = table_of([0], len(sample))
    for way in sample.kept(_tilts):
        along, across = (spans([dot(each, p) for p in sample.points]) for each in (way, left(way)))
        table[along[:, None] & across] = True
    return table


def _roomy_tilts(batch: Batch) -> Points:
    """For each labelling, the tilt with the widest margin in floats, and then the smallest."""
    shape = (len(batch.masks), -1, 4, ROUND // 4)
    beyond = clearances(batch).reshape(shape).max(axis=2)
    margins = beyond.min(axis=1, initial=0.4, where=batch.signs[:, :, None] < 0)
    perimeters = outermost(batch, batch.window.placed @ COMPASS.T).reshape(shape).sum(axis=(1, 2))
    return [WHOLE_COMPASS[best] for best in (margins - 0.01 * perimeters).argmax(axis=1).tolist()]


def _rectangle(given: Labelled) -> Witness:
    """At a roomy tilt, or else at any that works."""
    if not given.positive:
        return NOTHING
    best = given.share_of(_roomy_tilts)

    def tilted(way: Point) -> Polygon | None:
        return enclosing(given, [way, left(way), left(left(way)), (way[1], -way[0])], True)

    return tilted(best) or next(filter(None, map(tilted, given.sample.kept(_tilts))))


ROTATED_RECTANGLES = convex_shape(
    name="rotated-rectangles",
    label=_("Rotated rectangles"),
    short_label=_("Rotated rect."),
    sketch=(np.array([(0.45, 0.8), (-0.9, -0.1), (-0.45, -0.8), (0.9, 0.1)]),),
    member=_("a rotated rectangle"),
    shown=_("This rectangle holds the +1 points and no others."),
    theory=Theory(7, _("That no 8 points are shattered is a known result, with no short proof.")),
    possible=_possible_rectangles,
    witness=_rectangle,
    exhausted=_("every tilt was tried, and no rectangle labels {everyone} this way."),
    stretchable=False,
)
