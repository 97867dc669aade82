"""Presenter mode: full screen, everything larger, a halo on the pointer, and a blank screen."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QEvent, QObject, QPoint, QRect, Qt, Signal
from PySide6.QtGui import QGuiApplication, QMouseEvent, QPainter, QPaintEvent, QScreen
from PySide6.QtWidgets import QWidget

from gui.home import setting, settings
from gui.look.theme import Theme, presenter_scale
from gui.tabs.workspace import Workspace
from gui.teaching.talk import Talk

_ZOOMS = range(-2, 5)  # each a tenth larger


class Halo(QWidget):
    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.theme, self.pressed = Theme(), False
        self.hide()

    def follow(self, at: QPoint, pressed: bool, theme: Theme) -> None:
        self.theme, self.pressed, radius = theme, pressed, theme.px(26)
        self.setGeometry(at.x() - radius, at.y() - radius, 2 * radius, 2 * radius)
        self.show()
        self.raise_()
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, inset = self.theme, self.theme.px(7 if self.pressed else 3)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(theme.pen("change" if self.pressed else "yellow", 3 * theme.scale))
            painter.setBrush(theme.colour("yellow", 0.55 if self.pressed else 0.18))
            painter.drawEllipse(self.rect().adjusted(inset, inset, -inset, -inset))


def fill_display(window: QWidget, screen: QScreen) -> None:
    if window.isFullScreen() or window.isMaximized():  # or the window manager keeps it in place
        window.showNormal()
    window.setScreen(screen)
    window.setGeometry(screen.geometry())
    window.showFullScreen()


def _apart_from(screen: QScreen) -> QScreen | None:
    """Another display, and not one that mirrors this one."""
    others = QGuiApplication.screens()
    return next(
        (each for each in others if not each.geometry().intersects(screen.geometry())), None
    )


class Presenter(QObject):
    moved = Signal()  # it has begun or ended, or the displays have changed

    def __init__(
        self, window: QWidget, workspace: Workspace, talk: Talk, set_theme: Callable[[Theme], None]
    ) -> None:
        super().__init__(window)
        self._talk = talk
        self._window, self._workspace, self._set_theme = window, workspace, set_theme
        self.on = False
        self._zoom = 0
        self._before = (QRect(), False)  # the window's place, and whether it was maximised
        self.halo = Halo(window)
        self._blank = QWidget(window, visible=False)
        self._blank.setObjectName("blank")
        application = QGuiApplication.instance()
        assert isinstance(application, QGuiApplication)
        application.screenRemoved.connect(self.display_removed)
        application.screenAdded.connect(self._display_added)
        self._display: QScreen | None = None

    @property
    def blanked(self) -> bool:
        return self._blank.isVisible()

    @property
    def other_display(self) -> QScreen | None:
        """While presenting, one that the hall does not see."""
        return _apart_from(self._display) if self.on and self._display else None

    def swap(self) -> None:
        if other := self.other_display:
            self._choose(other.name())

    def prefer_projector(self) -> None:
        if self.on and (display := self._for_the_hall()) is not self._display:
            self._fill(display)

    def _for_the_hall(self) -> QScreen:
        """The chosen one. Without a choice, a lesson leaves the main one to the teacher."""
        name, here = setting("display"), self._window.screen()
        named = next(
            (each for each in QGuiApplication.screens() if name and each.name() == name), None
        )
        beside = self._talk.lesson and here is QGuiApplication.primaryScreen() and _apart_from(here)
        return named or beside or here

    def point_at(self, at: QPoint, pressed: bool) -> None:
        if self.on and not self.blanked:
            self.halo.follow(at, pressed, self._workspace.theme)
            if not pressed:  # a drag neither calls the bars nor sends them away
                self._workspace.tab.controls.point_at(self._window.mapToGlobal(at))

    def point_away(self) -> None:
        self.halo.hide()
        if not QGuiApplication.mouseButtons():
            self._workspace.tab.controls.point_at(None)

    def display_entries(self) -> list[tuple[str, Callable[[], object]]]:
        return [
            (
                f"{screen.name()}  ({screen.size().width()} × {screen.size().height()})",
                partial(self._choose, screen.name()),
            )
            for screen in QGuiApplication.screens()
        ]

    def toggle(self) -> None:
        self._leave() if self.on else self._enter()

    def toggle_blank(self) -> None:
        self._blank.setVisible(self.on and not self.blanked)
        self._blank.raise_()
        self.halo.hide()

    def zoom(self, by: int) -> None:
        if self.on and self._zoom + by in _ZOOMS:
            self._zoom += by
            self.fit()

    def fit(self) -> None:
        window = self._window
        self._blank.setGeometry(window.rect())
        if self.on:
            scale = presenter_scale(window.width(), window.height(), 1.1**self._zoom)
            theme = replace(self._workspace.theme, scale=scale, presenting=True)
            if theme != self._workspace.theme:
                self._set_theme(theme)

    def _display_added(self, screen: QScreen) -> None:
        self.prefer_projector()
        self.moved.emit()

    def display_removed(self, screen: QScreen) -> None:
        """The projector was unplugged: carry on, on the display that is left."""
        left = [each for each in QGuiApplication.screens() if each is not screen]
        if self.on and screen is self._display and left:
            self._fill(left[0])
        self.moved.emit()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QMouseEvent):
            self.point_at(event.position().toPoint(), bool(event.buttons()))
        elif event.type() == QEvent.Type.Leave:
            self.point_away()
        return False

    def _choose(self, name: str) -> None:
        settings().setValue("display", name)
        self._enter()

    def _enter(self) -> None:
        window = self._window
        if not self.on:
            self._before = (window.normalGeometry(), window.isMaximized())
        self.on = True
        self._fill(self._for_the_hall())
        window.windowHandle().installEventFilter(self)
        self._workspace.tab.setFocus()
        self._workspace.tab.controls.greet()

    def _fill(self, screen: QScreen) -> None:
        self._display = screen
        fill_display(self._window, screen)
        self.fit()
        self.moved.emit()

    def _leave(self) -> None:
        window, (place, maximised) = self._window, self._before
        self.on = False
        window.windowHandle().removeEventFilter(self)
        self.halo.hide()
        self._blank.hide()
        self._set_theme(Theme(self._workspace.theme.dark))
        window.showNormal()
        room = (QGuiApplication.screenAt(place.center()) or window.screen()).availableGeometry()
        size = place.size().boundedTo(room.size())
        if room.contains(place.center()) and size == place.size():
            window.setGeometry(place)
        else:  # its display has gone, or has shrunk
            window.resize(size)
            window.move(room.topLeft())  # of its frame, so that the title bar stays in reach
        if maximised:
            window.showMaximized()
        self.moved.emit()
