"""The points' plot, on a line, in the plane or in space, and where each is drawn."""

import numpy as np

from engine.core.arrays import Floats, Matrix
from engine.core.language import _
from engine.core.points import SIGNS, Data
from engine.core.text import plain
from engine.hypotheses.base import MOST_LISTED
from engine.maths.camera import Camera
from engine.maths.samples import SQUARE
from engine.topics.shattering.run import State
from engine.topics.shattering.words import ignored
from gui.canvas import space
from gui.canvas.box import Box
from gui.canvas.marks import dot_size
from gui.canvas.plot import Plot
from gui.canvas.view import PlotOptions, View
from gui.topics.shattering.strokes import MOVE, TURN

ALWAYS_SNAP = 5  # with more points there are lines everywhere, and snapping waits for Shift


def camera_of(state: State) -> Camera | None:
    params, arrangement = state.params, state.arrangement
    return (
        Camera(params.turn, params.tilt, arrangement.bounds) if arrangement.dimension == 3 else None
    )


class Projection:
    """Made afresh for each frame."""

    def __init__(self, view: View[State], state: State, box: Box) -> None:
        self.view, self.state, self.arrangement = view, state, state.arrangement
        self.camera, self.tool, points = camera_of(state), view.canvas.tool, len(state.arrangement)
        self.dot = 27 if points <= 6 else 23 if points <= MOST_LISTED else dot_size(points)
        self.plot = self._axes(box)
        self.places = self.drawn_at(state.arrangement.values)

    def drawn_at(self, values: Matrix) -> Matrix:
        values = self.arrangement.hypotheses.columns_of(values)
        if self.arrangement.dimension == 1:
            return space.on_the_line(self.plot, self.dot, values)
        return self.camera.flat(values) if self.camera else values

    def seen(self, placed: Floats) -> Floats:
        """Places in the picture's units, in the plot's."""
        if not len(placed):
            return np.zeros((0, 2))
        real = self.arrangement.real(placed)
        return self.camera.flat(real) if self.camera else real

    def _hint(self) -> str:
        if self.tool == MOVE and self.state.has_perceptron:
            return _("Press, then drag round to turn a line")
        if self.tool == MOVE:
            held = len(self.state.handles)
            return _("Drag a handle ◆") if held else _("Click a tile that has a hypothesis to move")
        if self.tool == TURN:
            return _("Drag to turn · drag a point · double-click flips")
        if self.tool == "eraser":
            return _("Click or drag over points to remove them")
        if len(self.arrangement) >= ALWAYS_SNAP and self.arrangement.dimension == 2:
            return _("Click to add · double-click flips · Shift snaps")
        return _("Click to add · drag to move · double-click to flip")

    def _axes(self, box: Box) -> Plot:
        arrangement, data = self.arrangement, self.state.data
        options: PlotOptions = {"title": _key(data), "hint": self._hint()}
        if arrangement.crowded:
            options["note"] = _("Some points differ by too little to see")
        elif max(arrangement.window.stretch) > 1 and not arrangement.hypotheses.reading:
            options["note"] = _("The axes differ in scale, so shapes look stretched")
        if spare := ignored(self.state):
            options["note"] = " · ".join(filter(None, (spare, options.get("note"))))
        typed = bool(
            arrangement.hypotheses.reading
        )  # a formula has its own names, and needs numbers
        names = ["x", "y", "z"] if typed else [*data.columns, ""]
        if self.camera:
            return space.space_plot(self.view, "points", box, self.camera, names, **options)
        x, y = ((low, high) for low, high in arrangement.bounds.tolist())
        if data.bounds == tuple(SQUARE) and not typed:  # the examples' plane has no units
            options |= {"xticks": (), "yticks": ()}
        elif arrangement.dimension == 1:
            options |= {"xlabel": "" if typed else plain(names[0]), "yticks": ()}
        else:
            options |= {"xlabel": plain(names[0]), "ylabel": plain(names[1])}
        options["equal"] = arrangement.even and arrangement.dimension > 1
        return self.view.plot("points", box, x, y, arrangement.values, **options)


def _key(data: Data) -> str:
    """What the two shapes stand for. A file's first class is +1, and all its others are −1."""
    if len(data.classes) < 2 or data.classes == SIGNS:
        return "[[positive|● +1]]   [[negative|■ −1]]"
    others = plain(data.classes[1]) if len(data.classes) == 2 else _("all others")
    return f"[[positive|● +1: {plain(data.classes[0])}]]   [[negative|■ −1: {others}]]"
