"""Brings a PDF's slides, or a picture, into the lesson being written."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from engine.core.language import _, ngettext, sentences
from engine.core.progress import Report
from engine.core.text import shortened
from engine.files.disk import read_file
from engine.files.documents import about_to_change
from engine.scenes import decks
from engine.scenes.lesson import Lesson, Page
from engine.slides import pdf, pictures
from engine.slides.attachment import Attachment
from gui.tabs.workspace import Workspace
from gui.teaching.lessons import Teaching


class _Read(NamedTuple):
    new: list[Page]
    old: list[Page]  # all the slides of the PDF that it is a newer version of, if any
    partners: dict[int, int]


def _file(path: Path, most_bytes: int) -> Attachment:
    name = path.name.encode(errors="replace").decode()  # a path need not be valid text
    return Attachment(name, read_file(path, most_bytes))


def _slides(file: Attachment, report: Report) -> list[Page]:
    return decks.pages_of(file, pdf.words_of(file, report))


def _read_pdf(path: Path, held: list[Attachment], replaces: bool, report: Report) -> _Read:
    new = _slides(_file(path, pdf.MOST_BYTES), report)
    for file in held:
        old = _slides(file, report)
        alike = decks.alike(old, new)
        if replaces or 2 * len(alike) > len(old):
            return _Read(new, old, decks.partners(alike, len(old), len(new)))
    return _Read(new, [], {})


def _read_picture(path: Path, report: Report) -> Attachment:
    return pictures.as_kept(_file(path, pictures.MOST_BYTES))


class Attaching:
    def __init__(
        self, workspace: Workspace, teaching: Teaching, remember: Callable[[Path], None]
    ) -> None:
        self._workspace, self._teaching, self._remember = workspace, teaching, remember

    def pdf(self, path: Path, replaces: Attachment | None = None) -> None:
        """One with mostly the words of a PDF that the lesson has is a newer version of that."""
        pages, tab = self._teaching.lesson.pages, self._workspace.tab
        held = [replaces] if replaces else [page.slide.pdf for page in pages if page.slide]
        job = partial(_read_pdf, path, list(dict.fromkeys(held)), replaces is not None)
        text, done = (
            _("Reading {file}…").format(file=path.name),
            partial(self._take, path, self._teaching.editing),
        )
        self._workspace.file_jobs.run("open", text, tab.banner, job, done, tab.report)

    def _take(self, path: Path, editing: bool, read: _Read) -> None:
        self._remember(path)
        self._workspace.tab.banner.hide()  # it may tell of a file that failed
        teaching, lesson = self._teaching, self._teaching.lesson
        assert read.new[0].slide
        name = read.new[0].slide.pdf.name
        if read.old:
            self._renew(name, read)
        elif editing and lesson.has_work:
            teaching.insert(teaching.selected + 1, *read.new)
        else:
            teaching.begin(Lesson(Path(name).stem, tuple(read.new)))
        teaching.editor_wanted.emit()

    def _renew(self, name: str, read: _Read) -> None:
        teaching, lesson = self._teaching, self._teaching.lesson
        pages, gone = decks.with_newer(lesson.pages, read.old, read.new, read.partners)
        if teaching.fits(newer := replace(lesson, pages=tuple(pages))):
            teaching.keep(about_to_change(lesson), _("Before its PDF was replaced"))
            teaching.rewrite(newer)
            done = _("The slides are now those of {file}. Your other pages are still in place.")
            lost = ngettext(
                "{n:,} slide is not in it, and has gone with its notes: {titles}.",
                "{n:,} slides are not in it, and have gone with their notes: {titles}.",
                len(gone),
            )
            titles = shortened(", ".join(f"“{page.title}”" for page in gone), 200)
            said = sentences(
                done.format(file=name), lost.format(n=len(gone), titles=titles) if gone else ""
            )
            self._workspace.tab.banner.say(said, _("Undo"), teaching.undo, calm=True)

    def picture(self, path: Path) -> None:
        tab, text = self._workspace.tab, _("Reading {file}…").format(file=path.name)
        job = partial(_read_picture, path)
        self._workspace.file_jobs.run("open", text, tab.banner, job, self._place, tab.report)

    def _place(self, picture: Attachment) -> None:
        """On the chosen page if that is one of text, or else on a new page after it."""
        teaching, at = self._teaching, self._teaching.selected
        page = teaching.lesson.pages[at] if at >= 0 else None
        if page is None or page.scene or page.slide:
            teaching.insert(at + 1, Page(picture=picture))
        elif teaching.fits(teaching.spliced(at, at + 1, page := replace(page, picture=picture))):
            teaching.splice(at, at + 1, page)
