"""What the tab says of a state: its headline, formula strip and readouts."""

import math
from functools import lru_cache

from engine.core.arrays import Vector
from engine.core.language import _, ngettext, sentences
from engine.core.panels import Panel
from engine.core.text import formatted, num, percent, unmarked, vector
from engine.core.topic import (
    Formula,
    Readout,
)
from engine.core.working import worked
from engine.maths.perceptron_rule import without_noise
from engine.maths.perceptron_working import worked_update
from engine.topics.perceptron.problem import disagreement
from engine.topics.perceptron.run import UPDATE, State

QUESTION = _("Will the perceptron ever stop, and after how many updates?")
SYMBOLS = {
    "x": _("a misclassified point, as (1, x₁, x₂); the 1 feeds the bias"),
    "y": _("its class, +1 or −1"),
    "w": _("the weights (w₀, w₁, w₂), where w₀ is the bias; the line is w·x = 0"),
    "Δw": _("the weight update η y x"),
    "η": _("the learning rate"),
    "R": _("the length of the longest x"),
    "γ": _("the margin: the least y w·x, for the best w of length 1"),
    "E_{in}": _("the training error: the fraction of the points that are misclassified"),
    "E_{out}": _(
        "the out-of-sample error: the fraction of the square where line and target disagree"
    ),
}
TERMS = {
    _("perceptron"): _("one neuron that answers +1 or −1, by the sign of w·x"),
    _("misclassified"): _("on the wrong side of the line, or exactly on it"),
    _("decision boundary"): _("the line w·x = 0, at which the predicted class changes"),
    _("margin"): _("the gap between the best line and the points nearest to it"),
    _("pocket"): _("the pocket algorithm keeps the line with the fewest errors so far"),
    _("convex hull"): _("the smallest shape with no dents that holds all the points of a class"),
    _("target"): _("the true line that labelled the points; the perceptron never sees it"),
}
PANELS = (
    Panel("points", _("Points and the line"), at_first=True),
    Panel("weights", _("Weight update")),
    Panel("errors", _("Training error"), at_first=True),
)
PHASES = (_("Pick a mistake"), _("Update weights"))
_RULE = "w ← w + [[change|η y x]]"
_LONGEST_LINE = 75  # letters of the strip that fit on a small projector


def headline(state: State) -> str:
    points, errors = len(state.data), len(state.wrong)
    if not points:
        return _("Add points of two classes for the perceptron to separate")
    if not state.problem.separable:
        if not state.finished:
            return _("Not linearly separable: the perceptron will never stop")
        said = _("Not linearly separable: {errors:,} wrong now, {fewest:,} at best so far")
        return said.format(errors=errors, fewest=state.pocket_errors)
    updates = ngettext("{n:,} update", "{n:,} updates", state.finished).format(n=state.finished)
    if not errors and state.problem.target is not None:
        outside = percent(disagreement(state.weights, state.problem.target))
        said = _("After {updates}: training error 0%, out of sample {outside}")
        return said.format(updates=updates, outside=outside)
    if not errors:
        said = ngettext(
            "Converged after {updates}: {points:,} of {points:,} point correct",
            "Converged after {updates}: {points:,} of {points:,} points correct",
            points,
        )
    elif not state.finished:
        return _("The perceptron will find a line that separates the classes")
    else:
        said = ngettext(
            "After {updates}, {errors:,} of {points:,} point still wrong",
            "After {updates}, {errors:,} of {points:,} points still wrong",
            points,
        )
    return said.format(updates=updates, errors=errors, points=points)


def _verdict(state: State) -> str:
    problem = state.problem
    if not len(state.data):
        return _("The perceptron learns only from its mistakes.")
    if not problem.separable:
        return _(
            "The [[impossible|convex hulls of the classes meet]], so every line makes an error."
        )
    if not problem.margin:
        return _("The margin γ is too small to measure, so it may take very long to converge.")
    if math.isclose((problem.radius / problem.margin) ** 2, state.bound):
        return _novikoff(problem.radius, problem.margin)
    said = _("From the weights at your last edit, it must stop by update {bound}.")
    return said.format(bound=_whole(state.bound))


@lru_cache(maxsize=4)
def _novikoff(radius: float, margin: float) -> str:
    """With a decimal, since the most updates are its whole part and not its rounding."""
    exact = (radius / margin) ** 2
    decimals = next((each for each in (1, 2, 3) if round(exact, each) < math.floor(exact) + 1), 1)
    digits = len(str(math.floor(exact))) + decimals if exact < 1e7 else 3
    (top, bottom), equals, bound = worked(lambda r, g: (r / g) ** 2, radius, margin, digits=digits)
    working = f"(R/γ)^{{2}} = ({top} / {bottom})^{{2}} {equals} {bound}"
    return _("It must stop within {working} updates.").format(working=working)


def _whole(bound: float) -> str:
    return f"{math.floor(bound + 1e-9):,}" if bound < 1e7 else num(bound)


def _decimals(rate: float) -> int:
    return 2 if rate >= 0.3 else 3


def _fitted(rule: str, working: str, result: str, remark: str) -> Formula:
    """A sum that is too long to stand beside the rule goes under it."""
    if len(unmarked(rule + working + result)) > _LONGEST_LINE:
        return Formula(rule, f"= {result}", f"{working} {result}\n{remark}")
    return Formula(rule, f"= {working} {result}", remark)


def _picked(state: State, x: Vector, sign: float) -> Formula:
    """Why this point is a mistake."""
    level, rate = float(without_noise(state.weights @ x)), state.params.rate
    decimals = max(_decimals(rate), -math.floor(math.log10(abs(level) or 1)))  # its sign must show
    (w0, w1, x1, w2, x2), equals, total = worked(
        lambda w0, w1, x1, w2, x2: w0 + w1 * x1 + w2 * x2,
        *(state.weights[0], state.weights[1], x[1], state.weights[2], x[2]),
        digits=decimals,
        fixed=True,
    )
    products = f"{w1.factor} × [[change|{x1.factor}]] + {w2.factor} × [[change|{x2.factor}]]"
    if level * sign < 0:
        said = _("The picked point has y = {y} but lies on the {side} side, so it is a mistake.")
    else:
        said = _("The picked point has y = {y} but lies on the line, so it is a mistake.")
    return _fitted(
        "w·[[change|x]] = w_{0} + w_{1}x_{1} + w_{2}x_{2}",
        f"{w0} + {products} {equals}",
        total,
        said.format(y=formatted(sign, "+.0f"), side=formatted(-sign, "+.0f")),
    )


def _updated(state: State, before: Vector, x: Vector, sign: float) -> Formula:
    rate = state.params.rate
    decimals = [0 if rate == round(rate) else _decimals(rate), _decimals(rate), _decimals(rate)]
    (old, change), equals, new = worked_update(before, rate * x, sign, decimals)
    working = f"{old} [[change|{'+' if sign > 0 else '−'} {change}]] {equals}"
    return _fitted(_RULE, working, new, _verdict(state))


def formula(state: State) -> Formula:
    problem = state.problem
    if state.chosen is None or state.before is None:
        said = _verdict(state)
        if problem.separable and not state.step:
            said = _("Each update corrects the weights w for one misclassified point x of class y.")
        strip = Formula(_RULE, f"   w = {vector(state.weights)}", said)
    else:
        x, sign = problem.inputs[state.chosen], float(problem.signs[state.chosen])
        updated = state.reached(UPDATE)
        strip = _updated(state, state.before, x, sign) if updated else _picked(state, x, sign)
    if problem.scaled:
        return strip._replace(remark=sentences(strip.remark, _("Axes are scaled to ±1.")))
    return strip


def readouts(state: State) -> list[Readout]:
    problem, errors = state.problem, len(state.wrong)
    thin = problem.separable and len(state.data) > 0
    found = [
        Readout("points", len(state.data)),
        Readout(
            "separable",
            problem.separable,
            _("Linearly separable"),
            _("Whether some straight line separates the classes. This is decided exactly."),
        ),
        Readout("updates", state.finished, _("Updates")),
        Readout(
            "bound",
            state.bound,
            _("Limit on updates"),
            _("The convergence theorem gives (R/γ)². It is worked out again after an edit."),
            _whole(state.bound) if problem.margin else _("unknown") if thin else _("none"),
        ),
        Readout(
            "errors",
            errors,
            _("Misclassified"),
            _("Points on the wrong side of the line, or on it."),
            f"{errors:,} ({percent(errors / len(state.data), 0)})" if errors else "0",
        ),
        Readout(
            "pocket_errors",
            state.pocket_errors,
            _("Fewest so far (pocket)"),
            _("The errors of the best line so far, which the pocket algorithm keeps."),
        ),
        Readout("weights", problem.in_data_units(state.weights)),
        Readout("margin", problem.margin),
        Readout("radius", problem.radius),
    ]
    if problem.target is not None:
        outside = disagreement(state.weights, problem.target)
        meaning = _("The fraction of the square where the line and the target disagree.")
        found.append(
            Readout(
                "out_of_sample_error", outside, _("Out-of-sample error"), meaning, percent(outside)
            )
        )
    if state.own_errors is not None:
        found.append(Readout("own_errors", state.own_errors, _("Errors of your line")))
    return found
