"""Fits piling up round their mean, with the slice through D = f(x) + ε."""

from functools import partial

import numpy as np

from engine.core.arrays import Vector
from engine.core.edits import Act, SetParam, SetValues
from engine.core.language import _
from engine.core.text import num
from engine.topics.bias_variance.regression import GRID, basis
from engine.topics.bias_variance.run import NOISE_EDGES, State
from engine.topics.bias_variance.words import PANELS, full_title
from gui.canvas.box import Box
from gui.canvas.marks import dot_size
from gui.canvas.panes import Pane, across, down
from gui.canvas.plot import Drag, Plot, Pointer
from gui.canvas.sketch import stroke
from gui.canvas.view import Tool, View
from gui.topics.bias_variance.error_parts import BIAS, VARIANCE, draw_chart, draw_stacks

_CHARTS = {
    "samples": (_("By N"), _("Chart bias², variance and noise against the sample size.")),
    "size": (
        _("By degree"),
        _("Chart bias², variance and noise against the degree of a polynomial."),
    ),
    "sets": (
        _("So far"),
        _("Chart the estimate of the variance against the number of training sets."),
    ),
}
_SLICE_WIDTH = 0.4  # of its longest bar, in units of x
_AXIS = 58.0  # the width of the D axis, in canvas units


class BiasVarianceView(View[State]):
    def tools(self, state: State) -> list[Tool]:
        params = state.params
        keep = (SetParam("rival", params.model), SetParam("rival_degree", params.degree))
        rival = Tool(
            "rival", _("Compare"), _("Keep this model beside the next one that you choose.")
        )
        if params.rival != "none":
            rival = Tool(
                "rival",
                _("One model"),
                _("Remove the second model. If there is noise, its histogram at one x is shown."),
            )
        edits = keep if params.rival == "none" else (SetParam("rival", "none"),)
        chart, switches = PANELS[-1], self.canvas.view_state.switches
        charted = chart.is_chosen(switches) or chart.is_focused(switches)
        charts = self.picker("chart", params.chart, _CHARTS) if charted else []
        return [*charts, rival._replace(run=partial(self.hand.edit, *edits))]

    def draw(self, state: State) -> None:
        parts = Pane("parts", height=102 + 40 * len(state.learners))
        boxes = self.arrange(across("fits", down(parts, "chart"), shares=(2, 1)))
        if main := boxes.get("fits"):
            # Two models share the first one's D axis, and have pictures of one size.
            shares = (main.width + _AXIS, main.width - _AXIS)[: len(state.learners)]
            for index, each in enumerate(main.columns(*shares)):
                self._draw_fits(state, index, each)
        if box := boxes.get("parts"):
            draw_stacks(self, state, box)
        if box := boxes.get("chart"):
            draw_chart(self, state, box)

    def _draw_fits(self, state: State, index: int, box: Box) -> None:
        learner, sigma, truth = state.learners[index], state.params.sigma, state.target(GRID)
        top = max(2.0, 1.2 + 2.5 * sigma)
        key = _("● training points")
        earlier = _("[[blue|─ earlier fits]] · [[orange|━ their mean]]")
        earlier = earlier if state.sets > 1 and not self.hidden else ""
        feet = [(" · ".join(filter(None, (key, earlier))), _("drag a point or the target"))]
        if len(state.learners) > 1:
            feet = [(key, _("drag one")), (earlier, "" if earlier else _("Drag f to redraw it"))]
        title = _("━ Fit F: {model}") if box.width > 270 else _("F: {model}")
        plot = self.plot(
            ("fits", "rival")[index],
            box,
            (-1, 1),
            (-top, top),
            title=title.format(model=full_title(learner.model)),
            xlabel=_("input x"),
            ylabel="" if index else _("output D"),
            xticks=[(-1, "−1"), (0, "0"), (1, "1")],
            yticks=() if index else None,
            note=feet[index][0],
            hint=feet[index][1],
        )
        x = GRID[:: 2 if learner.model.size > 2 else len(GRID) - 1]
        polynomials = basis(x, learner.model.size)
        with self.answer():
            if state.sets > 1:
                mean, spread = learner.tally.mean_and_spread(GRID)
                low, high = np.clip([mean - spread, mean + spread], -2 * top, 2 * top)
                plot.band(GRID, low, high, VARIANCE, alpha=0.16)
                curves = np.clip(learner.recent @ polynomials.T, -50 * top, 50 * top)
                points = np.stack(np.broadcast_arrays(x, curves), axis=-1)
                plot.segments(points[:, :-1], points[:, 1:], VARIANCE, width=1, alpha=0.4)
                with self.pinnable():
                    plot.curve(GRID, mean, BIAS, width=5)
        plot.curve(GRID, truth, "good", width=4)
        plot.text(_("target f"), (GRID[75], truth[75]), "good", side="above", bold=True)
        plot.curve(x, polynomials @ state.fits[index], "ink", width=2)
        crowd = len(state.points) * len(state.learners)
        plot.dots(state.points, "ink", size=dot_size(10 * crowd if crowd > 24 else crowd) - 1)
        plot.on_press(partial(self._press, plot, state), name="points")
        if sigma and len(state.learners) == 1:
            self._draw_slice(plot, state)

    def _draw_slice(self, plot: Plot, state: State) -> None:
        """The histogram of D at one x lies on its side, toward the middle of the picture."""
        at, centre = state.params.slice_at, state.slice_centre
        plot.upright(at, "change", dashed=False)
        with self.answer():
            if state.sets:
                lengths = _SLICE_WIDTH * state.noise_counts / state.noise_counts.max()
                across = at + (-1 if at > 1 - _SLICE_WIDTH else 1) * np.pad(lengths.repeat(2), 1)
                up = centre + state.params.sigma * NOISE_EDGES.repeat(2)
                plot.area(np.column_stack([across, up]), "change", alpha=0.3, edge=1.5)
                words = _("mean of D here: {mean}").format(mean=state.slice_mean)
                plot.text(words, (at, 0.78 * plot.y.low), "change", side="above", bold=True)
        plot.dots((at, centre), "good", edge="ink")
        plot.text(f"f = {num(centre)}", (at, centre), "good", side="left", bold=True)
        knob = (at, 0.88 * plot.y.low)
        plot.handle(
            "slice",
            knob,
            self._move_slice,
            "change",
            tip=_("Drag to choose the x of the histogram"),
        )

    def _press(self, plot: Plot, state: State, pressed: Pointer) -> Drag:
        index = plot.nearest(state.points, pressed)
        if index is None:
            return stroke(plot, GRID, state.target(GRID), self._redraw, pressed)
        return lambda pointer: self.hand.edit(Act("move", (index, pointer.x, pointer.y)))

    def _move_slice(self, pointer: Pointer) -> None:
        self.hand.edit(SetParam("slice_at", min(max(pointer.x, -1), 1)))

    def _redraw(self, values: Vector) -> None:
        named = [] if self.hand.setup.params.target == "drawn" else [SetParam("target", "drawn")]
        self.hand.edit(*named, SetValues(values[:, None].tolist()))


VIEW = BiasVarianceView
