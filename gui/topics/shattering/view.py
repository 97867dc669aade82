"""The points with one labelling's witness or proof, beside the gallery of all labellings."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np

from engine.core.edits import Act, AddRows, RemoveRows, SetLabel, edit_data
from engine.core.language import _
from engine.core.points import SIGNS, with_columns
from engine.core.text import num, plain
from engine.hypotheses.base import MOST_DIMENSIONS, MOST_LISTED
from engine.hypotheses.lines import LINES
from engine.topics.shattering.arrangement import MOST_DRAWN_DIMENSIONS, negatives
from engine.topics.shattering.by_hand import keeping_the_search, sliders
from engine.topics.shattering.examples import TELL
from engine.topics.shattering.run import State
from gui.canvas.box import Box
from gui.canvas.panes import across
from gui.canvas.plot import Pointer
from gui.canvas.points import point_tools
from gui.canvas.view import Tool, View
from gui.topics.shattering.gallery import Gallery
from gui.topics.shattering.picture import Picture
from gui.topics.shattering.projection import Projection
from gui.topics.shattering.strokes import MOVE, TURN, counted_strokes
from gui.topics.shattering.table import draw_table

_SLIDER = 25.0  # the height of a row of them


class ShatteringView(View[State]):
    def tools(self, state: State) -> list[Tool]:
        *classes, eraser, clear = point_tools(self, state.data)
        hypotheses, dimension = state.arrangement.hypotheses, state.arrangement.dimension
        if len(state.data.columns) > (needed := max(2, dimension)):
            clear = clear._replace(run=partial(self._clear, needed))
        if state.has_perceptron:
            said = _("Press anywhere, and drag round that place to turn a line.")
            moving = [Tool(MOVE, _("Sweep"), said)]
        elif hypotheses.reading and state.params.combine == "none":
            moving = []  # it has sliders
        else:
            moving = [Tool(MOVE, _("Move"), _("Drag the hypothesis by its handles."))]
        if dimension > MOST_DRAWN_DIMENSIONS:
            add = Tool("add", _("Add a point"), _("Add a row to the table."), self._add_row)
            tools = [add, clear]
        elif dimension == MOST_DRAWN_DIMENSIONS:
            # Under other names, so that a first drag in space turns the view and adds nothing.
            adding = [tool._replace(name=f"{tool.name} in space") for tool in classes]
            turn = Tool(TURN, _("Turn"), _("Drag to turn the view, or to move a point."))
            tools = [turn, *adding, *moving, eraser, clear]
        else:
            tools = [*classes, *moving, eraser, clear]
        if not len(state.data):  # the first mode must then be one that adds points
            tools = [tool for tool in tools if tool.name not in (MOVE, TURN)]
        if hypotheses is not LINES:  # the first screen goes without it
            said = _("Search for the most points that this set shatters, in the growth tab.")
            tools.append(Tool("find", _("Find the VC dimension"), said, self._find))
        return self._dimension_tools(state) + tools

    def _dimension_tools(self, state: State) -> list[Tool]:
        if not state.params.may_leave_the_plane and len(state.data.columns) > 1:
            return []
        fewer, more = (
            _("Drop the points' last coordinate."),
            _("Give the points one more coordinate."),
        )
        return [
            Tool("fewer", _("Dimension −"), fewer, partial(self._widen, -1)),
            Tool("more", _("Dimension +"), more, partial(self._widen, 1), ends_row=True),
        ]

    def draw(self, state: State) -> None:
        shares = (max(1.06, state.arrangement.dimension / 5), 1)
        boxes, relabel = (
            self.arrange(across("points", "gallery", shares=shares)),
            partial(self._relabel, state),
        )
        if box := boxes.get("points"):
            self._draw_points(state, box, relabel)
        if (box := boxes.get("gallery")) and not self.canvas.drawing.ghost:
            Gallery(self, relabel).draw(state, box)

    def _draw_points(self, state: State, box: Box, relabel: Callable[[int], None]) -> None:
        ghost = self.canvas.drawing.ghost
        if settings := sliders(state):
            rows = len(settings) if len(settings) <= 3 else (len(settings) + 1) // 2
            box, foot = box.with_foot(_SLIDER * rows + 33, gap=4)
            if not ghost:
                self._draw_sliders(state, settings, foot, rows)
        if state.arrangement.dimension <= MOST_DRAWN_DIMENSIONS:
            Picture(Projection(self, state, box), relabel).draw()
        elif not ghost:
            draw_table(self, state, box, relabel)

    def _draw_sliders(
        self, state: State, settings: dict[str, tuple[float, float]], box: Box, rows: int
    ) -> None:
        board = self.board("sliders", box, title=plain(state.arrangement.hypotheses.reading))
        cells = board.box.grid(rows, 1 if rows == len(settings) else 2, gap=0)
        for index, ((name, (value, reach)), cell) in enumerate(
            zip(settings.items(), cells, strict=False)
        ):
            words, track = cell.columns(128, max(20, cell.width - 128), gap=0)
            track, level = track.inset(10, 0, 14, 0), cell.centre[1]
            board.segments((track.left, level), (track.right, level), "edge", width=4)
            board.dots(track.centre, "muted", size=6)
            drag = counted_strokes(self, state, "slide", index, partial(_value_at, track, reach))
            with self.answer():
                board.caption(
                    f"{name} = {num(value)}", words.inset(4, 0, 0, 0), align="left", size="normal"
                )
                board.dots(
                    track.at(min(max(value / reach, -1), 1) / 2 + 0.5, 0.5), "accent", size=20
                )
                board.on_drag(drag, track.inset(-10, 0, -10, 0), f"slider {name}")

    def _add_row(self) -> None:
        data = self.hand.setup.data
        low, high = np.transpose(data.bounds)
        row = low + (high - low) * np.random.default_rng(len(data)).random(len(low))
        self.hand.edit(AddRows([[float(f"{each:.2g}") for each in row]]))

    def _widen(self, more: int) -> None:
        setup = self.hand.setup
        columns, free = len(setup.data.columns) + more, setup.params.any_dimension
        if (1 if free else 2) <= columns <= (MOST_DIMENSIONS if free else MOST_DRAWN_DIMENSIONS):
            self.hand.send("shattering", with_columns(setup.data, columns), setup.params.values())

    def _clear(self, columns: int) -> None:
        """The coordinates that the set does not use go with the points."""
        setup = self.hand.setup
        empty = with_columns(edit_data(setup.data, RemoveRows()), columns)
        self.hand.send("shattering", empty, setup.params.values())

    def _find(self) -> None:
        setup = self.hand.setup
        params = {"goal": "vc-dimension", "inputs": len(setup.data.columns)}
        self.hand.send("growth-function", None, setup.params.set_values() | params, play=True)

    def _relabel(self, state: State, labelling: int) -> None:
        """Give the points this labelling. A table without classes gets the two signs."""
        setup = self.hand.setup
        labels = negatives(labelling % (1 << len(setup.data)), len(setup.data)).astype(np.intp)
        if len(setup.data.classes) < 2:
            signed = replace(setup.data, labels=labels, classes=SIGNS)
            self.hand.send("shattering", signed, setup.params.values())
            return
        changed = np.flatnonzero(labels != (setup.data.labels != 0)).tolist()
        if len(setup.data) and setup.data.labels.size <= MOST_LISTED:
            changed = changed or [0]  # an edit, even an idle one, takes the tour back to its start
        edits = [SetLabel(index, int(labels[index])) for index in changed]
        endings = [*([Act("end sweep")] if state.sweep else []), *([TELL] if state.asked else [])]
        self.hand.edit(*edits, *endings, *keeping_the_search(state))


def _value_at(track: Box, reach: float, pointer: Pointer) -> tuple[float]:
    """Past the end of its track a slider goes on."""
    share = 2 * (pointer.canvas[0] - track.left) / track.width - 1
    return (float(f"{share * reach:.3g}"),)


VIEW = ShatteringView
