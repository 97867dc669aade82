"""The words round a stage's pictures: the headline or a lesson's band, and the formula strip."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from engine.core.language import _
from engine.core.text import plain
from engine.scenes.frame import Frame
from engine.slides.text import escaped
from gui.canvas.box import Box
from gui.canvas.items import Painted, Words
from gui.canvas.script import Script
from gui.look.keys import key_for
from gui.look.theme import Theme

if TYPE_CHECKING:
    from gui.canvas.band import Band

_HEADLINE, _STRIP = 48.0, 72.0
_MOST_BAND = 0.38  # of the stage's height
_REVEAL = _("[[muted|Press {key} to reveal the answer.]]").format(key=key_for("hide"))


class Staging(NamedTuple):
    """All but the frame that the words depend on. They follow it at once, however fast the run."""

    whole: Box
    theme: Theme
    script: Script
    hidden: bool
    live: bool

    def band(self, frame: Frame) -> "Band | None":
        script = self.script
        if not (script.question or script.answer):
            return None
        from gui.canvas.band import Band  # only a lesson needs it

        question = script.question or escaped(frame.topic.question_with(frame.state.params))
        room = self.whole.inset(8, 0, 8, (1 - _MOST_BAND) * self.whole.height)
        return Band(question, script.choices, script.answer, room, 24, self.theme)

    def area(self, frame: Frame) -> Box:
        """What is left for the pictures."""
        band = self.band(frame)
        head = band.height(_HEADLINE) if band else _HEADLINE
        return self.whole.inset(16, head, 16, (_STRIP if self.script.strip else 0) + 16)


class Surround:
    def __init__(self, failed: Callable[[Exception], None]) -> None:
        self.headline, self.strip, self.band = Words(failed), Words(failed), Painted(failed)
        self.items = (self.headline, self.strip, self.band)
        self.band.hide()
        self.said_for: Staging | None = None

    def say(self, frame: Frame, staging: Staging) -> str:
        """Gives the largest of the words, for a screen reader."""
        self.said_for = staging
        (whole, theme, script, hidden, live), band = staging, staging.band(frame)
        (rule, numbers, remark), headline = frame.formula, frame.headline
        if hidden:
            headline, numbers = frame.topic.question_with(frame.state.params), ""
            remark = _REVEAL if live and script.about is None else ""
        room, instead = whole.inset(16, 0, 16, 8), ""
        top = room._replace(height=staging.area(frame).top)
        if band:
            answer = band.answer_at(frame) if script.due and not hidden else ""
            box = band.room._replace(height=top.height)
            paint = partial(band.paint, box=box, asking=hidden, answer=answer)
            self.band.show_in(box, paint, key=(band, hidden, answer))
            top, instead = (
                top.inset(0, band.recalled_height, 0, 0),
                band.question if hidden else answer,
            )
        self.band.setVisible(band is not None)
        self.headline.show_headline(theme, top, "" if instead else plain(headline))
        if script.strip:
            foot = room.inset(0, room.height - _STRIP, 0, 0)
            self.strip.show_formula(theme, foot, f"{rule} {numbers}".strip(), remark)
        self.strip.setVisible(script.strip)
        return instead or headline
