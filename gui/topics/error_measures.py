"""A noisy target with a sample and a threshold, the two errors against it, and the costs."""

from functools import partial

import numpy as np

from engine.core.arrays import Vector
from engine.core.edits import SetParam
from engine.core.language import _, ngettext
from engine.core.text import num
from engine.topics.error_measures.noisy_target import GRID, sharpened
from engine.topics.error_measures.run import CHANCE, DENSITY, State, redrawn
from engine.topics.error_measures.words import is_asking
from gui.canvas.box import Box
from gui.canvas.marks import Side, dot_size
from gui.canvas.panes import Pane, across, down
from gui.canvas.plot import REACH, Plot, Pointer
from gui.canvas.sketch import sketch
from gui.canvas.view import Tool, View
from gui.look.theme import Size

_SHARPER = 1.5
_WIDE_RANGE = 10  # errors that differ by this factor go on a logarithmic axis
_MOST_RINGED = 150  # in a larger sample the rings would hide the cases
_ROWS = (-0.19, 1.19)  # the heights of the intruders and of the owners, beyond the probabilities
_GOLDEN = 0.618034  # its multiples spread evenly
_OUTCOMES = (
    (_("Correct accepts: {cases:,} × cost {price}"), _("False accepts: {cases:,} × cost {price}")),
    (_("False rejects: {cases:,} × cost {price}"), _("Correct rejects: {cases:,} × cost {price}")),
)


def _least(
    plot: Plot, name: str, threshold: float, error: float, colour: str, shape: str, side: Side
) -> None:
    """The lowest point of a curve. Below the axis it is a pointer at the edge, with its value."""
    if error < plot.y.low:
        name, shape, error = f"{name}: {num(error)}", "t", plot.y.low
    plot.dots((threshold, error), colour, shape=shape, size=15)
    plot.text(name, (threshold, error), colour, side=side, gap=13, bold=True)


class ErrorMeasuresView(View[State]):
    def tools(self, state: State) -> list[Tool]:
        return [
            Tool(
                "chance",
                _("Draw P(+1|x)"),
                _("Drag on the main plot to redraw the probability of the owner."),
            ),
            Tool(
                "density",
                _("Draw P(x)"),
                _("Drag on the main plot to redraw how often each x occurs."),
            ),
            Tool(
                "sharper",
                _("Less noise"),
                _("Move P(+1|x) towards 0 and 1."),
                partial(self._sharpen, _SHARPER),
            ),
            Tool(
                "softer",
                _("More noise"),
                _("Move P(+1|x) towards 0.5."),
                partial(self._sharpen, 1 / _SHARPER),
            ),
        ]

    def draw(self, state: State) -> None:
        charts = across("target", "errors", shares=(3, 2))
        boxes = self.arrange(down(charts, Pane("costs", height=104)))
        if box := boxes.get("target"):
            self._draw_target(state, box)
        if box := boxes.get("errors"):
            self._draw_errors(state, box)
        if box := boxes.get("costs"):
            self._draw_costs(state, box)

    def _draw_target(self, state: State, box: Box) -> None:
        threshold, (chances, density) = state.params.threshold, state.data.values.T
        if len(state.x) <= _MOST_RINGED:
            title = _("[[positive|● owner (+1)]]  [[negative|■ intruder (−1)]]  ◯ mistake")
        else:
            title = _("[[positive|● owner (+1)]]  [[negative|■ intruder (−1)]]  dark: mistake")
        plot = self.plot(
            "target",
            box,
            (0, 1),
            (-0.33, 1.33),
            title=title,
            xlabel=_("x: how well the fingerprint matches"),
            ylabel=_("probability"),
            yticks=[
                (_ROWS[0], _("intruder")),
                (0, "0"),
                (0.5, "0.5"),
                (1, "1"),
                (_ROWS[1], _("owner")),
            ],
            hint=_("Drag the knob to move h · drag elsewhere to redraw the curve"),
        )
        for heights in ((plot.y.low, -0.06), (1.06, plot.y.high)):
            plot.rect((0, threshold), heights, "negative", alpha=0.12)
            plot.rect((threshold, 1), heights, "positive", alpha=0.12)
        with_density = not is_asking(state) or self.canvas.tool == "density"
        if with_density:
            plot.band(GRID, 0, density, "muted", alpha=0.2)
        with self.pinnable():
            plot.curve(GRID, chances, "good", width=3 if is_asking(state) else 4)
            plot.upright(threshold, "change", dashed=False)
        plot.text(_("reject"), (threshold, 0.86), "negative", side="left", gap=14, bold=True)
        plot.text(_("accept"), (threshold, 0.86), "positive", side="right", gap=14, bold=True)
        plot.text(_("threshold h"), (threshold, 0.68), "change", side="left", gap=6, bold=True)
        owner, common = "P(+1|x)", "P(x)"
        if box.width > 600:
            owner, common = _("P(+1|x): it is the owner"), _("P(x): how common x is")
        plot.text(owner, (1, chances[-17] - 0.12), "good", side="left", gap=2, bold=True)
        if with_density:
            plot.text(common, (1, density[-17] / 2), "muted", side="left", gap=2, bold=True)
        if is_asking(state):
            self._name_mistakes(plot, state)
        else:
            self._draw_best(plot, state)
        self._draw_sample(plot, state)
        column = DENSITY if self.canvas.tool == "density" else CHANCE
        sketch(plot, GRID, state.data.values[:, column], partial(self._redraw, column))
        line = Box(plot.place((threshold, 0))[0, 0] - REACH / 2, plot.box.top, REACH, box.height)
        plot.on_drag(self._move, line, "line")
        plot.handle("h", (threshold, 0.86), self._move, "change", tip=_("The threshold of h"))

    @staticmethod
    def _name_mistakes(plot: Plot, state: State) -> None:
        """Each kind is counted on the side of the threshold where its cases lie."""
        accepts, rejects = int(state.outcomes[0, 1]), int(state.outcomes[1, 0])
        threshold = state.params.threshold
        said = ngettext(
            "{n:,} owner refused (false reject)", "{n:,} owners refused (false rejects)", rejects
        )
        plot.text(said.format(n=rejects), (threshold, 1), side="left", gap=6)
        said = ngettext(
            "{n:,} intruder let in (false accept)",
            "{n:,} intruders let in (false accepts)",
            accepts,
        )
        plot.text(said.format(n=accepts), (threshold, 0), side="right", gap=6)

    def _draw_best(self, plot: Plot, state: State) -> None:
        even, best = state.params.costs.break_even, state.risk.best
        crossing = (best, np.interp(best, GRID, state.data.values[:, CHANCE]))
        with self.answer():
            plot.level(even)
            plot.text(_("break-even"), (0, even), side="above", gap=3)
            plot.dots(crossing, "ink", shape="d")
            plot.text(_("best h"), crossing, side="below", gap=9, bold=True)

    def _draw_sample(self, plot: Plot, state: State) -> None:
        """Each case lies beyond the end of the axis that its label stands for."""
        order, wrong = np.arange(len(state.x)), state.accepted != state.positive
        few = len(order) <= _MOST_RINGED
        stagger = 0.045 * (order % 3 - 1) if few else 0.16 * (order * _GOLDEN % 1 - 0.5)
        points = np.column_stack([state.x, np.where(state.positive, _ROWS[1], _ROWS[0]) + stagger])
        if few:
            plot.classes(points, ~state.positive)
            plot.rings(points[wrong], size=1.6 * dot_size(len(points)), width=2)
            return
        for among, alpha in ((~wrong, 0.25), (wrong, 1)):
            plot.classes(points[among], ~state.positive[among], size=5, alpha=alpha)

    def _draw_errors(self, state: State, box: Box) -> None:
        risk, (ends, in_sample) = state.risk, state.stairs
        most = float(risk.out_of_sample.max())
        log = most > _WIDE_RANGE * risk.floor and min(state.params.costs) * 2 < most
        low = max(risk.floor / 3, most / 1e9)
        plot = self.plot(
            "errors",
            box,
            (0, 1),
            (low, 2 * most) if log else (0, 1.35 * most or 1),
            title=_("[[accent|In-sample]] and out-of-sample"),
            xlabel=_("threshold"),
            ylabel=_("error"),
            hint=_("Drag to move the threshold h"),
            log_y=log,
        )
        plot.upright(state.params.threshold, "change", "h", dashed=False)
        plot.on_drag(self._move, name="threshold")
        with self.answer():
            plot.rect((0, 1), (plot.y.low, risk.floor), "muted", alpha=0.2)
            stairs = np.maximum(in_sample, low / 10 if log else 0)  # a log axis has no 0
            plot.curve(ends.repeat(2)[1:-1], stairs.repeat(2), "accent")
            with self.pinnable():
                plot.curve(risk.knots, risk.out_of_sample, "theory")
            away: Side = "left" if state.learned < risk.best else "right"
            _least(plot, _("best"), risk.best, risk.least, "theory", "d", "above")
            _least(plot, _("learned g"), state.learned, float(in_sample.min()), "accent", "o", away)
            plot.text(_("noise floor"), (0, plot.y.low), "muted", side="right", gap=2)

    def _draw_costs(self, state: State, box: Box) -> None:
        board, costs = self.board("costs", box), state.params.costs
        size: Size = "large" if box.height > 250 else "small"
        cells = [row.columns(1, 1.9, 1.9, gap=4) for row in board.box.rows(0.8, 1, 1, gap=4)]
        for cell, words, colour in (
            (cells[0][0], _("Error measure e"), "ink"),
            (cells[0][1], _("● owner"), "positive"),
            (cells[0][2], _("■ intruder"), "negative"),
            (cells[1][0], _("h accepts"), "ink"),
            (cells[2][0], _("h rejects"), "ink"),
        ):
            board.caption(words, cell, colour, size=size, bold=True)
        prices = [[0, costs.false_accept], [costs.false_reject, 0]]
        for (row, column), cases in np.ndenumerate(state.outcomes):
            cell, wrong = cells[row + 1][column + 1], row != column
            board.rect(cell.x, cell.y, "error" if wrong else "muted", alpha=0.13, radius=5)
            words = _OUTCOMES[row][column].format(cases=cases, price=f"{prices[row][column]:,.7g}")
            board.caption(
                words,
                cell.inset(6, 0, 6, 0),
                "ink" if wrong else "muted",
                size="normal",
                bold=wrong,
            )

    def _move(self, pointer: Pointer) -> None:
        self.hand.edit(SetParam("threshold", min(max(pointer.x, 0), 1)))

    def _redraw(self, column: int, values: Vector) -> None:
        self.hand.edit(redrawn(self.hand.setup.data, column, values))

    def _sharpen(self, power: float) -> None:
        self._redraw(CHANCE, sharpened(self.hand.setup.data.values[:, CHANCE], power))


VIEW = ErrorMeasuresView
