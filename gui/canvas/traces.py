"""Traces from a run's history, against the step."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple, Unpack

import numpy as np

from engine.core.history import Series
from engine.core.language import _
from engine.core.points import Span
from gui.canvas.axes import round_up
from gui.canvas.box import Box
from gui.canvas.plot import Plot
from gui.canvas.view import PlotOptions, View


class Line(NamedTuple):
    name: str  # in the history
    colour: str = "accent"
    label: str = ""
    dashed: bool = False
    now: tuple[int, float] | None = None  # the step and the value that the readouts give


def steady(values: Sequence[float], log: bool = False) -> Span:
    """A range of round numbers that holds the values, and 0 on a plain axis, so it seldom moves."""
    usable = [value for value in values if math.isfinite(value) and (value > 0 or not log)]
    if not usable:
        return (0.01, 1.0) if log else (0.0, 1.0)
    low, high = min(usable), max(usable)
    if log:
        top = min(300, math.floor(math.log10(high)) + 1)
        return (10.0 ** max(-300, math.floor(math.log10(low))), 10.0**top)
    return (-round_up(-low) if low < 0 else 0.0, round_up(high) if high > 0 or low == 0 else 0.0)


def _up_to_now(series: Series, now: tuple[int, float] | None) -> Series:
    """A trace ends on the present value, which an edit since its last step may have changed."""
    if now is None or not now[0]:
        return series
    step, value = now
    return Series(*map(np.append, series, (step, value, value, value, 1)))


def await_play(view: View[Any], plot: Plot) -> None:
    """Say why a plot is empty. A trace of episodes may stay so for many steps."""
    if view.canvas.live:
        said = _("Play will draw this")
        plot.text(said, plot.pointer_at(plot.box.centre).at, "muted", side="above")


def trace_plot(
    view: View[Any],
    name: str,
    box: Box,
    lines: Sequence[Line],
    *,
    steps: int = 10,
    y: Span | None = None,
    include: Sequence[float] = (),
    **options: Unpack[PlotOptions],
) -> Plot:
    """Each trace as a thick mean in its min–max band. They are answers, and can be pinned.

    The step axis reaches `steps` at least. Without `y`, the other holds the traces and `include`.
    """
    series = [_up_to_now(view.canvas.history[line.name], line.now) for line in lines]
    last = max([steps, *(each.steps[-1] for each in series if len(each.steps))])
    if y is None:
        means = np.concatenate([np.zeros(0), *(each.mean for each in series)])
        means = means[np.isfinite(means) & ((means > 0) | (not options.get("log_y")))]
        ends = [means.min(), means.max()] if len(means) else []
        y = steady([*ends, *include], options.get("log_y", False))
    across = (1.0 if options.get("log_x") else 0.0, round_up(last) if last > steps else steps)
    named: PlotOptions = {"xlabel": _("step")}
    if view.hidden:  # as the step counter is
        named["xticks"] = named["yticks"] = ()
    plot = view.plot(name, box, across, y, **(named | options))
    if not any(len(each.steps) for each in series):
        await_play(view, plot)
    with view.answer():
        for line, each in zip(lines, series, strict=True):
            if len(each.steps) and each.weight.max() > 1:
                plot.band(each.steps, each.low, each.high, line.colour)
        with view.pinnable():
            for line, each in zip(lines, series, strict=True):
                plot.curve(each.steps, each.mean, line.colour, dashed=line.dashed, label=line.label)
                if len(each.steps) and each.steps[0] == each.steps[-1]:
                    plot.dots((each.steps[-1], each.mean[-1]), line.colour, size=8)
    return plot
