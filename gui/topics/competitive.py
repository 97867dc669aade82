"""Units drifting into the clusters, with their trails and cells."""

from contextlib import nullcontext
from dataclasses import replace
from functools import partial

import numpy as np

from engine.core.arrays import Matrix, unit_circle
from engine.core.edits import Act
from engine.core.language import _
from engine.core.points import span
from engine.core.text import percent
from engine.maths.spread import LOPSIDED, spread_ratio
from engine.maths.thinning import some_rows
from engine.topics.competitive.run import MOST_TRACED, MOVE, State
from engine.topics.competitive.voronoi import outlines
from gui.canvas.box import Box
from gui.canvas.diagram import junction
from gui.canvas.marks import Side, dot_size
from gui.canvas.panes import across, down
from gui.canvas.plot import Plot, Pointer
from gui.canvas.points import class_key, data_plot, drawn_share, edit_points, point_tools
from gui.canvas.traces import Line, trace_plot
from gui.canvas.view import Tool, View
from gui.look.theme import class_colour

_UNIT = 27.0  # the width of its disc
_NAMES = 50.0  # the width of the names of the network's rows


class CompetitiveView(View[State]):
    def tools(self, state: State) -> list[Tool]:
        tools = point_tools(self, state.data, labelled=False, brush=True)
        if state.data.classes:
            tools.append(
                self.switch("revealed", _("Reveal labels"), _("The units never see them."))
            )
        return tools

    def draw(self, state: State) -> None:
        boxes = self.arrange(across("inputs", down("network", "distortion"), shares=(3, 2)))
        if box := boxes.get("inputs"):
            self._draw_inputs(state, box)
        if box := boxes.get("network"):
            self._draw_network(state, box)
        if box := boxes.get("distortion"):
            self._draw_distortion(state, box)

    def _draw_distortion(self, state: State, box: Box) -> None:
        sampled = len(state.data) > MOST_TRACED
        title = _("Distortion, on a sample") if sampled else _("Distortion (lower is better)")
        lines = [
            Line(
                "distortion",
                "ink",
                now=None if sampled else (state.finished, state.cells.distortion),
            )
        ]
        trace_plot(self, "distortion", box, lines, steps=100, title=title, log_x=True)

    def _draw_inputs(self, state: State, box: Box) -> None:
        data, revealed = state.data, self.is_on("revealed") and not self.hidden
        drawn = some_rows(len(data))
        points, circle = data.values[drawn], state.params.unit_length
        equal = circle or spread_ratio(np.ptp(data.bounds, axis=1)).max() <= LOPSIDED
        title = _("[[muted|● Inputs]], and the region that each unit wins")
        if not equal:
            title = _("The wider axis decides the distance")
        reach = [(*ends, -1.1, 1.1) if circle else ends for ends in data.bounds]
        plot = data_plot(
            self,
            "inputs",
            box,
            replace(data, bounds=tuple(span(ends, 0.04) for ends in reach)),
            equal=bool(equal),
            title=class_key(data) if revealed else title,
            note=drawn_share(len(data)),
            hint=_("Click or paint inputs · drag a numbered unit"),
        )
        with self.answer():
            for unit, corners in enumerate(outlines(state.weights, plot.x.span, plot.y.span)):
                plot.area(corners, class_colour(unit), alpha=0.2)
        if circle:
            xs, ys = unit_circle(90).T
            plot.curve(xs, ys, "edge", width=2)
        if revealed:
            plot.classes(points, data.labels[drawn])
        else:
            plot.dots(points, "muted", size=dot_size(len(data)) - 2, alpha=0.55)
        edit_points(self, plot, labelled=False)
        with self.answer() if state.step else nullcontext():
            self._draw_units(plot, state)

    def _draw_units(self, plot: Plot, state: State) -> None:
        weights, trails = state.weights, self.canvas.history["weights"].mean
        with self.pinnable():
            for unit in range(len(weights)):
                if len(trails):
                    plot.curve(trails[:, unit, 0], trails[:, unit, 1], class_colour(unit))
            plot.rings(weights, "ink", size=_UNIT - 4, width=2)
        if state.x is not None:
            plot.dots(state.x, "ink", shape="d", size=22)
            if state.before is not None:
                plot.segments(state.before, state.x, "ink", width=2, dashed=True)
                if state.reached(MOVE):
                    plot.arrow(state.before, weights[state.winner], "change", width=6)
        for unit, w in enumerate(weights):
            if state.params.unit_length:
                plot.arrow((0, 0), 0.88 * w, class_colour(unit))
            plot.handle(f"unit {unit + 1}", w, partial(self._move, unit), class_colour(unit))
        self._draw_discs(plot, state, weights)
        if state.x is not None:
            nearest = weights[np.hypot(*(weights - state.x).T).argmin()]
            side: Side = "above" if state.x[1] > nearest[1] else "below"
            plot.text("x", state.x, side=side, gap=14, bold=True, size="normal")

    def _draw_discs(self, plot: Plot, state: State, places: Matrix) -> None:
        """A unit looks the same among the inputs as in the network."""
        for unit, at in enumerate(places):
            plot.dots(at, class_colour(unit), size=_UNIT)
            plot.dots(at, "paper", size=_UNIT - 9)
            plot.text(str(unit + 1), at, bold=True)
        if state.before is not None:
            with self.answer():
                plot.rings(places[state.winner], "change", size=_UNIT + 9, width=4)

    def _draw_network(self, state: State, box: Box) -> None:
        """Each input excites every unit, and the winner inhibits the rest."""
        title = _("Every unit sees the input")
        if state.step:
            title = _("The winner [[change|inhibits]] the rest")
        board = self.board("network", box, title=title)
        inner, units = board.box, len(state.wins)
        foot = inner._replace(top=inner.bottom - 20, height=20)
        name, row = foot.columns(_NAMES, foot.width - _NAMES, gap=0)
        slots, level = row.columns(*[1] * units, gap=0), inner.bottom - 70
        places = np.array([(slot.centre[0], level) for slot in slots])
        sources = np.array([(row.at(share, 0)[0], inner.top + 14) for share in (0.35, 0.65)])
        board.segments(sources.repeat(units, axis=0), np.tile(places, (2, 1)), "edge", width=2)
        for said, height in ((_("input"), sources[0, 1]), (_("units"), level)):
            board.caption(said, name._replace(top=height - 10), "muted", align="left")
        if any(state.wins):
            board.caption(_("wins"), name, "muted", align="left")
        with self.answer():
            if state.before is not None:
                board.segments(places[state.winner], sources, class_colour(state.winner), width=4)
                _draw_inhibition(board, places, state.winner)
            for unit, slot in enumerate(slots if any(state.wins) else []):
                share = percent(state.wins[unit] / sum(state.wins), 0)
                words = share if units <= 6 else share.removesuffix("%")
                board.caption(words, slot, class_colour(unit), bold=True)
        for index, at in enumerate(sources):
            junction(board, tuple(at), f"x_{{{index + 1}}}")
        self._draw_discs(board, state, places)

    def _move(self, unit: int, pointer: Pointer) -> None:
        self.hand.edit(Act("move", (unit, pointer.x, pointer.y)))


def _draw_inhibition(board: Plot, places: Matrix, winner: int) -> None:
    """A link under the row, from the winner to each loser. It ends in a bar, as in biology."""
    under, near, bar = np.array([(0, 42), (0, _UNIT / 2 + 5), (9, 0)])
    losers = np.delete(places, winner, axis=0)
    if len(losers):
        starts = [places[winner], places[0] + under, *(losers + under), *(losers + near - bar)]
        ends = [
            places[winner] + under,
            places[-1] + under,
            *(losers + near),
            *(losers + near + bar),
        ]
        board.segments(starts, ends, "change")


VIEW = CompetitiveView
