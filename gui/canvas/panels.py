"""Which of a stage's panels are on show, where each stands, and the buttons in their corners."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Protocol

from engine.core import panels
from engine.core.language import _
from engine.core.panels import Panel
from engine.core.topic import AnyTopic
from engine.scenes.frame import Frame
from gui.canvas.box import Box
from gui.canvas.corners import Corner, in_corner, paint_corner, unzoom_box
from gui.canvas.items import Painted, PlotItem
from gui.canvas.panes import Tree, boxes_of, panes
from gui.canvas.view import ViewState
from gui.look.keys import key_for
from gui.look.theme import Theme


class _Stage(Protocol):
    topic: AnyTopic
    theme: Theme
    frame: Frame | None
    area: Box
    live: bool
    view_state: ViewState
    plots: dict[str, PlotItem]
    in_use: list[PlotItem]

    def set_switches(self, switches: Mapping[str, bool]) -> None: ...

    def redraw(self) -> None: ...


class Panels:
    def __init__(
        self, stage: _Stage, adopt: Callable[[Painted], object], failed: Callable[[Exception], None]
    ) -> None:
        self._stage, self._adopt, self._failed = stage, adopt, failed
        self.offered: dict[
            str, Panel
        ] = {}  # those that the state on show has, in the topic's order
        self.boxes: Mapping[str, Box] = {}
        self.corners: list[Corner] = []
        self._buttons: list[Corner] = []  # those that enlarge a panel, or bring the others back
        self._items: list[Painted] = []
        self._arranged: object = None
        self._painted: object = None

    @property
    def _switches(self) -> Mapping[str, bool]:
        return self._stage.view_state.switches

    @property
    def focus(self) -> str | None:
        return next(
            (name for name, each in self.offered.items() if each.is_focused(self._switches)), None
        )

    @property
    def chosen(self) -> list[str]:
        """Never none: if all that were chosen have gone, the main one stands in."""
        names = [name for name, each in self.offered.items() if each.is_chosen(self._switches)]
        return names or list(self.offered)[:1]

    def arrange(self, tree: Tree) -> Mapping[str, Box]:
        if (wanted := (tree, self._stage.area, self._switches)) == self._arranged:
            return self.boxes
        self._arranged = wanted
        labels = {pane.name: pane.label for pane in panes(tree)}
        self.offered = {
            each.name: each._replace(label=labels[each.name] or each.label)
            for each in self._stage.topic.panels
            if each.name in labels
        }
        self.boxes = boxes_of(tree, self._stage.area, [self.focus] if self.focus else self.chosen)
        self._buttons = self._focus_buttons()
        return self.boxes

    def set_focus(self, name: str | None) -> None:
        self._stage.set_switches(panels.focused(self._switches, name))

    def toggle_focus(self, number: int) -> None:
        """Panels are numbered from 1, whether they are on show or not."""
        for name in list(self.offered)[number - 1 : number]:
            self.set_focus(None if name == self.focus else name)

    def key_of(self, name: str) -> str:
        return key_for(f"focus {list(self.offered).index(name) + 1}")

    def toggle(self, name: str) -> None:
        """Show a panel, or hide it unless it is the last."""
        if name not in self.chosen:
            self._stage.set_switches(panels.chosen(self._switches, show=[*self.chosen, name]))
        elif len(self.chosen) > 1:
            self._stage.set_switches(panels.chosen(self._switches, hide=[name]))

    def has_corner_in(self, box: Box) -> bool:
        return any(box.holds(*in_corner(each).centre) for each in self.boxes.values())

    def corner_at(self, at: tuple[float, float]) -> Corner | None:
        return next((each for each in self.corners if each.box.holds(*at)), None)

    def _unzoom(self, plot: str) -> None:
        stage = self._stage
        zooms = {name: zoom for name, zoom in stage.view_state.zooms.items() if name != plot}
        stage.view_state = stage.view_state._replace(zooms=zooms)
        stage.redraw()

    def _focus_buttons(self) -> list[Corner]:
        corners = []
        for name, box in self.boxes.items():
            if self.focus:
                said = _("Back to all the panels ({key})").format(key=key_for("escape"))
                corners.append(
                    Corner("shrink", in_corner(box), said, partial(self.set_focus, None))
                )
            elif len(self.boxes) > 1:
                said = _("Fill the canvas with this panel ({key})").format(key=self.key_of(name))
                corners.append(
                    Corner("enlarge", in_corner(box), said, partial(self.set_focus, name))
                )
        return corners

    def _corners(self) -> list[Corner]:
        stage, corners = self._stage, list(self._buttons)
        for name, item in stage.plots.items():
            if name in stage.view_state.zooms and item in stage.in_use and item.plot.layout.x:
                said = _("Undo the zoom ({key})").format(key=key_for("unzoom"))
                box = unzoom_box(item.plot.box, stage.theme)
                corners.append(Corner("unzoom", box, said, partial(self._unzoom, name)))
        return corners

    def show_corners(self) -> None:
        stage = self._stage
        self.corners = self._corners() if stage.live and stage.frame else []
        looks = ([corner[:2] for corner in self.corners], stage.theme)
        if looks == self._painted:
            return
        self._painted = looks
        while len(self._items) < len(self.corners):
            self._items.append(item := Painted(self._failed))
            item.setZValue(1000)
            self._adopt(item)
        for index, item in enumerate(self._items):
            item.setVisible(index < len(self.corners))
        for item, (look, box, *_rest) in zip(self._items, self.corners, strict=False):
            item.show_in(box, partial(paint_corner, theme=stage.theme, look=look, box=box))
