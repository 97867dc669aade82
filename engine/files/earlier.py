"""Earlier work: one folder of the scenes and lessons that something else has displaced.

An entry is an ordinary file named by its content, so that running copies can share the folder and
nothing is kept twice. Beside it are its label, and its picture once that has been drawn.
"""

import os
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import msgspec

from engine import catalog
from engine.core.errors import InputError
from engine.core.language import _, ngettext
from engine.files.disk import read_file, write_file
from engine.files.documents import SUFFIXES, documents_in, encode
from engine.scenes.filed import digest_of
from engine.scenes.lesson import Lesson
from engine.scenes.scene import Scene, describe

MOST_BYTES = 1_000_000_000
_LEAST_BYTES = 1_000_000  # an entry counts as this much or more, which bounds their number too
_QUOTED = 300  # letters of a note


class Label(msgspec.Struct, frozen=True):
    title: str
    why: str  # how it came to be here
    note: str = ""


class Entry(NamedTuple):
    path: Path
    time: float
    size: int

    @property
    def picture(self) -> Path:
        return self.path.with_suffix(".png")

    @property
    def label_path(self) -> Path:
        return self.path.with_suffix(".json")

    def label(self) -> Label:
        try:
            return msgspec.json.decode(self.label_path.read_bytes(), type=Label)
        except (OSError, msgspec.DecodeError, UnicodeError):
            return Label(_("A lesson") if self.path.suffix == SUFFIXES[1] else _("A scene"), "")


def title_of(document: Scene | Lesson) -> str:
    if isinstance(document, Lesson):
        pages = len(document.pages)
        said = ngettext("Lesson “{title}”, {n:,} page", "Lesson “{title}”, {n:,} pages", pages)
        title = said.format(title=document.title, n=pages)
    else:
        title = f"{catalog.find(document.topic_id).title} – {describe(document)}"
    name = document.file and os.fsencode(document.file.path.name).decode(errors="replace")
    return f"{title} ({name})" if name else title


@dataclass(frozen=True)
class EarlierWork:
    folder: Path
    most_bytes: int = MOST_BYTES

    def keep(self, document: Scene | Lesson, why: str, when: float | None = None) -> bool:
        """Keep a document, unless its own file still holds all of it. Say whether it was kept."""
        if document.file and not document.modified and document.file.intact():
            return False
        note = " ".join(document.note.split())[:_QUOTED] if isinstance(document, Scene) else ""
        suffix = SUFFIXES[isinstance(document, Lesson)]
        self.keep_bytes(encode(document), suffix, Label(title_of(document), why, note), when)
        return True

    def keep_file(self, path: Path, suffix: str, label: Label) -> None:
        """Keep a copy of a file that the user has agreed to replace, if that can be done."""
        with suppress(InputError):
            self.keep_bytes(read_file(path, self.most_bytes), suffix, label, None)

    def keep_bytes(self, content: bytes, suffix: str, label: Label, when: float | None) -> None:
        path = self.folder / f"{digest_of(content)}{suffix}"
        entry = Entry(path, when or time.time(), len(content))
        write_file(entry.label_path, msgspec.json.encode(label), make_folder=True)
        if not path.exists():
            write_file(path, content)
        with suppress(OSError):
            os.utime(path, (entry.time, entry.time))
        self._trim(path)

    def entries(self) -> list[Entry]:
        """The newest first."""
        found = []
        for path in documents_in(self.folder):
            with suppress(OSError):  # another copy may have just removed it
                status = path.stat()
                found.append(Entry(path, status.st_mtime, status.st_size))
        return sorted(found, key=lambda entry: entry.time, reverse=True)

    def _trim(self, newest: Path) -> None:
        """What is old and large goes first, so that one big table cannot push out all the rest."""
        now = time.time()
        entries = [entry for entry in self.entries() if entry.path != newest]
        weights = {entry: max(entry.size, _LEAST_BYTES) for entry in entries}
        total = sum(weights.values())
        for entry in sorted(entries, key=lambda each: (each.time - now) * weights[each]):
            if total <= self.most_bytes:
                break
            total -= weights[entry]
            with suppress(OSError):
                for path in (entry.path, entry.picture, entry.label_path):
                    path.unlink(missing_ok=True)
