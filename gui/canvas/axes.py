"""From data to canvas units and back, and the ticks that say so."""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from engine.core.arrays import Floats, Matrix
from engine.core.points import Span
from engine.core.text import formatted, raised

Ticks = list[tuple[float, str]]
_FAR = 1e5  # Qt slows down, or gives up, on coordinates far outside the picture
_DISTANT = 100_000  # an axis this many of its lengths from 0 has values too long for ticks


class Axis(NamedTuple):
    """Maps the values low … high to the canvas positions start … end."""

    low: float
    high: float
    start: float
    end: float
    log: bool = False

    @property
    def span(self) -> Span:
        return (self.low, self.high)

    @property
    def length(self) -> float:
        return abs(self.end - self.start)

    def _ends(self) -> Span:
        return (math.log10(self.low), math.log10(self.high)) if self.log else self.span

    def mapping(self) -> tuple[float, float, float]:
        """A position is start + (value − low) × scale. Gives low, scale and start."""
        if self.span == (self.start, self.end) and not self.log:  # a board is in canvas units
            return (0.0, 1.0, 0.0)
        low, high = self._ends()
        return (low, (self.end - self.start) / (high - low), self.start)

    def position(self, values: ArrayLike) -> Floats:
        return placed(np.asarray(values, dtype=float)[..., None], self, self)[..., 0]

    def value(self, position: float) -> float:
        low, high = self._ends()
        value = low + (position - self.start) / (self.end - self.start) * (high - low)
        return float(10**value if self.log else value)

    def pointed(self, position: float) -> float:
        """The value under a pointer: inside the axis, and no finer than a hand can point."""
        first, last = sorted((self.start, self.end))
        position = min(max(position, first + 1), last - 1)
        value = self.value(position)
        grain = abs(self.value(position + 1) - value)
        return round(value, -math.floor(math.log10(grain))) if grain else value

    def panned(self, by: float) -> Span:
        return (self.value(self.start - by), self.value(self.end - by))

    def zoomed(self, position: float, factor: float) -> Span:
        ends = (position + (end - position) * factor for end in (self.start, self.end))
        low, high = map(self.value, ends)
        return (low, high)

    @property
    def base(self) -> float:
        """A round number to count from, for such values as timestamps; 0 if none is needed."""
        middle, width = self.low / 2 + self.high / 2, self.high - self.low
        if self.log or not 0 < width * _DISTANT < abs(middle):
            return 0
        return round(middle, -math.ceil(math.log10(2 * width)))

    def named(self, name: str) -> str:
        """The name of what its ticks give, when they count from its base."""
        amount = formatted(abs(self.base), ",").removesuffix(".0")
        return f"{name} {'−' if self.base > 0 else '+'} {amount}" if name and self.base else name

    def ticks(self, room: float, from_base: bool = False) -> Ticks:
        """Round values about `room` canvas units apart, or more."""
        if base := from_base and self.base:
            counted = self._replace(low=self.low - base, high=self.high - base)
            return [(base + value, text) for value, text in counted.ticks(room)]
        most = max(2.0, self.length / room)
        low, high = self._ends()
        if self.log and high - low >= 1.3:
            stride = max(1, round(round_up((high - low) / most)))
            lowest = math.ceil(low / stride - 1e-9) * stride
            powers = range(lowest, math.floor(high + 1e-9) + 1, stride)
            if len(powers) == stride == 1:  # one tick gives no scale
                near = (lead * 10.0 ** powers[0] for lead in (0.3, 1, 3))
                return [(x, _tick_text(x, x)) for x in near if self.low <= x <= self.high]
            return [(10.0**power, _power(power)) for power in powers]
        step = round_up((self.high - self.low) / most)
        first, last = math.ceil(self.low / step - 1e-9), math.floor(self.high / step + 1e-9)
        return [(index * step, _tick_text(index * step, step)) for index in range(first, last + 1)]


@lru_cache(maxsize=64)
def _mapping(x: Axis, y: Axis) -> Floats:
    return np.array([x.mapping(), y.mapping()]).T.copy()


def placed(points: Matrix, x: Axis, y: Axis) -> Matrix:
    """Points (n, 2) as canvas positions. NumPy's cost is mostly by the call, so both go at once."""
    with np.errstate(all="ignore"):
        if x.log or y.log:
            points = np.where((x.log, y.log), np.log10(np.maximum(points, 1e-320)), points)
        low, scale, start = _mapping(x, y)
        return np.asarray(np.minimum(np.maximum(start + (points - low) * scale, -_FAR), _FAR))


def usable(span: Span, log: bool = False) -> Span:
    """A range that an axis can show, whatever was asked for."""
    floor = 1e-300 if log else -1e300
    low, high = (min(max(float(end), floor), 1e300) for end in span)
    if math.isnan(low) or math.isnan(high):
        return (0.1, 10.0) if log else (0.0, 1.0)
    if high - low > max(1e-15 * abs(high), 1e-300):
        return (low, high)
    room = max(abs(low) / 10, 1e-290) if low else 1.0
    return (low / 2, low * 2) if log else (low - room, low + room)


def round_up(value: float) -> float:
    """The least of 1, 2, 5, 10, 20, … that is not below a value: a range that seldom moves."""
    if not 1e-305 < value < 1e305:
        return 1.0
    power = 10.0 ** math.floor(math.log10(value))
    return next(lead * power for lead in (1, 2, 5, 10) if lead * power >= value * (1 - 1e-12))


def _power(power: int) -> str:
    return f"{10.0**power:,g}" if -2 <= power <= 3 else "10" + raised(power)


def _tick_text(value: float, step: float) -> str:
    if value == 0:
        return "0"
    grain = math.floor(math.log10(step) + 1e-9)
    if grain >= 6 or grain <= -6:
        digits = max(0, math.floor(math.log10(abs(value)) + 1e-9) - grain)
        mantissa, exponent = f"{value:.{digits}e}".split("e")
        text = f"{mantissa}e{int(exponent)}"
    elif grain >= 4:
        text = f"{value / 1000:,.0f}k"
    else:
        text = f"{value:{',' if abs(value) >= 1e4 else ''}.{max(0, -grain)}f}"
    return text.replace("-", "−")
