"""What every topic in the catalog must do, without a window."""

import dataclasses
import json
import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine import catalog
from engine.core.edits import SetParam
from engine.core.errors import InputError
from engine.core.points import make_data
from engine.core.text import unmarked
from engine.scenes.frame import make_frame, results
from engine.scenes.scene import edited, open_example, with_data
from engine.scenes.timeline import Timeline
from tests.endings import state_at

pytestmark = pytest.mark.parametrize("topic_id", catalog.ENTRIES)
FORMULAS = (
    "sin(a*x)",
    "y > a*x + b",
    "a/x + b*z",
    "log(a*x) > y",
    "a*0",
    "N^2",
    "1/(N-3)",
    "",
    "(",
)


def frame_of(scene):
    return make_frame(scene.topic, Timeline().seek(scene).moment)


def assert_sensible(frame):
    words = " ".join([frame.headline, *map(unmarked, frame.formula)]).lower().split()
    assert frame.headline
    assert frame.formula.rule
    assert not {"nan", "inf", "-inf", "nan%"} & {word.strip("(),.:;") for word in words}


def fingerprint(moment):
    """Every number in a state and its traces, bit for bit."""

    def parts(value):
        if isinstance(value, np.ndarray):
            return value.tolist() if value.dtype == object else value.tobytes()
        if dataclasses.is_dataclass(value):
            return [parts(getattr(value, each.name)) for each in dataclasses.fields(value)]
        if isinstance(value, tuple | list):
            return [parts(each) for each in value]
        return repr(value) if isinstance(value, int | float | str) else None

    return parts(moment.state), [parts(moment.history[name]) for name in moment.history]


def after(topic_id, example, moves):
    """The scene after edits and numbers of steps."""
    scene = open_example(topic_id, example)
    for move in moves:
        if isinstance(move, int):
            scene = scene.at(state_at(scene.at(scene.step + move)).step)
        else:
            scene = edited(scene, [move])
    return scene


def solved(topic_id, challenge):
    return after(topic_id, challenge.example, challenge.solution)


def test_it_is_whole(topic_id):
    topic = catalog.load(topic_id)
    assert len({example.name for example in topic.examples}) == len(topic.examples) >= 3
    assert not topic.examples[0].params
    for example in topic.examples:
        params = topic.params().changed(example.params)
        assert 2 <= sum(each.when(params) for each in topic.challenges) <= 3
    assert topic.symbols
    assert 140 <= len(catalog.find(topic_id).note().split()) <= 330


def test_every_example_runs_to_strict_json_and_earns_no_challenge_by_itself(topic_id):
    topic = catalog.load(topic_id)
    for example in topic.examples:
        scene = open_example(topic_id, example.name)
        frames = {
            step: frame_of(scene.at(step))
            for step in {0, scene.step, topic.usual_steps(scene.setup)}
        }
        for frame in frames.values():
            assert_sensible(frame)
            assert json.dumps(results(topic, frame.state), allow_nan=False) != "{}"
        met = frames[scene.step].met | frames[topic.usual_steps(scene.setup)].met
        assert not topic.earned(met, example.name), example.name


def test_the_state_at_a_step_is_the_same_however_it_was_reached(topic_id):
    topic = catalog.load(topic_id)
    scene = open_example(topic_id).at(0)
    last = min(topic.usual_steps(scene.setup), 3 * topic.block(scene.setup) + 7)
    live = [name for name, knob in topic.params.knobs().items() if not knob.restarts]
    for name in live[:1]:
        middle = state_at(scene.at(last // 2)).step
        scene = edited(scene.at(middle), [SetParam(name, getattr(scene.setup.params, name))])
    wandering = Timeline()
    for step in (1, 2, last // 3, last + 5, 0, last - 1):
        while not wandering.seek(scene.at(step), seconds=0).arrived:
            pass
    direct = Timeline().seek(scene.at(last)).moment
    assert fingerprint(wandering.seek(scene.at(last)).moment) == fingerprint(direct)


def test_a_block_of_steps_is_those_steps_one_by_one(topic_id):
    topic = catalog.load(topic_id)
    for example in topic.examples:
        scene = open_example(topic_id, example.name)
        single = first = state_at(scene.at(0))
        steps = 0 if first.stopped else min(6, topic.block(scene.setup))
        with np.errstate(all="ignore"):
            for _ in range(steps):
                single = single if single.stopped else topic.advance(single, 1)[0]
            block = topic.advance(first, steps)[0] if steps else first
        assert (single.step, single.stopped) == (block.step, block.stopped)
        for name, value in vars(block).items():
            if isinstance(value, np.ndarray) and value.dtype.kind in "fci":
                size = np.abs(np.nan_to_num(value)).max(initial=0)
                np.testing.assert_allclose(
                    getattr(single, name), value, atol=1e-5 * size, err_msg=name
                )


def values_of(knob):
    if knob.kind == "choice":
        return st.sampled_from(list(knob.choices))
    if knob.kind == "several":
        return st.sets(st.sampled_from(list(knob.choices)), max_size=knob.high).map(",".join)
    if knob.kind == "text":
        return st.sampled_from(FORMULAS)
    if knob.kind == "switch":
        return st.booleans()
    if knob.integer:
        return st.integers(knob.low, knob.high) | st.sampled_from([knob.low, knob.high])
    return st.floats(knob.low, knob.high) | st.sampled_from([knob.low, knob.high])


@settings(max_examples=12)
@given(data=st.data())
def test_random_parameters_in_range_never_raise(topic_id, data):
    topic = catalog.load(topic_id)
    scene = open_example(topic_id, data.draw(st.sampled_from(topic.examples)).name)
    optional = {name: values_of(knob) for name, knob in topic.params.knobs().items()}
    for _ in range(2):  # at the start, then during the run
        for name, value in data.draw(st.fixed_dictionaries({}, optional=optional)).items():
            try:
                scene = edited(scene, [SetParam(name, value)])
            except InputError:  # the topic's own `check` refused the combination
                continue
        frame = frame_of(scene.at(scene.step + 5))
        assert_sensible(frame)
        scene = scene.at(frame.state.step)


def hard_tables(table):
    rng, width = np.random.default_rng(0), len(table.roles)
    rows = min(60, table.most_rows, 16 if table.most_rows <= 5000 else 60)
    cloud = rng.normal(size=(max(rows, table.least_rows), width))
    yield "no rows", cloud[:0]
    yield "one row", cloud[:1]
    yield "all alike", np.ones_like(cloud)
    yield "all zero", np.zeros_like(cloud)
    yield "a constant column", cloud * (np.arange(width) > 0)
    yield "tiny", cloud * 1e-9
    yield "huge", cloud * 1e12
    yield "far from zero", cloud + 1e9


def hard_scenes(topic_id):
    table = catalog.load(topic_id).table
    for name, values in hard_tables(table) if table else ():
        for labels in [np.arange(len(values)) % 2, np.zeros(len(values))][: 1 + (name == "tiny")]:
            labels = labels if table.label == "required" else None
            try:
                yield with_data(
                    open_example(topic_id), make_data(values, labels, columns=table.roles)
                )
            except InputError:
                continue


def test_hard_data_gives_a_sensible_frame_or_a_plain_refusal(topic_id):
    for scene in hard_scenes(topic_id):
        for step in (0, 40):
            assert_sensible(frame_of(scene.at(step)))


def test_each_challenge_can_be_met(topic_id):
    topic = catalog.load(topic_id)
    for challenge in topic.challenges:
        scene = solved(topic_id, challenge)
        assert scene.touched
        assert challenge.id in topic.earned(frame_of(scene).met, scene.example)


def test_its_pace_is_a_real_speed(topic_id):
    topic, setup = catalog.load(topic_id), open_example(topic_id).setup
    assert topic.usual_steps(setup) >= 1
    assert topic.pace is None or 0 < topic.pace(setup) < math.inf
