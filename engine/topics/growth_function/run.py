"""The search for the most dichotomies, or for the most points that can be shattered.

At the maximum for a ray or intervals, the points stay and the ends walk through the gaps.
"""

from bisect import bisect
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, islice

import numpy as np

from engine.core import chance
from engine.core.arrays import Bools, Matrix, Vector
from engine.core.errors import InputError
from engine.core.history import Trace
from engine.core.language import N_, _
from engine.core.topic import BaseState, Setup, StopReason, stepwise
from engine.hypotheses.base import MOST_DIMENSIONS, MOST_LISTED
from engine.maths.labellings import shattered_subset
from engine.topics.growth_function import guessing, placements, rule
from engine.topics.growth_function.params import Params

_PATIENCE = 12  # turns for each point without a record, after which a search with no formula ends
EXAMPLE_LINE = (-0.3, 0.25)  # x = a + b y, which shows what a dichotomy is


class Stop(StopReason):
    MAXIMUM = N_("the maximum is reached")
    ALL_MADE = N_("every dichotomy is made")
    NO_BETTER = N_("no better arrangement found")
    UNCOUNTED = N_("too many points or dimensions to count: only the formulas are given")
    VC_DIMENSION = N_("the VC dimension is reached")
    NOT_SHATTERED = N_("no more points were shattered")
    LIMIT = N_("the search goes no further")


def check(setup: Setup[Params]) -> None:
    """A formula must be defined somewhere that the search can go."""
    chosen = setup.params.set
    if chosen.reading and not _starts(setup.params, 1, setup.seed):
        chosen.check(placements.scattered(np.random.default_rng(0), chosen, 5))
        raise InputError(_("No points were found at which this formula is defined."))


@dataclass(frozen=True, eq=False, kw_only=True)
class State(BaseState[Params]):
    points: Matrix  # (N, 2 or more), within ±1
    dichotomies: int
    best: int
    best_points: Matrix
    shattered_points: Matrix  # the most that the search for the VC dimension has shattered
    recalled: int = 0  # points that an earlier search for the VC dimension has shattered
    idle: int = 0  # steps since the last record or drag
    searched: bool = False  # Play has moved a point or an end
    # The last step:
    mover: int | None = None
    origin: Vector | None = None
    tried: Matrix | None = None
    gain: int = 0
    best_missed: int = 0  # the most dichotomies on one point more, which were never shattered
    # For rays and intervals: the gap that each end lies in, and the labellings made by moving them.
    ends: tuple[int, ...] = ()
    made: frozenset[bytes] = frozenset()
    walked: bool = False  # it was Play that last moved the ends

    @property
    def growth(self) -> int | None:
        return self.params.set.theory.growth(len(self.points))

    @property
    def bound(self) -> int:
        """What the break point alone allows."""
        n, at_most = len(self.points), self.params.set.theory.at_most
        return rule.polynomial_bound(n, (n if at_most is None else at_most) + 1)

    @property
    def home(self) -> placements.Home:
        return placements.home_of(self.params.set)

    @property
    def counted(self) -> bool:
        chosen = self.params.set
        return len(self.points) <= chosen.most_points and chosen.dimension <= MOST_DIMENSIONS

    @property
    def shattered(self) -> bool:
        return self.dichotomies == 1 << len(self.points)

    @cached_property
    def vc_at_least(self) -> int:
        """The most points that have been shown to be shattered: all of them, or some."""
        chosen, shown = self.params.set, len(self.shattered_points)
        if self.params.seeks_vc or not self.counted or not self.best:
            return shown
        sample = chosen.sample_of(self.home.real(self.best_points[:MOST_LISTED]))
        return max(shown, shattered_subset(chosen.table(sample)).bit_count())

    @property
    def charted(self) -> int:
        """The last N of the chart."""
        return max(8, len(self.points) + 2)

    @cached_property
    def counts_found(self) -> dict[int, int]:
        """By N, the most dichotomies found on any points, and not only by the search on show."""
        p = self.params
        guessed = p.guess.strip() and not p.seeks_vc
        counts = guessing.glances(p.set, self.charted) if guessed else {}
        if self.counted:
            counts[len(self.points)] = max(self.best, counts.get(len(self.points), 0))
        shown = 0 if p.set.theory.known else self.vc_at_least
        return guessing.reconciled(counts, max(shown, self.recalled))

    @property
    def most_found(self) -> int:
        return self.counts_found.get(len(self.points), 0)

    @property
    def most_shattered(self) -> int:
        """`vc_at_least`, with what has been found on other points."""
        sizes = (n for n, count in self.counts_found.items() if count == 1 << n)
        return max(self.vc_at_least, self.recalled, *sizes)

    @property
    def unfound(self) -> int:
        """The labellings of these points that a search has neither made nor ruled out."""
        chosen = self.params.set
        if chosen.exact:
            return 0
        return chosen.unfound(chosen.sample_of(self.home.real(self.points)), self.dichotomies)

    @property
    def at_maximum(self) -> bool:
        return self.dichotomies == self.growth

    @property
    def asking(self) -> bool:
        """The maximum is left open until a step, a new parameter or a drag that reaches it."""
        return not self.step and self.params == Params() and not self.at_maximum

    @cached_property
    def labellings(self) -> Bools:
        """(dichotomies, N): the points that each labels +1."""
        chosen = self.params.set
        masks = np.flatnonzero(chosen.table(chosen.sample_of(self.home.real(self.points))))
        return np.asarray(masks[:, None] >> np.arange(len(self.points)) & 1 == 1)

    @property
    def left_of_example(self) -> Bools:
        crossing, lean = EXAMPLE_LINE
        return np.asarray(self.points[:, 0] < crossing + lean * self.points[:, 1])

    @property
    def walking(self) -> bool:
        return self.at_maximum and self.params.walk > 0

    @cached_property
    def guides(self) -> tuple[Matrix, Matrix]:
        return self.params.set.guides(self.points[:, :2])

    @property
    def gaps(self) -> Vector:
        """A place in each gap between the points' x, and one beyond either end."""
        xs = np.unique(self.points[:, 0])
        return np.concatenate([[xs[0] - 0.13], (xs[:-1] + xs[1:]) / 2, [xs[-1] + 0.13]])

    @property
    def cuts(self) -> Vector:
        """The x of each end."""
        return self.gaps.take(self.ends, mode="clip") if self.ends else np.zeros(0)

    @property
    def inside(self) -> Bools:
        """The points labelled +1: those with an odd number of ends to their left."""
        return np.asarray((self.cuts < self.points[:, :1]).sum(axis=1) % 2 == 1)


def _with_ends(state: State, ends: tuple[int, ...]) -> State:
    """Note the labelling that these ends make, and stop if nothing is left to find or to show."""
    state = replace(state, ends=ends, stopped=None)
    state = replace(state, made=state.made | {state.inside.tobytes()})
    if state.params.seeks_vc:
        return replace(state, stopped=_vc_stop(state))
    if not (state.at_maximum or state.shattered) or len(state.made) < state.params.walk:
        return state
    return replace(state, stopped=Stop.ALL_MADE if state.params.walk else Stop.MAXIMUM)


def _vc_stop(state: State) -> Stop | None:
    shown = len(state.shattered_points)
    if shown == state.params.set.theory.at_most:
        return Stop.VC_DIMENSION
    return Stop.LIMIT if shown >= state.params.most_sought else None


def _arrange(state: State, points: Matrix) -> State:
    if not state.counted:
        return replace(state, points=points, stopped=Stop.UNCOUNTED)
    found = state.home.dichotomies(state.params.set, points)
    state = replace(state, points=points, dichotomies=found, gain=found - state.dichotomies)
    if found > state.best:
        state = replace(state, best=found, best_points=points, idle=0)
    if state.shattered and len(points) >= len(state.shattered_points):
        state = replace(state, shattered_points=points)
    return _with_ends(replace(state, made=frozenset(), walked=False), state.ends)


def _with_point(points: Matrix, index: int, place: Vector) -> Matrix:
    moved = points.copy()
    moved[index] = place
    return moved


def _starts(params: Params, n: int, seed: int) -> list[Matrix]:
    """The poor arrangement that is asked for, or for a formula that is undefined there, another."""
    chosen, flat = params.set, placements.arranged(params.arrangement, n)
    poor = np.pad(flat, [(0, 0), (0, max(0, chosen.dimension - 2))])
    if not chosen.reading or n > chosen.most_points:
        return [poor]
    rng, home = chance.generator(seed, chance.START), placements.home_of(chosen)
    others = (placements.scattered(rng, chosen, n) for _try in range(20))
    return list(islice((each for each in chain([poor], others) if home.allows(chosen, each)), 1))


def start(setup: Setup[Params]) -> State:
    p = setup.params
    n, ends = (1, 0) if p.seeks_vc else (p.points, p.set.ends)
    points = (_starts(p, n, setup.seed) or [np.tile(_starts(p, 1, setup.seed)[0], (n, 1))])[0]
    blank = State(
        setup=setup,
        points=points,
        dichotomies=0,
        best=0,
        best_points=points,
        shattered_points=points[:0],
        ends=tuple((end + 1) * (n + 1) // (ends + 1) for end in range(ends)),
    )
    return _arrange(blank, points)


def adapt(state: State, setup: Setup[Params]) -> State:
    """Another dimension is another problem. The other parameters only change what is shown."""
    return replace(state, setup=setup) if setup.params.set is state.params.set else start(setup)


def _walk(state: State) -> State:
    """Move the ends on to the next gaps that make a new dichotomy."""
    state = replace(state, mover=None, tried=None, walked=True)
    places = placements.end_places(len(state.ends), len(state.points))
    here = bisect(places, tuple(sorted(state.ends)))
    for ends in places[here:] + places[:here]:
        moved = _with_ends(state, ends)
        if len(moved.made) > len(state.made):
            return moved
    return replace(state, stopped=Stop.MAXIMUM)


def _best(state: State, options: list[Matrix]) -> tuple[Matrix, int]:
    """The arrangement with the most dichotomies, and that count."""
    counts = {id(each): state.home.dichotomies(state.params.set, each) for each in options}
    best = rule.best_of(options, lambda each: counts[id(each)])
    return best, counts[id(best)]


def _tries(state: State) -> int:
    """How many places a step can afford. Listing the labellings costs twice as much a point."""
    chosen = state.params.set
    return (
        16
        if chosen.count
        else max(2, (16 if chosen.exact else 6) >> max(0, len(state.points) - 10))
    )


def _one_more(state: State, rng: np.random.Generator) -> State:
    """These points are shattered, so another joins them."""
    chosen, n = state.params.set, len(state.points)
    points = np.vstack([state.points, state.points[:1]])
    spots = placements.places(rng, chosen, points, n)[: _tries(state)]
    options = [_with_point(points, n, spot) for spot in spots] or [points]
    fresh = replace(state, points=points, best=0, mover=None, tried=None)
    return _arrange(fresh, _best(state, options)[0])


def _given_up(state: State) -> State:
    if state.params.seeks_vc:
        failed = replace(state, mover=None, tried=None, best=0)
        back = _arrange(failed, state.shattered_points) if len(state.shattered_points) else failed
        return replace(back, stopped=Stop.NOT_SHATTERED, best_missed=state.best)
    state = replace(_arrange(state, state.best_points), mover=None, tried=None)
    return replace(state, stopped=Stop.NO_BETTER)


def step(state: State) -> State:
    """Try one point in several places, and move it to the best unless that is worse."""
    p, points, n = state.params, state.points, len(state.points)
    state = replace(state, step=state.step + 1, idle=state.idle + 1, searched=True, gain=0)
    mover, rng = (state.step - 1) % n, chance.generator(state.seed, chance.STEPS, state.step)
    if state.walking:
        return _walk(state)
    if p.seeks_vc and state.shattered:
        return _one_more(state, rng)
    unsure = state.growth is None or p.seeks_vc  # that the search will get there
    if unsure and state.idle > _PATIENCE * max(n, 3 * p.seeks_vc):
        return _given_up(state)
    if state.idle == n + 1 and (suggested := placements.promising(p.set, n)):
        best, count = _best(state, suggested)
        if count > state.dichotomies:
            return _arrange(replace(state, mover=None, tried=None), best)
    tried = placements.places(rng, p.set, points, mover)[: _tries(state)]
    options = [_with_point(points, mover, place) for place in tried]
    state = replace(state, mover=mover, origin=points[mover], tried=tried)
    if options and unsure and state.idle % (3 * n + 1) == 0:
        return _arrange(state, options[len(options) // 2])  # a blind move, to get off a low hill
    best, count = _best(state, options) if options else (points, -1)
    return _arrange(state, best) if count >= state.dichotomies else state


def usual_steps(setup: Setup[Params]) -> int:
    p = setup.params
    if p.seeks_vc:
        return 5000  # it stops by itself
    return 600 if p.set.theory.growth(p.points) is None else 25 * p.points + p.walk


def pace(setup: Setup[Params]) -> float:
    p, theory = setup.params, setup.params.set.theory
    if p.seeks_vc:
        return 4 if theory.known and (theory.at_most or 9) <= 4 else 12
    if p.walk:
        return min(max(1, p.walk / 8), 12)
    if theory.growth(p.points) is None:
        return 1.5 * p.points
    return max(1, p.points / (3 if theory.at_most is None else 6))


def _counts(state: State) -> dict[str, int]:
    return {"dichotomies": state.dichotomies, "made": len(state.made)}


def advance(state: State, steps: int) -> tuple[State, Trace]:
    after, trace = stepwise(step, _counts)(state, steps)
    if state.step:
        return after, trace
    counts = {name: np.append(first, trace.values[name]) for name, first in _counts(state).items()}
    return after, Trace(np.append(0, trace.steps), counts)  # the climb starts at step 0


def move(state: State, n: float, index: float, *to: float) -> State:
    """A drag. It counts only among as many points as it was made with."""
    if n != len(state.points) or index not in range(len(state.points)):
        return state
    place = state.points[int(index)].copy()
    place[: len(to)] = np.clip(np.nan_to_num(to[: len(place)]), -1, 1)
    moved = _arrange(state, _with_point(state.points, int(index), place))
    return replace(moved, mover=None, tried=None, idle=0)


def recall(state: State, n: float = 0, *coordinates: float) -> State:
    """The n points that a search has shattered. They count for any set that shatters them."""
    p, columns = state.params, state.points.shape[1]
    fits = n in range(1, p.most_sought + 1) and len(coordinates) == n * columns
    if p.seeks_vc or not fits or p.set.dimension > MOST_DIMENSIONS or n <= state.recalled:
        return state
    points = np.clip(np.nan_to_num(coordinates), -1, 1).reshape(-1, columns)
    shattered = state.home.dichotomies(p.set, points) == 1 << len(points)
    return replace(state, recalled=len(points)) if shattered else state


def place_end(state: State, ends: float, end: float, gap: float) -> State:
    """Put one of a ray's or an interval's ends in a gap."""
    if ends != len(state.ends) or end not in range(int(ends)) or gap not in range(len(state.gaps)):
        return state
    placed = tuple(int(gap) if index == end else old for index, old in enumerate(state.ends))
    return _with_ends(replace(state, walked=False), placed)
