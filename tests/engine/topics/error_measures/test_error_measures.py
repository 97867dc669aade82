import numpy as np
import pytest

from engine.core.edits import SetParam, SetValues
from engine.core.errors import InputError
from engine.scenes.frame import results
from engine.scenes.scene import edited, open_example
from engine.topics.error_measures import rule
from engine.topics.error_measures.noisy_target import GRID, Costs, draw, risk
from engine.topics.error_measures.topic import TOPIC
from tests.arithmetic import equations
from tests.endings import state_at


def run(example="", step=0, **params):
    scene = edited(open_example("error-measures", example), map(SetParam, params, params.values()))
    return state_at(scene.at(step))


@pytest.mark.parametrize(("accept", "reject"), [(1, 1), (1, 10), (1000, 1), (3, 7), (1e6, 1)])
@pytest.mark.parametrize("example", ["fingerprints", "no-threshold"])
def test_the_best_threshold_accepts_above_the_share_of_a_false_accept(example, accept, reject):
    found = results(TOPIC, run(example, false_accept_cost=accept, false_reject_cost=reject))
    assert found["accept_above"] == pytest.approx(accept / (accept + reject), abs=2e-6)


@pytest.mark.parametrize("seed", range(3))
def test_e_out_and_the_floor_are_the_mean_costs_of_many_cases(seed):
    rng = np.random.default_rng(seed)
    chances, density, costs = rng.random(len(GRID)), rng.random(len(GRID)) * GRID, Costs(2, 3)
    (x,), (positive,) = draw(chances, density, rng.random((1, 400_000)))
    exact = risk(chances, density, costs)

    def cost(accepted):
        return np.mean(2 * (accepted & ~positive) + 3 * (~accepted & positive))

    for threshold in (0, 0.333, 0.8, 1):
        assert exact.at(threshold) == pytest.approx(cost(x > threshold), abs=0.012)
    assert exact.floor == pytest.approx(cost(np.interp(x, GRID, chances) > 0.4), abs=0.012)


def test_without_noise_the_floor_is_next_to_nothing():
    assert risk(1.0 * (GRID > 0.5), np.ones(len(GRID)), Costs(1, 1)).floor < 0.002


def test_e_in_is_the_mean_cost_and_g_has_the_least():
    state = run(step=7, false_accept_cost=2, false_reject_cost=5)

    def cost(threshold):
        cases = zip(state.x, state.positive, strict=True)
        return np.mean([5 * (x <= threshold) if y else 2 * (x > threshold) for x, y in cases])

    assert state.in_sample == pytest.approx(cost(state.params.threshold))
    assert cost(state.learned) == pytest.approx(min(map(cost, [0, *state.x])))


def test_a_fixed_h_is_judged_fairly_but_the_learned_g_looks_too_good():
    state = run(step=2000)
    fixed, seen, true = state.means
    assert abs(fixed.value - state.out_of_sample) < 4 * fixed.error
    assert seen.value < state.risk.floor < true.value


def test_the_best_h_for_a_shop_is_terrible_for_a_vault():
    shop, vault = run("shop"), run("vault")
    assert shop.params.threshold == vault.params.threshold
    assert shop.out_of_sample == pytest.approx(shop.risk.least, rel=1e-4)
    assert vault.out_of_sample > 100 * vault.risk.least


@pytest.mark.parametrize("rows", [[[0.5, 0.5]], [[2, 1]] * len(GRID), [[0.5, 0]] * len(GRID)])
def test_a_target_that_is_no_distribution_is_refused(rows):
    with pytest.raises(InputError):
        edited(open_example("error-measures"), [SetValues(rows)])


@pytest.mark.parametrize(("chance", "words"), [(0.2, "rejects all"), (0.8, "accepts all")])
def test_a_best_threshold_at_an_end_is_not_told_as_a_rule_on_the_chance(chance, words):
    flat = SetValues([[chance, 1.0]] * len(GRID))
    state = state_at(edited(open_example("error-measures"), [flat]))
    assert {each.name: each.text for each in TOPIC.readouts(state)}["accept_above"] == words


@pytest.mark.parametrize(
    ("accept", "reject"), [(1, 10), (12.3456789, 0.777), (1e6, 0.001), (0.001, 1e6), (0.3, 0.15)]
)
def test_the_mean_cost_and_the_break_even_chance_add_up_by_hand(accept, reject):
    state = run(false_accept_cost=accept, false_reject_cost=reject)
    found = equations(*TOPIC.formula(state))
    assert [(each.holds, each.rough) for each in found] == [(True, False)] * 2
    assert float(found[1].text.split("= ")[1]) < 1


def test_a_best_threshold_that_misses_the_floor_is_not_told_as_the_best_rule():
    def label(example):
        return {each.name: each.label for each in TOPIC.readouts(run(example, 1))}["accept_above"]

    assert label("fingerprints") == "Best: accept if P(+1|x) >"
    assert label("no-threshold") == "P(+1|x) at best threshold"


@pytest.mark.parametrize("example", ["fingerprints", "shop", "vault", "no-threshold"])
@pytest.mark.parametrize("step", range(3))
def test_the_running_counts_give_the_rule_as_it_is_written(example, step):
    state = run(example, step)
    sample = (state.x, np.where(state.positive, 1, -1), state.params.costs)
    assert state.in_sample == rule.in_sample_error(state.params.threshold, *sample)
    assert state.learned == rule.learn(*sample)
