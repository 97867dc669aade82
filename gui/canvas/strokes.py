"""Fast painting of arrays that are already in canvas units.

Pens have widths in canvas units, so lines and points grow with the text in presenter mode, on a
high-density screen and in exports. pyqtgraph's own curve and scatter items keep theirs in device
pixels, which is why these use its array plumbing and symbols and not the items themselves.
"""

import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache

import numpy as np
import pyqtgraph as pg
from numpy.typing import NDArray
from pyqtgraph.graphicsItems.ScatterPlotItem import Symbols
from pyqtgraph.Qt.internals import PrimitiveArray
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QImage,
    QPaintEngine,
    QPainter,
    QPen,
    QPixmap,
    QPolygonF,
    QTransform,
)

from engine.core.arrays import Matrix

SHORT, LONG = 12, 2400  # a curve of up to so many points is one path; from so many, it is thinned
_FEW = 8  # fewer points or lines than this are quicker painted one by one
_FAR = 2e4  # canvas units; points further out are not painted
_CROWD = 3000  # above this many points, those that would cover each other are painted once
_LINES, _FRAGMENTS = PrimitiveArray(QLineF, 4), PrimitiveArray(QPainter.PixmapFragment, 10)
_RASTER, _SMOOTH = QPaintEngine.Type.Raster, QPainter.RenderHint.Antialiasing


def raster(painter: QPainter) -> bool:
    return painter.paintEngine().type() == _RASTER


@contextmanager
def clipped_to(painter: QPainter, rect: QRectF) -> Iterator[None]:
    """Paint inside a rectangle only."""
    outer = painter.clipBoundingRect()
    painter.save()
    painter.setClipRect(rect, Qt.ClipOperation.IntersectClip)
    try:
        yield
    finally:
        painter.restore()
        if not raster(painter):  # Qt's SVG writer does not widen its clip on a restore
            painter.setClipRect(outer)


@contextmanager
def in_pixels(painter: QPainter) -> Iterator[QTransform]:
    """Paint in device pixels, where an image is a plain copy. Gives the way there from units."""
    device = painter.deviceTransform()
    painter.save()
    painter.setWorldTransform(device.inverted()[0], True)
    painter.setRenderHint(_SMOOTH, False)
    try:
        yield device
    finally:
        painter.restore()


def exposed(painter: QPainter, rect: QRectF) -> QRectF:
    """The part of a rectangle that is being painted again.

    An item's `exposedRect` would span what is repainted of all the other items too.
    """
    region = painter.paintEngine().systemClip()
    if region.isEmpty() or not raster(painter):
        return rect
    device = painter.deviceTransform()
    pixels = region.intersected(device.mapRect(rect).toAlignedRect()).boundingRect()
    return device.inverted()[0].mapRect(QRectF(pixels))


def rounded(painter: QPainter, rect: QRectF, radius: float, exposed: QRectF) -> None:
    """With the painter's thin pen and its brush. Qt smooths a whole outline, even out of view."""
    across, down = rect.adjusted(radius, -2, -radius, 2), rect.adjusted(-2, radius, 2, -radius)
    seen = exposed & rect.adjusted(-1, -1, 1, 1)
    if not (across.contains(seen) or down.contains(seen)):
        painter.drawRoundedRect(rect, radius, radius)
        return
    painter.fillRect(rect, painter.brush())
    if not rect.adjusted(1, 1, -1, -1).contains(seen):
        corners = (rect.topLeft(), rect.topRight(), rect.bottomRight(), rect.bottomLeft())
        painter.drawLines([QLineF(corners[at - 1], corners[at]) for at in range(4)])


def hairlines(painter: QPainter, lines: list[QLineF], colour: QColor) -> None:
    """Level and upright lines, sharp, and one pixel wide at any scale."""
    pen = QPen(colour, 1)
    pen.setCosmetic(True)
    painter.setPen(pen)
    painter.setRenderHint(_SMOOTH, False)
    painter.drawLines(lines)
    painter.setRenderHint(_SMOOTH)


def _finite(rows: Matrix) -> Matrix:
    finite = np.isfinite(rows)
    return rows if finite.all() else rows[finite.all(axis=1)]


def polygon(points: Matrix) -> QPolygonF:
    points = _finite(points)
    shape: QPolygonF = pg.functions.create_qpolygonf(len(points))
    if len(points):
        pg.functions.ndarray_from_qpolygonf(shape)[:] = points
    return shape


def segments(painter: QPainter, starts: Matrix, ends: Matrix, pen: QPen) -> None:
    pairs = np.concatenate([starts, ends], axis=1)
    painter.setPen(pen)
    if len(pairs) < _FEW:
        for pair in pairs.tolist():
            if math.isfinite(sum(pair)):
                painter.drawLine(QLineF(*pair))
    elif len(pairs := _finite(pairs)):
        _LINES.resize(len(pairs))
        _LINES.ndarray()[:] = pairs
        painter.drawLines(*_LINES.drawargs())


def _sparse(points: Matrix) -> Matrix:
    """The same line through fewer points: the extremes of each stretch, in order."""
    if len(points) < LONG:
        return points
    stride = len(points) // 600
    heights = points[: len(points) // stride * stride, 1].reshape(-1, stride)
    within = np.sort(np.column_stack([heights.argmin(axis=1), heights.argmax(axis=1)]))
    kept = within + stride * np.arange(len(heights))[:, None]
    return np.take(points, np.concatenate([[0], kept.ravel(), [-1]]), axis=0)


def curve(painter: QPainter, points: Matrix, pen: QPen) -> None:
    """NaN breaks the line. Thick lines go as segments, which Qt paints twenty times faster."""
    points = _sparse(points)
    if len(points) < 2:
        return
    if raster(painter) and pen.style() == Qt.PenStyle.SolidLine and len(points) > SHORT:
        if pen.color().alphaF() * painter.opacity() < 1:  # overlapping ends show in a faint line
            (pen := QPen(pen)).setCapStyle(Qt.PenCapStyle.FlatCap)
        segments(painter, points[:-1], points[1:], pen)
    elif len(points) == 2:
        segments(painter, points[:1], points[1:], pen)
    else:
        painter.strokePath(pg.arrayToQPath(points[:, 0], points[:, 1], connect="finite"), pen)


def arrow(painter: QPainter, tail: QPointF, tip: QPointF, pen: QPen) -> None:
    along = tip - tail
    length = math.hypot(along.x(), along.y())
    if not length > 0.5:
        return
    back = along * (min(length, 6 + 2.4 * pen.widthF()) / length)
    side = QPointF(-back.y(), back.x()) * 0.45
    painter.setPen(pen)
    painter.drawLine(tail, tip - back)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(pen.color())
    painter.drawConvexPolygon(QPolygonF([tip, tip - back + side, tip - back - side]))


def _symbol(painter: QPainter, shape: str, size: float, fill: int, edge: int, width: float) -> None:
    size *= {"o": 1.0, "s": 0.9}.get(shape, 1.2)  # so that all shapes look equally heavy
    painter.scale(size, size)
    painter.setBrush(QColor.fromRgba(fill))
    painter.setPen(QPen(QColor.fromRgba(edge), width / size) if width else Qt.PenStyle.NoPen)
    painter.drawPath(Symbols[shape])


@lru_cache(maxsize=256)
def _sprite(ratio: float, shape: str, size: float, fill: int, edge: int, width: float) -> QPixmap:
    side = math.ceil((size * 1.3 + 2 * width + 2) * ratio)
    image = QImage(side, side, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(0)
    with QPainter(image) as painter:
        painter.setRenderHint(_SMOOTH)
        painter.translate(side / 2, side / 2)
        painter.scale(ratio, ratio)
        _symbol(painter, shape, size, fill, edge, width)
    return QPixmap.fromImage(image)


def dots(
    painter: QPainter,
    points: Matrix,
    shape: str,
    size: float,
    fill: QColor,
    edge: QColor,
    width: float,
) -> None:
    if not np.abs(points).max(initial=0) < _FAR:
        points = points[(np.abs(points) < _FAR).all(axis=1)]
    if len(points) > _CROWD:
        cells = np.round(points / max(1.0, size / 2)).astype(np.int64)
        points = points[np.unique(cells[:, 0] * 100_003 + cells[:, 1], return_index=True)[1]]
    if not len(points) or not size > 0:
        return
    look = (shape, size, fill.rgba(), edge.rgba(), width)
    if not raster(painter):
        for x, y in points.tolist():
            painter.save()
            painter.translate(x, y)
            _symbol(painter, *look)
            painter.restore()
        return
    with in_pixels(painter) as device:
        sprite = _sprite(device.m11(), *look)
        side = sprite.width()
        ratio, left, top = device.m11(), device.dx() - side / 2, device.dy() - side / 2
        if len(points) < _FEW:
            for x, y in points.tolist():
                painter.drawPixmap(round(x * ratio + left), round(y * ratio + top), sprite)
        else:
            _FRAGMENTS.resize(len(points))
            fragments = _FRAGMENTS.ndarray()
            fragments[:, :2] = np.rint(points * ratio + (left, top)) + side / 2
            fragments[:, 2:] = (0, 0, side, side, 1, 1, 0, 1)
            painter.drawPixmapFragments(*_FRAGMENTS.drawargs(), sprite)  # type: ignore[call-arg]


def picture(
    painter: QPainter, cells: NDArray[np.uint8], colours: list[int], corners: Matrix, smooth: bool
) -> None:
    """Paint indexed cells with row 0 and column 0 at the first corner."""
    (x0, y0), (x1, y1) = corners.tolist()
    cells = np.ascontiguousarray(cells[:: 1 if y0 < y1 else -1, :: 1 if x0 < x1 else -1])
    if not cells.size:
        return
    if not smooth and not raster(painter):  # viewers blur small embedded images
        times = max(1, 800 // max(cells.shape))
        cells = cells.repeat(times, axis=0).repeat(times, axis=1)
    indexed = pg.functions.ndarray_to_qimage(cells, QImage.Format.Format_Indexed8)
    indexed.setColorTable(colours)
    painter.save()
    painter.setRenderHint(_SMOOTH, False)
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, smooth)
    painter.setBrush(Qt.GlobalColor.black)  # a PDF's image is as transparent as the last brush
    target = QRectF(QPointF(x0, y0), QPointF(x1, y1)).normalized()
    painter.drawImage(target, indexed.convertToFormat(QImage.Format.Format_RGB32))
    painter.restore()


def outlines(painter: QPainter, lines: Sequence[Matrix], pen: QPen) -> None:
    """Lines that may turn any way, such as contours."""
    if lines:
        starts, ends = ([line[part] for line in lines] for part in (slice(-1), slice(1, None)))
        segments(painter, np.concatenate(starts), np.concatenate(ends), pen)


def wash(painter: QPainter, corners: Matrix) -> None:
    """Fill a polygon with the painter's brush, and a rough edge that an outline hides."""
    painter.setRenderHint(_SMOOTH, False)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.drawPolygon(polygon(corners))
    painter.setRenderHint(_SMOOTH)
