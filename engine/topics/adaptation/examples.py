"""The examples, and the challenges that start from them."""

from dataclasses import replace

import numpy as np

from engine.core.edits import Act, SetParam
from engine.core.language import N_, _
from engine.core.points import Data, make_data
from engine.core.topic import Challenge, Example
from engine.maths import samples
from engine.topics.adaptation.run import State, clearly_below
from engine.topics.adaptation.theory import expected_excess

_MEASURED = 500  # steps, after which a challenge trusts the errors


def _generated(rng: np.random.Generator) -> Data:
    return make_data([], columns=["value"])


def _nile(rng: np.random.Generator) -> Data:
    return replace(samples.shipped("nile", ["flow (10⁸ m³)"]), remark=N_("Yearly, from 1871."))


def _leads(state: State, name: str) -> bool:
    if state.late.count < _MEASURED or state.seen < state.training:
        return False
    (best, leader), (second, _name) = state.ranking[:2]
    return leader == name and clearly_below(best, second)


EXAMPLES = (
    Example("drifting", _("A drifting weight"), data=_generated, hides=("errors",)),
    Example("stationary", _("A stationary weight"), {"world": "stationary"}, _generated),
    Example("jumping", _("A jumping weight"), {"world": "jumping", "lifetime": 200}, _generated),
    Example(
        "short-window", _("A short window is noisy"), {"window": 4}, _generated, shows=("windows",)
    ),
    Example(
        "long-window", _("A long window lags"), {"window": 250}, _generated, shows=("windows",)
    ),
    Example(
        "too-fast",
        _("Learning rate too high"),
        {"world": "stationary", "inputs": 8, "rate": 0.3},
        _generated,
    ),
    Example("nile", _("The Nile's flow"), {"window": 10, "rate": 0.2}, _nile),
)
CHALLENGES: tuple[Challenge[State], ...] = (
    Challenge(
        "frozen-wins",
        _("Give the frozen learner the lowest error."),
        lambda state: _leads(state, "frozen"),
        (SetParam("world", "stationary"), 2000),
        given_by=("stationary",),
    ),
    Challenge(
        "windowed-wins",
        _("Give the windowed learner the lowest error."),
        lambda state: (
            _leads(state, "windowed") and expected_excess(state)[2] < expected_excess(state)[1]
        ),
        (SetParam("window", 18), SetParam("rate", 0.02), 2000),
    ),
    Challenge(
        "fool-frozen",
        _("Move a stationary weight far from the frozen learner."),
        lambda state: (
            state.generated
            and state.params.world == "stationary"
            and state.step >= state.training
            and bool(abs(state.truth[0] - state.weights[0, 0]) > 2)
        ),
        (300, Act("truth", (-2.0,))),
        example="stationary",
    ),
)
