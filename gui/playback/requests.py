"""What one tab asks of the worker: the frames of its scene and of its pinned run."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from engine.scenes.frame import Frame, make_frame
from engine.scenes.scene import Scene
from engine.scenes.timeline import Timeline
from gui.playback.states import WORK, Machine, Work, WorkEvent
from gui.playback.worker import Worker

_SEEK_SECONDS = 0.04  # a long replay reports back this often, so that it can be cancelled


class Reached(NamedTuple):
    asked: Scene
    step: int
    frame: Frame | None  # None while a replay is still on its way
    stepped: bool  # the run was to move on as far as it could, and not to reach a given step

    @property
    def share(self) -> float:
        return self.step / max(1, self.asked.step)


def _reach(
    timeline: Timeline, scene: Scene, seconds: float, stepping: bool, fleeting: bool = False
) -> Reached:
    moment, arrived = timeline.seek(scene, seconds)
    frame = make_frame(scene.topic, moment, fleeting) if arrived or stepping else None
    if frame and scene.touched:  # an untouched example earns no tick
        frame.with_ready("met")
    return Reached(scene, moment.step, frame, stepping)


class Requests:
    """At most one is with the worker at a time."""

    def __init__(
        self,
        worker: Worker,
        arrived: Callable[[Reached], None],
        pin_arrived: Callable[[Reached], None],
        failed: Callable[[Exception], None],
    ) -> None:
        self._worker = worker
        self._arrived, self._pin_arrived, self._failed = arrived, pin_arrived, failed
        self._work = Machine(WORK, Work.ASLEEP)
        self._timeline, self._pin_timeline = Timeline(), Timeline()
        self._pin: Scene | None = None
        self.pinned: Frame | None = None

    @property
    def state(self) -> Work:
        return self._work.state

    def adopt(self, timeline: Timeline) -> None:
        """Go on from a run that was replayed beforehand."""
        self._timeline = timeline

    def wake(self) -> None:
        self._work.take(WorkEvent.WAKE)

    def sleep(self) -> None:
        """Ask for nothing more, and give up most checkpoints."""
        self.cancel()
        self._work.take(WorkEvent.SLEEP)
        for timeline in (self._timeline, self._pin_timeline):
            self._worker.post(id(timeline), timeline.rest, lambda _: None, self._fail)

    def cancel(self) -> None:
        self._worker.cancel(id(self))
        self._work.take(WorkEvent.END)

    def catch_up(self, scene: Scene, behind: bool) -> None:
        """Ask for what is missing: first the pinned run's frame, and then the scene's own."""
        if self.state is not Work.IDLE:
            return
        if scene.pinned is not self._pin:
            self._pin, self._pin_timeline, self.pinned = scene.pinned, Timeline(), None
        if self._pin is not None and self.pinned is None:
            job = partial(_reach, self._pin_timeline, self._pin, _SEEK_SECONDS, False)
            self._post(WorkEvent.REPLAY, job, self._keep_pinned)
        elif behind:
            job = partial(_reach, self._timeline, scene, _SEEK_SECONDS, False)
            self._post(WorkEvent.REPLAY, job, self._deliver)

    def step_toward(self, scene: Scene, seconds: float, fleeting: bool = False) -> None:
        job = partial(_reach, self._timeline, scene, seconds, True, fleeting)
        self._post(WorkEvent.STEP, job, self._deliver)

    def cut_short(self, scene: Scene) -> None:
        """End a replay at the step that it has reached, without a pinned run that is not ready."""
        if self.state is Work.REPLAYING:
            self.cancel()
            self.step_toward(replace(scene, pinned=self._pin if self.pinned else None), 0)

    def _post(
        self, event: WorkEvent, job: Callable[[], Reached], done: Callable[[Reached], None]
    ) -> None:
        if self._work.take(event):
            self._worker.post(id(self), job, done, self._fail)

    def _deliver(self, reached: Reached) -> None:
        self._work.take(WorkEvent.END)
        self._arrived(reached)

    def _keep_pinned(self, reached: Reached) -> None:
        self._work.take(WorkEvent.END)
        self.pinned = reached.frame
        self._pin_arrived(reached)

    def _fail(self, error: Exception) -> None:
        self._work.take(WorkEvent.END)
        self._timeline = Timeline()
        self._failed(error)
