"""What the tab says of a state: its headline, formula strip and readouts."""

import numpy as np

from engine.core.language import _, ngettext, sentences
from engine.core.panels import Panel
from engine.core.text import num, vector
from engine.core.topic import Formula, Readout
from engine.core.working import worked
from engine.topics.competitive import rule
from engine.topics.competitive.run import MOVE, State

QUESTION = _("Where will the units end up?")
SYMBOLS = {
    "x": _("the input shown in this step"),
    "w": _("the winner's weight vector"),
    "η": _("the learning rate"),
    "Δw": _("the winner's move"),
}
TERMS = {
    _("winner-takes-all"): _("only the unit nearest to the input fires, and only it learns"),
    _("distortion"): _("the mean squared distance from an input to its nearest unit"),
    _("dead unit"): _("a unit that is nearest to no input, so it never wins and never learns"),
    _("conscience"): _("a rule that helps a unit that seldom wins, so that all units learn"),
}
PANELS = (
    Panel("inputs", _("Inputs and units"), at_first=True),
    Panel("network", _("The network"), at_first=True),
    Panel("distortion", _("Distortion"), at_first=True),
)
PHASES = (_("Show input"), _("Pick winner"), _("Move winner"))
_RULE = "[[change|Δw]] = η (x − w)"


def headline(state: State) -> str:
    points, units = len(state.data), len(state.weights)
    if not points:
        return _("Paint some inputs for the units to compete for")
    arrived = min(state.wins) * state.params.rate > 5
    if state.step == 0:
        said = ngettext(
            "{units} unit will move to the middle of the inputs",
            "{units} units will compete to find the clusters",
            units,
        )
    elif state.idle:
        said = ngettext(
            "{idle} of {units} units is a dead unit: distortion {distortion}",
            "{idle} of {units} units are dead units: distortion {distortion}",
            state.idle,
        )
    elif state.params.schedule == "constant" and arrived and state.cells.sizes.max() > 1:
        said = _("A constant learning rate never settles: distortion {distortion}")
    else:
        said = ngettext(
            "{units} unit takes {inputs}: distortion {distortion}",
            "{units} units share {inputs}: distortion {distortion}",
            units,
        )
    inputs = ngettext("{n:,} input", "{n:,} inputs", points).format(n=points)
    distortion = num(state.cells.distortion)
    return said.format(units=units, idle=state.idle, inputs=inputs, distortion=distortion)


def _picked(state: State) -> str:
    if state.by_conscience:
        return _("Unit {unit} seldom wins, so the conscience favours it, and wins: {apart}.")
    if state.params.unit_length:
        return _("Unit {unit} has the largest w·x, and wins: {apart}.")
    return _("Unit {unit} is nearest, and wins: {apart}.")


def _moved(state: State) -> str:
    if state.by_conscience:
        return _("Unit {unit} wins by the conscience and moves along {apart}.")
    return _("Unit {unit} wins and moves along {apart}.")


def formula(state: State) -> Formula:
    if state.x is None:
        said = _("The unit nearest to the input x wins, and only the winner moves toward x.")
        return Formula(_RULE, "", said)
    if state.before is None:
        said = _("Every unit is shown the input x = {x}.").format(x=vector(state.x))
        return Formula(_RULE, "", said)
    (x, w), equals, way = worked(np.subtract, state.x, state.before, digits=2)
    fields = {"unit": state.winner + 1, "apart": f"x − w = {x} − {w} {equals} {way}"}
    if not state.reached(MOVE):
        return Formula(_RULE, "", _picked(state).format(**fields))
    (rate, toward), equals, change = worked(
        rule.change, state.rate, state.x - state.before, digits=2
    )
    then = _("Then ‖w‖ is set to 1.") if state.params.unit_length else _("The rest stay.")
    numbers = f"= {rate} × {toward} {equals} [[change|{change}]]"
    return Formula(_RULE, numbers, sentences(_moved(state).format(**fields), then))


def _gap_to_means(state: State) -> Readout:
    gap = float(np.fmax.reduce(np.hypot(*(state.weights - state.resting_places).T)))
    if state.params.unit_length:
        label = _("Distance to scaled mean")
        about = _("The farthest that a unit is from the mean of its inputs, scaled to length 1.")
    else:
        label = _("Distance to cluster mean")
        about = _("The farthest that a unit is from the mean of its inputs.")
    closing = _("A falling rate closes it, unless the conscience keeps choosing the winner.")
    return Readout("gap_to_means", gap, label, sentences(about, closing))


def readouts(state: State) -> list[Readout]:
    distortion = _("Mean squared distance from an input to its nearest unit.")
    idle = _("Units that are nearest to no input.")
    return [
        Readout("points", len(state.data), _("Inputs")),
        Readout("distortion", state.cells.distortion, _("Distortion"), distortion),
        _gap_to_means(state),
        Readout("idle_units", state.idle, _("Dead units"), idle),
        Readout("prototypes", state.weights),
    ]
