"""Work that two threads take turns at, as with a picture: one computes it, and one paints it.

It is a generator on the GUI thread. It yields each slow job, and is sent that job's result.
"""

from collections.abc import Callable, Generator, Hashable
from functools import partial
from typing import Any, TypeAlias, TypeVar

from gui.playback.worker import Worker

T = TypeVar("T")
Staged: TypeAlias = Generator[Callable[[], Any], Any, T]


def at_once(work: Staged[T]) -> T:
    """All of it on this thread, as the command line wants."""
    result = None
    while True:
        try:
            job = work.send(result)
        except StopIteration as end:
            return end.value  # type: ignore[no-any-return]
        result = job()


def carry_out(
    worker: Worker,
    key: Hashable,
    work: Staged[T],
    done: Callable[[T], object],
    failed: Callable[[Exception], object],
    result: object = None,
) -> None:
    """Cancelling the key drops the work, whose `finally` clauses then run on this thread."""
    try:
        job = work.send(result)
    except StopIteration as end:
        done(end.value)
    except Exception as error:
        failed(error)
    else:
        worker.post(key, job, partial(carry_out, worker, key, work, done, failed), failed)
