"""A machine's units and links, with the flip curve, the energy trace and the states visited."""

import math
from functools import partial

import numpy as np

from engine.core.arrays import Ints, Matrix
from engine.core.edits import Act, AddRows, SetParam, SetRow
from engine.core.language import _, ngettext
from engine.core.text import num, signed
from engine.maths import gibbs
from engine.topics.boltzmann import rule
from engine.topics.boltzmann.run import CHAINS, State, temperature_for
from gui.canvas.axes import round_up
from gui.canvas.box import Box, around
from gui.canvas.network import links
from gui.canvas.panes import Pane, across, down
from gui.canvas.pixels import SIGNED, Grid, titled
from gui.canvas.plot import Drag, Plot, Pointer
from gui.canvas.traces import await_play, steady
from gui.canvas.view import PlotOptions, Tool, View

_MOST_IN_A_RING = 16
_MOST_NUMBERED = 5  # units whose links carry their weights on them
_PULL = 6  # canvas units that a drag moves for a tenth of a weight
_SIGNS = (
    _("[[positive|+ weight]]: units prefer to agree"),
    _("[[negative|− weight]]: units prefer to differ"),
)
_HINTS = {
    "flip": _("Click a unit to flip it · drag a weight up or down"),
    "clamp": _("Click a unit to clamp it, or to release it"),
    "bias": _("Drag a unit up or down to set its bias"),
}


class BoltzmannView(View[State]):
    def tools(self, state: State) -> list[Tool]:
        return [
            Tool("flip", _("Flip"), _("A click flips a unit; a right-click clamps it.")),
            Tool("clamp", _("Clamp"), _("A click holds a unit fixed, or releases it.")),
            Tool("bias", _("Bias"), _("Drag a unit up or down to set its bias.")),
        ]

    def draw(self, state: State) -> None:
        states = Pane("states", "" if state.exact else _("Energies of all runs"))
        boxes = self.arrange(
            across(
                down("energy", across("flip", states, shares=(2, 3))), "network", shares=(4, 2.5)
            )
        )
        for name, draw in (
            ("network", self._draw_network),
            ("flip", self._draw_flip_curve),
            ("energy", self._draw_energy),
            ("states", self._draw_visits if state.exact else self._draw_spread),
        ):
            if box := boxes.get(name):
                draw(state, box)

    def _draw_network(self, state: State, box: Box) -> None:
        x = state.chains[:, 0]
        title = ngettext("{n} unit, +1 or −1", "{n} units, each +1 or −1", len(x))
        board = self.board(
            "machine", box, title=title.format(n=len(x)), hint=_HINTS[self.canvas.tool]
        )
        room, foot = board.box.with_foot(40, gap=2)
        key = [_("[[change|◯]] picked in this step")] * bool(state.last)
        key += [_("■ clamped")] * bool(state.clamps.any())
        both = _("Weights: [[positive|+ agree]], [[negative|− differ]]")
        lines = (both, " · ".join(key)) if key else _SIGNS
        for line, row in zip(lines, foot.rows(1, 1, gap=0), strict=True):
            board.caption(line, row)
        (self._draw_ring if len(x) <= _MOST_IN_A_RING else self._draw_grids)(board, room, state, x)

    def _draw_ring(self, board: Plot, box: Box, state: State, x: gibbs.Singles) -> None:
        units, room = len(x), box.fitted(1, 1)
        size = round(min(52, 1.2 * room.width / units))
        turn = 2 * np.pi * np.arange(units) / units
        outward = np.column_stack([np.sin(turn), -np.cos(turn)])
        places = room.centre + outward * (room.width - size - 56) / 2
        places[:, 1] += room.centre[1] - (places[:, 1].min() + places[:, 1].max()) / 2
        pairs = np.transpose(np.triu_indices(units, 1))
        first, last, weights = places[pairs[:, 0]], places[pairs[:, 1]], state.weights[*pairs.T]
        absent = weights == 0
        if units < _MOST_NUMBERED:
            board.segments(first[absent], last[absent], "edge", width=1, dashed=True)
        limit = max(1, float(np.abs(weights).max()))
        links(board, first, last, weights, limit, widest=8 if (~absent).sum() <= 20 else 3)
        board.on_press(partial(self._press_link, board, state, pairs, first, last))
        named = np.flatnonzero(~absent | (units < _MOST_NUMBERED))
        for link in named if len(named) <= 12 else ():
            (j, k), w = pairs[link].tolist(), float(weights[link])
            middle, colour = (first[link] + last[link]) / 2, SIGNED[w > 0] if w else "muted"
            if units > _MOST_NUMBERED:  # short links have no room for a label of their own
                board.text(signed(w), middle + (room.centre - middle) * 0.24, colour, bold=True)
                continue
            if units == 4 and k - j == 2:  # the diagonals of a square share their middle
                middle = (middle + first[link]) / 2 * 0.8 + middle * 0.2
            chip = around(tuple(middle), 46, 20)
            board.rect(chip.x, chip.y, "paper", edge=colour, radius=8)
            board.text(signed(w), middle, colour, bold=True)
            board.on_press(partial(self._pull, j, k, w), chip, f"link {j + 1}-{k + 1}")
        board.dots(places[state.clamps != 0], "ink", shape="s", size=size + 14)
        board.dots(places[x > 0], "positive", size=size)
        board.dots(places[x < 0], "paper", size=size, edge="negative")
        if state.last:
            board.rings(places[state.last.unit], "change", size=size + 12, width=4)
        for k, at in enumerate(places):
            colour = "paper" if x[k] > 0 else "negative"
            board.text(signed(x[k]), at, colour, bold=True, size="large" if size > 44 else "small")
            name = str(k + 1)
            if state.biases[k]:
                name = _("{unit}: bias {bias}").format(unit=k + 1, bias=signed(state.biases[k]))
            out = size / 2 + 19
            board.text(name, at + outward[k] * (out + 4 * (len(name) - 1), out), "muted")
            press = partial(self._press_unit, state, k)
            board.on_press(press, around(tuple(at), size, size), f"unit {k + 1}")

    def _draw_grids(self, board: Plot, box: Box, state: State, x: gibbs.Singles) -> None:
        left, right = box.fitted(2, 1.2).columns(1, 1)
        units = Grid(board, titled(board, left, _("Units")), len(x)).fill(x, SIGNED).frame()
        units.mark(state.clamps, "ink", "s")
        if state.last:
            board.rings(units.centres([state.last.unit]), "ink", size=round(units.cell) + 8)
        matrix = Grid(board, titled(board, right, _("Weights")), (len(x), len(x)))
        matrix.fill(state.weights, SIGNED, np.abs(state.weights).max()).frame()

        def press_unit(pointer: Pointer) -> Drag | None:
            unit = units.under(pointer.at)
            return None if unit is None else self._press_unit(state, unit, pointer)

        def press_weight(pointer: Pointer) -> Drag | None:
            j, k = sorted(divmod(matrix.under(pointer.at) or 0, len(x)))
            return self._pull(j, k, state.weights[j, k], pointer) if j != k else None

        board.on_press(press_unit, units.box, "units")
        board.on_press(press_weight, matrix.box, "weights")

    def _draw_flip_curve(self, state: State, box: Box) -> None:
        fields = np.abs(state.weights).sum(axis=1), 3 * np.linalg.norm(state.weights, axis=1)
        usual = 2.1 * float((np.minimum(*fields) + np.abs(state.biases)).max())
        reach = round_up(max(1, usual, abs(state.last.rise) if state.last else 0))
        plot = self.plot(
            "flip",
            box,
            (-reach, reach),
            (-0.06, 1.06),
            title=_("Probability of a flip"),
            hint=_("Drag to set T"),
            xlabel=_("energy change [[change|ΔE]]"),
            yticks=[(0, "0"), (0.5, "½"), (1, "1")],
        )
        rises = np.linspace(-reach, reach, 121)
        with self.pinnable():
            plot.curve(rises, rule.flip_chance(rises, state.temperature), "ink")
        if last := state.last:
            at = (last.rise, last.chance)
            plot.segments(at, (at[0], -1), "change", width=2, dashed=True)
            plot.dots(at, "change", size=16)
        plot.on_drag(self._drag_temperature, tip=_("Drag the curve to set the temperature."))

    def _draw_energy(self, state: State, box: Box) -> None:
        own, spread = self.canvas.history["energy"], self.canvas.history["spread"]
        least = state.exact.energies[state.exact.ground[0]] if state.exact else np.nan
        ends = [least * 1.25, state.energies.min(), 0.0]
        if len(own.steps):
            ends += [own.mean.min(), own.mean.max(), spread.mean.min(), spread.mean.max()]
        else:
            ends.append(state.energies[0])
        low, high = steady(ends)
        if state.exact and least < 0:  # nothing falls below it, so the axis needs no round number
            low = min(ends)
        look: PlotOptions = {
            "title": _("Energy of [[accent|this run (blue)]] and of [[muted|repeat runs (grey)]]"),
            "ylabel": _("energy E"),
            "xlabel": _("step (the energy is averaged over nearby steps)")
            if (own.weight > 1).any()
            else _("step"),
        }
        if not len(own.steps):
            look["title"] = _("Energy of the network")
        if self.hidden:
            look["yticks"] = ()
        last = round_up(max(state.step, 20 * state.params.units))
        plot = self.plot("energy", box, (-0.015 * last, 1.015 * last), (low, high), **look)
        if not len(own.steps):
            await_play(self, plot)
        with self.answer():
            if len(own.steps):
                plot.band(spread.steps, spread.mean[:, 0], spread.mean[:, 1], "muted", alpha=0.25)
            plot.level(least, "theory")
            if state.exact:
                plot.text(
                    _("lowest possible energy"),
                    (plot.x.high, least),
                    side="below",
                    gap=3,
                    bold=True,
                )
            with self.pinnable():
                plot.curve(own.steps, own.mean, "accent", width=2.5)
            plot.dots((state.finished, state.energies[0]), "accent", size=10)
            if not state.step:
                plot.text(_("start"), (0, state.energies[0]), "accent", side="right", bold=True)

    def _draw_visits(self, state: State, box: Box) -> None:
        assert state.exact
        exact, units = state.exact, state.params.units
        shown, places = exact.states[exact.lowest], np.arange(len(exact.lowest))
        sampled, theory = state.frequencies[exact.lowest], state.probabilities[exact.lowest]
        levels = exact.energies[exact.lowest]
        if units <= 3:
            signs = ["".join("−+"[each >> k & 1] for k in range(units)) for each in shown.tolist()]
            ticks = list(zip(places.tolist(), signs, strict=True))
        else:
            apart = places[:: 1 + len(places) // max(2, int(box.width // 70))].tolist()
            first = {num(levels[place], 2): place for place in reversed(apart)}
            ticks = sorted((place, level) for level, place in first.items())
        states = len(exact.states)
        if len(shown) < states:
            xlabel = ngettext(
                "lowest {shown} of {n:,} state, by energy",
                "lowest {shown} of {n:,} states, by energy",
                states,
            )
        else:
            xlabel = ngettext("{n:,} states, by energy", "{n:,} states, by energy", states)
        if state.has_visits:
            title = _("Share of [[accent|time]] in each state")
        else:
            title = _("Share of [[accent|runs]] in each state")
        highest = 1.1 * float(max(theory.max(), sampled.max()))
        notch = round_up(highest) / 5
        top = 1.0 if self.hidden else min(1.0, notch * math.ceil(highest / notch))
        plot = self.plot(
            "visits",
            box,
            (-0.7, len(shown) - 0.3),
            (0, 1.04 * top),
            title=title,
            note=_("━ Boltzmann distribution · [[change|▲]] now"),
            xlabel=xlabel.format(shown=len(shown), n=states),
            xticks=() if self.hidden else ticks,
            yticks=[(share, f"{100 * share:.3g}%") for share in (0, top / 2, top)],
        )
        with self.answer():
            with self.pinnable():
                plot.bars(places, sampled, 0.7, "accent", alpha=0.8)
            plot.segments(np.c_[places - 0.38, theory], np.c_[places + 0.38, theory], "theory")
            now = np.flatnonzero(shown == gibbs.state_numbers(state.chains[:, 0]))
            plot.dots(np.c_[now, np.full(len(now), 0.05 * top)], "change", shape="t1", size=13)

    def _draw_spread(self, state: State, box: Box) -> None:
        low, high = steady([1.05 * state.energies.min(), state.energies.max()])
        counts, edges = np.histogram(state.energies, 60, (low, high))
        plot = self.plot(
            "spread",
            box,
            (low, high),
            (0, CHAINS if self.hidden else max(CHAINS // 4, round_up(float(counts.max())))),
            title=_("Energies of the {n} runs now").format(n=CHAINS),
            xlabel=_("energy E"),
            ylabel=_("runs"),
        )
        with self.answer(), self.pinnable():
            plot.bars((edges[1:] + edges[:-1]) / 2, counts, 0.85 * (edges[1] - edges[0]))

    def _press_unit(self, state: State, unit: int, pointer: Pointer) -> Drag | None:
        if self.canvas.tool == "bias":
            return self._pull(unit, unit, state.biases[unit], pointer)
        self.hand.edit(Act("clamp" if pointer.right else self.canvas.tool, (unit,)))
        return None

    def _press_link(
        self, board: Plot, state: State, pairs: Ints, first: Matrix, last: Matrix, at: Pointer
    ) -> Drag | None:
        along = last - first
        share = ((at.at - first) * along).sum(axis=1) / (along * along).sum(axis=1)
        link = board.nearest(first + share.clip(0, 1)[:, None] * along, at)
        if link is None:
            return None
        j, k = pairs[link].tolist()
        return self._pull(j, k, state.weights[j, k], at)

    def _pull(self, j: int, k: int, weight: float, pressed: Pointer) -> Drag:
        def drag(pointer: Pointer) -> None:
            row = (j, k, round(weight + (pressed.canvas[1] - pointer.canvas[1]) / _PULL / 10, 1))
            listed = np.flatnonzero((self.hand.setup.data.values[:, :2] == (j, k)).all(axis=1))
            self.hand.edit(SetRow(int(listed[-1]), row) if len(listed) else AddRows([row]))

        return drag

    def _drag_temperature(self, pointer: Pointer) -> None:
        heat = temperature_for(pointer.x, pointer.y)
        knob = self.hand.setup.params.knobs()["temperature"]
        self.hand.edit(SetParam("temperature", min(max(float(f"{heat:.2g}"), knob.low), knob.high)))


VIEW = BoltzmannView
