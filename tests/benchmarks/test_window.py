"""The window, by the clock. Run under a display (QT_QPA_PLATFORM=xcb) of 1920 × 1080 or more.

For the densest screens, give the display 3840 × 2160 and set QT_SCALE_FACTOR=2. OLD_RELEASE names a
checkout of release 0.1.1, to compare the cost of playing with.
"""

import json
import math
import os
import subprocess
import sys
import time
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
import pytest
from PySide6.QtCore import QEvent, QEventLoop, QPoint, Qt, QTimer
from PySide6.QtWidgets import QApplication

from engine import catalog
from engine.core.edits import SetRow
from engine.core.points import make_data
from engine.files.documents import encode, open_shipped
from engine.hypotheses.sets import SETS
from engine.scenes.lesson import SHIPPED
from engine.scenes.scene import open_example, with_data
from gui.window.application import collect_on_this_thread
from tests.driver import wait_until
from tests.engine.topics.shattering.scenes import on

TOPICS = pytest.mark.parametrize("topic_id", catalog.ENTRIES)
ROOT = Path(__file__).parents[2]


@pytest.fixture(autouse=True)
def as_in_the_program():
    sys.setswitchinterval(0.001)


def spin(seconds, until=None):
    loop = QEventLoop()
    timer = QTimer(loop, singleShot=True)
    timer.timeout.connect(loop.quit)
    timer.start(int(1000 * seconds))
    if until:
        until.connect(loop.quit)
    loop.exec()
    if until:
        until.disconnect(loop.quit)


def until_repainted(app, act):
    """Milliseconds from an action until the picture that follows from it has been painted."""
    began = time.perf_counter()
    act()
    while True:
        spin(2, app.tab.stage.painted)
        if not (app.tab.session.behind or app.tab.session.busy or app.tab.stage.queries.pending):
            return 1000 * (time.perf_counter() - began)


def click_time(app):
    times, scale = [], app.workspace.theme.scale
    boxes = [target.box for item in app.tab.stage.in_use for target in item.plot.targets]
    box = max(boxes, key=lambda box: box.width * box.height)
    for across, down in np.random.default_rng(0).uniform(0.1, 0.9, (9, 2)):
        pixel = QPoint(*(round(scale * each) for each in box.at(across, down)))

        def click(pixel=pixel):
            app.mouse(QEvent.Type.MouseButtonPress, pixel)
            app.mouse(QEvent.Type.MouseButtonRelease, pixel)

        times.append(until_repainted(app, click))
        app.tab.session.undo()
        app.settle()
    return np.median(times)


def flat_out(app, seconds=1.5):
    """Frames a second, and the 95th percentile of the wait for the event loop, in milliseconds."""
    player, frames, ticks = app.tab.player, [], []
    probe = QTimer(interval=1, timerType=Qt.TimerType.PreciseTimer)
    probe.timeout.connect(lambda: ticks.append(time.perf_counter()))

    def count():
        frames.append(time.perf_counter())

    def again():
        if not player.playing and probe.isActive():
            player.play()

    player.chosen_speed = math.inf
    player.play()
    spin(0.3)
    app.tab.session.shown.connect(count)
    probe.timeout.connect(again)
    probe.start()
    spin(seconds)
    probe.stop()
    app.tab.session.shown.disconnect(count)
    player.pause()
    gaps = np.diff(ticks)
    arrivals = np.linspace(ticks[0], ticks[-1], 2000, endpoint=False)
    waits = np.array(ticks)[np.searchsorted(ticks, arrivals, "right")] - arrivals
    return len(frames) / gaps.sum(), 1000 * np.percentile(waits, 95)


def test_a_bare_plot(qapp, report):
    import pyqtgraph as pg

    plot, rng, times = pg.PlotWidget(), np.random.default_rng(0), []
    plot.resize(1280, 720)
    plot.show()
    plot.setRange(xRange=(-4, 4), yRange=(-4, 4))
    points = plot.plot(pen=None, symbol="o")
    spin(0.3)
    for _ in range(21):
        began = time.perf_counter()
        points.setData(*rng.normal(size=(2, 2000)))
        qapp.processEvents()
        qapp.processEvents()
        times.append(1000 * (time.perf_counter() - began))
    report("redrawing a bare pyqtgraph plot of 2,000 points", f"{np.median(times):.1f} ms")
    plot.deleteLater()


@TOPICS
def test_each_topic(app, report, topic_id):
    app.open("puzzle" if topic_id == "competitive" else "competitive")
    opening = until_repainted(app, lambda: app.workspace.show_topic(topic_id))
    click, usual = click_time(app.settle()), app.tab.session.topic.usual_steps(app.state.setup)
    app.go_to(usual)
    steps = np.random.default_rng(0).integers(max(1, app.state.step), size=9).tolist()
    scrub = np.median([until_repainted(app, lambda n=n: app.tab.player.go_to(n)) for n in steps])
    rate, wait = flat_out(app.go_to(0).look(1920, 1080, presenting=True))
    figures = f"open {opening:.0f} ms; click {click:.1f} ms; scrub {scrub:.1f} ms"
    report(topic_id, f"{figures}; {rate:.0f} frames/s; input waits {wait:.1f} ms")


@TOPICS
def test_a_dense_screen(app, report, topic_id):
    if app.window.devicePixelRatioF() != 2:
        pytest.skip("it needs QT_SCALE_FACTOR=2 and a display of 3840 × 2160")
    rate, wait = flat_out(app.open(topic_id).look(1920, 1080, presenting=True))
    figures = f"{rate:.0f} frames/s; input waits {wait:.1f} ms"
    report(f"{topic_id} at 3840 × 2160", figures, "60 frames/s; 16.7 ms")


def cost_of_playing(checkout, topic_id):
    script = [sys.executable, Path(__file__).with_name("playing.py"), topic_id]
    return json.loads(subprocess.check_output(script, cwd=checkout))


@TOPICS
def test_processor_time_at_the_topic_s_own_pace(report, topic_id):
    ours = cost_of_playing(ROOT, topic_id)
    figure = f"{1000 * ours['frame']:.1f} ms a frame"
    if older := os.environ.get("OLD_RELEASE"):
        figure += f", {ours['frame'] / cost_of_playing(older, topic_id)['frame']:.2f}× 0.1.1"
    report(f"playing {topic_id}", f"{figure}; paused, {ours['paused']:.1%} of a core", "0.5×; 0%")


@TOPICS
def test_large_inputs(app, report, tmp_path, topic_id):
    table = catalog.load(topic_id).table or pytest.skip("it takes no table")
    figures = []
    for rows in sorted({min(rows, table.most_rows) for rows in (2000, 20_000, 200_000)}):
        rng, labels = np.random.default_rng(rows), np.arange(rows) % 2
        values = rng.normal(size=(rows, len(table.roles))) + labels[:, None]
        data = make_data(
            values.round(4), labels if table.label == "required" else None, columns=table.roles
        )
        scene = with_data(open_example(topic_id), data)
        app.open(topic_id)
        shown = until_repainted(app, lambda scene=scene: app.workspace.show_scene(scene))
        app.settle().window.saving.export("scene", tmp_path / "a.scene")
        rate, _ = flat_out(app, 1)
        app.settle()
        saving = time.perf_counter()
        app.window.saving.export("picture", tmp_path / "a.png")
        app.settle()
        exported = 1000 * (time.perf_counter() - saving)
        figures.append(
            f"{rows:,}: shown {shown:.0f} ms, {rate:.0f} frames/s, PNG {exported:.0f} ms"
        )
    report(f"{topic_id}, by rows", "; ".join(figures))


@pytest.mark.parametrize(
    ("name", "columns"),
    [(name, 2) for name in SETS] + [(n, d) for n in ("planes", "boxes", "balls") for d in (3, 10)],
)
def test_dragging_a_point(app, report, name, columns):
    """From the edit that a drag makes until the count and all the tiles in view are repainted."""
    rng, figures = np.random.default_rng(0), []
    for points in (5, 10):  # five have the most tiles
        values = rng.uniform(-1, 1, (points, columns)).round(3)
        app.workspace.show_scene(on(values, name, np.arange(points) < 2, gallery="possible"))
        session, times = app.settle().tab.session, []
        for move in rng.uniform(-0.1, 0.1, (15, columns)):
            edit = SetRow(0, (values[0] + move).round(3).tolist())
            times.append(until_repainted(app, partial(session.edit, edit)))
        figures.append(f"{np.median(times):.1f}")
    report(
        f"a drag with {name}, d = {columns}, N = 5 and 10", "; ".join(figures) + " ms", "16.7 ms"
    )


def until_turned(app, act):
    """Milliseconds from an action until the page that follows from it has been painted."""
    began, view = time.perf_counter(), app.window.teaching.talk.backstage.view
    before = view.picture
    act()
    if not app.workspace.covered:
        return 1000 * (time.perf_counter() - began) + until_repainted(app, lambda: None)
    while view.picture is before:
        QApplication.processEvents()
    QApplication.processEvents()
    return 1000 * (time.perf_counter() - began)


def turning(app):
    talk, times = app.window.teaching.talk, {"scene": [], "text": [], "slide": []}
    for number, page in list(enumerate(talk.lesson.pages))[1:40]:
        app.settle()
        while talk.next_beat.page < number:
            talk.forward()
        app.tab.player.pause()
        spin(0.4)  # the class reads
        app.settle()
        kind = "scene" if page.scene else "slide" if page.slide else "text"
        times[kind].append(until_turned(app, talk.forward))
    said = (
        f"{kind} {np.median(ms):.0f} ms, at worst {max(ms):.0f}" for kind, ms in times.items() if ms
    )
    return "; ".join(said)


@pytest.mark.parametrize("name", SHIPPED)
def test_turning_a_lesson_s_pages(app, report, name):
    app.look(1920, 1080, presenting=True).window.filing.give(name)
    report(f"the next page of {name}", turning(app), "33 ms")


def test_a_pdf_of_a_hundred_pages(app, report, tmp_path):
    """It is a handout of our own, since that has text, formulas and pictures."""
    lesson = open_shipped("learning-processes")
    (tmp_path / "a.lesson").write_bytes(encode(replace(lesson, pages=(lesson.pages * 9)[:100])))
    began, path = time.perf_counter(), tmp_path / "slides.pdf"
    subprocess.run(
        [sys.executable, "main.py", "export", tmp_path / "a.lesson", path], cwd=ROOT, check=True
    )
    report("`export` of 100 pages as PDF", f"{time.perf_counter() - began:.1f} s")
    app.look(1920, 1080)
    began = time.perf_counter()
    app.window.filing.open(path)
    wait_until(lambda: app.window.teaching.editing and app.window.overlay.content.preview.picture)
    report(
        "a PDF of 100 pages, until its first is shown",
        f"{time.perf_counter() - began:.2f} s",
        "1 s",
    )
    app.window.overlay.dismiss()
    app.look(1920, 1080, presenting=True).window.teaching.give(app.window.teaching.lesson)
    report("the next page of that PDF", turning(app), "33 ms")


def test_autosaving_a_large_table(app, report):
    data = make_data(np.random.default_rng(0).normal(size=(200_000, 2)))
    app.workspace.show_scene(with_data(open_example("competitive"), data))
    ticks = [app.settle() and time.perf_counter()]
    app.window.autosave.save()
    while not app.window.autosave.worker.idle:
        spin(0.001)
        ticks.append(time.perf_counter())
    report("longest wait while 200,000 rows are autosaved", f"{1000 * np.diff(ticks).max():.1f} ms")


_OURS = """
import gc
gc.disable()
import main, gui.canvas.stage
paint = gui.canvas.stage.Stage.paintEvent
def painted(stage, event):
    paint(stage, event)
    if stage.frame:
        os._exit(0)
gui.canvas.stage.Stage.paintEvent = painted
main.main([])
"""
_BARE = """
import pyqtgraph as pg
class Plot(pg.PlotWidget):
    def paintEvent(self, event):
        super().paintEvent(event)
        os._exit(0)
application = pg.mkQApp()
plot = Plot()
plot.resize(1280, 720)
plot.plot([1, 3, 2])
plot.show()
application.exec()
"""


def test_launch(report, tmp_path):
    times = {_OURS: [], _BARE: []}
    for start in [*times] * 15:
        environment = os.environ | {"LEARNSCOPE_HOME": str(tmp_path)}
        began = time.perf_counter()
        subprocess.run(
            [sys.executable, "-c", "import os" + start], cwd=ROOT, env=environment, check=True
        )
        times[start].append(time.perf_counter() - began)
    ours, bare = min(times[_OURS]), min(times[_BARE])
    report(
        "launch to first picture",
        f"{ours:.2f} s, {ours / bare:.2f}× a bare pyqtgraph window",
        "1.25×",
    )


@pytest.mark.timeout(1000)
@pytest.mark.skipif("LONG" not in os.environ, reason="it takes ten minutes; set LONG=1")
def test_memory(app, report):
    import psutil

    if "sklearn" in sys.modules:
        pytest.skip("the peers' imports would be counted; run this file alone")
    collect_on_this_thread(app.window)
    sizes = []
    for _ in range(10):
        for topic_id in catalog.ENTRIES:
            flat_out(app.open(topic_id), 60 / len(catalog.ENTRIES) - 0.3)
        sizes.append(psutil.Process().memory_info().rss / 1e6)
    figure = f"{sizes[-1]:.0f} MB, {sizes[-1] / sizes[0] - 1:+.1%} on the first minute"
    report("memory after ten minutes of play in all tabs", figure, "under 500 MB, within 10%")
