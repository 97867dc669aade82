"""Open, save, paste and export."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import QObject
from PySide6.QtGui import QGuiApplication, QImage
from PySide6.QtWidgets import QFileDialog

from engine.data.grid import Report, text_grid
from engine.data.sheet import Sheet, find_table, read_sheet
from engine.documents import (
    Saved,
    decode,
    drift,
    encode_lesson,
    encode_scene,
    is_document,
    read_document,
    rehearsed,
)
from engine.errors import InputError
from engine.files import write_file
from engine.frame import strict
from engine.lesson import Lesson, shipped_lesson
from gui.autosave import autosave_root
from gui.home import setting, settings
from gui.stage import Stage
from gui.tab import Tab
from gui.teaching import Teaching
from gui.workspace import Workspace

T = TypeVar("T")
_RECENT = 10
_FILTERS = {
    "scene": ["Scene (*.scene)"],
    "lesson": ["Lesson (*.lesson)"],
    "picture": ["PNG image (*.png)", "SVG drawing (*.svg)", "PDF drawing (*.pdf)"],
}


def _read(path: Path, report: Report) -> Saved | Lesson | Sheet:
    if is_document(path):
        return rehearsed(read_document(path), path.name)
    return read_sheet(path, report=report)


def _read_cells(text: str, report: Report) -> Sheet:
    return find_table(text_grid(text, report))


def _write_history(path: Path, job: Callable[[Report], bytes], report: Report) -> None:
    write_file(path, job(report))


class Filing(QObject):
    def __init__(self, workspace: Workspace, teaching: Teaching) -> None:
        super().__init__(workspace)
        self._workspace, self._teaching = workspace, teaching

    def _recent(self) -> list[Path]:
        return [Path(line) for line in setting("recent").splitlines()]

    def _remember(self, path: Path) -> None:
        paths = list(dict.fromkeys([path.absolute(), *self._recent()]))[:_RECENT]
        settings().setValue("recent", "\n".join(map(str, paths)))

    def recent_entries(self) -> list[tuple[str, Callable[[], object]]]:
        return [
            (f"{path.name}  ({path.parent.name})", partial(self.open, path))
            for path in self._recent()
        ]

    def ask_path(self, title: str, start: Path, filters: list[str] | None = None) -> Path | None:
        """A file to open, or with `filters` one to write."""
        dialog = QFileDialog(self._workspace, title, str(start))
        dialog.setFileMode(
            QFileDialog.FileMode.AnyFile if filters else QFileDialog.FileMode.ExistingFile
        )
        if filters:

            def follow(chosen: str) -> None:
                dialog.setDefaultSuffix(chosen.rpartition(".")[2].rstrip(")"))

            dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
            dialog.setNameFilters(filters)
            dialog.filterSelected.connect(follow)
            follow(filters[0])
        chosen = dialog.selectedFiles() if dialog.exec() else []
        dialog.deleteLater()
        return Path(chosen[0]) if chosen else None

    def _folder(self) -> Path:
        return next((path.parent for path in self._recent()), Path.home())

    def ask_to_open(self) -> None:
        if path := self.ask_path("Open", self._folder()):
            self.open(path)

    def ask_to_recover(self) -> None:
        if path := self.ask_path("Open an autosave", autosave_root()):
            self.open(path)

    def open(self, path: Path, here: bool = True) -> None:
        """A table goes to the open tab if it can, unless that is only where the user last was."""
        tab, wanted = self._workspace.tab, self._workspace.topic_id if here else ""
        job, done = partial(_read, path), partial(self._opened, path, wanted)
        self._workspace.errands.run(
            "open", f"Reading {path.name}…", tab.banner, job, done, tab.report
        )

    def paste(self, text: str) -> None:
        tab = self._workspace.tab
        job, done = partial(_read_cells, text), partial(self._take, None, self._workspace.topic_id)
        self._workspace.errands.run("open", "Reading the cells…", tab.banner, job, done, tab.report)

    def give(self, name: str) -> None:
        lesson = decode(shipped_lesson(name), name)
        assert isinstance(lesson, Lesson)
        self._teaching.give(lesson)

    def _opened(self, path: Path, wanted: str, content: Saved | Lesson | Sheet) -> None:
        self._remember(path)
        if isinstance(content, Sheet):
            self._take(path, wanted, content)
        elif isinstance(content, Lesson):
            self._teaching.adopt(content)
        else:
            tab = self._workspace.show_scene(content.scene)
            tab.path = None if autosave_root() in path.parents else path
            tab.on_arrival = lambda: self._compare(tab, content)

    def _compare(self, tab: Tab, saved: Saved) -> None:
        scene = tab.session.scene
        if (
            scene.edits == saved.scene.edits
            and scene.setup is saved.scene.setup
            and (sentence := drift(saved.readouts, _readouts(tab)))
        ):
            tab.banner.say(sentence, calm=True)

    def _take(self, path: Path | None, wanted: str, sheet: Sheet) -> None:
        from engine.data.choosing import best_topic

        topic_id = best_topic(sheet, wanted)
        self._workspace.show_topic(topic_id).data_panel.source.take(sheet, path)

    def save(self) -> None:
        path = self._workspace.tab.path
        self.export("scene", path) if path else self.save_as()

    def save_as(self) -> None:
        self.ask_to_export("scene")

    def ask_to_export(self, kind: str) -> None:
        name = self._workspace.topic_id + ("" if kind in _FILTERS else f"-{kind}")
        start = self._folder() / ("my" if kind == "lesson" else name)
        if path := self.ask_path(f"Save {kind}", start, _FILTERS.get(kind, ["CSV table (*.csv)"])):
            self.export(kind, path)

    def export(self, kind: str, path: Path) -> None:
        from engine.spreadsheet import history_csv, points_csv, weights_csv

        tab = self._workspace.tab
        session, scene = tab.session, replace(tab.session.current(), hidden=tab.hidden)

        def saved(_: None = None) -> None:
            tab.banner.say(f"Saved {path.name}.", calm=True, briefly=True)

        def write(content: bytes) -> None:
            write_file(path, content)
            saved()

        if kind == "picture":
            from gui.export import file_of

            self._photograph(str(path), partial(file_of, suffix=path.suffix), write)
            return
        if kind == "history":
            job = partial(_write_history, path, partial(history_csv, scene))
            self._workspace.errands.run(
                str(path), "Replaying for the history…", tab.banner, job, saved, tab.report
            )
            return
        contents: dict[str, Callable[[], bytes]] = {
            "scene": lambda: encode_scene(scene, _readouts(tab)),
            "lesson": lambda: encode_lesson(self._teaching.lesson),
            "points": lambda: points_csv(session.setup.data),
            "weights": lambda: weights_csv(
                session.topic.weights(session.frame.state) if session.frame else {}
            ),
        }
        try:
            write(contents[kind]())
        except InputError as error:
            tab.report(error)
            return
        if kind in ("scene", "lesson"):
            self._remember(path)
        if kind == "scene":
            tab.path = path

    def copy_picture(self) -> None:
        from gui.export import image_of

        banner = self._workspace.tab.banner

        def copy(image: QImage) -> None:
            QGuiApplication.clipboard().setImage(image)
            banner.say("The picture is on the clipboard.", calm=True, briefly=True)

        self._photograph("copy", image_of, copy)

    def _photograph(
        self, key: str, render: Callable[[Stage], T], done: Callable[[T], object]
    ) -> None:
        from gui.export import photograph

        tab = self._workspace.tab
        try:
            photograph(tab, self._workspace.errands, key, render, done)
        except InputError as error:
            tab.report(error)


def _readouts(tab: Tab) -> dict[str, object]:
    frame = None if tab.session.behind else tab.session.frame
    return {each.name: strict(each.value) for each in frame.readouts} if frame else {}
