"""The marks in a page's text: $mathematics$, {readouts}, and the points of a list."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

MOST_LETTERS = 5000  # of any one text of a page; more are kept, but not shown
_TOKEN = re.compile(
    r"(?P<code>```.*?```|`[^`\n]+`)"
    r"|\\(?P<escaped>[${`])"
    r"|\$\$(?P<display>(?:\\.|[^\\$])+)\$\$"
    # As in Pandoc, so that "$5 or $6" stays money.
    r"|\$(?P<inline>(?!\s)(?:\\.|[^\\$\n])+(?<!\s))\$(?!\d)(?P<stop>[.,:;?!]?)"
    r"|\{(?P<readout>[a-z][a-z0-9_]+)(?::(?P<form>,?\.\d[f%]))?\}",
    re.DOTALL,
)
_STYLES = r"\\(?:math[a-z]+|text[a-z]*|left|right)\b ?|[\\{}]"
_ITEM = re.compile(r"^(?:[-*+]|\d{1,9}[.)]) ", re.MULTILINE)


class Maths(NamedTuple):
    latex: str
    display: bool  # on a line of its own
    stop: str = ""  # punctuation after it, which is set with it, or it could begin a line


def _maths(found: re.Match[str]) -> Maths | None:
    latex = found["display"] or found["inline"]
    return Maths(latex, bool(found["display"]), found["stop"] or "") if latex else None


def escaped(text: str) -> str:
    """Text that is shown letter for letter."""
    return re.sub(r"([${`])", r"\\\1", text)


def with_maths(text: str, place: Callable[[Maths], str], markdown: bool = False) -> str:
    """The text, with what `place` gives for each formula. Markdown undoes its own escapes."""

    def replaced(found: re.Match[str]) -> str:
        if maths := _maths(found):
            return place(maths)
        return found["escaped"] if found["escaped"] and not markdown else found[0]

    return _TOKEN.sub(replaced, text[:MOST_LETTERS])


def maths_in(text: str) -> Iterator[Maths]:
    return filter(None, map(_maths, _TOKEN.finditer(text[:MOST_LETTERS])))


def as_one_line(text: str) -> str:
    """For a list or a heading, which cannot set formulas: `$m_{\\mathcal{H}}$` reads m_H."""
    return with_maths(text, lambda maths: re.sub(_STYLES, "", maths.latex) + maths.stop)


def with_readouts(text: str, value: Callable[[str, str], str | None]) -> str:
    """The text, with `value(name, format)` for each {name} or {name:format} that has one."""

    def replaced(found: re.Match[str]) -> str:
        known = value(found["readout"], found["form"] or "") if found["readout"] else None
        return found[0] if known is None else escaped(known)

    return _TOKEN.sub(replaced, text)


def readouts_in(text: str) -> list[str]:
    return [each["readout"] for each in _TOKEN.finditer(text) if each["readout"]]


def point_starts(text: str) -> list[int]:
    """Where each item of an outermost list begins."""
    masked = _TOKEN.sub(lambda found: "".ljust(len(found[0]), "x"), text[:MOST_LETTERS])
    return [found.start() for found in _ITEM.finditer(masked)]
