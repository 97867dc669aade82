"""A weight vector turning in a cloud of inputs, its length, and what one synapse goes through."""

from collections.abc import Callable
from contextlib import nullcontext
from functools import partial

import numpy as np

from engine.core.arrays import Matrix, Vector
from engine.core.edits import Act, SetValues
from engine.core.language import _, ngettext
from engine.core.points import Span, span
from engine.core.text import num, plain
from engine.maths.thinning import some_rows
from engine.topics.hebbian import cloud
from engine.topics.hebbian.inputs import Landmark
from engine.topics.hebbian.run import CHANGE, RESPOND, State
from engine.topics.hebbian.synapse import quadrant, response_curves
from engine.topics.hebbian.words import PANELS
from gui.canvas.axes import round_up
from gui.canvas.box import Box, around
from gui.canvas.marks import Side, dot_size
from gui.canvas.panes import across, down
from gui.canvas.plot import REACH, Drag, Plot, Pointer
from gui.canvas.points import drawn_share, edit_points, point_tools
from gui.canvas.traces import Line, trace_plot
from gui.canvas.view import Tool, View
from gui.look.theme import Size

_MOST_RESHAPED = 2000  # points: each move of a handle is an edit that holds them all
_SHORTEST = 0.3  # of the room for w's arrow: a shorter one would hide under the cloud's handle
_CURVES = {
    "hebb": (_("Hebb"), "accent"),
    "covariance": (_("covariance (dashed)"), "orange"),
    "anti-hebb": (_("anti-Hebb"), "change"),
    "oja": (_("Oja"), "change"),
}
_SIDES = (  # the head of each column of the table, with the name of the row of that number
    (_("[[accent|Output]] high"), _("[[input|Input {n}]] high")),
    (_("[[accent|Output]] low"), _("[[input|Input {n}]] low")),
)
_LANDMARKS = {
    Landmark.MEAN: _("toward the mean"),
    Landmark.LONG_AXIS: _("long axis"),
    Landmark.SHORT_AXIS: _("short axis"),
    Landmark.STRONGEST_AXIS: _("top eigenvector"),
    Landmark.QUIETEST_AXIS: _("last eigenvector"),
}


class HebbianView(View[State]):
    def tools(self, state: State) -> list[Tool]:
        return point_tools(self, state.data, labelled=False, brush=True)

    def draw(self, state: State) -> None:
        switches = self.canvas.view_state.switches
        more = any(panel.is_chosen(switches) for panel in PANELS if not panel.at_first)
        side = down(across("length", "curves", shares=(1, 1.35)), "table", shares=(1.4, 1))
        boxes = self.arrange(across("inputs", side, shares=(1, 1.3) if more else (3, 2)))
        if box := boxes.get("inputs"):
            self._draw_cloud(state, box)
        if box := boxes.get("length"):
            self._draw_length(box)
        if box := boxes.get("curves"):
            self._draw_curves(state, state.synapse, box)
        if box := boxes.get("table"):
            self._draw_table(state, state.synapse, box)

    def _draw_length(self, box: Box) -> None:
        lengths = trace_plot(
            self,
            "length",
            box,
            [Line("length", "accent")],
            steps=1000,
            include=[0.5, 2],
            log_y=True,
            title=_("[[accent|Length of w]]"),
            note=_("○ predicted by theory"),
        )
        theory = self.canvas.history["expected"]
        marks = np.linspace(*lengths.x.span, 11)
        rows = theory.steps.searchsorted(marks[marks < theory.steps.max(initial=-np.inf)])
        with self.answer():
            lengths.rings(
                np.column_stack([theory.steps[rows], theory.mean[rows]]), size=10, width=2
            )

    def _draw_cloud(self, state: State, box: Box) -> None:
        data, ellipse = state.data, state.inputs.ellipse
        about_mean = state.params.centre or state.params.rule == "covariance"
        foot = ellipse.centre if about_mean else np.zeros(2)
        wide, high = (ends if about_mean else _with_zero(ends) for ends in data.bounds[:2])
        columns, handles = len(data.columns), 0 < len(data) <= _MOST_RESHAPED
        hint = _("Drag w, or drag a ◆ to reshape the inputs") if handles else _("Drag w to turn it")
        origin = _("w is drawn from the mean") if about_mean else ""
        title = _("[[muted|● Inputs]] and [[accent|weight vector w]]")
        if columns > 2:
            title = ngettext(
                "[[muted|● Inputs]] and [[accent|w]] (2 of {n} axis)",
                "[[muted|● Inputs]] and [[accent|w]] (2 of {n} axes)",
                columns,
            ).format(n=columns)
        plot = self.plot(
            "inputs",
            box,
            wide,
            high,
            data.values,
            equal=True,
            title=title,
            note=" · ".join(filter(None, [drawn_share(len(data)), origin])),
            hint=hint,
            xlabel=plain(data.columns[0]),
            ylabel=plain(data.columns[1]),
        )
        plot.segments(
            [(plot.x.low, 0), (0, plot.y.low)],
            [(plot.x.high, 0), (0, plot.y.high)],
            "rule",
            width=2,
        )
        drawn = data.values[some_rows(len(data)), :2]
        plot.dots(drawn, "muted", size=dot_size(len(data)) - 3, alpha=0.55)
        edit_points(self, plot, labelled=False)
        if handles:
            self._draw_handles(plot, ellipse)
        reach = 0.4 * min(np.ptp(plot.x.span), np.ptp(plot.y.span))
        with self.answer():
            if state.inputs.distinct:
                landmark, along = state.inputs.landmark
                xs, ys = (foot + np.outer(np.linspace(-4, 4, 81), reach * along[:2])).T
                plot.curve(xs, ys, "theory", width=2, dashed=True, label=_LANDMARKS[landmark])
        with self.answer() if state.step else nullcontext():
            self._draw_weights(state, plot, foot, reach)

    def _draw_handles(self, plot: Plot, ellipse: cloud.Ellipse) -> None:
        rim = ellipse.rim()
        plot.curve(rim[:, 0], rim[:, 1], "muted", width=2)
        grips: dict[str, tuple[Vector, Callable[..., Matrix]]] = {
            "short axis": (ellipse.centre + ellipse.arms[1], partial(cloud.pulled, arm=1)),
            "long axis": (ellipse.centre + ellipse.arms[0], partial(cloud.pulled, arm=0)),
            "centre": (ellipse.centre, cloud.moved),
        }
        points = self.hand.setup.data.values
        for name, (at, reshape) in grips.items():
            reshaped = partial(reshape, points, ellipse)
            tip = (
                _("Drag to move all the inputs.")
                if name == "centre"
                else _("Drag to turn and stretch the cloud of inputs.")
            )
            plot.handle(name, at, partial(self._reshape, reshaped), "yellow", "d", tip)

    def _draw_weights(self, state: State, plot: Plot, foot: Vector, reach: float) -> None:
        """To the scale of the axes while it fits; otherwise its label says by what it is scaled."""
        unit, seen = state.direction, np.hypot(*state.weights[:2]) or state.length
        scale = _round(np.clip(seen, _SHORTEST * reach, reach) / seen)
        tip = foot + scale * state.weights[:2]
        with self.pinnable():
            plot.arrow(foot, tip, "accent", width=6)
        side: Side = "above" if unit[1] >= 0 else "below"  # away from the arrow's own shaft
        if unit[1] ** 2 > unit[0] ** 2:
            side = "right" if unit[0] >= 0 else "left"
        size: Size = "large" if scale == 1 else "normal"
        plot.text(_scaled("w", scale), tip, "accent", side=side, gap=12, bold=True, size=size)
        x, y = plot.place(tip)[0].tolist()
        aim: Drag = partial(self._aim, foot)
        plot.on_drag(
            aim, around((x, y), 3 * REACH, 3 * REACH), "w", _("Drag to turn the weight vector w.")
        )
        if state.last is None:
            return
        shown = state.last.x[:2] + (state.inputs.ellipse.centre if state.params.centre else 0)
        w = state.responding
        if state.reached(RESPOND) and len(w) == 2:
            shadow = foot + (shown - foot) @ w / (w @ w) * w
            plot.segments(shown, shadow, "input", width=2, dashed=True)
        plot.dots(shown, "input", size=17, edge="ink")
        plot.text("x", shown, "input", side="above", bold=True, size="normal")
        if state.reached(CHANGE):
            times = _round(scale * round_up(0.1 / (state.last.rate * state.inputs.largest)))
            tail = foot + scale * w[:2]
            plot.arrow(tail, tail + times * state.last_change[:2], "change")
            rising = np.prod(state.inputs.landmark[1][:2]) >= 0  # then the lower right is free
            corner = (plot.x.high if rising else plot.x.low, plot.y.low)
            label = _("thin arrow: {change}").format(change=_scaled("Δw", times))
            plot.text(label, corner, "change", side="above", gap=2)

    def _draw_curves(self, state: State, synapse: int, box: Box) -> None:
        inputs = state.inputs
        x = state.last.x if state.last else inputs.mean + inputs.deviation
        curves = response_curves(state.params.rule, state.responding, inputs, synapse, x)
        ys, height, mean = curves.ys, curves.height, curves.mean
        key = [_CURVES[rule] for rule in curves.changes] + [(_("● now"), "input")]
        plot = self.plot(
            "curves",
            box,
            (ys[0], ys[-1]),
            (-height, height),
            title=_("{change} for {input} = {value}").format(
                change=f"Δw_{{{synapse + 1}}}",
                input=f"x_{{{synapse + 1}}}",
                value=num(curves.pre, 2),
            ),
            note=" · ".join(f"[[{colour}|{name}]]" for name, colour in key),
            xlabel=_("output y (mean ȳ)"),
            ylabel=_("weight update"),
            xticks=[(0, "0")],
            yticks=[(0, "0")],
        )
        plot.segments([(ys[0], 0), (0, -height)], [(ys[-1], 0), (0, height)], "rule", width=2)
        with self.answer():
            for rule, changes in curves.changes.items():
                width = 5 if rule == state.params.rule else 2.5
                plot.curve(ys, changes, _CURVES[rule][1], width=width, dashed=rule == "covariance")
            plot.dots((mean, 0), "orange", size=11)
            plot.text("ȳ", (mean, 0), "orange", side="below", gap=6, bold=True, size="normal")
            if state.last and state.reached(CHANGE):
                plot.dots(curves.now, "input", edge="ink")
            elif state.last and state.reached(RESPOND):
                plot.upright(curves.now[0], "input")

    def _draw_table(self, state: State, synapse: int, box: Box) -> None:
        title = _("How synapse {n} changes, on average").format(n=synapse + 1)
        note = _("High: above its mean · framed: this step")
        board = self.board("table", box, title=title, note=note)
        roomy = box.width > 600 and box.height > 300
        size: Size = "large" if roomy else "small"
        names, right = board.box.columns(1, 3.5 if roomy else 2.2, gap=2)
        heads, body = right.with_head(40 if roomy else 20, gap=2)
        names = names._replace(top=body.top, height=body.height)
        sides = zip(_SIDES, heads.columns(1, 1), names.rows(1, 1, gap=4), strict=True)
        for (post, pre), head, name in sides:
            board.caption(post, head, size=size, bold=True)
            board.caption(pre.format(n=synapse + 1), name, size=size, bold=True)
        changes, lit = state.table.ravel().tolist(), None
        if state.last and state.reached(RESPOND):
            lit = int(quadrant(state.responding, state.last.x, state.inputs.mean, synapse))
        for index, (change, cell) in enumerate(zip(changes, body.grid(2, 2, gap=4), strict=True)):
            board.rect(cell.x, cell.y, "panel", radius=5)
            changed = index == lit and state.reached(CHANGE)
            word, colour = _effect(state, state.last_change[synapse] if changed else change)
            with self.answer():
                if changed:
                    board.rect(cell.x, cell.y, colour, alpha=0.12, edge=colour, width=3, radius=5)
                elif index == lit:
                    board.rect(cell.x, cell.y, edge="input", width=3, radius=5)
                board.caption(
                    word, cell.padded(1), colour, size="headline" if roomy else "normal", bold=True
                )

    def _reshape(self, reshaped: Callable[..., Matrix], pointer: Pointer) -> None:
        points = reshaped(to=pointer.at)
        if points.shape == self.hand.setup.data.values.shape:  # a key may change the data mid-drag
            self.hand.edit(SetValues(points.tolist()))

    def _aim(self, foot: Vector, pointer: Pointer) -> None:
        self.hand.edit(Act("aim", tuple((pointer.at - foot).tolist())))


def _effect(state: State, change: float) -> tuple[str, str]:
    """A cell's words and colour."""
    if np.isnan(change):
        return _("never occurs") if state.tallies_all else _("seldom occurs"), "muted"
    if not change:
        return _("no change"), "muted"
    return (_("▲ stronger"), "positive") if change > 0 else (_("▼ weaker"), "negative")


def _round(scale: float) -> float:
    """A scale that `_scaled` can state exactly."""
    return float(f"{scale:.2g}") if scale >= 1 else 1 / float(f"{1 / scale:.2g}")


def _scaled(name: str, scale: float) -> str:
    if scale == 1:
        return name
    return f"{name} × {num(scale, 2)}" if scale > 1 else f"{name} ÷ {num(1 / scale, 2)}"


def _with_zero(bounds: Span) -> Span:
    return bounds if bounds[0] < 0 < bounds[1] else span([*bounds, 0], 0.05)


VIEW = HebbianView
