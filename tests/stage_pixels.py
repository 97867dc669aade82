"""The colours that the real window has painted."""


def colour_at(app, pixel):
    return app.tab.stage.viewport().grab().toImage().pixelColor(pixel)


def drawn_in(app, colour, pixel):
    """Whether a pixel has exactly that colour of the theme."""
    return colour_at(app, pixel).name() == app.tab.stage.theme.hex(colour)


def sign_at(app, pixel):
    """Of a heat map's value: 1 where it is blue, −1 where it is orange, and 0 on paper."""
    colour = colour_at(app, pixel)
    return (colour.blue() > colour.red()) - (colour.blue() < colour.red())
