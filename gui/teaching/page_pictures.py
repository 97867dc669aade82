"""Pictures of a lesson's pages: for the hall, for thumbnails and previews, and for handouts."""

from collections.abc import Mapping
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QObject, QRectF, QSize, QSizeF, Signal
from PySide6.QtGui import QImage, QPainter

from engine.core.errors import InputError
from engine.core.language import _
from engine.scenes.answers import faults_of, filled
from engine.scenes.lesson import Beat, Page
from engine.scenes.timeline import Timeline
from engine.slides.attachment import Pixels
from engine.slides.text import escaped
from gui.canvas.lettering import Written
from gui.canvas.script import script_of
from gui.canvas.slide import pinned_frame, replayed, slide_of
from gui.playback.staged import Staged, carry_out
from gui.playback.worker import Worker
from gui.teaching.still import Still

_TOO_LONG = _("The text does not fit, even in the smallest letters. Shorten it, or split the page.")


class Painted(NamedTuple):
    written: list[Written]
    faults: list[str]
    answer: str = ""  # with its readouts
    readouts: Mapping[str, str] = {}  # those that an answer can name, with their labels


def _attached(page: Page, width: int, height: int) -> Pixels:
    """Each library is imported only for a lesson that needs it."""
    if page.slide:
        from engine.slides import pdf

        return pdf.fitted(page.slide, width, height)
    from engine.slides import pictures

    assert page.picture
    return pictures.fitted(page.picture, width, height)


def _paint_still(
    painter: QPainter, size: QSize, page: Page, beat: Beat, dark: bool, with_slide: bool
) -> Staged[Painted]:
    faults = yield partial(faults_of, page, None)
    still, picture = Still(page, QSizeF(size), dark), None
    if (with_slide if page.slide else page.picture) and not still.picture_rect.toRect().isEmpty():
        room = still.picture_rect.toRect().size()
        width, height, rgb = yield partial(_attached, page, room.width(), room.height())
        picture = QImage(rgb, width, height, 3 * width, QImage.Format.Format_RGB888)
    return Painted(still.paint(painter, beat, picture), faults, page.answer)


def _paint_scene(
    painter: QPainter, size: QSize, page: Page, beat: Beat, dark: bool, timeline: Timeline | None
) -> Staged[Painted]:
    script, hidden = script_of(page, beat.kind)
    assert page.scene
    assert script.about
    scene = page.scene if beat.kind == "question" else script.about
    frame = yield from replayed(scene, timeline)
    pinned = yield from pinned_frame(scene)
    faults = yield partial(faults_of, page, frame)
    with slide_of(scene, dark=dark) as slide:
        slide.follow(script, hidden)
        yield from slide.showing(frame, pinned)
        slide.render_to(painter, QRectF(0, 0, size.width(), size.height()))
        readouts = {each.name: each.label for each in frame.readouts if each.label}
        readouts |= {name: knob.label for name, knob in scene.topic.params.knobs().items()}
        return Painted(slide.band.written, faults, filled(page.answer, frame), readouts)


def paint_page(
    painter: QPainter,
    size: QSize,
    page: Page,
    beat: Beat,
    dark: bool = False,
    with_slide: bool = True,
    timeline: Timeline | None = None,
) -> Staged[Painted]:
    """A scene's picture has a slide's shape. Any other page is laid out for the size."""
    if page.scene:
        painted = yield from _paint_scene(painter, size, page, beat, dark, timeline)
    else:
        painted = yield from _paint_still(painter, size, page, beat, dark, with_slide)
    if any(each.cut for each in painted.written):
        painted.faults.append(_TOO_LONG)
    return painted


class Picture(NamedTuple):
    image: QImage
    painted: Painted


def picture_of(
    page: Page, beat: Beat, size: QSize, dark: bool = False, timeline: Timeline | None = None
) -> Staged[Picture]:
    image = QImage(size, QImage.Format.Format_RGB32)
    with QPainter(image) as painter:
        painted = yield from paint_page(painter, size, page, beat, dark, timeline=timeline)
    return Picture(image, painted)


class _Wanted(NamedTuple):
    page: Page
    beat: Beat
    width: int
    height: int
    dark: bool


class Pictures(QObject):
    """Makes one at a time, and keeps the last few. When it is `ready`, ask again."""

    ready = Signal()

    def __init__(self, parent: QObject, worker: Worker, most: int) -> None:
        super().__init__(parent)
        self._worker, self._most = worker, most
        self._kept: dict[_Wanted, Picture] = {}
        self._making: _Wanted | None = None
        self._run = Timeline()  # so that rewording a page does not replay its scene
        self.destroyed.connect(partial(worker.cancel, id(self)))

    def get(
        self, page: Page, beat: Beat, size: QSize, dark: bool, urgent: bool = False
    ) -> Picture | None:
        wanted = _Wanted(page, beat._replace(page=0), size.width(), size.height(), dark)
        if found := self._kept.pop(wanted, None):
            self._kept[wanted] = found
        elif not size.isEmpty() and (self._making is None or (urgent and wanted != self._making)):
            self._making, keep = wanted, partial(self._keep, wanted)
            work = picture_of(page, beat, size, dark, self._run)
            carry_out(self._worker, id(self), work, keep, partial(self._failed, wanted))
        return found

    def _keep(self, wanted: _Wanted, picture: Picture) -> None:
        self._making = None
        self._kept = dict([*self._kept.items(), (wanted, picture)][-self._most :])
        self.ready.emit()

    def _failed(self, wanted: _Wanted, error: Exception) -> None:
        """The page says why it cannot be shown, and the lesson goes on."""
        cause = str(error) if isinstance(error, InputError) else repr(error)
        page = Page(title=_("This page cannot be shown"), question=escaped(cause))
        image, self._run = (
            QImage(wanted.width, wanted.height, QImage.Format.Format_RGB32),
            Timeline(),
        )
        with QPainter(image) as painter:
            written = Still(page, QSizeF(image.size()), wanted.dark).paint(
                painter, Beat(0, "question"), None
            )
        self._keep(wanted, Picture(image, Painted(written, [cause])))
