"""The shape in which scenes are stored, and the checks on the way back."""

from typing import Annotated, Any, TypeVar
from weakref import WeakKeyDictionary

import msgspec
import numpy as np
from msgspec import Meta, Raw, Struct

from engine import catalog
from engine.core.edits import Act, Edit, checked_labels, checked_matrix, checked_rows
from engine.core.errors import InputError
from engine.core.language import _
from engine.core.params import Value
from engine.core.points import LARGEST, Data
from engine.core.topic import WHOLE, Setup
from engine.scenes.filed import digest_of
from engine.scenes.scene import (
    MOST_STEPS,
    Framing,
    Scene,
    Stamped,
    check_setup,
    edit_setup,
    open_example,
)

T = TypeVar("T")
_CHUNK = 2000  # rows encoded in one call, so that the GUI thread never waits long for the lock

Step = Annotated[int, Meta(ge=0, le=MOST_STEPS)]


class Link(Struct):
    """In an autosave alone: the user's file that it belongs to."""

    path: str  # percent-encoded, since a path need not be valid text
    digest: str
    modified: bool


class Head(Struct, omit_defaults=True):
    format: str = ""
    version: int = 0
    link: Link | None = None


class StoredData(Struct):
    columns: tuple[str, ...]
    rows: list[list[float]]
    labels: list[int] = []
    classes: tuple[str, ...] = ()
    bounds: tuple[tuple[float, float], ...] = ()
    remark: str = ""
    gaps: tuple[int, ...] = ()
    unused: Annotated[int, Meta(ge=0, le=10**9)] = 0
    rate: Annotated[int, Meta(ge=0, lt=2**31)] = 0
    origin: str = ""


class StoredScene(Struct, omit_defaults=True):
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
    pinned: "StoredScene | None" = None
    hidden: bool = False


class SceneFile(Head, kw_only=True):
    scene: StoredScene
    readouts: dict[str, Any] = {}
    framing: Framing = Framing()


_encoded: WeakKeyDictionary[Data, Raw] = WeakKeyDictionary()


def encoded_data(data: Data) -> Raw:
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
            data.unused,
            data.rate,
            data.origin,
        )
        _encoded[data] = Raw(
            msgspec.json.encode(dict(zip(StoredData.__struct_fields__, fields, strict=True)))
        )
    return _encoded[data]


def _decode_data(raw: Raw, known: dict[str, Data]) -> Data:
    """Pages often repeat one table, which is then read and held once."""
    key = digest_of(content := bytes(raw))
    if key not in known:
        known[key] = _checked_data(decoded(content, StoredData))
    return known[key]


def _checked_data(stored: StoredData) -> Data:
    values = checked_matrix(
        stored.rows, len(stored.rows[0]) if stored.rows else len(stored.columns)
    )
    labels = checked_labels(stored.labels or [0] * len(values), len(stored.classes))
    checked_rows(stored.gaps, MOST_STEPS)
    checked_matrix(np.multiply(stored.bounds, 0.1).tolist(), 2)
    if len(labels) != len(values) or len(stored.bounds) != len(stored.columns):
        raise InputError(_("Its rows, labels and columns do not match."))
    rest = (stored.bounds, stored.remark, stored.gaps, stored.unused, stored.rate, stored.origin)
    return Data(values, labels, stored.columns, stored.classes, *rest)


def stored_scene(scene: Scene) -> StoredScene:
    setup = scene.setup
    return StoredScene(
        scene.topic_id,
        scene.example,
        setup.params.values(),
        setup.seed,
        scene.step,
        encoded_data(setup.data),
        [(step, edit) for step, edit in scene.edits],
        scene.phase,
        scene.touched,
        sorted(scene.met),
        scene.note,
        dict(scene.switches),
        stored_scene(scene.pinned) if scene.pinned else None,
        scene.hidden,
    )


def restored_scene(stored: StoredScene, known: dict[str, Data]) -> Scene:
    topic = catalog.load(stored.topic)
    params, data = topic.params().changed(stored.params), _decode_data(stored.data, known)
    setup = now = Setup(params, data, stored.seed)
    if topic.table and min(len(data.columns), data.values.shape[1]) < (
        topic.table.least_columns or len(topic.table.roles)
    ):
        example = open_example(stored.topic, stored.example).setup.data
        if data.values.shape[1] != example.values.shape[1] or len(data.columns) < len(
            example.columns
        ):
            raise InputError(
                _("Its data needs the columns {roles}.").format(roles=", ".join(topic.table.roles))
            )
    check_setup(topic, setup)
    edits = tuple(Stamped(*each) for each in stored.edits)
    if [each.step for each in edits] != sorted(each.step for each in edits):
        raise InputError(_("Its edits are out of order."))
    for edit in (each.edit for each in edits):
        if isinstance(edit, Act):
            topic.action(edit.name)
            if not all(abs(arg) <= LARGEST for arg in edit.args):
                raise InputError(
                    _("An edit named {name!r} has a value that is too large.").format(
                        name=edit.name
                    )
                )
        now = edit_setup(now, edit)
        check_setup(topic, now)
    if stored.pinned and (stored.pinned.topic != stored.topic or stored.pinned.pinned):
        raise InputError(_("Its pinned run is not a run of the same topic."))
    return Scene(
        stored.topic,
        topic.example(stored.example).name,
        setup,
        edits,
        touched=stored.touched,
        met=frozenset(stored.met),
        note=stored.note,
        switches=stored.switches,
        hidden=stored.hidden,
        pinned=restored_scene(stored.pinned, known) if stored.pinned else None,
    ).at(stored.step, stored.phase if stored.phase < len(topic.phases) - 1 else WHOLE)


def decoded(content: bytes, kind: type[T]) -> T:
    try:
        return msgspec.json.decode(content, type=kind)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise InputError(f"{error}.") from error
