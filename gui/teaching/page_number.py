"""Digits and Enter go to a page of the lesson, as in any program for slides."""

from functools import partial

from PySide6.QtCore import QObject, QTimer
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QWidget

from gui.teaching.talk import Talk

_FORGOTTEN_MS = 4000


class PageNumber(QObject):
    """Its keys are taken only while they mean something."""

    def __init__(self, window: QWidget, talk: Talk) -> None:
        super().__init__(window)
        self._talk, self._typed = talk, ""
        self._digits = [QAction(window) for _digit in range(10)]
        for digit, action in enumerate(self._digits):
            action.setShortcut(QKeySequence(str(digit)))
            action.triggered.connect(partial(self._add, str(digit)))
        self._enter = QAction(window)
        self._enter.setShortcuts([QKeySequence("Return"), QKeySequence("Enter")])
        self._enter.triggered.connect(self._go)
        window.addActions([*self._digits, self._enter])
        self._forget = QTimer(self, singleShot=True, interval=_FORGOTTEN_MS)
        self._forget.timeout.connect(self.cancel)
        talk.changed.connect(self._reset)
        self._reset()

    @property
    def typing(self) -> bool:
        return bool(self._typed)

    def cancel(self) -> None:
        self._reset()
        self._talk.show_line()

    def _reset(self) -> None:
        self._typed = ""
        self._forget.stop()
        self._enter.setEnabled(False)
        for action in self._digits:
            action.setEnabled(self._talk.lesson is not None)

    def _add(self, digit: str, checked: bool = False) -> None:
        self._typed = (self._typed + digit)[-4:]
        self._enter.setEnabled(True)
        self._forget.start()
        self._talk.show_line(typed=self._typed)

    def _go(self) -> None:
        self._talk.go_to(int(self._typed) - 1)
