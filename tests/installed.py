"""Checks an installed program from outside the clone: python tests/installed.py PROGRAM…"""

import json
import os
import subprocess
import sys
import tempfile
import time
from base64 import b64encode
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
from PIL import Image
from scipy.io import savemat, wavfile


def check_handouts(run, folder):
    """A formula, a picture and a slide each need a library and its files."""
    Image.new("RGB", (9, 9)).save(folder / "p.jpg")
    files = [
        {"name": name, "content": b64encode((folder / name).read_bytes()).decode()}
        for name in ("p.jpg", "a.pdf")
    ]
    pages = [{"title": "$x^2$", "picture": 0}, {"title": "", "slide": [1, 0]}]
    lesson = {"format": "learnscope lesson", "version": 3, "title": "", "pages": pages}
    (folder / "a.lesson").write_text(json.dumps(lesson | {"attachments": files}))
    for name in ("h.pdf", "h.html"):
        run("export", "a.lesson", name, quietly=True)
    run("run", "perceptron", "--steps", "2", "--image", "a.gif")
    assert Image.open(folder / "a.gif").n_frames == 3


def check(program, folder):
    environment = {
        name: value for name, value in os.environ.items() if not name.startswith("PYTHON")
    }
    environment |= {"LEARNSCOPE_HOME": str(folder / "home")}
    if sys.platform == "linux":
        environment |= {"PATH": "", "QT_QPA_PLATFORM": "offscreen"}

    def run(*arguments, quietly=False):
        done = subprocess.run(
            [program, *arguments], cwd=folder, env=environment, capture_output=True
        )
        assert done.returncode == 0, (arguments, done.stderr.decode(errors="replace"))
        assert not (quietly and done.stderr), done.stderr
        return done.stdout

    def draw(topic):
        run("run", topic["id"], "--steps", "3", "--image", f"{topic['id']}.svg")
        assert b"<text" in (folder / f"{topic['id']}.svg").read_bytes()

    rules = Path(program).resolve().parents[1].rglob("engine/topics/*/rule.py")
    assert run("--version").startswith(b"learnscope ")
    topics = json.loads(run("list", "--json"))
    assert len(list(rules)) >= len(topics), "F1 needs each rule's source"
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        list(pool.map(draw, topics))
    (folder / "d.csv").write_text("x;y\n0;0\n1,5;0\n0;1\n", "utf-16")
    counted = json.loads(run("run", "shattering", "--data", "d.csv", "--json", "--image", "a.pdf"))
    assert counted["readouts"]["dichotomies"] == 8

    typed = json.loads(
        run("run", "shattering", "--example", "parabolas", "--json", "--image", "b.png")
    )
    assert typed["readouts"]["dichotomies"] == 15

    check_handouts(run, folder)
    savemat(folder / "d.mat", {"X": np.eye(3)[:, :2]})
    assert json.loads(run("run", "shattering", "--data", "d.mat", "--json"))["data"]["rows"] == 3
    wavfile.write(folder / "d.wav", 8000, np.sin(np.arange(500.0)))
    run("run", "filtering", "--data", "d.wav", "--wav", "heard.wav")
    assert wavfile.read(folder / "heard-smoothing.wav")[1].shape == (500,)

    with subprocess.Popen([program], cwd=folder, env=environment) as window:
        deadline = time.monotonic() + 60
        while (
            window.poll() is None
            and time.monotonic() < deadline
            and not list(folder.glob("home/autosave/*/*.scene"))
        ):
            time.sleep(0.2)
        window.kill()
    assert list(folder.glob("home/autosave/*/shattering.scene")), "the window did not open"
    assert not (folder / "home" / "errors.log").exists()
    print(f"{Path(program).name}: opened {len(topics)} topics, a table and the window")


if __name__ == "__main__":
    for each in sys.argv[1:]:
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
            check(Path(each).absolute(), Path(scratch))
