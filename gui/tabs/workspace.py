"""Chapters, a tab for each topic, and the worker that they share."""

from collections.abc import Callable
from dataclasses import replace

from PySide6.QtCore import QSignalBlocker, QSize, Qt, Signal
from PySide6.QtWidgets import QFrame, QSizePolicy, QStackedWidget, QTabBar, QWidget

from engine import catalog
from engine.core.errors import InputError
from engine.core.language import _
from engine.scenes.scene import Scene, keeping_own, open_example, restarted
from gui.look.theme import Theme
from gui.look.widgets import button, column, label, row
from gui.playback.file_jobs import FileJobs
from gui.playback.session import REPLACED, Parcel
from gui.playback.worker import Worker
from gui.tabs.tab import Tab

_ENDING = _("End the lesson, and go back to your own work.")


def _bar(name: str, spoken: str) -> QTabBar:
    bar = QTabBar(expanding=False, drawBase=False)
    bar.setObjectName(name)
    bar.setAccessibleName(spoken)
    bar.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    return bar


class Workspace(QWidget):
    """A tab and its code are built when it is first shown."""

    built = Signal(object)
    switched = Signal()
    claimed = Signal(object)  # a tab, for a scene of the user's own
    lesson_ended = Signal()
    earlier_wanted = Signal()

    def __init__(self, theme: Theme, first_scene: Callable[[str], Scene]) -> None:
        super().__init__()
        self.theme = theme
        self._first_scene = first_scene
        self.worker, self.file_jobs = Worker(self), FileJobs(self)
        self.tabs: dict[str, Tab] = {}
        self.topic_id = ""
        self._last_in_chapter: dict[str, str] = {}
        self.chapters, self.topics = _bar("chapters", _("Chapters")), _bar("topics", _("Topics"))
        for title in catalog.CHAPTERS.values():
            self.chapters.addTab(title)
        self.chapters.currentChanged.connect(self._chapter_picked)
        self.topics.currentChanged.connect(self._topic_picked)
        self.corner = row()
        self.top = QFrame()
        self.top.setObjectName("top")
        self.top.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.top.setLayout(
            bars := column(row(self.chapters, None, self.corner), self.topics, gap=0)
        )
        bars.setContentsMargins(14, 4, 14, 0)
        self._pages = QStackedWidget()
        self.lesson_line = label()
        self.lesson_line.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.end_lesson = button(_("End lesson"), self.lesson_ended.emit, _ENDING, "link")
        self.lesson_links, self._lesson_links = row(self.end_lesson, gap=20), QWidget()
        self._lesson_links.setLayout(self.lesson_links)
        self._lesson_bar = QFrame()
        self._lesson_bar.setObjectName("lesson")
        self._lesson_bar.setLayout(bar := row(self.lesson_line, self._lesson_links))
        bar.setStretch(0, 1)
        bar.setContentsMargins(0, 0, 14, 0)
        self.warning, self._warned = label(wrap=True), ""
        self.warning.setObjectName("warning")
        self.setLayout(column(self.top, self.warning, self._lesson_bar, self._pages, gap=0))
        self.warning.hide()
        self._lesson_bar.hide()
        self._line_projected = True

    @property
    def tab(self) -> Tab:
        return self.tabs[self.topic_id]

    @property
    def covered(self) -> bool:
        return self.tab.covered

    def cover(self, page: QWidget) -> None:
        """Show a page that is no scene. Any `show_topic` takes it away again."""
        if not self.covered:
            self.tab.set_active(False)
            self.tab.cover(page)
            page.setFocus()
            self.switched.emit()

    def room_for_cover(self, line_projected: bool) -> QSize:
        line = (
            self._lesson_bar.sizeHint().height()
            if line_projected or not self.theme.presenting
            else 0
        )
        taken = 0 if self._lesson_bar.isHidden() else self._lesson_bar.height()
        return self._pages.size() + QSize(0, taken - line)

    def show_lesson_line(self, text: str, projected: bool = True) -> None:
        """A teacher's own slide needs no line of ours over it in the hall."""
        self.lesson_line.setText(text)
        self._line_projected = projected
        self._lesson_bar.setVisible(bool(text) and (projected or not self.theme.presenting))

    def say_kept(self, text: str) -> None:
        """Say where displaced work has gone, with the way there."""
        self.tab.banner.say(
            text, _("Earlier work"), self.earlier_wanted.emit, calm=True, briefly=True
        )

    def warn(self, text: str) -> None:
        """A warning that stays for as long as it is true. It keeps off the projector."""
        self._warned = text
        if self.topic_id:
            self.tab.stillness.then(self._show_warning)
        else:
            self._show_warning()

    def _show_warning(self) -> None:
        self.warning.setText(self._warned)
        self.warning.setVisible(bool(self._warned) and not self.theme.presenting)

    def prepare_ahead(self, topic_id: str) -> None:
        """Build a tab that is about to be needed, while the present one is being read."""
        tab = self.prepare(topic_id)
        if tab.stage.theme != self.theme:
            tab.set_theme(self.theme)

    def prepare(self, topic_id: str) -> Tab:
        if topic_id not in self.tabs:
            tab = self.tabs[topic_id] = Tab(
                self._first_scene(topic_id), self.worker, self.file_jobs, self.theme
            )
            tab.session.sent.connect(self._deliver)
            self._pages.addWidget(tab)
            self.built.emit(tab)
        return self.tabs[topic_id]

    def show_topic(self, topic_id: str) -> Tab:
        entry, tab = catalog.find(topic_id), self.prepare(topic_id)
        if topic_id == self.topic_id and not tab.covered:
            return tab
        if self.topic_id:
            self.tab.set_active(False)
            self.tab.cover(None)
        self.topic_id = self._last_in_chapter[entry.chapter] = topic_id
        siblings = [each for each in catalog.CATALOG if each.chapter == entry.chapter]
        with QSignalBlocker(self.chapters), QSignalBlocker(self.topics):
            self.chapters.setCurrentIndex(list(catalog.CHAPTERS).index(entry.chapter))
            if self.topics.tabData(0) != siblings[0].id:
                while self.topics.count():
                    self.topics.removeTab(0)
                for each in siblings:
                    self.topics.setTabData(self.topics.addTab(each.title), each.id)
            self.topics.setCurrentIndex(siblings.index(entry))
        if tab.stage.theme != self.theme:
            tab.set_theme(self.theme)
        tab.set_active(True)
        self._pages.setCurrentWidget(tab)
        tab.setFocus()
        self.switched.emit()
        return tab

    def show_scene(self, scene: Scene, why: str = REPLACED) -> Tab:
        self.claimed.emit(tab := self.prepare(scene.topic_id))
        tab.session.open(scene, why)
        return self.show_topic(scene.topic_id)

    def turn(self, by: int) -> None:
        """Go to the next topic, or the one before."""
        ids = list(catalog.ENTRIES)
        self.show_topic(ids[(ids.index(self.topic_id) + by) % len(ids)])

    def set_theme(self, theme: Theme) -> None:
        self.theme = theme
        self.top.setVisible(not theme.presenting)
        self._lesson_links.setVisible(not theme.presenting)
        self._show_warning()
        self.show_lesson_line(self.lesson_line.text(), self._line_projected)
        if self.topic_id:
            self.tab.set_theme(theme)

    def stop(self) -> None:
        if self.topic_id:
            self.tab.set_active(False)
        self.file_jobs.stop()
        self.worker.stop()

    def _chapter_picked(self, index: int) -> None:
        chapter = list(catalog.CHAPTERS)[index]
        first = next(each.id for each in catalog.CATALOG if each.chapter == chapter)
        self.show_topic(self._last_in_chapter.get(chapter, first))

    def _topic_picked(self, index: int) -> None:
        self.show_topic(self.topics.tabData(index))

    def _deliver(self, parcel: Parcel) -> None:
        session = self.prepare(parcel.topic_id).session
        old = session.current() if parcel.topic_id == self.topic_id else session.own_scene
        try:
            scene = keeping_own(open_example(parcel.topic_id), old)
            # Both at once, since these parameters may not suit the example's points.
            params, data = scene.setup.params.changed(parcel.params), parcel.data
            setup = replace(
                scene.setup, params=params, data=scene.setup.data if data is None else data
            )
            kept = scene.edits if data is None else ()
            scene = restarted(replace(scene, edits=kept, touched=True), setup)
            if parcel.topic_id == self.topic_id:  # a view has remade its own data
                self.tab.session.change(replace(scene, example=old.example, file=old.file))
            else:
                self.show_scene(scene, _("Replaced by points from another tab"))
            if parcel.play:
                self.tab.player.play()
        except InputError as error:
            self.tab.report(error)
