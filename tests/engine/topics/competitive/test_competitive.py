import numpy as np
import pytest
from scipy.cluster.vq import kmeans2, vq

from engine.core.edits import Act, SetParam
from engine.core.points import make_data
from engine.maths.geometry.half_plane import area
from engine.maths.passes import rows_shown
from engine.scenes.frame import results
from engine.scenes.scene import edited, open_example, with_data
from engine.scenes.timeline import Timeline
from engine.topics.competitive import rule
from engine.topics.competitive.topic import TOPIC
from engine.topics.competitive.voronoi import outlines
from engine.topics.competitive.words import formula
from tests.endings import state_at
from tests.seeing import numbers_in, sums_in


def run(example="", steps=8000, seed=0, **params):
    scene = edited(
        open_example("competitive", example, seed), [SetParam(*each) for each in params.items()]
    )
    return state_at(scene.at(steps))


def test_only_the_nearest_unit_moves_and_by_the_rule():
    before, after = run(steps=0), run(steps=1)
    winner = vq(after.x[None], before.weights)[0][0]
    expected = before.weights.copy()
    expected[winner] += 0.2 * (after.x - expected[winner])
    np.testing.assert_allclose(after.weights, expected)


def test_the_run_takes_the_steps_of_the_rule():
    state = run("jitter", 0)
    weights, inputs = state.weights, state.data.values
    for x in inputs[rows_shown(0, 0, 500, len(inputs))]:
        weights = rule.learn(weights, x, state.params.rate)
    np.testing.assert_allclose(run("jitter", 500).weights, weights)


def test_with_a_falling_rate_units_end_where_k_means_does_in_the_data_s_own_units():
    rng = np.random.default_rng(1)
    points = np.vstack(
        [rng.normal((2, 55), (0.3, 6), (100, 2)), rng.normal((4.3, 80), (0.4, 6), (170, 2))]
    )
    scene = with_data(
        edited(open_example("competitive"), [SetParam("units", 2)]), make_data(points)
    )
    state = state_at(scene.at(TOPIC.usual_steps(scene.setup)))
    means, _ = kmeans2(points, state.weights, minit="matrix")
    np.testing.assert_allclose(state.weights, means, rtol=1e-3)
    np.testing.assert_allclose(state.cells.means, means)
    assert state.cells.distortion == pytest.approx((vq(points, state.weights)[1] ** 2).mean())


def test_the_first_example_finds_its_clusters_for_nearly_every_seed():
    assert sum(run(steps=300, seed=seed).cells.distortion < 0.05 for seed in range(50)) >= 49


def test_a_far_unit_never_wins_until_there_is_a_conscience():
    assert min(run("dead-unit", 1000).wins) == 0
    assert run("dead-unit", 1000, conscience=True).cells.distortion < 0.05
    remarks = (formula(run("dead-unit", n, conscience=True)).remark for n in range(20, 80))
    assert any("conscience" in remark for remark in remarks)


@pytest.mark.parametrize("units", [6, 8, 10])
def test_a_conscience_leaves_no_unit_idle_in_the_empty_middle(units):
    assert not any(run("", 2000, seed, units=units, conscience=True).idle for seed in range(6))


def test_a_conscience_rescues_a_unit_that_was_stranded_late_in_a_run():
    scene = edited(open_example("competitive"), [SetParam("conscience", True)]).at(5000)
    scene = edited(scene, [Act("move", (2, 2.0, 2.0))])
    assert state_at(scene).idle == 1
    assert state_at(scene.at(5400)).cells.distortion < 0.05


def test_a_constant_rate_jitters():
    def jitter(example):
        trail = (
            Timeline().seek(open_example("competitive", example).at(500)).moment.history["weights"]
        )
        return trail.mean[-100:].std(axis=0).mean()

    assert jitter("jitter") > 2 * jitter("clusters")


def test_on_the_unit_circle_the_largest_product_wins():
    state = run("unit-circle", 200)
    np.testing.assert_allclose(np.hypot(*state.weights.T), 1)
    largest = (state.data.values @ state.weights.T).argmax(axis=1)
    assert np.array_equal(state.cells.sizes, np.bincount(largest))
    assert state.winner == (run("unit-circle", 199).weights @ state.x).argmax()


@pytest.mark.parametrize("units", [1, 3, 10])
def test_cells_tile_the_rectangle_and_agree_with_scipy(units):
    weights = np.random.default_rng(units).uniform(-1, 1, (units, 2))
    cells = outlines(weights, (-2, 1), (-1, 1))
    assert sum(map(area, cells)) == pytest.approx(6)
    for unit, corners in enumerate(cells):
        just_inside = 0.999 * np.array(corners) + 0.001 * np.mean(corners, axis=0)
        assert set(vq(just_inside, weights)[0]) == {unit}


def test_a_unit_behind_an_equal_one_or_far_outside_has_no_cell():
    cells = outlines(np.array([(0.0, 0), (0, 0), (9, 9)]), (-1, 1), (-1, 1))
    assert [area(each) for each in cells] == [4, 0, 0]


def test_on_the_unit_circle_the_gap_is_to_the_mean_at_length_one_and_it_closes():
    for steps in (5, 8010):
        state = run("unit-circle", steps)
        points, winners = state.data.values, vq(state.data.values, state.weights)[0]
        sums = np.array([points[winners == unit].sum(axis=0) for unit in range(3)])
        gaps = np.hypot(*(sums / np.hypot(*sums.T)[:, None] - state.weights).T)
        assert results(TOPIC, state)["gap_to_means"] == pytest.approx(gaps.max())
    assert gaps.max() < 1e-3


def test_the_dead_unit_is_idle_from_the_first_step_on_every_seed():
    for seed in range(20):
        for steps in (1, 3, 240):
            state = run("dead-unit", steps, seed)
            assert (state.wins[2], state.cells.sizes[2]) == (0, 0)
            assert "a dead unit" in TOPIC.headline(state)


def test_the_strip_tells_the_input_then_the_winner_then_its_move():
    scene = open_example("competitive")
    old, shown, picked, whole = (state_at(scene.at(*each)) for each in [(4,), (5, 0), (5, 1), (5,)])
    x, winner = whole.x, vq(whole.x[None], old.weights)[0][0]
    w, moved = old.weights[winner], (whole.weights - old.weights)[winner]
    first, second, third = map(formula, (shown, picked, whole))
    assert first.numbers == second.numbers == ""
    assert numbers_in(first.remark) == pytest.approx(x, rel=0.005)
    assert numbers_in(second.remark) == pytest.approx([winner + 1, *x, *w, *x - w], rel=0.05)
    assert numbers_in(third.numbers)[1:] == pytest.approx([*x - w, *moved], rel=0.05)
    assert (sums_in(second), sums_in(third)) == ([True], [True, True])
    assert (sum(shown.wins), sum(picked.wins)) == (4, 5)


def test_the_traced_distortion_of_a_long_file_sees_rows_that_alternate():
    points = np.tile([(0.0, 0.0), (0.0, 0.0), (0.0, 0.0), (4.0, 0.0)], (400, 1))
    scene = edited(
        with_data(open_example("competitive"), make_data(points)), [SetParam("units", 1)]
    )
    moment = Timeline().seek(scene.at(1000)).moment
    assert moment.history["distortion"].mean[-1] == pytest.approx(points[:, 0].var(), rel=0.2)


def test_a_conscience_earns_its_challenge_only_by_running_and_strands_no_unit():
    stranded, busy = TOPIC.challenges
    six = edited(open_example("competitive"), [SetParam("units", 6)]).at(1000)
    six = edited(six, [SetParam("conscience", True)])
    assert not state_at(six).idle
    assert (busy.met(state_at(six)), busy.met(state_at(six.at(1300)))) == (False, True)
    far = edited(six, [Act("move", (0, 50.0, 50.0))])
    assert state_at(far.at(1300)).wins[0] == 0 < state_at(far.at(20_000)).wins[0]
    assert not stranded.met(state_at(far.at(1300)))


@pytest.mark.parametrize(("example", "why"), [("", "is nearest"), ("unit-circle", "largest w·x")])
def test_the_largest_product_is_said_to_win_only_among_weights_of_length_one(example, why):
    assert why in formula(state_at(open_example("competitive", example).at(3, 1))).remark
