"""A pen that draws over the whole window. Its ink is no part of any scene or export."""

from itertools import pairwise

from PySide6.QtCore import QEvent, QObject, QPoint, QPointF, QRect, Qt, Signal
from PySide6.QtGui import (
    QCursor,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QPixmap,
    QPolygonF,
    QRegion,
    QTransform,
)
from PySide6.QtWidgets import QWidget

from engine.core.language import _
from gui.look.theme import LINE
from gui.tabs.tab import Tab
from gui.tabs.workspace import Workspace

# A line with a bright border shows on any ground, and cannot be taken for data.
_BORDER = 2.6 * LINE
_LAYERS = (("yellow", _BORDER), ("ink", LINE))


class Pen(QWidget):
    """It is hidden, and so costs nothing, unless it is held or has left ink."""

    taken = Signal(bool)

    def __init__(self, window: QWidget, workspace: Workspace) -> None:
        super().__init__(window)
        self.setAccessibleName(_("Pen"))
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)  # or its keys would go into a text field
        self.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        self._workspace = workspace
        self.held = False
        # In shares of the stage, so that ink stays by what it marks when the stage is resized.
        self.strokes: list[QPolygonF] = []
        self._wet: QPolygonF | None = None
        # Thick lines are too slow to draw afresh over each frame of a run.
        self._dry, self._dry_at = QPixmap(), QRect()
        self._dried_for: object = None
        self.hide()
        workspace.switched.connect(self.wipe)
        workspace.built.connect(self._adopt)

    def toggle(self) -> None:
        self._lift()
        self.held = not self.held
        if self.hasFocus():
            self._workspace.tab.setFocus()
        self.refresh()
        self.taken.emit(self.held)

    def wipe(self) -> None:
        self.strokes, self._wet, self._dry, self._dried_for = [], None, QPixmap(), None
        self.refresh()

    def refresh(self) -> None:
        workspace, needed = self._workspace, self.held or bool(self.strokes)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents, not self.held)
        if needed:
            workspace.installEventFilter(self)
            self._cover()
            self.setCursor(self._nib())
            self.update()
        else:
            workspace.removeEventFilter(self)
        self.setVisible(needed)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Resize, QEvent.Type.Move):
            self._cover()
        return False

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._wet = QPolygonF()
            self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if (wet := self._wet) is not None:
            wet.append(self._from_stage().inverted()[0].map(event.position()))
            self.update(self._bounds(QPolygonF(wet.mid(max(0, wet.size() - 2)))))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._lift()

    def paintEvent(self, event: QPaintEvent) -> None:
        theme = self._workspace.theme
        wanted = (len(self.strokes), theme, self._from_stage(), self.size())
        if wanted != self._dried_for:
            self._dried_for = wanted
            self._dry_ink()
            self.update()  # the ink may have moved, beyond the part that is being painted
        with QPainter(self) as painter:
            painter.drawPixmap(self._dry_at.topLeft(), self._dry)
            if self.held:  # a frame says why clicks no longer reach what is underneath
                painter.setPen(theme.pen("yellow", theme.px(2 * LINE)))
                painter.drawRect(self.rect())
            if self._wet is not None:
                self._draw(painter, self._from_stage().map(self._wet))

    def _adopt(self, tab: Tab) -> None:
        tab.controls.moved.connect(self._follow_controls)

    def _follow_controls(self) -> None:
        if not self.isHidden():
            self._cover()

    def _cover(self) -> None:
        """All but the presenter's bars, from which a mouse alone can put the pen down."""
        self.setGeometry(self._workspace.geometry())
        if (controls := self._workspace.tab.controls).raised:
            self.setMask(QRegion(self.rect()) - QRegion(self._place_of(controls)))
        else:
            self.clearMask()

    def _place_of(self, widget: QWidget) -> QRect:
        return QRect(widget.mapTo(self._workspace, QPoint()), widget.size())

    def _from_stage(self) -> QTransform:
        stage = self._place_of(self._workspace.tab.stage)
        return QTransform(stage.width(), 0, 0, stage.height(), stage.x(), stage.y())

    def _bounds(self, stroke: QPolygonF) -> QRect:
        pad = self._workspace.theme.px(_BORDER)
        line = self._from_stage().map(stroke).boundingRect().toAlignedRect()
        return line.adjusted(-pad, -pad, pad, pad)

    def _lift(self) -> None:
        if self._wet is not None:
            self.strokes.append(self._wet)
            self._wet = None
            self.update()

    def _clear_sheet(self, place: QRect) -> QPixmap:
        sheet = QPixmap(place.size() * self.devicePixelRatioF())
        sheet.setDevicePixelRatio(self.devicePixelRatioF())
        sheet.fill(Qt.GlobalColor.transparent)
        return sheet

    def _dry_ink(self) -> None:
        place = QRect()
        for stroke in self.strokes:
            place |= self._bounds(stroke)
        self._dry_at = place = place & self.rect()
        self._dry = self._clear_sheet(place)
        if not place.isEmpty():
            with QPainter(self._dry) as painter:
                painter.translate(-place.topLeft())
                for stroke in self.strokes:
                    self._draw(painter, self._from_stage().map(stroke))

    def _draw(self, painter: QPainter, line: QPolygonF) -> None:
        theme, points = self._workspace.theme, line.toList()
        # As segments, since a long thick path is slow.
        ends = [end for pair in pairwise(points) for end in pair]
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for colour, width in _LAYERS:
            pen = QPen(theme.pen(colour, width * theme.scale))
            pen.setCapStyle(Qt.PenCapStyle.RoundCap)
            painter.setPen(pen)
            painter.drawLines(ends) if ends else painter.drawPoint(points[0])

    def _nib(self) -> QCursor:
        size = self._workspace.theme.px(2 * _BORDER)
        dot = self._clear_sheet(QRect(0, 0, size, size))
        with QPainter(dot) as painter:
            self._draw(painter, QPolygonF([QPointF(size / 2, size / 2)]))
        return QCursor(dot)
