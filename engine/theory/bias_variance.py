"""The expected error of a fit is its squared bias, plus its variance, plus the noise."""

import numpy as np

from engine.data.points import Data, make_data
from engine.edits import SetParam
from engine.params import Value
from engine.text import count, num
from engine.theory.bias_variance_run import (
    Params,
    State,
    adapt,
    advance,
    block,
    check,
    move_point,
    start,
)
from engine.theory.regression import GRID, legendre_weights
from engine.topic import Action, Challenge, Example, Formula, Readout, Topic

_ENOUGH_SETS = 200  # before the headline or a challenge trusts the estimates


def headline(state: State) -> str:
    learner, params = state.learners[0], state.params
    name, (bias, variance, _) = learner.model.title, learner.in_words()
    if learner.infinite:
        return "The variance is infinite: its estimate will not settle"
    if state.sets < 2:
        return f"{name}, fitted to {count(params.samples, 'point')}: other points, another fit"
    rival = state.learners[-1]
    if rival.infinite or rival.model.same_terms(learner.model):
        return f"{name}: bias² {bias}, variance {variance}"
    best, other = sorted(state.learners, key=lambda each: each.tally.total.value)
    low, high = best.tally.total, other.tally.total
    if high.value - low.value <= np.hypot(low.error, high.error) + 1e-12:
        return f"No sure winner yet: errors of {num(low.value)} and {num(high.value)}"
    if state.sets < _ENOUGH_SETS:
        return f"{best.model.title} leads so far: error {num(low.value)} against {num(high.value)}"
    return (
        f"{best.model.title} beats {other.model.title.lower()}:"
        f" error {num(low.value)} against {num(high.value)}"
    )


def _remark(state: State) -> str:
    learner, params = state.learners[0], state.params
    if learner.infinite:
        return (
            "Rare training sets throw the fit without limit. More points or weight decay cure it."
        )
    if learner.model.weights > params.samples and not params.decay:
        return (
            "With more weights than points many fits are perfect; the smallest weights are taken."
        )
    variance = learner.tally.variance
    if state.sets >= _ENOUGH_SETS and variance.error > 0.15 * variance.value > 1e-9:
        return f"Rare wild fits carry most of the variance, so it settles slowly: {variance}."
    if params.sigma and state.in_sample_theory is not None and state.sets:
        return (
            f"On its own points the fit looks too good: mean E_{{in}} is {learner.in_sample},"
            f" and σ²(1 − {learner.model.weights}/N) = {num(state.in_sample_theory)}."
        )
    if learner.theory:
        bias, spread = learner.theory
        return f"{learner.model.title} in theory: bias² {num(bias)} and variance {num(spread)}."
    return (
        "Bias²: how far the mean fit lies from f. Variance: how far the fits lie from their mean."
    )


def formula(state: State) -> Formula:
    rule = "E[(D − F)²] = [[orange|bias²]] + [[blue|variance]] + [[muted|noise]]"
    learner = state.learners[0]
    bias, variance, noise = learner.in_words()
    total = "∞" if learner.infinite else num(learner.tally.total.value)
    numbers = f"= [[orange|{bias}]] + [[blue|{variance}]] + [[muted|{noise}]] = {total}"
    return Formula(rule, numbers if state.sets else "", _remark(state))


def readouts(state: State) -> list[Readout]:
    learner, rival = state.learners[0], state.learners[1:]
    bias, variance, measured = learner.tally.bias_squared, learner.tally.variance, learner.measured
    theory = learner.theory or (None, None)
    return [
        Readout(
            "bias_squared",
            bias.value,
            "Bias²",
            "The error of the mean fit.",
            f"? ({num(bias.value)} so far)" if learner.infinite else str(bias),
        ),
        Readout(
            "variance",
            variance.value,
            "Variance",
            "Across training sets, ± one standard error.",
            f"∞ ({num(variance.value)} so far)" if learner.infinite else str(variance),
        ),
        Readout("noise", state.params.sigma**2, "Noise", "σ², which no model can remove."),
        Readout(
            "out_of_sample_error",
            measured.value,
            "Test error",
            "Measured apart from the three parts, on points that no fit has seen.",
            f"∞ ({num(measured.value)} so far)" if learner.infinite else str(measured),
        ),
        Readout("in_sample_error", learner.in_sample.value),
        Readout("variance_is_infinite", learner.infinite),
        Readout("bias_squared_standard_error", None if learner.infinite else bias.error),
        Readout("variance_standard_error", None if learner.infinite else variance.error),
        Readout("exact_bias_squared", theory[0]),
        Readout("exact_variance", theory[1]),
        Readout("rival_error", rival[0].tally.total.value if rival else None),
        Readout("training_sets", state.sets),
    ]


def _sine(rng: np.random.Generator) -> Data:
    return make_data(np.sin(np.pi * GRID), columns=("drawn f",))


def _sine_error(state: State) -> float:
    """The model's error on the sine, or infinity while that is not known."""
    learner = state.learners[0]
    known = state.sets >= _ENOUGH_SETS and state.params.target == "sine" and not learner.infinite
    return learner.tally.total.value if known else np.inf


def _line_wins(state: State) -> bool:
    return (state.params.model, state.params.rival) == ("line", "constant") and _sine_error(
        state
    ) < state.learners[1].tally.total.value


_NOISY: dict[str, Value] = {"model": "polynomial", "samples": 40, "sigma": 0.6, "chart": "size"}
# A higher degree has rare wild fits, so that its variance would not settle within the run.
_DILEMMA: dict[str, Value] = {"degree": 5, "samples": 30, "sigma": 0.8, "rival": "line"}

TOPIC = Topic(
    params=Params,
    examples=(
        Example("sine", "A constant beats a line", data=_sine),
        Example("dilemma", "Too stiff, too loose", _NOISY | _DILEMMA, _sine),
        Example("regressive", "A slice through the noise", _NOISY | {"rival": "none"}, _sine),
        Example("decay", "Weight decay helps", {"decay": 0.5}, _sine),
        Example(
            "infinite",
            "Infinite variance",
            {"model": "parabola", "rival": "none", "chart": "sets"},
            _sine,
        ),
        Example(
            "linear",
            "A linear target",
            {"target": "line", "samples": 10, "sigma": 0.5, "rival": "none"},
            _sine,
        ),
    ),
    challenges=(
        Challenge(
            "Make the line beat the constant.",
            _line_wins,
            (SetParam("samples", 5), 500),
            given_by=("decay",),
        ),
        Challenge(
            "With two points, get the error below 0.6.",
            lambda state: state.params.samples == 2 and _sine_error(state) < 0.6,
            (SetParam("model", "slope"), 1000),
            given_by=("decay",),
        ),
        Challenge(
            "Get the error below 0.01.",
            lambda state: _sine_error(state) < 0.01,
            (SetParam("model", "polynomial"), SetParam("samples", 100), 300),
        ),
    ),
    question="Which matters more here, bias or variance?",
    symbols={
        "f": "the target: the mean of D at each x",
        "ε": "the noise, with mean 0 and standard deviation σ",
        "D": "the desired response, f(x) + ε",
        "F": "the fit to one training set",
        "N": "the number of points in a training set",
        "bias²": "the mean square of (mean fit − f)",
        "variance": "the mean square of (F − mean fit), across training sets",
        "λ": "the weight decay",
    },
    start=start,
    advance=advance,
    block=block,
    usual_steps=lambda setup: max(1000, round(400 * block(setup), -3)),
    pace=lambda setup: 20,
    adapt=adapt,
    actions={"move": Action(move_point, absolute=1)},
    check=check,
    headline=headline,
    formula=formula,
    readouts=readouts,
    weights=lambda state: {"legendre_weights": legendre_weights(state.fits[0])},
    phases=("New points",),
)
