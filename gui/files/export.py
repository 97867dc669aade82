"""A stage as a picture: PNG at 1920 × 1080, or SVG or PDF as vectors."""

from collections.abc import Callable
from functools import partial
from html import escape
from typing import TYPE_CHECKING, TypeVar

from PySide6.QtCore import QBuffer, QMarginsF, QRectF, QSizeF
from PySide6.QtGui import QFontInfo, QGuiApplication, QPageSize, QPainter, QPdfWriter

from engine.core.errors import InputError
from engine.core.language import _
from engine.core.progress import Report
from engine.scenes.frame import Frame
from gui.canvas.slide import SLIDE, image_of, slide_of
from gui.canvas.stage import Stage
from gui.look.theme import font
from gui.playback.staged import Staged

if TYPE_CHECKING:
    from gui.playback.file_jobs import FileJobs
    from gui.tabs.tab import Tab

T = TypeVar("T")
WHOLE = QRectF(0, 0, SLIDE.width(), SLIDE.height())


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

    def drawn(frame: Frame, pinned: Frame | None, report: Report) -> Staged[T]:
        with slide_of(scene, view_state, dark) as slide:
            slide.follow(script, scene.hidden)
            yield from slide.showing(frame, pinned)
            return render(slide)

    def draw(frame: Frame, pinned: Frame | None) -> None:
        work, text = partial(drawn, frame, pinned), _("Drawing the picture…")
        file_jobs.run_staged(key, text, tab.banner, work, done, tab.report)

    tab.with_frames(key, draw)


def _png(slide: Stage, buffer: QBuffer) -> None:
    image_of(slide).save(buffer, "PNG")  # type: ignore[call-overload]


def _svg(slide: Stage, buffer: QBuffer) -> None:
    from PySide6.QtSvg import QSvgGenerator

    drawing = QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)  # the default drops every clip
    drawing.setOutputDevice(buffer)
    # pyqtgraph's axes replay a recording, which Qt rescales unless the resolution is the screen's.
    drawing.setResolution(slide.logicalDpiX())
    drawing.setSize(SLIDE)
    drawing.setViewBox(WHOLE)
    drawing.setTitle("learnscope")
    with QPainter(drawing) as painter:
        slide.render_to(painter, WHOLE)
    # Qt writes its own alias for the font, which other programs replace with a serif face.
    face = font(slide.theme.pixels("small"))
    alias, real = face.family(), f"'{escape(QFontInfo(face).family())}', sans-serif"
    buffer.buffer().replace(*(f'font-family="{name}"'.encode() for name in (alias, real)))


def pdf_writer(buffer: QBuffer) -> QPdfWriter:
    """One whose units are a slide's pixels."""
    writer = QPdfWriter(buffer)
    writer.setResolution(round(QGuiApplication.primaryScreen().logicalDotsPerInchX()))
    writer.setPageMargins(QMarginsF())
    writer.setCreator("learnscope")
    size_pages(writer, QSizeF(SLIDE))
    return writer


def size_pages(writer: QPdfWriter, size: QSizeF) -> None:
    exactly = QPageSize.SizeMatchPolicy.ExactMatch
    writer.setPageSize(QPageSize(size / writer.resolution(), QPageSize.Unit.Inch, "", exactly))


def _pdf(slide: Stage, buffer: QBuffer) -> None:
    writer = pdf_writer(buffer)
    with QPainter(writer) as painter:
        painter.setRenderHint(QPainter.RenderHint.LosslessImageRendering)
        slide.render_to(painter, WHOLE)


def file_of(slide: Stage, suffix: str) -> bytes:
    write = {".png": _png, ".svg": _svg, ".pdf": _pdf}.get(suffix.lower())
    if write is None:
        raise InputError(_("A picture's name must end in .png, .svg, .pdf or .gif."))
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    write(slide, buffer)
    return bytes(buffer.data().data())
