"""The list of earlier work, each piece with its picture and its time."""

from collections.abc import Callable
from datetime import date, datetime
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QHideEvent, QIcon, QImage, QPixmap, QResizeEvent
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QWidget

from engine.core.language import _, sentences
from engine.core.progress import Report
from engine.files.autosaves import copy_others
from engine.files.documents import Saved, read_document, rehearsed
from engine.files.earlier import EarlierWork, Entry, Label
from engine.scenes.frame import Frame, make_frame
from engine.scenes.lesson import Beat, Lesson
from engine.scenes.scene import Scene
from engine.scenes.timeline import Timeline
from gui.canvas.slide import SLIDE, image_of, slide_of
from gui.files.autosave import Autosave
from gui.look.widgets import KeepsKeys, button, column, label, row
from gui.playback.staged import Staged, carry_out
from gui.tabs.workspace import Workspace
from gui.teaching.page_pictures import picture_of

_PICTURE = QSize(224, 126)
_REPLAY_SECONDS = 1  # a picture shows as much of a long run as can be replayed in this time
_ABOUT = _("Scenes, notes and lessons that something else replaced, and the work of other windows.")


def _listed(ours: Path, earlier: EarlierWork) -> list[tuple[Entry, Label]]:
    copy_others(ours, earlier)
    return [(entry, entry.label()) for entry in earlier.entries()]


def _read(path: Path, report: Report) -> Saved | Lesson:
    return rehearsed(read_document(path), _("That file"))


def _first_moment(scene: Scene) -> Frame:
    return make_frame(scene.topic, Timeline().seek(scene, _REPLAY_SECONDS).moment)


def _thumbnail(path: Path) -> Staged[QImage]:
    document = yield partial(read_document, path)
    if isinstance(document, Lesson):
        return (yield from picture_of(document.pages[0], Beat(0, "question"), SLIDE / 4)).image
    frame = yield partial(_first_moment, document.scene)
    with slide_of(document.scene) as slide:
        yield from slide.showing(frame, None)
        return image_of(slide, SLIDE / 4)


def _when(time: float) -> str:
    moment = datetime.fromtimestamp(time)
    days, clock = (date.today() - moment.date()).days, f"{moment:%H:%M}"
    if days == 0:
        return _("Today at {time}").format(time=clock)
    if days == 1:
        return _("Yesterday at {time}").format(time=clock)
    return _("{date} at {time}").format(date=moment.date().isoformat(), time=clock)


class EarlierList(QWidget):
    """A picture is drawn when its row first comes into view, and is then kept beside the work."""

    def __init__(
        self,
        workspace: Workspace,
        autosave: Autosave,
        bring_back: Callable[[Saved | Lesson], object],
        dismiss: Callable[[], object],
    ) -> None:
        super().__init__()
        self._workspace, self._autosave = workspace, autosave
        self._bring_back, self._dismiss = bring_back, dismiss
        self._worker = workspace.file_jobs.worker
        self.entries: list[Entry] = []
        self._pictured: set[Entry] = set()
        self._drawing = False
        self.list = QListWidget()
        self.list.setIconSize(_PICTURE * workspace.theme.scale)
        self.list.setWordWrap(True)
        self.list.setAccessibleName(_("Earlier work"))
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.itemActivated.connect(self._open)
        self.list.verticalScrollBar().valueChanged.connect(self._illustrate)
        KeepsKeys(self.list)
        self.status = label(_ABOUT, "caption", wrap=True)
        self.open = button(
            _("Open"), self._open, _("The work that it replaces is added to this list."), "main"
        )
        self.setLayout(column(self.status, self.list, row(None, self.open)))
        self.setFocusProxy(self.list)
        self.open.setEnabled(False)
        # The autosave's own worker makes the list, so that all that was displaced is on it.
        job = partial(_listed, autosave.folder, autosave.earlier)
        autosave.worker.post(id(self), job, self._fill, self._say)

    def hideEvent(self, event: QHideEvent) -> None:
        if not event.spontaneous():
            self._autosave.worker.cancel(id(self))
            self._worker.cancel(id(self))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._illustrate()

    def _say(self, error: Exception) -> None:
        self.status.setText(str(error))

    def _fill(self, found: list[tuple[Entry, Label]]) -> None:
        self.entries, blank = [entry for entry, words in found], QPixmap(self.list.iconSize())
        blank.fill(self._workspace.theme.colour("panel"))
        for entry, words in found:
            lines = [words.title, " · ".join(filter(None, [_when(entry.time), words.why]))]
            lines += [_("Note: {note}").format(note=words.note)] if words.note else []
            self.list.addItem(QListWidgetItem(QIcon(blank), "\n".join(lines)))
        self.list.setCurrentRow(0)
        self.open.setEnabled(bool(found))
        more = "" if found else _("There is no earlier work yet.")
        if self._autosave.holds_back:
            more = _(
                "Some work could not be saved here."
                " Undo brings a scene back, and Quit offers to save it all."
            )
        self.status.setText(sentences(_ABOUT, more))
        self._illustrate()

    def _illustrate(self) -> None:
        top = max(0, self.list.indexAt(self.list.rect().topLeft()).row())
        in_view = self.entries[top : top + self.list.height() // self.list.iconSize().height() + 2]
        for entry in (each for each in in_view if each not in self._pictured):
            if self._show(entry, QPixmap(str(entry.picture))) or self._drawing:
                continue
            # A piece of work is worth listing even if its picture fails.
            self._drawing, failed = True, partial(self._done, entry)
            carry_out(
                self._worker, id(self), _thumbnail(entry.path), partial(self._drawn, entry), failed
            )

    def _show(self, entry: Entry, picture: QPixmap) -> bool:
        if picture.isNull():
            return False
        icon = QIcon(picture)
        icon.addPixmap(picture, QIcon.Mode.Selected)  # or Qt would tint it
        self.list.item(self.entries.index(entry)).setIcon(icon)
        self._pictured.add(entry)
        return True

    def _drawn(self, entry: Entry, image: QImage) -> None:
        self._show(entry, QPixmap.fromImage(image))
        image.save(str(entry.picture))
        self._done(entry)

    def _done(self, entry: Entry, error: Exception | None = None) -> None:
        self._pictured.add(entry)
        self._drawing = False
        self._illustrate()

    def _open(self) -> None:
        if self.entries:
            tab, job = (
                self._workspace.tab,
                partial(_read, self.entries[self.list.currentRow()].path),
            )
            self._dismiss()
            self._workspace.file_jobs.run(
                "open", _("Reading…"), tab.banner, job, self._bring_back, tab.report
            )
