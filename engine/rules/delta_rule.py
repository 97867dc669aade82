"""Error-correction learning: each weight moves by its input times the error, Δw = η e x."""

import numpy as np

from engine.data import samples
from engine.data.points import Data, Span, Table, make_data, span
from engine.edits import Act, SetParam
from engine.rules import line_fit
from engine.rules.error_surface import RAW
from engine.rules.line_fit import DIVERGED, STEADY, Params, State
from engine.text import count, factor, num, vector
from engine.topic import Action, Challenge, Example, Formula, Readout, Topic


def weight_ranges(state: State) -> tuple[Span, Span]:
    """The biases and slopes of the lines that cross the picture. Moving points leaves them be."""
    (left, right), (low, high) = state.data.bounds[:2]
    centre, spread = state.scaling
    steep = 1.1 * (high - low) / (right - left or 1)
    lever = steep * abs((left + right) / 2 - centre)
    return span([low - lever, high + lever], 0), span([-steep * spread, steep * spread], 0)


def _limit_name(state: State) -> str:
    return "safe rate" if state.online else "limit"


def headline(state: State) -> str:
    cost, least = num(state.cost), num(state.bowl.least)
    if not len(state.data):
        return "Click to add points for the neuron to fit"
    if state.stopped == DIVERGED:
        return (
            f"Diverged: η = {num(state.rate)} is above the {_limit_name(state)} {num(state.limit)}"
        )
    if state.stopped == STEADY:
        return f"Steady after {count(state.step, 'step')}, at the least cost: {cost}"
    if state.step == 0:
        return f"The line starts at cost {cost}; the least is {least}"
    if state.rate > state.limit:
        return f"η is above the {_limit_name(state)} {num(state.limit)}: cost {cost}"
    if state.online and not state.falling and state.age * state.rate * state.bowl.gentlest > 10:
        return f"A constant rate jitters: cost {cost}, least {least}"
    return f"Cost {cost} after {count(state.step, 'step')}; the least is {least}"


def formula(state: State) -> Formula:
    term = "[[error|e]] [[input|x]]"
    rule = f"[[change|Δw]] = η {term}" if state.online else f"[[change|Δw]] = η mean({term})"
    if state.stopped == DIVERGED:
        cure = "Lower η, or empty its field for an automatic rate."
        return Formula(rule, "", f"The corrections overshot, further and further. {cure}")
    if state.before is None:
        said = "The error is [[error|e = d − y]], where y = w_{0} + w_{1} x."
        return Formula(rule, "", f"{said} The bias w_{{0}} has the fixed input 1.")
    change = state.weights - state.before
    result = f"= [[change|{vector(change, 2)}]]"
    if not state.online:
        costs = state.bowl.cost(np.array([state.before, state.weights]))
        went = "The step overshoots, and" if state.cost > costs[0] else "A step straight downhill"
        remark = f"{went} takes the cost from {num(costs[0])} to {num(costs[1])}."
        if state.stopped == STEADY:
            remark = "At the bottom of the bowl there is no downhill left."
        numbers = f"= {num(state.rate)} × {vector(change / state.rate, 2)} {result}"
        return Formula(rule, numbers, remark)
    _, x, d = state.examples[state.shown]
    error, after = (float(state.errors(each)[0]) for each in (state.before, state.weights))
    return Formula(
        rule,
        f"= {num(state.rate)} × [[error|{factor(error, 2)}]] × [[input|(1, {num(x, 2)})]] {result}",
        f"Wanted d = {num(d)}, got y = {num(d - error)}: [[error|e = d − y = {num(error)}]]."
        f" After the change it is {num(after)}.",
    )


def readouts(state: State) -> list[Readout]:
    known, raw = len(state.data) > 0, state.scaling.raw
    return [
        Readout("weights", raw(state.weights), "Bias, slope", "The neuron's line, in raw units."),
        Readout(
            "least_squares",
            raw(state.bowl.best) if known else None,
            "Best line",
            "The least-squares line, at the bottom of the error surface.",
        ),
        Readout("cost", state.cost, "Cost", "Half the mean squared error over all the points."),
        Readout("least_cost", state.bowl.least if known else None, "Least cost"),
        Readout("rate", state.rate),
        Readout("rate_limit", state.bowl.limit),
        Readout("safe_rate", state.safe),
        Readout("standardised", state.scaling != RAW),
    ]


def _line(rng: np.random.Generator, middle: float = 0, points: int = 16) -> Data:
    x = np.linspace(-1.6, 1.6, points) + rng.uniform(-0.08, 0.08, points)
    d = 0.7 * x - 0.3 + rng.normal(0, 0.25, points)
    bounds = [(middle - 2, middle + 2), (-2.2, 2.2)]
    return make_data(np.column_stack([x + middle, d]).round(2), columns=("x", "d"), bounds=bounds)


def _far_input(rng: np.random.Generator) -> Data:
    points = np.vstack([_line(rng).values * [0.25, 0.5], [(-3.7, -1.6), (3.4, 1.0), (3.8, 1.4)]])
    return make_data(points, columns=("x", "d"), bounds=[(-4.2, 4.2), (-2.2, 2.2)])


def _penguins(rng: np.random.Generator) -> Data:
    return samples.shipped("penguins", ["flipper length (mm)", "body mass (g)"])


def _tamed_ravine(state: State) -> bool:
    return (
        state.params.inputs == "standard" and state.stopped == STEADY and state.scaling.centre > 2
    )


TOPIC = Topic(
    params=Params,
    examples=(
        Example("line", "One example at a time", data=_line),
        Example("steepest-descent", "Steepest descent", {"mode": "batch"}, _line),
        Example(
            "too-fast",
            "Too high a rate",
            {"mode": "batch", "rate": 0.8},
            lambda rng: _line(rng, middle=1),
            (Act("place", (1.5, -0.3)),),
        ),
        Example("jitter", "A constant rate jitters", {"rate": 0.35}, _line),
        Example("far-inputs", "Far inputs diverge early", {"rate": 0.6}, _far_input),
        Example(
            "ravine",
            "A ravine",
            {"mode": "batch", "rate": 0.175},
            lambda rng: _line(rng, middle=3),
            (Act("place", (3.0, -0.1)),),
        ),
        Example("penguins", "Penguins", data=_penguins),
    ),
    challenges=(
        Challenge(
            "Settle in under 20 steps.",
            lambda state: state.stopped == STEADY and state.step < 20 and len(state.data) > 5,
            (SetParam("mode", "batch"), SetParam("rate", 1.0), 19),
        ),
        Challenge(
            "Diverge at a rate that all at once would survive.",
            lambda state: state.stopped == DIVERGED and state.rate < state.bowl.limit,
            (SetParam("rate", 1.7), Act("place", (1.0, -1.0)), 2000),
            given_by=("far-inputs",),
        ),
        Challenge(
            "Make the ravine round, and settle.",
            _tamed_ravine,
            (SetParam("inputs", "standard"), 500),
            example="ravine",
        ),
    ),
    question="Where will the line end up?",
    symbols={
        "x": "the input, with a 1 in front for the bias",
        "y": "the neuron's response, w₀ + w₁ x",
        "d": "the desired response",
        "e": "the error signal, d − y",
        "η": "the learning rate",
        "Δw": "the change of the weights (bias w₀, slope w₁)",
        "λmax": "the steepest curvature of the error surface",
    },
    start=line_fit.start,
    advance=line_fit.advance,
    block=lambda setup: 2048,
    usual_steps=line_fit.usual_steps,
    pace=lambda setup: 10,
    adapt=line_fit.adapt,
    actions={"place": Action(line_fit.place, restarts=True, absolute=0)},
    table=Table(("x", "d")),
    headline=headline,
    formula=formula,
    readouts=readouts,
    chosen=lambda state: {"rate": state.rate if state.params.rate is None else state.first_rate},
    weights=lambda state: {"weights": state.scaling.raw(state.weights)},
    phases=("Show stimulus", "Change weights", "New response"),
)
