"""Reads a formula as students type it: 2x, x², ½, π, |x|, a < x < b, a pasted minus sign."""

import re
import unicodedata
from functools import lru_cache, reduce
from typing import NamedTuple

from engine.core.language import _, ngettext
from engine.formulas.tree import COMPARISONS, LOGIC, FormulaError, Node
from engine.formulas.values import ONE_ARGUMENT, TWO_ARGUMENTS, value_of

MOST_LETTERS, MOST_DEPTH, MOST_POWER = 200, 20, 100
_INVERSES = ("asin", "acos", "atan")
_SPELLINGS = {
    "−": ("-", "–", "—"),
    "·": ("*", "×", "⋅", "∗"),
    "/": ("÷", "⁄"),
    "^": ("**",),
    "≤": ("<=",),
    "≥": (">=",),
    "=": ("==",),
    "≠": ("!=",),
    "(": ("[", "{"),
    ")": ("]", "}"),
    "and": ("&&", "&", "∧"),
    "or": ("∨",),
    "pi": ("π",),
    "sqrt": ("√",),
    "choose": ("binom", "comb"),
    **{f"arc{short[1:]}": (short,) for short in _INVERSES},
}
_MEANING = {spelling: sign for sign, spellings in _SPELLINGS.items() for spelling in spellings}
_GREEK = dict(
    zip(
        ["alpha", "beta", "gamma", "theta", "eta", "lambda", "sigma", "phi", "omega"],
        "αβγθηλσφω",
        strict=True,
    )
)
_FUNCTIONS = (*ONE_ARGUMENT, *TWO_ARGUMENTS)
_KNOWN = sorted(
    {*_SPELLINGS, *_MEANING, *_FUNCTIONS, *_GREEK, *LOGIC, *"+<>,|"}, key=len, reverse=True
)
_RAISED, _LOWERED = "⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "₀₁₂₃₄₅₆₇₈₉"
_PLAIN = str.maketrans(_RAISED + _LOWERED, "-0123456789" + "0123456789", "_")
_TOKEN = re.compile(
    r"(?P<space>\s+)|(?P<unclear>a(?:sin|cos|tan)h(?=\())"
    r"|(?P<scientific>(?:[0-9]+\.?[0-9]*|\.[0-9]+)e(?P<exponent>[-+−]?[0-9]+))"
    r"|(?P<missing>(?:round|relu|sigmoid|step|sec|csc|cot|mod|pow)(?=\())|(?P<number>[0-9]+\.?[0-9]*|\.[0-9]+)"
    r"|(?P<fraction>[¼-¾⅐-⅞])|(?P<power>[ᴺⁿ])"
    rf"|(?P<raised>⁻?[{_RAISED[1:]}]+)|(?P<known>{'|'.join(map(re.escape, _KNOWN))})"
    rf"|(?P<name>[A-Za-zΑ-Ωα-ω](?:_?[0-9{_LOWERED}]+)?)|(?P<other>.)",
    re.IGNORECASE | re.DOTALL,
)
_UNSAID_PRODUCT = re.compile(r"(?<![a-z])[b-z](?:sin|cos|tan)\(", re.IGNORECASE)  # as in bcos(x)


class _Token(NamedTuple):
    kind: str  # "number", "fraction", "name", "raised", "end", or the sign or word itself
    place: int
    text: str = ""


def _scientific(match: re.Match[str], letters: set[str]) -> str:
    """1e-3 is a number, unless e is one of the formula's letters: then it could be 1·e − 3."""
    if "e" in letters:
        said = _("write 10^-3 for a power of ten, or 2*e for a product: e is a letter here.")
        raise FormulaError(match.start(), said)
    if abs(int(match["exponent"].replace("−", "-"))) > MOST_POWER:
        raise too_high(match.start())
    return match.group().replace("−", "-")


def _tokens(text: str, counting: bool) -> list[_Token]:
    found, matches = [], list(_TOKEN.finditer(text))
    letters = {match["name"][0].lower() for match in matches if match["name"]}
    for match in matches:
        kind, typed, place = match.lastgroup or "", match.group(), match.start()
        if kind == "other":
            raise FormulaError(place, _("{sign!r} has no meaning here.").format(sign=typed))
        if kind == "missing":
            raise FormulaError(place, _("there is no function {name}.").format(name=typed))
        if kind == "scientific":
            kind, typed = "number", _scientific(match, letters)
        if kind == "unclear" or (typed.lower() in _INVERSES and _UNSAID_PRODUCT.search(text)):
            said = _("write a*{function}(…) for a product. Inverses are arcsin, arccos and arctan.")
            raise FormulaError(place, said.format(function=typed[1:]))
        if counting and typed == "C" and text[match.end() :].lstrip().startswith("("):
            kind, typed = "known", "choose"
        if typed.lower() in _GREEK:
            kind, typed = "name", _GREEK[typed.lower()]
        if kind == "power":
            found.append(_Token("^", place))
            kind, typed = "name", unicodedata.normalize("NFKD", typed)
        if kind == "known":
            found.append(_Token(_MEANING.get(typed.lower(), typed.lower()), place))
        elif kind != "space":
            found.append(_Token(kind, place, typed.translate(_PLAIN)))
    return [*found, _Token("end", len(text))]


def _operation(op: str, place: int, *args: Node) -> Node:
    for arg in args:
        if arg.is_condition and op not in LOGIC:
            raise FormulaError(arg.place, _("a condition cannot be used as a number."))
    return Node(op, args, place)


class _Reader:
    """One method for each level of binding, from the loosest to the tightest."""

    def __init__(self, text: str, counting: bool) -> None:
        self._tokens, self._depth = _tokens(text, counting)[::-1], 0
        self._in_bars = False  # there, a | that follows a value closes the pair

    @property
    def _next(self) -> _Token:
        return self._tokens[-1]

    def _take(self, *kinds: str) -> _Token | None:
        return self._tokens.pop() if self._next.kind in kinds else None

    def _expect(self, kind: str) -> None:
        if not self._take(kind):
            raise FormulaError(self._next.place, _("expected “{sign}”.").format(sign=kind))

    def whole(self) -> Node:
        node = self._either()
        if self._next.kind == ",":
            raise FormulaError(self._next.place, _("write decimals with a point, as in 0.5."))
        if self._next.kind != "end":
            raise FormulaError(self._next.place, _("expected an operator such as +, or the end."))
        return node

    def _either(self) -> Node:
        node = self._both()
        while token := self._take("or"):
            node = _operation("or", token.place, node, self._both())
        return node

    def _both(self) -> Node:
        node = self._comparison()
        while token := self._take("and"):
            node = _operation("and", token.place, node, self._comparison())
        return node

    def _comparison(self) -> Node:
        if token := self._take("not"):
            return _operation("not", token.place, self._comparison())
        left, links = self._sum(), []
        while token := self._take(*COMPARISONS):
            links.append(_operation(token.kind, token.place, left, left := self._sum()))
        return reduce(lambda one, other: Node("and", (one, other), other.place), links or [left])

    def _sum(self) -> Node:
        node = self._product()
        while token := self._take("+", "−"):
            node = _operation(token.kind, token.place, node, self._product())
        return node

    def _product(self) -> Node:
        node, unsaid = self._signed(), ("name", "pi", "(", *_FUNCTIONS)
        while True:
            if token := self._take("·", "/"):
                node = _operation(token.kind, token.place, node, self._signed())
            elif self._next.kind in unsaid or (self._next.kind == "|" and not self._in_bars):
                node = _operation("·", self._next.place, node, self._signed())
            else:
                return node

    def _signed(self) -> Node:
        self._depth += 1
        if self._depth > MOST_DEPTH:
            said = _("a formula may be nested at most {most} deep.")
            raise FormulaError(self._next.place, said.format(most=MOST_DEPTH))
        if token := self._take("+", "−"):
            node = self._signed()
            node = _operation("minus", token.place, node) if token.kind == "−" else node
        else:
            node = self._power()
        self._depth -= 1
        return node

    def _power(self) -> Node:
        base = self._atom()
        if token := self._take("raised"):
            exponent = Node("number", (), token.place, token.text.removeprefix("-"))
            exponent = Node("minus", (exponent,)) if token.text.startswith("-") else exponent
        elif token := self._take("^"):
            exponent = self._signed()
        else:
            return base
        node = _operation("^", token.place, base, exponent)
        if not _degree(node) <= MOST_POWER:
            raise too_high(token.place)
        return node

    def _atom(self) -> Node:
        token = self._tokens[-1]
        if self._take("number", "name", "pi"):
            return Node(token.kind, (), token.place, token.text or "π")
        if self._take("fraction"):
            parts = unicodedata.normalize("NFKD", token.text).split("⁄")
            return Node("/", tuple(Node("number", (), token.place, n) for n in parts), token.place)
        if self._take("("):
            return self._inside(")")[0]
        if self._take("|"):
            return _operation("abs", token.place, *self._inside("|"))
        if self._take(*_FUNCTIONS):
            self._expect("(")
            args = self._inside(")", 1 if token.kind in ONE_ARGUMENT else 2)
            return _operation(token.kind, token.place, *args)
        raise FormulaError(token.place, _("expected a number, a letter or “(”."))

    def _inside(self, closer: str, parts: int = 1) -> list[Node]:
        before, self._in_bars = self._in_bars, closer == "|"
        nodes = [self._either()]
        while len(nodes) < parts:
            self._expect(",")
            nodes.append(self._either())
        self._expect(closer)
        self._in_bars = before
        return nodes


def too_high(place: int) -> FormulaError:
    said = _("a power, or a power of a power, may be at most {most}.")
    return FormulaError(place, said.format(most=MOST_POWER))


def _degree(node: Node) -> float:
    """The product of the fixed exponents that stand over any one part of it."""
    if node.op != "^" or node.args[1].names():
        return max(map(_degree, node.args), default=1.0)
    return _degree(node.args[0]) * max(abs(float(value_of(node.args[1], {}))), 1.0)


@lru_cache(maxsize=64)
def read(text: str, counting: bool = False) -> Node:
    """The formula's tree, or a FormulaError that points at what is wrong.

    In a formula for `counting`, C(n, k) is the number of ways to choose k of n things.
    """
    if len(text) > MOST_LETTERS:
        said = ngettext(
            "a formula may have at most {most} character.",
            "a formula may have at most {most} characters.",
            MOST_LETTERS,
        )
        raise FormulaError(MOST_LETTERS, said.format(most=MOST_LETTERS))
    tree = _Reader(text, counting).whole()
    for node in tree.walk():
        if node.op in ("=", "≠"):
            said = _("an equation cannot be used. Type one side alone, or compare with < or >.")
            raise FormulaError(node.place, said)
    return tree
