"""The first picture: one line through the points, beside every dichotomy that lines make."""

import math

import numpy as np

from engine.core.language import _
from engine.topics.growth_function.run import EXAMPLE_LINE, State
from gui.canvas.box import Box
from gui.canvas.plot import Plot
from gui.canvas.view import View


def draw_example_line(plot: Plot) -> None:
    crossing, lean = EXAMPLE_LINE
    ys = np.array(plot.y.span)
    xs = crossing + lean * ys
    for edge, colour, name in ((plot.x.low, "positive", "+1"), (plot.x.high, "negative", "−1")):
        plot.area(np.column_stack([[*xs, edge, edge], [*ys, *ys[::-1]]]), colour, alpha=0.1)
        plot.text(name, ((edge + crossing) / 2, 0.6), colour, size="large", bold=True)
    plot.curve(xs, ys, "ink")


def draw_dichotomies(view: View[State], state: State, box: Box) -> None:
    labellings = state.labellings
    title = _("All {n} ways, called dichotomies").format(n=len(labellings))
    board = view.board("dichotomies", box, title=_("Dichotomies") if view.hidden else title)
    if view.hidden:
        board.caption("?", board.box, "muted", size="headline", bold=True)
        return
    columns = 2 if len(labellings) <= 12 else 4
    tiles = board.box.padded(4).grid(math.ceil(len(labellings) / columns), columns, gap=6)
    tiles = tiles[: len(labellings)]
    for tile, labelling in zip(tiles, labellings, strict=True):
        shown = np.array_equal(labelling, state.left_of_example)
        edge, width = ("ink", 3) if shown else ("edge", 1)
        board.rect(tile.x, tile.y, edge=edge, width=width, radius=5)
    reach = np.array([0.45 * tiles[0].width, -0.4 * tiles[0].height])
    spots = np.array([tile.centre for tile in tiles])[:, None] + state.points * reach
    size = round(min(tiles[0].width / 11, tiles[0].height / 2))
    board.classes(spots.reshape(-1, 2), ~labellings.ravel(), size=size)
