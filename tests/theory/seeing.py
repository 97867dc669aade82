"""What a plot in the real window shows at a place."""

import numpy as np


def colour_at(app, plot, at):
    colour = app.tab.stage.viewport().grab().toImage().pixelColor(app.spot(plot, at))
    return np.array(colour.getRgb()[:3])


def nearest_of(app, colour, strength=1, names=("positive", "negative")):
    """Which of the theme's colours, as a wash of that strength, a pixel is most like."""
    theme = app.tab.stage.theme
    return min(names, key=lambda name: abs(theme.tint(name, strength).getRgb()[:3] - colour).sum())


def tick_values(name, ticks):
    """What a reader makes of the ticks of an axis with a name such as "x − 1,000"."""
    base = -float("".join(name.split()[-2:]).replace(",", "").replace("−", "-"))
    return [base + float(text.replace(",", "").replace("−", "-")) for _, text in ticks]
