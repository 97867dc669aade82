import json
import os
import subprocess
import sys
from pathlib import Path

import openpyxl
import pytest

from engine import catalog
from main import main

MAIN = str(Path(__file__).parents[3] / "main.py")


@pytest.fixture
def run(capsys):
    def run(*arguments):
        code = main([str(each) for each in arguments])
        return (code, *capsys.readouterr())

    return run


def test_list_describes_every_topic(run):
    listed = json.loads(run("list", "--json")[1])
    assert [each["id"] for each in listed] == list(catalog.ENTRIES)
    for topic in listed:
        assert set(topic) == {"id", "title", "chapter", "examples", "params", "panels"}
        for param in topic["params"].values():
            assert set(param) in ({"default", "min", "max"}, {"default", "choices"}, {"default"})
    assert "shattering: Shattering" in run("list")[1]


def test_the_same_command_prints_the_same_bytes_and_a_seed_matters(run):
    command = ("run", "competitive", "--steps", 50, "--json")
    first = run(*command)
    assert first == run(*command) != run(*command, "--seed", 1)
    assert list(json.loads(first[1])) == ["topic", "step", "stopped", "params", "readouts"]


def test_a_saved_scene_prints_what_it_showed(run, tmp_path):
    scene, table = tmp_path / "a.scene", tmp_path / "a.csv"
    first = run(
        "run",
        "competitive",
        "--set",
        "units=2",
        "--steps",
        7,
        "--json",
        "--save",
        scene,
        "--csv",
        table,
    )
    assert run("run", scene, "--json") == first
    assert len(table.read_text().splitlines()) == 9
    assert tmp_path.name not in scene.read_text()


def test_rows_left_out_are_counted_on_standard_error(run, tmp_path):
    (path := tmp_path / "d.csv").write_text("x,y,c\n0,0,a\n1,0,a\nNA,1,b\n5,5,b\n6,5,b\n")
    code, out, err = run("run", "nearest-neighbours", "--data", path, "--set", "k=1", "--json")
    assert (code, json.loads(out)["readouts"]["leave_one_out_errors"]) == (0, 0)
    notes = ["Used: x and y, with the label c.", "1 row of 5 was left out (line 4: x is missing)."]
    assert err.splitlines() == notes
    assert json.loads(out)["data"] == {
        "columns": ["x", "y"],
        "label": "c",
        "rows": 4,
        "notes": notes,
    }


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("run shatering", "Did you mean 'shattering'"),
        ("shatering", "Did you mean 'shattering'"),
        ("run competitive --set units=0", "from 1 to 10"),
        ("run competitive --set units=2.5", "whole number"),
        ("run competitive --set rate=nan", "rate must be"),
        ("run competitive --set unit=2", "no parameter 'unit'"),
        ("run competitive --set units", "NAME=VALUE"),
        ("run competitive --example x", "no example 'x'"),
        ("run competitive --seed -1", "seed must be"),
        ("run competitive --steps -1", "--steps must be"),
        ("run competitive --steps x", "invalid int"),
        ("run competitive --data missing.csv", "Cannot read missing.csv"),
        ("run competitive --data .", "Cannot read"),
        ("run competitive --columns 1,2", "Add --data"),
        ("run competitive --image a.jpg", ".png, .svg, .pdf, .gif"),
        ("run competitive --steps 0 --save no/such/folder/a.scene", "Cannot write"),
        ("run puzzle --data a.csv", "takes no data"),
        ("run missing.scene", "Cannot read"),
        ("run", "required"),
    ],
)
def test_bad_input_is_one_line_and_exit_2(run, arguments, cause):
    code, out, err = run(*arguments.split())
    assert (code, out, err.count("\n")) == (2, "", 1)
    assert cause in err


@pytest.mark.parametrize(
    "arguments",
    [
        "competitive --data mine.csv --csv mine.csv",
        "competitive --data mine.csv --save ./sub/../mine.csv",
        "competitive --data mine.csv --csv twin.csv",
        "a.scene --csv a.scene",
        "a.scene --data mine.csv --save a.scene",
        "competitive --save out.png --image out.png",
        "competitive --save out --csv out",
    ],
)
def test_no_output_goes_over_an_input_or_another_output(run, tmp_path, monkeypatch, arguments):
    monkeypatch.chdir(tmp_path)
    Path("sub").mkdir()
    Path("mine.csv").write_text("x,y\n0.5,1\n2,0.5\n4,4\n")
    Path("twin.csv").hardlink_to("mine.csv")
    run("run", "competitive", "--steps", 2, "--save", "a.scene")
    before = {path: path.read_bytes() for path in Path().glob("*.*")}
    code, out, err = run("run", *arguments.split())
    assert (code, out, "another name" in err) == (2, "", True)
    assert {path: path.read_bytes() for path in Path().iterdir() if path.is_file()} == before


def test_a_scene_can_be_saved_back_to_its_own_file(run, tmp_path):
    run("run", "competitive", "--steps", 2, "--save", scene := tmp_path / "a.scene")
    assert run("run", scene, "--steps", 9, "--save", scene)[0] == 0
    assert json.loads(run("run", scene, "--json")[1])["step"] == 9


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="it needs a device that is always full")
def test_output_to_a_full_disk_is_one_line_and_exit_2():
    with Path("/dev/full").open("w") as full:
        done = subprocess.run([sys.executable, MAIN, "list"], stdout=full, stderr=subprocess.PIPE)
    assert (done.returncode, done.stderr.count(b"\n")) == (2, 1)
    assert b"No space left" in done.stderr


@pytest.mark.parametrize("days", [1e9, -1e15])
def test_a_workbook_cell_too_large_for_a_duration_is_named(tmp_path, days):
    book = openpyxl.Workbook()
    for row in (["x", "d", "t"], [0.5, 1, 0.5], [1.5, 2, days], [2.5, 2, 0.5]):
        book.active.append(row)
    book.active["C3"].number_format = "[h]:mm:ss"
    book.save(path := tmp_path / "a.xlsx")
    done = without_screen(MAIN, "run", "delta-rule", "--data", path)
    assert (done.returncode, done.stderr.count("\n"), "Row 3 " in done.stderr) == (2, 1, True)


def without_screen(*arguments):
    screenless = {"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"}
    environment = {name: value for name, value in os.environ.items() if name not in screenless}
    return subprocess.run(
        [sys.executable, *arguments], env=environment, capture_output=True, text=True
    )


def test_run_and_list_never_import_qt():
    for command in (["list"], ["run", "shattering"]):
        done = without_screen("-X", "importtime", MAIN, *command)
        assert (done.returncode, "PySide6" in done.stderr) == (0, False)


def test_a_picture_needs_no_screen(tmp_path):
    done = without_screen(MAIN, "run", "competitive", "--steps", "9", "--image", tmp_path / "a.png")
    assert (done.returncode, done.stderr) == (0, "")
    assert (tmp_path / "a.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_the_window_says_in_one_line_that_there_is_no_display():
    done = without_screen(MAIN)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert "no display" in done.stderr
