"""What stands among a table's data and is none: rows of totals, and codes for missing values."""

import re
from functools import lru_cache

import numpy as np

from engine.arrays import Ints, Vector
from engine.data import cells
from engine.data.sheet import Sheet

_TOTAL = r"(?:grand |sub-? ?)?totals?|sum|summe|gesamt|suma"
_SUMMARY = re.compile(
    rf"(?i)\W*(?:.*\b(?:{_TOTAL})\b.*|mean|average|avg|median|min|minimum|max|maximum|count"
    r"|std\.?( ?dev\w*)?|sd|standard deviation|mittelwert|all|overall)\W*"
)
_SUBTOTAL = re.compile(rf"(?i)\b(?:{_TOTAL})\b")
_LAST, _WIDEST = 6, 50  # the rows at the foot, and the columns, in which a total is looked for
_CODE = re.compile(r"-?9{2,}(\.9+)?|-[09]\.9+|-9|-200|-999\.25|-32768|-?(8888|7777)|-?1e\+?(20|30)")


def _named_totals(sheet: Sheet) -> set[int]:
    """A word such as "mean" marks a row only where it is not one of its column's usual values."""
    count, found = len(sheet.rows), set()
    foot = np.arange(max(1, count - _LAST), count)
    above = np.arange(0, foot[0] if len(foot) else count, 1 + count // 300)
    for index in range(min(_WIDEST, len(sheet.names))):
        usual = set(sheet.at(index, above))
        classes = not sheet.numeric[index] and len(usual) <= len(above) / 2 and index > 0
        for row, cell in zip(foot.tolist(), sheet.at(index, foot), strict=True):
            if (
                isinstance(cell, str)
                and _SUMMARY.fullmatch(cell[:80])
                and not (classes or cell in usual)
            ):
                found.add(row)
    firsts = [] if isinstance(sheet.rows, np.ndarray) else sheet.column(0)
    if re.search("total|sum|gesamt", "\n".join(map(str, firsts)).lower()):
        marked = [row for row, cell in enumerate(firsts) if _SUBTOTAL.search(str(cell))]
        if 3 * len(marked) < count and len(set(firsts)) > 3:
            found.update(marked)
    return found


def _is_sum(sheet: Sheet, index: int) -> bool:
    """Whether a column's last value is the sum of the others, and far larger than any of them."""
    mark = sheet.mark
    *some, last = cells.numbers(
        [*sheet.sample(index)[:-1], sheet.rows[-1][sheet.places[index]]], set(), mark
    )
    if not abs(last) > 3 * np.fmax.reduce(np.abs(some), initial=0):
        return False
    return bool(np.isclose(np.nansum(sheet.numbers(index, mark)[:-1]), last, rtol=1e-3, atol=0))


@lru_cache(maxsize=1)
def total_rows(sheet: Sheet) -> Ints:
    found = _named_totals(sheet)
    numeric = [index for index, numeric in enumerate(sheet.numeric[:_WIDEST]) if numeric]
    if not found and not sheet.rate and len(sheet.rows) > 5:
        last = [sheet.rows[-1][sheet.places[index]] for index in numeric]
        filled = [i for i, cell in zip(numeric, last, strict=True) if cells.is_number(cell)]
        if filled and all(_is_sum(sheet, index) for index in filled):
            found.add(len(sheet.rows) - 1)
    return np.array(sorted(found), np.intp)


def _is_code(code: float, times: int, rest: Vector) -> bool:
    """A conventional number that lies far from the real values, or on the wrong side of 0."""
    if len(rest) < 5 or not np.ptp(rest):
        return False
    gap, spread = max(rest.min() - code, code - rest.max()), np.ptp(rest)
    impossible = code < 0 <= rest.min()
    if code == -1:  # too ordinary a number, unless nothing else is near it
        return bool(impossible and times > 1 and rest.max() >= 100)
    if not _CODE.fullmatch(cells.tidy(code)):
        return False
    if times > 1:
        return bool(gap > spread or (impossible and gap > spread / 100))
    return bool(gap > 3 * spread or (impossible and code <= -99))


def missing_codes(values: Vector) -> list[float]:
    """Such as −99.99, −200 or 9999, where they are the extremes of a column."""
    known = values[np.isfinite(values)]
    if not len(known) or not any(
        end == -1 or _CODE.fullmatch(cells.tidy(float(end))) for end in (known.min(), known.max())
    ):
        return []
    distinct, counts = np.unique(known, return_counts=True)
    ends = {*range(len(distinct))[:3], *range(len(distinct))[-3:]}
    suspects = [
        i for i in ends if distinct[i] == -1 or _CODE.fullmatch(cells.tidy(float(distinct[i])))
    ]
    rest = known[~np.isin(known, distinct[suspects])]
    return sorted(
        float(distinct[i]) for i in suspects if _is_code(float(distinct[i]), counts[i], rest)
    )
