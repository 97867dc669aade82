"""Giving a lesson: its text pages, its reveals, the ways to a page, and the teacher's view."""

import json
import os
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from engine.core.text import num
from engine.scenes.lesson import Beat, Lesson, Page
from tests.driver import LEFT, wait_until
from tests.slides import picture_of, small_lesson

Key, CTRL = Qt.Key, Qt.KeyboardModifier.ControlModifier
ROOT = Path(__file__).parents[3]


@pytest.fixture
def talk(app):
    app.settle().window.teaching.give(small_lesson())
    return app.settle().window.teaching.talk


def said(app):
    return [each.text for each in app.page_written() if each.text]


def colours(image):
    image = image.convertToFormat(QImage.Format.Format_RGB32)
    return {f"#{each & 0xFFFFFF:06x}" for each in set(image.constBits().cast("I"))}


def test_points_appear_one_click_at_a_time_and_nothing_moves(app, talk):
    assert said(app) == ["Cover", "A short line"]
    seen = []
    for _ in range(3):
        seen.append(app.key(Key.Key_PageDown).page_picture())
    assert [each.painted.written[1].text.count("- ") for each in seen] == [0, 1, 2]
    first = seen[0].image
    top = first.rect().adjusted(0, 0, 0, -first.height() * 4 // 5)
    assert first.copy(top) == seen[2].image.copy(top)
    assert first != seen[1].image != seen[2].image


def test_the_run_belongs_to_the_reveal_which_keeps_the_question_and_quotes_the_readout(app, talk):
    talk.go_to(2)
    assert said(app)[:2] == [
        "Where will the $3$ units go?",
        "(A)\u00a0left\u2003\u2003(B)\u00a0right",
    ]
    room = app.tab.stage.area
    app.key(Key.Key_PageDown)
    assert (app.tab.player.playing, app.tab.hidden) == (True, False)
    assert not any("The distortion" in text for text in said(app))
    app.key(Key.Key_PageDown)  # a hasty click ends the run, and does not skip its answer
    question, answer, *_rest = (each for each in app.written() if each.text)
    assert (talk.beat, app.state.step, app.tab.stage.area) == (Beat(2, "reveal"), 30, room)
    assert question.text.startswith("Where will")
    assert answer.text == f"The distortion is {num(app.readouts['distortion'])}."
    assert answer.rect.height() > question.rect.height()
    assert app.headline not in said(app)


def test_a_run_that_is_watched_first_shows_no_number_of_its_result(app):
    page = replace(small_lesson().pages[2], watched=True)
    app.settle().window.teaching.give(Lesson("", (page,)))
    marks = len(app.settle().plot("inputs").marks)
    app.key(Key.Key_PageDown).tab.player.go_to(30)
    assert len(app.settle().plot("inputs").marks) > marks
    assert not any("%" in text for text in said(app))
    assert any("%" in text for text in said(app.key(Key.Key_PageDown)))


def test_a_page_can_give_the_formula_s_room_to_its_pictures(app, talk):
    talk.go_to(2)
    room = app.settle().tab.stage.area
    assert any(text.startswith("Δw") for text in said(app))
    app.window.teaching.give(Lesson("", (replace(talk.page, strip=False),)))
    assert not any(text.startswith("Δw") for text in said(app))
    assert app.tab.stage.area.height > room.height


def test_home_end_a_typed_number_the_overview_and_find_go_to_a_page(app, talk):
    def after(*keys):
        for key in keys:
            app.key(key)
        return talk.beat.page

    assert (after(Key.Key_End), after(Key.Key_Home)) == (3, 0)
    assert app.key(Key.Key_3).workspace.lesson_line.text() == "Enter goes to page 3 of 4"
    assert app.key(Key.Key_Return).workspace.lesson_line.text() == "3 of 4 · Units"
    assert after(Key.Key_1, Key.Key_Escape, Key.Key_Return) == 2
    assert after(Key.Key_9, Key.Key_9, Key.Key_Return) == 3
    pages = app.key(Key.Key_O).window.overlay.content
    QTest.mouseClick(pages.viewport(), LEFT, pos=pages.visualItemRect(pages.item(1)).center())
    assert (talk.beat, app.window.overlay.isVisible()) == (Beat(1, "question", 2), False)
    app.type(app.key(Key.Key_K, CTRL).window.overlay.content.query, "quiz")
    assert talk.beat.page == 3
    finder = app.key(Key.Key_K, CTRL).window.overlay.content
    QTest.keyClicks(finder.query, "secret")
    assert finder.hits.item(0).text() == "Nothing has that name."


def test_a_lesson_resumes_where_it_was_left_even_after_a_restart(app, talk):
    talk.go_to(2)
    teaching = app.settle().restart().window.teaching
    teaching.give(small_lesson())
    assert (teaching.talk.beat.page, app.settle().tab.banner.text) == (
        2,
        "The lesson resumes at page 3.",
    )
    app.press(app.tab.banner.action)
    assert teaching.talk.beat.page == 0
    app.key(Key.Key_End).press(app.workspace.end_lesson)
    teaching.give(small_lesson())
    assert teaching.talk.beat.page == 0


@pytest.mark.parametrize("ended", [False, True])
def test_a_lesson_that_was_cut_short_is_offered_at_the_next_start(app, ended):
    app.settle().window.commands["shattering"].trigger()
    app.key(Key.Key_2).key(Key.Key_Return)
    if ended:
        app.press(app.workspace.end_lesson)
    assert app.restart().tab.banner.text == ("" if ended else "You were giving “Shattering”.")
    if not ended:
        assert said(app.press(app.tab.banner.action))[0] == "Outline"


def test_no_key_reaches_the_work_under_a_text_page(app):
    scene = app.settle().click("inputs", (-0.8, 0.7)).go_to(5).tab.session.scene
    app.window.teaching.give(small_lesson())
    for key in (Key.Key_N, Key.Key_R, Key.Key_H, Key.Key_P, Key.Key_Delete):
        app.key(key)
    app.key(Key.Key_Z, CTRL).key(Key.Key_Space).key(Key.Key_Left)
    assert app.press(app.workspace.end_lesson).tab.session.scene is scene
    assert (app.tab.stage.isVisible(), app.tab.transport.isVisible()) == (True, True)


def test_text_never_loads_a_file_and_is_never_html(app, tmp_path):
    (path := tmp_path / "a.png").write_bytes(picture_of("#00ff00"))
    text = (
        f'- ![a]({path}) ![b]({path.as_uri()})\n- <img src="{path}"> <font color="#00ff00">█</font>'
    )
    page = Page(title=f'<img src="{path}">', text=text, question=text, choices=(text,))
    app.settle().window.teaching.give(Lesson("", (page,)))
    assert "#00ff00" not in colours(app.page_picture().image)


def test_the_teacher_s_view_has_the_notes_the_answer_and_the_live_scene(app, talk):
    talk.go_to(2)
    console = app.key(Key.Key_T, CTRL).window.teacher.console
    wait_until(lambda: console.answer.passage.text)
    assert console.notes.passage.text == "A secret note."
    assert (app.tab.hidden, console.place.text()) == (
        True,
        "Page 3 of 4. The next click reveals the answer.",
    )
    wait_until(lambda: console.next.picture)
    assert console.next.picture.painted.written[0].text == "Quiz"
    there = app.tab.stage.viewport().mapTo(app.window, QPointF(app.spot("inputs", (-0.8, 0.7))))
    place = console.mirror.place
    QTest.mouseClick(
        console.mirror,
        LEFT,
        pos=(place.topLeft() + there * place.width() / app.window.width()).toPoint(),
    )
    assert app.settle().state.data.values[-1].tolist() == pytest.approx([-0.8, 0.7], abs=0.02)
    told = console.answer.passage.text
    app.press(console.buttons["backward"]).press(console.buttons["forward"])
    app.press(console.buttons["forward"]).press(console.buttons["forward"])
    assert told in said(app)


def test_lists_fields_and_find_are_worked_on_the_teacher_s_display(app, talk):
    def click(widget):
        there, place = widget.mapTo(app.window, QPointF(widget.rect().center())), mirror.place
        at = place.topLeft() + there * place.width() / app.window.width()
        QTest.mouseClick(mirror, LEFT, pos=at.toPoint())

    talk.go_to(2)
    console = app.key(Key.Key_T, CTRL).window.teacher.console
    mirror, chooser = console.mirror, app.at_rest().tab.side.examples
    wait_until(console.isActiveWindow)
    click(app.tab.transport.counter)
    app.tab.transport.counter.selectAll()
    for key in (Key.Key_4, Key.Key_Return):
        QTest.keyClick(console.windowHandle(), key)
    assert (app.settle().state.step, talk.beat.page) == (4, 2)
    click(chooser)
    menu = QApplication.activePopupWidget()
    assert (menu.parent(), chooser.view().isVisible()) == (mirror, False)
    QTest.mouseClick(menu, LEFT, pos=menu.actionGeometry(menu.actions()[1]).center())
    assert app.settle().tab.session.scene.example == chooser.itemData(1)
    app.window.commands["find"].trigger()
    assert not app.window.overlay.isVisible()
    app.type(console.sheet.query, "quiz")
    assert (talk.beat.page, console.sheet) == (3, None)


def test_with_one_display_the_hall_never_sees_the_teacher_s_view(app, talk):
    app.window.commands["teacher"].trigger()
    for name in ("present", "teacher"):
        app.window.commands[name].trigger()
        assert app.window.teacher.console is None


_TWO_DISPLAYS = """
import tests
from tests.driver import own_window
from tests.slides import small_lesson
with own_window("competitive") as app:
    window = app.settle().window
    def where():
        console = window.teacher.console
        print(window.screen().name(), console and console.screen().name())
    window.commands["present"].trigger()
    where()
    window.teaching.give(small_lesson())
    where()
    app.press(window.teacher.console.buttons["swap"])
    where()
    window.commands["present"].trigger()
    where()
"""


def test_with_two_displays_the_lesson_goes_to_the_projector_and_the_notes_stay_behind(tmp_path):
    size = {"y": 0, "width": 1280, "height": 720, "logicalDpi": 96, "logicalBaseDpi": 96, "dpr": 1}
    screens = [{"name": "laptop", "x": 0, **size}, {"name": "projector", "x": 1280, **size}]
    (tmp_path / "two.json").write_text(json.dumps({"screens": screens}))
    changed = {"QT_QPA_PLATFORM": "offscreen:configfile=two.json", "PYTHONPATH": str(ROOT)}
    command = [sys.executable, "-c", _TWO_DISPLAYS]
    done = subprocess.run(
        command, cwd=tmp_path, env=os.environ | changed, capture_output=True, text=True
    )
    assert done.stdout.splitlines() == [
        "laptop None",
        "projector laptop",
        "laptop projector",
        "laptop None",
    ], done.stderr
