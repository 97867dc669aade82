"""One tab's scene: its edits, their undo, and the frame of it that is on show."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from PySide6.QtCore import QObject, Signal

from engine.core.edits import Edit, RemoveRows, SetParam, names_rows
from engine.core.errors import InputError
from engine.core.language import _
from engine.core.params import Value
from engine.core.points import Data
from engine.core.topic import WHOLE, Setup
from engine.files.documents import about_to_change
from engine.scenes.filed import Filed
from engine.scenes.frame import Frame, strict
from engine.scenes.scene import (
    MOST_STEPS,
    Framing,
    Scene,
    brought_back,
    check_setup,
    edit_setup,
    edited,
    loses_work,
    setup_now,
)
from engine.scenes.timeline import Timeline
from engine.scenes.undo import UndoStack, with_own
from gui.playback.requests import Reached, Requests
from gui.playback.states import Work
from gui.playback.worker import Worker

REPLACED = _("Replaced")  # why work left its tab, where nothing more is known


@dataclass(frozen=True)
class Parcel:
    """What one tab sends to another."""

    topic_id: str
    data: Data | None
    params: Mapping[str, Value]
    play: bool


class _Loan(NamedTuple):
    """A tab that is lent to a lesson: the page that it was given, and its own work, set aside."""

    page: Scene
    own: Scene
    undo_stack: UndoStack


class Session(QObject):
    """Edits never wait for a replay. When a request returns, the newest scene goes next."""

    shown = Signal()  # there is a new frame
    changed = Signal()  # the scene is another
    edited = Signal()
    replaced = Signal()  # by a scene that may have other data
    displaced = Signal(object, str)  # a scene with work that is no longer in the tab, and why
    replaying = Signal(float)  # the share done
    failed = Signal(object)
    sent = Signal(object)

    def __init__(self, scene: Scene, worker: Worker, parent: QObject) -> None:
        super().__init__(parent)
        self.scene, self.topic = scene, scene.topic
        self.frame: Frame | None = None
        self.undo_stack = UndoStack()
        self._requests = Requests(worker, self._arrived, self._pin_arrived, self._fail)
        self._setup: Setup[Any] | None = None
        self.shown_scene: Scene | None = None  # that of the frame
        self._held_back: list[tuple[Edit, int]] = []  # while stepping, with their gestures
        self._gesture, self._recorded, self._in_gesture = 0, -1, False
        self._nudged: tuple[str, int] | None = None  # the parameter last nudged, and the gesture
        self._loan: _Loan | None = None

    @property
    def setup(self) -> Setup[Any]:
        if self._setup is None:
            self._setup = setup_now(self.scene)
        return self._setup

    @property
    def pinned(self) -> Frame | None:
        return self._requests.pinned

    @property
    def busy(self) -> bool:
        return self._requests.state in (Work.REPLAYING, Work.STEPPING)

    @property
    def behind(self) -> bool:
        """The frame on show is not yet of the newest scene."""
        return self.scene is not self.shown_scene

    def results(self) -> dict[str, object]:
        """The newest scene's readouts, or none while it is still being worked out."""
        frame = None if self.behind else self.frame
        return {each.name: strict(each.value) for each in frame.readouts} if frame else {}

    def set_active(self, active: bool) -> None:
        """Only the visible tab computes, and keeps many checkpoints."""
        self._interrupt()
        self._requests.wake() if active else self._requests.sleep()
        self._request()

    def begin_gesture(self) -> None:
        self._gesture, self._in_gesture = self._gesture + 1, True
        self._bring_later_changes()

    def end_gesture(self) -> None:
        self._in_gesture = False

    def _bring_later_changes(self) -> bool:
        """An edit rewrites the run from here, so what was changed at later steps is changed now.

        Say whether that has given any row another number.
        """
        if not self.scene.ahead():
            return False
        self._interrupt()
        before = self.scene
        self.scene, self._setup = brought_back(before, before.step), None
        self.undo_stack.record(before, self.scene)
        self._recorded = self._gesture
        self.changed.emit()
        self._request()
        return any(isinstance(edit, RemoveRows) for _, edit in before.ahead())

    def nudge(self, edit: SetParam) -> None:
        """Move a parameter by a key. Nudges in a row are undone as one, like a drag."""
        self._in_gesture = self._nudged == (edit.name, self._gesture)
        self.edit(edit)
        self._in_gesture, self._nudged = False, (edit.name, self._gesture)

    def edit(self, *edits: Edit) -> None:
        self._gesture += not self._in_gesture
        if self._bring_later_changes() and any(map(names_rows, edits)):
            self.failed.emit(
                InputError(_("Your later changes to the points are back. Try that again."))
            )
            return
        setup = self.setup
        try:
            for edit in edits:
                setup = edit_setup(setup, edit)
                check_setup(self.topic, setup)  # each is stamped alone, so each must be valid
        except InputError as error:
            self.failed.emit(error)
            return
        self._held_back += [(edit, self._gesture) for edit in edits]
        if self._requests.state is Work.STEPPING:  # they are stamped with the step that comes back
            self._setup = setup
        else:
            self._stamp(self.setup)
            self._request()

    def _stamp(self, setup: Setup[Any]) -> None:
        held, self._held_back = self._held_back, []
        for edit, gesture in held:
            after = edited(self.scene, [edit], setup)
            if edit == RemoveRows() and len(setup.data) and self.scene.touched:
                self._displace(_("Cleared"), file_stays=True)
            self.undo_stack.record(self.scene, after, merge=gesture == self._recorded)
            self.scene, self._recorded, setup = after, gesture, edit_setup(setup, edit)
        self._setup = setup
        if held:
            self.edited.emit()
            self.changed.emit()

    def _interrupt(self) -> None:
        self._requests.cancel()
        if self._held_back:
            self._stamp(setup_now(self.scene))

    def current(self) -> Scene:
        """The scene with every edit made so far."""
        if self._held_back:
            self._interrupt()
            self._request()
        return self.scene

    def open(self, scene: Scene, why: str = REPLACED) -> None:
        """Put other work in the tab. That can be undone, and what it displaces is kept."""
        if loses_work(self.current(), scene):
            self._displace(why)
        self.change(scene)

    def change(self, scene: Scene) -> None:
        """Go on with the same work in another scene, in a way that can be undone."""
        self.undo_stack.record(self.current(), scene)
        self._switch(scene)

    def undo(self) -> None:
        if self.current() and self.undo_stack.done:
            self._revisit(self.undo_stack.undo(self.scene))

    def redo(self) -> None:
        if self.current() and self.undo_stack.undone:
            self._revisit(self.undo_stack.redo(self.scene))

    def _revisit(self, scene: Scene) -> None:
        if self.scene.note not in ("", scene.note):  # typing is no step of its own to undo
            self._displace(_("Replaced by Undo or Redo"))
        self._switch(scene)

    def _displace(self, why: str, file_stays: bool = False) -> None:
        if self._loan is None or self.changed_page:
            self.displaced.emit(about_to_change(self.scene) if file_stays else self.scene, why)

    @property
    def own_scene(self) -> Scene:
        """The user's own work, even while a lesson has the tab."""
        return self._loan.own if self._loan else self.scene

    @property
    def changed_page(self) -> Scene | None:
        """The scene of a lesson's page, if something of the user's has been added to it."""
        if self._loan is None:
            return None
        scene, page = self.scene, self._loan.page
        return scene if loses_work(replace(scene, met=frozenset()), page) else None

    def lend(self, page: Scene, run: Timeline | None = None) -> None:
        """Show a lesson's page, with an undo of its own, until `take_back`."""
        self._leave_page()
        own, undo_stack = self._loan[1:] if self._loan else (self.scene, self.undo_stack)
        self._loan, self.undo_stack = _Loan(page, own, undo_stack), UndoStack()
        if run:
            self._interrupt()
            self._requests.adopt(run)
        self._switch(page)

    def take_back(self) -> None:
        if loan := self._loan:
            self._leave_page()
            self._loan, self.undo_stack = None, loan.undo_stack
            self._switch(loan.own)

    def _leave_page(self) -> None:
        if self.current() and self.changed_page:
            self._displace(_("Changed during a lesson"))

    def _switch(self, scene: Scene) -> None:
        self._interrupt()
        self.scene, self._setup, self._recorded = scene, None, -1
        self.replaced.emit()
        self.changed.emit()
        self._request()

    def set_note(self, note: str) -> None:
        self._amend(note=note)

    def set_switches(self, switches: Mapping[str, bool]) -> None:
        self._amend(switches=switches)

    def set_framing(self, framing: Framing) -> None:
        if framing != self.scene.framing:
            self._amend(framing=framing)

    def set_hidden(self, hidden: bool) -> None:
        self._amend(hidden=hidden)

    def set_file(self, file: Filed[Scene] | None) -> None:
        self._amend(file=file)

    def _amend(self, **changes: Any) -> None:
        """Change what the state does not depend on."""
        shown = self.scene is self.shown_scene
        self.scene = replace(self.scene, **changes)
        if shown:
            self.shown_scene = self.scene
        self.changed.emit()

    def go_to(self, step: int, phase: int = WHOLE) -> None:
        if self._requests.state is Work.STEPPING:
            self._interrupt()
        self.scene, self._setup = self.scene.at(min(max(0, step), MOST_STEPS), phase), None
        self.changed.emit()
        self._request()

    def back(self) -> None:
        """Go one step back, and take along what was changed at this one."""
        self.current()
        self._interrupt()
        self.scene = brought_back(self.scene, max(0, self.scene.step - 1), self.scene.step)
        self.go_to(self.scene.step)

    def advance(
        self, steps: int, seconds: float, phase: int = WHOLE, fleeting: bool = False
    ) -> None:
        """Take up to so many steps: as many as fit in the time."""
        goal = self.scene.at(min(self.scene.step + steps, MOST_STEPS), phase)
        self._requests.step_toward(goal, seconds, fleeting)

    def cancel_replay(self) -> None:
        """Stay at the step that the replay has reached."""
        self._requests.cut_short(self.scene)

    def send(
        self, topic_id: str, data: Data | None, params: Mapping[str, Value], play: bool = False
    ) -> None:
        self.sent.emit(Parcel(topic_id, data, params, play))

    def _request(self) -> None:
        self._requests.catch_up(self.scene, self.behind)

    def _pin_arrived(self, reached: Reached) -> None:
        self.replaying.emit(reached.share)
        self._request()

    def _arrived(self, reached: Reached) -> None:
        asked, frame = reached.asked, reached.frame
        if frame is None:
            self.replaying.emit(reached.share)
        else:
            self.frame, self.shown_scene = frame, asked.at(reached.step, frame.state.phase)
            if reached.stepped or self.scene is asked:
                wanted = self.scene
                self.scene = self.shown_scene = with_own(self.shown_scene, wanted)
                if any(step <= wanted.step for step, _ in self.scene.ahead()):  # it fell short
                    self.scene = brought_back(self.scene, reached.step, wanted.step)
                self._stamp(setup_now(self.scene) if self.behind else frame.state.setup)
            earned = self.topic.earned(frame.met, asked.example) if asked.touched else frozenset()
            if not earned <= self.scene.met:
                self._amend(met=self.scene.met | earned)
            self.shown.emit()
        self._request()

    def _fail(self, error: Exception) -> None:
        """Go back to the last scene that worked. Redo still holds the one that did not."""
        self._held_back = []
        good, done = self.shown_scene, self.undo_stack.done
        if good and done and done[-1][1].setup is self.scene.setup and good is not self.scene:
            self.undo_stack.undo(self.scene)
        if good is not None:
            if not self.scene.same_run(good) and loses_work(self.scene, good):
                self._displace(_("Stopped by a fault"))
            self._switch(good if self.scene.setup is not good.setup else with_own(good, self.scene))
        self.failed.emit(error)
