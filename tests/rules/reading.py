"""What a student can read off the strip and see in the pictures, for tests of a step's phases."""

import re

import numpy as np

from engine.text import unmarked
from tests.arithmetic import equations

_NUMBER = re.compile(r"(?<![\w^])−?\d+(?:,\d{3})*(?:\.\d+)?(?:e−?\d+)?")


def numbers_in(markup):
    found = _NUMBER.findall(unmarked(markup))
    return [float(each.replace("−", "-").replace(",", "")) for each in found]


def sums_in(formula):
    """Whether each sum that the strip works out is right."""
    return [each.holds for each in equations(*formula)]


def shows(app, plot, at, colour):
    """Whether a plot has that colour of the theme within a pixel of a point."""
    stage, spot = app.at_rest().tab.stage, app.spot(plot, at)
    image, wanted = stage.viewport().grab().toImage(), stage.theme.colour(colour).getRgb()
    near = [
        image.pixelColor(spot.x() + dx, spot.y() + dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1)
    ]
    return any(np.allclose(each.getRgb(), wanted, atol=20) for each in near)
