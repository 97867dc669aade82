import errno
import json
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine import catalog
from engine.core.edits import Act, AddRows, SetParam
from engine.core.errors import InputError
from engine.core.points import make_data
from engine.files.disk import write_file
from engine.files.documents import decode, encode, filed, open_document, rehearsed
from engine.files.drift import drift
from engine.files.spreadsheet import history_csv, points_csv
from engine.files.tables.choosing import choose
from engine.files.tables.loading import load
from engine.files.tables.sheet import read_sheet
from engine.scenes.frame import make_frame
from engine.scenes.lesson import Lesson, Page
from engine.scenes.scene import edited, open_example
from engine.scenes.timeline import Timeline
from tests.engine.files.test_saved_scenes import SAVED

EDITED = edited(
    open_example("competitive").at(9),
    [AddRows([[0.1, 0.2]]), Act("move", (0, 1.0, 1.0)), SetParam("rate", 0.3)],
)
SCENE = replace(EDITED.at(30), note="<b>née</b>", met=frozenset({"one"}), pinned=EDITED)
CONTENT = encode(SCENE, {"distortion": 0.5})


def test_a_scene_keeps_its_note_ticks_pin_and_edits():
    scene, readouts = decode(CONTENT, "a")
    assert (scene.note, scene.met, scene.pinned.step, scene.step) == (SCENE.note, {"one"}, 9, 30)
    assert json.loads(encode(scene, readouts)) == json.loads(CONTENT)


def test_a_lesson_keeps_its_pages():
    content = encode(Lesson("T", (Page(SCENE, "a", "b?", False, 50, "c"),)))
    page = decode(content, "a").pages[0]
    assert (page.title, page.question, page.hidden, page.play_to, page.answer) == (
        "a",
        "b?",
        False,
        50,
        "c",
    )


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (CONTENT[:200], "truncated"),
        (b"", "truncated"),
        (b'{"a": 1}', "not a learnscope scene"),
        (b'{"a":' + b"[" * 100_000, "damaged"),
        (CONTENT.replace(b'"version":2', b'"version":3'), "newer learnscope"),
        (CONTENT.replace(b'"units":3', b'"units":-3'), "units must be a whole number"),
        (CONTENT.replace(b'"competitive"', b'"os"'), "no topic 'os'"),
        (CONTENT.replace(b'"move"', b'"eval"'), "no action 'eval'"),
    ],
    ids=range(8),
)
def test_a_bad_file_names_its_cause(content, cause):
    with pytest.raises(InputError, match=cause):
        decode(content, "a.scene")


def places(value):
    for key in list(value)[:12] if isinstance(value, dict) else range(min(3, len(value))):
        yield value, key
        if isinstance(value[key], dict | list):
            yield from places(value[key])


JUNK = [None, -1, 0, 1, 1e99, 1e308, 10**30, "", "x", [], [[]], [1], [[1]], {}, True]


@pytest.mark.parametrize("topic_id", catalog.ENTRIES)
@settings(max_examples=40)
@given(st.integers(0, 10**6), st.sampled_from(JUNK))
def test_a_tampered_scene_is_refused_or_runs(topic_id, where, junk):
    document = json.loads((SAVED / f"{topic_id}.scene").read_bytes())
    found = list(places(document["scene"]))
    holder, key = found[where % len(found)]
    holder[key] = junk
    try:
        scene = rehearsed(decode(json.dumps(document).encode(), "a"), "a").scene
    except InputError:
        return
    assert make_frame(scene.topic, Timeline().seek(scene).moment).headline


def test_an_action_with_the_wrong_arguments_is_called_damage():
    scene = edited(open_example("competitive"), [Act("move", (1,))])
    with pytest.raises(InputError, match="do not fit competitive"):
        rehearsed(decode(encode(scene, {}), "a"), "a")


def test_a_different_replay_is_noticed_but_rounding_is_not():
    assert "cost" in drift({"cost": 1.0, "w": [1.0]}, {"cost": 1.1, "w": [1.0]})
    assert drift({"w": [1.0]}, {"w": [1 + 1e-12]}) == ""


def test_a_full_disk_leaves_the_old_file_whole(tmp_path, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    write_file(path := tmp_path / "a.scene", b"old")
    monkeypatch.setattr("os.fsync", full)
    with pytest.raises(InputError, match="No space left"):
        write_file(path, b"new")
    assert [(each.name, each.read_bytes()) for each in tmp_path.iterdir()] == [("a.scene", b"old")]


def test_names_cannot_become_formulas_in_csv():
    data = make_data([[-1, 2], [3, 4]], [0, 1], columns=["=A1", "@b"], classes=["+cmd|x", "−1"])
    assert points_csv(data).decode().split() == ["'=A1,'@b,class", "-1.0,2.0,'+cmd|x", "3.0,4.0,-1"]


def test_exported_points_keep_the_gaps_of_a_series(tmp_path):
    series = replace(make_data(np.sin(np.arange(40)), columns=["v"]), gaps=(3, 17, 39))
    (path := tmp_path / "a.csv").write_bytes(points_csv(series))
    table, sheet = catalog.load("prediction").table, read_sheet(path)
    again = load(sheet, table, choose(sheet, table)).data
    assert (again.same(series), again.gaps) == (True, series.gaps)


def test_a_bad_edit_is_found_however_late_it_comes():
    good = [Act("move", (unit % 3, 0.1, 0.2)) for unit in range(300)]
    scene = edited(edited(open_example("competitive"), good).at(5), [Act("move", (1,))])
    with pytest.raises(InputError, match="do not fit competitive"):
        rehearsed(decode(encode(scene), "a"), "a")


def test_nothing_is_written_that_is_too_large_to_open(monkeypatch):
    monkeypatch.setattr("engine.files.documents.MOST_BYTES", len(CONTENT) * 2)
    with pytest.raises(InputError, match="cannot be opened"):
        encode(Lesson("T", (Page(SCENE, "a"),) * 3))


def test_a_stranger_s_file_cannot_say_where_save_writes(tmp_path):
    linked = encode(filed(SCENE, tmp_path / "précieux.txt", "0"), linked=True)
    assert decode(linked, "a", linked=True).scene.file.path == tmp_path / "précieux.txt"
    (path := tmp_path / "a.scene").write_bytes(linked)
    assert open_document(path).scene.file.path == path
    assert b"link" not in encode(open_document(path).scene)


def test_history_has_a_row_for_each_step():
    header, *rows = history_csv(SCENE).decode().split()
    assert header.startswith("step,points,distortion")
    assert [row.split(",")[:2] for row in rows[8:10]] == [["8", "120"], ["9", "121"]]
    assert len(rows) == 31
