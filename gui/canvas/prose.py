"""Sets a lesson's text, Markdown or plain, with mathematics. It is never HTML and loads nothing."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt, QUrl
from PySide6.QtGui import (
    QAbstractTextDocumentLayout,
    QFontMetricsF,
    QImage,
    QPainter,
    QPalette,
    QTextBlock,
    QTextBlockFormat,
    QTextCharFormat,
    QTextCursor,
    QTextDocument,
    QTextFormat,
    QTextFrameFormat,
    QTextImageFormat,
    QTextLength,
    QTextOption,
    QTextTable,
)
from PySide6.QtSvg import QSvgRenderer

from engine.slides.latex import INK, Typeset, typeset
from engine.slides.text import Maths, with_maths
from gui.canvas.box import Box
from gui.canvas.lettering import Written
from gui.look.theme import Theme, font

_APART = 0.7  # ems between paragraphs
_MATHS = 1.14  # the letters of formulas are smaller than those of our text
_OPEN, _SHUT = "\ue000", "\ue001"  # private characters, round a formula's number
_MARKDOWN = QTextDocument.MarkdownFeature
_MIDDLE = QTextCharFormat.VerticalAlignment.AlignMiddle
_KEEP = QTextCursor.MoveMode.KeepAnchor


class Passage(NamedTuple):
    text: str
    pixels: int
    colour: str = "ink"
    bold: bool = False
    markdown: bool = False
    centred: bool = False


class _Sealed(QTextDocument):
    def loadResource(self, type: int, name: QUrl | str) -> QImage:
        """Given nothing, Qt would go on to read the name as a file's."""
        (blank := QImage(1, 1, QImage.Format.Format_ARGB32)).fill(0)
        return blank


@lru_cache(maxsize=256)
def _renderer(svg: str, colour: str) -> QSvgRenderer:
    return QSvgRenderer(svg.replace(INK, colour).encode())


def _blocks(document: QTextDocument) -> Iterator[QTextBlock]:
    return (document.findBlockByNumber(number) for number in range(document.blockCount()))


class Prose:
    """A passage laid out at a width. Qt sets the words, and leaves a gap for each formula."""

    def __init__(self, passage: Passage, width: float, dark: bool) -> None:
        self.passage, self._theme, self._width = passage, Theme(dark), width
        self._document = document = _Sealed(documentMargin=0, indentWidth=1.3 * passage.pixels)
        self._formulas: list[tuple[QTextCursor, Typeset, float]] = []  # each with its em
        document.setDefaultFont(font(passage.pixels, passage.bold))
        option = QTextOption(Qt.AlignmentFlag.AlignHCenter) if passage.centred else QTextOption()
        option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
        option.setUseDesignMetrics(True)
        document.setDefaultTextOption(option)
        found: list[Maths] = []

        def numbered(maths: Maths) -> str:
            found.append(maths)
            return f"{_OPEN}{len(found) - 1}{_SHUT}"

        text = with_maths(re.sub(f"[{_OPEN}{_SHUT}]", "", passage.text), numbered, passage.markdown)
        if passage.markdown:
            document.setMarkdown(text, _MARKDOWN.MarkdownDialectGitHub | _MARKDOWN.MarkdownNoHTML)
            self._style()
        else:
            document.setPlainText(text)
        for number, maths in enumerate(found):
            if not (cursor := document.find(f"{_OPEN}{number}{_SHUT}")).isNull():
                self._make_room(cursor, maths)
        document.setTextWidth(width)
        self.height = document.size().height() if passage.text.strip() else 0.0
        self.too_wide = document.idealWidth() > width + 1

    def _style(self) -> None:
        """Qt's Markdown is spaced for a small font, and leaves tables without lines."""
        document, pixels = self._document, self.passage.pixels
        for block in _blocks(document):
            cursor, form = QTextCursor(block), block.blockFormat()
            form.setTopMargin(
                0 if cursor.currentTable() or not block.position() else _APART * pixels
            )
            form.setBottomMargin(0)
            cursor.setBlockFormat(form)
            for run in reversed(block.textFormats()):
                cursor.setPosition(block.position() + run.start)
                cursor.setPosition(block.position() + run.start + run.length, _KEEP)
                self._style_run(cursor, run.format)
        for table in (
            each for each in document.rootFrame().childFrames() if isinstance(each, QTextTable)
        ):
            look = table.format()
            look.setBorder(1)
            look.setBorderBrush(self._theme.colour("edge"))
            look.setBorderStyle(QTextFrameFormat.BorderStyle.BorderStyle_Solid)
            look.setBorderCollapse(True)
            look.setCellPadding(0.3 * pixels)
            look.setTopMargin(0.5 * pixels)
            look.setWidth(QTextLength(QTextLength.Type.PercentageLength, 99))
            table.setFormat(look)
            for row, column in product(range(table.rows()), range(table.columns())):
                (cell := table.cellAt(row, column).format()).setVerticalAlignment(_MIDDLE)
                table.cellAt(row, column).setFormat(cell)

    def _style_run(self, cursor: QTextCursor, run: QTextCharFormat) -> None:
        look = QTextCharFormat()
        if run.isImageFormat():  # it names a file or an address, so only its description is shown
            cursor.insertText(run.stringProperty(QTextFormat.Property.ImageAltText), look)
            return
        if run.fontWeight() > 500 or run.isAnchor():
            look.setForeground(self._theme.lettering("accent"))
        if run.fontFixedPitch():
            look.setProperty(QTextFormat.Property.FontPixelSize, self.passage.pixels)
        cursor.mergeCharFormat(look)

    def _make_room(self, cursor: QTextCursor, maths: Maths) -> None:
        drawing, pixels = typeset(maths), self.passage.pixels
        if drawing.fault:
            (alarm := QTextCharFormat()).setForeground(self._theme.lettering("impossible"))
            cursor.insertText(f"${maths.latex}${maths.stop}", alarm)
            return
        cursor.removeSelectedText()
        if maths.display:
            self._break_round(cursor)
        em, gap = _MATHS * pixels, QTextImageFormat()
        gap.setName("formula")
        gap.setWidth(max(1, drawing.width * em))
        # It has a line's height at least, and reaches as far below the base line as letters do.
        letters = QFontMetricsF(font(pixels))
        gap.setVerticalAlignment(QTextCharFormat.VerticalAlignment.AlignBaseline)
        gap.setHeight(max(letters.ascent(), drawing.ascent * em) + letters.descent())
        cursor.insertImage(gap)
        deeper = drawing.descent * em - letters.descent()
        if deeper > (form := cursor.blockFormat()).lineHeight():
            form.setLineHeight(deeper, QTextBlockFormat.LineHeightTypes.LineDistanceHeight.value)
            cursor.setBlockFormat(form)
        cursor.movePosition(QTextCursor.MoveOperation.PreviousCharacter)
        self._formulas.append((cursor, drawing, em))

    def _break_round(self, cursor: QTextCursor) -> None:
        """Give the cursor a centred paragraph of its own, even in an item of a list."""
        after, own, listed = QTextBlockFormat(), QTextBlockFormat(), cursor.currentList()
        after.setIndent(listed.format().indent() if listed else cursor.blockFormat().indent())
        own.setAlignment(Qt.AlignmentFlag.AlignHCenter)
        for form in (after, own):
            form.setTopMargin(0.3 * self.passage.pixels)
        if self._document.characterAt(cursor.position()) == " ":
            cursor.deleteChar()
        if not cursor.atBlockEnd():
            cursor.insertBlock(after)
            cursor.movePosition(QTextCursor.MoveOperation.PreviousCharacter)
        cursor.mergeBlockFormat(own) if cursor.atBlockStart() else cursor.insertBlock(own)

    def paint(self, painter: QPainter, left: float, top: float) -> None:
        if not self.height:
            return
        layout, ink = self._document.documentLayout(), self._theme.lettering(self.passage.colour)
        (context := QAbstractTextDocumentLayout.PaintContext()).palette = QPalette(
            ink, ink, ink, ink, ink, ink, ink
        )
        painter.save()
        painter.translate(left, top)
        painter.setPen(ink)
        layout.draw(painter, context)
        for cursor, drawing, em in self._formulas:
            block, place = cursor.block(), cursor.positionInBlock()
            line = block.layout().lineForTextPosition(place)
            x = min(line.cursorToX(each)[0] for each in (place, place + 1))  # type: ignore[index]
            corner = QPointF(x, line.y() + line.ascent() - drawing.ascent * em)
            room = QRectF(0, 0, drawing.width * em, (drawing.ascent + drawing.descent) * em)
            room.translate(layout.blockBoundingRect(block).topLeft() + corner)
            _renderer(drawing.svg, ink.name()).render(painter, room)
        painter.restore()


prose = lru_cache(maxsize=64)(Prose)


class Stack(NamedTuple):
    """Passages under one another."""

    parts: tuple[Prose, ...]
    cut: bool = False  # it is too long or too wide, even in the smallest letters

    @property
    def height(self) -> float:
        return sum(part.height + _gap(part) for part in self.parts[:-1]) + sum(
            part.height for part in self.parts[-1:]
        )

    def placed(self, box: Box) -> Iterator[tuple[Prose, Box]]:
        top = box.top
        for part in self.parts:
            yield part, box._replace(top=top, height=part.height)
            top += part.height + _gap(part)

    def written(self, box: Box) -> list[Written]:
        return [Written(part.passage.text, at.rect, self.cut) for part, at in self.placed(box)]

    def paint(self, painter: QPainter, box: Box) -> None:
        for part, at in self.placed(box):
            part.paint(painter, at.left, at.top)


def _gap(above: Prose) -> float:
    return 0.25 * above.passage.pixels


@lru_cache(maxsize=32)
def stacked(passages: tuple[Passage, ...], width: float, height: float, dark: bool) -> Stack:
    """Shrunk together until they fit, but none below what the back row can read."""
    least = Theme(presenting=True).pixels("small")
    given = [each for each in passages if each.text.strip()]
    largest = max((each.pixels for each in given), default=least)
    for pixels in (*range(largest, least, -2), least):
        sized = (
            each._replace(pixels=max(least, each.pixels * pixels // largest)) for each in given
        )
        stack = Stack(tuple(prose(each, width, dark) for each in sized))
        if stack.height <= height and not any(part.too_wide for part in stack.parts):
            return stack
    return stack._replace(cut=True)
