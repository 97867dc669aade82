"""What the first window does without, so that it opens quickly."""

import subprocess
import sys
from pathlib import Path

_OPENING = """
import sys
from tests.driver import own_window
with own_window():
    print(*sys.modules)
"""


def test_the_first_window_loads_no_library_that_it_does_not_use():
    printed = subprocess.check_output(
        [sys.executable, "-c", _OPENING], cwd=Path(__file__).parents[3]
    )
    loaded = set(printed.decode().split())
    assert "gui.topics.shattering" in loaded
    assert not loaded & {"numpy.random", "scipy", "PIL", "pypdfium2", "ziamath", "contourpy"}
