from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QEvent, Qt

from engine.core.edits import SetValues
from engine.core.points import make_data
from engine.scenes.scene import with_data
from tests.driver import RIGHT, SHIFT
from tests.engine.topics.shattering.scenes import TIMESTAMPS, on
from tests.seeing import colour_at, nearest_of, tick_values


def clicked(app, *points):
    app.open("shattering").tool("clear")
    for point in points:
        app.click("points", point)
    return app


def answered(app):
    """The first example, after a click on one of its points."""
    return app.open("shattering").click("points", app.state.data.values[0])


def tiles_in_view(app):
    names = (target.name.split() for target in app.plot("gallery").targets)
    return [int(name[1]) for name in names if name[0] == "tile"]


def test_the_strip_of_an_update_fits_a_small_projector(app):
    app.open("shattering", "inside").look(1024, 768, True)
    for step in range(1, 30):
        assert app.go_to(step).layout_faults() == []


@pytest.mark.parametrize("hypotheses", ["lines", "convex-sets", "rectangles", "discs"])
def test_timestamps_are_drawn_apart_each_on_the_wash_of_its_label(app, hypotheses):
    app.workspace.show_scene(
        with_data(on(TIMESTAMPS, hypotheses), make_data(TIMESTAMPS, [0, 1, 0]))
    )
    plot = app.settle().plot("points")
    assert np.ptp(plot.place(TIMESTAMPS), axis=0).min() > 200
    beside = np.array(TIMESTAMPS) + np.array([(100, 0), (-100, 0), (0, -0.018)])
    seen = [nearest_of(app, colour_at(app, "points", at), 0.14) for at in beside]
    assert seen == ["positive", "negative", "positive"]
    assert len(plot.xticks) >= 3
    assert tick_values(plot.xlabel, plot.xticks) == [at for at, _ in plot.xticks]
    assert ("stretched" in plot.layout.note) == (hypotheses == "discs")
    assert app.layout_faults() == []


def test_each_tile_is_washed_by_its_verdict(app):
    names = ("positive", "negative", "impossible")
    targets = {each.name: each.box for each in answered(app).plot("gallery").targets}
    for tile, wash in ((0, "positive"), (15, "negative"), (10, "impossible")):
        seen = colour_at(app, "gallery", targets[f"tile {tile}"].at(0.12, 0.5))
        assert nearest_of(app, seen, 0.16, names) == wash


@pytest.mark.parametrize(("plot", "at"), [("points", (-0.6, 0.62)), ("gallery", "tile 10")])
def test_the_tab_opens_on_a_question_that_any_click_answers(app, plot, at):
    app.open("shattering")
    assert not [each.text for each in app.written() if "14" in each.text or "cross" in each.text]
    assert app.click(plot, at).headline.startswith("14 of 16 ")
    assert app.state.data.labels.tolist() == [0, 1, 0, 1]


def test_a_step_of_the_perceptron_leaves_the_marks_of_the_gallery_as_they_were(app):
    before = list(app.open("shattering", "inside").go_to(2).plot("gallery").marks)
    assert app.go_to(3).plot("gallery").marks == before


def test_points_too_near_to_tell_apart_are_said_to_be(app):
    app.workspace.show_scene(on(TIMESTAMPS, "lines-through-origin"))
    assert "too little to see" in app.settle().plot("points").layout.note
    assert not app.open("shattering", "xor").plot("points").layout.note


def test_a_selected_point_shows_every_digit_that_counts(app):
    points = [(1700000000000.25, 0.1), (1700000000007, 0.4)]
    app.workspace.show_scene(on(points))
    written = app.settle().click("points", points[0]).written()
    assert any(each.text.startswith("A = (1700000000000.25, 0.1)") for each in written)


def test_a_triangle_shows_8_of_8_and_a_fourth_point_14_of_16_with_the_reason(app):
    clicked(app, (-0.6, 0.5), (0.6, 0.6), (0.5, -0.5))
    assert app.headline.startswith("8 of 8 ")
    app.click("points", (-0.6, -0.3))
    assert app.headline.startswith("14 of 16 ")
    assert "Why two fail: BD crosses AC" in app.remark


def test_three_clicks_roughly_in_a_row_snap_and_show_6_of_8(app):
    clicked(app, (-0.63, -0.41), (0.71, 0.52)).hover("points", (0.04, 0.07))
    assert "exactly in a row" in [each.text for each in app.written()]
    app.click("points", (0.04, 0.07))
    assert app.headline.startswith("6 of 8 ")
    assert "C lies between A and B" in app.remark


def test_the_count_follows_a_drag_before_the_release(app):
    app.open("shattering", "triangle")
    app.mouse(QEvent.Type.MouseButtonPress, app.spot("points", app.state.data.values[0]))
    for place, dichotomies in (((0.1, -0.36), 6), ((0.1, -0.8), 8)):
        app.mouse(QEvent.Type.MouseMove, app.spot("points", place))
        assert app.settle().readouts["dichotomies"] == dichotomies
    app.mouse(QEvent.Type.MouseButtonRelease, app.spot("points", (0.1, -0.8)))


def test_a_sixth_point_snaps_only_with_shift(app):
    clicked(app, (-0.8, -0.61), (0.8, -0.5), (0.9, 0.4), (0, 0.9), (-0.9, 0.3))
    assert app.click("points", (0.1, -0.53)).readouts["dichotomies"] == 32
    app.key(Qt.Key.Key_Delete)
    assert app.click("points", (0.1, -0.53), modifier=SHIFT).readouts["dichotomies"] == 30


def test_a_double_click_flips_the_labelling_on_show(app):
    app.open("shattering", "diamond").go_to(3)
    shown = app.state.labelling
    app.double_click("points", app.state.data.values[1])
    assert (app.state.step, app.state.labelling) == (0, shown ^ 2)


def test_a_click_on_a_tile_shows_it_large_and_the_perceptron_starts_there(app):
    app.open("shattering").go_to(30).click("gallery", "tile 3")
    assert (app.state.step, app.state.data.labels.tolist()) == (0, [1, 1, 0, 0])
    app.press(app.tab.transport.step)
    assert (app.state.labelling, app.state.attempt.updates) == (3, 1)


def test_points_that_came_without_classes_can_be_labelled(app):
    points = [(10, 1000), (30, 5000), (50, 2000)]
    for gesture, labels in (
        (lambda: app.click("gallery", "tile 5"), [1, 0, 1]),
        (lambda: app.double_click("points", points[1]), [0, 1, 0]),
        (lambda: app.click("points", (30, 3000), RIGHT), [0, 0, 0, 1]),
    ):
        app.workspace.show_scene(on(points, "rectangles"))
        app.settle()
        gesture()
        assert (app.state.data.labels.tolist(), app.state.params.hypotheses) == (
            labels,
            "rectangles",
        )


def test_the_gallery_filters_and_works_out_only_what_is_in_view(app):
    assert tiles_in_view(answered(app).click("gallery", "impossible")) == [5, 10]
    assert len(tiles_in_view(app.click("gallery", "possible"))) == 14
    app.click("gallery", "all").tab.session.edit(
        SetValues(np.random.default_rng(0).random((16, 2)).tolist())
    )
    assert tiles_in_view(app.settle()) == list(range(16))
    app.drag("gallery", "scroll", app.plot("gallery").layout.outer.at(1, 1))
    assert tiles_in_view(app) == list(range(65_520, 65_536))


def test_a_sweep_tries_many_lines_and_finds_few_dichotomies(app):
    app.open("shattering").tool("sweep")
    app.drag("points", (0, 0), (0.5, 0), (0, 0.5), (-0.5, 0), (0, -0.5), (0.5, -0.05))
    sweep = app.state.sweep
    assert sweep.tried > 340
    assert {3, 6, 9, 12} <= sweep.found <= set(range(16)) - {5, 10}
    assert (
        app.headline == f"{sweep.tried} lines tried: {len(sweep.found)} of the 14 dichotomies found"
    )
    assert app.state.labelling == 12
    app.drag("points", (0.5, 0.9), (0.9, 0.9), (0.9, 0))
    assert app.state.sweep.found > sweep.found
    app.click("gallery", "tile 10")
    assert (app.state.sweep, app.state.labelling) == (None, 10)


def test_three_classes_are_the_first_against_all_others_and_a_tile_keeps_them(app):
    data = replace(make_data([(0, 0), (1, 0), (0, 1)]), labels=np.arange(3), classes=tuple("pqr"))
    app.open("shattering").tab.session.send("shattering", data, {})
    assert "all others" in "".join(each.text for each in app.settle().written())
    assert app.click("gallery", "tile 4").state.data.labels.tolist() == [0, 0, 2]


@pytest.mark.parametrize("x", [-0.9, 0.9])
def test_the_name_of_a_clash_at_the_edge_does_not_cover_its_point(app, x):
    app.open("shattering", "row").tab.session.edit(SetValues([(x, -0.6), (x, 0), (x, 0.6)]))
    assert app.settle().look().layout_faults() == []


@pytest.mark.parametrize("apart", [0, 1e-6, 0.03])
@pytest.mark.parametrize("y", [0, 0.97])
def test_the_names_of_nearly_coincident_points_do_not_overlap(app, apart, y):
    app.open("shattering", "row").tab.session.edit(SetValues([(0, y), (apart, y), (0.6, -0.6)]))
    assert app.settle().look().layout_faults() == []
    assert {"A B", "C"} <= {each.text for each in app.written()}


def test_on_a_small_projector_the_reason_does_not_cover_its_point(app):
    app.open("shattering", "row").look(1024, 768, presenting=True)
    reason = next(each for each in app.written() if each.text == "between the others")
    x, y = app.plot("points").place(app.state.data.values[1])[0]
    assert not reason.rect.adjusted(-12, -12, 12, 12).contains(x, y)
