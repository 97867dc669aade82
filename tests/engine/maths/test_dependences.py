"""The signs that a perceptron can give to rows of whole numbers, against elimination."""

from fractions import Fraction

import numpy as np
import pytest

from engine.maths.geometry.dependences import dependences, rank_of, separating_weights
from tests.engine.hypotheses.brute_force import dot, solvable


@pytest.mark.parametrize("seed", range(30))
def test_each_labelling_has_weights_or_a_dependence_that_forbids_it(seed):
    rng = np.random.default_rng(seed)
    n, rank, width = rng.integers(1, (7, 5, 6)).tolist()
    small = rng.integers(-2, 3, (n, rank)) @ rng.integers(-2, 3, (rank, width))
    rows = [[x * 10 ** (30 * (j % 2)) for j, x in enumerate(row)] for row in small.tolist()]
    found = dependences(rows)
    assert found.rank == np.linalg.matrix_rank(small)
    assert found.rank == rank_of([list(map(Fraction, row)) for row in rows])
    for mask, possible in enumerate(found.possible()):
        signed = [[x if mask >> i & 1 else -x for x in row] for i, row in enumerate(rows)]
        shares = found.against(mask)
        assert possible == solvable(signed) == (not shares)
        if possible:  # the floats are no help, so whole numbers have to find the weights
            weights = separating_weights(signed, [1] * n, np.ones((n, width)), [1] * width, None)
            assert all(dot(weights, row) > 0 for row in signed)
        else:
            assert min(shares.values()) > 0
            assert not any(sum(w * signed[i][j] for i, w in shares.items()) for j in range(width))
