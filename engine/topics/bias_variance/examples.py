"""The examples, and the challenges that start from them."""

import numpy as np

from engine.core.edits import SetParam
from engine.core.language import _
from engine.core.params import Value
from engine.core.points import Data, make_data
from engine.core.topic import Challenge, Example
from engine.topics.bias_variance.regression import GRID
from engine.topics.bias_variance.run import ENOUGH_SETS, SURE, State


def _sine(rng: np.random.Generator) -> Data:
    return make_data(np.sin(np.pi * GRID), columns=("drawn f",))


def _sine_error(state: State) -> float:
    """A safe upper limit to the model's error on the sine: infinity while that is not known."""
    learner, total = state.learners[0], state.learners[0].tally.total
    known = state.sets >= ENOUGH_SETS and state.params.target == "sine" and not learner.infinite
    return total.value + SURE * total.error if known else np.inf


def _line_wins(state: State) -> bool:
    params = state.params
    raced = (params.model, params.rival, params.target) == ("line", "constant", "sine")
    return raced and state.learners[0].beats(state.learners[1])


_NOISY: dict[str, Value] = {"model": "polynomial", "samples": 40, "sigma": 0.6, "chart": "size"}
# A higher degree has rare wild fits, so that its variance would not settle within the run.
_DILEMMA: dict[str, Value] = {"degree": 5, "samples": 30, "sigma": 0.8, "rival": "line"}

EXAMPLES = (
    Example("sine", _("Line against constant"), data=_sine),
    Example("dilemma", _("Underfit and overfit"), _NOISY | _DILEMMA, _sine, shows=("chart",)),
    Example("regressive", _("The noise at one x"), _NOISY | {"rival": "none"}, _sine),
    Example("decay", _("Weight decay helps"), {"decay": 0.5}, _sine),
    Example(
        "infinite",
        _("Infinite variance"),
        {"model": "parabola", "rival": "none", "chart": "sets"},
        _sine,
        shows=("chart",),
    ),
    Example(
        "linear",
        _("A linear target"),
        {"target": "line", "samples": 10, "sigma": 0.5, "rival": "none"},
        _sine,
    ),
)
CHALLENGES: tuple[Challenge[State], ...] = (
    Challenge(
        "line-beats-constant",
        _("Either model can win. Find settings at which the line does."),
        _line_wins,
        (SetParam("samples", 5), 500),
        given_by=("decay",),
    ),
    Challenge(
        "two-points",
        _("With two training points, get the expected error below 0.6."),
        lambda state: state.params.samples == 2 and _sine_error(state) < 0.6,
        (SetParam("model", "slope"), 1000),
        given_by=("decay",),
    ),
    Challenge(
        "tiny-error",
        _("Get the expected error below 0.01."),
        lambda state: _sine_error(state) < 0.01,
        (SetParam("model", "polynomial"), SetParam("samples", 100), 300),
    ),
)
