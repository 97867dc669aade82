"""The chooser, typed formulas, handles, other dimensions and the VC search, with real clicks."""

import math

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from engine.hypotheses.sets import SETS
from tests.driver import wait_until
from tests.engine.topics.shattering.scenes import on
from tests.seeing import colour_at, nearest_of


def texts(app):
    return [each.text for each in app.written()]


def test_the_first_screen_has_lines_four_points_and_nothing_more(app):
    side = app.open("shattering").tab.side
    assert (app.state.params.hypotheses, len(app.state.data)) == ("lines", 4)
    assert [name for name, each in side.controls.items() if each.isVisible()] == ["hypotheses"]
    assert len(side.tools.buttons) == 5
    assert sum(mark.isVisible() for mark in side.challenges.marks.values()) == 3


def test_the_chooser_has_each_set_once_under_a_heading_with_its_own_picture(app):
    chooser = app.open("shattering").tab.side.controls["hypotheses"].chooser
    rows = range(chooser.count())
    assert [chooser.itemData(row) for row in rows if chooser.itemData(row)] == list(SETS)
    assert sum(not chooser.model().item(row).isEnabled() for row in rows) == 5
    chooser.showPopup()
    chooser.hidePopup()
    icons = [chooser.itemIcon(row).pixmap(32).toImage() for row in rows if chooser.itemData(row)]
    assert len({bytes(each.constBits()) for each in icons}) == len(SETS)


def test_seven_clicks_round_a_circle_are_shattered_by_triangles(app):
    app.open("shattering").set("hypotheses", "triangles").tool("clear")
    for turn in np.arange(7) * 2 * math.pi / 7:
        app.click("points", (0.8 * math.cos(turn), 0.8 * math.sin(turn)))
    assert app.headline == "128 of 128 labellings: a triangle can shatter these 7 points"
    assert "shatter-seven" in app.tab.session.scene.met


def test_a_square_of_four_is_shattered_by_planes_once_a_point_is_lifted(app):
    app.open("shattering").set("hypotheses", "planes").tool("more")
    assert (app.readouts["dimension"], app.readouts["dichotomies"]) == (3, 14)
    at = next(label.at for label in app.plot("points").labels if label.markup == "A")
    app.drag("points", at, at + np.array([0, 0.5]))
    assert app.headline == "16 of 16 labellings: a plane can shatter these 4 points"
    assert app.state.data.values[0, 2] > 0.3
    app.key(Qt.Key.Key_Z, Qt.KeyboardModifier.ControlModifier)
    assert app.readouts["dichotomies"] == 14


def test_a_drag_in_empty_space_turns_the_view_and_moves_no_point(app):
    before = app.open("shattering", "pierced").state
    assert "the segment DE pierces the triangle ABC" in app.remark
    app.drag("points", (1.5, 1.5), (0.5, 1.0))
    assert app.state.data.same(before.data)
    assert app.state.params.turn > before.params.turn
    assert app.state.params.tilt > before.params.tilt


def test_a_click_in_space_puts_a_point_under_the_pointer(app):
    app.open("shattering", "tetrahedron").tool("class 1 in space").click("points", (0.6, 0.5))
    at = next(label.at for label in app.plot("points").labels if label.markup == "E")
    assert at == pytest.approx((0.6, 0.5), abs=0.02)
    assert app.state.data.labels[-1] == 1


def test_six_clicks_on_a_line_are_shattered_by_a_typed_sine(app):
    app.open("shattering").set("hypotheses", "formula").set("formula", "sin(ax)").tool("clear")
    assert app.tab.side.controls["formula"].reading.text() == "Read as sin(a·x)"
    for x in (-0.83, -0.47, 0.11, 0.29, 0.62, 0.91):
        app.click("points", (x, 0.4))
    assert app.headline == "64 of 64 labellings: your formula can shatter these 6 points"
    named = [label for label in app.plot("points").labels if label.markup in "ABCDEF"]
    assert [label.at[1] for label in named] == [0] * 6


def test_a_bad_formula_is_marked_at_its_place_and_the_last_good_set_stays(app):
    control = app.open("shattering", "sine").tab.side.controls["formula"]
    app.set("formula", "sin(a*x) + $")
    assert (control.field.selectedText(), app.state.params.formula) == ("$", "sin(a*x)")
    assert "At character 12" in control.reading.text()
    app.set("formula", "a/(x - 4)")
    assert (control.field.selectedText(), app.readouts["dichotomies"]) == ("/", 64)
    assert "undefined at x = 4" in control.reading.text()
    assert app.set("formula", "x > a").readouts["dichotomies"] == 7


def test_a_slider_sets_a_parameter_and_the_points_take_the_formulas_signs(app):
    track = next(each.box for each in app.open("shattering", "sine").plot("sliders").targets)
    app.drag("sliders", "slider a", track.at(0.68, 0.5))
    a = float(next(text for text in texts(app) if text.startswith("a = "))[4:])
    assert app.state.verdict.negative.tolist() == (np.sin(a * 2.0 ** np.arange(6)) < 0).tolist()
    assert "tried by hand" in app.headline


def test_dragging_a_corner_of_a_triangle_takes_in_another_point(app):
    app.open("shattering", "triangles").tool("sweep")
    corners = app.state.arrangement.real(app.state.handles[:3])
    assert app.state.verdict.negative[1]
    app.drag("points", f"handle {corners[:, 0].argmax() + 1}", (1.1, 0.75))
    assert not app.state.verdict.negative[1]
    assert nearest_of(app, colour_at(app, "points", (0.7, 0.5)), 0.14) == "positive"
    assert "hypotheses tried" in app.headline


@pytest.mark.parametrize(
    "params",
    [{"hypotheses": name} for name in SETS]
    + [
        {"hypotheses": "discs", "combine": "and", "second": "stumps"},
        {"hypotheses": "rays", "combine": "or", "second": "rings", "both_signs": True},
        {"hypotheses": "formula", "formula": "abs(x - a) + abs(y - b) < c"},
    ],
    ids=lambda params: "-".join(map(str, params.values())),
)
def test_each_point_stands_on_the_wash_of_its_label(app, params):
    points = np.array([(-0.8, -0.3), (-0.3, 0.55), (0.25, -0.35), (0.8, 0.45)])
    app.workspace.show_scene(on(points, **params))
    possible = app.settle().state.arrangement.only("possible")
    app.click("gallery", f"tile {min(possible, key=lambda each: abs(each.bit_count() - 2))}")
    plot = app.plot("points")
    plot.marks, plot.labels = plot.marks[: -len(set(app.state.data.labels))], []
    app.tab.stage.plots["points"].refresh()
    places = points * (1, 0) + (0, 0.9 * plot.y.low) if app.readouts["dimension"] == 1 else points
    seen = [nearest_of(app, colour_at(app, "points", at), 0.14) for at in places]
    assert seen == [("positive", "negative")[label] for label in app.state.data.labels]


def test_beyond_three_dimensions_points_are_rows_that_can_be_flipped_and_changed(app):
    app.open("shattering", "hypercube")
    assert {"w", "b = −2.50", "○ A", "● P"} <= set(texts(app))
    app.click("points", "point 1")
    assert "● A" in texts(app)
    assert "Why this one fails" in app.remark
    cell = next(each.box for each in app.plot("points").targets if each.name == "cell 1 1")
    app.drag("points", cell.centre, cell.at(1, 0.5))
    assert app.state.data.values[0, 0] > 0
    assert app.readouts["dichotomies"] > 1882
    assert app.key(Qt.Key.Key_Delete).readouts["points"] == 15


def test_every_dimension_from_one_to_ten_is_drawn_cleanly(app):
    app.open("shattering", "pierced").set("hypotheses", "boxes").tool("fewer").tool("fewer")
    for dimension in range(1, 11):
        assert app.readouts["dimension"] == dimension
        assert app.look(1024, 768, True).layout_faults() == []
        assert app.look().layout_faults() == []
        app.tool("more")
    assert app.readouts["dimension"] == 10


def test_a_click_on_a_tile_keeps_the_search_and_shows_that_tile(app):
    points = np.random.default_rng(0).uniform(-1, 1, (9, 2)).round(2)
    app.workspace.show_scene(on(points, "formula", [0] * 9, formula="(x-a)^2 + (y-b)^2 < r^2"))
    first, later = (app.settle().go_to(step).readouts["dichotomies"] for step in (0, 39))
    tile = next(each.name for each in app.plot("gallery").targets if each.name.startswith("tile"))
    app.click("gallery", tile)
    assert (app.readouts["dichotomies"], f"tile {app.state.labelling}") == (later, tile)
    assert first < later


def test_choosing_polygons_raises_an_order_that_is_too_low(app):
    app.open("shattering").set("hypotheses", "interval-unions").set("order", 2)
    assert app.set("hypotheses", "polygons").state.params.order == 3


def test_a_formula_that_needs_z_is_taken_once_the_points_have_it(app):
    app.open("shattering").set("hypotheses", "formula").set("formula", "a*x + b*y + c*z + d")
    assert "no z" in app.tab.side.controls["formula"].reading.text()
    app.tool("more").at_rest().settle()
    assert (app.readouts["dimension"], "a·x + b·y + c·z + d" in texts(app)) == (3, True)


def test_while_the_answer_is_hidden_the_search_shows_no_points(app):
    app.open("growth-function", "vc-triangles").go_to(999).tab.set_hidden(True)
    assert "What is the VC dimension of this set?" in texts(app.settle())
    assert not any("7" in text for text in texts(app))


def test_a_second_set_stays_in_view_while_it_is_in_use(app):
    controls = app.open("shattering", "two-neurons").tab.side.controls
    assert (controls["second"].isVisible(), controls["both_signs"].isVisible()) == (True, False)
    assert app.set("second", "discs").headline.startswith("32 of 32 labellings: a line AND a disc")


def test_one_press_finds_the_vc_dimension_and_another_opens_the_points(app):
    app.open("shattering", "stumps").set("hypotheses", "squares").tool("find")
    assert app.workspace.topic_id == "growth-function"
    wait_until(lambda: app.tab.session.frame and app.state.stopped and not app.tab.player.playing)
    assert app.settle().headline == "The VC dimension is 3"
    assert {"Shown: at least 3", "By a theorem: at most 3"} <= set(texts(app))
    app.click("findings", "send")
    assert app.headline == "8 of 8 labellings: a square can shatter these 3 points"


def test_points_in_space_reach_the_shattering_tab_with_a_formula_that_needs_z(app):
    app.open("growth-function").set("hypotheses", "formula").set("formula", "z > a*x + b*y")
    here = app.go_to(5).readouts["dichotomies"]
    assert (app.tool("send").readouts["dimension"], app.readouts["dichotomies"]) == (3, here)


def test_the_table_compares_the_sets_that_are_ticked_and_has_no_question_mark(app):
    ticks = app.open("growth-function", "all-sets").tab.side.controls["compared"].ticks
    for name in ("rays", "triangles", "squares"):
        ticks[name].trigger()
    written = texts(app.set("hypotheses", "formula").set("formula", "sin(a*x)"))
    assert {"Triangles", "Squares", "Your formula", "≤15"} <= set(written)
    assert not {"Rays", "?"} & set(written)
    assert not ticks["conics"].isEnabled()
    assert app.look(1024, 768, True).layout_faults() == []


def test_a_typed_guess_is_drawn_and_judged(app):
    assert any(
        "At N = 3 your guess is 6" in text for text in texts(app.open("growth-function", "guess"))
    )
    app.set("guess", "N(N+1)/2 + 1")
    assert {"your guess", "Your guess is the growth function for N = 1 to 8."} <= set(texts(app))


@pytest.mark.parametrize("query", ["stumps", "conics", "rotated rectangles", "balls", "both signs"])
def test_the_finder_knows_the_new_sets(query):
    from engine.finding import find

    assert find(query)[0].topic_id == "shattering"


def type_on(app, text):
    for letter in text:
        QTest.keyClicks(QApplication.focusWidget(), letter)
    return app.key(Qt.Key.Key_Return)


@pytest.mark.parametrize("presenting", [False, True])
@pytest.mark.parametrize("topic_id", ["shattering", "growth-function"])
def test_choosing_to_type_a_formula_puts_the_cursor_in_its_field(app, topic_id, presenting):
    tab = app.open(topic_id).look(presenting=presenting).tab
    controls = (tab.bar if presenting else tab.side).controls
    chooser, field = controls["hypotheses"].chooser, controls["formula"].field
    chooser.setFocus()
    chooser.showPopup()
    wait_until(chooser.view().hasFocus, 10)
    app.settle()
    for key in (Qt.Key.Key_End, Qt.Key.Key_Return):
        QTest.keyClick(chooser.view(), key)
    app.window.activateWindow()
    wait_until(field.hasFocus, 10)
    assert app.settle().state.params.formula == field.selectedText()
    type_on(app, "sin(a*x)")
    assert (chooser.currentText(), app.state.params.formula) == ("Type a formula…", "sin(a*x)")


def test_arrows_pass_over_the_formula_and_typing_there_goes_to_its_field(app):
    chooser = app.open("shattering").tab.side.controls["hypotheses"].chooser
    chooser.setFocus()
    assert app.key(Qt.Key.Key_End).key(Qt.Key.Key_Up).state.params.hypotheses == "balls"
    type_on(app.key(Qt.Key.Key_Down), "sin(a*x)")
    assert (chooser.currentText(), app.state.params.formula) == ("Type a formula…", "sin(a*x)")


SHARING_AN_X = [(0.13, 0.5), (0.13, -0.5), (0.47, 0), (0.91, 0)]


def test_a_searched_count_is_exact_once_every_missing_labelling_is_proved_impossible(app):
    app.workspace.show_scene(on(SHARING_AN_X, "formula", [0] * 4, formula="sin(a*x)"))
    for step in (0, 3, 99):
        written = texts(app.settle().go_to(step))
        assert app.headline == "8 of 16 labellings: your formula cannot shatter these 4 points"
        assert {"8 possible", "✕ 8 impossible"} <= set(written)
        beside = [row.value for row in app.tab.side.readouts.rows]
        assert not any("≥" in text or "found" in text for text in written + beside)
    assert (app.readouts["exact"], app.readouts["shattered"]) == (False, None)


def test_proved_and_unfound_labellings_are_counted_and_filtered_apart(app):
    app.workspace.show_scene(on(SHARING_AN_X, "formula", [0] * 4, formula="x > a^3"))
    assert app.settle().headline == "At least 4 of 16 labellings: 8 impossible, 4 not found"
    for chip, tiles, marks in (("impossible", 8, 0), ("not-found", 4, 4)):
        assert texts(app.click("gallery", chip)).count("?") == marks
        assert sum(each.name.startswith("tile") for each in app.plot("gallery").targets) == tiles
    assert app.layout_faults() == app.look(1024, 768, True).layout_faults() == []


def test_unused_coordinates_are_explained_under_the_points_and_go_with_clear(app):
    app.open("shattering", "cube").set("hypotheses", "polynomials")
    assert any("uses only the first of the 3 coordinates" in text for text in texts(app))
    assert app.layout_faults() == []
    app.tool("clear").click("points", (0.2, 0)).click("points", (0.7, 0))
    assert app.state.data.values.shape == (2, 2)
    assert not any("coordinates" in text for text in texts(app))
    assert "ring" not in app.tab.side.examples.placeholderText()


def test_the_finder_leads_from_numpy_to_the_rule_of_the_topic_on_show(app):
    app.open("shattering").key(Qt.Key.Key_K, Qt.KeyboardModifier.ControlModifier)
    sheet = type_on(app, "numpy").window.overlay.content
    assert sheet.code.isVisible()
    assert "def shattered" in sheet.code.toPlainText()
