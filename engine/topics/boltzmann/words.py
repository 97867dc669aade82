"""What the tab says of a state: its headline, formula strip and readouts."""

from engine.core.language import _, ngettext
from engine.core.panels import Panel
from engine.core.text import num, percent
from engine.core.topic import Formula, Readout
from engine.core.working import worked
from engine.maths.estimates import percent_of
from engine.topics.boltzmann import rule
from engine.topics.boltzmann.run import CHAINS, State

QUESTION = _("Which states will the machine visit most?")
SYMBOLS = {
    "x_{k}": _("the state of unit k: +1 (on) or −1 (off)"),
    "w_{kj}": _("the weight between units k and j, the same both ways"),
    "b_{k}": _("the bias of unit k"),
    "E": _("the energy of the whole machine"),
    "ΔE": _("the energy after a flip, minus the energy before"),
    "T": _("the temperature"),
    "Z": _("the sum of exp(−E/T) over all states, which makes the probabilities add up to 1"),
}
TERMS = {
    _("energy"): _(
        "a score for a state: low when the units agree or differ as their weights favour"
    ),
    _("temperature"): _("how random the flips are: the higher, the more often the energy rises"),
    _("Boltzmann distribution"): _("in the long run, a state has probability exp(−E/T)/Z"),
    _("local minimum"): _("a state from which every single flip raises the energy"),
    _("anneal"): _("to lower the temperature slowly, so that the machine escapes local minima"),
    _("clamp"): _("to hold a unit fixed while the others keep flipping"),
    _("frustrate"): _("to set the weights so that no state can satisfy them all"),
    _("bias"): _("a unit's own preference for +1 (if positive) or for −1 (if negative)"),
}
PANELS = (
    Panel("energy", _("Energy over time"), at_first=True),
    Panel("network", _("The network"), at_first=True),
    Panel("states", _("Time in each state")),
    Panel("flip", _("Probability of a flip")),
)
PHASES = (_("Pick a unit"), _("Flip or stay"))
_RULE = _("P(flip) = 1 / (1 + exp([[change|ΔE]] / T))")


def headline(state: State) -> str:
    heat, (sampled, exact) = num(state.temperature, 2), state.ground_shares
    if not state.finished and not state.stopped:
        if state.cooling:
            return _("The machine will cool slowly, to reach a low energy")
        return _("The units will flip at random, but will prefer lower energy")
    if state.stuck >= 0.2 and not state.cooling:
        said = _("At T = {heat}, {share} of runs are stuck in a local minimum")
        return said.format(heat=heat, share=percent(state.stuck, 0))
    if state.exact is None:
        if state.cooling:
            said = _("Cooling, T = {heat}: the mean energy of {runs} runs is {energy}")
        else:
            said = _("At T = {heat}, the mean energy of {runs} runs is {energy}")
        return said.format(heat=heat, runs=CHAINS, energy=num(state.energies.mean()))
    if state.cooling:
        said = _("Cooling, T = {heat}: {share} of runs are at the lowest energy")
        return said.format(heat=heat, share=percent(sampled, 0))
    ground = len(state.exact.ground)
    if state.has_visits:
        said = ngettext(
            "Time spent in the lowest-energy state: {share} (theory {exact})",
            "Time in the {n:,} lowest-energy states: {share} (theory {exact})",
            ground,
        )
    else:
        said = ngettext(
            "Runs now in the lowest-energy state: {share} (theory {exact})",
            "Runs in the {n:,} lowest-energy states: {share} (theory {exact})",
            ground,
        )
    return said.format(share=percent(sampled), n=ground, exact=percent(exact))


def formula(state: State) -> Formula:
    last = state.last
    if last is None:
        energy = "E = −½ Σ w_{kj} x_{k} x_{j} − Σ b_{k} x_{k}"
        said = _("A flip that lowers the energy E is likely. A flip that raises it is less likely.")
        return Formula(_RULE, f"   {energy} = {num(state.energies[0])}", said)
    (rise, heat), equals, odds = worked(rule.flip_chance, last.rise, state.temperature, digits=2)
    change = f"[[change|ΔE]] = 2 x_{{k}} (Σ w_{{kj}} x_{{j}} + b_{{k}}) = [[change|{rise}]]"
    remark = {
        None: _("Unit {unit} is picked. A flip would change E by {change}."),
        True: _("Unit {unit} flips, which changes E by {change}."),
        False: _("Unit {unit} stays. A flip would have changed E by {change}."),
    }[last.flipped].format(unit=last.unit + 1, change=change)
    return Formula(_RULE, f"= 1 / (1 + exp([[change|{rise}]] / {heat})) {equals} {odds}", remark)


def readouts(state: State) -> list[Readout]:
    (sampled, exact), measured = state.ground_shares, percent_of(state.ground_frequency)
    visits = _(
        "The share of time that all the runs have spent at the lowest energy "
        "(in a ground state), since the last change."
    )
    share = _("Time at lowest E")
    if not state.has_visits:
        share = _("Runs at lowest E")
        visits = _("The share of the runs that have the lowest energy now.")
    odds = _(
        "The Boltzmann distribution exp(−E/T)/Z, summed over the lowest-energy states. "
        "It is given for up to 16 units."
    )
    return [
        Readout(
            "energy", state.energies[0], _("Energy E"), _("The energy of the run that is drawn.")
        ),
        Readout("ground_state_frequency", sampled, share, visits, measured),
        Readout(
            "ground_state_probability", exact, _("Expected in the long run"), odds, percent(exact)
        ),
        Readout("ground_states", len(state.exact.ground) if state.exact else None),
        Readout("mean_energy", state.energies.mean()),
        Readout("expected_energy", state.expected_energy),
        Readout("stuck_share", state.stuck),
        Readout("temperature", state.temperature),
    ]
