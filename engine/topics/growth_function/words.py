"""What the growth function's tab says: its headline, formula strip and readouts."""

from engine.core.language import _, ngettext, sentences
from engine.core.panels import Panel
from engine.core.topic import Formula, Readout
from engine.maths.dichotomies import cover, perceptron_break_point
from engine.topics.growth_function import guessing
from engine.topics.growth_function.params import Params
from engine.topics.growth_function.run import State, Stop

QUESTION = _("How many dichotomies can N points have at most?")
SYMBOLS = {
    "H": _("the hypothesis set"),
    "N": _("the number of points"),
    "|H(x_{1}, …, x_{N})|": _("how many dichotomies H makes of these points"),
    "m_{H}(N)": _("the growth function: the most dichotomies on any N points"),
    "C(N, i)": _("the number of ways to choose i of N things"),
    "k": _("the break point: no k points can be shattered"),
    "d_{VC}": _("the VC dimension: the most points that can be shattered"),
}
TERMS = {
    _("arrangement"): _("one way to place the N points"),
    _("upper bound"): _(
        "the polynomial Σ C(N, i), for i below the break point, which m(N) never exceeds"
    ),
    _("labelling"): _("a choice of +1 or −1 for every point"),
    _("lower bound"): _("a value that the true one is sure to reach, and may exceed"),
}
PANELS = (
    Panel("points", _("The points"), at_first=True),
    Panel("growth", _("The growth function"), at_first=True),
    Panel("progress", _("Progress of the search")),
)
PHASES = (_("Move a point"),)


def question(params: Params) -> str:
    return _("What is the VC dimension of this set?") if params.seeks_vc else QUESTION


def next_step(state: State) -> str:
    if state.params.seeks_vc and state.shattered:
        return _("Add a point")
    return _("Next dichotomy") if state.walking else PHASES[0]


def points_of(n: int) -> str:
    return ngettext("{n:,} point", "{n:,} points", n).format(n=n)


def dichotomies_of(state: State) -> str:
    n = state.dichotomies
    if not state.unfound:
        return ngettext("{n:,} dichotomy", "{n:,} dichotomies", n).format(n=n)
    return ngettext("{n:,} dichotomy or more", "{n:,} dichotomies or more", n).format(n=n)


def _vc_headline(state: State) -> str:
    shown, at_most = len(state.shattered_points), state.params.set.theory.at_most
    if shown == at_most:
        said = _("The VC dimension is {shown}")
    elif not state.stopped and state.shattered:
        said = _("{points} shattered: the VC dimension is at least {shown}")
    elif not state.stopped:
        said = _("At least {shown}. Now {points}: {count:,} of {all:,} labellings")
    elif at_most is not None:
        said = _("The VC dimension is at least {shown} and at most {at_most}")
    elif state.params.set.theory.known:
        said = _("{points} shattered, and the VC dimension is infinite")
    else:
        said = _("The VC dimension is at least {shown}")
    n = len(state.points)
    return said.format(
        shown=shown, at_most=at_most, points=points_of(n), count=state.dichotomies, all=1 << n
    )


def headline(state: State) -> str:
    n, growth = len(state.points), state.growth
    if state.params.seeks_vc and state.counted:
        return _vc_headline(state)
    if state.asking:
        said = _("A line splits these points in {n} ways. Can moving them add more?")
        return said.format(n=state.dichotomies)
    if not state.counted and state.params.seeks_vc:
        said = _("By a theorem the VC dimension is at most {at_most}")
    elif not state.counted:
        said = _("{points} can have {most:,} dichotomies")
        said = said if growth is not None else _("{points} have at most {most:,} dichotomies")
    elif state.shattered:
        said = _("All {found}: {points} shattered")
    elif growth is None and state.most_found == 1 << n:
        said = _("{found} on these points, but another {points} can have all {all:,}")
    elif growth is None:
        said = _("{found} here; the best found for {points} is {best:,}")
    elif not (state.at_maximum or state.step):
        said = _("{found} here. Moving the points will make {most:,}")
    elif not state.at_maximum:
        said = _("{found} here, but {points} can have {most:,}")
    else:
        said = _("{found} of {all:,}: the maximum for {points}")
    theory = state.params.set.theory
    return said.format(
        found=dichotomies_of(state),
        points=points_of(n),
        best=state.most_found,
        most=theory.most(n),
        all=1 << n,
        at_most=theory.at_most,
    )


def _ends_remark(state: State) -> str:
    if state.walked and state.stopped:
        said = _("{ends} in {gaps}: all {total:,} dichotomies are made, and there is no other.")
    elif state.walked:
        said = _(
            "Each step walks {ends} on through the {gaps}: [[good|{made:,} of the {total:,}"
            " dichotomies]] so far."
        )
    elif len(state.made) > 1 and state.searched:
        said = _(
            "{ends} to place in {gaps}. So far {made:,} of the {total:,} dichotomies are made."
        )
    elif len(state.made) > 1:
        said = _("{ends} to place in {gaps}. You have made {made:,} of the {total:,} dichotomies.")
    elif state.params.walk:
        said = _("No arrangement has more. Placing {ends} in the {gaps} makes all {total:,}.")
    else:
        said = _("{ends} in {gaps} make {total:,} dichotomies: too many to show one by one.")
    ends, gaps = len(state.ends), len(state.gaps)
    return said.format(
        ends=ngettext("{n:,} end", "{n:,} ends", ends).format(n=ends),
        gaps=ngettext("{n} gap", "{n} gaps", gaps).format(n=gaps),
        total=state.dichotomies,
        made=len(state.made),
    )


def _ending(state: State) -> str:
    theory, n = state.params.set.theory, len(state.points)
    if not state.counted:
        said = _("So many points or dimensions are not counted here. The formulas still hold.")
    elif theory.at_most is None and theory.known:
        said = _("With every point a corner, any of them can be left out: there is no break point.")
    elif state.shattered and not theory.known:
        said = _("No arrangement has more, since every labelling is made.")
    elif state.growth is None and state.most_found == 1 << n:
        said = _("This search missed the best arrangement: {shown} points have been shattered.")
    elif theory.at_most is None:
        said = _("A search proves nothing: another arrangement may have more.")
    elif state.growth is None:
        said = _("A search proves nothing. Break point {k} proves at most {bound:,}.")
    elif n > theory.at_most:
        said = _("No arrangement has more. Break point {k} allows at most {bound:,}.")
    else:
        said = _("No arrangement has more. Break point {k} sets no limit on so few points.")
    return said.format(k=(theory.at_most or 0) + 1, bound=state.bound, shown=state.most_shattered)


def _last_move(state: State) -> str:
    if state.mover is None or state.tried is None:
        return _(
            "A dichotomy is one way to split the points into two classes with this hypothesis set."
        )
    places = len(state.tried)
    if state.gain < 0:
        said = _("The search is stuck, so point {point} jumps at random and loses {gain:,}.")
    elif state.gain:
        said = ngettext(
            "Point {point} tried {n:,} place and gained [[change|{gain:,}]].",
            "Point {point} tried {n:,} places and gained [[change|{gain:,}]].",
            places,
        )
    else:
        said = ngettext(
            "Point {point} tried {n:,} place and gained nothing.",
            "Point {point} tried {n:,} places and gained nothing.",
            places,
        )
    return said.format(point=state.mover + 1, n=places, gain=abs(state.gain))


def _remark(state: State) -> str:
    if state.ends and (state.at_maximum or len(state.made) > 1):
        return _ends_remark(state)
    return _ending(state) if state.stopped else _last_move(state)


def findings(state: State) -> list[tuple[str, str]]:
    """What the search for the VC dimension has shown, what a theorem gives, and what is open."""
    theory, shown = state.params.set.theory, len(state.shattered_points)
    made = ngettext(
        "{n} point was shattered: a hypothesis makes each of its {all:,} labellings.",
        "{n} points were shattered: a hypothesis makes each of their {all:,} labellings.",
        shown,
    )
    made = made.format(n=shown, all=1 << shown) if shown else _("No point has been shattered.")
    if theory.at_most is not None:
        proved = _("By a theorem: at most {n}").format(n=theory.at_most)
    else:
        proved = _("By a theorem: infinite") if theory.known else _("No upper limit is known")
    found = [(_("Shown: at least {n}").format(n=shown), made), (proved, theory.reason)]
    if state.stopped is Stop.NOT_SHATTERED:
        missed = _("The best arrangement had {best:,} of {all:,} labellings.")
        return [
            *found,
            (
                _("Not found: {n} points that it shatters").format(n=shown + 1),
                sentences(
                    missed.format(best=state.best_missed, all=2 << shown),
                    _("That proves nothing: a better one may exist."),
                ),
            ),
        ]
    if state.stopped is Stop.LIMIT:
        limit = _("The search stops at {points}.").format(points=points_of(shown))
        return [*found, (_("Not tried: {n} or more").format(n=shown + 1), limit)]
    return found


def _vc_formula(state: State) -> Formula:
    shown, theory = len(state.shattered_points), state.params.set.theory
    numbers = f"= {shown}" if shown == theory.at_most else f"≥ {shown}"
    if state.stopped:
        remark = _("One shattered arrangement proves “at least”. Only a theorem proves “at most”.")
    elif state.shattered:
        remark = _("Every labelling of these points is made, so the next step adds a point.")
    else:
        remark = _last_move(state)
    return Formula("[[accent|d_{VC}]] = max {N : m_{H}(N) = 2^{N}\\}", numbers, remark)


def formula(state: State) -> Formula:
    if state.params.seeks_vc:
        return _vc_formula(state)
    rule, theory = "[[accent|m_{H}(N)]] = max |H(x_{1}, …, x_{N})|", state.params.set.theory
    if state.asking:
        said = _("The growth function m_{H}(N) is the most ways that any N points can have.")
        return Formula(rule, "", f"{_remark(state)}\n{said}")
    if state.growth is not None:
        numbers = f"= {theory.working(len(state.points))} = {state.growth:,}"
    elif not state.counted:
        numbers = f"≤ {theory.most(len(state.points)):,}"
    elif state.most_found == 1 << len(state.points):
        numbers = f"= 2^{{{len(state.points)}}} = {state.most_found:,}"
    else:
        numbers = _("≥ {best:,}  (no formula is known)").format(best=state.most_found)
    return Formula(rule, numbers, _remark(state))


def _perceptron_readouts(p: Params, points: int) -> list[Readout]:
    """Of the table's last row, and in the side panel while that is on show."""
    k, meaning = perceptron_break_point(p.inputs), _("Of a perceptron with d inputs and a bias.")
    found = [
        Readout("perceptron_growth", cover(points, p.inputs)),
        Readout("perceptron_break_point", k, _("Break point, d = {d}").format(d=p.inputs), meaning),
        Readout(
            "perceptron_vc_dimension", k - 1, _("VC dimension, d = {d}").format(d=p.inputs), meaning
        ),
    ]
    shown = found if p.beside == "table" else [each._replace(label="") for each in found]
    return [Readout("perceptron_inputs", p.inputs), *shown]


def _labels(p: Params) -> tuple[str, str, str, str]:
    """Beside the table they stand under the perceptron's d, and must say that they are not its."""
    if p.beside == "table":
        return (
            _("Best found, this set"),
            _("Maximum, this set"),
            _("Break point, this set"),
            _("VC dimension, this set"),
        )
    return _("Best found"), _("Maximum, proved"), _("Break point"), _("VC dimension")


def readouts(state: State) -> list[Readout]:
    p, theory, n = state.params, state.params.set.theory, len(state.points)
    best, most, break_point, vc_dimension = _labels(p)
    if state.asking:
        break_point = vc_dimension = ""
    finite = theory.break_point is not None
    return [
        Readout("hypotheses", p.hypotheses),
        Readout("points", n),
        Readout("dichotomies", state.dichotomies if state.counted else None),
        Readout("exact", p.set.exact),
        Readout(
            "best_found",
            state.best if state.counted else None,
            best,
            _("The most dichotomies seen so far, on any arrangement of this many points."),
            f"{state.most_found:,}" if state.most_found > state.best else None,
        ),
        Readout(
            "growth",
            state.growth,
            most,
            _("The growth function's formula."),
            "?"
            if state.asking
            else None
            if state.growth is not None
            else f"{state.most_found:,}"
            if state.most_found == 1 << n
            else _("unknown"),
        ),
        Readout("bound", state.bound),
        Readout(
            "break_point",
            theory.break_point,
            break_point,
            _("The least k for which no k points can be shattered."),
            None if finite else _("none") if theory.known else _("unknown"),
        ),
        Readout(
            "vc_dimension",
            theory.vc_dimension,
            vc_dimension,
            _("The break point − 1."),
            None if finite else "∞" if theory.known else f"≥ {state.most_shattered}",
        ),
        Readout("vc_known", theory.known),
        Readout("vc_at_least", state.vc_at_least),
        Readout("vc_at_most", theory.at_most),
        Readout("guess", guessing.guessed(p.guess, n)[-1] if p.guess.strip() else None),
        Readout(
            "arrangement",
            state.home.real(state.points)[:, : p.set.dimension] if p.seeks_vc else None,
        ),
        *_perceptron_readouts(p, n),
    ]
