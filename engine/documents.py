"""Scene and lesson files: versioned JSON, checked on reading. `docs/files.md` gives the format."""

import math
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any, NamedTuple, TypeVar
from weakref import WeakKeyDictionary

import msgspec
import numpy as np
from msgspec import Meta, Raw, Struct

from engine import catalog
from engine.data.points import LARGEST, Data
from engine.edits import Act, Edit, checked_indices, checked_matrix
from engine.errors import InputError, unknown
from engine.files import read_file
from engine.frame import make_frame
from engine.lesson import Lesson, Page
from engine.params import Value
from engine.scene import MOST_STEPS, Scene, Stamped, check_setup, edit_setup, open_example
from engine.timeline import Timeline
from engine.topic import WHOLE, Setup

T = TypeVar("T")
VERSION = 1
SCENE, LESSON = "learnscope scene", "learnscope lesson"
SUFFIXES = (".scene", ".lesson")
_MOST_BYTES = 200_000_000
_REHEARSED = 200  # edits
_CHUNK = 2000  # rows encoded in one call, so that the GUI thread never waits long for the lock

Step = Annotated[int, Meta(ge=0, le=MOST_STEPS)]


class _Head(Struct):
    format: str = ""
    version: int = 0


class _Data(Struct):
    columns: tuple[str, ...]
    rows: list[list[float]]
    labels: list[int] = []
    classes: tuple[str, ...] = ()
    bounds: tuple[tuple[float, float], ...] = ()
    remark: str = ""
    gaps: tuple[int, ...] = ()


class _Scene(Struct, omit_defaults=True):
    topic: str
    example: str
    params: dict[str, Value]
    seed: int
    step: Step
    data: Raw
    edits: list[tuple[Step, Edit]] = []
    phase: Annotated[int, Meta(ge=-1, le=20)] = WHOLE
    touched: bool = False
    met: list[str] = []
    note: str = ""
    switches: dict[str, bool] = {}
    pinned: "_Scene | None" = None
    hidden: bool = False


class _SceneFile(_Head, kw_only=True):
    scene: _Scene
    readouts: dict[str, Any] = {}


class _Page(Struct):
    title: str
    question: str
    answer: str
    hidden: bool
    play_to: Step
    scene: _Scene


class _LessonFile(_Head, kw_only=True):
    title: str
    pages: list[_Page]


class Saved(NamedTuple):
    scene: Scene
    readouts: Mapping[str, Any]  # as they were when it was saved


_encoded: WeakKeyDictionary[Data, Raw] = WeakKeyDictionary()


def _encode_data(data: Data) -> Raw:
    if data not in _encoded:
        parts = (data.values[start : start + _CHUNK] for start in range(0, len(data), _CHUNK))
        rows = b"[" + b",".join(msgspec.json.encode(part.tolist())[1:-1] for part in parts) + b"]"
        labels = data.labels.tolist() if data.labels.any() else []
        fields = (
            data.columns,
            Raw(rows),
            labels,
            data.classes,
            data.bounds,
            data.remark,
            data.gaps,
        )
        _encoded[data] = Raw(
            msgspec.json.encode(dict(zip(_Data.__struct_fields__, fields, strict=True)))
        )
    return _encoded[data]


def _decode_data(raw: Raw) -> Data:
    stored = _decode(bytes(raw), _Data)
    values = checked_matrix(
        stored.rows, len(stored.rows[0]) if stored.rows else len(stored.columns)
    )
    labels = checked_indices(
        stored.labels or [0] * len(values), max(1, len(stored.classes)), "class"
    )
    checked_indices(stored.gaps, MOST_STEPS, "row")
    checked_matrix(np.multiply(stored.bounds, 0.1).tolist(), 2)
    if len(labels) != len(values) or len(stored.bounds) != len(stored.columns):
        raise InputError("Its rows, labels and columns do not match.")
    return Data(
        values, labels, stored.columns, stored.classes, stored.bounds, stored.remark, stored.gaps
    )


def _stored(scene: Scene) -> _Scene:
    setup = scene.setup
    return _Scene(
        scene.topic_id,
        scene.example,
        setup.params.values(),
        setup.seed,
        scene.step,
        _encode_data(setup.data),
        [(step, edit) for step, edit in scene.edits],
        scene.phase,
        scene.touched,
        sorted(scene.met),
        scene.note,
        dict(scene.switches),
        _stored(scene.pinned) if scene.pinned else None,
        scene.hidden,
    )


def _restored(stored: _Scene) -> Scene:
    topic = catalog.load(stored.topic)
    params, data = topic.params().changed(stored.params), _decode_data(stored.data)
    setup = now = Setup(params, data, stored.seed)
    if topic.table and min(len(data.columns), data.values.shape[1]) < len(topic.table.roles):
        example = open_example(stored.topic, stored.example).setup.data
        if data.values.shape[1] != example.values.shape[1] or len(data.columns) < len(
            example.columns
        ):
            raise InputError(f"Its data needs the columns {', '.join(topic.table.roles)}.")
    check_setup(topic, setup)
    if [step for step, _ in stored.edits] != sorted(step for step, _ in stored.edits):
        raise InputError("Its edits are out of order.")
    for _, edit in stored.edits:
        if isinstance(edit, Act) and edit.name not in topic.actions:
            raise unknown("action", edit.name, topic.actions)
        if isinstance(edit, Act) and not all(abs(arg) <= LARGEST for arg in edit.args):
            raise InputError(f"An edit named {edit.name!r} has a value that is too large.")
        now = edit_setup(now, edit)
        check_setup(topic, now)
    if stored.pinned and (stored.pinned.topic != stored.topic or stored.pinned.pinned):
        raise InputError("Its pinned run is not a run of the same topic.")
    return Scene(
        stored.topic,
        topic.example(stored.example).name,
        setup,
        tuple(Stamped(*each) for each in stored.edits),
        touched=stored.touched,
        met=frozenset(stored.met),
        note=stored.note,
        switches=stored.switches,
        hidden=stored.hidden,
        pinned=_restored(stored.pinned) if stored.pinned else None,
    ).at(stored.step, stored.phase if stored.phase < len(topic.phases) - 1 else WHOLE)


def _plain_number(value: object) -> object:
    if isinstance(value, np.generic | np.ndarray):
        return value.tolist()
    raise NotImplementedError


def _encode(document: _Head) -> bytes:
    return msgspec.json.encode(document, enc_hook=_plain_number) + b"\n"


def _decode(content: bytes, kind: type[T]) -> T:
    try:
        return msgspec.json.decode(content, type=kind)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise InputError(f"{error}.") from error


def encode_scene(scene: Scene, readouts: Mapping[str, Any]) -> bytes:
    return _encode(_SceneFile(SCENE, VERSION, scene=_stored(scene), readouts=dict(readouts)))


def encode_lesson(lesson: Lesson) -> bytes:
    pages = [
        _Page(
            page.title, page.question, page.answer, page.hidden, page.play_to, _stored(page.scene)
        )
        for page in lesson.pages
    ]
    content = _encode(_LessonFile(LESSON, VERSION, title=lesson.title, pages=pages))
    return content.replace(b'{"title":', b'\n{"title":')  # a line a page, for version control


def decode(content: bytes, name: str) -> Saved | Lesson:
    content = content.removeprefix(b"\xef\xbb\xbf")
    try:
        head = _decode(content, _Head)
        if head.format not in (SCENE, LESSON) or head.version < 1:
            raise InputError("It is not a learnscope scene or lesson.")
        if head.version == VERSION and head.format == SCENE:
            file = _decode(content, _SceneFile)
            return Saved(_restored(file.scene), file.readouts)
        if head.version == VERSION:
            lesson = _decode(content, _LessonFile)
            pages = (
                Page(
                    _restored(each.scene),
                    each.title,
                    each.question,
                    each.hidden,
                    each.play_to,
                    each.answer,
                )
                for each in lesson.pages
            )
            return Lesson(lesson.title, tuple(pages))
    except InputError as error:
        raise InputError(f"{name} is damaged or cut short. {error} Open another copy.") from error
    raise InputError(
        f"{name} is from a newer learnscope (format {head.version}). Update to open it."
    )


def is_document(path: Path) -> bool:
    """Whether a file is meant as a scene or a lesson, and not as a table."""
    try:
        with path.open("rb") as file:
            return path.suffix.lower() in SUFFIXES or b'"learnscope ' in file.read(100)
    except OSError:
        return path.suffix.lower() in SUFFIXES


def read_document(path: Path) -> Saved | Lesson:
    return decode(read_file(path, _MOST_BYTES), path.name)


def rehearsed(document: Saved | Lesson, name: str) -> Saved | Lesson:
    """A stranger's file, once its topics have shown that they can run its data and its edits.

    Only a topic knows what its matrix and its actions mean, so this tries them, all at step 0.
    """
    pages = [document] if isinstance(document, Saved) else document.pages
    for scene in (each for page in pages for each in (page.scene, page.scene.pinned) if each):
        edits = tuple(Stamped(0, edit) for _, edit in scene.edits[:_REHEARSED])
        try:
            moment = Timeline().seek(replace(scene, edits=edits).at(1)).moment
            make_frame(scene.topic, moment)
        except Exception as error:
            cause = f"its data or edits do not fit {scene.topic_id} ({error})"
            raise InputError(f"{name} is damaged: {cause}. Open another copy.") from error
    return document


def _close(one: Any, other: Any) -> bool:
    if isinstance(one, list) and isinstance(other, list):
        return len(one) == len(other) and all(map(_close, one, other))
    if isinstance(one, dict) and isinstance(other, dict):
        return one.keys() == other.keys() and all(_close(one[key], other[key]) for key in one)
    if isinstance(one, float) and isinstance(other, float):
        return math.isclose(one, other, rel_tol=1e-6, abs_tol=1e-12)
    return bool(one == other)


def drift(saved: Mapping[str, Any], replayed: Mapping[str, Any]) -> str:
    """A sentence if a replay, on another machine or release, came out differently; else ""."""
    changed = [
        name for name in saved if name in replayed and not _close(saved[name], replayed[name])
    ]
    return f"This replay differs from the saved run in: {', '.join(changed)}." if changed else ""
