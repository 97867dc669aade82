"""The keys of every command, said once for the menus and for the words that name them."""

from collections.abc import Mapping

KEYS: Mapping[str, tuple[str, ...]] = {
    "open": ("Ctrl+O",),
    "earlier": ("Ctrl+Shift+O",),
    "save": ("Ctrl+S",),
    "save as": ("Ctrl+Shift+S",),
    "copy": ("Ctrl+C",),
    "picture": ("Ctrl+E",),
    "quit": ("Ctrl+Q",),
    "undo": ("Ctrl+Z",),
    "redo": ("Ctrl+Shift+Z", "Ctrl+Y"),
    "paste": ("Ctrl+V",),
    "data": ("Ctrl+D",),
    "note": ("Ctrl+N",),
    "seed": ("N",),
    "play": ("Space",),
    "step": ("Right",),
    "back": ("Left",),
    "reset": ("R",),
    "go": ("Ctrl+G",),
    "hide": ("H",),
    "pin": ("P",),
    "present": ("F5", "Shift+F5"),
    "blank": ("B", "."),
    "pen": ("D",),
    "wipe": ("E",),
    "larger": ("Ctrl++", "Ctrl+="),
    "smaller": ("Ctrl+-",),
    "unzoom": ("Ctrl+0",),
    **{f"focus {n}": (f"Alt+{n}",) for n in range(1, 10)},
    "escape": ("Esc",),
    "find": ("Ctrl+K",),
    "next topic": ("Ctrl+Tab",),
    "last topic": ("Ctrl+Shift+Tab",),
    "forward": ("PgDown",),
    "backward": ("PgUp",),
    "first": ("Home",),
    "last": ("End",),
    "overview": ("O",),
    "teacher": ("Ctrl+T",),
    "add": ("Ctrl+Shift+L",),
    "lessons": ("Ctrl+L",),
    "explain": ("F1",),
    "keys": ("Ctrl+/",),
}
_ARROWS = {"Left": "←", "Right": "→"}


def key_for(command: str) -> str:
    """A command's first key, as a sentence names it."""
    key = KEYS[command][0]
    return _ARROWS.get(key, key)
