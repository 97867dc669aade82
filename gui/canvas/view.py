"""What a view is: a function from a state to marks, and from gestures to edits."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from enum import Enum, auto
from functools import partial
from itertools import islice
from typing import Any, Generic, NamedTuple, Protocol, TypedDict, TypeVar, Unpack

from engine.core.arrays import Matrix
from engine.core.edits import Edit, SetParam
from engine.core.history import History
from engine.core.params import Value
from engine.core.points import Data, Span
from engine.core.topic import S, Setup
from engine.scenes.scene import Framing
from gui.canvas.box import Box
from gui.canvas.marks import Pass
from gui.canvas.panes import Tree
from gui.canvas.plot import Layout, Plot, Zoom

T = TypeVar("T")
_MOST_ZOOMS = 20  # a file could name any number of pictures


class Tool(NamedTuple):
    """A button in the side panel: a command if it has `run`, else a mode for the pointer."""

    name: str
    label: str
    help: str = ""
    run: Callable[[], object] | None = None
    colour: str = ""
    on: bool | None = None  # of a command that picks what is shown: whether that is on show
    point_class: int | None = None  # of a mode that adds points: the class that they get
    ends_row: bool = False  # so that the buttons up to it stay put while later ones come and go

    def lit(self, mode: str) -> bool | None:
        """Whether its button is down, or None for one that never stays down."""
        return self.on if self.run else self.name == mode


class _Followed(Enum):
    PLACED = auto()  # by a scene, so the list stays where it is, whatever is current


class Scroll(NamedTuple):
    """How far a list on the canvas is scrolled, and what it was last scrolled to show."""

    top: int = 0
    followed: object = None


class ViewState(NamedTuple):
    """All that a view remembers from one frame to the next. It is replaced, and never changed."""

    switches: Mapping[str, bool] = {}  # those that are on
    zooms: Mapping[str, Zoom] = {}  # by the name of the plot
    scrolls: Mapping[str, Scroll] = {}
    tool: str = ""
    last_class: int = 0  # of the class button last chosen, for the brush
    selected: int | None = None  # the point that Delete would remove
    just_added: bool = False  # the last press added it, so a second one must not flip it

    def turned(self, switch: str, on: bool) -> "ViewState":
        turned = {**self.switches, switch: on}
        return self._replace(switches={name: True for name in turned if turned[name]})

    def zoomed(self, plot: str, zoom: Zoom) -> "ViewState":
        return self._replace(zooms={**self.zooms, plot: zoom})

    def scrolled(self, name: str, scroll: Scroll) -> "ViewState":
        return self._replace(scrolls={**self.scrolls, name: scroll})

    def holding(self, tool: Tool) -> "ViewState":
        last_class = self.last_class if tool.point_class is None else tool.point_class
        return self._replace(tool=tool.name, last_class=last_class)

    def for_export(self) -> "ViewState":
        """No one can touch an exported picture, so it shows no tool and no selection."""
        return ViewState(self.switches, self.zooms, self.scrolls)

    @property
    def framing(self) -> Framing:
        """What a scene keeps of it, besides the switches."""
        return Framing(
            dict(self.zooms), {name: each.top for name, each in self.scrolls.items() if each.top}
        )

    def framed(self, framing: Framing) -> "ViewState":
        return self._replace(
            selected=None,
            zooms=dict(islice(framing.zooms.items(), _MOST_ZOOMS)),
            scrolls={name: Scroll(top, _Followed.PLACED) for name, top in framing.scrolls.items()},
        )


class Hand(Protocol):
    """What a gesture can do to the tab."""

    @property
    def setup(self) -> Setup[Any]:
        """The newest parameters and data, which the state being drawn may not have yet."""

    def edit(self, *edits: Edit) -> None:
        """Change the scene. All edits from one press to its release are undone as one."""

    def go_to(self, step: int) -> None: ...

    def send(
        self, topic_id: str, data: Data | None, params: Mapping[str, Value], play: bool = False
    ) -> None:
        """Open a tab on these points and parameters, and perhaps start its run."""


class Canvas(Protocol):
    """What the host lends a view."""

    hand: Hand
    drawing: Pass
    area: Box
    history: History
    hidden: bool  # the words hide the answer, even while a lesson's pictures show the run
    live: bool  # False in an export, which no one can play or touch
    view_state: ViewState
    tools: Sequence[Tool]

    @property
    def tool(self) -> str: ...

    @property
    def scrolls(self) -> Mapping[str, Scroll]: ...

    @property
    def density(self) -> float: ...

    @property
    def dragging(self) -> bool: ...

    def arrange(self, tree: Tree) -> Mapping[str, Box]: ...

    def plot(self, name: str, layout: Layout, cover: Matrix | None) -> Plot: ...

    def ask(
        self, name: str, query: Callable[..., T], args: tuple[Any, ...], patient: bool
    ) -> T | None: ...

    def last_answer(self, name: str) -> Any:
        """What a query gave last, even if that is out of date; None if it has given nothing."""

    def turn(self, switch: str, on: bool) -> None: ...

    def redraw(self) -> None: ...


class PlotOptions(TypedDict, total=False):
    title: str  # markup, like all text on the canvas
    note: str  # grey text under the plot that says something of it
    hint: str  # grey text after that, which names the gestures; an export leaves it out
    xlabel: str
    ylabel: str
    equal: bool  # both axes have the same scale
    log_x: bool
    log_y: bool
    xticks: Sequence[tuple[float, str]] | None  # in place of round numbers; () for none
    yticks: Sequence[tuple[float, str]] | None
    border: bool


class View(Generic[S]):
    """A topic's picture. `draw` says everything afresh for each frame; nothing is kept."""

    def __init__(self, canvas: Canvas) -> None:
        self.canvas = canvas
        self.hand = canvas.hand

    @property
    def selected(self) -> int | None:
        """The point that Delete would remove."""
        return self.canvas.view_state.selected

    @selected.setter
    def selected(self, index: int | None) -> None:
        self.canvas.view_state = self.canvas.view_state._replace(selected=index)

    def draw(self, state: S) -> None:
        raise NotImplementedError

    def tools(self, state: S) -> Sequence[Tool]:
        """The side panel's buttons. The first mode is chosen until the user picks another."""
        return ()

    def arrange(self, tree: Tree) -> Mapping[str, Box]:
        """A box for each panel that is on show. Any one may be alone, and fill the canvas."""
        return self.canvas.arrange(tree)

    def switch(self, name: str, label: str, help: str) -> Tool:
        """A button that turns a part of the picture on and off. A scene keeps it, by its name."""
        on = self.is_on(name)
        return Tool(name, label, help, partial(self.canvas.turn, name, not on), on=on)

    def is_on(self, switch: str) -> bool:
        return self.canvas.view_state.switches.get(switch, False)

    def picker(self, param: str, now: str, choices: Mapping[str, tuple[str, str]]) -> list[Tool]:
        """A button for each value of a parameter, given with its label and help."""
        return [
            Tool(name, *words, partial(self.hand.edit, SetParam(param, name)), on=name == now)
            for name, words in choices.items()
        ]

    def plot(
        self,
        name: str,
        box: Box,
        x: Span,
        y: Span,
        cover: Matrix | None = None,
        **options: Unpack[PlotOptions],
    ) -> Plot:
        """A picture with axes, which widen if a point to `cover` lies outside them."""
        return self.canvas.plot(name, Layout(box, x, y, **options), cover)

    def board(self, name: str, box: Box, **options: Unpack[PlotOptions]) -> Plot:
        """A picture without axes, drawn in canvas units inside its `box`."""
        return self.canvas.plot(name, Layout(box, **options), None)

    def ask(
        self, name: str, query: Callable[..., T], *args: Any, patient: bool = False
    ) -> T | None:
        """The result of `query(*args)`, a pure engine function that the worker runs.

        While the worker is at it, this gives the answer to the last arguments, or None; the view
        is redrawn when the new one comes. So an answer should carry the ranges that it is for.
        A patient query waits until the picture is at rest, and gives None while it is out of date.
        """
        return self.canvas.ask(name, query, args, patient)

    def scrolled(self, name: str, rows: int, in_view: int, follow: tuple[object, int]) -> int:
        """The first row to show of a list that the hand scrolls with `scroll_to`.

        `follow` names what is current, and gives its row, which comes into view when it changes.
        """
        (top, followed), (current, row) = self.canvas.scrolls.get(name, Scroll()), follow
        if (
            followed is not _Followed.PLACED
            and current != followed
            and not top <= row < top + in_view
        ):
            top = row
        top = max(0, min(top, rows - in_view))
        if not self.canvas.drawing.ghost:
            self.canvas.view_state = self.canvas.view_state.scrolled(name, Scroll(top, current))
        return top

    def scroll_to(self, name: str, top: int) -> None:
        scroll = self.canvas.scrolls[name]._replace(top=top)
        self.canvas.view_state = self.canvas.view_state.scrolled(name, scroll)

    @contextmanager
    def answer(self) -> Iterator[None]:
        """What is drawn inside gives the answer away, and is left out while that is hidden."""
        drawing = self.canvas.drawing
        before, drawing.in_answer = drawing.in_answer, True
        yield
        drawing.in_answer = before

    @contextmanager
    def pinnable(self) -> Iterator[None]:
        """What is drawn inside stays as a ghost when the run is pinned."""
        drawing = self.canvas.drawing
        before, drawing.in_pinnable = drawing.in_pinnable, True
        yield
        drawing.in_pinnable = before

    @property
    def hidden(self) -> bool:
        """The class is guessing: titles and hints must not give the answer away either."""
        return self.canvas.drawing.hidden
