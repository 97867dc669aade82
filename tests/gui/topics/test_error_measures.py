import numpy as np
import pytest

from tests.seeing import hue_at, labels


def test_dragging_the_threshold_and_typing_costs_keep_the_sample(app):
    app.open("error-measures").tab.stage.panels.toggle("errors")
    sample = app.go_to(3).state.x
    app.drag("target", "h", (0.7, 0.86))
    assert app.state.params.threshold == pytest.approx(0.7, abs=0.01)
    app.click("errors", (0.2, 0.3))
    assert app.state.params.threshold == pytest.approx(0.2, abs=0.01)
    assert app.set("false_accept_cost", 9).readouts["accept_above"] == pytest.approx(0.9)
    assert np.array_equal(app.state.x, sample)
    assert not np.array_equal(app.press(app.tab.transport.step).state.x, sample)


def test_the_noise_and_the_inputs_can_be_redrawn(app):
    floor = app.open("error-measures").readouts["noise_floor"]
    assert app.tool("sharper").readouts["noise_floor"] < floor
    app.drag("target", (0.6, 0.5), (0.99, 0.5))
    assert app.readouts["noise_floor"] > floor
    app.tool("density").drag("target", (0.5, -0.1), (0.999, -0.1))
    assert app.state.x.max() < 0.51


def test_h_rejects_on_the_left_and_intruders_stand_at_the_foot(app):
    state, sides = app.open("error-measures").state, ("positive", "negative")
    washes = [hue_at(app, "target", (x, 1.31), sides) for x in (0.1, 0.9)]
    assert washes == ["negative", "positive"]
    case = np.flatnonzero(~state.positive)[-1]  # an intruder in the wash of the other colour
    assert state.accepted[case]
    at = (state.x[case], -0.19 + 0.045 * (case % 3 - 1))
    assert hue_at(app, "target", at, sides) == "negative"


def test_the_least_errors_are_marked_at_their_values(app):
    state, marks = app.open("error-measures", "shop").state, ("accent", "theory", "muted")
    assert hue_at(app, "errors", (state.learned, state.stairs[1].min()), marks) == "accent"
    assert hue_at(app, "errors", (0.8, state.risk.at(0.8)), marks[:2]) == "theory"


def test_a_least_error_below_the_axis_gives_its_value(app):
    least = app.open("error-measures", "vault").state.stairs[1].min()
    assert least < app.plot("errors").y.low
    assert f"learned g: {least:.3f}" in labels(app, "errors")


def test_the_table_names_each_kind_of_mistake_with_its_count_and_cost(app):
    state = app.open("error-measures", "shop").state
    accepts = (state.accepted & ~state.positive).sum()
    rejects = (~state.accepted & state.positive).sum()
    said = {f"False accepts: {accepts} × cost 1", f"False rejects: {rejects} × cost 10"}
    assert said <= set(labels(app, "costs"))


def test_the_first_picture_counts_each_kind_of_mistake(app):
    said = {"2 owners refused (false rejects)", "5 intruders let in (false accepts)"}
    assert said <= set(labels(app.open("error-measures"), "target"))


def test_the_best_threshold_is_shown_once_a_cost_is_changed(app):
    assert "best h" not in [each.text for each in app.open("error-measures").written()]
    assert "best h" in [each.text for each in app.set("false_accept_cost", 3).written()]
