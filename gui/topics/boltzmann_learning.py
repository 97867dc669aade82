"""Patterns to draw and erase, the machine and its samples, and the correlations it matches."""

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np

from engine.core.arrays import Vector
from engine.core.edits import Act, AddRows, RemoveRows, SetRow
from engine.core.language import _
from engine.topics.boltzmann_learning.run import CLAMP, FREE, UPDATE, State
from gui.canvas.axes import round_up
from gui.canvas.box import Box
from gui.canvas.network import links
from gui.canvas.panes import across, down
from gui.canvas.pixels import SIGNED, Grid, Shape, tiles, titled
from gui.canvas.plot import Plot, Pointer
from gui.canvas.traces import Line, steady, trace_plot
from gui.canvas.view import Tool, View

_MOST_LINKS = 40
_SIGN = 20.0  # canvas units between two maps
_NAME = 21.0  # the height that `titled` takes
Brush = Callable[[Sequence[int]], None]


def _hint(state: State) -> str:
    if not len(state.data):
        return _("Add a pattern for the machine to learn")
    if state.completing and not state.sweep:
        return _("Play fills in the erased pixels")
    if (state.patterns < 0).all():
        return _("Drag on picture 1 to draw, then press Play to train")
    return _("Click a pattern · drag on 1 to draw, on 2 to erase")


def _named_grid(board: Plot, room: Box, name: str, pixels: int | Shape) -> Grid:
    """The name stands right above the grid, however tall the room is."""
    spare = Grid(board, room.inset(0, _NAME, 0, 0), pixels).box.top - room.top - _NAME
    return Grid(board, titled(board, room.inset(0, spare, 0, spare), name), pixels)


def _thumbnail(
    board: Plot, room: Box, pixels: Vector, ruled: bool, colour: str = "edge", width: float = 1.5
) -> Grid:
    """A letter reads better, and paints faster, without lines between its pixels."""
    grid = Grid(board, room, len(pixels)).fill(pixels)
    if ruled:
        return grid.frame(colour, width)
    board.rect(grid.box.x, grid.box.y, edge=colour, width=width)
    return grid


class BoltzmannLearningView(View[State]):
    def tools(self, state: State) -> list[Tool]:
        return [
            Tool("add", _("Add pattern"), _("Add a blank pattern to draw on."), self._add),
            Tool(
                "remove", _("Remove"), _("Remove the chosen pattern."), partial(self._remove, state)
            ),
        ]

    def draw(self, state: State) -> None:
        boxes = self.arrange(
            across(
                down("patterns", "correlations", shares=(1.5, 1)),
                down("samples", "progress"),
                down("network", "energy"),
                shares=(2, 1, 1),
            )
        )
        for name, draw in (
            ("patterns", self._draw_patterns),
            ("samples", self._draw_samples),
            ("progress", self._draw_progress),
            ("correlations", self._draw_maps),
            ("network", self._draw_machine),
            ("energy", self._draw_energy),
        ):
            if box := boxes.get(name):
                draw(state, box)

    def _draw_progress(self, state: State, box: Box) -> None:
        name, title, y = "kl", _("KL divergence"), None
        if not np.isfinite(state.divergence):
            lowest = self.canvas.history["restored"].mean.min(initial=state.progress["restored"])
            name, title, y = "restored", _("Pixels restored (%)"), (0 if lowest < 40 else 40, 103)
        now = (state.finished, state.progress[name])
        plot = trace_plot(
            self,
            "progress",
            box,
            [Line(name, now=now)],
            steps=int(round_up(max(100, state.finished))),
            y=y,
            include=now[1:],
            title=title,
            xlabel=_("epoch"),
            log_x=True,
        )
        with self.answer(), self.pinnable():
            plot.dots([now] if state.finished else [], "accent", size=8)

    def _draw_energy(self, state: State, box: Box) -> None:
        energies = state.completion.energies if state.completion else np.zeros(1)
        span, title = (0, 1.02 * max(1, len(energies) - 1)), _("Completion energy")
        if box.width > 500:
            title = _("Energy while the erased pixels are filled in")
        ticks = () if self.hidden else None
        plot = self.plot(
            "energy",
            box,
            span,
            steady(energies.tolist()),
            title=title,
            xlabel=_("sweep"),
            yticks=ticks,
        )
        with self.answer():
            plot.curve(np.arange(state.sweep + 1), energies[: state.sweep + 1], "change")
            plot.dots((state.sweep, energies[state.sweep]), "change")

    def _draw_patterns(self, state: State, box: Box) -> None:
        key = _("[[yellow|▒ erased]] · [[accent|■ filled in]] · [[error|✖ wrong]]")
        title = _("Training patterns, and a test on one of them")
        board = self.board("patterns", box, title=title, hint=_hint(state))
        if state.completion is None:
            return
        patterns, pixels = state.patterns, len(state.missing)
        room, foot = board.box.with_foot(20, gap=2)
        board.caption(key, foot)
        if room.width > 2.3 * room.height:
            shelf, test = room.columns(1, 5)
        else:
            shelf, test = room.inset(0, 4, 0, 0).rows(1, 3.8)
            shelf = shelf.fitted(len(patterns), 1)
        for index, tile in enumerate(tiles(shelf, len(patterns), pixels)):
            look = ("accent", 4) if index == state.chosen else ("edge", 1)
            small = _thumbnail(board, tile, patterns[index], state.few_pixels, *look)
            board.on_click(partial(self._choose, index), small.box, f"pattern {index + 1}")
        self._draw_test(board, state, test, state.completion.states[state.sweep, :pixels])

    def _draw_test(self, board: Plot, state: State, box: Box, filled: Vector) -> None:
        pattern, names = (
            state.patterns[state.chosen],
            (_("1. Pattern"), _("2. Erased"), _("3. Completed")),
        )
        rooms = box.columns(1, 1, 1, gap=_SIGN + 4)
        drawing, cue, result = (
            _named_grid(board, room, name, len(pattern))
            for room, name in zip(rooms, names, strict=True)
        )
        drawing.fill(pattern).frame().on_stroke(partial(self._pencil, state), "draw")
        tried = state.sweep and (state.finished or state.rubbed_at is not None)
        answered = tried and not self.hidden
        for grid, before, yellow in ((cue, drawing, -0.3), (result, cue, 0 if answered else -0.3)):
            grid.fill(np.where(state.missing, yellow, pattern.clip(0)), ("yellow", "ink")).frame()
            between = ((before.box.right + grid.box.left) / 2, grid.box.centre[1])
            board.text("→", between, bold=True, size="large")
        cue.on_stroke(partial(self._rubber, state), "rub")
        if tried:
            with self.answer():
                result.mark(state.missing & (filled > 0), "accent", "s", 1)
                result.mark(state.missing & (filled != pattern), "error")
        elif result.cell >= 20:
            for at in np.asarray(result.centres(np.flatnonzero(state.missing))):
                board.text("?", at, "muted", bold=True)

    def _draw_samples(self, state: State, box: Box) -> None:
        if state.phase == CLAMP:
            title, samples, note = _("Clamped samples"), state.clamped, _("Held at the patterns")
        else:
            title, samples = _("Free-running samples"), state.free
            note = _("Made by the machine") if state.finished else _("Random until it learns")
        board, pixels = self.board("samples", box, title=title, note=note), len(state.missing)
        count = 12 if state.few_pixels else 8
        with self.answer():
            for sample, tile in zip(samples, tiles(board.box, count, pixels, 11), strict=False):
                _thumbnail(board, tile, sample[:pixels], state.few_pixels)

    def _draw_machine(self, state: State, box: Box) -> None:
        pixels, units = len(state.missing), len(state.biases)
        held = state.phase == CLAMP
        key = _("{visible} ● visible, [[good|{hidden} ◆ hidden]]")
        if held:
            key = _("{visible} ■ clamped, [[good|{hidden} ◆ hidden]]")
        board = self.board(
            "machine",
            box,
            title=key.format(visible=pixels, hidden=units - pixels),
            note=_("Filled: on · largest weights: [[positive|positive]], [[negative|negative]]"),
        )
        x = state.clamped[state.chosen] if held else state.free[0]
        ring = board.box.fitted(1, 1)
        turn, size = 2 * np.pi * np.arange(units) / units, round(min(24, 2.6 * ring.width / units))
        places = ring.centre + np.c_[np.sin(turn), -np.cos(turn)] * (ring.width - size) / 2
        first, last = np.triu_indices(units, 1)
        weights = state.weights[first, last]
        top = np.abs(weights).argsort()[-_MOST_LINKS:]
        limit = max(0.2, float(np.abs(weights).max(initial=0)))
        links(board, places[first[top]], places[last[top]], weights[top], limit, widest=2.5)
        for colour, among in (
            ("ink", np.arange(units) < pixels),
            ("good", np.arange(units) >= pixels),
        ):
            shape = "d" if colour == "good" else "s" if held else "o"
            board.dots(places[among & (x > 0)], colour, shape=shape, size=size, edge=colour)
            board.dots(places[among & (x < 0)], "paper", shape=shape, size=size, edge=colour)

    def _draw_maps(self, state: State, box: Box) -> None:
        title = _("Correlations and weights, for each pair of units")
        note = _(
            "[[positive|■ positive]] · [[negative|■ negative]] · a row and a column for each unit"
        )
        board, gap = self.board("maps", box, title=title, note=note), state.plus - state.minus
        maps = (
            (_("Clamped ρ^{+}"), state.plus, 1.0, CLAMP),
            (_("Free ρ^{−}"), state.minus, 1.0, FREE),
            (_("[[change|Difference]]"), gap, 1.0, UPDATE),
            (_("Weights w"), state.weights, max(0.2, float(np.abs(state.weights).max())), CLAMP),
        )
        rooms = board.box.columns(1, 1, 1, 1, gap=_SIGN)
        for (name, values, limit, phase), room, sign in zip(maps, rooms, " −=→", strict=True):
            grid = _named_grid(board, room, name, (len(values), len(values)))
            if state.reached(phase):
                with self.answer():
                    grid.fill(values, SIGNED, limit)
            grid.frame()
            if sign.strip():
                board.text(sign, (room.left - _SIGN / 2, grid.box.centre[1]), bold=True)

    def _choose(self, index: int, pointer: Pointer) -> None:
        self.hand.edit(Act("choose", (index,)))

    def _add(self) -> None:
        patterns, pixels = self.hand.setup.data.values.shape
        self.hand.edit(AddRows([[-1.0] * pixels]), Act("choose", (patterns,)))

    def _remove(self, state: State) -> None:
        if state.chosen < len(self.hand.setup.data):
            self.hand.edit(RemoveRows([state.chosen]))

    def _pencil(self, state: State, first: int) -> Brush:
        index, values = state.chosen, self.hand.setup.data.values
        if values.shape != state.data.values.shape:  # the patterns changed since the last frame
            return lambda pixels: None
        row = values[index].copy()
        ink = -1.0 if row[first] > 0 else 1.0

        def brush(pixels: Sequence[int]) -> None:
            row[list(pixels)] = ink
            self.hand.edit(SetRow(index, row.tolist()))

        return brush

    def _rubber(self, state: State, first: int) -> Brush:
        """The first stroke replaces the half that the tab rubbed out; later ones add or undo."""
        missing = state.missing & (state.rubbed_at is not None)
        rubbing = not missing[first]

        def brush(pixels: Sequence[int]) -> None:
            missing[list(pixels)] = rubbing
            self.hand.edit(Act("rub", tuple(np.flatnonzero(missing).tolist())))

        return brush


VIEW = BoltzmannLearningView
