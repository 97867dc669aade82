"""Decision regions under the stored examples, and the vote at any place."""

import numpy as np

from engine.core.edits import Act, SetParam
from engine.core.language import _
from engine.core.text import percent
from engine.maths.thinning import mixed_piles, some_rows
from engine.topics.nearest_neighbours.memory import (
    Ballot,
    ballot,
    learning_curve,
    region_map,
)
from engine.topics.nearest_neighbours.run import State
from engine.topics.nearest_neighbours.sources import Source
from gui.canvas.axes import round_up
from gui.canvas.box import Box, around
from gui.canvas.marks import dot_size
from gui.canvas.panes import Pane, across, down
from gui.canvas.plot import Plot, Pointer
from gui.canvas.points import class_key, data_plot, drawn_share, edit_points, point_tools
from gui.canvas.view import PlotOptions, Tool, View
from gui.look.theme import class_colour, class_glyph

_EXACT_AT_ONCE = 1500  # points × k, up to which every pixel is ready within a frame
_MOST_SPOKES = 50


class NearestNeighboursView(View[State]):
    def tools(self, state: State) -> list[Tool]:
        return point_tools(self, state.data, brush=True)

    def draw(self, state: State) -> None:
        source = state.examples.source
        last = Pane("vote", _("Test error against N") if source else "")
        boxes = self.arrange(
            across("points", down("errors", last, shares=(1, 1.15)), shares=(3, 2))
        )
        if box := boxes.get("points"):
            self._draw_memory(state, box)
        if box := boxes.get("errors"):
            self._draw_errors(state, box)
        if (box := boxes.get("vote")) and source:
            self._draw_curve(state, source, box)
        elif box:
            self._draw_close_up(state, box)

    def _draw_memory(self, state: State, box: Box) -> None:
        data, examples = state.data, state.examples
        ringed = len(data) and state.params.k <= _MOST_SPOKES and not self.hidden
        key = _("Rings: the voters") if ringed else ""
        plot = data_plot(
            self,
            "points",
            box,
            data,
            equal=not (state.lopsided or state.params.standardise),
            title=_("{classes}   ◇ test point x").format(classes=class_key(data))
            if len(data.classes) <= 2 and sum(map(len, data.classes)) < 16
            else class_key(data),
            note=drawn_share(state.stored or len(data)) or key,
            hint=_("click to add · drag points or ◇ · hover for a vote"),
        )
        with self.answer():
            if state.stored:
                self._draw_regions(plot, state)
        size = dot_size(len(data))
        # Before any is stored, all the examples are shown, with those that are going to vote.
        memory = state.memory._replace(stored=state.stored or len(data))
        if memory.stored < len(data):
            some = some_rows(len(data))
            waiting = some[examples.turn[some] >= state.stored]
            plot.classes(data.values[waiting], data.labels[waiting], size=min(size, 8), alpha=0.3)
        pointer = plot.pointer
        with self.answer():
            if state.stored:
                _draw_ballot(plot, state.ballot, size, _("Votes for x: {votes}"))
            else:
                _draw_ballot(plot, self.ask("voters", ballot, memory, state.probe), size, "")
            if pointer and not self.canvas.dragging and plot.nearest(state.probe, pointer) is None:
                _draw_ballot(plot, self.ask("hover", ballot, memory, pointer.at), size)
        (points, labels), drawn = examples.first(memory.stored), some_rows(memory.stored)
        plot.classes(points[drawn], labels[drawn], size=size)
        for rank, (places, classes) in enumerate(mixed_piles(points[drawn], labels[drawn])):
            plot.classes(places, classes, size=(size + 10) / (1 + rank))  # the commonest is outside
        with self.answer():
            if examples.source and state.stored:
                xs, ys = examples.source.boundary.T
                plot.curve(xs, ys, "theory", width=2, dashed=True, alpha=0.7)
                at = (xs[-len(xs) // 8], ys[-len(xs) // 8])
                plot.text(_("best boundary (Bayes)"), at, "theory", side="below", gap=4)
        edit_points(self, plot)
        plot.dots(state.probe, "paper", shape="d", size=16, edge="ink")
        if self.hidden or not state.ballot:
            plot.text("x", state.probe, side="left", gap=12, size="normal", bold=True)
        x, y = plot.place(state.probe)[0].tolist()
        grip = around((x, y), 20, 20)
        plot.on_press(lambda pointer: self._move_probe, grip, "x", _("Drag the test point."))

    def _draw_regions(self, plot: Plot, state: State) -> None:
        memory, fine = state.memory, plot.grid(1 / self.canvas.density)
        if len(state.data) * min(state.params.k, len(state.data)) <= _EXACT_AT_ONCE:
            regions = finest = self.ask("regions", region_map, memory, *fine)
        else:
            coarse = self.ask("regions", region_map, memory, *plot.grid(2.5))
            finest = self.ask("fine", region_map, memory, *fine, patient=True)
            regions = max(filter(None, (finest, coarse)), key=lambda m: m.cells.size, default=None)
        # A coarser grid has at most a quarter of the columns; a resize changes them by less.
        if finest and 3 * finest.cells.shape[1] < len(fine[0]):
            corner = (plot.x.high, plot.y.low)
            plot.text(_("regions are coarse, to save time"), corner, "muted", side="above")
        if regions:
            plot.regions(*regions)

    def _draw_errors(self, state: State, box: Box) -> None:
        errors, k = state.errors, state.params.k
        most = max(2, state.memory.charted)
        stride = max(1, int(round_up(most / 6)))
        if state.all_stored or not state.stored:
            title = _("Leave-one-out errors")
        elif state.stored < 10_000:  # there is no room for a longer number
            title = _("Leave-one-out, N = {n:,}").format(n=state.stored)
        else:
            title = _("Leave-one-out errors so far")
        options: PlotOptions = {
            "title": title,
            "xlabel": _("neighbours k (drag to set)") if self.canvas.live else _("neighbours k"),
            "xticks": [(n, str(n)) for n in sorted({1, *range(stride, most + 1, stride)})],
        }
        if self.hidden or not state.stored:
            options["yticks"] = ()
        top = round_up(max(5, 1.2 * errors.max(initial=0)))
        plot = self.plot("errors", box, (1 - most / 30, most * 1.03), (0, top), **options)
        plot.on_drag(self._set_k, name="k")
        if not state.stored:
            said = _("Play will count the wrong\nvotes for each k") if self.canvas.live else ""
            plot.caption(said, plot.box, "muted", size="normal")
            return
        plot.upright(k, "change")
        with self.answer():
            with self.pinnable():
                plot.curve(np.arange(len(errors)) + 1, errors)
            if (now := state.leave_one_out_errors) is not None:
                at = (k, now)
                plot.dots(at, "change")
                plot.text(f"{now:,}", at, "change", side="above", gap=7, bold=True)

    def _draw_curve(self, state: State, source: Source, box: Box) -> None:
        limits, (sizes, errors) = source.limits, np.zeros((2, 0))
        fresh = self.ask("curve", learning_curve, state.examples, state.params.k, patient=True)
        # The last curve stands in, faintly, while an edit is worked out.
        if (curve := self.canvas.last_answer("curve")) is not None:
            sizes, errors = curve
        worst = np.nanmax([0, state.test_error, *errors])
        top = 0.6 if self.hidden else max(0.6, 1.05 * worst)
        plot = self.plot(
            "test",
            box,
            (1, 1.15 * max(100, len(state.data))),
            (0, top),
            title=_("Test error against N"),
            xlabel=_("examples stored"),
            note=_("The bound is for k = 1 and large N"),
            log_x=True,
            yticks=[(share, percent(share, 0)) for share in (0, 0.25, 0.5)],
        )
        with self.answer():
            plot.level(limits.bayes, "good")
            plot.level(limits.cover_hart, "theory")
            bayes = _("Bayes {error}").format(error=percent(limits.bayes))
            bound = _("Cover–Hart {error}").format(error=percent(limits.cover_hart))
            plot.text(bayes, (1, limits.bayes), "good", side="below", gap=2, bold=True)
            at = (plot.x.high, limits.cover_hart)
            plot.text(bound, at, "theory", side="above", gap=2, bold=True)
            if len(sizes):
                past = sizes < state.stored
                path = (
                    np.append(sizes[past], state.stored),
                    np.append(errors[past], state.test_error),
                )
                plot.curve(*path, alpha=0.35 if fresh is None else 1)
            with self.pinnable():
                plot.dots((state.stored, state.test_error), "accent")

    def _draw_close_up(self, state: State, box: Box) -> None:
        """The voters as the rule measures them: their reach is always a circle here."""
        vote = state.ballot
        note = _("Some voters lie on top of others") if vote and vote.stacked else ""
        board = self.board("close-up", box, title=_("Close-up of the vote at x"), note=note)
        if vote is None:
            return
        left, right = board.box.columns(1.5, 1)
        centre, radius = np.array(left.centre), min(left.width, left.height) / 2 - 8
        spots = centre + radius * vote.offsets * (1, -1)
        board.rings(centre, "edge", size=2 * radius, width=2)
        with self.answer():
            if len(spots) <= _MOST_SPOKES:
                board.segments(centre, spots, "muted", width=2)
            board.classes(spots, vote.labels)
            rows = right.rows(*[1] * min(4, len(vote.leaders)), gap=0)
            for row, label in zip(rows, vote.leaders, strict=False):
                won = label == vote.winner
                words = f"{vote.tally[label]:,} {class_glyph(label)}" + (" ✓" if won else "")
                board.caption(words, row, class_colour(label), align="left", size="large", bold=won)
        board.dots(centre, "paper", shape="d", size=16, edge="ink")

    def _move_probe(self, pointer: Pointer) -> None:
        self.hand.edit(Act("probe", (pointer.x, pointer.y)))

    def _set_k(self, pointer: Pointer) -> None:
        k = min(max(1, round(pointer.x)), int(self.hand.setup.params.knobs()["k"].high))
        if k != self.hand.setup.params.k:
            self.hand.edit(SetParam("k", k))


def _draw_ballot(plot: Plot, vote: Ballot | None, size: float, said: str = "{votes}") -> None:
    """The reach of a vote, a ring on each voter among points of that size, and the tally."""
    if vote is None:
        return
    plot.curve(vote.outline[:, 0], vote.outline[:, 1], "muted", width=1.5)
    if len(vote.voters) <= _MOST_SPOKES:
        plot.segments(vote.at, vote.voters, "ink", width=2.5 if len(vote.voters) < 16 else 1)
        plot.dots(vote.voters, "paper", size=size + 11, edge="ink")
    if not said:
        return
    words = (f"[[{class_colour(n)}|{vote.tally[n]:,} {class_glyph(n)}]]" for n in vote.leaders)
    said, left = said.format(votes="  ".join(words)), vote.outline[len(vote.outline) // 2]
    top = np.minimum(vote.outline[len(vote.outline) // 4], (np.inf, plot.y.high))
    room_above, room_left = (
        plot.place(top)[0, 1] - plot.box.top,
        plot.place(left)[0, 0] - plot.box.left,
    )
    # Pushed down by the edge of the plot, the tally would cover the voters.
    if room_above < 34 and room_left > 100 and left[1] < plot.y.high:
        plot.text(said, left, side="left", gap=14, size="normal", bold=True)
    else:
        plot.text(said, top, side="above", gap=14, size="normal", bold=True)


VIEW = NearestNeighboursView
