"""The sheets of an xlsx, xls or ods workbook."""

import io
import re
import zipfile
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from engine.core.errors import InputError, unknown
from engine.core.language import _
from engine.core.progress import Report
from engine.files.tables.formats.damage import reading
from engine.files.tables.grid import MOST_CELLS, MOST_ROWS, TOO_LARGE, Cell, Grid

if TYPE_CHECKING:
    from python_calamine import CalamineSheet

_NO_TIME = _(
    "Row {row:,} has a cell that is formatted as a date or a duration, but is too large to be one."
    " Format it as a number, and save the workbook again."
)
MOST_UNPACKED = 800_000_000
_ZIP = b"PK\x03\x04"


def _damaged(cause: str) -> str:
    said = _("This workbook is damaged, or has a password ({cause}). Save it again, or as CSV.")
    return said.format(cause=cause)


def _check_size(content: bytes, report: Report) -> None:
    """The reader lays a sheet out densely, so two cells in far corners could fill the memory."""
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        if sum(member.file_size for member in archive.infolist()) > MOST_UNPACKED:
            said = _(
                "This workbook unpacks to more than the limit of {limit} MB. Save the table as CSV."
            )
            raise InputError(said.format(limit=MOST_UNPACKED // 10**6))
        for name in archive.namelist():
            if "worksheets/" in name and name.endswith(".xml"):
                report(0)
                sheet = archive.read(name)
                wide = set(re.findall(rb' r="([A-Z]{2,3})\d+"[^>/]*>', sheet))
                columns = max((_column(letters) for letters in wide), default=26)
                last = sheet.rfind(b"row r=", 0, max(sheet.rfind(b"</v>"), sheet.rfind(b"</is>")))
                rows = re.match(rb'row r="(\d+)', sheet[last : last + 20])
                if rows and int(rows[1]) * columns > MOST_CELLS:
                    raise InputError(TOO_LARGE)


def _column(letters: bytes) -> int:
    return sum((letter - 64) * 26**place for place, letter in enumerate(reversed(letters)))


def _cell(value: object) -> Cell:
    if isinstance(value, str | float):
        return value
    return float(value) if type(value) is int else str(value)


def _rows(sheet: "CalamineSheet") -> Iterator[Sequence[object]]:
    """A cell is converted only now, and one formatted as a time can be too large to be one."""
    read = 0
    with reading(lambda cause: _NO_TIME.format(row=read + 1)):
        for row in sheet.iter_rows():
            yield row
            read += 1


def workbook_grids(content: bytes, only: str, report: Report) -> tuple[list[str], Iterator[Grid]]:
    """The names of the visible sheets, and their cells: of one, or of each in turn."""
    import python_calamine as calamine

    with reading(_damaged):
        if content.startswith(_ZIP):
            _check_size(content, report)
        book = calamine.load_workbook(io.BytesIO(content))
    names = [
        each.name
        for each in book.sheets_metadata
        if each.visible == calamine.SheetVisibleEnum.Visible
    ]
    if only and only not in book.sheet_names:
        raise unknown(_("There is no sheet {name!r}."), only, book.sheet_names)

    def grids() -> Iterator[Grid]:
        for name in [only] if only else names:
            with reading(_damaged):
                sheet = book.get_sheet_by_name(name, load_merged_cells=False)
            if sheet.height > MOST_ROWS + 100 or sheet.height * sheet.width > MOST_CELLS:
                raise InputError(TOO_LARGE)
            rows: list[list[Cell]] = []
            for row in _rows(sheet) if sheet.height else ():
                if not len(rows) % 5000:
                    report(len(rows) / sheet.total_height if sheet.total_height else 0)
                rows.append([value if type(value) is float else _cell(value) for value in row])
            yield Grid(rows, range(1, len(rows) + 1), sheet=name)

    return names, grids()
