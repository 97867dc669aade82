import pytest

from tests.seeing import hue_at, labels


def with_needs(app):
    app.open("vc-bounds").tab.stage.panels.toggle("needed")
    return app.settle()


def test_the_headline_asks_until_the_first_trial(app):
    assert "How many examples until" in app.open("vc-bounds").headline
    assert "too few" in app.go_to(1).headline


def test_a_classroom_sample_is_called_vacuous(app):
    assert app.open("vc-bounds", "classroom").headline.endswith("vacuous")


def test_the_knobs_drag_n_delta_and_epsilon_and_keep_the_trials(app):
    with_needs(app).go_to(10).drag("bound", "knob", (100_000, 0.001))
    params = app.state.params
    assert (params.samples, params.delta) == pytest.approx((100_000, 0.001), rel=0.15)
    assert "is enough" in app.headline
    assert app.readouts["trials"] == 10
    app.tool("error-bar").drag("error bar", "knob", (300, 0.3))
    assert app.state.params.epsilon == pytest.approx(0.3, rel=0.1)
    assert app.click("needs", "vc").state.params.samples == app.readouts["samples_needed"]


def test_a_click_picks_the_capacity_and_a_new_n_starts_the_fits_again(app):
    app.open("vc-bounds", "capacity").go_to(3).click("capacity", (200, 0.5))
    assert app.state.params.vc_dimension == pytest.approx(200, rel=0.06)
    assert app.readouts["trials"] == 4
    assert app.set("samples", 1).readouts["trials"] == 1
    assert app.headline.endswith("vacuous")


def test_a_bar_beyond_the_range_of_n_takes_the_largest_n(app):
    with_needs(app).set("epsilon", 0.0001).click("needs", "rays")
    assert app.state.params.samples == 10**9


@pytest.mark.parametrize(("growth", "name"), [("sauer", "Sauer's sum"), ("power", "m(N) = N")])
@pytest.mark.parametrize(
    ("picture", "plots"),
    [
        ("bound", ["bound", "needs"]),
        ("error-bar", ["error bar", "needs"]),
        ("capacity", ["capacity"]),
    ],
)
def test_every_count_and_error_bar_names_its_growth_function(app, growth, name, picture, plots):
    with_needs(app).set("growth", growth).tool(picture).go_to(1)
    assert name in app.headline
    assert name in app.tab.side.readouts.rows[0].value
    assert ("Sauer" in app.remark, "N^3" in app.remark) == (growth == "sauer", growth == "power")
    for plot in plots:
        assert name in " ".join([app.plot(plot).layout.note, *labels(app, plot)])
    assert app.layout_faults() == []


def test_play_is_offered_only_where_it_can_measure_the_gap(app):
    def offered():
        return any("Play" in each for each in labels(app, "error bar"))

    app.open("vc-bounds", "error-bar")
    assert offered()
    app.set("delta", 0.001)
    assert not offered()
    assert "δ is too small\nto measure" in labels(app, "error bar")


def test_the_dots_stand_at_the_numbers_that_are_told(app):
    colours = ("blue", "green", "orange", "ink")
    found = app.open("vc-bounds", "overfit").set("vc_dimension", 30).readouts
    promise = found["in_sample_error"] + found["error_bar"]
    assert hue_at(app, "capacity", (30, found["error_bar"]), colours) == "orange"
    assert hue_at(app, "capacity", (30, promise), colours) == "ink"
    found = app.set("vc_dimension", 1024).readouts
    assert hue_at(app, "capacity", (1024, found["in_sample_error"]), colours) == "blue"
    assert hue_at(app, "capacity", (1024, found["out_of_sample_error"]), colours) == "green"


def test_the_first_picture_has_one_curve_and_leaves_the_examples_needed_open(app):
    def labels():
        return {each.text for each in app.written()}

    app.open("vc-bounds")
    assert not {"rays", "intervals", "convex sets"} & labels()
    assert not any("28,341" in each for each in labels())
    app.go_to(1)
    assert {"rays", "intervals", "convex sets"} <= labels()
    assert "28,341" in app.headline


def test_it_opens_on_a_bad_and_a_good_sample_and_a_chance_of_at_most_one(app):
    written = labels(app.open("vc-bounds"), "chance")
    assert written == [
        "10 examples: training error 10%",
        "Far from 30%: a bad sample",
        "100 examples: training error 28%",
        "Close to 30%: good, this time",
    ]
    assert hue_at(app, "bound", (100, 1), ("ink", "accent")) == "ink"
    assert hue_at(app, "bound", (1000, 1), ("ink", "accent")) == "accent"
    assert "N = 1,000: too few for a\nguarantee. Raise N →" in labels(app, "bound")
    assert app.plot("bound").y.high < 2 < app.click("chance", "draw").plot("bound").y.high
