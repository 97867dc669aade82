from dataclasses import replace

import numpy as np
import pytest

from engine.core.edits import Act, AddRows, SetParam
from engine.maths.patterns import letters
from engine.scenes.scene import edited, open_example
from engine.topics.associative_memory import bit_errors, rule
from engine.topics.associative_memory.topic import TOPIC
from tests.endings import state_at


def stored(example, *edits, seed=0, **params):
    scene = open_example("associative-memory", example, seed)
    scene = edited(scene, [SetParam(*each) for each in params.items()])
    return state_at(edited(scene.at(scene.setup.params.pairs), edits))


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
    theory = bit_errors.expected_error_rate(100, 20, "correlation", False)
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


def test_corrupting_a_sparse_cue_changes_it():
    state = state_at(edited(open_example("associative-memory", "numbers"), [Act("corrupt")]))
    assert np.array_equal(state.recall.cue, -state.pairs.keys[state.shown])


def test_a_memory_that_only_copies_its_cue_says_so_and_has_no_noise():
    state = stored("too-many", auto=True)
    np.testing.assert_allclose(state.matrix, 5 * np.eye(25), atol=1e-9)
    assert TOPIC.headline(state) == "50 pairs in 25 dimensions: recall only copies the cue"
    assert TOPIC.formula(state).numbers == "= 5.00 x"
    assert not state.recall.noise.any()


def test_a_pattern_that_is_stored_twice_as_its_own_key_is_not_its_own_noise():
    twin = AddRows([(35, 3, place, value) for place, value in enumerate(letters("A")[0])])
    state = stored("autoassociative", twin, Act("choose", (0,)))
    assert (state.rank, state.recall.share) == (3, pytest.approx(1))
    assert TOPIC.formula(state).remark.endswith("There is no noise.")


@pytest.mark.parametrize(
    ("params", "earned"),
    [({}, False), ({"storage": "correlation", "pairs": 1000}, False), ({"size": 60}, True)],
)
def test_copying_the_cue_does_not_count_as_storing_30_pairs(params, earned):
    state = stored("too-many", auto=True, **params)
    assert (state.error_rate, TOPIC.challenges[1].met(state)) == (0, earned)


def test_the_words_give_signal_noise_and_errors_and_wait_for_their_pair():
    state = stored("similar-keys")
    _, keys, patterns = state.pairs
    noise = sum(patterns[k] * (keys[k] @ keys[3]) for k in range(3))
    assert f"root mean square {np.sqrt(np.mean(noise**2)):.1f}." in TOPIC.formula(state).remark
    assert TOPIC.formula(state).numbers.startswith("= [[good|1.0 y_{4}]] +")
    wrong = np.mean(np.sign(keys @ keys.T @ patterns) != patterns)
    assert TOPIC.headline(state).endswith(f", {wrong:.2%} of recalled bits are wrong")
    early = TOPIC.formula(replace(state, step=2, chosen=3))
    assert (early.numbers, early.remark.split(". ")[-1]) == ("", "Pair 4 is not stored yet.")


def test_a_cue_that_is_drawn_back_to_its_key_is_not_called_changed():
    key = stored("letters").pairs.keys[3]
    state = stored("letters", Act("choose", (3,)), Act("cue", (0, np.sign(key[0]) * 35**-0.5)))
    assert TOPIC.headline(state).startswith("With 4 pairs")


def test_a_few_wrong_bits_among_many_are_not_rounded_to_none():
    state = stored("random-keys", size=600, pairs=40)
    assert 0 < state.error_rate < 1e-4
    assert TOPIC.headline(state) == "With 40 pairs stored, 0.01% of recalled bits are wrong"


def test_the_memory_is_the_sum_of_the_outer_products_and_recalls_by_overlap():
    state = stored("similar-keys")
    pairs, cue = list(zip(state.pairs.keys, state.pairs.patterns, strict=True)), state.recall.cue
    np.testing.assert_allclose(
        state.matrix, sum(rule.outer_product(x, y) for x, y in pairs), atol=1e-12
    )
    np.testing.assert_allclose(
        state.recall.output, sum(y * rule.overlap(x, cue) for x, y in pairs), atol=1e-9
    )
