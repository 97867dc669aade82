"""In a fast run the picture moves at every frame, and the words at a pace that can be read."""

import pytest
from PySide6.QtCore import Qt

from engine.scenes.frame import frame_at, shown
from gui.playback import player, queries
from tests.driver import wait_until


def headline(app):
    return app.tab.stage.headline.written[0].text


@pytest.fixture
def racing(app, monkeypatch):
    """A run whose words, once said, would wait for ever."""
    monkeypatch.setattr(player, "_READABLE", 1e12)
    stage = app.open("competitive").tab.stage
    app.tab.player.play()
    wait_until(lambda: stage.words_wait and stage.frame.state.step > 5)
    return app


def test_a_pause_shows_the_words_of_the_very_step_that_it_stops_on(racing):
    before = racing.tab.stage.strip.written
    racing.key(Qt.Key.Key_Space)
    replayed = frame_at(racing.tab.session.current())
    assert racing.tab.stage.strip.written != before
    assert headline(racing) == replayed.headline
    assert {row.label: row.value for row in racing.tab.side.readouts.rows} == {
        each.label: each.text or shown(each.value) for each in replayed.readouts if each.label
    }


def test_hiding_the_answer_does_not_wait_for_the_words(racing):
    racing.tab.set_hidden(True)
    assert racing.tab.player.playing
    assert headline(racing) == racing.tab.stage.topic.question_with(racing.state.params)


def test_a_run_that_ends_says_so(app, monkeypatch):
    monkeypatch.setattr(player, "_READABLE", 1e12)
    tab = app.open("perceptron").tab
    tab.player.chosen_speed = 50
    tab.player.play()
    wait_until(lambda: not tab.player.playing)
    assert app.state.stopped
    assert headline(app) == frame_at(tab.session.current()).headline


@pytest.mark.parametrize("quick", [0, 1e9])
def test_the_picture_is_the_same_whichever_thread_answers_its_queries(app, monkeypatch, quick):
    monkeypatch.setattr(queries, "_QUICK", quick)
    tab = app.open("competitive").tab
    tab.player.play(12)
    wait_until(lambda: not tab.player.playing)
    played = app.settle().plot("inputs").marks
    assert app.go_to(0).go_to(12).plot("inputs").marks == played
