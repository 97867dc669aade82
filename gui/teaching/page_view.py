"""Shows one page of a lesson as a picture, made for the very pixels that it has."""

from PySide6.QtCore import QRectF, QSize, Qt, Signal
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from engine.core.language import _
from engine.scenes.lesson import Beat, Page
from gui.canvas.slide import SLIDE
from gui.tabs.workspace import Workspace
from gui.teaching.page_pictures import Picture, Pictures


class PageView(QWidget):
    """The last picture stays until the next is ready. A `small` one keeps a slide's shape."""

    shown = Signal()

    def __init__(self, workspace: Workspace, small: bool = False) -> None:
        super().__init__()
        self.setAccessibleName(_("Page"))
        self._workspace, self._small = workspace, small
        self._pictures = Pictures(self, workspace.file_jobs.worker, most=4)
        self._pictures.ready.connect(self._fetch)
        self._wanted: tuple[Page, Beat] | None = None
        self._ahead: tuple[Page, Beat, QSize] | None = None
        self.picture: Picture | None = None

    def hasHeightForWidth(self) -> bool:
        return self._small

    def heightForWidth(self, width: int) -> int:
        return width * SLIDE.height() // SLIDE.width()

    def _pixels(self, size: QSize) -> QSize:
        pixels = size * self.devicePixelRatioF()
        return SLIDE.scaled(pixels, Qt.AspectRatioMode.KeepAspectRatio) if self._small else pixels

    def show_page(self, page: Page, beat: Beat) -> None:
        self._wanted = (page, beat)
        self.update()

    def clear(self) -> None:
        self._wanted = self.picture = None
        self.update()

    def prepare(self, page: Page, beat: Beat, size: QSize) -> None:
        """Make the picture that will be wanted next, at the size that it will then have."""
        self._ahead = (page, beat, self._pixels(size))
        self._fetch()

    def _fetch(self) -> None:
        dark = self._workspace.theme.dark
        if self._wanted and self.isVisible():
            found = self._pictures.get(*self._wanted, self._pixels(self.size()), dark, urgent=True)
            if found and found is not self.picture:
                self.picture = found
                self.setAccessibleDescription(
                    "\n".join(each.text for each in found.painted.written)
                )
                self.update()
                self.shown.emit()
        if self._ahead and self._pictures.get(*self._ahead, dark):
            self._ahead = None

    def paintEvent(self, event: QPaintEvent) -> None:
        self._fetch()
        with QPainter(self) as painter:
            if not self._small:
                painter.fillRect(self.rect(), self._workspace.theme.colour("paper"))
            if self.picture:
                image, ratio = self.picture.image, self.devicePixelRatioF()
                size = image.size().scaled(self.size() * ratio, Qt.AspectRatioMode.KeepAspectRatio)
                left = (round(self.width() * ratio) - size.width()) // 2
                place = QRectF(left / ratio, 0, size.width() / ratio, size.height() / ratio)
                painter.drawImage(place, image)
                if self._small:
                    painter.setPen(self._workspace.theme.pen("edge", 1))
                    painter.drawRect(place.adjusted(0, 0, -1, -1))
