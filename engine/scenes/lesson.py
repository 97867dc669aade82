"""A lesson: pages in order, each a live scene, a page of text, or a slide from a PDF."""

from dataclasses import dataclass, field
from importlib.resources import files
from pathlib import Path
from typing import Literal, NamedTuple

from engine import catalog
from engine.core.errors import InputError
from engine.core.language import _
from engine.core.topic import WHOLE
from engine.scenes.filed import Filed
from engine.scenes.scene import Scene
from engine.slides.attachment import Attachment, PdfPage
from engine.slides.text import as_one_line, point_starts

SHIPPED = {
    "shattering": _("Shattering"),
    "learning-processes": _("Learning processes"),
    "training-versus-testing": _("Training versus testing"),
}


@dataclass(frozen=True)
class Page:
    scene: Scene | None = None
    title: str = ""
    question: str = ""
    hidden: bool = True  # the scene's answer starts hidden
    play_to: int = 0  # the step that its run is played to; no run unless past the scene's own
    answer: str = ""  # said once it is revealed
    quoted: str = ""  # the example's title, if the page's was made from that
    choices: tuple[str, ...] = ()
    watched: bool = False  # the class sees the run, without its numbers, before the reveal
    strip: bool = True  # the scene's formula strip is shown
    notes: str = ""  # for the speaker alone
    text: str = ""  # Markdown; of a slide, the words that it shows
    stepwise: bool = False  # the points of the text appear one by one
    picture: Attachment | None = None
    slide: PdfPage | None = None

    @property
    def last_step(self) -> int:
        return max(self.scene.step, self.play_to) if self.scene else 0

    @property
    def last_phase(self) -> int:
        """A page without a run may stand part-way through a step."""
        return self.scene.phase if self.scene and not self.has_run else WHOLE

    @property
    def has_run(self) -> bool:
        return self.scene is not None and self.play_to > self.scene.step

    @property
    def points(self) -> int:
        """How many clicks its text takes."""
        return len(point_starts(self.text)) if self.stepwise else 0

    def text_until(self, points: int) -> str:
        return self.text[: point_starts(self.text)[points]] if points < self.points else self.text

    def heading(self, hidden: bool) -> str:
        """Its title. One that quotes the example's could give the answer away."""
        if not (self.scene or self.slide):
            return as_one_line(self.title)
        telling = hidden and self.quoted and self.quoted in self.title
        return catalog.find(self.scene.topic_id).title if self.scene and telling else self.title


@dataclass(frozen=True)
class Lesson:
    title: str = _("My lesson")
    pages: tuple[Page, ...] = ()
    file: "Filed[Lesson] | None" = field(default=None, compare=False)

    @property
    def has_work(self) -> bool:
        return self != Lesson()

    @property
    def modified(self) -> bool:
        """Whether it differs from its file, or has work and no file."""
        return self != self.file.content if self.file else self.has_work

    def check_not_a_source(self, path: Path) -> None:
        """A handout of slides.pdf must not take the place of slides.pdf."""
        if path.name in [each.name for each in self.attachments] and path.exists():
            said = _(
                "{file} may be the file that the lesson's slides came from. Choose another name."
            )
            raise InputError(said.format(file=path.name))

    @property
    def attachments(self) -> list[Attachment]:
        held = (
            each for page in self.pages for each in (page.picture, page.slide and page.slide.pdf)
        )
        return list(dict.fromkeys(filter(None, held)))


Kind = Literal["question", "play", "reveal"]


class Beat(NamedTuple):
    """Where one press of a clicker leads."""

    page: int
    kind: Kind
    to_come: int = 0  # points of the text that are not shown yet


def beats_of(page: Page, index: int = 0) -> list[Beat]:
    """Unless it is to be watched first, the run of a hidden scene is part of its reveal."""
    found = [Beat(index, "question", to_come) for to_come in range(page.points, -1, -1)]
    if page.has_run and (page.watched or not page.hidden):
        found.append(Beat(index, "play"))
    if (page.scene and page.hidden) or page.answer:
        found.append(Beat(index, "reveal"))
    return found


def beats(lesson: Lesson) -> list[Beat]:
    return [beat for index, page in enumerate(lesson.pages) for beat in beats_of(page, index)]


def shipped_lesson(name: str) -> bytes:
    return (files("resources") / "lessons" / f"{name}.lesson").read_bytes()
