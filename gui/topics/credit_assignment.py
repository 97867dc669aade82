"""A network beside its decision regions: the signal going up, and the blame coming down."""

from functools import partial

import numpy as np

from engine.core.arrays import Ints, Matrix, Vector
from engine.core.edits import Act
from engine.core.language import _
from engine.core.text import formatted, num
from engine.maths.regions import Map
from engine.maths.thinning import some_rows
from engine.topics.credit_assignment import picture
from engine.topics.credit_assignment.run import BLAME, FORWARD, TEACHER, State
from gui.canvas.box import Box, around
from gui.canvas.diagram import block, junction, wire
from gui.canvas.marks import dot_size
from gui.canvas.network import links
from gui.canvas.panes import across, down
from gui.canvas.plot import Plot, Pointer
from gui.canvas.points import class_key, data_plot, drawn_share, edit_points, point_tools
from gui.canvas.traces import Line, trace_plot
from gui.canvas.view import Tool, View

_TITLES = {
    FORWARD: _("Forward pass: each neuron's [[input|output]] for the point x"),
    TEACHER: _("Each neuron's [[input|output]], and the [[error|error e]]"),
    BLAME: _("Backward pass: each neuron's [[change|blame δ]] for the point x"),
}
_UNTRAINED = _("Each hidden neuron splits the plot with one line")
_WEIGHTS = _("Each neuron's [[change|blame δ]] for the point x")
_UPDATED = _("New weights, and the [[change|blame δ]] for the point x")
_LINKS = _("Lines are [[positive|positive]] and [[negative|negative]] weights")
_MOST_RINGED = 300  # more rings would hide the points
_NUMBERED = 6  # up to this many neurons, each has room for its number


class CreditView(View[State]):
    def tools(self, state: State) -> list[Tool]:
        return point_tools(self, state.data)

    def draw(self, state: State) -> None:
        boxes = self.arrange(
            across("network", down("points", "cost", shares=(2, 1)), shares=(3, 2))
        )
        if box := boxes.get("network"):
            self._draw_network(state, box)
        if box := boxes.get("points"):
            self._draw_points(state, box)
        if box := boxes.get("cost"):
            self._draw_cost(state, box)

    def _draw_cost(self, state: State, box: Box) -> None:
        batched = len(state.examples) > 1
        title = _("Cost, on one batch at a time") if batched else _("Cost (lower is better)")
        cost = [Line("cost", "error", now=None if batched else (state.finished, state.cost))]
        trace_plot(self, "cost", box, cost, steps=100, title=title, log_x=True)

    def _draw_points(self, state: State, box: Box) -> None:
        data, rows = state.data, some_rows(len(state.data))
        key = _("Shading: prediction · thin rings: errors")
        lined = 0 < len(state.network.on) <= _NUMBERED
        if not state.step:
            key = _("Lines: the neurons, before training") if lined else ""
        elif lined:
            key = _("Thin rings: errors · lines: neurons")
        title = _("{key}   [[input|◯ x]]") if state.step and len(data) else _("Classes: {key}")
        plot = data_plot(
            self,
            "points",
            box,
            data,
            title=title.format(key=class_key(data)),
            note=drawn_share(len(data)) or key,
            hint=_("click or right-click to add"),
        )
        if state.step:  # what random weights decide would only puzzle
            self._draw_regions(state, plot)
        elif lined:
            self._introduce_lines(state, plot)
        plot.classes(data.values[rows], data.labels[rows])
        if state.step:
            self._draw_rings(state, plot, rows)
        edit_points(self, plot)

    @staticmethod
    def _introduce_lines(state: State, plot: Plot) -> None:
        """The line of each square, with its number unless the lines coincide."""
        plot.segments(*picture.neuron_lines(state.network, state.scale), "edge", width=2)
        low, high = np.transpose(state.data.bounds)
        for neuron, split in enumerate([] if state.alike else state.maps[1]):
            if state.network.on[neuron] and len(split.line):
                at = low + (high - low) * ((0.07, 0.93) @ split.line[split.line[:, 1].argsort()])
                plot.text(str(neuron + 1), at, side="above", gap=-8, bold=True)

    def _draw_regions(self, state: State, plot: Plot) -> None:
        network, spans = state.network, (plot.x.span, plot.y.span)
        found: Map | None = state.maps[0]
        if spans != tuple(state.data.bounds):  # a query draws each frame twice, so it is kept rare
            found = self.ask("map", picture.output_map, network, state.scale, *spans)
        with self.answer():
            if found:
                plot.heat(*found, limit=np.abs(found.cells).max(), strength=0.3, smooth=True)
            if len(network.on) <= _NUMBERED:
                lines = picture.neuron_lines(network, state.scale)
                with self.pinnable():
                    plot.segments(*lines, "muted", width=1.5 if len(network.on) else 3, alpha=0.6)

    def _draw_rings(self, state: State, plot: Plot, rows: Ints) -> None:
        data = state.data
        with self.answer():
            size = dot_size(len(rows))
            if len(state.wrong) <= _MOST_RINGED:
                ringed = data.values[np.intersect1d(state.wrong, rows, assume_unique=True)]
                plot.rings(ringed, "ink", size=size + 5, width=min(2, size / 6))
            if state.followed:
                followed = state.scale.own(state.followed.x)
                plot.classes([followed], [int(state.followed.d < 0)], size=size)
                plot.rings(followed, "input", size=28)

    def _draw_network(self, state: State, box: Box) -> None:
        network, neurons = state.network, len(state.network.hidden)
        title = _TITLES.get(state.phase, _UPDATED if state.updated else _WEIGHTS)
        title, note = title if state.step else _UNTRAINED, _LINKS
        if not state.step:
            title, note = title if neurons else _("The network: one neuron"), ""
        if state.step and state.reached(BLAME):
            note = _("[[change|Numbers: δ · arrowheads: blame × input]]")
        hint = _("Click a square to switch it off") if neurons else ""
        board = self.board("network", box, title=title, note=note, hint=hint)
        room = board.box.inset(0, 0, 16, 0)
        middles = np.linspace(room.left, room.right, 2 * neurons + 1)[1::2]
        side = min(room.height * 0.27, room.width / max(1, neurons) - 4)
        tiles = [around((x, room.at(0, 0.58)[1]), side, side) for x in middles.tolist()]
        output = np.array([room.at(0.36, 0)[0], room.top + (42 if state.step else 28)])
        inputs = np.array([(room.at(share, 0)[0], room.bottom - 14) for share in (0.27, 0.5)])
        starts, ends = inputs, np.tile(output, (neurons or 2, 1))
        if neurons:
            starts = np.vstack([np.tile(inputs, (neurons, 1)), [t.at(0.5, 0) for t in tiles]])
            ends = np.vstack([np.repeat([tile.at(0.5, 1) for tile in tiles], 2, axis=0), ends])
        weights = picture.link_weights(network)
        if state.step:
            bare = (weights == 0) | self.hidden
            board.segments(starts[bare], ends[bare], "rule", width=1)
            with self.answer():
                links(board, starts, ends, weights, 3, widest=5)
                if state.followed and state.phase == FORWARD:
                    _chevrons(board, starts, ends, np.sign(weights), "input")
                elif state.followed and state.reached(BLAME):
                    _chevrons(board, ends, starts, state.followed.link_blames, "change")
        else:  # random weights are small, and would be hairlines
            board.segments(starts, ends, "edge", width=2)
        for neuron, (tile, split) in enumerate(zip(tiles, state.maps[1], strict=True)):
            with self.answer():
                if network.on[neuron]:
                    _draw_split(board, tile, split)
            board.rect(tile.x, tile.y, edge="muted" if network.on[neuron] else "edge", width=2)
            if network.on[neuron]:
                corner = Box(tile.left, tile.top, min(26, tile.width), min(24, tile.height))
                board.caption(str(neuron + 1), corner, bold=True)
            else:
                board.caption(_("off"), tile, bold=True)
            tip = _(
                "This neuron's output is positive on the blue side. Click to switch it off or on."
            )
            board.on_click(partial(self._switch, neuron), tile, f"neuron {neuron + 1}", tip)
        board.dots(np.vstack([inputs, output]), "paper", size=26, edge="ink")
        for name, at in zip(("x₁", "x₂", "y"), (*inputs, output), strict=True):
            board.text(name, at, bold=True)
        board.text(_("scaled inputs"), inputs[0], "muted", side="left", gap=22, bold=True)
        if not state.step:
            _introduce_teacher(board, output)
            return
        self._draw_teacher(state, board, output, inputs)
        with self.answer():
            self._draw_numbers(state, board, tiles, output)

    def _draw_teacher(self, state: State, board: Plot, output: Vector, inputs: Matrix) -> None:
        """The lecture's loop: the environment feeds both, and their difference comes back."""
        room, (x, y) = board.box, output.tolist()
        teacher = Box(room.right - 76, y - 14, 76, 28)
        world = Box(room.right - 134, room.bottom - 27, 116, 26)
        middle = (x + teacher.left) / 2 + 12
        answer = wanted = error = ""
        if state.followed and not self.hidden:
            signals = state.followed.signals
            answer = formatted(signals.y[0], "+z.2f")
            if state.reached(TEACHER):
                wanted = f"d = {formatted(state.followed.d, '+d')}"
                error = f"e = {formatted(signals.error[0], '+z.2f')}"
        block(board, teacher, _("Teacher"), lit=state.phase == TEACHER)
        block(board, world, _("Environment"), "muted")
        edge, foot = room.right - 6, world.centre[1]
        wire(board, [(world.right, foot), (edge, foot), (edge, teacher.bottom)], colour="muted")
        wire(board, [(world.left, foot), (inputs[1, 0] + 14, foot)], colour="muted")
        wire(board, [(x + 13, y), (middle - 13, y)], answer, "input")
        wire(board, [(teacher.left, y), (middle + 13, y)], wanted)
        wire(board, [(middle, y - 13), (middle, y - 30), (x, y - 30), (x, y - 13)], colour="error")
        if error:
            board.text(error, (x, y - 23), "error", side="left", gap=14, bold=True)
        junction(board, (middle, y))
        for sign, offset in (("−", -20), ("+", 20)):
            board.text(sign, (middle + offset, y), side="below", gap=3, bold=True)

    def _draw_numbers(self, state: State, board: Plot, tiles: list[Box], output: Vector) -> None:
        if not state.followed:
            return
        signals, back = state.followed.signals, state.reached(BLAME)
        if back:
            text = f"δ = {num(signals.output_blame[0], 2)}"
            board.text(text, output, "change", side="left", gap=18, bold=True)
        values = (signals.hidden_blame if back else signals.activity)[:, 0]
        for tile, value in zip(tiles if len(tiles) <= _NUMBERED else [], values, strict=False):
            colour = "change" if back else "input"
            board.text(
                num(value, 2 if abs(value) > 0.1 else 1),
                tile.at(0.5, 0),
                colour,
                side="above",
                gap=1,
                bold=tile.width >= 64,
            )

    def _switch(self, neuron: int, pointer: Pointer) -> None:
        self.hand.edit(Act("switch", (neuron,)))


def _draw_split(board: Plot, tile: Box, split: picture.Split) -> None:
    """A neuron's square is a small copy of the plot of the points."""
    positive, negative, line = (
        (tile.left, tile.bottom) + part * (tile.width, -tile.height) for part in split
    )
    for part, colour in ((positive, "positive"), (negative, "negative")):
        if len(part):
            board.area(part, colour, alpha=0.3)
    board.segments(line[:1], line[1:], width=2.5)


def _introduce_teacher(board: Plot, output: Vector) -> None:
    """Before the first step, one arrow stands for the whole loop."""
    x, y = output.tolist()
    teacher = Box(board.box.right - 92, y - 14, 76, 28)
    block(board, teacher, _("Teacher"))
    wire(board, [(teacher.left, y), (x + 15, y)], _("tells it the error"), "error")
    board.text(_("output"), output, "muted", side="left", gap=22, bold=True)


def _chevrons(board: Plot, starts: Matrix, ends: Matrix, amounts: Vector, colour: str) -> None:
    """An arrowhead halfway along each link, as large as its share of what flows."""
    sizes = np.abs(amounts)
    sizes = 11 * np.sqrt(sizes / (sizes.max(initial=0) or 1))
    along = (ends - starts) / np.linalg.norm(ends - starts, axis=1, keepdims=True) * sizes[:, None]
    tips, back = ((starts + ends + along) / 2)[sizes > 2], -along[sizes > 2]
    wing = 0.7 * back[:, ::-1] * (1, -1)
    tails = np.vstack([tips + back + wing, tips + back - wing])
    board.segments(np.vstack([tips, tips]), tails, colour)


VIEW = CreditView
