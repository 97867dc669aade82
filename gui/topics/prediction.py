"""A series with its taps and two predictions, its delay plot, and the predictor's diagram."""

from functools import partial

import numpy as np

from engine.core.arrays import Ints, Vector
from engine.core.edits import Act, SetParam
from engine.core.language import _, ngettext
from engine.core.points import Span
from engine.core.text import num, plain
from engine.maths.thinning import some_rows
from engine.topics.prediction.run import MOST_CHARTED, MOST_SPACING, MOST_TAPS, Pair, State
from gui.canvas.axes import round_up
from gui.canvas.box import Box, around
from gui.canvas.diagram import block, junction, wire
from gui.canvas.panes import Pane, across, down
from gui.canvas.plot import Plot, Pointer
from gui.canvas.points import drawn_share
from gui.canvas.traces import Line, trace_plot
from gui.canvas.view import View
from gui.look.theme import Size

_KEY = _("━ true   [[input|◆ past values]]   [[accent|● network]]   [[orange|■ linear]]")
_FIRST_KEY = _("[[input|◆ Past values]] give a [[accent|● guess]] of the next one")
_HEADROOM = 0.3  # above the series, as a share of its height, for the two handles
_DRAWN_TAPS, _DRAWN_WINDOWS, _DRAWN_SAMPLES = 3, 600, 400


class PredictionView(View[State]):
    def draw(self, state: State) -> None:
        left = down("series", Pane("whole", height=70), Pane("diagram", height=122))
        boxes = self.arrange(across(left, down("delay", "errors"), shares=(1.8, 1)))
        if box := boxes.get("series"):
            self._draw_series(state, box)
        if box := boxes.get("whole"):
            self._draw_whole(state, box)
        if box := boxes.get("diagram"):
            self._draw_diagram(state, box)
        if box := boxes.get("delay"):
            self._draw_delay_plot(state, box)
        if box := boxes.get("errors"):
            self._draw_errors(state, box)

    def _draw_errors(self, state: State, box: Box) -> None:
        last, best = state.errors["persistence"], state.errors["linear"]
        notes = [_("Linear: [[orange|╍ least squares]]  [[change|━ LMS]]")]
        if (tested := len(state.windows.times)) > MOST_CHARTED:
            charted = ngettext(
                "Curves: {some:,} of {n:,} window", "Curves: {some:,} of {n:,} windows", tested
            )
            notes.append(charted.format(some=MOST_CHARTED, n=tested))
        plot = trace_plot(
            self,
            "errors",
            box,
            [Line("lms", "change"), Line("nonlinear", "accent", _("network"))],
            steps=200,
            include=[0.1, 1, (2 if box.height > 300 else 6) * last, best],
            log_y=True,
            title=_("Test error (lower is better)"),
            note="   ".join(notes),
            xlabel=_("training step"),
        )
        with self.answer():
            plot.level(best, "orange")
            plot.curve(
                plot.x.span, [last] * 2, "muted", dashed=True, width=2, label=_("repeat last value")
            )

    def _draw_series(self, state: State, box: Box) -> None:
        values, windows, shown = state.data.values[:, 0], state.windows, _in_view(state)
        ticks = None
        if not windows.trouble:
            far = int(round_up(int(shown[1] - state.now) / 3))
            later = ngettext("{n:,} sample later", "{n:,} samples later", far).format(n=far)
            ticks = [(state.now, _("now, n = {n:,}").format(n=state.now)), (state.now + far, later)]
        (low, high), name = state.data.bounds[0], state.data.columns[0]
        plot = self.plot(
            "series",
            box,
            shown,
            (low, high + _HEADROOM * (high - low)),
            title=_KEY if state.step else _FIRST_KEY,
            hint=_("Drag a green handle to choose the past values"),
            xticks=ticks,
            ylabel=_("value x") if name == "x" else plain(name),
        )
        first, last = max(0, int(plot.x.low)), max(0, int(plot.x.high) + 2)
        times = np.arange(len(values))[first:last]
        plot.rect((windows.split - 0.5, plot.x.high), plot.y.span, "panel")
        if not windows.trouble:
            self._mark_window(state, plot)
        if state.step and not windows.trouble:
            with self.answer():
                self._draw_predictions(state, plot)
        if not state.step and not windows.trouble:  # the labels at now stand over what follows
            _broken(plot, times, values[times], "rule", 2, state.data.gaps)
            times = times[times <= state.now]
        _broken(plot, times, values[times], "ink", 2, state.data.gaps)
        if not windows.trouble:
            self._draw_taps(state, plot)
        if not state.step and not windows.trouble:
            self._introduce(state, plot)

    def _introduce(self, state: State, plot: Plot) -> None:
        """One prediction, beside the value that it is for."""
        windows, truth = state.windows, (state.now, state.data.values[state.now, 0])
        plot.dots(truth, "ink", size=14)
        plot.text(_("true value"), truth, side="right", gap=12, bold=True)
        with self.answer():
            for guess in windows.scale.own(state.predicted.nonlinear)[windows.times == state.now]:
                at = (state.now, guess)
                plot.dots(at, "accent", size=18)
                plot.text(_("guess"), at, "accent", side="right", gap=12, bold=True)

    @staticmethod
    def _mark_window(state: State, plot: Plot) -> None:
        """Behind the series: the stretch that the taps span, and now."""
        times = state.now - state.windows.lags
        plot.rect((times[-1] - 0.4, times[0] + 0.4), plot.y.span, "input", alpha=0.13)
        plot.upright(state.now, "edge", dashed=False)
        if state.windows.split < plot.x.high:
            plot.text(_("grey: test data"), (plot.x.high, plot.y.high), "muted", side="left")

    def _draw_predictions(self, state: State, plot: Plot) -> None:
        windows = state.windows
        seen = slice(*windows.times.searchsorted([plot.x.low, plot.x.high + 1]))
        times, said = windows.times[seen], Pair(*(each[seen] for each in state.predicted))
        if state.free:
            times, said = state.now + np.arange(len(state.free.linear)), state.free
            if state.horizon is not None and state.horizon < len(times):
                plot.upright(state.now + state.horizon, "impossible", _("drifts away"))
        with self.pinnable():
            for standard, colour, shape in zip(said, ("orange", "accent"), "so", strict=True):
                values, few = windows.scale.own(standard), len(times) <= 60
                if state.free or not few:
                    _broken(plot, times, values, colour, 3 if few else 5, state.data.gaps)
                if few:
                    size = 15 if shape == "s" else 12  # a square shows round a dot that agrees
                    plot.dots(np.column_stack([times, values]), colour, shape=shape, size=size)

    def _draw_taps(self, state: State, plot: Plot) -> None:
        now, times = state.now, state.now - state.windows.lags
        upper, lower = (plot.y.value(plot.box.top + drop) for drop in (12, 34))
        points = np.column_stack([times, state.data.values[times, 0]])
        plot.dots(points, "input", shape="d", size=18)
        spacing, count = state.params.spacing, state.params.taps
        plot.handle("taps", (times[-1], upper), partial(self._set_taps, now, spacing), "input", "s")
        taps = ngettext("{n} tap", "{n} taps", count).format(n=count)
        plot.text(taps, (times[-1], upper), "input", side="left", gap=14, bold=True)
        if state.step or spacing > 1:
            plot.segments((times[0], lower), (now, lower), "input")
            plot.handle("delay", (times[0], lower), partial(self._set_delay, now), "input")
            delay = _("delay T = {delay}").format(delay=spacing)
            plot.text(delay, (now, lower), "input", side="right", gap=4, bold=True)

    def _draw_whole(self, state: State, box: Box) -> None:
        """The whole series as a scroll bar."""
        values, split = state.data.values[:, 0], state.windows.split
        title = _("The whole series (grey: test data)")
        board = self.board("whole", box, title=title)
        box = board.box
        if len(values) < 2:
            return
        rows, (low, high) = some_rows(len(values), _DRAWN_SAMPLES), state.data.bounds[0]
        place = partial(np.interp, xp=(0, len(values)), fp=box.x)
        heights = np.interp(values[rows], (low, high), box.y[::-1])
        board.rect((float(place(split)), box.right), box.y, "panel")
        board.curve(place(rows), heights, "muted", width=1)
        left, right = (float(place(end)) for end in _in_view(state))
        board.rect((left - 1, right + 1), box.padded(1).y, "accent", alpha=0.2, edge="accent")

        def move(pointer: Pointer) -> None:
            sample = (pointer.canvas[0] - box.left) / box.width * len(values)
            self.hand.edit(Act("now", (round(sample),)))

        board.on_drag(move, box, "now", _("Drag to choose which test sample n is shown."))

    def _draw_delay_plot(self, state: State, box: Box) -> None:
        windows, bounds = state.windows, state.data.bounds[0]
        key = _("● true  [[accent|● network]]  [[orange|■ linear]]")
        if not state.step:
            key = _("Each value against an earlier one")
        plot = self.plot(
            "delay",
            box,
            bounds,
            bounds,
            title=_("Delay plot"),
            xlabel=_("past value x(n − {delay})").format(delay=state.params.spacing),
            ylabel=_("value x(n)"),
            note="   ".join(filter(None, [key, drawn_share(len(windows.times), _DRAWN_WINDOWS)])),
        )
        rows = some_rows(len(windows.times), _DRAWN_WINDOWS)
        before = windows.scale.own(windows.held_out[rows, 0])
        truth = state.data.values[windows.times[rows], 0]
        plot.dots(np.column_stack([before, truth]), "edge", size=13 if len(rows) <= 300 else 9)
        if not state.step:
            return
        with self.answer():
            for said, colour, shape in zip(
                state.predicted, ("orange", "accent"), "so", strict=True
            ):
                points = np.column_stack([before, windows.scale.own(said[rows])])
                plot.dots(points, colour, shape=shape, size=6 if len(rows) <= 300 else 4)

    def _draw_diagram(self, state: State, box: Box) -> None:
        """A delay line feeds the network, and the sample that it was not shown is its teacher."""
        board = self.board("diagram", box, title=_("Block diagram: each T delays the series"))
        windows, count = state.windows, min(_DRAWN_TAPS, state.params.taps)
        room = around(board.box.centre, board.box.width, min(board.box.height, 0.4 * box.width))
        thick = max(26, room.height / 4)  # of the network's block
        size: Size = "normal" if room.height > 150 and room.width > 700 else "small"
        top, low = room.top + 0.45 * thick, room.bottom - thick / 2
        total = room.left + max(130, 0.22 * room.width)
        network = Box(room.at(0.59, 0)[0], low - thick / 2, room.width * 0.41, thick)
        said, tapped = ["x(n)", "x̂(n)", "e"], [""] * count
        if state.error_now and not self.hidden:
            values = state.data.values[:, 0]
            numbers = (*state.error_now.operands, state.error_now.result)
            said = [f"{name} = {number}" for name, number in zip(said, numbers, strict=True)]
            tapped = [num(value, 2) for value in values[state.now - windows.lags[:count]]]
        title, taps = _("Network F"), state.params.taps
        if taps > count:
            title = ngettext("Network F ({n} tap)", "Network F ({n} taps)", taps).format(n=taps)
        block(board, network, title, "accent")
        last = room.left
        for index, value in enumerate(tapped):
            x = network.at((index + 0.92) / count, 0)[0]
            delay = around(
                (x - network.width / count / 2, top),
                min(1.3 * thick, 0.5 * network.width / count),
                0.85 * thick,
            )
            wire(board, [(last, top), (delay.left, top)])
            block(board, delay, "T", "input")
            wire(board, [(delay.right, top), (x, top), (x, network.top)], colour="input")
            board.text(
                value, (x, (delay.bottom + network.top) / 2), "input", side="left", gap=6, size=size
            )
            last = x
        wire(board, [(total, top), (total, low - 13)])
        board.text(said[0], (total, top + 14), side="left", gap=8, size=size)
        wire(board, [(network.left, low), (total + 13, low)], colour="accent")
        board.text(
            said[1],
            (network.left - 8, low - 13),
            "accent",
            side="left",
            gap=0,
            size=size,
            bold=True,
        )
        wire(board, [(total - 13, low), (room.left, low)], colour="error")
        board.text(said[2], (total - 18, low - 13), "error", side="left", gap=0, size=size)
        junction(board, (total, low), "−")

    def _set_delay(self, now: int, pointer: Pointer) -> None:
        self._set("spacing", min(round(now - pointer.x), MOST_SPACING))

    def _set_taps(self, now: int, spacing: int, pointer: Pointer) -> None:
        self._set("taps", min(round((now - pointer.x) / spacing), MOST_TAPS))

    def _set(self, name: str, value: int) -> None:
        if max(1, value) != getattr(self.hand.setup.params, name):
            self.hand.edit(SetParam(name, max(1, value)))


def _in_view(state: State) -> Span:
    """The samples that the picture of the series shows."""
    params = state.params
    if state.windows.trouble:
        return (-1, max(1, len(state.data)))
    ahead = len(state.free.linear) if state.free else 22 * params.spacing
    behind = max(max(10, params.taps + 4) * params.spacing, ahead // 4)
    return (state.now - behind, state.now + ahead + 0.5)


def _broken(
    plot: Plot, times: Ints, values: Vector, colour: str, width: float, gaps: tuple[int, ...]
) -> None:
    """A curve that does not cross the gaps of the series."""
    cuts = times.searchsorted(gaps)
    xs = np.insert(times.astype(float), cuts, np.nan)
    plot.curve(xs, np.insert(values, cuts, np.nan), colour, width=width)


VIEW = PredictionView
