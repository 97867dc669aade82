"""Tiles of the gallery as one mark, which is painted again only when one of them has changed.

NumPy and Qt cost mostly by the call, so each layer is worked out for all the tiles at once.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QPoint, QRectF, Qt
from PySide6.QtGui import QImage, QPainter

from engine.core.arrays import Matrix
from engine.hypotheses.picture import NO_POINTS, Figure, closed, silhouette
from engine.maths.geometry.half_plane import within_box
from engine.topics.shattering.arrangement import Verdict
from gui.canvas import strokes
from gui.canvas.box import Box
from gui.canvas.marks import Shape
from gui.canvas.plot import Plot
from gui.look.theme import Theme

_RADIUS = 4
_OVER = 2  # how far a frame's pen may reach beyond its tile
_Parts = Sequence[Sequence[Matrix]]  # some polygons or lines for each tile


class Flattening(NamedTuple):
    """From the picture's units to canvas units about the middle of a tile."""

    axes: tuple[tuple[float, ...], ...]  # (dimensions, 2)

    def __call__(self, placed: Matrix) -> Matrix:
        return placed @ np.array(self.axes) if len(placed) else NO_POINTS


_ALREADY_FLAT = Flattening(((1, 0), (0, 1)))


class Tile(NamedTuple):
    box: Box  # all are of one size
    verdict: Verdict | None  # without one it is blank

    @property
    def failed(self) -> bool:
        return bool(self.verdict and self.verdict.proof)


def add_tiles(board: Plot, tiles: list[Tile], flat: Flattening) -> None:
    corners = np.array([(box.left, box.top, box.right, box.bottom) for box, _verdict in tiles])
    board.add(Shape(_paint, (tiles, flat), corners.tobytes(), _OVER, "all", board))


def _paint(
    painter: QPainter, theme: Theme, corners: Matrix, tiles: list[Tile], flat: Flattening
) -> None:
    solid = len(flat.axes) > 2
    figures = [verdict.figure if verdict else Figure() for _box, verdict in tiles]
    centres, half = (corners[::2] + corners[1::2]) / 2, (corners[1] - corners[0]) / 2
    rooms = [box.rect.adjusted(0.5, 0.5, -0.5, -0.5) for box, _verdict in tiles]
    blank, lost, veil = (
        theme.colour("panel"),
        theme.tint("impossible"),
        theme.colour("accent", 0.16),
    )
    signs = theme.tint("positive"), theme.tint("negative")

    def joined(parts: _Parts, flat: Flattening) -> tuple[Matrix, Matrix]:
        """All their points about a tile's middle, and that middle for each point."""
        points = flat(np.concatenate([part for each in parts for part in each]))
        middles = centres.repeat([sum(map(len, each)) for each in parts], axis=0)
        return points, middles

    def wash(regions: _Parts, flat: Flattening) -> None:
        if not any(regions):
            return
        points, middles = joined(regions, flat)
        placed, start = points + middles, 0
        with strokes.clipped_to(painter, rooms[0]):
            painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
            painter.setPen(Qt.PenStyle.NoPen)
            for room, figure, own in zip(rooms, figures, regions, strict=True):
                painter.setClipRect(room)
                painter.setBrush(veil if solid else signs[figure.inverted])
                for region in own:
                    painter.drawPolygon(strokes.polygon(placed[start : start + len(region)]))
                    start += len(region)

    def outline(lines: _Parts, flat: Flattening, colour: str, width: float) -> None:
        if not any(lines):
            return
        points, middles = joined(lines, flat)
        lengths = [len(line) for each in lines for line in each]
        first = np.delete(np.arange(len(points)), np.cumsum(lengths) - 1)
        starts, ends = within_box(points[first], points[first + 1], half - 0.75 * width)
        pen = theme.pen(colour, width)
        strokes.segments(painter, starts + middles[first], ends + middles[first], pen)

    for room, tile, figure in zip(rooms, tiles, figures, strict=True):
        if tile.verdict is None or tile.failed:
            painter.fillRect(room, lost if tile.failed else blank)
        elif not solid:
            painter.fillRect(room, signs[not figure.inverted])
    rims = _rims(figures, flat)
    wash([each.regions for each in figures], flat)
    wash(rims, _ALREADY_FLAT)
    look = ("accent", 1) if solid else ("ink", 2)
    outline([[line for line in each.outlines if len(line)] for each in figures], flat, *look)
    outline([list(map(closed, each)) for each in rims], _ALREADY_FLAT, *look)
    for colour, hulls in (
        ("positive", [each.positive for each in figures]),
        ("negative", [each.negative for each in figures]),
    ):
        outline([[closed(hull)] if len(hull) > 1 else [] for hull in hulls], flat, colour, 2)
    _paint_frames(painter, theme, tiles)


def _rims(figures: list[Figure], flat: Flattening) -> _Parts:
    """The outline of each ball in space, as it is seen."""
    rims = iter(silhouette(flat(np.array([each.globe for each in figures if len(each.globe)])), 24))
    return [[next(rims)] if len(each.globe) else [] for each in figures]


def _draw_frame(painter: QPainter, theme: Theme, rect: QRectF, failed: bool) -> None:
    painter.setPen(theme.pen("impossible", 2) if failed else theme.pen("rule", 1))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawRoundedRect(rect, _RADIUS, _RADIUS)


@lru_cache(maxsize=8)
def _stamp(theme: Theme, width: int, height: int, density: float, failed: bool) -> QImage:
    """The frame of a tile of so many pixels."""
    margin = round(_OVER * density)
    image = QImage(
        width + 2 * margin, height + 2 * margin, QImage.Format.Format_ARGB32_Premultiplied
    )
    image.fill(0)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.translate(margin, margin)
        painter.scale(density, density)
        _draw_frame(painter, theme, QRectF(0, 0, width / density, height / density), failed)
    return image


def _paint_frames(painter: QPainter, theme: Theme, tiles: list[Tile]) -> None:
    """Qt is slow to smooth a rounded outline, so where there are pixels it is stamped."""
    if not strokes.raster(painter):
        for tile in tiles:
            _draw_frame(painter, theme, tile.box.rect, tile.failed)
        return
    with strokes.in_pixels(painter) as device:
        density = device.m11()
        margin = QPoint(*[round(_OVER * density)] * 2)
        for tile in tiles:
            pixels = device.mapRect(tile.box.rect).toRect()
            stamp = _stamp(theme, pixels.width(), pixels.height(), density, tile.failed)
            painter.drawImage(pixels.topLeft() - margin, stamp)
