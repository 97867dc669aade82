"""The pyqtgraph items that paint a plot, the headline and the formula strip."""

from collections.abc import Callable
from itertools import accumulate, pairwise
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QPainter

from engine.core.arrays import Matrix
from gui.canvas import strokes
from gui.canvas.box import Box
from gui.canvas.lettering import Written
from gui.canvas.marks import Label, Mark, Shape
from gui.canvas.plot import Layout, Plot
from gui.canvas.plot_texts import axes_of, captions_of, texts_of
from gui.canvas.repaint import Piece, Sheet, bounds, common_ends
from gui.canvas.texts import Text, fitted_text, lettered
from gui.look.theme import Theme

_POINT = 16  # bytes of a shape's data


class _Item(pg.GraphicsWidget):  # type: ignore[misc]
    def __init__(self, failed: Callable[[Exception], None]) -> None:
        super().__init__()
        self._failed = failed
        self._rect = QRectF()
        self.written: list[Written] = []

    def _stand_in(self, box: Box) -> None:
        if (rect := box.padded(-1).rect) != self._rect:
            self.prepareGeometryChange()
            self._rect = rect
        self.update()

    def _touch(self, rect: QRectF) -> None:
        if not (rect := rect & self._rect).isEmpty():  # to Qt, an empty one means everything
            self.update(rect)

    def boundingRect(self) -> QRectF:
        return self._rect

    def paint(self, painter: QPainter, *unused: Any) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        try:
            if not (exposed := strokes.exposed(painter, self._rect)).isEmpty():
                self._paint_in(painter, exposed)
        except Exception as error:  # an exception must not leave Qt's painter open
            self._failed(error)

    def _paint_in(self, painter: QPainter, exposed: QRectF) -> None:
        raise NotImplementedError


class Painted(_Item):
    """An item painted by a function, which returns the text that it wrote."""

    def __init__(self, failed: Callable[[Exception], None]) -> None:
        super().__init__(failed)
        self._paint: Callable[[QPainter], list[Written]] = lambda painter: []
        self._key: object = None

    def show_in(
        self, box: Box, paint: Callable[[QPainter], list[Written]], key: object = None
    ) -> None:
        """With the same key as last time, it looks the same, and is not painted again."""
        if key is None or key != self._key:
            self._paint, self._key = paint, key
            self._stand_in(box)

    def _paint_in(self, painter: QPainter, exposed: QRectF) -> None:
        self.written = self._paint(painter)


class Words(_Item):
    """The headline, or the formula strip."""

    def __init__(self, failed: Callable[[Exception], None]) -> None:
        super().__init__(failed)
        self._texts = Sheet()
        self._ground: tuple[Box, Theme, str] | None = None

    def show_headline(self, theme: Theme, box: Box, words: str) -> None:
        self._show(box, theme, "", fitted_text(theme, words, box, size="headline", bold=True))

    def show_formula(self, theme: Theme, box: Box, rule: str, remark: str) -> None:
        """The rule with its numbers, and a remark under it."""
        first, second = box.inset(14, 1, 10, 4).rows(30, 37, gap=0)
        above = fitted_text(theme, rule, first, size="large", bold=True)
        self._show(box, theme, "panel", above, fitted_text(theme, remark, second, size="normal"))

    def _show(self, box: Box, theme: Theme, fill: str, *texts: Text) -> None:
        self.show()
        if (box, theme, fill) != self._ground:
            self._ground = (box, theme, fill)
            self._stand_in(box)
        self._touch(self._texts.renew(texts, lettered))
        self.written = [text.written for text in texts]

    def _paint_in(self, painter: QPainter, exposed: QRectF) -> None:
        if self._ground and self._ground[2]:
            box, theme, fill = self._ground
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(theme.colour(fill))
            strokes.rounded(painter, box.rect, 6, exposed)
        self._texts.paint(painter, exposed)


class _Drawn(Piece):
    """A shape in its place."""

    def __init__(self, shape: Shape, points: Matrix, rect: QRectF) -> None:
        super().__init__(shape, rect, lambda painter: shape.paint(painter, points))
        self.points = points

    def change_from(self, old: Piece) -> QRectF:
        """A trace that has grown differs only at its end."""
        shape: Shape = self.key
        if (
            shape.joined == "all"
            or len(self.points) <= strokes.SHORT
            or not isinstance(old, _Drawn)
            or shape.data[:_POINT] != old.key.data[:_POINT]
            or old.key._replace(data=shape.data) != shape
        ):
            return super().change_from(old)
        head, tail = common_ends(self.points, old.points)
        parts = [each[head - 1 : len(each) - tail + 1] for each in (self.points, old.points)]
        changed = np.concatenate(parts)
        if shape.joined == "ring" and not (tail and np.isfinite(changed).all()):
            return super().change_from(old)
        return bounds(changed, [0], [shape.reach + 1])[0]


class PlotItem(_Item):
    def __init__(self, plot: Plot, failed: Callable[[Exception], None]) -> None:
        super().__init__(failed)
        self.plot = plot
        self.layered = False  # never for an export, which must not depend on timings
        self._marks, self._ghosts, self._texts, self.ticks = Sheet(), Sheet(), Sheet(), Sheet()
        self._rules: list[QLineF] = []
        self._frame: object = None  # what all of these were made for
        self._wording: tuple[Layout, list[Label], bool] | None = None
        self._captions: list[Text] = []
        self._room, self._outer, self._border = QRectF(), QRectF(), False

    def refresh(self) -> None:
        try:
            self._refresh()
        except Exception as error:
            self._frame = None
            self._failed(error)

    def drop_layers(self) -> None:
        self._marks.drop_layers()

    def _refresh(self) -> None:
        plot, layout = self.plot, self.plot.layout
        room = layout.outer if layout.x is None else plot.box
        frame = (plot.x, plot.y, plot.xticks, plot.yticks, plot.theme, layout.outer, layout.border)
        if (frame, room) != self._frame:
            self._frame, self._wording = (frame, room), None
            self._room, self._outer, self._border = room.rect, layout.outer.rect, layout.border
            self._marks, self._ghosts = Sheet(), Sheet()
            self._rules, numbers = axes_of(plot)
            self.ticks.renew(numbers, lettered)
            self._stand_in(layout.outer)
        ghosts = [] if plot.drawing.hidden else plot.ghosts
        changed = self._marks.renew(plot.marks, self._pieces)
        changed |= self._ghosts.renew(ghosts, self._pieces)
        self._touch(changed & self._room)
        if (wording := (layout, list(plot.labels), bool(ghosts))) != self._wording:
            if not self._wording or layout != self._wording[0]:
                self._captions = captions_of(plot)
            self._wording = wording
            texts, self.written = texts_of(plot, self._captions, room, bool(ghosts))
            self._touch(self._texts.renew(texts, lettered))

    def _pieces(self, marks: list[Mark]) -> list[Piece]:
        """All are placed at one go, since NumPy's cost is mostly by the call."""
        shapes = [mark for mark in marks if isinstance(mark, Shape)]
        points = self.plot.place(np.frombuffer(b"".join([shape.data for shape in shapes])))
        cuts = [0, *accumulate(len(shape.data) // _POINT for shape in shapes)]
        rects = bounds(points, cuts[:-1], [shape.reach + 1 for shape in shapes]) if shapes else []
        drawn = map(_Drawn, shapes, (points[start:end] for start, end in pairwise(cuts)), rects)
        # There is no telling what a function will paint, so its key equals no other.
        return [
            next(drawn) if isinstance(mark, Shape) else Piece(object(), self._room, mark)
            for mark in marks
        ]

    def _paint_in(self, painter: QPainter, exposed: QRectF) -> None:
        theme, room = self.plot.theme, self._room
        if self._border:
            painter.setPen(theme.pen("rule", 1))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            strokes.rounded(painter, self._outer.adjusted(0.5, 0.5, -0.5, -0.5), 6, exposed)
        if room.intersects(exposed):
            with strokes.clipped_to(painter, room):
                if self.layered:
                    self._marks.paint_in_layers(painter, exposed, room)
                else:
                    self._marks.paint(painter, exposed)
                painter.setOpacity(0.35)
                self._ghosts.paint(painter, exposed)
        self._texts.paint(painter, exposed)
        if self._rules and not room.adjusted(1, 0, 0, -1).contains(exposed):
            strokes.hairlines(painter, self._rules, theme.colour("edge"))
            self.ticks.paint(painter, exposed)
