"""Scene and lesson files: versioned JSON, checked on reading. `docs/files.md` gives the format."""

import os
from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple, TypeVar
from urllib.parse import quote, unquote_to_bytes

import msgspec
import numpy as np

from engine.core.errors import InputError, blaming
from engine.core.language import _
from engine.core.topic import WHOLE
from engine.files.disk import read_file
from engine.files.migrations import page_from_format_1, page_from_format_2, scene_from_format_1
from engine.files.stored import (
    Head,
    Link,
    SceneFile,
    decoded,
    encoded_data,
    restored_scene,
    stored_scene,
)
from engine.files.stored_lessons import LessonFile, restored_pages, stored_pages
from engine.scenes.filed import Filed, digest_of
from engine.scenes.frame import make_frame
from engine.scenes.lesson import Lesson, shipped_lesson
from engine.scenes.scene import Scene, Stamped
from engine.scenes.timeline import Timeline

D = TypeVar("D", Scene, Lesson)
SCENE, LESSON = "learnscope scene", "learnscope lesson"
VERSIONS = {SCENE: 2, LESSON: 3}
SUFFIXES = (".scene", ".lesson")
MOST_BYTES = 2_000_000_000


class Saved(NamedTuple):
    scene: Scene
    readouts: Mapping[str, Any]  # as they were when it was saved


def _plain_number(value: object) -> object:
    if isinstance(value, np.generic | np.ndarray):
        return value.tolist()
    raise NotImplementedError


def _encode(document: Head) -> bytes:
    return msgspec.json.encode(document, enc_hook=_plain_number) + b"\n"


def check_size(size: int) -> None:
    if size > MOST_BYTES:
        raise InputError(
            _(
                "This would be {size:,} MB, and a file of over {limit:,} MB cannot be opened."
                " Use fewer or smaller tables, pictures and PDFs."
            ).format(size=size // 10**6, limit=MOST_BYTES // 10**6)
        )


def _scenes(document: Saved | Lesson) -> Iterator[Scene]:
    """All that it holds, pinned runs too."""
    pages = [document] if isinstance(document, Saved) else document.pages
    scenes = [page.scene for page in pages if page.scene]
    return (each for scene in scenes for each in (scene, scene.pinned) if each)


def least_size(lesson: Lesson) -> int:
    """The bytes that a lesson's tables and attachments take in its file."""
    tables = sum(len(encoded_data(scene.setup.data)) for scene in _scenes(lesson))
    return tables + sum(len(each.content) for each in lesson.attachments) * 4 // 3


def _link(document: Scene | Lesson) -> Link | None:
    file = document.file
    return Link(quote(os.fsencode(file.path)), file.digest, document.modified) if file else None


def encode(
    document: Scene | Lesson,
    readouts: Mapping[str, Any] | None = None,
    linked: bool = False,
) -> bytes:
    """A file's content. Only an autosave is `linked`: it says which file its work belongs to."""
    link = _link(document) if linked else None
    if isinstance(document, Scene):
        whole = dict(readouts or {}) if document.phase == WHOLE and not document.hidden else {}
        content = _encode(
            SceneFile(
                SCENE,
                VERSIONS[SCENE],
                link,
                scene=stored_scene(document),
                readouts=whole,
                framing=document.framing,
            )
        )
    else:
        title, pages, files = document.title, stored_pages(document), tuple(document.attachments)
        content = _encode(
            LessonFile(LESSON, VERSIONS[LESSON], link, title=title, pages=pages, attachments=files)
        )
        # A line a page, for version control.
        content = content.replace(b'{"title":', b'\n{"title":')
    check_size(len(content))
    return content


def filed(document: D, path: Path, digest: str, modified: bool = False) -> D:
    """The document as that of a file."""
    saved = None if modified else replace(document, file=None)
    return replace(document, file=Filed(path.absolute(), digest, saved))


def about_to_change(document: D) -> D:
    """The document as one that its file will not keep, since the next Save replaces that."""
    file = document.file
    return filed(document, file.path, file.digest, modified=True) if file else document


def _relinked(document: D, link: Link | None) -> D:
    if link is None:
        return document
    return filed(
        document, Path(os.fsdecode(unquote_to_bytes(link.path))), link.digest, link.modified
    )


def decode(content: bytes, name: str, linked: bool = False) -> Saved | Lesson:
    """A link is followed in our own autosaves only: a stranger's must not steer Save."""
    content = content.removeprefix(b"\xef\xbb\xbf")
    try:
        head = decoded(content, Head)
        link = head.link if linked else None
        if head.format not in VERSIONS or head.version < 1:
            raise InputError(_("It is not a learnscope scene or lesson."))
        known = head.version <= VERSIONS[head.format]
        if known and head.format == SCENE:
            file = decoded(content, SceneFile)
            scene = replace(restored_scene(file.scene, {}), framing=file.framing)
            scene = _relinked(scene_from_format_1(scene) if head.version == 1 else scene, link)
            return Saved(scene, file.readouts if file.scene.phase == WHOLE else {})
        if known:
            lesson = decoded(content, LessonFile)
            pages = restored_pages(lesson)
            if head.version <= 2:
                pages = list(map(page_from_format_2, pages))
            if head.version == 1:
                pages = list(map(page_from_format_1, pages))
            return _relinked(Lesson(lesson.title, tuple(pages)), link)
    except InputError as error:
        raise InputError(
            _("{file} is damaged or cut short. {cause} Open another copy.").format(
                file=name, cause=error
            )
        ) from error
    raise InputError(
        _("{file} is from a newer learnscope (format {version}). Update to open it.").format(
            file=name, version=head.version
        )
    )


def is_document(path: Path) -> bool:
    """Whether a file is meant as a scene or a lesson, and not as a table."""
    try:
        with path.open("rb") as file:
            return path.suffix.lower() in SUFFIXES or b'"learnscope ' in file.read(100)
    except OSError:
        return path.suffix.lower() in SUFFIXES


def documents_in(folder: Path) -> Iterator[Path]:
    return (path for suffix in SUFFIXES for path in sorted(folder.glob(f"*{suffix}")))


def read_document(path: Path, linked: bool = False) -> Saved | Lesson:
    return decode(read_file(path, MOST_BYTES), path.name, linked)


def open_document(path: Path) -> Saved | Lesson:
    """A user's file: rehearsed, and knowing where it came from."""
    content = read_file(path, MOST_BYTES)
    document = rehearsed(decode(content, path.name), path.name)
    if isinstance(document, Lesson):
        return filed(document, path, digest_of(content))
    return document._replace(scene=filed(document.scene, path, digest_of(content)))


def open_shipped(name: str) -> Lesson:
    lesson = decode(shipped_lesson(name), name)
    assert isinstance(lesson, Lesson)
    return lesson


def rehearsed(document: Saved | Lesson, name: str) -> Saved | Lesson:
    """A stranger's file, once its topics have shown that they can run its data and its edits.

    Only a topic knows what its matrix and its actions mean, so this tries them, all at step 0.
    """
    for scene in _scenes(document):
        edits = tuple(Stamped(0, edit) for _, edit in scene.edits)
        with blaming(name, scene.topic_id):
            make_frame(scene.topic, Timeline().seek(replace(scene, edits=edits).at(1)).moment)
    return document
