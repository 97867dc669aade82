"""Scenes and lessons behave as documents, and say nothing that a change has made false."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from engine.files.documents import read_document
from engine.scenes.lesson import Beat, Lesson, Page
from engine.scenes.scene import open_example
from tests.driver import wait_until
from tests.endings import state_at
from tests.gui.files.test_keeping_work import CTRL, EMPTY, Key, bring_back, rows

ADD = (Key.Key_L, CTRL | Qt.KeyboardModifier.ShiftModifier)


@pytest.fixture
def app(app):
    return app.settle()


def title(app):
    return app.window.windowHandle().title()


def saved_as(app, path):
    app.window.filing.ask_path = lambda *_: path
    app.key(Key.Key_S, CTRL).window.filing.ask_path = None
    return app


def editor(app):
    return app.key(Key.Key_L, CTRL).window.overlay.content


def questions(lesson):
    return [page.question for page in lesson.pages]


def test_the_title_has_the_name_and_a_mark_that_follow_save_undo_and_a_restart(app, tmp_path):
    assert title(app) == "Competitive – learnscope"
    assert title(app.click("inputs", EMPTY)) == "Competitive* – learnscope"
    clean, marked = (f"a [*] b.scene{mark} – Competitive – learnscope" for mark in ("", "*"))
    assert title(saved_as(app, path := tmp_path / "a [*] b.scene").go_to(9)) == clean
    assert title(app.click("inputs", (0.8, 0.7))) == marked
    assert title(app.key(Key.Key_Z, CTRL)) == clean
    assert title(app.key(Key.Key_Y, CTRL).key(Key.Key_P).key(Key.Key_R).restart()) == marked
    assert title(app.key(Key.Key_S, CTRL).restart()) == clean
    assert len(read_document(path).scene.setup.data) == 122
    assert title(app.open("competitive", "iris")) == "Competitive – learnscope"
    assert title(app.key(Key.Key_Z, CTRL)) == clean


@pytest.mark.parametrize("kind", ["scene", "lesson"])
def test_save_leaves_a_file_alone_that_another_program_has_changed(app, tmp_path, kind):
    if kind == "lesson":
        editor(app.key(*ADD))
    saved_as(app, path := tmp_path / f"a.{kind}")
    path.write_bytes(theirs := path.read_bytes().replace(b'"seed":0', b'"seed":7'))
    assert "changed by another program" in app.key(Key.Key_S, CTRL).tab.banner.text
    assert path.read_bytes() == theirs
    app.window.filing.ask_path = lambda *_: path
    app.press(app.tab.banner.action)
    assert [entry.path.read_bytes() for entry in app.earlier().entries] == [theirs]


def test_the_lesson_editor_leaves_a_refusal_to_save_in_view(app, tmp_path):
    editor(app.key(*ADD))
    saved_as(app, path := tmp_path / "a.lesson")
    whole = app.window.overlay.height()
    assert app.tab.banner.text == "Saved a.lesson."
    path.write_bytes(path.read_bytes() + b" ")
    banner, sheet = app.key(Key.Key_S, CTRL).tab.banner, app.window.overlay
    assert (banner.text.startswith("Not saved"), sheet.isVisible()) == (True, True)
    foot = sheet.mapToGlobal(sheet.rect().bottomLeft()).y()
    assert foot < banner.mapToGlobal(banner.rect().topLeft()).y()
    app.press(banner.dismiss)
    assert sheet.mapToGlobal(sheet.rect().bottomLeft()).y() > foot
    assert sheet.height() == whole  # a brief message had not moved its fields


@pytest.mark.parametrize("kind", ["points", "weights", "history", "scene"])
def test_nothing_is_exported_over_the_table_that_was_opened(app, tmp_path, kind):
    (path := tmp_path / "mine.csv").write_text(table := "x,y,more\n1.5,2,a\n3,4.5,b\n")
    app.window.filing.open(path)
    app.settle().restart().window.saving.export(kind, path)
    assert (path.read_text(), "not overwritten" in app.settle().tab.banner.text) == (table, True)


def test_an_export_during_a_replay_is_of_the_step_that_was_asked_for(app, tmp_path):
    app.tab.player.go_to(60_000)
    assert app.tab.session.behind
    app.window.saving.export("weights", path := tmp_path / "w.csv")
    wait_until(path.exists)
    written = [[float(x) for x in line.split(",")[2:]] for line in path.read_text().split()[1:]]
    assert written == state_at(app.tab.session.scene).weights.tolist()


def test_save_means_the_lesson_while_it_is_edited_or_given(app, tmp_path):
    editor(app.key(*ADD))
    saved_as(app, path := tmp_path / "week 1.lesson").key(Key.Key_Escape)
    assert title(app) == "Competitive – learnscope"
    app.restart().window.filing.open(path)
    sheet = editor(app.settle())
    assert title(app.type(sheet.form.question, "Why?")).startswith("week 1.lesson* – ")
    assert app.key(Key.Key_Escape).written()[0].text == "Why?"
    assert title(app.key(Key.Key_S, CTRL)).startswith("week 1.lesson – ")
    assert questions(read_document(path)) == ["Why?"]


def test_a_change_to_the_page_being_given_can_be_saved_into_the_lesson(app, tmp_path):
    sheet = editor(app.key(*ADD))
    saved_as(app, path := tmp_path / "a.lesson").press(sheet.buttons["give"])
    app.click("inputs", EMPTY).key(Key.Key_S, CTRL)
    assert "without your changes" in app.tab.banner.text
    app.press(app.tab.banner.action)
    assert len(read_document(path).pages[0].scene.setup.data) == 121


def test_reopening_a_lesson_keeps_its_unsaved_changes_and_says_where(app, tmp_path):
    sheet = editor(app.key(*ADD))
    saved_as(app, path := tmp_path / "a.lesson").type(sheet.form.question, "Why?")
    app.restart().window.filing.open(path)
    assert "kept under Earlier work" in app.settle().tab.banner.text
    assert questions(bring_back(app, "a.lesson").window.teaching.lesson) == ["Why?"]


def test_taking_over_the_lesson_being_given_twice_keeps_the_teacher_s_own(app):
    app.key(*ADD).window.commands["shattering"].trigger()
    for _ in range(2):
        app.window.commands["take over"].trigger()
    assert app.window.teaching.lesson.title == "Shattering"
    assert len(bring_back(app.restart(), "My lesson").window.teaching.lesson.pages) == 1


def test_a_removed_page_is_kept_with_its_lesson(app):
    sheet = editor(app.click("inputs", EMPTY).key(*ADD))
    app.press(sheet.buttons["remove"]).restart()
    assert "Before page 1 was removed" in rows(app.earlier())[0]


def test_the_editor_opens_on_the_page_that_was_added_or_is_being_given(app):
    sheet = editor(app.key(*ADD).key(*ADD).key(*ADD))
    assert sheet.pages.currentRow() == 2
    sheet.pages.setCurrentRow(0)
    app.press(sheet.buttons["give"])
    while app.window.teaching.talk.beat.page < 1:
        app.key(Key.Key_PageDown)
    app.type(editor(app).form.question, "Second?")
    assert questions(app.window.teaching.lesson).index("Second?") == 1
    app.press(app.window.overlay.content.buttons["down"])
    assert app.window.teaching.talk.beat == Beat(2, "question")


def test_a_page_that_would_make_the_lesson_too_large_to_open_is_refused(app, monkeypatch):
    monkeypatch.setattr("engine.files.documents.MOST_BYTES", 6000)
    for _ in range(4):
        app.key(*ADD)
    assert "cannot be opened" in app.tab.banner.text
    assert 0 < len(app.window.teaching.lesson.pages) < 4


def test_a_lesson_s_answer_is_said_only_while_it_is_true(app):
    def said():
        return "Crosstalk." in [each.text for each in app.written()]

    page = Page(open_example("associative-memory").at(3), "Keys", "Why?", answer="Crosstalk.")
    app.window.teaching.give(Lesson("", (page,)))
    app.settle().key(Key.Key_PageDown)
    assert said()
    app.set("orthonormal", not page.scene.setup.params.orthonormal)
    assert not said()
    app.key(Key.Key_Z, CTRL)
    assert said()
    app.key(Key.Key_R)
    assert not said()
    app.key(Key.Key_PageUp).set("orthonormal", not page.scene.setup.params.orthonormal).key(
        Key.Key_PageDown
    )
    assert not said()
    app.press(app.tab.banner.action)
    assert said()


def test_an_example_s_title_stands_only_while_the_scene_is_that_example(app, tmp_path):
    def named():
        box = app.at_rest().tab.side.examples
        return box.currentText() or box.placeholderText()

    assert named() == "Three clusters"
    app.click("inputs", EMPTY)
    assert named() == "Changed: Three clusters"
    (path := tmp_path / "a.csv").write_text("x,y\n1.5,2\n3,4.5\n")
    app.window.filing.open(path)
    app.settle().restart()
    assert named() == "Your own data"


def test_a_scene_saved_with_its_answer_hidden_opens_hidden(app, tmp_path):
    saved_as(app.go_to(9).key(Key.Key_H), path := tmp_path / "a.scene")
    app.key(Key.Key_H).open("competitive", "iris").window.filing.open(path)
    assert app.settle().written()[0].text == app.tab.session.topic.question
    assert app.restart().written()[0].text == app.tab.session.topic.question


def test_a_page_s_title_does_not_quote_its_example_while_the_class_guesses(app):
    sheet = editor(app.open("competitive", "dead-unit").key(*ADD))
    line = app.press(sheet.buttons["give"]).workspace.lesson_line
    assert line.text() == "1 of 1 · Competitive"
    assert "dead unit" in app.key(Key.Key_PageDown).workspace.lesson_line.text()


def test_what_is_cleared_or_removed_is_kept_though_its_file_had_it(app, tmp_path):
    saved_as(app.click("inputs", EMPTY), tmp_path / "a.scene")
    sheet = editor(app.key(*ADD).key(*ADD).tool("clear").key(Key.Key_S, CTRL))
    saved_as(app, tmp_path / "a.lesson").press(sheet.buttons["remove"]).key(Key.Key_S, CTRL)
    assert len(bring_back(app.restart(), "Cleared").state.data) == 121
    assert len(bring_back(app, "was removed").window.teaching.lesson.pages) == 2


def test_a_scene_opened_during_a_lesson_is_its_own_document(app, tmp_path):
    saved_as(app.open("competitive", "iris"), theirs := tmp_path / "theirs.scene")
    sheet = editor(app.open("competitive", "clusters").key(*ADD))
    saved_as(app, tmp_path / "a.lesson").press(sheet.buttons["give"])
    app.window.filing.open(theirs)
    assert (title(app.settle()).split(" – ")[0], app.tab.banner.text) == ("theirs.scene", "")
    app.click("inputs", (2, 2)).key(Key.Key_S, CTRL)
    assert len(read_document(theirs).scene.setup.data) == 151
    assert len(app.key(Key.Key_PageDown).state.data) == 120
    assert len(app.press(app.workspace.end_lesson).state.data) == 151


def test_saving_a_changed_page_keeps_its_run(app, tmp_path):
    sheet = editor(app.go_to(15).key(*ADD))
    saved_as(app, path := tmp_path / "a.lesson").press(sheet.buttons["give"])
    assert title(app.click("inputs", EMPTY)).startswith("a.lesson*")
    app.key(Key.Key_S, CTRL).press(app.tab.banner.action)
    assert (read_document(path).pages[0].play_to, title(app)[:9]) == (15, "a.lesson ")


def test_save_takes_in_a_number_that_is_still_being_typed(app, tmp_path):
    view = saved_as(app, path := tmp_path / "a.scene").key(Key.Key_D, CTRL).tab.data_panel.table
    view.setFocus()
    view.setCurrentIndex(view.model().index(0, 0))
    QTest.keyClick(view, "0")
    QTest.keyClicks(app.window.focusWidget(), ".777")
    app.key(Key.Key_S, CTRL)
    assert read_document(path).scene.setup.data.values[0, 0] == 0.777


def test_a_note_is_typed_only_where_it_can_be_seen_and_after_what_is_there(app):
    app.tab.session.set_note("theirs")
    app.key(Key.Key_D, CTRL).key(Key.Key_N, CTRL)
    QTest.keyClicks(app.window.focusWidget(), " mine")
    assert (app.tab.side.note.isVisible(), app.tab.session.scene.note) == (True, "theirs mine")
    app.key(Key.Key_Escape).key(Key.Key_F5).key(Key.Key_N, CTRL)
    assert not app.tab.side.note.hasFocus()


def test_neither_the_step_button_nor_the_file_tells_a_hidden_answer(app, tmp_path):
    step = app.open("perceptron").go_to(500).tab.transport.step
    assert not step.isEnabled()
    saved_as(app.key(Key.Key_H), path := tmp_path / "a.scene").at_rest()
    assert step.isEnabled()
    assert read_document(path).readouts == {}
