"""What the tab says of a state: its headline, formula strip and readouts."""

import numpy as np

from engine.core.language import _, ngettext, sentences
from engine.core.panels import Panel
from engine.core.text import num
from engine.core.topic import Formula, Readout
from engine.maths import taps
from engine.topics.prediction.forecast import Stop
from engine.topics.prediction.run import State

QUESTION = _("Can a linear predictor forecast this series? Can a network?")
SYMBOLS = {
    "x(n)": _("the series at sample n"),
    "x̂(n)": _("the prediction of x(n)"),
    "n": _("the number of the sample that is being predicted"),
    "T": _("the delay between taps, in samples"),
    "F": _("the function that the network computes"),
    "e": _("the error x(n) − x̂(n)"),
}
TERMS = {
    _("taps"): _("the past samples that a predictor takes as its inputs"),
    _("linear"): _("the linear predictor is a weighted sum of the taps, plus a bias"),
    _("least squares"): _("the weights with the lowest squared error on the training data"),
    _("LMS"): _("least mean squares, another name for the delta rule"),
    _("delay plot"): _("each value of a series, drawn against an earlier value"),
    _("free run"): _("each prediction is used as an input for the next prediction"),
    _("test data"): _("the last quarter of the series, which is never used for learning"),
}
PANELS = (
    Panel("series", _("Series and predictions"), at_first=True),
    Panel("delay", _("Delay plot"), at_first=True),
    Panel("errors", _("Test error")),
    Panel("diagram", _("Block diagram")),
    Panel("whole", _("The whole series")),
)
PHASES = (_("Train"),)
_TROUBLES = {
    Stop.SHORT: _("The series is too short for these taps"),
    Stop.BROKEN: _("The series has too many gaps for these taps"),
    Stop.CONSTANT: _("The series never changes in its training part"),
}


def headline(state: State) -> str:
    if trouble := state.windows.trouble:
        return _TROUBLES[trouble]
    if state.step == 0 and state.params.free_run:
        return _("A network will learn to continue the series from its own output")
    if state.free is not None and (horizon := state.horizon) is not None:
        if horizon == len(state.free.nonlinear):
            return ngettext(
                "Free run: the network stays close for all {n:,} sample",
                "Free run: the network stays close for all {n:,} samples",
                horizon,
            ).format(n=horizon)
        return ngettext(
            "Free run: the network drifts away after {n:,} sample",
            "Free run: the network drifts away after {n:,} samples",
            horizon,
        ).format(n=horizon)
    linear, nonlinear = state.errors["linear"], state.errors["nonlinear"]
    if np.isnan(linear):
        return _("The test data are constant, so the test error is undefined")
    if state.step == 0:
        return _("A network will learn to predict a series from its past values")
    said = _("Test error: linear {linear}, network {network}")
    return said.format(linear=num(linear), network=num(nonlinear))


def _cure(state: State) -> str:
    if state.windows.trouble == Stop.CONSTANT:
        return _("Load a series that varies.")
    reach = state.params.taps * state.params.spacing
    cause = ngettext(
        "The taps reach back {n:,} sample, and the series has {length:,}.",
        "The taps reach back {n:,} samples, and the series has {length:,}.",
        reach,
    ).format(n=reach, length=len(state.data))
    return sentences(cause, _("Use fewer taps or a shorter delay."))


def _remark(state: State) -> str:
    if state.params.free_run:
        return _("Each prediction is an input for the next one, so small errors can grow.")
    if state.step == 0:
        return _("The network F predicts x(n) from past values. It learns from its error e.")
    if state.learner.steps - state.network.steps > 300:
        said = _("The network of step {step:,} is kept: more training did not help.")
        return said.format(step=state.network.steps)
    return _("Test error is the mean of e² divided by the variance. Guessing the mean scores 1.")


def _skipped(state: State) -> str:
    if not state.data.gaps:
        return ""
    lost = taps.lost_to_gaps(len(state.data), state.windows.lags, state.data.gaps)
    said = ngettext("Skipped at gaps: {n:,} window.", "Skipped at gaps: {n:,} windows.", lost)
    return said.format(n=lost)


def _listed(names: list[str]) -> str:
    return ", ".join(names if len(names) <= 2 else [names[0], "…", names[-1]])


def formula(state: State) -> Formula:
    seen = _listed([f"x(n − {lag})" for lag in state.windows.lags])
    symbols = f"[[accent|x̂(n)]] = F([[input|{seen}]]),   [[error|e]] = x(n) − x̂(n)"
    if state.error_now is None:
        return Formula(symbols, "", _cure(state))
    (truth, said), equals, error = state.error_now
    numbers = f"= {truth} − [[accent|{said.factor}]] {equals} [[error|{error}]]"
    return Formula(symbols, numbers, sentences(_remark(state), _skipped(state)))


def readouts(state: State) -> list[Readout]:
    measure = _("Mean squared test error divided by the variance, ± one standard error.")

    def tested(name: str, label: str, about: str = "") -> Readout:
        error = state.tested[name]
        return Readout(f"{name}_error", error.value, label, sentences(about, measure), str(error))

    return [
        tested("nonlinear", _("Network error")),
        tested(
            "linear",
            _("Linear error"),
            _("The linear predictor, fitted to the training data by least squares."),
        ),
        tested(
            "lms",
            _("Linear, by LMS"),
            _("The delta rule approaches the least-squares fit, often slowly."),
        ),
        tested("persistence", _("Repeat last value"), _("It predicts that x(n) equals x(n − T).")),
        Readout("least_squares_error", state.errors["linear"]),
        Readout("free_run_horizon", state.horizon),
    ]
