from dataclasses import replace

import numpy as np
import pytest

from engine.core.arrays import unit_circle
from engine.core.edits import Act, RemoveRows, SetLabel, SetParam, SetRow
from engine.core.errors import InputError
from engine.core.points import make_data
from engine.core.text import unmarked
from engine.hypotheses.sets import SETS
from engine.scenes.frame import results
from engine.scenes.scene import edited, open_example, with_data
from engine.topics.shattering import rule
from engine.topics.shattering.examples import TELL
from engine.topics.shattering.topic import TOPIC
from tests.arithmetic import equations
from tests.endings import state_at
from tests.engine.topics.shattering.scenes import TIMESTAMPS, on


def finished(scene):
    return state_at(scene.at(TOPIC.usual_steps(scene.setup)))


@pytest.mark.parametrize(
    ("example", "dichotomies", "words"),
    [
        ("xor", 14, "AC crosses BD"),
        ("triangle", 8, "VC dimension is at least 3"),
        ("row", 6, "B lies between A and C"),
        ("row", 6, "One failing arrangement proves nothing"),
        ("inside", 14, "D lies in the triangle of A, B and C"),
        ("cloud", 40 * 40 - 40 + 2, "This line"),
        ("origin", 6, "surround the origin"),
        ("rays", 5, "B is to the right of A"),
        ("intervals", 7, "B lies between A and C"),
        ("circle", 128, "at least 7"),
        ("diamond", 16, "at least 4"),
        ("discs", 15, "angles at B and D"),
    ],
)
def test_each_example_has_its_count_and_its_reason_from_step_zero(example, dichotomies, words):
    state = state_at(edited(open_example("shattering", example), [TELL]))
    assert results(TOPIC, state)["dichotomies"] == dichotomies
    assert words in unmarked(TOPIC.formula(state).remark)


def test_the_first_example_keeps_its_count_back_until_the_tour_ends():
    scene = open_example("shattering")
    end = finished(scene)
    for step in range(end.step):
        state = state_at(scene.at(step))
        assert TOPIC.headline(state).startswith("Can a line make all 16 labellings?")
        assert [each.text for each in TOPIC.readouts(state) if each.label] == [None, "?", "?", "?"]
        told = [each for each in range(16) if state.told(each)]
        assert len(told) == state.tried + state.attempt_over
        assert all(state.learnt[each] or each in (5, 10) for each in told)
    assert TOPIC.headline(end).startswith("14 of 16 ")


@pytest.mark.parametrize(
    "edit",
    [SetRow(0, [-0.6, 0.6]), SetLabel(0, 1), SetParam("hypotheses", "discs"), RemoveRows([0])],
)
@pytest.mark.parametrize("step", [0, 30])
def test_a_change_to_the_first_example_gives_the_count_at_once(edit, step):
    state = state_at(edited(open_example("shattering").at(step), [edit]))
    assert TOPIC.headline(state).startswith(f"{state.arrangement.count} of ")


def test_a_scene_that_was_saved_without_the_question_opens_on_the_count():
    state = state_at(replace(open_example("shattering"), edits=()))
    assert TOPIC.headline(state).startswith("14 of 16 ")


def test_the_perceptron_learns_the_fourteen_and_the_tour_ends_on_xor_within_ten_seconds():
    for seed in range(20):
        scene = open_example("shattering", seed=seed)
        state = finished(scene)
        assert state.stopped == "every labelling tried"
        assert state.learnt.tolist() == state.arrangement.possible.tolist()
        assert state.verdict.proof
        assert state.step <= 10 * TOPIC.pace(scene.setup)


def test_a_learner_that_gives_up_does_not_change_the_verdict():
    scene = on([(-1, -1), (0.37, 0.371), (1, 1)])
    state = finished(scene)
    assert state.learnt.sum() < 8
    assert results(TOPIC, state)["shattered"]
    remarks = (TOPIC.formula(state_at(scene.at(step))).remark for step in range(state.step))
    assert any("which proves nothing" in remark for remark in remarks)


def test_an_update_adds_the_label_times_a_point_that_was_wrong():
    state = state_at(open_example("shattering").at(7))
    attempt = state.attempt
    signed = state.data.signs[attempt.point] * np.append(1, state.arrangement.placed[attempt.point])
    assert signed @ attempt.before <= 0
    assert attempt.weights == pytest.approx(attempt.before + signed)


@pytest.mark.parametrize("example", ["xor", "origin"])
def test_the_points_marked_wrong_are_on_the_wrong_side_of_the_drawn_line(example):
    for step in range(1, 12):
        state = state_at(open_example("shattering", example).at(step))
        above = state.arrangement.placed @ state.line.normal > state.line.offset
        assert np.flatnonzero(above == state.verdict.negative).tolist() == list(state.attempt.wrong)


def test_other_sets_step_through_every_labelling_once():
    scene = open_example("shattering", "diamond")
    assert {state_at(scene.at(step)).labelling for step in range(16)} == set(range(16))
    assert (finished(scene).step, finished(scene).stopped) == (16, "every labelling tried")


@pytest.mark.parametrize("hypotheses", SETS)
def test_every_labelling_of_awkward_points_is_put_in_words(hypotheses):
    for points in ([(0, 0), (1, 0), (1, 0), (2, 2)], [(1, 1), (2, 2), (-1, -1), (3, 0), (4, 1)]):
        for labelling in range(1 << len(points)):
            labels = [labelling >> i & 1 for i in range(len(points))]
            state = state_at(with_data(on(points, hypotheses), make_data(points, labels)))
            assert ("this one fails" in TOPIC.formula(state).remark) == bool(state.verdict.proof)


@pytest.mark.parametrize("hypotheses", ["lines", "convex-sets", "rectangles", "discs"])
def test_a_triangle_of_timestamps_and_tenths_is_shattered(hypotheses):
    found = results(TOPIC, state_at(on(TIMESTAMPS, hypotheses)))
    assert (found["dichotomies"], found["rounded"]) == (8, False)


def test_the_perceptron_learns_every_labelling_of_that_triangle():
    assert finished(on(TIMESTAMPS)).learnt.all()


def test_dropping_the_noise_of_arithmetic_is_reported():
    found = results(TOPIC, state_at(on([(0.1, 0.1), (0.2, 0.2), (0.3, 0.1 + 0.2)])))
    assert (found["dichotomies"], found["rounded"]) == (6, True)


@pytest.mark.parametrize(
    ("example", "headline"),
    [
        ("triangle", "8 of 8 labellings: a line can shatter these 3 points"),
        ("row", "6 of 8 labellings: a line cannot shatter these 3 points"),
    ],
)
def test_the_headline_says_can_just_when_every_labelling_is_possible(example, headline):
    assert TOPIC.headline(state_at(open_example("shattering", example))) == headline


@pytest.mark.parametrize("example", ["xor", "triangle", "inside", "origin"])
def test_each_update_in_the_strip_adds_up_exactly_and_ends_at_the_weights(example):
    for step in range(1, 16):
        state = state_at(open_example("shattering", example).at(step))
        (equation,) = equations(*TOPIC.formula(state))
        assert (equation.holds, equation.rough) == (True, False)
        told = [float(each) for each in equation.text.rpartition("(")[2][:-1].split(",")]
        assert told == pytest.approx(state.attempt.weights, abs=0.0501)


def test_too_many_points_are_refused_with_the_limit():
    points = np.random.default_rng(0).random((5001, 2))
    assert results(TOPIC, finished(on(points[:5000], "rays")))["dichotomies"] == 5001
    with pytest.raises(InputError, match="at most 5,000"):
        on(points)
    with pytest.raises(InputError, match="at most 100 points can be counted, not 101"):
        on(points[:101], "discs")


@pytest.mark.parametrize("stroke", [(), (1, 0, 0, 0, float("nan"), 0)])
def test_a_malformed_sweep_is_refused(stroke):
    with pytest.raises(InputError, match="six numbers"):
        state_at(edited(open_example("shattering"), [Act("sweep", stroke)]))


def test_a_swept_line_through_a_point_makes_no_dichotomy():
    scene = edited(open_example("shattering", "row"), [Act("sweep", (1, 0, 0, 0, 360, 20))])
    sweep = state_at(scene).sweep
    assert (sweep.touching, sweep.found) == (True, set())


def test_the_plain_rule_counts_no_line_that_runs_through_a_point():
    points, normals = np.array([(0, 0), (1, 1), (2, 2.0)]), unit_circle(500)
    heights = [rule.lines_at(points, normals, np.full(2, at)) for at in (0, 0.5, 1, 1.5, 3)]
    assert len(rule.dichotomies(np.vstack(heights))) == 6
