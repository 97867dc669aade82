"""What a hypothesis set is: how it counts, and the witness or the proof that it gives a labelling.

Points are whole numbers of any size, with two coordinates or as many as the set has dimensions.
"""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from enum import Enum
from fractions import Fraction
from functools import cached_property
from typing import Any, NamedTuple, Protocol, TypeVar

import numpy as np

from engine.core.arrays import Bools, Ints, Matrix, Vector
from engine.core.language import _
from engine.hypotheses.picture import NO_POINTS, Exact, Figure, Window
from engine.hypotheses.theory import Theory
from engine.maths.geometry.decimals import on_grid
from engine.maths.geometry.exact import Point, Points
from engine.maths.labellings import members, smallest_failure

T = TypeVar("T")
MOST_LISTED = 16  # points whose labellings are listed one by one
MOST_DIMENSIONS = 10


class Group(Enum):
    """The headings of the chooser."""

    PERCEPTRONS = _("Perceptrons")
    ON_A_LINE = _("On a line")
    SHAPES = _("Shapes in the plane")
    ANY_DIMENSION = _("In any dimension")
    TYPED = _("Your own")


class _Keeper:
    def __init__(self) -> None:
        self._kept: dict[Hashable, Any] = {}

    def kept(self, work: Callable[..., T], *args: Hashable) -> T:
        """`work(self, *args)`, computed once."""
        if (work, args) not in self._kept:
            self._kept[work, args] = work(self, *args)
        result: T = self._kept[work, args]
        return result

    def keeps(self, work: Callable[..., object], *args: Hashable) -> bool:
        return (work, args) in self._kept


class Sample(_Keeper):
    """Some points, which keep what has been worked out about them."""

    def __init__(self, points: Points, unit: Fraction) -> None:
        super().__init__()
        self.points, self.unit = points, unit  # a coordinate times the unit is the user's number

    def __len__(self) -> int:
        return len(self.points)

    @property
    def distinct(self) -> Points:
        """Points at one place share a label, so these make as many dichotomies. They are sorted."""
        return sorted(set(self.points))


class Batch(_Keeper):
    """Labellings that are asked for together, so that NumPy can work on them all at one go.

    What a labelling gets must not depend, by a single bit, on the others.
    """

    def __init__(self, sample: Sample, masks: Sequence[int], window: Window) -> None:
        super().__init__()
        self.sample, self.masks, self.window = sample, masks, window

    @cached_property
    def signs(self) -> Ints:
        """(labellings, points)"""
        return np.array([_signs(mask, len(self.sample)) for mask in self.masks], dtype=np.intp)


def _signs(mask: int, points: int) -> list[int]:
    return [2 * (mask >> i & 1) - 1 for i in range(points)]


class Labelled:
    """A labelling of a sample, and the picture in which its witness should look well."""

    def __init__(
        self, sample: Sample, mask: int, window: Window, batch: Batch | None = None
    ) -> None:
        self.sample, self.mask, self.window = sample, mask, window
        self._batch = batch or Batch(sample, [mask], window)
        self.positive = [p for i, p in enumerate(sample.points) if mask >> i & 1]
        self.negative = [p for i, p in enumerate(sample.points) if not mask >> i & 1]

    @cached_property
    def signs(self) -> list[int]:
        return _signs(self.mask, len(self.sample))

    def share_of(self, work: Callable[..., Sequence[T]], *args: Hashable) -> T:
        """Its own of the results that `work(batch, *args)` gives for a whole batch."""
        return self._batch.kept(work, *args)[self._batch.masks.index(self.mask)]

    @property
    def opposite(self) -> "Labelled":
        return Labelled(self.sample, self.mask ^ (1 << len(self.sample)) - 1, self.window)

    def sides_of(self, indices: Sequence[int]) -> tuple[tuple[Point, ...], tuple[Point, ...]]:
        """Those of these points that are +1, and those that are −1."""
        points, signs = self.sample.points, self.signs
        return (
            tuple(points[i] for i in indices if signs[i] > 0),
            tuple(points[i] for i in indices if signs[i] < 0),
        )


class Witness(Protocol):
    """One hypothesis."""

    def level(self, point: Point) -> Exact:
        """Positive where it is +1, negative where it is −1, and 0 on its boundary."""

    def figure(self, window: Window) -> Figure: ...

    def handles(self, window: Window) -> Sequence[Sequence[Exact]]:
        """The places by which a hand can hold it."""

    def moved(self, handle: int, to: Point, window: Window) -> "Witness":
        """Another of the same set, with that handle as near to the place as the set allows."""


class Proof(NamedTuple):
    """A few points that no hypothesis can label that way.

    The reason may name them as {plus}, {minus}, {everyone} and {chain}; as {plus_line} and
    {minus_line} for segments; and the chain's {first}, {second} and {last}. {member} is the set's.
    """

    kind: str  # an id
    positive: tuple[Point, ...]
    negative: tuple[Point, ...]
    reason: str
    clash: str  # the label of the spot where the demands clash
    draw: Callable[["Proof", Window], Figure]
    chain: tuple[Point, ...] = ()  # the same points, where their order matters
    weights: tuple[int, ...] = ()  # of a linear dependence, for `positive` and then `negative`


def marked(proof: Proof, window: Window) -> Figure:
    """The figure of a proof that only points out its points."""
    return Figure(spot=window.place(proof.positive + proof.negative))


def _apart(spots: Matrix, others: Matrix) -> Vector:
    return np.asarray(np.linalg.norm(spots[:, None] - others, axis=2).min(axis=1, initial=1))


@dataclass(frozen=True, eq=False, kw_only=True)
class HypothesisSet:
    name: str  # the value of `hypotheses`
    label: str
    short_label: str = ""  # for a row of a table
    group: Group
    sketch: tuple[Matrix, ...]  # polygons within ±1, filled even-odd, for the chooser
    member: str  # one hypothesis, as a sentence names it
    shown: str  # the sentence under a witness
    theory: Theory

    possible: Callable[[Sample], Bools]  # a table, as in `engine.maths.labellings`
    witness: Callable[[Labelled], Witness]  # of a possible labelling
    proof: Callable[[Labelled], Proof | None] = lambda given: None
    # If `proof` can miss, what was tried instead. It names a smallest failing set as {everyone}.
    exhausted: str = ""
    on_every_boundary: Callable[[Sample], int] = lambda sample: 0  # a mask of such points
    count: Callable[[Points], int] | None = None  # of distinct points, without listing them
    quick_count: Callable[[Matrix], int | None] = lambda values: None  # where floats settle it
    most_points: int = MOST_LISTED  # that are counted in a fraction of a second
    check: Callable[[Matrix], None] = lambda values: None  # refuses points that it cannot label

    dimension: int = 2  # it looks at so many columns
    stretchable: bool = True  # stretching an axis changes no verdict
    about_origin: bool = False  # the origin matters, so it is kept in view
    learnt: bool = False  # Play sets the perceptron's rule on it
    reading: str = ""  # a typed set's formula, as it was understood

    # The rest of its family:
    with_order: Callable[[int], "HypothesisSet"] | None = None
    least_order: int = 1
    with_dimension: Callable[[int], "HypothesisSet"] | None = None
    symmetric: bool = False  # it holds the opposite of each of its hypotheses
    with_opposites: Callable[[], "HypothesisSet"] | None = None  # if it has a way of its own
    # Only for a set whose witnesses are searched for: the same, after one more round of the search.
    searched_further: Callable[[], "HypothesisSet"] | None = None

    # For the search for the most dichotomies:
    ends: int = 0  # of a set on a line, which Play can walk through the gaps
    clearance: Callable[[Matrix, Matrix], Vector] = _apart  # of places, from lining up with others
    guides: Callable[[Matrix], tuple[Matrix, Matrix]] = lambda points: (NO_POINTS, NO_POINTS)
    promising: Callable[[int], Matrix] | None = None  # n points within ±1, to try when it is stuck

    @property
    def short(self) -> str:
        return self.short_label or self.label

    @property
    def exact(self) -> bool:
        """Whether a labelling without a witness is known to be impossible."""
        return self.searched_further is None

    def columns_of(self, values: Matrix) -> Matrix:
        """The coordinates that it looks at, with zeros to make up two."""
        taken = np.zeros((len(values), max(2, self.dimension)))
        taken[:, : min(self.dimension, values.shape[1])] = values[:, : self.dimension]
        return taken

    def table(self, sample: Sample) -> Bools:
        return sample.kept(self.possible)

    def count_of(self, sample: Sample) -> int:
        return self.count(sample.distinct) if self.count else int(self.table(sample).sum())

    def unfound(self, sample: Sample, count: int) -> int:
        """How many labellings are neither among the `count` that were made, nor ruled out."""
        return 0 if self.exact else (1 << len(sample.distinct)) - count

    def sample_of(self, values: Matrix) -> Sample:
        grid = on_grid(self.columns_of(values))
        return Sample(grid.points, grid.unit)

    def dichotomies(self, values: Matrix) -> int:
        """|H(x₁, …, x_N)| for points of shape (N, columns)."""
        return self.quick_count(values) or self.count_of(self.sample_of(values))

    def answer(self, given: Labelled) -> Witness | Proof | None:
        """None if a search has found no witness."""
        if shared := set(given.positive).intersection(given.negative):
            return same_place(min(shared), self.dimension)
        if self.exhausted or not self.exact:
            table = self.table(given.sample)
            if table[given.mask]:
                return self.witness(given)
            if not self.exact:
                return None
            return self.proof(given) or self._smallest_failure(given, table)
        if given.sample.keeps(self.possible) and self.table(given.sample)[given.mask]:
            return self.witness(given)  # it is no use looking for a proof
        return self.proof(given) or self.witness(given)

    def _smallest_failure(self, given: Labelled, table: Bools) -> Proof:
        stuck = self.on_every_boundary(given.sample)  # such a point rules a whole part out
        sides = given.sides_of(members(smallest_failure(table, given.mask, stuck)))
        return Proof("exhausted", *sides, self.exhausted, _("these already fail"), marked)


def same_place(point: Point, dimension: int) -> Proof:
    if dimension == 1:
        reason = _("{plus} and {minus} have the same x, so they always share a label.")
    else:
        reason = _("{plus} and {minus} are at the same place, so they always share a label.")
    clash = _("same x") if dimension == 1 else _("same place")
    return Proof("same", (point,), (point,), reason, clash, hulls)


def hulls(proof: Proof, window: Window) -> Figure:
    """The figure of a proof in which one point lies among those of the other sign."""
    ours, theirs = window.place(proof.positive), window.place(proof.negative)
    return Figure(positive=ours, negative=theirs, spot=theirs if len(theirs) == 1 else ours)
