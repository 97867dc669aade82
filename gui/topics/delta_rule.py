"""A line pulled toward its points, and the same run as a walk down the error surface."""

from contextlib import nullcontext
from functools import partial

import numpy as np

from engine.core.arrays import Vector
from engine.core.edits import Act, SetParam
from engine.core.language import _, ngettext
from engine.core.points import Span, span
from engine.core.text import num
from engine.core.working import worked
from engine.maths.thinning import some_rows
from engine.topics.delta_rule import rule
from engine.topics.delta_rule.error_surface import RAW, Scaling
from engine.topics.delta_rule.run import CHANGE, State
from gui.canvas.box import Box, around
from gui.canvas.diagram import junction, wire
from gui.canvas.lines import boundary
from gui.canvas.marks import Side, dot_size
from gui.canvas.panes import across, down
from gui.canvas.plot import Plot, Pointer
from gui.canvas.points import HINT, data_plot, drawn_share, edit_points, point_tools
from gui.canvas.runaway import runaway_curve
from gui.canvas.traces import Line, trace_plot
from gui.canvas.view import PlotOptions, Tool, View

_MOST_BARS = 200
_LONG_BAR = 50  # canvas units
_WEIGHTS = {
    "w_{0}": _("bias {symbol}").format(symbol="w_{0}"),
    "w_{1}": _("slope {symbol}").format(symbol="w_{1}"),
}


def _weight_ranges(state: State) -> tuple[Span, Span]:
    """The biases and slopes of the lines that cross the picture. Moving points leaves them be."""
    (left, right), (low, high) = state.data.bounds[:2]
    centre, spread = state.scaling
    steep = 1.1 * (high - low) / (right - left or 1)
    lever = steep * abs((left + right) / 2 - centre)
    return span([low - lever, high + lever], 0), span([-steep * spread, steep * spread], 0)


def _surface_title(scaling: Scaling) -> str:
    if scaling == RAW:
        return _("Error surface: contours of cost")
    centre, spread = scaling
    digits = 3 + max(0, int(np.log10(max(abs(centre) / spread, 1))))  # to a part of the spread
    shift = f"{'+' if centre < 0 else '−'} {num(abs(centre), min(digits, 17))}"
    return _("Cost, input {input}").format(input=f"(x {shift}) / {num(spread)}")


def _name_error(plot: Plot, x: float, d: float, y: float, slope: float) -> None:
    """Beside a short bar the label would cover the line, so it goes in a corner that is free."""
    seen = np.clip([d, y], *plot.y.span)
    at, on_the_left = (x, float(seen.mean())), x < sum(plot.x.span) / 2
    if np.ptp(plot.y.position(seen)) < _LONG_BAR:
        on_the_left = slope > 0
        at = (plot.x.low if on_the_left else plot.x.high, plot.y.high)
    side: Side = "right" if on_the_left else "left"
    said = _("error e = {error}").format(error=num(d - y, 2))
    plot.text(said, at, "error", side=side, gap=14, size="normal", bold=True)


class DeltaRuleView(View[State]):
    def tools(self, state: State) -> list[Tool]:
        return point_tools(self, state.data, labelled=False)

    def draw(self, state: State) -> None:
        left = down("points", across("neuron", "rate", shares=(1.2, 1)), shares=(1.8, 1))
        right = down("surface", "cost", shares=(1.7, 1))
        boxes = self.arrange(across(left, right, shares=(3, 2)))
        for name, draw in (
            ("points", self._draw_points),
            ("surface", self._draw_surface),
            ("cost", self._draw_cost),
            ("rate", self._draw_gauge),
            ("neuron", self._draw_neuron),
        ):
            if box := boxes.get(name):
                draw(state, box)

    def _draw_cost(self, state: State, box: Box) -> None:
        least = state.bowl.least
        exact = not least
        plot = trace_plot(
            self,
            "cost",
            box,
            [
                Line(
                    "cost",
                    now=(state.step if state.reached(CHANGE) else state.finished, state.cost),
                )
            ],
            steps=100,
            include=[state.cost] if exact else [state.cost, 0.8 * least],
            log_y=True,
            title=_("Cost") if exact else _("Cost (dashed: its minimum)"),
        )
        if not exact:
            with self.answer():
                plot.level(least)

    def _draw_points(self, state: State, box: Box) -> None:
        data, response = state.data, state.scaling.response
        drawn = data.values[state.order[some_rows(len(data))]]
        title = _("[[muted|● Training examples]] and [[accent|━ the neuron's line]]")
        if state.step:
            title = _("[[accent|━ neuron's line]]   [[change|─ before this step]]   ╍ best line")
        notes = [drawn_share(len(data))]
        if not state.online and len(data) > _MOST_BARS:
            bars = ngettext("{n} error is drawn", "{n} errors are drawn", _MOST_BARS)
            notes.append(bars.format(n=_MOST_BARS))
        note = " · ".join(filter(None, notes))
        hint = "" if note else HINT  # there is no room for both
        options: PlotOptions = {"title": title, "note": note, "hint": hint}
        if data.columns[:2] == ("x", "d"):
            options |= {"xlabel": _("input x"), "ylabel": _("desired output d")}
        plot = data_plot(self, "points", box, data, **options)

        def line(weights: Vector) -> list[float]:
            return [*state.scaling.raw(weights), -1]  # bias + slope·x − d = 0

        with self.answer():
            if len(data) and state.step:
                boundary(plot, line(state.bowl.best), "theory", width=2, dashed=True)
            if state.before is not None and state.reached(CHANGE):
                boundary(plot, line(state.before), "change", width=2, alpha=0.6)
            if not state.online:
                some = drawn[:_MOST_BARS]
                heights = np.clip(response(state.responding, some[:, 0]), *plot.y.span)
                feet = np.column_stack([some[:, 0], heights])
                plot.segments(feet, some, "error", width=3 if len(some) < 60 else 1)
        plot.dots(drawn, "muted", size=dot_size(len(data)), alpha=0.85)
        edit_points(self, plot, labelled=False)
        with self.answer() if state.step else nullcontext(), self.pinnable():
            boundary(plot, line(state.weights), "accent", width=4)
        if state.online and state.before is not None:
            point = data.values[state.order[state.shown]]
            d, y = state.signals(state.responding)[1:]
            foot = (point[0], y)
            with self.answer():
                plot.segments(foot, point, "error", width=6)
                plot.dots(foot, "accent", shape="d")
                _name_error(plot, point[0], d, y, state.responding[1])
            plot.dots(point, "input", size=19, edge="ink")

    def _draw_surface(self, state: State, box: Box) -> None:
        bowl, (biases, slopes) = state.bowl, _weight_ranges(state)
        shape = (biases[1] - biases[0]) / (slopes[1] - slopes[0])
        plot = self.plot(
            "surface",
            box,
            biases,
            slopes,
            bowl.best[None] if len(state.data) and not self.hidden else None,
            equal=0.4 < shape < 5,
            title=_surface_title(state.scaling),
            xlabel=_WEIGHTS["w_{0}"],
            ylabel=_WEIGHTS["w_{1}"],
            note=_("[[accent|● weights]]  ✖ minimum"),
            hint=_("click to choose the start"),
        )
        plot.on_drag(partial(self._place, state.scaling), name="start")
        low, high = state.data.bounds[1]
        with self.answer():
            for ring in range(6 if len(state.data) else 0, 0, -1):
                outline = bowl.contour((high - low) * ring / 9, self._beyond(plot))
                plot.area(outline, "yellow", alpha=0.09)
                plot.curve(outline[:, 0], outline[:, 1], "yellow", width=1)
            with self.pinnable():
                trail = np.vstack([state.trail, state.weights])
                runaway_curve(plot, trail[:, 0], trail[:, 1], "accent", width=2)
            plot.dots(state.trail[0], "paper", size=10, edge="accent")
            if state.before is not None and state.reached(CHANGE):
                plot.arrow(state.before, state.weights, "change")
            plot.dots(state.weights, "accent", size=16, edge="ink")
            if len(state.data):
                plot.dots(bowl.best, "ink", shape="x", size=12)

    @staticmethod
    def _beyond(plot: Plot) -> tuple[float, float]:
        low, high = plot.y.span
        return (low - (high - low) / 20, high + (high - low) / 20)

    def _draw_neuron(self, state: State, box: Box) -> None:
        """The signals of the example shown, and the error on its way back to the weights."""
        board = self.board("neuron", box, title=_("The neuron"))
        room = around(board.box.centre, board.box.width, min(board.box.height, 0.4 * box.width))
        left, top, right, bottom = room.left + 12, room.top, room.right - 14, room.bottom - 4
        level, middle = (top + bottom) / 2 - 3, left + 0.62 * (right - left)
        apart, roomy = max(20, 0.22 * room.height), room.width > 600
        words = {"d": _("desired output d"), "y": _("output y"), "e": _("error e"), **_WEIGHTS}
        learning = state.phase == CHANGE
        values = {"w_{0}": num(state.weights[0], 2), "w_{1}": num(state.weights[1], 2)}
        if state.online and state.before is not None:
            (d, y), _equals, error = worked(
                rule.error, *state.signals(state.responding)[1:], digits=2
            )
            values |= {"d": d, "y": y, "e": error}

        def named(name: str) -> str:
            said = words[name] if roomy else name
            return f"{said} = {values[name]}" if name in values and not self.hidden else said

        for name, weight, rise in (("1", "w_{0}", -apart), ("x", "w_{1}", apart)):
            height, colour = level + rise, "change" if learning else "accent"
            corners = [
                (left + 10, height),
                (middle - 12 - apart, height),
                (middle - 12, level + 7 * rise / apart),
            ]
            wire(board, corners, named(weight), colour)
            board.text(name, (left - 2, height), "input", bold=True, size="normal")
        wire(board, [(middle + 13, level), (right - 13, level)], named("y"), "accent", "below")
        wire(board, [(right, top), (right, level - 13)], named("d"), side="left")
        back = (left + middle - apart) / 2 - 6
        corners = [(right, level + 13), (right, bottom), (back, bottom), (back, level + apart + 2)]
        wire(board, corners, named("e"), "error", dashed=not learning)
        junction(board, (middle, level))
        junction(board, (right, level), "−")

    def _draw_gauge(self, state: State, box: Box) -> None:
        limit, top = state.limit, 1.3 * state.bowl.limit
        bar = (0.15, 0.8 if box.height > 300 else 0.5)
        if state.online:
            name = _("Safe below {limit}").format(limit="2/max‖x‖²")
        else:
            name = _("Diverges above {limit}").format(limit="2/λ_{max}")
        title = _("η = {rate}, falling") if state.falling else "η = {rate}"
        if box.width > 400:
            title = _("Learning rate {rate}").format(rate=title)
        plot = self.plot(
            "rate",
            box,
            (-top / 14, 1.07 * top),
            (0, 1),
            xticks=() if self.hidden else [(limit, num(limit))],
            yticks=(),
            title=title.format(rate=num(state.rate)),
            hint=_("Drag to set the learning rate") if box.width > 400 else "",
            xlabel=name,
        )
        plot.rect((0, top), bar, "rule")
        with self.answer():
            plot.rect((0, limit), bar, "good", alpha=0.6)
            plot.rect((state.bowl.limit, top), bar, "impossible", alpha=0.6)
            plot.curve([limit, limit], [0, bar[1]], "ink")
            above = plot.y.value(float(plot.y.position(bar[1])) - 14)
            plot.text(_("safe"), (0, above), "good", side="right", gap=0, bold=True)
            plot.text(_("diverges"), (top, above), "impossible", side="left", gap=0, bold=True)
            if state.online and state.bowl.limit - limit > 130 * top / plot.x.length:
                between = ((limit + state.bowl.limit) / 2, sum(bar) / 2)
                plot.text(_("may diverge"), between, "muted", bold=True)

        def drag(pointer: Pointer) -> None:
            keep = [] if state.scaling == RAW else [SetParam("inputs", "standard")]
            self.hand.edit(*keep, SetParam("rate", max(pointer.x, top / 1000)))

        plot.on_drag(drag, name="gauge")
        plot.handle(
            "rate",
            (min(state.rate, top), sum(bar) / 2),
            drag,
            "accent",
            tip=_("Drag to set the learning rate"),
        )

    def _place(self, scaling: Scaling, pointer: Pointer) -> None:
        self.hand.edit(Act("place", tuple(scaling.raw(pointer.at).tolist())))


VIEW = DeltaRuleView
