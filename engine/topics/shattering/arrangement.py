"""Some points and a hypothesis set, with all that can be said of their labellings.

Here a labelling is a whole number whose bit i is set when point i is −1, so that 0 is all +1.
"""

import copy
import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

import numpy as np

from engine.core.arrays import Bools, Ints, Matrix
from engine.core.points import Data
from engine.hypotheses.base import (
    MOST_LISTED,
    Batch,
    HypothesisSet,
    Labelled,
    Proof,
    Sample,
    Witness,
)
from engine.hypotheses.picture import Figure, Window
from engine.maths.geometry.decimals import as_written, denoised
from engine.maths.geometry.exact import Point, extent
from engine.topics.shattering import rule

_UNEVEN = 5  # axes whose ranges differ more than this are stretched to match
_UNEVEN_RIGID = 20  # a disc should stay round for as long as the points can be told apart
_LEAST_EXTENT = 10**9  # in whole numbers, so that rounding a centre or a margin never shows
_PIXEL = 0.002  # in the picture's units
_MOST_KEPT = 256
_TILE_DETAIL = 0.35
MOST_DRAWN_DIMENSIONS = 3


def labelling_of(negative: Bools) -> int:
    return int.from_bytes(np.packbits(negative, bitorder="little").tobytes(), "little")


def negatives(labelling: int, points: int) -> Bools:
    packed = np.frombuffer(labelling.to_bytes(points // 8 + 1, "little"), np.uint8)
    return np.unpackbits(packed, count=points, bitorder="little").astype(bool)


@dataclass(frozen=True, eq=False)
class Verdict:
    labelling: int
    negative: Bools
    answer: Witness | Proof | None  # None if a search has not found it
    figure: Figure  # for a tile

    @property
    def proof(self) -> Proof | None:
        return self.answer if isinstance(self.answer, Proof) else None

    @property
    def witness(self) -> Witness | None:
        return None if isinstance(self.answer, Proof) else self.answer


def _bounds(hypotheses: HypothesisSet, data: Data) -> Matrix:
    """(columns, 2): the ends of the axes."""
    columns = max(2, hypotheses.dimension)
    bounds = np.array([*data.bounds[: hypotheses.dimension], *[(-1, 1)] * columns][:columns], float)
    if hypotheses.dimension == 1:
        bounds[1] *= np.ptp(bounds[0]) / 2
    if columns > 2 and len(data):  # nothing there widens its axes by itself
        values = hypotheses.columns_of(data.values)
        bounds[:, 0] = np.minimum(bounds[:, 0], values.min(axis=0))
        bounds[:, 1] = np.maximum(bounds[:, 1], values.max(axis=0))
    if hypotheses.about_origin:
        # Points that are far from 0 need room beyond them on the longer axis, too.
        far = np.maximum(np.abs(bounds).max(axis=1), 1.12 * abs(bounds.mean(axis=1)))
        bounds = np.column_stack([-far, far])
    return bounds


class Arrangement:
    """Counts at once; works out the verdict on a labelling when it is first asked for.

    Columns of very different ranges are stretched to match, so that a margin that is wide in
    numbers is wide in the picture. Where that would change a verdict, as for discs, only the
    picture is stretched, and not the points.
    """

    def __init__(self, hypotheses: HypothesisSet, data: Data) -> None:
        self.hypotheses, self.dimension = hypotheses, hypotheses.dimension
        given, rigid = hypotheses.columns_of(data.values), not hypotheses.stretchable
        self.values = denoised(given)  # as they are counted
        self.rounded = bool((self.values != given).any())
        grid = as_written(self.values)
        self.labellings = rule.labellings(len(given))
        self.bounds = _bounds(hypotheses, data)
        ranges = [Fraction(each or 1) for each in np.ptp(self.bounds, axis=1).tolist()]
        self.even = max(ranges) <= (_UNEVEN_RIGID if rigid else _UNEVEN) * min(ranges)
        stretch = tuple(1 if self.even else round(max(ranges) / each) for each in ranges)
        # Even the finest grid is halved, so that there is room between any two points.
        finer = 2 if extent(grid.points) >= _LEAST_EXTENT else _LEAST_EXTENT
        factors = [finer if rigid else finer * each for each in stretch]
        self.points = [tuple(x * by for x, by in zip(p, factors, strict=True)) for p in grid.points]
        self.sample = Sample(self.points, unit := grid.unit / finer)
        drawn = stretch if rigid else (1,) * len(stretch)
        centre, size = self._frame(max(ranges) / unit, drawn)
        self._origin = np.array(
            [x * grid.unit / by for x, by in zip(centre, factors, strict=True)], float
        )
        # The picture's unit, in the data's.
        self.scale = np.array([size * unit / each for each in stretch], dtype=float)
        reach = max(8.0, 2.5 * float(min(max(ranges) / unit / size, Fraction(400_000))))
        self.window = Window(self.points, centre, size, reach, drawn, self.place(self.bounds.T))
        self._tile_window = replace(self.window, detail=_TILE_DETAIL)
        self.placed = self.window.placed
        self._by_hand: Mapping[int, Witness] = {}
        self._recount()

    def _frame(self, axes: Fraction, stretch: Point) -> tuple[Point, int]:
        """The centre and size of a picture that the points fill. `axes` is the axes' length."""
        images = [tuple(-x for x in p) for p in self.points if self.hypotheses.about_origin]
        columns = list(zip(*self.points + images or [(0,) * len(stretch)], strict=True))
        centre = tuple((min(each) + max(each)) // 2 for each in columns)
        longer = max(
            (max(each) - min(each)) * by for each, by in zip(columns, stretch, strict=True)
        )
        return centre, longer // 2 or math.ceil(axes / 3)

    def _recount(self) -> None:
        self._verdicts: dict[int, Verdict] = {}
        vars(self).pop("possible", None)
        exact = self.hypotheses.exact
        self.count = self.hypotheses.count_of(self.sample) if exact else int(self.possible.sum())
        self.unfound = self.hypotheses.unfound(self.sample, self.count)

    def searched_further(self) -> "Arrangement":
        further, later = self.hypotheses.searched_further, copy.copy(self)
        later.hypotheses = further() if further else self.hypotheses
        later._recount()
        return later

    def knowing(self, labelling: int, witness: Witness) -> "Arrangement":
        """With a witness that a hand has found, if the search had not."""
        if self.hypotheses.exact or self.possible[labelling]:
            return self
        later = copy.copy(self)
        later._by_hand = {**self._by_hand, labelling: witness}
        later._recount()
        return later

    def __len__(self) -> int:
        return len(self.points)

    @property
    def shattered(self) -> bool:
        return rule.shattered(self.count, len(self))

    @property
    def listed(self) -> bool:
        return len(self) <= MOST_LISTED

    @cached_property
    def crowded(self) -> bool:
        """Whether two of a few points are at different places, yet within a pixel or so."""
        places = self.window.place(list(set(self.points)) if self.listed else [])
        return int((np.abs(places[:, None] - places).max(axis=2) < _PIXEL).sum()) > len(places)

    def real(self, placed: Matrix) -> Matrix:
        """Places in the picture, in the data's units."""
        return np.asarray(
            self._origin + placed.reshape(*placed.shape[:-1], len(self.scale)) * self.scale
        )

    def place(self, real: Matrix) -> Matrix:
        return np.asarray((real - self._origin) / self.scale)

    def figure_of(self, answer: Witness | Proof | None, small: bool = False) -> Figure:
        if answer is None or self.dimension > MOST_DRAWN_DIMENSIONS:
            return Figure()
        window = self._tile_window if small else self.window
        return answer.draw(answer, window) if isinstance(answer, Proof) else answer.figure(window)

    def verdict(self, labelling: int) -> Verdict:
        return self.verdicts([labelling])[0]

    def verdicts(self, labellings: list[int]) -> list[Verdict]:
        known = self._verdicts if len(self._verdicts) <= _MOST_KEPT else {}
        masks = {each: each ^ self.labellings - 1 for each in labellings if each not in known}
        batch = Batch(self.sample, list(masks.values()), self.window)
        for labelling, mask in masks.items():
            given = Labelled(self.sample, mask, self.window, batch)
            found = self._by_hand.get(labelling) or self.hypotheses.answer(given)
            negative, figure = negatives(labelling, len(self)), self.figure_of(found, True)
            known[labelling] = Verdict(labelling, negative, found, figure)
        self._verdicts = known
        return [known[each] for each in labellings]

    @cached_property
    def possible(self) -> Bools:
        """For each labelling of a listed arrangement, whether a hypothesis makes it."""
        possible = self.hypotheses.table(self.sample)[::-1].copy()  # its masks are of the +1 points
        possible[list(self._by_hand)] = True
        return possible

    @property
    def refuted(self) -> int:
        """How many labellings are proved impossible."""
        return self.labellings - self.count - self.unfound

    def _impossible(self) -> Bools:
        """Beside a search, the only proof is that two points at one place differ in label."""
        if not self.unfound:
            return ~self.possible
        labellings, split = np.arange(self.labellings), np.zeros(self.labellings, dtype=bool)
        for index, point in enumerate(self.points):
            split |= (labellings >> index ^ labellings >> self.points.index(point)) & 1 == 1
        return split

    def only(self, which: str) -> Ints:
        """The labellings that are "possible", "impossible", "not-found" or "all"."""
        if which == "all":
            return np.arange(self.labellings)
        if which == "not-found":
            return np.flatnonzero(~self.possible & ~self._impossible())
        return np.flatnonzero(self.possible if which == "possible" else self._impossible())


class Tiles(NamedTuple):
    arrangement: Arrangement
    verdicts: list[Verdict]


def tiles(arrangement: Arrangement, labellings: list[int]) -> Tiles:
    """The verdicts on the labellings that are in view."""
    return Tiles(arrangement, arrangement.verdicts(labellings))
