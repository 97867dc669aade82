"""Lays out a page without a scene: its title, text and picture, or its slide, and its question."""

from PySide6.QtCore import QRectF, QSizeF
from PySide6.QtGui import QImage, QPainter

from engine.scenes.lesson import Beat, Page
from engine.slides.text import maths_in, point_starts
from gui.canvas.band import Band
from gui.canvas.box import Box
from gui.canvas.lettering import Written
from gui.canvas.prose import Passage, Stack, stacked
from gui.look.theme import Theme

_LEAST = QSizeF(800, 600)  # in its units, so that its smallest text is 2.5% of its height
_SHORT = 240  # letters of text that can stand under a title in the middle of a page
_GAP = 16


class Still:
    """The places are those of the whole page, so nothing moves as its points appear."""

    def __init__(self, page: Page, size: QSizeF, dark: bool) -> None:
        self.page, self._theme = page, Theme(dark, presenting=True)
        self.scale = min(size.width() / _LEAST.width(), size.height() / _LEAST.height())
        # Rounded, so that a thumbnail breaks its lines where the projector does.
        self._whole = Box(0, 0, round(size.width() / self.scale), round(size.height() / self.scale))
        self._texts: list[tuple[Stack, Box]] = []
        self._rule: Box | None = None
        self.picture_box = self._whole
        room = self._whole.inset(44, 26, 44, 22)
        self._band, self._band_box = self._question(room), room
        if page.slide:
            self._place_slide(room)
        elif self._is_cover():
            self._place_cover(room)
        else:
            self._place_text(room)

    def _question(self, room: Box) -> Band | None:
        page = self.page
        if not (page.question or page.answer or page.choices):
            return None
        share, pixels = (
            (0.35, 24) if page.slide else (0.5, 32) if page.text or page.picture else (0.8, 32)
        )
        most = room._replace(height=room.height * share)
        return Band(page.question, page.choices, page.answer, most, pixels, self._theme)

    def _stack(self, box: Box, *passages: Passage) -> Stack:
        return stacked(passages, box.width, box.height, self._theme.dark)

    def _is_cover(self) -> bool:
        text = self.page.text
        plain = len(text) <= _SHORT and not (
            point_starts(text) or "|" in text or any(maths_in(text))
        )
        return plain and bool(self.page.title) and not (self._band or self.page.picture)

    def _place_cover(self, room: Box) -> None:
        title = Passage(self.page.title, 52, "accent", bold=True, centred=True)
        stack = self._stack(room, title, Passage(self.page.text, 28, markdown=True, centred=True))
        self._texts = [
            (stack, room._replace(top=max(room.top, room.centre[1] - stack.height * 0.6)))
        ]

    def _place_slide(self, room: Box) -> None:
        if self._band:
            self.picture_box, foot = self._whole.with_foot(self._band.height() + 8, gap=0)
            self._band_box = room._replace(top=foot.top, height=self._band.height())

    def _place_text(self, room: Box) -> None:
        page, asked = self.page, self._band.height() + _GAP if self._band else 0
        if page.title:
            title = self._stack(
                room._replace(height=78), Passage(page.title, 32, "accent", bold=True)
            )
            self._texts.append((title, room))
            self._rule = room._replace(top=room.top + title.height + 6, height=2)
            room = room.inset(0, title.height + 24, 0, 0)
        words = self.picture_box = room.inset(0, 0, 0, asked)
        if page.picture and page.text.strip():
            words, self.picture_box = words.columns(11, 9, gap=24)
        body = self._stack(words, Passage(page.text, 30, markdown=True))
        self._texts.append((body, words))
        used = words.height if page.picture else min(body.height, words.height)
        self._band_box = Box(room.left - 8, room.top + used + _GAP, room.width + 16, asked - _GAP)

    @property
    def picture_rect(self) -> QRectF:
        """In the page's pixels."""
        return QRectF(*(self.scale * each for each in self.picture_box))

    def _shown(self, stack: Stack, box: Box, to_come: int) -> Stack:
        if not (to_come and stack.parts and (whole := stack.parts[0].passage).markdown):
            return stack
        return self._stack(
            box, whole._replace(text=self.page.text_until(self.page.points - to_come))
        )

    def paint(self, painter: QPainter, beat: Beat, picture: QImage | None) -> list[Written]:
        """The picture, or the slide, is one that was made to fit `picture_rect`."""
        theme, written = self._theme, []
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.fillRect(
            QRectF(*(self.scale * each for each in self._whole.padded(-1))), theme.colour("paper")
        )
        if picture:
            (place := picture.rect()).moveCenter(self.picture_rect.toRect().center())
            painter.drawImage(place.topLeft(), picture)
        painter.scale(self.scale, self.scale)
        painter.setClipRect(self._whole.rect)
        if self._rule:
            painter.fillRect(self._rule.rect, theme.colour("rule"))
        for stack, box in self._texts:
            (shown := self._shown(stack, box, beat.to_come)).paint(painter, box)
            written += shown.written(box)
        if self._band and not beat.to_come:
            due = beat.kind == "reveal"
            answer = self._band.answer if due else ""
            written += self._band.paint(painter, self._band_box, not due, answer)
        painter.restore()
        return written
