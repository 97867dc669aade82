"""A typed formula, and one hypothesis of it: the formula with a value for each parameter."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from engine.core.arrays import Floats
from engine.formulas import linear
from engine.formulas.tree import Node
from engine.formulas.values import value_of
from engine.hypotheses import parameter_search
from engine.hypotheses.base import Witness
from engine.hypotheses.picture import (
    Exact,
    Figure,
    Window,
    graph_of,
    nodes,
    over_the_line,
    sliced,
    where_positive,
)
from engine.maths.geometry.exact import Point

INPUTS = ("x", "y", "z")
_LARGEST = 10**300


@dataclass(frozen=True, eq=False)
class Formula:
    """A tree whose sign is a hypothesis."""

    tree: Node

    @cached_property
    def parameters(self) -> list[str]:
        return sorted(name for name in self.tree.names() if name not in INPUTS)

    @cached_property
    def dimension(self) -> int:
        return max((n for n, name in enumerate(INPUTS, 1) if name in self.tree.names()), default=1)

    @cached_property
    def is_linear(self) -> bool:
        return linear.is_linear(self.tree, self.parameters)

    def features(self, point: Sequence[Exact], unit: Exact = 1) -> tuple[Fraction, ...]:
        """One for each parameter, and last the term that has none."""
        return _features(self, tuple(point), unit)


@lru_cache(maxsize=128)  # a drag moves one point, and leaves the features of the others
def _features(formula: Formula, point: tuple[Exact, ...], unit: Exact) -> tuple[Fraction, ...]:
    inputs = {name: Fraction(x * unit) for name, x in zip(INPUTS, point, strict=False)}
    terms = linear.terms(formula.tree, inputs)
    return tuple(terms.get(name, Fraction(0)) for name in (*formula.parameters, linear.FIXED))


class Typed(NamedTuple):
    """The formula with a value for each parameter. A hand moves it by sliders."""

    formula: Formula
    values: tuple[Fraction, ...]
    unit: Fraction  # of the points' whole numbers

    def level(self, point: Point) -> Exact:
        formula = self.formula
        if formula.is_linear:
            terms = zip(
                formula.features(point, self.unit), (*self.values, Fraction(1)), strict=True
            )
            return sum(feature * value for feature, value in terms)
        inputs = np.array([[x * self.unit for x in point]], dtype=float)
        values = np.array([self.values], dtype=float)
        return int(
            parameter_search.sure_signs(formula.tree, formula.parameters, values, inputs)[0, 0]
        )

    def figure(self, window: Window) -> Figure:
        given, frame = self.settings, _frame(window, self.unit)

        def field(*placed: Floats) -> Floats:
            inputs = (middle + x * size for x, (middle, size) in zip(placed, frame, strict=False))
            return value_of(self.formula.tree, given | dict(zip(INPUTS, inputs, strict=False)))

        if self.formula.dimension == 3:
            return sliced(field, window, 25)
        if self.formula.dimension == 2:
            return where_positive(field, window, 61 if self.formula.is_linear else 141)
        xs = nodes(window, 0, 900)
        heights = np.broadcast_to(field(xs), xs.shape)
        bands = over_the_line(xs, heights, window)
        return bands if window.detail < 1 else bands._replace(graph=graph_of(xs, heights, window))

    def handles(self, window: Window) -> Sequence[Point]:
        return []

    def moved(self, handle: int, to: Point, window: Window) -> Witness:
        return self

    def slid(self, parameter: int, value: float) -> "Typed":
        values = (*self.values[:parameter], Fraction(repr(value)), *self.values[parameter + 1 :])
        return self._replace(values=values)

    @property
    def settings(self) -> dict[str, float]:
        return dict(zip(self.formula.parameters, map(as_float, self.values), strict=True))


@lru_cache(maxsize=4)
def _frame(window: Window, unit: Fraction) -> list[tuple[float, float]]:
    """For each axis, the picture's origin and its unit, in the user's numbers."""
    return [
        (float(middle * unit), float(window.size * unit / stretch))
        for middle, stretch in zip(window.centre, window.stretch, strict=True)
    ]


def as_float(value: Fraction) -> float:
    top, bottom = value.as_integer_ratio()
    return max(min(top, _LARGEST * bottom), -_LARGEST * bottom) / bottom
