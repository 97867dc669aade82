"""Two carts follow one reference for 20 ms a step. Only one of their controllers learns."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from engine.core import chance
from engine.core.arrays import Matrix, Vector
from engine.core.history import Trace
from engine.core.language import N_, _
from engine.core.params import BaseParams, choice, number, switch
from engine.core.topic import BaseState, Setup, StopReason
from engine.maths.late_mean import LateMean
from engine.topics.control import cart
from engine.topics.control.cart import RAIL, Loop, Plant, Reference

EMPTY_MASS, MOST_LOAD = 1.0, 6.0
REMEMBERED = 400  # steps, for the chart
HOLD = 80  # steps between jumps of the set point
JUDGED = 2 * HOLD  # the last steps, of which the headline speaks
_FIRST_GUESS = (EMPTY_MASS, 0.0)  # an empty cart without friction


class Stop(StopReason):
    OFF_THE_RAIL = N_("the cart ran off the rail")


@dataclass(frozen=True)
class Params(BaseParams):
    rate: float = number(
        2, 0.01, 1000, _("Learning rate η"), _("How fast the controller adapts."), log=True
    )
    load: float = number(
        3,
        0,
        MOST_LOAD,
        _("Load (kg)"),
        _("The mass added to a cart of 1 kg. Neither controller knows it."),
    )
    reference: str = choice(
        {
            "jumps": _("Jumps left and right"),
            "sine": _("Sine wave"),
            "hand": _("Stays at the set point"),
        },
        _("Set point"),
        _("The controller learns only while the cart has to move."),
    )
    reversed: bool = switch(
        False,
        _("Motor is reversed"),
        _("The motor pushes the opposite way: the plant's gain is −1."),
    )
    expects_reversed: bool = switch(
        False,
        _("Controller knows it is reversed"),
        _("The controller has to know the sign of the plant's gain."),
        restarts=True,
        folded=True,
    )
    friction: float = number(
        2,
        0,
        6,
        _("Friction (N s/m)"),
        _("The force that slows the cart, for each m/s of speed."),
        folded=True,
    )
    lag: float = number(
        0,
        0,
        0.2,
        _("Motor lag (s)"),
        _("How slowly the motor responds. The controller assumes no lag."),
        folded=True,
    )
    set_point: float = number(
        0,
        -1.5,
        1.5,
        _("Set point (m)"),
        _("Where the cart should go."),
        folded=True,
        when=lambda params: params.reference == "hand",
    )

    @property
    def plant(self) -> Plant:
        gain = -1.0 if self.reversed else 1.0
        return Plant(EMPTY_MASS + self.load, self.friction, gain, self.lag)

    @property
    def sign(self) -> float:
        return -1.0 if self.expects_reversed else 1.0

    @property
    def wrong_sign(self) -> bool:
        return self.reversed != self.expects_reversed


@dataclass(frozen=True, eq=False, kw_only=True)
class State(BaseState[Params]):
    learner: Loop
    fixed: Loop
    reference: Reference
    recent: Matrix  # (steps, 4): d, the learner's y and u, and the fixed controller's y
    late: LateMean  # of e², for the learner and the fixed controller
    disturbed_at: int = 0  # the step of the last push or edit

    @property
    def gains(self) -> Vector:
        return np.array(self.learner[:2])

    @property
    def ideal(self) -> Vector:
        plant = self.params.plant
        return np.array([plant.mass / plant.gain, plant.friction / plant.gain])

    @property
    def near_ideal(self) -> bool:
        return bool(np.abs(self.gains - self.ideal).max() < 0.1)

    @property
    def error(self) -> float:
        return self.reference.position - self.learner.position

    @cached_property
    def set_point(self) -> float:
        return float(_set_points(self.setup, self.step, 1)[0])

    @cached_property
    def recent_rms(self) -> Vector:
        """The root mean square of each cart's error over the steps that are judged."""
        last = self.recent[-max(1, min(self.step, JUDGED)) :]
        return np.asarray(np.sqrt(((last[:, :1] - last[:, 1::2]) ** 2).mean(axis=0)))

    @cached_property
    def rings(self) -> bool:
        """The force turns round far more often than the reference asks for."""
        calm = min(JUDGED, self.step - self.disturbed_at + 1)
        return cart.swings(np.diff(self.recent[-calm:, 2]), 0.5) >= 6


def _set_points(setup: Setup[Params], first: int, steps: int) -> Vector:
    params, times = setup.params, first + np.arange(steps)
    if params.reference == "hand":
        return np.full(steps, params.set_point)
    if params.reference == "sine":
        return np.asarray(np.sin(np.pi * times / HOLD))
    jumps = times // HOLD
    sizes = chance.uniform(setup.seed, chance.STEPS, first // HOLD, steps // HOLD + 2)[:, 0]
    return np.asarray((0.4 + 0.6 * sizes[jumps - jumps[0]]) * (1 - 2 * (jumps % 2)))


def start(setup: Setup[Params]) -> State:
    loop = Loop(setup.params.sign * _FIRST_GUESS[0], _FIRST_GUESS[1])
    return State(
        setup=setup,
        learner=loop,
        fixed=loop,
        reference=Reference(),
        recent=np.zeros((1, 4)),
        late=LateMean.empty(2),
    )


def advance(state: State, steps: int) -> tuple[State, Trace]:
    learner, fixed, reference = state.learner, state.fixed, state.reference
    plant, rate, rows = state.params.plant, state.params.sign * state.params.rate, []
    for set_point in _set_points(state.setup, state.step, steps).tolist():
        learner, fixed, reference = cart.step(learner, fixed, reference, plant, set_point, rate)
        rows.append((reference[0], learner.position, learner.force, fixed.position, *learner[:2]))
        if cart.crashed(learner):
            break
    seen, reached = np.array(rows), state.step + 1 + np.arange(len(rows))
    return replace(
        state,
        step=int(reached[-1]),
        stopped=Stop.OFF_THE_RAIL if cart.crashed(learner) else None,
        learner=learner,
        fixed=fixed,
        reference=reference,
        recent=np.vstack([state.recent, seen[:, :4]])[-REMEMBERED:],
        late=state.late.extended((seen[:, :1] - seen[:, 1:4:2]) ** 2),
    ), Trace(reached, {"gains": seen[:, 4:]})


def adapt(state: State, setup: Setup[Params]) -> State:
    """After a crash, an edit puts a new cart on the rail."""
    if state.stopped:
        loop = start(setup).learner._replace(position=state.reference.position)
        state = replace(state, learner=loop, fixed=loop)
    return replace(state, setup=setup, stopped=None, disturbed_at=state.step)


def push(state: State, place: float = 0.0, *unused: float) -> State:
    """Both carts are pushed to one place, so that the comparison stays fair."""
    state = adapt(state, state.setup)
    y = float(np.clip(np.nan_to_num(place), -0.8 * RAIL, 0.8 * RAIL))
    learner, fixed = (loop._replace(position=y, speed=0.0) for loop in (state.learner, state.fixed))
    return replace(state, learner=learner, fixed=fixed)
