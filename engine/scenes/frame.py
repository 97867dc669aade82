"""All that the window says of one moment, worked out off the GUI thread."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from engine.core.history import History
from engine.core.language import _, ngettext
from engine.core.text import formatted, num
from engine.core.topic import AnyTopic, Formula, Readout
from engine.scenes.scene import Scene
from engine.scenes.timeline import Moment, Timeline

_USUAL_SECONDS = 8
_SKETCHED = 20  # times the sample: a smaller table is soon ready anyway
_NAMES = 30  # letters that a headline has for the columns' names; the axes give longer ones


@dataclass(frozen=True, eq=False)
class Frame:
    """The words of a fleeting frame, which no one could read, are worked out only if asked for."""

    topic: AnyTopic
    state: Any
    history: History
    chosen: Mapping[str, float]
    usual_steps: int
    pace: float  # steps a second
    fleeting: bool = False
    stand_in: str = ""  # for a frame of a sample: the headline that says so

    @cached_property
    def _words(self) -> tuple[str, Formula, tuple[Readout, ...]]:
        topic, state = self.topic, self.state
        with np.errstate(all="ignore"):
            return headline_of(topic, state), topic.formula(state), tuple(topic.readouts(state))

    @cached_property
    def met(self) -> frozenset[str]:
        """The ids of the challenges that this state meets."""
        challenges = () if self.state.data.unused else self.topic.challenges
        with np.errstate(all="ignore"):
            return frozenset(each.id for each in challenges if each.met(self.state))

    def with_ready(self, part: str) -> "Frame":
        """Work a part out on this thread, so that the GUI thread need not."""
        getattr(self, part)
        return self

    @property
    def headline(self) -> str:
        return self.stand_in or self._words[0]

    @property
    def formula(self) -> Formula:
        return Formula(self._words[1].rule) if self.stand_in else self._words[1]

    @property
    def readouts(self) -> tuple[Readout, ...]:
        return self._words[2]


def headline_of(topic: AnyTopic, state: Any) -> str:
    """A verdict on some of a table's columns says which."""
    data, headline = state.data, topic.headline(state)
    if not data.unused:
        return headline
    taken, first, last = len(data.columns), data.columns[0], data.columns[-1]
    names = first if taken == 1 else _("{first} and {last}").format(first=first, last=last)
    columns = taken + data.unused
    if taken <= 2 and len(names) <= _NAMES:
        said = ngettext(
            "{headline} ({names} only, {taken:,} of {columns:,} column)",
            "{headline} ({names} only, {taken:,} of {columns:,} columns)",
            columns,
        )
    else:
        said = ngettext(
            "{headline} ({taken:,} of {columns:,} column)",
            "{headline} ({taken:,} of {columns:,} columns)",
            columns,
        )
    return said.format(headline=headline, names=names, taken=taken, columns=columns)


def make_frame(topic: AnyTopic, moment: Moment, fleeting: bool = False) -> Frame:
    state = replace(moment.state)  # a copy, so that checkpoints do not keep its cached properties
    with np.errstate(all="ignore"):
        topic.for_picture(state)
        frame = Frame(
            topic,
            state,
            replace(moment.history).settled(),
            topic.chosen(state),
            usual := topic.usual_steps(state.setup),
            max(1, topic.pace(state.setup) if topic.pace else usual / _USUAL_SECONDS),
            fleeting and not state.stopped,
        )
    return frame if frame.fleeting else frame.with_ready("_words")


def frame_at(scene: Scene, report: Callable[[float], None] = lambda share: None) -> Frame:
    """The scene's frame, replayed from the start."""
    return make_frame(scene.topic, Timeline().reach(scene, report))


def sketch_of(scene: Scene) -> Frame | None:
    """A quick frame of a sample, to stand in while that of a large table is worked out."""
    topic, data = scene.topic, scene.setup.data
    if not topic.sketch_rows or len(data) < _SKETCHED * topic.sketch_rows:
        return None
    rows = np.random.default_rng(0).choice(len(data), topic.sketch_rows, replace=False)
    setup = replace(
        scene.setup, data=replace(data, values=data.values[rows], labels=data.labels[rows])
    )
    frame = frame_at(replace(scene, setup=setup, edits=()).at(topic.opens_at(setup)))
    said = _("Working on {rows:,} points. Meanwhile, here is a sample of {sample:,}")
    return replace(frame, stand_in=said.format(rows=len(data), sample=len(rows)))


def frames_at(scene: Scene, report: Callable[[float], None]) -> tuple[Frame, Frame | None]:
    """The same, with that of its pinned run."""
    return frame_at(scene, report), frame_at(scene.pinned, report) if scene.pinned else None


def strict(value: object) -> Any:
    """A value in JSON's own types, with None in place of NaN and infinity."""
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, Mapping):
        return {str(key): strict(each) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return [strict(each) for each in value]
    return None if isinstance(value, float) and not math.isfinite(value) else value


def results(topic: AnyTopic, state: Any) -> dict[str, Any]:
    """A state's readouts by name, ready for JSON."""
    with np.errstate(all="ignore"):
        return {readout.name: strict(readout.value) for readout in topic.readouts(state)}


def shown(value: object, digits: int = 3) -> str:
    """A readout's value for people."""
    match strict(value):
        case None:
            return "—"
        case bool(truth):
            return _("yes") if truth else _("no")
        case int(whole):
            return formatted(whole, ",")
        case float(real):
            return num(real, digits)
        case list(items):
            return "(" + ", ".join(_listed(item, digits) for item in items) + ")"
        case dict(named):
            return ", ".join(f"{name}: {shown(item, digits)}" for name, item in named.items())
        case other:
            return str(other)


def text_of(readout: Readout) -> str:
    """A readout as the side panel shows it."""
    return shown(readout.value) if readout.text is None else readout.text


def _listed(item: object, digits: int) -> str:
    """Between commas, a number has none of its own."""
    text = shown(item, digits)
    return text.replace(",", "") if isinstance(item, int | float) else text
