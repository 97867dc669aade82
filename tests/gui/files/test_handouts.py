"""A lesson as a PDF and as a web page, and a run as a GIF, from the window and the command line."""

import base64
import json
from dataclasses import replace
from html.parser import HTMLParser
from io import BytesIO

import numpy as np
import pypdfium2 as pdfium
import pytest
from PIL import Image

from engine.core.text import num
from engine.files.documents import encode
from engine.scenes import decks
from engine.scenes.frame import frame_at, results
from engine.scenes.lesson import Lesson, Page
from engine.slides.attachment import Attachment
from main import main
from tests.driver import wait_until
from tests.slides import WORDS, pdf_of, small_lesson

NASTY = '"><script>alert(1)</script><img src="http://a.invalid/x">'
LINK = "/Annots [<< /Subtype /Text /Rect [0 0 9 9] /Contents (private comment) >>]"


@pytest.fixture
def lesson(qapp, tmp_path):
    slide = decks.pages_of(Attachment("a.pdf", pdf_of(WORDS, page_extra=LINK)), WORDS)[1]
    pages = (*small_lesson().pages, slide, Page(title=NASTY, text=NASTY, notes=NASTY))
    (path := tmp_path / "a.lesson").write_bytes(encode(Lesson(NASTY, pages)))
    return str(path)


def distortion():
    scene = small_lesson().pages[2].scene.at(30)
    return f"The distortion is {num(results(scene.topic, frame_at(scene).state)['distortion'])}."


def texts(path):
    with pdfium.PdfDocument(path) as document:
        return [" ".join(page.get_textpage().get_text_range().split()) for page in document]


class Tags(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.found = []
        self.feed(path.read_text("utf-8"))

    def handle_starttag(self, tag, attributes):
        self.found.append((tag, dict(attributes)))

    def images(self, kind):
        return [each for tag, each in self.found if tag == "img" and each["class"] == kind]


def test_a_pdf_has_every_page_as_real_text_with_its_answer_and_notes(lesson, tmp_path):
    path = tmp_path / "all.pdf"
    assert main(["export", lesson, str(path)]) == 0
    cover, points, scene, quiz, slide, nasty = texts(path)
    assert ("Welcome them." in cover, "second" in points, slide) == (True, True, WORDS[1])
    assert all(each in scene for each in ("Where will", distortion(), "A secret note."))
    assert ("A secret answer." in quiz, "<script>" in nasty) == (True, True)
    assert b"private comment" not in path.read_bytes()
    with pdfium.PdfDocument(path) as document:
        pixels = document[4].render(scale=1920 / document[4].get_width()).to_pil()
    red = np.argwhere((np.asarray(pixels.convert("RGB")) == (255, 0, 0)).all(axis=2))
    assert [*red.min(axis=0), *red.max(axis=0)] == pytest.approx([0, 240, 179, 419], abs=2)


@pytest.mark.parametrize("suffix", [".pdf", ".html"])
def test_questions_only_holds_no_answer_run_or_note(lesson, tmp_path, suffix):
    path = tmp_path / f"q{suffix}"
    assert main(["export", lesson, str(path), "--questions-only"]) == 0
    words = " ".join(texts(path)) if suffix == ".pdf" else path.read_text("utf-8")
    assert "Where will" in words
    assert not any(each in words for each in ("secret", "Welcome", "distortion is", "image/gif"))


def test_a_web_page_holds_all_that_it_shows_and_no_text_becomes_markup(lesson, tmp_path):
    path = tmp_path / "a.html"
    assert main(["export", lesson, str(path)]) == 0
    tags = Tags(path)
    assert "script" not in [tag for tag, attributes in tags.found]
    sources = [each[name] for tag, each in tags.found for name in ("src", "href") if name in each]
    assert all(each.startswith(("data:", "#at")) for each in sources)
    assert [each["alt"] for each in tags.images("answer")] == [distortion(), "A secret answer."]
    (run,) = tags.images("run")
    assert Image.open(BytesIO(base64.b64decode(run["src"].partition(",")[2]))).n_frames == 31


def test_a_gif_goes_from_the_first_picture_to_the_last(qapp, tmp_path):
    def image(name, steps):
        assert main(["run", "competitive", "--steps", steps, "--image", str(tmp_path / name)]) == 0
        return Image.open(tmp_path / name)

    def apart(one, other):
        small = (
            np.asarray(each.convert("L").resize((160, 90), Image.BOX), float)
            for each in (one, other)
        )
        return np.abs(np.subtract(*small)).mean()

    first, last, gif = image("a.png", "0"), image("b.png", "200"), image("a.gif", "200")
    assert (gif.n_frames, apart(gif, first) < 1.5 < apart(gif, last)) == (40, True)
    gif.seek(39)
    assert gif.convert("RGB").getpixel((1, 1)) == (255, 255, 255)
    assert apart(gif, last) < 1.5 < apart(gif, first)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["shatering", "x.pdf"], "Did you mean 'shattering'?"),
        (["shattering", "x.docx"], "must end in .pdf, .html"),
        (["a.lesson", "a.pdf"], "slides came from"),
        (["a.scene", "x.pdf"], "is a scene"),
        (["empty.lesson", "x.html"], "no pages"),
    ],
)
def test_a_bad_command_gets_one_line(lesson, tmp_path, monkeypatch, capsys, arguments, cause):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.pdf").write_bytes(b"mine")
    (tmp_path / "a.scene").write_bytes(encode(small_lesson().pages[2].scene))
    (tmp_path / "empty.lesson").write_bytes(encode(Lesson()))
    assert main(["export", *arguments]) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert (cause in line, (tmp_path / "a.pdf").read_bytes()) == (True, b"mine")


def test_the_window_hands_out_the_lesson_being_given_and_can_cancel(app, tmp_path):
    app.settle().window.teaching.give(short := small_lesson())
    app.window.saving.export("handout", path := tmp_path / "a.pdf")
    assert (app.settle().tab.banner.text, len(texts(path))) == ("Saved a.pdf.", 4)
    app.window.teaching.give(replace(short, pages=short.pages * 100))
    app.window.saving.export("handout", long := tmp_path / "a.html")
    wait_until(lambda: app.tab.banner.working)
    app.window.commands["forward"].trigger()  # the window is live meanwhile
    app.press(app.tab.banner.action)
    assert (long.exists(), app.window.teaching.talk.beat.page) == (False, 1)


def test_the_window_exports_the_run_so_far_as_a_gif(app, tmp_path):
    app.settle().go_to(5).window.saving.export("picture", path := tmp_path / "a.gif")
    assert (app.settle().tab.banner.text, Image.open(path).n_frames) == ("Saved a.gif.", 6)


def test_an_older_lesson_s_words_stay_as_they_were_typed(qapp, tmp_path):
    old = json.loads(encode(Lesson("", small_lesson().pages[2:3])))
    old["version"], old["pages"][0]["answer"] = 2, (typed := "From $a$ to {distortion}")
    (path := tmp_path / "old.lesson").write_text(json.dumps(old))
    assert main(["export", str(path), str(tmp_path / "a.pdf")]) == 0
    assert typed in texts(tmp_path / "a.pdf")[0]
