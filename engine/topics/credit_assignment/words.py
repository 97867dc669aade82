"""What the tab says of a state: its headline, formula strip and readouts."""

import numpy as np

from engine.core.language import _, ngettext, sentences
from engine.core.panels import Panel
from engine.core.topic import Formula, Readout
from engine.core.working import worked
from engine.topics.credit_assignment import rule
from engine.topics.credit_assignment.run import BLAME, TEACHER, Followed, Signals, State

QUESTION = _("Can this network learn to classify every point correctly?")
SYMBOLS = {
    "x": _("an example's input, standardised"),
    "h_{j}": _("the output of hidden neuron j, from −1 to 1"),
    "w_{j}": _("the weight from hidden neuron j to the output"),
    "b": _("the output neuron's bias"),
    "y": _("the network's output, from −1 to 1"),
    "d": _("the desired output, which the teacher gives: +1 or −1"),
    "e": _("the error d − y"),
    "δ": _("the output neuron's blame (local gradient), e (1 − y²)"),
    "δ_{j}": _("the blame (local gradient) of hidden neuron j"),
    "Σ": _("a sum; in the diagram it subtracts the output from the desired output"),
    "η": _("the learning rate"),
}
TERMS = {
    _("back-propagation"): _("sending the error back through the network, to update every weight"),
    _("hidden neuron"): _("a neuron between the inputs and the output; it has no desired output"),
    _("blame"): _("a neuron's local gradient δ: how fast the cost falls as its summed input rises"),
    _("teacher"): _("the source of the desired output for each training point"),
    _("environment"): _("the source of the inputs, which both the network and the teacher see"),
    _("cost"): _("half the mean squared error; learning tries to make it small"),
    _("momentum"): _("adding a fraction of the last weight update to the next"),
}
PANELS = (
    Panel("network", _("The network"), at_first=True),
    Panel("points", _("Training points"), at_first=True),
    Panel("cost", _("Cost")),
)
PHASES = (_("Forward pass"), _("Compute error"), _("Backward pass"), _("Update weights"))
_AT_OUTPUT = "[[change|δ]] = [[error|e]] (1 − y^{2})"
_AT_HIDDEN = "[[change|δ_{j}]] = (1 − h_{j}^{2}) w_{j} [[change|δ]]"


def headline(state: State) -> str:
    points = len(state.data)
    if not points:
        return _("Add points of two classes for the network to learn")
    wrong = ngettext("{wrong:,} of {n:,} point wrong", "{wrong:,} of {n:,} points wrong", points)
    wrong = wrong.format(wrong=len(state.wrong), n=points)
    neurons, off = len(state.network.on), np.flatnonzero(~state.network.on)
    if not state.step and not len(off):
        if not neurons:
            return _("One neuron will try to separate the classes with a line")
        if state.alike:
            return _("A network will try to learn from equal starting weights")
        return ngettext(
            "{n} hidden neuron will move its line to separate the classes",
            "{n} hidden neurons will move their lines to separate the classes",
            neurons,
        ).format(n=neurons)
    if not neurons:
        return _("No hidden layer, so one straight line: {wrong}").format(wrong=wrong)
    if len(off) == 1:
        said = _("With neuron {neuron} switched off: {wrong}")
        return said.format(neuron=off[0] + 1, wrong=wrong)
    if len(off):
        return ngettext(
            "With {n} neuron switched off: {wrong}",
            "With {n} neurons switched off: {wrong}",
            len(off),
        ).format(n=len(off), wrong=wrong)
    if state.alike:
        return ngettext(
            "{n} equal neuron acts as one: {wrong}",
            "{n} equal neurons act as one: {wrong}",
            neurons,
        ).format(n=neurons, wrong=wrong)
    return ngettext(
        "With {n} hidden neuron: {wrong}",
        "With {n} hidden neurons: {wrong}",
        neurons,
    ).format(n=neurons, wrong=wrong)


def _forward(state: State, followed: Followed) -> Formula:
    if state.params.hidden:
        below, summed = followed.signals.activity[:, 0], "Σ w_{j} h_{j}"
        remark = _("The output neuron takes a weighted sum of the hidden outputs h_{j}.")
    else:
        below, summed = followed.x, "w·x"
        remark = _("The only neuron takes a weighted sum of the two inputs.")
    (field,), equals, y = worked(np.tanh, state.before.output @ np.append(below, 1), digits=2)
    symbols = f"[[input|y]] = tanh({summed} + b)"
    return Formula(symbols, f"= tanh({field}) {equals} [[input|{y}]]", remark)


def _error(followed: Followed) -> Formula:
    (d, y), equals, error = worked(
        np.subtract, followed.d, followed.signals.y[0], digits=2, fixed=True
    )
    numbers = f"= {d} − [[input|{y.factor}]] {equals} [[error|{error}]]"
    return Formula(
        "[[error|e]] = d − y", numbers, _("The teacher gives the desired output d for the point x.")
    )


def _output_blame(signals: Signals) -> str:
    (e, slope), equals, blame = worked(
        rule.output_blame, signals.error[0], rule.slope(signals.y[0]), digits=2
    )
    return f"= [[error|{e}]] × {slope} {equals} [[change|{blame}]]"


def _hidden_blame(state: State, signals: Signals) -> tuple[str, str]:
    """The working for the hidden neuron that is most to blame, and a sentence that names it."""
    j = int(np.abs(signals.hidden_blame).argmax())
    (slope, weight, blame), equals, share = worked(
        rule.hidden_blame,
        rule.slope(signals.activity[j, 0]),
        state.before.output[j] * state.before.on[j],
        signals.output_blame[0],
        digits=2,
    )
    if not signals.hidden_blame.any():
        who = _("No blame reaches the hidden neurons from x.")
    elif state.alike:
        who = _("Equal neurons get equal blame, so they stay equal.")
    elif state.updated:
        who = _("Neuron {neuron} was most to blame for x.").format(neuron=j + 1)
    else:
        who = _("Neuron {neuron} is most to blame for x.").format(neuron=j + 1)
    product = f"{slope} × {weight.factor} × [[change|{blame.factor}]]"
    return f"= {product} {equals} [[change|{share}]]", who


def formula(state: State) -> Formula:
    followed, hidden = state.followed, state.params.hidden
    symbols = _AT_HIDDEN if hidden else _AT_OUTPUT
    if followed is None or not state.step:
        if hidden:
            said = _(
                "Back-propagation sends the error back, and shares the blame δ among the neurons."
                "\nHidden neuron j has the output h_{j} and the weight w_{j}."
            )
        else:
            said = _("The blame δ comes from the error e and the output y.")
        return Formula(symbols, "", said)
    if not state.reached(TEACHER):
        return _forward(state, followed)
    if not state.reached(BLAME):
        return _error(followed)
    if hidden:
        numbers, who = _hidden_blame(state, followed.signals)
    else:
        numbers, who = _output_blame(followed.signals), _("The one neuron takes all the blame.")
    more = ""
    if state.updated and state.params.momentum:
        more = _("Each weight moved by η × mean(blame × input), plus momentum.")
    elif state.updated:
        more = _("Each weight moved by η × mean(blame × input).")
    elif hidden:
        working = f"{_AT_OUTPUT} {_output_blame(followed.signals)}"
        more = _("The output's blame is {working}.").format(working=working)
    return Formula(symbols, numbers, sentences(who, more))


def readouts(state: State) -> list[Readout]:
    return [
        Readout("points", len(state.data), _("Training points")),
        Readout(
            "errors",
            len(state.wrong),
            _("Misclassified"),
            _("Training points that get the wrong class. They have rings, unless there are many."),
        ),
        Readout(
            "cost", state.cost, _("Cost"), _("Half the mean squared error on the training points.")
        ),
        Readout("hidden_weights", state.network.hidden),
        Readout("output_weights", state.network.output),
    ]
