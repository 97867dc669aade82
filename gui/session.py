"""One tab's scene: its edits, their undo, and the frames that the worker makes of it."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, NamedTuple

from PySide6.QtCore import QObject, Signal

from engine.data.points import Data
from engine.edits import Edit
from engine.errors import InputError
from engine.frame import Frame, make_frame
from engine.params import Value
from engine.scene import MOST_STEPS, Scene, check_setup, edit_setup, edited, setup_now
from engine.timeline import Timeline
from engine.topic import WHOLE, Setup
from engine.undo import UndoStack
from gui.worker import Worker

_SEEK_SECONDS = 0.04  # a long replay reports back this often, so that it can be cancelled


@dataclass(frozen=True)
class Parcel:
    """What one tab sends to another."""

    topic_id: str
    data: Data | None
    params: Mapping[str, Value]


class _Reached(NamedTuple):
    step: int
    frame: Frame | None  # None while a replay is still on its way


def _reach(timeline: Timeline, scene: Scene, seconds: float, anywhere: bool) -> _Reached:
    moment, arrived = timeline.seek(scene, seconds)
    return _Reached(moment.step, make_frame(scene.topic, moment) if arrived or anywhere else None)


class Session(QObject):
    """At most one request is with the worker; when it returns, the newest scene goes next."""

    shown = Signal()  # there is a new frame
    changed = Signal()  # the scene is another
    edited = Signal()
    replaced = Signal()  # by a scene that may have other data
    replaying = Signal(float)  # the share done
    failed = Signal(object)
    sent = Signal(object)

    def __init__(self, scene: Scene, worker: Worker, parent: QObject) -> None:
        super().__init__(parent)
        self.scene, self.topic = scene, scene.topic
        self.frame: Frame | None = None
        self.pinned: Frame | None = None
        self.undo_stack = UndoStack()
        self.busy = False
        self._worker = worker
        self._timeline = Timeline()
        self._pin: tuple[Scene | None, Timeline] = (None, Timeline())
        self._setup: Setup[Any] | None = None
        self._good: Scene | None = None  # the scene of the frame on show
        self._stepping = False  # the request with the worker moves the run on
        self._held_back: list[tuple[Edit, int]] = []  # edits that wait for it, with their gestures
        self._gesture, self._recorded, self._in_gesture = 0, -1, False
        self._active = False

    @property
    def setup(self) -> Setup[Any]:
        if self._setup is None:
            self._setup = setup_now(self.scene)
        return self._setup

    @property
    def behind(self) -> bool:
        """The frame on show is not yet of the newest scene."""
        return self.scene is not self._good

    def set_active(self, active: bool) -> None:
        """Only the visible tab computes, and keeps many checkpoints."""
        self._interrupt()
        self._active = active
        if not active:
            for timeline in (self._timeline, self._pin[1]):
                self._worker.post(id(timeline), timeline.rest, lambda _: None, self._fail)
        self._request()

    def begin_gesture(self) -> None:
        self._gesture, self._in_gesture = self._gesture + 1, True

    def end_gesture(self) -> None:
        self._in_gesture = False

    def edit(self, *edits: Edit) -> None:
        self._gesture += not self._in_gesture
        setup = self.setup
        try:
            for edit in edits:
                setup = edit_setup(setup, edit)
                check_setup(self.topic, setup)  # each is stamped alone, so each must be valid
        except InputError as error:
            self.failed.emit(error)
            return
        self._held_back += [(edit, self._gesture) for edit in edits]
        if not self._stepping:  # otherwise they are stamped with the step that comes back
            self._stamp(self.setup)
            self._request()
        else:
            self._setup = setup

    def _stamp(self, setup: Setup[Any]) -> None:
        held, self._held_back = self._held_back, []
        for edit, gesture in held:
            after = edited(self.scene, [edit], setup)
            self.undo_stack.record(self.scene, after, merge=gesture == self._recorded)
            self.scene, self._recorded, setup = after, gesture, edit_setup(setup, edit)
        self._setup = setup
        if held:
            self.edited.emit()
            self.changed.emit()

    def _interrupt(self) -> None:
        self._worker.cancel(id(self))
        self.busy = self._stepping = False
        if self._held_back:
            self._stamp(setup_now(self.scene))

    def current(self) -> Scene:
        """The scene with every edit made so far."""
        if self._held_back:
            self._interrupt()
            self._request()
        return self.scene

    def open(self, scene: Scene) -> None:
        """Go to another scene, in a way that can be undone."""
        self.undo_stack.record(self.current(), scene)
        self._switch(scene)

    def undo(self) -> None:
        if self.current() and self.undo_stack.done:
            self._switch(self.undo_stack.undo(self.scene))

    def redo(self) -> None:
        if self.current() and self.undo_stack.undone:
            self._switch(self.undo_stack.redo(self.scene))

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

    def _amend(self, **changes: Any) -> None:
        """Change what the state does not depend on."""
        shown = self.scene is self._good
        self.scene = replace(self.scene, **changes)
        if shown:
            self._good = self.scene
        self.changed.emit()

    def go_to(self, step: int, phase: int = WHOLE) -> None:
        if self._stepping:
            self._interrupt()
        self.scene, self._setup = self.scene.at(min(max(0, step), MOST_STEPS), phase), None
        self.changed.emit()
        self._request()

    def advance(self, steps: int, seconds: float, phase: int = WHOLE) -> None:
        """Take up to so many steps: as many as fit in the time."""
        if not self.busy:
            self._stepping = True
            self._post(self.scene.at(min(self.scene.step + steps, MOST_STEPS), phase), seconds)

    def cancel_replay(self) -> None:
        """Stay at the step that the replay has reached."""
        if self.busy and not self._stepping:
            self._interrupt()
            self._stepping = True
            self._post(replace(self.scene, pinned=self._pin[0] if self.pinned else None), 0)

    def send(self, topic_id: str, data: Data | None, params: Mapping[str, Value]) -> None:
        self.sent.emit(Parcel(topic_id, data, params))

    def _request(self) -> None:
        if self.busy or not self._active:
            return
        pinned = self.scene.pinned
        if pinned is not self._pin[0]:
            self._pin, self.pinned = (pinned, Timeline()), None
        if pinned is not None and self.pinned is None:
            self.busy = True
            job = partial(_reach, self._pin[1], pinned, _SEEK_SECONDS, False)
            self._worker.post(id(self), job, partial(self._pin_arrived, pinned), self._fail)
        elif self.behind:
            self._post(self.scene, _SEEK_SECONDS)

    def _post(self, scene: Scene, seconds: float) -> None:
        self.busy = True
        job = partial(_reach, self._timeline, scene, seconds, self._stepping)
        self._worker.post(id(self), job, partial(self._arrived, scene), self._fail)

    def _pin_arrived(self, pinned: Scene, reached: _Reached) -> None:
        self.busy, self.pinned = False, reached.frame
        self.replaying.emit(reached.step / max(1, pinned.step))
        self._request()

    def _arrived(self, asked: Scene, reached: _Reached) -> None:
        stepped, self._stepping, self.busy = self._stepping, False, False
        if (frame := reached.frame) is None:
            self.replaying.emit(reached.step / max(1, asked.step))
        else:
            self.frame, self._good = frame, asked.at(reached.step, frame.state.phase)
            if stepped or self.scene is asked:
                own = self.scene
                self.scene = self._good = replace(self._good, note=own.note, switches=own.switches)
                self._stamp(frame.state.setup)
            earned = self.topic.earned(frame.met, asked.example)
            if asked.touched and not earned <= self.scene.met:
                self._amend(met=self.scene.met | earned)
            self.shown.emit()
        self._request()

    def _fail(self, error: Exception) -> None:
        """Go back to the last scene that worked. Redo still holds the one that did not."""
        self._held_back, self._timeline = [], Timeline()
        good, self.busy, self._stepping = self._good, False, False
        done = self.undo_stack.done
        if good and done and done[-1][1].setup is self.scene.setup and good is not self.scene:
            self.undo_stack.undo(self.scene)
        if good is not None:
            self._switch(good)
        self.failed.emit(error)
