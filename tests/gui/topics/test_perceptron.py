import numpy as np
import pytest

from engine.core.points import make_data
from engine.maths.perceptron_rule import with_bias
from engine.scenes.scene import open_example, with_data
from tests.driver import RIGHT
from tests.seeing import colour_at, nearest_of, tick_values

ID = "perceptron"


def test_clicking_xor_is_known_at_once_to_be_hopeless(app):
    app.open(ID).tool("clear").click("points", (0.5, 0.5)).click("points", (-0.5, -0.5))
    assert app.click("points", (0.5, -0.5), RIGHT).readouts["separable"]
    assert not app.click("points", (-0.5, 0.5), RIGHT).readouts["separable"]
    assert "never stop" in app.headline


def test_a_line_drawn_by_hand_is_scored_moved_and_taken_away(app):
    app.open(ID).tool("clear").click("points", (0.5, 0.5)).click("points", (-0.5, 0.5), RIGHT)
    app.tool("own line").drag("points", (0, -0.8), (0, 0.8))
    assert (app.readouts["own_errors"], app.readouts["points"]) == (0, 2)
    assert app.drag("points", "end 2", (0.9, -0.7)).readouts["own_errors"] == 1
    assert "own_errors" not in app.click("points", (-0.8, 0)).readouts


def test_the_first_press_picks_a_mistake_and_the_second_moves_the_line(app):
    app.open(ID).tab.stage.panels.toggle("weights")
    app.settle().press(app.tab.transport.step)
    assert {"x", "Δw", "w"} & {each.text for each in app.written()} == {"x", "Δw"}
    assert "w" in {each.text for each in app.press(app.tab.transport.step).written()}


def on(points, labels):
    return with_data(open_example(ID), make_data(points, labels))


@pytest.mark.parametrize("rate", [0.013, 0.37, 1, 9.3])
def test_the_strip_fits_a_small_projector_at_any_rate(app, rate):
    app.open(ID, "iris").set("rate", rate).look(1024, 768, True)
    for _ in range(12):
        assert app.press(app.tab.transport.step).layout_faults() == []


@pytest.mark.parametrize(("scale", "offset"), [(1, 0), ((1000, 0.1), (1.7e12, 1.7e9))])
def test_the_washes_agree_with_the_weights_in_each_phase(app, scale, offset):
    data = open_example(ID).setup.data
    app.workspace.show_scene(on(data.values * scale + offset, data.labels).at(2))
    spots = np.mgrid[-0.7:0.8:0.35, -0.7:0.8:0.35].reshape(2, -1).T * scale + offset
    for _ in range(4):
        state = app.settle().press(app.tab.transport.step).state
        levels = with_bias((spots - state.problem.centre) / state.problem.half) @ state.weights
        seen = [nearest_of(app, colour_at(app, "points", spot), 0.16) for spot in spots]
        wanted = np.where(levels > 0, "positive", "negative")
        assert (seen == wanted).mean() > 0.75  # a few spots lie under points or lines


def test_the_arrow_of_the_weights_points_to_the_positive_side(app):
    state = app.open(ID).go_to(15).state
    tip = next(label.at for label in app.plot("points").labels if label.markup == "w")
    assert np.append(1, tip) @ state.weights > 0


def test_the_update_is_drawn_from_the_old_weights_to_the_new(app):
    app.open(ID).tab.stage.panels.toggle("weights")
    state = app.go_to(3).state
    at = {label.markup: label.at for label in app.plot("weights").labels}
    assert at["w"] == pytest.approx(state.weights[1:])
    assert at["Δw"] == pytest.approx((state.before + state.weights)[1:] / 2)


def test_ticks_of_timestamps_count_from_the_number_in_the_name_of_the_axis(app):
    app.workspace.show_scene(on([(1.7e12, -1.7e9), (1.7e12 + 2000, -1.7e9 + 0.5)], [0, 1]))
    plot = app.settle().plot("points")
    for name, ticks in ((plot.xlabel, plot.xticks), (plot.ylabel, plot.yticks)):
        assert len(ticks) >= 3
        assert tick_values(name, ticks) == pytest.approx([at for at, _ in ticks], abs=1e-3, rel=0)
    assert app.layout_faults() == []


def test_the_chart_of_errors_holds_the_error_outside_the_sample_too(app):
    for seed in range(12):
        app.workspace.show_scene(open_example(ID, "few", seed).at(5))
        highest = app.settle().tab.session.frame.history["out"].high.max()
        assert highest <= app.plot("errors").y.high


def test_the_count_of_mistakes_is_also_given_in_the_per_cent_of_the_chart(app):
    (shown,) = (each for each in app.open(ID).tab.session.frame.readouts if each.name == "errors")
    assert (shown.value, shown.text) == (20, "20 (100%)")
    assert app.plot("errors").yticks[-1] == (1, "100%")


def test_a_hidden_answer_leaves_no_count_of_updates_on_the_chart(app):
    app.open(ID, "thin").go_to(1000).tab.set_hidden(True)
    assert app.settle().plot("errors").xticks == []
