"""What the window's preview needs of a table: its data or the reason why not, and its classes."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from engine.core.errors import InputError
from engine.core.points import Table
from engine.core.progress import Report
from engine.files.tables import cells
from engine.files.tables.choosing import Choice
from engine.files.tables.loading import Loaded, load
from engine.files.tables.roles import columns_of
from engine.files.tables.sheet import Sheet, read_sheets

_MOST_LISTED = 500
_FEW = 20


class Preview(NamedTuple):
    choice: Choice
    classes: tuple[str, ...]
    loaded: Loaded | InputError


def preview(sheet: Sheet, table: Table, choice: Choice, report: Report) -> Preview:
    """Of a few classes too many it keeps the first: the preview shows that, and can change it."""
    names = () if choice.label is None else cells.classes(sheet.column(choice.label)).names
    if not choice.classes and table.most_classes < len(names) <= _FEW and table.label == "required":
        choice = replace(choice, classes=names[: table.most_classes])
    report(0.5)
    try:
        return Preview(choice, names[:_MOST_LISTED], load(sheet, table, choice))
    except InputError as error:
        return Preview(choice, names[:_MOST_LISTED], error)


def judged(sheet: Sheet) -> Sheet:
    """The same, with its columns' roles worked out on this thread and not on the window's."""
    columns_of(sheet)
    return sheet


def read_table(paths: Sequence[Path], sheet: str, report: Report) -> Sheet:
    return judged(read_sheets(paths, sheet, report))
