"""What a topic is: plain functions over a frozen state. The host does everything else."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Any, Generic, NamedTuple, TypeVar

import numpy as np
from numpy.typing import ArrayLike

from engine.core.arrays import Vector, lock_arrays
from engine.core.edits import Edit
from engine.core.errors import unknown
from engine.core.history import Trace
from engine.core.language import _
from engine.core.panels import Panel
from engine.core.params import BaseParams, Value
from engine.core.points import Data, Table

P = TypeVar("P", bound=BaseParams)
WHOLE = -1  # the phase of a step that is complete


class StopReason(StrEnum):
    """Each topic lists why its runs stop. A value is the fixed name that `run --json` prints."""


@dataclass(frozen=True, eq=False)
class Setup(Generic[P]):
    """What a run is given."""

    params: P
    data: Data
    seed: int = 0


@dataclass(frozen=True, eq=False, kw_only=True)
class BaseState(Generic[P]):
    """A run at one step. Its arrays are read-only.

    A `functools.cached_property` of a state is for what only words and picture need, so that it is
    computed for the states that are shown, and for no others.
    """

    setup: Setup[P]
    step: int = 0
    phase: int = WHOLE  # the last of the topic's phases that has happened in this step
    stopped: StopReason | None = None  # why the run cannot go on

    def __post_init__(self) -> None:
        lock_arrays(self)

    @property
    def finished(self) -> int:
        """How many steps are complete."""
        return self.step if self.phase == WHOLE else self.step - 1

    def reached(self, phase: int) -> bool:
        """Whether that phase of this step has happened."""
        return self.phase == WHOLE or self.phase >= phase

    @property
    def params(self) -> P:
        return self.setup.params

    @property
    def data(self) -> Data:
        return self.setup.data

    @property
    def seed(self) -> int:
        return self.setup.seed


S = TypeVar("S", bound=BaseState[Any])


class Readout(NamedTuple):
    """A result. All go to the command line; those with a label also stand in the side panel."""

    name: str
    value: object  # numbers, words, None, and arrays, lists or mappings of those
    label: str = ""  # plain text
    help: str = ""
    text: str | None = None  # in place of the usual way to show the value


class Formula(NamedTuple):
    """The formula strip, in the markup of `engine.core.text`."""

    rule: str  # symbols alone: it stays in view while the answer is hidden
    numbers: str = ""  # follows the rule on its line: this step's values
    remark: str = ""  # a second line, in words


@dataclass(frozen=True)
class Example:
    name: str
    title: str
    params: Mapping[str, Value] = field(default_factory=dict)  # those that differ from the default
    data: "Data | Callable[[np.random.Generator], Data]" = field(default_factory=Data)
    edits: tuple[Edit, ...] = ()  # made before the first step
    shows: tuple[str, ...] = ()  # panels that it needs, in place of those that it hides
    hides: tuple[str, ...] = ()
    from_start: bool = False  # it opens at step 0, though an edit goes to the topic's `opens_at`


@dataclass(frozen=True)
class Challenge(Generic[S]):
    """Something to try. It counts only once the student has changed the example."""

    id: str  # what a scene keeps of its tick
    text: str
    met: Callable[[S], bool]
    solution: tuple[Edit | int, ...]  # edits, and numbers of steps to take, that meet it
    example: str = ""  # where the solution starts, if not at the first example
    given_by: tuple[str, ...] = ()  # examples that give it away, and in which it does not count
    when: Callable[[Any], bool] = lambda params: True  # it is listed only while this holds


@dataclass(frozen=True)
class Action(Generic[S]):
    """What an `Act` edit does: `apply(state, *args)` gives the state after it."""

    apply: Callable[..., S]
    restarts: bool = False  # it starts the run again, and Reset keeps it
    absolute: int | None = None  # it replaces the last one that began with this many equal args


@dataclass(frozen=True)
class Sounds(Generic[S]):
    """A topic's outputs on the whole of a recording, to be listened to."""

    names: tuple[str, ...]
    make: Callable[[S], Sequence[Vector]]
    silent_at_first: bool = False  # until the run has taken a step


def carry_on(state: S, setup: Setup[Any]) -> S:
    """The usual answer to an edit during a run: go on from here."""
    return replace(state, setup=setup, stopped=None)


@dataclass(frozen=True, kw_only=True)
class Topic(Generic[P, S]):
    params: type[P]
    examples: tuple[Example, ...]  # the first one keeps the default parameters
    challenges: tuple[Challenge[S], ...]
    question: str  # stands in for the headline while the answer is hidden
    question_for: Callable[[P], str] | None = None  # if some parameters call for another
    symbols: Mapping[str, str]  # symbol → meaning, for the tooltip and the note
    terms: Mapping[str, str] = field(default_factory=dict)  # the same for words; see `terms.SHARED`
    # The main one first. The first example has them all, and at most three are shown at first.
    panels: tuple[Panel, ...]

    start: Callable[[Setup[P]], S]
    # Take n steps, or fewer with `stopped` set. Random numbers come from `engine.core.chance`.
    advance: Callable[[S, int], tuple[S, Trace]]
    # The timeline calls `advance` from the last multiple of this (or the last edit), and never
    # past the next one. Choose a block that takes about a millisecond.
    block: Callable[[Setup[P]], int] = lambda setup: 1
    usual_steps: Callable[[Setup[P]], int]
    opens_at: Callable[[Setup[P]], int] = lambda setup: 0
    pace: Callable[[Setup[P]], float] | None = None  # steps a second; else a usual run in 8 s

    adapt: Callable[[S, Setup[P]], S] = carry_on  # after a parameter or the data was edited
    actions: Mapping[str, Action[S]] = field(default_factory=dict)
    table: Table | None = None  # None if it takes no file
    table_for: Callable[[P], Table] | None = None  # if the columns that it takes depend on these
    sketch_rows: int = (
        0  # a far larger table is first shown by a sample of so many, while it is slow
    )
    data_restarts: bool = False  # an edit to the data starts the run again
    resumes: bool = True  # a run that played to its end plays on after an edit that lets it
    # Raises InputError for a setup that it cannot take, such as too many points for this model.
    check: Callable[[Setup[P]], None] = lambda setup: None

    headline: Callable[[S], str]
    formula: Callable[[S], Formula]
    readouts: Callable[[S], Sequence[Readout]]
    # Reads the state's cached properties that only the view uses, so that the worker computes them.
    for_picture: Callable[[S], object] = lambda state: None
    chosen: Callable[[S], Mapping[str, float]] = lambda state: {}  # for automatic parameters
    weights: Callable[[S], Mapping[str, ArrayLike]] = lambda state: {}  # for export: 1-D or 2-D
    sounds: Sounds[S] | None = None
    phases: tuple[str, ...] = (_("Step"),)  # the step button's names, one press each, for one step
    # The state part-way through a step, from those before and after it; `after.phase` says how far.
    # It holds only what has happened, so that words, readouts and picture cannot run ahead.
    midway: Callable[[S, S], S] = lambda before, after: after
    next_step: Callable[[S], str] | None = None  # or its name, where that depends on the state

    def earned(self, met: frozenset[str], example: str) -> frozenset[str]:
        """Those of the challenges met that count in a scene that grew from this example."""
        return met - {each.id for each in self.challenges if example in each.given_by}

    def question_with(self, params: P) -> str:
        return self.question_for(params) if self.question_for else self.question

    def table_with(self, params: P) -> Table | None:
        return self.table_for(params) if self.table_for else self.table

    def panel(self, name: str) -> Panel:
        names = [each.name for each in self.panels]
        if name not in names:
            raise unknown(_("There is no panel {name!r}."), name, names)
        return self.panels[names.index(name)]

    def action(self, name: str) -> Action[S]:
        if name not in self.actions:
            raise unknown(_("There is no action {name!r}."), name, self.actions)
        return self.actions[name]

    def example(self, name: str = "") -> Example:
        """An example by name, or the first."""
        for example in self.examples:
            if name in ("", example.name):
                return example
        raise unknown(
            _("There is no example {name!r}."), name, (example.name for example in self.examples)
        )


AnyTopic = Topic[Any, Any]


def stepwise(
    step: Callable[[S], S], watch: Callable[[S], Mapping[str, ArrayLike]] = lambda state: {}
) -> Callable[[S, int], tuple[S, Trace]]:
    """An `advance` made of single steps. Each adds 1 to `state.step`; `watch` names the traces."""

    def advance(state: S, steps: int) -> tuple[S, Trace]:
        reached, seen = [], []
        for _step in range(steps):
            state = step(state)
            reached.append(state.step)
            seen.append(watch(state))
            if state.stopped:
                break
        return state, Trace(
            reached, {name: np.array([row[name] for row in seen]) for name in seen[0]}
        )

    return advance
