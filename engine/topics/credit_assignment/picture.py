"""What the view draws of a network: its maps of the plane, its lines and its links."""

from typing import NamedTuple

import numpy as np

from engine.core.arrays import Matrix, Vector
from engine.core.points import Span
from engine.maths import network as net
from engine.maths.network import Network
from engine.maths.regions import Map, mapped, places_of
from engine.maths.scale import Scale

_MAP_CELLS = 96  # along each side of the output's map
_CORNERS = np.array([(0.0, 0), (1, 0), (1, 1), (0, 1)])


class Split(NamedTuple):
    """How a neuron's line cuts a rectangle. Points are shares of its width and height."""

    positive: Matrix  # the corners of the part where the neuron's output is above 0
    negative: Matrix
    line: Matrix  # its two ends, or none if it misses the rectangle


def _plane(scale: Scale, xs: Vector, ys: Vector) -> Matrix:
    return scale.standard(places_of(xs, ys))


def _centres(ends: Span, cells: int) -> Vector:
    return ends[0] + (np.arange(cells) + 0.5) * (ends[1] - ends[0]) / cells


def output_map(network: Network, scale: Scale, x: Span, y: Span) -> Map:
    """The network's output over a rectangle."""
    xs, ys = _centres(x, _MAP_CELLS), _centres(y, _MAP_CELLS)
    return mapped(net.respond(network, _plane(scale, xs, ys)), xs, ys)


def _split(fields: Vector) -> Split:
    """From a neuron's summed input at the four corners, between which that is linear."""
    outline, signs = [], []
    for this, following in ((0, 1), (1, 2), (2, 3), (3, 0)):
        outline.append(_CORNERS[this])
        signs.append(np.sign(fields[this]))
        if fields[this] * fields[following] < 0:
            share = fields[this] / (fields[this] - fields[following])
            outline.append(_CORNERS[this] + share * (_CORNERS[following] - _CORNERS[this]))
            signs.append(0)
    points, sides = np.array(outline), np.array(signs)
    if not sides.any():
        return Split(points[:0], points[:0], points[:0])
    line = points[sides == 0]
    return Split(points[sides >= 0], points[sides <= 0], line if len(line) == 2 else line[:0])


def neuron_splits(network: Network, scale: Scale, x: Span, y: Span) -> list[Split]:
    """The two sides of each hidden neuron's line, within a rectangle."""
    corners = scale.standard((x[0], y[0]) + _CORNERS * (x[1] - x[0], y[1] - y[0]))
    return [_split(each) for each in network.hidden[:, :2] @ corners.T + network.hidden[:, 2:]]


def neuron_lines(network: Network, scale: Scale) -> tuple[Matrix, Matrix]:
    """Two far points on the line where each neuron that sees the inputs changes its sign."""
    first = network.hidden[network.on] if len(network.on) else network.output[None]
    slopes, biases = first[:, :2], first[:, 2:]
    lengths = np.maximum(np.linalg.norm(slopes, axis=1, keepdims=True), 1e-9)
    foot, along = -biases * slopes / lengths**2, 12 * slopes[:, ::-1] * (1, -1) / lengths
    return scale.own(foot - along), scale.own(foot + along)


def link_weights(network: Network) -> Vector:
    """From x₁ and x₂ to each hidden neuron, then into the output; 0 where a neuron is off."""
    onward = network.output[:-1] * (network.on if len(network.on) else 1)
    return np.append(network.hidden[:, :2] * network.on[:, None], onward)
