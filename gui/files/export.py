"""A stage as a slide: PNG at 1920 × 1080, or SVG or PDF as vectors."""

import os
import sys
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from html import escape
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from PySide6.QtCore import QBuffer, QMarginsF, QRectF, QSize, QSizeF
from PySide6.QtGui import QFontInfo, QImage, QPageSize, QPainter, QPdfWriter
from PySide6.QtWidgets import QApplication

from engine.core.edits import Edit
from engine.core.errors import InputError
from engine.core.language import _
from engine.core.params import Value
from engine.core.points import Data
from engine.core.topic import Setup
from engine.files.disk import write_file
from engine.scenes.frame import Frame, frame_at, make_frame
from engine.scenes.scene import Scene
from engine.scenes.timeline import Moment
from gui.canvas.stage import Script, Stage
from gui.canvas.view import ViewState
from gui.look.theme import Theme, font, presenter_scale
from gui.playback.queries import Answers, answered

if TYPE_CHECKING:
    from gui.playback.file_jobs import FileJobs
    from gui.tabs.tab import Tab

T = TypeVar("T")
_SLIDE = QSize(1920, 1080)
_WHOLE = QRectF(0, 0, _SLIDE.width(), _SLIDE.height())


@dataclass
class _StillHand:
    """No one can touch a slide."""

    setup: Setup[Any]

    def edit(self, *edits: Edit) -> None: ...

    def go_to(self, step: int) -> None: ...

    def send(
        self, topic_id: str, data: Data | None, params: Mapping[str, Value], play: bool = False
    ) -> None: ...


class Slide(Stage):
    """A stage at a slide's size. It is given values, and shares nothing with the tab's stage."""

    def __init__(
        self, scene: Scene, setup: Setup[Any], view_state: ViewState, dark: bool = False
    ) -> None:
        theme = Theme(dark, presenter_scale(_SLIDE.width(), _SLIDE.height()), presenting=True)
        super().__init__(scene.topic_id, _StillHand(setup), theme, None)
        self._faults: list[Exception] = []
        self.failed.connect(self._faults.append)
        self.live = False
        self.view_state = view_state.for_export()._replace(switches=scene.switches)
        self.follow(Script(), scene.hidden)
        self.resize(_SLIDE)
        self.set_theme(theme)

    def complete(self, answers: Answers) -> None:
        """Draw again, with the answers to the queries that were postponed."""
        self.queries.take(answers)
        self.redraw()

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
    file_jobs: "FileJobs",
    key: str,
    render: Callable[[Stage], T],
    done: Callable[[T], object],
) -> None:
    """Take the picture of the tab's scene as it is now. What is slow is left to a file job."""
    stage, scene = tab.stage, tab.session.current()
    view_state, script, dark = stage.view_state, stage.script, stage.theme.dark

    def draw(frame: Frame, pinned: Frame | None) -> None:
        slide = Slide(scene, frame.state.setup, view_state, dark)
        slide.follow(script, scene.hidden)

        def finish(answers: Answers) -> None:
            slide.complete(answers)
            done(slide.taken(render))

        if jobs := slide.queries.postponed(partial(slide.show_frame, frame, pinned)):
            job = partial(answered, jobs)
            file_jobs.run(key, _("Drawing the picture…"), tab.banner, job, finish, tab.report)
        else:
            done(slide.taken(render))

    tab.with_frames(key, draw)


def image_of(slide: Stage, size: QSize = _SLIDE) -> QImage:
    image = QImage(size, QImage.Format.Format_RGB32)
    with QPainter(image) as painter:
        slide.render_to(painter, QRectF(image.rect()))
    return image


def _png(slide: Stage, buffer: QBuffer, size: QSize = _SLIDE) -> None:
    image_of(slide, size).save(buffer, "PNG")  # type: ignore[call-overload]


def _svg(slide: Stage, buffer: QBuffer) -> None:
    from PySide6.QtSvg import QSvgGenerator

    drawing = QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)  # the default drops every clip
    drawing.setOutputDevice(buffer)
    # pyqtgraph's axes replay a recording, which Qt rescales unless the resolution is the screen's.
    drawing.setResolution(slide.logicalDpiX())
    drawing.setSize(_SLIDE)
    drawing.setViewBox(_WHOLE)
    drawing.setTitle("learnscope")
    with QPainter(drawing) as painter:
        slide.render_to(painter, _WHOLE)
    # Qt writes its own alias for the font, which other programs replace with a serif face.
    face = font(slide.theme.pixels("small"))
    alias, real = face.family(), f"'{escape(QFontInfo(face).family())}', sans-serif"
    buffer.buffer().replace(*(f'font-family="{name}"'.encode() for name in (alias, real)))


def _pdf(slide: Stage, buffer: QBuffer) -> None:
    page, resolution = QPdfWriter(buffer), slide.logicalDpiX()
    page.setResolution(resolution)
    page.setPageSize(QPageSize(QSizeF(_SLIDE) / resolution, QPageSize.Unit.Inch))
    page.setPageMargins(QMarginsF())
    page.setCreator("learnscope")
    with QPainter(page) as painter:
        painter.setRenderHint(QPainter.RenderHint.LosslessImageRendering)
        slide.render_to(painter, _WHOLE)


def file_of(slide: Stage, suffix: str) -> bytes:
    write = {".png": _png, ".svg": _svg, ".pdf": _pdf}.get(suffix.lower())
    if write is None:
        raise InputError(_("A picture's name must end in .png, .svg or .pdf."))
    return _written(slide, write)


def thumbnail_of(slide: Stage) -> bytes:
    return _written(slide, partial(_png, size=_SLIDE / 4))


def _written(slide: Stage, write: Callable[[Stage, QBuffer], None]) -> bytes:
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    write(slide, buffer)
    return bytes(buffer.data().data())


def save_without_screen(scene: Scene, moment: Moment, path: Path, panel: str | None = None) -> None:
    if QApplication.instance() is None:
        if sys.platform == "linux":  # elsewhere there always is one, and only it has the fonts
            os.environ["QT_QPA_PLATFORM"] = "offscreen"
        QApplication(["learnscope"])
    pinned = frame_at(scene.pinned) if scene.pinned else None
    slide = Slide(scene, moment.state.setup, ViewState().framed(scene.framing))
    slide.show_frame(make_frame(scene.topic, moment), pinned)
    if panel and panel not in slide.panels.boxes:
        said = _("With these parameters there is no panel {name!r}. Choose from: {names}.")
        raise InputError(said.format(name=panel, names=", ".join(slide.panels.offered)))
    write_file(path, slide.taken(partial(file_of, suffix=path.suffix)))
