import numpy as np
import pytest

from engine.core.edits import Act, SetParam
from engine.core.points import make_data
from engine.scenes.scene import edited, open_example, with_data
from engine.scenes.timeline import Timeline
from engine.topics.credit_assignment import picture, rule, words
from engine.topics.credit_assignment.run import signals_of
from tests.endings import state_at
from tests.engine.maths.gradients import finite_differences, problem
from tests.engine.topics.credit_assignment.by_hand import by_hand
from tests.seeing import numbers_in, sums_in

ID = "credit-assignment"


def run(example, steps, seed=0, **params):
    scene = edited(open_example(ID, example, seed), [SetParam(*each) for each in params.items()])
    return state_at(scene.at(steps))


def test_xor_is_learned_in_ten_seconds_from_twenty_seeds():
    assert not any(len(run("xor", 300, seed).wrong) for seed in range(20))


def test_xor_needs_a_hidden_layer():
    state = run("no-hidden-layer", 2000)
    assert len(state.wrong) >= 15
    assert state.cost == pytest.approx(0.5, abs=0.01)


@pytest.mark.parametrize("hidden", [2, 5, 7, 13])
def test_equal_weights_get_equal_blame_for_ever(hidden):
    state = run("equal-weights", 3000, hidden=hidden)
    assert not np.ptp(state.network.hidden, axis=0).any()
    assert len(state.wrong) >= 10
    assert "act as one" in words.headline(state)


def test_the_readouts_are_those_of_the_weights():
    state = run("rings", 15)
    points, network = state.data.values, state.network
    inputs = (points - points.mean(axis=0)) / points.std(axis=0)
    ys = [np.tanh(network.output @ [*np.tanh(network.hidden @ [*x, 1]), 1]) for x in inputs]
    assert state.cost == pytest.approx(np.mean((state.data.signs - ys) ** 2) / 2)
    assert len(state.wrong) == np.sum(np.sign(ys) != state.data.signs) > 0


def test_the_traced_cost_is_the_cost_at_that_step():
    trace = Timeline().seek(open_example(ID).at(60)).moment.history["cost"]
    assert trace.mean[trace.steps == 45] == pytest.approx(run("xor", 45).cost)


def test_the_blame_drawn_on_a_link_is_what_moves_its_weight():
    one = make_data([[0.3, -0.2]], [1], bounds=[(-1, 1)] * 2)
    state = state_at(with_data(open_example(ID), one).at(1))
    moved = picture.link_weights(state.network) - picture.link_weights(state.before)
    np.testing.assert_allclose(moved, state.params.rate * state.followed.link_blames)


@pytest.mark.parametrize(("factor", "offset"), [(1e-9, 0), (1e12, 0), (1, 1e9)])
def test_the_units_of_the_data_make_no_difference(factor, offset):
    scene = open_example(ID)
    data = make_data(scene.setup.data.values * factor + offset, scene.setup.data.labels)
    cost = state_at(with_data(scene, data).at(100)).cost
    assert cost == pytest.approx(run("xor", 100).cost, rel=1e-3)


def test_every_phase_follows_the_example_that_the_old_weights_blame_most():
    scene = open_example(ID)
    old = state_at(scene.at(2))
    signals = [by_hand(old.network, *each) for each in zip(old.inputs, old.data.signs, strict=True)]
    row = np.argmax([abs(each[2]) for each in signals])
    d, (h, y, blame, shares) = old.data.signs[row], signals[row]
    j = np.abs(shares).argmax()
    back = [1 - h[j] ** 2, old.network.output[j], blame, shares[j]]
    for phase, numbers in [(0, [np.arctanh(y), y]), (1, [d, y, d - y]), (2, back), (-1, back)]:
        state = state_at(scene.at(3, phase))
        strip = words.formula(state)
        assert np.array_equal(state.followed.x, old.inputs[row])
        assert numbers_in(strip.numbers) == pytest.approx(numbers, rel=0.05)
        assert sums_in(strip) == [True] * (2 if phase == 2 else 1)
        assert (f"Neuron {j + 1} " in strip.remark) == (numbers is back)
        assert ("moved" in strip.remark) == (state.cost != old.cost) == (phase == -1)


def test_the_blame_without_a_hidden_layer_adds_up_at_the_end_of_the_run():
    assert sums_in(words.formula(run("no-hidden-layer", 4000))) == [True]


def test_the_example_followed_is_one_that_the_step_learned_from():
    points = np.random.default_rng(0).normal(size=(3000, 2))
    scene = with_data(open_example(ID), make_data(points, points.prod(axis=1) > 0))
    for step in range(1, 7):
        state = state_at(scene.at(step))
        batch = state.examples[(step - 1) % 3].inputs[:2].T
        assert (batch == state.followed.x).all(axis=1).any()


def test_no_neuron_is_most_to_blame_when_all_are_off():
    scene = edited(open_example(ID), [Act("switch", (neuron,)) for neuron in range(6)])
    assert "No blame" in words.formula(state_at(scene.at(1))).remark


def test_blame_times_input_is_the_gradient():
    network, inputs, targets = problem(4, True)
    signals, ones = signals_of(network, inputs, targets), np.ones(len(inputs))
    downhill = np.append(
        signals.hidden_blame @ np.column_stack([inputs, ones]),
        np.vstack([signals.activity, ones]) @ signals.output_blame,
    )
    slope = finite_differences(network, inputs, targets)
    np.testing.assert_allclose(downhill / len(inputs), -slope, atol=1e-8)


def test_the_tuned_steps_are_the_rule_with_momentum():
    state = run("rings", 0)
    (hidden, output), params = (state.network.hidden, state.network.output), state.params
    examples, to_hidden, to_output = list(zip(state.inputs, state.data.signs, strict=True)), 0, 0
    for _ in range(10):
        changes = [rule.changes(hidden, output, x, d, params.rate) for x, d in examples]
        to_hidden = np.mean([each[0] for each in changes], axis=0) + params.momentum * to_hidden
        to_output = np.mean([each[1] for each in changes], axis=0) + params.momentum * to_output
        hidden, output = hidden + to_hidden, output + to_output
    fast = run("rings", 10).network
    np.testing.assert_allclose(fast.hidden, hidden, atol=1e-12)
    np.testing.assert_allclose(fast.output, output, atol=1e-12)
