"""A copy of the hall's window on the teacher's display, through which the scene can be worked."""

from functools import partial

from PySide6.QtCore import QEvent, QObject, QPointF, QRectF, QSizeF, Qt, QTimer
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPixmap, QWheelEvent
from PySide6.QtWidgets import QApplication, QComboBox, QMenu, QPushButton, QWidget

from engine.core.language import _
from gui.look.widgets import literal
from gui.teaching.presenter import Presenter

_REFRESH_MS = 70  # each copy paints the whole window again, and the hall's frames come first


def _pick(chooser: QComboBox, index: int) -> None:
    chooser.setCurrentIndex(index)
    chooser.activated.emit(index)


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

    def _list_of(self, target: QWidget) -> QMenu | None:
        """What a press would drop down in the hall. It opens here instead, under the pointer."""
        if not isinstance(target, QComboBox):
            return target.menu() if isinstance(target, QPushButton) else None
        menu, model = QMenu(self), target.model()
        menu.aboutToHide.connect(menu.deleteLater)
        for index in range(target.count()):
            action = menu.addAction(literal(target.itemText(index)), partial(_pick, target, index))
            action.setEnabled(bool(model.index(index, 0).flags() & Qt.ItemFlag.ItemIsEnabled))
        return menu

    def _point(self, event: QMouseEvent | QWheelEvent) -> None:
        at = (event.position() - self.place.topLeft()) * (self._hall.width() / self.place.width())
        buttons, keys, desktop = event.buttons(), event.modifiers(), self._hall.mapToGlobal(at)
        self._presenter.point_at(at.toPoint(), bool(buttons))
        target = self._held or self._hall.childAt(at.toPoint())
        self._held = target if buttons else None
        if target is None:
            return
        if event.type() == QEvent.Type.MouseButtonPress:
            if menu := self._list_of(target):
                self._held = None
                menu.popup(event.globalPosition().toPoint())
                return
            if target.focusPolicy() & Qt.FocusPolicy.ClickFocus:
                target.setFocus()
        there, copy = target.mapFrom(self._hall, at), QEvent(QEvent.Type.None_)
        if isinstance(event, QMouseEvent):
            copy = QMouseEvent(event.type(), there, at, desktop, event.button(), buttons, keys)
        else:
            turn = (event.pixelDelta(), event.angleDelta())
            copy = QWheelEvent(
                there, desktop, *turn, buttons, keys, event.phase(), event.inverted()
            )
        QApplication.sendEvent(target, copy)
