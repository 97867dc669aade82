"""Before the first round of a few flips: each count of heads, and those that are bad events."""

from collections.abc import Callable

import numpy as np

from engine.core.language import _
from engine.core.text import honest_percent
from engine.topics.hoeffding.run import State
from gui.canvas.box import Box
from gui.canvas.view import View

MOST_FLIPS = 12  # whose counts all have room on the axis


def share_ticks(highest: float) -> list[tuple[float, str]] | None:
    """An axis may pass 1 to leave room for words, but a share cannot, so its ticks stop there."""
    return [(share, f"{share:g}") for share in (0, 0.5, 1)] if highest > 1 else None


def draw_one_coin(
    view: View[State], state: State, box: Box, set_epsilon: Callable[[float], None]
) -> None:
    params, coin = state.params, state.coin
    heads = np.arange(params.flips + 1)
    chances = np.diff([coin.below(each) for each in range(params.flips + 2)])
    shares, width = heads / params.flips, 1 / params.flips
    highest = 1.3 * (1 if view.hidden else chances.max())
    plot = view.plot(
        "histograms",
        box,
        (-0.16 - width / 4, 1.16 + width / 4),
        (0, highest),
        title=_("One coin: the chance of each number of heads"),
        xlabel=_("number of heads"),
        ylabel=_("chance"),
        xticks=[(each / params.flips, str(each)) for each in heads.tolist()],
        yticks=share_ticks(highest),
        hint=_("drag sideways to set ε"),
    )
    bad, (fewest, most) = coin.is_bad(heads, params.epsilon), coin.good(params.epsilon)
    tops = np.column_stack([shares, (0 if view.hidden else 1) * chances + 0.04 * plot.y.high])
    with view.answer():
        plot.bars(shares[~bad], chances[~bad], 0.88 * width, "blue", alpha=0.5)
        plot.bars(shares[bad], chances[bad], 0.88 * width, "impossible")
    plot.dots(tops[bad], "impossible", shape="x", size=17)
    for end, tail in ((0, heads < fewest), (-1, heads > most)):
        if tail.any():
            chance = "?" if view.hidden else honest_percent(chances[tail].sum())
            said = _("bad event:\n{chance}").format(chance=chance)
            plot.text(said, tops[end], "impossible", side="above", gap=14, bold=True)
    plot.on_drag(lambda pointer: set_epsilon(abs(pointer.x - params.bias)), name="epsilon")
