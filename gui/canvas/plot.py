"""One picture on the canvas: its frame, axes and marks, and what the pointer can do there."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from engine.core.arrays import Matrix, Vector
from engine.core.points import Span, span
from gui.canvas import lettering
from gui.canvas.axes import Axis, Ticks, usable
from gui.canvas.box import Box, around
from gui.canvas.marks import Mark, Marks, Pass
from gui.look.theme import DOT, Theme

CAPTION = 22.0  # the height of a title, an axis name or a hint
REACH = 14.0  # how near the pointer must come to a point


class Pointer(NamedTuple):
    """Where the pointer is, in the plot's data units, and how it was pressed."""

    x: float
    y: float
    canvas: tuple[float, float]
    right: bool = False
    shift: bool = False
    double: bool = False

    @property
    def at(self) -> Vector:
        return np.array([self.x, self.y])


Zoom = tuple[Span, Span]  # the ranges of x and y
Drag = Callable[[Pointer], object]
Press = Callable[[Pointer], Drag | None]  # it returns what to do as the pointer is dragged


class Target(NamedTuple):
    name: str
    box: Box
    press: Press
    tip: str = ""


class Layout(NamedTuple):
    """What a view says of a plot. With no `x` it is a board, drawn on in canvas units."""

    outer: Box
    x: Span | None = None
    y: Span = (0, 1)
    title: str = ""
    note: str = ""
    hint: str = ""
    xlabel: str = ""
    ylabel: str = ""
    equal: bool = False
    log_x: bool = False
    log_y: bool = False
    xticks: Sequence[tuple[float, str]] | None = None
    yticks: Sequence[tuple[float, str]] | None = None
    border: bool = True
    cornered: bool = False  # a button stands at the end of its title

    @property
    def foot(self) -> str:
        """The grey line under the plot."""
        return " · ".join(filter(None, (self.note, self.hint)))


class Plot(Marks):
    def __init__(self, theme: Theme, drawing: Pass) -> None:
        super().__init__(theme, drawing)
        self.layout = Layout(Box(0, 0, 1, 1))
        self.xticks: Ticks = []
        self.yticks: Ticks = []
        self.targets: list[Target] = []
        self.on_wheel: Callable[[int], object] | None = None  # notches, positive upward
        self.on_delete: Callable[[], object] | None = None
        self.ghosts: list[Mark] = []
        self.ghost_layout: Layout | None = None
        self.held = False  # a drag is under way here, so the axes stay as they are
        self.hover: tuple[float, float] | None = None
        self.follows_pointer = False
        self._arranged: object = None

    def begin(self, layout: Layout, cover: Matrix | None = None, zoom: Zoom | None = None) -> None:
        """Start a new frame. The axes widen if any of the points to `cover` lies outside them."""
        self.marks, self.labels, self.targets = [], [], []
        self.on_wheel = self.on_delete = None
        self.follows_pointer = False
        if self.held and layout.outer == self.layout.outer:
            self.layout = self.layout._replace(
                title=layout.title, note=layout.note, hint=layout.hint
            )
            return
        ghost = self.ghost_layout
        if zoom:
            layout = layout._replace(x=zoom[0], y=zoom[1])
        elif ghost and ghost.x and layout.x and not self.drawing.hidden:
            layout = layout._replace(x=_union(layout.x, ghost.x), y=_union(layout.y, ghost.y))
        self._arrange(layout)
        if cover is not None and len(cover) and layout.x and not zoom:
            reach = [(float(column.min()), float(column.max())) for column in cover.T[:2]]
            if [
                _union(axis.span, ends) for axis, ends in zip((self.x, self.y), reach, strict=True)
            ] != [self.x.span, self.y.span]:
                x, y = (span(ends) for ends in reach)
                self._arrange(layout._replace(x=_union(layout.x, x), y=_union(layout.y, y)))

    def _arrange(self, layout: Layout) -> None:
        self.layout = layout
        wordless = layout._replace(title=layout.title[:1], note="", hint="")
        key = (wordless, self.foot_height(), self.theme)
        if key == self._arranged:
            return
        self._arranged = key
        top = CAPTION + 3 if layout.title else 8
        box = layout.outer.inset(8, top, 8, 4 + max(4, self.foot_height()))
        if layout.x is None:
            self.x, self.y = Axis(*box.x, *box.x), Axis(*box.y, *box.y)
            self.xticks = self.yticks = []
            return
        pixels = self.theme.pixels("small")
        below = (0 if layout.xticks == () else pixels + 6) + (pixels + 4 if layout.xlabel else 0)
        box = box.inset(pixels + 4 if layout.ylabel else 0, 5, 4, below)
        margin = 0.0 if layout.yticks == () else 2.6 * pixels
        for _ in range(2):  # the ticks set the margin, which may change equal axes
            self._span_axes(layout, layout.x, box.inset(margin, 0, 0, 0))
            self.yticks = _inside(layout.yticks, self.y, layout.ylabel, 2.2 * pixels)
            margin = max(margin, self._widest(self.yticks) + 8 if self.yticks else 0)
        self.xticks = _inside(layout.xticks, self.x, layout.xlabel, 3.5 * pixels)
        self.xticks = _inside(
            layout.xticks, self.x, layout.xlabel, max(3.5 * pixels, self._widest(self.xticks) + 14)
        )

    def _span_axes(self, layout: Layout, across: Span, box: Box) -> None:
        x, y = usable(across, layout.log_x), usable(layout.y, layout.log_y)
        if layout.equal:
            unit = max((x[1] - x[0]) / box.width, (y[1] - y[0]) / box.height)
            x, y = _about(x, unit * box.width), _about(y, unit * box.height)
        self.x = Axis(*x, box.left, box.right, layout.log_x)
        self.y = Axis(*y, box.bottom, box.top, layout.log_y)

    @property
    def xlabel(self) -> str:
        layout = self.layout
        return self.x.named(layout.xlabel) if layout.xticks is None else layout.xlabel

    @property
    def ylabel(self) -> str:
        layout = self.layout
        return self.y.named(layout.ylabel) if layout.yticks is None else layout.ylabel

    def _widest(self, ticks: Ticks) -> float:
        pixels = self.theme.pixels("small")
        return max((lettering.line(text, pixels).width for _, text in ticks), default=0)

    def foot_height(self) -> float:
        if not self.layout.foot:
            return 0
        width = lettering.line(self.layout.foot, self.theme.pixels("small")).width
        return CAPTION - 2 if width <= self.layout.outer.width - 16 else 2 * CAPTION - 6

    def grid(self, cell: float) -> tuple[Vector, Vector]:
        """The centres of cells that tile the plot, each about `cell` canvas units wide."""
        xs, ys = (
            axis.low + (np.arange(cells) + 0.5) * (axis.high - axis.low) / cells
            for axis in (self.x, self.y)
            for cells in [max(2, math.ceil(axis.length / cell))]
        )
        return xs, ys

    def pointer_at(self, canvas: tuple[float, float]) -> Pointer:
        return Pointer(self.x.pointed(canvas[0]), self.y.pointed(canvas[1]), canvas)

    @property
    def pointer(self) -> Pointer | None:
        """The pointer, if it is over the plot. A view that asks is redrawn as it moves."""
        self.follows_pointer = True
        return self.pointer_at(self.hover) if self.hover else None

    def nearest(self, points: ArrayLike, pointer: Pointer, reach: float = REACH) -> int | None:
        """Which of the points is under the pointer."""
        distances = np.hypot(*(self.place(points) - pointer.canvas).T)
        return int(np.nanargmin(distances)) if (distances <= reach).any() else None

    def on_press(self, press: Press, box: Box | None = None, name: str = "", tip: str = "") -> None:
        """Answer presses in a box of the canvas, or in the whole plot. The last given wins."""
        if self.drawing.keeps:
            self.targets.append(Target(name, box or self.box, press, tip))

    def on_drag(self, drag: Drag, box: Box | None = None, name: str = "", tip: str = "") -> None:
        """The same for something that a press and each move after it do alike."""

        def press(pointer: Pointer) -> Drag:
            drag(pointer)
            return drag

        self.on_press(press, box, name, tip)

    def on_click(self, click: Drag, box: Box | None = None, name: str = "", tip: str = "") -> None:
        """The same for something that a press does once."""

        def press(pointer: Pointer) -> None:
            click(pointer)

        self.on_press(press, box, name, tip)

    def handle(
        self,
        name: str,
        at: ArrayLike,
        drag: Drag,
        colour: str = "ink",
        shape: str = "o",
        tip: str = "",
    ) -> None:
        """A knob to drag."""
        self.dots(at, colour, shape=shape, size=DOT + 8, edge="ink")
        self.dots(at, "paper", size=5)
        x, y = self.place(at)[0].tolist()
        self.on_press(lambda pointer: drag, around((x, y), 2 * REACH, 2 * REACH), name, tip)


def _union(one: Span, other: Span) -> Span:
    return (min(one[0], other[0]), max(one[1], other[1]))


def _about(ends: Span, length: float) -> Span:
    middle = ends[0] / 2 + ends[1] / 2
    return usable((middle - length / 2, middle + length / 2))


def _inside(given: Sequence[tuple[float, str]] | None, axis: Axis, name: str, room: float) -> Ticks:
    if given is None:
        return axis.ticks(room, from_base=bool(name))  # only a name can say what the base is
    return [tick for tick in given if axis.low <= tick[0] <= axis.high]
