"""Three learners chasing a weight that moves, and what each length of window would cost."""

import math

import numpy as np

from engine.core.edits import Act, SetParam
from engine.core.language import _, ngettext
from engine.core.points import Span
from engine.core.text import formatted, num, plain
from engine.topics.adaptation.run import LONGEST, NAMES, REACH, SHOWN, State
from engine.topics.adaptation.theory import expected_excess, window_theory
from engine.topics.adaptation.words import LEARNERS
from gui.canvas.axes import round_up
from gui.canvas.box import Box, around
from gui.canvas.gauge import gauge
from gui.canvas.marks import Side, dot_size
from gui.canvas.panes import across, down
from gui.canvas.plot import Plot, Pointer
from gui.canvas.runaway import runaway_curve
from gui.canvas.traces import steady
from gui.canvas.view import View
from gui.look.theme import Size

_COLOURS = ("orange", "blue", "green")
_CURVES = {**LEARNERS, "truth": _("true w")}
_NESTED = (24, 16, 9)  # the sizes of the learners' dots, so that all show where they coincide
_RECENT = 30  # samples drawn around the line
_NAMED = 110.0  # room right of now for the names of the curves, in canvas units


def _title(state: State) -> str:
    if not state.generated:
        return _("The series, and each learner's forecast")
    if len(state.truth) == 1:
        return _("The slope (weight) w, and each learner's guess")
    return _("The first true weight, and each learner's estimate")


def _measured_over(steps: int) -> str:
    if not steps:
        return _("Not measured yet")
    return ngettext("Last {n:,} step", "Last {n:,} steps", steps).format(n=steps)


def _introduce(plot: Plot, window: int) -> None:
    """How each learner learns, listed under the point where all three start."""
    ways = (
        _("frozen: learns once"),
        _("continuous: every step"),
        ngettext(
            "windowed: last {n:,} sample",
            "windowed: last {n:,} samples",
            window,
        ).format(n=window),
    )
    x, y = plot.place((0, 0))[0].tolist()
    plot.text(_("3 learners: w = 0"), (0, 0), side="right", gap=16, bold=True)
    room = Box(x + 16, y + 11, plot.box.right - x - 16, min(63, plot.box.bottom - y - 11))
    for way, row, colour in zip(ways, room.rows(1, 1, 1, gap=0), _COLOURS, strict=True):
        plot.caption(way, row, colour, align="left", bold=True)


class AdaptationView(View[State]):
    def draw(self, state: State) -> None:
        side = down("windows", "errors", shares=(1.15, 1))
        boxes = self.arrange(across("tracking", side, shares=(1.9, 1)))
        if box := boxes.get("tracking"):
            if len(boxes) == 1 and state.generated and len(state.truth) == 1:
                line, box = box.columns(1.05, 1.9, gap=10)
                self._draw_line(state, line)
            self._draw_chase(state, box)
        if box := boxes.get("windows"):
            self._draw_windows(state, box)
        if box := boxes.get("errors"):
            self._draw_errors(state, box)

    def _draw_line(self, state: State, box: Box) -> None:
        """What the weight is a weight of."""
        ends, truth = np.array([-2.0, 2.0]), state.truth[0]
        plot = self.plot(
            "line",
            box,
            (-2, 2),
            (-5, 5),
            title=_("The line d = w x, now"),
            note=_("Dots: recent samples") if state.step else _("All 3 guesses start flat"),
            xlabel=_("input x"),
            ylabel=_("output d"),
        )
        samples = np.column_stack([state.inputs[-_RECENT:, 0], state.desired[-_RECENT:]])
        plot.dots(samples, "edge", size=9)
        with self.answer():
            widths = (3, 3, 3) if state.step else (13, 8, 3)
            for slope, colour, width in zip(state.weights[:, 0], _COLOURS, widths, strict=True):
                plot.curve(ends, slope * ends, colour, width=width)
        plot.curve(ends, truth * ends, "ink")
        said = _("true slope w = {w}").format(w=formatted(truth, "z.1f"))
        x = 2 / max(1, abs(truth) / 2)  # where the line ends, or nears the edge of the plot
        plot.text(said, (x, truth * x + math.copysign(0.3, truth)), side="left", bold=True)
        if not (state.step or self.hidden):
            side: Side = "below" if truth > 0 else "above"
            plot.text(_("3 learners:\nw = 0"), (2, 0), side=side, bold=True)

    def _draw_chase(self, state: State, box: Box) -> None:
        """While all fits, it stands still and now moves along it. Then time slides past now."""
        data, seen = state.data, state.seen
        length = max(seen, SHOWN) if state.generated else len(data)
        whole = length <= SHOWN
        now, first, last = (seen, 0, length) if whole else (0, -SHOWN, 0)
        apart = max(1, round_up((last - first) / 6))
        ticks = np.arange(0, last - first + 1, apart) * (1 if whole else -1)
        plot = self.plot(
            "chase",
            box,
            (
                first - 0.04 * (last - first),
                last + (last - first) * _NAMED / (box.width - 80 - _NAMED),
            ),
            (-REACH - 0.3, REACH + 0.3) if state.generated else data.bounds[0],
            title=_title(state),
            hint=_("Drag the true w up or down") if state.generated else "",
            xlabel=_("time, in samples") if whole else _("steps ago"),
            ylabel=_("slope w") if state.generated else plain(data.columns[0]),
            xticks=[(tick, f"{abs(tick):g}" if tick or whole else _("now")) for tick in ticks],
        )
        until = now if state.generated else last
        self._shade(plot, (now - seen, now - seen + state.training), until, 0, _("frozen trains"))
        self._shade(plot, (now - min(state.params.window, seen), now), last, 2, _("window"))
        latest = now if state.generated else now + 1  # a level is the forecast of the next value
        times = latest + np.arange(1.0 - len(state.paths), 1)
        if state.generated:
            truth = np.append(state.paths[:, 3], state.truth[0])
            if len(coming := state.coming):
                plot.curve(now + np.arange(len(coming)), coming, "edge", width=2)
            if not state.step:
                said = _("the true w, and where it will go")
                plot.text(said, (0, coming[: SHOWN // 2].max() + 0.3), side="right", bold=True)
            plot.curve(np.append(times, now), truth, "edge", width=8)
            plot.curve(np.append(times, now), truth, "ink", width=1.5)
            plot.on_drag(self._drag_truth, name="chase")
        else:
            values = data.values[:, 0] if whole else state.desired[-SHOWN:]
            points = np.column_stack([last + np.arange(1 - len(values), 1), values])
            past = points[:, 0] <= now
            plot.dots(points[past], "muted", size=min(10, dot_size(4 * len(values))))
            plot.dots(points[~past], "edge", size=6)
        with self.answer():
            with self.pinnable():
                for which, colour in enumerate(_COLOURS):
                    runaway_curve(plot, times, state.paths[:, which], colour)
            for which, colour in enumerate(_COLOURS):
                plot.dots((latest, state.weights[which, 0]), colour, size=_NESTED[which])
        ends = [] if self.hidden else list(zip(state.weights[:, 0], NAMES, _COLOURS, strict=True))
        if state.generated and not (state.step or self.hidden):
            _introduce(plot, state.params.window)
            ends = []
        if state.generated:
            plot.handle(
                "truth", (now, state.truth[0]), self._drag_truth, tip=_("Drag the true weight")
            )
            if state.step:
                ends.append((state.truth[0], "truth", "ink"))
        self._name_ends(plot, latest, ends)

    @staticmethod
    def _shade(plot: Plot, times: Span, last: float, which: int, label: str) -> None:
        left, right = max(times[0], plot.x.low), min(times[1], last)
        if left < right:
            plot.rect((left, right), plot.y.span, _COLOURS[which], alpha=0.12)
            at = ((left + right) / 2, plot.y.span[which == 0])
            plot.text(label, at, _COLOURS[which], side="above" if which else "below", gap=3)

    @staticmethod
    def _name_ends(plot: Plot, now: float, ends: list[tuple[float, str, str]]) -> None:
        """Names beside the ends of the curves, moved apart where the curves meet."""
        ends, line, box = sorted(ends, reverse=True), 19.0, plot.box
        rows = line * np.arange(len(ends))
        wanted = plot.y.position([end[0] for end in ends]) - line / 2 - rows
        lowest, highest = np.maximum.accumulate(wanted), np.minimum.accumulate(wanted[::-1])[::-1]
        tops = np.clip((lowest + highest) / 2, box.top + line, box.bottom - line * (len(ends) + 1))
        left = float(plot.x.position(now)) + 15
        for top, (_height, name, colour) in zip(tops + rows, ends, strict=True):
            plot.caption(
                _CURVES[name], Box(left, top, _NAMED, line), colour, align="left", bold=True
            )

    def _draw_windows(self, state: State, box: Box) -> None:
        (windows, errors), window = state.window_errors, state.params.window
        shown = np.unique(np.geomspace(state.windows[0], windows[-1], 30).round().astype(np.intp))
        if state.generated:
            expected = window_theory(state.params, shown)
            widest = [] if self.hidden else [errors.min(), state.tried.mean.max()]
            heights = steady([0.7 * expected.min(), expected.max(), *widest], log=True)
        else:
            heights = steady(errors.tolist())
        plot = self.plot(
            "windows",
            box,
            (min(0.7 * windows[0], window), max(1.3 * windows[-1], window)),
            heights,
            log_x=True,
            log_y=state.generated,
            title=_("Excess error (╍ theory)") if state.generated else _("Mean squared error"),
            xlabel=_("window length W"),
            hint=_("Drag to choose W"),
        )
        with self.answer():
            if state.generated:
                plot.curve(shown, expected, "theory", width=2, dashed=True)
            with self.pinnable():
                plot.curve(windows, errors, "green")
            if state.best_window:
                best = (state.best_window, errors.min())
                plot.dots(best, "green", shape="star", size=22, edge="ink")
                said = _("best {window:,}").format(window=state.best_window)
                plot.text(said, best, side="above", gap=14, bold=True)
                if errors[0] > errors.min():
                    plot.text(_("noisy"), (plot.x.low, plot.y.low), "muted", side="right", gap=4)
                if errors[-1] > errors.min() and (state.moved or not state.generated):
                    plot.text(_("lags"), (plot.x.high, plot.y.low), "muted", side="left")
        plot.upright(window, "green", "W", dashed=False)
        plot.on_drag(self._drag_window, name="window")

    def _draw_errors(self, state: State, box: Box) -> None:
        excess = _("Excess error (above the noise)") if box.width > 300 else _("Excess error")
        title = excess if state.generated else _("Mean squared error")
        note = _measured_over(state.late.rows_used)
        if state.generated and state.step:
            note = _("{measured} · ┃ theory").format(measured=note)
        board = self.board("errors", box, title=title, note=note)
        errors, expected = state.late.estimates[3:], expected_excess(state)
        top = steady([*state.late.mean[3:], *expected])[1]
        for which, row in enumerate(board.box.rows(1, 1, 1, gap=4)):
            row = around(row.centre, row.width, min(row.height, 76))
            size: Size = "normal" if row.height > 60 else "small"
            words, bar = row.with_head(max(19, 0.4 * row.height), gap=2)
            name, figure = words.columns(3, 2)
            colour, theory = _COLOURS[which], expected[which] if state.step else math.nan
            board.caption(LEARNERS[NAMES[which]], name, colour, align="left", size=size, bold=True)
            gauge(self, board, (bar.x, bar.padded(3).y), top, errors[which], theory, colour)
            with self.answer():
                said = num(errors[which].value, 2)
                board.caption(said, figure, colour, align="right", size=size, bold=True)

    def _drag_truth(self, pointer: Pointer) -> None:
        self.hand.edit(Act("truth", (pointer.y,)))

    def _drag_window(self, pointer: Pointer) -> None:
        self.hand.edit(SetParam("window", min(max(round(pointer.x), 1), LONGEST)))


VIEW = AdaptationView
