"""Three lanes, one an estimator: its window on the signal, its taps, and its error."""

import math

import numpy as np
from numpy.typing import ArrayLike

from engine.core.arrays import Floats
from engine.core.edits import SetParam
from engine.core.language import _, ngettext
from engine.core.text import num
from engine.topics.filtering.run import MOST_ALPHA, MOST_TAPS, PAST, State
from gui.canvas.axes import round_up
from gui.canvas.box import Box
from gui.canvas.gauge import gauge
from gui.canvas.marks import Side
from gui.canvas.panes import across
from gui.canvas.plot import Plot, Pointer
from gui.canvas.view import View

_COLOURS = ("blue", "green", "orange")
_NAMES = (_("Filtering"), _("Smoothing"), _("Prediction"))
_TASKS = (
    _("Filtering: uses samples up to now"),
    _("Smoothing: also uses α later samples"),
    _("Prediction: estimates α samples ahead"),
)
_KEY = _("— true signal   [[muted|● measurement]]   ━◆ estimate   ▭ samples used")
_SHORT_KEY = _("— true  [[muted|● measured]]  ━◆ estimate  ▭ window")
_HALF = 0.36  # of a lane's height: its values reach this far either side of its middle
_LANES = (-2.47, 0.6)  # lane k has its middle at −k
_RIM = 0.3  # samples: how far a window reaches beyond its first and last
_NOTCH = 4  # samples by which the time axis grows


def _lane(which: int, values: ArrayLike, reach: float, room: float = _HALF) -> Floats:
    """Values from −reach to reach as heights in a lane, which they may not leave."""
    return np.asarray(np.clip(np.asarray(values) * (_HALF / reach), -room, room) - which)


def _ticks(value: float, reach: float) -> list[tuple[float, str]]:
    marks = [(0, "0"), (value, f"{value:g}"), (-value, f"−{value:g}")]
    return [(float(_lane(which, at, reach)), text) for which in range(3) for at, text in marks]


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
            self._draw_signals(state, box)
        if box := boxes.get("taps"):
            self._draw_taps(state, box)
        if box := boxes.get("errors"):
            self._draw_errors(state, box)

    def _draw_signals(self, state: State, box: Box) -> None:
        offsets, signal, measured, estimates = state.picture
        reach = 2.6 * (math.sqrt(state.signal.variance) or state.deviation)
        before, after = _times(state)
        back, ahead = 3 * before // 4, 3 * after // 4
        ago = ngettext("{n} sample ago", "{n} samples ago", back).format(n=back)
        plot = self.plot(
            "signals",
            box,
            (-before - 0.5, after + 1),
            _LANES,
            title=_KEY if box.width > 600 else _SHORT_KEY,
            hint=_("Drag a handle to change the noise, α or the taps"),
            ylabel=_("value of the signal"),
            xticks=[(-back, ago), (0, _("now")), (ahead, _("{n} ahead").format(n=ahead))],
            yticks=_ticks(round_up(reach / 2.6), reach),
        )
        plot.rect((0, plot.x.high), plot.y.span, "panel")
        plot.upright(0, "edge", dashed=False)
        gaps = np.subtract(state.data.gaps, state.now) - 0.5
        for gap in gaps[(gaps > -before) & (gaps < after)]:
            plot.upright(gap, "impossible", _("gap"))
        for which, (lead, lags, *_best) in enumerate(state.signal.estimators):
            colour, ends = _COLOURS[which], (-lags[-1] - _RIM, -lags[0] + _RIM)
            plot.rect(
                ends, (-which - _HALF, -which + _HALF), colour, alpha=0.13, edge=colour, radius=5
            )
            known, told = offsets <= -lags[0], offsets <= max(lead, -lags[0])
            points = np.column_stack([offsets, _lane(which, measured, reach)])
            beyond = np.sign(measured) * (np.abs(measured) > reach)
            for way, shape, size in ((0, "o", 9), (1, "t1", 11), (-1, "t", 11)):
                shown = points[known & (beyond == way)]
                plot.dots(shown, "muted", shape=shape, size=size, alpha=0.75)
            plot.curve(offsets[told], _lane(which, signal[told], reach), "ink", width=2)
            made = _lane(which, estimates[which], reach)
            with self.answer():
                if state.step:
                    plot.curve(offsets, made, colour)
                plot.dots((lead, made[PAST + lead]), colour, shape="d", size=17, edge="ink")
            _name_lane(plot, which, _TASKS[which])
        self._draw_handles(state, plot, reach)

    def _draw_handles(self, state: State, plot: Plot, reach: float) -> None:
        def drag_taps(pointer: Pointer) -> None:
            self.hand.edit(SetParam("taps", min(max(round(1 - _RIM - pointer.x), 1), MOST_TAPS)))

        def drag_alpha(pointer: Pointer) -> None:
            self.hand.edit(SetParam("alpha", min(max(round(pointer.x - _RIM / 2), 1), MOST_ALPHA)))

        def drag_noise(pointer: Pointer) -> None:
            deviation = max(pointer.y, 0) * reach / _HALF
            self.hand.edit(SetParam("noise", min(float(f"{deviation**2:.2g}"), 1e30)))

        alpha, edge = state.params.alpha, (1 - _RIM - state.params.taps, 0.04 - _HALF - 2)
        plot.handle("taps", edge, drag_taps, _COLOURS[2], tip=_("Drag left for more taps"))
        taps = ngettext("{n} tap", "{n} taps", state.params.taps).format(n=state.params.taps)
        plot.text(taps, edge, _COLOURS[2], side="left", gap=14, bold=True)
        plot.segments((alpha, _HALF - 2), (alpha, -_HALF - 2), _COLOURS[2], width=2, dashed=True)
        for which, name, at in ((1, "wait", alpha + _RIM), (2, "ahead", alpha)):
            spot, colour = (at, _HALF - which), _COLOURS[which]
            plot.handle(name, spot, drag_alpha, colour, tip=_("Drag to change α"))
            side: Side = "right" if alpha < 6 else "left"
            plot.text(f"α = {alpha}", spot, colour, side=side, gap=14, bold=True)
        x, spread = 0.62 * plot.x.high, float(_lane(0, math.sqrt(state.signal.noise), reach))
        plot.arrow((x, 0), (x, _LANES[1] - 0.1), "muted")
        plot.handle("noise", (x, spread), drag_noise, "muted", tip=_("Drag up for more noise"))
        plot.text(_("more noise"), (x, 0), "muted", side="below", gap=10, bold=True)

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
