"""Files that users have saved must keep opening. Add to `saved/`; never rewrite what is there."""

from pathlib import Path

import pytest

from engine import catalog
from engine.files.documents import decode, encode, read_document, rehearsed
from engine.files.drift import drift
from engine.scenes.frame import results
from engine.scenes.lesson import Lesson
from tests.endings import state_at

SAVED = Path(__file__).parents[2] / "saved"
# Results that were wrong when these were saved. The changelog gives each, and a replay says so.
CORRECTED = {"boltzmann-learning": {"completion_accuracy"}, "prediction": {"linear_error"}}


@pytest.mark.parametrize("topic_id", catalog.ENTRIES)
def test_a_scene_of_format_1_opens_and_replays_to_what_it_showed(topic_id):
    scene, readouts = rehearsed(read_document(SAVED / f"{topic_id}.scene"), topic_id)
    state = state_at(scene)
    replayed = results(scene.topic, state)
    differing = {name for name, value in readouts.items() if drift({name: value}, replayed)}
    assert (state.step, differing) == (scene.step, CORRECTED.get(topic_id, set()))
    assert readouts.keys() <= replayed.keys()


def pages_of_format_1():
    """A page for each topic, saved by 0.1.1 with all its ticks and the title that it was given."""
    return read_document(SAVED / "every-tick.lesson").pages


def test_ticks_that_format_1_kept_by_their_wording_become_ids_and_are_saved_as_such():
    pages = pages_of_format_1()
    assert sum(len(page.scene.met) for page in pages) == 64
    for scene in (page.scene for page in pages):
        assert scene.met <= {challenge.id for challenge in scene.topic.challenges}
        assert decode(encode(scene), "").scene.met == scene.met


def test_a_tick_of_format_1_that_no_challenge_has_is_kept():
    old = (SAVED / "shattering.scene").read_bytes()
    ticked = old.replace(b'"scene":{', b'"scene":{"met":["Shatter three points.","Mine."],')
    assert decode(ticked, "").scene.met == {"shatter-three", "Mine."}


def test_a_title_of_format_1_that_quotes_its_example_is_hidden_with_the_answer():
    lesson = Lesson(pages=pages_of_format_1())
    for page in (*lesson.pages, *decode(encode(lesson), "").pages):
        assert page.heading(hidden=True) == catalog.find(page.scene.topic_id).title != page.title


def test_a_perceptron_of_format_1_still_knows_its_hidden_target():
    old = next(page.scene for page in pages_of_format_1() if page.scene.topic_id == "perceptron")
    for scene in (old, decode(encode(old), "").scene):
        assert 0 <= results(scene.topic, state_at(scene.at(50)))["out_of_sample_error"] < 0.5


@pytest.mark.parametrize("path", sorted(SAVED.glob("format-2/*.scene")), ids=lambda path: path.stem)
def test_a_scene_of_format_2_opens_and_replays_to_what_it_showed(path):
    scene, readouts = rehearsed(read_document(path), path.name)
    assert readouts
    assert drift(readouts, results(scene.topic, state_at(scene))) == ""
