"""The fields of one page of a lesson. Each kind of page shows those that it has."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import (
    QCheckBox,
    QFormLayout,
    QLineEdit,
    QMenu,
    QPlainTextEdit,
    QSpinBox,
    QWidget,
)

from engine.core.language import _
from engine.scenes.lesson import Page
from engine.scenes.scene import MOST_STEPS
from gui.look.widgets import button, literal, row
from gui.teaching.lesson_library import Files
from gui.teaching.lessons import Teaching

_TICKS = ("stepwise", "hidden", "watched", "strip")
_LINE = 18  # pixels
_TEXT_HINT = _(
    "Markdown, with LaTeX between dollar signs:\n\n"
    "- A **dichotomy** labels $N$ points.\n- There are at most $$2^N$$"
)


def _lines(hint: str, least: int, most: int = 100) -> QPlainTextEdit:
    field = QPlainTextEdit(placeholderText=hint, tabChangesFocus=True)
    field.setMinimumHeight(12 + least * _LINE)
    field.setMaximumHeight(12 + most * _LINE)
    return field


def _choices(text: str) -> tuple[str, ...]:
    return tuple(line.strip() for line in text.splitlines() if line.strip())


_READERS: dict[str, Callable[[str], object]] = {
    **dict.fromkeys(("text", "question", "answer", "notes"), str),
    "choices": _choices,
}


class PageForm(QWidget):
    def __init__(self, teaching: Teaching, files: Files) -> None:
        super().__init__()
        self._teaching, self._files = teaching, files
        self.readouts: Mapping[str, str] = {}  # those that the answer can name, with their labels
        self.title = QLineEdit()
        self.text, self.notes = _lines(_TEXT_HINT, 7), _lines(_("Only you will see these."), 2)
        self.question = _lines(_("It can hold mathematics: $2^N$"), 2, most=2)
        self.choices = _lines(_("One on each line, if the question has any."), 3, most=4)
        self.answer = _lines("", 2, most=3)
        self.play_to = QSpinBox(maximum=min(MOST_STEPS, 2**31 - 1))
        self.stepwise = QCheckBox(_("The points of a list appear one by one"))
        self.hidden = QCheckBox(_("Start with the answer hidden"))
        self.watched = QCheckBox(_("Show the run, without numbers, before the reveal"))
        self.strip = QCheckBox(_("Show the formula under the pictures"))
        self.readout_menu = QMenu(self)
        self.readout_menu.aboutToShow.connect(self._list_readouts)
        self.buttons = {
            "readout": button(
                _("Readout"), lambda: None, _("Put a number from the scene in the answer.")
            ),
            "picture": button(_("Choose a picture…"), files.ask_for_picture),
            "no picture": button(_("Remove it"), partial(self._change, "picture", None)),
            "recapture": button(
                _("Replace with the open tab's scene"),
                lambda: teaching.recapture(teaching.selected),
            ),
            "newer": button(_("Replace the PDF with a newer one…"), self._ask_for_newer),
        }
        self.buttons["readout"].setMenu(self.readout_menu)
        self._form = form = QFormLayout(self)
        form.setContentsMargins(0, 0, 0, 0)
        self._kinds: list[str] = []  # which pages have each row
        for kinds, name, field in (
            ("text scene slide", _("Title"), self.title),
            ("text", _("Text"), self.text),
            ("text", "", self.stepwise),
            ("text", _("Picture"), row(self.buttons["picture"], self.buttons["no picture"], None)),
            ("slide", "", row(self.buttons["newer"], None)),
            ("text scene slide", _("Question"), self.question),
            ("text scene slide", _("Choices"), self.choices),
            ("text scene slide", _("Answer"), row(self.answer, self.buttons["readout"])),
            ("scene", _("Play to step"), self.play_to),
            ("scene", "", self.hidden),
            ("scene", "", self.watched),
            ("scene", "", self.strip),
            ("scene", "", row(self.buttons["recapture"], None)),
            ("text scene slide", _("Notes"), self.notes),
        ):
            form.addRow(name, field)
            self._kinds.append(kinds)
        self.answer.setAccessibleName(_("Answer"))
        self.title.textEdited.connect(partial(self._change, "title"))
        for name, read in _READERS.items():
            getattr(self, name).textChanged.connect(partial(self._typed, name, read))
        for name in _TICKS:
            getattr(self, name).toggled.connect(partial(self._change, name))
        self.play_to.valueChanged.connect(partial(self._change, "play_to"))

    @property
    def _page(self) -> Page:
        return self._teaching.lesson.pages[self._teaching.selected]

    def show_page(self, page: Page) -> None:
        """A field that already says the same is left alone, or its cursor would jump."""
        kind = "scene" if page.scene else "slide" if page.slide else "text"
        for index, kinds in enumerate(self._kinds):
            self._form.setRowVisible(index, kind in kinds.split())
        self.buttons["readout"].setVisible(page.scene is not None)
        self.buttons["no picture"].setEnabled(page.picture is not None)
        self.watched.setEnabled(page.hidden and page.has_run)
        if self.title.text() != page.title:
            self.title.setText(page.title)
            self.title.setCursorPosition(0)
        for name, read in _READERS.items():
            if read((field := getattr(self, name)).toPlainText()) != (value := getattr(page, name)):
                with QSignalBlocker(field):
                    field.setPlainText(value if read is str else "\n".join(value))
        for name in _TICKS:
            with QSignalBlocker(box := getattr(self, name)):
                box.setChecked(getattr(page, name))
        with QSignalBlocker(self.play_to):
            self.play_to.setValue(min(page.play_to, self.play_to.maximum()))

    def _typed(self, name: str, read: Callable[[str], object]) -> None:
        self._change(name, read(getattr(self, name).toPlainText()))

    def _change(self, name: str, value: Any) -> None:
        at = self._teaching.selected
        lesson = self._teaching.spliced(at, at + 1, replace(self._page, **{name: value}))
        self._teaching.rewrite(
            lesson, typing=(at, name) if isinstance(value, str | tuple) else None
        )

    def _ask_for_newer(self) -> None:
        assert self._page.slide
        self._files.ask_for_pdf(self._page.slide.pdf)

    def _list_readouts(self) -> None:
        self.readout_menu.clear()
        for name, label in self.readouts.items():
            self.readout_menu.addAction(
                literal(f"{label}  {{{name}}}"), partial(self._insert, name)
            )

    def _insert(self, name: str) -> None:
        self.answer.insertPlainText(f"{{{name}}}")
        self.answer.setFocus()
