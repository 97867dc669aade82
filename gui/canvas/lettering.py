"""Sets the markup of `engine.core.text`. It is drawn as text and never read as HTML."""

import math
import re
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import groupby
from typing import Literal, NamedTuple

from PySide6.QtCore import QPoint, QPointF, QRectF
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QImage, QPainter

from engine.core.text import Run, runs, spelled_out
from gui.canvas import strokes
from gui.canvas.box import Box
from gui.look.theme import Size, Theme, font

Align = Literal["left", "centre", "right"]
Line = tuple[Run, ...]
_SHARES = {"left": 0.0, "centre": 0.5, "right": 1.0}
_LEADING = 1.22
_SCRIPT = 0.75
_LARGE = 40  # device pixels; Qt is slow to paint such letters, and from 64 on keeps none of them
_LONG = 400  # letters; a longer run is mostly out of view, and would make a huge sprite
_DIGITS_APART = re.compile(r"[0-9]|[^0-9]+")
_RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]")


class Written(NamedTuple):
    """Text that was painted, for tooltips and for tests of the layout."""

    text: str
    rect: QRectF
    cut: bool  # it did not fit, and ends in an ellipsis


def _face(pixels: int, bold: bool, script: int) -> QFont:
    return font(round(pixels * _SCRIPT) if script else pixels, bold)


@cache
def _metrics(pixels: int, bold: bool, script: int) -> QFontMetricsF:
    return QFontMetricsF(_face(pixels, bold, script))


@lru_cache(maxsize=4096)
def _advance(text: str, pixels: int, bold: bool, script: int) -> float:
    return _metrics(pixels, bold, script).horizontalAdvance(text)


class _Sprite(NamedTuple):
    """Text in device pixels, which are counted from the start of its base line."""

    image: QImage
    left: int
    top: int
    advance: float


@lru_cache(maxsize=256)
def _sprite(text: str, pixels: int, bold: bool, script: int, colour: int, ratio: float) -> _Sprite:
    ink = _metrics(pixels, bold, script).boundingRect(text).adjusted(-2, -2, 2, 2)
    corner = QPoint(math.floor(ink.left() * ratio), math.floor(ink.top() * ratio))
    size = math.ceil(ink.width() * ratio), math.ceil(ink.height() * ratio)
    image = QImage(*size, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(0)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.translate(-corner)
        painter.scale(ratio, ratio)
        painter.setFont(_face(pixels, bold, script))
        painter.setPen(QColor.fromRgba(colour))
        painter.drawText(QPointF(), text)
    return _Sprite(image, corner.x(), corner.y(), _advance(text, pixels, bold, script) * ratio)


def _parts(text: str) -> list[str]:
    """Each digit alone, so that a number that changes needs no new sprite."""
    return [text] if _RIGHT_TO_LEFT.search(text) else _DIGITS_APART.findall(text)


class Setting:
    """Text broken into lines, ready to paint. The same text is nearly always the same object."""

    def __init__(
        self, words: str, lines: Sequence[Line], pixels: int, bold: bool, cut: bool = False
    ) -> None:
        self.words, self.lines, self.pixels, self.bold, self.cut = words, lines, pixels, bold, cut
        self._runs: list[tuple[Run, float, float, float]] = []  # with x, y and its line's width
        self.width, self.height = 0.0, len(lines) * pixels * _LEADING
        for number, line in enumerate(lines):
            x, base, width = 0.0, pixels * (number * _LEADING + 0.95), self.measure(line)
            for run in line:
                self._runs.append((run, x, base - (0.0, 0.38, -0.2)[run.script] * pixels, width))
                x += _advance(run.text, pixels, bold, run.script)
            self.width = max(self.width, width)

    def measure(self, line: Line) -> float:
        return sum([_advance(run.text, self.pixels, self.bold, run.script) for run in line])

    def written_in(self, box: Box, align: Align = "left") -> Written:
        """It stands in the vertical middle of a box."""
        left = box.left + _SHARES[align] * (box.width - self.width)
        top = box.top + (box.height - self.height) / 2
        return Written(self.words, QRectF(left, top, self.width, self.height), self.cut)

    def paint(
        self, painter: QPainter, theme: Theme, box: Box, colour: str, align: Align = "left"
    ) -> None:
        share, top = _SHARES[align], box.top + (box.height - self.height) / 2
        placed = [
            (run, box.left + share * (box.width - width) + x, top + y)
            for run, x, y, width in self._runs
        ]
        ratio = painter.deviceTransform().m11()  # 0 if the text is turned upright
        if self.pixels * ratio >= _LARGE and len(self.words) < _LONG and strokes.raster(painter):
            self._stamp(painter, theme, colour, placed)
            return
        script = shade = None
        for run, x, y in placed:
            if run.script != script:
                painter.setFont(_face(self.pixels, self.bold, script := run.script))
            if run.colour != shade:
                painter.setPen(theme.lettering((shade := run.colour) or colour))
            painter.drawText(QPointF(x, y), run.text)

    def _stamp(
        self, painter: QPainter, theme: Theme, colour: str, placed: list[tuple[Run, float, float]]
    ) -> None:
        with strokes.in_pixels(painter) as device:
            ratio, across, down = device.m11(), device.dx(), device.dy()
            for run, x, y in placed:
                ink = theme.lettering(run.colour or colour).rgba()
                start, base = x * ratio + across, round(y * ratio + down)
                for part in _parts(run.text):
                    sprite = _sprite(part, self.pixels, self.bold, run.script, ink, ratio)
                    painter.drawImage(round(start) + sprite.left, base + sprite.top, sprite.image)
                    start += sprite.advance


@lru_cache(maxsize=64)  # text that is shrunk to fit is set at several sizes
def _parsed(markup: str) -> tuple[list[Line], str]:
    lines = [tuple(runs(part)) for part in markup.split("\n")]
    return lines, "\n".join(map(spelled_out, lines))


@lru_cache(maxsize=2048)
def line(markup: str, pixels: int, bold: bool = False) -> Setting:
    """Text at its natural width; a newline starts another line."""
    lines, words = _parsed(markup)
    return Setting(words, lines, pixels, bold)


@lru_cache(maxsize=512)
def verbatim(text: str, pixels: int) -> Setting:
    """The same for text that is no markup."""
    return Setting(text, tuple((Run(part),) for part in text.split("\n")), pixels, False)


def _wrapped(natural: Setting, width: float) -> list[Line]:
    lines: list[Line] = []
    for paragraph in natural.lines:
        words: list[Line] = [()]
        for run in paragraph:
            for piece in re.findall(r"[^ ]+(?: ± [^ ]+)? *| +", run.text):
                words[-1] += (run._replace(text=piece),)
                if piece.endswith(" "):
                    words.append(())
        used = 0.0
        lines.append(())
        for word in words:
            length = natural.measure(word)
            if used and used + length > width:
                lines.append(())
                used = 0.0
            lines[-1] += word
            used += length
    return [_joined(each) for each in lines]


def _joined(line: Line) -> Line:
    """Each stretch in one style as one run, which is painted at one go."""
    stretches = groupby(line, lambda run: run[1:])
    return tuple(Run("".join(run.text for run in same), *style) for style, same in stretches)


def _shortened(natural: Setting, whole: Line, width: float) -> Line:
    letters = [run._replace(text=letter) for run in whole for letter in run.text[:400]]
    room, kept = width - natural.pixels, []
    for letter in letters:
        room -= natural.measure((letter,))
        if room < 0:
            break
        kept.append(letter)
    return (*kept, Run("…"))


@lru_cache(maxsize=512)
def fitted(
    markup: str, theme: Theme, size: Size, bold: bool, width: float, height: float
) -> Setting:
    """Text made to fit: smaller (to the theme's smallest) or wrapped, and at worst cut short."""
    for pixels in range(theme.pixels(size), theme.pixels("small") - 1, -1):
        natural = line(markup, pixels, bold)
        most = max(1, int(height / (pixels * _LEADING) + 0.05))
        if natural.width <= width and len(natural.lines) <= most:
            return natural
        if most > 1:
            wrapped = Setting(natural.words, _wrapped(natural, width), pixels, bold)
            if len(wrapped.lines) <= most and wrapped.width <= width:
                return wrapped
    lines = _wrapped(natural, width)
    lines[most - 1 :] = [sum(lines[most - 1 :], ())]
    short = (
        each if natural.measure(each) <= width else _shortened(natural, each, width)
        for each in lines
    )
    return Setting(natural.words, tuple(short), pixels, bold, cut=True)
