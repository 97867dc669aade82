"""Each topic's `rule.py` is short, stands alone, is run by the program, and is what F1 shows."""

import ast
import sys
from importlib import import_module
from pathlib import Path

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest

from engine import catalog
from engine.scenes.frame import frame_at
from engine.scenes.scene import open_example

pytestmark = pytest.mark.parametrize("topic_id", catalog.ENTRIES)


def rule_file(topic_id):
    return import_module(f"engine.topics.{catalog.find(topic_id).folder}.rule").__file__


def test_the_rule_is_a_screenful_that_needs_only_numpy(topic_id):
    source = catalog.find(topic_id).rule()
    imported = {
        name.partition(".")[0]
        for node in ast.walk(ast.parse(source))
        if isinstance(node, ast.Import | ast.ImportFrom)
        for name in ([node.module] if hasattr(node, "module") else [a.name for a in node.names])
    }
    assert imported - sys.stdlib_module_names <= {"numpy"}
    assert len(source.splitlines()) <= 65
    assert max(map(len, source.splitlines())) <= 84  # the width of the F1 sheet


def test_the_program_runs_the_rule(topic_id):
    called, file = set(), rule_file(topic_id)
    sys.setprofile(lambda frame, event, arg: called.add(frame.f_code.co_filename))
    try:
        for example in catalog.load(topic_id).examples:
            frame_at(open_example(topic_id, example.name, seed=977).at(3))  # no cache has this seed
    finally:
        sys.setprofile(None)
    assert file in called


def test_a_view_keeps_nothing_of_its_own(app, topic_id):
    assert set(vars(app.open(topic_id).go_to(3).at_rest().tab.stage.view)) == {"canvas", "hand"}


def test_f1_shows_that_very_source_and_copies_it(app, topic_id):
    source = Path(rule_file(topic_id)).read_text("utf-8")
    sheet = app.open(topic_id).key(Qt.Key.Key_F1).window.overlay.content
    assert sheet.tabs.tabText(1) == "The rule in NumPy"
    QTest.mouseClick(sheet.tabs, Qt.MouseButton.LeftButton, pos=sheet.tabs.tabRect(1).center())
    assert sheet.code.isVisible()
    for copy in (
        lambda: app.press(sheet.copy),
        lambda: app.key(Qt.Key.Key_C, Qt.KeyboardModifier.ControlModifier),
    ):
        QGuiApplication.clipboard().clear()
        copy()
        assert QGuiApplication.clipboard().text() == source
