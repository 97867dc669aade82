from itertools import permutations, product

import numpy as np
import pytest
from scipy.optimize import linprog

from engine.core.edits import Act, SetParam
from engine.hypotheses.sets import SETS
from engine.maths.dichotomies import cover, sauer
from engine.scenes.frame import results
from engine.scenes.scene import edited, open_example
from engine.topics.growth_function.placements import STARTS, arranged
from engine.topics.growth_function.topic import TOPIC
from engine.topics.growth_function.words import formula, headline
from tests.arithmetic import equations
from tests.endings import state_at

KNOWN = {
    "rays": ([2, 3, 4, 5, 6, 7, 8], 2),
    "intervals": ([2, 4, 7, 11, 16, 22, 29], 3),
    "convex-sets": ([2, 4, 8, 16, 32, 64, 128], None),
    "lines": ([2, 4, 8, 14, 22, 32, 44], 4),
    "lines-through-origin": ([2, 4, 6, 8, 10, 12, 14], 3),
    "two-intervals": ([2, 4, 8, 16, 31, 57, 99], 5),
    "discs": ([2, 4, 8, 15, 26, 42, 64], 4),
    "rectangles": ([2, 4, 8, 16, 28, 49, 77], 5),
}


def searched(seed=0, **params):
    scene = open_example("growth-function", "", seed)
    scene = edited(scene, [SetParam(*each) for each in params.items()])
    return state_at(scene.at(TOPIC.usual_steps(scene.setup)))


@pytest.mark.parametrize("hypotheses", KNOWN)
def test_the_search_reaches_the_known_counts(hypotheses):
    counts, k = KNOWN[hypotheses]
    for n, most in enumerate(counts, 1):
        state = searched(n, hypotheses=hypotheses, points=n, arrangement=list(STARTS)[n % 3])
        found = results(TOPIC, state)
        assert found["best_found"] == most == SETS[hypotheses].dichotomies(state.points)
        assert found["growth"] == (None if hypotheses == "rectangles" and n > 4 else most)
        assert (found["break_point"], found["vc_dimension"]) == (k, k and k - 1)
        assert state.stopped


@pytest.mark.parametrize("hypotheses", KNOWN)
def test_no_arrangement_beats_the_formula_nor_the_formula_its_polynomial(hypotheses):
    rng, k = np.random.default_rng(0), SETS[hypotheses].theory.break_point
    for n in range(1, 13):
        bound = sauer(n, k - 1 if k else n)
        most = SETS[hypotheses].theory.growth(n) or bound
        assert SETS[hypotheses].dichotomies(rng.normal(size=(n, 2))) <= most <= bound
        assert (most < 2**n) == (k is not None and n >= k)


def test_no_order_of_five_or_six_points_gives_rectangles_more_than_the_search_finds():
    for n in (5, 6):
        orders = (np.column_stack([range(n), ys]) for ys in permutations(range(n)))
        most = max(SETS["rectangles"].dichotomies(points) for points in orders)
        assert most == KNOWN["rectangles"][0][n - 1]


@pytest.mark.parametrize(("hypotheses", "runs"), [("intervals", 1), ("two-intervals", 2)])
def test_play_makes_each_labelling_with_so_many_runs_once(hypotheses, runs):
    scene = edited(open_example("growth-function"), [SetParam("hypotheses", hypotheses)])
    state = state_at(scene)
    seen = [tuple(state.inside)]
    while not state.stopped:
        state, _ = TOPIC.advance(state, 1)
        seen.append(tuple(state.inside))
    labellings = product((0, 1), repeat=6)
    assert sorted(seen) == [each for each in labellings if (np.diff((0, *each)) > 0).sum() <= runs]


def test_the_walk_follows_the_search_unless_it_would_be_too_long():
    state = searched(hypotheses="two-intervals", points=10, arrangement="grid")
    assert (len(state.made), state.stopped) == (386, "every dichotomy is made")
    state = searched(hypotheses="two-intervals", points=11)
    assert state.step == 0
    assert "too many" in formula(state).remark


def test_only_a_proved_count_is_called_the_maximum():
    assert "maximum" in headline(searched())
    assert "maximum" not in headline(searched(hypotheses="rectangles"))


def test_covers_formula_counts_the_planes_through_six_points():
    inputs = np.column_stack([np.ones(6), np.random.default_rng(0).normal(size=(6, 3))])
    solved = (
        linprog(np.zeros(4), -np.array(signs)[:, None] * inputs, -np.ones(6), bounds=(None, None))
        for signs in product((-1, 1), repeat=6)
    )
    assert sum(each.success for each in solved) == cover(6, 3) == 52


def test_the_poor_starts_are_exactly_in_a_row_and_on_a_circle():
    for n in range(1, 21):
        assert SETS["lines"].dichotomies(arranged("row", n)) == 2 * n
        assert SETS["discs"].dichotomies(arranged("circle", n)) == n * n - n + 2
        assert all(SETS["lines-through-origin"].dichotomies(arranged(each, n)) for each in STARTS)


def test_a_move_that_names_no_point_or_gap_changes_nothing():
    scene = open_example("growth-function", "rays")
    moves = [Act("move", (5, index, 0, 0)) for index in (-1, 5, 0.5, np.nan)]
    moves += [Act("end", args) for args in ((1, 1, 0), (1, 0, 6), (2, 0, 0), (np.nan, 0, 0))]
    before, after = state_at(scene), state_at(edited(scene, moves))
    assert (after.points.tolist(), after.ends) == (before.points.tolist(), before.ends)


@pytest.mark.parametrize("seed", range(5))
def test_points_that_beat_the_circle_are_seen_to_have_left_it(seed):
    state = state_at(open_example("growth-function", "discs", seed).at(50))
    assert state.dichotomies == 42
    assert (np.hypot(*state.points.T) < 0.8).sum() >= 3


def test_the_perceptron_of_d_inputs_has_readouts_of_its_own():
    found = results(TOPIC, searched(inputs=10, points=13))
    assert (found["hypotheses"], found["break_point"], found["vc_dimension"]) == ("lines", 4, 3)
    assert (found["perceptron_break_point"], found["perceptron_vc_dimension"]) == (12, 11)
    assert found["perceptron_growth"] == 2**13 - 2 * (12 + 1)
    assert (cover(11, 10), cover(12, 10)) == (2**11, 2**12 - 2)


@pytest.mark.parametrize("hypotheses", sorted(set(KNOWN) - {"rectangles"}))
def test_the_strip_works_the_formula_out_for_this_n(hypotheses):
    for n in range(1, 21):
        edits = [SetParam("hypotheses", hypotheses), SetParam("points", n)]
        edits.append(SetParam("arrangement", "grid"))  # the opening row leaves the answer open
        strip = formula(state_at(edited(open_example("growth-function"), edits)))
        assert [each.holds for each in equations(*strip)] == [True]


def test_dichotomies_that_play_made_are_not_credited_to_the_hand():
    scene = edited(open_example("growth-function", "rays").at(2), [Act("end", (1, 0, 0))])
    assert "You have" not in formula(state_at(scene)).remark
