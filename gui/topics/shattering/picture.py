"""The points, with one labelling's witness or proof."""

import math
from collections.abc import Callable, Sequence
from itertools import chain

import numpy as np
from PySide6.QtGui import QPainter

from engine.core.arrays import Bools, Floats, Matrix, Vector
from engine.core.language import _
from engine.core.points import span
from engine.hypotheses.base import Proof
from engine.hypotheses.picture import Figure, clipped, closed, silhouette, upright
from engine.maths.camera import Camera
from engine.topics.shattering.reasons import culprits, name
from gui.canvas import space, strokes
from gui.canvas.marks import Shape, Side
from gui.canvas.plot import Plot
from gui.look.theme import LINE, Theme
from gui.topics.shattering.projection import Projection
from gui.topics.shattering.touch import Touch

_FEW_CORNERS = 8  # more of them make a curve
_BREAK = np.full((1, 2), np.nan)  # between two lines
_LABEL_ROOM = (185, 50)  # that the name of a clash needs to its right, and below it


class Picture:
    def __init__(self, on: Projection, relabel: Callable[[int], None]) -> None:
        self._on, self._view, self._state = on, on.view, on.state
        self._plot, self._arrangement = on.plot, on.arrangement
        self._touch = Touch(on, relabel)
        self._veiled = np.zeros(len(on.places), dtype=bool)  # those drawn already, behind a plane

    def draw(self) -> None:
        view, state, plot = self._view, self._state, self._plot
        if state.sweep:
            self._draw_held()
        with view.answer():
            if state.attempt:
                self._draw_held()
            elif not (state.sweep or state.withheld):
                self._draw_verdict()
        if view.canvas.drawing.ghost:
            with view.pinnable():
                plot.classes(self._on.places, state.verdict.negative)
            return
        self._draw_guides()
        self._draw_points()
        self._touch.listen()

    def _draw_verdict(self) -> None:
        if proof := self._state.verdict.proof:
            self._draw_proof(proof, self._state.figure)
        elif len(self._arrangement) and self._state.witness:
            self._draw_witness(self._state.figure)

    def _draw_witness(self, figure: Figure) -> None:
        plot = self._plot
        outside, inside = ("positive", "negative") if figure.inverted else ("negative", "positive")
        low, high = np.transpose([span(axis.span, 0.02) for axis in (plot.x, plot.y)])
        if self._on.camera:
            self._veiled = self._behind(figure, self._on.camera)
            self._draw_dots(self._veiled)
            for region in figure.regions:
                plot.area(
                    self._on.seen(region), "accent", alpha=0.4 if len(figure.regions) == 1 else 0.08
                )
            rim = silhouette(self._on.seen(figure.globe))
            plot.area(clipped(rim, low, high), "accent", alpha=0.2, edge=LINE)
            with self._view.pinnable():
                self._draw_lines(figure.outlines, "ink" if figure.regions else "accent", 1.5)
            return
        _add(plot, _wash, upright(*plot.x.span, *plot.y.span), outside)
        for region in map(self._on.seen, figure.regions):
            near = clipped(region, low, high) if len(region) <= _FEW_CORNERS else region
            _add(plot, _wash, near, inside)
            with self._view.pinnable():
                # A path has neat corners, but Qt is slow to smooth a long or a large one.
                if figure.edges is None and len(region) <= _FEW_CORNERS and near is region:
                    plot.area(near, "ink", alpha=0, edge=LINE)
                elif figure.edges is None:
                    _add(plot, _outline, closed(near), "ink", LINE)
        with self._view.pinnable():
            self._draw_lines(figure.edges or (), "ink", LINE)
            self._draw_lines([figure.graph], "change", 2)

    def _behind(self, figure: Figure, camera: Camera) -> Bools:
        """The points that a plane lies in front of."""
        seen = camera.seen(self._arrangement.values)
        if self._view.hidden or len(figure.regions) != 1 or len(figure.regions[0]) < 3:
            return np.zeros(len(seen), dtype=bool)
        corners = camera.seen(self._arrangement.real(figure.regions[0]))
        normal = np.cross(corners, np.roll(corners, 1, axis=0)).sum(axis=0)
        return np.asarray((seen - corners[0]) @ normal * normal[2] < 0)

    def _draw_dots(self, which: Bools) -> None:
        self._plot.classes(
            self._on.places[which], self._state.verdict.negative[which], size=self._on.dot
        )

    def _draw_lines(self, lines: Sequence[Matrix], colour: str, width: float) -> None:
        if broken := [
            part for line in lines if len(line) for part in (self._on.seen(line), _BREAK)
        ]:
            _add(self._plot, _outline, np.concatenate(broken), colour, width)

    def _draw_proof(self, proof: Proof, figure: Figure) -> None:
        plot, seen = self._plot, self._on.seen
        circle = seen(np.vstack([figure.guide, figure.guide[:1]]))
        plot.curve(circle[:, 0], circle[:, 1], "muted", width=2, dashed=True)
        self._draw_lines(figure.edges or (), "positive", 3)
        for corners, colour in ((figure.positive, "positive"), (figure.negative, "negative")):
            # A segment has no inside, and a solid is shown best by its edges.
            if len(corners) == 2 or (len(corners) > 3 and self._on.camera):
                first, second = np.triu_indices(len(corners), 1)
                plot.segments(seen(corners[first]), seen(corners[second]), colour, width=4)
            elif len(corners) > 2:
                plot.area(seen(corners), colour, alpha=0.14, edge=4)
        if len(figure.images):
            images = seen(figure.images)
            plot.segments(-images, images, "negative", width=2, dashed=True)
            plot.rings(images, "positive", size=20)
            plot.text(_("mirror image"), images[0], "positive", side="right", gap=16)
        spot = seen(figure.spot)
        if not figure.at_points:
            plot.dots(spot, "paper", size=22)
        plot.rings(spot, "impossible", size=self._on.dot + 16 if figure.at_points else 22, width=4)
        arms = plot.place(np.vstack([seen(figure.positive), seen(figure.negative)])) - plot.place(
            spot[0]
        )
        at = seen(figure.labelled_at)[0] if len(figure.labelled_at) else spot[0]
        spread = bool(proof.chain) or max(len(figure.positive), len(figure.negative)) > 2
        if self._on.camera or (len(spot) > 1 and not proof.chain):  # no place beside it is clear
            plot.text(
                f"○ {proof.clash}", (plot.x.high, plot.y.high), "impossible", side="left", bold=True
            )
            return
        side = _free_side(plot, at, arms, spread or self._arrangement.dimension == 1)
        plot.text(proof.clash, at, "impossible", side=side, gap=28, bold=True, size="normal")

    def _draw_held(self) -> None:
        """What the hand or the perceptron holds."""
        plot, state, arrangement = self._plot, self._state, self._arrangement
        line, attempt = state.line, state.attempt
        if state.sweep and state.sweep.witness:
            self._draw_witness(state.figure)
            return
        if line:
            self._draw_witness(Figure((line.region(arrangement),)))
        if state.sweep:
            plot.dots(arrangement.real(np.array(state.sweep.pivot)), "paper", size=14, edge="ink")
        if attempt:
            plot.rings(
                arrangement.values[list(attempt.wrong)], "impossible", size=self._on.dot + 16
            )
        if attempt and attempt.wrong:
            corner = (plot.x.high, plot.y.high)
            plot.text(_("○ on the wrong side"), corner, "impossible", side="left", bold=True)
        if attempt and line:
            tail, tip = arrangement.real(line.arrow(0.2 + 0.15 * math.hypot(*attempt.weights[-2:])))
            plot.arrow(tail, tip, "change", width=4)
            side: Side = "right" if tip[0] > tail[0] else "left"
            plot.text("w", tip, "change", side=side, bold=True, size="normal")

    def _draw_guides(self) -> None:
        plot, arrangement = self._plot, self._arrangement
        if self._on.camera:
            space.stalks(plot, self._on.camera, arrangement.values)
            return
        if arrangement.hypotheses.about_origin:
            plot.dots((0, 0), "ink", shape="+", size=14)
            plot.text("0", (0, 0), "muted", side="left", gap=16)
        if arrangement.dimension == 1:
            space.number_line(plot)
        elif (guide := self._touch.row_on_offer()) is not None:
            a, b = guide
            far = (b - a) * 2 * plot.box.width / max(1.0, math.dist(*plot.place(guide)))
            plot.segments(a - far, a + far, "good", width=2, dashed=True)
            corner = (plot.x.low, plot.y.high)
            plot.text(_("exactly in a row"), corner, "good", side="right", bold=True)

    def _draw_points(self) -> None:
        plot, verdict = self._plot, self._state.verdict
        self._draw_dots(~self._veiled)
        if self._arrangement.listed:
            _name_points(
                plot,
                self._on.places,
                0.75 * self._on.dot if self._arrangement.dimension == 1 else self._on.dot,
            )
        elif not self._view.hidden:
            for index in chain(*culprits(self._arrangement, verdict)):
                plot.text(name(index), self._on.places[index], side="above", gap=14, bold=True)


def _name_points(plot: Plot, values: Matrix, size: float) -> None:
    """A name stands on its point. Points that cover each other share one label beside them."""
    placed = plot.place(values)
    linked = np.abs(placed[:, None] - placed).max(axis=2, initial=0) < size
    linked = np.linalg.matrix_power(linked, len(values))  # also through their neighbours
    for group in sorted({tuple(np.flatnonzero(row).tolist()) for row in linked}, key=len):
        if len(group) == 1:
            plot.text(name(group[0]), values[group[0]], "paper", size="normal", bold=True)
        elif group:
            across = sorted(group, key=lambda index: placed[index, 0])
            low, high = values[across].min(axis=0), values[across].max(axis=0)
            roomy = placed[across, 1].min() - plot.box.top > 2 * size
            at = ((low[0] + high[0]) / 2, high[1] if roomy else low[1])
            side: Side = "above" if roomy else "below"
            plot.text(" ".join(map(name, across)), at, side=side, gap=22, size="normal", bold=True)


def _add(plot: Plot, stroke: Callable[..., None], points: Floats, *look: object) -> None:
    """A mark that is a value, so that it is not painted again while it stays the same."""
    plot.add(Shape(stroke, look, np.asarray(points, dtype=float).tobytes(), LINE, "all", plot))


def _wash(painter: QPainter, theme: Theme, corners: Matrix, colour: str) -> None:
    """Opaque, to cover the wash of the other side."""
    painter.setBrush(theme.tint(colour))
    strokes.wash(painter, corners)


def _outline(painter: QPainter, theme: Theme, points: Matrix, colour: str, width: float) -> None:
    strokes.outlines(painter, [points], theme.pen(colour, width))


def _free_side(plot: Plot, at: Vector, arms: Matrix, spread: bool) -> Side:
    """Where a label has room, and is clear of the strokes that run off along the `arms`."""
    x, y = plot.place(at)[0]
    leftward = plot.box.right - x < _LABEL_ROOM[0]
    if spread or (np.abs(arms[:, 1]) < (-0.4 if leftward else 0.4) * arms[:, 0]).any():
        return "above" if plot.box.bottom - y < _LABEL_ROOM[1] else "below"
    return "left" if leftward else "right"
