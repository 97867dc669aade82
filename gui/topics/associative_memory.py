"""A pair going into the matrix, and a cue coming out of it as signal plus noise."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import pairwise

import numpy as np
from numpy.typing import ArrayLike

from engine.core.arrays import Floats, Vector
from engine.core.edits import Act, AddRows
from engine.core.language import _
from engine.core.text import formatted
from engine.topics.associative_memory.run import State
from gui.canvas.axes import round_up
from gui.canvas.box import Box, around
from gui.canvas.panes import across, down
from gui.canvas.pixels import INK, SIGNED, Grid, titled
from gui.canvas.plot import Drag, Plot, Pointer
from gui.canvas.view import Tool, View
from gui.look.theme import Size

_MOST_NUMBERS = 4  # rows or columns that are written out
_MOST_TILES = 5
_WHOLE_TICKS = 10  # with fewer pairs, the axis would be numbered in halves
_SIGN = 22.0  # canvas units between two pictures
_COLOURS = _("[[positive|■ positive]] · [[negative|■ negative]]")
Change = Callable[[Sequence[int], Sequence[float]], None]  # places, and their new values


class AssociativeMemoryView(View[State]):
    def tools(self, state: State) -> list[Tool]:
        corrupt = partial(self.hand.edit, Act("corrupt"))
        clean = partial(self.hand.edit, Act("choose", (state.shown,)))
        return [
            Tool(
                "corrupt",
                _("Corrupt cue"),
                _("Flip another tenth of the entries of the cue."),
                corrupt,
            ),
            Tool("clean", _("Clean cue"), _("Make the cue equal to its key again."), clean),
        ]

    def draw(self, state: State) -> None:
        boxes = self.arrange(
            across(
                down("recall", across("storage", "noise", shares=(3, 2)), shares=(1.6, 1)),
                down("overlaps", "errors"),
                shares=(2.7, 1),
            )
        )
        for name, draw in (
            ("recall", self._draw_recall),
            ("storage", self._write_storage if _in_numbers(state) else self._draw_storage),
            ("noise", self._draw_noise),
            ("overlaps", self._draw_overlaps),
            ("errors", self._draw_errors),
        ):
            if box := boxes.get(name):
                draw(state, box)

    def _draw_overlaps(self, state: State, box: Box) -> None:
        note = _("Each key with each. Blank: no overlap")
        board = self.board("overlaps", box, title=_("Key overlaps"), note=note)
        pairs = state.params.pairs
        grid = Grid(board, board.box, (pairs, pairs))
        if grid.cell < 44:
            grid.fill(state.overlaps, SIGNED).frame()
            return
        grid.fill(state.overlaps, SIGNED, alpha=0.5).frame()
        for value, cell in zip(state.overlaps.flat, grid.box.grid(pairs, pairs, 0), strict=True):
            size: Size = "large" if grid.cell > 80 else "small"
            board.text(formatted(value, "z.1f"), cell.centre, size=size)

    def _draw_errors(self, state: State, box: Box) -> None:
        stored, measured, theory = state.curve.T * [[1], [100], [100]]
        last = max(4, state.params.pairs)
        top = 50 if self.hidden else round_up(max(1, 1.1 * np.nanmax([measured, theory])))
        plot = self.plot(
            "errors",
            box,
            (0, last * 1.04),
            (-0.04 * top, 1.04 * top),
            title=_("Recall errors"),
            ylabel=_("wrong bits"),
            yticks=[(share * top, f"{share * top:g}%") for share in (0, 0.5, 1)],
            note=_("Dashed: theory for random keys"),
            xlabel=_("pairs stored"),
            xticks=[(n, str(n)) for n in range(last + 1)] if last < _WHOLE_TICKS else None,
        )
        with self.answer():
            plot.curve(stored, theory, "theory", width=2, dashed=True)
            with self.pinnable():
                plot.curve(stored[stored <= state.step], measured[stored <= state.step])
                plot.dots((state.step, 100 * state.error_rate), "accent")

    def _draw_recall(self, state: State, box: Box) -> None:
        recall, (n, m), small = state.recall, state.matrix.shape, _in_numbers(state)
        if small:
            key, hint = [], _("Click a pair · drag a number of the cue up or down")
        else:
            key = [_("M: [[positive|■ positive]], [[negative|■ negative]]")]
            hint = _("click a pair to recall it · draw on the cue")
            if state.corrupted.any():
                key.append(_("[[yellow|●]] changed"))
            if state.stored and recall.wrong.any() and not self.hidden:
                key.append(_("[[error|✖]] wrong"))
        title = _("Pairs to store: key → pattern (pale until stored)")
        board = self.board("memory", box, title=title, note=" · ".join(key), hint=hint)
        shelf, lower = board.box.padded(2).rows(1, 6 if small else 2.9, gap=8)
        self._draw_shelf(board, state, shelf)
        names = [
            _("Cue x (key {pair})").format(pair=state.shown + 1),
            _("Memory matrix M"),
            _("Output: M x") if small else _("Recalled: sign(M x)"),
        ]
        left, middle, right = _rooms(board, lower, names, (1, 1.15, 1), "→→")
        if small:
            for place, cell in enumerate(_numbers(board, left, recall.cue[:, None])):
                pull = partial(_pull, self._set_cue, place, recall.cue[place])
                board.on_press(pull, cell, f"cue {place + 1}")
            with self.answer():
                _numbers(board, middle, state.matrix)
                _numbers(board, right, recall.output[:, None])
            return
        cue = _key(board, left, state, recall.cue).frame()
        cue.mark(state.corrupted, "yellow", "o", 0.45)
        cue.on_stroke(partial(_pencil, recall.cue, m**-0.5, self._set_cue), "cue")
        memory, signs = Grid(board, middle, (n, m)), Grid(board, right, n)
        if not state.step:
            for grid, words in ((memory, _("Empty")), (signs, "?")):
                board.rect(grid.box.x, grid.box.y, "panel", edge="edge")
                board.caption(words, grid.box.padded(2), "muted")
            return
        memory.fill(state.matrix, SIGNED, np.abs(state.matrix).max()).frame()
        with self.answer():
            signs.fill(np.sign(recall.output)).frame()
            signs.mark((recall.wrong > 0) & state.stored, "error", share=0.75)

    def _draw_shelf(self, board: Plot, state: State, box: Box) -> None:
        pairs, (_drawn, keys, patterns) = state.params.pairs, state.pairs
        first = max(0, min(state.shown - _MOST_TILES // 2, pairs - _MOST_TILES))
        count = min(pairs, _MOST_TILES)
        row = around(box.centre, min(box.width, count * (2 * box.height + 40)), box.height)
        for pair, tile in enumerate(row.grid(1, count, 12), first):
            stored = pair < state.step
            colour, width = ("accent", 3) if pair == state.shown else ("rule", 1.5)
            board.rect(tile.x, tile.y, edge=colour, width=width, radius=4)
            if _in_numbers(state):
                name = _("Pair {pair}").format(pair=pair + 1)
                board.caption(name, tile, "ink" if stored else "muted", bold=stored)
            else:
                left, right = tile.padded(5).columns(1, 1, gap=18)
                alpha = 1 if stored else 0.4
                _key(board, left, state, keys[pair], alpha).frame(width=1)
                Grid(board, right, patterns.shape[1]).fill(patterns[pair], alpha=alpha).frame(
                    width=1
                )
                board.text("→", tile.centre)
            board.on_click(partial(self._choose, pair), tile, f"pair {pair + 1}")

    def _draw_noise(self, state: State, box: Box) -> None:
        recall, small = state.recall, _in_numbers(state)
        title, note = _("Signal and cross-talk"), "" if small else _COLOURS
        board = self.board("noise", box, title=title, note=note)
        names = [_("[[good|Signal]]"), _("[[change|Noise]]"), "M x"]
        parts = (recall.signal, recall.noise, recall.output)
        rooms = _rooms(board, board.box, names, (1, 1, 1), "" if small else "+=")
        if small:
            _signs(board, rooms, "+" + _equals(rooms, [part[:, None] for part in parts]))
        limit = max(1.0, float(np.abs(parts).max()))
        with self.answer():
            for room, part in zip(rooms, parts, strict=True):
                if small:
                    _numbers(board, room, part[:, None])
                else:
                    Grid(board, room, len(part)).fill(part, SIGNED, limit).frame()

    def _draw_storage(self, state: State, box: Box) -> None:
        j, (n, m), (drawn, keys, patterns) = state.shown, state.matrix.shape, state.pairs
        title = _("How pair {pair} is stored").format(pair=j + 1)
        board = self.board("storage", box, title=title, hint=_("Draw on the key or the pattern"))
        names = [_("Key"), _("Pattern"), _("Outer product"), _("Sum M")]
        if board.box.height < 0.5 * board.box.width:
            rooms = _rooms(board, board.box, names, (1, 1, 1.7, 1.7), "→⇒→")
        else:  # the key stands over its pattern, which leaves the matrices more width
            pair, matrices = board.box.columns(1, 4.4, gap=_SIGN)
            upper, lower = pair.rows(1, 1)
            rooms = [titled(board, upper, names[0]), titled(board, lower, names[1])]
            width = matrices.columns(1, 1, gap=_SIGN)[0].width
            matrices = around(matrices.centre, matrices.width, width + 21)
            rooms += _rooms(board, matrices, names[2:], (1, 1), "→")
            _signs(board, (pair.inset(0, 21, 0, 0), matrices), "⇒")
        key = _key(board, rooms[0], state, keys[j]).frame()
        key.on_stroke(partial(_pencil, drawn[j], 1, partial(self._set, state, j, 0)), "key")
        pattern = Grid(board, rooms[1], n).fill(patterns[j]).frame()
        change = partial(self._set, state, j, 0 if state.params.auto else m)
        pattern.on_stroke(partial(_pencil, patterns[j], 1, change), "pattern")
        for room, values in zip(rooms[2:], (state.term, state.matrix), strict=True):
            Grid(board, room, (n, m)).fill(values, SIGNED, np.abs(values).max()).frame()

    def _write_storage(self, state: State, box: Box) -> None:
        j, m = state.shown, state.params.size
        title = (
            _("Storing (grey: not yet stored)") if state.step < state.params.pairs else _("Storing")
        )
        board = self.board("storage", box, title=title, hint=_("Drag a number up or down"))
        (drawn, keys, patterns), plain = state.pairs, state.params.storage == "correlation"
        rows = keys if plain else np.vstack([state.stored_keys, 0 * keys[state.step :]])
        names = [_("Patterns Y"), _("Keys Xᵀ") if plain else "X^{+}", _("Memory M")]
        left, middle, right = rooms = _rooms(board, board.box, names, (max(2, len(keys)), m, m))
        _signs(board, rooms, "×" + _equals(rooms, (patterns.T, rows, state.matrix)))
        pairs = np.arange(len(keys))
        waiting = pairs >= state.step
        outputs = _numbers(board, left, patterns.T, pairs == j, waiting)
        for index, cell in enumerate(outputs):
            place, pair = divmod(index, len(keys))
            change = partial(self._set, state, pair, 0 if state.params.auto else m)
            pull = partial(_pull, change, place, patterns[pair, place])
            board.on_press(pull, cell, f"y {pair + 1} {place + 1}")
        for index, cell in enumerate(
            _numbers(board, middle, rows, np.c_[pairs == j], np.c_[waiting])
        ):
            pair, place = divmod(index, m)
            pull = partial(_pull, partial(self._set, state, pair, 0), place, drawn[pair, place])
            board.on_press(pull, cell, f"x {pair + 1} {place + 1}")
        with self.answer():
            _numbers(board, right, state.matrix, (state.term.round(9) != 0) & state.stored)

    def _choose(self, pair: int, pointer: Pointer) -> None:
        self.hand.edit(Act("choose", (pair,)))

    def _set(
        self, state: State, pair: int, first: int, places: Sequence[int], values: Sequence[float]
    ) -> None:
        entries = zip(places, values, strict=True)
        self.hand.edit(AddRows([(state.params.size, pair, first + i, v) for i, v in entries]))

    def _set_cue(self, places: Sequence[int], values: Sequence[float]) -> None:
        self.hand.edit(Act("cue", tuple(np.c_[places, values].ravel().tolist())))


def _in_numbers(state: State) -> bool:
    return max(*state.matrix.shape, state.params.pairs) <= _MOST_NUMBERS


def _key(board: Plot, room: Box, state: State, key: Vector, alpha: float = 1) -> Grid:
    """Orthonormal keys are no longer black and white."""
    unit = len(key) ** -0.5
    look = (SIGNED, 2 * unit) if state.params.orthonormal else (INK, unit)
    return Grid(board, room, len(key)).fill(key, *look, alpha)


def _rooms(
    board: Plot, box: Box, names: Sequence[str], shares: Sequence[float], signs: str = ""
) -> list[Box]:
    """Room for named pictures side by side, no taller than they need, so the names stay near."""
    width = box.columns(*shares, gap=_SIGN)[0].width
    row = around(box.centre, box.width, min(box.height, max(150, 1.4 * width + 21)))
    columns = row.columns(*shares, gap=_SIGN)
    rooms = [titled(board, column, name) for column, name in zip(columns, names, strict=True)]
    if signs:
        _signs(board, rooms, signs)
    return rooms


def _signs(board: Plot, rooms: Sequence[Box], signs: str) -> None:
    for sign, (left, right) in zip(signs, pairwise(rooms), strict=True):
        board.text(sign, ((left.right + right.left) / 2, left.centre[1]), "muted", size="large")


def _fitting(room: Box, values: Floats) -> Floats:
    """A matrix with as many decimals as its cells have room for."""
    decimals = 2 if room.width > 52 * values.shape[1] else 1
    return np.where(np.abs(values) < 10, values.round(decimals), values.round())


def _equals(rooms: Sequence[Box], matrices: Sequence[Floats]) -> str:
    """The sign of an equation between written matrices: exact only if none was rounded."""
    written = map(_fitting, rooms, matrices)
    return "=" if all(map(np.allclose, written, matrices)) else "≈"


def _numbers(
    board: Plot, room: Box, values: Floats, lit: ArrayLike = False, grey: ArrayLike = False
) -> list[Box]:
    """Write a matrix out, and give its cells row by row."""
    rows, columns = values.shape
    box = around(room.centre, min(room.width, 70 * columns), min(room.height, 40 * rows))
    board.heat(np.broadcast_to(lit, values.shape), box.x, box.y, strength=0.2)
    board.rect(box.x, box.y, edge="edge", radius=4)
    cells, faded = box.grid(rows, columns, 0), np.broadcast_to(grey, values.shape)
    for cell, value, faint in zip(cells, _fitting(room, values).flat, faded.flat, strict=True):
        board.text(formatted(value, "zg"), cell.centre, "muted" if faint else "ink", bold=not faint)
    return cells


def _pencil(
    now: Vector, size: float, change: Change, first: int
) -> Callable[[Sequence[int]], None]:
    ink = -size if now[first] > 0 else size
    return lambda places: change(places, [float(ink)] * len(places))


def _pull(change: Change, place: int, value: float, pressed: Pointer) -> Drag:
    """A drag of four canvas units is worth 0.05."""
    return lambda to: change([place], [round(float(value) * 20 + (pressed.y - to.y) / 4) / 20])


VIEW = AssociativeMemoryView
