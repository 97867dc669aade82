"""The line among its points, each weight update, and the errors over time."""

from dataclasses import replace
from functools import partial

import numpy as np

from engine.core.arrays import Matrix, Vector
from engine.core.edits import Act
from engine.core.language import _, ngettext
from engine.core.points import span
from engine.core.text import percent
from engine.maths.thinning import some_rows
from engine.topics.perceptron.rule import update
from engine.topics.perceptron.run import UPDATE, State
from gui.canvas.axes import round_up
from gui.canvas.box import Box
from gui.canvas.lines import boundary, half_planes
from gui.canvas.marks import Side, dot_size
from gui.canvas.panes import across, down
from gui.canvas.plot import Drag, Plot, Pointer
from gui.canvas.points import class_key, data_plot, drawn_share, edit_points, point_tools
from gui.canvas.traces import Line, trace_plot
from gui.canvas.view import Tool, View

_HINT = _("Click or right-click to add")
_OWN_HINT = _("Drag to draw your line · click to remove it")
_ARROW = 64.0  # canvas units: on the points only the direction of w counts
_MOST_RINGS = 300


class PerceptronView(View[State]):
    def tools(self, state: State) -> list[Tool]:
        own = Tool("own line", _("Draw a line"), _("Drag a line of your own; click to remove it."))
        return [*point_tools(self, state.data), own]

    def draw(self, state: State) -> None:
        boxes = self.arrange(
            across("points", down("weights", "errors", shares=(1.15, 1)), shares=(3, 2))
        )
        if box := boxes.get("points"):
            self._draw_points(state, box)
        if box := boxes.get("weights"):
            self._draw_update(state, box)
        if box := boxes.get("errors"):
            self._draw_errors(state, box)

    def _draw_errors(self, state: State, box: Box) -> None:
        step, points = state.finished, max(1, len(state.data))
        lines = [Line("in", "accent", "E_{in}", now=(step, len(state.wrong) / points))]
        title = _("Training error")
        if state.problem.target is not None:
            title = _("Error [[accent|in]] and [[error|out of]] sample")
            lines.append(Line("out", "error", "E_{out}"))
        elif not state.problem.separable and not self.hidden:
            lines.append(
                Line("pocket", "good", _("pocket"), now=(step, state.pocket_errors / points))
            )
        highest = max(self.canvas.history[line.name].high.max(initial=0) for line in lines)
        low = max(highest, len(state.wrong) / points) <= 0.6 or self.hidden
        top, shares = (0.6, (0, 0.25, 0.5)) if low else (1.04, (0, 0.5, 1))
        plot = trace_plot(
            self,
            "errors",
            box,
            lines,
            y=(-top / 25, top),
            title=title,
            xlabel=_("weight updates"),
            ylabel=_("misclassified") if state.problem.target is None else "",
            yticks=[(share, percent(share, 0)) for share in shares],
        )
        if not step and len(state.data) and not state.weights.any():
            with self.answer():
                said = _("With no line, all points count as wrong")
                plot.text(said, (0, 1), "accent", side="right", gap=6)

    def _draw_points(self, state: State, box: Box) -> None:
        data, problem, drawing = state.data, state.problem, self.canvas.tool == "own line"
        key = _("╍ previous line · thin rings: mistakes")
        if not state.step:
            key = _("The line will appear here")
        plot = data_plot(
            self,
            "points",
            box,
            replace(data, bounds=tuple(span(ends, 0.03) for ends in data.bounds)),
            equal=problem.half[0] == problem.half[1],
            title=_("Training points: {key}").format(key=class_key(data)),
            note=drawn_share(len(data)) or key,
            hint=_OWN_HINT if drawing else _HINT,
        )
        with self.answer():
            self._draw_lines(plot, state)
        drawn = some_rows(len(data))
        plot.classes(data.values[drawn], data.labels[drawn])
        with self.answer():
            wrong, size = state.wrong, dot_size(len(data))
            if len(drawn) < len(data):  # a point that is marked must be there to see
                marked = [*problem.culprits, *(wrong if len(wrong) <= _MOST_RINGS else ())]
                marked += [] if state.chosen is None else [state.chosen]
                plot.classes(data.values[marked], data.labels[marked], size=size)
            if state.step and len(wrong) <= _MOST_RINGS:
                plot.rings(data.values[wrong], "ink", size=size + 8, width=1.5)
            if state.chosen is not None:
                plot.rings(data.values[state.chosen], "change", size=size + 16, width=4)
                plot.text("x", data.values[state.chosen], "change", side="above", gap=16, bold=True)
        if drawing:
            plot.on_press(self._begin_own_line, name="own line")
        else:
            edit_points(self, plot)
        if state.own_ends is not None and state.own_line is not None:
            errors = state.own_errors or 0
            label = ngettext("yours: {n:,} error", "yours: {n:,} errors", errors).format(n=errors)
            boundary(plot, problem.in_data_units(state.own_line), "brown", label=label)
            for end, (at, other) in enumerate([state.own_ends, state.own_ends[::-1]]):
                plot.handle(f"end {end + 1}", at, partial(self._move_own_line, other), "brown")

    def _draw_lines(self, plot: Plot, state: State) -> None:
        problem, shown = state.problem, state.problem.in_data_units
        weights = shown(state.weights)
        half_planes(plot, weights)
        if problem.target is not None:
            plot.rect((-1, 1), (-1, 1), edge="edge")
            boundary(plot, problem.target, "error", width=2, dashed=True, label=_("target"))
        if len(problem.culprits):
            for sign in (1, -1):
                corners = state.data.values[
                    problem.culprits[problem.signs[problem.culprits] == sign]
                ]
                plot.segments(corners, np.roll(corners, 1, axis=0), "impossible", width=2.5)
        if not problem.separable and state.finished:
            errors = state.pocket_errors
            label = ngettext("pocket: {n:,} error", "pocket: {n:,} errors", errors).format(n=errors)
            boundary(plot, shown(state.pocket), "good", width=5, alpha=0.7, label=label)
        if state.before is not None and state.reached(UPDATE):
            boundary(plot, shown(state.before), "muted", width=1.5, dashed=True, alpha=0.7)
        with self.pinnable():
            ends = boundary(plot, weights, width=4)
        if len(ends):
            _draw_normal(plot, ends, weights)

    def _draw_update(self, state: State, box: Box) -> None:
        rate, problem, origin = state.params.rate, state.problem, np.zeros(2)
        old = new = state.weights[1:]
        if state.before is not None and state.chosen is not None:
            old, x = state.before[1:], problem.inputs[state.chosen, 1:]
            new = update(old, x, problem.signs[state.chosen], rate)
        picking = not state.reached(UPDATE)
        far = bool(np.hypot(*old) > 5 * rate) and not self.hidden  # Δw would be a speck beside w
        corners = np.array([origin] if self.hidden else [old, new] if far else [origin, old, new])
        # The frame moves in notches, so that it mostly holds still while the arrows do not.
        notch = rate / 2 if far else round_up(max(np.abs(corners).max() / 5, rate / 4))
        low, high = np.floor(corners.min(axis=0) / notch), np.ceil(corners.max(axis=0) / notch)
        wide, high = (notch * np.array([low - 1, high + 1])).T.tolist()
        plot = self.plot(
            "weights",
            box,
            (wide[0], wide[1]),
            (high[0], high[1]),
            title=_("Weight update Δw, close up") if far else _("Weight update Δw"),
            xlabel=_("weight w_{1}"),
            ylabel=_("weight w_{2}"),
            equal=True,
        )
        plot.dots(origin, "ink", size=7)
        with self.answer():
            if state.before is not None:
                plot.arrow(origin, old, "ink" if picking else "edge", width=4)
                middle = (old + new) / 2
                side: Side = "right" if middle[0] > 0 else "left"
                plot.text("Δw", middle, "change", side=side, gap=14, bold=True)
                if old.any():
                    side = "below" if old[1] * abs(new[0]) < new[1] * abs(old[0]) else "above"
                    back = 0.6 * rate / np.hypot(*old) if far else 0.5
                    plot.text(
                        "w" if picking else _("old w"),
                        (1 - back) * old,
                        "ink" if picking else "muted",
                        side=side,
                    )
            if not picking:
                plot.arrow(origin, new, "ink", width=4)
                name = "w" if state.weights.any() else "w = 0"
                plot.text(name, new, side="above" if new[1] > old[1] else "below", bold=True)
            plot.arrow(old, new, "change", width=4, dashed=picking)

    def _begin_own_line(self, pointer: Pointer) -> Drag:
        self.hand.edit(Act("own line"))
        return partial(self._move_own_line, pointer.at)

    def _move_own_line(self, fixed: Vector, pointer: Pointer) -> None:
        self.hand.edit(Act("own line", (*fixed.tolist(), pointer.x, pointer.y)))


def _draw_normal(plot: Plot, ends: Matrix, weights: Vector) -> None:
    """An arrow from the middle of the line, square to it on the screen, toward the +1 side."""
    unit = np.array([(axis.high - axis.low) / axis.length for axis in (plot.x, plot.y)])
    foot, way = ends.mean(axis=0), weights[1:] * unit
    tip = foot + unit * way * (_ARROW / np.hypot(*way))
    plot.arrow(foot, tip, "ink", width=4)
    plot.text("w", tip, side="above" if way[1] > 0 else "below", gap=2, size="normal", bold=True)


VIEW = PerceptronView
