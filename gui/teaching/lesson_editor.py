"""Writes a lesson: its pages as thumbnails, the fields of one, and how that one will look."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QModelIndex, QTimer
from PySide6.QtGui import QAction, QHideEvent, QShowEvent
from PySide6.QtWidgets import QCheckBox, QFrame, QLineEdit, QMenu, QScrollArea, QSizePolicy, QWidget

from engine.core.language import _
from engine.scenes.lesson import Beat, Page, beats_of
from gui.look.widgets import button, column, label, row
from gui.tabs.workspace import Workspace
from gui.teaching.lesson_library import Files
from gui.teaching.lessons import Teaching
from gui.teaching.page_form import PageForm
from gui.teaching.page_view import PageView
from gui.teaching.thumbnails import Thumbnails

_THUMBNAIL = 176
_EMPTY = _(
    "This lesson has no pages yet. Add a page of text, the scene in the open tab, or slides."
    " You can also drop a PDF or a picture here."
)


class LessonEditor(QWidget):
    def __init__(
        self,
        workspace: Workspace,
        teaching: Teaching,
        files: Files,
        commands: Mapping[str, QAction],
        dismiss: Callable[[], object],
    ) -> None:
        super().__init__()
        self._teaching, self._dismiss, theme = teaching, dismiss, workspace.theme
        self.name = QLineEdit()
        self.name.setAccessibleName(_("Lesson title"))
        self.name.textEdited.connect(self._rename)
        self.pages = Thumbnails(teaching.talk.backstage.thumbnails, theme, _THUMBNAIL)
        self.pages.setFixedWidth(_THUMBNAIL + 32)
        self.pages.setDragDropMode(Thumbnails.DragDropMode.InternalMove)
        self.pages.model().rowsMoved.connect(self._dragged)
        self.pages.currentRowChanged.connect(self._choose)
        self.pages.itemActivated.connect(self._give)
        self.form, self.preview = PageForm(teaching, files), PageView(workspace, small=True)
        self.preview.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        self.preview.shown.connect(self._previewed)
        self.revealed = QCheckBox(_("Preview the page at its last click"))
        self.revealed.toggled.connect(self._show)
        self.faults, self._empty = label(role="refusal", wrap=True), label(_EMPTY, wrap=True)
        self.buttons = {
            "text": button(_("+ Text page"), self._add_text),
            "add": button(_("+ This tab's scene"), lambda: teaching.capture(teaching.selected + 1)),
            "pdf": button(_("+ Slides from a PDF…"), files.ask_for_pdf),
            "up": button(_("Move up"), partial(self._move_by, -1)),
            "down": button(_("Move down"), partial(self._move_by, 1)),
            "remove": button(_("Remove"), lambda: teaching.remove(teaching.selected)),
            "undo": button(_("Undo"), teaching.undo),
            "redo": button(_("Redo"), teaching.redo),
            "library": button(_("All lessons"), commands["library"].trigger),
            "save": button(_("Save"), commands["save"].trigger),
            "save as": button(_("Save as…"), commands["save lesson"].trigger),
            "hand out": button(_("Hand out"), lambda: None),
            "give": button(_("Start from this page"), self._give, role="main"),
        }
        self.buttons["hand out"].setMenu(menu := QMenu(self))
        menu.addActions([commands["handout"], commands["questions"]])
        self.buttons["add"].setEnabled(not workspace.covered)
        self._lay_out()
        self.setFocusProxy(self.pages)
        teaching.changed.connect(self._show)
        self._show()

    def _lay_out(self) -> None:
        def buttons(*names: str) -> list[QWidget]:
            return [self.buttons[name] for name in names]

        self._fields = QScrollArea(widgetResizable=True)
        self._fields.setFrameShape(QFrame.Shape.NoFrame)
        self._fields.setWidget(self.form)
        seen = column(self.preview, self.revealed, self.faults, None)
        middle = row(self.pages, column(self._empty, self._fields), seen, gap=12)
        middle.setStretch(1, 1)
        middle.setStretch(2, 1)
        top = row(*buttons("library"), self.name, *buttons("save", "save as", "hand out", "give"))
        tools = row(
            *buttons("text", "add", "pdf"), None, *buttons("up", "down", "remove", "undo", "redo")
        )
        self.setLayout(column(top, tools, middle, gap=8))

    def showEvent(self, event: QShowEvent) -> None:
        self._teaching.set_editing(True)
        self.pages.scrollToItem(self.pages.currentItem())

    def hideEvent(self, event: QHideEvent) -> None:
        self._teaching.set_editing(False)

    def _show(self) -> None:
        teaching, lesson, at = self._teaching, self._teaching.lesson, self._teaching.selected
        self.pages.show_pages(lesson.pages, at)
        if self.name.text() != lesson.title:
            self.name.setText(lesson.title)
        enabled = {"undo": teaching.can_undo, "redo": teaching.can_redo, "up": at > 0}
        enabled |= dict.fromkeys(("remove", "give", "hand out"), at >= 0)
        for name, on in (enabled | {"down": at + 1 < len(lesson.pages)}).items():
            self.buttons[name].setEnabled(on)
        self._empty.setVisible(at < 0)
        for widget in (self._fields, self.revealed, self.faults):
            widget.setVisible(at >= 0)
        if at < 0:
            self.preview.clear()
            return
        self.form.show_page(page := lesson.pages[at])
        self.preview.show_page(
            page, beats_of(page)[-1] if self.revealed.isChecked() else Beat(0, "question")
        )

    def _previewed(self) -> None:
        assert self.preview.picture
        self.faults.setText("\n".join(self.preview.picture.painted.faults[:3]))
        self.form.readouts = self.preview.picture.painted.readouts

    def _choose(self, page: int) -> None:
        self._teaching.selected = page
        self._show()

    def _rename(self, title: str) -> None:
        self._teaching.rewrite(replace(self._teaching.lesson, title=title), typing="title")

    def _add_text(self) -> None:
        self._teaching.insert(self._teaching.selected + 1, Page())
        self.form.title.setFocus()

    def _move_by(self, by: int) -> None:
        self._teaching.move(self._teaching.selected, self._teaching.selected + by)

    def _dragged(
        self, parent: QModelIndex, first: int, last: int, to: QModelIndex, before: int
    ) -> None:
        """Not at once: Qt is still part-way through the drop."""
        QTimer.singleShot(0, self, partial(self._teaching.move, first, before - (before > first)))

    def _give(self) -> None:
        self._dismiss()
        self._teaching.give(self._teaching.lesson, self._teaching.selected)
