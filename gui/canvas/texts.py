"""Text in its place, as a value, so that it is painted again only when it changes."""

from typing import NamedTuple

from PySide6.QtGui import QPainter

from gui.canvas import lettering
from gui.canvas.box import Box
from gui.canvas.lettering import Align, Setting, Written
from gui.canvas.repaint import Piece
from gui.look.theme import Size, Theme


class Text(NamedTuple):
    """Text in its place."""

    setting: Setting
    theme: Theme
    box: Box
    colour: str = "ink"
    align: Align = "left"
    backed: bool = False  # it pales what lies under it
    upright: bool = False  # it reads upward, from the foot of its box

    @property
    def written(self) -> Written:
        written = self.setting.written_in(self.box, self.align)
        return written._replace(rect=self.box.rect) if self.upright else written

    def paint(self, painter: QPainter) -> None:
        box = self.box
        if self.backed:
            painter.fillRect(box.inset(-2, 1, -2, 0).rect, self.theme.colour("paper", 0.78))
        if self.upright:
            painter.save()
            painter.translate(box.left, box.bottom)
            painter.rotate(-90)
            self.setting.paint(painter, self.theme, Box(0, 0, box.height, box.width), self.colour)
            painter.restore()
        else:
            self.setting.paint(painter, self.theme, box, self.colour, self.align)

    def piece(self) -> Piece:
        over = self.setting.pixels / 4  # accents, indices and italics reach beyond their line
        return Piece(self, self.written.rect.adjusted(-over, -over, over, over), self.paint)


def lettered(texts: list[Text]) -> list[Piece]:
    return [text.piece() for text in texts]


def fitted_text(
    theme: Theme,
    markup: str,
    box: Box,
    colour: str = "ink",
    size: Size = "small",
    bold: bool = False,
    align: Align = "left",
) -> Text:
    setting = lettering.fitted(markup, theme, size, bold, box.width, box.height)
    return Text(setting, theme, box, colour, align)
