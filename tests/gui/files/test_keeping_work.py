"""Whatever the program displaces is kept: through lessons, files, other copies and restarts."""

import os
import shutil
from pathlib import Path

import pytest
from PySide6.QtCore import Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from engine.files.documents import encode, read_document
from engine.scenes.lesson import Lesson, Page, beats
from engine.scenes.scene import open_example, setup_now
from gui.files.autosave import autosave_root
from gui.home import home
from tests.driver import another_window, wait_until

Key, CTRL = Qt.Key, Qt.KeyboardModifier.ControlModifier
EMPTY = (-0.8, 0.7)


@pytest.fixture
def app(app):
    return app.settle()


def write_note(app, text):
    app.key(Key.Key_N, CTRL)
    QTest.keyClicks(app.tab.side.note, text)
    return app.key(Key.Key_Escape)


def rows(sheet):
    return [sheet.list.item(index).text() for index in range(sheet.list.count())]


def bring_back(app, words):
    sheet = app.earlier()
    (index,) = (index for index, text in enumerate(rows(sheet)) if words in text)
    sheet.list.setCurrentRow(index)
    return app.press(sheet.open)


def scene_file(tmp_path):
    (path := tmp_path / "theirs.scene").write_bytes(encode(open_example("competitive", "iris")))
    return path


def give_scenes(app):
    app.window.teaching.give(read_document(Path(__file__).parents[2] / "saved" / "format-2.lesson"))


@pytest.mark.parametrize("ending", ["end", "quit"])
def test_a_lesson_leaves_every_tab_as_it_was(app, ending):
    write_note(app.click("inputs", EMPTY), "mine")
    app.open("shattering").click("points", (0.1, 0.9)).window.commands[
        "learning-processes"
    ].trigger()
    for _ in beats(app.window.teaching.talk.lesson):
        app.window.commands["forward"].trigger()
    app.settle().press(app.workspace.end_lesson) if ending == "end" else app.restart()
    assert len(app.open("shattering").state.data) == 5
    assert (len(app.open("competitive").state.data), app.tab.session.scene.note) == (121, "mine")
    assert (app.tab.hidden, rows(app.earlier())) == (False, [])


def test_after_a_lesson_undo_goes_on_with_the_tab_s_own_changes(app):
    give_scenes(app.open("shattering").click("points", (0.1, 0.9)))
    assert len(app.settle().key(Key.Key_Z, CTRL).state.data) == 3
    assert len(app.press(app.workspace.end_lesson).key(Key.Key_Z, CTRL).state.data) == 4


@pytest.mark.parametrize("leave", ["turn", "quit"])
def test_what_is_changed_on_a_lesson_s_page_is_kept(app, leave):
    give_scenes(app)
    write_note(app.settle().click("points", (0.9, 0.9)), "a question")
    app.key(Key.Key_PageUp) if leave == "turn" else app.restart()
    assert len(bring_back(app, "Changed during a lesson").state.data) == 4
    assert app.tab.session.scene.note == "a question"


def test_escape_leaves_the_note_and_never_ends_a_lesson_or_shows_its_answer(app):
    give_scenes(app)
    write_note(app.settle(), "x")
    assert not app.tab.side.note.hasFocus()
    for _ in range(4):
        app.key(Key.Key_Escape)
    assert (bool(app.window.teaching.talk.lesson), app.tab.hidden) == (True, True)


@pytest.mark.parametrize("by", ["scene", "example", "table", "clear"])
def test_points_that_something_replaces_can_be_opened_after_a_restart(app, tmp_path, by):
    points = write_note(app.click("inputs", EMPTY), "<b>mine</b>").state.data
    (table := tmp_path / "a.csv").write_text("x,y\n1.5,2\n3,4.5\n")
    if by in ("scene", "table"):
        app.window.filing.open(table if by == "table" else scene_file(tmp_path))
    else:
        app.tool("clear") if by == "clear" else app.open("competitive", "iris")
    assert not app.settle().state.data.same(points)
    assert by != "scene" or "kept under Earlier work" in app.tab.banner.text
    assert bring_back(app.restart(), "Note: <b>mine</b>").state.data.same(points)


def test_the_list_shows_a_picture_and_a_time(app):
    sheet = app.click("inputs", EMPTY).open("competitive", "iris").earlier()
    wait_until(lambda: sheet.entries[0].picture.exists())
    picture = sheet.list.item(0).icon().pixmap(224, 126).toImage()
    assert len({picture.pixel(x, 60) for x in range(224)}) > 10
    assert rows(sheet)[0].startswith("Competitive – Changed: Three clusters\nToday at ")


def test_looking_through_examples_and_saved_files_adds_nothing_to_the_list(app, tmp_path):
    app.click("inputs", EMPTY).window.saving.export("scene", tmp_path / "a.scene")
    app.go_to(9).open("competitive", "iris").go_to(5).open("competitive", "jitter")
    assert rows(app.earlier()) == []


def test_a_scene_whose_file_has_gone_is_kept_though_it_was_saved(app, tmp_path):
    app.click("inputs", EMPTY).window.saving.export("scene", path := tmp_path / "a.scene")
    path.unlink()
    assert len(bring_back(app.open("competitive", "iris"), "a.scene").state.data) == 121


def test_a_note_that_undo_replaces_is_kept(app, tmp_path):
    write_note(app, "mine").window.filing.open(scene_file(tmp_path))
    write_note(app.settle(), "marks").key(Key.Key_Z, CTRL).click("inputs", EMPTY)
    assert bring_back(app, "Note: marks").tab.session.scene.example == "iris"


@pytest.mark.parametrize("last", ["first", "second"])
def test_the_work_of_two_copies_is_all_there_at_the_next_start(app, last):
    app.click("inputs", EMPTY).open("shattering").click("points", (0.1, 0.9))
    with another_window() as other:
        write_note(other.open("shattering", "row"), "second")
        if last == "second":
            app.quit()
            app.window, other.window = other.window, type(app).started().window
    app.restart()
    assert len(app.open("competitive").state.data) == 121
    notes = {app.open("shattering").tab.session.scene.note}
    notes.add(bring_back(app, "From another window").tab.session.scene.note)
    assert notes == {"", "second"}
    assert len(list(autosave_root().iterdir())) == 1


def test_a_copy_that_only_opened_a_file_leaves_no_notice(app, tmp_path):
    app.click("inputs", EMPTY).window.saving.export("scene", path := tmp_path / "a.scene")
    with another_window() as other:
        other.window.filing.open(path)
        other.settle()
    assert app.restart().tab.banner.text == ""


def test_the_work_of_a_copy_that_is_still_running_is_in_the_list(app):
    app.click("inputs", EMPTY).autosaved()
    with another_window() as other:
        assert len(bring_back(other, "From another window").state.data) == 121


def test_work_comes_back_after_a_kill(app, tmp_path, monkeypatch):
    left = app.go_to(30).click("inputs", EMPTY).autosaved().window.autosave.folder
    monkeypatch.setenv("LEARNSCOPE_HOME", str(tmp_path / "as the kill left it"))
    shutil.copytree(left, autosave_root() / "a", ignore=shutil.ignore_patterns("lock"))
    with another_window() as again:
        assert (again.settle().workspace.topic_id, again.state.step) == ("competitive", 30)
        assert len(again.state.data) == 121


def test_what_an_earlier_release_set_aside_is_in_the_list(app, tmp_path, monkeypatch):
    monkeypatch.setenv("LEARNSCOPE_HOME", str(tmp_path / "old"))
    (folder := autosave_root() / "a").mkdir(parents=True)
    for name in ("replaced 2026-03-01 10.00.00", "set-aside-0a1b2c3d-my"):
        lesson = Lesson(name, (Page(open_example("puzzle"), "a"),))
        (folder / f"{name}.lesson").write_bytes(encode(lesson))
        os.utime(folder / f"{name}.lesson", (1772366400, 1772366400))
    with another_window() as again:
        assert ["2026-03-0" in text for text in rows(again.earlier())] == [True, True]
        assert bring_back(again, "set-aside").window.teaching.lesson.title.startswith("set-aside")


def test_a_damaged_autosave_is_kept_and_the_window_still_opens(app, tmp_path, monkeypatch):
    monkeypatch.setenv("LEARNSCOPE_HOME", str(tmp_path / "damaged"))
    (folder := autosave_root() / "a").mkdir(parents=True)
    (folder / "shattering.scene").write_text('{"format": "learn')
    (home() / "settings.ini").write_bytes(b"\xff\0[[[=\n")
    with another_window() as again:
        assert "kept under Earlier work" in again.tab.banner.text
        assert [each.path.read_text() for each in again.earlier().entries] == ['{"format": "learn']


def test_a_point_added_during_a_long_replay_survives_cancel(app):
    app.tab.player.go_to(10**11)
    wait_until(lambda: app.tab.banner.working)
    pixel = app.spot("inputs", EMPTY)
    QTest.mouseClick(app.tab.stage.viewport(), Qt.MouseButton.LeftButton, pos=pixel)
    wait_until(lambda: app.tab.banner.working)
    app.press(app.tab.banner.action)
    assert (app.state.step < 10**11, len(app.state.data)) == (True, 121)


def test_reset_keeps_points_that_lie_ahead_of_the_scrubber(app):
    app.go_to(50).click("inputs", EMPTY).go_to(20).key(Key.Key_R)
    assert (app.state.step, len(app.state.data)) == (0, 121)


def test_a_drag_after_a_rewind_moves_the_point_that_it_added(app):
    app.go_to(50).click("inputs", EMPTY).go_to(20).drag("inputs", (0.8, 0.7), (0.8, 0.9))
    assert app.state.data.values[-2:].ravel() == pytest.approx([*EMPTY, 0.8, 0.9], abs=0.01)


def test_many_presses_on_a_slider_are_undone_as_one(app):
    app.click("inputs", EMPTY).open("competitive", "iris").press(app.tab.side.more)
    slider = app.tab.side.controls["rate"].slider
    for press in range(205):
        QTest.keyClick(slider, Key.Key_Up if press % 20 < 10 else Key.Key_Down)
    assert len(app.settle().key(Key.Key_Z, CTRL).key(Key.Key_Z, CTRL).state.data) == 121


def test_undo_reaches_back_through_hundreds_of_clicks(app):
    for index in range(250):
        app.tab.side.controls["rate"].set(0.3 + index / 1000)
    for _ in range(250):
        app.tab.session.undo()
    assert setup_now(app.tab.session.scene).params.rate == 0.2


@pytest.fixture
def failing(app):
    """A file stands where the home folder was."""
    app.autosaved()
    shutil.rmtree(home())
    home().touch()
    yield app
    if home().is_file():
        home().unlink()


def quit_answering(app, button):
    asked = []

    def answer():
        if box := QApplication.activeModalWidget():
            asked.append(box.text())
            next(each for each in box.buttons() if each.text() == button).click()

    QTimer.singleShot(0, answer)
    return app.window.close(), asked


def test_a_failing_autosave_says_so_until_it_works_again(failing):
    app, warning = failing, failing.workspace.warning
    app.click("inputs", EMPTY).autosaved().click("inputs", (0.8, 0.7)).key(Key.Key_Escape)
    assert (warning.isVisible(), "Autosave is not working" in warning.text()) == (True, True)
    app.open("competitive", "iris").autosaved()
    home().unlink()
    assert not app.autosaved().workspace.warning.isVisible()
    assert len(bring_back(app, "Three clusters").state.data) == 122


def test_quit_asks_only_when_something_would_be_lost(failing, tmp_path, monkeypatch):
    app = failing.click("inputs", EMPTY).open("competitive", "iris")
    closed, (asked,) = quit_answering(app, "Cancel")
    assert (closed, "Competitive – Changed: Three clusters" in asked) == (False, True)
    assert app.go_to(5).state.step == 5
    (stick := tmp_path / "stick").mkdir()
    monkeypatch.setattr("gui.files.quitting.ask_folder", lambda *_: stick)
    assert quit_answering(app, "Save to a folder…")[0]
    assert [len(read_document(each).scene.setup.data) for each in stick.iterdir()] == [121]


def test_quit_asks_nothing_if_the_work_is_in_a_file(failing, tmp_path):
    failing.click("inputs", EMPTY).window.saving.export("scene", tmp_path / "a.scene")
    assert quit_answering(failing, "Cancel") == (True, [])
