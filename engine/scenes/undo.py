"""Undo and redo. Scenes are values, so a change is just the scene before and the scene after."""

from collections import deque
from collections.abc import MutableSequence
from dataclasses import replace
from typing import NamedTuple

from engine.scenes.scene import Scene

_LEAST_DEPTH, _MOST_BYTES = 200, 50_000_000  # past that depth, the oldest go once they take this
_OWN = ("met", "note", "switches", "framing", "hidden", "file")  # what changes with no edit


class Change(NamedTuple):
    before: Scene
    after: Scene

    @property
    def nbytes(self) -> int:
        """About what it alone keeps in memory."""
        old, new = self.before.setup.data, self.after.setup.data
        return 1000 + 8 * len(self.before.edits) + (0 if old is new else old.values.nbytes)


def with_own(scene: Scene, other: Scene) -> Scene:
    """A scene with what the user has changed in another without an edit."""
    return replace(scene, **{name: getattr(other, name) for name in _OWN})


def _reverse(source: MutableSequence[Change], sink: MutableSequence[Change], now: Scene) -> Scene:
    """Take a change back. The user's own stays as it is, unless that very change replaced it."""
    before, after = source.pop()
    kept = (name for name in _OWN if getattr(before, name) == getattr(after, name))
    before = replace(before, **{name: getattr(now, name) for name in kept})
    sink.append(Change(with_own(after, now), before))
    return before


class UndoStack:
    def __init__(self) -> None:
        self.done: deque[Change] = deque()
        self.undone: list[Change] = []
        self._unweighed = 0  # bytes recorded since the changes were last added up

    def record(self, before: Scene, after: Scene, merge: bool = False) -> None:
        if merge and self.done:
            before = with_own(self.done.pop().before, before)
        self.done.append(change := Change(before, after))
        self.undone.clear()
        self._unweighed += change.nbytes
        if self._unweighed > _MOST_BYTES / 10:
            self._unweighed, size = 0, sum(each.nbytes for each in self.done)
            while size > _MOST_BYTES and len(self.done) > _LEAST_DEPTH:
                size -= self.done.popleft().nbytes

    def undo(self, now: Scene) -> Scene:
        return _reverse(self.done, self.undone, now)

    def redo(self, now: Scene) -> Scene:
        return _reverse(self.undone, self.done, now)
