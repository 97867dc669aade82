"""What the tab says of a state: its headline, formula strip and readouts."""

import numpy as np

from engine.core.language import _, ngettext, sentences
from engine.core.panels import Panel
from engine.core.text import honest_percent, num, percent, vector
from engine.core.topic import Formula, Readout
from engine.topics.associative_memory.run import State, error_rate_in_theory

QUESTION = _("Will each key recall its own pattern?")
SYMBOLS = {
    "x_{k}": _("the key of pair k, a column of X"),
    "y_{k}": _("the pattern of pair k, a column of Y"),
    "x": _("the cue: the key of the chosen pair j, perhaps with errors"),
    "X": _("the matrix whose columns are the keys"),
    "Y": _("the matrix whose columns are the patterns"),
    "M": _("the memory matrix"),
    "X^{+}": _("the pseudoinverse of X"),
    "m": _("the size of a key"),
    "q": _("the number of pairs"),
}
TERMS = {
    _("key"): _("the input that a pattern is stored under, and that recalls it"),
    _("cue"): _("the input given at recall: a key, perhaps with errors"),
    _("outer product"): _("the matrix y xᵀ: each entry of y times each entry of x"),
    _("cross-talk"): _("the noise that other patterns add to a recall when their keys overlap"),
    _("overlap"): _("the dot product of two keys: 1 if they are equal, 0 if orthogonal"),
    _("orthonormal"): _("of length 1 and at right angles to each other, so with no overlap"),
    _("pseudoinverse"): _("a generalised inverse; it removes the cross-talk of independent keys"),
    _("autoassociative"): _("each pattern is its own key, so a damaged one can be repaired"),
}
PANELS = (
    Panel("recall", _("Pairs and recall"), at_first=True),
    Panel("storage", _("How a pair is stored")),
    Panel("noise", _("Signal and noise")),
    Panel("overlaps", _("Overlaps of the keys")),
    Panel("errors", _("Wrong bits"), at_first=True),
)
PHASES = (_("Store a pair"),)


def headline(state: State) -> str:
    if not state.step:
        return ngettext(
            "The memory will store {n:,} pattern and recall it by its key",
            "The memory will store {n:,} patterns and recall each by its key",
            state.params.pairs,
        ).format(n=state.params.pairs)
    size = state.params.size
    pairs = ngettext("{n:,} pair", "{n:,} pairs", state.step).format(n=state.step)
    if state.copy_gain:
        return ngettext(
            "{pairs} in {n} dimension: recall only copies the cue",
            "{pairs} in {n} dimensions: recall only copies the cue",
            size,
        ).format(pairs=pairs, n=size)
    if state.stored and state.corrupted.any():
        output, wrong = state.recall.output, np.count_nonzero(state.recall.wrong)
        if len(output) <= 4:
            return _("The changed cue recalls {output}").format(output=vector(output))
        return ngettext(
            "The changed cue recalls {right} of {n} bit correctly",
            "The changed cue recalls {right} of {n} bits correctly",
            len(output),
        ).format(right=len(output) - wrong, n=len(output))
    said = _("With {pairs} stored, {share} of recalled bits are wrong")
    return said.format(pairs=pairs, share=honest_percent(state.error_rate, 2))


def formula(state: State) -> Formula:
    rule = "M x = [[good|y_{j} (x_{j}ᵀx)]] + [[change|Σ_{k≠j} y_{k} (x_{k}ᵀx)]]"
    matrix, recall = "M = Σ y_{k} x_{k}ᵀ = Y Xᵀ", state.recall
    if state.params.storage == "pseudoinverse":
        rule, matrix = _("M x = Y X^{+} x = [[good|signal]] + [[change|noise]]"), "M = Y X^{+}"
    if not state.step:
        said = _(
            "Each pair of a key x and a pattern y adds an outer product to the memory matrix M."
        )
        return Formula(matrix, "", said)
    holds = ngettext("{matrix} holds {n:,} pair.", "{matrix} holds {n:,} pairs.", state.step)
    holds = holds.format(matrix=matrix, n=state.step)
    if not state.stored:
        waiting = _("Pair {pair} is not stored yet.").format(pair=state.shown + 1)
        return Formula(rule, "", sentences(holds, waiting))
    if state.copy_gain:
        gain = num(state.copy_gain)
        why = ngettext(
            "The patterns span all {n} dimension, and M = {gain} I.",
            "The patterns span all {n} dimensions, and M = {gain} I.",
            state.params.size,
        ).format(n=state.params.size, gain=gain)
        return Formula(rule, f"= {gain} x", sentences(why, _("It cannot repair a damaged cue.")))
    signal = f"[[good|{num(round(recall.share, 9), 2)} y_{{{state.shown + 1}}}]]"
    numbers, noise = f"= {signal}", _("There is no noise.")
    if recall.noise.any():
        size = num(float(np.sqrt(np.mean(recall.noise**2))), 2)
        numbers = _("= {signal} + [[change|noise]]").format(signal=signal)
        noise = _("The noise has root mean square {size}.").format(size=size)
    return Formula(rule, numbers, sentences(holds, _("Keys have length 1."), noise))


def readouts(state: State) -> list[Readout]:
    rate, theory = state.error_rate, error_rate_in_theory(state.params, state.step)
    signs = _(
        "The share of recalled bits with the wrong sign, over all stored pairs. "
        "An output of 0 counts as half wrong."
    )
    rough = _(
        "The share of wrong bits expected for random ±1 keys and patterns. "
        "It is approximate, because it assumes Gaussian noise."
    )
    return [
        Readout("bit_error_rate", rate, _("Wrong bits"), signs, honest_percent(rate, 2)),
        Readout("expected_error_rate", theory, _("Theory, random keys"), rough, percent(theory, 2)),
        Readout(
            "rank",
            state.rank,
            _("Rank of M"),
            _("How many linearly independent patterns M can recall."),
        ),
        Readout("recalled", state.recall.output),
    ]
