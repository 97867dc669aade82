"""The page at which each lesson was left, so that it resumes there, even after a crash."""

from contextlib import suppress
from functools import partial
from pathlib import Path

import msgspec

from engine.files.disk import write_file
from engine.scenes.lesson import Lesson
from gui.home import home
from gui.playback.worker import Worker

_MOST = 50


class _Stored(msgspec.Struct, frozen=True):
    pages: dict[str, int] = {}  # by the lesson's name, the last given last
    running: str = ""  # the name of the one that has not been ended


def name_of(lesson: Lesson) -> str:
    return name_of_file(lesson.file.path) if lesson.file else lesson.title


def name_of_file(path: Path) -> str:
    return path.as_uri()


class Places:
    """A failure to read or write its file loses only the place."""

    def __init__(self, worker: Worker) -> None:
        self._worker, self._path, self._stored = worker, home() / "places.json", _Stored()
        with suppress(OSError, ValueError, msgspec.DecodeError):
            self._stored = msgspec.json.decode(self._path.read_bytes(), type=_Stored)

    @property
    def running(self) -> str:
        return self._stored.running

    def page(self, name: str) -> int:
        return max(0, self._stored.pages.get(name, 0))

    def mark(self, lesson: Lesson, page: int) -> None:
        """A lesson that is given to its last page starts afresh."""
        name, page = name_of(lesson), page if page + 1 < len(lesson.pages) else 0
        others = [each for each in self._stored.pages.items() if each[0] != name]
        self._keep(_Stored(dict([*others[-_MOST:], (name, page)]), name))

    def end(self) -> None:
        self._keep(_Stored(self._stored.pages))

    def _keep(self, stored: _Stored) -> None:
        if stored != self._stored:
            self._stored = stored
            job = partial(write_file, self._path, msgspec.json.encode(stored), True)
            self._worker.post("places", job, lambda result: None, lambda error: None)
