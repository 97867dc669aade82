import numpy as np
import pytest

from engine.core.points import make_data
from tests.seeing import shows

ID = "prediction"


def test_the_delay_and_the_taps_are_dragged(app):
    now = app.open(ID, "mackey-glass").state.now
    assert app.drag("series", "taps", (now - 36, 1)).state.params.taps == 6
    assert app.drag("series", "delay", (now - 10, 1)).state.params.spacing == 10


def test_the_strip_moves_now_within_the_held_out_part(app):
    app.open(ID).tab.stage.panels.toggle("whole")
    strip = app.settle().go_to(20).plot("whole").box
    assert app.click("whole", strip.at(0.9, 0.5)).state.now == pytest.approx(720, abs=2)
    assert app.click("whole", strip.at(0.1, 0.5)).state.now == 600


def test_the_predictor_is_let_run_on_its_own_output(app):
    error = app.open(ID).go_to(300).readouts["nonlinear_error"]
    assert "drifts away" in app.set("free_run", True).headline
    assert app.readouts["nonlinear_error"] == error


def test_each_prediction_is_drawn_in_its_own_colour_at_its_own_value(app):
    state = app.open(ID).go_to(300).state
    x = state.data.values[:, 0]
    n = state.now + 1 + int(x[state.now + 1 :][:20].argmax())
    line = state.windows.scale.own(state.predicted.linear[n - state.now])
    assert shows(app, "series", (n, line), "orange")
    assert shows(app, "series", (n + 0.15, x[n]), "accent")
    assert shows(app, "delay", (x[n - 1], 4 * x[n - 1] * (1 - x[n - 1])), "accent")


def test_the_first_picture_shows_only_the_prediction_that_the_strip_works_out(app):
    state = app.open(ID).state
    network, line = (
        state.windows.scale.own(each)
        for each in (state.predicted.nonlinear, state.predicted.linear)
    )
    assert shows(app, "series", (state.now, network[0]), "accent")
    assert not shows(app, "series", (state.now + 9, network[9]), "accent")
    assert not shows(app, "series", (state.now + 5, line[5]), "orange")


def test_the_chart_says_when_it_tests_only_some_windows(app):
    series = make_data(np.sin(np.arange(8000.0))[:, None], columns=["x"])
    app.open(ID).tab.stage.hand.send(ID, series, {})
    app.settle().tab.stage.panels.toggle("errors")
    assert "1,024 of 2,000 windows" in app.settle().go_to(10).plot("errors").layout.note


@pytest.mark.parametrize("example", ["logistic-map", "free-run"])
def test_the_headline_first_says_what_will_happen(app, example):
    assert "will learn" in app.open(ID, example).headline
    assert "will learn" not in app.go_to(1).headline
