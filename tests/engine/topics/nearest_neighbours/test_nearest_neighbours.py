import tracemalloc
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.core.edits import Act, AddRows, RemoveRows, SetLabel, SetParam, SetRow
from engine.core.errors import InputError
from engine.core.points import make_data
from engine.kernels import knn_regions
from engine.maths import samples
from engine.scenes.frame import make_frame, results
from engine.scenes.scene import edited, open_example, with_data, with_seed
from engine.scenes.timeline import Timeline
from engine.topics.nearest_neighbours import memory as neighbour_memory
from engine.topics.nearest_neighbours import regions as neighbour_regions
from engine.topics.nearest_neighbours import rule
from engine.topics.nearest_neighbours.memory import ballot, region_map
from engine.topics.nearest_neighbours.search import Sites, classify, leave_one_out
from engine.topics.nearest_neighbours.sources import CLOUDS, OVERLAP
from engine.topics.nearest_neighbours.topic import TOPIC
from engine.topics.nearest_neighbours.words import formula, headline
from tests.endings import state_at
from tests.engine.topics.nearest_neighbours.slow_neighbours import (
    slow_classes,
    slow_errors,
    slow_regions,
)

ID = "nearest-neighbours"


def storing(points, labels, k, *edits):
    scene = with_data(open_example(ID), make_data(points, labels, classes="ABCDEFGHIJ"))
    return edited(scene, [SetParam("k", k), *edits])


def cloud(seed, count, classes, decimals):
    rng = np.random.default_rng(seed)
    labels = rng.integers(classes, size=count)
    centres = rng.uniform(-1, 1, (classes, 2)) * rng.integers(3)
    return rng.normal(centres[labels], 0.6).round(decimals), labels


def lattice(seed, count, classes, copies):
    """Some crossings of a square grid, each up to so many times."""
    rng = np.random.default_rng(seed)
    crossings = rng.permutation(np.mgrid[-4:5, -4:5].reshape(2, -1).T / 4)[:count]
    points = crossings.repeat(rng.integers(1, copies + 1, count), axis=0)
    return points, rng.integers(classes, size=len(points))


def ring(seed, count, classes, inside):
    """Points that all tie at the origin, round a few of the first class."""
    rng = np.random.default_rng(seed)
    angles = rng.uniform(0, 2 * np.pi, count)
    points = np.column_stack([np.cos(angles), np.sin(angles)])
    points = np.vstack([points, rng.normal(0, 0.1, (inside, 2))])
    return points, np.append(rng.integers(1, classes, size=count), np.zeros(inside, int))


_drawn = (st.integers(0, 999), st.integers(1, 70), st.sampled_from([2, 3, 10]))
clouds = (
    st.builds(cloud, *_drawn, st.integers(0, 3))
    | st.builds(lattice, *_drawn, st.integers(1, 4))
    | st.builds(ring, *_drawn, st.integers(0, 5))
)


@given(clouds, st.integers(1, 16) | st.integers(1, 80), st.sampled_from([0.04, 0.0625]))
def test_regions_equal_brute_force_at_every_pixel_even_on_rounded_data(data, k, pixel):
    xs, ys = np.arange(-40, 41) * pixel, np.arange(-30, 37) * pixel
    assert np.array_equal(knn_regions(*data, k, xs, ys), slow_regions(*data, k, xs, ys))


@pytest.mark.parametrize(("classes", "k"), [(2, 1), (2, 4), (2, 15), (3, 1), (3, 5), (10, 8)])
@pytest.mark.parametrize("decimals", [1, 3])
def test_regions_equal_brute_force_where_whole_cells_are_settled(classes, k, decimals):
    data, xs, ys = (
        cloud(1, 90, classes, decimals),
        np.arange(-130, 130) / 80,
        np.arange(65, -65, -1) / 80,
    )
    assert np.array_equal(knn_regions(*data, k, xs, ys), slow_regions(*data, k, xs, ys))


@pytest.mark.parametrize("k", [1, 2, 3, 4, 5])
def test_one_pixel_where_many_tie_differs_from_all_round_it(k):
    points, labels = ring(0, 9, 2, k - 1)
    pixels = np.arange(-20, 30) / 1000
    picture = knn_regions(points, labels, k, pixels, pixels)
    assert np.array_equal(picture, slow_regions(points, labels, k, pixels, pixels))
    assert (picture[20, 20], picture[0, 0]) == (1, k == 1)


@pytest.mark.parametrize(
    ("scale", "offset"),
    [
        *[(1e-9, 0), (1e90, 0), (1, 1e12), ((1e12, 1e-9), 0), ((1, 0), 0)],
        *[((1e10, 1), (1.7e12, 0)), ((1, 1e6), (0, 1.7e9)), ((1e5, 1), (1.7e9, 0))],
    ],
)
@pytest.mark.parametrize("k", [1, 5])
def test_regions_are_exact_in_any_units(scale, offset, k):
    points, labels = cloud(2, 60, 3, 1)
    xs, ys = (np.linspace((-2, -2), (2, 2), 50) * scale + offset).T
    args = (points * scale + offset, labels, k, xs, ys)
    assert np.array_equal(knn_regions(*args), slow_regions(*args))


def test_points_too_close_to_square_their_distances_give_the_same_regions():
    (points, labels), pixels, tiny = cloud(2, 60, 3, 1), np.linspace(-2, 2, 50), 2.0**-560
    picture = knn_regions(points * tiny, labels, 3, pixels * tiny, pixels * tiny)
    assert np.array_equal(picture, slow_regions(points, labels, 3, pixels, pixels))


def test_regions_are_exact_when_near_ties_would_fill_the_memory(monkeypatch):
    monkeypatch.setattr(neighbour_regions, "_MOST_PAIRS", 0)
    args = (*cloud(3, 40, 3, 2), 1, np.linspace(-2, 2, 90), np.linspace(-2, 2, 70))
    assert np.array_equal(knn_regions(*args), slow_regions(*args))


@pytest.mark.parametrize("shape", [(1, 1), (1, 9), (0, 3)])
@pytest.mark.parametrize("k", [1, 3])
def test_a_picture_may_be_a_pixel_wide_or_empty(shape, k):
    args = (*cloud(4, 20, 3, 2), k, *(np.linspace(0, 1, side) for side in shape))
    assert np.array_equal(knn_regions(*args), slow_regions(*args))


@given(clouds, st.integers(1, 16) | st.integers(1, 80))
def test_the_tuned_search_and_regions_give_the_classes_of_the_rule(data, k):
    grid = np.arange(-4, 5) / 4
    places = np.array([(x, y) for y in grid for x in grid])
    expected = [rule.classify(*data, k, x) for x in places]
    assert classify(Sites.of(*data), k, places).tolist() == expected
    assert knn_regions(*data, k, grid, grid).ravel().tolist() == expected


@given(clouds, st.integers(1, 12))
def test_leave_one_out_equals_taking_each_point_out(data, most):
    if len(data[0]) > 1:
        errors = leave_one_out(Sites.of(*data), most)
        assert errors.tolist() == [slow_errors(*data, k) for k in range(1, most + 1)]


@given(clouds, st.integers(1, 12), st.integers(1, 60))
def test_hover_regions_and_readouts_share_one_tie_rule_among_those_stored(data, k, step):
    state, grid = state_at(storing(*data, k).at(step)), np.array([-1.0, 0.0, 1.0])
    held = state.examples.turn < state.stored
    (points, labels), (later, truth) = ([each[part] for each in data] for part in (held, ~held))
    places = np.array([(x, y) for y in grid for x in grid])
    expected = slow_classes(points, labels, k, places).tolist()
    assert region_map(state.memory, grid, grid).cells.ravel().tolist() == expected
    assert [ballot(state.memory, place).winner for place in places] == expected
    assert [replace(state, probe=place).ballot.winner for place in places] == expected
    if len(later):
        assert state.test_error == np.mean(slow_classes(points, labels, k, later) != truth)
    found = results(TOPIC, state)
    assert (found["points"], found["examples"]) == (len(points), len(held))
    assert list(found["classes"].values()) == np.bincount(labels, minlength=10).tolist()
    errors = slow_errors(points, labels, k) if len(points) > 1 else None
    assert found["leave_one_out_errors"] == errors


def told(scene):
    state = state_at(scene)
    return results(TOPIC, state), headline(state), formula(state)


@given(clouds, st.integers(1, 12), st.integers(0, 60), st.booleans())
def test_the_order_of_the_rows_never_matters(data, k, step, standardise):
    order, switch = (
        np.random.default_rng(0).permutation(len(data[0])),
        SetParam("standardise", standardise),
    )
    shuffled = storing(data[0][order], data[1][order], k, switch)
    assert told(shuffled.at(step)) == told(storing(*data, k, switch).at(step))


@pytest.mark.parametrize(
    ("rows", "k", "numbers", "remark"),
    [
        (
            [(1, 0, 0), (0, 2, 1), (2, 0, 1), (3, 3, 0)],
            2,
            "= B, by 2 : 1",
            "3 examples lie within 2.00",
        ),
        ([(1, 0, 1), (0, 2, 0), (3, 3, 0)], 2, "= B, by 1 : 1", "The nearest of the tied"),
        ([(0.3, 0.4, 1), (0.5, 0, 0), (3, 3, 1)], 1, "= A, by 1 : 1", "the first wins"),
        ([(1, 0, 1), (0, 1 + 4e-10, 0)], 1, "= A, by 1 : 1", "the first wins"),
        ([(1, 0, 1), (0, 1 + 6e-10, 0)], 1, "= B, with 1 vote", "The nearest example"),
        ([(n, 1, n) for n in range(5)], 5, "= A, by 1 : 1 : 1 : 1 : …", "The 5 nearest"),
    ],
)
def test_the_strip_says_how_a_tie_was_settled(rows, k, numbers, remark):
    rows = np.array(rows)
    strip = formula(state_at(storing(rows[:, :2], rows[:, 2], k, Act("probe", (0, 0)))))
    assert strip.numbers == numbers
    assert remark in strip.remark


@pytest.mark.parametrize("standardise", [False, True])
@pytest.mark.parametrize("offset", [1.7e9, -1.7e9, 1.7e12])
def test_a_timestamp_s_offset_breaks_no_tie(offset, standardise):
    (points, labels), switch = cloud(6, 150, 3, 1), SetParam("standardise", standardise)
    near, far = (state_at(storing(np.add(points, (x, 0)), labels, 3, switch)) for x in (0, offset))
    grid = np.arange(-20, 20) / 20
    assert np.array_equal(near.errors, far.errors)
    pictures = region_map(near.memory, grid, grid), region_map(far.memory, grid + offset, grid)
    assert np.array_equal(*(each.cells for each in pictures))


def test_x_is_given_with_enough_digits_to_place_it_among_timestamps():
    probe = Act("probe", (1.7e9 + 12, 0.5))
    state = state_at(storing([(1.7e9, 0), (1.7e9 + 60, 50)], [0, 1], 1, probe))
    assert "within 12.0 of x = (1.700000012e9, 0.500)" in formula(state).remark


def test_beside_timestamps_whole_days_tie_and_the_regions_still_come_at_every_pixel():
    rng = np.random.default_rng(0)
    points = np.column_stack([1.7e12 + 864e5 * rng.integers(8, size=5000), rng.random(5000)])
    labels, ys = rng.integers(3, size=5000), np.linspace(0, 1, 600)
    xs = 1.7e12 + 864e5 * np.linspace(-0.51, 7.52, 700)
    cells = region_map(state_at(storing(points, labels, 3)).memory, xs, ys).cells
    assert np.array_equal(cells[::200, ::7], slow_regions(points, labels, 3, xs[::7], ys[::200]))


def test_regions_that_would_take_long_come_on_a_coarser_grid_over_the_same_range(monkeypatch):
    scene = edited(open_example(ID, "cover-hart"), [SetParam("k", 15)])
    state, grid = state_at(scene), np.arange(256) / 64
    whole = region_map(state.memory, grid, grid)
    monkeypatch.setattr(neighbour_memory, "_MOST_SECONDS", -1)
    coarse = region_map(state.memory, grid, grid)
    assert (whole.cells.shape, coarse.cells.shape) == ((256, 256), (4, 4))
    assert coarse.x == pytest.approx(whole.x)


def test_hundreds_of_different_points_that_tie_all_vote():
    points, labels = ring(1, 400, 3, 1)
    points[-1], origin = 0, np.zeros((1, 2))
    sites = Sites.of(points, labels)
    assert classify(sites, 2, origin) == np.bincount(labels).argmax()
    assert leave_one_out(sites, 3).tolist() == [slow_errors(points, labels, k) for k in (1, 2, 3)]


def test_many_thousands_of_copies_all_vote_and_take_little_memory():
    points = np.repeat([(0, 0), (0, 0), (1, 1), (1, 1)], [70_000, 30_000, 20_000, 80_000], axis=0)
    labels = np.repeat([0, 1, 0, 1], [70_000, 30_000, 20_000, 80_000])
    scene, grid = storing(points, labels, 100, Act("probe", (0.1, 0))), np.linspace(0, 1, 500)
    tracemalloc.start()
    state = make_frame(TOPIC, Timeline().seek(scene).moment).state
    cells = region_map(state.memory, grid, grid).cells
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 10 * points.nbytes
    assert (state.leave_one_out_errors, len(state.ballot.voters)) == (50_000, 2)
    assert state.ballot.stacked
    assert formula(state).numbers == "= A, by 70,000 : 30,000"
    assert (cells.shape, cells[0, 0], cells[-1, -1]) == ((500, 500), 0, 1)


@pytest.mark.parametrize(("k", "errors"), [(1, 8), (3, 6), (5, 6)])
def test_iris_petals_have_the_known_leave_one_out_errors(k, errors):
    iris = samples.shipped("iris", ["petal length (cm)", "petal width (cm)"], "species")
    found = results(TOPIC, state_at(edited(with_data(open_example(ID), iris), [SetParam("k", k)])))
    assert (found["points"], found["leave_one_out_errors"]) == (150, errors)
    assert found["classes"] == {"setosa": 50, "versicolor": 50, "virginica": 50}


def test_the_test_error_is_that_of_the_stored_examples_on_the_fresh_points():
    state = state_at(open_example(ID).at(8))
    (points, labels), fresh = state.examples.first(8), state.examples.fresh
    assert state.test_error == np.mean(
        slow_classes(points, labels, 3, fresh.values) != fresh.labels
    )


def test_the_headline_says_so_when_only_some_of_those_to_come_are_tested():
    assert headline(state_at(storing(*cloud(0, 2500, 2, 3), 3).at(5))).endswith("the next 2,000")


@pytest.mark.parametrize("k", [3, 80])
def test_no_challenge_is_met_until_all_are_stored(k):
    scene, timeline = edited(open_example(ID), [SetParam("k", k)]), Timeline()
    for step in range(scene.step):
        assert not make_frame(TOPIC, timeline.seek(scene.at(step)).moment).met


def test_the_two_gaussians_have_the_published_limits():
    limits = OVERLAP.limits
    assert limits.bayes == pytest.approx(0.184889, abs=2e-6)
    assert (limits.one_neighbour, limits.cover_hart) == pytest.approx((0.26342, 0.30141), abs=1e-5)


@pytest.mark.parametrize("source", [CLOUDS, OVERLAP])
def test_the_bayes_boundary_makes_the_bayes_error(source):
    data, circle = source.draw(np.random.default_rng(0), 100_000), source.boundary[:-1]
    centre = circle.mean(axis=0)
    outside = np.hypot(*(data.values - centre).T) > np.hypot(*(circle[0] - centre))
    assert (outside != data.labels).mean() == pytest.approx(source.limits.bayes, abs=0.004)


@pytest.mark.parametrize("edit", [AddRows([(0, 0)]), SetRow(0, (9, 9)), RemoveRows()])
def test_bayes_figures_are_given_only_for_points_as_their_source_drew_them(edit):
    scene = with_seed(edited(open_example(ID), [SetParam("k", 7)]), 5)
    flip = SetLabel(0, 1 - int(scene.setup.data.labels[0]))
    assert "bayes_error" in results(TOPIC, state_at(scene))
    for change in (edit, flip):
        assert "bayes_error" not in results(TOPIC, state_at(edited(scene, [change])))


def test_one_neighbour_nears_its_limit_between_bayes_and_cover_hart():
    errors = [state_at(open_example(ID, "cover-hart", seed)).test_error for seed in range(5)]
    assert np.mean(errors) == pytest.approx(0.26342, abs=0.012)


def test_with_all_voting_the_largest_class_wins_everywhere():
    state, grid = state_at(open_example(ID, "majority")), np.linspace(-1, 1, 30)
    assert not region_map(state.memory, grid, grid).cells.any()
    assert state.leave_one_out_errors == 12
    assert "wins everywhere" in headline(state)


def test_the_tab_points_to_standardising_and_that_cuts_the_errors():
    scene = open_example(ID, "scales")
    raw, scaled = state_at(scene), state_at(edited(scene, [SetParam("standardise", True)]))
    assert "Standardise" in formula(raw).remark
    assert "Standardise" not in formula(scaled).remark
    z = (raw.data.values - raw.data.values.mean(axis=0)) / raw.data.values.std(axis=0)
    by_hand = slow_errors(z, raw.data.labels, 5)
    assert scaled.leave_one_out_errors == by_hand < raw.leave_one_out_errors / 2


def test_each_step_stores_more_and_an_edit_stores_them_all():
    scene = edited(open_example(ID), [SetParam("k", 5)])
    stored = [state_at(scene.at(step)).stored for step in range(scene.step + 1)]
    assert (stored[0], stored[-1]) == (0, 80)
    assert (np.diff(stored) > 0).all()


def test_impossible_requests_are_refused_in_words():
    with pytest.raises(InputError, match="2 numbers"):
        state_at(edited(open_example(ID), [Act("probe", (1.0,))]))
    many = with_data(open_example(ID), make_data(np.zeros((40_000, 2)), np.zeros(40_000)))
    with pytest.raises(InputError, match="at most 750"):
        edited(many, [SetParam("k", 1000)])
