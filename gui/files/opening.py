"""Opens scenes, lessons, slides and tables, and remembers the recent ones."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QFileDialog

from engine.core.errors import InputError
from engine.core.language import _
from engine.core.progress import Report
from engine.files.documents import Saved, is_document, open_document, open_shipped
from engine.files.drift import drift
from engine.scenes.lesson import SHIPPED, Lesson
from engine.scenes.scene import loses_work
from engine.slides.attachment import Attachment
from gui.home import setting, settings
from gui.tabs.tab import Tab
from gui.tabs.workspace import Workspace
from gui.teaching.lessons import Teaching
from gui.teaching.places import name_of

if TYPE_CHECKING:  # the readers of tables are imported when they are needed, for a quick start
    from engine.files.tables.sheet import Sheet
    from gui.files.attaching import Attaching

_RECENT = 10
_PICTURES = (".png", ".jpg", ".jpeg", ".gif", ".webp", ".bmp")


class FileType(NamedTuple):
    name: str
    suffix: str  # without its dot

    @property
    def filter(self) -> str:
        return f"{self.name} (*.{self.suffix})"


def _read(paths: Sequence[Path], report: Report) -> "Saved | Lesson | Sheet":
    if len(paths) == 1 and is_document(paths[0]):
        return open_document(paths[0])
    from engine.files.tables.preview import read_table

    return read_table(paths, "", report)


def _read_cells(text: str, report: Report) -> "Sheet":
    from engine.files.tables.grid import text_grid
    from engine.files.tables.preview import judged
    from engine.files.tables.sheet import find_table

    return judged(find_table(text_grid(text, report)))


class Filing(QObject):
    def __init__(self, workspace: Workspace, teaching: Teaching) -> None:
        super().__init__(workspace)
        self._workspace, self._teaching = workspace, teaching
        self._opened_files: set[Path] = set()

    def recent(self) -> list[Path]:
        return [Path(line) for line in setting("recent").splitlines()]

    def inputs(self) -> list[Path]:
        """The files that were opened since the start, or lately before it."""
        return [*self._opened_files, *self.recent()]

    def remember(self, path: Path) -> None:
        self._opened_files.add(path.absolute())
        paths = list(dict.fromkeys([path.absolute(), *self.recent()]))[:_RECENT]
        settings().setValue("recent", "\n".join(map(str, paths)))

    def recent_entries(self) -> list[tuple[str, Callable[[], object]]]:
        return [
            (f"{path.name}  ({path.parent.name})", partial(self.open, path))
            for path in self.recent()
        ]

    def _dialog(
        self, title: str, start: Path, prepare: Callable[[QFileDialog], object]
    ) -> list[Path]:
        dialog = QFileDialog(self._workspace, title, str(start))
        prepare(dialog)
        chosen = dialog.selectedFiles() if dialog.exec() else []
        dialog.deleteLater()
        return [Path(each) for each in chosen]

    def ask_path(self, title: str, start: Path, types: Sequence[FileType]) -> Path | None:
        """A file to write."""
        suffixes = {each.filter: each.suffix for each in types}  # Qt reports a filter by its text

        def prepare(dialog: QFileDialog) -> None:
            def follow(chosen: str) -> None:
                dialog.setDefaultSuffix(suffixes.get(chosen, types[0].suffix))

            dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
            dialog.setNameFilters(list(suffixes))
            dialog.setDefaultSuffix(types[0].suffix)
            dialog.filterSelected.connect(follow)

        return next(iter(self._dialog(title, start, prepare)), None)

    def folder(self) -> Path:
        return next((path.parent for path in self.recent()), Path.home())

    def ask_to_open(self) -> None:
        several = QFileDialog.FileMode.ExistingFiles
        if paths := self._dialog(_("Open"), self.folder(), lambda each: each.setFileMode(several)):
            self.open(*paths)

    def open(self, *paths: Path, here: bool = True) -> None:
        """One file, or two recordings as a pair.

        A table goes to the open tab if it can, unless that is only where the user last was.
        """
        if (suffix := paths[0].suffix.lower()) == ".pdf":
            return self._attaching(paths[0]).pdf(paths[0])
        if suffix in _PICTURES and self._teaching.editing:
            return self._attaching(paths[0]).picture(paths[0])
        tab, wanted = self._workspace.tab, self._workspace.topic_id if here else ""
        job, done = partial(_read, paths), partial(self._opened, paths, wanted)
        text = _("Reading {file}…").format(file=paths[0].name)
        return self._workspace.file_jobs.run("open", text, tab.banner, job, done, tab.report)

    def paste(self, text: str) -> None:
        tab = self._workspace.tab
        job, done = partial(_read_cells, text), partial(self._take, (), self._workspace.topic_id)
        self._workspace.file_jobs.run(
            "open", _("Reading the cells…"), tab.banner, job, done, tab.report
        )

    def give(self, name: str) -> None:
        self._teaching.give(open_shipped(name))

    def offer_to_resume(self) -> None:
        """A lesson that was cut short by Quit or a crash is one click away."""
        teaching, name = self._teaching, self._teaching.places.running
        if not (page := teaching.places.page(name)) or self._workspace.tab.banner.text:
            return
        resume: Callable[[], object]
        if name == name_of(own := teaching.lesson):
            title, resume = own.title, partial(teaching.give, own)
        elif shipped := next((each for each, title in SHIPPED.items() if title == name), None):
            title, resume = name, partial(self.give, shipped)
        else:
            return
        teaching.places.end()  # it is offered once
        said = _("You were giving “{title}”.").format(title=title)
        action = _("Resume at page {number}").format(number=page + 1)
        self._workspace.tab.banner.say(said, action, resume, calm=True)

    def edit_shipped(self, name: str) -> None:
        self._edit(open_shipped(name))

    def edit(self, path: Path) -> None:
        tab, text = self._workspace.tab, _("Reading {file}…").format(file=path.name)
        job = partial(_read, [path])
        self._workspace.file_jobs.run("open", text, tab.banner, job, self._edit, tab.report)

    def _edit(self, content: object) -> None:
        if not isinstance(content, Lesson):
            raise InputError(_("That file is no lesson."))
        self._teaching.begin(content)
        self._teaching.editor_wanted.emit()

    def _attaching(self, path: Path) -> "Attaching":
        from gui.files.attaching import Attaching

        self._opened_files.add(path.absolute())
        return Attaching(self._workspace, self._teaching, self.remember)

    def _ask_for(self, title: str, kind: str) -> list[Path]:
        def prepare(dialog: QFileDialog) -> None:
            dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
            dialog.setNameFilter(kind)

        return self._dialog(title, self.folder(), prepare)

    def ask_for_pdf(self, replaces: Attachment | None = None) -> None:
        for path in self._ask_for(_("Slides"), FileType(_("PDF"), "pdf").filter):
            self._attaching(path).pdf(path, replaces)

    def ask_for_picture(self) -> None:
        for path in self._ask_for(_("Picture"), f"{_('Pictures')} (*{' *'.join(_PICTURES)})"):
            self._attaching(path).picture(path)

    def _opened(
        self, paths: Sequence[Path], wanted: str, content: "Saved | Lesson | Sheet"
    ) -> None:
        for path in paths:
            self.remember(path)
        if isinstance(content, Lesson):
            self._teaching.begin(content, giving=True)
        elif not isinstance(content, Saved):
            self._take(paths, wanted, content)
        else:
            old = self._workspace.prepare(content.scene.topic_id).session.own_scene
            why = _("Replaced by {file}").format(file=paths[0].name)
            tab = self._workspace.show_scene(content.scene, why)
            if old.modified and loses_work(old, content.scene):
                self._workspace.say_kept(_("What was in this tab is kept under Earlier work."))
            tab.on_arrival = lambda: self._arrived(tab, content)

    def _arrived(self, tab: Tab, saved: Saved) -> None:
        session = tab.session
        there = session.scene.same_run(saved.scene) and session.scene.step <= saved.scene.step
        if there and (sentence := drift(saved.readouts, session.results())):
            tab.banner.say(sentence, calm=True)

    def _take(self, paths: Sequence[Path], wanted: str, sheet: "Sheet") -> None:
        from engine.files.tables.choosing import best_topic

        topic_id = best_topic(sheet, wanted)
        self._take_in(topic_id, paths, wanted, sheet, moved=wanted not in ("", topic_id))

    def _take_in(
        self, topic_id: str, paths: Sequence[Path], left: str, sheet: "Sheet", moved: bool = False
    ) -> None:
        from engine.files.tables.choosing import other_topic

        source = self._workspace.show_topic(topic_id).data_panel.source
        other = other_topic(sheet, topic_id, left)
        source.offer_topic(other, partial(self._take_in, other, paths, topic_id), moved)
        source.take(sheet, paths)
