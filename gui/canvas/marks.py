"""What a view can draw. Positions are in data units; widths and sizes are in canvas units."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter

from engine.core.arrays import Matrix
from engine.core.points import Span
from gui.canvas import strokes
from gui.canvas.axes import Axis, placed
from gui.canvas.box import Box
from gui.canvas.lettering import Align, line
from gui.look.theme import DOT, LINE, THIN, Size, Theme, class_colour, class_shape

_Stroke = Callable[..., None]  # it takes a painter, a theme, points in canvas units and a look
Side = Literal["centre", "left", "right", "above", "below"]


@dataclass
class Pass:
    """One run of a view's `draw`: which of its marks are kept."""

    hidden: bool = False  # the class is guessing
    watching: bool = False  # even so, it is shown the run, but none of its words and numbers
    ghost: bool = False  # it draws the pinned run
    in_answer: bool = False
    in_pinnable: bool = False

    @property
    def keeps(self) -> bool:
        return self.in_pinnable if self.ghost else self.watching or self.keeps_words

    @property
    def keeps_words(self) -> bool:
        return not (self.ghost or (self.hidden and self.in_answer))


class Shape(NamedTuple):
    """A mark as a value, so that the next frame can tell whether it has changed."""

    stroke: _Stroke
    look: tuple[Any, ...]
    data: bytes  # its points
    reach: float  # how far from them it paints, in canvas units
    # A point affects only the picture between its neighbours, in a chain or a ring; or all of it.
    joined: Literal["chain", "ring", "all"]
    plot: "Marks"

    def paint(self, painter: QPainter, points: Matrix) -> None:
        rough = self.plot.hurried and self.stroke in (_curve, _segments, _rect)
        if rough:  # at a quarter of the cost
            painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        self.stroke(painter, self.plot.theme, points, *self.look)
        if rough:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)


Mark = Shape | Callable[[QPainter], None]


class Label(NamedTuple):
    markup: str
    at: tuple[float, float] | Box
    colour: str
    size: Size
    bold: bool
    side: Side | Align
    gap: float = 0


@cache
def _washes(theme: Theme) -> list[int]:
    return [theme.tint(class_colour(label), 0.2).rgb() for label in range(10)]


@cache
def _shades(theme: Theme, negative: str, positive: str, strength: float) -> list[int]:
    levels = np.linspace(-1, 1, 255).tolist()
    return [theme.tint(positive if v > 0 else negative, abs(v) * strength).rgb() for v in levels]


def _curve(painter: QPainter, theme: Theme, points: Matrix, *pen: Any) -> None:
    strokes.curve(painter, points, theme.pen(*pen))


def _segments(painter: QPainter, theme: Theme, ends: Matrix, *pen: Any) -> None:
    strokes.segments(painter, ends[::2], ends[1::2], theme.pen(*pen))


def _arrow(painter: QPainter, theme: Theme, ends: Matrix, *pen: Any) -> None:
    tail, tip = ends.tolist()
    strokes.arrow(painter, QPointF(*tail), QPointF(*tip), theme.pen(*pen))


def _dots(
    painter: QPainter,
    theme: Theme,
    points: Matrix,
    shape: str,
    size: float,
    fill: tuple[str, float],
    rim: tuple[str, float],
    width: float,
) -> None:
    strokes.dots(painter, points, shape, size, theme.colour(*fill), theme.colour(*rim), width)


def _area(
    painter: QPainter, theme: Theme, corners: Matrix, colour: str, alpha: float, edge: float
) -> None:
    painter.setPen(theme.pen(colour, edge) if edge else Qt.PenStyle.NoPen)
    painter.setBrush(theme.colour(colour, alpha))
    # A wash needs no smooth edge, and a jagged one with many corners is slow to smooth.
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, bool(edge) or alpha > 0.5)
    painter.drawPolygon(strokes.polygon(corners))
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)


def _rect(
    painter: QPainter,
    theme: Theme,
    corners: Matrix,
    fill: str,
    alpha: float,
    edge: str,
    width: float,
    radius: float,
) -> None:
    first, last = corners.tolist()
    rect = QRectF(QPointF(*first), QPointF(*last)).normalized()
    painter.setPen(theme.pen(edge, width) if edge else Qt.PenStyle.NoPen)
    painter.setBrush(theme.colour(fill, alpha) if fill else Qt.BrushStyle.NoBrush)
    if rect.isValid():
        painter.drawRoundedRect(rect, radius, radius)


def _bars(painter: QPainter, theme: Theme, corners: Matrix, colour: str, alpha: float) -> None:
    first, last, fill = corners[::2], corners[1::2], theme.colour(colour, alpha)
    rects = np.hstack([np.minimum(first, last), np.abs(last - first)])
    for rect in rects[rects[:, 3] > 0.05].tolist():
        painter.fillRect(QRectF(*rect), fill)


def _picture(
    painter: QPainter,
    theme: Theme,
    corners: Matrix,
    cells: bytes,
    shape: tuple[int, ...],
    colours: list[int],
    smooth: bool,
) -> None:
    indices = np.frombuffer(cells, np.uint8).reshape(shape)
    strokes.picture(painter, indices, colours, corners, smooth)


class Marks:
    """A list of marks that is made afresh for each frame, and the axes that place them."""

    def __init__(self, theme: Theme, drawing: Pass) -> None:
        self.theme, self.drawing = theme, drawing
        self.x = self.y = Axis(0, 1, 0, 1)
        self.marks: list[Mark] = []
        self.labels: list[Label] = []
        self.hurried = False  # it moves fast, on pixels too small to see

    @property
    def box(self) -> Box:
        """The drawing area, inside any axes and captions."""
        top = min(self.y.start, self.y.end)
        return Box(self.x.start, top, self.x.length, self.y.length)

    def place(self, points: ArrayLike) -> Matrix:
        """Points in data units as canvas positions: (n, 2)."""
        return placed(np.asarray(points, dtype=float).reshape(-1, 2), self.x, self.y)

    def add(self, mark: Mark) -> None:
        """Any painting, in canvas units. It makes each frame paint the whole plot again."""
        if self.drawing.keeps:
            self.marks.append(mark)

    def _shape(
        self,
        stroke: _Stroke,
        look: tuple[Any, ...],
        points: ArrayLike,
        reach: float = 0,
        joined: Literal["chain", "ring", "all"] = "all",
    ) -> None:
        if self.drawing.keeps:
            data = np.asarray(points, dtype=float).tobytes()
            self.marks.append(Shape(stroke, look, data, float(reach), joined, self))

    def curve(
        self,
        xs: ArrayLike,
        ys: ArrayLike,
        colour: str = "accent",
        *,
        width: float = LINE,
        dashed: bool = False,
        alpha: float = 1,
        label: str = "",
    ) -> None:
        """A line through points, broken at NaN, with a label at its last point in view."""
        points = np.array([xs, ys], float).T
        local = strokes.SHORT < len(points) < strokes.LONG and not dashed
        pen = (colour, width, dashed, alpha)
        self._shape(_curve, pen, points, width, "chain" if local else "all")
        if label:
            (xs, ys), x, y = points.T, self.x, self.y
            seen = points[(xs >= x.low) & (xs <= x.high) & (ys >= y.low) & (ys <= y.high)]
            if len(seen):
                needed = line(label, self.theme.pixels("small"), True).width + 10
                ended = points[-1, 0] > points[0, 0] and (seen[-1] == points[-1]).all()
                beside = ended and self.place(seen[-1])[0, 0] + needed < self.box.right
                side: Side = "right" if beside else "above"
                self.text(label, seen[-1], colour, side=side, gap=6 if beside else 3, bold=True)

    def segments(
        self,
        starts: ArrayLike,
        ends: ArrayLike,
        colour: str = "ink",
        *,
        width: float = LINE,
        dashed: bool = False,
        alpha: float = 1,
    ) -> None:
        """Straight lines from each start to its end. One start may serve all the ends."""
        first, last = np.asarray(starts).reshape(-1, 2), np.asarray(ends).reshape(-1, 2)
        pairs = np.empty((len(last) if len(first) == 1 else len(first), 2, 2))
        pairs[:, 0], pairs[:, 1] = first, last
        pen = (colour, width, dashed, alpha)
        self._shape(_segments, pen, pairs, width, "all" if dashed else "chain")

    def level(self, y: float, colour: str = "theory", label: str = "", dashed: bool = True) -> None:
        """A horizontal guide, labelled at its left end."""
        self.curve(self.x.span[::-1], [y, y], colour, width=2, dashed=dashed, label=label)

    def upright(
        self, x: float, colour: str = "theory", label: str = "", dashed: bool = True
    ) -> None:
        """A vertical guide, labelled at its top."""
        self.curve([x, x], self.y.span, colour, width=2, dashed=dashed)
        if label and self.x.low <= x <= self.x.high:
            self.text(label, (x, self.y.high), colour, side="right", gap=3, bold=True)

    def arrow(
        self,
        tail: ArrayLike,
        tip: ArrayLike,
        colour: str = "ink",
        *,
        width: float = LINE,
        dashed: bool = False,
        alpha: float = 1,
    ) -> None:
        self._shape(_arrow, (colour, width, dashed, alpha), np.array([tail, tip]), 3 + 1.5 * width)

    def dots(
        self,
        points: ArrayLike,
        colour: str = "ink",
        *,
        shape: str = "o",
        size: float = DOT,
        alpha: float = 1,
        edge: str = "paper",
    ) -> None:
        """Filled points. Shapes are pyqtgraph's: o, s, t1, d, t, +, x, star."""
        width = 2.0 if edge != "paper" else 1.0 if size >= 7 else 0.0
        look = (shape, size, (colour, alpha), (edge, alpha), width)
        self._shape(_dots, look, points, size + width + 1, "chain")

    def rings(
        self, points: ArrayLike, colour: str = "ink", *, size: float = DOT + 10, width: float = LINE
    ) -> None:
        """Open circles, to pick points out."""
        look = ("o", size, (colour, 0), (colour, 1), width)
        self._shape(_dots, look, points, size + width + 1, "chain")

    def classes(
        self, points: ArrayLike, labels: ArrayLike, *, size: float = 0, alpha: float = 1
    ) -> None:
        """Points in the shape and colour of their classes, smaller where there are many."""
        array, which = np.asarray(points), np.asarray(labels, dtype=np.intp)
        for label in np.flatnonzero(np.bincount(which)).tolist():
            self.dots(
                array[which == label],
                class_colour(label),
                shape=class_shape(label),
                size=size or dot_size(len(which)),
                alpha=alpha,
            )

    def area(self, points: ArrayLike, colour: str, *, alpha: float = 0.16, edge: float = 0) -> None:
        """A filled polygon, with an outline of width `edge`."""
        self._shape(_area, (colour, alpha, edge), points, edge, "ring")

    def band(
        self, xs: ArrayLike, low: ArrayLike, high: ArrayLike, colour: str, *, alpha: float = 0.18
    ) -> None:
        """The area between two curves."""
        x, under, over = np.broadcast_arrays(xs, low, high)
        outline = np.vstack([np.column_stack([x, under]), np.column_stack([x, over])[::-1]])
        self.area(outline, colour, alpha=alpha)

    def rect(
        self,
        x: Span,
        y: Span,
        fill: str = "",
        *,
        alpha: float = 1,
        edge: str = "",
        width: float = THIN,
        radius: float = 0,
    ) -> None:
        corners = (x[0], y[0], x[1], y[1])
        self._shape(_rect, (fill, alpha, edge, width, radius), corners, width)

    def bars(
        self,
        centres: ArrayLike,
        heights: ArrayLike,
        width: float,
        colour: str = "accent",
        *,
        base: ArrayLike = 0,
        alpha: float = 1,
    ) -> None:
        """Upright bars from `base` to `heights`; here `width` is in data units."""
        x, top, foot = np.broadcast_arrays(np.asarray(centres, float), heights, base)
        corners = np.column_stack([x - width / 2, top, x + width / 2, foot])
        self._shape(_bars, (colour, alpha), corners, joined="chain")

    def heat(
        self,
        values: ArrayLike,
        x: Span,
        y: Span,
        *,
        limit: float = 1,
        strength: float = 1,
        smooth: bool = False,
        colours: tuple[str, str] = ("negative", "positive"),
    ) -> None:
        """A matrix from −limit to +limit, with paper for 0. Row 0 lies at y[0]."""
        with np.errstate(all="ignore"):
            shares = np.asarray(values, dtype=np.float32) / np.float32(limit or 1)
        shares[np.isnan(shares)] = 0
        cells = (np.clip(shares, -1, 1) * 127 + 127.5).astype(np.uint8)
        look = (cells.tobytes(), cells.shape, _shades(self.theme, *colours, strength), smooth)
        self._shape(_picture, look, (x[0], y[0], x[1], y[1]))

    def regions(self, labels: ArrayLike, x: Span, y: Span) -> None:
        """A wash of each cell's class. Row 0 lies at y[0]."""
        cells = np.asarray(labels).astype(np.uint8, copy=False)
        look = (cells.tobytes(), cells.shape, _washes(self.theme), False)
        self._shape(_picture, look, (x[0], y[0], x[1], y[1]))

    def text(
        self,
        markup: str,
        at: ArrayLike,
        colour: str = "ink",
        *,
        side: Side = "centre",
        gap: float = 10,
        size: Size = "small",
        bold: bool = False,
    ) -> None:
        """A label beside a point. It is kept in view, and steps aside for earlier labels."""
        if self.drawing.keeps_words:
            x, y = np.asarray(at, dtype=float).ravel()[:2].tolist()
            self.labels.append(Label(markup, (x, y), colour, size, bold, side, gap))

    def caption(
        self,
        markup: str,
        box: Box,
        colour: str = "ink",
        *,
        align: Align = "centre",
        size: Size = "small",
        bold: bool = False,
    ) -> None:
        """Text that is wrapped or shrunk to fill a box, given in canvas units."""
        if self.drawing.keeps_words:
            self.labels.append(Label(markup, box, colour, size, bold, align))


def dot_size(points: int) -> float:
    return DOT + 5 if points <= 12 else DOT if points <= 250 else 9 if points <= 1500 else 5
