"""A fan of gains over a line of sensors, digging nulls toward the interferers."""

import math
from functools import partial

import numpy as np
from numpy.typing import ArrayLike

from engine.core.arrays import Matrix
from engine.core.edits import AddRows, RemoveRows, SetParam, SetRow
from engine.core.language import _
from engine.topics.beamforming.run import ANGLES, State
from engine.topics.beamforming.sensor_array import SYMBOLS
from engine.topics.beamforming.words import db, degrees, depth
from gui.canvas.box import Box, around
from gui.canvas.marks import Side
from gui.canvas.panes import across, down
from gui.canvas.plot import REACH, Drag, Plot, Pointer
from gui.canvas.traces import Line, trace_plot
from gui.canvas.view import Tool, View

_FLOOR, _RIM = -50, 6  # the gains, in dB, at the middle of the fan and at its rim
_WORDY = 260  # a fan of this radius has room for words beside the gains of its rings
_ROOMY = 2  # so many interferers leave room to write their angles too


class _Fan:
    """A half disc on a board: the angle is a direction, and the radius a gain in dB."""

    def __init__(self, board: Plot) -> None:
        self.board = board
        box = board.box.inset(14, 38, 14, 28).fitted(2, 1)
        self.middle, self.radius = np.array(box.at(0.5, 1)), box.height

    def at(self, angles: ArrayLike, gains_db: ArrayLike = _RIM) -> Matrix:
        turn = np.radians(angles)
        share = (np.clip(gains_db, _FLOOR, _RIM) - _FLOOR) / (_RIM - _FLOOR)
        offsets = np.column_stack([share * np.sin(turn), -share * np.cos(turn)])
        return np.asarray(self.middle + self.radius * offsets)

    def angle(self, pointer: Pointer) -> float:
        right, below = pointer.at - self.middle
        return round(math.degrees(math.atan2(right, max(0.0, -below))))

    def curve(self, points: Matrix, colour: str, width: float) -> None:
        self.board.curve(points[:, 0], points[:, 1], colour, width=width)

    def draw_grid(self, sensors: int) -> None:
        board, (x, y) = self.board, self.middle
        for gain in (0, -20, -40):
            self.curve(self.at(ANGLES[::6], gain), "rule", 1.5)
        for gain, said in ((0, _("strong, {gain}")), (-20, _("weak, {gain}"))):
            words = said if self.radius > _WORDY else "{gain}"
            board.text(words.format(gain=db(gain, 0)), self.at(90, gain)[0] + (0, 12), "muted")
        board.segments(self.middle, self.at(np.arange(-90, 91, 30), 0), "rule", width=1.5)
        pitch = min(20, 0.55 * self.radius / sensors)
        places = x + pitch * (np.arange(sensors) - (sensors - 1) / 2)
        row = np.column_stack([places, np.full(sensors, y + 14)])
        board.dots(row, "input", shape="t", size=min(16, pitch + 3))
        board.text(_("sensors"), row[0], "input", side="left", gap=14, bold=True)


class BeamformingView(View[State]):
    def tools(self, state: State) -> list[Tool]:
        return [
            Tool("add", _("✖ Add"), _("Click the beam pattern to add an interferer.")),
            Tool("eraser", _("Eraser"), _("Click an interferer to remove it.")),
            Tool(
                "clear",
                _("Clear"),
                _("Remove all interferers."),
                lambda: self.hand.edit(RemoveRows()),
            ),
        ]

    def draw(self, state: State) -> None:
        boxes = self.arrange(across("beam", down("symbols", "sinr"), shares=(2, 1)))
        if box := boxes.get("beam"):
            self._draw_beam(state, box)
        if box := boxes.get("symbols"):
            self._draw_symbols(state, box)
        if box := boxes.get("sinr"):
            self._draw_sinr(state, box)

    def _draw_beam(self, state: State, box: Box) -> None:
        title = _("[[accent|Beam pattern]]: how strongly the sensors hear each direction")
        if box.width < 600:
            title = _("How strongly the sensors hear each direction")
        if state.step:
            title = _("Gain by direction:  [[accent|━ learned]]  ─ best  [[muted|─ no learning]]")
        hint = _("Drag ★ or ✖ · click to add an interferer · right-click to remove it")
        board = self.board("beam", box, title=title, hint=hint)
        fan = _Fan(board)
        fan.draw_grid(state.params.sensors)
        fan.curve(fan.at(ANGLES, state.fixed_pattern), "edge", 2)
        with self.answer():
            # The nulls are narrow, so the curve goes through each interferer's own angle too.
            slots = np.searchsorted(ANGLES, np.sort(state.interferers))
            order = np.argsort(state.interferers)
            learned = fan.at(
                np.insert(ANGLES, slots, state.interferers[order]),
                np.insert(state.pattern, slots, state.gains_db[order]),
            )
            board.area(np.vstack([fan.middle, learned]), "accent")
            with self.pinnable():
                fan.curve(learned, "accent", 4)
            if state.step:
                fan.curve(fan.at(ANGLES, state.best_pattern), "theory", 1.5)
        self._draw_sources(state, fan)
        if not state.step and box.width > 800:
            said = _("A longer petal means stronger hearing (gain).")
            board.caption(said, board.box._replace(width=190, height=44), "accent", align="left")

    def _draw_sinr(self, state: State, box: Box) -> None:
        ends = [state.fixed_db - 2, state.best_db + 4]
        wide, tall = box.width > 300, box.height > 400
        plot = trace_plot(
            self,
            "ratio",
            box,
            [Line("sinr")],
            steps=500,
            include=ends,
            title=_("Signal quality (higher is better)") if wide else _("Signal quality"),
            xlabel=_("snapshots seen"),
            ylabel=_("signal to interference and noise, SINR (dB)") if tall else _("SINR (dB)"),
            log_x=True,
        )
        with self.answer():
            plot.level(state.best_db, label=_("best possible"))
            plot.level(state.fixed_db, "muted", dashed=False)
            plot.text(_("no learning"), (plot.x.high, state.fixed_db), "muted", side="below", gap=2)

    def _draw_sources(self, state: State, fan: _Fan) -> None:
        board, target = fan.board, state.params.target
        board.on_press(partial(self._press, fan), name="fan")
        places = fan.at(state.interferers)
        board.segments(fan.middle, places, "error", width=2, alpha=0.6)
        board.segments(fan.middle, fan.at(target), "good", width=2, alpha=0.6)
        board.dots(fan.at(target), "good", shape="star", size=28, edge="ink")
        board.dots(places, "error", shape="x", size=24)
        name = _("target {angle}").format(angle=degrees(target))
        board.text(name, fan.at(target)[0], "good", side="above", gap=15, bold=True)
        with self.answer():
            board.dots(fan.at(state.interferers, state.gains_db), "error", size=12)
        for angle, gain, place in zip(state.interferers, state.gains_db, places, strict=True):
            words = self._label(state, angle, gain)
            side: Side = (
                "above" if abs(angle - target) > 20 else "left" if angle < target else "right"
            )
            board.text(words, place, "error", side=side, gap=18, bold=True)
        x, y = fan.at(target)[0].tolist()
        if not (np.abs(state.interferers - target) < 2).any():  # else the one on top is taken first
            aim = partial(self._aim, fan)
            board.on_press(lambda pointer: aim, around((x, y), 2 * REACH, 2 * REACH), "target")
        if self.selected is not None and self.selected < len(places):
            board.rings(places[self.selected], "muted", size=34, width=2)
            board.on_delete = partial(self._remove, self.selected)

    def _label(self, state: State, angle: float, gain: float) -> str:
        if len(state.interferers) > _ROOMY:
            return degrees(angle) if self.hidden else depth(gain)
        if self.hidden or not state.step:
            return _("interferer {angle}").format(angle=degrees(angle))
        return _("{angle}: gain {gain}").format(angle=degrees(angle), gain=depth(gain))

    def _draw_symbols(self, state: State, box: Box) -> None:
        far = 1.9 * (1 if self.hidden else max(1, state.least_spread))
        title, reach = _("Output y (○ sent)"), (-far, far)
        if box.width > 500:
            title = _("Output y, and ○ the symbols that the target sent")
        plot = self.plot(
            "symbols",
            box,
            reach,
            reach,
            title=title,
            xlabel=_("real part"),
            ylabel=_("imaginary part"),
            equal=True,
            xticks=(),
            yticks=(),
        )
        plot.level(0, "edge", dashed=False)
        plot.upright(0, "edge", dashed=False)
        outputs, sent = state.received
        size = 8 if box.height < 300 else 12
        with self.answer():
            plot.classes(np.column_stack([outputs.real, outputs.imag]), sent, size=size)
        plot.rings(
            np.column_stack([SYMBOLS.real, SYMBOLS.imag]), size=size + 6 if far < 4 else 7, width=2
        )

    def _press(self, fan: _Fan, pointer: Pointer) -> Drag | None:
        angles = self.hand.setup.data.values[:, 0]
        index = fan.board.nearest(fan.at(angles), pointer, 1.5 * REACH)
        if pointer.right or self.canvas.tool == "eraser":
            if index is not None:
                self._remove(index)
            return None
        if index is None:
            index = len(angles)
            self.hand.edit(AddRows([[fan.angle(pointer)]]))
        self.selected = index
        return partial(self._move, fan, index)

    def _move(self, fan: _Fan, index: int, pointer: Pointer) -> None:
        if index < len(self.hand.setup.data):
            self.hand.edit(SetRow(index, [fan.angle(pointer)]))

    def _remove(self, index: int) -> None:
        self.selected = None
        self.hand.edit(RemoveRows([index]))

    def _aim(self, fan: _Fan, pointer: Pointer) -> None:
        self.hand.edit(SetParam("target", fan.angle(pointer)))


VIEW = BeamformingView
