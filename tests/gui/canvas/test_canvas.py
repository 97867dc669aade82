"""The shared drawing parts show what they are given."""

from copy import deepcopy

import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from PySide6.QtCore import QPoint
from PySide6.QtGui import QImage, QPainter

from engine.core.edits import AddRows
from engine.core.points import make_data
from engine.scenes.scene import open_example, with_data
from gui.canvas.axes import Axis
from gui.canvas.box import Box
from gui.canvas.marks import Pass
from gui.canvas.plot import Layout, Plot
from gui.canvas.view import ViewState
from gui.look.theme import Theme, class_colour
from main import main
from tests.seeing import drawn_in, shows, tick_values

POWERS = str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹−", "-0123456789-", ",")


def read(label):
    """A tick's label as a student reads it."""
    text = label.translate(POWERS)
    if not label.replace("−", "").isascii():
        return 10.0 ** int(text.removeprefix("10"))
    return 1000 * float(text[:-1]) if text.endswith("k") else float(text)


@example(-0.75, 1.5, 0, True)
@settings(max_examples=200)
@given(st.floats(-3, 3), st.floats(0.01, 5), st.integers(-12, 12), st.booleans())
def test_a_tick_s_label_is_the_value_at_its_place(low, width, power, log):
    ends = 10.0 ** np.array([low, low + width]) if log else np.array([low, low + width])
    ticks = Axis(*(ends * 10.0**power), 0, 600, log).ticks(50)
    assert len(ticks) >= 2
    assert [read(label) for _, label in ticks] == pytest.approx(
        [v for v, _ in ticks], abs=0, rel=1e-9
    )


@pytest.mark.parametrize("topic_id", ["delta-rule", "competitive", "credit-assignment"])
def test_an_axis_of_timestamps_counts_from_a_number_that_its_name_gives(app, topic_id):
    points = [(1.7e12 + 7 * n, n % 3 - 4e9) for n in range(9)]
    data = make_data(points, [0, 1] * 4 + [0], columns=("ms", "y"))
    app.workspace.show_scene(with_data(open_example(topic_id), data))
    (plot,) = (
        item.plot for item in app.settle().tab.stage.in_use if item.plot.layout.xlabel == "ms"
    )
    for name, ticks in ((plot.xlabel, plot.xticks), (plot.ylabel, plot.yticks)):
        assert len(ticks) >= 2
        assert tick_values(name, ticks) == [at for at, _ in ticks]


def painted(draw):
    plot = Plot(Theme(), Pass())
    plot.begin(Layout(Box(0, 0, 300, 300), (0, 2), (0, 2)))
    draw(plot)
    image = QImage(300, 300, QImage.Format.Format_RGB32)
    image.fill(0xFFFFFF)
    with QPainter(image) as painter:
        for mark in plot.marks:
            mark.paint(painter, plot.place(np.frombuffer(mark.data)))
    return lambda x, y: image.pixelColor(
        *np.round(plot.place((x, y))[0]).astype(int).tolist()
    ).name()


def test_a_heat_map_is_blue_above_zero_and_orange_below_with_its_first_row_at_the_foot(qapp):
    at = painted(lambda plot: plot.heat([[1, -1], [0, 1]], (0, 2), (0, 2)))
    assert [at(0.5, 0.5), at(1.5, 0.5), at(0.5, 1.5)] == ["#0072b2", "#d55e00", "#ffffff"]


def test_regions_are_washes_of_their_classes_colours(qapp):
    at, theme = painted(lambda plot: plot.regions([[0, 1], [2, 0]], (0, 2), (0, 2))), Theme()
    washes = [theme.tint(class_colour(label), 0.2).name() for label in range(3)]
    assert [at(0.5, 0.5), at(1.5, 0.5), at(0.5, 1.5)] == washes


def test_the_first_class_is_blue_and_the_second_orange(qapp):
    at = painted(lambda plot: plot.classes([(0.5, 1.5), (1.5, 0.5)], [0, 1]))
    assert [at(0.5, 1.5), at(1.5, 0.5), at(0.5, 0.5)] == ["#0072b2", "#d55e00", "#ffffff"]


def test_x_grows_to_the_right_and_y_upward_and_ticks_stand_at_their_values(app):
    item = app.settle().tab.stage.plots["inputs"]
    plot, (low, high) = item.plot, item.plot.place([(-1, -1), (1, 1)])
    assert (low[0] < high[0], low[1] > high[1]) == (True, True)
    numbers = [piece.key.written for piece in item.ticks.pieces]
    across, up = numbers[: -len(plot.yticks)], numbers[-len(plot.yticks) :]
    xs = [plot.x.value(each.rect.center().x()) for each in across]
    ys = [plot.y.value(each.rect.center().y()) for each in up]
    assert len(xs) > 1 < len(ys)
    assert [read(each.text) for each in numbers] == pytest.approx(xs + ys, abs=1e-9)


def test_an_export_keeps_the_zoom_and_how_far_the_gallery_is_scrolled(app, tmp_path):
    def seen(stage):
        tiles = [each.name for each in stage.plots["gallery"].plot.targets if "tile" in each.name]
        return tiles, stage.plots["points"].plot.layout.x

    stage = app.open("shattering", "circle").tab.stage
    stage.view_state = stage.view_state.zoomed("points", ((-0.5, 0.5), (-0.5, 0.5)))
    unscrolled = seen(app.tab.stage)
    scrolled = seen(app.click("gallery", "scroll").tab.stage)
    assert unscrolled[0] != scrolled[0]
    assert scrolled == app.exported(seen) == (scrolled[0], (-0.5, 0.5))
    picture = app.picture()
    app.window.saving.export("scene", path := tmp_path / "a.scene")
    main(["run", str(path), "--image", str(tmp_path / "a.png")])
    assert QImage(str(tmp_path / "a.png")) == picture
    app.open("shattering", "xor").window.filing.open(path)
    assert seen(app.settle().tab.stage) == scrolled


def test_a_zoom_is_kept_by_a_restart_a_pin_and_a_lesson_s_page_but_not_by_another_example(app):
    near = ((-0.5, 0.5), (-0.5, 0.5))
    stage = app.open("competitive").tab.stage
    stage.view_state = stage.view_state.zoomed("inputs", near)
    stage.redraw()
    app.settle().press(app.tab.transport.pin).window.teaching.capture()
    assert app.restart().plot("inputs").layout.x == near[0]
    app.tab.side.restore_example()
    assert app.settle().plot("inputs").layout.x != near[0]
    app.window.teaching.give(app.window.teaching.lesson)
    assert app.settle().plot("inputs").layout.x == near[0]
    app.window.teaching.talk.end()
    assert app.settle().plot("inputs").layout.x != near[0]


def test_a_copy_of_the_view_state_brings_the_picture_back(app):
    stage = app.open("shattering", "circle").click("gallery", "scroll").tab.stage
    stage.view.selected = 0
    stage.redraw()
    kept, picture = deepcopy(stage.view_state), app.at_rest().tab.stage.grab().toImage()
    stage.view_state = ViewState()
    stage.redraw()
    assert app.at_rest().tab.stage.grab().toImage() != picture
    stage.view_state = kept
    stage.redraw()
    assert app.at_rest().tab.stage.grab().toImage() == picture


def test_an_export_shows_no_selection_and_no_tool(app):
    stage = app.open("nearest-neighbours").at_rest().tab.stage
    picture = app.picture()
    stage.view.selected = 0
    assert app.tool("eraser").picture() == picture


def test_the_brush_paints_the_class_last_chosen(app):
    before = len(app.open("nearest-neighbours").tab.session.setup.data)
    app.tool("class 1").tool("brush").drag("points", (0.4, 0.5), (1.0, 0.5))
    assert set(app.tab.session.setup.data.labels[before:]) == {1}


@pytest.mark.parametrize(
    ("topic_id", "chart", "colour", "readout"),
    [
        ("delta-rule", "cost", "accent", "cost"),
        ("competitive", "distortion", "ink", "distortion"),
        ("credit-assignment", "cost", "error", "cost"),
        ("perceptron", "errors", "accent", "errors"),
    ],
)
def test_a_chart_ends_on_its_readout_even_after_an_edit(app, topic_id, chart, colour, readout):
    app.open(topic_id).go_to(6).tab.session.edit(
        AddRows([(-0.95, 0.95)] * 9, int(readout == "errors"))
    )
    app.settle().tab.stage.panels.set_focus(chart)
    value = app.settle().readouts[readout] / (len(app.state.data) if readout == "errors" else 1)
    assert shows(app, chart, (6, value), colour)


def test_a_pile_of_points_shows_its_commonest_class_round_the_other(app):
    data = make_data([(0, 0)] * 5 + [(1, 1), (3, 3)], [0, 0, 1, 0, 0, 1, 1])
    app.workspace.show_scene(with_data(open_example("nearest-neighbours"), data))
    middle = app.settle().spot("points", (0, 0))
    assert drawn_in(app, "blue", middle + QPoint(0, 11))
    assert drawn_in(app, "orange", middle + QPoint(-3, 3))
