"""A run as an animated GIF."""

from functools import partial

import numpy as np
from PySide6.QtCore import QSize
from PySide6.QtGui import QImage

from engine.core.progress import Report
from engine.scenes.scene import Scene
from engine.scenes.timeline import Timeline
from engine.slides.attachment import Pixels
from engine.slides.pictures import gif_of
from gui.canvas.script import Script
from gui.canvas.slide import image_of, pinned_frame, replayed, slide_of
from gui.playback.staged import Staged

SIZE, _FRAMES = QSize(1280, 720), 40


def pixels_of(image: QImage) -> Pixels:
    """Plain bytes, which another thread may hold."""
    rgb = image.convertToFormat(QImage.Format.Format_RGB888)
    rows = np.frombuffer(rgb.constBits(), np.uint8).reshape(rgb.height(), rgb.bytesPerLine())
    return Pixels(rgb.width(), rgb.height(), rows[:, : 3 * rgb.width()].tobytes())


def _steps(first: int, last: int) -> list[int]:
    """Every step of a short run. Of a long one, more at its start, where most is learned."""
    count = min(_FRAMES, last - first + 1)
    skipped = np.linspace(0, 1, count) ** 2 * (last - first + 1 - count)
    return [first + number + round(more) for number, more in enumerate(skipped.tolist())]


def animation(
    scene: Scene,
    first: int,
    script: Script,
    report: Report,
    size: QSize = SIZE,
    dark: bool = False,
) -> Staged[bytes]:
    """From the first step to the scene's own, or to where its run stops."""
    timeline, pictures = Timeline(), []
    last = yield from replayed(scene, timeline, lambda share: report(0.2 * share))
    pinned = yield from pinned_frame(scene)
    end = last.state.step
    steps = _steps(min(first, end), end)
    with slide_of(scene, dark=dark) as slide:
        slide.follow(script, scene.hidden)
        for number, step in enumerate(steps):
            report(0.2 + 0.7 * number / len(steps))
            frame = last if step == end else (yield from replayed(scene.at(step), timeline))
            yield from slide.showing(frame, pinned)
            pictures.append(pixels_of(image_of(slide, size)))
    content: bytes = yield partial(gif_of, pictures)
    return content
