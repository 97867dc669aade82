"""What Lessons opens on: those that come with the program, recent ones, and a new one."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Protocol

from PySide6.QtWidgets import QGridLayout, QPushButton, QScrollArea, QSizePolicy, QWidget

from engine.core.language import _, ngettext
from engine.scenes.lesson import SHIPPED, Lesson
from engine.slides.attachment import Attachment
from gui.look.widgets import button, column, label, row
from gui.teaching.lessons import Teaching
from gui.teaching.places import name_of, name_of_file

_RECENT = 5


class Files(Protocol):
    """What the sheets for lessons ask of the part that opens files."""

    def recent(self) -> list[Path]: ...

    def give(self, name: str) -> None: ...

    def edit_shipped(self, name: str) -> None: ...

    def open(self, *paths: Path) -> None: ...

    def edit(self, path: Path) -> None: ...

    def ask_to_open(self) -> None: ...

    def ask_for_pdf(self, replaces: Attachment | None = None) -> None: ...

    def ask_for_picture(self) -> None: ...


class LessonLibrary(QScrollArea):
    def __init__(self, teaching: Teaching, files: Files, dismiss: Callable[[], object]) -> None:
        super().__init__(widgetResizable=True)
        self._teaching, self._dismiss = teaching, dismiss
        self.buttons: dict[tuple[str, str], QPushButton] = {}  # by the lesson, and "give" or "edit"
        self._rows = QGridLayout()
        self._rows.setColumnStretch(0, 1)
        self._heading(_("Lessons that come with learnscope"))
        for name, title in SHIPPED.items():
            self._offer(
                title,
                title,
                partial(files.give, name),
                partial(files.edit_shipped, name),
                _("Edit a copy"),
            )
        if (own := teaching.lesson).has_work:
            self._heading(_("The lesson that you are writing"))
            said = ngettext("{title} ({n:,} page)", "{title} ({n:,} pages)", len(own.pages))
            title = said.format(title=own.title, n=len(own.pages))
            self._offer(
                title,
                name_of(own),
                partial(teaching.give, own),
                teaching.editor_wanted.emit,
                _("Edit"),
            )
        mine = own.file and own.file.path
        recent = [
            path for path in files.recent() if path.suffix.lower() == ".lesson" and path != mine
        ]
        if recent:
            self._heading(_("Recent lessons"))
        for path in recent[:_RECENT]:
            title = f"{path.name}  ({path.parent.name})"
            self._offer(
                title,
                name_of_file(path),
                partial(files.open, path),
                partial(files.edit, path),
                _("Edit"),
            )
        self._heading(_("Make your own"))
        self.new = button(_("New lesson"), self._begin)
        self.from_pdf = button(_("New lesson from a PDF…"), files.ask_for_pdf)
        other = button(_("Open a lesson…"), partial(self._leave_for, files.ask_to_open))
        body = QWidget()
        body.setLayout(
            column(self._rows, row(self.new, self.from_pdf, other, None), None, gap=10, margin=12)
        )
        self.setWidget(body)
        self.setFocusProxy(next(iter(self.buttons.values())))

    def _heading(self, text: str) -> None:
        heading = label(text, "title")
        heading.setContentsMargins(0, 10, 0, 0)
        self._rows.addWidget(heading, self._rows.rowCount(), 0, 1, 3)

    def _offer(
        self,
        title: str,
        name: str,
        give: Callable[[], object],
        edit: Callable[[], object],
        editing: str,
    ) -> None:
        page, line = self._teaching.places.page(name), self._rows.rowCount()
        start = _("Resume at page {number}").format(number=page + 1) if page else _("Start")
        self.buttons[name, "give"] = button(start, partial(self._leave_for, give), role="main")
        self.buttons[name, "edit"] = button(editing, edit)
        (words := label(title)).setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        for place, widget in enumerate(
            (words, self.buttons[name, "give"], self.buttons[name, "edit"])
        ):
            self._rows.addWidget(widget, line, place)

    def _leave_for(self, action: Callable[[], object]) -> None:
        self._dismiss()
        action()

    def _begin(self) -> None:
        self._teaching.begin(Lesson())
        self._teaching.editor_wanted.emit()
