"""A sheet over the window's content, for notes and lists. Unlike a dialog, it stops nothing."""

from PySide6.QtCore import QEvent, QObject, QPoint
from PySide6.QtWidgets import QFrame, QWidget

from gui.tab import Tab
from gui.widgets import button, column, label, row
from gui.workspace import Workspace

_MOVES = (QEvent.Type.Resize, QEvent.Type.Move, QEvent.Type.Show, QEvent.Type.Hide)


class Overlay(QFrame):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.setObjectName("sheet")
        self._workspace = workspace
        self.title = label(role="title")
        self.content = QWidget()
        heading = row(self.title, None, button("Close  Esc", self.dismiss))
        self._column = column(heading, self.content, margin=12)
        self.setLayout(self._column)
        self.hide()
        workspace.installEventFilter(self)
        workspace.built.connect(self._adopt)

    def _adopt(self, tab: Tab) -> None:
        tab.banner.installEventFilter(self)

    def showing(self, title: str) -> bool:
        return self.isVisible() and self.title.text() == title

    def present(self, title: str, content: QWidget) -> None:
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
        if event.type() in _MOVES and self.isVisible():
            self._place()
        return False

    def _place(self) -> None:
        """It ends above any message, which may be the news that a lesson was not saved."""
        room, banner = self._workspace, self._workspace.tab.banner
        bottom = banner.mapTo(room, QPoint()).y() + 6 if banner.text else room.height()
        width = min(room.width() - 24, room.theme.px(860))
        self.setGeometry((room.width() - width) // 2, 12, width, bottom - 24)
