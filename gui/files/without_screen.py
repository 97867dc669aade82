"""What the command line draws."""

import os
import sys
from pathlib import Path

from PySide6.QtWidgets import QApplication

from engine.core.errors import InputError
from engine.core.language import _
from engine.core.progress import Report
from engine.files.disk import write_file
from engine.scenes.frame import make_frame
from engine.scenes.lesson import Lesson
from engine.scenes.scene import Scene
from engine.scenes.timeline import Moment
from gui.canvas.script import Script
from gui.canvas.slide import pinned_frame, slide_of
from gui.files.export import file_of
from gui.playback.staged import at_once


def _start_qt() -> None:
    if QApplication.instance() is None:
        if sys.platform == "linux":  # elsewhere there always is one, and only it has the fonts
            os.environ["QT_QPA_PLATFORM"] = "offscreen"
        QApplication(["learnscope"])


def save_picture(
    scene: Scene, moment: Moment, path: Path, panel: str | None, report: Report
) -> None:
    _start_qt()
    pinned = at_once(pinned_frame(scene))
    with slide_of(scene) as slide:
        slide.show_frame(make_frame(scene.topic, moment), pinned)
        if panel and panel not in slide.panels.boxes:
            said = _("With these parameters there is no panel {name!r}. Choose from: {names}.")
            raise InputError(said.format(name=panel, names=", ".join(slide.panels.offered)))
        if path.suffix.lower() == ".gif":
            from gui.files.animation import animation

            write_file(path, at_once(animation(scene, 0, Script(), report)))
        else:
            write_file(path, file_of(slide, path.suffix))


def save_handout(lesson: Lesson, path: Path, answers: bool, report: Report) -> list[str]:
    """Gives what is wrong with its pages."""
    from gui.files.handouts import handout

    _start_qt()
    content, faults = at_once(handout(lesson, path.suffix, answers, report))
    write_file(path, content)
    return faults
