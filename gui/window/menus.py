"""Every command, with its menu. Their keys are in `gui.look.keys`."""

import sys
from collections.abc import Callable, Mapping
from functools import partial
from typing import NamedTuple

from PySide6.QtGui import QAction, QGuiApplication, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu

from engine import catalog
from engine.core.language import _
from engine.scenes.lesson import SHIPPED
from gui.look.keys import KEYS, key_for
from gui.look.widgets import literal
from gui.panels.panel_chooser import fill_with_panels
from gui.playback.session import Session
from gui.tabs.tab import Tab
from gui.teaching.lessons import Teaching
from gui.teaching.pen import Pen
from gui.teaching.presenter import Presenter
from gui.window.sheets import Sheets


class Command(NamedTuple):
    name: str
    text: str
    run: Callable[[], object]
    asks: bool = False  # it asks for more before it acts, so its menu item ends in an ellipsis


class Reach(NamedTuple):
    """What the commands act on."""

    window: QMainWindow
    sheets: Sheets
    presenter: Presenter
    pen: Pen
    toggle_dark: Callable[[], object]
    escape: Callable[[], object]


_TITLES = {
    "file": _("&File"),
    "edit": _("&Edit"),
    "run": _("&Run"),
    "view": _("&View"),
    "topics": _("&Topics"),
    "lesson": _("&Lesson"),
    "help": _("&Help"),
}


_OF_A_LESSON = ("first", "last", "overview", "teacher", "take over")
_OF_A_TAB = (
    *("copy", "picture", "points", "weights", "history", "sound", "paste", "data", "note"),
    *("restore", "seed", "reset", "go", "hide", "pin", "unzoom", "add", "save scene"),
    *(f"focus {number}" for number in range(1, 10)),
)


def enable_commands(commands: Mapping[str, QAction], sheets: Sheets) -> None:
    """No key reaches the work that lies unseen under a lesson's page."""
    covered, teaching = sheets.workspace.covered, sheets.teaching
    for names, on in (
        (_OF_A_LESSON, teaching.talk.lesson is not None),
        (_OF_A_TAB, not covered),
        (("undo", "redo"), teaching.editing or not covered),
    ):
        for name in names:
            commands[name].setEnabled(on)


def _commands(reach: Reach) -> dict[str, list[Command | None]]:
    window, sheets, presenter = reach.window, reach.sheets, reach.presenter
    workspace, teaching = sheets.workspace, sheets.teaching
    filing, saving, talk = sheets.filing, sheets.saving, teaching.talk

    def tab() -> Tab:
        return workspace.tab

    def undoing() -> Teaching | Session:
        return teaching if teaching.editing else tab().session

    def page(turn: Callable[[], object]) -> Callable[[], object]:
        return lambda: presenter.toggle_blank() if presenter.blanked else turn()

    def arrow(turn: Callable[[], object], step: Callable[[], object]) -> Callable[[], object]:
        return page(
            lambda: (
                turn()
                if workspace.covered or (talk.lesson and workspace.theme.presenting)
                else step()
            )
        )

    return {
        "file": [
            Command(
                "open",
                _("Open a scene, lesson, PDF, table or recording"),
                filing.ask_to_open,
                asks=True,
            ),
            Command("earlier", _("Earlier work"), sheets.earlier, asks=True),
            None,
            Command("save", _("Save scene"), saving.save),
            Command("save as", _("Save as"), saving.save_as, asks=True),
            None,
            Command("copy", _("Copy picture"), saving.exporting.copy_picture),
            Command("picture", _("Export picture"), partial(saving.ask, "picture"), asks=True),
            Command("points", _("Export points"), partial(saving.ask, "points"), asks=True),
            Command("weights", _("Export weights"), partial(saving.ask, "weights"), asks=True),
            Command("history", _("Export history"), partial(saving.ask, "history"), asks=True),
            Command("sound", _("Export sound"), partial(saving.ask, "sound"), asks=True),
            None,
            Command("quit", _("Quit"), window.close),
        ],
        "edit": [
            Command("undo", _("Undo"), lambda: undoing().undo()),
            Command("redo", _("Redo"), lambda: undoing().redo()),
            None,
            Command(
                "paste",
                _("Paste cells as data"),
                lambda: filing.paste(QGuiApplication.clipboard().text()),
            ),
            Command("data", _("Data table"), lambda: tab().show_data(not tab().data_open)),
            Command("note", _("My note on this scene"), lambda: tab().write_note()),
            None,
            Command("restore", _("Restore example"), lambda: tab().side.restore_example()),
            Command("seed", _("New random seed"), lambda: tab().side.new_seed()),
        ],
        "run": [
            Command(
                "play",
                _("Play or pause"),
                lambda: talk.forward() if workspace.covered else tab().player.toggle(),
            ),
            Command(
                "step", _("Step forward"), arrow(teaching.talk.forward, lambda: tab().player.step())
            ),
            Command(
                "back", _("Step back"), arrow(teaching.talk.backward, lambda: tab().player.back())
            ),
            Command("reset", _("Reset"), lambda: tab().player.reset()),
            Command("go", _("Run to step"), lambda: tab().transport.ask_step(), asks=True),
            None,
            Command(
                "hide", _("Hide or reveal the answer"), lambda: tab().set_hidden(not tab().hidden)
            ),
            Command(
                "pin",
                _("Pin this run for comparison, or unpin it"),
                lambda: tab().transport.toggle_pin(),
            ),
        ],
        "view": [
            Command("present", _("Present"), presenter.toggle),
            Command("blank", _("Blank the screen (presenting)"), presenter.toggle_blank),
            Command("larger", _("Larger text (presenting)"), partial(presenter.zoom, 1)),
            Command("smaller", _("Smaller text (presenting)"), partial(presenter.zoom, -1)),
            None,
            Command("pen", _("Draw with the pen"), reach.pen.toggle),
            Command("wipe", _("Erase the pen's drawing"), reach.pen.wipe),
            None,
            Command("dark", _("Dark theme"), reach.toggle_dark),
            Command(
                "unzoom",
                _("Undo zoom (Ctrl+wheel zooms, Ctrl+drag pans)"),
                lambda: tab().gestures.unzoom(),
            ),
            Command("escape", _("Close or leave the current mode"), reach.escape),
        ],
        "topics": [
            Command("find", _("Find a topic, example or term"), sheets.finder, asks=True),
            Command("next topic", _("Next topic"), partial(workspace.turn, 1)),
            Command("last topic", _("Previous topic"), partial(workspace.turn, -1)),
            None,
        ],
        "lesson": [
            *(
                Command(
                    name,
                    _("Start the lesson “{lesson}”").format(lesson=title),
                    partial(filing.give, name),
                )
                for name, title in SHIPPED.items()
            ),
            None,
            Command("forward", _("Forward in the lesson"), page(teaching.talk.forward)),
            Command("backward", _("Back in the lesson"), page(teaching.talk.backward)),
            Command("first", _("First page"), partial(talk.go_to, 0)),
            Command("last", _("Last page"), partial(talk.go_to, sys.maxsize)),
            Command("overview", _("All pages"), sheets.overview),
            Command("teacher", _("Teacher’s view"), sheets.teacher.toggle),
            Command("end", _("End lesson"), teaching.talk.end),
            None,
            Command("add", _("Add to lesson"), teaching.capture),
            Command("lessons", _("Lessons"), sheets.lessons, asks=True),
            Command("library", _("All lessons"), sheets.library, asks=True),
            Command("take over", _("Edit the running lesson"), sheets.edit_given, asks=True),
            Command(
                "handout",
                _("Hand out with answers and notes"),
                partial(saving.ask, "handout"),
                asks=True,
            ),
            Command(
                "questions",
                _("Hand out the questions only"),
                partial(saving.ask, "questions"),
                asks=True,
            ),
            Command("save lesson", _("Save lesson as"), partial(saving.ask, "lesson"), asks=True),
            Command(
                "save scene", _("Save this tab’s scene as"), partial(saving.ask, "scene"), asks=True
            ),
        ],
        "help": [
            Command("explain", _("Explain this topic"), sheets.note),
            Command("keys", _("Keys"), lambda: sheets.keys(window.actions())),
            Command("log", _("Error log"), sheets.log),
            Command("about", _("About learnscope"), sheets.about),
        ],
    }


def _lazily(menu: QMenu, entries: Callable[[], list[tuple[str, Callable[[], object]]]]) -> QMenu:
    def fill() -> None:
        menu.clear()
        for text, run in entries():
            menu.addAction(literal(text), run)

    menu.aboutToShow.connect(fill)
    return menu


def name_command(action: QAction, text: str, asks: bool = False) -> None:
    """The action's data is its name without the ellipsis, for the list of keys."""
    action.setText(f"{text}…" if asks else text)
    action.setData(text)


def build_menus(reach: Reach) -> dict[str, QAction]:
    window, sheets = reach.window, reach.sheets
    actions, menus = {}, {}
    for name, commands in _commands(reach).items():
        menus[name] = menu = QMenu(_TITLES[name], window)
        window.menuBar().addMenu(menu)
        for command in commands:
            if command is None:
                menu.addSeparator()
                continue
            actions[command.name] = action = QAction(window)
            name_command(action, command.text, command.asks)
            action.setShortcuts([QKeySequence(keys) for keys in KEYS.get(command.name, ())])
            action.triggered.connect(lambda checked=False, run=command.run: run())
            menu.addAction(action)
            window.addAction(action)  # so that its keys work while the menu bar is hidden
    actions["dark"].setCheckable(True)
    actions["pen"].setCheckable(True)
    reach.pen.taken.connect(actions["pen"].setChecked)
    for number in range(1, 10):
        actions[f"focus {number}"] = action = QAction(window)
        action.setShortcut(QKeySequence(key_for(f"focus {number}")))
        action.triggered.connect(
            lambda checked=False, n=number: sheets.workspace.tab.stage.panels.toggle_focus(n)
        )
        window.addAction(action)
    panels = QMenu(_("Panels"), window)
    panels.aboutToShow.connect(lambda: fill_with_panels(panels, sheets.workspace.tab.stage.panels))
    menus["view"].insertMenu(actions["dark"], panels)
    recent = _lazily(QMenu(_("Recent files"), window), sheets.filing.recent_entries)
    menus["file"].insertMenu(actions["earlier"], recent)
    displays = _lazily(QMenu(_("Present on"), window), reach.presenter.display_entries)
    menus["view"].insertMenu(actions["blank"], displays)
    for chapter, title in catalog.CHAPTERS.items():
        entries = (entry for entry in catalog.CATALOG if entry.chapter == chapter)
        topics: list[tuple[str, Callable[[], object]]] = [
            (entry.title, partial(sheets.workspace.show_topic, entry.id)) for entry in entries
        ]
        menus["topics"].addMenu(_lazily(QMenu(title, window), topics.copy))
    return actions
