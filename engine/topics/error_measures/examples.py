"""The examples, and the challenges that start from them."""

import numpy as np

from engine.core.arrays import Vector
from engine.core.edits import SetParam
from engine.core.language import _
from engine.core.points import Data, make_data
from engine.core.topic import Challenge, Example
from engine.topics.error_measures.noisy_target import GRID, Costs, risk, sharpened
from engine.topics.error_measures.run import CHANCE, DENSITY, Params, State, redrawn


def _target(chances: Vector) -> Data:
    density = 0.2 + 0.25 * np.sin(np.pi * GRID) ** 2
    return make_data(np.column_stack([chances, density]), columns=("P(+1|x)", "P(x)"))


# The odds of +1 are (x / (1 − x))³, so every ratio of costs breaks even somewhere.
_RISING = sharpened(GRID, 3)
_FINGERPRINTS = _target(_RISING)
_SHOP = Costs(false_accept=1, false_reject=10)
_SHOPS_BEST = round(risk(_RISING, _FINGERPRINTS.values[:, DENSITY], _SHOP).best, 3)
_VAULT = Costs(false_accept=1000, false_reject=1)


def _near_best(state: State) -> bool:
    moved = state.params.threshold != Params.threshold
    return moved and state.out_of_sample <= 1.02 * state.risk.least


EXAMPLES = (
    Example(
        "fingerprints", _("A fingerprint reader"), data=lambda rng: _FINGERPRINTS, hides=("costs",)
    ),
    Example(
        "shop",
        _("The costs of a shop"),
        {"false_reject_cost": _SHOP.false_reject, "threshold": _SHOPS_BEST},
        lambda rng: _FINGERPRINTS,
        shows=("errors",),
    ),
    Example(
        "vault",
        _("The costs of a vault"),
        {"false_accept_cost": _VAULT.false_accept, "threshold": _SHOPS_BEST},
        lambda rng: _FINGERPRINTS,
        shows=("errors",),
    ),
    Example(
        "large-sample",
        _("A large sample"),
        {"samples": 1000},
        lambda rng: _FINGERPRINTS,
        shows=("errors",),
    ),
    Example(
        "no-threshold",
        _("No threshold fits"),
        {"threshold": 0.25},
        lambda rng: _target(sharpened(np.sin(1.5 * np.pi * GRID) ** 2, 1.5)),
        shows=("errors",),
    ),
)
CHALLENGES: tuple[Challenge[State], ...] = (
    Challenge(
        "near-best",
        _("Move h to the best threshold."),
        _near_best,
        (SetParam("threshold", 0.5),),
        given_by=("shop",),
    ),
    Challenge(
        "high-threshold",
        _("Find costs for which the best threshold is 0.7 or more."),
        lambda state: state.risk.best >= 0.7 and state.params.costs.break_even > 0.5,
        (SetParam("false_accept_cost", 20),),
        given_by=("vault",),
    ),
    Challenge(
        "high-floor",
        _("With both costs at 1, raise the noise floor above 0.4."),
        lambda state: state.params.costs == (1, 1) and state.risk.floor > 0.4,
        (redrawn(_FINGERPRINTS, CHANCE, np.full(len(GRID), 0.5)),),
    ),
)
