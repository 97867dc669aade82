"""Uses the real window as a person would: with clicks, drags and keys, through the real worker."""

import gc
import itertools
import os
import tempfile
import time
from contextlib import contextmanager
from functools import partial

from PySide6.QtCore import QEvent, QPoint, QPointF, Qt, QThread
from PySide6.QtGui import QMouseEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QPlainTextEdit

from engine.core.text import unmarked
from gui.canvas.slide import image_of
from gui.files.export import file_of, photograph
from gui.look.theme import Theme, presenter_scale
from gui.window.window import Window

LEFT, RIGHT = Qt.MouseButton.LeftButton, Qt.MouseButton.RightButton
PLAIN, SHIFT = Qt.KeyboardModifier.NoModifier, Qt.KeyboardModifier.ShiftModifier


def wait_until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while True:
        QApplication.processEvents()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        if condition():
            return
        assert time.monotonic() < deadline, "the window hangs"
        time.sleep(0.001)


@contextmanager
def own_window(topic_id=None):
    """A driver for a script, with an application and a home folder of its own."""
    gc.disable()  # as in the program: a collection on the worker thread can deadlock
    QApplication([]).setStyle("Fusion")
    with tempfile.TemporaryDirectory() as os.environ["LEARNSCOPE_HOME"]:
        app = Driver.started(topic_id)
        try:
            yield app.settle()
        finally:
            app.quit()


@contextmanager
def another_window():
    """A second running copy, with the same home folder."""
    other = Driver.started()
    try:
        yield other
    finally:
        other.quit()


class Driver:
    def __init__(self, window):
        self.window = window

    @classmethod
    def started(cls, topic_id=None):
        window = Window(topic_id)
        window.show()
        window.activateWindow()
        QApplication.processEvents()
        return cls(window)

    def quit(self):
        assert self.window.close()
        assert not any(thread.isRunning() for thread in self.window.findChildren(QThread))
        self.window.deleteLater()

    def restart(self):
        self.quit()
        self.window = Driver.started().window
        return self.settle()

    def autosaved(self):
        self.window.autosave.save()
        wait_until(lambda: self.window.autosave.worker.idle)
        return self

    def earlier(self):
        """The list of earlier work, opened from the menu and filled."""
        self.window.commands["earlier"].trigger()
        wait_until(lambda: self.window.autosave.worker.idle)
        return self.settle().window.overlay.content

    @property
    def workspace(self):
        return self.window.workspace

    @property
    def tab(self):
        return self.workspace.tab

    @property
    def state(self):
        return self.tab.session.frame.state

    @property
    def headline(self):
        return self.tab.session.frame.headline

    @property
    def remark(self):
        return unmarked(self.tab.session.frame.formula.remark)

    @property
    def readouts(self):
        return {each.name: each.value for each in self.tab.session.frame.readouts}

    def settle(self):
        """Wait until the newest scene is painted, and fail on any fault in the program."""
        wait_until(
            lambda: (
                self.tab.faults
                or self.tab.player.playing
                or (
                    self.workspace.worker.idle
                    and self.workspace.file_jobs.worker.idle
                    and self.tab.stage.settled
                )
            )
        )
        QApplication.processEvents()
        for tab in self.workspace.tabs.values():
            if tab.faults:
                raise tab.faults.pop()
        return self

    def at_rest(self):
        """Wait for the slow answers too, which are asked for once the picture has stood still."""
        self.settle().settle().tab.refresh()
        return self

    def open(self, topic_id, example=""):
        self.workspace.show_topic(topic_id)
        self.settle()
        return self.choose(self.tab.side.examples, example) if example else self

    def choose(self, chooser, key):
        index = chooser.findData(key)
        assert index >= 0, key
        chooser.setCurrentIndex(index)
        chooser.activated.emit(index)
        return self.settle()

    def press(self, button):
        QTest.mouseClick(button, LEFT)
        return self.settle()

    def type(self, field, text):
        field.selectAll()
        QTest.keyClicks(field, str(text)) if str(text) else QTest.keyClick(field, Qt.Key.Key_Delete)
        if not isinstance(field, QPlainTextEdit):
            QTest.keyClick(field, Qt.Key.Key_Return)
        return self.settle()

    def set(self, name, value):
        """Set a parameter through its control."""
        control = self.tab.side.controls[name]
        if hasattr(control, "chooser"):
            return self.choose(control.chooser, value)
        if hasattr(control, "field"):
            return self.type(control.field, value)
        if control.box.isChecked() != value:
            control.box.click()
        return self.settle()

    def tool(self, name):
        return self.press(self.tab.side.tools.buttons[name])

    def go_to(self, step):
        return self.type(self.tab.transport.counter, step)

    def key(self, key, modifier=PLAIN):
        assert self.window.isActiveWindow(), "a stray window took the keys"
        QTest.keyClick(QApplication.focusWidget() or self.tab.stage, key, modifier)
        return self.settle()

    def plot(self, name):
        return self.tab.stage.plots[name].plot

    def spot(self, plot, at):
        """The pixel of a point in a plot's data units, or of the middle of a named target."""
        plot = self.plot(plot)
        if isinstance(at, str):
            x, y = next(each for each in reversed(plot.targets) if each.name == at).box.centre
        else:
            x, y = plot.place(at)[0]
        scale = self.tab.stage.theme.scale
        return QPoint(round(x * scale), round(y * scale))

    def mouse(self, kind, pixel, button=LEFT, modifier=PLAIN):
        viewport, none = self.tab.stage.viewport(), Qt.MouseButton.NoButton
        changed = none if kind == QEvent.Type.MouseMove else button
        held = none if kind == QEvent.Type.MouseButtonRelease else button
        at = QPointF(pixel)
        event = QMouseEvent(kind, at, viewport.mapToGlobal(at), changed, held, modifier)
        QApplication.sendEvent(viewport, event)

    def click(self, plot, at, button=LEFT, modifier=PLAIN):
        return self.drag(plot, at, button=button, modifier=modifier)

    def double_click(self, plot, at):
        pixel = self.spot(plot, at)
        self.click(plot, at)
        self.mouse(QEvent.Type.MouseButtonDblClick, pixel)
        self.mouse(QEvent.Type.MouseButtonRelease, pixel)
        return self.settle()

    def drag(self, plot, *path, button=LEFT, modifier=PLAIN):
        pixels = [self.spot(plot, at) for at in path]
        self.mouse(QEvent.Type.MouseButtonPress, pixels[0], button, modifier)
        for first, last in itertools.pairwise(pixels):
            for share in (0.25, 0.5, 0.75, 1):
                self.mouse(QEvent.Type.MouseMove, first + (last - first) * share, button, modifier)
                QApplication.processEvents()
        self.mouse(QEvent.Type.MouseButtonRelease, pixels[-1], button, modifier)
        return self.settle()

    def hover(self, plot, at):
        self.mouse(QEvent.Type.MouseMove, self.spot(plot, at), Qt.MouseButton.NoButton)
        return self.settle()

    def point(self, x, y):
        """Move the pointer to a pixel of the window, where whatever lies on top gets it."""
        QTest.mouseMove(self.window.windowHandle(), QPoint(x, y))
        return self

    def stroke(self, *path):
        """Drag through pixels of the window."""
        window, pixels = self.window.windowHandle(), [QPoint(*at) for at in path]
        QTest.mousePress(window, LEFT, pos=pixels[0])
        for pixel in pixels[1:]:
            QTest.mouseMove(window, pixel)
        QTest.mouseRelease(window, LEFT, pos=pixels[-1])
        return self

    def look(self, width=1280, height=720, presenting=False, dark=False):
        """Give the window the size and theme that it would have on such a screen."""
        scale = presenter_scale(width, height) if presenting else 1.0
        self.window.set_theme(Theme(dark, scale, presenting))
        self.window.setFixedSize(width, height)
        QApplication.processEvents()
        return self.settle()

    def exported(self, render):
        """What `render` makes of the slide that an export would draw."""
        taken = []
        photograph(self.tab, self.workspace.file_jobs, "picture", render, taken.append)
        self.settle()
        return taken[0]

    def picture(self, suffix=""):
        """An exported image, or the bytes of a file of that kind."""
        return self.exported(partial(file_of, suffix=suffix) if suffix else image_of)

    def written(self):
        """All the text on the stage, as last painted."""
        stage = self.tab.stage
        stage.viewport().repaint()
        items = (stage.band, stage.headline, stage.strip, *stage.in_use)
        return [each for item in items if item.isVisible() for each in item.written]

    def page_picture(self):
        """That of a lesson's page without a scene, once it is on the screen."""
        view = self.window.teaching.talk.backstage.view
        for _ in range(2):  # a painting asks for the picture, and the next shows it
            self.settle()
            view.repaint()
        return view.picture

    def page_written(self):
        return (
            self.page_picture().painted.written
            if self.workspace.covered
            else self.settle().written()
        )

    def page_faults(self):
        return (
            self.page_picture().painted.faults
            if self.workspace.covered
            else self.settle().layout_faults()
        )

    def layout_faults(self):
        """Text that is cut short, lies outside its picture, or overlaps other text."""
        written, stage = [each for each in self.written() if each.text], self.tab.stage
        self.tab.side.readouts.repaint()
        beside = self.tab.side.readouts.written if self.tab.side.isVisible() else []
        faults = [f"cut short: {each.text!r}" for each in written + beside if each.cut]
        for item in stage.in_use:
            room = item.boundingRect().adjusted(-2, -2, 2, 2)
            outside = (each for each in item.written if each.text and not room.contains(each.rect))
            faults += [f"outside its picture: {each.text!r}" for each in outside]
        for one, other in itertools.combinations(written, 2):
            if one.rect.adjusted(1, 3, -1, -3).intersects(other.rect.adjusted(1, 3, -1, -3)):
                faults.append(f"overlap: {one.text!r} and {other.text!r}")
        return faults
