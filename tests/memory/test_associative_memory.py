import numpy as np
import pytest

from engine.edits import Act, SetParam
from engine.memory import matrix_memory as memory
from engine.scene import edited, open_example
from engine.timeline import state_at


def stored(example, *edits, seed=0, **params):
    scene = open_example("associative-memory", example, seed)
    return state_at(edited(scene, [*(SetParam(*each) for each in params.items()), *edits]))


def test_a_noisy_cue_recalls_the_worked_example():
    cue = Act("cue", (0, 0.8, 1, -0.15, 2, 0.15, 3, -0.2))
    recall = stored("numbers", Act("choose", (0,)), cue).recall
    np.testing.assert_allclose(recall.output, [4, 1.25, -0.45])
    np.testing.assert_allclose(recall.signal, [4, 0.8, 0])
    np.testing.assert_allclose(recall.noise, [0, 0.45, -0.45])


def test_twenty_random_pairs_have_the_noise_and_errors_of_theory():
    states = [stored("random-keys", seed=seed) for seed in range(150)]
    assert np.var([each.recall.noise for each in states]) == pytest.approx(0.19, rel=0.08)
    assert np.mean([each.error_rate for each in states]) == pytest.approx(0.0109, abs=0.0007)
    theory = memory.expected_error_rate(100, 20, "correlation", False)
    assert theory == pytest.approx(0.0109, abs=5e-5)
    assert states[0].rank == 20


@pytest.mark.parametrize("cure", [{"orthonormal": True}, {"storage": "pseudoinverse"}])
def test_similar_keys_cross_talk_until_they_are_told_apart(cure):
    assert stored("similar-keys").error_rate > 0.1
    state = stored("similar-keys", **cure)
    np.testing.assert_allclose(state.pairs.keys @ state.matrix.T, state.pairs.patterns)


def test_more_pairs_than_dimensions_cannot_be_exact():
    state = stored("too-many", size=100, pairs=200)
    assert state.rank == 100
    assert state.error_rate == pytest.approx(state.curve[-1, 2], abs=0.01)
    assert state.error_rate > 0.1


@pytest.mark.parametrize("pairs", [1, 3, 4, 9])
@pytest.mark.parametrize("storage", ["correlation", "pseudoinverse"])
def test_the_rank_is_that_of_the_whole_matrix_when_keys_repeat(pairs, storage):
    for seed in range(20):
        state = stored("random-keys", seed=seed, size=3, pairs=pairs, storage=storage)
        assert state.rank == np.linalg.matrix_rank(state.matrix, tol=1e-9)


def test_keys_patterns_and_cues_can_be_drawn(app):
    app.open("associative-memory").click("memory", "pair 2")
    before = app.state.pairs
    after = app.click("memory", "key").click("memory", "pattern").state.pairs
    assert np.argwhere(after.drawn != before.drawn).tolist() == [[1, 17]]
    assert np.argwhere(after.patterns != before.patterns).tolist() == [[1, 17]]
    app.click("memory", "cue").tool("corrupt")
    assert (app.state.recall.cue != after.keys[1]).sum() == 4
    assert (app.tool("clean").state.recall.cue == after.keys[1]).all()


def test_numbers_can_be_dragged(app):
    app.open("associative-memory", "numbers")
    for name in ("cue 1", "y 1 1"):
        spot = app.spot("memory", name)
        app.drag("memory", name, (spot.x(), spot.y() - 40))
    np.testing.assert_allclose(app.readouts["recalled"], [0.75, 4.5, 3], atol=0.3)


def test_corrupting_a_sparse_cue_changes_it():
    state = state_at(edited(open_example("associative-memory", "numbers"), [Act("corrupt")]))
    assert np.array_equal(state.recall.cue, -state.pairs.keys[state.shown])
