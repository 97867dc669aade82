"""What the tab says of a state: its headline, formula strip and readouts."""

import math
from functools import partial

import numpy as np

from engine.core.language import _, ngettext, sentences
from engine.core.panels import Panel
from engine.core.text import formatted, honest_percent, num, percent
from engine.core.topic import Formula, Readout
from engine.core.working import worked
from engine.maths import hoeffding_bound
from engine.maths.estimates import Estimate, share_of
from engine.topics.hoeffding import overlap, rule
from engine.topics.hoeffding.coins import Coin, any_of
from engine.topics.hoeffding.run import SMALL_BOUND, State

QUESTION = _("How often will at least one bad event happen?")
SYMBOLS = {
    "M": _("the number of coins, or hypotheses"),
    "N": _("the flips of each coin, or the points in a sample"),
    "μ": _("a coin's chance of heads, which stands for its out-of-sample error"),
    "ν": _("its fraction of heads, which stands for its in-sample error"),
    "E_{in}": _("the in-sample error, measured on the N examples"),
    "E_{out}": _("the out-of-sample error, which is the true error on new examples"),
    "ε": _("the tolerance: the largest gap between E_in and E_out that is accepted"),
    "P": _("the probability of the event in the brackets"),
    "h₁": _("the first line, which is one hypothesis"),
    "h₂": _("the second line"),
    "B₁": _("the bad event of line h₁"),
    "B₂": _("the bad event of line h₂"),
    "f": _("the target: the line that gives each point its true class"),
}
TERMS = {
    _("bad event"): _("the sample misleads: E_in differs from E_out by more than ε"),
    _("Hoeffding"): _(
        "his inequality limits the chance that a sample's mean is far from the truth"
    ),
    _("union bound"): _("the chance of at least one event is at most the sum of their chances"),
    _("vacuous"): _("true but useless, because every probability is at most 1 anyway"),
    _("tolerance"): _("the largest gap between E_in and E_out that is accepted, written ε"),
    _("round"): _("one run of the experiment, in which every coin is flipped N times"),
}
PANELS = (
    Panel("experiment", _("Histograms of heads"), at_first=True),
    Panel("events", _("The coins in this round"), at_first=True),
    Panel("tolerance", _("The bound against ε")),
)
_NOTABLE = 0.01  # a chance of all heads that is worth a sentence
_MOST_SPELT_OUT = 100  # flips whose bad counts fit in the headline
_LEAST_LOG = -700  # below this a float loses its digits, and then rounds to 0


def bound_text(log_bound: float) -> str:
    """A bound from its logarithm, even where a float would round it to 0."""
    if log_bound > _LEAST_LOG:
        return num(math.exp(log_bound))
    return f"< 1e−{math.floor(-log_bound / math.log(10))}"


def _verdict(log_bound: float) -> str:
    bound = bound_text(log_bound)
    return _("{bound}, vacuous").format(bound=bound) if log_bound >= 0 else bound


def chance_text(chance: float, possible: bool, certain: bool) -> str:
    """An exact chance that reads 0 or 1 only when it is."""
    if certain or not possible:
        return "1" if certain else "0"
    return "< 1e−300" if chance < 1e-300 else "> 0.999" if chance >= 0.9995 else num(chance)


def stray_chance(law: Coin, epsilon: float, coins: int = 1) -> str:
    """The exact chance that some of so many coins strays."""
    (fewest, most), (low, high) = law.good(epsilon), law.possible
    return chance_text(
        float(any_of(coins, law.bad_chance(epsilon))),
        possible=low < fewest or high > most,
        certain=max(low, fewest) > min(high, most),
    )


def _some_strays(state: State) -> str:
    return stray_chance(state.coin, state.params.epsilon, state.params.coins)


def _all_heads(state: State) -> str:
    return chance_text(state.all_heads_probability, state.params.bias > 0, state.params.bias == 1)


def gap_text(law: Coin, errors: int, epsilon: float) -> str:
    """|E_in − E_out| worked out, with decimals enough to show on which side of ε it lies."""
    bad = bool(law.is_bad(np.asarray(errors), epsilon))
    for digits in range(3, 8):
        (inside, outside), equals, gap = worked(
            lambda a, b: abs(a - b), errors / law.flips, law.bias, digits=digits, fixed=True
        )
        if (float(gap) > epsilon) == bad:
            break
    working = f"|{inside} − {outside}| {equals} {gap}"
    if bad:
        return _("{gap}  [[impossible|> ε, bad]]").format(gap=working)
    return f"{working}  ≤ ε"


def _points(number: int) -> str:
    return ngettext("{n:,} point", "{n:,} points", number).format(n=number)


def _line_headline(state: State) -> str:
    if not state.rounds:
        said = _("Two lines will be tested on the same {points}")
        return said.format(points=_points(state.params.flips))
    first, second, _both, either = (each.value for each in state.line_frequencies)
    return _("Bad event in {some} of samples; the union bound says {added}").format(
        some=honest_percent(either), added=honest_percent(rule.union_bound(first, second))
    )


def _bad_counts(state: State) -> str:
    """The counts of heads that are bad events, or "" unless a short phrase can name them."""
    flips, (fewest, most) = state.params.flips, state.coin.good(state.params.epsilon)
    if flips > _MOST_SPELT_OUT or not 0 < fewest <= most < flips:
        return ""
    if (fewest, most) == (1, flips - 1):
        return _("0 or {flips} heads").format(flips=flips)
    return _("under {fewest} or over {most} heads").format(fewest=fewest, most=most)


def _coin_headline(state: State) -> str:
    coins, rounds = state.params.coins, state.rounds
    if not rounds:
        flips = state.params.flips
        times = ngettext("{n:,} time", "{n:,} times", flips).format(n=flips)
        if counts := _bad_counts(state):
            return ngettext(
                "Flip {coins:,} coin {times}: will it show {counts}?",
                "Flip {coins:,} coins {times} each: will any show {counts}?",
                coins,
            ).format(coins=coins, times=times, counts=counts)
        return ngettext(
            "{coins:,} coin will be flipped {times}: will it have a bad event?",
            "{coins:,} coins will be flipped {times}: will any have a bad event?",
            coins,
        ).format(coins=coins, times=times)
    if coins == 1:
        return ngettext(
            "The coin had a bad event in {bad:,} of {rounds:,} round",
            "The coin had a bad event in {bad:,} of {rounds:,} rounds",
            rounds,
        ).format(bad=state.bad, rounds=rounds)
    return _("Bad event for coin 1: {first} of rounds. For some coin: {some}").format(
        first=honest_percent(state.first_bad / rounds), some=honest_percent(state.bad / rounds)
    )


def headline(state: State) -> str:
    return _line_headline(state) if state.line_coins else _coin_headline(state)


def _coin_remark(state: State) -> str:
    params = state.params
    if not state.rounds:
        bad = _(
            "Bad event: a coin's fraction of heads is more than ε = {epsilon:g} from its true"
            " chance, {bias:g}."
        ).format(epsilon=params.epsilon, bias=params.bias)
        if params.coins > 1:
            use = _("Training picks the coin with the fewest heads.")
        else:
            use = _("Testing checks one fixed coin.")
        return f"{bad}\n{sentences(_('A coin is a hypothesis, and heads is an error.'), use)}"
    if params.coins > 1:
        exact = _("Exact chance of a bad event: {first} for coin 1, {some} for some coin.")
    else:
        exact = _("Exact chance of a bad event: {first}.")
    exact = exact.format(first=stray_chance(state.coin, params.epsilon), some=_some_strays(state))
    if state.all_heads_probability >= _NOTABLE and params.coins > 1:
        more = _("Some coin shows all heads with chance {chance}.").format(chance=_all_heads(state))
    else:
        needed = hoeffding_bound.samples_needed(params.coins, params.epsilon, SMALL_BOUND)
        more = _("A bound of {bound} needs N = {needed:,}.").format(
            bound=SMALL_BOUND, needed=needed
        )
    vacuous = _("A bound above 1 is vacuous.") if state.log_bound >= 0 else ""
    return f"{exact}\n{sentences(vacuous, more)}"


def _coin_formula(state: State) -> Formula:
    params = state.params
    factor, exponent = 2 * params.coins, rule.exponent(params.flips, params.epsilon)
    if state.log_bound > _LEAST_LOG:
        (power,), equals, bound = worked(partial(rule.bound, params.coins), exponent)
        numbers = f"= {factor:,} × exp(−{power}) {equals} {bound}"
    else:
        numbers = (
            f"= {factor:,} × exp(−{formatted(exponent, ',.12g')}) {bound_text(state.log_bound)}"
        )
    return Formula(
        _("P[some |E_{in} − E_{out}| > ε] ≤ 2M exp(−2ε²N)"), numbers, _coin_remark(state)
    )


def _measured_union(state: State) -> str:
    first, second, _both, either = (each.value for each in state.line_frequencies)
    (one, other), equals, total = worked(rule.union_bound, first, second, fixed=True)
    decimals = len(total.partition(".")[2])  # rounded alike, the two sides keep their order
    inequality = f"{either:.{decimals}f} ≤ {one} + {other} {equals} {total}"
    measured = _("measured: {inequality}").format(inequality=inequality)
    return f";  {measured}"


def _line_formula(state: State) -> Formula:
    lines = state.data.values
    changed = overlap.disagree(lines, state.points)
    remark = _(
        "The lines disagree on {area} of the area (ΔE_{{out}})"
        " and on {changed:,} of {points} (ΔE_{{in}})."
    ).format(
        area=percent(overlap.area_between(lines[0], lines[1])),
        changed=changed.sum(),
        points=_points(len(changed)),
    )
    union = _("P[B₁ or B₂] ≤ [[blue|P[B₁] ]]+ [[orange|P[B₂] ]]")
    return Formula(union, _measured_union(state) if state.rounds else "", remark)


def formula(state: State) -> Formula:
    return _line_formula(state) if state.line_coins else _coin_formula(state)


def _frequency(share: Estimate) -> str:
    return _("never") if share.value == 0 else str(share)


def _coin_readouts(state: State) -> list[Readout]:
    measured, heads = state.bad_frequency, share_of(state.all_heads, state.rounds)
    return [
        Readout(
            "bad_frequency",
            measured.value,
            _("Bad events"),
            _("The fraction of rounds in which some coin had a bad event, ± one standard error."),
            _frequency(measured),
        ),
        Readout(
            "bad_probability",
            state.bad_probability,
            _("Exact chance"),
            _("The chance that some coin has a bad event, from the binomial distribution."),
            _some_strays(state) if state.rounds else "?",
        ),
        Readout(
            "bound",
            math.exp(state.log_bound),
            _("Bound"),
            _("Hoeffding's inequality with the union bound: 2M exp(−2ε²N)."),
            _verdict(state.log_bound),
        ),
        Readout(
            "all_heads_frequency",
            heads.value,
            _("All heads") if state.rounds else "",
            _("The fraction of rounds in which some coin showed heads on every flip."),
            _frequency(heads),
        ),
        Readout(
            "all_heads_probability",
            state.all_heads_probability,
            _("Exact chance of all heads") if state.rounds else "",
            _("The exact chance that some coin shows heads on every flip."),
            _all_heads(state),
        ),
        Readout("first_coin_bad_frequency", share_of(state.first_bad, state.rounds).value),
        Readout("bad_frequency_error", measured.error),
        Readout("vacuous", state.log_bound >= 0),
        Readout("mean_least_share", state.least_share.value),
        Readout("exact_mean_least_share", state.exact_least_share),
        Readout("rounds", state.rounds),
    ]


def readouts(state: State) -> list[Readout]:
    of_coins, params = _coin_readouts(state), state.params
    if not state.line_coins:
        return of_coins
    first, _second, both, either = state.line_frequencies
    added = rule.union_bound(*(each.bad_chance(params.epsilon) for each in state.line_coins))
    log_bound = float(hoeffding_bound.log_bound(2, params.flips, params.epsilon))
    # The names that both experiments share tell of the lines; the rest have no value here.
    shared = {
        "bad_frequency": either.value,
        "bad_frequency_error": either.error,
        "first_coin_bad_frequency": first.value,
        "bound": math.exp(log_bound),
        "vacuous": log_bound >= 0,
        "rounds": state.rounds,
    }
    return [
        Readout(
            "both_frequency",
            both.value,
            _("Both bad"),
            _("The fraction of samples that mislead both lines. The union bound counts it twice."),
            str(both),
        ),
        Readout("either_frequency", either.value, _("At least one bad"), text=str(either)),
        Readout(
            "union_bound",
            added,
            _("Exact union bound"),
            _("P[B₁] + P[B₂], from the exact chances."),
        ),
        Readout(
            "lines_bound", math.exp(log_bound), _("Hoeffding, M = 2"), text=_verdict(log_bound)
        ),
        *(Readout(each.name, shared.get(each.name)) for each in of_coins),
    ]


def next_step(state: State) -> str:
    return _("New sample") if state.line_coins else _("Flip one round")
