"""One topic's tab: it joins a session to the stage, the side panel and the transport."""

import logging
from collections.abc import Callable
from functools import partial
from time import perf_counter
from typing import TYPE_CHECKING

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QSizePolicy, QWidget

from engine.core.errors import InputError
from engine.core.language import _
from engine.scenes.frame import Frame, frames_at, sketch_of
from engine.scenes.scene import Scene, open_example
from gui.canvas.gestures import Gestures
from gui.canvas.script import Script
from gui.canvas.stage import Stage
from gui.look.theme import Theme
from gui.look.widgets import column, row
from gui.panels.presenter_bar import PresenterBar
from gui.panels.side_panel import SidePanel
from gui.panels.transport import Transport
from gui.playback.file_jobs import FileJobs
from gui.playback.player import Player
from gui.playback.session import Session
from gui.playback.worker import Worker
from gui.tabs.controls import Controls
from gui.tabs.notices import BannerRoom, Stillness

if TYPE_CHECKING:
    from gui.panels.data_panel import DataPanel

_log = logging.getLogger("learnscope")
_REPLAY = object()  # names a replay to the banner, apart from every file job
_PATIENCE = 0.3  # seconds of replay before it is worth a progress bar


class Tab(QWidget):
    open_file = Signal()
    listen = Signal()

    def __init__(self, scene: Scene, worker: Worker, file_jobs: FileJobs, theme: Theme) -> None:
        super().__init__()
        self._file_jobs = file_jobs
        self._data_panel: DataPanel | None = None
        self.data_open = False
        self._script = Script()
        self.on_arrival: Callable[[], object] | None = None  # once the newest scene is shown
        self.session = session = Session(scene, worker, self)
        self.player = Player(session)
        self.stage = stage = Stage(scene.topic_id, session, theme, worker)
        self.gestures = Gestures(stage, session)
        self.stillness = Stillness(self.gestures)
        self.banner_room = BannerRoom(self, self.stillness)
        self.banner = self.banner_room.banner
        self.side = SidePanel(session, stage)
        self.bar = PresenterBar(session, stage)
        self.transport = Transport(session, self.player)
        self._beside = column(self.side, gap=0)
        self._cover: QWidget | None = None
        self._upper = upper = QWidget()
        upper.setLayout(line := row(stage, self._beside, gap=0))
        line.setStretch(0, 1)
        # However much room the panels ask for, they may not push the Play row off the screen.
        upper.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self._body = column(upper, gap=0)
        self._body.setStretch(0, 1)
        self.setLayout(self._body)
        self.controls = Controls(self, self._body, self.bar, self.transport)
        self.setFocusProxy(stage)
        self.faults: list[Exception] = []  # errors that are ours and not the user's
        self._afresh = True  # the next frame is of another scene than the last
        self._replay_began: float | None = None
        self._soon = QTimer(self, singleShot=True)
        self._soon.timeout.connect(self.refresh)

        session.shown.connect(self._show)
        session.changed.connect(self._changed)
        session.edited.connect(self.banner.hide)
        session.replaced.connect(self._replaced)
        session.replaying.connect(self._replaying)
        session.failed.connect(self.report)
        self.player.changed.connect(self._played)
        stage.painted.connect(self.player.painted)
        stage.drawn.connect(self._drawn)
        stage.switched.connect(lambda: session.set_switches(stage.view_state.switches))
        stage.failed.connect(self.report)
        self.gestures.began.connect(session.begin_gesture)
        self.gestures.ended.connect(session.end_gesture)
        self.side.edit_data.connect(partial(self.show_data, True))
        self.bar.example_picked.connect(self.side.open_example)
        self.set_theme(theme)

    @property
    def hidden(self) -> bool:
        return self.session.scene.hidden

    def set_hidden(self, hidden: bool) -> None:
        """Hide the answer, or reveal it."""
        self.follow(self._script._replace(watching=False), hidden)

    def follow(self, script: Script, hidden: bool) -> None:
        self._script = script
        if hidden != self.hidden:
            self.session.set_hidden(hidden)
        if not self.session.behind:
            self._prompt()
            self.stage.redraw()

    def _prompt(self) -> None:
        """Tell the stage what to say. A lesson's answer is said only while it is true."""
        scene, frame, script = self.session.shown_scene, self.session.frame, self._script
        true = scene and frame and script.holds_for(scene, bool(frame.state.stopped))
        self.stage.follow(script if true else script._replace(due=False), self.hidden)

    def with_frames(self, key: str, use: Callable[[Frame, Frame | None], object]) -> None:
        """Use the frames of the scene as it is now and of its pinned run, replaying if need be."""
        session, scene = self.session, self.session.current()
        if session.frame and not session.behind and bool(scene.pinned) == bool(session.pinned):
            use(session.frame, session.pinned)
        else:
            job, text = partial(frames_at, scene), _("Replaying the run to export it…")
            self._file_jobs.run(key, text, self.banner, job, lambda both: use(*both), self.report)

    @property
    def data_panel(self) -> "DataPanel":
        if self._data_panel is None:
            from gui.panels.data_panel import DataPanel

            done = partial(self.show_data, False)
            panel = DataPanel(
                self.session,
                self.banner,
                self._file_jobs,
                self.open_file.emit,
                done,
                self.listen.emit,
            )
            panel.source.taken.connect(partial(self.show_data, True))
            panel.hide()
            self._beside.insertWidget(0, panel)
            self._data_panel = panel
        return self._data_panel

    def show_data(self, wanted: bool) -> None:
        """Put the table of points in the side panel's place, or take it away."""
        if wanted and not self.session.topic.table:
            self.banner.say(_("This topic has no table of points."), calm=True, briefly=True)
            return
        self.data_open = wanted
        self._arrange(self.stage.theme)
        self.setFocus()

    def write_note(self) -> None:
        if self.stage.theme.presenting:
            self.banner.say(_("Leave presenter mode to write a note."), calm=True, briefly=True)
        else:
            self.show_data(False)
            self.side.write_note()

    def _arrange(self, theme: Theme) -> None:
        self.side.setVisible(not theme.presenting and not self.data_open)
        self.bar.setVisible(theme.presenting)
        self.controls.set_theme(theme)
        # Under the side panel the banner takes nothing from the stage, but presenting has no side.
        home, place = (self._body, 0) if theme.presenting or self._cover else (self._beside, -1)
        if home.indexOf(self.banner_room) < 0:
            home.insertWidget(place, self.banner_room)
        if self.data_open or self._data_panel:
            self.data_panel.setVisible(self.data_open and not theme.presenting)
        self.refresh()

    @property
    def covered(self) -> bool:
        return self._cover is not None

    def cover(self, page: QWidget | None) -> None:
        """Show a lesson's page in place of all but the banner, or with None, come back."""
        if page is self._cover:
            return
        if self._cover:
            self._cover.hide()
            self._body.removeWidget(self._cover)
        self._cover = page
        self._upper.setVisible(page is None)
        self.controls.set_wanted(page is None)
        self.setFocusProxy(page or self.stage)
        if page:
            self._body.addWidget(page, 1)
            page.show()
        self._arrange(self.stage.theme)

    def set_active(self, active: bool) -> None:
        if not active:
            self.player.pause()
            self.gestures.let_go()
        self.session.set_active(active)

    def set_theme(self, theme: Theme) -> None:
        self.transport.set_theme(theme)
        self.stage.set_theme(theme)
        self._arrange(theme)

    def refresh(self) -> None:
        self._soon.stop()
        beside = self.data_panel if self.data_open else self.side
        (self.bar if self.stage.theme.presenting else beside).refresh()
        self.transport.refresh()

    def report(self, error: Exception) -> None:
        """Stop the run and say why. The window lives on."""
        if isinstance(error, InputError):
            self.banner.say(str(error))
            return
        _log.error("%s failed", self.session.scene.topic_id, exc_info=error)
        self.faults = [*self.faults[-9:], error]
        if self.player.playing:
            self.player.pause()
        text = _("An error in learnscope stopped this run: {error!r}. See Help ▸ Error log.")
        self.banner.say(text.format(error=error), _("Restore example"), self._restore)

    def _restore(self) -> None:
        self.session.open(open_example(self.session.scene.topic_id), _("Replaced by an example"))

    def _changed(self) -> None:
        if not self._soon.isActive():
            self._soon.start(250 if self.player.playing else 30)  # a frame usually comes sooner

    def _played(self) -> None:
        """A run that is paused shows the words of the very frame that it is paused on."""
        behind, self.stage.playing = self.stage.words_wait, self.player.playing
        self.stage.redraw() if behind else self.transport.refresh()

    def _drawn(self) -> None:
        if not self._afresh:  # or the zoom would be that of the scene before
            self.session.set_framing(self.stage.view_state.framing)
        if not self.stage.words_wait:
            self.refresh()

    def _replaced(self) -> None:
        self._afresh = True
        if not self.stage.isVisible():
            self.stage.lower_curtain()
        self.gestures.let_go()
        self.banner.hide()
        if not self.hidden and (sketch := sketch_of(self.session.scene)):
            self.stage.start_afresh(self.session.scene.framing)
            self.stage.show_frame(sketch, None)

    def _show(self) -> None:
        self._replay_began = None
        if self.banner.shows(_REPLAY):
            self.banner.done()
        if self._afresh:
            self._afresh = False
            self.stage.start_afresh(self.session.scene.framing)
        if frame := self.session.frame:
            self._prompt()
            switches = self.session.scene.switches
            self.stage.view_state = self.stage.view_state._replace(switches=switches)
            self.stage.show_frame(frame, self.session.pinned)
        if self.on_arrival and not self.session.behind:
            arrived, self.on_arrival = self.on_arrival, None
            arrived()

    def _replaying(self, share: float) -> None:
        self._replay_began = self._replay_began or perf_counter()
        if perf_counter() - self._replay_began > _PATIENCE:
            if self._afresh and self.stage.frame:
                self.stage.lower_curtain()
                self.refresh()
            if self.banner.shows(_REPLAY) or not self.banner.working:
                self.banner.work(
                    _REPLAY, _("Replaying the run…"), share, self.session.cancel_replay
                )
