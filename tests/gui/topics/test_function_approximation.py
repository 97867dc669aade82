import numpy as np
import pytest

from engine.core.text import num
from engine.topics.function_approximation.unknown_system import GRID
from tests.seeing import labels, shows

ID = "function-approximation"


def test_f_is_redrawn_by_hand_and_the_network_follows(app):
    app.open(ID).go_to(300).drag("system", (-1, 0.5), (1, -0.5))
    np.testing.assert_allclose(app.state.data.values[:, 1], -GRID / 2, atol=0.02)
    assert not app.readouts["within_tolerance"]
    assert app.go_to(900).readouts["within_tolerance"]


def test_an_inverted_f_is_redrawn_on_its_side(app):
    app.open(ID).set("task", "invert").drag("system", (-0.5, -1), (0.5, 1))
    np.testing.assert_allclose(app.state.data.values[:, 1], GRID / 2, atol=0.02)


def test_dragging_epsilon_changes_the_verdict_and_not_the_network(app):
    error = app.open(ID).go_to(20).readouts["max_error"]
    app.click("errors", (100, 0.02))
    assert app.readouts["tolerance"] == pytest.approx(0.02, rel=0.2)
    assert app.set("tolerance", 2).readouts["within_tolerance"]
    assert app.readouts["max_error"] == error


def test_each_unit_can_be_shown(app):
    marks = len(app.open(ID).set("units", 3).plot("system").marks)
    assert len(app.state.network.hidden) == 3
    assert len(app.tool("units_shown").plot("system").marks) > marks


def test_the_diagram_follows_the_pointer(app):
    app.open(ID).tab.stage.panels.toggle("diagram")
    app.settle().hover("system", (0, 0))
    assert {"x = 0.", "d = 0."} <= {each.rstrip("0") for each in labels(app, "diagram")}


def test_the_network_is_drawn_at_its_outputs(app):
    state = app.open(ID, "few-units").go_to(300).at_rest().state
    row = 40 + int(state.misses[40:80].argmax())
    assert abs(state.outputs[row]) > 0.03
    assert shows(app, "system", (GRID[row], state.outputs[row]), "accent")
    assert not shows(app, "system", (GRID[row], -state.outputs[row]), "accent")


def test_the_ring_is_named_and_gives_the_error_under_the_pointer(app):
    assert "largest error" in app.open(ID).plot("system").layout.note
    assert labels(app, "system") == []
    error = app.hover("system", (0, 0)).state.misses[len(GRID) // 2]
    assert f"error {num(error, 2)}" in labels(app, "system")
