"""A page's answer, with the readouts that it names, and what is wrong with a page's words."""

from engine.core.errors import unknown
from engine.core.language import _
from engine.core.text import formatted
from engine.scenes.frame import Frame, shown, strict, text_of
from engine.scenes.lesson import Page
from engine.slides.latex import faults_in
from engine.slides.text import MOST_LETTERS, readouts_in, with_readouts


def numbers_of(frame: Frame) -> dict[str, tuple[object, str]]:
    """What an answer can name: each parameter and readout, with its text on the screen."""
    params = {name: (value, shown(value)) for name, value in frame.state.params.values().items()}
    # A tab may keep a readout back until its run has got there, but an answer tells.
    told = (each._replace(text=None) if each.text == "?" else each for each in frame.readouts)
    return params | {each.name: (strict(each.value), text_of(each)) for each in told}


def filled(answer: str, frame: Frame) -> str:
    numbers = numbers_of(frame)

    def value(name: str, form: str) -> str | None:
        number, text = numbers.get(name, (None, None))
        return formatted(number, f"z{form}") if form and isinstance(number, int | float) else text

    return with_readouts(answer, value)


def texts_of(page: Page) -> list[str]:
    """Those that can hold mathematics."""
    own = () if page.scene or page.slide else (page.title, page.text)
    return [*own, page.question, *page.choices, page.answer, page.notes]


def faults_of(page: Page, frame: Frame | None) -> list[str]:
    """The frame is that of the page's scene, if it has one."""
    faults = [fault for text in texts_of(page) for fault in faults_in(text)]
    if max(map(len, texts_of(page))) > MOST_LETTERS:
        faults.append(
            _("Only the first {most:,} characters of a text are shown.").format(most=MOST_LETTERS)
        )
    known = numbers_of(frame) if frame else {}
    strangers = [name for name in readouts_in(page.answer) if frame and name not in known]
    return faults + [
        str(unknown(_("There is no readout {name!r}."), name, known)) for name in strangers
    ]
