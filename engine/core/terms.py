"""What pointing at a term or a symbol says. A topic adds its own to those that many use."""

import re
from collections.abc import Mapping

from engine.core.language import _
from engine.core.text import unmarked

SHARED = {
    _("weight"): _("a number that multiplies an input; learning changes the weights"),
    _("learning rate"): _("the size of each step that the weights take, written η"),
    _("epoch"): _("one pass through all the training examples"),
    _("training error"): _("the error on the examples that were learnt from, written E_in"),
    _("test error"): _("the error on new examples, which estimates E_out"),
    _("mean squared error"): _("the average of (desired output − actual output)²"),
    _("converge"): _("to settle, so that further steps change little"),
    _("diverge"): _("to grow without limit in place of settling"),
    _("linearly separable"): _("a straight line can put the two classes on different sides"),
    _("hypothesis set"): _("all the functions that a learner can choose from"),
    _("dichotomy"): _("a labelling of some points, +1 or −1, that a hypothesis can make"),
    _("dichotomies"): _("the labellings of some points, +1 or −1, that hypotheses can make"),
    _("shatter"): _("to make every one of the 2^N labellings of N points"),
    _("break point"): _("a number of points that cannot be shattered, however they are placed"),
    _("VC dimension"): _("the most points that a hypothesis set can shatter"),
    _("growth function"): _("the most dichotomies on any N points, written m(N)"),
}


def _find(word: str, text: str, pattern: str) -> re.Match[str] | None:
    """Most words are not there at all, and compiling a pattern for each would slow the start."""
    return re.search(pattern.format(re.escape(word)), text) if word in text else None


def explained(text: str, terms: Mapping[str, str], symbols: Mapping[str, str]) -> str:
    """A line for each term and symbol in the text, in the order in which they stand there."""
    found = []
    for term, meaning in {**SHARED, **terms}.items():
        # Only its start is matched, so that "shatter" is found in "shattered".
        if match := _find(term.lower(), text.lower(), "(?<![a-z]){}"):
            found.append((match.start(), term, meaning))
    for symbol, meaning in symbols.items():
        if match := _find(letters := unmarked(symbol), text, "(?<![A-Za-z_'’-]){}(?![A-Za-z_'’])"):
            found.append((match.start(), letters, meaning))
    return "\n".join(f"{name}:  {meaning}" for _place, name, meaning in sorted(found))
