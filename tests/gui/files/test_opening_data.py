"""Arrays, recordings and tables, opened through the window."""

import numpy as np
import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent

from main import main
from tests.engine.files.tables.binary_files import BAD, RATE, heard, voices, wav


@pytest.mark.parametrize("name", BAD)
def test_a_bad_file_gets_one_line_and_changes_nothing(app, tmp_path, name, capsys, monkeypatch):
    monkeypatch.setattr("engine.files.tables.formats.matrices.MOST_UNPACKED", 10**6)
    content, cause = BAD[name]
    (path := tmp_path / name).write_bytes(content)
    assert main(["run", "delta-rule", "--data", str(path)]) == 2
    assert [cause in line for line in capsys.readouterr().err.splitlines()] == [True]
    scene = app.settle().tab.session.scene
    app.window.filing.open(path)
    assert (cause in app.settle().tab.banner.text, app.tab.session.scene) == (True, scene)


def test_two_recordings_dropped_together_come_apart_and_can_be_heard(app, tmp_path, monkeypatch):
    sources, dropped, played = voices(), QMimeData(), []
    for name, mixture in zip("ab", [[0.9, 0.6], [0.5, 1.0]] @ sources, strict=True):
        (tmp_path / f"{name}.wav").write_bytes(wav(mixture))
    dropped.setUrls([QUrl.fromLocalFile(tmp_path / f"{name}.wav") for name in "ab"])
    none = (Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier)
    app.settle().window.dropEvent(
        QDropEvent(QPointF(9, 9), Qt.DropAction.CopyAction, dropped, *none)
    )
    assert app.settle().workspace.topic_id == "source-separation"
    app.go_to(600).window.filing.ask_path = lambda *_: tmp_path / "apart.wav"
    app.at_rest().press(app.tab.data_panel.listen)
    outputs = [heard(tmp_path / f"apart-output-{n}.wav") for n in (1, 2)]
    likeness = np.abs(np.corrcoef(outputs, sources)[:2, 2:])
    assert sorted(likeness.argmax(axis=1)) == [0, 1]
    assert likeness.max(axis=1).min() > 0.999
    monkeypatch.setattr(
        "gui.files.exporting.QDesktopServices.openUrl",
        lambda url: not played.append(url.fileName()),
    )
    app.press(app.tab.banner.action).press(app.tab.banner.action)
    assert played == ["apart-output-1.wav", "apart-output-2.wav"]
    app.press(app.tab.data_panel.listen)
    assert (tmp_path / "apart-2-output-1.wav").exists()


def test_a_stereo_recording_is_a_pair_of_mixtures_and_a_mono_one_a_series(app, tmp_path):
    for levels, topic_id in ((voices().T, "source-separation"), (voices()[0], "filtering")):
        (path := tmp_path / "a.wav").write_bytes(wav(levels))
        app.open("shattering").window.filing.open(path)
        assert (app.settle().workspace.topic_id, len(app.state.data)) == (topic_id, 20_000)
    assert app.restart().state.data.rate == RATE


def test_a_verdict_on_some_columns_names_them_and_earns_nothing(app, tmp_path, capsys):
    for columns, more, met in ((2, "", 1), (3, " (x and y only, 2 of 3 columns)", 0)):
        rows = ["x,y,z", "0,0,0.5", "1,0,0", "0,1,0.25"]
        (path := tmp_path / "a.csv").write_text(
            "\n".join(",".join(r.split(",")[:columns]) for r in rows)
        )
        app.open("shattering").window.filing.open(path)
        assert app.settle().headline.endswith(f"these 3 points{more}")
        assert len(app.tab.session.frame.met) == met
    assert app.restart().headline.endswith(more)
    main(["run", "shattering", "--data", str(path)])
    assert capsys.readouterr().out.splitlines()[0] == app.headline
    assert "columns" not in app.tool("clear").click("points", (0.5, 0.5)).headline
