"""What the shattering tab says: its headline, formula strip and readouts."""

from engine.core.language import _, ngettext, sentences
from engine.core.panels import Panel
from engine.core.text import raised, unmarked
from engine.core.topic import Formula, Readout
from engine.hypotheses.parameter_search import MOST_ROUNDS
from engine.hypotheses.shapes import NOTHING
from engine.maths.perceptron_working import worked_update
from engine.topics.shattering.arrangement import Arrangement
from engine.topics.shattering.reasons import name, reason
from engine.topics.shattering.run import Attempt, State
from engine.topics.shattering.sweeping import Sweep

_ONE_LINE = 98  # letters on a small projector; a longer reason needs both of the strip's lines
QUESTION = _("How many labellings of these points are possible?")
SYMBOLS = {
    "H": _("the hypothesis set"),
    "N": _("the number of points"),
    "|H(A, B, …)|": _("the number of dichotomies that H makes of the points A, B, …"),
    "2^{N}": _("the number of labellings, possible or not"),
    "w": _("the perceptron's weights, the bias first"),
    "x": _("a point on the wrong side, centred and scaled to ±1, after a 1 for the bias"),
    "y": _("that point's label, +1 or −1"),
}
TERMS = {
    _("labelling"): _("a choice of +1 or −1 for every point"),
    _("hull"): _("the smallest convex shape that holds some points"),
    _("half-plane"): _("all of the plane on one side of a line"),
    _("feature"): _("a number computed from a point, such as x², which h multiplies by a weight"),
    _("convex"): _("it holds the whole segment between any two of its points"),
}
PANELS = (
    Panel("points", _("The points"), at_first=True),
    Panel("gallery", _("All the labellings"), at_first=True),
)
PHASES = (_("Next update"),)


def next_step(state: State) -> str:
    if state.searching:
        return _("Search further")
    return PHASES[0] if state.has_perceptron and not state.attempt_over else _("Next labelling")


def large(number: int) -> str:
    """A count in full while it is short, and then by its power of two or of ten."""
    if number < 10**9:
        return f"{number:,}"
    if number.bit_count() == 1:
        return "2" + raised(number.bit_length() - 1)
    mantissa, exponent = f"{number:.2e}".split("e+")
    return f"{mantissa}×10{raised(int(exponent))}"


def _swept(sweep: Sweep, arrangement: Arrangement) -> str:
    if not arrangement.hypotheses.exact:
        said = ngettext(
            "{n:,} hypothesis tried by hand: {found:,} of {all} labellings found",
            "{n:,} hypotheses tried by hand: {found:,} of {all} labellings found",
            sweep.tried,
        )
    elif sweep.witness:
        said = ngettext(
            "{n:,} hypothesis tried: {found:,} of the {count} dichotomies found",
            "{n:,} hypotheses tried: {found:,} of the {count} dichotomies found",
            sweep.tried,
        )
    else:
        said = ngettext(
            "{n:,} line tried: {found:,} of the {count} dichotomies found",
            "{n:,} lines tried: {found:,} of the {count} dichotomies found",
            sweep.tried,
        )
    count, labellings = large(arrangement.count), large(arrangement.labellings)
    return said.format(n=sweep.tried, found=len(sweep.found), count=count, all=labellings)


def _verdict(arrangement: Arrangement) -> str:
    points, hypotheses = len(arrangement), arrangement.hypotheses
    if arrangement.shattered:
        said = ngettext(
            "{count} of {all} labellings: {member} can shatter this point",
            "{count} of {all} labellings: {member} can shatter these {n:,} points",
            points,
        )
    elif not arrangement.unfound:
        said = ngettext(
            "{count} of {all} labellings: {member} cannot shatter this point",
            "{count} of {all} labellings: {member} cannot shatter these {n:,} points",
            points,
        )
    elif arrangement.refuted:
        said = _("At least {count} of {all} labellings: {refuted:,} impossible, {open:,} not found")
    else:
        said = _("At least {count} of {all} labellings: the others were not found")
    return said.format(
        count=large(arrangement.count),
        all=large(arrangement.labellings),
        member=hypotheses.member,
        n=points,
        refuted=arrangement.refuted,
        open=arrangement.unfound,
    )


def _question(state: State) -> str:
    if not state.step:
        said = _("Can a line make all {all} labellings? A perceptron will try each one")
    else:
        said = _("Can a line make all {all} labellings? {learnt} learnt so far")
    return said.format(all=state.arrangement.labellings, learnt=int(state.learnt.sum()))


def headline(state: State) -> str:
    arrangement = state.arrangement
    if not len(arrangement):
        return _("Click to place some points")
    if state.withheld:
        return _question(state)
    return _swept(state.sweep, arrangement) if state.sweep else _verdict(arrangement)


def ignored(state: State) -> str:
    """Says so if the points differ in a coordinate, beyond the plane, that the set does not use."""
    values, taken = state.data.values, state.arrangement.dimension
    spare = values[:, max(2, taken) :]
    if (spare == spare[:1]).all():
        return ""
    said = ngettext(
        "This set uses only the first of the {columns} coordinates",
        "This set uses only the first {taken} of the {columns} coordinates",
        taken,
    )
    return said.format(taken=taken, columns=values.shape[1])


def _moral(arrangement: Arrangement) -> str:
    """What this arrangement does and does not prove about the VC dimension."""
    points, theory = len(arrangement), arrangement.hypotheses.theory
    if arrangement.shattered:
        said = _("One shattered arrangement is enough: the VC dimension is at least {n}.")
    elif theory.growth(points) == arrangement.labellings:
        said = _(
            "One failing arrangement proves nothing about the VC dimension: with N = {n}, another"
            " is shattered."
        )
    else:
        return ""
    return said.format(n=points)


def _unfound(state: State) -> str:
    if not state.searching:
        return _("The search has ended. That it found no more does not prove the rest impossible.")
    if state.rounds == 1:
        return _("Not found is not impossible. Play searches the parameters further.")
    said = _("Round {round} of {most} of the search found {gained:,} more.")
    return said.format(round=state.rounds, most=MOST_ROUNDS, gained=state.gained)


def _failures(state: State) -> str:
    """Why some labelling fails, for when the one on show does not."""
    arrangement = state.arrangement
    if arrangement.unfound:
        return _unfound(state)
    if state.searching and state.step:
        return _("The count is exact: every other labelling is proved impossible.")
    if arrangement.shattered or not arrangement.listed or (state.step and not state.stopped):
        return ""
    failing = arrangement.only("impossible")
    if len(failing) == 1:
        said = _("Why one fails: {reason}")
    elif len(failing) == 2 and failing.sum() == arrangement.labellings - 1:  # they are opposites
        said = _("Why two fail: {reason}")
    else:
        said = _("Why the first ✕ fails: {reason}")
    return said.format(reason=reason(arrangement, arrangement.verdict(int(failing[0]))))


def _at_rest(state: State) -> str:
    arrangement, verdict = state.arrangement, state.verdict
    if verdict.proof:
        shown = [_("Why this one fails: {reason}").format(reason=reason(arrangement, verdict))]
    elif verdict.witness is None:
        shown = [_("No parameters have been found for this labelling."), _unfound(state)]
    elif verdict.witness is NOTHING:
        shown = [_("The empty set makes this labelling."), _failures(state)]
    else:
        shown = [arrangement.hypotheses.shown, _failures(state)]
    lines = [line for line in (*shown, _moral(arrangement)) if line][-2:]
    longest = max(lines, key=lambda line: len(unmarked(line)))
    return longest if len(unmarked(longest)) > _ONE_LINE else "\n".join(lines)


def _progress(state: State, attempt: Attempt, why: str) -> str:
    updates = attempt.updates
    if not attempt.wrong:
        said = ngettext(
            "[[good|✓]] Learnt after {n:,} update: no point is on the wrong side.",
            "[[good|✓]] Learnt after {n:,} updates: no point is on the wrong side.",
            updates,
        )
    elif why and state.attempt_over:
        said = ngettext(
            "Given up after {n:,} update. It can never succeed: {reason}",
            "Given up after {n:,} updates. It can never succeed: {reason}",
            updates,
        )
    elif why:
        said = _("Update {n}. It can never succeed: {reason}")
    elif state.attempt_over:
        said = ngettext(
            "Given up after {n:,} update, which proves nothing: the tile shows a line that works.",
            "Given up after {n:,} updates, which proves nothing: the tile shows a line that works.",
            updates,
        )
    else:
        said = ngettext(
            "Update {n}, on {point}. Now {wrong:,} point is on the wrong side.",
            "Update {n}, on {point}. Now {wrong:,} points are on the wrong side.",
            len(attempt.wrong),
        )
    return said.format(n=updates, reason=why, point=name(attempt.point), wrong=len(attempt.wrong))


def _learning(state: State, attempt: Attempt) -> Formula:
    negative, unbiased = state.verdict.negative[attempt.point], len(attempt.weights) == 2
    decimals = [1, 1] if unbiased else [0, 1, 1]  # the bias is whole
    (old, x), equals, new = worked_update(
        attempt.before, attempt.x, -1 if negative else 1, decimals
    )
    step = f"[[{'negative|−' if negative else 'positive|+'} {x}]]"
    numbers = f"= {old} {step} {equals} [[change|{new}]]"
    why = reason(state.arrangement, state.verdict) if state.told(state.labelling) else ""
    scaled = _("(x is scaled to ±1.)") if unbiased else _("(x is centred and scaled to ±1.)")
    remark = sentences(_progress(state, attempt, why), "" if state.attempt_over or why else scaled)
    return Formula("[[change|w]] ← w + y x", numbers, remark)


def _by_hand(sweep: Sweep) -> str:
    if sweep.witness and sweep.touching:
        return _("A point is on this boundary, or h is undefined there, so it does not count.")
    if sweep.witness:
        return _("Hypotheses that differ a little label the points alike. So count dichotomies.")
    if sweep.touching:
        return _("This line runs through a point, so it makes no dichotomy.")
    return _("Lines that differ a little label the points alike. So count dichotomies, not lines.")


def formula(state: State) -> Formula:
    if state.attempt:
        return _learning(state, state.attempt)
    arrangement, points = state.arrangement, len(state.arrangement)
    names = ", ".join(map(name, range(points))) if 0 < points <= 6 else "x_{1}, …, x_{N}"
    rule, count = f"|H({names})|", f"{arrangement.count:,}"
    if not points or state.withheld:
        said = _("A dichotomy is a labelling of the points that some hypothesis makes.")
        return Formula(
            rule, f"≤ 2^{{{points}}} = {arrangement.labellings}" if points else "≤ 2^{N}", said
        )
    if arrangement.shattered:
        numbers = f"= {count}  =  2^{{{points}}}"
    elif not arrangement.unfound:
        total = f" = {arrangement.labellings:,}" if points < 30 else ""
        numbers = f"= {count}  <  2^{{{points}}}{total}"
    else:
        numbers = f"≥ {count}"
    return Formula(rule, numbers, _by_hand(state.sweep) if state.sweep else _at_rest(state))


def _most(arrangement: Arrangement) -> Readout:
    points = len(arrangement)
    most = (
        arrangement.count if arrangement.shattered else arrangement.hypotheses.theory.growth(points)
    )
    label = ngettext("Most on any {n:,} point", "Most on any {n:,} points", points).format(n=points)
    return Readout(
        "growth",
        most,
        label if points < 100 else _("Most on any N"),
        _("The growth function: the count on the best arrangement of this many points."),
        _("unknown") if most is None else large(most),
    )


def readouts(state: State) -> list[Readout]:
    arrangement, hypotheses = state.arrangement, state.arrangement.hypotheses
    theory, settled = hypotheses.theory, hypotheses.exact or arrangement.shattered
    no_break_point = _("none") if theory.known else _("unknown")
    found = [
        Readout("points", len(arrangement), _("Points N")),
        Readout("dimension", arrangement.dimension),
        Readout(
            "dichotomies",
            arrangement.count,
            _("Dichotomies here"),
            _("The labellings of these points that some hypothesis makes."),
            f"≥ {large(arrangement.count)}" if arrangement.unfound else large(arrangement.count),
        ),
        Readout("exact", hypotheses.exact),
        Readout("shattered", arrangement.shattered if settled else None),
        _most(arrangement),
        Readout(
            "break_point",
            theory.break_point,
            _("Break point"),
            _("The fewest points that no arrangement lets this set shatter."),
            None if theory.break_point else no_break_point,
        ),
        Readout("vc_known", theory.known),
        Readout("rounded", arrangement.rounded),
        Readout("labellings_tried", state.tried),
        Readout("labellings_learnt", int(state.learnt.sum()) if state.has_perceptron else None),
    ]
    kept_back = ("dichotomies", "growth", "break_point") if state.withheld else ()
    return [each._replace(text="?") if each.name in kept_back else each for each in found]
