"""What the tab says of a state: its headline, formula strip and readouts."""

import numpy as np

from engine.core.language import _, ngettext
from engine.core.panels import Panel
from engine.core.text import formatted, num
from engine.core.topic import Formula, Readout
from engine.topics.beamforming import rule
from engine.topics.beamforming.run import HALF_POWER, State
from engine.topics.beamforming.sensor_array import decibels

QUESTION = _("What shape will the beam take?")
SYMBOLS = {
    "x": _("one snapshot: a complex number, amplitude and phase, from each sensor"),
    "w": _("a complex weight for each sensor"),
    "y": _("the array's output"),
    "B": _("the blocking matrix, which removes what comes from the target's direction"),
    "η": _("the learning rate divided by the power of Bᵀx; it falls until the next change"),
    "SINR": _("signal to interference and noise ratio: target power ÷ all other power"),
    "dB": _("decibels: 10 dB more is 10 times the power, and 0 dB is a ratio of 1"),
    "*": _("the complex conjugate"),
}
TERMS = {
    _("interferer"): _("an unwanted source, whose signal hides that of the target"),
    _("gain"): _("how strongly the sensors together respond to a wave from one direction"),
    _("null"): _("a direction in which the gain is almost zero; to null a source is to block it"),
    _("delay and sum"): _("the beam before learning: it aligns the target's wave and averages"),
    _("MVDR"): _("minimum variance distortionless response: the weights with the best SINR"),
    _("grating lobe"): _("another direction that the sensors confuse with that of the target"),
    _("snapshot"): _("one reading of all the sensors at the same moment"),
    _("symbol"): _("one of the four values that the target can send"),
}
PANELS = (
    Panel("beam", _("Beam pattern"), at_first=True),
    Panel("sinr", _("Signal quality (SINR)"), at_first=True),
    Panel("symbols", _("Received symbols")),
)
PHASES = (_("Next snapshot"),)
_DEEPEST = -99  # dB: the depth of an exact null is only rounding
_RULE = "[[accent|y]] = w·[[input|x]],   [[change|Δw]] = −η [[accent|y]] (Bᵀ[[input|x]])*"


def db(value: float, decimals: int = 1) -> str:
    return formatted(value, f"z.{decimals}f") + " dB"


def degrees(angle: float) -> str:
    return formatted(round(angle, 2), "zg") + "°"


def depth(gain_db: float) -> str:
    return db(gain_db, 0) if gain_db >= _DEEPEST else f"< {db(_DEEPEST, 0)}"


def _of_lookalike(state: State) -> str:
    """Says so if an interferer that looks like the target is what limits the array."""
    if state.lookalike is None:
        return ""
    alone = state.params.target_db + float(decibels(state.params.sensors))  # with no interferers
    if state.hidden_in_lobe:
        said = _("A grating lobe: {angle} looks just like the target")
    elif state.grating:
        said = _("{angle} is in a grating lobe, but can be separated: best SINR {best}")
    elif abs(state.lookalike - state.params.target) < 1:
        said = _("An interferer is in the target's direction: best SINR {best}")
    elif state.best_db < min(0, alone - HALF_POWER):
        said = _("{angle} is too near the target to null: best SINR {best}")
    else:
        return ""
    return said.format(angle=degrees(state.lookalike), best=db(state.best_db))


def _too_many(state: State) -> str:
    others, sensors = len(state.interferers), state.params.sensors
    if others < sensors or np.linalg.matrix_rank(state.field.directions[1:]) < sensors:
        return ""
    return ngettext(
        "{sensors} sensors can null {n:,} interferer, not {others}: best SINR {best}",
        "{sensors} sensors can null {n:,} interferers, not {others}: best SINR {best}",
        sensors - 1,
    ).format(sensors=sensors, n=sensors - 1, others=others, best=db(state.best_db))


def _progress(state: State) -> str:
    if state.step == 0 and len(state.interferers):
        return ngettext(
            "{sensors} sensors will learn to block the interferer and keep the target",
            "{sensors} sensors will learn to block interferers and keep the target",
            len(state.interferers),
        ).format(sensors=state.params.sensors)
    said = _("Signal to interference and noise (SINR): {now}; best {best}")
    return said.format(now=db(state.sinr_db), best=db(state.best_db))


def headline(state: State) -> str:
    return _of_lookalike(state) or _too_many(state) or _progress(state)


def formula(state: State) -> Formula:
    remark = _(
        "The matrix B hides the target from the weights w, so they cancel only the interference."
    )
    if state.update is None:
        symbols = _(
            "The sensors hear x, and y is their weighted sum. A * marks the complex conjugate."
        )
        return Formula(_RULE, "", f"{symbols}\n{remark}")
    weights, x, rate = state.update
    y = rule.output(weights, x)
    shown = f"{num(y.real, 2)} {'−' if y.imag < 0 else '+'} {num(abs(y.imag), 2)}i"
    return Formula(_RULE, f"= −{num(rate, 2)} × ([[accent|{shown}]]) × (Bᵀx)*", remark)


def readouts(state: State) -> list[Readout]:
    field = state.field
    gain = float(abs(field.directions[0] @ state.weights))
    return [
        Readout(
            "sinr_db",
            state.sinr_db,
            _("Learned SINR"),
            _("The target's power divided by the power of interference and noise."),
            db(state.sinr_db),
        ),
        Readout(
            "optimal_sinr_db",
            state.best_db,
            _("Best possible SINR"),
            _("The highest SINR that any weights can reach. Those weights are called MVDR."),
            db(state.best_db),
        ),
        Readout(
            "delay_and_sum_sinr_db",
            state.fixed_db,
            _("SINR, no learning"),
            _("The SINR of the delay and sum beam, where learning starts."),
            db(state.fixed_db),
        ),
        Readout(
            "target_gain", gain, _("Gain on target"), _("Learning does not change it: it stays 1.")
        ),
        Readout("interferer_gains_db", state.gains_db),
        Readout("optimal_gains_db", field.gains_db(field.best)),
        Readout("delay_and_sum_gains_db", field.gains_db(field.fixed)),
    ]
