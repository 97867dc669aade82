"""The bars at a tab's foot. When presenting they wait below the screen until they are wanted."""

from PySide6.QtCore import QEvent, QObject, QPoint, QRect, QTimer, Signal
from PySide6.QtWidgets import QApplication, QBoxLayout, QFrame, QLineEdit, QWidget

from gui.look.theme import Theme
from gui.look.widgets import column

_EDGE = 14  # how near to the bottom the pointer must come, in canvas units
_LINGER_MS, _GREETING_MS = 700, 2500


class Controls(QFrame):
    """They are moved out of sight and not hidden, so that Tab and Ctrl+G still reach them."""

    moved = Signal()

    def __init__(self, tab: QWidget, home: QBoxLayout, *bars: QWidget) -> None:
        super().__init__(tab)
        self.setObjectName("controls")
        self.setLayout(column(*bars, gap=0))
        self._tab, self._home, self._theme = tab, home, Theme()
        home.addWidget(self)
        self.cue = QFrame(tab)
        self.cue.setObjectName("cue")
        self.cue.hide()
        self.raised, self._wanted = False, True
        self._pointed_at = self._tabbed_into = False
        self._leaving = QTimer(self, singleShot=True)
        self._leaving.timeout.connect(self._leave_if_idle)
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        application.focusChanged.connect(self._focus_moved)

    @property
    def keyed(self) -> bool:
        """Whether it is the keyboard that keeps them up."""
        focus = self.window().focusWidget()
        typing = isinstance(focus, QLineEdit)
        return self.raised and self._holds(focus) and (typing or self._tabbed_into)

    def set_theme(self, theme: Theme) -> None:
        before, self._theme = self._theme, theme
        if theme.presenting and not before.presenting:
            self._home.removeWidget(self)
            self._tab.installEventFilter(self)
        elif before.presenting and not theme.presenting:
            self._tab.removeEventFilter(self)
            self._home.addWidget(self)
            self.put_away()
        self._place()

    def set_wanted(self, wanted: bool) -> None:
        self._wanted = wanted
        self.setVisible(wanted)
        self.put_away()

    def greet(self) -> None:
        """Show them for a moment, so that the presenter sees where they go."""
        self._bring_up(_GREETING_MS)

    def point_at(self, at: QPoint | None) -> None:
        """Where on the desktop the pointer is, or None when it has left the window."""
        tab = self._tab
        reach = self._theme.px(_EDGE) + (self.height() if self.raised else 0)
        near = at is not None and tab.mapFromGlobal(at).y() >= tab.height() - reach
        if near or self._pointed_at:
            self._pointed_at, self._tabbed_into = near, False
            self._bring_up(_LINGER_MS)

    def put_away(self) -> None:
        if self.raised and self._holds(self.window().focusWidget()):
            # Or the arrow keys would move a slider that nobody sees.
            self._tab.setFocus()
        self.raised = self._pointed_at = self._tabbed_into = False
        self._leaving.stop()
        self._place()

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest:
            self._place()
        return super().event(event)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._place()
        elif event.type() == QEvent.Type.Hide:
            self.put_away()
        return False

    def _holds(self, widget: QObject | None) -> bool:
        """Unlike `isAncestorOf`, it counts a menu or a list that one of the bars has opened."""
        while widget is not None and widget is not self:
            widget = widget.parent()
        return widget is self

    def _focus_moved(self, old: QWidget | None, new: QWidget | None) -> None:
        if self._theme.presenting and self._holds(new) and not self._holds(old):
            # A clicked slider keeps the focus too, and that is no reason to stay.
            self._tabbed_into |= old is not None and not self._pointed_at
            self._bring_up(_LINGER_MS)

    def _bring_up(self, milliseconds: int) -> None:
        self._leaving.start(milliseconds)
        if self._theme.presenting and self._wanted and not self.raised:
            self.raised = True
            self._place()

    def _leave_if_idle(self) -> None:
        if self.keyed or self._pointed_at or self._holds(QApplication.activePopupWidget()):
            self._leaving.start(_LINGER_MS)
        else:
            self.put_away()

    def _place(self) -> None:
        theme, room = self._theme, self._tab.rect()
        self.cue.setVisible(theme.presenting and self._wanted and not self.raised)
        if theme.presenting:
            height, cue = self.sizeHint().height(), QRect(0, 0, theme.px(72), theme.px(4))
            self.setGeometry(0, room.height() - height * self.raised, room.width(), height)
            cue.moveCenter(QPoint(room.center().x(), room.height() - theme.px(5)))
            self.cue.setGeometry(cue)
            self.cue.raise_()
            self.raise_()
        self.moved.emit()
