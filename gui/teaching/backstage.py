"""Gets a lesson's next page ready while the class reads this one."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QObject, QTimer

from engine.scenes.answers import faults_of
from engine.scenes.lesson import Beat, Page
from engine.scenes.scene import Scene
from engine.scenes.timeline import Timeline
from gui.canvas.slide import replayed
from gui.playback.staged import Staged, carry_out
from gui.tabs.workspace import Workspace
from gui.teaching.page_pictures import Pictures
from gui.teaching.page_view import PageView

_SETTLE_MS = 120  # the page that has just been turned to comes first


def _typeset(pages: Sequence[Page]) -> Staged[None]:
    for page in pages:
        yield partial(faults_of, page, None)


class Backstage(QObject):
    """What fails here is left for the page itself to report, when it is shown."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._workspace, self._worker = workspace, workspace.file_jobs.worker
        self.view = PageView(workspace)
        self.view.setParent(workspace)
        self.view.hide()
        self.thumbnails = Pictures(self, self._worker, most=120)
        self._expected: tuple[Page, Beat] | None = None
        self._run: tuple[Scene, Timeline] | None = None
        self._soon = QTimer(self, singleShot=True, interval=_SETTLE_MS)
        self._soon.timeout.connect(self._prepare)

    def typeset(self, pages: Sequence[Page]) -> None:
        """All of a lesson's formulas, so that a jump to any page finds them ready."""
        carry_out(self._worker, "typeset", _typeset(pages), _nothing, _nothing)

    def expect(self, page: Page, beat: Beat) -> None:
        self._expected = (page, beat)
        self._soon.start()

    def run_of(self, scene: Scene) -> Timeline | None:
        """A timeline that has reached the scene's step, if one was made. It is given up."""
        run, self._run = self._run, None
        return run[1] if run and run[0] is scene else None

    def rest(self) -> None:
        self._soon.stop()
        self._run = None
        self.view.clear()
        for key in ("typeset", "next run"):
            self._worker.cancel(key)

    def _prepare(self) -> None:
        assert self._expected
        page, beat = self._expected
        if scene := page.scene:
            self._workspace.prepare_ahead(scene.topic_id)
            work = replayed(scene, timeline := Timeline())
            done = partial(self._keep_run, scene, timeline)
            carry_out(self._worker, "next run", work, done, _nothing)
        else:
            self.view.prepare(page, beat, self._workspace.room_for_cover(page.slide is None))

    def _keep_run(self, scene: Scene, timeline: Timeline, frame: object) -> None:
        self._run = (scene, timeline)


def _nothing(result: object) -> None: ...
