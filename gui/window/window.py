"""The main window, which joins the tabs to files, lessons, presenting and help."""

from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QMargins
from PySide6.QtGui import QAction, QCloseEvent, QDragEnterEvent, QDropEvent, QResizeEvent
from PySide6.QtWidgets import QApplication, QLineEdit, QMainWindow, QPlainTextEdit

from engine import catalog
from engine.core.language import _
from engine.scenes.lesson import Lesson
from gui.files.autosave import Autosave
from gui.files.opening import Filing
from gui.files.quitting import may_quit
from gui.files.saving import Saving
from gui.home import setting, settings
from gui.look.keys import key_for
from gui.look.style import palette, style_sheet
from gui.look.theme import Theme
from gui.look.widgets import button
from gui.tabs.overlay import Overlay
from gui.tabs.tab import Tab
from gui.tabs.workspace import Workspace
from gui.teaching.lessons import Teaching
from gui.teaching.page_number import PageNumber
from gui.teaching.pen import Pen
from gui.teaching.presenter import Presenter
from gui.teaching.talk import TURNS
from gui.teaching.teacher_display import TeacherDisplay
from gui.window.menus import Reach, build_menus, enable_commands, name_command
from gui.window.sheets import Sheets

_TITLE_BAR = 40  # allowed for, since the frame has no size until the window is shown


class Window(QMainWindow):
    def __init__(self, topic_id: str | None = None) -> None:
        super().__init__()
        self.setAcceptDrops(True)
        self.setMinimumSize(640, 480)
        self.resize(1280, 720)
        self.autosave = Autosave(self)
        self.workspace = workspace = Workspace(Theme(), self.autosave.scene)
        self.setCentralWidget(workspace)
        self.overlay = Overlay(workspace)
        self.teaching = Teaching(workspace, self.autosave)
        self.filing = Filing(workspace, self.teaching)
        self.saving = Saving(workspace, self.teaching, self.filing, self.autosave)
        self._closed = False
        self.pen = Pen(self, workspace)
        self.teaching.talk.turned.connect(self.pen.wipe)
        self.presenter = Presenter(self, workspace, talk := self.teaching.talk, self.set_theme)
        self.page_number = PageNumber(self, talk)
        self.teacher = TeacherDisplay(self, workspace, talk, self.presenter)
        self.commands: dict[str, QAction] = {}
        self.teacher.commands = self.commands
        self.sheets = sheets = Sheets(
            self.overlay,
            workspace,
            self.teaching,
            self.filing,
            self.saving,
            self.autosave,
            self.teacher,
            self.commands,
        )
        reach = Reach(self, sheets, self.presenter, self.pen, self.toggle_dark, self.escape)
        self.commands |= build_menus(reach)
        for name, text in (("find", _("Find")), ("lessons", _("Lessons"))):
            workspace.corner.addWidget(button(text, self.commands[name].trigger, key_for(name)))
        present = _("Present  {key}").format(key=key_for("present"))
        workspace.corner.addWidget(button(present, self.presenter.toggle))
        for place, (name, text) in enumerate(TURNS.items()):
            link = button(text, self.commands[name].trigger, key_for(name), "link")
            workspace.lesson_links.insertWidget(place, link)
        workspace.built.connect(self._adopt)
        workspace.switched.connect(self._switched)
        self.teaching.changed.connect(self._follow_lesson)
        self.teaching.editor_wanted.connect(sheets.editor)
        workspace.earlier_wanted.connect(self.commands["earlier"].trigger)
        self.autosave.watch(workspace)
        self.set_theme(Theme(dark=setting("theme") == "dark"))
        workspace.show_topic(topic_id or self.autosave.topic_id() or catalog.FIRST_TOPIC)
        if topic_id is None:
            self.filing.offer_to_resume()

    def show_whole(self) -> None:
        """Open maximised on a display so small that the Play row would hang off its foot."""
        room = self.screen().availableGeometry()
        if room.width() < self.width() or room.height() < self.height() + _TITLE_BAR:
            most = room.size().shrunkBy(QMargins(0, _TITLE_BAR, 0, 0))
            self.setMinimumSize(self.minimumSize().boundedTo(most))
            # The size that it returns to, and keeps if no window manager will maximise it.
            self.resize(self.size().boundedTo(most))
            self.showMaximized()
        else:
            self.show()

    def set_theme(self, theme: Theme) -> None:
        QApplication.setPalette(palette(theme))
        self.setStyleSheet(style_sheet(theme))
        self.menuBar().setVisible(not theme.presenting)
        self.commands["dark"].setChecked(theme.dark)
        self.workspace.set_theme(theme)
        self.pen.refresh()

    def toggle_dark(self) -> None:
        theme = self.workspace.theme
        settings().setValue("theme", "light" if theme.dark else "dark")
        self.set_theme(replace(theme, dark=not theme.dark))

    def escape(self) -> None:
        """Leave the innermost thing. A lesson is not one: Esc is pressed too easily."""
        if self.presenter.blanked:
            self.presenter.toggle_blank()
        elif self.page_number.typing:
            self.page_number.cancel()
        elif (console := self.teacher.console) and console.sheet:
            console.dismiss()
        elif self.pen.held:
            self.pen.toggle()
        elif self.overlay.isVisible():
            self.overlay.dismiss()
        elif self.workspace.tab.controls.keyed:
            self.workspace.tab.controls.put_away()
        elif isinstance(self.focusWidget(), QLineEdit | QPlainTextEdit):
            self.workspace.tab.setFocus()
        elif self.workspace.tab.stage.panels.focus and not self.workspace.covered:
            self.workspace.tab.stage.panels.set_focus(None)
        elif self.workspace.tab.banner.text and not self.workspace.tab.banner.working:
            self.workspace.tab.banner.hide()
        elif self.workspace.theme.presenting:
            self.presenter.toggle()
        elif self.workspace.tab.data_open:
            self.workspace.tab.show_data(False)

    def _adopt(self, tab: Tab) -> None:
        tab.side.explain.connect(self.commands["explain"].trigger)
        tab.bar.commands = [self.commands["pen"], self.commands["wipe"]]
        tab.open_file.connect(self.commands["open"].trigger)
        tab.listen.connect(self.commands["sound"].trigger)
        tab.session.changed.connect(self._entitle)

    def _switched(self) -> None:
        if not self.teaching.following:
            self.overlay.hide()
        self._follow_lesson()

    def _follow_lesson(self) -> None:
        enable_commands(self.commands, self.sheets)
        self._entitle()

    def _entitle(self) -> None:
        """The title names the document in front, and marks changes that its file does not have."""
        document, parts = self.saving.in_front(), [catalog.find(self.workspace.topic_id).title]
        if document.file:
            parts.insert(0, document.file.path.name)
        elif isinstance(document, Lesson):
            parts.insert(0, document.title)
        parts[0] = parts[0].replace("[*]", "[*][*]") + "[*]"  # where Qt puts the mark
        self.setWindowTitle(" – ".join([*parts, "learnscope"]))
        page_changed = self.teaching.talk.page_in_front and self.workspace.tab.session.changed_page
        if (modified := bool(document.modified or page_changed)) != self.isWindowModified():
            self.setWindowModified(modified)
        save = _("Save lesson") if isinstance(document, Lesson) else _("Save scene")
        name_command(self.commands["save"], save)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.presenter.fit()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        urls = event.mimeData().urls()
        if urls[0].isLocalFile() if urls else event.mimeData().hasText():
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        urls = event.mimeData().urls()
        if urls:
            self.filing.open(*(Path(url.toLocalFile()) for url in urls))
        else:
            self.filing.paste(event.mimeData().text())

    def closeEvent(self, event: QCloseEvent) -> None:
        if self._closed:
            return
        if self.workspace.topic_id:
            self.workspace.tab.player.pause()
        self.saving.finish_typing()
        if not may_quit(self.workspace, self.autosave, self.filing):
            event.ignore()
            return
        self._closed = True
        self.teacher.close()
        self.workspace.stop()
        self.autosave.stop()
