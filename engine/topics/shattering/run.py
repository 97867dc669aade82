"""The tour of the labellings: a perceptron attempts each, or each shows its witness.

The learner only illustrates. Whether a labelling is possible is always settled by the geometry.
For a formula whose witnesses must be searched for, the search comes before the tour.
"""

import math
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from engine.core import chance
from engine.core.arrays import Bools, Ints, Matrix, Vector
from engine.core.errors import InputError
from engine.core.history import NO_TRACE, Trace
from engine.core.language import N_, _, ngettext
from engine.core.params import choice, whole
from engine.core.points import Table
from engine.core.topic import BaseState, Setup, StopReason
from engine.hypotheses.base import MOST_DIMENSIONS, MOST_LISTED, HypothesisSet, Witness
from engine.hypotheses.parameter_search import MOST_ROUNDS
from engine.hypotheses.picture import Figure, half_plane
from engine.hypotheses.sets import SETS, SetParams
from engine.maths import perceptron_rule
from engine.topics.shattering.arrangement import (
    MOST_DRAWN_DIMENSIONS,
    Arrangement,
    Verdict,
    labelling_of,
    negatives,
)
from engine.topics.shattering.sweeping import Sweep

FILTERS = {
    "all": _("All"),
    "possible": _("Possible"),
    "impossible": _("Impossible"),
    "not-found": _("Not found"),
}
TABLE = Table(
    ("x", "y"), most_rows=max(each.most_points for each in SETS.values()), least_columns=1
)
_LONGEST_USUAL_RUN = 10_000


class Stop(StopReason):
    NO_POINTS = N_("no points")
    TOO_MANY = N_("more than 16 points: counted, but too many labellings to try")
    ALL_TRIED = N_("every labelling tried")


@dataclass(frozen=True)
class Params(SetParams):
    gallery: str = choice(FILTERS, _("Gallery"), _("Which labellings it shows."), folded=True)
    patience: int = whole(
        20,
        5,
        1000,
        _("Patience"),
        _("The updates after which the perceptron gives up on a labelling."),
        folded=True,
        log=True,
        when=lambda params: SETS[params.hypotheses].learnt,
    )


def hypotheses_of(setup: Setup[Params]) -> HypothesisSet:
    return setup.params.chosen(setup.data.values.shape[1] or 2)


def table_for(params: Params) -> Table:
    """A file gives as many columns as the set looks at."""
    most = MOST_DIMENSIONS if params.any_dimension else params.chosen(2).dimension
    return replace(TABLE, most_columns=most, in_space=True) if most > 2 else TABLE


class Attempt(NamedTuple):
    """The perceptron at work on one labelling, just after an update."""

    before: Vector
    weights: Vector  # the bias first, if there is one
    point: int  # the mistake that it has just learnt from
    x: Vector  # that point as an input
    updates: int
    wrong: tuple[int, ...]  # the mistakes that remain


class Line(NamedTuple):
    """+1 where normal·x > offset, in the picture's units. The normal has length 1."""

    normal: Vector
    offset: float

    def region(self, arrangement: Arrangement) -> Matrix:
        return half_plane(self.normal, self.offset, arrangement.window.reach)

    def arrow(self, length: float) -> Matrix:
        """The tail and tip of the normal, from the line's place nearest to the points."""
        return np.outer([self.offset, self.offset + length], self.normal)


@dataclass(frozen=True, eq=False, kw_only=True)
class State(BaseState[Params]):
    arrangement: Arrangement
    labelling: int  # the one on show
    learnt: Bools  # for each labelling, whether the perceptron has learnt it
    tried: int = 0  # labellings that the tour has left behind
    attempt: Attempt | None = None
    sweep: Sweep | None = None
    rounds: int = 1  # of the search for a formula's witnesses
    gained: int = 0  # labellings that the last round found
    asked: bool = False  # the count was put as a question, for the tour to answer

    @property
    def withheld(self) -> bool:
        """Whether the words and the picture still keep the count back."""
        return self.asked and self.params.gallery == "all" and not (self.stopped or self.sweep)

    def told(self, labelling: int) -> bool:
        """Whether the verdict on a labelling is shown. One that is withheld waits for the tour."""
        behind = (self.labelling - labelling) % self.arrangement.labellings
        return not self.withheld or (behind <= self.tried if behind else self.attempt_over)

    @cached_property
    def verdict(self) -> Verdict:
        return self.arrangement.verdict(self.labelling)

    @property
    def filters(self) -> dict[str, int]:
        """Those that apply to these points, each with how many labellings pass it."""
        arrangement = self.arrangement
        counts = {"all": arrangement.labellings, "possible": arrangement.count}
        if arrangement.refuted or not arrangement.unfound:
            counts["impossible"] = arrangement.refuted
        if arrangement.unfound:
            counts["not-found"] = arrangement.unfound
        return counts

    @property
    def filter(self) -> str:
        """If no labelling is missing for the reason chosen, the other reason stands in."""
        return self.params.gallery if self.params.gallery in self.filters else [*self.filters][-1]

    @cached_property
    def gallery(self) -> Ints:
        """The labellings that pass the filter."""
        listed = self.arrangement.listed
        return self.arrangement.only(self.filter) if listed else np.zeros(0, np.intp)

    @property
    def has_perceptron(self) -> bool:
        return self.arrangement.hypotheses.learnt

    @property
    def searching(self) -> bool:
        """Whether the next step is a round of the search."""
        unsettled = not (self.arrangement.hypotheses.exact or self.arrangement.shattered)
        return unsettled and self.rounds < MOST_ROUNDS

    @property
    def witness(self) -> Witness | None:
        """The one on show: that which the hand holds, or else that of the labelling."""
        return self.sweep.witness if self.sweep else self.verdict.witness

    @cached_property
    def figure(self) -> Figure:
        return self.arrangement.figure_of(self.sweep.witness if self.sweep else self.verdict.answer)

    @cached_property
    def handles(self) -> Matrix:
        """Where the witness on show can be held, in the picture's units."""
        window, drawn = self.arrangement.window, self.arrangement.dimension <= MOST_DRAWN_DIMENSIONS
        held = self.witness.handles(window) if self.witness and drawn and len(self.data) else []
        far = [window.point_at([way * window.reach] * len(window.centre)) for way in (-1, 1)]
        return window.place([list(map(min, map(max, each, far[0]), far[1])) for each in held])

    @property
    def attempt_over(self) -> bool:
        attempt = self.attempt
        return bool(attempt and (not attempt.wrong or attempt.updates >= self.params.patience))

    @property
    def line(self) -> Line | None:
        """The line that the hand or the perceptron holds, if either does."""
        if self.sweep and not self.sweep.witness:
            normal = self.sweep.normal
            return Line(normal, float(normal @ self.sweep.pivot))
        if self.attempt is None or not (length := math.hypot(*self.attempt.weights[-2:])):
            return None
        bias = 0.0 if self.arrangement.hypotheses.about_origin else float(self.attempt.weights[0])
        return Line(self.attempt.weights[-2:] / length, -bias / length)


def check(setup: Setup[Params]) -> None:
    points, columns = setup.data.values.shape
    if columns > MOST_DIMENSIONS:
        said = _("Points may have at most {most} coordinates, not {columns:,}.")
        raise InputError(said.format(most=MOST_DIMENSIONS, columns=columns))
    chosen = hypotheses_of(setup)
    if points > chosen.most_points:
        said = ngettext(
            "With {member}, at most {most:,} point can be counted, not {points:,}."
            " Remove some, or choose lines, rays or intervals.",
            "With {member}, at most {most:,} points can be counted, not {points:,}."
            " Remove some, or choose lines, rays or intervals.",
            chosen.most_points,
        )
        raise InputError(said.format(member=chosen.member, most=chosen.most_points, points=points))
    chosen.check(setup.data.values)


def _halt(arrangement: Arrangement) -> Stop | None:
    if not arrangement.listed:
        return Stop.TOO_MANY
    return None if len(arrangement) else Stop.NO_POINTS


def start(setup: Setup[Params]) -> State:
    arrangement = Arrangement(hypotheses_of(setup), setup.data)
    return State(
        setup=setup,
        arrangement=arrangement,
        labelling=labelling_of(setup.data.labels != 0),
        learnt=np.zeros(arrangement.labellings if arrangement.listed else 0, dtype=bool),
        stopped=_halt(arrangement),
    )


def _update(
    arrangement: Arrangement, labelling: int, attempt: Attempt | None, draw: float
) -> Attempt:
    """One update, on points that are centred and scaled to lie within ±1."""
    inputs = arrangement.placed
    if not arrangement.hypotheses.about_origin:
        inputs = perceptron_rule.with_bias(inputs)
    signs = np.where(negatives(labelling, len(inputs)), -1.0, 1.0)
    before = attempt.weights if attempt else np.zeros(inputs.shape[1])
    point = perceptron_rule.pick(np.array(attempt.wrong if attempt else range(len(inputs))), draw)
    x = inputs[point]
    weights = perceptron_rule.without_noise(perceptron_rule.update(before, x, signs[point]))
    wrong = perceptron_rule.mistakes(weights, inputs, signs).tolist()
    return Attempt(before, weights, point, x, attempt.updates + 1 if attempt else 1, tuple(wrong))


def searched(state: State) -> State:
    """One more round. It shows a labelling that it has found, if there is one."""
    later = state.arrangement.searched_further()
    new = np.flatnonzero(later.possible & ~state.arrangement.possible).tolist()
    return replace(
        state,
        step=state.step + 1,
        arrangement=later,
        labelling=new[0] if new else state.labelling,
        rounds=state.rounds + 1,
        gained=len(new),
        sweep=None,
    )


def advance(state: State, steps: int) -> tuple[State, Trace]:
    """The tour begins at the labelling on show, goes round all of them, and ends there again."""
    total, learnt = state.arrangement.labellings, state.learnt.copy()
    for draw in chance.uniform(state.seed, chance.STEPS, state.step, steps)[:, 0].tolist():
        if state.searching:
            state = searched(state)
            continue
        labelling, tried, attempt = state.labelling, state.tried, state.attempt
        if state.attempt_over or not state.has_perceptron:
            labelling, tried, attempt = (labelling + 1) % total, tried + 1, None
        if state.has_perceptron and tried < total:
            attempt = _update(state.arrangement, labelling, attempt, draw)
            learnt[labelling] = not attempt.wrong
        state = replace(
            state,
            step=state.step + 1,
            labelling=labelling,
            tried=tried,
            attempt=attempt,
            sweep=None,
            stopped=Stop.ALL_TRIED if tried == total else None,
        )
        if state.stopped:
            break
    return replace(state, learnt=learnt), NO_TRACE


def usual_steps(setup: Setup[Params]) -> int:
    """Enough for the whole tour, unless that is very long."""
    chosen = hypotheses_of(setup)
    each, search = setup.params.patience if chosen.learnt else 1, 0 if chosen.exact else MOST_ROUNDS
    return min(
        (each << min(len(setup.data), MOST_LISTED)) + (each > 1) + search, _LONGEST_USUAL_RUN
    )


def block(setup: Setup[Params]) -> int:
    return 8 if hypotheses_of(setup).exact else 1


def pace(setup: Setup[Params]) -> float:
    chosen = hypotheses_of(setup)
    if chosen.learnt or not chosen.exact:
        return 8 if len(setup.data) > 3 else 4
    return 2 if len(setup.data) <= 4 else 4
