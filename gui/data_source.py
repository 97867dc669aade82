"""The preview of an opened table: its columns and classes to change, and the rows left out."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QFormLayout, QListWidget, QListWidgetItem, QPlainTextEdit, QWidget

from engine.data.choosing import Choice, choose
from engine.data.loading import AmbiguousMarkError, TooManyRowsError
from engine.data.preview import Preview, preview
from engine.data.sheet import Sheet, read_sheet
from engine.errors import InputError
from engine.scene import Scene, with_data
from gui.banner import Banner
from gui.errands import Errands
from gui.session import Session
from gui.widgets import Chooser, KeepsKeys, column, label

_TICKED = Qt.CheckState.Checked
_DECIMALS = {"": "As the file shows", ".": "Point: 1,234.5", ",": "Comma: 1.234,5"}


def _ticks(name: str) -> QListWidget:
    widget = QListWidget()
    widget.setAccessibleName(name)
    widget.setFixedHeight(66)
    KeepsKeys(widget)
    return widget


def _fill(widget: QListWidget, ticked: list[tuple[str, bool]]) -> None:
    with QSignalBlocker(widget):
        if [widget.item(n).text() for n in range(widget.count())] != [text for text, _ in ticked]:
            widget.clear()
            for text, _ in ticked:
                widget.addItem(QListWidgetItem(text))
        for n, (_, on) in enumerate(ticked):
            widget.item(n).setCheckState(_TICKED if on else Qt.CheckState.Unchecked)


def _ticked(widget: QListWidget) -> list[int]:
    return [n for n in range(widget.count()) if widget.item(n).checkState() == _TICKED]


class DataSource(QWidget):
    """Every change takes effect at once, and can be undone."""

    taken = Signal()

    def __init__(self, session: Session, banner: Banner, errands: Errands) -> None:
        super().__init__(visible=False)
        assert session.topic.table
        self._session, self._banner, self._errands = session, banner, errands
        self._table = table = session.topic.table
        self._sheet: Sheet | None = None
        self._path: Path | None = None
        self._choice = Choice(())
        self._origin: object = None  # the bounds of the data last loaded, which edits keep
        self._loaded_scene: Scene | None = None  # as it was loaded from this table
        session.replaced.connect(self._follow)
        self.name = label(wrap=True)
        self.roles = [Chooser(role) for role in table.roles]
        self.label, self.sheets = Chooser("Class column"), Chooser("Sheet")
        self.decimal = Chooser("Decimal mark", _DECIMALS)
        self.further, self.classes = _ticks("Further columns"), _ticks("Classes")
        self.left_out = QPlainTextEdit(readOnly=True)
        self.left_out.setAccessibleName("Rows left out")
        self.left_out.setFixedHeight(66)
        self._form = form = QFormLayout(verticalSpacing=3)
        rows = {"Sheet": self.sheets} | dict(zip(table.roles, self.roles, strict=True))
        for text, widget in (
            rows
            | {
                "Also": self.further,
                "Class": self.label,
                "Keep": self.classes,
                "Decimal": self.decimal,
            }
        ).items():
            form.addRow(text, widget)
        self.setLayout(column(self.name, form, self.left_out, gap=3))
        form.setRowVisible(self.label, table.label != "none")
        form.setRowVisible(self.further, table.most_columns > len(table.roles))
        for chooser in (*self.roles, self.decimal):
            chooser.activated.connect(self._columns_picked)
        self.further.itemChanged.connect(self._columns_picked)
        self.label.activated.connect(self._label_picked)
        self.classes.itemChanged.connect(self._classes_picked)
        self.sheets.activated.connect(self._sheet_picked)

    def take(self, sheet: Sheet, path: Path | None) -> None:
        choice = choose(sheet, self._table)
        self._sheet, self._path, self._loaded_scene = sheet, path, None
        self.name.setText(path.name if path else "Pasted cells")
        titles = [sheet.title(index) for index in range(len(sheet.names))]
        for chooser in (*self.roles, self.label):
            chooser.clear()
            chooser.addItems(titles)
        if self._table.label == "optional":
            self.label.addItem("(none)")
        self.sheets.clear()
        self.sheets.addItems(sheet.others)
        self.sheets.setCurrentText(sheet.name)
        self._form.setRowVisible(self.sheets, len(sheet.others) > 1)
        self._form.setRowVisible(self.decimal, False)
        self.show()
        self.taken.emit()
        self._load(choice)

    def _load(self, choice: Choice) -> None:
        sheet, self._choice = self._sheet, choice
        assert sheet
        for chooser, index in zip(self.roles, choice.columns, strict=False):
            chooser.setCurrentIndex(index)
        self.label.setCurrentIndex(len(sheet.names) if choice.label is None else choice.label)
        self.decimal.show_value(choice.decimal)
        further = choice.columns[len(self.roles) :]
        if self._table.most_columns > len(self.roles):
            _fill(self.further, [(sheet.title(n), n in further) for n in range(len(sheet.names))])
        job = partial(preview, sheet, self._table, choice)
        self._errands.run(
            "open",
            "Reading the columns…",
            self._banner,
            job,
            self._loaded,
            self._session.failed.emit,
        )

    def _loaded(self, found: Preview) -> None:
        self._choice, loaded = found.choice, found.loaded
        _fill(
            self.classes,
            [(name, name in (found.choice.classes or found.classes)) for name in found.classes],
        )
        self._form.setRowVisible(self.classes, len(found.classes) > 2)
        self.left_out.setVisible(not isinstance(loaded, InputError) and loaded.left_out > 0)
        if isinstance(loaded, TooManyRowsError):
            offer = "Use the first rows" if self._table.series else "Use a random sample"
            self._banner.say(
                str(loaded), offer, partial(self._load, replace(found.choice, sample=True))
            )
            return
        if isinstance(loaded, AmbiguousMarkError):
            self._form.setRowVisible(self.decimal, True)
        if isinstance(loaded, InputError):
            raise loaded
        lines = [f"Line {line:,}: {why}" for line, why in loaded.reasons]
        self.left_out.setPlainText("\n".join([f"Rows left out: {loaded.left_out:,}", *lines]))
        self._origin, session = loaded.data.bounds, self._session
        scene = replace(with_data(session.current(), loaded.data), file=None)
        if session.scene.same_run(self._loaded_scene or scene):  # only the choice of columns goes
            session.change(scene)
        else:
            session.open(scene, "Replaced by a table")
        self._loaded_scene = scene
        if loaded.data.remark:
            self._banner.say(loaded.data.remark, calm=True, briefly=True)

    def _follow(self) -> None:
        """After an undo or another example, the preview would describe data that has gone."""
        self.setVisible(self._session.scene.setup.data.bounds is self._origin)

    def _columns_picked(self) -> None:
        columns = [chooser.currentIndex() for chooser in self.roles]
        further = [index for index in _ticked(self.further) if index not in columns]
        columns += further[: max(0, self._table.most_columns - len(columns))]
        self._load(
            replace(self._choice, columns=tuple(columns), decimal=self.decimal.currentData())
        )

    def _label_picked(self, index: int) -> None:
        assert self._sheet
        self._load(
            replace(
                self._choice, label=index if index < len(self._sheet.names) else None, classes=()
            )
        )

    def _classes_picked(self, item: QListWidgetItem) -> None:
        """With room for no more, a newly ticked class takes the place of the one ticked longest."""
        ticked = [self.classes.item(n).text() for n in _ticked(self.classes)]
        older = [name for name in self._choice.classes if name in ticked]
        order = list(dict.fromkeys([*older, *ticked]))
        self._load(replace(self._choice, classes=tuple(order[-self._table.most_classes :])))

    def _sheet_picked(self) -> None:
        assert self._path
        job, done = (
            partial(read_sheet, self._path, self.sheets.currentText()),
            partial(self.take, path=self._path),
        )
        self._errands.run(
            "open", "Reading the sheet…", self._banner, job, done, self._session.failed.emit
        )
