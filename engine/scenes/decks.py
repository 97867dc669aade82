"""Makes a lesson's pages of a PDF's, and puts a newer PDF in the place of an older one."""

import re
from collections.abc import Sequence
from dataclasses import replace

from engine.core.text import shortened
from engine.scenes.lesson import Page
from engine.slides.attachment import Attachment, PdfPage

_ALIKE = 0.5  # of their words, two slides share more than this if one is the other, revised


def _title(text: str) -> str:
    return shortened(text.partition("\n")[0], 80)


def pages_of(pdf: Attachment, texts: Sequence[str]) -> list[Page]:
    return [
        Page(title=_title(text), text=text, slide=PdfPage(pdf, number))
        for number, text in enumerate(texts)
    ]


def alike(old: Sequence[Page], new: Sequence[Page]) -> dict[int, int]:
    """Which new slide has each old one's words: the most alike first, then the nearest."""
    olds, news = ([set(re.findall(r"[^\W\d]+", page.text)) for page in deck] for deck in (old, new))
    pairs = sorted(
        (-share, abs(i - j), i, j)
        for i, one in enumerate(olds)
        for j, other in enumerate(news)
        if (both := len(one & other)) and (share := both / (len(one) + len(other) - both)) > _ALIKE
    )
    found, taken = dict[int, int](), set[int]()
    for *_rank, i, j in pairs:
        if i not in found and j not in taken:
            taken.add(found.setdefault(i, j))
    return found


def partners(by_words: dict[int, int], old: int, new: int) -> dict[int, int]:
    """A slide that was wholly rewritten, or has no text, is known by the one before it."""
    found, free = {-1: -1, **by_words}, set(range(new)) - set(by_words.values())
    for i in range(old):
        if i not in found and i - 1 in found and found[i - 1] + 1 in free:
            free.remove(found.setdefault(i, found[i - 1] + 1))
    del found[-1]
    return found


def with_newer(
    pages: Sequence[Page], old: Sequence[Page], new: Sequence[Page], partners: dict[int, int]
) -> tuple[list[Page], list[Page]]:
    """A lesson's pages with all the slides of one PDF for those of another, and those that went.

    What follows a slide stays with it. A slide that the teacher had removed stays out.
    """
    numbers = {page.slide: number for number, page in enumerate(old)}
    groups: list[tuple[int, list[Page]]] = [(-1, [])]  # a slide's new number, it, and what follows
    gone = []
    for page in pages:
        if page.slide not in numbers:
            groups[-1][1].append(page)
        elif (number := partners.get(numbers[page.slide])) is None:
            gone.append(page)
        else:
            fresh = new[number]
            title = fresh.title if page.title == _title(page.text) else page.title
            groups.append(
                (number, [replace(page, slide=fresh.slide, text=fresh.text, title=title)])
            )
    order = [numbers[page.slide] for page in pages if page.slide in numbers]
    if order == sorted(order):  # the teacher had kept the PDF's order, and so wants its new one
        groups.sort(key=lambda group: group[0])
    for number in sorted(set(range(len(new))) - set(partners.values())):
        before = max((each, place) for place, (each, _pages) in enumerate(groups) if each < number)
        groups.insert(before[1] + 1, (number, [new[number]]))
    return [page for _number, group in groups for page in group], gone
