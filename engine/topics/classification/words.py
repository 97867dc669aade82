"""What the tab says of a state: its headline, formula strip and readouts."""

from functools import partial

import numpy as np

from engine.core.language import _, ngettext, sentences
from engine.core.panels import Panel
from engine.core.text import percent
from engine.core.topic import Formula, Readout
from engine.core.working import worked
from engine.maths.estimates import Estimate
from engine.topics.classification.features import KINDS
from engine.topics.classification.run import BATCH, State

QUESTION = _("Will the test error be lower with features, or without?")
SYMBOLS = {
    "x": _("an input point, also called an observation"),
    "φ": _("the features of x; the classifier gets them whitened, with a constant 1 for the bias"),
    "y": _("the output for a class, softmax(w·φ), from 0 to 1; the largest output wins"),
    "d": _("the desired output: 1 for a point of that class, otherwise 0"),
    "w": _("the weights of one class"),
    "Δw": _("the weight update; the numbers are for the first class, with features"),
    "η": _("the learning rate"),
}
TERMS = {
    _("feature"): _("a number computed from the input, which should make the classes easy to see"),
    _("classifier"): _("a rule that gives a class to each input"),
    _("observation space"): _("the space of the inputs, as they were measured"),
    _("decision boundary"): _("the border at which the predicted class changes"),
    _("standardised"): _("shifted and scaled to have mean 0 and standard deviation 1"),
    _("component"): _("a principal component is a direction in which the inputs vary most"),
    _("Fisher's discriminant"): _("the direction that best separates the class means"),
}
PANELS = (
    Panel("observation", _("Observation space"), at_first=True),
    Panel("feature", _("Feature space"), at_first=True),
    Panel("decision", _("Classifier output")),
    Panel("single", _("Without features")),
)
PHASES = (_("Update weights"),)

_RULE = "[[change|Δw]] = η mean([[error|(d − y)]] φ)"


def percent_of_tests(state: State, share: float) -> str:
    """A share of the test points, with a decimal once whole percents would hide a miss."""
    return percent(share, 0 if len(state.task.test_labels) < 200 else 1)


def headline(state: State) -> str:
    points = len(state.data)
    if not points:
        return _("There are no points to classify yet")
    if not len(state.task.test_labels):
        return ngettext(
            "Only {n:,} point: too few to keep any for testing",
            "Only {n:,} points: too few to keep any for testing",
            points,
        ).format(n=points)
    if not state.step:
        classes = len(state.data.classes)
        return ngettext(
            "A classifier will learn to recognise {n} class from features",
            "A classifier will learn to recognise {n} classes from features",
            classes,
        ).format(n=classes)
    said = _("Test error: {two} with features, {single} without")
    return said.format(
        two=percent_of_tests(state, state.two_step_verdict.error),
        single=percent_of_tests(state, state.single_step_verdict.error),
    )


def formula(state: State) -> Formula:
    if state.correction is None:
        said = _("The weights w learn from the features φ and the error d − y (desired − actual).")
        return Formula(_RULE, "", said)
    tests, trains = len(state.task.test_labels), len(state.task.train_labels)
    if trains > BATCH:
        said = _("Training points: {trains:,} ({batch} in each step). Test points: {tests:,}.")
    else:
        said = _("Training points: {trains:,}. Test points: {tests:,}.")
    split = said.format(trains=trains, batch=BATCH, tests=tests)
    remark = sentences(split, _("Thin rings mark test errors."))
    (rate, correction), equals, change = worked(
        np.multiply, state.params.rate, state.correction[0, 1], digits=4, fixed=True
    )
    working = f"Δw = {rate} × {correction.factor} {equals} [[change|{change}]]"
    numbers = _("First feature: {working}").format(working=working)
    return Formula(_RULE, f"  {numbers}", remark)


def readouts(state: State) -> list[Readout]:
    def tested(name: str, label: str, estimate: Estimate) -> Readout:
        about = _("The test error, ± one standard error. A third of the points are test points.")
        shown = estimate.written(partial(percent_of_tests, state))
        if not state.step:  # the error of random weights says nothing of the features
            shown = _("untrained")
        text = shown if len(state.task.test_labels) else None
        return Readout(name, estimate.value, label, about, text)

    kind, in_use = (
        state.task.extract.kind,
        _("Features chosen") if state.params.features == "auto" else "",
    )
    return [
        Readout("features", kind, in_use, text=KINDS[kind].label),
        tested("two_step_error", _("Error with features"), state.two_step_verdict.tested),
        tested("single_step_error", _("Error without"), state.single_step_verdict.tested),
        Readout("points", len(state.data)),
        Readout("test_points", len(state.task.test_labels)),
    ]
