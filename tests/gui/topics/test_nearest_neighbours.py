import numpy as np
import pytest
from PySide6.QtCore import QEvent, QPoint

from engine.core.points import make_data
from engine.scenes.scene import open_example, with_data
from gui.look.theme import class_colour
from tests.driver import RIGHT, wait_until
from tests.engine.topics.nearest_neighbours.slow_neighbours import (
    slow_errors,
)

ID = "nearest-neighbours"


def painted(app, at):
    return app.tab.stage.viewport().grab().toImage().pixelColor(app.spot("points", at))


def test_regions_follow_a_click_a_drag_and_the_brush(app):
    app.open(ID, "outlier")
    blue, orange = painted(app, (-0.5, -0.9)), painted(app, (0.5, -0.9))
    app.click("points", (-0.5, 0.5), RIGHT)
    assert (app.readouts["points"], painted(app, (-0.5, 0.6))) == (26, orange)
    app.drag("points", (-0.5, 0.5), (-0.5, -0.5))
    assert (painted(app, (-0.5, 0.6)), painted(app, (-0.5, -0.6))) == (blue, orange)
    app.tool("brush").drag("points", (0.4, 0.5), (1.0, 0.5))
    assert app.state.stored == app.readouts["points"] > 30


def test_the_pointer_shows_the_vote_and_the_test_point_can_be_dragged(app):
    app.open(ID, "outlier").set("k", 3).hover("points", (0.8, 0))
    assert "3 ■" in [each.text for each in app.written()]
    app.drag("points", "x", (0.8, 0.5))
    assert app.state.probe == pytest.approx((0.8, 0.5), abs=0.02)
    assert (app.state.ballot.tally.tolist(), app.readouts["points"]) == ([0, 3], 25)


def test_dragging_on_the_error_chart_sets_k(app):
    app.open(ID).drag("errors", (5, 1), (12, 1))
    assert (app.state.params.k, app.state.stored) == (12, 80)


def test_the_chart_is_of_the_examples_stored_and_marks_the_k_that_is_set(app):
    app.open(ID).set("k", 12).go_to(8)
    chart, held = app.plot("errors"), app.state.examples.first(8)
    assert chart.layout.title == "Leave-one-out, N = 8"
    assert app.readouts["leave_one_out_errors"] == slow_errors(*held, 12)
    image, theme = app.tab.stage.viewport().grab().toImage(), app.tab.stage.theme
    dot = app.spot("errors", (12, slow_errors(*held, 12))) + QPoint(3, 0)
    assert image.pixelColor(dot) == theme.colour("change")


def test_each_region_has_the_colour_of_its_own_class(app):
    app.open(ID, "outlier")
    for label, at in enumerate([(-0.5, -0.9), (0.5, -0.9)]):
        own = app.tab.stage.theme.colour(class_colour(label))
        assert painted(app, at).hue() == pytest.approx(own.hue(), abs=10)


def test_the_close_up_has_each_voter_on_its_own_side_of_x(app):
    app.open(ID, "outlier").tool("clear").set("k", 1)
    app.click("points", app.state.probe + np.array([0, 0.3]))
    left, _ = app.plot("close-up").box.columns(1.5, 1)
    (x, y), radius = left.centre, min(left.width, left.height) / 2 - 8
    image, theme = app.tab.stage.viewport().grab().toImage(), app.tab.stage.theme
    above = app.spot("close-up", (x, y - radius))
    assert image.pixelColor(above) == theme.colour(class_colour(0))


def test_a_large_table_is_shown_by_a_sample_at_once_and_then_exactly(app):
    labels = np.arange(50_000) % 2
    values = np.random.default_rng(0).normal(size=(50_000, 2)) + labels[:, None]
    stage = app.open("nearest-neighbours").tab.stage
    app.workspace.show_scene(
        with_data(open_example("nearest-neighbours"), make_data(values, labels))
    )
    assert stage.frame.headline == "Working on 50,000 points. Meanwhile, here is a sample of 2,000"
    assert app.settle().tab.stage.frame.headline.endswith(" of 50,000 points")


def test_before_any_is_stored_the_voters_are_shown_but_not_their_vote(app):
    app.open(ID).go_to(0)
    assert not any("Votes" in each.text for each in app.written())
    marks = (mark for mark in app.plot("points").marks if ("paper", 1) in mark.look[2:3])
    ringed = np.frombuffer(next(marks).data).reshape(-1, 2)
    distances = np.linalg.norm(app.state.data.values - app.state.probe, axis=1)
    np.testing.assert_allclose(ringed, app.state.data.values[distances.argsort()[:3]])


def test_it_opens_on_its_question_and_a_click_answers_at_once(app):
    assert app.open(ID).headline == "Which class is x? Its 3 nearest examples will vote"
    assert app.click("points", (4, -2.5)).state.stored == 81


def test_the_last_learning_curve_stays_while_k_is_dragged(app):
    stage = app.open(ID).set("k", 1).tab.stage
    stage.panels.toggle("vote")
    app.at_rest()
    curve, marks = stage.last_answer("curve"), len(app.plot("test").marks)
    app.mouse(QEvent.Type.MouseButtonPress, app.spot("errors", (1, 1)))
    app.mouse(QEvent.Type.MouseMove, app.spot("errors", (9, 1)))
    wait_until(lambda: stage.frame.state.params.k == 9)
    assert stage.last_answer("curve") is curve
    assert len(app.plot("test").marks) == marks
    app.mouse(QEvent.Type.MouseButtonRelease, app.spot("errors", (9, 1)))
    assert app.at_rest().tab.stage.last_answer("curve") is not curve
