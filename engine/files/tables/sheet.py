"""Finds the table in a file's cells: past titles and comments, with its header and units."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from engine.core.arrays import Ints, Vector
from engine.core.errors import InputError
from engine.core.language import _, ngettext
from engine.core.progress import Report
from engine.files.disk import read_file
from engine.files.tables import cells
from engine.files.tables.cells import decimal_marks, filled, is_blank, is_missing, is_number
from engine.files.tables.formats.kinds import Kind, kind_of
from engine.files.tables.formats.matrices import read_arrays
from engine.files.tables.formats.workbook import workbook_grids
from engine.files.tables.grid import (
    MOST_BYTES,
    MOST_ROWS,
    TOO_LARGE,
    Cell,
    Grid,
    Row,
    decode,
    text_grid,
)
from engine.files.tables.header import find_header

_SAMPLE = 300
_NO_TABLE = _(
    "There is no table of numbers here. Each row needs its numbers in columns of their own."
)


@dataclass(frozen=True, eq=False)
class Sheet:
    names: tuple[str, ...]  # "" where the file gives none
    rows: Sequence[Row] | NDArray[Any]  # each at least as long as `places` needs
    lines: Sequence[int]
    places: tuple[int, ...]  # where each column is in a row
    numeric: tuple[bool, ...]
    ragged: tuple[tuple[int, str], ...]  # lines that do not fit the table, and why
    label: int | None = None  # the class column, if the format declares one
    name: str = ""
    others: Mapping[str, str] = field(default_factory=dict)  # titles of sheets or arrays, by name
    notes: tuple[str, ...] = ()  # what was done in reading it
    rate: int = 0  # of a recording, in samples a second
    first_identifies: bool | None = None  # as the user has said of a doubtful first column

    def column(self, index: int) -> list[Cell]:
        place = self.places[index]
        if isinstance(self.rows, np.ndarray):
            return list(self.rows[:, place].tolist())
        return [row[place] for row in self.rows]

    def at(self, index: int, rows: Ints) -> list[Cell]:
        place, every = self.places[index], self.rows
        return [every[row][place] for row in rows.tolist()]

    def numbers(self, index: int, decimal: str = "") -> Vector:
        if isinstance(self.rows, np.ndarray) and self.numeric[index]:
            return self.rows[:, index].astype(float)
        return cells.numbers(self.column(index), self.marks, decimal)

    def count_values(self, index: int) -> int:
        """How many different values a column has, in all its rows."""
        different = list(set(self.column(index)))
        if not self.numeric[index]:
            return len(cells.classes(different).names)
        values = cells.numbers(different, set(), self.mark)
        return len(np.unique(values[np.isfinite(values)]))

    def sample(self, index: int) -> list[Cell]:
        return self.at(index, np.arange(0, len(self.rows), 1 + len(self.rows) // _SAMPLE))

    def fixed_name(self, index: int) -> str:
        """A column's name in data, JSON and CSV, which is the same in every language."""
        return self.names[index] or f"column {index + 1}"

    def title(self, index: int) -> str:
        """A column's name in a sentence or a list."""
        return self.names[index] or _("column {number}").format(number=index + 1)

    @property
    def mark(self) -> str:
        """The likelier decimal mark, for judging a column. Reading one never guesses."""
        return "," if self.marks == {","} else "."

    @cached_property
    def marks(self) -> set[str]:
        """The decimal marks that the file is seen to use."""
        numeric = [index for index, is_numeric in enumerate(self.numeric) if is_numeric]
        return decimal_marks([cell for index in numeric[:40] for cell in self.sample(index)])


def _spread(rows: Sequence[Row]) -> Sequence[Row]:
    return rows[:: 1 + len(rows) // _SAMPLE]


def _array_sheet(names: Sequence[str], rows: NDArray[Any]) -> Sheet:
    numeric = tuple(not isinstance(cell, str) for cell in rows[0])
    return Sheet(tuple(names), rows, range(1, len(rows) + 1), tuple(range(len(names))), numeric, ())


def read_sheet(path: Path, sheet: str = "", report: Report = lambda share: None) -> Sheet:
    """The table in a file of any kind. `sheet` picks one of its sheets or arrays."""
    content = read_file(path, MOST_BYTES)
    kind = kind_of(content, path)
    if kind is Kind.TEXT:
        return find_table(text_grid(decode(content), report))
    if kind is Kind.WORKBOOK:
        return _first_table(content, sheet, report)
    if kind is Kind.RECORDING:
        from engine.files.tables.formats.recordings import read_recording

        samples, rate = read_recording(content)
        # These names go into JSON and are typed after --columns, so they are not translated.
        channels = [f"channel {n}" for n in range(1, samples.shape[1] + 1)]
        names = {1: ["sound"], 2: ["left", "right"]}.get(len(channels), channels)
        return replace(_array_sheet(names, samples), rate=rate)
    found = read_arrays(content, kind, sheet)
    table = _array_sheet(found.names, found.rows)
    return replace(table, name=found.chosen, others=found.others, notes=found.notes)


def read_sheets(
    paths: Sequence[Path], sheet: str = "", report: Report = lambda share: None
) -> Sheet:
    """One file's table, or two mono recordings as the columns of one."""
    if len(paths) == 1:
        return read_sheet(paths[0], sheet, report)
    pair = [read_sheet(path) for path in paths] if len(paths) == 2 else []
    if not pair or not all(each.rate and len(each.names) == 1 for each in pair):
        raise InputError(
            _("Only two mono recordings can be opened together. Open one file at a time.")
        )
    (one, other), length = pair, min(len(each.rows) for each in pair)
    if one.rate != other.rate:
        said = _(
            "The recordings have {one:,} and {other:,} samples a second. Save both at one rate."
        )
        raise InputError(said.format(one=one.rate, other=other.rate))
    cut = ngettext(
        "The longer recording was cut to the {n:,} sample of the other.",
        "The longer recording was cut to the {n:,} samples of the other.",
        length,
    ).format(n=length)
    table = _array_sheet(
        [path.stem for path in paths], np.hstack([each.rows[:length] for each in pair])
    )
    return replace(table, rate=one.rate, notes=(cut,) if len(one.rows) != len(other.rows) else ())


def _first_table(content: bytes, sheet: str, report: Report) -> Sheet:
    names, grids = workbook_grids(content, sheet, report)
    found: list[Sheet] = []
    for grid in grids:
        try:
            found.append(replace(find_table(grid), others={name: name for name in names}))
        except InputError:
            continue
        if len(found[-1].rows) >= 10:  # fewer may be a page of notes that has a number in it
            break
    if not found:
        raise InputError(_NO_TABLE)
    return max(found, key=lambda each: len(each.rows) * sum(each.numeric))


def find_table(grid: Grid) -> Sheet:
    kept = [
        i for i, row in enumerate(grid.rows) if row and not (is_blank(row[0]) and not filled(row))
    ]
    rows, lines = [grid.rows[i] for i in kept], [grid.lines[i] for i in kept]
    if not rows:
        raise InputError(_("The file is empty. Save the table again."))
    if len(rows) > MOST_ROWS + 100:
        raise InputError(TOO_LARGE)
    sample = [row for row in _spread(rows) if any(map(is_number, row[:200]))]
    if not sample:
        raise InputError(_NO_TABLE)
    usual = max(Counter(map(len, sample)).items(), key=lambda seen: (seen[1], seen[0]))[0]
    sample = [row for row in sample if len(row) == usual][-max(8, 20_000 // usual) :]
    numeric = [_mostly_numbers(column) for column in zip(*sample, strict=True)]
    names, start, label = list(grid.names), 0, grid.label
    if not names:
        names, start, label = find_header(rows, lines, numeric, sample)
    rows, lines, notes = _first_block(rows, lines, start)
    ends_in_numbers = numeric[-1] or all(is_missing(row[-1]) for row in sample)
    body, numbers, ragged = _body(rows, lines, usual, max(usual, len(names)), ends_in_numbers)
    if not body:
        raise InputError(_NO_TABLE)
    names += [""] * (usual - len(names))
    places = [
        i for i, name in enumerate(names) if name or not all(is_blank(row[i]) for row in body)
    ]
    numeric += [False] * (len(names) - usual)
    return Sheet(
        tuple(names[i] for i in places),
        body,
        numbers,
        tuple(places),
        tuple(numeric[i] for i in places),
        tuple(ragged),
        places.index(label) if label in places else None,
        grid.sheet,
        notes=notes,
    )


def _first_block(
    rows: list[Row], lines: list[int], start: int
) -> tuple[list[Row], list[int], tuple[str, ...]]:
    """The data, less repeats of its header. One under a title of its own begins another table."""
    above, rows, lines = rows[:start], rows[start:], lines[start:]
    firsts = {row[0] for row in above}
    repeats = {at for at, row in enumerate(rows) if row[0] in firsts and row in above}
    notes: tuple[str, ...] = ()
    for at in sorted(repeats):
        if at and at - 1 not in repeats and filled(rows[at - 1]) == 1 < filled(rows[at]):
            said = _("Another table begins on line {line:,}, and was not read.")
            notes = (said.format(line=lines[at - 1]),)
            repeats.update(range(at - 1, len(rows)))
            break
    if repeats:
        kept = [at for at in range(len(rows)) if at not in repeats]
        rows, lines = [rows[at] for at in kept], [lines[at] for at in kept]
    return rows, lines, notes


def _mostly_numbers(column: Sequence[Cell]) -> bool:
    verdicts = [is_number(cell) for cell in column if not is_missing(cell)]
    return bool(verdicts) and sum(verdicts) >= 0.5 * len(verdicts)


def _body(
    rows: list[Row], lines: list[int], usual: int, width: int, ends_in_numbers: bool
) -> tuple[list[Row], list[int], list[tuple[int, str]]]:
    """A word after a full row of numbers, such as "provisional", is a remark and spoils nothing."""
    if usual == width and all(len(row) == width for row in rows):
        return rows, lines, []
    body: list[Row] = []
    kept, ragged = [], []
    for row, line in zip(rows, lines, strict=True):
        if len(row) > width and filled(row) == width:  # lined up with extra tabs
            row = [cell for cell in row if not is_blank(cell)]
        last, extra = row[min(width, len(row)) - 1], row[width:]
        remarked = (is_number(last) or is_missing(last)) and not any(map(is_number, extra))
        if len(row) < usual or (filled(extra) and not (remarked and ends_in_numbers)):
            why = ngettext(
                "it has {n:,} cell, where the table has {usual}",
                "it has {n:,} cells, where the table has {usual}",
                len(row),
            )
            ragged.append((line, why.format(n=len(row), usual=usual)))
        else:
            body.append(row if len(row) >= width else [*row, *[""] * (width - len(row))])
            kept.append(line)
    return body, kept, ragged
