"""Hebbian learning: a synapse grows when the cells on its two sides are active together."""

from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from engine import chance
from engine.arrays import Matrix, Vector
from engine.data import samples
from engine.data.points import Data, Table, make_data
from engine.edits import SetParam
from engine.history import NO_TRACE, Trace
from engine.params import BaseParams, automatic, choice, switch
from engine.rules.passes import rows_shown
from engine.rules.plasticity import (
    Inputs,
    change,
    degrees_between,
    inputs_of,
    quadrants,
    response_curves,
)
from engine.text import factor, num, raised, spelt, vector
from engine.topic import Action, BaseState, Challenge, Example, Formula, Readout, Setup, Topic

_LONGEST_RUN = 400_000
_RULES = {
    "hebb": ("Hebb", "η y [[input|x]]"),
    "anti-hebb": ("Anti-Hebb", "−η y [[input|x]]"),
    "covariance": ("Covariance", "η (y − ȳ) ([[input|x]] − x̄)"),
    "oja": ("Oja", "η y ([[input|x]] − y w)"),
}

_MOST_TALLIED = 1000  # stimuli, for the table


@dataclass(frozen=True)
class Params(BaseParams):
    rule: str = choice(
        {rule: name for rule, (name, _) in _RULES.items()},
        "Rule",
        "How a synapse changes with the activity on its two sides.",
    )
    late: bool = switch(
        False, "Second input arrives late", "It comes one stimulus behind the other inputs."
    )
    centre: bool = switch(False, "Centre the inputs", "Subtract each column's mean first.")
    rate: float | None = automatic(
        1e-30,
        1e30,
        "Rate η",
        "Automatic: small for the scale of the inputs, and falling for Oja's rule.",
        log=True,
        folded=True,
    )


class Update(NamedTuple):
    x: Vector
    before: Vector
    rate: float


@dataclass(frozen=True, eq=False, kw_only=True)
class State(BaseState[Params]):
    inputs: Inputs
    weights: Vector
    last: Update | None = None
    edited_at: int = 0
    expected: Vector  # w in theory, along each eigenvector

    @property
    def length(self) -> float:
        return float(np.linalg.norm(self.weights))

    @property
    def direction(self) -> Vector:
        return self.weights / self.length

    @property
    def angle(self) -> float:
        """Degrees from the axis that theory predicts."""
        return degrees_between(self.direction, self.inputs.axis) if self.inputs.distinct else np.nan

    @property
    def synapse(self) -> int:
        """The one that is watched: the late one, if there is one."""
        return int(self.params.late)

    def _watched_first(self, values: Matrix) -> Matrix:
        return np.roll(values, -self.synapse, axis=-1)

    @cached_property
    def table(self) -> Matrix:
        shown = self.inputs.values[:: 1 + len(self.data) // _MOST_TALLIED]
        if self.params.late and len(self.data):
            shown = stimuli(replace(self, step=0), _MOST_TALLIED)  # the same ones in every frame
        w, xs, mean = map(self._watched_first, (self.weights, shown, self.inputs.mean))
        return quadrants(self.params.rule, w, xs, mean)

    def curves(self) -> tuple[float, Vector, dict[str, Vector]]:
        mean, deviation = map(self._watched_first, (self.inputs.mean, self.inputs.deviation))
        inputs = replace(self.inputs, mean=mean, deviation=deviation)
        return response_curves(self.params.rule, self._watched_first(self.weights), inputs)


def _gain(setup: Setup[Params]) -> float:
    """η λ for the automatic rate: a pass through the inputs is short beside the learning."""
    return min(0.004, max(0.0003, 0.6 / max(1, len(setup.data))))


def _decades(inputs: Inputs) -> int:
    """A run stops when ‖w‖ has grown or shrunk by this many powers of ten.

    Meanwhile the rival axis falls behind by the share `lead` of them, so a round cloud needs more.
    """
    return min(60, max(9, round(3 / inputs.lead))) if inputs.distinct else 9


@lru_cache(maxsize=2)  # the window asks at every frame
def usual_steps(setup: Setup[Params]) -> int:
    inputs = _state(setup, None).inputs
    turning = 30 / inputs.lead if inputs.distinct else 0
    return round(min(_LONGEST_RUN, max(100, turning) / _gain(setup)))


def rates(state: State, steps: int) -> Vector:
    inputs, gain = state.inputs, _gain(state.setup)
    if state.params.rate is not None or not inputs.largest > 1e-300:
        return np.full(steps, state.params.rate or 1.0)
    rate = min(gain / inputs.largest, 0.25 / inputs.longest)
    ages = state.step - state.edited_at + np.arange(steps)
    fall = gain * min(1 / 12, max(inputs.lead, 0.02) / 4) if state.params.rule == "oja" else 0
    return np.asarray(rate / (1 + ages * fall))


def stimuli(state: State, steps: int) -> Matrix:
    """The inputs of the next steps."""
    values = state.inputs.values
    rows = rows_shown(state.seed, state.step, steps + 1, len(values))
    shown = values[rows[1:]]
    if state.params.late:
        shown[:, 1] = values[rows[:-1], 1]
    return shown


def _state(setup: Setup[Params], weights: Vector | None, step: int = 0) -> State:
    params = setup.params
    inputs = inputs_of(setup.data.values, params.rule, params.centre, params.late)
    if weights is None:  # of some random directions, the one about 75° off: there is a turn to see
        tried = chance.generator(setup.seed, chance.START).normal(size=(24, len(inputs.axis)))
        tried /= np.linalg.norm(tried, axis=1, keepdims=True)
        weights = tried[np.abs(tried @ inputs.axis - 0.25).argmin()]
    stopped = None
    if not inputs.largest > 1e-300:
        stopped = "the inputs carry no signal" if len(setup.data) else "there are no inputs"
    expected = weights @ inputs.eigenvectors
    return State(
        setup=setup,
        inputs=inputs,
        weights=weights,
        edited_at=step,
        expected=expected,
        stopped=stopped,
    )


def adapt(state: State, setup: Setup[Params]) -> State:
    """Go on from here. After a runaway, or under another rule, w is back at length 1."""
    afresh = state.stopped or setup.params.rule != state.params.rule
    return _state(setup, state.direction if afresh else state.weights, state.step)


def aim(state: State, across: float, up: float) -> State:
    """Point w by hand, with length 1."""
    weights, size = np.zeros_like(state.weights), np.hypot(across, up)
    if not 0 < size < np.inf:
        return state
    weights[:2] = across / size, up / size
    return _state(state.setup, weights, state.step)


def advance(state: State, steps: int) -> tuple[State, Trace]:
    rule, mean, w = state.params.rule, state.inputs.mean, state.weights
    shown, etas = stimuli(state, steps), rates(state, steps)
    path = np.empty((steps + 1, len(w)))
    path[0] = w
    for index, (x, rate) in enumerate(zip(shown, etas.tolist(), strict=True), 1):
        path[index] = w = w + rate * change(rule, w, x, x @ w, mean, mean @ w)
    lengths = np.linalg.norm(path[1:], axis=1)
    limit = 10.0 ** _decades(state.inputs)
    inside = (lengths < limit) & (lengths > 1 / limit)
    stopped = None
    if not inside.all():
        steps = int(inside.argmin())
        stopped = "the weight faded away" if lengths[steps] < 1 else "the weight ran away"
        steps += bool(1e-70 < lengths[steps] < 1e70)  # the step that crossed, if it can be drawn
    if not steps:
        return replace(state, stopped=stopped), NO_TRACE
    sign = {"oja": 0, "anti-hebb": -1}.get(rule, 1)
    growth = 1 + sign * np.outer(etas[:steps], state.inputs.eigenvalues)  # w ← (I ± η M) w
    expected = np.clip(state.expected * np.cumprod(growth, axis=0), -1e70, 1e70)
    in_theory = np.linalg.norm(expected, axis=1) if sign else np.ones(steps)
    reached = state.step + np.arange(1, steps + 1)
    trace = Trace(reached, {"length": lengths[:steps], "expected": in_theory})
    return replace(
        state,
        step=state.step + steps,
        weights=path[steps],
        last=Update(shown[steps - 1], path[steps - 1], float(etas[steps - 1])),
        expected=expected[-1],
        stopped=stopped,
    ), trace


def _found(state: State, landmark: str) -> bool:
    held = state.step - state.edited_at >= 100  # by this rule, and not by a hand or the last rule
    return held and state.inputs.landmark[0] == landmark and state.angle < 2


def headline(state: State) -> str:
    if not len(state.data):
        return "Click some inputs for the neuron to see"
    if state.stopped and not state.inputs.largest > 1e-300:
        return "These inputs give the rule nothing to learn from"
    length = f"{state.length:,.0f}" if 100 <= state.length < 1e7 else num(state.length, 3)
    name, along = state.inputs.landmark
    where = f"{degrees_between(state.direction, along):.0f}° from {name}"
    if not state.inputs.distinct:
        where = "no axis stands out"
    if state.stopped:
        power = raised(_decades(state.inputs))
        if state.stopped == "the weight ran away":
            return f"w ran away, past length 10{power}: {where}"
        return f"w faded away, below length 10⁻{power}: {where}"
    if state.params.late:
        share = state.direction[1] ** 2
        return f"The late input holds {share:.0%} of the weight; ‖w‖ = {length}"
    return f"w has length {length}{' and is' if state.inputs.distinct else ';'} {where}"


def last_change(state: State) -> Vector:
    if state.last is None:
        return np.zeros_like(state.weights)
    (x, w, rate), mean = state.last, state.inputs.mean
    return rate * change(state.params.rule, w, x, x @ w, mean, mean @ w)


def formula(state: State) -> Formula:
    name = state.params.rule
    rule = f"[[change|Δw]] = {_RULES[name][1]}"
    if state.last is None:
        return Formula(rule, "", "The neuron answers y = w·x. No teacher says if that is right.")
    x, w, rate = state.last
    y, mean = float(x @ w), state.inputs.mean
    post, pre = y, x - y * w if name == "oja" else x
    if name == "covariance":
        post, pre = y - float(mean @ w), x - mean
    numbers = (
        f"= {num(-rate if name == 'anti-hebb' else rate, 2)} × {factor(post, 2)}"
        f" × [[input|{_first_two(pre)}]]"
    )
    moved = _first_two(last_change(state))
    remark = f"The neuron answered y = {num(y)}, and w moved by [[change|{moved}]]."
    if state.stopped == "the weight ran away":
        cure = "Lower the rate." if name in ("oja", "anti-hebb") else "Oja's rule holds it at 1."
        remark = f"A longer w gives a larger y, and that a longer w, without end. {cure}"
    return Formula(rule, numbers, remark)


def _first_two(values: Vector) -> str:
    return vector(values[:2], 2) if len(values) == 2 else vector(values[:2], 2)[:-1] + ", …)"


def readouts(state: State) -> list[Readout]:
    axis = state.inputs.axis * (-1 if state.inputs.axis @ state.weights < 0 else 1)
    known = state.inputs.distinct
    return [
        Readout("direction", state.direction, "Direction", "w/‖w‖", _short(state.direction)),
        Readout(
            "eigenvector",
            axis if known else None,
            "In theory",
            "The eigenvector of E[xxᵀ], or of the covariance matrix, that the rule leads to.",
            _short(axis) if known else None,
        ),
        Readout("length", state.length, "Length ‖w‖"),
        Readout("angle", state.angle),
        Readout("weights", state.weights),
    ]


def _short(unit: Vector) -> str:
    words = [spelt(value) for value in unit[:2]]
    return f"({', '.join(words + ['…'] * (len(unit) > 2))})"


def _cloud(rng: np.random.Generator, centre: tuple[float, float], turn: float, size: float) -> Data:
    local = rng.normal(size=(120, 2))
    local = (local - local.mean(axis=0)) / local.std(axis=0) * (size, 0.35 * size)
    cos, sin = np.cos(np.radians(turn)), np.sin(np.radians(turn))
    points = local @ [[cos, sin], [-sin, cos]] + centre
    return make_data(points.round(3), bounds=[(-3, 3)] * 2 if size >= 1 else [(-1, 3.4)] * 2)


def _tilted(rng: np.random.Generator) -> Data:
    return _cloud(rng, (0, 0), 30, 1)


def _off_centre(rng: np.random.Generator) -> Data:
    return _cloud(rng, (1.7, 1.5), -40, 0.55)


def _iris(rng: np.random.Generator) -> Data:
    parts = ("sepal length", "sepal width", "petal length", "petal width")
    return samples.shipped("iris", [f"{part} (cm)" for part in parts])


TOPIC = Topic(
    params=Params,
    examples=(
        Example("runaway", "Hebb's rule", data=_tilted),
        Example("oja", "Oja's rule", {"rule": "oja"}, _tilted),
        Example("off-centre", "Off centre: Hebb", data=_off_centre),
        Example("covariance", "Off centre: covariance", {"rule": "covariance"}, _off_centre),
        Example("anti-hebb", "Anti-Hebb", {"rule": "anti-hebb"}, _tilted),
        Example("late", "An input arrives late", {"rule": "oja", "late": True}, _tilted),
        Example("iris", "Iris, in four dimensions", {"rule": "oja", "centre": True}, _iris),
    ),
    challenges=(
        Challenge(
            "Find the long axis without running away.",
            lambda state: state.params.rule == "oja" and _found(state, "the long axis"),
            (SetParam("rule", "oja"), 3000),
            given_by=("oja", "iris"),
        ),
        Challenge(
            "Make w find the short axis.",
            lambda state: state.params.rule == "anti-hebb" and _found(state, "the short axis"),
            (SetParam("rule", "anti-hebb"), 3000),
            given_by=("anti-hebb",),
        ),
    ),
    question="Which way will w turn, and how long will it get?",
    symbols={
        "x": "the input: the activity before the synapses (pre)",
        "y": "the output w·x: the activity after them (post)",
        "x̄, ȳ": "their means over all the inputs",
        "w": "the weights of the synapses",
        "η": "the learning rate",
    },
    start=lambda setup: _state(setup, None),
    advance=advance,
    block=lambda setup: 128,
    usual_steps=usual_steps,
    pace=lambda setup: 2.4 / _gain(setup),
    adapt=adapt,
    actions={"aim": Action(aim, absolute=0)},
    table=Table(("x", "y"), most_columns=16),
    headline=headline,
    formula=formula,
    readouts=readouts,
    weights=lambda state: {"w": state.weights},
    chosen=lambda state: {"rate": float(rates(state, 1)[0])},
    phases=("Show input", "Respond", "Change weights"),
)
