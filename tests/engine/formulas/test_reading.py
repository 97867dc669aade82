"""How a formula is read, shown back and refused."""

import math
import random
from contextlib import suppress
from fractions import Fraction

import numpy as np
import pytest

from engine.core.errors import InputError
from engine.formulas.reading import read
from engine.formulas.tree import FormulaError, written
from engine.formulas.values import value_of
from engine.hypotheses.typed import typed


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("2x", "2·x"),
        ("1e-3x + 2.5E+4 − .5e−2exp(x)", "1e-3·x + 2.5E+4 − .5e-2·exp(x)"),
        ("2e - 3", "2·e − 3"),
        ("asin(x) + acos(bx) + 2ATAN(y)", "arcsin(x) + arccos(b·x) + 2·arctan(y)"),
        ("ax+by+c", "a·x + b·y + c"),
        ("w1x + w_2y + w₀", "w1·x + w2·y + w0"),
        ("x² + y⁻¹", "x^2 + y^(−1)"),
        ("x**2", "x^2"),
        ("2πx − pi", "2·π·x − π"),
        ("a – b — c − d", "a − b − c − d"),
        ("a×b÷c⋅d", "(a·b/c)·d"),
        ("1/2x", "(1/2)·x"),
        ("x^2y", "x^2·y"),
        ("-x^2", "−x^2"),
        ("(-x)^2", "(−x)^2"),
        ("2^3^2", "2^(3^2)"),
        ("2^-x", "2^(−x)"),
        ("a-(b-c)", "a − (b − c)"),
        ("(x+1)(x-1)", "(x + 1)·(x − 1)"),
        ("[x+1]{y}", "(x + 1)·y"),
        ("2|x-a|", "2·abs(x − a)"),
        ("||x|-|y||", "abs(abs(x) − abs(y))"),
        ("SIN(ax)", "sin(a·x)"),
        ("bsin(x)", "b·sin(x)"),
        ("√(x)", "sqrt(x)"),
        ("e^x", "e^x"),
        (".5x", ".5·x"),
        ("a<x<=b", "a < x and x ≤ b"),
        ("x>a or y>b and not y>c", "x > a or y > b and not y > c"),
        ("(x>a or y>b) && y>c", "(x > a or y > b) and y > c"),
    ],
)
def test_what_students_type_is_understood_and_shown_back(text, shown):
    assert written(read(text)) == shown
    assert written(read(shown)) == shown


@pytest.mark.parametrize(
    ("text", "place"),
    [
        ("", 0),
        ("a*x +", 5),
        ("(a*x", 4),
        ("a*x)", 3),
        ("a**/x", 3),
        ("sin x", 4),
        ("sin(x, a)", 5),
        ("min(x)", 5),
        ("0,5x", 1),
        ("1.2.3", 3),
        ("a $ x", 2),
        ("a == x", 2),
        ("y = ax", 2),
        ("(x > a) + 1", 3),
        ("asin(x) + bcos(x)", 0),
        ("x + 1e999999999", 4),
        ("|x", 2),
        ("x^101", 1),
        ("(x^20)^20", 6),
        ("x^(1/0)", 1),
        ("9^9^9^9", 3),
        ("__import__('os')", 0),
    ],
)
def test_a_mistake_is_pointed_at(text, place):
    with pytest.raises(FormulaError, match=f"At character {place + 1} ") as refused:
        read(text)
    assert refused.value.place == place


def test_two_hundred_characters_are_read_and_no_more():
    assert value_of(read("1+" * 99 + "11"), {}) == 110
    assert value_of(read("x" * 200), {"x": 1}) == 1
    with pytest.raises(FormulaError, match="200 characters"):
        read("x" * 201)


@pytest.mark.parametrize(("before", "after"), [("(", ")"), ("-", ""), ("sin(", ")"), ("x^", "")])
def test_nesting_stops_at_twenty(before, after):
    read(before * 19 + "x" + after * 19)
    with pytest.raises(FormulaError, match="20 deep"):
        read(before * 20 + "x" + after * 20)


def test_nested_powers_are_not_worked_out_over_and_over(monkeypatch):
    calls = []
    monkeypatch.setattr(
        "engine.formulas.reading.value_of", lambda *args: calls.append(1) or value_of(*args)
    )
    read("(" * 12 + "q" + ")^1" * 12)
    assert len(calls) < 500


def test_c_chooses_only_in_a_formula_for_counting():
    assert value_of(read("C(N, 2) + N + 1", counting=True), {"N": 5}) == 16
    assert written(read("C(N)")) == "C·N"


def arithmetic(rng, depth):
    """Text that Python reads too. Few brackets, so that precedence decides."""
    if not depth or rng.random() < 0.15:
        return rng.choice(["x", "y", "a", "w1", "2.0", "0.5", "3.0", "pi"])
    one, other = arithmetic(rng, depth - 1), arithmetic(rng, depth - 1)
    forms = ["{}+{}", "{} - {}", "{}*{}", "{}/{}", "({})*({})", "-{}", "({})", "({})**2", "x**{}"]
    forms += ["sin({})", "abs({})", "tanh({})", "max({}, {})", "min({}, {})"]
    return rng.choice(forms).format(one, other)


def condition(rng, depth):
    if not depth:
        links = (f" {rng.choice(['<', '<=', '>', '>='])} {arithmetic(rng, 1)}" for _ in range(2))
        return arithmetic(rng, 1) + next(links) + next(links) * (rng.random() < 0.3)
    form = rng.choice(["{} and {}", "{} or {}", "not {}", "({})"])
    return form.format(condition(rng, depth - 1), condition(rng, depth - 1))


@pytest.mark.parametrize("grow", [arithmetic, condition])
def test_a_formula_has_the_value_that_python_gives_it(grow):
    rng, compared = random.Random(0), 0
    names = {"sin": math.sin, "tanh": math.tanh, "pi": math.pi}
    for _ in range(1000):
        text = grow(rng, rng.randint(1, 3))
        given = {name: rng.uniform(0.2, 2) for name in ("x", "y", "a", "w1")}
        try:
            expected, tree = eval(text, names | given), read(text.replace("**", "^"))
        except (ArithmeticError, InputError):
            continue
        value, compared = float(value_of(tree, given)), compared + 1
        if len(written(tree)) <= 200:
            assert value_of(read(written(tree)), given) == value, text
        if grow is arithmetic:
            assert value == pytest.approx(expected, rel=1e-9, abs=1e-9), text
        elif value:
            assert (value > 0) == expected, text
    assert compared > 900


PIECES = [
    *"xyzab0129.+-*/^()|<>,²⁻π√ =_ſİ٣\n\0{",
    "sin(",
    "max(",
    "choose(",
    "not ",
    " and ",
    "1/0",
]


def scrambled(rng):
    if rng.random() < 0.4:
        return "".join(rng.choices(PIECES, k=rng.randint(0, 12)))
    text = arithmetic(rng, 3)
    at = rng.randrange(len(text))
    return text[:at] + rng.choice(PIECES) + text[at + rng.randint(0, 1) :]


def test_any_text_is_a_set_or_an_input_error():
    rng, values = random.Random(0), np.array([(0.0, 1, 2), (-1, 0.5, 0), (3, 0, 1e6)])
    for _ in range(1500):
        with suppress(InputError):
            made = typed(scrambled(rng))
            made.check(values)
            assert 0 <= made.dichotomies(values) <= 8


@pytest.mark.parametrize(
    ("text", "cause"),
    [("e*x + 1e-3", "power of ten"), ("relu(a*x)", "no function relu"), ("asinh(x)", "a product")],
)
def test_what_would_silently_be_read_as_a_product_of_letters_is_refused(text, cause):
    with pytest.raises(InputError, match=cause):
        read(text)


def test_a_number_with_an_exponent_is_exact():
    assert read("1.5e-3").number == Fraction(3, 2000)
    assert typed("a*x > 1e-3").exact
