"""What the view draws of a network: its maps of the plane, its lines and its links."""

import numpy as np

from engine.core.arrays import Matrix, Vector
from engine.core.points import Span
from engine.maths import network as net
from engine.maths.network import Network
from engine.maths.regions import Map, mapped, places_of
from engine.maths.scale import Scale

_TILE_CELLS, _MAP_CELLS = 24, 96  # along each side of a neuron's map, and of the output's


def _plane(scale: Scale, xs: Vector, ys: Vector) -> Matrix:
    return scale.standard(places_of(xs, ys))


def _centres(ends: Span, cells: int) -> Vector:
    return ends[0] + (np.arange(cells) + 0.5) * (ends[1] - ends[0]) / cells


def output_map(network: Network, scale: Scale, x: Span, y: Span) -> Map:
    """The network's output over a rectangle."""
    xs, ys = _centres(x, _MAP_CELLS), _centres(y, _MAP_CELLS)
    return mapped(net.respond(network, _plane(scale, xs, ys)), xs, ys)


def neuron_maps(network: Network, scale: Scale, x: Span, y: Span) -> list[Map]:
    """Each hidden neuron's own response over a rectangle."""
    xs, ys = _centres(x, _TILE_CELLS), _centres(y, _TILE_CELLS)
    return [mapped(cells, xs, ys) for cells in net.activity(network, _plane(scale, xs, ys))]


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
