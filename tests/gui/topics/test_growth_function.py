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
        return [label.at for label in app.plot("chart").labels if label.markup == "these points"]

    app.open("growth-function").set("points", 5)
    assert marked() == [(5, 10)]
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
