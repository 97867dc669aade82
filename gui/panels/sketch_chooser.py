"""A chooser whose entries stand under headings, each with a small picture."""

from collections.abc import Sequence
from itertools import groupby

from PySide6.QtCore import QPointF, QSize, Qt
from PySide6.QtGui import (
    QIcon,
    QPainter,
    QPainterPath,
    QPen,
    QPixmap,
    QPolygonF,
    QStandardItemModel,
)

from engine.core.arrays import Matrix
from engine.core.params import Knob
from gui.look.theme import Theme
from gui.look.widgets import Chooser

_PIXELS = 64


def _icon(polygons: Sequence[Matrix]) -> QIcon:
    picture, path, theme = QPixmap(_PIXELS, _PIXELS), QPainterPath(), Theme()
    picture.fill(theme.tint("negative"))
    for corners in polygons:
        placed = (corners * (1, -1) + 1) * _PIXELS / 2
        path.addPolygon(QPolygonF([QPointF(x, y) for x, y in placed.tolist()]))
        path.closeSubpath()
    with QPainter(picture) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(theme.colour("ink"), 2))
        painter.setBrush(theme.tint("positive", 0.7))
        painter.drawPath(path)
    return QIcon(picture)


class SketchChooser(Chooser):
    """A picture is drawn when it is first seen, for a quick start."""

    def __init__(self, knob: Knob) -> None:
        super().__init__(knob.label)
        self._unsketched = dict(knob.sketches)
        self.setMaxVisibleItems(30)
        self.setModel(model := QStandardItemModel(self))
        for heading, names in groupby(knob.choices, knob.groups.__getitem__):
            self.addItem(heading)
            item = model.item(self.count() - 1)
            item.setFlags(Qt.ItemFlag.NoItemFlags)
            (font := item.font()).setBold(True)
            item.setFont(font)
            for name in names:
                self.addItem(knob.choices[name], name)
        self.setIconSize(QSize(18, 18))

    def _sketch(self, name: str) -> None:
        if name in self._unsketched:
            self.setItemIcon(self.findData(name), _icon(self._unsketched.pop(name)))

    def show_value(self, key: object) -> None:
        self._sketch(str(key))
        super().show_value(key)

    def showPopup(self) -> None:
        for name in list(self._unsketched):
            self._sketch(name)
        super().showPopup()
