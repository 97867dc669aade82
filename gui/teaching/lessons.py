"""The lesson that the teacher is writing, with its undo. A talk that gives it follows it."""

from dataclasses import replace
from functools import partial
from typing import NamedTuple, Protocol

from PySide6.QtCore import QObject, Signal

from engine import catalog
from engine.core.errors import InputError
from engine.core.language import _
from engine.files.documents import about_to_change, check_size, least_size
from engine.scenes.lesson import Lesson, Page
from engine.scenes.scene import Scene, describe, with_a_run
from gui.look.keys import key_for
from gui.tabs.workspace import Workspace
from gui.teaching.places import Places, name_of
from gui.teaching.talk import Talk


class LessonStore(Protocol):
    """Where the teacher's lesson is kept, and what it displaces."""

    lesson: Lesson | None  # None until it has been read

    def read_lesson(self) -> Lesson: ...

    def keep(self, document: Scene | Lesson, why: str) -> None: ...


class _Before(NamedTuple):
    """The teacher's lesson before a change, for undo."""

    lesson: Lesson
    replaced: bool  # another lesson took its place
    selected: int


class Teaching(QObject):
    changed = Signal()
    editor_wanted = Signal()

    def __init__(self, workspace: Workspace, store: LessonStore) -> None:
        super().__init__(workspace)
        self._workspace, self._store = workspace, store
        self.keep = store.keep
        self._done: list[_Before] = []
        self._undone: list[_Before] = []
        self._typing: object = None  # the field that the last change was typed in
        self._chosen: int | None = None
        self.editing = False
        self.following = False  # the talk is turning to suit an edit, so the editor stays open
        self.places = Places(workspace.file_jobs.worker)
        self.talk = Talk(workspace)
        self.talk.own_page_shown.connect(self._select_given)
        self.talk.changed.connect(self._talked)

    @property
    def lesson(self) -> Lesson:
        """The teacher's own."""
        if self._store.lesson is None:
            self._store.lesson = self._store.read_lesson()
        return self._store.lesson

    @property
    def selected(self) -> int:
        """The page of the teacher's lesson that was last added, given or picked."""
        last = len(self.lesson.pages) - 1
        return last if self._chosen is None else min(self._chosen, last)

    @selected.setter
    def selected(self, page: int) -> None:
        self._chosen = page if page >= 0 else None

    @property
    def in_front(self) -> bool:
        return self.editing or self.talk.page_in_front

    @property
    def at_work(self) -> bool:
        """Whether the teacher has been writing or giving their own lesson since the start."""
        return self.talk.own or (self.can_undo and self.talk.lesson is None)

    @property
    def to_hand_out(self) -> Lesson:
        """The one that is being given, unless the editor is open on another."""
        return self.lesson if self.editing or self.talk.lesson is None else self.talk.lesson

    @property
    def can_undo(self) -> bool:
        return bool(self._done)

    @property
    def can_redo(self) -> bool:
        return bool(self._undone)

    def set_editing(self, editing: bool) -> None:
        self.editing = editing
        self.changed.emit()

    def _record(self, replaced: bool, typing: object = None) -> None:
        """What is typed in one field without a break is undone as one."""
        if typing is None or typing != self._typing:
            self._done.append(_Before(self.lesson, replaced, self.selected))
        self._typing, self._undone = typing, []

    def rewrite(self, lesson: Lesson, typing: object = None, select: int | None = None) -> None:
        if lesson != self.lesson:
            self._record(False, typing)
            self._put(lesson, select)

    def saved(self, lesson: Lesson) -> None:
        self._typing = None
        self._put(lesson)

    def undo(self) -> None:
        self._reverse(self._done, self._undone)

    def redo(self) -> None:
        self._reverse(self._undone, self._done)

    def _reverse(self, source: list[_Before], sink: list[_Before]) -> None:
        if source:
            (lesson, replaced, selected), self._typing = source.pop(), None
            sink.append(_Before(self.lesson, replaced, self.selected))
            if replaced:
                self._replace(lesson)
            else:
                self._put(replace(lesson, file=self.lesson.file), selected)

    def _put(self, lesson: Lesson, select: int | None = None) -> None:
        self._store.lesson = lesson
        if self.talk.own:
            self.following = True
            self.talk.keep_place(lesson)
            self.following = False
        if select is not None:
            self.selected = select
        self.changed.emit()

    def spliced(self, start: int, stop: int, *pages: Page) -> Lesson:
        lesson = self.lesson
        return replace(lesson, pages=(*lesson.pages[:start], *pages, *lesson.pages[stop:]))

    def splice(self, start: int, stop: int, *pages: Page) -> None:
        self.rewrite(self.spliced(start, stop, *pages))

    def insert(self, number: int, *pages: Page) -> bool:
        if fits := self.fits(lesson := self.spliced(number, number, *pages)):
            self.rewrite(lesson, select=number)
        return fits

    def move(self, number: int, to: int) -> None:
        pages = list(self.lesson.pages)
        pages.insert(to, pages.pop(number))
        self.rewrite(replace(self.lesson, pages=tuple(pages)), select=to)

    def remove(self, number: int) -> None:
        why = _("Before page {number} was removed").format(number=number + 1)
        self._store.keep(about_to_change(self.lesson), why)
        self.splice(number, number + 1)

    def take_over(self, lesson: Lesson) -> None:
        """Make another lesson the one being written. The last goes to the earlier work."""
        if lesson != self.lesson or lesson.file:
            self._record(replaced=True)
            self._replace(lesson)

    def _replace(self, lesson: Lesson) -> None:
        old, self.talk.own = self.lesson, lesson is self.talk.lesson
        if old.has_work:
            self._store.keep(old, _("Replaced by another lesson"))
        self.selected = self.talk.beat.page if self.talk.own else 0
        self._put(lesson)

    def take_over_given(self) -> None:
        if self.talk.lesson and not self.talk.own:
            self.take_over(self.talk.lesson)
            self.talk.own, self.selected = True, self.talk.beat.page
            self.changed.emit()

    def begin(self, lesson: Lesson, giving: bool = False) -> None:
        """The same, saying where unsaved work has gone."""
        old = self.lesson
        self.take_over(lesson)
        if giving:
            self.give(lesson)
        if old.modified:
            self._workspace.say_kept(
                _("Your unsaved lesson “{title}” is kept under Earlier work.").format(
                    title=old.title
                )
            )

    def _page_here(self) -> Page:
        """The tab as a page: a run that has been played starts at its opening and plays to here."""
        scene = replace(self._workspace.tab.session.current(), hidden=False, file=None)
        topic, title = scene.topic, catalog.find(scene.topic_id).title
        opening = scene.at(min(scene.step, topic.opens_at(scene.setup)))
        quoted = "" if scene.touched else describe(scene)
        title = f"{title}: {quoted}" if quoted else title
        return Page(
            opening,
            title,
            topic.question_with(scene.setup.params),
            # An example opens on a question, which only its run answers.
            play_to=(scene if scene.touched else with_a_run(scene)).step,
            quoted=quoted,
        )

    def fits(self, lesson: Lesson) -> bool:
        try:
            check_size(least_size(lesson))
        except InputError as error:
            self._workspace.tab.report(error)
            return False
        return True

    def capture(self, number: int | None = None) -> None:
        """Add the tab as a page: there, or else after the chosen page."""
        number = self.selected + 1 if number is None else number
        if self.insert(number, self._page_here()):
            said = _("This is now page {number} of “{title}”. {key} edits the lesson.").format(
                number=number + 1, title=self.lesson.title, key=key_for("lessons")
            )
            self._workspace.tab.banner.say(said, calm=True, briefly=True)

    def recapture(self, number: int, least_run: int = 0) -> None:
        here, old = self._page_here(), self.lesson.pages[number]
        page = replace(old, scene=here.scene, play_to=max(here.play_to, least_run))
        if self.fits(lesson := self.spliced(number, number + 1, page)):
            why = _("Before the scene of page {number} was replaced").format(number=number + 1)
            self._store.keep(about_to_change(self.lesson), why)
            self.rewrite(lesson)

    def give(self, lesson: Lesson, page: int | None = None) -> None:
        """From that page, or else from where it was left."""
        left = self.places.page(name_of(lesson)) if page is None else 0
        left = left if left < len(lesson.pages) else 0
        self.talk.start(lesson, page or left, own=lesson is self._store.lesson)
        if left:
            said = _("The lesson resumes at page {number}.").format(number=left + 1)
            afresh = partial(self.talk.go_to, 0)
            self._workspace.tab.banner.say(
                said, _("Start from the beginning"), afresh, calm=True, briefly=True
            )

    def _select_given(self) -> None:
        self.selected = self.talk.beat.page

    def _talked(self) -> None:
        if self.talk.lesson:
            self.places.mark(self.talk.lesson, self.talk.beat.page)
        else:
            self.places.end()
        self.changed.emit()
