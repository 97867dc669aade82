"""Opens the sheets. Each is imported when first opened, so that it adds nothing to the start."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from PySide6.QtGui import QAction

from engine.core.language import _
from engine.files.documents import Saved
from engine.scenes.lesson import Lesson
from gui.files.autosave import Autosave
from gui.files.opening import Filing
from gui.files.saving import Saving
from gui.look.theme import Theme
from gui.tabs.overlay import Overlay
from gui.tabs.workspace import Workspace
from gui.teaching.lessons import Teaching
from gui.teaching.teacher_display import TeacherDisplay


@dataclass(frozen=True)
class Sheets:
    overlay: Overlay
    workspace: Workspace
    teaching: Teaching
    filing: Filing
    saving: Saving
    autosave: Autosave
    teacher: TeacherDisplay
    commands: Mapping[str, QAction]

    def lessons(self) -> None:
        """The editor for a teacher who is at work on a lesson, and otherwise all lessons."""
        self.editor() if self.teaching.at_work else self.library()

    def library(self) -> None:
        from gui.teaching.lesson_library import LessonLibrary

        library = LessonLibrary(self.teaching, self.filing, self.overlay.dismiss)
        self.overlay.present("lessons", _("Lessons"), library)

    def editor(self) -> None:
        from gui.teaching.lesson_editor import LessonEditor

        if not self.teaching.editing:
            parts = (self.workspace, self.teaching, self.filing, self.commands)
            editor = LessonEditor(*parts, self.overlay.dismiss)
            self.overlay.present("editor", _("Edit the lesson"), editor, wide=True)

    def edit_given(self) -> None:
        self.teaching.take_over_given()
        self.editor()

    def overview(self) -> None:
        from gui.teaching.overview import Overview

        if (console := self.teacher.console) and isinstance(console.sheet, Overview):
            console.dismiss()
        elif console:
            theme = Theme(self.workspace.theme.dark)
            console.present(Overview(self.teaching.talk, theme, console.dismiss))
        else:
            pages = Overview(self.teaching.talk, self.workspace.theme, self.overlay.dismiss)
            self.overlay.present("overview", _("All pages"), pages, wide=True)

    def earlier(self) -> None:
        from gui.files.earlier import EarlierList

        found = EarlierList(self.workspace, self.autosave, self._bring_back, self.overlay.dismiss)
        self.overlay.present("earlier", _("Earlier work"), found)

    def _bring_back(self, document: Saved | Lesson) -> None:
        if isinstance(document, Lesson):
            self.teaching.take_over(document)
            self.editor()
        else:
            self.workspace.show_scene(document.scene, _("Replaced by earlier work"))

    def finder(self) -> None:
        from gui.window.finder import Finder

        console = self.teacher.console
        finder = Finder(
            self.overlay, self.workspace, self.teaching.talk, (console or self.overlay).dismiss
        )
        console.present(finder) if console else self.overlay.present("find", _("Find"), finder)

    def note(self) -> None:
        from gui.window.help import show_note

        show_note(self.overlay, self.workspace)

    def keys(self, actions: Sequence[QAction]) -> None:
        from gui.window.help import show_keys

        show_keys(self.overlay, self.workspace, actions)

    def log(self) -> None:
        from gui.window.help import show_log

        show_log(self.overlay)

    def about(self) -> None:
        from gui.window.help import show_about

        show_about(self.overlay, self.workspace)
