"""One HTML file that holds all its pictures. It has no script, since course sites strip those."""

from base64 import b64encode
from collections.abc import Sequence
from html import escape
from typing import NamedTuple

from engine.core.language import _

_POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'"
_STYLE = """
body { font: 18px/1.4 system-ui, sans-serif; color: #1b1f27; background: #fff;
  max-width: 1100px; margin: auto; padding: 0 12px 40px; }
h2 { font-size: 1em; color: #566070; margin: 2em 0 .4em; overflow-wrap: anywhere; }
a { color: #0072b2; }
img { display: block; width: 100%; box-sizing: border-box; border: 1px solid #d5d9e0; }
section { position: relative; }
input { position: absolute; opacity: 0; }
label, summary { cursor: pointer; padding: 10px 0; color: #0072b2; }
label { display: inline-block; padding: 10px 18px; margin: 0 6px 8px 0;
  border: 1px solid #0072b2; border-radius: 8px; }
input:checked + label { background: #0072b2; color: #fff; }
input:focus-visible + label { outline: 3px solid #1b1f27; }
.views img { display: none; }
.page:checked ~ .views .page, .run:checked ~ .views .run, .answer:checked ~ .views .answer {
  display: block; }
"""


class Figure(NamedTuple):
    kind: str  # as in its media type
    content: bytes
    words: str  # for those who cannot see it


class Section(NamedTuple):
    title: str
    page: Figure
    run: Figure | None = None
    answer: Figure | None = None
    notes: Figure | None = None


def _image(figure: Figure, name: str = "") -> str:
    source = f"data:image/{figure.kind};base64,{b64encode(figure.content).decode()}"
    return f'<img class="{name}" alt="{escape(figure.words)}" src="{source}">'


def _views(section: Section, number: int) -> str:
    """Radio buttons choose which of a page's pictures is on show."""
    labels = {"page": _("Page"), "run": _("▶ Play the run"), "answer": _("Show the answer")}
    figures = {name: each for name in labels if (each := getattr(section, name))}
    if len(figures) == 1:
        return _image(section.page)
    buttons = "".join(
        f'<input type="radio" class="{name}" name="view{number}" id="{name}{number}"'
        f"{' checked' if name == 'page' else ''}>"
        f'<label for="{name}{number}">{escape(labels[name])}</label>'
        for name in figures
    )
    images = "".join(_image(each, name) for name, each in figures.items())
    return f'{buttons}<div class="views">{images}</div>'


def _folded(summary: str, body: str) -> str:
    return f"<details><summary>{escape(summary)}</summary>{body}</details>"


def _section(section: Section, number: int) -> str:
    notes = _folded(_("Speaker's notes"), _image(section.notes)) if section.notes else ""
    heading = f"<h2>{number}. {escape(section.title)}</h2>"
    return f'<section id="at{number}">{heading}{_views(section, number)}{notes}</section>'


def web_page(title: str, sections: Sequence[Section]) -> bytes:
    numbered = list(enumerate(sections, 1))
    links = "".join(
        f'<li><a href="#at{n}">{escape(each.title) or n}</a></li>' for n, each in numbered
    )
    lines = [
        '<!DOCTYPE html><html><head><meta charset="utf-8">',
        f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f'<link rel="icon" href="data:,"><title>{escape(title)}</title><style>{_STYLE}</style>',
        f"</head><body><h1>{escape(title)}</h1>",
        _folded(_("Contents"), f"<ol>{links}</ol>"),
        *(_section(each, n) for n, each in numbered),
        "</body></html>\n",
    ]
    return "\n".join(lines).encode(errors="replace")
