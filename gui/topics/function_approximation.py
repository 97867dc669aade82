"""An unknown system in its band of tolerance, the network closing in, and their block diagram."""

import numpy as np

from engine.core.edits import SetParam
from engine.core.language import _, ngettext
from engine.core.text import num, plain
from engine.maths.thinning import MOST_DRAWN, some_rows
from engine.topics.function_approximation.run import State, graphs
from engine.topics.function_approximation.words import error_at
from gui.canvas.box import Box, around
from gui.canvas.diagram import block, junction, wire
from gui.canvas.marks import Pass, Side, dot_size
from gui.canvas.panes import across, down
from gui.canvas.plot import Drag, Plot, Pointer
from gui.canvas.points import HINT, drawn_share, edit_points, point_tools
from gui.canvas.sketch import sketch_data
from gui.canvas.traces import Line, trace_plot
from gui.canvas.view import Tool, View
from gui.look.theme import Size


class ApproximationView(View[State]):
    def tools(self, state: State) -> list[Tool]:
        units = self.switch(
            "units_shown",
            _("Show hidden units"),
            _("The S-shaped curve that each hidden unit adds to F."),
        )
        editable = not state.problem.drawn and not state.params.inverts
        return [*(point_tools(self, state.data, labelled=False) if editable else ()), units]

    def draw(self, state: State) -> None:
        boxes = self.arrange(across("curves", down("diagram", "errors"), shares=(1.75, 1)))
        row = int(state.misses.argmax()) if len(state.data) else None
        if box := boxes.get("curves"):
            plot = self._draw_system(state, box)
            if row is not None and (pointer := plot.pointer):
                rows = some_rows(len(state.data))
                row = int(rows[plot.nearest(state.problem.points(rows), pointer, np.inf) or 0])
            with self.answer():
                self._draw_network(state, plot, row)
        if box := boxes.get("diagram"):
            self._draw_diagram(state, box, row)
        if box := boxes.get("errors"):
            self._draw_errors(state, box)

    def _draw_errors(self, state: State, box: Box) -> None:
        thinned = len(state.data) > MOST_DRAWN
        errors = trace_plot(
            self,
            "errors",
            box,
            [Line("max_error", "error")],
            steps=200,
            include=[state.tolerance / 2, state.tolerance * 5],
            log_y=True,
            title=_("Largest error (drawn points)") if thinned else _("Largest error at each step"),
            hint=_("Drag up or down to set ε"),
        )
        errors.level(state.tolerance, "good")
        errors.text(
            _("tolerance ε"),
            (errors.x.high, state.tolerance),
            "good",
            side="above" if state.step else "below",
            gap=2,
            bold=True,
        )
        errors.on_drag(self._set_tolerance, name="tolerance")
        with self.answer():
            if state.problem.floor:
                errors.level(state.problem.floor)
                errors.text(
                    _("lowest possible"), (errors.x.high, state.problem.floor), side="above", gap=2
                )

    def _draw_system(self, state: State, box: Box) -> Plot:
        problem, invert = state.problem, state.params.inverts
        columns = (
            (_("system input x"), _("system output d")) if problem.drawn else state.data.columns
        )
        names = columns[::-1] if invert else columns
        rows = some_rows(len(state.data))
        points, sampled = problem.points(rows), problem.sampled[rows]
        note = drawn_share(len(state.data))
        key = _("Orange lines: errors above ε · [[error|◯]] largest error")
        if not problem.drawn:
            key = _("[[error|◯]] largest error")
        plot = self.plot(
            "system",
            box,
            *problem.bounds,
            points,
            title=_legend(state),
            note=" · ".join(filter(None, [key, note])),
            hint=_hint(state, thinned=bool(note)),
            xlabel=plain(names[0]),
            ylabel=plain(names[1]),
        )
        size = min(11, dot_size(len(points)))
        if problem.drawn:
            self._draw_curve(state, plot)
        else:
            plot.dots(points[~sampled], "muted", shape="s", size=size)
            if not invert:
                edit_points(self, plot, labelled=False)
        plot.dots(points[sampled], "ink", size=size)
        return plot

    def _draw_curve(self, state: State, plot: Plot) -> None:
        problem, invert = state.problem, state.params.inverts
        xs, ys, tolerance = problem.inputs, problem.targets, state.tolerance
        if state.params.coverage < 1:
            seen = xs[problem.sampled]
            for ends in ((plot.x.low, seen.min()), (seen.max(), plot.x.high)):
                plot.rect(ends, plot.y.span, "rule", alpha=0.4)
                plot.text(_("no samples"), (np.mean(ends), plot.y.low), "muted", side="above")
        plot.band(xs, ys - tolerance, ys + tolerance, "good", alpha=0.25)
        plot.curve(xs, ys, "ink", width=2)
        if invert:
            plot.on_press(lambda pointer: self._sketch_turned(plot, pointer), name="sketch")
        else:
            sketch_data(self, plot)

    def _sketch_turned(self, plot: Plot, first: Pointer) -> Drag | None:
        """Here x runs upward, so the stroke is made on an unseen plot with the axes swapped."""

        def swapped(pointer: Pointer) -> Pointer:
            return pointer._replace(x=pointer.y, y=pointer.x)

        turned = Plot(plot.theme, Pass())
        turned.x, turned.y = plot.y, plot.x
        sketch_data(self, turned)
        move = turned.targets[0].press(swapped(first))
        return (lambda pointer: move(swapped(pointer))) if move else None

    def _draw_network(self, state: State, plot: Plot, row: int | None) -> None:
        problem = state.problem
        if len(problem.branch_mean):
            levels, means = problem.branch_mean.T
            plot.curve(levels, means, "change", dashed=True)
            labelled = problem.branch_mean[len(levels) // 4]
            plot.text(_("mean of the possible x"), labelled, "change", side="above", bold=True)
        rows = some_rows(len(state.data))
        failing = rows[state.misses[rows] >= state.tolerance]
        fails = problem.points(failing)
        if len(state.data) <= 400:
            answered = np.column_stack([fails[:, 0], state.outputs[failing]])
            plot.segments(fails, answered, "error", width=2, alpha=0.55)
        else:
            plot.dots(fails, "error", size=dot_size(len(state.data)))
        if found := self.ask("graphs", graphs, state.network, problem, plot.grid(3)[0]):
            xs, ys, parts = found
            if self.is_on("units_shown"):
                broken = np.pad(parts[:, ::2], ((0, 0), (0, 1)), constant_values=np.nan)
                repeated = np.tile(np.append(xs[::2], np.nan), len(parts))
                plot.curve(repeated, broken.ravel(), "sky", width=2)
            if not problem.drawn:
                plot.band(xs, ys - state.tolerance, ys + state.tolerance, "good", alpha=0.25)
            with self.pinnable():
                plot.curve(xs, ys, "accent", width=4)
        if row is not None:
            x = problem.inputs[row]
            plot.rings([(x, problem.targets[row]), (x, state.outputs[row])], "error", size=16)
            if plot.pointer:
                y, said = (
                    state.outputs[row],
                    _("error {error}").format(error=num(state.misses[row], 2)),
                )
                side: Side = "above" if y > problem.targets[row] else "below"
                plot.text(said, (x, y), "error", side=side, gap=12, bold=True)

    def _draw_diagram(self, state: State, box: Box, row: int | None) -> None:
        invert = state.params.inverts
        title = _("Inverse modelling") if invert else _("System identification")
        board = self.board("diagram", box, title=title)
        said = ["x", "d", "y", "e"]
        if row is not None and not self.hidden:
            (wanted, y), _equals, e = error_at(state, row)
            given = num(state.problem.inputs[row], 2)
            values = (wanted, given, y, e) if invert else (given, wanted, y, e)
            said = [f"{name} = {value}" for name, value in zip(said, values, strict=True)]
        (_inverse if invert else _identification)(board, *said)

    def _set_tolerance(self, pointer: Pointer) -> None:
        self.hand.edit(SetParam("tolerance", float(f"{pointer.y:.1e}")))


def _legend(state: State) -> str:
    if not state.problem.drawn:
        return ngettext(
            "● samples  [[muted|■ test]]  [[accent|━ network F, {n:,} unit]]  [[good|▒ ±ε]]",
            "● samples  [[muted|■ test]]  [[accent|━ network F, {n:,} units]]  [[good|▒ ±ε]]",
            state.units,
        ).format(n=state.units)
    if state.params.inverts:
        return _("━ f, mirrored  ● samples  [[good|▒ tolerance]]  [[accent|━ network F]]")
    return _("━ unknown f  ● samples  [[good|▒ tolerance]]  [[accent|━ network F]]")


def _hint(state: State, thinned: bool) -> str:
    if state.problem.drawn:
        if state.params.inverts:
            return _("drag up or down to redraw f")
        return _("drag to redraw f")
    if thinned:  # the note needs the room
        return ""
    return _("Point at a sample to see its error") if state.params.inverts else HINT


def _scale(room: Box) -> tuple[float, Size]:
    """How much a diagram's blocks grow in this room, and the size of its text."""
    return (1.8, "large") if room.width > 600 and room.height > 280 else (1, "small")


def _named_block(board: Plot, box: Box, name: str, colour: str, size: Size) -> None:
    block(board, box, "", colour)
    board.caption(name, box.padded(2), colour, size=size, bold=True)


def _identification(board: Plot, x: str, d: str, y: str, e: str) -> None:
    """System and network stand side by side, and their outputs are compared."""
    room = board.box
    scale, size = _scale(room)
    system, network = (around(room.at(0.42, y), 100 * scale, 32 * scale) for y in (0.2, 0.66))
    (fork, middle), total = room.at(0.14, 0.43), room.right - 16
    top, low, foot = system.centre[1], network.centre[1], room.bottom - 2
    _named_block(board, system, _("Unknown f"), "ink", size)
    _named_block(board, network, _("Network F"), "accent", size)
    board.segments((room.left, middle), (fork, middle), width=2)
    board.text(x, (fork, middle), side="right", gap=5, size=size)
    for each, level in ((system, top), (network, low)):
        wire(board, [(fork, middle), (fork, level), (each.left, level)])
    wire(board, [(system.right, top), (total, top), (total, low - 13)])
    wire(board, [(network.right, low), (total - 13, low)], colour="accent")
    back = network.centre[0]
    wire(
        board,
        [(total, low + 13), (total, foot), (back, foot), (back, network.bottom)],
        colour="error",
    )
    between = (system.right + total - 13) / 2
    for said, level, colour in ((d, top, "ink"), (y, low, "accent"), (e, foot, "error")):
        board.text(said, (between, level), colour, side="above", gap=4, size=size)
    junction(board, (total, low), "−")


def _inverse(board: Plot, x: str, d: str, y: str, e: str) -> None:
    """The network follows the system, and is compared with the system's input."""
    room = board.box
    scale, size = _scale(room)
    system, network = (around(room.at(at, 0.56), 92 * scale, 32 * scale) for at in (0.25, 0.66))
    fork, total, level = room.left + 12, room.right - 14, system.centre[1]
    top, foot, back = room.top + 20 * scale, room.bottom - 2, network.centre[0]
    _named_block(board, system, _("System f"), "ink", size)
    _named_block(board, network, _("Inverse F"), "accent", size)
    wire(board, [(room.left, level), (system.left, level)])
    wire(board, [(fork, level), (fork, top), (total, top), (total, level - 13)])
    board.text(x, (room.centre[0], top), side="above", gap=4, size=size)
    wire(board, [(system.right, level), (network.left, level)])
    wire(board, [(network.right, level), (total - 13, level)], colour="accent")
    board.text(d, ((system.right + network.left) / 2, system.top), side="above", gap=2, size=size)
    board.text(y, (total, system.top - 10 * scale), "accent", side="left", gap=6, size=size)
    corners = [(total, level + 13), (total, foot), (back, foot), (back, network.bottom)]
    wire(board, corners, colour="error")
    board.text(e, (back, foot - 10 * scale), "error", side="left", gap=8, size=size)
    junction(board, (total, level), "−")


VIEW = ApproximationView
