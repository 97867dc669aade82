"""What is left of the side panel in presenter mode: the main controls, and a menu of the rest."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QFrame, QMenu, QSizePolicy

from engine.core.language import _
from gui.canvas.stage import Stage
from gui.look.widgets import button, literal, row
from gui.panels.form import Control, control
from gui.panels.panel_chooser import fill_with_panels
from gui.playback.session import Session

_MOST = 3


class PresenterBar(QFrame):
    example_picked = Signal(str)

    def __init__(self, session: Session, stage: Stage) -> None:
        super().__init__()
        self.setObjectName("presenter")
        self._session, self._stage = session, stage
        self.commands: list[QAction] = []  # the window's, whose menu bar is hidden
        self.controls: dict[str, Control] = {}
        self.menu = QMenu(self)
        self.menu.aboutToShow.connect(self._fill_menu)
        self.more = button(
            _("Tools"), lambda: None, _("The pen, and this topic's tools, panels and examples.")
        )
        self.more.setMenu(self.menu)
        self._line = row(self.more, gap=18, margin=5)
        self._line.setContentsMargins(12, 2, 8, 2)
        self.setLayout(self._line)

    def refresh(self) -> None:
        session, params = self._session, self._session.setup.params
        knobs, has_data = session.topic.params.knobs(), len(session.setup.data) > 0
        main = [
            name
            for name, knob in knobs.items()
            if not knob.folded and knob.matters(params, has_data)
        ]
        if not self.controls:
            for name in (name for name, knob in knobs.items() if not knob.folded):
                self.controls[name] = each = control(name, knobs[name], session)
                each.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
                self._line.insertWidget(self._line.count() - 1, each, 1)
        for name, each in self.controls.items():
            each.refresh(params, session.frame.chosen if session.frame else {})
            each.setVisible(name in main[:_MOST])

    def _fill_menu(self) -> None:
        self.menu.clear()
        self.menu.addActions(self.commands)
        self.menu.addSeparator()
        for tool in self._stage.tools:
            # A class's button is only its shape, and a menu has room to say what that means.
            text = tool.label if tool.point_class is None else f"{tool.label}  {tool.help}"
            action = self.menu.addAction(literal(text), partial(self._stage.choose_tool, tool.name))
            lit = tool.lit(self._stage.tool)
            action.setCheckable(lit is not None)
            action.setChecked(bool(lit))
        self.menu.addSeparator()
        fill_with_panels(self.menu.addMenu(_("Panels")), self._stage.panels)
        self.menu.addSeparator()
        for example in self._session.topic.examples:
            self.menu.addAction(
                literal(example.title), partial(self.example_picked.emit, example.name)
            )
