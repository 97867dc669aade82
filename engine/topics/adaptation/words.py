"""What the tab says of a state: its headline, formula strip and readouts."""

from functools import partial

import numpy as np

from engine.core.language import _, ngettext, sentences
from engine.core.panels import Panel
from engine.core.text import num
from engine.core.topic import Formula, Readout
from engine.core.working import worked
from engine.topics.adaptation import rule
from engine.topics.adaptation.run import NAMES, State, Stop, clearly_below
from engine.topics.adaptation.theory import expected_excess, rate_limit, window_theory

QUESTION = _("Which learner will have the lowest error?")
SYMBOLS = {
    "x": _("the input: m new Gaussian numbers of variance 1, or just 1 for a series"),
    "d": _("the system's output, w·x plus noise, or the next value of a series"),
    "y": _("a learner's forecast of d"),
    "w": _("a weight: the number that multiplies an input, and so the slope of a line"),
    "Δw": _("the change of the continuous learner's weight"),
    "η": _("the learning rate of the continuous learner"),
    "W": _("the length of the sliding window"),
    "m": _("the number of inputs"),
}
TERMS = {
    _("frozen"): _("this learner is trained once, and then its weights never change"),
    _("continuous"): _("this learner updates its weights after every sample, by the delta rule"),
    _("windowed"): _("this learner is retrained at every step on the last W samples"),
    _("excess error"): _("the mean squared error minus the part that the noise causes"),
    _("stationary"): _("its statistics do not change with time"),
    _("drifting"): _("changing slowly and at random"),
    _("lags"): _("follows changes too late, because it still uses old samples"),
}
PANELS = (
    Panel("tracking", _("The three learners"), at_first=True),
    Panel("errors", _("Error of each learner"), at_first=True),
    Panel("windows", _("Error by window length")),
)
PHASES = (_("Next sample"),)
LEARNERS = dict(zip(NAMES, (_("frozen"), _("continuous"), _("windowed")), strict=True))
_AS_SUBJECT = dict(zip(NAMES, (_("Frozen"), _("Continuous"), _("Windowed")), strict=True))
_ERROR_LABELS = (_("Frozen error"), _("Continuous error"), _("Windowed error"))
_WORLDS = {
    "drifting": _("3 learners will follow a slope w that keeps changing"),
    "stationary": _("3 learners will look for a slope w that does not change"),
    "jumping": _("3 learners will follow a slope w that jumps"),
}
_RULE = "[[blue|Δw = η (d − y) x]]"


def headline(state: State) -> str:
    params, limit, values = state.params, rate_limit(state), len(state.data)
    rates = {"rate": num(params.rate), "limit": num(limit)}
    if state.stopped == Stop.DIVERGED:
        return _("Diverged: η = {rate}, but it must be below {limit}").format(**rates)
    if values == 1:
        return _("One value is too few to follow: load a longer series")
    if state.late.count < 10:
        if state.generated:
            return _WORLDS[params.world]
        return ngettext(
            "3 learners will forecast a series of {n:,} value",
            "3 learners will forecast a series of {n:,} values",
            values,
        ).format(n=values)
    if len(state.desired) < state.training:
        said = _("All 3 learners are training: sample {sample:,} of {samples:,}")
        return said.format(sample=len(state.desired), samples=state.training)
    if params.rate >= limit and state.late.mean[3:].argmax() == NAMES.index("continuous"):
        return _("Unstable: η = {rate}, but it must be below {limit}").format(**rates)
    return _poor_window(state) or _ranking(state)


def _poor_window(state: State) -> str:
    """Says so if the window errs far more than the best one, where the theory agrees."""
    params, best = state.params, state.best_window
    if not state.generated or params.memory == 1 or best is None:
        return ""
    error, least = state.late.mean[5], state.window_errors[1].min()
    expected, at_best = window_theory(params, np.array([params.window, best]))
    if error < 2 * least or expected < 2 * at_best:
        return ""
    if params.window < best:
        said = _("Window {window:,} is too short: excess error {error}; {least} at W = {best}")
    else:
        said = _("Window {window:,} is too long: excess error {error}; {least} at W = {best}")
    return said.format(window=params.window, error=num(error, 2), best=best, least=num(least, 2))


def _ranking(state: State) -> str:
    (best, leader), (second, _name), (worst, last) = state.ranking
    subject = leader
    if clearly_below(best, second):
        excess = _("{learner} is best: excess error {low}; {last} has {high}")
        squared = _("{learner} is best: squared error {low}; {last} has {high}")
    elif clearly_below(second, worst):
        subject = last
        excess = _("{learner} is worst: excess error {high}; others {low} and {middle}")
        squared = _("{learner} is worst: squared error {high}; others {low} and {middle}")
    else:
        excess = _("No clear winner: excess errors {low}, {middle} and {high}")
        squared = _("No clear winner: squared errors {low}, {middle} and {high}")
    low, middle, high = (num(each.value, 2) for each in (best, second, worst))
    return (excess if state.generated else squared).format(
        learner=_AS_SUBJECT[subject], last=LEARNERS[last], low=low, middle=middle, high=high
    )


def _of_frozen(state: State) -> str:
    if state.seen < state.training:
        said = ngettext(
            "Frozen: has {seen:,} of its {n:,} training sample.",
            "Frozen: has {seen:,} of its {n:,} training samples.",
            state.training,
        )
    elif state.generated and state.moved and state.params.memory == 1:
        said = _("Frozen: began training before the world changed.")
    else:
        said = ngettext(
            "Frozen: trained on the first {n:,} sample.",
            "Frozen: trained on the first {n:,} samples.",
            state.training,
        )
    return said.format(seen=state.seen, n=state.training)


def _of_windowed(state: State) -> str:
    seen, window = state.seen, state.params.window
    if seen >= window:
        return _("Windowed: retrained on the last {n:,}.").format(n=window)
    return ngettext(
        "Windowed: has {seen:,} of its {n:,} sample.",
        "Windowed: has {seen:,} of its {n:,} samples.",
        window,
    ).format(seen=seen, n=window)


def _remark(state: State) -> str:
    gaps = len(state.data.gaps)
    across = ngettext("All run on across {n:,} gap.", "All run on across {n:,} gaps.", gaps)
    return sentences(
        f"[[orange|{_of_frozen(state)}]]",
        f"[[green|{_of_windowed(state)}]]",
        across.format(n=gaps) if gaps else "",
    )


def formula(state: State) -> Formula:
    if state.step == 0:
        said = ngettext(
            "[[blue|Continuous]] learns by this rule at every step: y is its guess of d.\n"
            "[[orange|Frozen]] trains once, then stops."
            " [[green|Windowed]] uses only the last {n:,} sample.",
            "[[blue|Continuous]] learns by this rule at every step: y is its guess of d.\n"
            "[[orange|Frozen]] trains once, then stops."
            " [[green|Windowed]] uses only the last {n:,} samples.",
            state.params.window,
        ).format(n=state.params.window)
        return Formula(_RULE, "", said)
    if not len(state.outputs) or state.stopped == Stop.DIVERGED:
        return Formula(_RULE, "", _remark(state))
    rate, missed = state.params.rate, state.desired[-1] - state.outputs[-1, 1]
    (error, x), equals, change = worked(
        partial(rule.change, rate), missed, state.inputs[-1, 0], digits=2
    )
    numbers = f"= {rate:.10g} × {error.factor} × {x.factor} {equals} [[blue|{change}]]"
    if len(state.truth) > 1:
        numbers = _("{working} for the first weight").format(working=numbers)
    return Formula(_RULE, numbers, _remark(state))


def _about_errors(steps: int) -> str:
    if not steps:
        return _("The mean squared error, including noise. It has not been measured yet.")
    return ngettext(
        "Mean squared error, including noise, in the last {n:,} step, ± one standard error.",
        "Mean squared error, including noise, in the last {n:,} steps, ± one standard error.",
        steps,
    ).format(n=steps)


def readouts(state: State) -> list[Readout]:
    about = _about_errors(state.late.rows_used)
    tried = _("The window length with the lowest error, of several tried on the same samples.")
    errors, params = state.late.mean, state.params
    noise = params.noise if state.generated else np.nan
    found = [
        Readout(f"{name}_error", error.value, label, about, str(error))
        for name, label, error in zip(NAMES, _ERROR_LABELS, state.late.estimates[:3], strict=True)
    ]
    return [
        *found,
        Readout(
            "noise",
            noise,
            _("Error from noise") if state.generated else "",
            _("No learner can forecast the noise. The excess error is what a learner adds to it."),
        ),
        Readout("best_window", state.best_window, _("Best window"), tried),
        Readout("misadjustment", errors[4] / noise),
        Readout("expected_misadjustment", expected_excess(state)[1] / noise),
        Readout("stable_below", rate_limit(state)),
    ]
