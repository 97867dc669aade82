"""The gallery of labellings. Only the tiles in view are worked out."""

import math
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np

from engine.core.arrays import Bools, Matrix
from engine.core.edits import SetParam
from engine.core.language import _, ngettext
from engine.core.text import unmarked
from engine.hypotheses.base import MOST_LISTED
from engine.hypotheses.picture import NO_POINTS
from engine.topics.shattering.arrangement import (
    MOST_DRAWN_DIMENSIONS,
    Arrangement,
    Tiles,
    Verdict,
    tiles,
)
from engine.topics.shattering.reasons import reason
from engine.topics.shattering.run import State
from engine.topics.shattering.words import large
from gui.canvas.box import Box
from gui.canvas.corners import SIDE
from gui.canvas.plot import Plot, Pointer
from gui.canvas.space import stacked
from gui.canvas.view import View
from gui.topics.shattering.projection import camera_of
from gui.topics.shattering.tiles import Flattening, Tile, add_tiles

_CHIPS, _BAR, _GAP = 26.0, 14.0, 6.0
_LETTER = 8.0  # about how wide one is
_ALL_AT_ONCE = 32  # more labellings than this are scrolled
_SCROLLED = 4  # rows, and the fewest columns


class _Chip(NamedTuple):
    label: str
    sign: str  # where there is no room for words
    tip: str


_FILTERS = {
    "all": _Chip(_("All {n:,}"), "", _("Show all labellings.")),
    "possible": _Chip(_("{n:,} possible"), "✓", _("Show possible labellings.")),
    "impossible": _Chip(_("✕ {n:,} impossible"), "✕", _("Show impossible labellings.")),
    "not-found": _Chip(_("? {n:,} not found"), "?", _("Show those that may still be possible.")),
}
_FOUND = {"possible": _Chip(_("{n:,} found"), "✓", _("Show the labellings that were found."))}


def _shape(labellings: int, box: Box) -> tuple[int, int]:
    """The rows and columns that make the tiles largest."""
    if labellings > _ALL_AT_ONCE:
        return (_SCROLLED, max(_SCROLLED, round(_SCROLLED * box.width / box.height / 1.1)))
    shapes = [(math.ceil(labellings / columns), columns) for columns in range(1, 9)]
    return max(shapes, key=lambda shape: min(box.height / shape[0], box.width / shape[1]))


class Gallery:
    def __init__(self, view: View[State], choose: Callable[[int], None]) -> None:
        self._view, self._choose = view, choose

    def draw(self, state: State, outer: Box) -> None:
        if not len(state.arrangement):
            board = self._view.board("empty", outer)
            words = _("Every labelling of your points will appear here.")
            board.caption(words, board.box, "muted", size="normal")
        elif state.arrangement.listed:
            self._draw_list(state, outer)
        else:
            self._draw_counts(state, outer)

    def _draw_list(self, state: State, outer: Box) -> None:
        view = self._view
        board = view.board("gallery", outer, border=False)
        listed = np.arange(state.arrangement.labellings) if view.hidden else state.gallery
        room = outer.inset(2, _CHIPS + _GAP + 1, 2, 2)
        chips = outer._replace(height=_CHIPS + 1).inset(1, 1, SIDE + 3, 1)
        if state.withheld:
            said = _("All {n:,} labellings").format(n=len(listed))
            board.caption(said, chips, align="left", bold=True)
        else:
            with view.answer():
                self._draw_filters(board, state, chips)
        if not len(listed):
            if state.filter == "possible" and state.arrangement.unfound:
                said = _("No labelling has been found here.")
            elif state.filter == "possible":
                said = _("No labelling is possible here.")
            else:
                said = _("No labelling is impossible here.")
            board.caption(said, room, "muted", size="normal")
            return
        rows, columns = _shape(max(len(listed), min(4, state.arrangement.labellings)), room)
        all_rows = math.ceil(len(listed) / columns)
        current = (state.labelling, len(state.arrangement), state.params.gallery)
        row = int(np.searchsorted(listed, state.labelling)) // columns
        first = view.scrolled("gallery", all_rows, rows, (current, row))
        if all_rows > rows:
            self._draw_bar(board, room.inset(room.width - _BAR, 0, 0, 0), first, rows, all_rows)
            room = room.inset(0, 0, _BAR + _GAP, 0)
        in_view = listed[first * columns :][: rows * columns].tolist()
        if found := view.ask("tiles", tiles, state.arrangement, in_view):
            self._draw_tiles(board, state, found, room.grid(rows, columns, _GAP))

    def _draw_counts(self, state: State, box: Box) -> None:
        """Past the gallery's size: how far the dichotomies fall behind the labellings."""
        arrangement, points = state.arrangement, len(state.arrangement)
        hint = _("The gallery and Play take up to {n} points").format(n=MOST_LISTED)
        board = self._view.board(
            "counts", box, title=_("The counts, on a logarithmic scale"), hint=hint
        )
        most = ngettext("Most on any {n:,} point", "Most on any {n:,} points", points)
        bars = [
            (_("Labellings"), arrangement.labellings, "muted"),
            (most.format(n=points), arrangement.hypotheses.theory.growth(points), "theory"),
            (_("Dichotomies here"), arrangement.count, "accent"),
        ]
        with self._view.answer():
            for (label, number, colour), row in zip(
                bars, board.box.padded(10).rows(1, 1, 1), strict=True
            ):
                words, bar, _gap = row.rows(1, 1, 0.5, gap=0)
                text = _("no formula known") if number is None else large(number)
                board.caption(
                    f"{label}: {text}", words, colour, align="left", size="large", bold=True
                )
                if number:
                    length = max(3.0, bar.width * math.log2(number) / points)
                    board.rect((bar.left, bar.left + length), bar.y, colour, radius=3)

    def _draw_filters(self, board: Plot, state: State, box: Box) -> None:
        counts, words = state.filters, _FILTERS | (_FOUND if state.arrangement.unfound else {})
        labels = [words[name].label.format(n=n) for name, n in counts.items()]
        if sum(len(label) + 3 for label in labels) * _LETTER > box.width:
            labels[1:] = [f"{words[name].sign} {n:,}" for name, n in counts.items()][1:]
        cells = box.columns(*(len(label) + 3 for label in labels), gap=_GAP)
        for name, label, cell in zip(counts, labels, cells, strict=True):
            colour = "impossible" if name == "impossible" else "ink"
            chosen = name == state.filter
            edge = colour if chosen else "edge"
            board.rect(cell.x, cell.y, colour if chosen else "", edge=edge, width=1, radius=13)
            board.caption(label, cell, "paper" if chosen else colour)
            board.on_click(partial(self._filter, name), cell, name, words[name].tip)

    def _filter(self, name: str, pointer: Pointer) -> None:
        self._view.hand.edit(SetParam("gallery", name))

    def _draw_bar(self, board: Plot, track: Box, first: int, rows: int, all_rows: int) -> None:
        length = max(28.0, track.height * rows / all_rows)
        travel = (track.height - length) / (all_rows - rows)
        top, view = track.top + first * travel, self._view

        def scroll(pointer: Pointer) -> None:
            view.scroll_to("gallery", round((pointer.canvas[1] - track.top - length / 2) / travel))

        def wheel(notches: int) -> None:
            view.scroll_to("gallery", view.canvas.scrolls["gallery"].top - notches)

        board.rect(track.x, track.y, "panel", edge="rule", width=1, radius=_BAR / 2)
        board.rect(track.x, (top, top + length), "edge", radius=_BAR / 2)
        board.on_drag(
            scroll, track, "scroll", _("Drag, or turn the wheel, to see other labellings.")
        )
        board.on_wheel = wheel

    def _draw_tiles(self, board: Plot, state: State, found: Tiles, cells: list[Box]) -> None:
        view, (arrangement, verdicts) = self._view, found
        pairs = list(zip(verdicts, cells, strict=False))
        if not pairs:
            return
        verdicts = verdicts[: len(pairs)]  # they may be of the last frame, which had more tiles
        cell = cells[0]
        size = min(cell.width, cell.height) * (0.15 if len(arrangement) <= 6 else 0.1)
        size = round(min(max(size, 7), 17))
        flat = _flattening(state, arrangement, cell)
        shown = [Tile(box, each if self._lit(state, each) else None) for each, box in pairs]
        # Tiles that light up one by one are marks of their own, so that the others stay painted.
        for group in [[tile] for tile in shown] if state.withheld or state.sweep else [shown]:
            add_tiles(board, group, flat)
        centres = np.array([box.centre for _verdict, box in pairs])
        negative = np.concatenate([each.negative for each in verdicts])
        if arrangement.dimension > MOST_DRAWN_DIMENSIONS:
            _draw_beads(board, centres, negative, len(arrangement), cell)
        else:
            if arrangement.hypotheses.about_origin:
                board.dots(centres, "ink", shape="+", size=9)
            spots = flat(arrangement.placed)
            if arrangement.dimension == 1:
                levels = stacked(spots[:, 0], size)
                spots[:, 1] = -levels * min(size, 0.4 * cell.height / (levels.max() or 1))
            board.classes((centres[:, None] + spots).reshape(-1, 2), negative, size=size)
        images = [
            box.centre + flat(each.figure.images) for each, box in pairs if len(each.figure.images)
        ]
        corners = centres + np.array([cell.width / 2 - 10, 10 - cell.height / 2])
        with view.answer():
            board.rings(np.vstack([NO_POINTS, *images]), "positive", size=size - 3, width=2)
            board.dots(corners[[tile.failed for tile in shown]], "impossible", shape="x", size=13)
        hovered = board.pointer
        for (verdict, box), tile, corner in zip(pairs, shown, corners, strict=True):
            labelling, tip = verdict.labelling, _("Click to show it large.")
            if labelling == state.labelling:
                colour = "impossible" if tile.failed else "ink"
                board.rect(box.x, box.y, edge=colour, width=4, radius=5)
            if not view.hidden and arrangement is state.arrangement and state.learnt[labelling]:
                board.text("✓", corner, "good", bold=True, size="normal")
            if not view.hidden and verdict.answer is None:
                board.text("?", corner, "muted", bold=True, size="normal")
                tip = _("Not found. It may still be possible.")
            if tile.failed and hovered and box.holds(*hovered.canvas):
                tip = _("Impossible: {reason}").format(
                    reason=unmarked(reason(arrangement, verdict))
                )
            board.on_click(partial(self._pick, labelling), box, f"tile {labelling}", tip)

    def _lit(self, state: State, verdict: Verdict) -> bool:
        """Whether a tile shows its witness or its proof."""
        if self._view.hidden or verdict.answer is None or not state.told(verdict.labelling):
            return False
        return not state.sweep or verdict.labelling in state.sweep.found or bool(verdict.proof)

    def _pick(self, labelling: int, pointer: Pointer) -> None:
        self._choose(labelling)


def _flattening(state: State, arrangement: Arrangement, cell: Box) -> Flattening:
    camera = camera_of(state) if arrangement.dimension == state.arrangement.dimension else None
    axes = camera.axes[:2].T if camera else np.eye(max(2, arrangement.dimension))[:, :2]
    extent = np.maximum(np.abs(arrangement.placed @ axes).max(axis=0, initial=0), 1e-9)
    scale = min(
        cell.width * (0.29 if extent[1] > 0.5 else 0.34) / extent[0],
        cell.height * 0.31 / extent[1],
        cell.width * 0.33,
    )
    return Flattening(tuple(map(tuple, (axes * (scale, -scale)).tolist())))


def _draw_beads(board: Plot, centres: Matrix, negative: Bools, points: int, cell: Box) -> None:
    """Each labelling as ● and ○, in the order of the points."""
    columns = min(points, 4)
    rows = math.ceil(points / columns)
    step = min(0.66 * cell.width / columns, 0.8 * cell.height / rows, 22)
    down, across = np.divmod(np.arange(points), columns)
    beads = np.column_stack([across - (columns - 1) / 2, down - (rows - 1) / 2]) * step
    spots = (centres[:, None] + beads).reshape(-1, 2)
    board.dots(spots[~negative], "positive", size=round(0.85 * step))
    board.rings(spots[negative], "negative", size=round(0.7 * step), width=2)
