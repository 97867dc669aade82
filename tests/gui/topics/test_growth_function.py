import pytest

from engine.core.edits import Act
from engine.hypotheses.sets import SETS
from engine.topics.growth_function.topic import TOPIC
from tests.seeing import colour_at, nearest_of


def test_play_makes_what_the_hand_has_left_of_a_ray(app):
    app.open("growth-function", "rays").drag("points", "end 1", (0.98, -0.8))
    assert "4 of the 6" in app.go_to(1).remark
    assert "all 6 dichotomies are made" in app.go_to(50).remark
    assert app.state.step == 3
    assert not TOPIC.challenges[1].met(app.state)


def test_dragging_a_point_out_of_a_row_of_three_shatters_them(app):
    app.open("growth-function").set("points", 3).click("points", "point 2")
    assert app.headline == "6 dichotomies here. Moving the points will make 8"
    app.drag("points", "point 2", (0, 0.6))
    assert app.headline == "All 8 dichotomies: 3 points shattered"


def test_sweeping_a_ray_through_the_gaps_makes_all_its_dichotomies(app):
    app.open("growth-function", "rays").drag("points", "end 1", (-0.98, -0.8))
    assert app.state.inside.all()
    app.drag("points", "end 1", (0.98, -0.8))
    assert not app.state.inside.any()
    assert app.remark.endswith("You have made 6 of the 6 dichotomies.")


def test_an_interval_labels_the_points_between_its_ends(app):
    app.open("growth-function", "rays").set("hypotheses", "intervals")
    app.drag("points", "end 1", (app.state.gaps[1], -0.8))
    app.drag("points", "end 2", (app.state.gaps[3], -0.7))
    assert app.state.inside.tolist() == [False, True, True, False, False]


def test_the_chart_and_the_table_pick_a_set_and_its_size(app):
    assert app.open("growth-function").go_to(1).click("chart", (4, 10)).readouts["growth"] == 14
    assert app.tool("beside").click("table", "discs 5").readouts["growth"] == 26
    assert app.set("points", 20).set("inputs", 20).look(1024, 768, True).layout_faults() == []


def test_an_arrangement_sent_to_the_shattering_tab_has_the_same_count_there(app):
    app.open("growth-function", "discs").go_to(1)
    here = app.readouts["dichotomies"]
    app.tool("send")
    assert app.tab.session.scene.topic_id == "shattering"
    assert (app.state.params.hypotheses, app.readouts["dichotomies"]) == ("discs", here)


def test_under_the_perceptrons_d_each_readout_says_whose_it_is(app):
    app.open("growth-function", "all-sets").set("inputs", 10)
    rows = {row.label: row.value for row in app.tab.side.readouts.rows}
    assert (rows["Break point, this set"], rows["VC dimension, this set"]) == ("4", "3")
    assert (rows["Break point, d = 10"], rows["VC dimension, d = 10"]) == ("12", "11")
    for hypotheses in SETS:
        assert app.set("hypotheses", hypotheses).set("points", 20).layout_faults() == []


def test_the_chart_marks_this_arrangement_and_leaves_out_a_count_of_none(app):
    def marked():
        return [label.at for label in app.plot("chart").labels if label.markup == "◆ these points"]

    app.open("growth-function").set("points", 5)
    assert marked() == [(5, 1)]
    app.set("points", 6).set("hypotheses", "lines-through-origin").tab.session.edit(
        Act("move", (6, 0, 0, 0))
    )
    assert (app.settle().readouts["dichotomies"], marked()) == (0, [])


def test_a_ray_washes_its_right_side_and_colours_the_points_there(app):
    state = app.open("growth-function", "rays").state
    for x, y in state.points * (1, 0):
        inside = x > state.cuts[0]
        assert (nearest_of(app, colour_at(app, "points", (x, y))) == "positive") == inside
        wash = colour_at(app, "points", (x + 0.08, 0.5))
        assert (nearest_of(app, wash, 0.13, ("positive", "paper")) == "positive") == inside


def test_a_hidden_answer_does_not_set_the_length_of_the_climb(app):
    app.open("growth-function", "intervals").tab.stage.panels.toggle("progress")
    app.tab.set_hidden(True)
    assert app.settle().plot("climb").x.high == app.set("points", 7).plot("climb").x.high


def test_it_opens_on_every_dichotomy_and_a_drag_adds_to_them(app):
    app.open("growth-function")
    assert not any("32" in each.text for each in app.written())
    assert len(app.state.labellings) == 12
    state = app.drag("points", "point 2", (0.2, 0.6)).state
    assert len(state.labellings) == state.dichotomies > 12
    assert state.left_of_example.tolist() in state.labellings.tolist()
    assert app.plot("dichotomies").layout.title.startswith(f"All {state.dichotomies} ways")
    assert app.go_to(1).plot("chart")


def texts(app):
    return [each.text for each in app.written()]


def beside(app):
    app.at_rest()
    return {row.label: row.value for row in app.tab.side.readouts.rows}


def paste_guess(app, text):
    field = app.tab.side.controls["guess"].field
    field.setText(text)
    field.editingFinished.emit()
    return app.settle()


@pytest.mark.parametrize(("name", "guess"), [("intervals", "½N² + ½N + 1"), ("convex-sets", "2ᴺ")])
def test_a_guess_is_read_as_it_is_printed_and_its_verdict_names_it(app, name, guess):
    app.open("growth-function", "guess").set("hypotheses", name)
    said = {f"Your guess: {guess}", "Your guess is the growth function for N = 1 to 8."}
    assert said <= set(texts(paste_guess(app, guess)))
    assert said <= set(texts(paste_guess(app, "N!")))
    assert paste_guess(app, "N + " * 45 + "1").look(1024, 768, True).layout_faults() == []


def discs_or_lines(app):
    app.open("growth-function").set("hypotheses", "discs").set("combine", "or")
    return app.set("second", "lines").set("points", 6)


def test_the_words_agree_with_the_counts_found_on_the_chart(app):
    own = discs_or_lines(app).readouts
    app.set("guess", "2^N")
    assert app.headline.endswith("on these points, but another 6 points can have all 64")
    assert (beside(app)["Best found"], beside(app)["VC dimension"]) == ("64", "≥ 7")
    assert [app.state.counts_found[n] for n in range(1, 8)] == [2**n for n in range(1, 8)]
    assert app.readouts | {"guess": None} == own
    assert app.layout_faults() == []


def test_what_the_vc_search_has_shown_is_kept_for_that_set_alone(app):
    discs_or_lines(app).set("goal", "vc-dimension").go_to(5000)
    shown = beside(app)["VC dimension"]
    assert beside(app.tool("growth"))["VC dimension"] == shown == "≥ 7"
    assert beside(app.set("points", 5))["Best found"] == "32"
    assert beside(app.set("hypotheses", "rays").set("second", "rays"))["VC dimension"] == "≥ 1"


def test_points_opened_in_shattering_are_named_after_their_tab(app):
    app.open("growth-function", "discs").tool("send").at_rest()
    assert app.tab.side.examples.placeholderText() == "From Growth function"


@pytest.mark.parametrize("name", ["lines", "rays", "convex-sets"])
def test_the_label_of_these_points_covers_no_marker(app, name):
    app.open("growth-function", "discs").set("hypotheses", name)
    for n in (1, 2, 3, 6, 12, 20):
        label = next(
            each for each in app.set("points", n).written() if each.text == "◆ these points"
        )
        markers = [(k, SETS[name].theory.growth(k)) for k in range(1, app.state.charted + 1)]
        covered = label.rect.adjusted(-3, -1, 3, 1)
        assert not any(covered.contains(*at) for at in app.plot("chart").place(markers).tolist()), n


def test_the_chart_alone_fills_its_width_and_speaks_of_no_points(app):
    app.open("growth-function", "discs").tab.stage.panels.set_focus("growth")
    plot = app.settle().plot("chart")
    assert "◆ these points" not in texts(app)
    assert plot.box.right - plot.place((app.state.charted, 1))[0, 0] < plot.box.width / 6
    assert app.layout_faults() == []
