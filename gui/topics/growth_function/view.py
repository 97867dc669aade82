"""Points on their way to the most dichotomies, beside a chart, a table or the findings."""

from dataclasses import replace
from functools import partial

from engine.core.edits import Act, SetParam
from engine.core.language import _
from engine.core.points import column_names, make_data
from engine.topics.growth_function.run import State
from engine.topics.growth_function.words import findings
from gui.canvas.box import Box
from gui.canvas.panes import Pane, across, down
from gui.canvas.traces import Line, trace_plot
from gui.canvas.view import Tool, View
from gui.topics.growth_function.chart import draw_chart
from gui.topics.growth_function.opening import draw_dichotomies
from gui.topics.growth_function.points import draw_points
from gui.topics.growth_function.table import draw_table

_BUTTON = 38.0


class GrowthFunctionView(View[State]):
    def tools(self, state: State) -> list[Tool]:
        p, charted = state.params, state.params.beside == "chart"
        send = Tool(
            "send",
            _("See dichotomies"),
            _("Open these points in Shattering."),
            partial(self._send, state),
        )
        if p.seeks_vc:
            back = partial(self._back, state)
            first = Tool("growth", _("Back to m(N)"), _("Arrange a fixed number of points."), back)
            return [first, send] if state.counted else [first]
        turn = partial(self.hand.edit, SetParam("beside", "table" if charted else "chart"))
        params = p.values() | {"goal": "vc-dimension"}
        return [
            Tool(
                "beside", _("Table") if charted else _("Chart"), _("The chart, or the table."), turn
            ),
            *([send] if state.counted else []),
            Tool(
                "find",
                _("Find the VC dimension"),
                _("Search for the most points that this set shatters."),
                partial(self.hand.send, "growth-function", None, params, True),
            ),
        ]

    def draw(self, state: State) -> None:
        tabled = state.params.beside == "table" and not state.params.seeks_vc
        wide = max(1, state.params.set.dimension / 7) if state.counted else 1
        seeks = state.params.seeks_vc
        label = _("What is known") if seeks else _("Table of sets") if tabled else ""
        label = _("The dichotomies") if state.asking else label
        climbs = state.counted and not (seeks or tabled)
        side = down(Pane("growth", label), "progress" if climbs else None, shares=(1.75, 1))
        boxes = self.arrange(across("points", side, shares=(wide, 1.6 if tabled else 1)))
        if box := boxes.get("points"):
            draw_points(self, state, box)
        if (box := boxes.get("growth")) and seeks:
            self._draw_findings(state, box)
        elif box and state.asking:
            draw_dichotomies(self, state, box)
        elif box and tabled:
            draw_table(self, state, box)
        elif box:
            draw_chart(self, state, box, "points" in boxes)
        if box := boxes.get("progress"):
            self._draw_climb(state, box)

    def _draw_findings(self, state: State, box: Box) -> None:
        board = self.board("findings", box, title=_("What is known of the VC dimension"))
        room, foot = board.box.with_foot(_BUTTON, gap=6)
        if self.hidden:
            board.caption("?", room, "muted", size="headline", bold=True)
        with self.answer():
            rows = room.rows(1, 1.25, 1.1, gap=6)
            for (claim, grounds), row, colour in zip(
                findings(state), rows, ("good", "accent", "muted"), strict=False
            ):
                head, body = row.inset(12, 2, 6, 2).with_head(28, gap=0)
                board.rect(row.x, row.y, colour, alpha=0.1, radius=6)
                board.caption(claim, head, colour, align="left", size="large", bold=True)
                board.caption(grounds, body, align="left", size="normal")
            if state.stopped and len(state.shattered_points) and self.canvas.live:
                board.rect(foot.x, foot.y, "accent", radius=8)
                board.caption(
                    _("Open these points in Shattering"), foot, "paper", size="normal", bold=True
                )
                board.on_click(lambda pointer: self._send(state), foot, "send")

    def _draw_climb(self, state: State, box: Box) -> None:
        p, top = state.params, state.growth or state.bound
        if p.walk:
            title = _("[[change|━ possible]]   [[good|╍ made so far]]")
        else:
            title = _("Dichotomies after each move")
        plot = trace_plot(
            self,
            "climb",
            box,
            [
                Line("dichotomies", "change"),
                *([Line("made", "good", dashed=True)] if p.walk else []),
            ],
            steps=100 if state.growth is None else 10 if self.hidden else max(10, p.walk),
            y=(0, top * 1.4),
            title=title,
            yticks=() if self.hidden else [(0, "0"), (top, f"{top:,}")],
        )
        if state.growth:
            told, colour = _("maximum {n:,}"), "accent"
        elif p.set.theory.at_most is None:
            told, colour = _("all {n:,} labellings"), "muted"
        else:
            told, colour = _("polynomial {n:,}"), "orange"
        with self.answer():
            plot.level(top, colour)
            plot.text(
                told.format(n=top), (plot.x.high, top), colour, side="above", gap=1, bold=True
            )
            plot.dots((state.step, state.dichotomies), "change", shape="d")

    def _back(self, state: State) -> None:
        """What the search has shown is kept, where no theorem gives it."""
        points = state.shattered_points
        kept = len(points) and not state.params.set.theory.known
        recall = [Act("recall", (len(points), *points.ravel().tolist()))] if kept else []
        self.hand.edit(SetParam("goal", "dichotomies"), *recall)

    def _send(self, state: State) -> None:
        p, (centre, size) = state.params, state.home
        points = (
            state.shattered_points if p.seeks_vc and len(state.shattered_points) else state.points
        )
        columns = p.inputs if p.any_dimension else points.shape[1]
        data = make_data(
            state.home.real(points)[:, :columns],
            ~state.inside if state.ends else [n % 2 * p.seeks_vc for n in range(len(points))],
            columns=column_names(columns),
            bounds=[(float(centre - size), float(centre + size))] * columns,
        )
        self.hand.send("shattering", replace(data, origin="growth-function"), p.set_values())


VIEW = GrowthFunctionView
