"""Two loaded carts chase a reference: one controller learns, and the other stays as it was set."""

from functools import partial
from typing import Unpack

import numpy as np

from engine.core.arrays import Vector
from engine.core.edits import Act, SetParam
from engine.core.language import _
from engine.core.points import Span
from engine.core.text import formatted
from engine.core.working import worked
from engine.topics.control.cart import RAIL, SECONDS, Loop
from engine.topics.control.run import MOST_LOAD, REMEMBERED, State
from engine.topics.control.words import gains_text
from gui.canvas.box import Box, around
from gui.canvas.diagram import block, junction, wire
from gui.canvas.marks import Side
from gui.canvas.panes import across, down
from gui.canvas.plot import Drag, Plot, Pointer
from gui.canvas.traces import await_play, steady
from gui.canvas.view import PlotOptions, View
from gui.look.theme import Size

_WIDTH, _BODY, _WHEEL = 84.0, 24.0, 14.0  # of a cart, in canvas units
_FULL_FORCE = 25.0  # newtons, at which the arrow has three quarters of its greatest length
_TALL = 330.0  # a panel above this height has room for more words, and larger ones
_REFERENCE_LABEL = 240.0  # its width; where there is room, it keeps away from the set point
_CARTS = {"learner": _("adaptive"), "fixed": _("fixed")}
_LANES = {"learner": _("This controller learns"), "fixed": _("This one does not learn")}


class _Rail:
    """Metres along a board."""

    def __init__(self, board: Plot) -> None:
        self.board = board
        self.middle = board.box.centre[0]
        self.metre = (board.box.width - _WIDTH - 12) / (2 * RAIL)

    def x(self, metres: float) -> float:
        return self.middle + metres * self.metre

    def metres(self, pointer: Pointer) -> float:
        return (pointer.x - self.middle) / self.metre


class ControlView(View[State]):
    def draw(self, state: State) -> None:
        pictures = down("carts", "loop", shares=(2.3, 1))
        charts = down("positions", "force", "weights", shares=(1, 0.85, 1.25))
        boxes = self.arrange(across(pictures, charts, shares=(3, 2)))
        if box := boxes.get("carts"):
            self._draw_carts(state, box)
        if box := boxes.get("loop"):
            self._draw_loop(state, box)
        if box := boxes.get("positions"):
            self._draw_positions(state, box)
        if box := boxes.get("force"):
            self._draw_force(state, box)
        if box := boxes.get("weights"):
            self._draw_gains(state, box)

    def _draw_carts(self, state: State, box: Box) -> None:
        board = self.board("rail", box, hint=_("Drag the set point, a cart or a load"))
        rail, inner = _Rail(board), board.box
        flag, d = rail.x(state.set_point), rail.x(state.reference.position)
        top = inner.top + 32
        board.segments((rail.x(-1.5), top), (rail.x(1.5), top), "rule")
        board.segments((d, top), (d, inner.bottom), "ink", width=2, dashed=True)
        if abs(flag - d) > 28:
            board.arrow((d, top), (flag - np.sign(flag - d) * 12, top), width=2)
        board.text(_("set point: the goal"), (flag, top), "yellow", side="above", gap=13, bold=True)
        roomy = min(d - inner.left, inner.right - d) > _REFERENCE_LABEL
        side: Side = "left" if (flag > d if roomy else d > rail.middle) else "right"
        board.text(_("reference: where to be now"), (d, top + 24), side=side, gap=5, bold=True)
        track = around((rail.middle, top), rail.x(1.5) - rail.x(-1.5), 28)
        board.on_drag(partial(self._aim, rail), track, "track")  # a jumping flag is hard to catch
        board.handle(
            "flag",
            (flag, top),
            partial(self._aim, rail),
            "yellow",
            "t",
            _("The set point is the goal. The reference moves smoothly to it."),
        )
        lanes = inner.inset(0, 64, 0, 2).rows(1, 1, gap=4)
        self._draw_lane(state, rail, lanes[0], state.learner, "learner", "accent")
        self._draw_lane(state, rail, lanes[1], state.fixed, "fixed", "orange")

    def _draw_lane(
        self, state: State, rail: _Rail, lane: Box, loop: Loop, name: str, colour: str
    ) -> None:
        board, ground = rail.board, lane.bottom - 22
        under = Box(lane.left, ground + 3, lane.width, 20)
        board.caption(_LANES[name], under, colour, align="left", bold=True)
        ends = [(lane.left + 4, ground), (lane.right - 4, ground)]
        board.segments(ends[0], ends[1], "muted")
        board.segments(ends, np.subtract(ends, (0, 30)), "muted", width=5)
        loop = Loop(0, 0) if self.hidden else loop  # parked while the class guesses
        x, axle = rail.x(loop.position), ground - _WHEEL / 2 - 1
        body = Box(x - _WIDTH / 2, axle - _BODY, _WIDTH, _BODY)
        kilogram = (body.top - lane.top - 3) / MOST_LOAD
        height = kilogram * state.params.load
        load = Box(x - 30, body.top - height, 60, height)
        board.rect(load.x, load.y, "paper")
        board.rect(load.x, load.y, "brown", alpha=0.25, edge="brown")
        if height >= 17:
            board.caption(_("{load:.2g} kg").format(load=state.params.load), load, bold=True)
        board.rect(body.x, body.y, colour, radius=4)
        board.caption(_CARTS[name], body.inset(0, 0, 0, 3), "paper", bold=True)
        wheels = np.array([(x - 26, axle + 2), (x + 26, axle + 2)])
        board.dots(wheels, "ink", size=_WHEEL)
        turn = x / (_WHEEL / 2)
        board.dots(wheels + 3.5 * np.array([np.cos(turn), np.sin(turn)]), "paper", size=4)
        reach = 90 * np.tanh(loop.force / _FULL_FORCE)
        tail = (x + np.sign(reach) * _WIDTH / 2, body.centre[1])
        board.arrow(tail, (tail[0] + reach, tail[1]), "input", width=5)
        if abs(reach) > 12:
            over = (tail[0] + np.sign(reach) * 24, body.top)
            board.text(_("force"), over, "input", side="above", gap=0, bold=True)
        board.on_press(lambda pointer: partial(self._push, rail), body.inset(0, 0, 0, -8), name)
        lid = around((x, load.centre[1] - 7), load.width, height + 14)
        board.on_press(
            partial(self._lift, kilogram),
            lid,
            f"{name} load",
            _("The load, which neither controller knows."),
        )

    def _draw_loop(self, state: State, box: Box) -> None:
        roomy = box.height > _TALL
        board = self.board(
            "loop", box, title=_("The adaptive cart's feedback loop") if roomy else ""
        )
        inner = around(board.box.centre, board.box.width, min(board.box.height, 260))
        size: Size = "normal" if roomy else "small"
        line, back = inner.at(0, 0.4)[1], inner.bottom - 4

        def at(share: float) -> tuple[float, float]:
            return (inner.left + share * inner.width, line)

        def label(name: str, symbol: str, value: str, share: float, colour: str) -> None:
            if roomy:
                board.text(name, (at(share)[0], line - 24), colour, side="above", gap=3)
            board.text(symbol, at(share), colour, side="above", gap=3, size="normal", bold=True)
            with self.answer():
                board.text(value, at(share), colour, side="below", gap=5, size=size)

        x, tall = at(0.15)[0], 0.66 * inner.height
        controller = around(at(0.44), 0.28 * inner.width, tall)
        plant = around(at(0.795), 0.15 * inner.width, tall)
        junction(board, (x, line))
        block(board, controller, "", "change")
        upper, lower = controller.padded(3).rows(1, 1, gap=0)
        board.caption(_("Controller"), upper, "change", size=size, bold=True)
        with self.answer():
            decimals = 1 if np.abs(state.gains).max() < 10 else 0
            board.caption(f"w: {gains_text(state.gains, decimals)}", lower, "change", size=size)
        block(
            board, plant, _("Plant with lag") if state.params.lag else _("Plant (cart)"), "accent"
        )
        wire(board, [at(0), (x - 13, line)])
        wire(board, [(x + 13, line), controller.at(0, 0.5)], colour="error")
        wire(board, [controller.at(1, 0.5), plant.at(0, 0.5)], colour="input")
        wire(board, [plant.at(1, 0.5), at(1)], colour="accent")
        tap = plant.right + (14 if roomy else 6)
        wire(board, [(tap, line), (tap, back), (x, back), (x, line + 13)], colour="accent")
        board.text("−", (x - 13, min(back - 10, line + 26)), bold=True, size="normal")
        places, force = (state.reference.position, state.learner.position), state.learner.force
        (d, y), _equals, e = worked(np.subtract, *places, digits=2, fixed=True)
        label(_("reference"), "d", d, 0.055, "ink")
        label(_("error"), "e", e, 0.238, "error")
        label(
            _("force"), "u", formatted(force, "z.2f" if abs(force) < 100 else ".0f"), 0.65, "input"
        )
        label(_("position"), "y", y, 0.95, "accent")

    def _chart(
        self, state: State, name: str, box: Box, y: Span, **options: Unpack[PlotOptions]
    ) -> tuple[Plot, Vector]:
        """A plot of the last seconds, and the time of each step that is remembered."""
        seconds = REMEMBERED * SECONDS / (4 if state.params.wrong_sign else 1)
        ago = _("{seconds:g} s ago").format(seconds=0.75 * seconds)
        times: PlotOptions = {"xticks": [(-0.75 * seconds, ago), (0, _("now"))]}
        plot = self.plot(name, box, (-seconds, 0.05 * seconds), y, **(times | options))
        if not state.step:
            await_play(self, plot)
        return plot, np.asarray(SECONDS * np.arange(1 - len(state.recent), 1), float)

    def _draw_positions(self, state: State, box: Box) -> None:
        d, y, _force, fixed = state.recent.T
        key = _("┅ reference  [[accent|━ adaptive]]  [[orange|━ fixed]]")
        plot, times = self._chart(
            state,
            "chart",
            box,
            (-1.7, 1.7),
            title=key,
            ylabel=_("position (m)"),
            yticks=[(-1, "−1"), (0, "0"), (1, "1")],
        )
        with self.answer():
            plot.curve(times, fixed, "orange", width=4)
            with self.pinnable():
                plot.curve(times, y, "accent", width=4)
        plot.curve(times[::-3], d[::-3], "ink", width=2, dashed=True)

    def _draw_force(self, state: State, box: Box) -> None:
        u = state.recent[:, 2]
        reach = 20 * np.ceil(max(20, float(np.abs(u).max()) * (not self.hidden)) / 20)
        plot, times = self._chart(
            state,
            "force",
            box,
            (-1.15 * reach, 1.15 * reach),
            title=_("Force on the adaptive cart (N)"),
            yticks=[(way * reach, formatted(way * reach, ".4g")) for way in (-1, 0, 1)],
        )
        with self.answer(), self.pinnable():
            plot.curve(times, u, "input", width=2.5)

    def _draw_gains(self, state: State, box: Box) -> None:
        path = self.canvas.history["gains"].mean.reshape(-1, 2)
        path = np.vstack([state.fixed[:2], path, state.gains])
        both = np.vstack([path[-100:], path[:1], state.ideal, 1.5 * state.ideal])
        backwards = state.params.reversed
        plot = self.plot(
            "gains",
            box,
            steady([*both[:, 0], 8 * state.params.sign]),
            steady([*both[:, 1], 4 * state.params.sign, -1]),
            title=_("[[change|● Learned weights]]"),
            xlabel=_("w_{1}: −mass") if backwards else _("w_{1}: mass"),
            ylabel=_("w_{2}: −friction") if backwards else _("w_{2}: friction"),
        )
        with self.answer():
            with self.pinnable():
                plot.curve(path[:, 0], path[:, 1], "change", width=2)
            plot.dots(state.ideal, "yellow", shape="star", size=24, edge="ink")
            plot.dots(state.gains, "change", size=12)
            plot.text(_("ideal"), state.ideal, side="right", gap=16, bold=True)
        plot.dots(path[0], "orange", shape="s")
        plot.text(_CARTS["fixed"], path[0], "orange", side="above", bold=True)

    def _aim(self, rail: _Rail, pointer: Pointer) -> None:
        if self.hand.setup.params.reference != "hand":
            self.hand.edit(SetParam("reference", "hand"))
        self.hand.edit(SetParam("set_point", round(min(max(rail.metres(pointer), -1.5), 1.5), 2)))

    def _push(self, rail: _Rail, pointer: Pointer) -> None:
        self.hand.edit(Act("push", (rail.metres(pointer),)))

    def _lift(self, kilogram: float, pressed: Pointer) -> Drag:
        before = self.hand.setup.params.load

        def drag(pointer: Pointer) -> None:
            load = before + (pressed.y - pointer.y) / kilogram
            self.hand.edit(SetParam("load", round(min(max(load, 0), MOST_LOAD), 1)))

        return drag


VIEW = ControlView
