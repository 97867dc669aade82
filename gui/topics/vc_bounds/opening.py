"""The first picture: what a bad sample is, and the bound as a plain chance of drawing one."""

import math

import numpy as np

from engine.core.language import _
from engine.topics.vc_bounds.illustration import SAMPLES, TRUE_ERROR, Tested
from engine.topics.vc_bounds.run import State
from gui.canvas.box import Box
from gui.canvas.plot import Plot
from gui.canvas.view import View


def draw_two_samples(view: View[State], state: State, box: Box) -> None:
    title = _("A classifier with true error {error:.0%}").format(error=TRUE_ERROR)
    board = view.board(
        "chance",
        box,
        title=title,
        note=_("✖ a wrong answer"),
        hint=_("Play counts the bad samples"),
    )
    for sample, room in zip(SAMPLES, board.box.padded(6).rows(1, 1.5, gap=8), strict=True):
        _draw_sample(board, sample, room, state.params.epsilon)
    board.on_click(lambda pointer: view.hand.go_to(1), name="draw", tip=_("Draw real samples"))


def _draw_sample(board: Plot, sample: Tested, room: Box, epsilon: float) -> None:
    if sample.is_bad(epsilon):
        colour, verdict = "impossible", _("Far from {error:.0%}: a bad sample")
    else:
        colour, verdict = "good", _("Close to {error:.0%}: good, this time")
    board.rect(room.x, room.y, colour, alpha=0.08, radius=8)
    head, rest = room.padded(6).with_head(26, gap=2)
    middle, foot = rest.with_foot(26, gap=2)
    said = _("{n} examples: training error {error:.0%}")
    board.caption(said.format(n=sample.size, error=sample.error), head, size="normal")
    board.caption(verdict.format(error=TRUE_ERROR), foot, colour, size="normal", bold=True)
    columns = min(sample.size, 20)
    rows = math.ceil(sample.size / columns)
    grid = middle.fitted(columns, rows)
    cell, (row, column) = grid.width / columns, np.divmod(np.arange(sample.size), columns)
    spots = (grid.left, grid.top) + (np.column_stack([column, row]) + 0.5) * cell
    size = round(0.7 * cell)
    board.dots(spots[~sample.wrong], "edge", size=size)
    board.dots(spots[sample.wrong], "ink", shape="x", size=size)


def draw_guarantee(view: View[State], state: State, box: Box) -> None:
    """No chance exceeds 1, so the bound is cut off there."""
    p, curves = state.params, state.curves
    sizes, bounds = next(curves.bounds[name] for name, m in p.sets.items() if m == p.m)
    plot = view.plot(
        "bound",
        box,
        (1, curves.top),
        (-0.03, 1.3),
        title=_("VC bound: chance of a bad sample"),
        xlabel=_("training examples N"),
        ylabel=_("the chance is at most"),
        log_x=True,
        xticks=[(n, f"{n:,}") for n in (10, 1000, 100_000)],
        yticks=[(share, f"{share:.0%}") for share in (0, 0.5, 1)],
    )
    plot.level(p.delta, "error")
    goal = _("goal δ = {delta:.0%}").format(delta=p.delta)
    plot.text(goal, (10, p.delta), "error", side="above", gap=4, bold=True)
    with view.answer():
        with view.pinnable():
            plot.curve(sizes, np.minimum(bounds, 1), "ink", width=5)
        falls = p.needed["vc"]
        here = (p.samples, math.exp(min(p.log_bound, 0)))
        plot.dots(here, "accent", size=18)
        said = _("N = {n:,}: too few for a\nguarantee. Raise N →").format(n=p.samples)
        plot.text(said, here, "accent", side="above", gap=11, bold=True)
        enough = (math.sqrt(falls * curves.top), p.delta)
        plot.text(_("enough"), enough, "good", side="above", gap=4, bold=True)
