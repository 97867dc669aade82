"""Typed and combined sets, other dimensions, and a witness in the hand, without a window."""

import json
from itertools import product

import numpy as np
import pytest

from engine.core.edits import Act, SetParam, SetRow
from engine.core.errors import InputError
from engine.core.text import unmarked
from engine.files.documents import decode, encode
from engine.hypotheses.sets import SETS
from engine.scenes.frame import results
from engine.scenes.scene import edited, open_example
from engine.topics.shattering.by_hand import grip, sliders
from engine.topics.shattering.topic import TOPIC
from main import main
from tests.endings import ending, final_state, state_at
from tests.engine.topics.shattering.scenes import on


def along(*xs):
    return [(x, 0) for x in xs]


def test_a_search_says_at_least_and_never_impossible():
    scene = on(along(1, 2, 3, 4), "formula", formula="sin(a*x)")
    found = ending(scene)
    assert (found["dichotomies"], found["exact"], found["shattered"]) == (12, False, None)
    for step in range(TOPIC.usual_steps(scene.setup)):
        state = state_at(scene.at(step))
        said = TOPIC.headline(state) + unmarked(TOPIC.formula(state).remark)
        assert "At least 12" in said
        assert "cannot" not in said
        assert "fails" not in said


def test_the_count_of_a_search_never_falls_and_play_raises_it():
    points = np.random.default_rng(0).uniform(-1, 1, (9, 2)).round(2)
    scene = on(points, "formula", formula="(x-a)^2 + (y-b)^2 < r^2")
    counts = [state_at(scene.at(step)).arrangement.count for step in (0, 1, 5, 39)]
    assert counts == sorted(counts)
    assert counts[0] < counts[-1] <= ending(on(points, "discs"))["dichotomies"]


def test_a_point_on_every_boundary_gives_no_dichotomy_and_the_tab_says_why():
    state = state_at(on([(0, 0), (1, 2)], "formula", formula="a*x + b*y"))
    assert state.arrangement.count == 0
    assert "0 at A for all parameters" in unmarked(TOPIC.formula(state).remark)


@pytest.mark.parametrize(
    ("formula", "message"),
    [
        ("a*x +", "character 6.*expected a number"),
        ("a*x == b", "character 5.*equation"),
        ("x^2 + y", "no parameter"),
        ("a + b/x", r"character 6.*undefined at x = 0"),
        ("a*log(y) + x", r"character 3.*undefined at the point \(0"),
        ("a*z", "no z"),
        ("a*x^9^9^9^9", "at most 100"),
        ("a+" * 200, "at most 200 characters"),
        ("__import__('os')", "no meaning"),
    ],
)
def test_a_bad_formula_is_refused_at_its_place(formula, message):
    with pytest.raises(InputError, match=message):
        on([(1, 1), (0, 0)], "formula", formula=formula)


def test_a_scene_with_a_bad_formula_is_refused_as_it_opens():
    content = encode(open_example("shattering", "sine")).replace(b"sin(a*x)", b"exit(1).__doc__")
    with pytest.raises(InputError, match="formula"):
        decode(content, "a.scene")


@pytest.mark.parametrize("name", SETS)
def test_one_point_past_a_sets_limit_is_refused(name):
    most = SETS[name].most_points
    with pytest.raises(InputError, match=f"at most {most:,}"):
        on(np.random.default_rng(0).random((most + 1, 2)), name)


def test_polygons_need_three_sides():
    with pytest.raises(InputError, match="order of 3 or more, not 2"):
        on(along(1), "polygons", order=2)


def run(capsys, tmp_path, rows, *settings):
    path = tmp_path / "points.csv"
    lines = [",".join("pqrstu"[: len(rows[0])]), *(",".join(map(str, row)) for row in rows)]
    path.write_text("\n".join(lines))
    sets = [word for each in settings for word in ("--set", each)]
    assert main(["run", "shattering", "--data", str(path), "--json", *sets]) == 0
    return json.loads(capsys.readouterr().out)


@pytest.mark.parametrize(("d", "count"), [(1, 4), (2, 14), (3, 104), (4, 1882)])
def test_planes_take_every_column_of_a_file(capsys, tmp_path, d, count):
    said = run(capsys, tmp_path, list(product((0, 1), repeat=d)), "hypotheses=planes")
    found = said["readouts"]
    assert (found["dichotomies"], found["dimension"], found["break_point"]) == (count, d, d + 2)
    assert len(said["data"]["columns"]) == d


def test_a_formula_takes_the_columns_that_it_names_and_lines_take_two(capsys, tmp_path):
    cube = list(product((0, 1), repeat=3))
    said = run(capsys, tmp_path, cube, "hypotheses=formula", "formula=a*x + b*y + c*z >= d")
    assert (said["readouts"]["dichotomies"], said["readouts"]["exact"]) == (104, True)
    assert run(capsys, tmp_path, cube)["data"]["columns"] == ["p", "q"]


def held(scene, handle, *to):
    return edited(scene, [Act("hold", (*grip(state_at(scene)), handle, *to))])


@pytest.mark.parametrize("name", [name for name in SETS if not SETS[name].learnt])
def test_a_witness_in_the_hand_only_ever_makes_possible_labellings(name):
    rng = np.random.default_rng(1)
    scene = on(rng.uniform(-1, 1, (6, 2)).round(2), name)
    first = state_at(scene).arrangement
    labelling = min(first.only("possible"), key=lambda each: abs(each.bit_count() - 3))
    scene = on(first.values, name, [labelling >> i & 1 for i in range(6)])
    for _ in range(25):
        state = state_at(scene)
        if sliders(state):
            scene = edited(scene, [Act("slide", (*grip(state), rng.integers(3), rng.normal()))])
        else:
            scene = held(scene, rng.integers(len(state.handles)), *rng.uniform(-1.2, 1.2, 2))
    sweep = state_at(scene).sweep
    assert (sweep.tried, len(sweep.found) > 1) == (25, True)
    assert sweep.found <= set(first.only("possible").tolist())


def test_a_move_counts_for_nothing_once_the_points_or_the_set_have_changed():
    scene = held(open_example("shattering", "triangles"), 3, 0.5, 0.5)
    assert state_at(decode(encode(scene), "").scene).sweep == state_at(scene).sweep
    for edit in (SetRow(0, (0.1, 0.7)), SetParam("hypotheses", "rotated-rectangles")):
        assert state_at(edited(scene, [edit])).sweep is None
    assert state_at(edited(scene, [SetParam("gallery", "possible")])).sweep


@pytest.mark.parametrize("args", [(99, 0, 0), (0.5, 0, 0), (0, 0, 0, 0)])
def test_a_move_that_names_no_handle_changes_nothing(args):
    assert state_at(held(open_example("shattering", "triangles"), *args)).sweep is None


def test_a_labelling_that_a_slider_finds_is_counted():
    scene = on(along(1, 2), "formula", formula="abs(a - 123456.7) < 0.01 and x < 1.5")
    assert results(TOPIC, final_state(scene))["dichotomies"] == 1
    slid = edited(scene, [Act("slide", (*grip(state_at(scene)), 0, 123456.7))])
    assert results(TOPIC, state_at(slid))["dichotomies"] == 2
