"""What the tab says of a state: its headline, formula strip and readouts."""

from engine.core.language import _, ngettext
from engine.core.panels import Panel
from engine.core.text import formatted, percent
from engine.core.topic import Formula, Readout
from engine.core.working import worked
from engine.maths.estimates import percent_of
from engine.topics.boltzmann_learning import rule
from engine.topics.boltzmann_learning.run import CHAINS, FREE, UPDATE, State, widest_gap

QUESTION = _("Will the machine restore the erased pixels?")
SYMBOLS = {
    "x_{k}": _("the state of unit k, +1 or −1"),
    "ρ^{+}": _("the mean of x_{k} x_{j} while the visible units are clamped"),
    "ρ^{−}": _("the same mean while the machine runs free"),
    "w": _("the weights, one for each pair of units"),
    "η": _("the learning rate"),
    "Δw_{kj}": _("the change in the weight between units k and j"),
}
TERMS = {
    _("clamp"): _("to hold the visible units fixed at a training pattern"),
    _("free-running"): _("no unit is held, so the machine produces patterns of its own"),
    _("visible"): _("a visible unit stands for one pixel of a pattern"),
    _("hidden"): _("a hidden unit stands for no pixel; it helps to model how pixels go together"),
    _("correlation"): _("the mean product of two units: +1 if they always agree, −1 if never"),
    _("KL divergence"): _("how far the machine's distribution is from that of the patterns"),
    _("sweep"): _("one update of every unit that is not clamped"),
    _("parity"): _("whether the number of filled pixels is even or odd"),
}
PANELS = (
    Panel("patterns", _("Pattern completion"), at_first=True),
    Panel("samples", _("Samples"), at_first=True),
    Panel("progress", _("Learning curve"), at_first=True),
    Panel("correlations", _("Correlations and weights")),
    Panel("network", _("The network")),
    Panel("energy", _("Energy during completion")),
)
PHASES = (_("Clamp"), _("Run free"), _("Update weights"))
_RULE = "[[change|Δw_{kj}]] = η (ρ^{+}_{kj} − ρ^{−}_{kj})"


def _of_the_cue(state: State) -> str:
    gone = int(state.missing.sum())
    if not state.sweep:
        said = ngettext(
            "The machine will fill in {n:,} erased pixel",
            "The machine will fill in {n:,} erased pixels",
            gone,
        )
    elif state.completing:
        said = ngettext(
            "After {sweeps}, {right} of {n:,} erased pixel is right",
            "After {sweeps}, {right} of {n:,} erased pixels are right",
            gone,
        )
    else:
        said = ngettext(
            "The machine restored {right} of {n:,} erased pixel",
            "The machine restored {right} of {n:,} erased pixels",
            gone,
        )
    sweeps = ngettext("{n:,} sweep", "{n:,} sweeps", state.sweep).format(n=state.sweep)
    return said.format(n=gone, right=state.restored, sweeps=sweeps)


def headline(state: State) -> str:
    if not len(state.data):
        return _("There are no patterns to learn")
    if state.rubbed_at is not None and state.missing.any():
        return _of_the_cue(state)
    if not state.finished and (state.patterns < 0).all():
        return _("Every pattern is still blank")
    if not state.finished:
        return ngettext(
            "The machine will learn to complete {n} pattern",
            "The machine will learn to complete {n} patterns",
            len(state.data),
        ).format(n=len(state.data))
    if state.few_pixels:
        return ngettext(
            "{n:,} hidden unit: {matching} of {samples} samples match a pattern",
            "{n:,} hidden units: {matching} of {samples} samples match a pattern",
            state.params.hidden,
        ).format(n=state.params.hidden, matching=state.matching_dreams, samples=CHAINS)
    share = state.accuracy.value
    restored = percent(share, 2 if 0.995 <= share < 1 else 0)  # 100% means every one
    return ngettext(
        "After {n:,} epoch, {share} of erased pixels are restored",
        "After {n:,} epochs, {share} of erased pixels are restored",
        state.finished,
    ).format(n=state.finished, share=restored)


def formula(state: State) -> Formula:
    pair = widest_gap(state) if state.reached(UPDATE) else state.watched
    if pair is None:
        said = _(
            "ρ is the correlation of two units: ρ^{+} with a pattern clamped, "
            "and ρ^{−} free-running."
        )
        return Formula(_RULE, "", said)
    plus, minus, units = state.plus[pair], state.minus[pair], {"k": pair[0] + 1, "j": pair[1] + 1}
    if not state.reached(FREE):
        said = _(
            "With the patterns clamped, the correlation of units {k} and {j} is ρ^{{+}} = {plus}."
        )
        return Formula(_RULE, "", said.format(plus=formatted(plus), **units))
    if not state.reached(UPDATE):
        said = _(
            "Running free, the correlation of units {k} and {j} is ρ^{{−}} = {minus}; "
            "clamped, it was {plus}."
        )
        return Formula(
            _RULE, "", said.format(plus=formatted(plus), minus=formatted(minus), **units)
        )
    (rate, clamped, free), equals, change = worked(
        rule.weight_change, state.last_rate, plus, minus, digits=2
    )
    if plus > minus:
        said = _("Units {k} and {j} agree more when clamped than when free, so their weight rises.")
    else:
        said = _("Units {k} and {j} agree less when clamped than when free, so their weight falls.")
    numbers = f"= {rate} × ({clamped} − {free.factor}) {equals} [[change|{change}]]"
    return Formula(_RULE, numbers, said.format(**units))


def readouts(state: State) -> list[Readout]:
    half = _(
        "The share of erased pixels that the machine restores, "
        "when a random half of each pattern (rounded down) is erased."
    )
    exact = _(
        "How far the machine's distribution is from that of the patterns, in nats. "
        "It is exact, and is given for up to 16 units."
    )
    accuracy = state.accuracy
    return [
        Readout("patterns", len(state.data), _("Patterns")),
        Readout(
            "completion_accuracy", accuracy.value, _("Pixels restored"), half, percent_of(accuracy)
        ),
        Readout("kl_divergence", state.divergence, _("KL divergence"), exact),
    ]
