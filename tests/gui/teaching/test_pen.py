"""The pen draws over anything, and leaves no trace in the work."""

import pytest
from PySide6.QtCore import Qt

from tests.driver import wait_until

Key = Qt.Key


def inked(app, x, y):
    """How many pixels of a column through this one have the pen's colours."""
    image, theme = app.window.grab().toImage(), app.workspace.theme
    colours = [image.pixelColor(x, y + down).name() for down in range(-20, 20)]
    return colours.count(theme.hex("yellow")) and sum(
        colours.count(theme.hex(name)) for name in ("yellow", "ink")
    )


@pytest.mark.parametrize("dark", [False, True])
def test_it_draws_over_stage_side_panel_and_sheet_and_one_key_wipes_it(app, dark):
    pen = app.settle().look(dark=dark).window.pen
    assert pen.isHidden()
    app.key(Key.Key_D).stroke((100, 300), (1250, 300)).stroke((150, 400))
    assert all(inked(app, *at) for at in ((150, 300), (1200, 300), (150, 400)))
    assert inked(app.key(Key.Key_F1).stroke((400, 500), (700, 500)), 500, 500)
    app.key(Key.Key_Escape)
    assert (pen.held, app.window.commands["pen"].isChecked()) == (False, False)
    assert app.window.overlay.isVisible()
    assert inked(app, 500, 500)
    assert (inked(app.key(Key.Key_E), 500, 500), pen.isHidden()) == (0, True)


def test_ink_is_not_saved_or_exported_and_clicks_pass_through_it(app):
    scene, picture = app.at_rest().tab.session.scene, app.picture()
    at = app.tab.stage.mapTo(app.window, app.spot("inputs", (-0.8, 0.7))).toTuple()
    app.key(Key.Key_D).stroke(at, (300, 300)).key(Key.Key_D)
    assert (app.tab.session.scene is scene, app.picture() == picture) == (True, True)
    assert len(app.stroke(at).settle().state.data) == 121
    assert len(app.window.pen.strokes) == 1


def test_ink_grows_with_presenter_mode_and_keeps_its_place_on_the_stage(app):
    stage = app.settle().tab.stage

    def middle():
        return stage.mapTo(app.window, stage.rect().center()).toTuple()

    x, y = middle()
    thin = inked(app.key(Key.Key_D).stroke((x - 50, y), (x + 50, y)), x, y)
    assert inked(app.look(1920, 1080, presenting=True), *middle()) > 1.5 * thin > 0


def test_the_presenters_bars_can_be_used_with_the_pen_in_hand(app):
    app.settle().key(Key.Key_F5).key(Key.Key_D).point(100, app.window.height() - 1)
    step = app.tab.transport.step
    app.stroke(step.mapTo(app.window, step.rect().center()).toTuple()).settle()
    assert (app.tab.session.scene.step, app.window.pen.strokes) == (1, [])


def test_another_tab_or_page_wipes_it_but_the_pages_own_answer_does_not(app):
    pen, commands = app.settle().window.pen, app.window.commands
    assert app.key(Key.Key_D).stroke((200, 300)).open("perceptron").window.pen.strokes == []
    commands["add"].trigger()
    commands["add"].trigger()
    teaching = app.window.teaching
    app.stroke((200, 300))
    teaching.give(teaching.lesson)
    assert pen.strokes == []
    app.stroke((200, 300)).key(Key.Key_PageDown)
    wait_until(lambda: app.tab.session.frame.state.stopped and not app.tab.player.playing)
    assert (teaching.talk.beat.page, len(pen.strokes)) == (0, 1)
    app.key(Key.Key_PageDown)
    assert (teaching.talk.beat.page, pen.strokes, pen.held) == (1, [], True)
