"""A file that a lesson carries inside itself, and the pixels that are made of it."""

from dataclasses import dataclass, field
from typing import NamedTuple


@dataclass(frozen=True, eq=False)
class Attachment:
    name: str
    content: bytes = field(repr=False)


class PdfPage(NamedTuple):
    pdf: Attachment
    number: int  # from 0


class Pixels(NamedTuple):
    width: int
    height: int
    rgb: bytes  # three bytes each, row by row, with nothing between the rows
