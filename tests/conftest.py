import gc

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    max_examples=40,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture
def app(qapp, qtbot, tmp_path, monkeypatch):
    """A driver of a real window. It fails a test that leaks a thread or a widget."""
    from tests.driver import Driver, wait_until

    monkeypatch.setenv("LEARNSCOPE_HOME", str(tmp_path / "home"))
    qapp.setStyle("Fusion")
    gc.disable()  # as in the program: a collection on the worker thread can deadlock
    before = len(qapp.allWidgets())
    yield (driver := Driver.started("competitive"))
    driver.quit()
    wait_until(lambda: len(qapp.allWidgets()) <= before, 5)
    gc.collect(1)
    gc.enable()
