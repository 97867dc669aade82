"""What the tab says of a state: its headline, formula strip and readouts."""

import numpy as np

from engine.core.language import _, ngettext
from engine.core.panels import Panel
from engine.core.text import num
from engine.core.topic import Formula, Readout
from engine.core.working import worked
from engine.topics.error_measures import rule
from engine.topics.error_measures.noisy_target import GRID, Costs
from engine.topics.error_measures.run import CHANCE, State

QUESTION = _("Where should the threshold go, at these costs?")
SYMBOLS = {
    "x": _("how well a fingerprint matches"),
    "y": _("+1 for the owner, −1 for an intruder"),
    "P(x)": _("the input distribution: how often each x occurs"),
    "P(+1|x)": _("the noisy target: the probability that x comes from the owner"),
    "h": _("your hypothesis: accept above a threshold"),
    "g": _("the learned hypothesis: the threshold with the lowest in-sample error"),
    "e": _("the error measure: the cost of one decision"),
    "N": _("the number of cases in a sample"),
    "E_{in}": _("the in-sample error: the mean cost on the sample"),
    "E_{out}": _("the out-of-sample error: the expected cost of a new case"),
}
TERMS = {
    _("error measure"): _("the cost that is given to each kind of mistake"),
    _("threshold"): _("the score above which a fingerprint is accepted"),
    _("false accept"): _("an intruder is let in"),
    _("false reject"): _("the owner is refused"),
    _("in-sample error"): _("the mean cost on the cases in the sample, written E_in"),
    _("out-of-sample error"): _("the expected cost of a new case, written E_out"),
    _("noise floor"): _("the lowest out-of-sample error that any rule can have"),
    _("break-even"): _(
        "the probability of the owner at which accepting and rejecting cost the same"
    ),
}
PANELS = (
    Panel("target", _("Sample and threshold"), at_first=True),
    Panel("costs", _("Table of costs"), at_first=True),
    Panel("errors", _("Error of each threshold")),
)
PHASES = (_("New sample"),)


def is_asking(state: State) -> bool:
    """The best threshold is left open until a sample is drawn or the costs differ."""
    costs = state.params.costs
    return not state.step and costs.false_accept == costs.false_reject


def headline(state: State) -> str:
    if is_asking(state):
        return _("Where should a fingerprint reader set its threshold?")
    out, least = state.out_of_sample, state.risk.least
    if least > 1e-9 * out and out >= 5 * least > 0:
        said = _("This threshold will cost {cost} per case, {ratio} times the best")
        return said.format(cost=num(out), ratio=num(out / least, 2))
    if not state.step:
        said = _("These costs put the best threshold at {best:.2f}")
        return said.format(best=state.risk.best)
    said = _("In-sample error {in_sample}, out-of-sample error {out_of_sample}")
    return said.format(in_sample=num(state.in_sample), out_of_sample=num(out))


def _digits(chance: float) -> int:
    """Enough that a chance under 1 never reads as 1."""
    return next((digits for digits in range(3, 12) if round(chance, digits) < 1), 3)


def _chance_text(value: float) -> str:
    return num(value, _digits(value))


def _printed_costs(costs: Costs) -> list[float]:
    """A whole cost is printed without decimals."""
    return [int(cost) if cost == int(cost) else cost for cost in costs]


def _remark(state: State) -> str:
    costs, floor = state.params.costs, num(state.risk.floor)
    if not state.risk.reaches_floor:
        return _(
            "The best threshold costs {least}. Accepting wherever"
            " P(+1|x) > {chance} reaches the noise floor, {floor}."
        ).format(least=num(state.risk.least), chance=_chance_text(costs.break_even), floor=floor)
    if is_asking(state):
        return _(
            "The in-sample error E_{in} is the mean cost per fingerprint."
            " Change a cost, and the best threshold moves."
        )
    if state.drawn > 1:
        h_in, g_in, g_out = state.means
        return ngettext(
            "Mean of {n:,} sample: h has E_{{in}} {h_in}; the learned g has"
            " E_{{in}} {g_in} and E_{{out}} {g_out}.",
            "Mean of {n:,} samples: h has E_{{in}} {h_in}; the learned g has"
            " E_{{in}} {g_in} and E_{{out}} {g_out}.",
            state.drawn,
        ).format(n=state.drawn, h_in=h_in, g_in=g_in, g_out=g_out)
    (accept, reject), equals, even = worked(
        lambda accept, reject: rule.break_even((accept, reject)),
        *_printed_costs(costs),
        digits=_digits(costs.break_even),
    )
    said = _(
        "The best rule accepts where P(+1|x) > {chance}. Its error is the noise floor, {floor}."
    )
    return said.format(chance=f"{accept} / ({accept} + {reject}) {equals} {even}", floor=floor)


def formula(state: State) -> Formula:
    size, accepts, rejects = state.params.samples, state.outcomes[0, 1], state.outcomes[1, 0]
    (accept, reject), equals, mean = worked(
        lambda accept, reject: rule.mean_cost(accepts, rejects, size, (accept, reject)),
        *_printed_costs(state.params.costs),
    )
    return Formula(
        "[[accent|E_{in}]] = (1/N) Σ e(h(x_{n}), y_{n})",
        f"= ({accepts:,} × {accept} + {rejects:,} × {reject}) / {size:,}"
        f" {equals} [[accent|{mean}]]",
        _remark(state),
    )


def readouts(state: State) -> list[Readout]:
    best, (fixed, seen, true) = state.risk.best, state.means
    above = float(np.interp(best, GRID, state.data.values[:, CHANCE]))
    at_an_end = {GRID[0]: _("accepts all"), GRID[-1]: _("rejects all")}.get(best)
    # Where the best rule is no threshold, the best threshold does not follow that rule.
    if is_asking(state):
        label = ""
    elif state.risk.reaches_floor:
        label = _("Best: accept if P(+1|x) >")
    else:
        label = _("P(+1|x) at best threshold")
    return [
        Readout(
            "in_sample_error",
            state.in_sample,
            _("In-sample error"),
            _("The mean cost of your threshold h on this sample."),
        ),
        Readout(
            "out_of_sample_error",
            state.out_of_sample,
            _("Out-of-sample error"),
            _("The expected cost of your threshold h on a new case."),
        ),
        Readout(
            "noise_floor",
            state.risk.floor,
            _("Noise floor"),
            _("No rule of any kind has a lower out-of-sample error."),
        ),
        Readout(
            "accept_above",
            above,
            _("Best threshold") if at_an_end else label,
            _("P(+1|x) at the threshold with the lowest out-of-sample error."),
            at_an_end or _chance_text(above),
        ),
        Readout("best_threshold", best),
        Readout("least_out_of_sample_error", state.risk.least),
        Readout("learned_threshold", state.learned),
        Readout("mean_in_sample_error", fixed.value),
        Readout("learned_mean_in_sample_error", seen.value),
        Readout("learned_mean_out_of_sample_error", true.value),
    ]
