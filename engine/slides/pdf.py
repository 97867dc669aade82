"""A teacher's own slides: their words, their pixels, and their place in a handout."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, closing, contextmanager
from io import BytesIO
from threading import RLock
from typing import Any

import pypdfium2 as pdfium

from engine.core.errors import InputError
from engine.core.language import _
from engine.slides.attachment import Attachment, PdfPage, Pixels
from engine.slides.text import MOST_LETTERS

MOST_BYTES, MOST_PAGES = 100_000_000, 1000
_ONE_AT_A_TIME = RLock()  # PDFium may not be called from two threads, even on two files
_LOCKED = (pdfium.raw.FPDF_ERR_PASSWORD, pdfium.raw.FPDF_ERR_SECURITY)
Place = tuple[
    float, float, float, float
]  # left, top, width and height, as shares of a page's width


@contextmanager
def _opened(file: Attachment) -> Iterator[Any]:
    """Its forms are never started, so none of its scripts can run."""
    try:
        with _ONE_AT_A_TIME, closing(pdfium.PdfDocument(file.content)) as document:
            yield document
    except pdfium.PdfiumError as error:
        if error.err_code in _LOCKED:
            said = _("{file} is protected by a password. Save a copy without one.")
        else:
            said = _("{file} is damaged, or is no PDF. Export it again.")
        raise InputError(said.format(file=file.name)) from error


def words_of(file: Attachment, report: Callable[[float], None]) -> list[str]:
    """The text of each page, for finding it and for knowing it again in a newer file."""
    with _opened(file) as document:
        if (count := len(document)) > MOST_PAGES:
            said = _("{file} has {count:,} pages, and the limit is {most:,}. Export a part of it.")
            raise InputError(said.format(file=file.name, count=count, most=MOST_PAGES))
        texts = []
        for number in range(count):
            report(number / count)
            with closing(document[number]) as page, closing(page.get_textpage()) as text:
                lines = text.get_text_bounded(errors="ignore")[:MOST_LETTERS].splitlines()
            texts.append("\n".join(line.strip() for line in lines if line.strip()))
    return texts


def fitted(slide: PdfPage, width: int, height: int) -> Pixels:
    """Drawn for this very size. Comments stay out: they are often the speaker's notes."""
    with _opened(slide.pdf) as document, closing(document[slide.number]) as page:
        scale = min(width / page.get_width(), height / page.get_height()) * (1 - 1e-9)
        with closing(page.render(scale, draw_annots=False, rev_byteorder=True)) as bitmap:
            return Pixels(bitmap.width, bitmap.height, bitmap.to_numpy()[..., :3].tobytes())


def with_slides(handout: bytes, slides: Mapping[int, tuple[PdfPage, Place]]) -> bytes:
    """Put slides on pages of a handout. Only what they show is taken: no links or comments."""
    with ExitStack() as files:
        document = files.enter_context(_opened(Attachment("", handout)))
        used = dict.fromkeys(slide.pdf for slide, _place in slides.values())
        sources = {file: files.enter_context(_opened(file)) for file in used}
        for number, ((file, which), place) in slides.items():
            page, (wide, high) = document[number], sources[file].get_page_size(which)
            left, top, width, height = (share * page.get_width() for share in place)
            scale = min(width / wide, height / high)
            x, y = left + (width - wide * scale) / 2, top + (height + high * scale) / 2
            drawing = sources[file].page_as_xobject(which, document).as_pageobject()
            drawing.transform(pdfium.PdfMatrix(scale, 0, 0, scale, x, page.get_height() - y))
            page.insert_obj(drawing)
            page.gen_content()
        document.save(content := BytesIO())
    return content.getvalue()
