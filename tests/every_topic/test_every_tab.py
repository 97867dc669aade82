"""What every topic in the catalog must do in the real window."""

import math
from xml.etree import ElementTree

import pytest
from PySide6.QtCore import Qt

from engine import catalog
from engine.core.edits import AddRows
from engine.scenes.frame import frame_at, results
from engine.scenes.scene import open_example
from tests.driver import wait_until
from tests.endings import state_at
from tests.every_topic.test_every_topic import hard_scenes, solved

pytestmark = pytest.mark.parametrize("topic_id", catalog.ENTRIES)


def test_each_example_opens_plays_steps_goes_back_and_resets(app, topic_id):
    topic = catalog.load(topic_id)
    for example in topic.examples:
        app.open(topic_id, example.name)
        transport = app.tab.transport
        app.press(transport.reset)
        start = results(topic, app.state)
        if app.state.stopped:
            continue
        for _ in topic.phases:
            app.press(transport.step)
        assert app.state.step == 1 or app.state.stopped
        app.press(transport.back)
        assert (app.state.step, results(topic, app.state)) == (0, start)
        app.tab.player.chosen_speed = math.inf
        app.press(transport.play)
        wait_until(lambda: app.state.step > 2 or not app.tab.player.playing)
        if app.tab.player.playing:
            app.press(transport.play)
        app.settle()
        assert results(topic, app.state) == results(topic, state_at(app.tab.session.scene))
        app.press(transport.reset)
        assert (app.state.step, results(topic, app.state)) == (0, start)


def test_no_text_is_cut_or_overlaps(app, topic_id):
    topic, faults = catalog.load(topic_id), []
    app.workspace.show_lesson_line("A lesson's title takes some of the height")
    for example in topic.examples:
        app.open(topic_id, example.name)
        for step in (app.state.step, min(topic.usual_steps(app.state.setup), 300)):
            app.go_to(step)
            for look in ((1280, 720, False), (1024, 768, True)):
                found = app.look(*look).layout_faults()
                faults += [f"{example.name}, step {step}, {look}: {fault}" for fault in found]
    assert faults == []


def test_the_worker_leaves_the_view_nothing_to_compute(app, topic_id):
    """If this fails, name the cached property in the topic's `for_picture`."""
    app.open(topic_id)
    for example in catalog.load(topic_id).examples:
        for step in (0, 20):
            frame = frame_at(open_example(topic_id, example.name).at(step))
            computed = set(vars(frame.state))
            app.tab.stage.show_frame(frame, None)
            assert set(vars(frame.state)) == computed


def test_the_canvas_can_be_touched(app, topic_id):
    app.open(topic_id)
    plots = [item.plot for item in app.tab.stage.in_use]
    assert any(plot.targets for plot in plots)
    assert any(plot.layout.hint for plot in plots)


def test_hard_data_is_drawn(app, topic_id):
    for scene in hard_scenes(topic_id):
        app.workspace.show_scene(scene)
        assert app.settle().go_to(20).written()


def test_every_plot_can_be_zoomed_far_out_and_in_before_and_during_a_run(app, topic_id):
    for step, factor in [(0, 20), (0, 0.01), (30, 20), (30, 0.01)]:
        stage = app.open(topic_id).go_to(step).tab.stage
        for name, item in stage.plots.items():
            if item in stage.in_use and item.plot.layout.x:
                x, y = item.plot.box.centre
                zoom = (item.plot.x.zoomed(x, factor), item.plot.y.zoomed(y, factor))
                stage.view_state = stage.view_state.zoomed(name, zoom)
        stage.redraw()
        assert app.settle().written()
        app.tab.gestures.unzoom()


def test_what_was_changed_during_a_run_survives_back_and_reset(app, topic_id):
    session = app.open(topic_id).go_to(3).tab.session
    data = session.setup.data
    if session.topic.table and len(data):
        session.edit(AddRows([data.values[0].tolist()] * 3))
    changed = app.settle().state.data
    for button in (app.tab.transport.back, app.tab.transport.back, app.tab.transport.reset):
        assert app.press(button).state.data.same(changed)


def test_a_challenge_is_ticked_when_it_is_met(app, topic_id):
    challenge = catalog.load(topic_id).challenges[0]
    app.open(topic_id)
    mark = app.tab.side.challenges.marks[challenge.id]
    assert mark.text() == "○"
    app.workspace.show_scene(solved(topic_id, challenge))
    app.settle()
    assert mark.text() == "✓"


def test_a_challenge_leads_to_the_example_where_it_starts(app, topic_id):
    topic = catalog.load(topic_id)
    app.open(topic_id, topic.examples[-1].name).press(app.tab.side.challenges.starts[-1])
    assert app.tab.session.scene.example == topic.example(topic.challenges[-1].example).name


def test_hiding_the_answer_hides_headline_readouts_and_marks(app, topic_id):
    app.open(topic_id).go_to(25)

    def marks():
        return sum(len(item.plot.marks) + len(item.plot.labels) for item in app.tab.stage.in_use)

    shown = marks()
    app.tab.set_hidden(True)
    texts = [each.text for each in app.settle().written()]
    assert app.headline not in texts
    assert catalog.load(topic_id).question in texts
    assert {row.value for row in app.tab.side.readouts.rows} == {"?"}
    assert marks() < shown
    side, counter = app.tab.side, app.tab.transport.counter
    assert (side.examples.currentText(), counter.text()) == ("", "?")
    assert side.examples.placeholderText() == "Hidden until the answer is shown"
    assert not side.challenges.isVisible()


def test_a_pinned_run_stays_as_a_ghost(app, topic_id):
    app.open(topic_id).go_to(25).press(app.tab.transport.pin)
    pinned = app.state.step
    app.press(app.tab.transport.reset)
    assert app.tab.session.pinned.state.step == pinned
    assert any(row.pinned for row in app.tab.side.readouts.rows)
    assert any(item.plot.ghosts for item in app.tab.stage.plots.values())
    app.press(app.tab.transport.pin)
    assert not any(item.plot.ghosts for item in app.tab.stage.plots.values())


def test_a_saved_scene_reopens_with_the_same_picture(app, topic_id, tmp_path):
    app.workspace.show_scene(solved(topic_id, catalog.load(topic_id).challenges[0]))
    app.settle().press(app.tab.transport.pin)
    picture, readouts = app.picture(), results(app.tab.session.topic, app.state)
    app.window.saving.export("scene", tmp_path / "a.scene")
    app.open(topic_id, catalog.load(topic_id).examples[1].name)
    app.window.filing.open(tmp_path / "a.scene")
    assert (results(app.settle().tab.session.topic, app.state), app.tab.banner.text) == (
        readouts,
        "",
    )
    assert app.picture() == picture


def test_an_export_has_the_headline_unless_the_answer_is_hidden(app, topic_id):
    def words():
        drawing = ElementTree.fromstring(app.picture(".svg"))
        return "".join("".join(drawing.itertext()).split())

    headline = "".join(app.open(topic_id).go_to(25).headline.split())
    assert headline in words()
    app.tab.set_hidden(True)
    assert headline not in words()
    assert app.picture(".pdf").startswith(b"%PDF")


def test_it_is_autosaved_and_can_be_a_page_of_a_lesson(app, topic_id):
    step = app.open(topic_id).go_to(2).state.step
    app.window.commands["add"].trigger()
    app.window.autosave.save()
    wait_until(lambda: app.window.autosave.worker.idle)
    assert app.window.autosave.scene(topic_id).step == step
    app.window.teaching.give(app.window.autosave.read_lesson())
    assert app.settle().tab.hidden
    while app.window.teaching.talk.beat.kind != "reveal":
        app.key(Qt.Key.Key_PageDown)
    wait_until(lambda: not app.tab.player.playing)
    assert (app.settle().tab.hidden, app.state.step) == (False, step)
