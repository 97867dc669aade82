"""Play, pause and single steps. Each frame is painted before the next is asked for."""

import math
from time import perf_counter

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from engine.core.topic import WHOLE
from engine.scenes.scene import MOST_STEPS, brought_back, restarted
from gui.playback.session import Session
from gui.playback.states import PLAY, Machine, Play, PlayEvent

_FRAME = 1 / 66
_UNPAINTED_MS = 100  # a hidden window paints nothing, and the run goes on without it
_LONGEST_SLEEP_MS = 50  # between slow steps; a change of speed is felt after this at most
_READABLE = 0.1  # seconds between a fast run's words and numbers: no one could read more of them
_SLOW = 1.5  # up to this many steps a second, a step is played phase by phase


class Player(QObject):
    changed = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._session = session
        self._play = Machine(PLAY, Play.PAUSED)
        self.chosen_speed: float | None = None  # steps a second; None for the topic's own pace
        self._until = MOST_STEPS
        self._owed = self._ticked = self._asked = self._worded = 0.0
        self._seconds = 0.004  # of a frame's time that goes to stepping
        self._timer = QTimer(self, singleShot=True, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._tick)
        session.shown.connect(self._shown)
        session.replaced.connect(self.pause)
        session.failed.connect(self._failed)

    @property
    def state(self) -> Play:
        return self._play.state

    @property
    def playing(self) -> bool:
        return self.state in (Play.PLAYING, Play.PAINTING)

    @property
    def on_its_way(self) -> bool:
        """Whether it is playing to a given step."""
        return self.playing and self._until < MOST_STEPS

    @property
    def speed(self) -> float:
        return self.chosen_speed or self.pace

    @property
    def pace(self) -> float:
        return self._session.frame.pace if self._session.frame else 1.0

    def play(self, until: int = MOST_STEPS) -> None:
        """Play on, or from the start if the run is over."""
        session = self._session
        if session.frame and session.frame.state.stopped and not session.busy:
            session.go_to(0)
        self._until = until
        self._start()

    def _start(self) -> None:
        self._play.take(PlayEvent.PLAY)
        self._owed, self._ticked = 1.0, perf_counter()
        self._timer.start(0)
        self.changed.emit()

    def pause(self) -> None:
        self._halt(PlayEvent.PAUSE)

    def _halt(self, event: PlayEvent) -> None:
        was_playing = self.playing
        self._play.take(event)
        self._timer.stop()
        if was_playing:
            self._session.go_to(self._session.current().step, self._session.scene.phase)
        self.changed.emit()

    def toggle(self) -> None:
        self.pause() if self.playing else self.play()

    def go_to(self, step: int, phase: int = WHOLE) -> None:
        self.pause()
        self._session.go_to(step, phase)

    def step(self) -> None:
        """Show the next phase, which after a step's last is the first of the next."""
        scene, last = self._session.current(), len(self._session.topic.phases) - 1
        if scene.phase == WHOLE:
            self.go_to(scene.step + 1, 0 if last else WHOLE)
        else:
            self.go_to(scene.step, scene.phase + 1 if scene.phase + 1 < last else WHOLE)

    def back(self) -> None:
        self.pause()
        self._session.back()

    def reset(self) -> None:
        """Rewind to the same start, keeping the user's points and parameters."""
        scene = self._session.current()
        if any(step for step, _ in scene.edits):
            self._session.change(restarted(brought_back(scene, scene.step)).at(0))
        self.go_to(0)

    def painted(self) -> None:
        if self._play.take(PlayEvent.PAINTED):
            spent = perf_counter() - self._asked
            self._seconds = min(0.008, max(0.001, self._seconds + (0.0135 - spent) / 4))
            self._timer.start(max(0, int(1000 * (_FRAME - spent))))

    def _failed(self) -> None:
        if not self._session.busy:
            self.pause()

    def _shown(self) -> None:
        session = self._session
        stopped = bool(session.frame and session.frame.state.stopped)
        if self.playing and (stopped or session.scene.step >= self._until) and not session.behind:
            by_itself = stopped and self._until == MOST_STEPS and session.topic.resumes
            self._halt(PlayEvent.STOPPED if by_itself else PlayEvent.PAUSE)
        elif self.playing:
            self._play.take(PlayEvent.SHOWN)
            self._timer.start(_UNPAINTED_MS)
        elif self.state is Play.FINISHED and not stopped:
            self._start()

    def _tick(self) -> None:
        session, now, speed = self._session, perf_counter(), self.speed
        phases = len(session.topic.phases) if speed <= _SLOW else 1
        self._owed = min(self._owed + (now - self._ticked) * speed, max(1, speed / 10), MOST_STEPS)
        self._ticked = now
        if self._owed < 1 / phases:
            due = (1 / phases - self._owed) / speed
            self._timer.start(min(math.ceil(1000 * due), _LONGEST_SLEEP_MS))
            return
        self._timer.start(8 if session.busy else _LONGEST_SLEEP_MS)  # unless a frame comes first
        if session.busy:
            return
        self._asked, scene = now, session.scene
        if phases > 1:
            self._owed = 0
            following = scene.phase + 1 if scene.phase + 2 < phases else WHOLE
            session.advance(int(scene.phase == WHOLE), self._seconds, following)
        else:
            steps = MOST_STEPS if math.isinf(speed) else int(self._owed)
            self._owed = max(0.0, self._owed - steps)
            fleeting = now - self._worded < _READABLE and speed > 1.5 / _READABLE
            self._worded = self._worded if fleeting else now
            steps = max(0, min(steps, self._until - scene.step))
            session.advance(steps, self._seconds, fleeting=fleeting)
