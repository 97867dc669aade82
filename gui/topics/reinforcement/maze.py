"""Draws a world's cells, and the agent's values, arrows and trail on them."""

import numpy as np
from numpy.typing import ArrayLike

from engine.core.arrays import Matrix
from engine.core.language import _
from engine.core.text import formatted, num, signed
from engine.topics.reinforcement.gridworld import CLIFF_PAYS, CRUMB_PAYS, JUMPS, MOVES, Cell
from engine.topics.reinforcement.run import State
from gui.canvas.box import Box, around
from gui.canvas.plot import Plot, Pointer

_NUMBERED = 56  # a cell this wide has room for its value
_WORDED = 72  # and this one for a word above its arrows
_VALUE = 20  # the height kept for the value, at the foot of a cell
_REACH = 0.22  # of the arrows, the trace and the agent from their centre, in cells


class Maze:
    """The cells of a world, fitted into a board."""

    def __init__(self, board: Plot, room: Box, state: State) -> None:
        self.board, self.state, self.kinds = board, state, state.world.kinds
        rows, columns = self.kinds.shape
        self.box = room.padded(2).fitted(columns, rows)
        self.side = self.box.width / columns
        self.numbered = self.side >= _NUMBERED

    def centres(self, cells: ArrayLike) -> Matrix:
        rows, columns = np.divmod(np.reshape(cells, -1), self.kinds.shape[1])
        return np.asarray((np.column_stack([columns, rows]) + 0.5) * self.side + self.box[:2])

    def hubs(self, cells: ArrayLike) -> Matrix:
        """Where arrows and dots are centred: high enough to leave the value clear."""
        lift = max(0, _VALUE - (0.5 - _REACH) * self.side) if self.numbered else 0
        return np.asarray(self.centres(cells) - (0, lift))

    def cells(self, kind: Cell) -> list[Box]:
        centres = self.centres(np.flatnonzero(self.kinds == kind)).tolist()
        return [around((x, y), self.side, self.side) for x, y in centres]

    def under(self, pointer: Pointer) -> tuple[int, int]:
        down, across = pointer.y - self.box.top, pointer.x - self.box.left
        row, column = np.clip([down // self.side, across // self.side], 0, None).astype(int)
        return min(row, self.kinds.shape[0] - 1), min(column, self.kinds.shape[1] - 1)

    def draw_heat(self) -> None:
        values, exact = self.state.agent.values, self.state.exact
        limit = float(np.abs(exact[np.isfinite(exact)]).max(initial=0)) or 1.0
        shades = 0.2 * np.sign(values) + 0.8 * values / limit  # the faintest credit still shows
        self.board.heat(shades.reshape(self.kinds.shape), self.box.x, self.box.y, strength=0.55)

    def draw_best_route(self) -> None:
        """An outline along the edges of its cells, so that it covers nothing in them."""
        route = self.centres(np.array(self.state.route_to_beat, int))
        steps = np.diff(route, axis=0) / self.side
        ways = MOVES[:, ::-1]
        shut = np.ones((len(route), len(ways)), bool)
        shut[:-1] &= ~np.isclose(steps[:, None], ways).all(axis=2)
        shut[1:] &= ~np.isclose(-steps[:, None], ways).all(axis=2)
        if self.state.route_to_beat[-1] in self.state.route_to_beat[:-1]:
            # A loop ends in a cell that it has passed, and both visits open the same doors.
            first = self.state.route_to_beat.index(self.state.route_to_beat[-1])
            shut[first] = shut[-1] = shut[first] & shut[-1]
        cells, sides = np.nonzero(shut)
        middles, along = route[cells] + ways[sides] * self.side / 2, MOVES[sides] * self.side / 2
        self.board.segments(middles - along, middles + along, "input", width=4)

    def draw_cells(self) -> None:
        board, box = self.board, self.box
        xs, ys = (
            np.linspace(*ends, cells + 1)
            for ends, cells in zip((box.x, box.y), self.kinds.shape[::-1], strict=True)
        )
        starts = [(x, box.top) for x in xs] + [(box.left, y) for y in ys]
        ends = [(x, box.bottom) for x in xs] + [(box.right, y) for y in ys]
        board.segments(starts, ends, "edge", width=1)
        for kind, colour, alpha in (
            (Cell.WALL, "muted", 1),
            (Cell.CLIFF, "impossible", 0.3),
            (Cell.GOAL, "input", 0.3),
            (Cell.CRUMB, "input", 0.15),
        ):
            x, y = self.centres(np.flatnonzero(self.kinds == kind)).T
            half = self.side / 2 + 0.3
            board.bars(x, y - half, 2 * half, colour, base=y + half, alpha=alpha)
        cliffs = np.flatnonzero(self.kinds == Cell.CLIFF)
        board.dots(self.centres(cliffs[1:]), "impossible", shape="x", size=self.side / 3)
        for cell in self.cells(Cell.CLIFF)[:1]:
            self._name(cell, signed(CLIFF_PAYS) if self.side > 44 else "✖", "impossible")
        prize = self.state.params.prize
        for cell in self.cells(Cell.GOAL):
            self._name(cell, f"★{signed(prize)}" if prize and self.side > 44 else "★", "ink")
        for cell in self.cells(Cell.CRUMB):
            self._name(cell, signed(CRUMB_PAYS), "ink")
        (cell,) = self.cells(Cell.START)
        self._tag(cell, _("Start") if self.side >= _WORDED else "S")
        for jump, landing, reward in JUMPS:
            for cell in self.cells(jump):
                self.board.caption(f"{jump.name} {signed(reward)}", cell, bold=True)
            for cell in self.cells(landing):
                self._tag(cell, f"{jump.name}′")

    def _name(self, cell: Box, words: str, colour: str) -> None:
        self.board.caption(words, cell, colour, size="large", bold=True)

    def _tag(self, cell: Box, words: str) -> None:
        corner = Box(cell.left + 5, cell.top + 3, cell.width - 6, 19)
        self.board.caption(words, corner, align="left", bold=True)

    def draw_policy(self) -> None:
        """An arrow for each move, as long as the move is likely."""
        jumps = np.isin(self.kinds.ravel(), [jump for jump, _landing, _reward in JUMPS])
        shown = (self.state.policy > 0.08) & (self.state.world.free & ~jumps)[:, None]
        cells, moves = np.nonzero(shown)
        chances, heading = self.state.policy[cells, moves, None], MOVES[moves, ::-1]
        middles = self.hubs(cells)
        tails = middles - heading * self.side * 0.44 * np.maximum(0, chances - 0.5)
        tips = middles + heading * self.side * np.minimum(_REACH, 0.06 + 0.36 * chances)
        barb = heading * self.side * (0.03 + 0.07 * chances)
        starts = np.stack([tails, tips - barb + barb[:, ::-1], tips - barb - barb[:, ::-1]], axis=1)
        likely = chances[:, 0] > 0.45
        for chosen, colour, width in ((~likely, "muted", 1.5), (likely, "ink", 3)):
            ends = tips[chosen].repeat(3, axis=0)
            self.board.segments(starts[chosen], ends, colour, width=width)

    def draw_values(self) -> None:
        cells = np.flatnonzero(self.state.world.free & (np.abs(self.state.agent.values) >= 0.05))
        if self.numbered:
            places = self.centres(cells) + np.array([0, self.side / 2 - 11])
            for value, at in zip(self.state.agent.values[cells].tolist(), places, strict=True):
                words = formatted(value, ".1f") if abs(value) < 100 else num(value, 1)
                if len(words) <= 6:
                    self.board.text(words, at)

    def draw_trail(self) -> None:
        agent = self.state.agent
        for low, high, size in ((0.01, 0.1, 0.22), (0.1, 0.4, 0.33), (0.4, 1, 2 * _REACH)):
            cells = np.flatnonzero((agent.eligible > low) & (agent.eligible <= high))
            self.board.dots(self.hubs(cells), "yellow", size=size * self.side, alpha=0.45)

    def draw_agent(self) -> None:
        at, size = self.hubs(self.state.agent.cell), 2 * _REACH * self.side
        if not self.state.world.free[self.state.agent.cell]:  # leave the reward legible
            at, size = at + np.array([0, 0.32 * self.side]), 0.3 * self.side
        self.board.dots(at, "yellow", size=size, edge="ink")
        eyes = at + size * np.array([(-0.18, -0.08), (0.18, -0.08)])
        self.board.dots(eyes, "ink", size=size / 6, edge="ink")
