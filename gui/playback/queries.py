"""The answers to a view's queries, and which of them are still being worked out."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from time import perf_counter
from typing import Any, TypeVar

import numpy as np

from engine.core.progress import Report
from gui.playback.worker import Worker

T = TypeVar("T")
_QUICK = 0.007  # seconds; waiting for the worker, and drawing again, would take as long


def _same(one: Any, other: Any) -> bool:
    if one is other:
        return True
    if isinstance(one, np.ndarray) or isinstance(other, np.ndarray):
        return bool(np.shape(one) == np.shape(other)) and _bytes(one) == _bytes(other)
    if isinstance(one, tuple | list) and isinstance(other, tuple | list):
        return len(one) == len(other) and all(map(_same, one, other))
    return bool(one == other) or (one != one and other != other)


def _bytes(array: Any) -> object:
    values = np.asarray(array)
    return values.tolist() if values.dtype == object else values.tobytes()


def _timed(query: Callable[..., T], args: tuple[Any, ...]) -> tuple[T, float]:
    began = perf_counter()
    with np.errstate(all="ignore"):
        return query(*args), perf_counter() - began


@dataclass
class _Query:
    asked: tuple[Any, ...] | None = None  # the arguments last sent to the worker
    answered: tuple[Any, ...] | None = None
    answer: Any = None
    seconds: float = math.inf  # that the answer took
    running: bool = False
    patient: bool = False


_Job = tuple[Callable[..., object], tuple[Any, ...]]
Answers = dict[str, _Query]


def answered(jobs: dict[str, _Job], report: Report = lambda share: None) -> Answers:
    answers: Answers = {}
    for name, (query, args) in jobs.items():
        report(len(answers) / len(jobs))
        answers[name] = _Query(answered=args, answer=_timed(query, args)[0])
    return answers


class Queries:
    """Without a worker, as for an export, each query is answered on the spot, or postponed."""

    def __init__(
        self,
        worker: Worker | None,
        arrived: Callable[[], None],
        failed: Callable[[Exception], None],
    ) -> None:
        self._worker, self._arrived, self._failed = worker, arrived, failed
        self._queries: dict[str, _Query] = {}
        self.at_rest = False  # patient queries may be sent
        self.deferred = False  # one is waiting for that
        self.steady = False  # this frame is like the last, so a query will take about as long again
        self._postponed: dict[str, _Job] | None = None

    @property
    def pending(self) -> bool:
        """The picture is about to be redrawn with a fresh answer."""
        return any(each.running and not each.patient for each in self._queries.values())

    def forget(self) -> None:
        for name in self._queries:
            if self._worker:
                self._worker.cancel((id(self), name))
        self._queries = {}

    def postponed(self, draw: Callable[[], object]) -> dict[str, _Job]:
        """The queries that a drawing asks, left for `answered` to work out on another thread."""
        jobs: dict[str, _Job] = {}
        self._postponed = jobs
        draw()
        self._postponed = None
        return jobs

    def take(self, answers: Answers) -> None:
        self._queries |= answers

    def ask(
        self, name: str, query: Callable[..., T], args: tuple[Any, ...], patient: bool
    ) -> T | None:
        entry = self._queries.setdefault(name, _Query(patient=patient))
        answer: T | None = entry.answer
        if entry.answered is not None and _same(entry.answered, args):
            return answer
        if self._postponed is not None:
            self._postponed[name] = (query, args)
            return None
        quick = self.steady and entry.seconds < _QUICK and not (entry.running or patient)
        if self._worker is None or quick:
            answer, entry.seconds = _timed(query, args)
            entry.asked, entry.answered, entry.answer = args, args, answer
            return answer
        if patient and not self.at_rest:
            self.deferred = True
        elif not entry.running and (entry.asked is None or not _same(entry.asked, args)):
            # One at a time: the redraw that follows an answer asks again if it is out of date.
            entry.asked, entry.running = args, True
            job = partial(_timed, query, args)
            self._worker.post(
                (id(self), name), job, partial(self._keep, entry), partial(self._fail, entry)
            )
        return None if patient else answer

    def last_answer(self, name: str) -> Any:
        return self._queries.get(name, _Query()).answer

    def _keep(self, entry: _Query, timed: tuple[object, float]) -> None:
        entry.answered, (entry.answer, entry.seconds), entry.running = entry.asked, timed, False
        self._arrived()

    def _fail(self, entry: _Query, error: Exception) -> None:
        entry.running = False
        self._failed(error)
