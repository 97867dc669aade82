"""The headline, the topic's pictures and the formula strip, in one graphics scene."""

from collections.abc import Callable, Mapping, Sequence
from importlib import import_module
from time import perf_counter
from typing import Any, TypeVar

import pyqtgraph as pg
from PySide6.QtCore import QRectF, Qt, QTimer, Signal
from PySide6.QtGui import QHideEvent, QPainter, QPaintEvent, QRegion, QResizeEvent, QTransform
from PySide6.QtWidgets import QGraphicsScene, QGraphicsView, QStyleOptionGraphicsItem

from engine import catalog
from engine.core.arrays import Matrix
from engine.core.history import History
from engine.core.language import _
from engine.scenes.frame import Frame
from engine.scenes.scene import Framing
from gui.canvas.box import Box
from gui.canvas.items import PlotItem
from gui.canvas.marks import Pass
from gui.canvas.panels import Panels
from gui.canvas.panes import Tree
from gui.canvas.plot import Layout, Plot
from gui.canvas.script import Script
from gui.canvas.surround import Staging, Surround
from gui.canvas.view import Hand, Scroll, Tool, View, ViewState
from gui.look.theme import Theme
from gui.playback.queries import Queries
from gui.playback.worker import Worker

T = TypeVar("T")
_ANSWER_WAIT_MS = 25  # a frame waits this long for its queries, so that it is painted once
_REST_MS = 120
# With so many pixels to a unit, and frames so few seconds apart, nobody sees a rough line.
_FINE, _BRISK = 3, 0.025


class Stage(pg.GraphicsView):  # type: ignore[misc]
    """Lends a view its canvas. One transform scales text, lines and points together."""

    painted = Signal()
    drawn = Signal()
    switched = Signal()
    failed = Signal(object)

    def __init__(self, topic_id: str, hand: Hand, theme: Theme, worker: Worker | None) -> None:
        self._ready = False
        super().__init__(background=theme.colour("paper"))
        self.setCacheMode(QGraphicsView.CacheModeFlag.CacheNone)
        # The scene's background covers everything, so Qt need not fill the widget beneath it.
        self.viewport().setAutoFillBackground(False)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.scene().setItemIndexMethod(QGraphicsScene.ItemIndexMethod.NoIndex)
        self.setAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignTop)
        self.setAccessibleName(_("Canvas"))
        self.topic, self.hand, self.theme = catalog.load(topic_id), hand, theme
        self.frame: Frame | None = None
        self.drawing = Pass()
        self.area, self.history = Box(0, 0, 1, 1), History()
        self.view_state = ViewState()
        self.tools: Sequence[Tool] = ()
        self.topic_id, self.script = topic_id, Script()
        self.hidden = False  # the class is guessing
        self.live = True
        self.dragging = self.playing = False
        self.plots: dict[str, PlotItem] = {}
        self.in_use: list[PlotItem] = []
        self.panels = Panels(self, self.scene().addItem, self.failed.emit)
        self._pinned: Frame | None = None
        self._ghosts_for: Mapping[str, bool] = {}
        self._surround = Surround(self.failed.emit)
        self.headline, self.strip, self.band = self._surround.items
        for item in self._surround.items:
            self.scene().addItem(item)
        self.queries = Queries(worker, self._answered, self.failed.emit)
        self._late, self._rest = QTimer(self, singleShot=True), QTimer(self, singleShot=True)
        self._painted_at = 0.0
        self._polish = QTimer(self, singleShot=True, interval=_REST_MS)
        self._polish.timeout.connect(self._paint_afresh)
        self._late.timeout.connect(self._overdue)
        self._rest.timeout.connect(self._rested)
        self.view: View[Any] = import_module(f"gui.topics.{catalog.find(topic_id).folder}").VIEW(
            self
        )
        self._ready = True

    @property
    def tool(self) -> str:
        return self.view_state.tool

    @property
    def scrolls(self) -> Mapping[str, Scroll]:
        return self.view_state.scrolls

    @property
    def density(self) -> float:
        """Device pixels to a canvas unit."""
        return float(self.theme.scale * self.devicePixelRatioF())

    @property
    def whole(self) -> Box:
        return Box(0, 0, self.width() / self.theme.scale, self.height() / self.theme.scale)

    @property
    def settled(self) -> bool:
        return not (self.queries.pending or self._late.isActive() or self._rest.isActive())

    @property
    def _staging(self) -> Staging:
        return Staging(self.whole, self.theme, self.script, self.hidden, self.live)

    @property
    def words_wait(self) -> bool:
        """The picture moves on, while the words of a moment ago stay long enough to be read."""
        return bool(self.playing and self.frame and self.frame.fleeting)

    def set_theme(self, theme: Theme) -> None:
        self.theme = theme
        self.setBackground(theme.colour("paper"))
        for item in self.plots.values():
            item.plot.theme = theme
        self._fit()

    def lower_curtain(self) -> None:
        """Show nothing until the next frame: the last is of a scene that has been left."""
        self.frame = None
        for item in (*self._surround.items, *self.plots.values()):
            item.hide()
        self.in_use = []
        self.panels.show_corners()

    def start_afresh(self, framing: Framing) -> None:
        """Other data is coming: nothing asked, zoomed or selected for the old may show on it."""
        self.queries.forget()
        self.view_state = self.view_state.framed(framing)
        for item in self.plots.values():
            item.plot.held = False

    def show_frame(self, frame: Frame, pinned: Frame | None) -> None:
        old, new = self.frame.state if self.frame else None, frame.state
        alike = old is not None and (old.params, len(old.data)) == (new.params, len(new.data))
        self.frame = frame
        if pinned is not self._pinned or self.view_state.switches != self._ghosts_for:
            self._pinned = pinned
            self._draw_ghosts()
        self.queries.steady = alike
        self.redraw()
        self.queries.steady = False

    def follow(self, script: Script, hidden: bool) -> None:
        self.script, self.hidden = script, hidden
        self.drawing.hidden, self.drawing.watching = hidden, script.watching

    def turn(self, switch: str, on: bool) -> None:
        self.view_state = self.view_state.turned(switch, on)

    def choose_tool(self, name: str) -> None:
        for tool in self.tools:
            if tool.name == name and tool.run:
                tool.run()
                self.switched.emit()
            elif tool.name == name:
                self.view_state = self.view_state.holding(tool)
        self.redraw()

    def _item(self, name: str) -> PlotItem:
        if name not in self.plots:
            self.plots[name] = PlotItem(Plot(self.theme, self.drawing), self.failed.emit)
            self.scene().addItem(self.plots[name])
        return self.plots[name]

    def arrange(self, tree: Tree) -> Mapping[str, Box]:
        return self.panels.arrange(tree)

    def set_switches(self, switches: Mapping[str, bool]) -> None:
        self.view_state = self.view_state._replace(switches=switches)
        self.switched.emit()
        self._fit()

    def plot(self, name: str, layout: Layout, cover: Matrix | None) -> Plot:
        self.in_use.append(item := self._item(name))
        zoom = self.view_state.zooms.get(name)
        if not self.live:
            layout = layout._replace(hint="")
        elif self.panels.has_corner_in(layout.outer):
            layout = layout._replace(cornered=True)
        item.plot.begin(layout, cover, zoom)
        return item.plot

    def ask(
        self, name: str, query: Callable[..., T], args: tuple[Any, ...], patient: bool
    ) -> T | None:
        return None if self.drawing.ghost else self.queries.ask(name, query, args, patient)

    def last_answer(self, name: str) -> Any:
        return self.queries.last_answer(name)

    def redraw(self) -> None:
        self.queries.at_rest = False
        self._redraw()

    def _rested(self) -> None:
        self.queries.at_rest = not self.dragging
        self._redraw()

    def _answered(self) -> None:
        """While the frame waits for further answers, there is no use in drawing it."""
        if not (self.queries.pending and self._late.isActive()):
            self._redraw()

    def _overdue(self) -> None:
        if self.frame is not None:
            self._draw(self.frame)
        self._present()

    def _redraw(self) -> None:
        if self.frame is None:
            return
        self.queries.deferred = False
        self._draw(self.frame)
        if self.queries.deferred:
            self._rest.start(_REST_MS)
        if not self.queries.pending:
            self._present()
        elif not self._late.isActive():
            self._late.start(_ANSWER_WAIT_MS)

    def _draw(self, frame: Frame) -> None:
        self.area = self._staging.area(frame)
        self.history, self.in_use = frame.history, []
        self.drawing.in_answer = self.drawing.in_pinnable = False
        try:
            self.tools = self.view.tools(frame.state)
            modes = [tool.name for tool in self.tools if tool.run is None]
            if self.tool not in modes:
                self.view_state = self.view_state._replace(tool=modes[0] if modes else "")
            self.view.draw(frame.state)
        except Exception as error:
            self.failed.emit(error)

    def _draw_ghosts(self) -> None:
        self._ghosts_for = self.view_state.switches
        for item in self.plots.values():
            item.plot.ghosts, item.plot.ghost_layout = [], None
        if self._pinned is not None:
            hidden, self.drawing.hidden, self.drawing.ghost = self.drawing.hidden, False, True
            self._draw(self._pinned)
            self.drawing.hidden, self.drawing.ghost = hidden, False
            for plot in (item.plot for item in self.in_use if item.plot.marks):
                plot.ghosts, plot.ghost_layout = plot.marks, plot.layout

    def _present(self) -> None:
        self._late.stop()
        for item in self.plots.values():
            item.setVisible(item in self.in_use)
            if item not in self.in_use:
                item.drop_layers()
        for order, item in enumerate(self.in_use):
            item.setZValue(order)
            item.refresh()
        self.panels.show_corners()
        if self.frame and not (self.words_wait and self._surround.said_for == self._staging):
            self.setAccessibleDescription(self._surround.say(self.frame, self._staging))
        # A frame that looks like the last would bring no paint event, and the player awaits one.
        self.scene().update(QRectF(0, 0, 1, 1))
        self.drawn.emit()

    def _fit(self) -> None:
        # Not `setRange`: its margin scales x and y unequally, which puts Qt on its slow stroker.
        self.setSceneRect(self.whole.rect)
        self.setTransform(QTransform.fromScale(self.theme.scale, self.theme.scale))
        self._draw_ghosts()
        self.redraw()

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        if self._ready:
            self._fit()

    def _paint_afresh(self) -> None:
        for item in self.plots.values():
            item.drop_layers()
        self.viewport().update()

    def hideEvent(self, event: QHideEvent) -> None:
        self._paint_afresh()  # a tab that is not on show holds no layers
        super().hideEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        partly = event.region() != QRegion(self.viewport().rect())
        hurried = partly and self.density >= _FINE and perf_counter() - self._painted_at < _BRISK
        for item in self.in_use:
            item.layered, item.plot.hurried = partly, hurried
        super().paintEvent(event)
        for item in self.in_use:
            item.layered = item.plot.hurried = False
        self._painted_at = perf_counter()
        if hurried:
            self._polish.start()
        self.painted.emit()

    def render_to(self, painter: QPainter, target: QRectF) -> None:
        """Paint the whole stage, background included, for an export."""
        self._present()
        painter.fillRect(target, self.theme.colour("paper"))
        fit = QTransform.fromScale(*[target.width() / self.whole.width] * 2)
        # Item by item, since the clips of `QGraphicsScene.render` pile up in an SVG.
        for item in self.scene().items(Qt.SortOrder.AscendingOrder):
            if item.isVisible():
                painter.save()
                painter.setTransform(item.sceneTransform() * fit)
                painter.setClipRect(item.boundingRect())
                item.paint(painter, QStyleOptionGraphicsItem(), None)
                painter.restore()
