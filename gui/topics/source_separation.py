"""Two signals mixed and taken apart again, as waves and as a cloud that turns into a square."""

from functools import partial

import numpy as np

from engine.core.arrays import Matrix
from engine.core.language import _
from engine.core.text import plain
from engine.topics.source_separation.run import WAVE, Params, State, column_moved, entry_moved
from engine.topics.source_separation.words import entry_text
from gui.canvas.box import Box
from gui.canvas.diagram import block, wire
from gui.canvas.marks import Side
from gui.canvas.panes import Pane, across, down
from gui.canvas.plot import Drag, Plot, Pointer
from gui.canvas.points import drawn_share
from gui.canvas.traces import Line, trace_plot
from gui.canvas.view import View
from gui.look.theme import Size

_COLOURS = ("blue", "orange")  # of the two sources
_REACH = (-3.2, 3.2)
_ARROW = 2.0  # columns are drawn this many times their length, to stand clear of the cloud
_TALL = 260.0  # a panel above this height has room for more words, and larger ones
_WIRE = 18.0
_UNIT_DRAG = 100.0  # canvas units that change a number of A by 1
_STAGES = (
    (_("Sources u"), _("hidden from the network"), "ink"),
    (_("Mixing A"), _("also hidden"), "ink"),
    (_("Mixtures x"), _("all that the network sees"), "input"),
    (_("Network W"), _("learns to unmix"), "change"),
    (_("Outputs y"), _("should match the sources"), "ink"),
)


class SourceSeparationView(View[State]):
    def draw(self, state: State) -> None:
        pictures = down("signals", across("mixtures", "outputs"), shares=(1, 1.45))
        if state.recording:
            measures = down(Pane("progress", _("Size of the update")))
        else:
            measures = down("product", "progress", shares=(1, 1.45))
        boxes = self.arrange(across(pictures, measures, shares=(2.8, 1)))
        if box := boxes.get("signals"):
            self._draw_chain(state, box)
        if box := boxes.get("mixtures"):
            self._draw_mixtures(state, box)
        if box := boxes.get("outputs"):
            self._draw_outputs(state, box)
        if box := boxes.get("product"):
            self._draw_product(state, box)
        if box := boxes.get("progress"):
            self._draw_progress(state, box)

    def _draw_progress(self, state: State, box: Box) -> None:
        if state.recording:
            title, measure, note = _("Size of the update"), _("size of G"), _("0 means converged")
        else:
            title, measure, note = _("Separation error"), _("Amari index"), _("0 means separated")
        lines = [Line("progress", "change")]
        trace_plot(self, "progress", box, lines, steps=200, title=title, ylabel=measure, note=note)

    def _draw_chain(self, state: State, box: Box) -> None:
        tall = box.height > _TALL and box.width > 600
        hint = "" if state.recording else _("Drag a number of A up or down to change the mixing")
        board = self.board("chain", box, hint=hint)
        matrix = max(116, board.box.width / (6 if tall else 7))  # what two numbers need
        waves = (board.box.width - 2 * matrix - 4 * _WIRE) / 3
        places = board.box.columns(waves, matrix, waves, matrix, waves, gap=_WIRE)
        size: Size = "normal" if tall else "small"
        for (name, about, colour), place in zip(_STAGES, places, strict=True):
            title = place._replace(top=place.top + (14 if tall else -4), height=22)
            board.caption(name, title.inset(-9, 0, -9, 0), colour, size=size, bold=True)
            if tall:
                board.caption(about, title._replace(top=title.bottom, height=40), "muted")
        u, a, x, w, y = (place.inset(0, 80 if tall else 20, 0, 0) for place in places)
        spare = max(0, u.height / 4 - 30)  # above and below the numbers of a matrix
        for before, after in ((u, a), (a, x), (x, w), (w, y)):
            for level in (u.at(0, 0.25)[1], u.at(0, 0.75)[1]):
                wire(board, [(before.right, level), (after.left, level)], colour="muted")
        block(board, a.inset(0, spare, 0, spare), _("unknown") if state.recording else "")
        block(board, w.inset(0, spare, 0, spare), "", "change")
        if state.recording:
            board.caption(_("unknown"), u, "muted")
        else:
            _waves(board, u, state.sources, _COLOURS)
            _entries(board, a, state.params.mixing, _COLOURS)
            for (row, column), cell in zip(np.ndindex(2, 2), a.grid(2, 2, gap=0), strict=True):
                tip = Params.knobs()[name := f"a{row + 1}{column + 1}"].help
                board.on_press(partial(self._turn, row, column), cell, name, tip)
        _waves(board, x, state.mixtures, ("input", "input"))
        with self.answer():
            _entries(board, w, state.demixing, ("change", "change"))
            with self.pinnable():
                _waves(board, y, state.outputs, _output_colours(state))

    def _cloud(
        self, name: str, box: Box, title: str, axes: list[str], note: str, hint: str = ""
    ) -> Plot:
        plot = self.plot(
            name,
            box,
            _REACH,
            _REACH,
            title=title,
            note=note,
            hint=hint,
            equal=True,
            xlabel=axes[0],
            ylabel=axes[1],
            xticks=(),
            yticks=(),
        )
        plot.level(0, "edge", dashed=False)
        plot.upright(0, "edge", dashed=False)
        return plot

    def _draw_mixtures(self, state: State, box: Box) -> None:
        if state.recording:
            names = [plain(name) for name in state.data.columns]
            drawn, rows = state.mixtures.shape[1], len(state.data)
            note = drawn_share(rows, drawn)
            plot = self._cloud("mixtures", box, _("Mixtures, standardised"), names, note)
            plot.dots(state.mixtures.T, "input", size=5, alpha=0.6)
            with self.answer():
                for column in state.directions.T:
                    plot.arrow((0, 0), 3 * column / (np.hypot(*column) or 1), "change")
                corner = (plot.x.low, plot.y.high)
                plot.text(
                    _("Estimated columns of A"),
                    corner,
                    "change",
                    side="right",
                    gap=2,
                    bold=True,
                )
            return
        note = _("Lines: A's columns × {times:g}").format(times=_ARROW)
        title, names = _("Mixtures: one dot per sample"), [_("mixture 1"), _("mixture 2")]
        plot = self._cloud("mixtures", box, title, names, note, _("drag their ends"))
        plot.dots(state.mixtures.T, "input", size=5, alpha=0.6)
        for k, column in enumerate(_ARROW * state.params.mixing.T):
            plot.segments((0, 0), column, _COLOURS[k], width=4)
            drag = partial(self._move, k)
            tip = _("Column {n} of A: how loud source {n} is in each mixture.").format(n=k + 1)
            plot.handle(f"column {k + 1}", column, drag, _COLOURS[k], "os"[k], tip)
            if box.width > 600:
                side: Side = "right" if state.params.mixing[0].argmax() == k else "left"
                name = _("source {n}").format(n=k + 1)
                plot.text(name, column, _COLOURS[k], side=side, gap=14, bold=True)

    def _draw_outputs(self, state: State, box: Box) -> None:
        note = (
            "" if state.recording else _("Arrows: W A's columns × {times:g}").format(times=_ARROW)
        )
        names = [_("output 1"), _("output 2")]
        plot = self._cloud("outputs", box, _("Outputs: one dot per sample"), names, note)
        with self.answer():
            plot.dots(state.outputs.T, "muted", size=5, alpha=0.45)
            for k, column in enumerate([] if state.recording else _ARROW * state.product.T):
                with self.pinnable():
                    plot.arrow((0, 0), column, _COLOURS[k], width=4)
                side: Side = "right" if column[0] >= 0 else "left"
                name = _("source {n}").format(n=k + 1)
                plot.text(name, column, _COLOURS[k], side=side, gap=6, bold=True)

    def _draw_product(self, state: State, box: Box) -> None:
        board = self.board(
            "product", box, title=_("The product W A"), note=_("Goal: one 0 per row and column")
        )
        room = board.box.fitted(min(board.box.width, 2.2 * board.box.height), board.box.height)
        size: Size = "large" if min(room.width, room.height) > _TALL else "small"
        table = [row.columns(1, 1, 1, gap=3) for row in room.rows(0.6, 1, 1, gap=3)]
        for k in range(2):
            source, output = _("source {n}").format(n=k + 1), _("output {n}").format(n=k + 1)
            board.caption(source, table[0][k + 1], _COLOURS[k], size=size, bold=True)
            board.caption(output, table[k + 1][0], size=size, bold=True)
        with self.answer():
            largest = np.abs(state.product).max() or 1
            for (row, column), value in np.ndenumerate(state.product):
                cell, alpha = table[row + 1][column + 1], 0.45 * abs(value) / largest
                board.rect(cell.x, cell.y, _COLOURS[column], alpha=alpha, edge="edge", width=1)
                board.caption(entry_text(value), cell, size=size, bold=True)

    def _turn(self, row: int, column: int, pressed: Pointer) -> Drag:
        before = float(self.hand.setup.params.mixing[row, column])
        return lambda pointer: self.hand.edit(
            entry_moved(row, column, before + (pressed.y - pointer.y) / _UNIT_DRAG)
        )

    def _move(self, column: int, pointer: Pointer) -> None:
        self.hand.edit(*column_moved(self.hand.setup.params, column, pointer.at / _ARROW))


def _output_colours(state: State) -> tuple[str, ...]:
    """An output takes a source's colour once it holds little else."""
    sizes = np.abs(state.product)
    pure = (sizes.min(axis=1) < 0.1 * sizes.max(axis=1)) & (not state.recording)
    return tuple(
        _COLOURS[row.argmax()] if clean else "muted" for row, clean in zip(sizes, pure, strict=True)
    )


def _waves(board: Plot, box: Box, signals: Matrix, colours: tuple[str, ...]) -> None:
    for lane, signal, colour in zip(box.rows(1, 1, gap=2), signals[:, :WAVE], colours, strict=True):
        heights = signal / max(1.8, np.abs(signal).max()) * lane.height / 2
        xs = np.linspace(lane.left + 2, lane.right - 2, len(signal))
        board.curve(xs, lane.centre[1] - heights, colour, width=2)


def _entries(board: Plot, box: Box, matrix: Matrix, colours: tuple[str, str]) -> None:
    for index, cell in enumerate(box.padded(1).grid(2, 2, gap=0)):
        board.caption(entry_text(matrix.flat[index]), cell, colours[index % 2], bold=True)


VIEW = SourceSeparationView
