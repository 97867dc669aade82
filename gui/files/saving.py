"""Asks where a file is to go, keeps it from replacing an input, and saves scenes and lessons."""

import re
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QLineEdit

from engine.core.errors import InputError
from engine.core.language import _
from engine.files.disk import same_file, write_file
from engine.files.documents import SUFFIXES, encode, filed, is_document
from engine.files.earlier import Label
from engine.files.listening import check_sounds
from engine.scenes.filed import digest_of
from engine.scenes.lesson import Lesson
from engine.scenes.scene import Scene
from gui.files.autosave import Autosave
from gui.files.exporting import Exporting
from gui.files.opening import FileType, Filing
from gui.tabs.workspace import Workspace
from gui.teaching.lessons import Teaching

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


class Saving(QObject):
    def __init__(
        self, workspace: Workspace, teaching: Teaching, filing: Filing, autosave: Autosave
    ) -> None:
        super().__init__(workspace)
        self._workspace, self._teaching = workspace, teaching
        self._filing, self._autosave = filing, autosave
        self.exporting = Exporting(workspace, teaching)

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
            self._save(kind, path) if kind in ("scene", "lesson") else self.exporting.export(
                kind, path
            )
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
        self.exporting.say_saved(path)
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
