"""What the real window shows at a place in a plot."""

import numpy as np

from gui.theme import class_colour


def pixel(app, plot, at):
    return np.array(app.tab.stage.grab().toImage().pixelColor(app.spot(plot, at)).getRgb()[:3])


def shows(app, plot, at, colour):
    """Whether a solid mark in that colour of the theme lies there."""
    wanted = app.tab.stage.theme.colour(colour).getRgb()[:3]
    return bool(np.abs(pixel(app, plot, at) - wanted).max() < 40)


def wash(app, plot, at):
    """Which of the first two classes the background there is tinted for."""
    tints = [app.tab.stage.theme.tint(class_colour(label), 0.2).getRgb()[:3] for label in (0, 1)]
    return int(np.abs(pixel(app, plot, at) - tints).sum(axis=1).argmin())


def labels(app, plot):
    return [label.markup for label in app.plot(plot).labels]
