"""Saves scenes and lessons, and exports pictures, handouts, tables and sounds."""

import re
from collections.abc import Callable
from functools import partial
from itertools import chain, count
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import QObject, QUrl
from PySide6.QtGui import QDesktopServices, QGuiApplication, QImage
from PySide6.QtWidgets import QLineEdit

from engine.core.errors import InputError
from engine.core.language import _, sentences
from engine.core.topic import AnyTopic
from engine.files.disk import same_file, write_file
from engine.files.documents import SUFFIXES, encode, filed, is_document
from engine.files.earlier import Label
from engine.files.listening import check_sounds, paths_for, recordings
from engine.files.tables.grid import Report
from engine.scenes.filed import digest_of
from engine.scenes.frame import Frame
from engine.scenes.lesson import Lesson
from engine.scenes.scene import Scene, setup_now
from gui.canvas.script import Script
from gui.canvas.stage import Stage
from gui.files.autosave import Autosave
from gui.files.opening import FileType, Filing
from gui.look.banner import Banner
from gui.playback.staged import Staged
from gui.tabs.tab import Tab
from gui.tabs.workspace import Workspace
from gui.teaching.lessons import Teaching

T = TypeVar("T")
_TITLES = {
    "scene": _("Save scene"),
    "lesson": _("Save lesson"),
    "picture": _("Save picture"),
    "handout": _("Save handout"),
    "questions": _("Save handout without answers"),
    "sound": _("Save sound"),
    "points": _("Save points"),
    "weights": _("Save weights"),
    "history": _("Save history"),
}
_HANDOUTS = [FileType(_("PDF"), "pdf"), FileType(_("Web page"), "html")]
_TYPES = {
    "scene": [FileType(_("Scene"), "scene")],
    "lesson": [FileType(_("Lesson"), "lesson")],
    "picture": [
        FileType(_("PNG image"), "png"),
        FileType(_("SVG drawing"), "svg"),
        FileType(_("PDF drawing"), "pdf"),
        FileType(_("GIF animation of the run"), "gif"),
    ],
    "handout": _HANDOUTS,
    "questions": _HANDOUTS,
    "sound": [FileType(_("WAV recording"), "wav")],
}
_TABLE = [FileType(_("CSV table"), "csv")]  # for every other kind


def _kind(document: Scene | Lesson) -> str:
    return "lesson" if isinstance(document, Lesson) else "scene"


def _write_history(path: Path, job: Callable[[Report], bytes], report: Report) -> None:
    write_file(path, job(report))


def _animated(scene: Scene, dark: bool, report: Report) -> Staged[bytes]:
    """The run so far, or the usual run if it has not been played."""
    from gui.files.animation import animation

    whole = scene if scene.step else scene.at(scene.topic.usual_steps(setup_now(scene)))
    return animation(whole, 0, Script(), report, dark=dark)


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


class Saving(QObject):
    def __init__(
        self, workspace: Workspace, teaching: Teaching, filing: Filing, autosave: Autosave
    ) -> None:
        super().__init__(workspace)
        self._workspace, self._teaching = workspace, teaching
        self._filing, self._autosave = filing, autosave

    def in_front(self) -> Scene | Lesson:
        """What Save means: the lesson while it is edited or given, or else the tab's scene."""
        return (
            self._teaching.lesson if self._teaching.in_front else self._workspace.tab.session.scene
        )

    def finish_typing(self) -> None:
        """A number that is still being typed counts once its field is left."""
        tab, field = self._workspace.tab, self._workspace.focusWidget()
        if isinstance(field, QLineEdit) and tab.isAncestorOf(field):
            tab.setFocus()

    def save(self) -> None:
        document = self.in_front()
        kind, file = _kind(document), document.file
        if file is None:
            self.ask(kind)
        elif file.intact() or not file.path.exists():
            self.export(kind, file.path)
        else:
            said = _("Not saved: {file} has been changed by another program or window.").format(
                file=file.path.name
            )
            self._workspace.tab.banner.say(said, _("Save as…"), partial(self.ask, kind))

    def save_as(self) -> None:
        self.ask(_kind(self.in_front()))

    def ask(self, kind: str) -> None:
        if kind == "sound":
            session = self._workspace.tab.session
            try:
                check_sounds(session.topic, session.setup.data, session.current().step > 0)
            except InputError as error:
                self._workspace.tab.banner.say(str(error), briefly=True)
                return
        name = self._workspace.topic_id + ("" if kind in _TYPES else f"-{kind}")
        if kind in ("lesson", "handout", "questions"):
            lesson = self._teaching.lesson if kind == "lesson" else self._teaching.to_hand_out
            name = re.sub(r"[^\w -]+", " ", lesson.title)[:60].strip() or "my"
            name += "" if kind == "lesson" else f"-{kind}"
        start = self._filing.folder() / name
        if path := self._filing.ask_path(_TITLES[kind], start, _TYPES.get(kind, _TABLE)):
            self.export(kind, path)

    def export(self, kind: str, path: Path) -> None:
        self.finish_typing()
        try:
            self._check_target(kind, path)
            self._save(kind, path) if kind in ("scene", "lesson") else self._export(kind, path)
        except InputError as error:
            self._workspace.tab.report(error)

    def _check_target(self, kind: str, path: Path) -> None:
        """A scene or lesson may replace another. Nothing else replaces a file that was opened."""
        if kind == "sound" or (kind in ("scene", "lesson") and is_document(path)):
            return
        if path.exists() and any(same_file(path, each) for each in self._filing.inputs()):
            said = _(
                "{file} is a file that you opened, so it was not overwritten. Choose another name."
            )
            raise InputError(said.format(file=path.name))

    def _say_saved(self, path: Path, result: None = None) -> None:
        said = _("Saved {file}.").format(file=path.name)
        self._workspace.tab.banner.say(said, calm=True, briefly=True)

    def _save(self, kind: str, path: Path) -> None:
        session, teaching = self._workspace.tab.session, self._teaching
        document = teaching.lesson if kind == "lesson" else session.current()
        content = encode(document, session.results())
        own = document.file and same_file(document.file.path, path) and document.file.intact()
        if not own and path.is_file():
            label = Label(path.name, _("Overwritten by Save as"))
            self._autosave.earlier.keep_file(path, SUFFIXES[kind == "lesson"], label)
        write_file(path, content)
        self._filing.remember(path)
        self._say_saved(path)
        if isinstance(document, Scene):
            session.set_file(filed(document, path, digest_of(content)).file)
            return
        teaching.saved(filed(document, path, digest_of(content)))
        if teaching.talk.page_in_front and session.changed_page:
            said = _("Saved {file}, but without your changes to this page's scene.").format(
                file=path.name
            )
            self._workspace.tab.banner.say(said, _("Save them too"), self._save_page, calm=True)

    def _save_page(self) -> None:
        if self._teaching.talk.page_in_front:
            number = self._teaching.talk.beat.page
            self._teaching.recapture(number, self._teaching.lesson.pages[number].play_to)
            self.save()

    def _export(self, kind: str, path: Path) -> None:
        from engine.files.spreadsheet import history_csv, points_csv, weights_csv

        tab, key, saved = self._workspace.tab, str(path), partial(self._say_saved, path)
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
