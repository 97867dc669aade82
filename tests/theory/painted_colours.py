"""What is painted at a place in a plot of the real window."""

import numpy as np


def colour_at(app, plot, at, among):
    """Which of the theme's colours the pixel there is nearest to, be it solid or a wash."""
    theme = app.tab.stage.theme
    pixel = app.tab.stage.viewport().grab().toImage().pixelColor(app.spot(plot, at))
    ink = np.subtract(pixel.getRgb()[:3], theme.colour("paper").getRgb()[:3])
    if np.abs(ink).max() < 4:
        return "paper"

    def likeness(name):
        hue = np.subtract(theme.colour(name).getRgb()[:3], theme.colour("paper").getRgb()[:3])
        return ink @ hue / np.linalg.norm(hue)

    return max(among, key=likeness)


def labels(app, plot):
    return [label.markup for label in app.plot(plot).labels]
