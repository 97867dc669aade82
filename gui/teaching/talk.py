"""Gives a lesson with a clicker."""

from dataclasses import replace
from time import monotonic
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal

from engine.core.language import _
from engine.scenes.lesson import Beat, Lesson, Page, beats
from engine.scenes.scene import Scene
from gui.canvas.script import Script, script_of
from gui.tabs.tab import Tab
from gui.tabs.workspace import Workspace

if TYPE_CHECKING:
    from gui.teaching.backstage import Backstage

TURNS = {
    "backward": _("◀ Back"),
    "forward": _("Forward ▶"),
    "overview": _("All pages"),
}  # by command
_PLAY_SECONDS = 8  # a page's run takes no longer than this


class Talk(QObject):
    """A scene borrows its topic's tab, whose own work is back as soon as the lesson moves on.

    Any other page covers the tab that is open.
    """

    changed = Signal()
    own_page_shown = Signal()
    turned = Signal()  # to another page, or to none

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._workspace = workspace
        self.lesson: Lesson | None = None  # None while none is being given
        self.own = False  # what is given is the teacher's own, and follows its changes
        self._beats: list[Beat] = []
        self._at = 0
        self.began = 0.0  # by the monotonic clock
        self._tab: Tab | None = None
        self._backstage: Backstage | None = None
        self._came_from = ""  # the topic to go back to
        workspace.lesson_ended.connect(self.end)
        workspace.claimed.connect(self._give_way)

    @property
    def backstage(self) -> "Backstage":
        if self._backstage is None:
            from gui.teaching.backstage import Backstage

            self._backstage = Backstage(self._workspace)
        return self._backstage

    @property
    def beat(self) -> Beat:
        return self._beats[self._at]

    @property
    def next_beat(self) -> Beat | None:
        return self._beats[self._at + 1] if self._at + 1 < len(self._beats) else None

    @property
    def page(self) -> Page:
        assert self.lesson
        return self.lesson.pages[self.beat.page]

    @property
    def page_in_front(self) -> bool:
        """Whether the open tab shows a page of the teacher's own lesson."""
        return self.own and (self._tab is self._workspace.tab or self._workspace.covered)

    def start(self, lesson: Lesson, page: int, own: bool) -> None:
        if not lesson.pages:
            self._workspace.tab.banner.say(_("This lesson has no pages. Add some under Lessons."))
            return
        if not self.lesson:
            self._came_from = self._workspace.topic_id
        self.began = monotonic()
        self.lesson, self._beats, self.own = lesson, beats(lesson), own
        self._at = self._opening(page)
        self.turned.emit()
        self._go(self._at, afresh=True)
        self.backstage.typeset(lesson.pages[page:] + lesson.pages[:page])

    def end(self, go_back: bool = True) -> None:
        if self.lesson:
            self.lesson, self.own = None, False
            self._release()
            self.backstage.rest()
            self._workspace.show_lesson_line("")
            self.turned.emit()
            self._workspace.show_topic(self._came_from if go_back else self._workspace.topic_id)
            self.changed.emit()

    def forward(self) -> None:
        """With no lesson, a clicker reveals the answer, or plays and pauses."""
        tab = self._workspace.tab
        if not self.lesson:
            tab.set_hidden(False) if tab.hidden else tab.player.toggle()
        elif tab is self._tab and self.beat.kind == "reveal" and tab.player.on_its_way:
            tab.player.go_to(self.page.last_step)  # or a hasty click would skip the answer
        elif following := self.next_beat:
            self._go(self._at + 1, afresh=following.page != self.beat.page)
        elif not self._workspace.theme.presenting:
            tab.banner.say(_("That was the last page."), _("End lesson"), self.end, calm=True)

    def backward(self) -> None:
        if not self.lesson:
            self._workspace.tab.player.back()
        else:
            self._go(max(0, self._at - 1), afresh=True)

    def go_to(self, page: int) -> None:
        """The nearest page that there is, counted from 0."""
        if self.lesson:
            self._go(self._opening(min(max(page, 0), len(self.lesson.pages) - 1)), afresh=True)

    def _opening(self, page: int) -> int:
        return next(index for index, beat in enumerate(self._beats) if beat.page == page)

    def _release(self) -> None:
        if tab := self._tab:
            self._tab, tab.player.chosen_speed = None, None
            tab.session.take_back()
            tab.follow(Script(), tab.hidden)

    def _give_way(self, tab: Tab) -> None:
        """An opened scene is no part of the lesson, which borrows the tab again to go on."""
        if tab is self._tab:
            self._release()

    def _borrow(self, scene: Scene) -> Tab:
        tab = self._workspace.prepare(scene.topic_id)
        if tab is not self._tab:
            self._release()
        self._tab, tab.player.chosen_speed = tab, None
        tab.session.lend(replace(scene, hidden=self.page.hidden), self.backstage.run_of(scene))
        return tab

    def _cue(self) -> None:
        """Put this beat's words on show."""
        page, (script, hidden) = self.page, script_of(self.page, self.beat.kind)
        if page.scene is None:
            self.backstage.view.show_page(page, self.beat)
        elif self._tab:
            self._tab.follow(script, hidden)
        self.show_line()

    def show_line(self, typed: str = "") -> None:
        """Say where the lesson is, or which page's number is being typed."""
        if self.lesson is None:
            return
        page, total = self.page, len(self.lesson.pages)
        name = page.heading(script_of(page, self.beat.kind)[1]) if page.scene else self.lesson.title
        said = (
            _("Enter goes to page {typed} of {total}")
            if typed
            else _("{number} of {total} · {name}")
        )
        line = said.format(number=self.beat.page + 1, total=total, name=name, typed=typed)
        self._workspace.show_lesson_line(line, projected=page.slide is None or bool(typed))

    def _go(self, index: int, afresh: bool) -> None:
        if self._beats[index].page != self.beat.page:
            self.turned.emit()
        self._at = index
        if self.own:
            self.own_page_shown.emit()
        self._present(afresh)
        self.changed.emit()

    def _present(self, afresh: bool) -> None:
        assert self.lesson
        page, kind = self.page, self.beat.kind
        if page.scene is None:
            self._cue()
            self._workspace.cover(self.backstage.view)
            self._release()
        else:
            tab = self._borrow(page.scene) if afresh or self._tab is None else self._tab
            self._cue()
            self._workspace.show_topic(page.scene.topic_id)
            if kind == "play":
                self._play(tab, page.scene)
            elif kind == "reveal":
                self._reveal(tab, page.scene, at_once=afresh or page.watched or not page.hidden)
        following = (
            each
            for each in self._beats[self._at + 1 :]
            if not page.scene or each.page != self.beat.page
        )
        if beat := next(following, None):
            self.backstage.expect(self.lesson.pages[beat.page], beat)

    def _play(self, tab: Tab, opening: Scene) -> None:
        play_to = self.page.play_to
        tab.player.chosen_speed = max(tab.player.pace, (play_to - opening.step) / _PLAY_SECONDS)
        if tab.session.scene.step < play_to:
            tab.player.play(play_to)

    def _reveal(self, tab: Tab, opening: Scene, at_once: bool) -> None:
        page, scene = self.page, tab.session.current()
        unplayed = page.has_run and scene.step < page.play_to
        if unplayed and not at_once:
            self._play(tab, opening)
        elif unplayed or (page.answer and scene.same_run(opening)):
            tab.player.go_to(page.last_step, page.last_phase)
        if page.answer and not scene.same_run(opening):
            said = _("This scene has been changed, so the lesson's answer may no longer be true.")
            tab.banner.say(
                said, _("Restore the lesson's scene"), self._restore_page, calm=True, briefly=True
            )

    def _restore_page(self) -> None:
        if self.lesson:
            self._go(self._at, afresh=True)

    def keep_place(self, lesson: Lesson) -> None:
        """Go on giving a lesson that has changed, at the same page if it is still there."""
        if not lesson.pages:
            self.end(go_back=False)
            return
        old, beat, in_front = self.page, self.beat, self.page_in_front
        same = (
            n
            for n, page in enumerate(lesson.pages)
            if page is old or (old.scene and page.scene is old.scene)
        )
        number = next(same, min(beat.page, len(lesson.pages) - 1))
        self.lesson, self._beats, beat = lesson, beats(lesson), beat._replace(page=number)
        self._at = self._beats.index(beat) if beat in self._beats else self._opening(number)
        if self.page.scene is old.scene:
            self._cue()
        elif in_front:
            self.turned.emit()
            self._present(afresh=True)
        else:
            self._release()
