"""Opens the teacher's view on the other display while a lesson is presented, or on request."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction, QScreen
from PySide6.QtWidgets import QWidget

from engine.core.language import _
from gui.tabs.workspace import Workspace
from gui.teaching.presenter import Presenter, fill_display
from gui.teaching.talk import Talk

if TYPE_CHECKING:
    from gui.teaching.console import Console


class TeacherDisplay(QObject):
    """Its notes and answers never share a display with what is being presented."""

    def __init__(
        self, hall: QWidget, workspace: Workspace, talk: Talk, presenter: Presenter
    ) -> None:
        super().__init__(hall)
        self._hall, self._workspace, self._talk, self._presenter = hall, workspace, talk, presenter
        self.commands: Mapping[str, QAction] = {}
        self._console: Console | None = None
        self._wanted: tuple[bool, bool, QScreen | None] = (False, False, None)
        talk.changed.connect(self._follow)
        presenter.moved.connect(self._follow)

    @property
    def console(self) -> "Console | None":
        return self._console if self._console and self._console.isVisible() else None

    def toggle(self) -> None:
        if self.console:
            self.close()
        elif self._presenter.on and not self._presenter.other_display:
            said = _("The teacher's view needs a second display, or the hall would see it too.")
            self._workspace.tab.banner.say(said, calm=True, briefly=True)
        else:
            self._open()

    def close(self) -> None:
        if console := self._console:
            self._console = None
            console.close()
            console.deleteLater()

    def _open(self) -> None:
        from gui.teaching.console import Console

        self.close()
        self._console = console = Console(
            self._hall, self._workspace, self._talk, self._presenter, self.commands
        )
        console.refresh()
        display = self._presenter.other_display
        fill_display(console, display) if display else console.show()
        console.activateWindow()
        console.setFocus()

    def _follow(self) -> None:
        presenter, giving = self._presenter, self._talk.lesson is not None
        if giving and not self._wanted[0]:
            presenter.prefer_projector()
        wanted = (giving, presenter.on, presenter.other_display)
        if wanted != self._wanted:
            self._wanted = wanted
            self._open() if all(wanted) else self.close()
        elif self.console:
            self.console.refresh()
