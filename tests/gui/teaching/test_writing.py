"""Writing a lesson: the list of lessons, the editor, and a teacher's own PDF and pictures."""

import pytest
from PySide6.QtCore import QMimeData, QModelIndex, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent
from PySide6.QtTest import QTest

from engine.files.documents import encode, read_document
from engine.scenes.lesson import Lesson
from tests.driver import LEFT, PLAIN, wait_until
from tests.gui.files.test_documents import ADD, saved_as
from tests.gui.teaching.test_giving import colours
from tests.slides import WORDS, locked_pdf, pdf_of, picture_of, small_lesson

Key, CTRL = Qt.Key, Qt.KeyboardModifier.ControlModifier


def drop(app, path, content):
    path.write_bytes(content)
    (data := QMimeData()).setUrls([QUrl.fromLocalFile(path)])
    app.window.dropEvent(QDropEvent(QPointF(), Qt.DropAction.CopyAction, data, LEFT, PLAIN))
    return app.settle().window.overlay.content


def titles(app):
    return [page.title.partition(" ")[0] for page in app.window.teaching.lesson.pages]


def previewed(app, editor):
    for _ in range(2):
        editor.preview.repaint()
        app.settle()
    return editor.preview.picture


@pytest.fixture
def editor(app):
    app.settle().window.teaching.take_over(small_lesson())
    return app.key(Key.Key_L, CTRL).window.overlay.content


def test_lessons_opens_on_the_shipped_and_the_recent_ones(app, tmp_path):
    drop(app.settle(), path := tmp_path / "week 1.lesson", encode(small_lesson()))
    app.key(Key.Key_PageDown).window.teaching.take_over(Lesson())
    library = app.restart().key(Key.Key_L, CTRL).window.overlay.content
    assert library.buttons["Shattering", "give"].text() == "Start"
    assert (resume := library.buttons[path.as_uri(), "give"]).text() == "Resume at page 2"
    assert app.press(resume).workspace.lesson_line.text() == "2 of 4 · Small"


def test_a_text_page_is_previewed_as_it_is_typed_and_a_bad_formula_loses_nothing(app, editor):
    app.press(editor.buttons["text"]).type(editor.form.text, text := r"- So $\fracc{1}{2}$")
    assert previewed(app, editor).painted.written[0].text == text
    assert r"There is no command \fracc" in editor.faults.text()
    assert app.restart().window.teaching.lesson.pages[1].text == text


def test_too_much_text_and_an_unknown_readout_are_pointed_out(app, editor):
    editor.form.text.setPlainText("- a line\n" * 60)
    previewed(app, editor)
    assert "does not fit" in editor.faults.text()
    editor.pages.setCurrentRow(2)
    previewed(app.type(editor.form.answer, "{distorsion} "), editor)
    assert "Did you mean 'distortion'?" in editor.faults.text()
    editor.form.readout_menu.aboutToShow.emit()
    next(each for each in editor.form.readout_menu.actions() if "{units}" in each.text()).trigger()
    assert app.window.teaching.lesson.pages[2].answer == "{distorsion} {units}"


def test_a_drag_reorders_and_undo_takes_back_a_move_or_a_whole_phrase(app, editor):
    editor.pages.model().moveRow(QModelIndex(), 0, QModelIndex(), 3)
    wait_until(lambda: titles(app) == ["Points", "Units", "Cover", "Quiz"])
    assert (editor.pages.currentRow(), editor.pages.item(2).text()) == (2, "3. Cover")
    app.type(editor.form.title, "Other words")
    editor.pages.setFocus()
    assert titles(app.key(Key.Key_Z, CTRL)) == ["Points", "Units", "Cover", "Quiz"]
    assert titles(app.key(Key.Key_Z, CTRL)) == ["Cover", "Points", "Units", "Quiz"]
    assert titles(app.key(Key.Key_Y, CTRL).key(Key.Key_Y, CTRL))[2] == "Other"


def test_a_pdf_becomes_a_lesson_in_one_file_and_a_newer_one_keeps_its_scenes(app, tmp_path):
    editor = drop(app.settle(), slides := tmp_path / "week.pdf", pdf_of(WORDS[1:4]))
    assert (app.window.teaching.lesson.title, titles(app)) == ("week", ["boats", "cats", "drums"])
    QTest.mouseClick(
        editor.pages.viewport(),
        LEFT,
        pos=editor.pages.visualItemRect(editor.pages.item(1)).center(),
    )
    app.type(editor.form.notes, "Mine").key(Key.Key_Escape).key(*ADD)
    drop(app, tmp_path / "week v2.pdf", pdf_of(WORDS))
    assert titles(app) == ["apples", "boats", "cats", "Competitive:", "drums", "eels"]
    saved_as(app, path := tmp_path / "a.lesson")
    slides.unlink()
    lesson = read_document(path)
    assert ([each.name for each in lesson.attachments], lesson.pages[2].notes) == (
        ["week v2.pdf"],
        "Mine",
    )
    app.restart().look(1920, 1080, presenting=True).window.teaching.give(lesson)
    image = app.page_picture().image
    assert (image.size().toTuple(), image.pixelColor(250, 10).name()) == ((1920, 1080), "#ff0000")


def test_another_pdf_is_added_in_the_editor_and_begins_a_lesson_outside_it(app, editor, tmp_path):
    drop(app, tmp_path / "slides.pdf", pdf_of(WORDS[:2]))
    assert titles(app) == ["Cover", "apples", "boats", "Points", "Units", "Quiz"]
    drop(app.key(Key.Key_Escape), tmp_path / "slides.pdf", pdf_of(WORDS[2:]))
    assert titles(app) == ["cats", "drums", "eels"]
    assert "“Small” is kept under Earlier work" in app.tab.banner.text


def test_a_dropped_picture_goes_on_the_chosen_page(app, editor, tmp_path):
    drop(app, tmp_path / "a.png", picture_of("#00ff00"))
    assert "#00ff00" in colours(previewed(app, editor).image)
    assert "#00ff00" not in colours(
        previewed(app.press(editor.form.buttons["no picture"]), editor).image
    )


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.pdf", locked_pdf(), "password"),
        ("a.pdf", b"%PDF-", "damaged"),
        ("a.png", b"x", "damaged"),
        ("a.pdf", b"x" * 2001, "larger than"),
    ],
    ids=range(4),
)
def test_a_bad_file_gets_a_message_and_changes_nothing(
    app, editor, tmp_path, monkeypatch, name, content, cause
):
    if len(content) == 2001:
        monkeypatch.setattr("engine.slides.pdf.MOST_BYTES", 2000)
    lesson = app.window.teaching.lesson
    drop(app, tmp_path / name, content)
    assert (cause in app.tab.banner.text, app.window.teaching.lesson, editor.isVisible()) == (
        True,
        lesson,
        True,
    )


def test_a_lesson_whose_pdf_is_damaged_says_so_on_that_page_and_goes_on(app, tmp_path):
    drop(app.settle(), tmp_path / "a.pdf", pdf_of(WORDS))
    content = encode(app.key(Key.Key_Escape).window.teaching.lesson).replace(b"[0,0]", b"[0,77]")
    drop(app, tmp_path / "a.lesson", content)
    assert "a.pdf is damaged" in app.page_written()[1].text
    assert app.key(Key.Key_PageDown).page_faults() == []
