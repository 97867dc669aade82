"""A stage at a slide's size, for exports and thumbnails."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from typing import Any

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QImage, QPainter

from engine.core.edits import Edit
from engine.core.params import Value
from engine.core.points import Data
from engine.core.topic import Setup
from engine.scenes.frame import Frame, make_frame
from engine.scenes.scene import Scene, setup_now
from engine.scenes.timeline import Timeline
from gui.canvas.stage import Stage
from gui.canvas.view import ViewState
from gui.look.theme import Theme, presenter_scale
from gui.playback.queries import answered
from gui.playback.staged import Staged

SLIDE = QSize(1920, 1080)
_SLICE = 0.05  # seconds of replay, between which other jobs have their turn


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
    """It is given values, and shares nothing with the tab's stage."""

    def __init__(self, scene: Scene, view_state: ViewState, dark: bool) -> None:
        theme = Theme(dark, presenter_scale(SLIDE.width(), SLIDE.height()), presenting=True)
        super().__init__(scene.topic_id, _StillHand(setup_now(scene)), theme, None)
        self.faults: list[Exception] = []
        self.failed.connect(self.faults.append)
        self.live = False
        self.view_state = view_state.for_export()._replace(switches=scene.switches)
        self.follow(self.script, scene.hidden)
        self.resize(SLIDE)
        self.set_theme(theme)

    def showing(self, frame: Frame, pinned: Frame | None) -> Staged[None]:
        if jobs := self.queries.postponed(partial(self.show_frame, frame, pinned)):
            self.queries.take((yield partial(answered, jobs)))
            self.redraw()

    def render_to(self, painter: QPainter, target: QRectF) -> None:
        """A picture whose drawing failed is no picture."""
        super().render_to(painter, target)
        if self.faults:
            raise self.faults[0]


@contextmanager
def slide_of(
    scene: Scene, view_state: ViewState | None = None, dark: bool = False
) -> Iterator[Slide]:
    slide = Slide(scene, view_state or ViewState().framed(scene.framing), dark)
    try:
        yield slide
    finally:
        slide.deleteLater()


def replayed(
    scene: Scene,
    timeline: Timeline | None = None,
    report: Callable[[float], None] = lambda share: None,
) -> Staged[Frame]:
    """A scene's frame. Give a timeline to keep the run for further frames."""
    timeline = timeline or Timeline()
    while not (progress := (yield partial(timeline.seek, scene, _SLICE))).arrived:
        report(progress.moment.step / scene.step)
    frame: Frame = yield partial(make_frame, scene.topic, progress.moment)
    return frame


def pinned_frame(scene: Scene) -> Staged[Frame | None]:
    return (yield from replayed(scene.pinned)) if scene.pinned else None


def image_of(slide: Stage, size: QSize = SLIDE) -> QImage:
    image = QImage(size, QImage.Format.Format_RGB32)
    with QPainter(image) as painter:
        slide.render_to(painter, QRectF(image.rect()))
    return image
