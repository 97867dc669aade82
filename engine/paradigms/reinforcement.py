"""Learning with a critic: an agent in a grid, beside the optimum from dynamic programming."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from engine import chance
from engine.arrays import Matrix, Vector
from engine.data.points import Data
from engine.edits import SetParam, SetRow
from engine.history import Trace
from engine.paradigms import actor_critic, gridworld
from engine.paradigms.actor_critic import Agent, Temper
from engine.paradigms.gridworld import MOVE_NAMES, Cell, Pay, World
from engine.params import BaseParams, choice, number, whole
from engine.text import count, num, spelt
from engine.topic import BaseState, Challenge, Example, Formula, Readout, Setup, Topic

_SETTLED = 1e-7  # the largest change of a value in a sweep
_MOST_SWEEPS = 150_000  # random moves by the cliff, undiscounted, settle in 120,000


def _acts(params: "Params") -> bool:
    return params.method == "actor-critic"


@dataclass(frozen=True)
class Params(BaseParams):
    method: str = choice(
        {
            "actor-critic": "Actor–critic",
            "policy-evaluation": "Evaluate random moves",
            "value-iteration": "Value iteration",
        },
        "Method",
        "The actor–critic learns by trial. The others are dynamic programming: they have the map.",
        restarts=True,
    )
    discount: float = number(0.9, 0, 1, "Discount γ", "What a reward is worth one move earlier.")
    trail: float = number(
        0.85, 0, 1, "Trail λ", "How far back along the path credit is passed.", when=_acts
    )
    critic_rate: float = number(
        0.4, 0.01, 1, "Critic's rate", "How fast values change.", folded=True, when=_acts
    )
    actor_rate: float = number(
        0.8, 0, 2, "Actor's rate", "How fast the arrows change.", folded=True, when=_acts
    )
    patience: int = whole(
        1000, 10, 5000, "Moves an episode", "After these it starts again.", folded=True, when=_acts
    )
    prize: float = number(10, 0, 100, "Goal pays", "The reward at a goal.", folded=True)
    move_cost: float = number(0, 0, 10, "A move costs", "The price of each move.", folded=True)
    bump_cost: float = number(
        0, 0, 10, "A bump costs", "The further price of walking into a wall.", folded=True
    )


@dataclass(frozen=True, eq=False, kw_only=True)
class State(BaseState[Params]):
    world: World
    exact: Vector  # (cells,): the optimal values, or the random policy's where that is evaluated
    best_route: tuple[int, ...]
    hopeful: bool  # some reward can be reached
    agent: Agent  # dynamic programming uses only its values
    change: float = np.nan  # the largest in the last sweep
    trailed: bool = False  # it has learned with λ above 0

    @property
    def acts(self) -> bool:
        return _acts(self.params)

    @property
    def best(self) -> float:
        return float(self.exact[self.world.start])

    @cached_property
    def backups(self) -> Matrix:
        return self.world.backups(self.agent.values)

    @cached_property
    def policy(self) -> Matrix:
        """The chance of each move from each cell."""
        if self.acts:
            return actor_critic.softmax(self.agent.preferences)
        if self.params.method == "policy-evaluation":
            return np.full_like(self.backups, 1 / 4)
        best = np.isclose(self.backups, self.backups.max(axis=1, keepdims=True), 1e-6, 0)
        if self.params.discount == 1:  # dawdling is free, but never ends
            best = gridworld.quickest(self.world, best, among=self.backups.max(axis=1) > 0)
        return np.asarray(best / best.sum(axis=1, keepdims=True))

    @cached_property
    def earns(self) -> float:
        """The exact return from the start for always taking the likeliest move."""
        greedy = np.eye(4)[self.policy.argmax(axis=1)]
        return float(gridworld.policy_values(self.world, greedy)[self.world.start])

    @cached_property
    def route(self) -> tuple[int, ...]:
        """The cells along the likeliest moves."""
        return tuple(gridworld.route(self.world, self.policy.argmax(axis=1)))

    @property
    def ending(self) -> Cell:
        """The kind of cell at which the route ends, or begins to circle."""
        return Cell(int(self.world.kinds.flat[self.route[-1]]))

    @property
    def optimal(self) -> bool:
        return self.acts and bool(np.isclose(self.earns, self.best, atol=0))

    @property
    def route_to_beat(self) -> tuple[int, ...]:
        """A best route. Of several, the agent's own, lest it seem to have gone the wrong way."""
        return self.route if self.optimal else self.best_route

    @property
    def credited(self) -> int:
        """How many cells have a value other than 0."""
        return int(np.count_nonzero(self.agent.values))

    @property
    def gap(self) -> float:
        return float(np.abs(self.agent.values - self.exact).max())


def start(setup: Setup[Params]) -> State:
    params = setup.params
    pay = Pay(params.discount, params.prize, params.move_cost, params.bump_cost)
    world = gridworld.build(setup.data.values, pay)
    moves = gridworld.best_moves(world)
    random = params.method == "policy-evaluation"
    policy = np.full_like(world.pays, 1 / 4) if random else np.eye(4)[moves]
    return State(
        setup=setup,
        world=world,
        exact=gridworld.policy_values(world, policy),
        best_route=() if random else tuple(gridworld.route(world, moves)),
        hopeful=gridworld.rewards_in_reach(world),
        agent=actor_critic.newborn(world),
    )


def adapt(state: State, setup: Setup[Params]) -> State:
    fresh = start(setup)
    if not fresh.acts and setup.params.discount == 1:  # undiscounted, stale values never fade
        return replace(fresh, step=state.step)
    agent = actor_critic.moved_to(state.agent, fresh.world)
    if not setup.data.same(state.data):
        agent = actor_critic.shaken(agent)
    return replace(fresh, step=state.step, agent=agent, trailed=state.trailed)


def _sweep(state: State, steps: int) -> tuple[State, Trace]:
    values, starts, stopped = state.agent.values, [], None
    for _ in range(steps):
        backups = state.world.backups(values)
        swept = backups.max(axis=1) if state.best_route else backups.mean(axis=1)
        values, change = swept, float(np.abs(swept - values).max())
        starts.append(values[state.world.start])
        if change < _SETTLED:
            stopped = "the values have settled"
            break
    agent, step = replace(state.agent, values=values), state.step + len(starts)
    trace = Trace(np.arange(state.step, step) + 1, {"return": starts})
    return replace(state, step=step, agent=agent, change=change, stopped=stopped), trace


def advance(state: State, steps: int) -> tuple[State, Trace]:
    if not state.acts:
        return _sweep(state, steps)
    params = state.params
    temper = Temper(params.critic_rate, params.actor_rate, params.trail, params.patience)
    dice = chance.uniform(state.seed, chance.STEPS, state.step, steps)[:, 0]
    agent, returns = actor_critic.live(state.agent, state.world, temper, dice)
    if not np.abs(agent.values).max() < 1e12:
        return replace(state, stopped="the critic's values ran away"), Trace((), {})
    ends = np.flatnonzero(np.isfinite(returns))
    trace = Trace(state.step + 1 + ends, {"return": returns[ends]})
    trailed = state.trailed or params.trail > 0
    return replace(state, step=state.step + steps, agent=agent, trailed=trailed), trace


def headline(state: State) -> str:
    agent, best = state.agent, num(state.best)
    if not state.hopeful:
        return "No reward can be reached from the start"
    if not np.isfinite(state.best):
        return "With γ = 1 the return never ends: lower the discount"
    if not state.acts:
        worth = num(agent.values[state.world.start])
        return f"Sweep {state.step:,} values the start at {worth}; exact: {best}"
    if state.stopped:
        return "The critic's values ran away: lower its rate"
    if not state.step:
        return f"The agent knows nothing yet; the best route earns {best}"
    if not agent.episodes:
        return f"{count(state.step, 'move')} so far, and nobody says which were right"
    if not state.params.discount and not state.best:
        return "With γ = 0 only the next move counts, and none pays"
    after = f"After {count(agent.episodes, 'episode')}"
    if state.ending not in (Cell.GOAL, Cell.CRUMB) and state.earns <= 0:
        return f"{after} its arrows still lead to no reward"
    return f"{after} its route earns {num(state.earns)}; the best, {best}"


def fixed(value: float) -> str:
    """To two decimals, so that a reward, a value and their difference can be compared."""
    return spelt(value)


def _bellman(state: State) -> Formula:
    pick, says = ("max", "best") if state.best_route else ("mean", "mean")
    backups = state.backups[state.world.start]
    value = backups.max() if state.best_route else backups.mean()
    return Formula(
        f"V(s) ← {pick} ([[input|r]] + γ V(s′))",
        f"= {pick}({', '.join(map(num, backups))}) = {num(value)}",
        f"Bellman's rule, here at the start: a sweep gives each cell the {says} of its four moves.",
    )


def formula(state: State) -> Formula:
    if not state.acts:
        return _bellman(state)
    rule, move = "[[change|δ]] = [[input|r]] + γ V(s′) − V(s)", state.agent.last
    if move is None:
        return Formula(rule, "", "The critic turns a rare reward r into a signal δ at every move.")
    numbers = (
        f"= [[input|{fixed(move.reward)}]] + {state.params.discount:g} × ({fixed(move.ahead)})"
        f" − ({fixed(move.expected)}) = [[change|{fixed(move.surprise)}]]"
    )
    verdict = "about as good as expected, so there is little to learn."
    if abs(move.surprise) >= 0.005:
        better, more = ("better", "more") if move.surprise > 0 else ("worse", "less")
        trail = (
            ", like the moves on the trail" if state.params.trail * state.params.discount else ""
        )
        lesson = f"so it becomes {more} likely{trail}"
        if not state.params.actor_rate:
            lesson = "but the actor's rate is 0, so only the critic learns"
        verdict = f"{better} than expected, {lesson}."
    return Formula(rule, numbers, f"Going {MOVE_NAMES[move.action]} was {verdict}")


def readouts(state: State) -> list[Readout]:
    shape, acts = state.world.kinds.shape, state.acts
    best = "Best return" if state.best_route else "Exact return"
    return [
        Readout("episodes", state.agent.episodes),
        Readout(
            "route_return",
            state.earns,
            "Its route's return" * acts,
            "The discounted rewards for following the longest arrows from the start.",
        ),
        Readout("exact_return", state.best, best, "From the start, by dynamic programming."),
        Readout(
            "credited_cells",
            state.credited,
            "Cells with credit" * acts,
            "Those whose value is no longer 0.",
        ),
        Readout(
            "largest_error",
            state.gap,
            "Largest error" * (not acts),
            "How far any cell's value is from the exact one.",
        ),
        Readout("values", state.agent.values.reshape(shape)),
        Readout("exact_values", state.exact.reshape(shape)),
    ]


def _grid(*lines: str) -> Callable[[np.random.Generator], Data]:
    return lambda rng: gridworld.drawn(*lines)


def usual_steps(setup: Setup[Params]) -> int:
    """A sweep shrinks the change by γ at least, and the first change is under 1,000."""
    if _acts(setup.params):
        return 6000
    shrinking = -np.log(np.clip(setup.params.discount, 0.1, 1 - 1e-9))
    return min(_MOST_SWEEPS, int(np.log(1000 / _SETTLED) / shrinking) + 2)


TOPIC = Topic(
    params=Params,
    examples=(
        Example("maze", "A maze", {}, _grid("...#..G", ".#.#.#.", "S#.....", ".#.#.##", "...#...")),
        Example(
            "corridor",
            "Credit creeps back",
            {"trail": 0, "actor_rate": 2, "critic_rate": 0.8},
            _grid("S.....", "#####.", "G....."),
        ),
        Example(
            "temptation",
            "A near, small reward",
            {"actor_rate": 2},
            _grid("c..#...G", ".S.#....", "c....#..", "...#....", "c..#...."),
        ),
        Example(
            "cliff",
            "The cliff walk",
            {"discount": 1, "prize": 0, "move_cost": 1, "trail": 0, "actor_rate": 0.1},
            _grid(*["." * 12] * 3, "S" + "!" * 10 + "G"),
        ),
        Example(
            "gridworld",
            "Bellman's sweeps",
            {"method": "value-iteration", "bump_cost": 1, "patience": 60, "actor_rate": 0.1},
            _grid(".A.B.", ".....", "S..b.", ".....", ".a..."),
        ),
    ),
    challenges=(
        Challenge(
            "Learn the best route with λ = 0.",
            lambda state: (
                not state.trailed and state.step > 0 and state.ending == Cell.GOAL and state.optimal
            ),
            (SetParam("trail", 0), 8000),
            given_by=("corridor",),
        ),
        Challenge(
            "Tempt it to settle for too little.",
            lambda state: (
                state.agent.episodes >= 30 and state.ending == Cell.CRUMB and not state.optimal
            ),
            (SetRow(1, [Cell.CRUMB, 1, 0, 1, 0, 1, 0]), 2000),
            given_by=("temptation",),
        ),
    ),
    question="Which way will the arrows point?",
    symbols={
        "s, s′": "the cell before and after a move",
        "r": "the primary reinforcement: what the environment pays for the move",
        "V": "a cell's value: the discounted rewards expected from there",
        "δ": "the heuristic reinforcement: how much better the move was than expected",
        "γ": "the discount: what a reward is worth one move earlier",
        "λ": "the trail: a cell's share of the credit falls by γλ with each move",
    },
    start=start,
    advance=advance,
    block=lambda setup: 48,
    usual_steps=usual_steps,
    pace=lambda setup: 200 if _acts(setup.params) else 6,
    adapt=adapt,
    check=lambda setup: gridworld.check_grid(setup.data.values),
    headline=headline,
    formula=formula,
    readouts=readouts,
    weights=lambda state: {"values": state.agent.values, "preferences": state.agent.preferences},
    next_step=lambda state: "Move" if state.acts else "Sweep",
)
