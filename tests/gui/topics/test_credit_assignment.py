import numpy as np
import pytest

from gui.canvas.marks import Marks
from tests.driver import RIGHT
from tests.engine.topics.credit_assignment.by_hand import by_hand
from tests.seeing import numbers_in, shows

ID = "credit-assignment"


def test_clicks_add_points_of_both_classes(app):
    app.open(ID).go_to(50).click("points", (0, 0.9)).click("points", (0, -0.9), RIGHT)
    assert app.state.data.labels[-2:].tolist() == [0, 1]
    assert app.state.step == 50


def test_a_neuron_added_during_the_run_leaves_what_was_learned(app):
    cost = app.open(ID).go_to(100).readouts["cost"]
    assert len(app.set("hidden", 9).state.network.hidden) == 9
    assert app.readouts["cost"] == pytest.approx(cost)


def test_switching_a_neuron_off_shows_what_it_was_for(app):
    cost = app.open(ID, "rings").go_to(600).readouts["cost"]
    neuron = int(np.abs(app.state.network.output[:-1]).argmax()) + 1
    app.click("network", f"neuron {neuron}")
    assert f"neuron {neuron} switched off" in app.headline
    assert app.readouts["errors"] > 0
    assert app.click("network", f"neuron {neuron}").readouts["cost"] == cost


def test_the_first_picture_names_the_signals_and_gives_no_numbers_yet(app):
    said = {each.markup for each in app.open(ID).plot("network").labels}
    assert {"output", "Teacher", "tells it the error"} <= said
    assert not any(" = " in each for each in said)


def test_a_square_is_cut_where_its_neuron_s_output_changes_sign(app):
    state = app.open(ID).go_to(40).state
    low, high = np.transpose(state.data.bounds)
    for weights, split in zip(state.network.hidden, state.maps[1], strict=True):
        places = np.vstack([split.line, split.positive.mean(axis=0), split.negative.mean(axis=0)])
        fields = state.scale.standard(low + (high - low) * places) @ weights[:2] + weights[2]
        assert np.sign(fields.round(9)).tolist() == [0, 0, 1, -1]


def test_a_neuron_can_be_switched_off_in_the_network_alone(app):
    app.open(ID).go_to(50).tab.stage.panels.set_focus("network")
    assert not app.settle().click("network", "neuron 2").state.network.on[1]


def test_the_regions_have_the_colours_of_their_classes(app):
    app.open(ID).go_to(300).at_rest()
    image = app.tab.stage.viewport().grab().toImage()
    for at, positive in [((-0.85, -0.85), True), ((-0.85, 0.85), False)]:
        colour = image.pixelColor(app.spot("points", at))
        assert (colour.blue() > colour.red()) == positive


def test_the_diagram_shows_each_phase_s_numbers_at_the_point_that_it_rings(app):
    old = app.open(ID).go_to(40).state
    for phase in range(4):
        followed = app.press(app.tab.transport.step).state.followed
        row = np.flatnonzero((old.inputs == followed.x).all(axis=1))[0]
        h, y, blame, shares = by_hand(old.network, followed.x, old.data.signs[row])
        said = [each.markup for each in app.plot("network").labels]
        named = {text[0]: numbers_in(text)[0] for text in said if " = " in text}
        known = {"d": followed.d, "e": followed.d - y, "δ": blame}
        expected = {name: known[name] for name in ("", "de", "deδ", "deδ")[phase]}
        assert named == pytest.approx(expected, rel=0.05)
        on_tiles = numbers_in(" ".join(said[-6:]))
        assert on_tiles == pytest.approx(shares if phase >= 2 else h, rel=0.35)
        ring = (0, 14 * np.ptp(app.plot("points").y.span) / app.plot("points").y.length)
        assert shows(app, "points", old.data.values[row] - ring, "input")


def test_arrowheads_point_up_with_the_signal_and_down_with_the_blame(app, monkeypatch):
    segments, falls = Marks.segments, {}

    def record(plot, tips, tails, colour="ink", **look):
        if colour in ("input", "change") and not look:
            falls[colour] = np.sign((tips - tails)[:, 1].reshape(2, -1).sum(axis=0))
        segments(plot, tips, tails, colour, **look)

    app.open(ID).go_to(10)
    monkeypatch.setattr(Marks, "segments", record)
    for _ in range(3):
        app.press(app.tab.transport.step)
    assert {colour: set(each) for colour, each in falls.items()} == {"input": {-1}, "change": {1}}


def test_the_shading_covers_the_plot_when_it_is_zoomed_out(app):
    stage = app.open("credit-assignment").go_to(300).tab.stage
    stage.view_state = stage.view_state.zoomed("points", ((-3.0, 3.0), (-2.0, 2.0)))
    stage.redraw()
    shading = app.settle().plot("points").marks[0]
    assert np.frombuffer(shading.data) == pytest.approx([-3, -2, 3, 2])
