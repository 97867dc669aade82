"""Small widgets that show any text as plain text, and that the wheel cannot change by accident."""

from collections.abc import Callable
from html import escape
from typing import TypeVar

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent, QWheelEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QComboBox,
    QHBoxLayout,
    QLabel,
    QLayout,
    QPushButton,
    QSizePolicy,
    QSlider,
    QStyledItemDelegate,
    QVBoxLayout,
    QWidget,
)

B = TypeVar("B", bound=QBoxLayout)
_MOVING = (Qt.Key.Key_Left, Qt.Key.Key_Right, Qt.Key.Key_Home, Qt.Key.Key_End)


def tip(text: str) -> str:
    """Qt reads a tooltip as HTML if it looks like it, so always make it HTML that says the text."""
    return "<p>" + escape(text).replace("\n", "<br>") + "</p>" if text else ""


def literal(text: str) -> str:
    """Text for a button or a menu, where & would mark a key."""
    return text.replace("&", "&&")


def label(text: str = "", role: str = "", wrap: bool = False) -> QLabel:
    widget = QLabel(text, wordWrap=wrap, textFormat=Qt.TextFormat.PlainText)
    widget.setProperty("role", role)
    return widget


def button(text: str, clicked: Callable[[], object], help: str = "", role: str = "") -> QPushButton:
    widget = QPushButton(literal(text), autoDefault=True)  # so that Enter presses it
    widget.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    widget.setProperty("role", role)
    widget.setToolTip(tip(help))
    widget.setAccessibleName(text)
    widget.clicked.connect(lambda: clicked())
    return widget


def _filled(box: B, parts: tuple[QWidget | QLayout | None, ...], gap: int, margin: int) -> B:
    box.setSpacing(gap)
    box.setContentsMargins(margin, margin, margin, margin)
    for part in parts:
        if part is None:
            box.addStretch(1)
        elif isinstance(part, QLayout):
            box.addLayout(part)
        else:
            box.addWidget(part)
    return box


def row(*parts: QWidget | QLayout | None, gap: int = 6, margin: int = 0) -> QHBoxLayout:
    """Side by side; None takes up the slack."""
    return _filled(QHBoxLayout(), parts, gap, margin)


def column(*parts: QWidget | QLayout | None, gap: int = 6, margin: int = 0) -> QVBoxLayout:
    return _filled(QVBoxLayout(), parts, gap, margin)


class Slider(QSlider):
    def __init__(self, name: str, steps: int) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self.setMaximum(steps)
        self.setAccessibleName(name)
        self.setSingleStep(max(1, steps // 100))

    def show_value(self, value: int) -> None:
        """Move it without telling anyone, unless a hand is on it."""
        if not self.isSliderDown():
            self.blockSignals(True)
            self.setValue(value)
            self.blockSignals(False)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        """A click on the groove goes there, which Qt keeps for the middle button."""
        middle, at = Qt.MouseButton.MiddleButton, (event.position(), event.globalPosition())
        super().mousePressEvent(QMouseEvent(event.type(), *at, middle, middle, event.modifiers()))

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


class Chooser(QComboBox):
    def __init__(self, name: str, choices: dict[str, str] | None = None) -> None:
        super().__init__(maxVisibleItems=16)
        self.setItemDelegate(QStyledItemDelegate(self))  # the default one ignores the style sheet
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        for key, text in (choices or {}).items():
            self.addItem(text, key)

    def show_value(self, key: object) -> None:
        self.setCurrentIndex(self.findData(key))

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


class KeepsKeys(QObject):
    """Lets a list or a table have the plain keys that would otherwise play and step."""

    def __init__(self, widget: QWidget) -> None:
        super().__init__(widget)
        widget.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent):
            typed = event.text().isprintable() and event.text() != ""
            plain = not event.modifiers() & Qt.KeyboardModifier.ControlModifier
            event.setAccepted(plain and (typed or event.key() in _MOVING))
        return False
