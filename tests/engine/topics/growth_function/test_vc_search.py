"""The search for the VC dimension, the new sets' growth, and a student's guess."""

import pytest

from engine.core.edits import SetParam
from engine.core.errors import InputError
from engine.hypotheses.sets import SETS
from engine.scenes.frame import results
from engine.scenes.scene import edited, open_example
from engine.topics.growth_function import guessing
from engine.topics.growth_function.topic import TOPIC
from engine.topics.growth_function.words import findings
from tests.endings import ending, final_state, state_at

PUBLISHED = {
    "lines": 3,
    "lines-through-origin": 2,
    "conics": 6,
    "rays": 1,
    "intervals": 2,
    "two-intervals": 4,
    "interval-unions": 6,
    "polynomials": 4,
    "rectangles": 4,
    "discs": 3,
    "stumps": 3,
    "squares": 3,
    "rotated-rectangles": 7,
    "triangles": 7,
    "polygons": 7,
    "centred-discs": 1,
    "rings": 2,
    "planes": 4,
    "boxes": 6,
    "balls": 4,
    "formula": 3,
}


def scene_with(seed=0, **params):
    return edited(open_example("growth-function", "", seed), [SetParam(*p) for p in params.items()])


def sought(seed=0, **params):
    return final_state(scene_with(seed, goal="vc-dimension", **params))


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize(("name", "d"), PUBLISHED.items())
def test_the_search_shatters_as_many_points_as_the_published_vc_dimension(name, d, seed):
    state = sought(seed, hypotheses=name)
    assert TOPIC.headline(state) == f"The VC dimension is {d}"
    assert state.params.set.dichotomies(state.home.real(state.shattered_points)) == 2**d
    assert [claim for claim, _ in findings(state)] == [
        f"Shown: at least {d}",
        f"By a theorem: at most {d}",
    ]


def test_what_was_only_not_found_is_kept_apart_from_what_is_proved():
    state = sought(combine="and")
    found = results(TOPIC, state)
    assert (found["vc_at_least"], found["vc_known"], found["vc_dimension"]) == (5, False, None)
    assert findings(state)[2][0].startswith("Not found: 6")
    assert "62 of 64" in findings(state)[2][1]


def test_a_sine_is_never_given_an_upper_limit():
    state = sought(hypotheses="formula", formula="sin(a*x)")
    assert len(state.shattered_points) >= 6
    assert findings(state)[1][0] == "No upper limit is known"


def test_convex_sets_go_on_until_the_search_ends_and_a_theorem_says_infinite():
    state = sought(hypotheses="convex-sets")
    assert "infinite" in TOPIC.headline(state)
    assert len(state.shattered_points) >= 10


@pytest.mark.parametrize(
    ("formula", "d"), [("a*log(x) + b", 2), ("(x-a)^2 + (y-b)^2 < 25", 3), ("a/x + b/y", 2)]
)
def test_a_formula_is_searched_where_it_is_defined_and_at_its_own_scale(formula, d):
    assert len(sought(hypotheses="formula", formula=formula).shattered_points) == d


def test_a_formula_that_is_defined_nowhere_is_refused():
    with pytest.raises(InputError, match="undefined"):
        scene_with(hypotheses="formula", formula="a*sqrt(-1 - x^2)")


@pytest.mark.parametrize(
    ("params", "most"),
    [
        ({"hypotheses": "triangles", "points": 7}, 128),
        ({"hypotheses": "stumps", "points": 6}, 22),
        ({"hypotheses": "planes", "inputs": 4, "points": 8}, 198),
        ({"hypotheses": "boxes", "inputs": 3, "points": 6}, 64),
        ({"hypotheses": "rays", "both_signs": True, "points": 7}, 14),
        ({"hypotheses": "intervals", "both_signs": True, "points": 7}, 44),
        ({"hypotheses": "formula", "formula": "y > a*x + b", "points": 6}, 22),
    ],
)
def test_the_search_reaches_the_growth_function(params, most):
    found = ending(scene_with(**params))
    assert found["best_found"] == found["growth"] == most
    assert found["vc_at_least"] == found["vc_dimension"]


def test_past_what_can_be_counted_the_formulas_go_on():
    found = ending(scene_with(hypotheses="planes", inputs=18, points=20))
    assert (found["growth"], found["vc_dimension"], found["best_found"]) == (2**20 - 2, 19, None)


def test_another_dimension_starts_the_search_again_at_any_step():
    scene = edited(scene_with(hypotheses="balls").at(2), [SetParam("inputs", 5)])
    assert state_at(scene).points.shape == (6, 5)


@pytest.mark.parametrize(
    ("name", "guess", "stands", "words"),
    [
        ("intervals", "C(N+1, 2) + 1", True, "is the growth function"),
        ("lines", "n² − n + 2", True, "is the growth function"),
        ("lines", "2N", False, "At N = 3 your guess is 6, but 8 dichotomies were found"),
        ("lines", "2^N", False, "At N = 4 your guess is 16, above the polynomial bound of 15"),
        ("lines", "3^N", False, "At N = 1 your guess is 3, but there are only 2 labellings"),
        ("lines", "(N^3 + 5N)/6 + 1", False, "is 15, but the growth function is 14"),
        ("lines", "2/(N-1)", False, "undefined at N = 1"),
        ("triangles", "min(2^N, 254)", None, "Nothing found up to N = 8 refutes"),
    ],
)
def test_a_guess_is_held_against_the_counts_found_and_the_bounds(name, guess, stands, words):
    found = guessing.glances(SETS[name], 8)
    verdict = guessing.verdict(SETS[name], guessing.guessed(guess, 8), found)
    assert (verdict[0], words in verdict[1]) == (stands, True), verdict


@pytest.mark.parametrize("guess", ["2x", "N > 3", "N +"])
def test_a_guess_that_is_no_formula_in_n_is_refused(guess):
    with pytest.raises(InputError, match="At character"):
        scene_with(guess=guess)
