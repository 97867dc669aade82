"""A signal, the windows of three neurons under it, and a lane for the taps and error of each."""

import math
from functools import partial

import numpy as np
from numpy.typing import ArrayLike

from engine.core.arrays import Floats
from engine.core.edits import SetParam
from engine.core.language import _, ngettext
from engine.core.text import formatted, num
from engine.topics.filtering.run import MOST_ALPHA, MOST_TAPS, PAST, State
from gui.canvas.axes import Axis, round_up
from gui.canvas.box import Box, around
from gui.canvas.gauge import gauge
from gui.canvas.panes import across
from gui.canvas.plot import REACH, Plot, Pointer
from gui.canvas.view import View

_COLOURS = ("blue", "green", "orange")
_NAMES = (_("Filtering"), _("Smoothing"), _("Prediction"))
_NEURON_NAMES = (_("Neuron 1, filtering"), _("Neuron 2, smoothing"), _("Neuron 3, prediction"))
_KEY = _("━ true signal   [[muted|● noisy samples of it]]")
_RUNNING_KEY = _("━ true signal   [[muted|● noisy samples]]   ◆ estimates")
_SIGNAL = (-1.06, 1.06)  # the signal lies between −1 and 1
_NEURONS = 190.0  # the most height that the three windows take, in canvas units
_DIAMONDS = (26, 19, 19)  # the first two mark the same time, so one shows around the other
_HALF = 0.36  # of a lane's height: its values reach this far either side of its middle
_LANES = (-2.47, 0.6)  # lane k has its middle at −k
_RIM = 0.3  # samples: how far a window reaches beyond its first and last
_NOTCH = 4  # samples by which the time axis grows


def _lane(which: int, values: ArrayLike, reach: float, room: float = _HALF) -> Floats:
    """Values from −reach to reach as heights in a lane, which they may not leave."""
    return np.asarray(np.clip(np.asarray(values) * (_HALF / reach), -room, room) - which)


def _height(values: ArrayLike, reach: float) -> Floats:
    return np.asarray(np.clip(np.asarray(values) / reach, -1, 1))


def _tasks(alpha: int) -> tuple[str, str, str]:
    return (
        _("Neuron 1, filtering: estimates the signal now"),
        ngettext(
            "Neuron 2, smoothing: the same, but waits for {n} more sample",
            "Neuron 2, smoothing: the same, but waits for {n} more samples",
            alpha,
        ).format(n=alpha),
        ngettext(
            "Neuron 3, prediction: estimates it {n} sample ahead",
            "Neuron 3, prediction: estimates it {n} samples ahead",
            alpha,
        ).format(n=alpha),
    )


def _times(state: State) -> tuple[int, int]:
    """How many samples to show before and after now: few, so that a shift of one is plain."""
    before, after = (
        _NOTCH * math.ceil((needed + 3) / _NOTCH)
        for needed in (state.params.taps, state.params.alpha)
    )
    return min(before, PAST), min(after, MOST_ALPHA)


def _name_lane(plot: Plot, which: int, name: str) -> None:
    top = float(plot.y.position(_LANES[1] - which))
    row = Box(plot.box.left + 6, top, plot.box.width - 6, 19)
    plot.caption(name, row, _COLOURS[which], align="left", bold=True)


class FilteringView(View[State]):
    def draw(self, state: State) -> None:
        boxes = self.arrange(across("signals", "taps", "errors", shares=(5.5, 2.2, 2.2)))
        if box := boxes.get("signals"):
            upper, lower = box.with_foot(min(_NEURONS, 0.52 * box.height), gap=6)
            self._draw_windows(state, lower, self._draw_signals(state, upper))
        if box := boxes.get("taps"):
            self._draw_taps(state, box)
        if box := boxes.get("errors"):
            self._draw_errors(state, box)

    def _draw_signals(self, state: State, box: Box) -> Axis:
        """Returns the time axis, with which the windows line up."""
        offsets, signal, measured, estimates = state.picture
        reach = 2.2 * (math.sqrt(state.signal.variance) or state.deviation)
        before, after = _times(state)
        back, ahead = 3 * before // 4, 3 * after // 4
        tick = round_up(reach / 2.2)
        ago = ngettext("{n} sample ago", "{n} samples ago", back).format(n=back)
        plot = self.plot(
            "signals",
            box,
            (-before - 0.5, after + 1),
            _SIGNAL,
            title=_RUNNING_KEY if state.step else _KEY,
            ylabel=_("value"),
            xticks=[(-back, ago), (0, _("now")), (ahead, _("{n} ahead").format(n=ahead))],
            yticks=[(at / reach, formatted(at, "g")) for at in (-tick, 0, tick)],
        )
        plot.rect((0, plot.x.high), plot.y.span, "panel")
        plot.upright(0, "edge", dashed=False)
        gaps = np.subtract(state.data.gaps, state.now) - 0.5
        for gap in gaps[(gaps > -before) & (gaps < after)]:
            plot.upright(gap, "impossible", _("gap"))
        known = offsets <= state.params.alpha
        plot.curve(offsets[known], _height(signal[known], reach), "ink")
        if state.step:
            with self.answer():
                made = _height(estimates, reach)
                with self.pinnable():
                    for heights, colour in zip(made, _COLOURS, strict=True):
                        plot.curve(offsets, heights, colour, width=2)
                for which, (lead, *_rest) in enumerate(state.signal.estimators):
                    at = (lead, made[which, PAST + lead])
                    plot.dots(at, _COLOURS[which], shape="d", size=_DIAMONDS[which])
        points = np.column_stack([offsets, _height(measured, reach)])
        beyond = np.sign(measured) * (np.abs(measured) > reach)
        for way, shape in ((0, "o"), (1, "t1"), (-1, "t")):
            plot.dots(points[known & (beyond == way)], "muted", shape=shape, size=12)
        if state.step:
            self._draw_noise(state, plot, reach)
        return plot.x

    def _draw_windows(self, state: State, box: Box, time: Axis) -> None:
        """A bar under the samples that each neuron uses, and a diamond at the time it is for."""
        note, hint = _("Bars: the samples used · ◆ the time estimated"), _("drag the orange ◆")
        board, alpha = self.board("windows", box, note=note, hint=hint), state.params.alpha
        now = float(time.position(0))
        names = _tasks(alpha) if box.width > 560 else _NEURON_NAMES
        rows = [
            row.with_head(min(19, 0.6 * row.height), 0) for row in board.box.rows(1, 1, 1, gap=1)
        ]
        for which, (lead, lags, *_best) in enumerate(state.signal.estimators):
            (head, lane), colour = rows[which], _COLOURS[which]
            y, thick = lane.centre[1], min(lane.height, 20)
            first, last, at = time.position([-lags[-1] - _RIM, _RIM - lags[0], lead]).tolist()
            board.segments((now, lane.top), (now, lane.bottom), "edge", width=2)
            bar = (y - thick / 2, y + thick / 2)
            board.rect((first, last), bar, colour, alpha=0.2, edge=colour, radius=5)
            board.dots((at, y), colour, shape="d", size=thick + 4, edge="ink")
            samples = np.column_stack([time.position(-lags), np.full(len(lags), y)])
            board.dots(samples, "muted", size=8)
            board.caption(names[which], head, colour, align="left", bold=True)
            used = ngettext("uses {n} sample", "uses {n} samples", len(lags)).format(n=len(lags))
            if lane.height > 22 and first - lane.left > 140:
                board.text(used, (first, y), colour, side="left", gap=14)
        smoothing, prediction = (lane.centre[1] for _head, lane in rows[1:])
        diamond = around((float(time.position(alpha)), prediction), 2 * REACH, 2 * REACH)
        board.on_drag(partial(self._drag_alpha, time, 0), diamond, "ahead", _("Drag to change α"))
        if state.step:
            self._draw_handles(state, board, time, smoothing)

    def _draw_handles(self, state: State, board: Plot, time: Axis, y: float) -> None:
        first, last = time.position([1 - _RIM - state.params.taps, state.params.alpha + 2 * _RIM])
        taps, wait = partial(self._drag_taps, time), partial(self._drag_alpha, time, 2 * _RIM)
        board.handle("taps", (first, y), taps, "muted", tip=_("Drag left for more taps"))
        board.handle("wait", (last, y), wait, _COLOURS[1], tip=_("Drag to change α"))

    def _draw_noise(self, state: State, plot: Plot, reach: float) -> None:
        def drag(pointer: Pointer) -> None:
            deviation = max(pointer.y, 0) * reach
            self.hand.edit(SetParam("noise", min(float(f"{deviation**2:.2g}"), 1e30)))

        x, spread = plot.x.high - 0.5, float(_height(math.sqrt(state.signal.noise), reach))
        plot.segments((x, -spread), (x, spread), "muted")
        plot.handle("noise", (x, spread), drag, "muted", tip=_("Drag up for more noise"))
        plot.text(_("noise"), (x, -spread), "muted", side="below", gap=4)

    def _drag_taps(self, time: Axis, pointer: Pointer) -> None:
        taps = round(1 - _RIM - time.pointed(pointer.x))
        self.hand.edit(SetParam("taps", min(max(taps, 1), MOST_TAPS)))

    def _drag_alpha(self, time: Axis, beyond: float, pointer: Pointer) -> None:
        alpha = round(time.pointed(pointer.x) - beyond)
        self.hand.edit(SetParam("alpha", min(max(alpha, 1), MOST_ALPHA)))

    def _draw_taps(self, state: State, box: Box) -> None:
        estimators, params = state.signal.estimators, state.params
        best = np.concatenate([each.wiener for each in estimators])
        reach = math.ceil(4 * max(1.1 * float(best.max()), -2.2 * float(best.min()), 0.2)) / 4
        first, last = 1 - params.taps, params.alpha
        times = [(0.0, _("now")), (first, f"−{-first}")][: 1 + (first < -(last - first) / 4)]
        plot = self.plot(
            "taps",
            box,
            (first - 0.8, last + 0.8),
            _LANES,
            title=_("Weights w"),
            note=_("○ best (Wiener)"),
            xlabel=_("sample"),
            xticks=times,
            yticks=[
                (float(self._tap(which, at, reach)), f"{at:g}")
                for which in range(0 if self.hidden else 3)
                for at in (0, reach)
            ],
        )
        size = min(max(plot.x.length / (last - first + 1.6) - 2, 5), 16)
        for which, (_lead, lags, wiener, _least) in enumerate(estimators):
            _name_lane(plot, which, _NAMES[which])
            base = float(self._tap(which, 0, reach))
            plot.curve(plot.x.span, [base, base], "edge", width=1)
            with self.answer():
                with self.pinnable():
                    heights = self._tap(which, state.taps_of(which), reach)
                    plot.bars(-lags, heights, 0.7, _COLOURS[which], base=base)
                rings = np.column_stack([-lags, self._tap(which, wiener, reach)])
                plot.rings(rings, "theory", size=size, width=2 if size > 8 else 1.5)

    @staticmethod
    def _tap(which: int, values: ArrayLike, reach: float) -> Floats:
        """Taps are mostly positive, so their zero lies low in the lane."""
        return _lane(which, 1.5 * np.asarray(values) - reach / 2, reach, room=0.5)

    def _draw_errors(self, state: State, box: Box) -> None:
        least = state.signal.least_errors
        top = 1.5 * max(least) or state.deviation**2
        plot = self.plot(
            "errors",
            box,
            (0, top),
            _LANES,
            title=_("Mean squared error") if box.width > 200 else _("MSE"),
            note=_("Lower MSE is better"),
            xticks=[(0, "0")],
            yticks=(),
        )
        for which, error in enumerate(state.late.estimates):
            colour, bar = _COLOURS[which], (-which - 0.1, -which + 0.12)
            _name_lane(plot, which, _NAMES[which])
            theory = least[which] if state.step else math.nan
            gauge(self, plot, ((0, top), bar), top, error, theory, colour)
            upper, lower = plot.y.position([bar[1], bar[0] - 0.04]).tolist()
            above, below = (
                Box(plot.box.left + 6, row, plot.box.width - 6, 24) for row in (upper - 27, lower)
            )
            if not state.step:
                plot.caption(_("not measured yet"), below, "muted", align="left")
                continue
            with self.answer():
                plot.caption(num(error.value), above, colour, align="left", size="large", bold=True)
                best = _("┃ minimum {error}").format(error=num(theory))
                plot.caption(best, below, align="left")


VIEW = FilteringView
