"""Three learners follow one changing system: trained once, continuously, and on a window.

They are those of `rule`. For speed, `lms.learn` and `fits` take many steps together.
"""

import math
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from engine.core import chance
from engine.core.arrays import Floats, Ints, Matrix, Vector
from engine.core.history import Trace
from engine.core.language import N_, _
from engine.core.params import BaseParams, choice, number, whole
from engine.core.topic import BaseState, Setup, StopReason
from engine.maths import lms
from engine.maths.divergence import roll_back, steps_within
from engine.maths.estimates import Estimate
from engine.maths.late_mean import LateMean
from engine.maths.wiener import autoregress
from engine.topics.adaptation.sliding_fit import fits

NAMES = ("frozen", "continuous", "windowed")
SHOWN = 360  # steps in the picture
LONGEST = 2000  # window
REACH = 2.8  # the true weight may be dragged this far from 0
# Windows that are all tried at once.
_TRIED = np.array([1, 2, 3, 5, 8, 12, 18, 27, 40, 60, 100, 200, 400, 1000, LONGEST])
_INPUTS, _NOISE, _CHANGES, _JUMPS = range(chance.STEPS, chance.STEPS + 4)
_RUNAWAY = 1e6


class Stop(StopReason):
    DIVERGED = N_("diverged")
    ENDED = N_("the series has ended")


@dataclass(frozen=True)
class Params(BaseParams):
    world: str = choice(
        {"drifting": _("Drifting"), "stationary": _("Stationary"), "jumping": _("Jumping")},
        _("Environment"),
        _("How the true weights change."),
        generated=True,
    )
    window: int = whole(
        30,
        1,
        LONGEST,
        _("Window length W"),
        _("How many of the latest samples the windowed learner is retrained on."),
        log=True,
    )
    rate: float = number(
        0.1, 1e-4, 3, _("Learning rate η"), _("The step size of the continuous learner."), log=True
    )
    noise: float = number(
        0.5,
        1e-4,
        100,
        _("Noise variance"),
        _("The strength of the noise that is added to the output."),
        log=True,
        folded=True,
        generated=True,
    )
    lifetime: int = whole(
        400,
        10,
        100_000,
        _("Time scale (steps)"),
        _("The mean time between jumps, or the time that a drift needs to move as far."),
        generated=True,
        when=lambda params: params.world != "stationary",
        log=True,
        folded=True,
    )
    inputs: int = whole(
        1,
        1,
        16,
        _("Inputs m"),
        _("The number of inputs. Only the weight of the first is drawn."),
        restarts=True,
        folded=True,
        generated=True,
    )
    training: int = whole(
        200,
        1,
        LONGEST,
        _("Training samples"),
        _("The frozen learner trains on this many, or on a quarter of a series if that is less."),
        restarts=True,
        folded=True,
    )

    @property
    def memory(self) -> float:
        """The share of a true weight that is left after one step."""
        return 1.0 if self.world == "stationary" else 1 - 1 / self.lifetime


@dataclass(frozen=True, eq=False, kw_only=True)
class State(BaseState[Params]):
    """For a series the input is always 1, so the weight to follow is its level."""

    truth: Vector  # (m,)
    origin: Vector  # (m,): where all three start
    weights: Matrix  # (3, m), in the order of NAMES
    # The latest steps, oldest first:
    inputs: Matrix  # (n, m)
    desired: Vector  # (n,)
    clean: Vector  # (n,): `desired` without its noise, where that is known
    outputs: Matrix  # (at most SHOWN, 3): made before the answer was seen
    paths: Matrix  # (at most SHOWN, 4): each learner's first weight after the step, then the truth
    course: Matrix  # (at most SHOWN + 1, m): the continuous learner's weights
    # Squared errors: three against `desired`, then three against `clean`.
    late: LateMean
    tried: LateMean  # against `clean`, for each of `windows`
    moved: bool = False  # the true weights are not those that training began with

    @property
    def generated(self) -> bool:
        return not len(self.data)

    @property
    def runaway(self) -> float:
        """An error this large counts as divergence."""
        return _RUNAWAY * (1 if self.generated else float(np.ptp(self.data.bounds[0])))

    @property
    def training(self) -> int:
        most = self.params.training
        return most if self.generated else max(1, min(most, len(self.data) // 4))

    @property
    def seen(self) -> int:
        """How many samples the learners have had."""
        return self.step + (not self.generated) - (self.stopped == Stop.DIVERGED)

    @property
    def windows(self) -> Ints:
        """Those that are tried. With few more samples than inputs, a fit has no steady error."""
        if self.generated:
            return np.asarray(_TRIED[len(self.truth) + 4 <= _TRIED])
        return np.asarray(_TRIED[max(len(self.data), 3) >= _TRIED])

    @cached_property
    def window_errors(self) -> tuple[Ints, Vector]:
        """The windows that are tried, and the learner's own if it was measured over those steps."""
        windows, errors, own = self.windows, self.tried.mean, self.params.window
        error = self.late.mean[5]
        # Windows that hold the same samples differ only by rounding, and count as one.
        repeated = own in windows or np.isclose(errors, error, 1e-9, 0).any()
        if repeated or self.late.count != self.tried.count:
            return windows, errors
        place = windows.searchsorted(own)
        return np.insert(windows, place, own), np.insert(errors, place, error)

    @cached_property
    def coming(self) -> Vector:
        """The first true weight from now until the picture is full, if nothing is changed."""
        if not self.generated or self.step >= SHOWN:
            return np.zeros(0)
        return np.append(self.truth[0], _world(self, SHOWN - self.step)[0][:, 0])

    @property
    def best_window(self) -> int | None:
        windows, errors = self.window_errors
        return int(windows[errors.argmin()]) if self.tried.count >= 10 else None

    @property
    def ranking(self) -> list[tuple[Estimate, str]]:
        """Each learner's error against `clean`, and its name, from the least error up."""
        return sorted(zip(self.late.estimates[3:], NAMES, strict=True))

    def fitted(self, ends: Ints, windows: Ints) -> Floats:
        """(windows, ends, m): the fits to the latest samples before each of these rows."""
        first = max(0, int(ends[0] - windows.max()))
        inputs, desired = self.inputs[first:], self.desired[first:]
        return self.origin + fits(inputs, desired - inputs @ self.origin, ends - first, windows)


def clearly_below(one: Estimate, other: Estimate) -> bool:
    """By more than the sampling error."""
    return other.value - one.value > math.hypot(one.error, other.error)


def start(setup: Setup[Params]) -> State:
    values = setup.data.values
    if len(values):  # the first value is given, and each step forecasts the next
        truth = origin = values[0, :1]
    else:
        truth = chance.generator(setup.seed, chance.START).normal(size=setup.params.inputs)
        truth[0], origin = 1.5, np.zeros(len(truth))
    given = values[:1, 0] if len(values) else np.zeros(0)
    state = State(
        setup=setup,
        truth=truth,
        origin=origin,
        weights=np.tile(origin, (3, 1)),
        inputs=np.ones((len(given), len(truth))),
        desired=given,
        clean=given,
        outputs=np.zeros((0, 3)),
        paths=np.zeros((0, 4)),
        course=origin[None],
        late=LateMean.empty(6),
        tried=LateMean.empty(0),
        stopped=Stop.ENDED if len(values) == 1 else None,
    )
    return replace(state, tried=LateMean.empty(len(state.windows)))


def _world(state: State, steps: int) -> tuple[Matrix, Matrix, Vector]:
    """The true weights, the inputs and the noise of the next steps."""
    if not state.generated:
        values = state.data.values[state.step + 1 :][:steps, :1]
        return values, np.ones_like(values), np.zeros(len(values))
    params, width = state.params, len(state.truth)
    news = chance.normal(state.seed, _CHANGES, state.step, steps, width)
    if params.world == "jumping":
        jumps = chance.uniform(state.seed, _JUMPS, state.step, steps)[:, 0] > params.memory
        truth = np.vstack([state.truth, news])[
            np.maximum.accumulate(jumps * np.arange(1, steps + 1))
        ]
    else:
        shocks = np.vstack([state.truth, math.sqrt(1 - params.memory**2) * news])
        truth = autoregress(shocks, params.memory)[1:]
    noise = math.sqrt(params.noise) * chance.normal(state.seed, _NOISE, state.step, steps)[:, 0]
    return truth, chance.normal(state.seed, _INPUTS, state.step, steps, width), noise


def _squares(outputs: Matrix, desired: Vector, clean: Vector) -> Matrix:
    return np.hstack([desired[:, None] - outputs, clean[:, None] - outputs]) ** 2


def advance(state: State, steps: int) -> tuple[State, Trace]:
    truth, inputs, noise = _world(state, steps)
    clean, steps = np.einsum("ij,ij->i", truth, inputs), len(truth)
    desired = clean + noise
    run = lms.learn(state.weights[1], inputs, desired, state.params.rate)
    if (good_steps := steps_within(run.errors, state.runaway)) < steps:
        return roll_back(advance, state, good_steps, Stop.DIVERGED)
    seen = replace(
        state,
        inputs=np.vstack([state.inputs, inputs]),
        desired=np.append(state.desired, desired),
        clean=np.append(state.clean, clean),
    )
    ends = len(state.desired) + np.arange(steps + 1)
    windowed = seen.fitted(ends, np.append(state.params.window, state.windows))
    frozen = np.broadcast_to(state.weights[0], run.path.shape)
    if ends[0] < state.training:
        frozen = seen.fitted(np.minimum(ends, state.training), np.array([state.training]))[0]
    paths = np.stack([frozen, run.path, windowed[0]], axis=1)  # (steps + 1, 3, m)
    outputs = np.einsum("nkm,nm->nk", paths[:-1], inputs)
    squares = _squares(outputs, desired, clean)
    misses = clean[:, None] - np.einsum("knm,nm->nk", windowed[1:, :-1], inputs)
    drawn, kept = np.column_stack([paths[1:, :, 0], truth[:, 0]]), slice(-SHOWN - LONGEST, None)
    reached = state.step + 1 + np.arange(steps)
    return replace(
        state,
        step=state.step + steps,
        truth=truth[-1].copy(),
        moved=state.moved or state.params.memory < 1,
        weights=paths[-1].copy(),
        inputs=seen.inputs[kept],
        desired=seen.desired[kept],
        clean=seen.clean[kept],
        outputs=np.vstack([state.outputs, outputs])[-SHOWN:],
        paths=np.vstack([state.paths, drawn])[-SHOWN:],
        course=np.vstack([state.course, run.path[1:]])[-SHOWN - 1 :],
        late=state.late.extended(squares),
        tried=state.tried.extended(misses**2),
        stopped=Stop.ENDED if reached[-1] + 1 == len(state.data) else None,
    ), Trace(reached, dict(zip(NAMES, squares.T[:3], strict=True)))


def _redone(state: State) -> State:
    """The steps in view, taken again at the present rate and window, so a drag shows at once."""
    rows = len(state.desired) - len(state.outputs) + np.arange(len(state.outputs) + 1)
    inputs, desired = state.inputs[rows[:-1]], state.desired[rows[:-1]]
    run = lms.learn(state.course[0], inputs, desired, state.params.rate)
    stable = steps_within(run.errors, state.runaway) == len(inputs)
    course = run.path if stable else state.course  # the last finite picture
    weights, outputs, paths = state.weights.copy(), state.outputs.copy(), state.paths.copy()
    for which, path in ((1, course), (2, state.fitted(rows, np.array([state.params.window]))[0])):
        weights[which], paths[:, which] = path[-1], path[1:, 0]
        outputs[:, which] = np.einsum("nm,nm->n", path[:-1], inputs)
    late = LateMean.empty(6).extended(_squares(outputs, desired, state.clean[rows[:-1]]))
    stopped = state.stopped if stable else Stop.DIVERGED
    return replace(
        state,
        weights=weights,
        outputs=outputs,
        paths=paths,
        course=course,
        late=late,
        stopped=stopped,
    )


def adapt(state: State, setup: Setup[Params]) -> State:
    """Errors are measured afresh after a change that bears on them."""
    old, new = state.params, setup.params
    state = replace(state, setup=setup)
    if state.stopped == Stop.DIVERGED:  # the runaway learner starts again
        stopped = Stop.ENDED if state.step + 1 == len(state.data) else None
        course = np.tile(state.origin, (len(state.course), 1))
        state = _redone(replace(state, course=course, stopped=stopped))
    elif (new.window, new.rate) != (old.window, old.rate):
        state = _redone(state)
    if state.generated and replace(new, window=old.window, rate=old.rate) != old:
        return replace(state, late=LateMean.empty(6), tried=LateMean.empty(len(state.windows)))
    return state


def set_truth(state: State, value: float) -> State:
    if not state.generated:
        return state
    first = np.clip(np.nan_to_num(value), -REACH, REACH)
    return replace(state, truth=np.append(first, state.truth[1:]), moved=state.step > 0)


def usual_steps(setup: Setup[Params]) -> int:
    return max(1, len(setup.data) - 1) if len(setup.data) else 40_000 // min(setup.params.inputs, 8)
