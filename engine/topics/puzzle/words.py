"""What the tab says of a state: its headline, formula strip and readouts."""

from engine.core.language import _, ngettext
from engine.core.panels import Panel
from engine.core.topic import Formula, Readout
from engine.topics.puzzle import rule
from engine.topics.puzzle.row_tables import Clash, row_text
from engine.topics.puzzle.run import State

QUESTION = _("How many rows fit before k columns are shattered?")
SYMBOLS = {
    "N": _("the number of points, one to a column"),
    "k": _("the break point: no k columns may show all their patterns"),
    "B(N, k)": _("the most rows that such a table can have"),
    "○": _("the label −1"),
    "●": _("the label +1"),
    "m_{H}(N)": _("the growth function of a hypothesis set H"),
}
TERMS = {
    _("pattern"): _("the ○ and ● that one row has in the chosen columns"),
    _("row"): _("one dichotomy: a label, ○ or ●, for each of the N points"),
    _("column"): _("the labels that the rows give to one point"),
}
PANELS = (
    Panel("table", _("The table"), at_first=True),
    Panel("rows", _("Rows to choose from"), at_first=True),
    Panel("triangle", _("The answers B(N, k)")),
)
PHASES = (_("Try next row"),)


def _rows(number: int) -> str:
    return ngettext("{n:,} row", "{n:,} rows", number).format(n=number)


def _points(number: int) -> str:
    return ngettext("{n:,} point", "{n:,} points", number).format(n=number)


def headline(state: State) -> str:
    (n, k), rows = state.size, _rows(len(state.table))
    if k > n and state.full:
        said = _("All {rows} fit: k = {k} forbids nothing on {points}")
        return said.format(rows=rows, k=k, points=_points(n))
    if state.full:
        said = _("Break point {k} allows at most {rows} out of {every}")
        return said.format(rows=rows, every=1 << n, k=k)
    if state.stuck:
        said = _("Stuck at {rows}, but a better table has {most}")
        return said.format(rows=rows, most=state.most)
    if state.clash and state.row is not None:
        said = _("{row} is refused: it would shatter {points}")
        return said.format(row=row_text(state.row, n), points=_points(k))
    if not state.table:
        said = _("How many of the {rows} can you add and obey the rule?")
        return said.format(rows=_rows(1 << n))
    return _("The table has {rows} so far, and more can fit").format(rows=rows)


def _patterns(k: int) -> str:
    return ", ".join(row_text(each, k) for each in range(1 << k))


def _why_refused(row: str, clash: Clash) -> str:
    k = len(clash.columns)
    columns = ", ".join(f"x_{{{column + 1}}}" for column in clash.columns)
    patterns = ngettext("{n} pattern", "{n} patterns", 1 << k).format(n=1 << k)
    if k == 1:
        said = _("With row {row}, column [[impossible|{columns}]] would show both ○ and ●.")
        return said.format(row=row, columns=columns)
    if k > 2:  # there is no room to list them
        said = _("With row {row}, columns [[impossible|{columns}]] would show all {patterns}.")
        return said.format(row=row, columns=columns, patterns=patterns)
    said = _(
        "With row {row}, columns [[impossible|{columns}]] would show all {patterns}: {listed}."
    )
    return said.format(row=row, columns=columns, patterns=patterns, listed=_patterns(k))


def _conclusion(state: State) -> str:
    n, k = state.size
    said = _(
        "No table is larger, so a hypothesis set with break point {k} has m_{{H}}({n}) ≤ {most}."
    )
    return said.format(k=k, n=n, most=state.most)


def _remark(state: State) -> str:
    n, k = state.size
    row = "" if state.row is None else row_text(state.row, n)
    if state.hinted and state.row in state.table:
        return _("Hint: [[good|remove {row}]].").format(row=row)
    if state.hinted:
        return _("Hint: [[good|add {row}]].").format(row=row)
    if state.clash:
        why = _why_refused(row, state.clash)
        return f"{why}\n{_conclusion(state)}" if state.full else why
    if state.removed:
        said = _("To make room for {row}, this step removed {rows} with {k} or more ●.")
        return said.format(row=row, rows=_rows(state.removed), k=k)
    if state.stuck:
        return _("Every other row would be refused, so a larger table must leave out one of these.")
    if k > n:
        said = _("There are no {k} columns to shatter, so all 2^{{{n}}} rows are allowed.")
        return said.format(k=k, n=n)
    if state.full:
        return _conclusion(state)
    row = _("Each row is a dichotomy: it labels every point ○ (−1) or ● (+1).")
    if k > 2:
        return row
    listed = _("The patterns are {patterns}. Columns that show them all are shattered.")
    return f"{row}\n{listed.format(patterns=_patterns(k))}"


def recursion_text(state: State) -> str:
    above, diagonal = rule.recursion(*state.size)
    return f"= [[blue|{above}]] + [[orange|{diagonal}]] = {state.most}"


def formula(state: State) -> Formula:
    if state.answered:
        recursion = "B(N, k) = [[blue|B(N − 1, k)]] + [[orange|B(N − 1, k − 1)]]"
        return Formula(recursion, recursion_text(state), _remark(state))
    k = state.params.break_point
    said = ngettext(
        "Break point {k}: no {k} column may show all {patterns:,} patterns",
        "Break point {k}: no {k} columns may show all {patterns:,} patterns",
        k,
    )
    return Formula(said.format(k=k, patterns=1 << k), "", _remark(state))


def readouts(state: State) -> list[Readout]:
    return [
        Readout("rows", len(state.table), _("Rows in the table")),
        Readout(
            "most_rows",
            state.most,
            _("Most rows B(N, k)"),
            _("The size of a largest table. It is shown when no more rows fit."),
            str(state.most) if state.answered else "?",
        ),
        Readout(
            "all_rows",
            1 << state.params.points,
            _("Possible rows"),
            _("With no break point, all 2^N rows would fit."),
        ),
        Readout("stuck", state.stuck),
        Readout("table", [row_text(row, state.params.points) for row in state.table]),
    ]
