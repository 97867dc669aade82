import numpy as np
import pytest

from tests.seeing import labels, shows


def test_alpha_taps_and_noise_can_be_dragged_and_the_taps_are_kept(app):
    def drag(name, time):
        to = (float(app.plot("signals").x.position(time)), app.plot("windows").box.centre[1])
        return app.drag("windows", name, to).state.params

    before = app.open("filtering").go_to(100).state.taps_of(0)
    assert drag("wait", 4.5).alpha == 4
    assert drag("ahead", 8.1).alpha == 8
    assert drag("taps", -11.3).taps == 12
    assert app.state.taps_of(0) == pytest.approx([*before, *[0] * 4])
    assert app.drag("signals", "noise", (10, 0.6)).readouts["noise"] > 5


@pytest.mark.parametrize(("taps", "alpha"), [(1, 1), (8, 1), (9, 5), (24, 12)])
def test_the_time_axis_holds_every_window_and_little_more(app, taps, alpha):
    low, high = app.open("filtering").set("taps", taps).set("alpha", alpha).plot("signals").x.span
    assert 1 <= -taps - low <= 7
    assert 1 <= high - alpha <= 7
    assert app.layout_faults() == []


def test_the_diamonds_are_the_estimates_that_were_scored_and_the_bars_are_the_taps(app):
    app.open("filtering", "far-ahead").tab.stage.panels.toggle("taps")
    state = app.settle().go_to(2100).state
    signal, reach = state.samples(state.now, 11)[0], 2.2 * np.sqrt(state.signal.variance)
    for which, (lead, colour) in enumerate([(0, "blue"), (0, "green"), (10, "orange")]):
        height = (signal[lead] - state.update.errors[which]) / reach
        assert abs(height) > 0.05  # so that its mirror image lies elsewhere
        around = [(lead + aside, height) for aside in (0.1, 0.2, 0.3, 0.4, 0.5)]
        assert any(shows(app, "signals", spot, colour) for spot in around)
    (zero, _), (top, text) = app.plot("taps").yticks[:2]
    assert shows(
        app, "taps", (0, zero + (top - zero) * state.taps_of(0)[0] / float(text) / 2), "blue"
    )


def test_the_first_picture_does_not_give_the_ranking_away(app):
    assert "will learn" in app.open("filtering").headline
    app.tab.stage.panels.toggle("errors")
    assert labels(app.settle(), "errors").count("not measured yet") == 3
    assert "┃ minimum 0.597" in labels(app.go_to(1), "errors")


def test_the_windows_say_how_many_samples_each_neuron_uses(app):
    said = labels(app.open("filtering").set("alpha", 3), "windows")
    assert "Neuron 3, prediction: estimates it 3 samples ahead" in said
    assert [each for each in said if "uses" in each] == [f"uses {n} samples" for n in (8, 11, 8)]


@pytest.mark.parametrize("panel", ["taps", "errors"])
def test_a_panel_names_its_lanes_without_the_signals_beside_it(app, panel):
    app.open("filtering").tab.stage.panels.set_focus(panel)
    assert {"Filtering", "Smoothing", "Prediction"} <= set(labels(app.settle(), panel))
