"""The examples that k-NN has to store, the order it stores them in, and how well they vote."""

import math
from dataclasses import dataclass
from functools import lru_cache
from time import thread_time
from typing import NamedTuple

import numpy as np

from engine import chance
from engine.arrays import Ints, Matrix, Vector, lock_arrays, unit_circle
from engine.data.points import Data
from engine.regions import Map, mapped
from engine.rules.neighbour_regions import knn_regions
from engine.rules.neighbour_search import classify, leave_one_out, nearest_to, vote
from engine.rules.neighbour_sources import Source, source_of
from engine.rules.swamping import deviations, spread_ratio

_ORDER, _TEST = chance.STEPS, chance.STEPS + 1
TEST_POINTS = 2000
_QUICK = 20_000  # points × k, up to which regions never take long
_MOST_SECONDS = 3
_GROWTH = 1.15  # of the number stored, in a step


class Ballot(NamedTuple):
    """The vote at one place."""

    at: Vector
    voters: Matrix  # (k, 2), nearest first
    labels: Ints  # (k,)
    offsets: Matrix  # (k, 2): from the place to each voter, as measured, over the reach
    tally: Ints  # (classes,)
    winner: int
    reach: float  # the distance to the last voter
    outline: Matrix  # the places at that distance

    @property
    def leaders(self) -> list[int]:
        """The classes with votes: the winner, then the others by their votes."""
        voted = np.flatnonzero(self.tally).tolist()
        return sorted(voted, key=lambda label: (label != self.winner, -self.tally[label]))

    @property
    def tied(self) -> bool:
        return bool((self.tally == self.tally.max()).sum() > 1)


@dataclass(frozen=True, eq=False)
class Memory:
    """What depends on the setup alone."""

    data: Data
    k: int
    unit: Vector  # what each column is divided by before distances are taken
    spread_ratio: Vector  # each column's deviation over the other's
    turn: Ints  # (points,): each is stored after this many others
    errors: Ints  # leave-one-out, for k = 1, 2, …
    source: Source | None
    fresh: Data | None  # test points from the source

    def __post_init__(self) -> None:
        lock_arrays(self)

    @property
    def leave_one_out_errors(self) -> int | None:
        return int(self.errors[: self.k][-1]) if len(self.errors) else None

    def first(self, stored: int) -> tuple[Matrix, Ints]:
        """The first so many examples to be stored, in their order of entry."""
        held = self.turn < stored
        return self.data.values.compress(held, axis=0), self.data.labels.compress(held)


def schedule(points: int) -> list[int]:
    """How many examples are stored at each step: one more at first, then a share more."""
    sizes = [0]
    while sizes[-1] < points:
        sizes.append(min(points, max(sizes[-1] + 1, math.floor(sizes[-1] * _GROWTH))))
    return sizes


@lru_cache(maxsize=2)
def _errors(data: Data, unit: tuple[float, ...], most: int) -> Ints:
    return leave_one_out(data.values / unit, data.labels, most)


@lru_cache(maxsize=2)
def _fresh(source: Source, seed: int) -> Data:
    return source.draw(chance.generator(seed, _TEST), TEST_POINTS)


def memorise(data: Data, k: int, standardise: bool, seed: int) -> Memory:
    spread = deviations(data.values)
    unit = np.where(spread > 0, spread, 1) if standardise else np.ones(2)
    # The curve against k ends at a round number, so that it holds still while k changes.
    most = max(k, 10 if len(data) > 20_000 else min(200, 25 * 2 ** ((k - 1) // 25).bit_length()))
    errors, source = _errors(data, tuple(unit), most), source_of(data, seed)
    turn = np.empty(len(data), np.intp)
    turn[np.argsort(chance.uniform(seed, _ORDER, 0, len(data))[:, 0])] = np.arange(len(data))
    fresh = _fresh(source, seed) if source else None
    return Memory(data, k, unit, spread_ratio(spread), turn, errors, source, fresh)


def ballot(memory: Memory, stored: int, at: Vector) -> Ballot | None:
    points, labels = memory.first(stored)
    if not stored:
        return None
    near = nearest_to(points / memory.unit, at / memory.unit, memory.k)
    voters, votes = points[near], labels[near]
    offsets = (voters - at) / memory.unit
    reach, winner = float(np.hypot(*offsets[-1])), int(vote(votes[:, None])[0])
    outline = at + reach * memory.unit * unit_circle(61)
    tally = np.bincount(votes, minlength=len(memory.data.classes))
    return Ballot(at, voters, votes, offsets / (reach or 1), tally, winner, reach, outline)


def region_map(memory: Memory, stored: int, xs: Vector, ys: Vector) -> Map:
    """The regions at those pixels, or on a coarser grid if they would take many seconds.

    Nothing else can happen in the tab meanwhile. It takes a great many points, and a huge k or a
    column of few values that swamps the other, so that a tree cannot rule any point out.
    """
    (points, labels), unit, spent = memory.first(stored), memory.unit, []
    for stride in (64, 16, 4, 1) if stored * memory.k > _QUICK else (1,):
        across, up = (_thinned(pixels, stride) for pixels in (xs, ys))
        began = thread_time()
        cells = knn_regions(points / unit, labels, memory.k, across / unit[0], up / unit[1])
        spent.append(thread_time() - began)
        if 16 * (spent[-1] - spent[0]) > _MOST_SECONDS:
            break
    return mapped(cells, across, up)


def _thinned(pixels: Vector, stride: int) -> Vector:
    """The centres of fewer cells over the same range."""
    cells = max(2, len(pixels) // stride)
    where = (np.arange(cells) + 0.5) * len(pixels) / cells - 0.5
    return pixels if stride == 1 else np.interp(where, np.arange(len(pixels)), pixels)


def unseen_error(memory: Memory, stored: int) -> float:
    """The share wrong among fresh points or, with no source, among the next to be stored."""
    tested, chosen = memory.fresh, np.arange(TEST_POINTS)
    if tested is None:
        tested = memory.data
        chosen = np.flatnonzero((memory.turn >= stored) & (memory.turn < stored + TEST_POINTS))
    if not stored or not len(chosen):
        return math.nan
    (points, labels), places = memory.first(stored), tested.values[chosen] / memory.unit
    decided = classify(points / memory.unit, labels, memory.k, places)
    return float((decided != tested.labels[chosen]).mean())


def learning_curve(memory: Memory) -> Matrix:
    """Numbers stored, and the test error at each: (2, sizes)."""
    sizes = schedule(len(memory.data))[1::2]
    return np.array([sizes, [unseen_error(memory, size) for size in sizes]])
