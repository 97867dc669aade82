"""Feedback control: a controller adjusts its free parameters until its plant tracks a reference."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from engine import chance
from engine.arrays import Matrix, Vector
from engine.edits import SetParam
from engine.history import Trace
from engine.params import BaseParams, choice, number, switch
from engine.tasks import cart
from engine.tasks.cart import RAIL, SECONDS, Loop, Plant, Reference
from engine.tasks.late_mean import LateMean
from engine.text import num, spelt
from engine.topic import Action, BaseState, Challenge, Example, Formula, Readout, Setup, Topic

EMPTY_MASS, MOST_LOAD = 1.0, 6.0
REMEMBERED = 400  # steps, for the chart
_HOLD = 80  # steps between jumps of the set point
_FIRST_GUESS = (EMPTY_MASS, 0.0)  # an empty cart without friction


@dataclass(frozen=True)
class Params(BaseParams):
    rate: float = number(2, 0.01, 1000, "Rate η", "How fast the controller adapts.", log=True)
    load: float = number(3, 0, MOST_LOAD, "Load (kg)", "On a cart of 1 kg. No controller is told.")
    reference: str = choice(
        {"jumps": "Jumps about", "sine": "Sways", "hand": "Stays at the flag"},
        "Reference",
        "The controller learns only while the cart has to move.",
    )
    reversed: bool = switch(False, "Motor wired backwards", "The plant's gain becomes −1.")
    expects_reversed: bool = switch(
        False,
        "Controller expects that",
        "It has to know the sign of the plant's gain.",
        restarts=True,
        folded=True,
    )
    friction: float = number(2, 0, 6, "Friction (N s/m)", "The drag on the cart.", folded=True)
    lag: float = number(
        0, 0, 0.2, "Motor's lag (s)", "The controller's model leaves it out.", folded=True
    )
    set_point: float = number(
        0,
        -1.5,
        1.5,
        "Flag (m)",
        "Where the cart should go.",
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
    shaken_at: int = 0  # the step at which a hand last moved a cart or the flag

    @property
    def gains(self) -> Vector:
        return np.array(self.learner[:2])

    @property
    def ideal(self) -> Vector:
        plant = self.params.plant
        return np.array([plant.mass / plant.gain, plant.friction / plant.gain])

    @property
    def error(self) -> float:
        return self.reference.position - self.learner.position

    @cached_property
    def set_point(self) -> float:
        return float(_set_points(self.setup, self.step, 1)[0])

    @cached_property
    def misses(self) -> Vector:
        """The root mean square of each error over the last two jumps' time."""
        last = self.recent[-2 * _HOLD :]
        return np.asarray(np.sqrt(((last[:, :1] - last[:, 1::2]) ** 2).mean(axis=0)))

    @cached_property
    def rings(self) -> bool:
        """The force turns round far more often than the reference asks for."""
        calm = min(2 * _HOLD, self.step - self.shaken_at + 1)
        return cart.swings(np.diff(self.recent[-calm:, 2]), 0.5) >= 6


def _set_points(setup: Setup[Params], first: int, steps: int) -> Vector:
    params, times = setup.params, first + np.arange(steps)
    if params.reference == "hand":
        return np.full(steps, params.set_point)
    if params.reference == "sine":
        return np.asarray(np.sin(np.pi * times / _HOLD))
    jumps = times // _HOLD
    sizes = chance.uniform(setup.seed, chance.STEPS, first // _HOLD, steps // _HOLD + 2)[:, 0]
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
        stopped="the cart ran off the rail" if cart.crashed(learner) else None,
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
    if setup.params.set_point != state.params.set_point:
        state = replace(state, shaken_at=state.step)
    return replace(state, setup=setup, stopped=None)


def push(state: State, place: float = 0.0, *_: float) -> State:
    """Both carts are pushed to one place, so that the comparison stays fair."""
    state, y = (
        adapt(state, state.setup),
        float(np.clip(np.nan_to_num(place), -0.8 * RAIL, 0.8 * RAIL)),
    )
    learner, fixed = (loop._replace(position=y, speed=0.0) for loop in (state.learner, state.fixed))
    return replace(state, learner=learner, fixed=fixed, shaken_at=state.step)


def headline(state: State) -> str:
    params, (ours, theirs) = state.params, (f"{100 * miss:.1f} cm" for miss in state.misses)
    if state.stopped:
        cause = "The gain has the wrong sign" if params.wrong_sign else "The loop is unstable"
        return f"{cause}: the cart ran off the rail"
    if not state.step:
        return f"Each cart is {params.plant.mass:.2g} kg; its controller assumes {EMPTY_MASS:g} kg"
    if params.wrong_sign:
        return f"The gain has the wrong sign: the learner is {abs(100 * state.error):.0f} cm off"
    if state.rings:
        return f"At η = {params.rate:.3g} it adapts too fast: the force rings"
    if state.step > _HOLD and np.ptp(state.recent[-_HOLD:, :2]) < 5e-3 and not _near_ideal(state):
        return f"Nothing moves, so nothing is learned: w₁ stays at {state.learner.w1:.2f}"
    return f"The learner is {ours} off; the fixed controller, {theirs}"


def signed(value: float) -> str:
    return spelt(value, "+z.2f" if abs(value) < 100 else "+.0f")


def pair(gains: Vector, decimals: int = 2) -> str:
    return ", ".join(spelt(w, f"z.{decimals}f") for w in gains)


def _squared(error: float) -> str | None:
    return f"{error:.4f} m²" if np.isfinite(error) else None


def formula(state: State) -> Formula:
    w1, w2, _, _, asked, speed, force, _ = state.learner
    return Formula(
        "[[input|u]] = [[change|w_{1}]] a + [[change|w_{2}]] v",
        f"= [[change|{num(w1)}]] × ({signed(asked)}) + ([[change|{signed(w2)}]])"
        f" × ({signed(speed)}) = [[input|{signed(force)} N]]",
        "It learns by [[change|Δw]] = η s (a, v) Δt, with s = e′ + 2e."
        " Ideally w is the mass and the friction.",
    )


def readouts(state: State) -> list[Readout]:
    ours, theirs = state.late.mean
    late = "The mean of (d − y)² over the last half of the run."
    gains, ideal = pair(state.gains), pair(state.ideal)
    return [
        Readout("tracking_error", ours, "Learner's error", late, _squared(ours)),
        Readout("fixed_tracking_error", theirs, "Fixed one's error", late, _squared(theirs)),
        Readout("gains", state.gains, "Learned w", "Its guess at mass and friction.", gains),
        Readout("ideal_gains", state.ideal, "Ideal w", "Mass and friction, over the gain.", ideal),
    ]


def _near_ideal(state: State) -> bool:
    return bool(np.abs(state.gains - state.ideal).max() < 0.1)


TOPIC = Topic(
    params=Params,
    examples=(
        Example("heavy-load", "An unknown load"),
        Example("too-fast", "Adapting too fast", {"rate": 300, "lag": 0.01, "reference": "sine"}),
        Example("wrong-sign", "The wrong sign", {"reversed": True, "rate": 0.1}),
        Example(
            "standing-still", "Too little to learn from", {"reference": "hand", "set_point": 0.4}
        ),
    ),
    challenges=(
        Challenge(
            "Let it weigh a load of 6 kg.",
            lambda state: state.params.load >= MOST_LOAD and _near_ideal(state),
            (SetParam("load", MOST_LOAD), 3000),
        ),
        Challenge(
            "Make the force ring.",
            lambda state: state.rings,
            (SetParam("rate", 1000), 150),
            given_by=("too-fast",),
        ),
        Challenge(
            "Tame a backwards motor.",
            lambda state: state.params.reversed and _near_ideal(state),
            (SetParam("reversed", True), SetParam("expects_reversed", True), 3000),
        ),
    ),
    question="Which cart will keep up with the reference?",
    symbols={
        "d": "the reference: where the cart should be now",
        "y, v": "the plant's output, the cart's place, and its speed",
        "u": "the plant's input: the motor's force",
        "e, e′": "the error d − y, and its rate of change",
        "a": "the acceleration that the controller asks for, d″ + 4e′ + 4e",
        "s": "the error that it learns from, e′ + 2e",
        "w": "the controller's two free parameters",
        "η": "the learning rate, with the sign that the plant's gain is thought to have",
    },
    start=start,
    advance=advance,
    block=lambda setup: 32,
    usual_steps=lambda setup: 3000,
    pace=lambda setup: (0.2 if setup.params.wrong_sign else 1.2) / SECONDS,  # a crash is slowed
    adapt=adapt,
    actions={"push": Action(push, absolute=0)},
    headline=headline,
    formula=formula,
    readouts=readouts,
    weights=lambda state: {"gains": state.gains},
    phases=("Next 20 ms",),
)
