"""A hypothesis set that the user types, in the inputs x, y and z and any other letters.

It is a perceptron, and so exact, if it is linear in its parameters with rational features.
Otherwise its witnesses are searched for, and its count is a lower bound.
"""

import math
import random
from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache, partial

import numpy as np

from engine.core.arrays import Bools, Matrix
from engine.core.errors import InputError
from engine.core.language import _, ngettext
from engine.core.text import num, vector
from engine.formulas import linear
from engine.formulas.reading import read
from engine.formulas.tree import FormulaError, Node, written
from engine.hypotheses import features, parameter_search
from engine.hypotheses.base import Group, HypothesisSet, Labelled, Proof, Sample, Witness, marked
from engine.hypotheses.shapes import inner
from engine.hypotheses.theory import Theory, like_cover, like_sauer
from engine.hypotheses.typed_shape import INPUTS, Formula, Typed
from engine.maths.geometry.decimals import on_grid
from engine.maths.geometry.dependences import (
    Dependences,
    Rows,
    dependences,
    in_whole_numbers,
    rank_of,
)
from engine.maths.labellings import mask_of, table_of

USUAL_FORMULA = "a*x^2 + b*y + c"
MOST_PARAMETERS = 12
_MOST_BITS = 2000  # in a feature; the determinants have a dozen times as many


def _shortest(witness: Typed, given: Labelled) -> Typed:
    """With as few digits as still make the labelling, so that a student can check it by hand."""
    floats = witness.settings.values()
    for digits in (2, 3, 5):
        short = tuple(Fraction(Decimal(f"{value:.{digits}g}")) for value in floats)
        if _makes(rounded := witness._replace(values=short), given):
            return rounded
    return witness


def _makes(witness: Typed, given: Labelled) -> bool:
    formula = witness.formula
    if formula.is_linear:
        weights = in_whole_numbers([*witness.values, Fraction(1)])
        rows = zip(given.sample.kept(_rows, formula), given.signs, strict=True)
        return all(inner(weights, row) * sign > 0 for row, sign in rows)
    values, inputs = np.array([witness.values], dtype=float), given.sample.kept(_inputs)
    signs = parameter_search.sure_signs(formula.tree, formula.parameters, values, inputs)
    return bool(signs[0].tolist() == given.signs)


def _fractions(sample: Sample, formula: Formula) -> list[tuple[Fraction, ...]]:
    return [formula.features(point, sample.unit) for point in sample.points]


def _rows(sample: Sample, formula: Formula) -> Rows:
    return [in_whole_numbers(row) for row in sample.kept(_fractions, formula)]


def _dependences(sample: Sample, formula: Formula) -> Dependences:
    """The term without a parameter has a weight too, which must be positive."""
    return dependences(features.with_forced(sample.kept(_rows, formula), 1))


def _in_like_units(sample: Sample, formula: Formula) -> features.Features:
    rows = sample.kept(_fractions, formula)
    scales = [max(map(abs, column)) or Fraction(1) for column in zip(*rows, strict=True)]
    floats = np.array([[x / s for x, s in zip(row, scales, strict=True)] for row in rows], float)
    return features.features_of(sample.kept(_rows, formula), floats, scales, forced=2)


def _exact_witness(formula: Formula, given: Labelled) -> Witness:
    sample = given.sample
    if not len(sample):
        return Typed(formula, (Fraction(1),) * len(formula.parameters), sample.unit)
    *weights, fixed = features.weights_for(given, _in_like_units, formula)
    if not any(row[-1] for row in sample.kept(_rows, formula)):  # then any multiple will do
        fixed = max(map(abs, weights))
    return _shortest(Typed(formula, tuple(Fraction(w, fixed) for w in weights), sample.unit), given)


def _exact_proof(formula: Formula, given: Labelled) -> Proof | None:
    found = given.sample.kept(_dependences, formula)
    proof = features.dependence(found, given, features.SUMS_AGREE, _("these already fail"), marked)
    if proof is None:
        return None
    rows = dict(zip(given.sample.points, given.sample.kept(_fractions, formula), strict=True))
    culprits = [rows[point] for point in proof.positive + proof.negative]
    scales = (math.lcm(*(each.denominator for each in row)) for row in culprits)
    proof = proof._replace(
        weights=tuple(w * by for w, by in zip(proof.weights, scales, strict=True))
    )
    if len(culprits) == 1 and not any(culprits[0]):
        reason = _("the formula is 0 at {everyone} for all parameters, so it is on every boundary.")
        return proof._replace(reason=reason, clash=_("on every boundary"))
    if len(culprits) == 1:
        reason = _("no parameter changes the formula at {everyone}, where it has the other sign.")
        return proof._replace(reason=reason, clash=_("its sign is fixed"))
    if not (proof.positive and proof.negative) or any(row[-1] for row in culprits):
        reason = _(
            "in a weighted sum of label × formula over {everyone} the parameters cancel, and what"
            " is left is not positive."
        )
        return proof._replace(reason=reason)
    return proof


def _exact_theory(formula: Formula) -> Theory:
    """Features that are independent as functions are so at almost any points, and then Cover's
    count holds. At random points of 60 bits, the chance of missing that is under 10⁻¹²."""
    rng, rows = random.Random(0), []
    for _point in range(len(formula.parameters) + 1):
        rows.append(formula.features([Fraction(rng.getrandbits(60) + 1) for _name in INPUTS]))
    weights = rank_of([row[:-1] for row in rows])
    if rank_of(rows) == weights:
        return like_cover(weights)
    return like_sauer(weights, like_cover(weights).reason)


def _inputs(sample: Sample) -> Matrix:
    rows = [[x * sample.unit for x in point] for point in sample.points]
    return np.array(rows, dtype=float).reshape(len(sample), -1 if rows else len(INPUTS))


@lru_cache(maxsize=2 * parameter_search.MOST_ROUNDS)  # so that a new labelling costs no new search
def _search(
    formula: Formula, inputs: tuple[tuple[float, ...], ...], rounds: int
) -> parameter_search.Found:
    before = _search(formula, inputs, rounds - 1) if rounds > 1 else None
    return parameter_search.further(
        formula.tree, formula.parameters, np.array(inputs), before, rounds
    )


def _found(sample: Sample, formula: Formula, rounds: int) -> parameter_search.Found:
    return _search(formula, tuple(map(tuple, sample.kept(_inputs).tolist())), rounds)


def _found_witness(formula: Formula, rounds: int, given: Labelled) -> Witness:
    found = given.sample.kept(_found, formula, rounds)
    values = found.values[np.searchsorted(found.masks, given.mask)].tolist()
    return _shortest(Typed(formula, tuple(map(Fraction, values)), given.sample.unit), given)


def _undefined(node: Node, point: Sequence[float], dimension: int) -> FormulaError:
    if dimension == 1:
        return FormulaError(node.place, _("it is undefined at x = {x}.").format(x=num(point[0])))
    said = _("it is undefined at the point {point}.")
    return FormulaError(node.place, said.format(point=vector(point[:dimension])))


def _check(formula: Formula, values: Matrix) -> None:
    if values.shape[1] < formula.dimension and formula.dimension == len(INPUTS):
        place = next(node.place for node in formula.tree.walk() if node.text == INPUTS[-1])
        said = _("these points have no z. Press “Dimension +”, or give three columns.")
        raise FormulaError(place, said)
    padded = np.hstack([values[:, : len(INPUTS)], np.zeros((len(values), len(INPUTS)))])
    inputs = padded[:, : formula.dimension]
    if not formula.is_linear:
        if stuck := parameter_search.never_defined(formula.tree, formula.parameters, inputs):
            raise _undefined(stuck[0], inputs[stuck[1]], formula.dimension)
        return
    grid = on_grid(inputs)
    for point, shown in zip(grid.points, inputs.tolist(), strict=True):
        try:
            row = in_whole_numbers(formula.features(point, grid.unit))
        except ZeroDivisionError as error:
            raise _undefined(error.args[0], shown, formula.dimension) from None
        if max(map(abs, row)).bit_length() > _MOST_BITS:
            said = _("The formula's terms have too many digits to be exact. Use lower powers.")
            raise InputError(said)


@lru_cache(maxsize=32)
def formula_of(text: str) -> Formula:
    """Raises FormulaError unless the text is a hypothesis set."""
    tree = read(text)
    while tree.op in ("sign", "sgn", "tanh", "sinh", "arctan"):  # none of these changes a sign
        tree = tree.args[0]
    formula, names = Formula(tree), [node for node in tree.walk() if node.op == "name"]
    if not formula.parameters:
        said = _("it has no parameter, so it is one hypothesis. Add a letter, as in x > a.")
        raise FormulaError(len(text), said)
    lookalikes = [node for node in names if node.text[0].lower() in INPUTS]
    if lookalikes and not any(node.text in INPUTS for node in names):
        said = _("{name} would be a parameter. The inputs are called x, y and z.")
        raise FormulaError(lookalikes[0].place, said.format(name=lookalikes[0].text))
    if len(formula.parameters) > MOST_PARAMETERS:
        said = ngettext(
            "it may have at most {n} parameter.",
            "it may have at most {n} parameters.",
            MOST_PARAMETERS,
        )
        raise FormulaError(names[-1].place, said.format(n=MOST_PARAMETERS))
    return formula


@lru_cache(maxsize=128)
def typed(text: str, rounds: int = 1) -> HypothesisSet:
    formula = formula_of(text)
    common = partial(
        HypothesisSet,
        name="formula",
        label=_("Type a formula…"),
        short_label=_("Your formula"),
        group=Group.TYPED,
        sketch=(np.array([(x, 0.7 * np.sin(2 * np.pi * x)) for x in np.linspace(-1, 1, 33)]),),
        member=_("your formula"),
        shown=_("The formula makes the labelling, with the parameters on the sliders."),
        check=partial(_check, formula),
        dimension=formula.dimension,
        stretchable=False,
        reading=written(formula.tree),
    )
    if not formula.is_linear:

        def found(sample: Sample) -> Bools:
            return table_of(sample.kept(_found, formula, rounds).masks, len(sample))

        return common(
            theory=Theory(None, _("No theorem here limits this formula."), known=False),
            possible=found,
            witness=partial(_found_witness, formula, rounds),
            searched_further=partial(typed, text, rounds + 1),
        )
    try:
        theory = _exact_theory(formula)
    except ZeroDivisionError as error:
        raise linear.divides_by_zero(error) from None
    return common(
        theory=theory,
        possible=lambda sample: features.possible_by(
            sample.kept(_dependences, formula), len(sample)
        ),
        witness=partial(_exact_witness, formula),
        proof=partial(_exact_proof, formula),
        on_every_boundary=lambda sample: mask_of(
            not any(row) for row in sample.kept(_rows, formula)
        ),
    )
