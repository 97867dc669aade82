"""What a command says on the way, beside its result."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from time import perf_counter

from engine.core.language import _

_PATIENCE = 0.5  # seconds


def say(line: str) -> None:
    if line:
        print(line, file=sys.stderr)


@contextmanager
def progress(words: Callable[[float], str]) -> Iterator[Callable[[float], None]]:
    """On a terminal, long work shows the words for the share that is done."""
    began, shown = perf_counter(), False

    def report(share: float) -> None:
        nonlocal shown
        if sys.stderr and sys.stderr.isatty() and perf_counter() - began > _PATIENCE:
            print(f"\r{words(share)}", end="", file=sys.stderr)
            shown = True

    try:
        yield report
    finally:
        if shown:
            print("\r\x1b[K", end="", file=sys.stderr)


def drawing(share: float) -> str:
    return _("drawing: {share:.0%}").format(share=share)
