"""Ctrl+K: type a name, and go there."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QLineEdit, QListWidget, QWidget

from engine.core.language import _
from engine.finding import Found, find, find_pages
from gui.look.widgets import column
from gui.tabs.overlay import Overlay
from gui.tabs.workspace import Workspace
from gui.teaching.talk import Talk
from gui.window.explanation import Explanation
from gui.window.help import show_note


class Finder(QWidget):
    def __init__(
        self, overlay: Overlay, workspace: Workspace, talk: Talk, dismiss: Callable[[], object]
    ) -> None:
        super().__init__()
        self._overlay, self._workspace, self._talk = overlay, workspace, talk
        self._dismiss = dismiss
        self._found: list[Found] = []
        self.query = QLineEdit(placeholderText=_("XOR, break point, Widrow–Hoff, …"))
        self.query.setAccessibleName(_("Find"))
        self.query.setMinimumHeight(workspace.theme.px(32))
        self.query.textChanged.connect(self._search)
        self.query.returnPressed.connect(self._go)
        self.query.installEventFilter(self)
        self.hits = QListWidget()
        self.hits.setAccessibleName(_("Matches"))
        self.hits.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.hits.itemClicked.connect(self._go)
        self.setLayout(column(self.query, self.hits))
        self.setFocusProxy(self.query)
        self._search()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        pressed = isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress
        if (
            pressed
            and isinstance(event, QKeyEvent)
            and event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down)
        ):
            QApplication.sendEvent(self.hits, event)
            return True
        return False

    def _search(self) -> None:
        query, lesson = self.query.text(), self._talk.lesson
        self._found = find_pages(query, lesson.pages if lesson else ()) + find(query)
        self.hits.clear()
        self.hits.addItems([each.text for each in self._found] or [_("Nothing has that name.")])
        self.hits.setCurrentRow(0)

    def _go(self) -> None:
        if not self._found:
            return
        found = self._found[self.hits.currentRow()]
        if found.page is not None:
            self._dismiss()
            self._talk.go_to(found.page)
            return
        tab = self._workspace.show_topic(found.topic_id or self._workspace.topic_id)
        self._dismiss()
        if found.example:
            tab.side.open_example(found.example)
        if found.in_note:
            show_note(self._overlay, self._workspace)
        if found.in_rule and isinstance(sheet := self._overlay.content, Explanation):
            sheet.tabs.setCurrentIndex(1)
