import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.core.text import Run, honest_percent, num, plain, runs
from engine.finding import find


@given(st.text("ab _^{}[]|\\<>&"))
def test_plain_text_survives_the_markup_letter_for_letter(text):
    found = runs(f"[[blue|{plain(text)}]]")
    assert found == ([Run(" ".join(text.split()), "blue")] if text.strip() else [])


def test_scripts_and_colours_nest():
    assert runs("[[error|E_{in}]]^{2}") == [
        Run("E", "error"),
        Run("in", "error", -1),
        Run("2", "", 1),
    ]


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (0.5, "0.500"),
        (-0.0, "0.00"),
        (9.996, "10.0"),
        (-1234.5, "−1,234"),
        (1.5e-9, "1.50e−9"),
        (2e12, "2.00e12"),
    ],
)
def test_numbers_keep_three_digits(value, text):
    assert num(value) == text


@pytest.mark.parametrize(
    ("query", "topic_id"),
    [
        ("XOR", "credit-assignment"),
        ("break point", "growth-function"),
        ("Widrow-Hoff", "delta-rule"),
        ("nearest neighbors", "nearest-neighbours"),
        ("hoeff", "hoeffding"),
    ],
)
def test_a_name_finds_its_topic(query, topic_id):
    assert topic_id in [found.topic_id for found in find(query)[:5]]


def test_a_percentage_reads_as_0_or_100_only_when_it_is():
    said = [honest_percent(share) for share in (0, 0.0004, 0.00098, 0.5, 0.9996, 1)]
    assert said == ["0%", "< 0.1%", "0.1%", "50.0%", "> 99.9%", "100%"]
