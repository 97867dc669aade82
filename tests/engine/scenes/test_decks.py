"""A newer PDF takes the place of an older one, and the scenes stay by their slides."""

from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.scenes import decks
from engine.scenes.lesson import Page
from engine.slides.attachment import Attachment
from tests.slides import WORDS

TEXTS = dict(zip("abcde", WORDS, strict=True)) | {
    "-": "",
    "x": "wholly new",
    "B": "boats on wide rivers",
}


def deck(letters):
    return decks.pages_of(Attachment("", b""), [TEXTS[each] for each in letters])


def renewed(lesson, old, new):
    """In a lesson, a digit is that slide of the old PDF, and a star is a page of the teacher's."""
    old, fresh = deck(old), deck(new)
    pages = [
        Page(title="*") if each == "*" else replace(old[int(each)], notes=each) for each in lesson
    ]
    partners = decks.partners(decks.alike(old, fresh), len(old), len(fresh))
    return decks.with_newer(pages, old, fresh, partners)


@pytest.mark.parametrize(
    ("lesson", "old", "new", "expected"),
    [
        ("01*2", "abc", "abc", "01*2"),
        ("01*2", "abc", "dabc", "012*3"),  # a slide is added before
        ("01*2", "abc", "abdc", "01*23"),  # and just after the scene's
        ("01*2", "abc", "bc", "0*1"),
        ("01*2", "abc", "ac", "0*1"),  # the scene's own slide has gone
        ("01*2", "abc", "dBc", "01*2"),
        ("01*2", "abc", "axc", "01*2"),
        ("0*12", "abc", "bca", "012*"),  # its slide has moved
        ("*02", "abc", "abcd", "*023"),  # the teacher had removed one
        ("20*1", "abc", "abc", "20*1"),  # or had put them in another order
        ("01*2", "---", "----", "01*23"),  # pictures of slides, with no text
    ],
)
def test_what_follows_a_slide_stays_with_it(lesson, old, new, expected):
    pages, _gone = renewed(lesson, old, new)
    assert "".join(str(page.slide.number) if page.slide else "*" for page in pages) == expected


@given(st.text("abcde-xB", min_size=1, max_size=8), st.text("abcde-xB", min_size=1, max_size=8))
def test_each_new_slide_appears_once_and_no_page_or_note_vanishes_unreported(old, new):
    pages, gone = renewed("*" + "*".join(map(str, range(len(old)))), old, new)
    assert [page.slide.number for page in pages if page.slide] == list(range(len(new)))
    assert sum(page.slide is None for page in pages) == len(old)
    assert sorted(page.notes for page in pages + gone if page.notes) == list(
        map(str, range(len(old)))
    )
