"""The marks in a page's text, its formulas, its pictures and its PDF."""

from io import BytesIO

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageSequence

from engine.core.errors import InputError
from engine.slides import pdf, pictures
from engine.slides.attachment import Attachment, PdfPage, Pixels
from engine.slides.latex import faults_in, typeset
from engine.slides.text import (
    Maths,
    as_one_line,
    escaped,
    maths_in,
    point_starts,
    with_maths,
    with_readouts,
)
from tests.slides import WORDS, locked_pdf, pdf_of, picture_of


def quiet(share): ...


def array(pixels):
    return np.frombuffer(pixels.rgb, np.uint8).reshape(pixels.height, pixels.width, 3)


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("a $x$ b $$y$$", [("x", False), ("y", True)]),
        ("$5 or $6, and US$7", []),
        (r"\$x$ and `$y$`", []),
        (r"$a\$b$", [(r"a\$b", False)]),
        ("$$\na\n$$", [("\na\n", True)]),
    ],
)
def test_mathematics_stands_between_dollar_signs_and_money_does_not(text, found):
    assert [each[:2] for each in maths_in(text)] == found


@given(st.text("ab${}`\\ \n:_"))
def test_escaped_text_is_shown_letter_for_letter(text):
    assert with_maths(with_readouts(escaped(text), lambda *_: "!"), lambda maths: "?") == text


def test_a_readout_is_filled_in_only_outside_mathematics():
    filled = with_readouts(
        r"{rate} ${rate}$ {rate:.1%} \{rate} {1, 2}", lambda name, form: name.upper() + form
    )
    assert filled == r"RATE ${rate}$ RATE.1% \{rate} {1, 2}"


def test_a_title_s_formula_reads_without_its_commands_in_a_list():
    assert as_one_line(r"Growth $m_{\mathcal{H}}(N)$, rate $\eta$") == "Growth m_H(N), rate eta"


def test_only_the_items_of_an_outermost_list_are_points():
    text = "Intro\n- one\n  - inner\n$$\n- x\n$$\n```\n- code\n```\n2. two"
    assert [text[at : at + 5] for at in point_starts(text)] == ["- one", "2. tw"]


@pytest.mark.parametrize(
    ("latex", "cause"),
    [
        (r"\fracc{1}{2}", r"no command \fracc"),
        (r"\includegraphics{/etc/passwd}", r"no command \includegraphics"),
        (r"\input{a}", r"no command \input"),
        (r"\frac{1}{2", "braces"),
        ("a}{b", "braces"),
        (r"\frac{1}", "missing"),
        ("x^", "missing"),
        (r"\left( x", "missing"),
        ("50% of x", "per cent"),
        (r"\begin{foo}x\end{foo}", "no environment 'foo'"),
        (r"\def\a{\a\a}\a", r"\def is not supported"),
        (r"\newcommand{\a}{b}", r"\newcommand is not supported"),
        (r"\href{http://a.invalid}{b}", r"\href is not supported"),
        (r"x\hspace{9999em}y", "too large"),
        ("x+" * 501, "more than 1,000"),
    ],
)
def test_a_bad_formula_gets_its_cause(latex, cause):
    (fault,) = faults_in(f"Good $x$, bad $${latex}$$")
    assert cause in fault


@given(
    st.lists(
        st.sampled_from([*"x1^_{}&<>\"' ", "\\frac", "\\text", "\\color", "\\sqrt", "\\\\"]),
        max_size=12,
    )
)
def test_any_formula_is_outlines_or_a_fault(parts):
    drawing = typeset(Maths("".join(parts), False))
    assert bool(drawing.svg) != bool(drawing.fault)
    assert not any(tag in drawing.svg for tag in ("<text", "<image", "<script", "<a "))


def test_a_fraction_reaches_below_the_line_and_a_sign_is_set_close_to_its_number():
    letter, fraction = (typeset(Maths(each, True)) for each in ("x", r"\frac{a}{b}"))
    assert letter.descent < 0.1 < 0.5 < fraction.descent
    assert typeset(Maths("(-1)", False)).width < typeset(Maths("(1)", False)).width + 0.8


def test_a_style_needs_no_braces_round_one_letter():
    assert typeset(Maths(r"\mathbb E", False)) == typeset(Maths(r"\mathbb{E}", False))
    assert typeset(Maths(r"\mathbb E", False)) != typeset(Maths("E", False))


def test_a_slide_is_drawn_for_the_size_that_is_asked():
    file = Attachment("a.pdf", pdf_of(WORDS))
    assert pdf.words_of(file, quiet) == WORDS
    for room, size in (((1920, 1080), (1440, 1080)), ((401, 9999), (401, 301))):
        pixels = array(pdf.fitted(PdfPage(file, 1), *room))
        assert pixels.shape == (size[1], size[0], 3)
        assert (pixels[5, 5].tolist(), pixels[-5, -5].tolist()) == ([255, 0, 0], [255] * 3)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "damaged"),
        (b"x,y\n1,2\n", "damaged"),
        (pdf_of(WORDS)[:60], "damaged"),
        (pdf_of([]), "damaged"),
        (locked_pdf(), "password"),
        (pdf_of(["a"] * 1001), "the limit is 1,000"),
    ],
    ids=range(6),
)
def test_a_bad_pdf_is_refused_with_its_cause(content, cause):
    with pytest.raises(InputError, match=f"a.pdf .*{cause}"):
        pdf.words_of(Attachment("a.pdf", content), quiet)


def test_a_photograph_is_turned_upright_and_loses_what_the_camera_noted():
    (notes := Image.Exif()).update({274: 6, 270: "my home address"})
    kept = pictures.as_kept(
        Attachment("a.jpg", picture_of(size=(8000, 30), kind="JPEG", exif=notes))
    )
    assert b"home address" not in kept.content
    assert Image.open(BytesIO(kept.content)).size == (8, 2160)


@pytest.mark.parametrize(
    ("mode", "colour", "seen"),
    [("RGBA", (0, 0, 0, 0), 255), ("I;16", 32768, 128), ("L", 7, 7), ("1", 1, 255)],
)
def test_a_picture_of_any_depth_is_shown_on_white(mode, colour, seen):
    kept = pictures.as_kept(Attachment("a.png", picture_of(colour, mode=mode)))
    assert set(pictures.fitted(kept, 80, 80).rgb) == {seen}


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "damaged"),
        (picture_of()[:60], "damaged"),
        (picture_of(kind="EPS"), "is no PNG"),
        (picture_of(0, (8000, 8000), mode="1"), "60 million"),
    ],
    ids=range(4),
)
def test_a_bad_picture_is_refused_with_its_cause(content, cause):
    with pytest.raises(InputError, match=f"a.png .*{cause}"):
        pictures.as_kept(Attachment("a.png", content))


def test_a_gif_has_each_frame_s_colours():
    colours = [(255, 255, 255), (0, 114, 178), (213, 94, 0)]
    gif = Image.open(BytesIO(pictures.gif_of([Pixels(2, 2, bytes(each) * 4) for each in colours])))
    assert [each.convert("RGB").getpixel((0, 0)) for each in ImageSequence.Iterator(gif)] == colours
