"""Histograms for a fixed coin and the best-looking one, this round's coins, and the bound."""

import math
from functools import partial

import numpy as np

from engine.core.edits import SetParam
from engine.core.language import _, ngettext
from engine.core.text import num
from engine.topics.hoeffding.run import LINES, State, reach
from gui.canvas.box import Box
from gui.canvas.marks import Side
from gui.canvas.panes import across, down
from gui.canvas.plot import Pointer
from gui.canvas.traces import steady
from gui.canvas.view import Tool, View
from gui.topics.hoeffding.opening import MOST_FLIPS, draw_one_coin, share_ticks
from gui.topics.hoeffding.two_lines import draw_two_lines

_FIXED, _PICKED = "blue", "orange"
_LETTERED = 36  # a coin this large shows its ν
_ROOMY = 44  # and this large, a third decimal of it
_LARGE = 90  # and this large, in large type
_NAMES = 42  # the height of the two lines of words above the histograms
_MANY_FLIPS = 10_000  # from here on a title gives shares, as counts would be too long


def _key(state: State, fixed: str, picked: str, gap: int) -> str:
    """Words for coin 1 in its colour, and for the picked coin if there are several to pick from."""
    key = [f"[[{_FIXED}|{fixed}]]", f"[[{_PICKED}|{picked}]]"]
    return (" " * gap).join(key[: state.params.coins])


def _round_title(state: State) -> str:
    flips, first, fewest = state.params.flips, int(state.heads[0]), int(state.heads.min())
    if flips >= _MANY_FLIPS:
        fixed = _("Coin 1: ν = {share:.5f}").format(share=first / flips)
        least = f"{fewest / flips:.5f}"
    else:
        fixed = ngettext("Coin 1: {n:,} head", "Coin 1: {n:,} heads", first).format(n=first)
        least = f"{fewest:,}"
    return _key(state, fixed, _("fewest: {heads}").format(heads=least), gap=2)


def _name_of_least(state: State) -> str:
    said = _("mean {mean}\nexact {exact}")
    return said.format(mean=state.least_share, exact=num(state.exact_least_share, 5))


class HoeffdingView(View[State]):
    def tools(self, state: State) -> list[Tool]:
        if state.line_coins:
            label, help = _("Coins"), _("Go back to independent coins.")
        else:
            label, help = _("Two lines"), _("Test two lines on one sample of 100 points.")
        params = {"experiment": "coins"} if state.line_coins else LINES
        switch = partial(self.hand.edit, *map(SetParam, params, params.values()))
        return [
            Tool(
                "thousand",
                _("1,000 rounds"),
                _("Repeat the experiment a thousand times."),
                partial(self.hand.go_to, state.step + 1000),
            ),
            Tool("experiment", label, help, switch),
        ]

    def draw(self, state: State) -> None:
        if state.line_coins:
            draw_two_lines(self, state)
            return
        boxes = self.arrange(
            across("experiment", down("events", "tolerance", shares=(1, 1.15)), shares=(3, 2))
        )
        few = not state.rounds and state.params.flips <= MOST_FLIPS
        if (box := boxes.get("experiment")) and few:
            draw_one_coin(self, state, box, self._set_epsilon)
        elif box:
            self._draw_histograms(state, box)
        if box := boxes.get("events"):
            self._draw_round(state, box)
        if box := boxes.get("tolerance"):
            self._draw_chances(state, box)

    def _draw_histograms(self, state: State, box: Box) -> None:
        params, exact = state.params, state.exact_bars
        bias, epsilon = params.bias, params.epsilon
        width = (state.edges[1] - state.edges[0]) / params.flips
        centres = (state.edges[:-1] + state.edges[1:] - 1) / (2 * params.flips)
        far = min(max(reach(params), 1.15 * epsilon), 3 * reach(params))  # bars stay in sight
        if not state.rounds:  # what the best of many coins does is the question
            exact = exact[:1]
        top = 1.0 if self.hidden else min(1, 1.15 * exact.max())
        highest = 1.45 * top
        key = (
            _("Bars: measured · ◆ exact chance") if state.rounds else _("Blue bars: exact chances")
        )
        plot = self.plot(
            "histograms",
            box,
            (max(0, bias - far) - 0.6 * width, min(1, bias + far) + 0.6 * width),
            (0, highest),
            title=_key(state, _("■ Coin 1 (testing)"), _("■ Fewest heads (training)"), gap=3)
            if state.rounds
            else _("What to expect from one coin"),
            xlabel=_("fraction of heads ν (in-sample error E_{in})"),
            ylabel=_("fraction of rounds"),
            yticks=share_ticks(highest),
            note="" if self.hidden else key,
            hint=_("drag sideways to set ε"),
        )
        # The shade starts between two counts, so that a bar exactly ε away stands outside it.
        fewest, most = state.coin.good(epsilon)
        under_names = plot.pointer_at((plot.box.left, plot.box.top + _NAMES)).y
        for shade in ((-2, (fewest - 0.5) / params.flips), ((most + 0.5) / params.flips, 3)):
            plot.rect(shade, (0, under_names), "impossible", alpha=0.12)
        for x, colour in (
            (bias - epsilon, "impossible"),
            (bias, "muted"),
            (bias + epsilon, "impossible"),
        ):
            plot.curve([x, x], [0, under_names], colour, width=2, dashed=True)
        truth = _("true chance\nμ = E_{out}")
        plot.text(truth, (bias, plot.y.high), "muted", side="below", gap=2, bold=True)
        with self.answer():
            # Both stand on their true value, the narrow in front, so neither seems past a line.
            for row, colour in enumerate((_FIXED, _PICKED)[: min(len(exact), params.coins)]):
                at, thickness = centres, 0.88 * width / (1 + row)
                if not state.rounds:
                    plot.bars(at, exact[row], thickness, colour, alpha=0.35)
                    continue
                with self.pinnable():
                    plot.bars(at, state.bars[row] / state.rounds, thickness, colour)
                marks = np.column_stack([at, exact[row]])[exact[row] > top / 500]
                plot.dots(marks, colour, shape="d", size=10 if len(at) < 25 else 7, edge="ink")
            peaks = np.column_stack([centres[exact.argmax(axis=1)], exact.max(axis=1)])
            if state.rounds:
                plot.text(_("coin 1"), peaks[0], _FIXED, side="above", gap=9, bold=True)
            if state.rounds and params.coins > 1:
                x, y = peaks[1].tolist()
                side: Side = "right" if x < bias - epsilon else "above"  # clear of the dashes
                at_least = (max(x, bias - epsilon), y)
                plot.text(_name_of_least(state), at_least, _PICKED, side=side, gap=9, bold=True)
        plot.on_drag(lambda pointer: self._set_epsilon(abs(pointer.x - bias)), name="epsilon")
        for name, edge in (
            (_("bad event\n< μ − ε"), bias - epsilon),
            (_("bad event\n> μ + ε"), bias + epsilon),
        ):
            if plot.x.low < edge < plot.x.high:
                end = plot.x.low if edge < bias else plot.x.high
                plot.text(name, (end, plot.y.high), "impossible", side="below", gap=2, bold=True)

    def _draw_round(self, state: State, box: Box) -> None:
        params, heads = state.params, state.heads
        title = ngettext("{n:,} coin", "{n:,} coins, one dot each", params.coins).format(
            n=params.coins
        )
        if state.step and not self.hidden:
            title = _round_title(state)
        note, hint = _("[[impossible|✖ marks a bad event]]"), _("click to flip")
        if params.coins > len(heads):
            said = _("[[impossible|✖ bad event]] · shown: the 2 extremes and {others:,} more")
            note, hint = said.format(others=len(heads) - 2), ""
        board = self.board("round", box, title=title, note=note, hint=hint)
        room = board.box.padded(4)
        rows = max(1, round(math.sqrt(len(heads) * room.height / room.width)))
        columns = math.ceil(len(heads) / rows)
        grid = room.fitted(columns, rows)
        cell, (row, column) = grid.width / columns, np.divmod(np.arange(len(heads)), columns)
        spots = np.column_stack([grid.left + (column + 0.5) * cell, grid.top + (row + 0.5) * cell])
        size = round(min(0.85 * cell, 130))
        board.dots(spots, "rule" if size >= _LETTERED else "edge", size=size, alpha=0.75)
        board.on_click(
            lambda pointer: self.hand.go_to(state.step + 1), name="flip", tip=_("Flip one round")
        )
        if not state.step:
            return
        with self.answer():
            strayed = spots[state.coin.is_bad(heads, params.epsilon)]
            if size >= _LETTERED:
                board.dots(strayed, "impossible", shape="x", size=size, alpha=0.35)
                decimals = 3 if params.flips > 100 and size >= _ROOMY else 2
                for spot, number in zip(spots, heads.tolist(), strict=True):
                    share = f"{number / params.flips:.{decimals}f}".removeprefix("0")
                    board.text(share, spot, size="large" if size >= _LARGE else "small")
            else:
                cross = max(size, 17 if len(strayed) <= 30 else 9)
                board.dots(strayed, "impossible", shape="x", size=cross)
            board.rings(spots[0], _FIXED, size=max(size + 2, 15))
            if params.coins > 1:
                board.rings(spots[heads.argmin()], _PICKED, size=max(size + 8, 21))

    def _draw_chances(self, state: State, box: Box) -> None:
        params = state.params
        epsilons = np.linspace(0, min(1, 1.1 * max(reach(params), params.epsilon)), 160)
        exact, bound = state.chance_curves(epsilons)
        plot = self.plot(
            "chances",
            box,
            (0, epsilons[-1]),
            (1e-4, steady([max(20, bound[0])], log=True)[1]),
            title=_("Chance of some bad event"),
            xlabel=_("tolerance ε"),
            ylabel=_("probability"),
            log_y=True,
            yticks=[(0.001, "0.001"), (1, "1"), (1000, "1,000")],
        )
        plot.rect(plot.x.span, (1, plot.y.high), "muted", alpha=0.12)
        plot.text(
            _("above 1, the bound says nothing"),
            (plot.x.high, plot.y.high),
            "muted",
            side="below",
            gap=1,
        )
        plot.upright(params.epsilon, "impossible")
        plot.on_drag(self._drag_epsilon, name="epsilon")
        with self.answer():
            plot.curve(epsilons, bound, "good")
            plot.text(_("bound"), (epsilons[20], bound[20]), "good", side="above", gap=6, bold=True)
            with self.pinnable():
                plot.curve(epsilons, np.maximum(exact, 1e-6), "theory")
            plot.text(_("exact"), (epsilons[10], exact[10]), side="below", gap=4, bold=True)
            if state.bad:
                value, error = state.bad_frequency
                at = (params.epsilon, value)
                plot.segments((at[0], value - error), (at[0], value + error), "impossible")
                plot.dots(at, "impossible")
                plot.text(_("measured"), at, "impossible", side="below", bold=True)

    def _drag_epsilon(self, pointer: Pointer) -> None:
        self._set_epsilon(pointer.x)

    def _set_epsilon(self, epsilon: float) -> None:
        self.hand.edit(SetParam("epsilon", min(max(float(f"{epsilon:.2g}"), 0.001), 1)))


VIEW = HoeffdingView
