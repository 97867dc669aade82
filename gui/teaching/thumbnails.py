"""A lesson's pages as small pictures, each before its answer."""

from dataclasses import replace

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QRect, QSignalBlocker, QSize, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QListWidget, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from engine.core.language import _
from engine.scenes.lesson import Beat, Page
from gui.canvas.slide import SLIDE
from gui.look.theme import Theme
from gui.look.widgets import KeepsKeys
from gui.teaching.page_pictures import Pictures

_Index = QModelIndex | QPersistentModelIndex
_EDGE = 6


class _Tile(QStyledItemDelegate):
    """Only the pages in view are painted, so only their pictures are ever made."""

    def __init__(self, view: "Thumbnails") -> None:
        super().__init__(view)
        self._view = view

    def sizeHint(self, option: QStyleOptionViewItem, index: _Index) -> QSize:
        return self._view.iconSize() + QSize(2 * _EDGE, 2 * _EDGE + option.fontMetrics.height())

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: _Index) -> None:
        view, rect = self._view, option.rect
        chosen = bool(option.state & QStyle.StateFlag.State_Selected)
        painter.fillRect(rect, view.theme.colour("accent" if chosen else "paper"))
        frame = QRect(rect.x() + _EDGE, rect.y() + _EDGE, *view.iconSize().toTuple())
        painter.fillRect(frame.adjusted(-1, -1, 1, 1), view.theme.colour("rule"))
        page, size = (
            replace(view.pages[index.row()], notes=""),
            frame.size() * view.devicePixelRatioF(),
        )
        if picture := view.pictures.get(page, Beat(0, "question"), size, view.theme.dark):
            painter.drawImage(frame, picture.image)
        under = QRect(
            frame.left(), frame.bottom() + 2, frame.width(), rect.bottom() - frame.bottom() - 2
        )
        name = option.fontMetrics.elidedText(
            index.data(), Qt.TextElideMode.ElideRight, frame.width()
        )
        painter.setPen(view.theme.colour("paper" if chosen else "ink"))
        painter.drawText(under, Qt.AlignmentFlag.AlignVCenter, name)


class Thumbnails(QListWidget):
    def __init__(self, pictures: Pictures, theme: Theme, width: int) -> None:
        super().__init__()
        self.pictures, self.theme = pictures, theme
        self.pages: tuple[Page, ...] = ()
        self.setAccessibleName(_("Pages"))
        self.setIconSize(SLIDE.scaled(width, width, Qt.AspectRatioMode.KeepAspectRatio))
        self.setItemDelegate(_Tile(self))
        self.setUniformItemSizes(True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        pictures.ready.connect(self._repaint)
        KeepsKeys(self)

    def _repaint(self) -> None:
        self.viewport().update()

    def show_pages(self, pages: tuple[Page, ...], current: int) -> None:
        """Its rows are kept, so that it stays scrolled where it was."""
        self.pages = pages
        with QSignalBlocker(self):
            while self.count() > len(pages):
                self.takeItem(self.count() - 1)
            self.addItems([""] * (len(pages) - self.count()))
            for number, page in enumerate(pages):
                self.item(number).setText(f"{number + 1}. {page.heading(page.hidden)}")
            self.setCurrentRow(current)
        self._repaint()
