"""A stage as a slide: PNG at 1920 × 1080, or SVG or PDF as vectors."""

import os
import sys
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from PySide6.QtCore import QBuffer, QMarginsF, QRectF, QSize, QSizeF
from PySide6.QtGui import QImage, QPageSize, QPainter, QPdfWriter
from PySide6.QtWidgets import QApplication

from engine.data.points import Data
from engine.edits import Edit
from engine.errors import InputError
from engine.files import write_file
from engine.frame import make_frame
from engine.params import Value
from engine.scene import Scene
from engine.timeline import Moment, Timeline
from engine.topic import Setup
from gui.queries import Answers, answered
from gui.stage import Stage
from gui.theme import Theme, presenter_scale

if TYPE_CHECKING:
    from gui.errands import Errands
    from gui.tab import Tab

T = TypeVar("T")
_SLIDE = QSize(1920, 1080)
_WHOLE = QRectF(0, 0, _SLIDE.width(), _SLIDE.height())


@dataclass
class _StillHand:
    """No one can touch a slide."""

    setup: Setup[Any]

    def edit(self, *edits: Edit) -> None: ...

    def go_to(self, step: int) -> None: ...

    def send(self, topic_id: str, data: Data | None, params: Mapping[str, Value]) -> None: ...


class Slide(Stage):
    """A stage at a slide's size."""

    def __init__(self, topic_id: str, setup: Setup[Any], dark: bool) -> None:
        theme = Theme(dark, presenter_scale(_SLIDE.width(), _SLIDE.height()), presenting=True)
        super().__init__(topic_id, _StillHand(setup), theme, None)
        self._faults: list[Exception] = []
        self.failed.connect(self._faults.append)
        self.hints = False
        self.resize(_SLIDE)
        self.set_theme(theme)

    def taken(self, render: Callable[[Stage], T]) -> T:
        """Its picture, unless the drawing failed. The slide is used up."""
        try:
            picture = render(self)
        finally:
            self.deleteLater()
        if self._faults:
            raise self._faults[0]
        return picture


def photograph(
    tab: "Tab",
    errands: "Errands",
    key: str,
    render: Callable[[Stage], T],
    done: Callable[[T], object],
) -> None:
    """Take the tab's picture as it is now. What is slow to work out is left to an errand."""
    stage = tab.stage
    if stage.frame is None:
        raise InputError("There is no picture yet. Wait for the replay to finish.")
    slide = Slide(stage.topic_id, stage.frame.state.setup, stage.theme.dark)

    def finish(answers: Answers) -> None:
        slide.queries.take(answers)
        slide.redraw()
        done(slide.taken(render))

    if jobs := slide.queries.postponed(partial(slide.imitate, stage)):
        job = partial(answered, jobs)
        errands.run(key, "Drawing the picture…", tab.banner, job, finish, tab.report)
    else:
        done(slide.taken(render))


def image_of(slide: Stage) -> QImage:
    image = QImage(_SLIDE, QImage.Format.Format_RGB32)
    with QPainter(image) as painter:
        slide.render_to(painter, _WHOLE)
    return image


def file_of(slide: Stage, suffix: str) -> bytes:
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    # pyqtgraph's axes replay a recording, which Qt rescales unless the resolution is the screen's.
    resolution = slide.logicalDpiX()
    if suffix.lower() == ".png":
        image_of(slide).save(buffer, "PNG")  # type: ignore[call-overload]
    elif suffix.lower() == ".svg":
        from PySide6.QtSvg import QSvgGenerator

        drawing = QSvgGenerator()
        drawing.setOutputDevice(buffer)
        drawing.setResolution(resolution)
        drawing.setSize(_SLIDE)
        drawing.setViewBox(_WHOLE)
        drawing.setTitle("learnscope")
        with QPainter(drawing) as painter:
            slide.render_to(painter, _WHOLE)
    elif suffix.lower() == ".pdf":
        page = QPdfWriter(buffer)
        page.setResolution(resolution)
        page.setPageSize(QPageSize(QSizeF(_SLIDE) / resolution, QPageSize.Unit.Inch))
        page.setPageMargins(QMarginsF())
        page.setCreator("learnscope")
        with QPainter(page) as painter:
            painter.setRenderHint(QPainter.RenderHint.LosslessImageRendering)
            slide.render_to(painter, _WHOLE)
    else:
        raise InputError("A picture's name must end in .png, .svg or .pdf.")
    return bytes(buffer.data().data())


def save_without_screen(scene: Scene, moment: Moment, path: Path) -> None:
    if QApplication.instance() is None:
        if sys.platform == "linux":  # elsewhere there always is one, and only it has the fonts
            os.environ["QT_QPA_PLATFORM"] = "offscreen"
        QApplication(["learnscope"])
    pinned = make_frame(scene.topic, Timeline().seek(scene.pinned).moment) if scene.pinned else None
    slide = Slide(scene.topic_id, moment.state.setup, dark=False)
    slide.switches = scene.switches
    slide.show_frame(make_frame(scene.topic, moment), scene.phase, pinned)
    write_file(path, slide.taken(partial(file_of, suffix=path.suffix)))
