"""What the tab says of a state: its headline, formula strip and readouts."""

import math
from functools import partial

from engine.core.language import _, ngettext, sentences
from engine.core.panels import Panel
from engine.core.text import formatted, num, raised
from engine.core.topic import Formula, Readout
from engine.core.working import worked
from engine.topics.vc_bounds import rule
from engine.topics.vc_bounds.curves import CAPACITIES
from engine.topics.vc_bounds.run import Fits, Params, State
from engine.topics.vc_bounds.sample_bounds import Growth

QUESTION = _("What can N examples guarantee about the true error?")
SYMBOLS = {
    "P[bad]": _("the chance that some hypothesis has |E_in − E_out| > ε"),
    "m_{H}": _("the growth function"),
    "C(N, i)": _("the number of ways to choose i of N points"),
    "d": _("the VC dimension: the least break point − 1"),
    "N": _("the number of training examples"),
    "M": _("the number of hypotheses in a finite set"),
    "ε": _("the tolerance; solved for, it is the error bar or confidence interval"),
    "δ": _("the chance of failure; the confidence is 1 − δ"),
    "E_{in}": _("the error on the training examples"),
    "E_{out}": _("the true error, on all inputs"),
}
TERMS = {
    _("VC bound"): _("a limit on the chance of a bad sample, which holds for any distribution"),
    _("bad sample"): _("a training set on which some hypothesis has E_in more than ε from E_out"),
    _("vacuous"): _("true but useless, because probabilities and error rates are at most 1 anyway"),
    _("Sauer's sum"): _("the most dichotomies that VC dimension d allows: Σ C(N, i) for i ≤ d"),
    _("error bar"): _("how far the true error can be from the training error, by the bound"),
    _("capacity"): _("how flexible a hypothesis set is, measured here by its VC dimension"),
    _("PAC"): _("probably approximately correct: error at most ε, with probability 1 − δ"),
    _("trial"): _("one run of the experiment, on new random examples"),
}
PANELS = (
    Panel("bound", _("The VC bound"), at_first=True),
    Panel("measured", _("Measured bad samples"), at_first=True),
    Panel("needed", _("Examples needed")),
)
PHASES = (_("Draw a sample"),)
_BOUND = _("P[bad] ≤ 4 [[ink|m_{H}(2N)]] e^{−ε²N/8}")
_ROOT = "√(8/N · ln(4 m_{H}(2N) / δ))"
_LONG_POWER = 10_000  # the strip has no room for three such powers of ten


def _scientific(log: float) -> tuple[float, int]:
    """A number of any size, from its natural logarithm, as a lead and a power of ten."""
    power = 0 if -9 < log < 6.9 else math.floor(log / math.log(10))
    return math.exp(log - power * math.log(10)), power


def _times_ten(lead: str, power: int) -> str:
    return f"{lead} × 10^{{{formatted(power, ',')}}}" if power else lead


def growth_name(m: Growth) -> str:
    """What to call a growth function beside any number that rests on it."""
    return f"m(N) = N{raised(m.d)}" if m.d and m.power else _("Sauer's sum")


def _fits_headline(state: State) -> str:
    if state.promise < 1:
        said = _("d = {d:,}: true error {error:.2f}; the bound by {growth} is {promise:.2f}")
    else:
        said = _("d = {d:,}: true error {error:.2f}; the bound by {growth} is vacuous")
    return said.format(
        d=state.params.vc_dimension,
        error=state.errors[1].value,
        growth=growth_name(state.params.m),
        promise=state.promise,
    )


def _error_bar_headline(p: Params) -> str:
    if p.error_bar >= 1:
        said = _("By {growth}, N = {n:,} gives an error bar of ±{bar}: vacuous")
    else:
        said = _("By {growth}, N = {n:,} gives an error bar of ±{bar}")
    return said.format(growth=growth_name(p.m), n=p.samples, bar=num(p.error_bar))


def _examples(number: int) -> str:
    return ngettext("{n:,} example", "{n:,} examples", number).format(n=number)


def _bound_headline(p: Params) -> str:
    needed = p.needed["vc"]
    if p.samples >= needed:
        said = _("By {growth}, d = {d:,} needs {samples}: {n:,} is enough")
    else:
        said = _("By {growth}, d = {d:,} needs {samples}: {n:,} is too few")
    samples = _examples(needed)
    return said.format(growth=growth_name(p.m), d=p.vc_dimension, samples=samples, n=p.samples)


def is_asking(state: State) -> bool:
    """The examples needed are left open until a trial is made or a parameter is changed."""
    return not len(state.gaps) and state.params == Params()


def headline(state: State) -> str:
    if state.sample:
        return _fits_headline(state)
    p = state.params
    if p.picture == "error-bar":
        return _error_bar_headline(p)
    if is_asking(state):
        return _("How many examples until training error is close to true error?")
    return _bound_headline(p)


def _growth_remark(p: Params) -> str:
    if p.m.power:
        return _("The growth function m_{{H}}(N) is taken as N^{{{d:,}}} for N > {d:,}.").format(
            d=p.vc_dimension
        )
    return _("The growth function m_{{H}} is at most Sauer's sum, Σ_{{i≤{d:,}}} C(N, i).").format(
        d=p.vc_dimension
    )


def _bound_formula(p: Params) -> Formula:
    logs = (p.m.log(2 * p.samples), rule.exponent(p.samples, p.epsilon), p.log_bound)
    leads, (up, down, power) = zip(*map(_scientific, logs), strict=True)
    (rise, fall), equals, bound = worked(
        lambda rise, fall: 4 * rise * fall * 10.0 ** (up + down - power), *leads[:2]
    )
    factors = f"= 4 × {_times_ten(rise, up)} × {_times_ten(fall, down)} "
    if -down >= _LONG_POWER:
        factors = ""
    numbers = f"{factors}{equals} {_times_ten(bound, power)}"
    if p.log_bound >= 0:
        numbers = _("{working}: vacuous").format(working=numbers)
    bad = _(
        "In a bad sample, some hypothesis has training and true errors more than ε = {epsilon:g}"
        " apart."
    ).format(epsilon=p.epsilon)
    growth = sentences(_growth_remark(p), _("For large N the exponential wins."))
    return Formula(_BOUND, numbers, f"{bad}\n{growth}")


def _opening_formula(p: Params) -> Formula:
    bad = _("A sample is bad if training error and true error are more than ε = {epsilon:g} apart.")
    scope = _("The bound holds for every classifier of a set with VC dimension {d} at once.")
    return Formula(_BOUND, "", f"{bad}\n{scope}".format(epsilon=p.epsilon, d=p.vc_dimension))


def _error_bar_formula(p: Params) -> Formula:
    (log,), equals, bar = worked(partial(rule.tolerance, p.samples), p.error_bar**2 * p.samples / 8)
    promise = _(
        "With probability at least 1 − δ (δ = {delta:g}), every hypothesis has E_{{out}} within"
        " {bar} of E_{{in}}."
    ).format(delta=p.delta, bar=bar)
    vacuous = _("An error bar above 1 says nothing.") if p.error_bar >= 1 else ""
    return Formula(
        f"ε = {_ROOT}",
        f"= √(8/{p.samples:,} · {log}) {equals} {bar}",
        f"{promise}\n{sentences(_growth_remark(p), vacuous)}",
    )


def _fits_formula(state: State, fits: Fits) -> Formula:
    (e_in, bar), equals, promise = worked(
        rule.promise, state.errors[0].value, state.params.error_bar, fixed=True
    )
    verdict = _("Their sum is least near d = {d:,}.").format(d=CAPACITIES[fits.best])
    if fits.e_in[fits.best] + fits.error_bar[fits.best] >= 1:
        verdict = _("Here the bound is vacuous for every d.")
    trade = sentences(_("More cells lower the training error and widen the error bar."), verdict)
    return Formula(
        f"[[green|E_{{out}}]] ≤ [[blue|E_{{in}}]] + [[orange|{_ROOT}]]",
        f"= [[blue|{e_in}]] + [[orange|{bar}]] {equals} {promise}",
        f"{trade}\n{_growth_remark(state.params)}",
    )


def formula(state: State) -> Formula:
    if state.fits:
        return _fits_formula(state, state.fits)
    p = state.params
    if is_asking(state):
        return _opening_formula(p)
    return _error_bar_formula(p) if p.picture == "error-bar" else _bound_formula(p)


def readouts(state: State) -> list[Readout]:
    p, (e_in, e_out) = state.params, state.errors
    needed, fitting = p.needed, state.sample is not None
    growth, bar, asking = growth_name(p.m), num(p.error_bar), is_asking(state)
    if p.error_bar >= 1:
        bar = _("{bound}, vacuous").format(bound=bar)
    return [
        Readout(
            "growth",
            p.growth,
            "" if asking else _("Growth function"),
            _("The formula for m(N) that the VC bound uses."),
            growth,
        ),
        Readout(
            "error_bar",
            p.error_bar,
            "" if asking else _("Error bar"),
            _("The smallest ε that the bound guarantees for this N and δ, by {growth}.").format(
                growth=growth
            ),
            bar,
        ),
        Readout(
            "samples_needed",
            needed["vc"],
            "" if fitting else _("Examples needed"),
            _("Sample complexity: the least N at which the VC bound, by {growth}, is ≤ δ.").format(
                growth=growth
            ),
            "?" if asking else None,
        ),
        *(
            Readout(
                name,
                mean.value,
                label if fitting else "",
                _("The mean ± its standard error."),
                str(mean),
            )
            for name, label, mean in (
                ("in_sample_error", _("Training error"), e_in),
                ("out_of_sample_error", _("True error"), e_out),
            )
        ),
        Readout(
            "trials",
            len(state.gaps) + state.fitted,
            _("Trials"),
            _("How many times the experiment has been made."),
        ),
        Readout("log10_bound", p.log_bound / math.log(10)),
        Readout("vacuous", p.log_bound >= 0),
        *(Readout(f"{name}_samples", needed[name]) for name in ("hoeffding", "blumer", "pac")),
    ]
