"""Exports pictures, animations, handouts, tables and sounds from the window."""

from collections.abc import Callable
from functools import partial
from itertools import chain, count
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices, QGuiApplication, QImage

from engine.core.language import _, sentences
from engine.core.progress import Report
from engine.core.topic import AnyTopic
from engine.files.disk import write_file
from engine.files.listening import paths_for, recordings
from engine.scenes.frame import Frame
from engine.scenes.scene import Scene, with_a_run
from gui.canvas.script import Script
from gui.canvas.stage import Stage
from gui.look.banner import Banner
from gui.playback.staged import Staged
from gui.tabs.tab import Tab
from gui.tabs.workspace import Workspace
from gui.teaching.lessons import Teaching

T = TypeVar("T")


def _write_history(path: Path, job: Callable[[Report], bytes], report: Report) -> None:
    write_file(path, job(report))


def _animated(scene: Scene, dark: bool, report: Report) -> Staged[bytes]:
    from gui.files.animation import animation

    return animation(with_a_run(scene), 0, Script(), report, dark=dark)


def _write_sounds(path: Path, topic: AnyTopic, state: object, report: Report) -> list[Path]:
    """The dialog asked about one name only, so none of the outputs replaces a file."""
    names = chain([path], (path.with_stem(f"{path.stem}-{number}") for number in count(2)))
    sets = (paths_for(name, topic) for name in names)
    paths = next(each for each in sets if not any(map(Path.exists, each)))
    for each, content in zip(paths, recordings(topic, state), strict=True):
        write_file(each, content)
    return paths


def _offer_to_play(banner: Banner, paths: list[Path], turn: int = 0) -> None:
    """Each output in turn, in the system's player."""

    def play() -> None:
        if QDesktopServices.openUrl(QUrl.fromLocalFile(paths[turn])):
            _offer_to_play(banner, paths, (turn + 1) % len(paths))
        else:
            said = _("No program here plays WAV files. They are in {folder}.")
            banner.say(said.format(folder=paths[0].parent))

    saved = _("Saved {files}.").format(files=", ".join(path.name for path in paths))
    banner.say(saved, _("Play {file}").format(file=paths[turn].name), play, calm=True)


class Exporting:
    def __init__(self, workspace: Workspace, teaching: Teaching) -> None:
        self._workspace, self._teaching = workspace, teaching

    def say_saved(self, path: Path, result: None = None) -> None:
        said = _("Saved {file}.").format(file=path.name)
        self._workspace.tab.banner.say(said, calm=True, briefly=True)

    def export(self, kind: str, path: Path) -> None:
        from engine.files.spreadsheet import history_csv, points_csv, weights_csv

        tab, key, saved = self._workspace.tab, str(path), partial(self.say_saved, path)
        session, scene = tab.session, tab.session.current()

        def write(content: bytes) -> None:
            write_file(path, content)
            saved()

        if kind in ("handout", "questions"):
            self._hand_out(path, answers=kind == "handout")
        elif kind == "picture" and path.suffix.lower() == ".gif":
            work = partial(_animated, scene, tab.stage.theme.dark)
            self._workspace.file_jobs.run_staged(
                key, _("Drawing the run…"), tab.banner, work, write, tab.report
            )
        elif kind == "picture":
            from gui.files.export import file_of

            self._photograph(key, partial(file_of, suffix=path.suffix), write)
        elif kind == "history":
            job, text = partial(_write_history, path, partial(history_csv, scene)), _("Replaying…")
            self._workspace.file_jobs.run(key, text, tab.banner, job, saved, tab.report)
        elif kind == "sound":
            tab.with_frames(key, lambda frame, pinned: self._record(tab, frame, path))
        elif kind == "weights":
            tab.with_frames(
                key, lambda frame, pinned: write(weights_csv(scene.topic.weights(frame.state)))
            )
        else:
            write(points_csv(session.setup.data))

    def _hand_out(self, path: Path, answers: bool) -> None:
        from gui.files.handouts import Handout, handout

        def write(made: Handout) -> None:
            write_file(path, made.content)
            said = sentences(_("Saved {file}.").format(file=path.name), *made.faults[:2])
            self._workspace.tab.banner.say(said, calm=not made.faults)

        lesson, tab = self._teaching.to_hand_out, self._workspace.tab
        lesson.check_not_a_source(path)
        work, text = partial(handout, lesson, path.suffix, answers), _("Drawing the handout…")
        self._workspace.file_jobs.run_staged(str(path), text, tab.banner, work, write, tab.report)

    def _record(self, tab: Tab, frame: Frame, path: Path) -> None:
        job = partial(_write_sounds, path, tab.session.topic, frame.state)
        done = partial(_offer_to_play, tab.banner)
        self._workspace.file_jobs.run(
            str(path), _("Writing the sound…"), tab.banner, job, done, tab.report
        )

    def copy_picture(self) -> None:
        from gui.canvas.slide import image_of

        banner = self._workspace.tab.banner

        def copy(image: QImage) -> None:
            QGuiApplication.clipboard().setImage(image)
            banner.say(_("The picture is on the clipboard."), calm=True, briefly=True)

        self._photograph("copy", image_of, copy)

    def _photograph(
        self, key: str, render: Callable[[Stage], T], done: Callable[[T], object]
    ) -> None:
        from gui.files.export import photograph

        photograph(self._workspace.tab, self._workspace.file_jobs, key, render, done)
