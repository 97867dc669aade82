"""The examples, and the challenges that start from them."""

from dataclasses import replace

import numpy as np

from engine.core.edits import SetParam
from engine.core.language import N_, _
from engine.core.points import Data, make_data
from engine.core.topic import Challenge, Example
from engine.maths import samples
from engine.topics.filtering.run import MEASURED, State


def _generated(rng: np.random.Generator) -> Data:
    return make_data([], columns=["signal"])


def _sunspots(rng: np.random.Generator) -> Data:
    return replace(samples.shipped("sunspots", ["sunspots"]), remark=N_("Yearly, from 1700."))


def _worth_waiting(state: State) -> bool:
    pairs = (state.late.mean[:2], state.signal.least_errors[:2])
    return state.late.count >= MEASURED and all(later < 0.75 * now for now, later in pairs)


EXAMPLES = (
    Example("ar1", _("A signal in noise"), data=_generated, hides=("errors",)),
    Example("heavy-noise", _("Heavy noise"), {"noise": 8, "alpha": 6, "memory": 0.95}, _generated),
    Example("far-ahead", _("Predicting far ahead"), {"alpha": 10}, _generated),
    Example("white-noise", _("White noise"), {"memory": 0}, _generated),
    Example("sunspots", _("Sunspots"), {"taps": 10, "alpha": 2}, _sunspots),
)
CHALLENGES: tuple[Challenge[State], ...] = (
    Challenge(
        "smoothing-wins",
        _("Make the smoothing error 25% lower than the filtering error."),
        _worth_waiting,
        (SetParam("noise", 6), SetParam("alpha", 8), 20_000),
        given_by=("heavy-noise",),
    ),
    Challenge(
        "predictor-guesses",
        _("Make prediction no better than guessing the mean."),
        lambda state: state.signal.unpredictable and state.late.count >= 50,
        (SetParam("memory", 0), 50),
        given_by=("white-noise",),
    ),
)
