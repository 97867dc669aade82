"""The growth function against N, between 2^N and the polynomial bound, and a student's guess."""

from functools import partial

import numpy as np

from engine.core.edits import SetParam
from engine.core.language import _
from engine.core.text import plain, shortened
from engine.topics.growth_function import guessing
from engine.topics.growth_function.params import Params
from engine.topics.growth_function.run import State
from gui.canvas.box import Box
from gui.canvas.marks import Side
from gui.canvas.plot import Plot, Pointer
from gui.canvas.view import View

_GUESS, _VERDICT = 22.0, 52.0  # the heights of a guess, and of the sentence on it
_LETTER = 11.0  # about how wide a large one is
_AXIS, _LABELS = 70.0, 120.0  # the widths left of the curves, and right of them


def draw_chart(view: View[State], state: State, box: Box, points_on_show: bool) -> None:
    theory, n, guess = state.params.set.theory, len(state.points), state.params.guess.strip()
    last, foot = state.charted, box
    sizes = range(1, last + 1)
    side: Side
    if guess:
        box, foot = box.with_foot(_GUESS + _VERDICT, gap=4)
    room = _LABELS / max(box.width - _AXIS - _LABELS, 2 * _LABELS)
    plot = view.plot(
        "chart",
        box,
        (0.6, last + room * (last - 0.6)),
        (1, 2.0**last * 2),
        title=_("Growth function: the most dichotomies"),
        log_y=True,
        xticks=[(each, str(each)) for each in sizes[1::2] if last <= 12 or each % 4 == 0],
        xlabel=_("number of points N"),
        ylabel=_("dichotomies (log scale)"),
    )
    plot.curve(sizes, [2.0**each for each in sizes], "muted", dashed=True)
    label = partial(plot.text, side="right", gap=6, bold=True)
    label(_("all 2^{N}"), (last, 2.0**last), "muted")
    with view.answer():
        if theory.at_most is not None and (k := theory.at_most + 1) <= last:
            bounds = [theory.polynomial(each) for each in sizes]
            plot.curve(sizes, bounds, "orange", width=6, alpha=0.6)
            label(_("upper bound"), (last, bounds[-1]), "orange")
            plot.upright(k, "impossible")
            side = "left" if k > 0.55 * last else "right"
            said = _("break point {k}").format(k=k)
            plot.text(said, (k, plot.y.high), "impossible", side=side, gap=4, bold=True)
        known = np.array([(each, m) for each in sizes if (m := theory.growth(each))], float)
        known = known.reshape(-1, 2)
        with view.pinnable():
            plot.curve(known[:, 0], known[:, 1], "accent")
            plot.dots(known, "accent", size=9)
        if len(known) == last:
            label("m_{H}(N)", known[-1] * (1, 0.75), "accent")
        if state.dichotomies and points_on_show:  # a logarithmic axis has no place for 0
            here = (n, state.dichotomies)
            plot.segments(here, (n, 1), "change", width=1)  # to the foot, which no curve crosses
            plot.dots(here, "change", shape="d", size=16)
            side = "left" if n > last / 2 + 1 else "right"
            plot.text(_("◆ these points"), (n, 1), "change", side=side, gap=4, bold=True)
    if guess:
        _draw_guess(view, state, plot, last, foot)
    plot.on_click(partial(_pick_points, view), name="N", tip=_("Click to choose N"))


def _draw_guess(view: View[State], state: State, plot: Plot, last: int, foot: Box) -> None:
    chosen, values = state.params.set, guessing.guessed(state.params.guess, last)
    drawn = np.where(values > 0, np.minimum(values, 1e12), np.nan)
    plot.curve(range(1, last + 1), drawn, "good", dashed=True, label=_("your guess"))
    board = view.board("verdict", foot, border=False)
    head, body = board.box.with_head(_GUESS, gap=0)
    typed = shortened(" ".join(state.params.guess.split()), max(12, int(head.width / _LETTER) - 12))
    board.caption(_("Your guess: {formula}").format(formula=plain(typed)), head, size="normal")
    with view.answer():
        counts = np.array([each for each in state.counts_found.items() if each[1]], float)
        plot.rings(counts.reshape(-1, 2), "change", size=15, width=2)
        plot.text(_("○ counts found"), (plot.x.high, 1), "change", side="left", bold=True)
        stands, said = guessing.verdict(chosen, values, state.counts_found)
        colour = {True: "good", False: "impossible", None: "ink"}[stands]
        board.caption(said, body, colour, size="normal", bold=True)


def _pick_points(view: View[State], pointer: Pointer) -> None:
    n = min(max(round(pointer.x), 1), int(Params.knobs()["points"].high))
    if n != view.hand.setup.params.points:
        view.hand.edit(SetParam("points", n))
