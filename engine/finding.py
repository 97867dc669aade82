"""Finds a topic, an example, a term or a lesson's page by name."""

import re
import unicodedata
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from engine import catalog
from engine.core.language import _
from engine.core.text import unmarked
from engine.scenes.lesson import Page


class Found(NamedTuple):
    text: str
    topic_id: str  # empty for the topic on show
    example: str = ""
    in_note: bool = False
    in_rule: bool = False  # on the note's second page
    page: int | None = None  # of the lesson being given, in place of a topic


def _words(text: str) -> str:
    """Lower case, without accents or punctuation, so that widrow-hoff finds Widrow–Hoff."""
    letters = (
        c for c in unicodedata.normalize("NFKD", text.casefold()) if not unicodedata.combining(c)
    )
    words = " ".join(re.findall(r"[^\W_]+", "".join(letters)))
    return " " + words.replace("our", "or").replace("iz", "is")  # either spelling


def _bold(note: str) -> list[str]:
    return list(dict.fromkeys(re.findall(r"\*\*(.+?)\*\*", note)))


@cache
def _index() -> list[tuple[int, str, Found]]:
    """Each entry with its rank (lower is better) and the words that find it."""
    notes = {entry: " ".join(entry.note().split()) for entry in catalog.CATALOG}
    # A note's terms are in bold, but so is the heading that all notes have.
    headings = set.intersection(*(set(_bold(note)) for note in notes.values()))
    index = []
    for entry, note in notes.items():
        topic, title = catalog.load(entry.id), entry.title
        found = Found(f"{title}  ({catalog.CHAPTERS[entry.chapter]})", entry.id)
        index.append((0, f"{title} {entry.id}", found))
        for example in topic.examples:
            found = Found(f"{title}: {example.title}", entry.id, example.name)
            index.append((1, f"{example.title} {example.name}", found))
        for term in (each for each in _bold(note) if each not in headings):
            said = _("{term}: explained in {topic}").format(term=term, topic=title)
            index.append((2, term, Found(said, entry.id, in_note=True)))
        rest = " ".join([note, *map(unmarked, topic.symbols.values()), *topic.terms])
        said = _("Mentioned in the note on {topic}").format(topic=title)
        index.append((3, rest, Found(said, entry.id, in_note=True)))
    rule = Found(_("The rule in NumPy, for the topic on show"), "", in_note=True, in_rule=True)
    index.append((2, _("The rule in NumPy: Python source code"), rule))
    return [(rank, _words(words), found) for rank, words, found in index]


def find_pages(query: str, pages: Sequence[Page]) -> list[Found]:
    """By number, then by title, then by what the class is shown. An empty query lists them all."""
    wanted, hits = _words(query), []
    for number, page in enumerate(pages):
        title = page.heading(page.hidden)
        places = (f"{number + 1}", title, f"{page.text} {page.question}")
        if ranks := [rank for rank, text in enumerate(places) if wanted in _words(text)]:
            said = _("Page {number}: {title}").format(number=number + 1, title=title)
            hits.append((ranks[0], number, Found(said, "", page=number)))
    return [hit[-1] for hit in sorted(hits)]


def find(query: str) -> list[Found]:
    """The best matches first. An empty query lists the topics."""
    wanted = _words(query)
    if not wanted.strip():
        return [found for rank, words, found in _index() if rank == 0]
    hits = [
        (rank, wanted not in words, -words.count(wanted), order, found)
        for order, (rank, words, found) in enumerate(_index())
        if wanted in words or (rank < 3 and all(f" {word}" in words for word in wanted.split()))
    ]
    return [hit[-1] for hit in sorted(hits)]
