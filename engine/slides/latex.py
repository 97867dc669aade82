"""Typesets a formula as outlines, or says what is wrong with it."""

import re
from functools import lru_cache
from threading import Lock
from typing import NamedTuple

from engine.core.language import _
from engine.core.text import shortened
from engine.slides.text import Maths, maths_in

MOST_LETTERS = 1000
INK = "#010203"  # stands for the colour of the text around it
_EM = 100
_LARGEST = 200  # ems
_ENVIRONMENT = re.compile(r"[pbBvV]?matrix\*?|smallmatrix|cases|array|align\*?|aligned|split")
# A macro can double a formula's length at each use, and the rest are for web pages.
_REFUSED = re.compile(r"\\(?:def|let|(?:re)?new[a-z]+|Declare[A-Za-z]+|href|class|style)(?![a-z])")
_REWRITES = (
    (r"(\\math(?:bb|bf|cal|rm|sf|frak|scr)) (\w)", r"\1{\2}"),  # or the style is lost
    (r"(\\\{|\\to|[(\[,=&<>]) ?-", r"\1\\text{−}"),  # a sign stands close to its number
    (r"(\\\{|[(\[,=&<>]) ?\+", r"\1\\text{+}"),
    (r"\\(sim|cup|cap)(?![a-z])", r"\\,\\\1\\,"),  # these would get no space
    (r"\\big[lr]?(?![a-z])", ""),  # and this would be far too large
)
_ONE_AT_A_TIME = Lock()  # ziamath reads its font through one shared position


class Typeset(NamedTuple):
    """Lengths are in ems. With a `fault`, there is nothing to draw."""

    svg: str = ""
    width: float = 0
    ascent: float = 0
    descent: float = 0
    fault: str = ""


def _fault_in(latex: str) -> str:
    """The converter passes over these mistakes, and would draw something else."""
    if len(latex) > MOST_LETTERS:
        return _("It has more than {most:,} characters. Split it.").format(most=MOST_LETTERS)
    if refused := _REFUSED.search(latex):
        return _("{command} is not supported. Write the formula out.").format(command=refused[0])
    bare, depth = re.sub(r"\\.", "", latex), 0
    for letter in bare:
        if (depth := depth + (letter == "{") - (letter == "}")) < 0:
            break
    if depth:
        return _("Its braces do not match.")
    if "%" in bare:
        return _("LaTeX skips what follows a per cent sign. Write \\% instead.")
    for name in re.findall(r"\\begin\s*\{([^}]*)\}", latex):
        if not _ENVIRONMENT.fullmatch(name):
            return _("There is no environment {name!r}.").format(name=name)
    return ""


def _for_ziamath(latex: str) -> str:
    """The same formula, written so that ziamath sets it as LaTeX would."""
    parts = re.split(r"(\\text[a-z]*\{[^}]*\})", " ".join(latex.split()))
    for pattern, better in _REWRITES:
        parts[::2] = [re.sub(pattern, better, part) for part in parts[::2]]
    return "".join(parts)


def _drawn(maths: Maths) -> Typeset:
    import ziamath
    from ziamath.tex import tex2mml

    ziamath.config.svg2 = False  # Qt does not draw the symbols of SVG 2
    ziamath.config.precision = 2
    latex = _for_ziamath(maths.latex) + (maths.stop and rf"\text{{{maths.stop}}}")
    if unknown := re.search(r">(\\[A-Za-z]+)<", tex2mml(latex)):
        return Typeset(fault=_("There is no command {command}.").format(command=unknown[1]))
    drawing = ziamath.Latex(latex, _EM, color=INK, inline=not maths.display, margin=2)
    top, width, height = (
        float(each) / _EM for each in drawing.svgxml().attrib["viewBox"].split()[1:]
    )
    if not max(width, height) < _LARGEST:
        return Typeset(fault=_("It is too large for a page."))
    return Typeset(drawing.svg(), width, -top, top + height)


@lru_cache(maxsize=2048)
def typeset(maths: Maths) -> Typeset:
    if fault := _fault_in(maths.latex):
        return Typeset(fault=fault)
    try:
        with _ONE_AT_A_TIME:
            return _drawn(maths)
    except Exception:  # the converter has no one error for a formula that it cannot read
        return Typeset(fault=_("A part is missing, or is in the wrong place."))


def faults_in(text: str) -> list[str]:
    """A sentence for each formula that cannot be typeset. The others are then ready to draw."""
    return [
        _("The formula {latex} cannot be typeset. {cause}").format(
            latex=shortened(f"${maths.latex.strip()}$", 50), cause=fault
        )
        for maths in maths_in(text)
        if (fault := typeset(maths).fault)
    ]
