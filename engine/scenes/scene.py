"""A scene is all that a picture depends on. Every change to one gives a new one."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Any, NamedTuple

from msgspec import Struct

from engine import catalog
from engine.core import chance, panels
from engine.core.edits import Act, Edit, SetParam, edit_data, supersedes, wrong_width
from engine.core.errors import InputError
from engine.core.language import _, ngettext
from engine.core.points import Data, Span
from engine.core.topic import WHOLE, AnyTopic, Setup
from engine.scenes.filed import Filed

MOST_STEPS = 10**12
MOST_SEED = 2**32 - 1


class Stamped(NamedTuple):
    """An edit made during the run. The state at its step includes it."""

    step: int
    edit: Edit


class Framing(Struct, frozen=True, omit_defaults=True):
    """How far each picture is zoomed, and each list scrolled."""

    zooms: dict[str, tuple[Span, Span]] = {}
    scrolls: dict[str, int] = {}


@dataclass(frozen=True, eq=False)
class Scene:
    topic_id: str
    example: str  # the one it grew from
    setup: Setup[Any]  # at the start of the run
    edits: tuple[Stamped, ...] = ()
    step: int = 0
    phase: int = WHOLE  # how far the step has been shown
    touched: bool = False  # changed by hand since its example
    met: frozenset[str] = frozenset()  # the ids of the challenges met
    note: str = ""
    switches: Mapping[str, bool] = field(default_factory=dict)  # which pictures the view shows
    framing: Framing = field(default_factory=Framing)
    hidden: bool = False  # the class is guessing
    pinned: "Scene | None" = None  # a run to compare with
    file: "Filed[Scene] | None" = None

    @property
    def topic(self) -> AnyTopic:
        return catalog.load(self.topic_id)

    def past(self) -> tuple[Stamped, ...]:
        """The edits up to the scene's step."""
        return tuple(each for each in self.edits if each.step <= self.step)

    def ahead(self) -> tuple[Stamped, ...]:
        """The changes to parameters and data that were made at later steps."""
        if not self.edits or self.edits[-1].step <= self.step:
            return ()
        later = (each for each in self.edits if each.step > self.step)
        return tuple(each for each in later if not isinstance(each.edit, Act))

    def same_run(self, other: "Scene") -> bool:
        return self.setup is other.setup and self.edits == other.edits

    @property
    def has_work(self) -> bool:
        """Whether it holds anything that its example would not bring back."""
        return bool(self.touched or self.note or self.met)

    @property
    def modified(self) -> bool:
        """Whether it differs from its file, or has work and no file. Playing it changes nothing."""
        if self.file is None:
            return self.has_work
        saved = self.file.content
        return not (saved and self.same_run(saved) and _shown_with(self) == _shown_with(saved))

    def at(self, step: int, phase: int = WHOLE) -> "Scene":
        """At another step. An edit follows its step, so a step that has one is shown whole."""
        if phase != WHOLE and (not step or any(each.step == step for each in self.edits)):
            phase = WHOLE
        return replace(self, step=step, phase=phase)


def _shown_with(scene: Scene) -> tuple[object, ...]:
    return (scene.note, scene.switches, scene.hidden, scene.pinned)


def loses_work(old: Scene, new: Scene) -> bool:
    """Whether something of the user's would go if one scene took another's place."""
    run_lost = old.touched and not old.same_run(new)
    return run_lost or old.note not in ("", new.note) or not old.met <= new.met


def edit_setup(setup: Setup[Any], edit: Edit) -> Setup[Any]:
    if isinstance(edit, Act):
        return setup
    if isinstance(edit, SetParam):
        return replace(setup, params=setup.params.changed({edit.name: edit.value}))
    return replace(setup, data=edit_data(setup.data, edit))


def setup_now(scene: Scene) -> Setup[Any]:
    """The parameters and data at the scene's step."""
    setup = scene.setup
    for stamped in scene.past():
        setup = edit_setup(setup, stamped.edit)
    return setup


def with_a_run(scene: Scene) -> Scene:
    """The run so far, or the usual run if it has not been played."""
    return scene if scene.step else scene.at(scene.topic.usual_steps(setup_now(scene)))


def check_setup(topic: AnyTopic, setup: Setup[Any]) -> None:
    if not 0 <= setup.seed <= MOST_SEED:
        raise InputError(
            _("The seed must be a whole number from 0 to {most_seed:,}.").format(
                most_seed=MOST_SEED
            )
        )
    if topic.table and len(setup.data) > topic.table.most_rows:
        said = ngettext(
            "This topic takes at most {most:,} row, not {rows:,}. Remove some, or use a sample.",
            "This topic takes at most {most:,} rows, not {rows:,}. Remove some, or use a sample.",
            topic.table.most_rows,
        )
        raise InputError(said.format(most=topic.table.most_rows, rows=len(setup.data)))
    if topic.table and setup.data.values.shape[1] != len(setup.data.columns):
        raise wrong_width(len(setup.data.columns))
    topic.check(setup)


@lru_cache(maxsize=8)
def _example_data(topic_id: str, name: str, seed: int) -> Data:
    data = catalog.load(topic_id).example(name).data
    return data(chance.generator(seed, chance.EXAMPLE)) if callable(data) else data


def has_own_data(scene: Scene) -> bool:
    """Whether a table took the place of the example's data. Edits leave names and axes alone."""
    ours, theirs = scene.setup.data, _example_data(scene.topic_id, scene.example, scene.setup.seed)
    return scene.touched and (ours.columns, ours.bounds) != (theirs.columns, theirs.bounds)


def describe(scene: Scene) -> str:
    """What a scene is of. An example's title holds only while the example is unchanged."""
    title = scene.topic.example(scene.example).title
    if sender := catalog.ENTRIES.get(scene.setup.data.origin):
        return _("From {topic}").format(topic=sender.title)
    if has_own_data(scene):
        return _("Your own data")
    return _("Changed: {title}").format(title=title) if scene.touched else title


def open_example(topic_id: str, name: str = "", seed: int = 0) -> Scene:
    topic = catalog.load(topic_id)
    example = topic.example(name)
    params = topic.params().changed(example.params)
    setup = Setup(params, _example_data(topic_id, example.name, abs(seed)), seed)
    check_setup(topic, setup)
    edits = tuple(Stamped(0, edit) for edit in example.edits)
    switches = panels.chosen({}, example.shows, example.hides)
    step = 0 if example.from_start else topic.opens_at(setup)
    return Scene(topic_id, example.name, setup, edits, step, switches=switches)


def brought_back(scene: Scene, step: int, until: int = MOST_STEPS) -> Scene:
    """At an earlier step, with the changes to parameters and data up to `until` made there."""

    def moved(each: Stamped) -> Stamped:
        crossed = step < each.step <= until and not isinstance(each.edit, Act)
        return Stamped(step, each.edit) if crossed else each

    edits = tuple(sorted(map(moved, scene.edits), key=lambda each: each.step))
    return (scene if edits == scene.edits else replace(scene, edits=edits)).at(step)


def restarted(scene: Scene, setup: Setup[Any] | None = None) -> Scene:
    """Back at the start, keeping the present parameters and data, or taking those given."""
    topic = scene.topic
    setup = setup or setup_now(scene)
    check_setup(topic, setup)
    kept = (
        Stamped(0, edit)
        for step, edit in scene.past()
        if isinstance(edit, Act) and (step == 0 or topic.actions[edit.name].restarts)
    )
    return replace(scene, setup=setup, edits=tuple(kept)).at(topic.opens_at(setup))


def keeping_own(scene: Scene, old: Scene) -> Scene:
    """A scene that takes another's place in a tab, with the user's ticks and note kept."""
    return replace(scene, met=old.met, note=old.note or scene.note, hidden=old.hidden)


def with_data(scene: Scene, data: Data) -> Scene:
    """A fresh run on other data, with the present parameters."""
    setup = replace(setup_now(scene), data=data)
    return restarted(replace(scene, edits=(), touched=True, pinned=None, framing=Framing()), setup)


def with_seed(scene: Scene, seed: int) -> Scene:
    """A fresh run from another seed. Generated data is drawn again, unless it was edited."""
    setup = setup_now(scene)
    if setup.data.same(_example_data(scene.topic_id, scene.example, setup.seed)):
        setup = replace(setup, data=_example_data(scene.topic_id, scene.example, seed))
    return restarted(scene, replace(setup, seed=seed))


def _restarts(scene: Scene, edit: Edit) -> bool:
    topic = scene.topic
    if isinstance(edit, SetParam):  # beside a pinned run, the two must start alike
        return scene.pinned is not None or topic.params.knobs()[edit.name].restarts
    if isinstance(edit, Act):
        return topic.action(edit.name).restarts
    return topic.data_restarts


def _replaces(topic: AnyTopic, later: Stamped, earlier: Stamped) -> bool:
    new, old = later.edit, earlier.edit
    if later.step != earlier.step:
        return False
    if isinstance(new, Act) and isinstance(old, Act) and new.name == old.name:
        alike = topic.actions[new.name].absolute
        return alike is not None and new.args[:alike] == old.args[:alike]
    return supersedes(new, old)


def edited(scene: Scene, edits: Iterable[Edit], now: Setup[Any] | None = None) -> Scene:
    """The scene after edits at its step; any still ahead are dropped. `now` saves a `setup_now`."""
    topic = scene.topic
    now = now or setup_now(scene)
    for edit in edits:
        now = edit_setup(now, edit)
        if isinstance(edit, SetParam):
            edit = SetParam(edit.name, getattr(now.params, edit.name))
        restarts = _restarts(scene, edit)
        if not isinstance(edit, Act) and (restarts or scene.step == 0):
            scene = restarted(scene, now).at(topic.opens_at(now) if restarts else 0)
            continue
        if restarts:
            scene = restarted(scene, now)
        stamped, past = Stamped(0 if restarts else scene.step, edit), scene.past()
        if past and _replaces(topic, stamped, past[-1]):
            past = past[:-1]
        scene = replace(scene, edits=(*past, stamped))
    check_setup(topic, now)
    return replace(scene, touched=True, phase=WHOLE)
