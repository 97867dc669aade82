"""The table of ○ and ●, the rows that can be offered to it, and the triangle of B(N, k)."""

import math
from collections.abc import Sequence
from functools import partial

import numpy as np

from engine.core.edits import Act, SetParam
from engine.core.language import _, ngettext
from engine.topics.puzzle.row_tables import cells, row_text
from engine.topics.puzzle.rule import most_rows
from engine.topics.puzzle.run import State
from engine.topics.puzzle.words import recursion_text
from gui.canvas.box import Box, around
from gui.canvas.panes import across
from gui.canvas.plot import Plot, Pointer
from gui.canvas.view import Scroll, Tool, View
from gui.look.theme import Size

_PAGE = 32  # rows on offer at a time
_HEADING = 30.0
_WIDEST = 84.0  # of a cell of the table
_AMPLE = 58.0  # a table whose cells are this large is not split to enlarge them
_TRIANGLE_COLUMNS = 5


def _beads(board: Plot, rows: Sequence[int], boxes: Sequence[Box], n: int, colour: str) -> None:
    """Each row as ○ and ● across its box."""
    if not rows:
        return
    left, top, width, height = np.array(boxes).T[:, :, None]
    spots = np.stack(
        np.broadcast_arrays(left + width * (np.arange(n) + 0.5) / n, top + height / 2), axis=-1
    )
    size, filled = round(0.68 * min(boxes[0].width / n, boxes[0].height, 64)), cells(rows, n) == 1
    board.rings(spots.reshape(-1, 2), colour, size=size, width=min(2.5, max(1, size / 8)))
    board.dots(spots[filled], colour, size=size - 1, edge=colour)


def _slots(room: Box, slots: int, n: int) -> tuple[list[Box], int]:
    """Boxes for the rows, in as many blocks as make them largest, and the rows of a block."""

    def pitch(blocks: int) -> float:
        return min(room.width / (blocks * (n + 1) - 0.4), room.height / math.ceil(slots / blocks))

    blocks = max(range(1, 9), key=lambda blocks: min(pitch(blocks), _AMPLE) * 0.85**blocks)
    tall, down = math.ceil(slots / blocks), min(pitch(blocks), _WIDEST)
    wide = min(room.width / (blocks * (n + 1) - 0.4), _WIDEST)
    left = room.centre[0] - wide * (blocks * (n + 1) - 1) / 2
    return [
        Box(left + i // tall * wide * (n + 1), room.top + i % tall * down, wide * n, down)
        for i in range(slots)
    ], tall


def _name_columns(board: Plot, row: Box, n: int) -> None:
    """The names of the points, above the first row of a block."""
    pitch = row.width / n
    for column in range(n if pitch >= 13 else 0):
        name = f"x_{{{column + 1}}}" if pitch >= 22 else str(column + 1)
        at = (row.left + (column + 0.5) * pitch, row.top - _HEADING / 2)
        board.text(name, at, size="large" if pitch >= 36 else "small")


def _draw_empty(board: Plot, room: Box, n: int) -> None:
    """A table with no lines for its rows, since their number is the answer."""
    table = room.inset(0, _HEADING, 0, 0)
    _name_columns(board, table, n)
    board.rect(table.x, table.y, edge="edge", radius=6)
    first, rest = table.with_head(min(table.width / n, table.height / 3), gap=0)
    for cell in first.columns(*[1] * n, gap=0):
        place = cell.padded(0.1 * first.height)
        board.rect(place.x, place.y, "panel", edge="rule", radius=5)
    board.caption(_("The rows that you\nadd will go here"), rest.padded(4), "muted", size="normal")


def _draw_forbidden(board: Plot, room: Box) -> None:
    """The rule for break point 2, as the two columns that it forbids."""
    head, rest = around(room.centre, room.width, min(room.height, 250)).with_head(64, gap=6)
    said = _("The rule: no two of\nyour columns may\nshow all 4 patterns")
    board.caption(said, head, size="normal")
    rest, foot = rest.with_foot(24, gap=4)
    pair = rest.inset(0, _HEADING, 0, 0).fitted(2, 4)
    _name_columns(board, pair, 2)
    board.rect(pair.x, pair.y, "impossible", alpha=0.1, edge="impossible", radius=8)
    _beads(board, range(4), pair.rows(1, 1, 1, 1, gap=0), 2, "impossible")
    board.caption(_("✖ not allowed"), foot, "impossible", size="normal", bold=True)


class PuzzleView(View[State]):
    def tools(self, state: State) -> list[Tool]:
        hint, clear = partial(self.hand.edit, Act("hint", state.size)), Act("clear")
        return [
            Tool("hint", _("Hint"), _("Suggest a row to add or to remove."), hint),
            Tool("clear", _("Clear"), _("Empty the table."), partial(self.hand.edit, clear)),
        ]

    def draw(self, state: State) -> None:
        boxes = self.arrange(across("table", "rows", "triangle", shares=(1.45, 1.1, 1)))
        if box := boxes.get("table"):
            self._draw_table(state, box)
        if box := boxes.get("rows"):
            self._draw_offer(state, box)
        if box := boxes.get("triangle"):
            self._draw_triangle(state, box)

    def _secret(self, state: State) -> bool:
        """A class may fill the table while it guesses, but Play's table is the answer."""
        return self.hidden and not state.by_hand

    def _draw_table(self, state: State, box: Box) -> None:
        n, secret = state.params.points, self._secret(state)
        if not (state.table or secret) and state.params.break_point == 2 <= n:
            board = self.board("table", box, title=_("Your table is still empty"))
            table, inset = board.box.padded(6).columns(3, 2, gap=12)
            _draw_empty(board, table, n)
            _draw_forbidden(board, inset)
            return
        board = self.board(
            "table",
            box,
            title=_("The table of dichotomies"),
            hint=_("Click a row here to remove it"),
        )
        rows = [] if secret else list(state.table)
        room = board.box.inset(0, _HEADING, 12, 0)
        boxes, tall = _slots(room, min(state.most + 1, 1 << n), n)
        pitch = boxes[0].width / n
        for first in boxes[::tall]:
            _name_columns(board, first, n)
        if secret or not (rows or state.clash):
            said = "?" if secret else _("Add as many rows as you can\nthat obey the rule below.")
            board.caption(said, room, size="large" if room.width > 400 else "normal")
        if state.row is not None and state.row in rows:
            last = boxes[rows.index(state.row)]
            edge = "good" if state.hinted else ""
            board.rect(last.x, last.y, "good", alpha=0.16, edge=edge, width=3, radius=6)
        if state.clash and state.row is not None and not secret:
            offered = [*rows, state.row]
            lit = np.array([boxes[offered.index(row)] for row in state.clash.witnesses])
            centres = (lit[:, :1] + (np.array(state.clash.columns) + 0.5) * pitch).ravel()
            tops, height = lit[:, 1].repeat(len(state.clash.columns)), boxes[0].height
            top, foot = tops + 0.04 * height, tops + 0.96 * height
            board.bars(centres, top, 0.94 * pitch, "impossible", base=foot, alpha=0.3)
            last = boxes[len(rows)]
            board.rect(last.x, last.y, edge="impossible", width=min(3, pitch / 6), radius=4)
            _beads(board, [state.row], [last], n, "impossible")
            cross = (min(last.right + 0.4 * pitch, box.right - 0.2 * pitch - 2), last.centre[1])
            board.dots(cross, "impossible", shape="x", size=round(0.4 * pitch))
        with self.pinnable():  # ghosts of the beads would make a ○ look like a ●
            for start in range(0, len(rows), tall):
                last = boxes[min(start + tall, len(rows)) - 1]
                board.rect(last.x, (room.top, last.bottom), edge="edge", radius=6)
        _beads(board, rows, boxes[: len(rows)], n, "ink")
        for row, place in zip(rows, boxes, strict=False):
            board.on_click(partial(self._choose, state, row), place, f"row {row}")

    def _draw_offer(self, state: State, box: Box) -> None:
        n = state.params.points
        every = ngettext("{n:,} row", "{n:,} rows", 1 << n).format(n=1 << n)
        title = _("Choose from {rows}").format(rows=every)
        if (state.table or state.refused) and not self._secret(state):
            title = _("[[good|Added]] or [[impossible|✕ refused]]")
        hint = _("Click a row to add it")
        if 1 << n > _PAGE:
            hint = _("Click a page number or a row")
        board = self.board("offer", box, title=title, hint=hint)
        page, room = self._turn_pages(state, board)
        rows = range(page * _PAGE, min((page + 1) * _PAGE, 1 << n))
        columns = 1 if len(rows) <= 4 else 3 if n == 5 else 2
        columns *= 2 if room.width > 1.8 * room.height else 1
        lines = math.ceil(len(rows) / columns)
        grid = room.grid(lines, columns, gap=4 if n <= 5 else 2)
        tiles = [grid[i % lines * columns + i // lines] for i in range(len(rows))]
        secret, closed = self._secret(state), not self.hidden and not state.fitting.any()
        for row, tile in zip(rows, tiles, strict=True):
            colour = "impossible" if row in state.refused or closed else ""
            colour = "" if secret else "good" if row in state.table else colour
            lit = row == state.row and not secret
            edge = (colour or "good") if lit else "edge"
            width, radius = 4 if lit else 1, 5 if n <= 4 else 0
            board.rect(tile.x, tile.y, colour, alpha=0.17, edge=edge, width=width, radius=radius)
            if colour == "impossible":
                size = min(13, max(8, round(tile.height / 3.4)))
                board.dots((tile.right - size * 0.8, tile.top + size), colour, shape="x", size=size)
            board.on_click(partial(self._choose, state, row), tile, f"row {row}", row_text(row, n))
        margin = tiles[0].width * 0.07
        _beads(
            board, rows, [tile.inset(margin / 2, 0, 1.5 * margin, 0) for tile in tiles], n, "ink"
        )

    def _turn_pages(self, state: State, board: Plot) -> tuple[int, Box]:
        """Buttons for the pages of a long list. Returns the open page and the room that is left."""
        pages = math.ceil((1 << state.params.points) / _PAGE)
        open_now = self.canvas.scrolls.get("offer", Scroll()).top
        wanted = open_now if state.row is None else state.row // _PAGE
        opened = self.scrolled("offer", pages, 1, (state.row, wanted))
        if pages == 1:
            return opened, board.box
        for page, tab in enumerate(board.box._replace(height=22).columns(*[1] * pages, gap=3)):
            board.rect(tab.x, tab.y, "ink" if page == opened else "panel", radius=5)
            board.caption(str(page + 1), tab, "paper" if page == opened else "ink", bold=True)
            board.on_click(partial(self._open, page), tab, f"page {page + 1}", _("Another page"))
        return opened, board.box.inset(0, 28, 0, 0)

    def _draw_triangle(self, state: State, box: Box) -> None:
        n, k = state.size
        board = self.board(
            "triangle",
            box,
            title=_("Most rows B(N, k)"),
            note="" if self.hidden else f"B({n}, {k}) {recursion_text(state)}",
            hint=_("click a cell"),
        )
        last = max(k, _TRIANGLE_COLUMNS)
        ks = range(last - _TRIANGLE_COLUMNS + 1, last + 1)
        lines = board.box.rows(*[1] * 9, gap=0)
        grid = [line.columns(*[1] * (len(ks) + 1), gap=0) for line in lines]
        size: Size = "large" if grid[0][0].width > 90 else "small"
        board.text("N∖k", grid[0][0].centre, "muted", size=size)
        for each, cell in zip(ks, grid[0][1:], strict=True):
            board.text(str(each), cell.centre, "muted", size=size, bold=True)
        board.segments((lines[0].left, lines[0].bottom), (lines[0].right, lines[0].bottom), "rule")
        parts = {(n, k): "ink", (n - 1, k): "blue", (n - 1, k - 1): "orange"}
        for points, (name, *line) in enumerate(grid[1:], 1):
            board.text(str(points), name.centre, "muted", size=size, bold=True)
            for each, cell in zip(ks, line, strict=True):
                pick = partial(self._pick, points, each)
                board.on_click(pick, cell, f"B({points}, {each})", f"N = {points}, k = {each}")
                colour = parts.get((points, each), "")
                if colour:
                    frame = around(cell.centre, cell.width - 1, cell.height - 4)
                    with self.pinnable():
                        board.rect(frame.x, frame.y, colour, alpha=0.1, edge=colour, radius=6)
                if colour or each <= points + 1:
                    with self.answer():
                        value = str(most_rows(points, each))
                        board.text(
                            value, cell.centre, colour or "ink", size=size, bold=bool(colour)
                        )

    def _choose(self, state: State, row: int, pointer: Pointer) -> None:
        if not pointer.double:
            self.hand.edit(Act("choose", (*state.size, row)))

    def _open(self, page: int, pointer: Pointer) -> None:
        self.scroll_to("offer", page)

    def _pick(self, n: int, k: int, pointer: Pointer) -> None:
        self.hand.edit(SetParam("points", n), SetParam("break_point", k))


VIEW = PuzzleView
