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


def name_of(lesson: Lesson) -> str:
    return name_of_file(lesson.file.path) if lesson.file else lesson.title


def name_of_file(path: Path) -> str:
    return path.as_uri()


class Places:
    def __init__(self, worker: Worker) -> None:
        self._worker, self._path = worker, home() / "places.json"
        self._pages: dict[str, int] = {}
        with suppress(OSError, ValueError, msgspec.DecodeError):
            self._pages = msgspec.json.decode(self._path.read_bytes(), type=dict[str, int])

    def page(self, name: str) -> int:
        return max(0, self._pages.get(name, 0))

    def leave(self, lesson: Lesson, page: int) -> None:
        """A lesson given to its last page starts afresh. A failure loses only the place."""
        name, page = name_of(lesson), page if page + 1 < len(lesson.pages) else 0
        if page != self.page(name):
            others = [each for each in self._pages.items() if each[0] != name]
            self._pages = dict([*others[-_MOST:], (name, page)])
            job = partial(write_file, self._path, msgspec.json.encode(self._pages), True)
            self._worker.post("places", job, lambda result: None, lambda error: None)
