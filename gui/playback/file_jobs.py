"""Long file jobs, off the GUI thread, with progress and Cancel in a tab's banner."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from PySide6.QtCore import QObject, QTimer

from engine.core.progress import Report
from gui.look.banner import Banner
from gui.playback.staged import Staged, carry_out
from gui.playback.worker import Worker

T = TypeVar("T")


class _CancelledError(Exception):
    pass


class _Progress:
    """Shared by the two threads: one writes the share, and the other may cancel."""

    share = 0.0
    cancelled = False

    def report(self, share: float) -> None:
        if self.cancelled:
            raise _CancelledError
        self.share = share


def _alone(job: Callable[[Report], T], report: Report) -> Staged[T]:
    result: T = yield partial(job, report)
    return result


class FileJobs(QObject):
    """A new job of a kind cancels the last of that kind."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.worker = Worker(self)
        self._running: dict[str, tuple[_Progress, Banner, str]] = {}
        self._timer = QTimer(self, interval=200)
        self._timer.timeout.connect(self._show)

    def run(
        self,
        kind: str,
        text: str,
        banner: Banner,
        job: Callable[[Report], T],
        done: Callable[[T], object],
        failed: Callable[[Exception], object],
    ) -> None:
        self.run_staged(kind, text, banner, partial(_alone, job), done, failed)

    def run_staged(
        self,
        kind: str,
        text: str,
        banner: Banner,
        work: Callable[[Report], Staged[T]],
        done: Callable[[T], object],
        failed: Callable[[Exception], object],
    ) -> None:
        self.cancel(kind)
        progress = _Progress()
        self._running[kind] = (progress, banner, text)

        def finish(result: T) -> None:
            self.cancel(kind)
            try:
                done(result)
            except Exception as error:
                failed(error)

        def fail(error: Exception) -> None:
            self.cancel(kind)
            failed(error)

        self._timer.start()
        carry_out(self.worker, kind, work(progress.report), finish, fail)

    def cancel(self, kind: str) -> None:
        if kind in self._running:
            progress, banner, _ = self._running.pop(kind)
            progress.cancelled = True
            self.worker.cancel(kind)
            banner.done()
        if not self._running:
            self._timer.stop()

    def stop(self) -> None:
        for kind in list(self._running):
            self.cancel(kind)
        self.worker.stop()

    def _show(self) -> None:
        for kind, (progress, banner, text) in self._running.items():
            banner.work(kind, text, progress.share, partial(self.cancel, kind))
