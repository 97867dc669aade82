"""The side panel's results. They are painted, since labels would lay the panel out each frame."""

from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QEvent, QRectF
from PySide6.QtGui import QHelpEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from engine.core.language import _
from engine.core.terms import explained
from engine.core.text import plain
from engine.core.topic import AnyTopic
from engine.scenes.frame import Frame, text_of
from gui.canvas import lettering
from gui.canvas.box import Box
from gui.canvas.lettering import Written
from gui.canvas.repaint import Sheet
from gui.canvas.texts import Text, fitted_text, lettered
from gui.look.theme import Theme
from gui.look.widgets import tip

_ROW = 23
_INLINE = 27  # letters that fit a row, with the pinned value beside the present one


class Row(NamedTuple):
    label: str
    value: str
    help: str = ""
    pinned: str = ""  # the pinned run's value


@lru_cache(maxsize=64)
def _texts(row: Row, box: Box, theme: Theme) -> tuple[Text, Text]:
    name = plain(row.label)
    taken = min(lettering.line(name, theme.pixels("small")).width + 1, box.width * 0.75)
    left, right = box._replace(width=taken), box.inset(taken + 6, 0, 0, 0)
    arrow = " → " if row.value else ""
    value = (f"[[muted|{plain(row.pinned)}{arrow}]]" if row.pinned else "") + plain(row.value)
    return (
        fitted_text(theme, name, left, "muted"),
        fitted_text(theme, value, right, "ink", "normal", not row.pinned, "right"),
    )


class Readouts(QWidget):
    def __init__(self, topic: AnyTopic) -> None:
        super().__init__()
        self._topic = topic
        self.setAccessibleName(_("Readouts"))
        self.theme = Theme()
        self.rows: list[Row] = []
        self._texts = Sheet()

    def refresh(self, frame: Frame, pinned: Frame | None, hidden: bool, theme: Theme) -> None:
        before = {each.name: text_of(each) for each in pinned.readouts} if pinned else {}
        rows = []
        for each in frame.readouts:
            if each.label:
                value, old = ("?", "") if hidden else (text_of(each), before.get(each.name, ""))
                if old and len(each.label + old + value) > _INLINE:
                    rows += [
                        Row(each.label, value, each.help),
                        Row(_("Pinned run"), "", pinned=old),
                    ]
                else:
                    rows.append(Row(each.label, value, each.help, old))
        if (rows, theme) != (self.rows, self.theme):
            self.rows, self.theme = rows, theme
            self.setFixedHeight(_ROW * len(rows))
            self.setAccessibleDescription("; ".join(f"{row.label}: {row.value}" for row in rows))
            self._set_text()

    @property
    def written(self) -> list[Written]:
        return [piece.key.written for piece in self._texts.pieces]

    def _set_text(self) -> None:
        texts = [
            text
            for index, row in enumerate(self.rows)
            for text in _texts(row, Box(0, index * _ROW, self.width(), _ROW), self.theme)
        ]
        self.update(self._texts.renew(texts, lettered).toAlignedRect())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._set_text()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            self._texts.paint(painter, QRectF(event.rect()))

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and 0 <= event.y() // _ROW < len(self.rows):
            row = self.rows[event.y() // _ROW]
            meanings = explained(row.label, self._topic.terms, self._topic.symbols)
            lines = (f"{row.label}: {row.value}", row.help, meanings)
            self.setToolTip(tip("\n".join(filter(None, lines))))
        return super().event(event)
