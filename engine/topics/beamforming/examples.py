"""The examples, and the challenges that start from them."""

from dataclasses import replace

import numpy as np

from engine.core.edits import AddRows, SetParam, SetRow
from engine.core.language import _
from engine.core.points import Data, make_data
from engine.core.topic import Challenge, Example
from engine.topics.beamforming.run import State


def _example(name: str, title: str, angles: list[float], **params: float) -> Example:
    def data(rng: np.random.Generator) -> Data:
        return make_data(angles, columns=["angle (°)"], bounds=[(-90, 90)])

    return Example(name, title, params, data)


EXAMPLES = (
    replace(_example("two-interferers", _("Two interferers"), [-38, 10]), hides=("sinr",)),
    _example("one-interferer", _("One interferer"), [20]),
    _example("too-many", _("Too many interferers"), [-55, -35, -15, 20, 45], sensors=4),
    _example("grating-lobes", _("Grating lobes"), [-30, 5], spacing=1, target=30),
    _example("on-top", _("In the target's direction"), [0, 40]),
)
CHALLENGES: tuple[Challenge[State], ...] = (
    Challenge(
        "four-nulls",
        _("Null four interferers: bring each gain below −30 dB."),
        lambda state: (
            len(np.unique((state.interferers / 5).round())) >= 4
            and bool(state.gains_db.max() < -30)
        ),
        (AddRows([[-20], [60]]), 2000),
    ),
    Challenge(
        "grating-lobe",
        _("Make a far-off interferer look like the target (a grating lobe)."),
        lambda state: state.hidden_in_lobe,
        (SetParam("spacing", 1), SetRow(0, [90])),
        given_by=("grating-lobes",),
    ),
    Challenge(
        "lift-target",
        _("Raise the SINR to 12 dB."),
        lambda state: (
            state.sinr_db >= 12 and state.params.target_db <= 0 and len(state.gains_db) > 0
        ),
        (SetParam("sensors", 24), 2000),
    ),
)
