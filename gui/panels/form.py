"""A control for each parameter, made from its declaration."""

import math
from collections.abc import Mapping
from dataclasses import replace

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent, QShortcut
from PySide6.QtWidgets import QApplication, QCheckBox, QLineEdit, QMenu, QSizePolicy, QWidget

from engine.core.edits import SetParam
from engine.core.errors import InputError
from engine.core.language import _, sentences
from engine.core.params import BaseParams, Knob, Value
from engine.core.points import Data
from engine.core.terms import explained
from engine.formulas.tree import FormulaError
from engine.scenes.scene import check_setup, edit_setup
from gui.look.widgets import Chooser, Slider, button, column, label, literal, row, tip
from gui.panels.sketch_chooser import SketchChooser
from gui.playback.session import Session

_NOTCHES = 1000
_AUTO_REACH = 100  # an automatic number's slider goes this many times either side of the choice


class Control(QWidget):
    def __init__(self, name: str, knob: Knob, session: Session) -> None:
        super().__init__()
        self.name, self.knob, self.session = name, knob, session
        terms = explained(knob.label, session.topic.terms, session.topic.symbols)
        self.setToolTip(
            tip("\n".join(filter(None, (knob.help, terms, f"{name}: {knob.wanted()}"))))
        )
        self._shown: object = ()

    def refresh(self, params: BaseParams, chosen: Mapping[str, float]) -> None:
        now = (getattr(params, self.name), chosen.get(self.name))
        if now != self._shown:
            self._shown = now
            self.display(*now)

    def display(self, value: Value, chosen: float | None) -> None:
        raise NotImplementedError

    def set(self, value: Value, nudged: bool = False) -> None:
        self._shown = ()
        if value != getattr(self.session.setup.params, self.name):
            (self.session.nudge if nudged else self.session.edit)(SetParam(self.name, value))
        frame = self.session.frame
        self.refresh(self.session.setup.params, frame.chosen if frame else {})


class ChoiceControl(Control):
    """A choice that needs a formula puts the cursor in its field, unless keys only pass over it."""

    def __init__(self, name: str, knob: Knob, session: Session) -> None:
        super().__init__(name, knob, session)
        self.chooser = (
            SketchChooser(knob) if knob.groups else Chooser(knob.label, dict(knob.choices))
        )
        self.chooser.activated.connect(self._picked)
        self.chooser.installEventFilter(self)
        self._passing = False
        self.setLayout(column(label(knob.label, "caption"), self.chooser, gap=2))

    def display(self, value: Value, chosen: float | None) -> None:
        self.chooser.show_value(value)

    def _picked(self) -> None:
        self.set(self.chooser.currentData())
        if not self._passing and (needed := self._needed()):
            needed.begin_typing()

    def _needed(self) -> "TextControl | None":
        """The main field that the present choice needs, and another choice would not."""
        params, parent = self.session.setup.params, self.parentWidget()
        for each in parent.findChildren(TextControl) if parent else ():
            if not each.knob.folded and each.knob.matters(params, True):
                others = (replace(params, **{self.name: other}) for other in self.knob.choices)
                if not all(each.knob.matters(other, True) for other in others):
                    return each
        return None

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Keys on the closed list. Where it rests on such a choice, typing goes to the field."""
        if not isinstance(event, QKeyEvent) or event.type() != QEvent.Type.KeyPress:
            return False
        typed = bool(event.text().strip()) and event.text().isprintable()
        entered = event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
        if (typed or entered) and (needed := self._needed()):
            needed.begin_typing()
            return entered or QApplication.sendEvent(needed.field, event)
        self._passing = True
        self.chooser.event(event)
        self._passing = False
        return True


class SeveralControl(Control):
    def __init__(self, name: str, knob: Knob, session: Session) -> None:
        super().__init__(name, knob, session)
        self.button, self.menu = button(knob.label, lambda: None), QMenu(self)
        self.button.setMenu(self.menu)
        self.ticks = {key: self.menu.addAction(literal(text)) for key, text in knob.choices.items()}
        for action in self.ticks.values():
            action.setCheckable(True)
            action.triggered.connect(self._picked)
        self.setLayout(column(self.button))

    def display(self, value: Value, chosen: float | None) -> None:
        ticked = str(value).split(",")
        for key, action in self.ticks.items():
            action.setChecked(key in ticked)
            action.setEnabled(key in ticked or len(ticked) < self.knob.high)

    def _picked(self) -> None:
        self.set(",".join(key for key, action in self.ticks.items() if action.isChecked()))


class TextControl(Control):
    """A formula that is refused stays in the field to be mended, and the last good one holds."""

    def __init__(self, name: str, knob: Knob, session: Session) -> None:
        super().__init__(name, knob, session)
        self._refused: tuple[str, Data] | None = None
        self.field, self.reading = QLineEdit(), label(role="caption", wrap=True)
        self.field.setAccessibleName(knob.label)
        self.field.editingFinished.connect(self._typed)
        self.setLayout(column(label(knob.label, "caption"), self.field, self.reading, gap=2))

    def display(self, value: Value, chosen: float | None) -> None:
        self.field.setText(str(value))
        read = self.knob.read(str(value))
        self._say(read and _("Read as {formula}").format(formula=read), "caption")

    def begin_typing(self) -> None:
        self.show()
        self.field.setFocus()
        self.field.selectAll()

    def _say(self, text: str, role: str) -> None:
        self.reading.setText(text)
        self.reading.setVisible(bool(text))
        self.reading.setProperty("role", role)
        self.reading.style().polish(self.reading)

    def refresh(self, params: BaseParams, chosen: Mapping[str, float]) -> None:
        """One that was refused for the points' sake is taken as soon as they suit it."""
        super().refresh(params, chosen)
        data, waiting = self.session.setup.data, self._refused
        if waiting and waiting[0] == self.field.text() and waiting[1] is not data:
            self._refused = (waiting[0], data)
            if not self._fault():
                self._typed()

    def _fault(self) -> InputError | None:
        edit = SetParam(self.name, self.field.text())
        try:
            check_setup(self.session.topic, edit_setup(self.session.setup, edit))
        except InputError as error:
            return error
        return None

    def _typed(self) -> None:
        text, error = self.field.text(), self._fault()
        self._refused = (text, self.session.setup.data) if error else None
        if error is None:
            self.set(text)
            self.field.clearFocus()
            return
        self._say(sentences(str(error), _("The last good one is still in use.")), "refusal")
        if isinstance(error, FormulaError):  # Qt counts in UTF-16, where a character may be two
            self.field.setCursorPosition(
                len(text[: error.place].encode("utf-16-le", "surrogatepass")) // 2
            )
            self.field.cursorForward(True)


class SwitchControl(Control):
    def __init__(self, name: str, knob: Knob, session: Session) -> None:
        super().__init__(name, knob, session)
        self.box = QCheckBox(literal(knob.label))
        self.box.setAccessibleName(knob.label)
        self.box.clicked.connect(self._picked)
        enter = QShortcut(Qt.Key.Key_Return, self.box)  # Space plays, so Enter ticks
        enter.setContext(Qt.ShortcutContext.WidgetShortcut)
        enter.activated.connect(self.box.click)
        self.setLayout(column(self.box))

    def display(self, value: Value, chosen: float | None) -> None:
        self.box.setChecked(bool(value))

    def _picked(self) -> None:
        self.set(self.box.isChecked())


class NumberControl(Control):
    def __init__(self, name: str, knob: Knob, session: Session) -> None:
        super().__init__(name, knob, session)
        self._low, self._high = knob.low, knob.high
        self._log = knob.log or knob.kind == "automatic"
        few = knob.integer and not self._log and knob.high - knob.low < _NOTCHES
        self.slider = Slider(knob.label, int(knob.high - knob.low) if few else _NOTCHES)
        self.slider.sliderPressed.connect(session.begin_gesture)
        self.slider.sliderReleased.connect(session.end_gesture)
        self.slider.valueChanged.connect(self._slid)
        self.field = QLineEdit(alignment=Qt.AlignmentFlag.AlignRight)
        self.field.setAccessibleName(knob.label)
        self.field.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.field.editingFinished.connect(self._typed)
        top = row(label(knob.label, "caption"), self.field)
        top.setStretch(1, 1)
        self.setLayout(column(top, self.slider, gap=1))

    def _warp(self, value: float) -> float:
        return math.log(value + (self._low <= 0) * self._floor) if self._log else value

    @property
    def _floor(self) -> float:
        """What a logarithmic slider adds to its values, so that it can reach 0."""
        return 1 if self.knob.integer else self._high / 1e4

    def display(self, value: Value, chosen: float | None) -> None:
        knob = self.knob
        if knob.kind == "automatic" and chosen and not self.slider.isSliderDown():
            middle = min(max(chosen, knob.low), knob.high)
            self._low = max(knob.low, middle / _AUTO_REACH)
            self._high = min(knob.high, middle * _AUTO_REACH)
        if not self.field.isModified():
            self.field.setText("" if value is None else f"{value:.10g}")
        self.field.setPlaceholderText(_("auto {value:.3g}").format(value=chosen) if chosen else "")
        number = float((chosen or self._low) if value is None else value)
        low, high = self._warp(self._low), self._warp(self._high)
        share = (self._warp(min(max(number, self._low), self._high)) - low) / (high - low or 1)
        self.slider.show_value(round(share * self.slider.maximum()))

    def _slid(self, notch: int) -> None:
        low, high = self._warp(self._low), self._warp(self._high)
        value = low + (high - low) * notch / self.slider.maximum()
        if self._log:
            value = float(f"{math.exp(value) - (self._low <= 0) * self._floor:.2g}")
        else:
            value = round(value, -math.floor(math.log10((high - low) / 100)))
        if notch in (0, self.slider.maximum()):
            value = self._high if notch else self._low
        value = min(max(value, self.knob.low), self.knob.high)
        self.set(round(value) if self.knob.integer else value, not self.slider.isSliderDown())
        self.slider.show_value(notch)  # so that small steps by key add up

    def _typed(self) -> None:
        if self.field.isModified():
            self.field.setModified(False)
            self.set(self.field.text())
        self.field.clearFocus()


def control(name: str, knob: Knob, session: Session) -> Control:
    kinds = {
        "choice": ChoiceControl,
        "several": SeveralControl,
        "switch": SwitchControl,
        "text": TextControl,
    }
    return kinds.get(knob.kind, NumberControl)(name, knob, session)
