"""The lessons that come with the program."""

import re

import pytest
from PySide6.QtCore import Qt

from engine.files.documents import open_shipped, rehearsed
from engine.scenes.answers import faults_of, filled, numbers_of
from engine.scenes.frame import frame_at
from engine.scenes.lesson import SHIPPED, beats
from engine.slides.text import with_maths, with_readouts

pytestmark = pytest.mark.parametrize("name", SHIPPED)
NUMBER = re.compile(r"(?<![\w.])(\d[\d,]*\d|\d)(?:\.(\d+))?(%?)")


def last_frame(page):
    return page.scene and frame_at(page.scene.at(page.last_step, page.last_phase))


def test_every_number_typed_on_a_scene_s_page_is_what_the_engine_computes(name):
    """A wrong choice is free, and so is mathematics, such as the 2 of 2^N."""
    for page in rehearsed(open_shipped(name), name).pages:
        frame = last_frame(page)
        assert faults_of(page, frame) == []
        if frame:
            assert frame.state.step == page.last_step, page.title
            values = [value for value, text in numbers_of(frame).values()]
            known = [abs(value) for value in values if type(value) in (int, float)]
            known += [frame.state.step, len(frame.state.data)]
            typed = with_readouts(f"{page.title} {page.question} {page.answer}", lambda *_: "")
            for whole, part, percent in NUMBER.findall(with_maths(typed, lambda maths: "")):
                quoted, scale = float(f"{whole.replace(',', '')}.{part}"), 100 if percent else 1
                slack = 0.51 * 10.0 ** -len(part)
                assert any(abs(each * scale - quoted) <= slack for each in known), (
                    page.title,
                    quoted,
                )


def test_it_is_a_whole_lecture(name):
    pages = open_shipped(name).pages
    assert (pages[0].scene, pages[1].title, pages[-1].title) == (None, "Outline", "Summary")
    assert [page.title for page in pages if not page.notes] == []


def test_it_can_be_given_with_page_down_alone(app, name):
    app.settle().look(1024, 768, presenting=True).window.commands[name].trigger()
    talk = app.window.teaching.talk
    for beat in beats(talk.lesson):
        page = talk.page
        assert talk.beat == beat
        if beat.kind == "reveal" and app.tab.player.playing:
            app.key(Qt.Key.Key_PageDown)  # which skips to the run's end
        if beat.kind != "play" and not beat.to_come:
            shown = [each.text for each in app.page_written()]
            assert app.page_faults() == [], page.title
            assert not page.question or any(page.question in text for text in shown)
            answer = filled(page.answer, app.tab.session.frame) if page.scene else page.answer
            assert not answer or (answer in shown) == (beat.kind == "reveal"), page.title
        app.key(Qt.Key.Key_PageDown)
    assert (talk.next_beat, app.tab.banner.text) == (None, "")
