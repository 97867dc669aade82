"""The examples, and the challenges that start from them."""

import numpy as np

from engine.core.edits import Act, SetParam
from engine.core.language import _
from engine.core.points import Data, make_data
from engine.core.topic import Challenge, Example
from engine.maths import samples
from engine.topics.nearest_neighbours.run import State
from engine.topics.nearest_neighbours.sources import CLOUDS, OVERLAP


def _outlier(rng: np.random.Generator) -> Data:
    """Two loose grids, so that the stray point always has room for its island."""
    grid = np.mgrid[0.3:1.2:3j, -0.75:0.75:4j].reshape(2, -1).T
    points = np.vstack([grid * (-1, 1), grid]) + rng.uniform(-0.06, 0.06, (24, 2))
    points = np.vstack([points.round(3), (-0.98, 0.0)])
    return make_data(points, [0] * 12 + [1] * 13, bounds=[(-1.4, 1.4), (-1.0, 1.0)])


def _unequal(rng: np.random.Generator) -> Data:
    points = np.vstack([rng.normal((-0.5, 0), 0.28, (28, 2)), rng.normal((0.7, 0), 0.2, (12, 2))])
    return make_data(points.round(3), [0] * 28 + [1] * 12, bounds=[(-1.4, 1.4), (-1.0, 1.0)])


def _ten(rng: np.random.Generator) -> Data:
    centres = [(across + 0.5 * up, 1.3 * up) for up in (0, 1) for across in range(5)]
    return samples.blobs(rng, centres, 12, 0.3)


def _penguins(second: str) -> Data:
    return samples.shipped("penguins", ["bill length (mm)", second], "species")


def _at_the_best_k(state: State) -> bool:
    errors, enough = state.errors, state.all_stored and state.stored > 10
    return enough and bool(state.leave_one_out_errors == errors.min() < errors.max())


EXAMPLES = (
    Example(
        "clouds",
        _("Two clouds"),
        data=CLOUDS.draw,
        edits=(Act("probe", (0.95, 1.9)),),
        from_start=True,
    ),
    Example(
        "outlier",
        _("One outlier, with k = 1"),
        {"k": 1},
        _outlier,
        (Act("probe", (-0.88, 0.06)),),
        shows=("vote",),
    ),
    Example("majority", _("k = N: the majority wins"), {"k": 40}, _unequal),
    Example("cover-hart", _("The Cover–Hart bound"), {"k": 1}, OVERLAP.draw, shows=("vote",)),
    Example("penguins", _("Penguins"), {"k": 5}, lambda rng: _penguins("bill depth (mm)")),
    Example(
        "scales", _("Columns of unequal scale"), {"k": 5}, lambda rng: _penguins("body mass (g)")
    ),
    Example("spirals", _("Two spirals"), {"k": 1}, samples.spirals),
    Example("ten-classes", _("Ten classes"), {"k": 5}, _ten),
)
CHALLENGES: tuple[Challenge[State], ...] = (
    Challenge(
        "best-k",
        _("Find the k with the fewest leave-one-out errors."),
        _at_the_best_k,
        (SetParam("k", 3),),
        "outlier",
        given_by=("spirals",),
    ),
    Challenge(
        "one-class-wins",
        _("Raise k until one class wins everywhere."),
        lambda state: state.one_class_wins,
        (SetParam("k", 80),),
        given_by=("majority",),
    ),
    Challenge(
        "standardise",
        _("Make grams and millimetres count equally in the distance."),
        lambda state: state.lopsided and state.params.standardise,
        (SetParam("standardise", True),),
        "scales",
    ),
)
