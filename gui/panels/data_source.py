"""The preview of an opened table: what was taken and what was done, each open to change."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain, repeat
from pathlib import Path

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import (
    QCheckBox,
    QFormLayout,
    QLineEdit,
    QListWidget,
    QListWidgetItem,
    QPlainTextEdit,
    QWidget,
)

from engine import catalog
from engine.core.errors import InputError
from engine.core.language import _
from engine.core.points import Table
from engine.core.progress import Report
from engine.files.tables.choosing import Choice, Repair, choose, parse_codes
from engine.files.tables.loading import AmbiguousMarkError, TooManyRowsError
from engine.files.tables.preview import Preview, judged, preview, read_table
from engine.files.tables.series import AmbiguousDatesError
from engine.files.tables.sheet import Sheet
from engine.scenes.scene import Scene, with_data
from gui.look.banner import Banner
from gui.look.widgets import Chooser, KeepsKeys, button, column, label, literal
from gui.playback.file_jobs import FileJobs
from gui.playback.session import Session

_TICKED = Qt.CheckState.Checked
_DECIMALS = {"": _("As the file shows"), ".": _("Point: 1,234.5"), ",": _("Comma: 1.234,5")}
_DATES = {"": _("As the file shows"), "day-first": _("Day first"), "month-first": _("Month first")}
_FIRST = {
    "": _("Choose its meaning…"),
    "identifier": _("An identifier"),
    "measurement": _("A measurement"),
}
_NOTE_LINES = 8
_NONE = _("(none)")


def _ticks(name: str) -> QListWidget:
    widget = QListWidget()
    widget.setAccessibleName(name)
    widget.setFixedHeight(66)
    KeepsKeys(widget)
    return widget


def _fill(widget: QListWidget, ticked: list[tuple[str, bool]]) -> None:
    with QSignalBlocker(widget):
        if [widget.item(n).text() for n in range(widget.count())] != [text for text, _on in ticked]:
            widget.clear()
            for text, _on in ticked:
                widget.addItem(QListWidgetItem(text))
        for n, (_text, on) in enumerate(ticked):
            widget.item(n).setCheckState(_TICKED if on else Qt.CheckState.Unchecked)


def _ticked(widget: QListWidget) -> list[int]:
    return [n for n in range(widget.count()) if widget.item(n).checkState() == _TICKED]


def _source_name(paths: Sequence[Path]) -> str:
    if len(paths) == 2:
        return _("{names} and {last}").format(names=paths[0].name, last=paths[1].name)
    return paths[0].name if paths else _("Pasted cells")


class DataSource(QWidget):
    """Every change takes effect at once, and can be undone."""

    taken = Signal()

    def __init__(self, session: Session, banner: Banner, file_jobs: FileJobs) -> None:
        super().__init__(visible=False)
        assert session.topic.table
        self._session, self._banner, self._file_jobs = session, banner, file_jobs
        table = session.topic.table
        self._sheet: Sheet | None = None
        self._paths: Sequence[Path] = ()
        self._choice = Choice(())
        self._origin: object = None  # the bounds of the data last loaded, which edits keep
        self._loaded_scene: Scene | None = None  # as it was loaded from this table
        session.replaced.connect(self._follow)
        self.name = label(wrap=True)
        self.moved = label(
            _("It opened here because its columns suit this tab."), "caption", wrap=True
        )
        self.roles = [Chooser(_(role)) for role in table.roles]
        self.label, self.sheets = Chooser(_("Class column")), Chooser(_("Sheet"))
        self.decimal = Chooser(_("Decimal mark"), _DECIMALS)
        self.further, self.classes = _ticks(_("More columns")), _ticks(_("Classes"))
        self.dates = Chooser(_("Dates"), _DATES)
        self.first = Chooser(_("Column 1"), _FIRST)
        self._go_elsewhere: Callable[[Sheet], object] = lambda sheet: None
        self.elsewhere = button(
            "", lambda: self._sheet and self._go_elsewhere(self._sheet), role="link"
        )
        self.missing = QLineEdit(placeholderText=_("other codes, such as −1"))
        self.missing.setAccessibleName(_("Numbers that stand for a missing value"))
        self.repairs = {each: QCheckBox() for each in Repair}
        self.notes = QPlainTextEdit(readOnly=True)
        self.notes.setAccessibleName(_("How the table was read"))
        self.notes.document().documentLayout().documentSizeChanged.connect(self._fit_notes)
        self._form = form = QFormLayout(verticalSpacing=3)
        form.addRow(_("Sheet"), self.sheets)
        form.addRow(_("Column 1"), self.first)
        for role, chooser in zip(table.roles, self.roles, strict=True):
            form.addRow(_(role), chooser)
        form.addRow(_("More columns"), self.further)
        form.addRow(_("Class"), self.label)
        form.addRow(_("Classes used"), self.classes)
        form.addRow(_("Decimal"), self.decimal)
        form.addRow(_("Dates"), self.dates)
        form.addRow(_("Missing"), self.missing)
        self.setLayout(
            column(
                self.name,
                form,
                *self.repairs.values(),
                self.notes,
                self.moved,
                self.elsewhere,
                gap=3,
            )
        )
        form.setRowVisible(self.label, table.label != "none")
        for chooser in self.roles:
            chooser.activated.connect(self._columns_picked)
        for chooser in (self.decimal, self.dates):
            chooser.activated.connect(self._reading_picked)
        for repair, box in self.repairs.items():
            box.clicked.connect(lambda _checked=False, repair=repair: self._repair_picked(repair))
        self.first.activated.connect(self._first_picked)
        self.missing.editingFinished.connect(self._codes_typed)
        self.further.itemChanged.connect(self._columns_picked)
        self.label.activated.connect(self._label_picked)
        self.classes.itemChanged.connect(self._classes_picked)
        self.sheets.activated.connect(self._sheet_picked)

    def offer_topic(self, topic_id: str, go: Callable[[Sheet], object], moved: bool) -> None:
        """Name the other tab that could take the table, and say if it was `moved` from there."""
        self.moved.setVisible(moved)
        self._go_elsewhere = go
        self.elsewhere.setVisible(bool(topic_id))
        if topic_id:
            title = catalog.find(topic_id).title
            self.elsewhere.setText(_("Open it in {topic}").format(topic=title))

    def take(self, sheet: Sheet, paths: Sequence[Path]) -> None:
        choice = choose(sheet, self._table)
        self._sheet, self._paths, self._loaded_scene = sheet, paths, None
        self.name.setText(_source_name(paths))
        titles = [sheet.title(index) for index in range(len(sheet.names))]
        for chooser in (*self.roles, self.label):
            chooser.clear()
            chooser.addItems(titles)
        if self._table.label == "optional":
            self.label.addItem(_NONE)
        for chooser in self.roles[self._table.least_columns or len(self.roles) :]:
            chooser.addItem(_NONE)
        self.sheets.clear()
        for name, title in sheet.others.items():
            self.sheets.addItem(title, name)
        self.sheets.show_value(sheet.name)
        self._form.setRowVisible(self.sheets, len(sheet.others) > 1)
        answered = sheet.first_identifies is not None
        self._form.setRowVisible(self.first, choice.doubtful or answered)
        self.first.show_value(
            "" if not answered else "identifier" if sheet.first_identifies else "measurement"
        )
        self._form.setRowVisible(self.decimal, False)
        self._form.setRowVisible(self.dates, False)
        self._form.setRowVisible(self.missing, not sheet.rate)
        self._form.setRowVisible(self.roles[0], True)
        self.missing.clear()
        self._offer({})
        self.show()
        self.taken.emit()
        self._load(choice)

    def _load(self, choice: Choice) -> None:
        sheet, self._choice = self._sheet, choice
        assert sheet
        for chooser, index in zip(
            self.roles, chain(choice.columns, repeat(len(sheet.names))), strict=False
        ):
            chooser.setCurrentIndex(index)
        self.label.setCurrentIndex(len(sheet.names) if choice.label is None else choice.label)
        self.decimal.show_value(choice.decimal)
        self.dates.show_value(choice.dates)
        further = choice.columns[len(self.roles) :]
        self._form.setRowVisible(self.further, wide := self._table.most_columns > len(self.roles))
        offered = range(len(sheet.names) if wide else 0)
        _fill(self.further, [(sheet.title(n), n in further) for n in offered])
        job = partial(preview, sheet, self._table, choice)
        self._file_jobs.run(
            "open",
            _("Reading the columns…"),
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
        self.notes.setPlainText(str(loaded) if isinstance(loaded, InputError) else "")
        if isinstance(loaded, TooManyRowsError):
            offer = _("Use the first rows") if self._table.series else _("Use a random sample")
            self._banner.say(
                str(loaded), offer, partial(self._load, replace(found.choice, sample=True))
            )
            return
        if isinstance(loaded, AmbiguousMarkError):
            self._form.setRowVisible(self.decimal, True)
        if isinstance(loaded, AmbiguousDatesError):
            self._form.setRowVisible(self.dates, True)
        if isinstance(loaded, InputError):
            raise loaded
        self._offer(loaded.repairs)
        self._form.setRowVisible(self.roles[0], Repair.MONTHS not in loaded.made)
        said = _("Line {line:,}: {why}")
        lines = [said.format(line=line, why=why) for line, why in loaded.reasons]
        self.notes.setPlainText("\n".join([*loaded.notes, *(lines if lines[1:] else ())]))
        self._origin, session = loaded.data.bounds, self._session
        scene = replace(with_data(session.current(), loaded.data), file=None)
        if session.scene.same_run(self._loaded_scene or scene):  # only the choice of columns goes
            session.change(scene)
        else:
            session.open(scene, _("Replaced by a table"))
        self._loaded_scene = scene
        if not self.isVisible():  # while presenting
            self._banner.say(loaded.data.remark, calm=True, briefly=True)

    @property
    def _table(self) -> Table:
        table = self._session.topic.table_with(self._session.setup.params)
        assert table
        return table

    def _fit_notes(self) -> None:
        lines = min(max(self.notes.document().lineCount(), 2), _NOTE_LINES)
        self.notes.setFixedHeight(lines * self.notes.fontMetrics().lineSpacing() + 14)

    def _offer(self, repairs: dict[Repair, str]) -> None:
        for repair, box in self.repairs.items():
            box.setVisible(repair in repairs)
            box.setText(literal(repairs.get(repair, "")))
            box.setChecked(repair not in self._choice.as_is)

    def _repair_picked(self, repair: Repair) -> None:
        wanted = self.repairs[repair].isChecked()
        as_is = self._choice.as_is - {repair} if wanted else self._choice.as_is | {repair}
        self._load(replace(self._choice, as_is=as_is))

    def _first_picked(self) -> None:
        assert self._sheet
        if answer := self.first.currentData():
            sheet = replace(self._sheet, first_identifies=answer == "identifier")
            self._reread(lambda report: judged(sheet))

    def _reading_picked(self) -> None:
        decimal, dates = self.decimal.currentData(), self.dates.currentData()
        self._load(replace(self._choice, decimal=decimal, dates=dates))

    def _codes_typed(self) -> None:
        try:
            codes = parse_codes(self.missing.text())
        except InputError as error:
            self._session.failed.emit(error)
            return
        if codes != self._choice.missing:
            self._load(replace(self._choice, missing=codes))

    def _follow(self) -> None:
        """After an undo or another example, the preview would describe data that has gone."""
        self.setVisible(self._session.scene.setup.data.bounds is self._origin)

    def _columns_picked(self) -> None:
        assert self._sheet
        picked = (chooser.currentIndex() for chooser in self.roles)
        columns = [index for index in picked if index < len(self._sheet.names)]
        if len(set(columns)) == 1 < len(columns):  # one was given the other's column: they swap
            columns = list(self._choice.columns[1::-1]) if self._choice.columns[1:] else columns
        further = [index for index in _ticked(self.further) if index not in columns]
        columns += further[: max(0, self._table.most_columns - len(columns))]
        as_is = self._choice.as_is | {Repair.MONTHS}
        doubtful = self._choice.doubtful and 0 in columns  # changing another column is no answer
        self._load(replace(self._choice, columns=tuple(columns), as_is=as_is, doubtful=doubtful))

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
        self._reread(partial(read_table, self._paths, self.sheets.currentData()))

    def _reread(self, job: Callable[[Report], Sheet]) -> None:
        done = partial(self.take, paths=self._paths)
        self._file_jobs.run(
            "open", _("Reading the sheet…"), self._banner, job, done, self._session.failed.emit
        )
