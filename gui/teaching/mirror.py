"""A copy of the hall's window on the teacher's display, through which the scene can be worked."""

from PySide6.QtCore import QEvent, QObject, QPointF, QRectF, QSizeF, Qt, QTimer
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPixmap, QWheelEvent
from PySide6.QtWidgets import QApplication, QWidget

from engine.core.language import _
from gui.teaching.presenter import Presenter

_REFRESH_MS = 70  # each copy paints the whole window again, and the hall's frames come first


class Mirror(QWidget):
    def __init__(self, hall: QWidget, presenter: Presenter) -> None:
        super().__init__()
        self.setAccessibleName(_("What the hall sees"))
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self._hall, self._presenter, self._copy = hall, presenter, QPixmap()
        self._held: QWidget | None = None  # what a press landed on, which gets the whole drag
        self._soon = QTimer(self, singleShot=True, interval=_REFRESH_MS)
        self._soon.timeout.connect(self._refresh)
        self._soon.start()
        hall.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if (
            event.type() in (QEvent.Type.UpdateRequest, QEvent.Type.Paint)
            and not self._soon.isActive()
        ):
            self._soon.start()
        return False

    def _refresh(self) -> None:
        self._copy = self._hall.grab()
        self._soon.stop()  # the copying itself has painted the hall's window
        self.update()

    @property
    def place(self) -> QRectF:
        size = QSizeF(self._hall.size()).scaled(self.size(), Qt.AspectRatioMode.KeepAspectRatio)
        return QRectF(QPointF((self.width() - size.width()) / 2, 0), size)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.drawPixmap(self.place, self._copy, QRectF(self._copy.rect()))
            painter.drawRect(self.place.adjusted(0, 0, -1, -1))

    def leaveEvent(self, event: QEvent) -> None:
        self._presenter.point_away()

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QMouseEvent | QWheelEvent):
            self._point(event)
        elif isinstance(event, QKeyEvent) and (typing := self._hall.focusWidget()):
            QApplication.sendEvent(typing, event)
        else:
            return super().event(event)
        return True

    def _point(self, event: QMouseEvent | QWheelEvent) -> None:
        at = (event.position() - self.place.topLeft()) * (self._hall.width() / self.place.width())
        buttons, keys, desktop = event.buttons(), event.modifiers(), self._hall.mapToGlobal(at)
        self._presenter.point_at(at.toPoint(), bool(buttons))
        target = self._held or self._hall.childAt(at.toPoint())
        self._held = target if buttons else None
        if target is None:
            return
        there, copy = target.mapFrom(self._hall, at), QEvent(QEvent.Type.None_)
        if isinstance(event, QMouseEvent):
            copy = QMouseEvent(event.type(), there, at, desktop, event.button(), buttons, keys)
        else:
            turn = (event.pixelDelta(), event.angleDelta())
            copy = QWheelEvent(
                there, desktop, *turn, buttons, keys, event.phase(), event.inverted()
            )
        QApplication.sendEvent(target, copy)
