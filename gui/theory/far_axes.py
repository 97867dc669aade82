"""Axes for columns far from 0, such as timestamps, whose full values are too long for ticks."""

import math
from typing import Any, Unpack

from engine.arrays import Matrix
from engine.data.points import Span
from engine.text import plain, spelt
from gui.canvas.axes import Axis, Ticks
from gui.canvas.box import Box
from gui.canvas.plot import Plot
from gui.canvas.view import PlotOptions, View

_FAR = 100_000  # lengths of the axis from 0
_ROOM = (75, 35)  # canvas units for a tick, across and up


def _base(low: float, high: float) -> float:
    """A round number to count from, or 0 if the axis is near enough to that."""
    middle = low / 2 + high / 2
    if not 0 < (high - low) * _FAR < abs(middle):
        return 0
    return round(middle, -math.ceil(math.log10(2 * (high - low))))


def _name(column: str, base: float) -> str:
    amount = spelt(abs(base), ",").removesuffix(".0")
    return f"{plain(column)} {'−' if base > 0 else '+'} {amount}" if base else plain(column)


def _ticks(axis: Axis, base: float, room: float) -> Ticks:
    counted = axis._replace(low=axis.low - base, high=axis.high - base)
    return [(base + value, text) for value, text in counted.ticks(room)]


def named_plot(
    view: View[Any],
    name: str,
    box: Box,
    columns: tuple[str, ...],
    bounds: tuple[Span, Span],
    cover: Matrix,
    **options: Unpack[PlotOptions],
) -> Plot:
    """A plot of two columns. One that is far from 0 counts from a number that its name gives."""
    across, up = (_base(*ends) for ends in bounds)
    named: PlotOptions = {"xlabel": _name(columns[0], across), "ylabel": _name(columns[1], up)}
    if up:  # for the width of the margin
        named["yticks"] = _ticks(Axis(*bounds[1], 0, box.height), up, _ROOM[1])
    plot = view.plot(name, box, *bounds, cover, **(named | options))
    if across:
        plot.xticks = _ticks(plot.x, across, _ROOM[0])
    if up:
        plot.yticks = _ticks(plot.y, up, _ROOM[1])
    return plot
