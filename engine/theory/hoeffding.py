"""Testing against training: one coin seldom strays, but the best-looking of M often does."""

import math

import numpy as np

from engine.data.points import Data, make_data
from engine.edits import SetParam, SetRow
from engine.params import Value
from engine.text import count, num, percent
from engine.theory import hoeffding_bound, overlap
from engine.theory.estimates import share_of
from engine.theory.hoeffding_run import Params, State, adapt, advance, block, check, start
from engine.topic import Challenge, Example, Formula, Readout, Topic

_DELTA = 0.03  # the bound for which the samples needed are given
_NOTABLE = 0.01  # a chance of all heads that is worth a sentence


def bound_text(log_bound: float) -> str:
    """A bound from its logarithm, even where a float would round it to 0."""
    if log_bound > -700:
        return num(math.exp(log_bound))
    return f"< 1e−{math.floor(-log_bound / math.log(10))}"


def _verdict(log_bound: float) -> str:
    return bound_text(log_bound) + (", vacuous" if log_bound >= 0 else "")


def _share(share: float) -> str:
    """A percentage that reads 0% or 100% only when it is."""
    if 0 < share < 0.0005 or 0.9995 <= share < 1:
        return "< 0.1%" if share < 0.5 else "> 99.9%"
    return percent(share, 0 if share in (0, 1) else 1)


def headline(state: State) -> str:
    params = state.params
    if state.line_coins:
        if not state.rounds:
            return f"Two lines will be judged on the same {count(params.flips, 'point')}"
        first, second, _, either = (each.value for each in state.line_frequencies)
        some, added = _share(either), _share(first + second)
        return f"Some line strays in {some} of samples; adding up: {added}"
    if not state.rounds:
        who = "The one coin" if params.coins == 1 else f"At least one of {params.coins:,} coins"
        return f"{who} will stray with chance {num(state.bad_probability)}"
    if params.coins == 1:
        return f"The one coin strayed in {state.bad:,} of {count(state.rounds, 'round')}"
    fixed, some = (_share(hits / state.rounds) for hits in (state.first_bad, state.bad))
    return f"Coin 1 strays in {fixed} of rounds, some coin in {some}"


def _coin_remark(state: State) -> str:
    params = state.params
    exact = f"{num(state.coin.bad_chance(params.epsilon))} for coin 1"
    if params.coins > 1:
        exact += f", {num(state.bad_probability)} for some coin"
    if state.all_heads_probability >= _NOTABLE and params.coins > 1:
        more = f"Some coin is all heads with chance {num(state.all_heads_probability)}."
    else:
        needed = hoeffding_bound.samples_needed(params.coins, params.epsilon, _DELTA)
        more = f"A bound of {_DELTA} needs N = {needed:,}."
    vacuous = "Above 1, it is vacuous. " if state.log_bound >= 0 else ""
    return f"{vacuous}Exact: {exact}. {more}"


def _coin_formula(state: State) -> Formula:
    params, bound = state.params, bound_text(state.log_bound)
    numbers = (
        f"= {2 * params.coins:,} × exp(−{2 * params.epsilon**2 * params.flips:.4g})"
        f" {bound if bound.startswith('<') else '= ' + bound}"
    )
    return Formula("P[some |E_{in} − E_{out}| > ε] ≤ 2M exp(−2ε²N)", numbers, _coin_remark(state))


def _line_formula(state: State) -> Formula:
    lines, (first, second, _, either) = state.data.values, state.line_frequencies
    changed = overlap.above(lines[0], state.points) != overlap.above(lines[1], state.points)
    numbers = f":  {num(either.value)} ≤ {num(first.value)} + {num(second.value)}"
    remark = (
        f"From h₁ to h₂, {percent(overlap.area_between(lines[0], lines[1]))} of the area changes"
        f" label (ΔE_{{out}}), and {changed.sum():,} of {count(len(changed), 'point')} (ΔE_{{in}})."
    )
    rule = "P[B₁ or B₂] ≤ [[blue|P[B₁] ]]+ [[orange|P[B₂] ]]"
    return Formula(rule, numbers if state.rounds else "", remark)


def _coin_readouts(state: State) -> list[Readout]:
    measured, heads = state.bad_frequency, share_of(state.all_heads, state.rounds)
    return [
        Readout(
            "bad_frequency",
            measured.value,
            "Some strayed",
            "The share of rounds in which it happened, ± one standard error.",
            "never" if measured.value == 0 else str(measured),
        ),
        Readout("bad_probability", state.bad_probability, "Exact chance", "By the binomial law."),
        Readout(
            "bound", math.exp(state.log_bound), "Bound", "2M exp(−2ε²N)", _verdict(state.log_bound)
        ),
        Readout(
            "all_heads_frequency",
            heads.value,
            "All heads",
            "The share of rounds in which some coin showed heads on every flip.",
            "never" if heads.value == 0 else str(heads),
        ),
        Readout(
            "all_heads_probability",
            state.all_heads_probability,
            "Its exact chance",
            "The exact chance that some coin shows heads on every flip.",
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
    _, _, both, either = state.line_frequencies
    added = sum(each.bad_chance(params.epsilon) for each in state.line_coins)
    log_bound = float(hoeffding_bound.log_bound(2, params.flips, params.epsilon))
    return [
        Readout("both_frequency", both.value, "Both stray", "Counted twice in a sum.", str(both)),
        Readout("either_frequency", either.value, "Some line strays", text=str(either)),
        Readout("union_bound", added, "Sum of exact chances", "P[B₁] + P[B₂]"),
        Readout("lines_bound", math.exp(log_bound), "Hoeffding, M = 2", text=_verdict(log_bound)),
        *(each._replace(label="") for each in of_coins),
    ]


def _close_lines(rng: np.random.Generator) -> Data:
    return make_data([[0.1, 0.8], [0.13, 0.84]], columns=("left", "right"))


def _far_lines(rng: np.random.Generator) -> Data:
    return make_data([[0.1, 0.8], [0.95, 0.6]], columns=("left", "right"))


def _seldom_together(state: State) -> bool:
    first, second, both, either = (each.value for each in state.line_frequencies)
    return state.rounds >= 200 and min(first, second) > 0.1 and both < either / 4


# N comes first, since the lines refuse a large one.
LINES: dict[str, Value] = {"flips": 100, "epsilon": 0.05, "experiment": "lines"}

TOPIC = Topic(
    params=Params,
    examples=(
        Example("coins", "Training: 1,000 coins", data=_close_lines),
        Example(
            "one-coin",
            "Testing: one coin",
            {"coins": 1, "flips": 100, "epsilon": 0.1},
            _close_lines,
        ),
        Example(
            "more-flips",
            "More flips tame M",
            {"coins": 10, "flips": 1000, "epsilon": 0.05},
            _close_lines,
        ),
        Example("lines", "Two similar lines", LINES, _close_lines),
        Example("lines-apart", "Two different lines", LINES, _far_lines),
    ),
    challenges=(
        Challenge(
            "Make ten heads in ten 99% sure with fair coins.",
            lambda state: (
                not state.line_coins
                and (state.params.flips, state.params.bias) == (10, 0.5)
                and state.all_heads_probability >= 0.99
            ),
            (SetParam("coins", 5000),),
        ),
        Challenge(
            f"Get the bound to {_DELTA} with M = 100 and ε = 0.05.",
            lambda state: (
                not state.line_coins
                and state.params.coins >= 100
                and state.params.epsilon <= 0.05
                and state.log_bound <= math.log(_DELTA)
            ),
            (SetParam("coins", 100), SetParam("epsilon", 0.05), SetParam("flips", 1761)),
        ),
        Challenge(
            "Part two lines until they seldom stray together.",
            _seldom_together,
            (SetRow(1, [0.95, 0.6]), 2000),
            "lines",
            given_by=("lines-apart",),
        ),
    ),
    question="How often will at least one stray by more than ε?",
    symbols={
        "M": "the number of coins, or hypotheses",
        "N": "the flips of each coin, or the points in a sample",
        "μ": "a coin's chance of heads, which stands for its out-of-sample error",
        "ν": "its share of heads, which stands for its in-sample error",
        "E_{in}": "the error on the sample",
        "E_{out}": "the error on new cases",
        "ε": "the tolerance",
        "B₁, B₂": "the bad events: h₁ or h₂ strays by more than ε",
        "f": "the target that the lines are judged against",
    },
    start=start,
    advance=advance,
    block=block,
    usual_steps=lambda setup: min(100_000, 60 * block(setup)),
    pace=lambda setup: 40,
    adapt=adapt,
    check=check,
    headline=headline,
    formula=lambda state: _line_formula(state) if state.line_coins else _coin_formula(state),
    readouts=readouts,
    next_step=lambda state: "New sample" if state.line_coins else "Flip once",
)
