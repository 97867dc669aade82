"""Observation, feature and decision space with one point followed through them."""

import numpy as np

from engine.core.arrays import Matrix
from engine.core.language import _, ngettext
from engine.core.text import plain
from engine.topics.classification.classifiers import MOST_SHOWN, region_map
from engine.topics.classification.features import KINDS
from engine.topics.classification.run import State, Verdict
from engine.topics.classification.words import percent_of_tests
from gui.canvas.box import Box
from gui.canvas.lines import boundary, half_planes
from gui.canvas.marks import Side
from gui.canvas.panes import across, down
from gui.canvas.plot import Plot
from gui.canvas.points import class_key, data_plot, drawn_share, edit_points, point_tools
from gui.canvas.view import PlotOptions, Tool, View
from gui.look.theme import class_colour, class_glyph

_CELL = 1.5  # canvas units to a cell of the regions
_ROOMY = 200  # a lower plot has smaller points, and no rings
_WIDE = 340  # a wider panel has room for a longer title
_BESIDE: dict[Side, tuple[int, int]] = {  # from a ringed point to the middle of its label
    "above": (0, -22),
    "below": (0, 22),
    "right": (18, 0),
    "left": (-18, 0),
}


class ClassificationView(View[State]):
    def tools(self, state: State) -> list[Tool]:
        return point_tools(self, state.data, brush=True)

    def draw(self, state: State) -> None:
        boxes = self.arrange(
            across("observation", "feature", down("decision", "single"), shares=(1.5, 1, 1.15))
        )
        verdict, task = state.two_step_verdict, state.task
        observed, chain = state.data.values[task.rows, :2], []
        if box := boxes.get("observation"):
            plot = self._observations(state, box)
            self._draw_points(plot, state, observed, verdict)
            edit_points(self, plot)
            chain.append((plot, observed))
        if box := boxes.get("feature"):
            plot = self._features(state, box)
            with self.answer():
                self._draw_points(plot, state, task.features, verdict)
            chain.append((plot, task.features))
        if box := boxes.get("decision"):
            title = (
                _("Classifier output, with features") if box.width > _WIDE else _("With features")
            )
            plot = self._decisions("decision", state, box, title, verdict)
            chain.append((plot, verdict.spots))
        with self.answer():
            self._follow(state, chain)
        if box := boxes.get("single"):
            self._single_step(state, box, observed)

    def _observations(self, state: State, box: Box) -> Plot:
        data, columns = state.data, state.data.values.shape[1]
        title, hint = (
            _("Observation space: the inputs"),
            _("Click to add a point"),
        )
        if columns != 2:
            title = ngettext(
                "Observation space: 2 of {n} input", "Observation space: 2 of {n} inputs", columns
            ).format(n=columns)
            hint = _("Click to add (other inputs: their mean)")
        note = _("{classes} · pale: training, solid: test").format(classes=class_key(data))
        if drawn := drawn_share(len(data), MOST_SHOWN):
            note, hint = f"{note} · {drawn}", ""
        plot = data_plot(
            self, "observation", box, data, title=title, note=note, hint=hint, equal=_even(state)
        )
        if columns == 2:
            self._regions(plot, state, "observation", state.two_step)
        return plot

    def _features(self, state: State, box: Box) -> Plot:
        task = state.task
        first, second = KINDS[task.extract.kind].axes
        options: PlotOptions = {
            "title": _("Feature space: the same points")
            if box.width > _WIDE
            else _("Feature space"),
            "note": _("From rescaled inputs"),
            "hint": _("Hover on a point"),
        }
        if self.hidden and state.params.features == "auto":  # the choice is part of the answer
            first, second = _("which feature?"), _("second feature")
            options |= {"xticks": (), "yticks": ()}
        options["xlabel"] = first
        if task.kept == 2:
            options["ylabel"] = second
        else:
            options |= {"yticks": (), "ylabel": _("[[muted|spread out at random]]")}
        x, y = task.feature_bounds
        plot = self.plot("feature", box, x, y, **options)
        if len(state.two_step) == 2:
            self._sides(plot, state, task.two_step.border(state.two_step))
        else:
            self._regions(plot, state, "feature", state.two_step)
        return plot

    def _single_step(self, state: State, box: Box, observed: Matrix) -> None:
        data, verdict = state.data, state.single_step_verdict
        if data.values.shape[1] > 2:
            self._decisions("single", state, box, _("Without features"), verdict)
            return
        x, y = data.bounds
        plot = self.plot(
            "single",
            box,
            x,
            y,
            observed,
            title=_("Without features"),
            note=self._test_error(state, verdict),
            xlabel=plain(data.columns[0]),
            ylabel=plain(data.columns[1]),
            xticks=(),
            yticks=(),
            equal=_even(state),
        )
        if len(state.single_step) == 2:
            self._sides(plot, state, state.task.single_border(state.single_step))
        else:
            self._regions(plot, state, "single", state.single_step)
        self._draw_points(plot, state, observed, verdict)

    def _decisions(self, name: str, state: State, box: Box, title: str, verdict: Verdict) -> Plot:
        classes, note = len(verdict.outputs), self._test_error(state, verdict)
        if classes == 2:
            named = f"[[{class_colour(0)}|{class_glyph(0)} {plain(state.data.classes[0][:12])}]]"
            plot = self.plot(
                name,
                box,
                (-0.07, 1.07),
                (-0.1, 1.1),
                title=title,
                note=note,
                xlabel=_("output y for class {name}").format(name=named),
                ylabel=_("[[muted|spread out at random]]") if box.height > 2 * _ROOMY else "",
                xticks=[(0, "0"), (0.5, "½"), (1, "1")],
                yticks=(),
            )
            half_planes(plot, (-0.5, 1, 0))
            boundary(plot, (-0.5, 1, 0))
        else:
            bins, up = (-0.5, classes - 0.5), (1 / classes - 0.08, 1.07)
            plot = self.plot(
                name,
                box,
                bins,
                up,
                title=title,
                note=note,
                xlabel=_("predicted class"),
                ylabel=_("largest output"),
                xticks=[(label, class_glyph(label)) for label in range(classes)],
                yticks=[(0.5, "½"), (1, "1")],
            )
            plot.regions([range(classes)], bins, up)
        with self.answer(), self.pinnable():
            self._draw_points(plot, state, verdict.spots, verdict)
        return plot

    def _test_error(self, state: State, verdict: Verdict) -> str:
        unknown = self.hidden or not state.step or np.isnan(verdict.error)
        share = "?" if unknown else percent_of_tests(state, verdict.error)
        return _("Test error: [[error|{share}]]").format(share=share)

    def _regions(self, plot: Plot, state: State, picture: str, weights: Matrix) -> None:
        if not state.step:  # a boundary that is still random would only puzzle
            return
        with self.answer():
            if cells := self.ask(
                picture, region_map, state.task, picture, weights, *plot.grid(_CELL)
            ):
                plot.regions(*cells)

    def _sides(self, plot: Plot, state: State, weights: Matrix) -> None:
        if not state.step:
            return
        with self.answer():
            half_planes(plot, weights, alpha=0.2)
            with self.pinnable():
                boundary(plot, weights)

    def _draw_points(self, plot: Plot, state: State, spots: Matrix, verdict: Verdict) -> None:
        test, labels = state.task.held_out, state.data.labels[state.task.rows]
        small = plot.box.height < _ROOMY
        size = (12 if len(spots) <= 400 else 8) - 3 * small
        plot.classes(spots[~test], labels[~test], size=size, alpha=0.4)
        plot.classes(spots[test], labels[test], size=size)
        if state.step and not small:
            with self.answer():
                plot.rings(spots[verdict.missed], "ink", size=size + 6, width=1.5)

    def _follow(self, state: State, chain: list[tuple[Plot, Matrix]]) -> None:
        """Mark in each space the point under the pointer, or the one selected, or a test point."""
        task = state.task
        if not len(task.rows):
            return
        index = int((np.abs(task.jitter - 0.4) - task.held_out).argmin())
        if self.selected is not None and self.selected in task.rows:
            index = int(np.searchsorted(task.rows, self.selected))
        for plot, spots in chain:
            pointer = None if self.canvas.dragging else plot.pointer
            if pointer and (near := plot.nearest(spots, pointer, 30)) is not None:
                index = near
        for plot, spots in chain:
            plot.rings(spots[index], "change", size=22)
            side = _emptier_side(plot, spots, index)
            plot.text("x", spots[index], "change", side=side, gap=13, bold=True)


def _emptier_side(plot: Plot, spots: Matrix, index: int) -> Side:
    """Where a point's label has room, and covers fewest of the others."""
    places, room = plot.place(spots), plot.box.padded(8)

    def covered(side: Side) -> tuple[bool, int]:
        middle = places[index] + _BESIDE[side]
        return not room.holds(*middle), int((np.abs(places - middle) < (12, 15)).all(axis=1).sum())

    return min(_BESIDE, key=covered)


def _even(state: State) -> bool:
    """Both axes have one scale where the columns share a range."""
    return state.data.bounds[0] == state.data.bounds[1]


VIEW = ClassificationView
