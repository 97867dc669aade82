"""Presenter mode, and writing and giving a lesson."""

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QWidget

from engine.files.documents import read_document
from tests.driver import LEFT, wait_until

Key, CTRL = Qt.Key, Qt.KeyboardModifier.ControlModifier


def test_f5_presents_and_escape_leaves(app):
    app.settle().key(Key.Key_F5)
    assert (app.window.isFullScreen(), app.tab.side.isVisible(), app.tab.bar.isVisible()) == (
        True,
        False,
        True,
    )
    scale = app.workspace.theme.scale
    assert app.key(Key.Key_Minus, CTRL).key(Key.Key_Minus, CTRL).workspace.theme.scale < scale
    assert app.key(Key.Key_Plus, CTRL).key(Key.Key_Plus, CTRL).workspace.theme.scale == scale
    assert app.key(Key.Key_B).window.presenter.blanked
    assert app.window.grab().toImage().pixelColor(300, 300).name() == "#000000"
    assert not app.key(Key.Key_Period).window.presenter.blanked
    app.key(Key.Key_Escape)
    assert (app.window.isFullScreen(), app.workspace.theme.scale, app.tab.side.isVisible()) == (
        False,
        1,
        True,
    )


def test_the_halo_follows_the_pointer_and_shows_a_click(app):
    halo, at = app.settle().key(Key.Key_F5).window.presenter.halo, QPoint(200, 30)
    QTest.mousePress(app.window.windowHandle(), LEFT, pos=at)
    assert (halo.isVisible(), halo.pressed, halo.geometry().contains(at)) == (True, True, True)
    QTest.mouseRelease(app.window.windowHandle(), LEFT, pos=at)
    assert not halo.pressed


@pytest.mark.parametrize("size", [(1024, 768), (1280, 720), (1920, 1080), (3840, 2160)])
def test_it_fits_each_screen_with_no_text_under_a_fortieth_of_its_height(app, size):
    theme = app.settle().look(*size, presenting=True).workspace.theme
    assert theme.pixels("small") * theme.scale >= 0.025 * size[1] - 1e-9
    assert app.tab.minimumSizeHint().width() <= size[0]
    for widget in app.tab.bar.findChildren(QWidget) + app.tab.transport.findChildren(QWidget):
        assert not widget.isVisible() or widget.font().pixelSize() >= 0.025 * size[1] - 1e-9


@pytest.fixture
def editor(app):
    add = (Key.Key_L, CTRL | Qt.KeyboardModifier.ShiftModifier)
    app.settle().go_to(12).key(*add).open("competitive", "iris").key(*add)
    editor = app.key(Key.Key_L, CTRL).window.overlay.content
    editor.pages.setCurrentRow(0)
    return editor


def test_scenes_are_reworded_reordered_removed_and_saved(app, editor, tmp_path):
    def titles():
        return [page.title for page in app.window.teaching.lesson.pages]

    app.type(editor.form.title, "<i>First</i>").press(editor.buttons["down"])
    assert titles() == ["Competitive: Iris flowers", "<i>First</i>"]
    app.press(editor.buttons["remove"])
    assert titles() == ["Competitive: Iris flowers"]
    app.press(editor.buttons["undo"]).window.saving.export("lesson", tmp_path / "a.lesson")
    usual = app.tab.session.frame.usual_steps
    assert [page.play_to for page in read_document(tmp_path / "a.lesson").pages] == [usual, 12]


def test_a_clicker_walks_through_question_play_reveal_and_next(app, editor):
    editor.form.watched.click()
    app.type(editor.form.question, "Where to?").press(editor.buttons["give"])

    def said():
        return app.settle().written()[0].text

    assert (said(), app.state.step) == ("Where to?", 0)
    app.click("inputs", (-0.8, 0.7)).key(Key.Key_PageDown)
    wait_until(lambda: not app.tab.player.playing)
    assert (said(), app.state.step, len(app.state.data)) == ("Where to?", 12, 121)
    app.key(Key.Key_PageDown)
    assert [each.text for each in app.written()[:2]] == ["Where to?", app.headline]
    app.key(Key.Key_F5).key(Key.Key_Right)
    assert (app.tab.session.scene.example, app.tab.hidden) == ("iris", True)
    app.key(Key.Key_PageUp)
    assert (app.state.step, app.tab.hidden) == (12, False)


@pytest.mark.parametrize(
    ("spare", "maximised"), [((0, 0), True), ((-1, 100), True), ((0, 100), False)]
)
def test_the_window_opens_maximised_where_its_frame_would_not_fit(app, spare, maximised):
    window, room = app.window, app.window.screen().availableGeometry()
    window.hide()
    window.resize(room.width() - spare[0], room.height() - spare[1])
    window.show_whole()
    assert (window.isVisible(), window.isMaximized()) == (True, maximised)


def test_an_example_added_just_as_it_opens_is_answered_at_the_reveal(app):
    app.open("shattering").key(Key.Key_L, CTRL | Qt.KeyboardModifier.ShiftModifier)
    teaching = app.window.teaching
    teaching.give(teaching.lesson)
    app.settle().key(Key.Key_PageDown).key(Key.Key_PageDown)
    assert app.settle().headline.startswith("14 of 16 labellings")
