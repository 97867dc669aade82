"""The examples, and the challenges that start from them."""

import math

import numpy as np

from engine.core.edits import SetParam, SetRow
from engine.core.language import _
from engine.core.points import Data, make_data
from engine.core.topic import Challenge, Example
from engine.topics.hoeffding.run import LINES, SMALL_BOUND, State


def _close_lines(rng: np.random.Generator) -> Data:
    return make_data([[0.1, 0.8], [0.13, 0.84]], columns=("left", "right"))


def _far_lines(rng: np.random.Generator) -> Data:
    return make_data([[0.1, 0.8], [0.95, 0.6]], columns=("left", "right"))


def _seldom_together(state: State) -> bool:
    first, second, both, either = (each.value for each in state.line_frequencies)
    return state.rounds >= 200 and min(first, second) > 0.1 and both < either / 4


EXAMPLES = (
    Example("coins", _("Training: 1,000 coins"), data=_close_lines),
    Example(
        "one-coin",
        _("Testing: one coin"),
        {"coins": 1, "flips": 100, "epsilon": 0.1},
        _close_lines,
    ),
    Example(
        "more-flips",
        _("10 coins, many flips"),
        {"coins": 10, "flips": 1000, "epsilon": 0.05},
        _close_lines,
        shows=("tolerance",),
    ),
    Example("lines", _("Two similar lines"), LINES, _close_lines, shows=("tolerance",)),
    Example("lines-apart", _("Two different lines"), LINES, _far_lines, shows=("tolerance",)),
)
CHALLENGES: tuple[Challenge[State], ...] = (
    Challenge(
        "small-bound",
        _("Get the bound down to {bound} with M = 100 and ε = 0.05.").format(bound=SMALL_BOUND),
        lambda state: (
            not state.line_coins
            and state.params.coins >= 100
            and state.params.epsilon <= 0.05
            and state.log_bound <= math.log(SMALL_BOUND)
        ),
        (SetParam("coins", 100), SetParam("epsilon", 0.05), SetParam("flips", 1761)),
    ),
    Challenge(
        "all-heads",
        _("Give some fair coin 10 heads in 10 flips, with chance 99%."),
        lambda state: (
            not state.line_coins
            and (state.params.flips, state.params.bias) == (10, 0.5)
            and state.all_heads_probability >= 0.99
        ),
        (SetParam("coins", 5000),),
    ),
    Challenge(
        "seldom-together",
        _("Move two lines so that their bad events seldom overlap."),
        _seldom_together,
        (SetRow(1, [0.95, 0.6]), 2000),
        "lines",
        given_by=("lines-apart",),
    ),
)
