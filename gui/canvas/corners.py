"""The small buttons in a panel's corner: fill the canvas, come back, and undo a zoom."""

from collections.abc import Callable
from typing import Literal, NamedTuple

import numpy as np
from PySide6.QtGui import QPainter

from engine.core.language import _
from gui.canvas import lettering, strokes
from gui.canvas.box import Box
from gui.canvas.lettering import Written
from gui.canvas.texts import fitted_text
from gui.look.theme import Theme

SIDE = 24.0
_BRACKETS = np.array([[(x, 0.35 * y), (x, y), (0.35 * x, y)] for x in (-1, 1) for y in (-1, 1)])
_SHOW_ALL = _("Show all")


class Corner(NamedTuple):
    look: Literal["enlarge", "shrink", "unzoom"]
    box: Box
    tip: str
    press: Callable[[], object]


def in_corner(box: Box) -> Box:
    return Box(box.right - SIDE - 1, box.top + 1, SIDE, SIDE)


def unzoom_box(plot: Box, theme: Theme) -> Box:
    """At the bottom left, where pyqtgraph has its own."""
    width = lettering.line(_SHOW_ALL, theme.pixels("small"), True).width + 16
    return Box(plot.left + 3, plot.bottom - SIDE - 3, width, SIDE)


def paint_corner(painter: QPainter, theme: Theme, look: str, box: Box) -> list[Written]:
    painter.setPen(theme.pen("accent" if look == "unzoom" else "paper", 1))
    painter.setBrush(theme.colour("accent" if look == "unzoom" else "paper"))
    painter.drawRoundedRect(box.padded(2).rect, 4, 4)
    if look == "unzoom":
        text = fitted_text(theme, _SHOW_ALL, box, "paper", bold=True, align="centre")
        text.paint(painter)
        return [text.written]
    brackets = _BRACKETS if look == "enlarge" else 1.35 * np.sign(_BRACKETS) - _BRACKETS
    strokes.outlines(painter, list(6 * brackets + box.centre), theme.pen("muted", 1.5))
    return []
