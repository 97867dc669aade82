"""A page's question, its choices and its answer. They keep one room, so nothing else moves."""

from string import ascii_uppercase
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter

from engine.scenes.answers import filled
from engine.scenes.frame import Frame
from engine.slides.text import with_readouts
from gui.canvas.box import Box
from gui.canvas.lettering import Written
from gui.canvas.prose import Passage, Stack, stacked
from gui.look.theme import Theme

_PAD, _APART = 8, "\u2003"
_IN_A_ROW = 70  # letters of choices that need not stand under one another


class Band(NamedTuple):
    """While the class guesses, the question is its largest text. Then the answer is."""

    question: str
    choices: tuple[str, ...]
    answer: str  # with its readouts still to be filled in
    room: Box  # the most that it may take
    pixels: int
    theme: Theme

    def _stack(self, height: float, *passages: Passage) -> Stack:
        return stacked(passages, self.room.width - 2 * _PAD, height, self.theme.dark)

    def _choices(self, between: str) -> str:
        lettered = zip(ascii_uppercase, self.choices, strict=False)
        said = (f"({letter}) {choice}" for letter, choice in lettered)
        # A short one in words is not broken across lines.
        return between.join(
            each if "$" in each or len(each) > 30 else each.replace(" ", "\u00a0") for each in said
        )

    @property
    def _asking(self) -> Stack:
        choices = self._choices(2 * _APART if sum(map(len, self.choices)) < _IN_A_ROW else "\n")
        question = Passage(self.question, self.pixels, bold=True)
        return self._stack(
            self.room.height - 2 * _PAD, question, Passage(choices, self.pixels * 5 // 6)
        )

    @property
    def _recalled(self) -> Stack:
        text = _APART.join(filter(None, (self.question, self._choices(_APART))))
        return self._stack(self.room.height / 2, Passage(text, self.pixels * 2 // 3))

    @property
    def recalled_height(self) -> float:
        return self._recalled.height + _PAD

    def _answering(self, answer: str, height: float) -> Stack:
        return self._stack(
            height - self.recalled_height - 3 * _PAD, Passage(answer, self.pixels + 2)
        )

    def answer_at(self, frame: Frame) -> str:
        return filled(self.answer, frame)

    def height(self, least_answer: float = 0) -> float:
        typical = with_readouts(self.answer, lambda name, form: "0000")
        answer = self._answering(typical, self.room.height).height + 3 * _PAD if typical else 0
        needed = max(
            self._asking.height + 2 * _PAD, self.recalled_height + max(answer, least_answer)
        )
        return min(needed, self.room.height)

    def paint(self, painter: QPainter, box: Box, asking: bool, answer: str = "") -> list[Written]:
        """With neither `asking` nor an answer, it leaves room under the question for a headline."""
        inner = box.padded(_PAD)
        if asking:
            stacks = [(self._asking, inner._replace(top=box.centre[1] - self._asking.height / 2))]
        else:
            stacks = [(self._recalled, inner._replace(top=box.top + _PAD / 2))]
        if answer:
            card, stack = (
                box.inset(0, self.recalled_height, 0, _PAD),
                self._answering(answer, box.height),
            )
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(self.theme.tint("yellow", 0.18))
            painter.drawRoundedRect(card.rect, 6, 6)
            stacks.append((stack, inner._replace(top=card.centre[1] - stack.height / 2)))
        for stack, at in stacks:
            stack.paint(painter, at)
        return [each for stack, at in stacks for each in stack.written(at)]
