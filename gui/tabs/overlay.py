"""A sheet over the window's content, for notes and lists. Unlike a dialog, it stops nothing."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, QPoint
from PySide6.QtWidgets import QFrame, QWidget

from engine.core.language import _
from gui.look.keys import key_for
from gui.look.widgets import button, column, label, row
from gui.tabs.tab import Tab
from gui.tabs.workspace import Workspace


class Overlay(QFrame):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.setObjectName("sheet")
        self._workspace = workspace
        self.title = label(role="title")
        self.content = QWidget()
        self._sheet = ""  # the id of the one last presented
        self._wide = False
        close = button(_("Close  {key}").format(key=key_for("escape")), self.dismiss)
        heading = row(self.title, None, close)
        self._column = column(heading, self.content, margin=12)
        self.setLayout(self._column)
        self.hide()
        workspace.installEventFilter(self)
        workspace.built.connect(self._adopt)

    def _adopt(self, tab: Tab) -> None:
        tab.banner.changed.connect(self._follow)
        tab.banner_room.installEventFilter(self)

    def toggle(self, sheet: str, title: str, content: Callable[[], QWidget]) -> None:
        """The key that opens a sheet closes it again."""
        if self.isVisible() and sheet == self._sheet:
            self.dismiss()
        else:
            self.present(sheet, title, content())

    def present(self, sheet: str, title: str, content: QWidget, wide: bool = False) -> None:
        self._sheet, self._wide = sheet, wide
        self.content.hide()
        self.content.deleteLater()
        self.title.setText(title)
        self.content = content
        self._column.addWidget(content, 1)
        self._place()
        self.show()
        self.raise_()
        content.setFocus()

    def dismiss(self) -> None:
        self.hide()
        self._workspace.tab.setFocus()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Resize, QEvent.Type.Move):
            self._follow()
        return False

    def _follow(self) -> None:
        if self.isVisible():
            self._place()

    def _place(self) -> None:
        """It keeps clear of a message that stays, such as the news that a lesson was not saved."""
        room, banner = self._workspace, self._workspace.tab.banner
        top, bottom, strip = 0, room.height(), room.tab.banner_room
        stays = banner.waiting or banner.working
        if stays and (room.theme.presenting or room.covered):
            top = strip.mapTo(room, QPoint(0, strip.height())).y() - 6
        elif stays:
            bottom = strip.mapTo(room, QPoint()).y() + 6
        width = min(room.width() - 24, room.theme.px(1600 if self._wide else 860))
        self.setGeometry((room.width() - width) // 2, top + 12, width, bottom - top - 24)
