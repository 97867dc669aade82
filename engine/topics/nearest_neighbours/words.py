"""What the tab says of a state: its headline, formula strip and readouts."""

import math

from engine.core.arrays import Vector
from engine.core.language import _, ngettext, sentences
from engine.core.panels import Panel
from engine.core.points import Data
from engine.core.text import bracketed, num, percent, plain, shortened
from engine.core.topic import (
    Formula,
    Readout,
)
from engine.maths.estimates import Estimate, percent_of
from engine.topics.nearest_neighbours.memory import (
    TEST_POINTS,
    Ballot,
)
from engine.topics.nearest_neighbours.run import State
from engine.topics.nearest_neighbours.sources import Source

QUESTION = _("Which class will the neighbours of x vote for?")
SYMBOLS = {
    "x": _("the test point, to be classified"),
    "k": _("how many neighbours vote"),
    "N": _("the number of examples stored"),
    "R*": _("the Bayes error, the least that any rule can reach"),
}
TERMS = {
    _("neighbour"): _("a stored example that is among the nearest to the point being classified"),
    _("leave-one-out"): _("each example in turn is taken out, and classified by all the others"),
    _("Bayes"): _("the best possible rule, which knows the true distribution of each class"),
    _("Cover–Hart"): _("with very many examples, one neighbour has under twice the Bayes error"),
    _("standardise"): _("to measure each column in its own standard deviations"),
}
PANELS = (
    Panel("points", _("Examples and regions"), at_first=True),
    Panel("errors", _("Errors against k"), at_first=True),
    Panel("vote", _("Close-up of the vote")),
)
PHASES = (_("Store more"),)

_RULE = _("class(x) = majority of the k nearest")


def _while_storing(state: State) -> str:
    points = len(state.data)
    if state.examples.source:
        said = _("{stored:,} of {examples} stored: test error {wrong}")
    elif points - state.stored > TEST_POINTS:
        said = _("{stored:,} of {examples} stored: {wrong} error on the next {tested:,}")
    else:
        said = _("{stored:,} of {examples} stored: {wrong} error on the rest")
    examples = ngettext("{n:,} example", "{n:,} examples", points).format(n=points)
    wrong = percent(state.test_error)
    return said.format(stored=state.stored, examples=examples, wrong=wrong, tested=TEST_POINTS)


def headline(state: State) -> str:
    points, k, errors = len(state.data), state.params.k, state.leave_one_out_errors
    if not points:
        return _("There are no examples to store yet")
    if not state.stored:
        return ngettext(
            "Which class is x? Its nearest example will decide",
            "Which class is x? Its {k:,} nearest examples will vote",
            k,
        ).format(k=k)
    if not state.all_stored:
        return _while_storing(state)
    if errors is None:
        return _("1 example is stored, and its class wins everywhere")
    if state.one_class_wins:
        said = _("k = {k:,} with {points}: the largest class wins everywhere")
    elif k == 1 and (source := state.examples.source):
        said = _("k = 1: test error {error}, against the Bayes error of {least}")
        return said.format(error=percent(state.test_error), least=percent(source.limits.bayes))
    elif k == 1:
        said = _("The nearest neighbour misclassifies {errors:,} of {points}")
    else:
        said = ngettext(
            "A vote of {k:,} neighbour misclassifies {errors:,} of {points}",
            "A vote of {k:,} neighbours misclassifies {errors:,} of {points}",
            k,
        )
    counted = ngettext("{n:,} point", "{n:,} points", points).format(n=points)
    return said.format(k=k, errors=errors, points=counted)


def _name(data: Data, label: int, limit: int = 14) -> str:
    name = data.classes[label] if label < len(data.classes) else _("the one class")
    return plain(shortened(name, limit))


def _place(data: Data, at: Vector) -> str:
    """With more digits in a column that lies far from 0, where three would not tell x's place."""
    sizes = (abs(x) / (high - low or 1) for x, (low, high) in zip(at, data.bounds, strict=False))
    digits = (min(15, 3 + round(math.log10(max(1, size)))) for size in sizes)
    return bracketed(map(num, at, digits))


def _who_votes(state: State, vote: Ballot) -> str:
    voters, reach = int(vote.tally.sum()), num(vote.reach)
    if state.params.standardise:
        reach = _("{distance} standard deviations").format(distance=reach)
    if voters > state.params.k:
        said = ngettext(
            "With ties, {n:,} example lies within {reach} of x = {x}, and all vote.",
            "With ties, {n:,} examples lie within {reach} of x = {x}, and all vote.",
            voters,
        )
    else:
        said = ngettext(
            "The nearest example lies within {reach} of x = {x}.",
            "The {n:,} nearest examples lie within {reach} of x = {x}.",
            voters,
        )
    return said.format(n=voters, reach=reach, x=_place(state.data, vote.at))


def _special_case(state: State, vote: Ballot) -> str:
    if len(vote.finalists) > 1:
        return _("The tied classes are equally near: the first wins.")
    if vote.tied:
        return _("The nearest of the tied classes wins.")
    return _("With fewer than k stored, all vote.") if state.params.k > state.stored else ""


def _one_column_rules(state: State) -> str:
    ratio = state.examples.spread_ratio
    column = plain(state.data.columns[int(ratio.argmax())][:24])
    said = _("“{column}” spreads {times} times as far, so it decides the distance.")
    cure = _("[[error|“Standardise the columns” is off.]]")
    return sentences(said.format(column=column, times=num(ratio.max(), 2)), cure)


def _result(data: Data, vote: Ballot) -> str:
    name, votes = _name(data, vote.winner), vote.tally[vote.leaders].tolist()
    if len(votes) == 1:
        said = ngettext("{name}, with {n:,} vote", "{name}, with {n:,} votes", votes[0])
        return said.format(name=name, n=votes[0])
    counts = [f"{each:,}" for each in votes[:4]]
    tally = " : ".join([*counts, "…"] if len(votes) > 4 else counts)
    return _("{name}, by {tally}").format(name=name, tally=tally)


def formula(state: State) -> Formula:
    vote = state.ballot
    if vote is None:
        return Formula(_RULE, "", _("There are no weights: learning only stores the examples."))
    if state.lopsided and not state.params.standardise:
        remark = _one_column_rules(state)
    else:
        remark = sentences(_who_votes(state, vote), _special_case(state, vote))
    return Formula(_RULE, f"= {_result(state.data, vote)}", remark)


def _against_theory(state: State, source: Source) -> list[Readout]:
    limits, error = source.limits, state.test_error
    tested = Estimate(error, math.sqrt(error * (1 - error) / TEST_POINTS))
    fresh = ngettext(
        "On {n:,} fresh point from the same source, ± one standard error.",
        "On {n:,} fresh points from the same source, ± one standard error.",
        TEST_POINTS,
    ).format(n=TEST_POINTS)
    least = _(
        "No rule can do better on two Gaussians with deviations {first:g} and {second:g},"
        " {apart:g} apart."
    ).format(first=source.spreads[0], second=source.spreads[1], apart=source.apart)
    measured = percent_of(tested) if state.stored else None
    return [
        Readout("test_error", error, _("Test error"), fresh, measured),
        Readout("bayes_error", limits.bayes, _("Bayes error R*"), least, percent(limits.bayes)),
        Readout(
            "one_neighbour_limit",
            limits.one_neighbour,
            _("Limit for large N") if state.params.k == 1 else "",
            _("What the test error of a single neighbour tends to."),
            percent(limits.one_neighbour),
        ),
        Readout("cover_hart_bound", limits.cover_hart),
    ]


def readouts(state: State) -> list[Readout]:
    source, data, stored = state.examples.source, state.data, state.stored
    best = int(state.errors.argmin()) + 1 if len(state.errors) else None
    so_far = _("{stored:,} of {examples:,}").format(stored=stored, examples=len(data))
    found = [
        Readout(
            "points",
            stored,
            _("Points stored N") if stored else _("Examples"),
            text=None if state.all_stored else so_far if stored else f"{len(data):,}",
        ),
        Readout(
            "classes", dict(zip(data.classes, state.memory.class_sizes.tolist(), strict=False))
        ),
        Readout("stored", stored),
        Readout("examples", len(data)),
        Readout(
            "leave_one_out_errors",
            state.leave_one_out_errors,
            _("Leave-one-out errors"),
            _("Each stored point in turn is taken out and classified by the other stored points."),
        ),
        Readout(
            "best_k",
            best,
            _("Best k on the chart"),
            _("The smallest k with the fewest leave-one-out errors."),
        ),
    ]
    return found + _against_theory(state, source) if source else found
