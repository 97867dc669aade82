"""Numbers and names as they appear in sentences and formulas.

Formulas and canvas labels use a small markup: `w_{kj}` and `2^{N}` for scripts, and
`[[error|e = d − y]]` for a colour of the theme. Pass a user's own words through `plain`.
"""

import math
import re
from collections.abc import Iterable
from typing import NamedTuple

_TOKEN = re.compile(r"\\.|[_^]\{|\[\[\w+\||\]\](?!\])|\}|[^\\_^\[\]}]+|.", re.DOTALL)
_ESCAPED = {ord(letter): "\\" + letter for letter in "\\_^[]}"}


class Run(NamedTuple):
    """A stretch of text in one style."""

    text: str
    colour: str = ""
    script: int = 0  # +1 raised, −1 lowered


def plain(text: str) -> str:
    """Text that the markup shows letter for letter."""
    return " ".join(text.split()).translate(_ESCAPED)


def shortened(text: str, letters: int) -> str:
    return text if len(text) <= letters else f"{text[: letters - 1].rstrip()}…"


def runs(markup: str) -> list[Run]:
    """Split markup into its styled stretches."""
    styles = [("", Run(""))]  # each with the token that closes it
    found: list[Run] = []
    for token in _TOKEN.findall(markup):
        closer, style = styles[-1]
        if token in ("_{", "^{"):
            styles.append(("}", Run("", style.colour, 1 if token == "^{" else -1)))
        elif token.startswith("[["):
            styles.append(("]]", Run("", token[2:-1], style.script)))
        elif token == closer:
            styles.pop()
        else:
            text = token[-1] if token[0] == "\\" else token
            if found and found[-1][1:] == style[1:]:
                text = found.pop().text + text
            found.append(Run(text, style.colour, style.script))
    return found


def spelled_out(stretches: Iterable[Run]) -> str:
    return "".join([("", "^", "_")[run.script] + run.text for run in stretches])


def unmarked(markup: str) -> str:
    """The words alone, for a screen reader or a terminal."""
    return spelled_out(runs(markup))


def formatted(value: float, form: str = "z.2f") -> str:
    """A number in one of Python's formats, with a true minus sign."""
    return format(value, form).replace("-", "−")


def num(value: float, digits: int = 3) -> str:
    """A number to a fixed count of significant digits, so that it keeps its width as it moves."""
    if not math.isfinite(value):
        return "—" if math.isnan(value) else "∞" if value > 0 else "−∞"
    exponent = int(f"{value:.{digits - 1}e}".split("e")[1])
    if -4 <= exponent < 7:
        return formatted(value + 0.0, f",.{max(0, digits - 1 - exponent)}f")
    return scientific(value, digits)


def scientific(value: float, digits: int) -> str:
    mantissa, exponent = f"{value:.{digits - 1}e}".split("e")
    return f"{mantissa}e{int(exponent)}".replace("-", "−")


def bracketed(numbers: Iterable[str]) -> str:
    """Printed numbers as a vector, in which a comma only ever parts them."""
    return "(" + ", ".join(each.replace(",", "") for each in numbers) + ")"


def vector(values: Iterable[float], digits: int = 3) -> str:
    return bracketed(num(value, digits) for value in values)


def percent(share: float, decimals: int = 1) -> str:
    return f"{share:.{decimals}%}" if math.isfinite(share) else "—"


def honest_percent(share: float, decimals: int = 1) -> str:
    """A percentage that reads as 0 or 100 only when it is."""
    grain = 10.0 ** -(decimals + 2)
    if 0 < share < grain / 2:
        return f"< {percent(grain, decimals)}"
    if 1 - grain / 2 <= share < 1:
        return f"> {percent(1 - grain, decimals)}"
    return percent(share, 0 if share in (0, 1) else decimals)


def signed(value: float) -> str:
    """A short number with its sign, as weights and rewards are written."""
    return formatted(value, "+.3g") if value else "0"


def raised(power: int) -> str:
    """A whole number in superscript characters, for text that has no markup."""
    return str(power).translate(str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹"))
