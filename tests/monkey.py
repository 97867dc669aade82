"""Clicks, drags, types, undoes, scrubs and opens files at random, through the real widgets.

Now and then it does something that displaces work, and checks that none of it is lost.
"""

import random
import time

import numpy as np
from PySide6.QtCore import QEvent, QPoint, QPointF, Qt
from PySide6.QtGui import QGuiApplication, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QComboBox, QLineEdit, QSlider

from engine import catalog
from engine.scenes.lesson import SHIPPED, Lesson
from tests.driver import LEFT, PLAIN, RIGHT, SHIFT, another_window, wait_until
from tests.inventory import in_window, on_disk

Key, CTRL = Qt.Key, Qt.KeyboardModifier.ControlModifier
MIDDLE = Qt.MouseButton.MiddleButton
OFTEN = (
    "Space Space Right Right Right Left R H P N Delete Escape Escape PageDown PageUp Up Down Tab"
)
KEYS = [
    *((getattr(Key, f"Key_{name}"), PLAIN) for name in OFTEN.split()),
    *((key, CTRL) for key in (Key.Key_Z, Key.Key_Z, Key.Key_Z, Key.Key_Y, Key.Key_D, Key.Key_0)),
    *((key, Qt.KeyboardModifier.AltModifier) for key in (Key.Key_1, Key.Key_2, Key.Key_5)),
]
RARE = ["present", "blank", "larger", "smaller", "dark", "explain", "keys", "about", "log", "find"]
RARE += ["lessons", "add", "end", "copy", "save", "picture", "points", "weights", "earlier"]
RARE += ["first", "last", "overview", "library", "take over"]
TYPED = ["0", "1", "2", "3", "7", "0.5", "-1", "1e-9", "25", "100", "1e30", "nan", "", "<b>", "1,5"]


def write_tables(folder):
    rng = np.random.default_rng(0)
    cloud, labels = rng.normal(size=(60, 3)), rng.integers(3, size=60)

    def rows(values, labels):
        return "".join(
            f"{','.join(map(repr, row))},c{label}\n"
            for row, label in zip(values.tolist(), labels, strict=False)
        )

    tables = {
        "plain": "a,b,c,kind\n" + rows(cloud, labels),
        "few": "<b>,^{,]],=1\n" + rows(cloud[:5], labels),
        "tiny": rows(cloud * 1e-9, labels % 2),
        "offset": rows(cloud + 1e12, labels % 2),
        "constant": rows(cloud * [0, 1, 1], labels * 0),
        "duplicates": rows(cloud.round(), labels),
        "gaps": rows(np.where(cloud > 1.5, np.nan, cloud), labels % 2),
        "many labels": rows(cloud, range(60)),
        "one row": "1,2,a\n",
        "series": "\n".join(map(str, np.sin(np.arange(300) / 3))),
        "ambiguous": "1,234;2,345;a\n3,456;4,567;b\n",
        "junk": "\0\1\2",
    }
    for name, content in tables.items():
        (folder / f"{name}.csv").write_text(content)
    return sorted(folder.glob("*.csv"))


class Monkey:
    def __init__(self, app, folder, seed):
        self.app, self.random, self.folder = app, random.Random(seed), folder
        self.files = write_tables(folder)
        self.trail, self.words = [], 0
        self.elsewhere = set()  # the work of a second copy
        self.answer_dialogs()
        weights = {self.drag: 30, self.key: 22, self.button: 14, self.slide: 8, self.choose: 6}
        self.weights = weights | {
            self.type: 5,
            self.wheel: 2,
            self.hover: 5,
            self.file: 2,
            self.cell: 2,
            self.rare: 1,
            self.pen: 2,
            self.panel: 3,
            self.visit: 1,
            self.write: 3,
            self.displace: 8,
        }

    def answer_dialogs(self):
        filing = self.app.window.filing
        filing.ask_path, filing._dialog = (
            self.answer_dialog,
            lambda *_: [self.random.choice(self.files)],
        )

    def answer_dialog(self, title, start, types):
        path = self.folder / f"saved.{self.random.choice(types).suffix}"
        self.files += [path] * (path not in self.files and path.suffix != ".png")
        return path

    def run(self, topic_id, actions):
        self.app.workspace.show_topic(topic_id)
        for _ in range(actions):
            act = self.random.choices(list(self.weights), list(self.weights.values()))[0]
            self.trail = [*self.trail[-15:], (self.app.workspace.topic_id, act.__name__, act())]
            self.breathe()
            if self.app.workspace.topic_id != topic_id and self.random.random() < 0.3:
                self.app.workspace.show_topic(topic_id)
        self.app.workspace.show_topic(self.app.workspace.topic_id)  # a text page may cover it
        self.app.tab.player.pause()
        self.breathe(patient=True)

    def breathe(self, patient=False):
        """Often carry straight on, so that actions meet work that is still under way."""
        app, began = self.app, time.monotonic()

        def ready():
            tab = app.tab
            if tab.session.busy and time.monotonic() - began > 0.5:
                tab.session.cancel_replay()
            return tab.player.playing or app.workspace.worker.idle

        wait_until(ready if patient or self.random.random() < 0.5 else lambda: True)
        for tab in app.workspace.tabs.values():
            if tab.faults:
                raise AssertionError(
                    f"{tab.session.setup.params} after {self.trail}"
                ) from tab.faults.pop()

    def shown(self, kind):
        holders = (self.app.tab, self.app.window.overlay)
        found = [
            each for holder in holders if holder.isVisible() for each in holder.findChildren(kind)
        ]
        found = [
            each
            for each in found
            if each.isVisible() and each.isEnabled() and each is not self.app.tab.bar.more
        ]
        return self.random.choice(found) if found else None

    def pixel(self):
        stage, pick = self.app.tab.stage, self.random
        targets = [target.box for item in stage.in_use for target in item.plot.targets]
        box = pick.choice(targets) if targets and pick.random() < 0.85 else stage.whole.padded(-30)
        x, y = box.at(pick.random(), pick.random())
        return QPoint(round(x * stage.theme.scale), round(y * stage.theme.scale))

    def drag(self):
        pick, at, Type = self.random, self.pixel(), QEvent.Type
        how = (
            pick.choice([LEFT] * 6 + [RIGHT, RIGHT, MIDDLE]),
            pick.choice([PLAIN] * 4 + [SHIFT, SHIFT, CTRL]),
        )
        self.app.mouse(Type.MouseButtonPress, at, *how)
        if pick.random() < 0.15:
            self.app.mouse(Type.MouseButtonRelease, at, *how)
            self.app.mouse(Type.MouseButtonDblClick, at, *how)
        for _ in range(pick.choice([0, 0, 1, 3])):
            self.app.mouse(Type.MouseMove, at := self.pixel(), *how)
            self.key() if pick.random() < 0.05 else QApplication.processEvents()
        self.app.mouse(Type.MouseButtonRelease, at, *how)
        return at.toTuple()

    def pen(self):
        """Its ink is often left, and now and then it is still in the hand."""
        window, pick = self.app.window, self.random
        if not window.pen.held:
            window.commands["pen"].trigger()
        room = window.pen.geometry()
        across, down = (room.left(), room.right()), (room.top(), room.center().y())
        path = [(pick.randint(*across), pick.randint(*down)) for _ in range(pick.choice([1, 2, 5]))]
        self.app.stroke(*path)
        for name in pick.choice([["pen"], ["pen"], ["escape"], ["wipe", "pen"], []]):
            window.commands[name].trigger()
        return path

    def panel(self):
        """By its tick where it has one, and otherwise as the menu would."""
        panels, pick = self.app.tab.stage.panels, self.random
        if not panels.offered:
            return None
        number, name = pick.choice(list(enumerate(panels.offered, 1)))
        tick = self.app.tab.side.panels.ticks.get(name)
        if pick.random() < 0.3:
            self.app.window.commands[f"focus {number}"].trigger()
        elif tick and tick.isVisible():
            tick.click()
        else:
            panels.toggle(name)
        return name

    def hover(self):
        self.app.mouse(QEvent.Type.MouseMove, at := self.pixel(), Qt.MouseButton.NoButton)
        return self.app.tab.gestures.tip_at(QPointF(at))[:20]

    def wheel(self):
        at, turn = QPointF(self.pixel()), QPoint(0, self.random.choice([-600, -120, 120, 600]))
        held = (Qt.MouseButton.NoButton, self.random.choice([PLAIN, CTRL]))
        event = QWheelEvent(at, at, QPoint(), turn, *held, Qt.ScrollPhase.NoScrollPhase, False)
        QApplication.sendEvent(self.app.tab.stage.viewport(), event)

    def key(self):
        key = self.random.choice(KEYS)
        QTest.keyClick(QApplication.focusWidget() or self.app.tab.stage, *key)
        if popup := QApplication.activePopupWidget():
            popup.close()
        return key[0].name

    def button(self):
        button = self.shown(QAbstractButton)
        if button and button.objectName() != "outside":  # that would start another program
            text = button.text()
            button.click()
            return text
        return None

    def slide(self):
        if slider := self.shown(QSlider):
            slider.setSliderDown(True)
            for _ in range(2):
                slider.setValue(
                    self.random.choice(
                        [0, slider.maximum(), *[self.random.randint(0, slider.maximum())] * 4]
                    )
                )
            slider.setSliderDown(False)
            return slider.accessibleName(), slider.value()
        return None

    def choose(self):
        if (chooser := self.shown(QComboBox)) and chooser.count():
            chooser.setCurrentIndex(index := self.random.randrange(chooser.count()))
            chooser.activated.emit(index)
            return chooser.currentText()
        return None

    def type(self):
        if field := self.shown(QLineEdit):
            field.selectAll()
            QTest.keyClicks(field, text := self.random.choice(TYPED))
            QTest.keyClick(field, Key.Key_Return)
            return text
        return None

    def cell(self):
        if self.app.tab.data_open and self.app.tab.data_panel.isVisible():
            model = self.app.tab.data_panel.model
            row = self.random.choice(
                [model.rowCount() - 1, self.random.randrange(model.rowCount())]
            )
            model.setData(
                model.index(row, self.random.randrange(model.columnCount())),
                self.random.choice(TYPED),
            )

    def file(self):
        path = self.random.choice(self.files)
        if path.suffix == ".csv" and path.exists() and self.random.random() < 0.2:
            QGuiApplication.clipboard().setText(path.read_text())
            self.app.window.commands["paste"].trigger()
        else:
            self.app.window.filing.open(path)
        return path.name

    def rare(self):
        self.app.window.commands[name := self.random.choice(RARE)].trigger()
        return name

    def visit(self):
        self.app.workspace.show_topic(self.random.choice(list(catalog.ENTRIES)))

    def write(self, app=None):
        """A word that has not been typed before, in the note or in the lesson."""
        app, self.words = app or self.app, self.words + 1
        if self.random.random() < 0.3:
            app.window.teaching.capture()
            app.window.sheets.editor()
            field = app.window.overlay.content.form.question
        else:
            field = app.tab.side.note
        QTest.keyClicks(field, word := f" word{self.words}")
        app.window.overlay.dismiss()
        return word

    def calm(self):
        self.app.tab.player.pause()
        wait_until(lambda: self.app.workspace.file_jobs.worker.idle or self.cancel_file_jobs())
        self.breathe(patient=True)
        wait_until(lambda: self.app.window.autosave.worker.idle)

    def cancel_file_jobs(self):
        if self.app.tab.banner.working:
            self.app.tab.banner.action.click()

    def displace(self):
        """None of these is a wish to lose anything."""
        if self.random.random() < 0.5:  # so that there is fresh work, made during the run
            self.app.tab.player.go_to(3)
            self.drag()
        self.calm()
        before = in_window(self.app)
        acts = [self.lesson, self.turn, self.turn, self.file, self.example, self.rewind]
        act = self.random.choice([*acts * 2, self.take_over, self.restart, self.second_copy])
        if act == self.restart:
            before |= on_disk(self.app.window.autosave.earlier.folder)
        self.elsewhere = set()
        act()
        self.calm()
        self.app.autosaved()  # what is on disk now is all that a crash would leave
        missing = (before | self.elsewhere) - on_disk(self.folder)
        assert missing == set(), (act.__name__, self.trail)
        return act.__name__

    def lesson(self):
        teaching = self.app.window.teaching
        name = self.random.choice([*SHIPPED, "end", "end", "own", "own"])
        if name == "own":
            teaching.give(teaching.lesson)
        else:
            self.app.window.commands[name].trigger()
        if self.random.random() < 0.3:
            self.restart()

    def turn(self):
        for _ in range(self.random.choice([1, 3, 4])):
            self.app.window.commands[
                self.random.choice(["forward", "forward", "backward"])
            ].trigger()

    def take_over(self):
        teaching = self.app.window.teaching
        teaching.take_over_given() if teaching.talk.lesson else teaching.take_over(Lesson())

    def example(self):
        self.app.tab.side.open_example(self.random.choice(self.app.tab.session.topic.examples).name)

    def rewind(self):
        self.app.tab.player.go_to(self.random.choice([0, 1, 3]))
        self.app.window.commands[self.random.choice(["back", "reset", "reset"])].trigger()

    def restart(self):
        self.app.quit()
        self.app.window = type(self.app).started().window
        self.answer_dialogs()

    def second_copy(self):
        with another_window() as other:
            other.workspace.show_topic(self.app.workspace.topic_id)
            self.write(other)
            self.elsewhere = in_window(other)
        self.app.window.activateWindow()
        if self.random.random() < 0.5:
            self.restart()
