"""Painting only what has changed gives the same picture as painting everything."""

import numpy as np
import pytest
from PySide6.QtCore import QEvent, QObject, QRectF
from PySide6.QtGui import QImage, QPainter, QRegion
from PySide6.QtWidgets import QApplication, QGraphicsScene

from gui.canvas import lettering
from gui.canvas.box import Box
from gui.canvas.items import PlotItem
from gui.canvas.marks import Pass
from gui.canvas.plot import Layout, Plot
from gui.canvas.repaint import Piece, Sheet
from gui.canvas.texts import fitted_text
from gui.look.theme import Theme
from tests.driver import wait_until

XS = np.linspace(0, 1, 100)
YS = 0.5 + 0.4 * np.sin(40 * XS)


def pixels(image):
    image = image.convertToFormat(QImage.Format.Format_RGB32)
    return np.array(image.constBits()).reshape(image.height(), image.width(), 4).astype(int)


def canvas(width=400, height=300):
    image = QImage(width, height, QImage.Format.Format_RGB32)
    image.fill(0xFFFFFF)
    return image


def fail(error):
    raise error


class Watched(PlotItem):
    def __init__(self):
        super().__init__(Plot(Theme(), Pass()), fail)
        self.changed = QRectF()
        self.holder = QGraphicsScene()
        self.holder.addItem(self)

    def update(self, rect=None):
        self.changed |= rect or self.boundingRect()

    def shown(self, draw):
        self.changed = QRectF()
        self.plot.begin(Layout(Box(0, 0, 400, 300), (0, 1), (0, 1), "Title"))
        draw(self.plot)
        self.refresh()
        with QPainter(image := canvas()) as painter:
            self.paint(painter)
        return pixels(image)


CHANGES = {
    "curve grows": lambda plot, n: plot.curve(XS[: 50 + n], YS[: 50 + n], width=6),
    "curve bends": lambda plot, n: plot.curve(XS, np.where(XS[50] == XS, n / 9, YS)),
    "curve breaks": lambda plot, n: plot.curve(XS, np.where(XS[50 + n] == XS, np.nan, YS)),
    "dashes": lambda plot, n: plot.curve(XS, np.where(XS[50] == XS, n / 9, YS), dashed=True),
    "band grows": lambda plot, n: plot.band(XS[: 50 + n], 0.05, YS[: 50 + n], "ink"),
    "area grows": lambda plot, n: plot.area(np.c_[XS, YS][: 50 + n], "ink", edge=2),
    "bars": lambda plot, n: plot.bars(XS[:20], np.where(XS[:20] == XS[9], n / 9, 0.5), 0.01),
    "segments": lambda plot, n: plot.segments((0.5, 0), np.c_[XS, YS][: 20 + n]),
    "dots": lambda plot, n: plot.dots(np.c_[XS, YS][: 20 + n], shape="star", size=30, edge="ink"),
    "arrow": lambda plot, n: plot.arrow((0.2, 0.5), (0.3 + n / 9, 0.5), width=8),
    "rect": lambda plot, n: plot.rect((0.2, 0.4), (0.2, 0.3 + n / 9), edge="ink", width=8),
    "colour": lambda plot, n: plot.curve(XS, YS, alpha=1 - n / 9),
    "heat": lambda plot, n: plot.heat([[1, n / 9]], (0.2, 0.4), (0.2, 0.4)),
    "label": lambda plot, n: plot.text(f"Åj_{{g}}^{{{n}}}", (0.3 + n / 99, 0.5), side="right"),
    "marks go": lambda plot, n: [plot.dots((x / 9, 0.5)) for x in range(n, 6)],
    "twice over": lambda plot, n: [plot.dots((0.5, 0.5), alpha=0.3) for _ in range(1 + n)],
    "function": lambda plot, n: plot.add(lambda painter: painter.fillRect(99, 99, 9, n, 0)),
}


@pytest.mark.parametrize("order", [(0, 3), (3, 0)])
@pytest.mark.parametrize("name", CHANGES)
def test_every_pixel_that_changes_is_painted_again(qapp, name, order):
    item = Watched()
    before, after = (item.shown(lambda plot, n=n: CHANGES[name](plot, n)) for n in order)
    rows, columns = np.nonzero((before != after).any(axis=2))
    assert len(rows)
    assert item.changed.toAlignedRect().contains(int(columns.min()), int(rows.min()))
    assert item.changed.toAlignedRect().contains(int(columns.max()), int(rows.max()))


def test_a_trace_that_grows_is_painted_again_only_at_its_end_and_one_that_stays_not_at_all(qapp):
    item = Watched()
    for n in (0, 1):
        item.shown(lambda plot, n=n: CHANGES["curve grows"](plot, n))
    assert 0 < item.changed.width() < 30
    item.shown(lambda plot: CHANGES["curve grows"](plot, 1))
    assert item.changed.isEmpty()


def test_a_slow_piece_that_stays_is_kept_as_pixels_until_it_changes(qapp):
    sheet, room, painted = Sheet(), QRectF(0, 0, 40, 30), []

    def make(keys):
        def paint(painter):
            painted.append(sum(range(100_000)))
            painter.fillRect(room, Theme().colour(keys[0]))

        return [Piece(keys[0], room, paint)]

    for colour in ("blue", "orange"):
        painted.clear()
        for _ in range(10):
            sheet.renew([colour], make)
            with QPainter(image := canvas()) as painter:
                sheet.paint_in_layers(painter, room, room)
            assert image.pixelColor(20, 20) == Theme().colour(colour)
        assert len(painted) < 5


def test_large_text_from_sprites_looks_like_text_from_the_font(qapp, monkeypatch):
    def ink():
        with QPainter(image := canvas(1600, 160)) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.scale(4, 4)
            markup = "Åw_{12} = [[error|−0.75]] fj^{2}"
            fitted_text(Theme(), markup, Box(5, 0, 390, 40), size="large").paint(painter)
        return 255 - pixels(image).reshape(10, 16, 100, 16, 4).mean(axis=(1, 3))

    stamped = ink()
    monkeypatch.setattr(lettering, "_LARGE", 1000)
    assert stamped.max() > 100
    assert np.abs(stamped - ink()).max() < 40


class Exposures(QObject):
    def __init__(self, widget):
        super().__init__(widget)
        self.region = QRegion()
        widget.installEventFilter(self)

    def eventFilter(self, watched, event):
        if event.type() == QEvent.Type.Paint:
            self.region |= event.region()
        return False


@pytest.mark.parametrize("presenting", [False, True])
@pytest.mark.parametrize("topic_id", ["filtering", "boltzmann", "credit-assignment", "competitive"])
def test_the_screen_after_many_frames_is_the_picture_painted_afresh(app, topic_id, presenting):
    app.open(topic_id).look(1280, 720, presenting)
    app.tab.controls.cue.hide()  # it lies over the canvas, so only the screen would have it
    for step in range(20, 32):
        app.go_to(step)
    QApplication.processEvents()
    viewport = app.at_rest().settle().tab.stage.viewport()
    corner = viewport.mapTo(app.window, viewport.rect().topLeft())
    screen = app.window.screen().grabWindow(
        app.window.winId(), corner.x(), corner.y(), viewport.width(), viewport.height()
    )
    differences = np.abs(pixels(screen.toImage()) - pixels(viewport.grab().toImage()))
    assert (differences.max(axis=2) > 60).sum() < 20


def test_a_frame_like_the_last_paints_next_to_nothing_and_still_says_that_it_is_painted(app):
    stage, painted = app.at_rest().settle().tab.stage, []
    exposures = Exposures(stage.viewport())
    stage.painted.connect(lambda: painted.append(True))
    stage.redraw()
    wait_until(lambda: painted, 5)
    assert exposures.region.boundingRect().width() < 10


def test_lines_left_rough_in_a_hurry_are_painted_again_once_the_picture_rests(app, monkeypatch):
    monkeypatch.setattr("gui.canvas.stage._FINE", 1)
    monkeypatch.setattr("gui.canvas.stage._BRISK", 60)
    viewport = app.at_rest().settle().tab.stage.viewport()
    exposures = Exposures(viewport)
    app.tab.stage.redraw()
    wait_until(lambda: exposures.region == QRegion(viewport.rect()), 5)
