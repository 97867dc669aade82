"""A lesson as a PDF, or as one web page."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QBuffer, QSize, QSizeF
from PySide6.QtGui import QImage, QPainter

from engine.core.errors import InputError
from engine.core.language import _
from engine.core.progress import Report
from engine.files.web_page import Figure, Section, web_page
from engine.scenes.lesson import Beat, Lesson, Page, beats_of
from engine.scenes.timeline import Timeline
from engine.slides import pdf
from engine.slides.attachment import PdfPage
from engine.slides.pictures import webp_of
from gui.canvas.prose import Passage, Prose
from gui.canvas.script import script_of
from gui.canvas.slide import SLIDE
from gui.files.animation import animation, pixels_of
from gui.files.export import WHOLE, pdf_writer, size_pages
from gui.look.theme import Theme
from gui.playback.staged import Staged
from gui.teaching.page_pictures import paint_page, picture_of
from gui.teaching.still import Still

_ON_THE_WEB, _MOVING = QSize(1600, 900), QSize(960, 540)
_MARGIN, _NOTES_PIXELS = 80, 36  # in a slide's pixels


class Handout(NamedTuple):
    content: bytes
    faults: list[str]  # of its pages, each with the page's number


def _unanswered(page: Page) -> Beat:
    """The most that the class sees of a page before its reveal."""
    return [beat for beat in beats_of(page) if beat.kind != "reveal"][-1]


def _numbered(faults: list[str], number: int) -> list[str]:
    return [_("Page {number}: {fault}").format(number=number + 1, fault=each) for each in faults]


def _notes(page: Page) -> Prose:
    passage = Passage(page.notes, _NOTES_PIXELS, "muted", markdown=True)
    return Prose(passage, SLIDE.width() - 2 * _MARGIN, dark=False)


def _as_pdf(lesson: Lesson, answers: bool, report: Report) -> Staged[Handout]:
    """A page for each of the lesson's, which is longer if it has notes to go under it."""
    (buffer := QBuffer()).open(QBuffer.OpenModeFlag.WriteOnly)
    writer, painter, faults = pdf_writer(buffer), QPainter(), []
    writer.setTitle(lesson.title)
    slides: dict[int, tuple[PdfPage, pdf.Place]] = {}
    try:
        for number, page in enumerate(lesson.pages):
            report(number / len(lesson.pages))
            notes = _notes(page)
            foot = notes.height and notes.height + _MARGIN
            size_pages(writer, QSizeF(SLIDE.width(), SLIDE.height() + foot))
            writer.newPage() if number else painter.begin(writer)
            painter.setRenderHint(QPainter.RenderHint.LosslessImageRendering)
            beat = beats_of(page)[-1] if answers else _unanswered(page)
            painted = yield from paint_page(painter, SLIDE, page, beat, with_slide=False)
            faults += _numbered(painted.faults, number)
            if foot:
                painter.fillRect(
                    WHOLE.adjusted(0, WHOLE.height(), 0, foot), Theme().colour("panel")
                )
                notes.paint(painter, _MARGIN, SLIDE.height() + _MARGIN / 2)
            if page.slide:
                still = Still(page, QSizeF(SLIDE), False)
                x, y, width, height = (
                    still.scale * each / SLIDE.width() for each in still.picture_box
                )
                slides[number] = (page.slide, (x, y, width, height))
    finally:
        if painter.isActive():
            painter.end()
    content = bytes(buffer.data().data())
    return Handout((yield partial(pdf.with_slides, content, slides)) if slides else content, faults)


def _figure(image: QImage, *words: str) -> Staged[Figure]:
    content = yield partial(webp_of, pixels_of(image))
    return Figure("webp", content, "\n".join(filter(None, words)))


def _run_of(page: Page, report: Report) -> Staged[Figure]:
    script, hidden = script_of(page, "play")
    assert page.scene
    assert script.about
    scene = replace(script.about, hidden=hidden and page.watched)
    content = yield from animation(scene, page.scene.step, script, report, _MOVING)
    return Figure("gif", content, _("The run, from its start to its end."))


def _picture_of_notes(notes: Prose) -> QImage:
    image = QImage(SLIDE.width(), round(notes.height) + _MARGIN, QImage.Format.Format_RGB32)
    image.fill(Theme().colour("panel"))
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        notes.paint(painter, _MARGIN, _MARGIN / 2)
    return image


def _section(page: Page, answers: bool, report: Report) -> Staged[tuple[Section, list[str]]]:
    timeline, title, last = Timeline(), page.heading(page.hidden), beats_of(page)[-1]
    picture = yield from picture_of(page, Beat(0, "question"), _ON_THE_WEB, timeline=timeline)
    asked = yield from _figure(picture.image, title, page.text, page.question, *page.choices)
    section = Section(title, asked)
    # Unless it was meant to be watched first, a run would give the answer away.
    if page.has_run and (answers or _unanswered(page).kind == "play"):
        section = section._replace(run=(yield from _run_of(page, report)))
    if answers and last.kind == "reveal":
        picture = yield from picture_of(page, last, _ON_THE_WEB, timeline=timeline)
        told = picture.painted.answer or _("The scene with its answer.")
        section = section._replace(answer=(yield from _figure(picture.image, told)))
    if (notes := _notes(page)).height:
        section = section._replace(notes=(yield from _figure(_picture_of_notes(notes), page.notes)))
    return section, picture.painted.faults


def _as_html(lesson: Lesson, answers: bool, report: Report) -> Staged[Handout]:
    sections, faults, count = [], [], len(lesson.pages)

    def within(number: int, share: float) -> None:
        report((number + share) / count)

    for number, page in enumerate(lesson.pages):
        within(number, 0)
        section, found = yield from _section(page, answers, partial(within, number))
        sections.append(section)
        faults += _numbered(found, number)
    return Handout((yield partial(web_page, lesson.title, sections)), faults)


_WRITERS: dict[str, Callable[[Lesson, bool, Report], Staged[Handout]]] = {
    ".pdf": _as_pdf,
    ".html": _as_html,
}


def handout(lesson: Lesson, suffix: str, answers: bool, report: Report) -> Staged[Handout]:
    if suffix.lower() not in _WRITERS:
        raise InputError(_("A handout's name must end in .pdf or .html."))
    if not lesson.pages:
        raise InputError(_("This lesson has no pages. Add some under Lessons."))
    if not answers:
        lesson = replace(
            lesson, pages=tuple(replace(page, notes="", answer="") for page in lesson.pages)
        )
    return (yield from _WRITERS[suffix.lower()](lesson, answers, report))
