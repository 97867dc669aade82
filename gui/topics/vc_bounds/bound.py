"""The bound against N, and the share of samples that really were bad."""

import math
from functools import partial

from engine.core.arrays import Ints, Vector
from engine.core.language import _, ngettext
from engine.topics.vc_bounds.curves import LECTURE_SETS
from engine.topics.vc_bounds.run import Params, State
from engine.topics.vc_bounds.worst_gap import SIZES
from gui.canvas.box import Box
from gui.canvas.marks import Side
from gui.canvas.plot import Plot
from gui.canvas.view import View
from gui.topics.vc_bounds.parts import (
    SET_COLOURS,
    SET_NAMES,
    drag_params,
    draw_measured,
    rests_on,
    shade_vacuous,
)

_HIGHEST = 1e13  # the top of the bound's axis


def _title(p: Params) -> str:
    """It names a hypothesis set that has the chosen VC dimension."""
    d = p.vc_dimension
    for name, m in LECTURE_SETS.items():
        if m.d == d:
            return _("VC bound for {hypotheses} (d = {d})").format(hypotheses=SET_NAMES[name], d=d)
    said = _("VC bound for a perceptron with {inputs:,} inputs (d = {d:,})")
    return said.format(inputs=d - 1, d=d)


def draw_bound(view: View[State], state: State, box: Box) -> None:
    p, curves = state.params, state.curves
    plot = view.plot(
        "bound",
        box,
        (1, curves.top),
        (10.0 ** min(-4.5, math.floor(math.log10(p.delta) / 4 - 0.1) * 4 - 0.5), _HIGHEST),
        title=_title(p),
        note=rests_on(p),
        hint=_("drag the orange knob to set N and δ"),
        xlabel=_("training examples N"),
        ylabel=_("bound on P[bad]"),
        log_x=True,
        log_y=True,
    )
    shade_vacuous(plot)
    plot.level(p.delta, "error")
    # The line at N ends on the curve, so that it does not cut the curve's name.
    reached = 0 if view.hidden else min(max(p.log_bound, 0), math.log(_HIGHEST))
    plot.curve([p.samples] * 2, [plot.y.low, math.exp(reached)], "muted", width=2, dashed=True)
    plot.text(
        _("goal δ = {delta:g}").format(delta=p.delta),
        (1, p.delta),
        "error",
        side="below",
        gap=2,
        bold=True,
    )
    with view.answer():
        for name, m in p.sets.items():
            curve = (
                plot,
                *curves.bounds[name],
                SET_COLOURS[name],
                SET_NAMES.get(name) or _("VC dimension {d:,}").format(d=m.d),
            )
            if m == p.m:
                with view.pinnable():
                    _draw_curve(*curve, 5)
            elif len(state.gaps):  # the other sets come with their trials
                _draw_curve(*curve, 3)
        needed = p.needed["vc"]
        plot.dots((needed, p.delta), "ink")
        said = _("{n:,}\nneeded").format(n=needed)
        plot.text(said, (needed, p.delta / 40), side="right", gap=14, bold=True)
    plot.on_drag(partial(drag_params, view, "samples", ""), name="N")
    drag = partial(drag_params, view, "samples", "delta")
    plot.handle("knob", (p.samples, p.delta), drag, "error", tip=_("N and δ"))


def _draw_curve(
    plot: Plot, sizes: Ints, bounds: Vector, colour: str, name: str, width: float
) -> None:
    """A bound, named at its peak or where it leaves the picture."""
    plot.curve(sizes, bounds, colour, width=width, dashed=colour == SET_COLOURS["convex-sets"])
    peak, ceiling = int(bounds.argmax()), _HIGHEST / 30
    above = sizes[bounds >= ceiling]
    if not len(above):
        plot.text(name, (sizes[peak], bounds[peak]), colour, side="above", gap=4, bold=True)
    elif above[-1] == sizes[-1]:
        plot.text(name, (above[0], ceiling), colour, side="left", gap=6, bold=True)
    else:
        plot.text(name, (above[-1], ceiling / 30), colour, side="left", gap=6, bold=True)


def draw_bad_shares(view: View[State], state: State, box: Box) -> None:
    title = _("How often a sample is bad")
    if tried := len(state.gaps):
        title = ngettext("Bad samples in {n:,} trial", "Bad samples in {n:,} trials", tried).format(
            n=tried
        )
    plot = view.plot(
        "chance",
        box,
        (0.8, 1.5 * SIZES[-1]),
        (-0.06, 1.3),
        title=title,
        xlabel=_("training examples N"),
        ylabel=_("fraction of trials"),
        log_x=True,
        yticks=[(0, "0"), (0.5, "0.5"), (1, "1")],
    )
    if state.bad_shares is None:
        promise = _(
            "Play will measure this for\nthree hypothesis sets:\nrays, intervals and convex sets"
        )
        waiting = promise if view.canvas.live else _("No trials yet")
        plot.caption(waiting, plot.box, "muted", size="normal")
        return
    with view.answer():
        for which, name in enumerate(LECTURE_SETS):
            shares, colour = state.bad_shares.value[which], SET_COLOURS[name]
            label = SET_NAMES[name]
            plot.curve(SIZES, shares, colour, width=2)
            draw_measured(plot, state.bad_shares, which)
            if shares[-1] < 0.5:
                below = int((shares < 0.5).argmax())
                at = (SIZES[below if which else max(0, below - 1)], 0.5)
                side: Side = "right" if which else "left"
                plot.text(label, at, colour, side=side, gap=0 if which else 8, bold=True)
            else:
                plot.text(label, (SIZES[4 * which + 2], 1), colour, side="above", bold=True)
