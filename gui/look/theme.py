"""Every colour, size and pen. Views name a colour by its role and never by its value."""

from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Literal

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont, QPen

Size = Literal["small", "normal", "large", "headline"]

LINE, THIN, DOT = 3.0, 1.5, 13.0  # data lines, guides and points, in canvas units
SMALLEST_PRESENTED = 15  # presenter mode scales this to 2.5% of the screen's height

# A class has a shape (pyqtgraph's name, and a character for text) as well as a colour.
SHAPES = ("o", "s", "t1", "d", "t", "+", "star", "x", "t2", "t3")
GLYPHS = "●■▲◆▼✚★✖▶◀"
_CLASSES = ("blue", "orange", "green", "pink", "yellow", "sky", "purple", "ink", "brown", "muted")
_ROLES = {
    "positive": "blue",
    "negative": "orange",
    "accent": "blue",
    "impossible": "purple",
    "input": "green",
    "change": "purple",
    "error": "orange",
    "theory": "ink",
    "good": "green",
}
_OKABE_ITO = {
    "orange": "#d55e00",
    "green": "#009e73",
    "pink": "#cc79a7",
    "yellow": "#e69f00",
    "sky": "#56b4e9",
}
_LIGHT = _OKABE_ITO | {
    "blue": "#0072b2",
    "purple": "#8f2d6b",
    "brown": "#7a5230",
    "ink": "#1b1f27",
    "muted": "#566070",
    "edge": "#a3abb8",
    "rule": "#d5d9e0",
    "panel": "#f4f5f7",
    "paper": "#ffffff",
}
_DARK = _OKABE_ITO | {
    "blue": "#4aa8ea",
    "sky": "#a5e3f0",
    "orange": "#f07f2a",
    "green": "#22c093",
    "purple": "#e070c0",
    "pink": "#e8b0cd",
    "brown": "#c09a72",
    "ink": "#eef0f4",
    "muted": "#aab3c2",
    "edge": "#687284",
    "rule": "#39414f",
    "panel": "#222731",
    "paper": "#15181e",
}


def class_colour(label: int) -> str:
    return _CLASSES[label % len(_CLASSES)]


def class_shape(label: int) -> str:
    return SHAPES[label % len(SHAPES)]


def class_glyph(label: int) -> str:
    return GLYPHS[label % len(GLYPHS)]


def contrast(one: QColor, other: QColor) -> float:
    """The WCAG contrast ratio."""

    def luminance(colour: QColor) -> float:
        parts = (colour.redF(), colour.greenF(), colour.blueF())
        r, g, b = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in parts)
        return float(0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05)

    low, high = sorted((luminance(one), luminance(other)))
    return high / low


@dataclass(frozen=True)
class Theme:
    dark: bool = False
    scale: float = 1.0  # screen pixels to a canvas unit
    presenting: bool = False

    def hex(self, name: str) -> str:
        return (_DARK if self.dark else _LIGHT)[_ROLES.get(name, name)]

    def colour(self, name: str, alpha: float = 1.0) -> QColor:
        """It is shared, as a pen is, so copy it before changing it."""
        return _colour(self.dark, name, float(alpha))

    def tint(self, name: str, strength: float = 0.14) -> QColor:
        """An opaque wash of a colour over the paper."""
        return _mix(self.colour("paper"), self.colour(name), strength)

    def lettering(self, name: str) -> QColor:
        """A colour deepened until text in it has a contrast of 4.5 on paper and panel."""
        return _lettering(self.dark, name)

    def pen(self, name: str, width: float = LINE, dashed: bool = False, alpha: float = 1) -> QPen:
        return _pen(self.dark, name, float(width), bool(dashed), float(alpha))

    def pixels(self, size: Size) -> int:
        small = SMALLEST_PRESENTED if self.presenting else 14
        return {"small": small, "normal": 16, "large": 20, "headline": 26}[size]

    def px(self, units: float) -> int:
        """Canvas units as screen pixels, for widgets."""
        return -int(-units * self.scale // 1)


# A frame asks for hundreds of these, and even copying one is slow.
@lru_cache(maxsize=1024)
def _colour(dark: bool, name: str, alpha: float) -> QColor:
    colour = QColor(Theme(dark).hex(name))
    colour.setAlphaF(min(max(alpha, 0.0), 1.0))
    return colour


@lru_cache(maxsize=1024)
def _pen(dark: bool, name: str, width: float, dashed: bool, alpha: float) -> QPen:
    style = Qt.PenStyle.DashLine if dashed else Qt.PenStyle.SolidLine
    cap, join = Qt.PenCapStyle.SquareCap, Qt.PenJoinStyle.RoundJoin
    return QPen(_colour(dark, name, alpha), width, style, cap, join)


def _mix(base: QColor, other: QColor, share: float) -> QColor:
    pairs = [
        (base.red(), other.red()),
        (base.green(), other.green()),
        (base.blue(), other.blue()),
    ]
    red, green, blue = (round(a + (b - a) * min(max(share, 0.0), 1.0)) for a, b in pairs)
    return QColor(red, green, blue)


@cache
def _lettering(dark: bool, name: str) -> QColor:
    theme = Theme(dark)
    colour = theme.colour(name)
    while name != "paper" and contrast(colour, theme.colour("panel")) < 4.5:
        colour = _mix(colour, theme.colour("ink"), 0.08)
    return colour


@cache
def font(pixels: int, bold: bool = False) -> QFont:
    face = QFont()
    face.setPixelSize(pixels)
    face.setBold(bold)
    # Unhinted widths are the same at every scale and in every export.
    face.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    return face


def presenter_scale(width: int, height: int, zoom: float = 1) -> float:
    """The scale at which no text is under 2.5% of the screen's height, if the width allows."""
    return min(0.025 * height / SMALLEST_PRESENTED * zoom, width / 660)
