"""A file's cells, row by row, before anything is known of headers or numbers."""

import csv
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice, pairwise

from engine.core.errors import InputError
from engine.core.language import _
from engine.core.progress import Report

Cell = str | float
Row = Sequence[Cell]

MOST_BYTES = 100_000_000
MOST_ROWS = 1_000_000
MOST_CELLS = 30_000_000
TOO_LARGE = _(
    "The table is larger than the limit of {rows:,} rows or {cells:,} cells. Save a part of it."
).format(rows=MOST_ROWS, cells=MOST_CELLS)

_CHUNK = 5000
_FIGURES = re.compile(rb"[-+\d.,;\t\r\n ]{4,}")
_SPACED = re.compile(r" *[-+.\d]+ {2,}[-+.\d?]+ [^\t,;|]*\t")
_LIBSVM = re.compile(r"\s*[-+]?[\d.]+(\s+qid:\d+)?(\s+\d+:[-+\d.eE]+)+\s*(#.*)?")
_PROSE = re.compile(r"(?i)\b(the|of|and|for|from|by|with|is|are|please|this|these|see|data)\b")
_COMMENT = re.compile(r"\s*(#|%|//|```|sep=.$)")
_ATTRIBUTE = re.compile(r"""\s*@attribute\s+(?:'([^']*)'|"([^"]*)"|([^\s{]+))\s*(\{?)""", re.I)


@dataclass(frozen=True)
class Grid:
    rows: Sequence[Row]
    lines: Sequence[int]  # where each row is in the file, from 1
    names: tuple[str, ...] = ()  # of the columns, where the format declares them
    label: int | None = None  # the class column, likewise
    sheet: str = ""


def decode(content: bytes) -> str:
    import chardet

    found = chardet.detect(
        _FIGURES.sub(b" ", content),  # among thousands of digits, a few accents would not count
        max_bytes=len(content) + 1,
        encoding_era=chardet.EncodingEra.MODERN_WEB,
        prefer_superset=True,
    )
    if found["encoding"] is None:
        raise InputError(
            _("This is not a table. Save it as CSV, text, xlsx, xls, ods, mat, npy or wav.")
        )
    return content.decode(found["encoding"], errors="replace")


def text_grid(text: str, report: Report = lambda share: None) -> Grid:
    text = text.replace("\r\n", "\n").replace("\r", "\n").replace("\0", "").lstrip("\ufeff")
    if text.count("\n") > 2 * MOST_ROWS or sum(map(text.count, ",;\t")) > MOST_CELLS:
        raise InputError(TOO_LARGE)
    lines = text.split("\n")
    _refuse_other_formats(lines)
    arff = re.search(r"^\s*@data\b", text[:1_000_000], re.I | re.M)
    if arff:
        return _arff(lines, text.count("\n", 0, arff.end()) + 1, report)
    delimiter, quote = _dialect(lines)
    if any(mark in text for mark in ("#", "%", "//", "```", "sep=")):
        lines = _without_comments(lines, delimiter)
    if delimiter == " ":
        return Grid(_aligned(lines, quote, report), range(1, len(lines) + 1))
    return _rejoined(Grid(*_delimited(lines, delimiter, quote, report)), delimiter)


def _refuse_other_formats(lines: list[str]) -> None:
    top = [line for line in lines[:50] if line.strip()]
    if sum(line.startswith(("# name: ", "# type: ")) for line in top) > 1:
        raise InputError(
            _(
                "This is Octave's own text format. In Octave, load it and save it with"
                " save -v7 data.mat, or write a table with csvwrite."
            )
        )
    rows = [line for line in top if not _COMMENT.match(line)]
    # A day and a time of day, such as 3 10:30, are no index and value.
    sparse = [
        row
        for row in rows
        if _LIBSVM.fullmatch(row[:1000].rpartition(" ")[0] if row[1000:] else row)
    ]
    if 2 * len(sparse) > len(rows) and any(
        not re.fullmatch(r"\s*\S+\s+\d\d?:\d\d\s*", row) for row in sparse
    ):
        raise InputError(
            _(
                "This is the LIBSVM format, with index:value pairs. Save it as a plain table, for"
                " instance with scikit-learn's load_svmlight_file and NumPy's savetxt."
            )
        )


def _dialect(lines: list[str]) -> tuple[str, str]:
    """Judged on lines from all through the table, past any title, with their padding removed."""
    import clevercsv

    spread = lines[:: 1 + len(lines) // 400]
    filled = [line for line in spread if re.search(r"\d", line) and not _COMMENT.match(line)]
    filled = filled[len(filled) // 3 :]
    if filled and all(map(_SPACED.match, filled)):  # and a tab before a name changes nothing
        return " ", '"'
    sample = "\n".join(
        " ".join(line[:600].split(" ")).strip(" ") for line in filled[:: 1 + len(filled) // 24]
    )
    sample = re.sub(r" ?([,;\t|]) ?", r"\1", re.sub(r"[ \xa0]+", " ", sample))
    # 1,5 between spaces, tabs or semicolons is a number, and its comma no delimiter.
    sample = re.sub(
        r"(?<=[ ;\t])[-+]?\d+,\d+(?![^\s;])|(?<![^\s;])[-+]?\d+,\d+(?=[ ;\t])", "1.5", sample
    )
    dialect = clevercsv.Detector().detect(sample, delimiters=list(",;\t| ")) if sample else None
    return (dialect and dialect.delimiter) or "\t", (dialect and dialect.quotechar) or '"'


def _without_comments(lines: list[str], delimiter: str) -> list[str]:
    """Blank the comments. A line as wide as the table is no comment, but a header or a row."""

    def width(line: str) -> int:
        return len(line.split() if delimiter == " " else line.split(delimiter))

    widths = Counter(
        width(line) for line in lines[-_CHUNK:] if line.strip() and not _COMMENT.match(line)
    )
    usual = max(widths, key=widths.__getitem__, default=0)
    first = next((i for i, line in enumerate(lines) if re.match(r"\s*[-+.\d]", line)), len(lines))
    kept = []
    for index, line in enumerate(lines):
        if _COMMENT.match(line):
            bare = line.lstrip("#%/ ")
            last = index < first and not re.search(r"\w", "".join(lines[index + 1 : first][:50]))
            prose = re.search(r"(^|[\s,;])[-.]?\d|[:=`]", bare) or (
                delimiter == " " and _PROSE.search(bare)
            )
            if last and width(bare) == usual and not prose:
                line = bare  # NumPy writes its header as a comment, straight above the data
            elif not (
                re.match(r"#[A-Z\d]|[#%][,;\t]", line)
                and width(line) == usual > 1
                and not (delimiter == " " and prose)
            ):
                line = ""
        kept.append(line)
    return kept


def _chunks(count: int, report: Report) -> Iterator[slice]:
    for start in range(0, count, _CHUNK):
        report(start / count)
        yield slice(start, start + _CHUNK)


def _aligned(lines: list[str], quote: str, report: Report) -> list[list[str]]:
    word = re.compile(f"{quote}([^{quote}]*){quote}|(\\S+)")
    rows: list[list[str]] = []
    for part in _chunks(len(lines), report):
        rows += (
            [a or b for a, b in word.findall(line)] if quote in line else line.split()
            for line in lines[part]
        )
        if sum(map(len, rows[part])) * len(lines) > MOST_CELLS * len(rows[part]):
            raise InputError(TOO_LARGE)
    usual = Counter(len(row) for row in rows if row).most_common(1)[0][0] if any(rows) else 0
    for index, row in enumerate(rows):
        if len(row) > usual:  # names with a space in them, in columns two or more spaces apart
            wide = re.split(r"\s{2,}|\t", lines[index].strip())
            rows[index] = wide if len(wide) == usual else row
    return rows


def _delimited(
    lines: list[str], delimiter: str, quote: str, report: Report
) -> tuple[list[list[str]], list[int]]:
    source = (line + "\n" for line in lines)
    reader = csv.reader(source, delimiter=delimiter, quotechar=quote, skipinitialspace=True)
    rows: list[list[str]] = []
    starts = [1]
    try:
        for _chunk in _chunks(len(lines), report):
            for row in islice(reader, _CHUNK):
                if reader.line_num > starts[-1] and any(
                    "\n" in cell
                    and cell.count(delimiter)
                    > cell.count("\n") * (len(rows[-1] if rows else "") - 2)
                    for cell in row
                ):
                    raise csv.Error
                rows.append(row)
                starts.append(reader.line_num + 1)
    except csv.Error:
        raise InputError(
            _(
                "Line {line:,} opens a quotation mark that is not closed,"
                " or has a very long cell. Mend that line."
            ).format(line=starts[-1])
        ) from None
    return rows, starts[:-1]


def _rejoined(grid: Grid, delimiter: str) -> Grid:
    """One column of decimal commas looks like two, but for its header or its whole numbers."""
    rows = [row for row in grid.rows[:_CHUNK] if row]
    if delimiter != "," or not rows or max(map(len, rows)) != 2:
        return grid
    split = all(
        re.fullmatch(r"[-+−]?\d+,\d+\s*", ",".join(map(str, row)))
        for row in rows[1:]
        if len(row) == 2
    )
    firsts = [str(row[0]) for row in rows[1:]]
    counted = all(
        a.isdecimal() and b.isdecimal() and float(b) == float(a) + 1 for a, b in pairwise(firsts)
    )
    wholes = sum(len(row) == 1 and str(row[0]).strip().isdigit() for row in rows)
    one_name = len(rows[0]) == 1 and " " not in str(rows[0][0]).split("(")[0].strip()
    if split and not counted and (one_name or wholes > 1):
        return Grid([[",".join(map(str, row))] for row in grid.rows], grid.lines)
    return grid


def _arff(lines: list[str], header_lines: int, report: Report) -> Grid:
    attributes = [found for line in lines[:header_lines] if (found := _ATTRIBUTE.match(line))]
    body = ["" if _COMMENT.match(line) else line for line in lines[header_lines:]]
    if any(line.lstrip().startswith("{") for line in body[:50]):
        raise InputError(_("This is a sparse ARFF file. Save it in the dense form."))
    delimiter = "," if any("," in line for line in body[:50]) else "\t"
    quote = '"' if any('"' in line for line in body[:_CHUNK]) else "'"
    rows, starts = _delimited([""] * header_lines + body, delimiter, quote, report)
    names = tuple(found[1] or found[2] or found[3] or "" for found in attributes)
    return Grid(rows, starts, names, len(names) - 1 if attributes and attributes[-1][4] else None)
