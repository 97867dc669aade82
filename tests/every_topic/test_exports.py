"""An export is the picture: in every format, from the window and the command line alike."""

import re

import numpy as np
import pypdfium2
import pytest
import resvg_py
from PySide6.QtGui import QImage
from scipy.ndimage import uniform_filter

from engine import catalog
from gui.canvas.slide import image_of
from main import main

pytestmark = pytest.mark.parametrize("topic_id", catalog.ENTRIES)
GESTURE = re.compile(r"\b(Play|[Cc]lick|[Dd]rag|[Hh]over|[Pp]ress|[Ss]croll)\b")


def pixels(image):
    image = image.convertToFormat(QImage.Format.Format_RGBX8888)
    return np.array(image.constBits()).reshape(image.height(), -1, 4)[:, : image.width(), :3]


def rasterised(path):
    """By readers that share no code with Qt."""
    if path.suffix == ".pdf":
        page = pypdfium2.PdfDocument(path.read_bytes())[0]
        return page.render(1920 / page.get_width(), rev_byteorder=True).to_numpy()[:1080, :1920, :3]
    drawn = resvg_py.svg_to_bytes(path.read_text("utf-8"), width=1920, height=1080, dpi=96)
    return pixels(QImage.fromData(bytes(drawn)))


def worst_patch(one, other):
    """The greatest mean difference in a square of 24 pixels, where shifted edges cancel."""
    difference = one.astype(np.float32) - other
    return float(np.abs(uniform_filter(difference, (24, 24, 0))).max())


def played(app, topic_id):
    """A few steps into the run, part-way through one where it has phases."""
    app.open(topic_id).go_to(min(24, catalog.load(topic_id).usual_steps(app.state.setup)))
    return app.press(app.tab.transport.step).at_rest()


@pytest.mark.parametrize("hidden", [False, True])
def test_the_window_and_the_command_line_export_the_same(app, topic_id, hidden, tmp_path):
    played(app, topic_id).tab.set_hidden(hidden)
    before = app.at_rest().tab.stage.grab().toImage()
    app.window.saving.export("picture", tmp_path / "window.png")
    app.settle().window.saving.export("scene", tmp_path / "a.scene")
    app.tab.banner.hide()
    assert app.settle().tab.stage.grab().toImage() == before
    assert main(["run", str(tmp_path / "a.scene"), "--image", str(tmp_path / "command.png")]) == 0
    assert QImage(str(tmp_path / "window.png")) == QImage(str(tmp_path / "command.png"))


def drawn_in(stage):
    return {
        name: bool(item.plot.marks) for name, item in stage.plots.items() if item in stage.in_use
    }


def test_an_export_has_every_picture_of_the_window(app, topic_id):
    assert played(app, topic_id).exported(drawn_in) == drawn_in(app.tab.stage)


def test_svg_and_pdf_look_like_the_png(app, topic_id, tmp_path):
    played(app, topic_id)
    for suffix in ("png", "svg", "pdf"):
        app.window.saving.export("picture", tmp_path / f"a.{suffix}")
        app.settle()
    png = pixels(QImage(str(tmp_path / "a.png")))
    found = {
        suffix: worst_patch(png, rasterised(tmp_path / f"a.{suffix}")) for suffix in ("svg", "pdf")
    }
    assert max(found.values()) < 30, found


def words_of(slide):
    image_of(slide)
    return [
        each.text for item in (slide.headline, slide.strip, *slide.in_use) for each in item.written
    ]


def test_no_figure_tells_its_reader_to_click_or_play(app, topic_id):
    told = set()
    for example in catalog.load(topic_id).examples:
        app.open(topic_id, example.name)
        for step in (app.state.step, 5):
            told |= set(filter(GESTURE.search, app.go_to(step).exported(words_of)))
    assert told == set()
