"""The points that the search moves: on a line, in the plane, in space, or as a table."""

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np

from engine.core.arrays import Matrix, Vector, unit_circle
from engine.core.edits import Act
from engine.core.language import _
from engine.core.points import column_names
from engine.core.text import formatted
from engine.maths.camera import Camera
from engine.topics.growth_function.placements import RADIUS
from engine.topics.growth_function.run import State
from engine.topics.growth_function.words import dichotomies_of, points_of
from gui.canvas import space
from gui.canvas.box import Box, around
from gui.canvas.plot import REACH, Drag, Plot, Pointer
from gui.canvas.view import PlotOptions, View
from gui.topics.growth_function.opening import draw_example_line

_MOST_GUIDES = 40  # more would be a grey tangle
_SQUARE = (-1.0, 1.0)


def _title(view: View[State], state: State) -> str:
    points = points_of(len(state.points))
    if view.hidden or not state.counted:
        return points
    if state.asking:
        return _("One of the {n} ways to split {points}").format(n=state.dichotomies, points=points)
    if state.walking:
        said = _("{points}: [[change|{count}]], [[good|{made} made]]")
    else:
        said = _("{points}: [[change|{count}]]")
    return said.format(points=points, count=dichotomies_of(state), made=len(state.made))


def _move(view: View[State], state: State, index: int, to: Sequence[float] | Vector) -> None:
    view.hand.edit(Act("move", (len(state.points), index, *map(float, to))))


def draw_points(view: View[State], state: State, box: Box) -> None:
    p, title, dimension = state.params, _title(view, state), state.params.set.dimension
    if p.seeks_vc and view.hidden:  # their number is the answer
        board = view.board("points", box)
        board.caption("?", board.box, "muted", size="headline", bold=True)
        return
    if not state.counted:
        board = view.board("points", box, title=title)
        said = _("Arrangements of this set are counted for up to {points} points in 10 dimensions.")
        board.caption(
            said.format(points=p.set.most_points), board.box.padded(20), "muted", size="normal"
        )
        return
    if dimension > 3:
        _draw_table(view, state, view.board("points", box, title=title, hint=_("Drag a number")))
        return
    size = 20 if len(state.points) <= 12 else 14
    if dimension == 3:
        camera, names = Camera(p.turn, p.tilt, np.array([_SQUARE] * 3)), column_names(3)
        hint = _("Drag to turn · drag a point")
        plot = space.space_plot(
            view, "points", box, camera, "xyz" if p.set.reading else names, title=title, hint=hint
        )
        plot.on_press(partial(space.turning, view), name="turn")
        space.stalks(plot, camera, state.points)
        _draw_dots(
            view, state, plot, size, camera.flat, lambda at, was: camera.under(at.x, at.y, was)
        )
        return
    hint = _("Drag a point, or an end ◆ into a gap") if state.ends else _("Drag a point")
    # A formula depends on the numbers themselves, so its axes have them.
    ticks = [(at, formatted(state.home.centre + at * state.home.size, "zg")) for at in (-1, 0, 1)]
    xticks = ticks if p.set.reading else ()
    options: PlotOptions = {"title": title, "hint": hint, "equal": True, "xticks": xticks}
    options["yticks"] = xticks if dimension == 2 else ()
    plot = view.plot("points", box, _SQUARE, _SQUARE, **options)
    if dimension == 1:
        space.number_line(plot)
        if state.ends:
            _draw_ends(view, state, plot)
        _draw_dots(
            view, state, plot, size, partial(space.on_the_line, plot, size), lambda at, was: [at.x]
        )
        return
    if state.asking:
        draw_example_line(plot)
    elif len(state.guides[0]) <= _MOST_GUIDES:
        plot.segments(*state.guides, "edge", width=2 if len(state.guides[0]) <= 21 else 1)
    if p.arrangement == "circle":
        xs, ys = RADIUS * unit_circle(72).T
        plot.curve(xs, ys, "edge", width=2)
    if p.set.about_origin:
        plot.dots((0, 0), "ink", shape="+", size=14)
    _draw_dots(view, state, plot, size, lambda points: points, lambda at, was: at.at)


def _draw_dots(
    view: View[State],
    state: State,
    plot: Plot,
    size: float,
    drawn_at: Callable[[Matrix], Matrix],
    under: Callable[[Pointer, Vector], Sequence[float] | Vector],
) -> None:
    places = drawn_at(state.points)
    if state.tried is not None and state.origin is not None and state.mover is not None:
        if not state.stopped:
            plot.dots(drawn_at(state.tried), "change", shape="x", size=8, alpha=0.5)
        origin = drawn_at(state.origin[None])[0]
        plot.arrow(origin, origin + 0.9 * (places[state.mover] - origin), "change")
        plot.rings(places[state.mover], "change", size=32)
    if state.ends:
        plot.classes(places, ~state.inside, size=size)
    elif state.asking:
        plot.classes(places, ~state.left_of_example, size=size)
    else:
        plot.dots(places, "ink", size=size)

    def press(index: int, pressed: Pointer) -> Drag:
        """A press alone moves nothing, so that a row stays exact."""
        return lambda pointer: _move(view, state, index, under(pointer, state.points[index]))

    stacked = state.params.set.dimension == 1 and places[:, 1].any()
    for index, (x, y) in enumerate(plot.place(places).tolist()):
        plot.on_press(
            partial(press, index), around((x, y), 2 * REACH, 2 * REACH), f"point {index + 1}"
        )
        if stacked and len(places) <= 12:
            plot.text(str(index + 1), places[index], "paper", bold=True)
        elif len(places) <= 12 or index == state.mover:
            plot.text(str(index + 1), places[index], side="above", gap=14, bold=True)


def _draw_table(view: View[State], state: State, board: Plot) -> None:
    table = space.PointTable(board, column_names(state.points.shape[1]), len(state.points))
    for index, (point, row) in enumerate(zip(state.points, table.rows, strict=True)):
        colour = "change" if index == state.mover else "ink"
        board.caption(str(index + 1), table.cells(row)[0], colour, bold=True)
        table.write(index, point.round(2), colour)
        table.let_drag(index, point, [_SQUARE] * len(point), partial(_move, view, state, index))


def _draw_ends(view: View[State], state: State, plot: Plot) -> None:
    stops = [*sorted(state.cuts.tolist()), plot.x.high]
    for left, right in zip(stops[::2], stops[1::2], strict=False):
        if left == right:
            continue
        plot.rect((left, right), plot.y.span, "positive", alpha=0.13)
        plot.text("+1", ((left + right) / 2, 1), "positive", side="below", gap=0, bold=True)
    with view.answer():
        plot.dots(np.column_stack([state.gaps, np.full_like(state.gaps, -0.95)]), "muted", size=8)
    for end, x in enumerate(state.cuts.tolist()):
        plot.upright(x, "positive", dashed=False)
        at, drag = (x, -0.8 + 0.13 * end), _slider(view, state, end)
        plot.handle(f"end {end + 1}", at, drag, "positive", "d")


def _slider(view: View[State], state: State, end: int) -> Drag:
    """An end visits every gap on its way, however fast the hand is."""
    gap = min(state.ends[end], len(state.gaps) - 1)

    def slide(pointer: Pointer) -> None:
        nonlocal gap
        goal = int(np.abs(state.gaps - pointer.x).argmin())
        while gap != goal:
            gap += 1 if goal > gap else -1
            view.hand.edit(Act("end", (len(state.ends), end, gap)))

    return slide
