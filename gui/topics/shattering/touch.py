"""What the pointer does here: it edits the points, turns the view, or holds a hypothesis."""

from collections.abc import Callable, Sequence
from contextlib import nullcontext
from functools import partial

import numpy as np

from engine.core.arrays import Matrix, Vector
from engine.core.language import _
from engine.core.points import span
from engine.core.text import formatted
from engine.topics.shattering.examples import TELL
from engine.topics.shattering.reasons import name
from engine.topics.shattering.snapping import Snapped, row_through, snap
from gui.canvas import space
from gui.canvas.plot import Drag, Pointer, Press
from gui.canvas.points import edit_points
from gui.topics.shattering.projection import ALWAYS_SNAP, Projection
from gui.topics.shattering.strokes import MOVE, TURN, counted_strokes, turning_a_line


class Touch:
    def __init__(self, on: Projection, relabel: Callable[[int], None]) -> None:
        self._on, self._view, self._state = on, on.view, on.state
        self._plot, self._arrangement = on.plot, on.arrangement
        self._relabel = relabel

    def listen(self) -> None:
        view, plot, state = self._view, self._plot, self._state
        if self._on.tool == MOVE and state.has_perceptron:
            plot.on_press(partial(turning_a_line, view, state), name="sweep")
            return
        if self._on.tool == MOVE:
            self._offer_handles()
            return
        edit_points(view, plot, snap=self._place, drawn_at=self._on.drawn_at)
        edit: Press = plot.targets[-1].press
        if view.selected is not None and view.selected < len(self._on.places) and not plot.held:
            taken = self._arrangement.values[view.selected, : self._arrangement.dimension]
            said = _("{point} = ({coordinates}) · Del removes it")
            words = said.format(
                point=name(view.selected), coordinates=", ".join(map(_in_full, taken.tolist()))
            )
            plot.text(words, (plot.x.low, plot.y.low), "muted", side="right")

        def press(pointer: Pointer) -> Drag | None:
            if self._on.tool == TURN and plot.nearest(self._on.places, pointer) is None:
                return space.turning(view, pointer)
            if state.asked:
                view.hand.edit(TELL)
            signless = len(view.hand.setup.data.classes) < 2 and (pointer.double or pointer.right)
            if signless or state.sweep or (pointer.double and state.step):
                self._relabel(state.labelling)  # so that the press acts on the labelling on show
            return edit(pointer)

        plot.on_press(press, name="points")

    def _offer_handles(self) -> None:
        view, plot, state, camera = self._view, self._plot, self._state, self._on.camera
        if camera:
            plot.on_press(partial(space.turning, view), name="turn")

        def place(was: Vector, pointer: Pointer) -> list[float]:
            real = (
                camera.under(pointer.x, pointer.y, self._arrangement.real(was))
                if camera
                else pointer.at
            )
            return list(self._arrangement.place(real).round(6).tolist())

        # One that is out of view waits at the edge.
        low, high = np.transpose([span(axis.span, -0.04) for axis in (plot.x, plot.y)])
        with nullcontext() if state.sweep else view.answer():
            for index, (was, at) in enumerate(
                zip(state.handles, self._on.seen(state.handles), strict=True)
            ):
                drag = counted_strokes(view, state, "hold", index, partial(place, was))
                plot.handle(f"handle {index + 1}", np.clip(at, low, high), drag, "change", "d")

    def row_on_offer(self) -> Matrix | None:
        """The two points that the held one is in a row with, or that a new one would be."""
        plot, canvas, held = self._plot, self._view.canvas, self._view.selected
        adding = any(
            tool.name == self._on.tool and tool.point_class is not None for tool in canvas.tools
        )
        if not adding or not self._arrangement.listed:
            return None
        if plot.held:
            return (
                None
                if held is None
                else row_through(self._anchors(held), self._on.places[held : held + 1])
            )
        pointer = plot.pointer if len(self._on.places) < ALWAYS_SNAP else None
        if not pointer or plot.nearest(self._on.places, pointer) is not None:
            return None
        at, guide = self._snapped(pointer, None)
        plot.rings([at] if guide is not None else [], "good", size=self._on.dot, width=2)
        return guide

    def _anchors(self, index: int | None) -> Matrix:
        """The points that another can be put in a row with."""
        others = self._arrangement.hypotheses.columns_of(self._view.hand.setup.data.values)
        others = others[np.arange(len(others)) != index]
        return np.vstack([others, (0, 0)]) if self._arrangement.hypotheses.about_origin else others

    def _snapped(self, pointer: Pointer, index: int | None) -> Snapped:
        others, plot = self._anchors(index), self._plot
        if (
            len(others) - self._arrangement.hypotheses.about_origin >= ALWAYS_SNAP
            and not pointer.shift
        ):
            return Snapped((pointer.x, pointer.y), None)
        pixel = [(axis.high - axis.low) / axis.length for axis in (plot.x, plot.y)]
        return snap(pointer.at, others, np.array(pixel))

    def _place(self, pointer: Pointer, index: int | None) -> Sequence[float]:
        if self._on.camera:
            values = self._arrangement.values
            was = values[index] if index is not None and index < len(values) else None
            return list(self._on.camera.under(pointer.x, pointer.y, was).tolist())
        if self._arrangement.dimension == 1:
            others, level = self._anchors(index), float(self._plot.place((0, 0))[0, 1])
            same = self._plot.nearest(
                others, pointer._replace(canvas=(pointer.canvas[0], level)), 5
            )
            return [pointer.x if same is None else float(others[same, 0])]
        return self._snapped(pointer, index).at


def _in_full(coordinate: float) -> str:
    """With every digit that counts."""
    return formatted(coordinate, "z").removesuffix(".0")
