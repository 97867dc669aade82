"""The examples, and the challenges that start from them."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import product

import numpy as np

from engine.core.edits import Act, RemoveRows, SetValues
from engine.core.language import _
from engine.core.points import Data, column_names, make_data
from engine.core.topic import Challenge, Example
from engine.hypotheses.lines import LINES
from engine.hypotheses.polygons import TRIANGLES
from engine.maths.samples import SQUARE
from engine.topics.shattering.run import Params, State

_RING = [(-0.6, 0.62), (0.72, 0.48), (0.58, -0.6), (-0.7, -0.46)]
_XOR = "+-+-"
_ROW = [(-0.6, -0.42), (0.0, 0.0), (0.7, 0.49)]
_TETRAHEDRON = [(-0.75, -0.6, -0.55), (0.6, -0.7, -0.6), (0.55, 0.75, -0.3), (-0.3, 0.1, 0.75)]
_PIERCED = [
    (-0.8, -0.6, 0),
    (0.9, -0.5, -0.35),
    (0.3, 0.85, 0.25),
    (0, 0, 0.85),
    (-0.05, -0.1, -0.85),
]


def _given(points: Sequence[Sequence[float]], signs: str) -> Data:
    labels, columns = [sign == "-" for sign in signs], column_names(len(points[0]))
    return make_data(points, labels, columns=columns, bounds=[SQUARE[0]] * len(columns))


def _corners(dimension: int) -> Data:
    """+1 where most coordinates are 1."""
    corners = list(product((0, 1), repeat=dimension))
    labels, columns = [2 * sum(each) <= dimension for each in corners], column_names(dimension)
    return make_data(corners, labels, columns=columns, bounds=[(-0.15, 1.15)] * dimension)


def _doubling() -> Data:
    points = [(2**power, 0) for power in range(6)]
    return make_data(points, [0, 0, 1, 0, 1, 0], columns=("x", "y"), bounds=[(-1, 34), (-17, 17)])


def _on_a_line(signs: str) -> Data:
    return _given([(x, 0) for x in np.linspace(-0.8, 0.8, len(signs)).round(2)], signs)


def _on_a_circle(signs: str) -> Data:
    angles = np.pi / 2 - np.arange(len(signs)) * 2 * np.pi / len(signs)
    return _given(
        (0.75 * np.column_stack([np.cos(angles), np.sin(angles)])).round(2).tolist(), signs
    )


def _cloud(rng: "np.random.Generator") -> Data:
    points = rng.uniform(-0.9, 0.9, (40, 2)).round(4)
    return make_data(points, points[:, 1] < 0.5 * points[:, 0], bounds=SQUARE)


def _lines_make(points: int, dichotomies: int) -> Callable[[State], bool]:
    """A challenge for lines on that many points, no two of them at one place."""
    return lambda state: (
        state.arrangement.hypotheses is LINES
        and len(state.arrangement) == points
        and len(set(state.arrangement.points)) == points
        and state.arrangement.count == dichotomies
    )


def _with_lines(params: Params) -> bool:
    return params.chosen(2) is LINES


ASK, TELL = Act("ask"), Act("ask", (0,))


def ask(state: State, question: float = 1, *unused: float) -> State:
    """Put the first example as a question, or with 0 stop doing so. Any change to it does too."""
    as_given = state.data.values.tolist() == list(map(list, _RING))
    as_given &= state.data.labels.tolist() == [sign == "-" for sign in _XOR]
    return replace(state, asked=bool(question) and as_given and state.params == Params())


EXAMPLES = (
    Example("xor", _("Four in a ring (XOR)"), data=_given(_RING, _XOR), edits=(ASK,)),
    Example("triangle", _("Three in a triangle"), data=_on_a_circle("+-+")),
    Example("row", _("Three in a row"), data=_given(_ROW, "+-+")),
    Example(
        "inside",
        _("One inside three"),
        data=_given([(0, 0.72), (0.8, -0.55), (-0.8, -0.6), (0.02, -0.1)], "+++-"),
    ),
    Example("cloud", _("Forty points"), data=_cloud),
    Example(
        "origin",
        _("Lines without a bias"),
        {"hypotheses": "lines-through-origin"},
        _given([(-0.65, 0.45), (0.1, 0.7), (0.7, 0.3)], "+-+"),
    ),
    Example("rays", _("Positive rays"), {"hypotheses": "rays"}, _on_a_line("--++")),
    Example("intervals", _("Positive intervals"), {"hypotheses": "intervals"}, _on_a_line("+-+")),
    Example(
        "two-intervals", _("Two intervals"), {"hypotheses": "two-intervals"}, _on_a_line("+-+-+")
    ),
    Example(
        "circle",
        _("Convex sets, 7 points"),
        {"hypotheses": "convex-sets"},
        _on_a_circle("+-++-+-"),
    ),
    Example(
        "diamond",
        _("Rectangles shatter 4"),
        {"hypotheses": "rectangles"},
        _given([(-0.15, 0.72), (0.75, 0.15), (0.15, -0.72), (-0.75, -0.15)], "+-+-"),
    ),
    Example(
        "discs",
        _("Discs miss just one"),
        {"hypotheses": "discs"},
        _given([(-0.75, 0.3), (0.05, 0.75), (0.75, 0.2), (-0.1, -0.3)], "+-+-"),
    ),
    Example(
        "triangles", _("Triangles shatter 7"), {"hypotheses": "triangles"}, _on_a_circle("+-+-+--")
    ),
    Example(
        "octagon", _("Triangles fail on 8"), {"hypotheses": "triangles"}, _on_a_circle("+-+-+-+-")
    ),
    Example(
        "tilted",
        _("Rotated rectangles, 7"),
        {"hypotheses": "rotated-rectangles"},
        _on_a_circle("++-+-+-"),
    ),
    Example(
        "stumps",
        _("Stumps shatter 3"),
        {"hypotheses": "stumps"},
        _given([(-0.7, -0.1), (0.05, 0.65), (0.7, -0.6)], "-+-"),
    ),
    Example(
        "rings",
        _("Rings about the origin"),
        {"hypotheses": "rings"},
        _given([(-0.2, 0.15), (0.3, -0.45), (0.55, 0.65)], "-+-"),
    ),
    Example("polynomials", _("A cubic's signs"), {"hypotheses": "polynomials"}, _on_a_line("-+-+")),
    Example(
        "conics",
        _("Conics shatter 6"),
        {"hypotheses": "conics"},
        _given([*_RING, (0.05, 0.1), (0.2, 0.85)], "+-+-+-"),
    ),
    Example("two-neurons", _("Two lines: AND"), {"combine": "and"}, _on_a_circle("+-+--")),
    Example(
        "tetrahedron",
        _("Planes shatter 4 in 3-D"),
        {"hypotheses": "planes"},
        _given(_TETRAHEDRON, "-++-"),
    ),
    Example(
        "pierced", _("Planes fail on 5 in 3-D"), {"hypotheses": "planes"}, _given(_PIERCED, "+++--")
    ),
    Example("cube", _("The corners of a cube"), {"hypotheses": "planes"}, _corners(3)),
    Example("hypercube", _("A cube in 4 dimensions"), {"hypotheses": "planes"}, _corners(4)),
    Example(
        "parabolas",
        _("Typed: above a parabola"),
        {"hypotheses": "formula", "formula": "y > a*x^2 + b*x + c"},
        _given([(-0.85, 0.1), (-0.3, 0.35), (0.3, -0.4), (0.85, 0.3)], "-+--"),
    ),
    Example(
        "sine",
        _("Typed: sin(a*x) shatters 6"),
        {"hypotheses": "formula", "formula": "sin(a*x)"},
        _doubling(),
    ),
)
CHALLENGES: tuple[Challenge[State], ...] = (
    Challenge(
        "shatter-three",
        _("Shatter three points."),
        lambda state: len(state.arrangement) == 3 and state.arrangement.shattered,
        (RemoveRows([3]),),
        given_by=("triangle", "stumps"),
        when=_with_lines,
    ),
    Challenge(
        "three-in-a-row",
        _("Find three points that a line cannot shatter."),
        _lines_make(3, 6),
        (SetValues(_ROW),),
        given_by=("row",),
        when=_with_lines,
    ),
    Challenge(
        "four-with-eight",
        _("Place four points with only 8 dichotomies."),
        _lines_make(4, 8),
        (SetValues([*_ROW, (0.3, 0.21)]),),
        when=_with_lines,
    ),
    Challenge(
        "shatter-seven",
        _("Shatter seven points with triangles."),
        lambda state: (
            state.arrangement.hypotheses is TRIANGLES
            and len(state.arrangement) == 7
            and state.arrangement.shattered
        ),
        (RemoveRows([7]),),
        example="octagon",
        given_by=("triangles",),
        when=lambda params: not _with_lines(params),
    ),
    Challenge(
        "shatter-with-planes",
        _("Shatter four points with planes."),
        lambda state: (
            state.params.hypotheses == "planes"
            and state.params.combine == "none"
            and len(state.arrangement) == 4
            and state.arrangement.shattered
        ),
        (RemoveRows([4]),),
        example="pierced",
        given_by=("tetrahedron",),
        when=lambda params: not _with_lines(params),
    ),
)
