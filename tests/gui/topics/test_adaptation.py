import pytest

from tests.seeing import drawn_in, labels, shows


def test_dragging_the_truth_leaves_only_the_frozen_learner_behind(app):
    app.open("adaptation").set("world", "stationary").go_to(250).drag("chase", "truth", (0, -1))
    assert app.go_to(400).state.weights[:, 0] == pytest.approx([1.5, -1, -1], abs=0.4)


def test_the_window_is_chosen_on_its_error_curve(app):
    app.open("adaptation").tab.stage.panels.toggle("windows")
    app.settle().go_to(300).drag("windows", (30, 0.1), (100, 0.1))
    assert app.state.params.window == pytest.approx(100, abs=4)


def test_a_forecast_is_drawn_at_the_sample_that_it_is_for(app):
    flow = app.open("adaptation", "nile").set("window", 1).go_to(8).state.data.values[:, 0]
    assert drawn_in(app, "green", app.spot("chase", (10, flow[8])))
    assert not drawn_in(app, "green", app.spot("chase", (8, flow[7])))


def test_no_window_is_said_to_lag_in_a_still_world(app):
    for example, lags in (("stationary", False), ("drifting", True)):
        app.open("adaptation", example).tab.stage.panels.set_focus("windows")
        assert ("lags" in labels(app.settle().go_to(1000), "windows")) == lags


def test_the_first_picture_shows_the_course_that_the_true_weight_then_takes(app):
    coming = app.open("adaptation").state.coming
    assert "true slope w = 1.5" in labels(app, "line")
    assert app.go_to(len(coming) - 1).state.paths[:, 3] == pytest.approx(coming[1:])


def test_each_learner_s_line_has_its_weight_as_its_slope(app):
    frozen = app.open("adaptation").go_to(330).state.weights[0, 0]
    assert shows(app, "line", (1.8, 1.8 * frozen), "orange")


def test_the_first_picture_says_how_each_learner_learns(app):
    said = labels(app.open("adaptation").set("window", 12), "chase")
    assert {"frozen: learns once", "windowed: last 12 samples"} <= set(said)
    assert "3 learners: w = 0" in said
    assert "3 learners:\nw = 0" in labels(app, "line")
    assert "frozen" in labels(app.go_to(1), "chase")
