"""Points, weights and history as CSV."""

import csv
import io
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import chain
from typing import Any

import numpy as np

from engine.core.errors import InputError
from engine.core.language import _
from engine.core.points import Data
from engine.core.progress import Report
from engine.core.topic import WHOLE
from engine.files.tables.cells import is_number
from engine.scenes.frame import results
from engine.scenes.scene import Scene
from engine.scenes.timeline import Timeline

MOST_HISTORY_ROWS = 1000


def _inert(cell: object) -> object:
    """A spreadsheet would run text that starts like a formula, so such text gets an apostrophe."""
    risky = isinstance(cell, str) and cell.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{cell}" if risky and not is_number(str(cell)) else cell


def _csv(rows: Iterable[Sequence[object]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows([_inert(cell) for cell in row] for row in rows)
    content = text.getvalue()
    return content.encode("utf-8" if content.isascii() else "utf-8-sig")  # Excel needs the mark


def points_csv(data: Data) -> bytes:
    if not data.values.size:
        raise InputError(_("This tab has no points to save."))
    width = data.values.shape[1]
    names = data.columns if len(data.columns) == width else range(1, width + 1)
    header, rows = [*names], data.values.tolist()
    if data.classes:
        header.append("class")
        for row, label in zip(rows, data.labels.tolist(), strict=True):
            row.append(data.classes[label].replace("−", "-"))
    # A gap in a series is a row of missing values. An empty one would be read as no row at all.
    gaps, missing = set(data.gaps), ["NA"] * len(header)
    lines = ((missing, row) if index in gaps else (row,) for index, row in enumerate(rows))
    return _csv([header, *chain.from_iterable(lines)])


def weights_csv(weights: Mapping[str, Any]) -> bytes:
    """One line for each row of each named array."""
    if not weights:
        raise InputError(_("This tab has no weights to save."))
    matrices = {name: np.atleast_2d(array) for name, array in weights.items()}
    width = max(matrix.shape[-1] for matrix in matrices.values())
    rows: list[list[object]] = [["name", "row", *range(1, width + 1)]]
    for name, matrix in matrices.items():
        parts = {name: matrix}
        if np.iscomplexobj(matrix):
            parts = {f"{name} real": matrix.real, f"{name} imaginary": matrix.imag}
        for part, values in parts.items():
            rows += ([part, number, *row] for number, row in enumerate(values.tolist(), 1))
    return _csv(rows)


def _numeric(name: str, value: Any) -> Iterator[tuple[str, object]]:
    if isinstance(value, list) and np.size(np.array(value, dtype=object)) <= 64:
        for number, item in enumerate(value, 1):
            yield from _numeric(f"{name}_{number}", item)
    elif isinstance(value, int | float):
        yield name, value + 0  # True becomes 1


def history_csv(scene: Scene, report: Report = lambda share: None) -> bytes:
    """The numeric readouts at every step, or at evenly spaced ones in a long run."""

    def part_way(step: int, share: float) -> None:
        report(share * step / scene.step)

    scene = scene.at(scene.step - (scene.phase != WHOLE))  # of finished steps only
    timeline, rows = Timeline(), []
    stride = max(1, -(-scene.step // MOST_HISTORY_ROWS))
    for step in [*range(0, scene.step, stride), scene.step]:
        state = timeline.reach(scene.at(step), partial(part_way, step)).state
        report(state.step / max(1, scene.step))
        named = results(scene.topic, state).items()
        rows.append({"step": state.step} | dict(pair for each in named for pair in _numeric(*each)))
        if state.step < step:
            break
    names = list(dict.fromkeys(name for row in rows for name in row))
    return _csv([names, *([row.get(name, "") for name in names] for row in rows)])
