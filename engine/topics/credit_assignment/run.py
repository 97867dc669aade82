"""A step learns from a batch of examples. It is `rule.changes`, made fast by `network.train`."""

from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import NamedTuple

import numpy as np

from engine.core import chance
from engine.core.arrays import Ints, Matrix, Vector
from engine.core.history import Trace
from engine.core.language import N_, _
from engine.core.params import BaseParams, choice, number, whole
from engine.core.topic import BaseState, Setup, StopReason
from engine.maths import network as net
from engine.maths.network import Batch, Network
from engine.maths.regions import Map
from engine.maths.scale import Scale, scale_of
from engine.topics.credit_assignment import picture, rule

FORWARD, TEACHER, BLAME, UPDATE = range(4)  # the phases of a step
_MOST_HIDDEN = 16


class Stop(StopReason):
    NO_EXAMPLES = N_("there are no examples")


@dataclass(frozen=True)
class Params(BaseParams):
    hidden: int = whole(
        6,
        0,
        _MOST_HIDDEN,
        _("Hidden neurons"),
        _("The neurons between input and output. If you add one, the others keep their weights."),
    )
    start: str = choice(
        {"random": _("Random"), "equal": _("All equal")},
        _("Starting weights"),
        _("Neurons that start with equal weights get equal updates, so they stay equal."),
        restarts=True,
    )
    rate: float = number(
        0.05, 0.001, 5, _("Learning rate η"), _("The size of each weight update."), log=True
    )
    momentum: float = number(
        0.9,
        0,
        0.99,
        _("Momentum"),
        _("The fraction of the last weight update that is added to the next."),
        folded=True,
    )


class Signals(NamedTuple):
    """What passes through the network, forward and back."""

    activity: Matrix  # (neurons, examples)
    y: Vector
    error: Vector  # e = d − y
    output_blame: Vector  # δ = e φ′(v)
    hidden_blame: Matrix  # δ_j = φ′(v_j) w_j δ


class Followed(NamedTuple):
    """The one example whose way through the network is drawn."""

    x: Vector  # standardised
    d: int
    signals: Signals

    @property
    def link_blames(self) -> Vector:
        """δ·input for each link, in the order of `picture.link_weights`."""
        signals = self.signals
        below = signals.activity[:, 0] if len(signals.activity) else self.x
        return np.append(signals.hidden_blame * self.x, signals.output_blame * below)


@dataclass(frozen=True, eq=False, kw_only=True)
class State(BaseState[Params]):
    network: Network
    before: Network  # before the last update
    scale: Scale
    inputs: Matrix  # standardised
    examples: tuple[Batch, ...]

    @cached_property
    def outputs(self) -> Vector:
        return net.respond(self.network, self.inputs)

    @cached_property
    def wrong(self) -> Ints:
        """The rows on the wrong side."""
        return np.flatnonzero(self.outputs * self.data.signs <= 0)

    @cached_property
    def cost(self) -> float:
        errors = self.data.signs - self.outputs
        return float(np.mean(errors**2) / 2) if len(errors) else np.nan

    @cached_property
    def followed(self) -> Followed | None:
        """Of the examples that this step learns from, the one that brings the most blame."""
        if not len(self.data):
            return None
        inputs, targets = self.examples[self.before.steps % len(self.examples)]
        signals = signals_of(self.before, inputs[:-1].T, targets)
        most = int(np.abs(signals.output_blame).argmax())
        its_own = Signals(*(each[..., most : most + 1] for each in signals))
        return Followed(inputs[:-1, most], int(targets[most]), its_own)

    @cached_property
    def maps(self) -> tuple[Map, list[picture.Split]]:
        """The output, and each hidden neuron's two sides, over the data's usual axes."""
        over = (self.network, self.scale, self.data.bounds[0], self.data.bounds[1])
        return picture.output_map(*over), picture.neuron_splits(*over)

    @property
    def updated(self) -> bool:
        """The weights have changed since the followed example went through them."""
        return self.network is not self.before

    @property
    def alike(self) -> bool:
        """There are several hidden neurons, and all are the same."""
        return set(net.twins_of(self.network) or ()) == {0}


def signals_of(network: Network, inputs: Matrix, targets: Vector) -> Signals:
    """Send the examples forward, and their errors back. A neuron that is off passes nothing."""
    h, y = net.activity(network, inputs) * network.on[:, None], net.respond(network, inputs)
    error, onward = targets - y, network.output[: len(h)] * network.on
    delta = rule.output_blame(error, rule.slope(y))
    return Signals(h, y, error, delta, rule.hidden_blame(rule.slope(h), onward[:, None], delta))


def _fresh(setup: Setup[Params]) -> Network:
    """The first few of a fixed set of neurons, so that one more leaves the others as they were."""
    rng, neurons = chance.generator(setup.seed, chance.START), setup.params.hidden
    if not neurons:
        return net.random_network(rng, 2, 0, squashed=True)
    full = net.random_network(rng, 2, _MOST_HIDDEN, squashed=True)
    kept = np.arange(neurons) * (setup.params.start == "random")
    return net.wired(full.hidden[kept], full.output[[*kept, -1]], squashed=True)


def _resized(network: Network, setup: Setup[Params]) -> Network:
    had, wanted = len(network.hidden), setup.params.hidden
    if had == wanted:
        return network
    fresh, kept = _fresh(setup), min(had, wanted)
    if not kept:
        return fresh
    hidden = np.vstack([network.hidden[:kept], fresh.hidden[kept:]])
    output = np.concatenate([network.output[:kept], np.zeros(wanted - kept), network.output[-1:]])
    on = np.append(network.on[:kept], fresh.on[kept:])
    return replace(net.wired(hidden, output, squashed=True), on=on, steps=network.steps)


def _state(setup: Setup[Params], network: Network, scale: Scale) -> State:
    inputs = scale.standard(setup.data.values)
    return State(
        setup=setup,
        network=network,
        before=network,
        scale=scale,
        inputs=inputs,
        examples=net.batches(inputs, setup.data.signs),
        stopped=None if len(inputs) else Stop.NO_EXAMPLES,
    )


def start(setup: Setup[Params]) -> State:
    return _state(setup, _fresh(setup), scale_of(setup.data.values, setup.data.bounds))


def adapt(state: State, setup: Setup[Params]) -> State:
    return _state(setup, _resized(state.network, setup), state.scale)


def advance(state: State, steps: int) -> tuple[State, Trace]:
    costs: list[float] = []
    params, step = state.params, state.step + steps
    learn = partial(net.train, rate=params.rate, momentum=params.momentum, costs=costs)
    before = learn(state.network, state.examples, steps - 1)
    network = learn(before, state.examples, 1)
    trace = Trace(np.arange(state.step, step), {"cost": np.array(costs)})
    return replace(state, step=step, network=network, before=before), trace


def midway(before: State, after: State) -> State:
    return replace(after, network=before.network, before=before.network)


def switch_neuron(state: State, neuron: float) -> State:
    on = state.network.on ^ (np.arange(len(state.network.on)) == neuron)
    network = replace(state.network, on=on)
    return replace(state, network=network, before=network)
