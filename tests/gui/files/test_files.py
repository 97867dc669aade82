"""Opening tables and scenes, saving, autosave and export, through the window."""

from xml.etree import ElementTree

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent, QGuiApplication, QImage

from engine.files.documents import read_document
from engine.scenes.timeline import Timeline
from gui.files.without_screen import save_picture

Key, CTRL = Qt.Key, Qt.KeyboardModifier.ControlModifier
TABLE = "<b>a</b>,b_{1},c,kind\n1,2,7,x\n2,3,8,y\nNA,1,9,x\n4,5,1,z\n5,5,2,x\n6,1,3,y\n"


@pytest.fixture
def table(tmp_path):
    (path := tmp_path / "thé table.csv").write_text(TABLE)
    return path


def opened(app, path):
    app.window.filing.open(path)
    return app.settle()


def test_a_dropped_table_loads_with_its_names_and_says_what_was_left_out(app, table):
    dropped = QMimeData()
    dropped.setUrls([QUrl.fromLocalFile(table)])
    none = (Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier)
    app.window.dropEvent(QDropEvent(QPointF(9, 9), Qt.DropAction.CopyAction, dropped, *none))
    assert len(app.settle().state.data) == 5
    assert {"<b>a</b>", "b_{1}"} <= {each.text for each in app.written()}
    assert "line 4: <b>a</b> is missing" in app.tab.data_panel.source.notes.toPlainText()
    assert len(app.key(Key.Key_Z, CTRL).state.data) == 120


def test_the_preview_changes_columns_and_picks_two_classes_of_many(app, table):
    source = opened(app.open("perceptron"), table).tab.data_panel.source
    assert app.state.data.classes == ("x", "y")
    source.classes.item(2).setCheckState(Qt.CheckState.Checked)
    assert app.settle().state.data.classes == ("y", "z")
    source.roles[0].setCurrentIndex(2)
    source.roles[0].activated.emit(2)
    assert app.settle().state.data.values[:, 0].tolist() == [8, 1, 3]


def test_a_table_goes_to_a_topic_that_can_take_it(app, table):
    assert opened(app.open("puzzle"), table).workspace.topic_id == "nearest-neighbours"


def test_a_fit_says_which_column_is_its_input_and_says_so_again_when_reopened(app, table, tmp_path):
    said = "Used: <b>a</b> as the input, and b_{1} as the desired response."
    source = opened(app.open("delta-rule"), table).tab.data_panel.source
    assert source.notes.toPlainText().startswith(said)
    assert source.elsewhere.text() == "Open it in Nearest neighbours"
    app.window.saving.export("scene", tmp_path / "a.scene")
    remark = opened(app, tmp_path / "a.scene").tab.data_panel.remark
    assert remark.isVisible()
    assert remark.text().startswith(said)
    assert remark.text().endswith("Not used: c (a further measurement); kind (a label).")


def test_points_on_a_line_fill_the_width_of_their_plot(app, tmp_path):
    (path := tmp_path / "heights.csv").write_text("height\n1.52\n1.61\n1.75\n1.9\n")
    plot = opened(app.open("shattering"), path).plot("points")
    assert plot.x.high - plot.x.low < 2 * (1.9 - 1.52)


def test_pasted_cells_become_the_data(app):
    QGuiApplication.clipboard().setText("1,5\t2\n3\t4,25\n")
    assert app.settle().key(Key.Key_V, CTRL).state.data.values.tolist() == [[1.5, 2], [3, 4.25]]


@pytest.mark.parametrize("name", ["a.csv", "a.scene", "a.lesson", "a.xlsx"])
def test_a_bad_file_gets_a_message_and_changes_nothing(app, tmp_path, name):
    scene = app.settle().tab.session.scene
    (tmp_path / name).write_bytes(
        b"PK\x03\x04" if name == "a.xlsx" else b'{"format": "learnscope sc'
    )
    assert opened(app, tmp_path / name).tab.banner.text
    assert app.tab.session.scene is scene


def test_save_asks_once_and_the_file_is_among_the_recent_ones(app, tmp_path, monkeypatch):
    asked = [path := tmp_path / "a.scene"]
    monkeypatch.setattr(app.window.filing, "ask_path", lambda *_: asked.pop())
    app.settle().key(Key.Key_S, CTRL).go_to(12).key(Key.Key_S, CTRL)
    assert read_document(path).scene.step == 12
    app.go_to(3).window.filing.recent_entries()[0][1]()
    assert (app.settle().state.step, app.tab.banner.text) == (12, "")


def test_a_replay_that_differs_says_so(app, tmp_path):
    app.settle().window.saving.export("scene", path := tmp_path / "a.scene")
    path.write_bytes(path.read_bytes().replace(b'"points":120', b'"points":7'))
    assert "differs from the saved run in: points" in opened(app, path).tab.banner.text


def test_pictures_are_slides_and_names_stay_text_in_svg(app, table, tmp_path):
    opened(app, table)
    for suffix in ("png", "svg", "pdf"):
        app.window.saving.export("picture", tmp_path / f"a.{suffix}")
    app.settle()
    assert QImage(str(tmp_path / "a.png")).size().toTuple() == (1920, 1080)
    assert b"/Font" in (tmp_path / "a.pdf").read_bytes()
    assert "<b>a</b>" in set(ElementTree.parse(tmp_path / "a.svg").getroot().itertext())
    app.key(Key.Key_C, CTRL)
    assert QGuiApplication.clipboard().image().width() == 1920


def test_a_slow_picture_is_drawn_in_the_background_and_is_of_the_moment_it_was_asked_for(
    app, tmp_path
):
    scene = app.open("nearest-neighbours", "cover-hart").tab.session.scene
    app.window.saving.export("picture", tmp_path / "a.png")
    assert not (tmp_path / "a.png").exists()
    app.set("k", 9)
    save_picture(scene, Timeline().seek(scene).moment, tmp_path / "b.png", None, print)
    assert QImage(str(tmp_path / "a.png")) == QImage(str(tmp_path / "b.png"))


def test_points_weights_and_history_are_saved_as_csv(app, tmp_path):
    data = app.settle().go_to(4).state.data
    for kind in ("points", "weights", "history"):
        app.window.saving.export(kind, tmp_path / f"{kind}.csv")
    weights = (tmp_path / "weights.csv").read_text().splitlines()
    assert [float(cell) for cell in weights[1].split(",")[2:]] == app.settle().state.weights[
        0
    ].tolist()
    assert len((tmp_path / "history.csv").read_text().splitlines()) == 6
    assert opened(app, tmp_path / "points.csv").state.data.same(data)


def test_a_scene_keeps_which_pictures_are_shown_and_undo_leaves_them(app, tmp_path):
    app.settle().click("inputs", (-0.8, 0.7)).tool("revealed").key(Key.Key_Z, CTRL)
    assert app.tab.stage.view.is_on("revealed")
    app.window.saving.export("scene", tmp_path / "a.scene")
    assert not app.tool("revealed").tab.stage.view.is_on("revealed")
    assert opened(app, tmp_path / "a.scene").tab.stage.view.is_on("revealed")


def test_undoing_the_opening_of_a_scene_brings_the_note_back_and_redo_the_other(app, tmp_path):
    session = app.settle().tab.session
    session.set_note("theirs")
    app.window.saving.export("scene", tmp_path / "a.scene")
    session.set_note("mine")
    opened(app, tmp_path / "a.scene")
    session.set_note("theirs, marked")
    assert app.key(Key.Key_Z, CTRL).tab.session.scene.note == "mine"
    assert app.key(Key.Key_Y, CTRL).tab.session.scene.note == "theirs, marked"
