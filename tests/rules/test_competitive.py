import numpy as np
import pytest
from scipy.cluster.vq import kmeans2, vq

from engine.data.points import make_data
from engine.edits import Act, SetParam
from engine.rules.competitive import TOPIC, formula
from engine.rules.passes import rows_shown
from engine.rules.voronoi import cell_map
from engine.scene import edited, open_example, with_data
from engine.timeline import Timeline, state_at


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


@pytest.mark.parametrize("rows", [1, 7, 1500])
def test_each_pass_shows_every_input_once_however_it_is_sliced(rows):
    order = rows_shown(0, 0, 3 * rows + 2000, rows)
    assert (np.sort(order[: 3 * rows].reshape(3, rows)) == np.arange(rows)).all()
    assert np.array_equal(rows_shown(0, 1000, 900, rows), order[1000:1900])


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


def test_cells_agree_with_scipy():
    weights, xs, ys = run(steps=50).weights, np.linspace(-1, 1, 31), np.linspace(-1, 1, 17)
    places = np.stack(np.meshgrid(xs, ys), axis=-1).reshape(-1, 2)
    assert np.array_equal(cell_map(weights, xs, ys).cells.ravel(), vq(places, weights)[0])


def test_a_unit_can_be_dragged(app):
    app.settle().drag("inputs", "unit 2", (0.9, 0.8))
    assert app.state.weights[1] == pytest.approx((0.9, 0.8), abs=0.01)


def test_a_cluster_painted_during_a_run_draws_a_unit_toward_it(app):
    before = app.settle().go_to(600).state.weights
    app.tool("brush").drag("inputs", (0.8, 0.5), (0.8, 0.9), (0.6, 0.9), (0.6, 0.5))
    assert np.array_equal(app.state.weights, before)
    assert np.abs(app.go_to(1500).state.weights - before).max() > 0.1


def test_a_guessing_class_sees_where_the_units_start_and_not_where_they_go(app):
    app.settle().tab.set_hidden(True)
    assert [each.text for each in app.settle().written()].count("2") == 2
    assert [each.text for each in app.go_to(50).written()].count("2") == 1  # in the network
