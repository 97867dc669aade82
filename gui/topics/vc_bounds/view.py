"""One of three pictures: the bound against N, the error bar, or real fits of growing capacity."""

from engine.core.language import _
from engine.topics.vc_bounds.run import PICTURES, Fits, State
from engine.topics.vc_bounds.words import is_asking
from gui.canvas.panes import Pane, across, down
from gui.canvas.view import Tool, View
from gui.topics.vc_bounds.bound import draw_bad_shares, draw_bound
from gui.topics.vc_bounds.error_bar import draw_error_bar
from gui.topics.vc_bounds.opening import draw_guarantee, draw_two_samples
from gui.topics.vc_bounds.real_fits import draw_capacity, draw_fit
from gui.topics.vc_bounds.samples_needed import draw_needs_by_rule, draw_needs_by_set

_HELP = {
    "bound": _("Show the bound on the chance of a bad sample."),
    "error-bar": _("Show how far the true error can be from the training error."),
    "capacity": _("Fit real classifiers, and compare their errors with the bound."),
}
_SHARES = (3, 2)


class VcBoundsView(View[State]):
    def tools(self, state: State) -> list[Tool]:
        words = {name: (label, _HELP[name]) for name, label in PICTURES.items()}
        return self.picker("picture", state.params.picture, words)

    def draw(self, state: State) -> None:
        if state.fits:
            self._draw_real_fits(state, state.fits)
        elif is_asking(state):
            self._draw_opening(state)
        elif state.params.picture == "bound":
            self._draw_bounds(state)
        else:
            self._draw_error_bars(state)

    def _draw_opening(self, state: State) -> None:
        samples = Pane("measured", _("What a bad sample is"))
        boxes = self.arrange(across(samples, down("bound", "needed"), shares=(1, 1.1)))
        if box := boxes.get("bound"):
            draw_guarantee(self, state, box)
        if box := boxes.get("measured"):
            draw_two_samples(self, state, box)
        if box := boxes.get("needed"):
            draw_needs_by_set(self, state.params, box)

    def _draw_bounds(self, state: State) -> None:
        side = down("measured", "needed", shares=(1.2, 1))
        boxes = self.arrange(across("bound", side, shares=_SHARES))
        if box := boxes.get("bound"):
            draw_bound(self, state, box)
        if box := boxes.get("measured"):
            draw_bad_shares(self, state, box)
        if box := boxes.get("needed"):
            draw_needs_by_set(self, state.params, box)

    def _draw_error_bars(self, state: State) -> None:
        boxes = self.arrange(across(Pane("bound", _("The error bar")), "needed", shares=_SHARES))
        if box := boxes.get("bound"):
            draw_error_bar(self, state, box)
        if box := boxes.get("needed"):
            draw_needs_by_rule(self, state.params, box)

    def _draw_real_fits(self, state: State, fits: Fits) -> None:
        errors = Pane("bound", _("Errors against capacity"))
        boxes = self.arrange(across(errors, Pane("measured", _("The latest fit")), shares=_SHARES))
        if box := boxes.get("bound"):
            draw_capacity(self, state, fits, box)
        if box := boxes.get("measured"):
            draw_fit(self, state, box)


VIEW = VcBoundsView
