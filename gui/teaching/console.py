"""The teacher's display: the hall's picture, the next page, the answer, the notes and a clock."""

from collections.abc import Mapping
from functools import partial
from time import monotonic

from PySide6.QtCore import Qt, QTime, QTimer
from PySide6.QtGui import QAction, QPainter, QPaintEvent
from PySide6.QtWidgets import QScrollArea, QSizePolicy, QStackedWidget, QWidget

from engine.core.language import _, sentences
from engine.scenes.answers import filled
from engine.scenes.lesson import Beat, Page
from engine.slides.text import escaped
from gui.canvas.prose import Passage, prose
from gui.canvas.slide import replayed
from gui.look.keys import key_for
from gui.look.style import style_sheet
from gui.look.theme import Theme
from gui.look.widgets import button, column, label, row
from gui.playback.staged import Staged, carry_out
from gui.tabs.workspace import Workspace
from gui.teaching.mirror import Mirror
from gui.teaching.page_view import PageView
from gui.teaching.presenter import Presenter
from gui.teaching.talk import TURNS, Talk

_MARGIN = 8


class _Words(QWidget):
    """Text with mathematics, as tall as it needs."""

    def __init__(self, workspace: Workspace, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self._workspace, self.passage = workspace, Passage("", 1)
        policy = QSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)

    def say(self, passage: Passage) -> None:
        self.passage = passage
        self.setAccessibleDescription(passage.text)
        self.updateGeometry()
        self.update()

    def heightForWidth(self, width: int) -> int:
        return (
            round(prose(self.passage, width - 2 * _MARGIN, self._workspace.theme.dark).height)
            + 2 * _MARGIN
        )

    def paintEvent(self, event: QPaintEvent) -> None:
        theme = self._workspace.theme
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.fillRect(self.rect(), theme.colour("paper"))
            prose(self.passage, self.width() - 2 * _MARGIN, theme.dark).paint(
                painter, _MARGIN, _MARGIN
            )


def _scrolled(words: _Words) -> QScrollArea:
    area = QScrollArea(widgetResizable=True)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    area.setWidget(words)
    return area


def _answer_of(page: Page) -> Staged[str]:
    if page.scene is None:
        return page.answer
    frame = yield from replayed(page.scene.at(page.last_step, page.last_phase))
    return filled(page.answer, frame) or (escaped(frame.headline) if page.hidden else "")


def _next_click(talk: Talk) -> str:
    following = talk.next_beat
    if following is None:
        return _("This is the end.")
    if following.page != talk.beat.page:
        return _("The next click turns the page.")
    return {
        "question": _("The next click adds a point."),
        "play": _("The next click plays the run."),
        "reveal": _("The next click reveals the answer."),
    }[following.kind]


class Console(QWidget):
    """A window of its own, with all the main window's keys."""

    def __init__(
        self,
        hall: QWidget,
        workspace: Workspace,
        talk: Talk,
        presenter: Presenter,
        commands: Mapping[str, QAction],
    ) -> None:
        super().__init__()
        self.setWindowTitle(_("Teacher's view – learnscope"))
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        self.resize(1280, 720)
        self.addActions(hall.actions())
        self._workspace, self._talk = workspace, talk
        self._shown: Page | None = None
        self.sheet: QWidget | None = None
        self._dark: bool | None = None
        self.mirror, self.next = Mirror(hall, presenter), PageView(workspace, small=True)
        self.answer, self.notes = _Words(workspace, _("Answer")), _Words(workspace, _("Notes"))
        self.place, self.clock, self._next_title = (
            label(role="title"),
            label(role="clock"),
            label(role="title"),
        )
        self.place.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._main = QStackedWidget()
        self._main.addWidget(self.mirror)
        named = TURNS | {"pen": _("Pen"), "blank": _("Blank")}
        self.buttons = {
            name: button(text, commands[name].trigger, key_for(name))
            for name, text in named.items()
        }
        self.buttons["swap"] = button(_("Swap displays"), presenter.swap)
        self.buttons["restart"] = button(_("Restart the timer"), self._restart)
        self._presenter = presenter
        top = row(self.place, self.clock, self.buttons["restart"], gap=14)
        top.setStretch(0, 1)
        controls = row(*(self.buttons[name] for name in (*named, "swap")), None)
        left = column(self._main, controls, label(_("Answer"), "title"), _scrolled(self.answer))
        right = column(
            self._next_title, self.next, label(_("Notes"), "title"), _scrolled(self.notes)
        )
        both = row(left, right, gap=14)
        for layout, shares in ((left, {0: 8, 3: 2}), (right, {1: 4, 3: 6}), (both, {0: 5, 1: 3})):
            for index, share in shares.items():
                layout.setStretch(index, share)
        self.setLayout(column(top, both, margin=12))
        self.setFocusProxy(self.mirror)
        self._ticker = QTimer(self, interval=1000)
        self._ticker.timeout.connect(self._tick)
        self._ticker.start()
        self.destroyed.connect(partial(workspace.file_jobs.worker.cancel, id(self)))
        self._tick()

    def present(self, sheet: QWidget) -> None:
        """In place of the hall's picture, for what the hall need not see."""
        self.dismiss()
        self.sheet = sheet
        self._main.setCurrentIndex(self._main.addWidget(sheet))
        self.activateWindow()
        sheet.setFocus()

    def dismiss(self) -> None:
        if sheet := self.sheet:
            self.sheet = None
            self._main.removeWidget(sheet)
            sheet.deleteLater()
            self.mirror.setFocus()

    def refresh(self) -> None:
        talk, lesson, dark = self._talk, self._talk.lesson, self._workspace.theme.dark
        assert lesson
        if dark != self._dark:
            self._dark = dark
            self.setStyleSheet(style_sheet(Theme(dark)))
        self.buttons["swap"].setVisible(self._presenter.other_display is not None)
        number, total = talk.beat.page + 1, len(lesson.pages)
        place = _("Page {number} of {total}.").format(number=number, total=total)
        self.place.setText(sentences(place, _next_click(talk)))
        self._next_title.setText(_("Next page") if number < total else _("No more pages"))
        self.next.show_page(
            lesson.pages[number], Beat(0, "question")
        ) if number < total else self.next.clear()
        if talk.page is not self._shown:
            self._shown = talk.page
            self.notes.say(Passage(talk.page.notes, 19, markdown=True))
            self._tell("")
            carry_out(
                self._workspace.file_jobs.worker,
                id(self),
                _answer_of(talk.page),
                self._tell,
                self._workspace.tab.report,
            )

    def _tell(self, answer: str) -> None:
        self._workspace.file_jobs.worker.cancel(id(self))
        self.answer.say(Passage(answer, 20))

    def _restart(self) -> None:
        self._talk.began = monotonic()
        self._tick()

    def _tick(self) -> None:
        minutes, seconds = divmod(int(monotonic() - self._talk.began), 60)
        time = QTime.currentTime().toString("HH:mm")
        said = _("{minutes}:{seconds:02} so far · {time}")
        self.clock.setText(said.format(minutes=minutes, seconds=seconds, time=time))
