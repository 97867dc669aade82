"""The value of a formula on arrays. A condition's value is positive just where it holds."""

import math
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from engine.core.arrays import Bools, Floats
from engine.formulas.tree import Node

_ROUNDING = 1e-15  # of one operation, as a share of its result
_PERIODIC = ("sin", "cos", "tan")
_UNROUNDED = ("minus", "abs", "sign", "sgn", "floor", "ceil", "min", "max")
_MOST_CHOSEN_FROM = 1000


def _choose(n: float, k: float) -> float:
    whole = n % 1 == k % 1 == 0 and 0 <= n <= _MOST_CHOSEN_FROM
    return (float(math.comb(int(n), int(k))) if k >= 0 else 0.0) if whole else math.nan


ONE_ARGUMENT: Mapping[str, Callable[..., Any]] = {
    "sin": np.sin,
    "cos": np.cos,
    "tan": np.tan,
    "arcsin": np.arcsin,
    "arccos": np.arccos,
    "arctan": np.arctan,
    "sinh": np.sinh,
    "cosh": np.cosh,
    "tanh": np.tanh,
    "exp": np.exp,
    "log": np.log,
    "ln": np.log,
    "log2": np.log2,
    "log10": np.log10,
    "sqrt": np.sqrt,
    "abs": np.abs,
    "sign": np.sign,
    "sgn": np.sign,
    "floor": np.floor,
    "ceil": np.ceil,
}
TWO_ARGUMENTS: Mapping[str, Callable[..., Any]] = {
    "min": np.minimum,
    "max": np.maximum,
    "choose": np.vectorize(_choose, otypes=[float]),
}
_OPERATIONS: Mapping[str, Callable[..., Any]] = {
    **ONE_ARGUMENT,
    **TWO_ARGUMENTS,
    "+": np.add,
    "·": np.multiply,
    "/": np.divide,
    "^": np.power,
    "and": np.minimum,
    "or": np.maximum,
    **dict.fromkeys(("minus", "not"), np.negative),
    **dict.fromkeys(("−", ">", "≥"), np.subtract),
    **dict.fromkeys(("<", "≤"), lambda left, right: right - left),
}


def _leaf(node: Node, given: Mapping[str, ArrayLike]) -> Floats:
    if node.op == "name":
        return np.asarray(given[node.text], dtype=float)
    return np.asarray(math.pi if node.op == "pi" else float(node.text))


def value_of(node: Node, given: Mapping[str, ArrayLike]) -> Floats:
    """It is NaN or infinite where the formula is undefined."""

    def value(part: Node) -> Any:
        return _OPERATIONS[part.op](*map(value, part.args)) if part.args else _leaf(part, given)

    with np.errstate(all="ignore"):
        return np.asarray(value(node))


def _is_plain(value: Floats) -> Bools:
    """Numbers such as 3 and 0.25, whose sums and products floats hold without rounding."""
    return np.asarray((value * 1024 % 1 == 0) & (np.abs(value) < 2**20))


def with_error(node: Node, given: Mapping[str, ArrayLike]) -> tuple[Floats, Floats]:
    """The value, and how far rounding may have moved it.

    Each argument is nudged both ways by its own error, which also catches a jump or a pole nearby.
    """
    with np.errstate(all="ignore"):
        if not node.args:
            value = _leaf(node, given)
            exact = _is_plain(value) & (node.op != "number" or node.number == float(value))
            return value, np.abs(value) * _ROUNDING * ~exact
        operation = _OPERATIONS[node.op]
        args, errors = zip(*(with_error(arg, given) for arg in node.args), strict=True)
        value = np.asarray(operation(*args))
        error = np.abs(value) * (0 if node.op in _UNROUNDED else _ROUNDING)
        if node.op in ("+", "−", "·"):
            error = error * ~(_is_plain(value) & _is_plain(args[0]) & _is_plain(args[1]))
        if node.op in _PERIODIC:  # a nudge of a whole period would change nothing
            error = error + errors[0]
        for index, slack in enumerate(errors):
            low, high = (
                np.abs(operation(*args[:index], args[index] + way, *args[index + 1 :]) - value)
                for way in (-slack, slack)
            )
            error = error + np.maximum(low, high)
    return value, np.where(np.isfinite(value), error, np.nan)
