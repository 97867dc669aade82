"""Places a plot's words: the numbers on its axes, its captions, and labels that step aside."""

from typing import cast

from PySide6.QtCore import QLineF

from engine.core.language import _
from gui.canvas import lettering
from gui.canvas.box import Box
from gui.canvas.corners import SIDE
from gui.canvas.lettering import Align, Written
from gui.canvas.marks import Label
from gui.canvas.plot import CAPTION, Plot
from gui.canvas.texts import Text, fitted_text
from gui.look.theme import Theme

_TICK = 4.0
_SIDES = {"centre": (0, 0), "left": (-1, 0), "right": (1, 0), "above": (0, -1), "below": (0, 1)}


def axes_of(plot: Plot) -> tuple[list[QLineF], list[Text]]:
    """Their lines and numbers. pyqtgraph's axes would be replayed whenever a mark touched them."""
    theme, box, pixels = plot.theme, plot.box, plot.theme.pixels("small")
    lines, texts = [], []
    for tick, words in plot.xticks:
        x, text = float(plot.x.position(tick)), lettering.verbatim(words, pixels)
        if text.width / 2 + 1 <= min(x - plot.layout.outer.left, plot.layout.outer.right - x):
            lines.append(QLineF(x, box.bottom, x, box.bottom + _TICK))
            under = Box(x, box.bottom + _TICK + 1, 0, text.height)
            texts.append(Text(text, theme, under, "muted", "centre"))
    for tick, words in plot.yticks:
        y, text = float(plot.y.position(tick)), lettering.verbatim(words, pixels)
        lines.append(QLineF(box.left - _TICK, y, box.left, y))
        texts.append(Text(text, theme, Box(box.left - _TICK - 2, y, 0, 0), "muted", "right"))
    if plot.xticks:
        lines.append(QLineF(box.left, box.bottom, box.right, box.bottom))
    if plot.yticks:
        lines.append(QLineF(box.left, box.top, box.left, box.bottom))
    return lines, texts


def texts_of(
    plot: Plot, captions: list[Text], room: Box, pinned: bool
) -> tuple[list[Text], list[Written]]:
    texts = list(captions)
    written = [text.written for text in texts]
    labels = sorted(plot.labels, key=lambda label: not isinstance(label.at, Box))
    if pinned:
        corner = (plot.x.high, plot.y.value(plot.box.top))
        labels.append(Label(_("faint: pinned run"), corner, "muted", "small", False, "left"))
    points = [label.at for label in labels if not isinstance(label.at, Box)]
    anchors = iter(plot.place(points).tolist() if points else ())
    for label in labels:
        if isinstance(label.at, Box):
            look = (label.colour, label.size, label.bold, cast(Align, label.side))
            text = fitted_text(plot.theme, label.markup, label.at, *look)
        elif room.padded(-2).holds(*(anchor := next(anchors))):
            text = _label(plot.theme, label, anchor, room, written)
        else:
            continue
        texts.append(text)
        written.append(text.written)
    return texts, written


def captions_of(plot: Plot) -> list[Text]:
    theme, layout, box = plot.theme, plot.layout, plot.box
    inner, line = layout.outer.inset(8, 3, 8, 3), theme.pixels("small") + 4
    foot = inner.bottom - plot.foot_height()
    texts = []
    if layout.title:
        top = inner._replace(height=CAPTION).inset(0, 0, (SIDE - 6) * layout.cornered, 0)
        texts.append(fitted_text(theme, layout.title, top, bold=True))
    if layout.foot:
        under = inner._replace(top=foot, height=plot.foot_height())
        texts.append(fitted_text(theme, layout.foot, under, "muted", align="centre"))
    if layout.xlabel:
        under = Box(box.left, foot - line - (1 if layout.foot else 3), box.width, line)
        texts.append(fitted_text(theme, plot.xlabel, under, align="centre"))
    if layout.ylabel:
        top_edge = inner.top + (CAPTION if layout.title else 0)
        name = lettering.fitted(plot.ylabel, theme, "small", False, foot - top_edge, line)
        bottom = min(foot, max(box.centre[1], top_edge + name.width / 2) + name.width / 2)
        beside = Box(inner.left - 2, bottom - name.width, line, name.width)
        texts.append(Text(name, theme, beside, upright=True))
    return texts


def _label(
    theme: Theme, label: Label, anchor: list[float], room: Box, taken: list[Written]
) -> Text:
    text = lettering.line(label.markup, theme.pixels(label.size), label.bold)
    if text.width > room.width - 4:
        text = lettering.fitted(label.markup, theme, label.size, label.bold, room.width - 4, 40)
    across, down = _SIDES[label.side]
    free = float(across * (room.x[across > 0] - anchor[0]) - label.gap - 2)
    if across and text.width > free > text.width / 2:  # wrapped, it need not cover its point
        wrapped = lettering.fitted(label.markup, theme, label.size, label.bold, free, 44)
        text = text if wrapped.cut else wrapped
    width, height = text.width, text.height
    left = anchor[0] - width / 2 + across * (width / 2 + label.gap)
    top = anchor[1] - height / 2 + down * (height / 2 + label.gap)
    left = max(room.left + 2, min(left, room.right - width - 2))
    beside = label.side != "centre"
    for shift in (0, 1, -1, 2, -2, 3, -3, 4, -4, 5, -5, 6, -6) if beside else (0,):
        moved = max(room.top, min(top + shift * 0.55 * height, room.bottom - height))
        box = Box(float(left), float(moved), width, height)
        inner = box.padded(1).rect
        if not (beside and any(inner.intersects(other.rect) for other in taken)):
            break
    return Text(text, theme, box, label.colour, "centre", backed=beside)
