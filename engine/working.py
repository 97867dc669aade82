"""Arithmetic for the formula strip, printed so that it adds up by hand."""

from collections.abc import Callable
from itertools import product
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from engine.text import num, scientific, spelt

_SPARE_DIGITS = 3  # an operand is given at most this many more, before the strip says ≈
_TIE = 1e-6  # of a last digit: a result this near to half-way could be rounded either way


class Printed(str):
    """A number or a vector as the student reads it."""

    @property
    def factor(self) -> str:
        """After a ×, + or −: in brackets if it is negative."""
        return f"({self})" if self.startswith("−") else self


class Working(NamedTuple):
    operands: tuple[Printed, ...]
    equals: str  # "=", or "≈" where no short operands give the result, as when they nearly cancel
    result: Printed


def _text(value: float, digits: int, fixed: bool) -> str:
    if fixed and abs(value) < 1e7:
        return spelt(value, f"z,.{digits}f")
    # Written out in full, a large number would claim digits that short operands cannot give.
    return (
        scientific(value, digits) if 100 * 10**digits <= abs(value) < np.inf else num(value, digits)
    )


def _texts(value: ArrayLike, digits: int, fixed: bool) -> list[str]:
    return [_text(each, digits, fixed) for each in np.ravel(value).tolist()]


def _read(texts: list[str], like: ArrayLike) -> Any:
    numbers = [float(text.replace("−", "-").replace(",", "")) for text in texts]
    return np.reshape(numbers, np.shape(like))


def _printed(texts: list[str], like: ArrayLike) -> Printed:
    listed = ", ".join(text.replace(",", "") for text in texts)
    return Printed(f"({listed})" if np.ndim(like) else texts[0])


def _operand(value: ArrayLike, digits: int, spare: int, fixed: bool) -> list[str]:
    """Whole numbers stay whole, and a number that is exact as it stands gets no spare zeros."""
    if np.issubdtype(np.asarray(value).dtype, np.integer):
        return _texts(value, 0, True)
    for shown in range(digits, digits + spare + 1):
        texts = _texts(value, shown, fixed)
        if np.allclose(_read(texts, value), value, rtol=1e-13, atol=0):
            break
    return texts


def worked(
    rule: Callable[..., ArrayLike], *operands: ArrayLike, digits: int = 3, fixed: bool = False
) -> Working:
    """`rule(*operands)` to so many significant digits, or with `fixed` so many decimals.

    The result is the true one, rounded. The operands get the fewest digits with which the rule,
    worked on them as they are printed, gives that same result. Give an exact count as an int.
    """
    with np.errstate(all="ignore"):
        truth = rule(*map(np.asarray, operands))
        finite = all(np.isfinite(each).all() for each in (*operands, truth))
        # A result that lies half-way between two roundings is given one more digit.
        for shown, spare in product(
            (digits, digits + 1), range(_SPARE_DIGITS + 1) if finite else ()
        ):
            texts, result = (
                [_operand(each, digits, spare, fixed) for each in operands],
                _texts(truth, shown, fixed),
            )
            by_hand = np.asarray(rule(*map(_read, texts, operands)))
            nudge = _TIE * 10.0**-shown * (1 if fixed else np.abs(by_hand))
            if all(_texts(by_hand + way * nudge, shown, fixed) == result for way in (-1, 1)):
                return Working(tuple(map(_printed, texts, operands)), "=", _printed(result, truth))
    *rough, total = (_printed(_texts(each, digits, fixed), each) for each in (*operands, truth))
    return Working(tuple(rough), "≈", total)
