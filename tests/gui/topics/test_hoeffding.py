import numpy as np
import pytest

from tests.seeing import hue_at, labels


def test_coins_flip_once_or_a_thousand_times_and_epsilon_is_dragged(app):
    assert app.open("hoeffding").click("round", "flip").state.rounds == 1
    assert app.tool("thousand").state.rounds == 1001
    app.drag("histograms", (0.9, 0.3), (0.75, 0.3))
    assert (app.state.params.epsilon, app.state.rounds) == (pytest.approx(0.25, abs=0.011), 1001)
    app.tab.stage.panels.toggle("tolerance")
    assert app.settle().click("chances", (0.6, 1)).readouts["bad_frequency"] == 0
    app.set("flips", 10**6).set("coins", 10**6)
    assert app.layout_faults() == []
    assert any("the 2 extremes and 998 more" in each.text for each in app.written())


def test_lines_are_dragged_apart_on_the_same_sample(app):
    app.open("hoeffding").tool("experiment").go_to(500)
    points, together = app.state.points, app.readouts["both_frequency"]
    app.drag("sample", "h₂ left", (0, 0.95))
    assert app.readouts["both_frequency"] < 0.6 * together
    app.drag("sample", (0.5, 0.45), (0.5, 0.55))
    np.testing.assert_allclose(app.state.data.values[0], (0.2, 0.9), atol=0.01)
    assert np.array_equal(app.state.points, points)


def test_two_lines_can_be_chosen_from_any_number_of_flips(app):
    params = app.open("hoeffding").set("flips", 10**6).tool("experiment").state.params
    assert (params.experiment, params.flips, app.tab.banner.text) == ("lines", 100, "")


def test_each_histogram_stands_in_its_own_colour_and_the_shade_is_beyond_epsilon(app):
    app.open("hoeffding").go_to(2000)
    places = [(-0.022, 0.3), (0.522, 0.12), (0.97, 0.4), (0.75, 0.4)]
    found = [hue_at(app, "histograms", at, ("blue", "orange", "impossible")) for at in places]
    assert found == ["orange", "blue", "impossible", "paper"]


def test_the_disc_of_the_line_that_strays_more_is_the_larger(app):
    app.open("hoeffding", "lines").drag("sample", "h₂ left", (0, 0.7))
    app.drag("sample", "h₂ right", (1, 0.3)).go_to(200)  # onto the target, where it never errs
    box = app.plot("events").box
    assert hue_at(app, "events", box.at(0.5, 0.2), ("blue", "orange")) == "blue"


def test_it_opens_on_what_will_happen_and_the_lines_take_over_the_same_panels(app):
    assert (
        "1,000 coins 10 times each: will any show 0 or 10 heads?" in app.open("hoeffding").headline
    )
    assert "0.858" not in app.remark
    assert "0.858" in app.go_to(1).remark
    stage = app.tool("experiment").tab.stage
    assert [item.plot for item in stage.in_use] == [app.plot("sample"), app.plot("events")]


def test_the_gaps_are_drawn_as_bars_when_their_panel_is_enlarged(app):
    app.open("hoeffding", "lines").go_to(300)
    assert "tolerance ε" not in labels(app, "gaps")
    app.tab.stage.panels.set_focus("tolerance")
    box = app.settle().plot("gaps").box  # both gaps are about 0.037, and ε is 0.05
    places = [box.at(0.3, 0.27), box.at(0.45, 0.27), box.at(0.3, 0.77)]
    found = [hue_at(app, "gaps", at, ("blue", "orange")) for at in places]
    assert found == ["blue", "paper", "orange"]


def test_one_coin_is_tested_and_not_trained(app):
    assert "Training" in app.open("hoeffding").remark
    assert "Training" not in app.set("coins", 1).remark


def test_before_the_first_round_the_bad_counts_are_named_with_their_chances(app):
    assert labels(app.open("hoeffding"), "histograms") == ["bad event:\n0.1%"] * 2
    app.drag("histograms", (0.9, 0.2), (0.75, 0.2))
    assert app.headline.endswith("under 3 or over 7 heads?")
    assert labels(app, "histograms") == ["bad event:\n5.5%"] * 2
    assert app.set("epsilon", 0.6).headline.endswith("will any have a bad event?")


def test_a_hidden_histogram_has_no_share_above_one_and_no_key_to_its_bars(app):
    app.open("hoeffding").tab.set_hidden(True)
    for flips, step in ((10, 0), (100, 0), (10, 5)):
        plot = app.set("flips", flips).go_to(step).plot("histograms")
        assert max(share for share, _text in plot.yticks) == 1
        assert not plot.layout.note
