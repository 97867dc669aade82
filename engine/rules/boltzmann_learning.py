"""Boltzmann learning: make the free machine's correlations match those of the clamped one."""

from dataclasses import dataclass, replace

import numpy as np

from engine import chance
from engine.arrays import Bools, Matrix, Vector
from engine.data.points import Data, make_data
from engine.edits import Act, SetParam
from engine.errors import InputError
from engine.memory.patterns import PIXELS, letters
from engine.params import BaseParams, automatic, whole
from engine.rules import boltzmann_rule as rule
from engine.rules.gibbs import all_states
from engine.rules.shares import percent_of
from engine.text import count, num, percent
from engine.theory.estimates import Estimate
from engine.topic import (
    Action,
    BaseState,
    Challenge,
    Example,
    Formula,
    Readout,
    Setup,
    Topic,
    stepwise,
)

MOST_PATTERNS, _MOST_PIXELS = 12, 100
_CHAINS = 128
_UNTESTED = Estimate()
_TEST_EVERY = 10  # epochs
_STEPS_A_SWEEP = 3  # how slowly the completion of a freshly rubbed cue is shown


@dataclass(frozen=True)
class Params(BaseParams):
    hidden: int = whole(10, 0, 40, "Hidden units", "Units that no pattern touches.", restarts=True)
    rate: float | None = automatic(
        0.0001,
        1,
        "Rate η",
        "By default, small for many pixels; high, then falling, for few.",
        log=True,
    )


@dataclass(frozen=True, eq=False, kw_only=True)
class State(BaseState[Params]):
    weights: Matrix
    biases: Vector
    clamped: Matrix  # (samples, units), of the last epoch
    free: Matrix  # chains that carry on from epoch to epoch
    plus: Matrix  # ρ⁺
    minus: Matrix  # ρ⁻
    last_rate: float = 0.0
    chosen: int = 0  # the pattern that is drawn on and completed
    missing: Bools  # its pixels that are rubbed out
    rubbed_at: int | None = None
    # From the last test:
    film: rule.Film | None = None
    accuracy: Estimate = _UNTESTED
    divergence: float = np.nan

    @property
    def patterns(self) -> Matrix:
        return np.where(self.data.values > 0, 1.0, -1.0)

    @property
    def rate(self) -> float:
        """Chains mix more slowly as the weights grow, so a small machine's high rate must fall."""
        if len(self.missing) <= rule.FEW_PIXELS:
            return self.params.rate or 0.7 / max(5, len(self.biases)) / (1 + (self.step / 500) ** 2)
        return self.params.rate or 0.15 / len(self.biases)

    @property
    def sweep(self) -> int:
        """How much of the film is shown."""
        last = len(self.film.states) - 1 if self.film else 0
        if self.rubbed_at is None:
            return last
        return min(last, -((self.rubbed_at - self.step) // _STEPS_A_SWEEP))

    @property
    def completing(self) -> bool:
        return self.film is not None and self.sweep < len(self.film.states) - 1

    @property
    def restored(self) -> int:
        """How many rubbed-out pixels are right."""
        if self.film is None:
            return 0
        right = self.film.states[self.sweep, : len(self.missing)] == self.patterns[self.chosen]
        return int(right[self.missing].sum())

    @property
    def true_dreams(self) -> int:
        """How many free chains show exactly one of the patterns."""
        pixels = len(self.missing)
        return int((self.free[:, :pixels] @ self.patterns.T == pixels).any(axis=1).sum())


def _tested(state: State) -> State:
    patterns = state.patterns
    if not len(patterns):
        halt = "there are no patterns"
        return replace(state, film=None, accuracy=_UNTESTED, divergence=np.nan, stopped=halt)
    machine, cue = (state.weights, state.biases, patterns), (patterns[state.chosen], state.missing)
    accuracy, film = rule.examine(*machine, cue, chance.generator(state.seed, chance.STEPS + 1))
    return replace(state, film=film, accuracy=accuracy, divergence=rule.kl_divergence(*machine))


def start(setup: Setup[Params]) -> State:
    pixels, rng = setup.data.values.shape[1], chance.generator(setup.seed, chance.START)
    units = pixels + setup.params.hidden
    free, none = rng.choice([-1.0, 1.0], (_CHAINS, units)), np.zeros((units, units))
    return _tested(
        State(
            setup=setup,
            weights=rule.first_weights(pixels, setup.params.hidden, rng),
            biases=np.zeros(units),
            clamped=free[:0],
            free=free,
            plus=none,
            minus=none,
            missing=np.arange(pixels) >= pixels - max(1, pixels // 2),
        )
    )


def epoch(state: State) -> State:
    rng = chance.generator(state.seed, chance.STEPS, state.step)
    clamped = rule.clamped(state.weights, state.biases, state.patterns, rng)
    free = rule.run_free(state.weights, state.biases, state.free, rng)
    plus, minus = rule.correlations(clamped), rule.correlations(free)
    weights, biases = rule.learn(state.weights, state.biases, plus, minus, state.rate)
    state = replace(
        state,
        step=state.step + 1,
        weights=weights,
        biases=biases,
        clamped=clamped,
        free=free,
        plus=plus,
        minus=minus,
        last_rate=state.rate,
    )
    return state if state.step % _TEST_EVERY or state.completing else _tested(state)


def adapt(state: State, setup: Setup[Params]) -> State:
    if setup.data.values.shape[1] != len(state.missing):
        return start(setup)
    chosen = max(0, min(state.chosen, len(setup.data) - 1))
    return _tested(replace(state, setup=setup, chosen=chosen, stopped=None))


def choose(state: State, pattern: float) -> State:
    return _tested(replace(state, chosen=int(pattern) % max(1, len(state.data)), rubbed_at=None))


def rub(state: State, *pixels: float) -> State:
    """Rub out these pixels and no others, and begin to complete them."""
    missing = np.isin(np.arange(len(state.missing)), pixels)
    return _tested(replace(state, missing=missing, rubbed_at=state.step))


def check(setup: Setup[Params]) -> None:
    if len(setup.data) > MOST_PATTERNS or not 1 <= setup.data.values.shape[1] <= _MOST_PIXELS:
        raise InputError(f"Use at most {MOST_PATTERNS} patterns, of 1 to {_MOST_PIXELS} pixels.")


def headline(state: State) -> str:
    gone = int(state.missing.sum())
    if not len(state.data):
        return "Add a pattern for the machine to learn"
    if state.rubbed_at is not None and gone:
        if not state.sweep:
            return f"{count(gone, 'pixel')} rubbed out: Play fills them in"
        return f"{state.restored} of {count(gone, 'rubbed-out pixel')} came back right"
    if not state.step and (state.patterns < 0).all():
        return f"Draw {count(len(state.data), 'pattern')}, then press Play to train"
    if len(state.missing) <= rule.FEW_PIXELS:
        hidden = count(state.params.hidden, "hidden unit")
        return f"With {hidden}, {state.true_dreams} of {_CHAINS} dreams are patterns"
    restored = percent(state.accuracy.value, 0)
    return f"After {count(state.step, 'epoch')}, {restored} of missing pixels come back"


def formula(state: State) -> Formula:
    symbols = "[[change|Δw_{kj}]] = η (ρ^{+}_{kj} − ρ^{−}_{kj})"
    gaps = np.triu(np.abs(state.plus - state.minus), 1)
    if not gaps.any():
        return Formula(symbols, "", "ρ is the mean of x_{k} x_{j}: clamped (+), then free (−).")
    k, j = divmod(int(gaps.argmax()), len(gaps))
    plus, minus = state.plus[k, j], state.minus[k, j]
    terms = f"{plus:z.2f} − " + (f"({minus:.2f})" if minus <= -0.005 else f"{minus:z.2f}")
    return Formula(
        symbols,
        f"= {num(state.last_rate, 2)} × ({terms.replace('-', '−')})"
        f" = [[change|{num(state.last_rate * (plus - minus), 2)}]]",
        f"Units {k + 1} and {j + 1} agree {'more' if plus > minus else 'less'} when clamped than"
        f" when free, so their weight {'rises' if plus > minus else 'falls'}.",
    )


def readouts(state: State) -> list[Readout]:
    half = f"Missing pixels restored from a random half; tested every {_TEST_EVERY} epochs."
    exact = "How far the dreams are from the patterns, in nats. Exact, for up to 16 units."
    accuracy = state.accuracy
    return [
        Readout("patterns", len(state.data), "Patterns"),
        Readout("completion_accuracy", accuracy.value, "Restored", half, percent_of(accuracy)),
        Readout("kl_divergence", state.divergence, "KL divergence", exact),
    ]


def _parity(rng: np.random.Generator) -> Data:
    states = all_states(3)
    return make_data(states[(states > 0).sum(axis=1) % 2 == 0])


def _is_parity(patterns: Matrix) -> bool:
    distinct = np.unique(patterns, axis=0)
    return distinct.shape == (4, 3) and bool(abs(distinct.prod(axis=1).sum()) == 4)


def _random(rng: np.random.Generator) -> Data:
    return make_data(rng.choice([-1.0, 1.0], (8, PIXELS)))


TOPIC = Topic(
    params=Params,
    examples=(
        Example("letters", "Three letters", data=lambda rng: make_data(letters("ATX"))),
        Example("parity", "Parity, no hidden units", {"hidden": 0}, _parity),
        Example("parity-hidden", "Parity, four hidden units", {"hidden": 4}, _parity),
        Example("random", "Eight random patterns", data=_random),
        Example("blank", "Draw your own", data=lambda rng: make_data(-np.ones((3, PIXELS)))),
    ),
    challenges=(
        Challenge(
            "Rub out 25 pixels and get them all back.",
            lambda state: not state.completing and state.restored == state.missing.sum() >= 25,
            (300, Act("rub", tuple(range(10, PIXELS))), 60),
        ),
        Challenge(
            "Learn parity: get KL below 0.2.",
            lambda state: _is_parity(state.patterns) and state.divergence < 0.2,
            (SetParam("hidden", 4), 800),
            "parity",
            given_by=("parity-hidden",),
        ),
    ),
    question="Will the missing pixels come back?",
    symbols={
        "x_{k}": "the state of unit k, +1 or −1",
        "ρ^{+}": "the mean of x_{k} x_{j} while patterns are clamped",
        "ρ^{−}": "the same mean while the machine runs free",
        "η": "the learning rate",
        "Δw_{kj}": "the change in the weight between units k and j",
    },
    start=start,
    advance=stepwise(
        epoch, lambda state: {"restored": 100 * state.accuracy.value, "kl": state.divergence}
    ),
    block=lambda setup: 2,
    usual_steps=lambda setup: 1500,
    pace=lambda setup: 100 if setup.data.values.shape[1] <= rule.FEW_PIXELS else 15,
    adapt=adapt,
    actions={"choose": Action(choose, absolute=0), "rub": Action(rub, absolute=0)},
    check=check,
    headline=headline,
    formula=formula,
    readouts=readouts,
    chosen=lambda state: {"rate": state.rate},
    weights=lambda state: {"weights": state.weights, "biases": state.biases},
    phases=("Clamp", "Run free", "Update weights"),
)
