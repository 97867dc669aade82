import numpy as np
import pytest

from tests.driver import RIGHT
from tests.seeing import wash

ID = "classification"


def followed(app):
    """Where the followed point is in observation space."""
    return next(label.at for label in app.plot("observation").labels if label.markup == "x")


def test_hovering_in_one_space_follows_that_point_in_the_others(app):
    features = app.open(ID).go_to(50).state.task.features
    index = int(features[:, 0].argmin())
    assert np.array_equal(
        followed(app.hover("feature", features[index])), app.state.data.values[index]
    )


def test_the_name_of_the_followed_point_covers_no_other_point(app):
    spots = app.open(ID).at_rest().state.task.features
    plot = app.plot("feature")
    (name,) = (
        each.rect
        for each in app.written()
        if each.text == "x" and plot.box.rect.contains(each.rect)
    )
    assert not any(name.contains(x, y) for x, y in plot.place(spots).tolist())


def test_a_clicked_point_joins_the_run_and_is_followed(app):
    weights = app.open(ID).go_to(50).state.two_step
    app.click("observation", (0.9, 0.9), RIGHT)
    assert (app.readouts["points"], app.state.step) == (181, 50)
    assert np.array_equal(app.state.two_step, weights)
    assert followed(app) == pytest.approx((0.9, 0.9), abs=0.02)


def test_choosing_the_radius_mends_the_rings(app):
    assert app.open(ID, "no-radius").go_to(200).readouts["two_step_error"] > 0.25
    assert app.set("features", "radius").go_to(200).readouts["two_step_error"] < 0.04


def test_the_feature_that_was_found_is_hidden_with_the_answer(app):
    app.open(ID).tab.set_hidden(True)
    assert not any("radius" in each.text for each in app.settle().written())


def test_each_side_of_a_border_has_the_colour_of_the_class_decided_there(app):
    app.open(ID).tab.stage.panels.toggle("decision")
    data = app.go_to(300).at_rest().state.data
    inner = data.labels[np.hypot(*data.values.T).argmin()]
    assert wash(app, "observation", (-0.9, 1)) == 1 - inner
    assert [wash(app, "feature", (radius, 2.4)) for radius in (0.1, 2.4)] == [inner, 1 - inner]
    assert [wash(app, "decision", (y, 1.06)) for y in (0.6, 0.4)] == [0, 1]


def test_a_point_is_followed_in_a_space_that_is_shown_alone(app):
    app.open(ID).go_to(50).tab.stage.panels.set_focus("feature")
    features = app.settle().state.task.features
    spot = features[features[:, 0].argmin()]
    (label,) = app.hover("feature", spot).plot("feature").labels
    assert np.array_equal(label.at, spot)


def test_nothing_is_said_of_the_random_weights_before_training(app):
    assert "will learn" in app.open(ID).headline
    errors = [each for each in app.tab.session.frame.readouts if each.name.endswith("_error")]
    assert [each.text for each in errors] == ["untrained"] * 2


def test_an_export_keeps_the_key_of_the_classes(app):
    assert b"versicolor" in app.open(ID, "iris").picture(".svg")
