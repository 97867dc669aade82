"""The shape in which lessons are stored, and the checks on the way back."""

from dataclasses import replace
from typing import Annotated

from msgspec import Meta, Struct

from engine.core.errors import InputError
from engine.core.language import _
from engine.core.points import Data
from engine.files.stored import Head, Step, StoredScene, restored_scene, stored_scene
from engine.scenes.lesson import Lesson, Page
from engine.scenes.scene import Framing
from engine.slides.attachment import Attachment, PdfPage

Index = Annotated[int, Meta(ge=0)]
_AS_THEY_ARE = (
    "title question answer hidden play_to quoted choices watched strip notes text stepwise"
)


class StoredPage(Struct, omit_defaults=True):
    title: str
    question: str = ""
    answer: str = ""
    hidden: bool = True
    play_to: Step = 0
    quoted: str = ""
    choices: tuple[str, ...] = ()
    watched: bool = False
    strip: bool = True
    notes: str = ""
    text: str = ""
    stepwise: bool = False
    picture: Index | None = None  # among the attachments
    slide: tuple[Index, Index] | None = None  # the attachment, and its page
    scene: StoredScene | None = None
    framing: Framing | None = None


class LessonFile(Head, kw_only=True):
    title: str
    pages: list[StoredPage]
    attachments: tuple[Attachment, ...] = ()


def stored_pages(lesson: Lesson) -> list[StoredPage]:
    places = {each: place for place, each in enumerate(lesson.attachments)}
    return [
        StoredPage(
            **{name: getattr(page, name) for name in _AS_THEY_ARE.split()},
            picture=places[page.picture] if page.picture else None,
            slide=(places[page.slide.pdf], page.slide.number) if page.slide else None,
            scene=stored_scene(page.scene) if page.scene else None,
            framing=page.scene.framing if page.scene and page.scene.framing != Framing() else None,
        )
        for page in lesson.pages
    ]


def restored_pages(file: LessonFile) -> list[Page]:
    known: dict[str, Data] = {}

    def attached(index: int) -> Attachment:
        if index >= len(file.attachments):
            raise InputError(_("A picture or a PDF is missing from it."))
        return file.attachments[index]

    return [
        Page(
            replace(restored_scene(page.scene, known), framing=page.framing or Framing())
            if page.scene
            else None,
            **{name: getattr(page, name) for name in _AS_THEY_ARE.split()},
            picture=None if page.picture is None else attached(page.picture),
            slide=PdfPage(attached(page.slide[0]), page.slide[1]) if page.slide else None,
        )
        for page in file.pages
    ]
