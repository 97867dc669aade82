"""All the pages of the lesson being given. A click goes to one."""

from collections.abc import Callable

from PySide6.QtGui import QShowEvent

from gui.look.theme import Theme
from gui.teaching.talk import Talk
from gui.teaching.thumbnails import Thumbnails


class Overview(Thumbnails):
    def __init__(self, talk: Talk, theme: Theme, dismiss: Callable[[], object]) -> None:
        super().__init__(talk.backstage.thumbnails, theme, theme.px(224))
        assert talk.lesson
        self._talk, self._dismiss = talk, dismiss
        self.setFlow(self.Flow.LeftToRight)
        self.setWrapping(True)
        self.setResizeMode(self.ResizeMode.Adjust)
        self.show_pages(talk.lesson.pages, talk.beat.page)
        self.itemClicked.connect(self._go)
        self.itemActivated.connect(self._go)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self.scrollToItem(self.currentItem(), self.ScrollHint.PositionAtCenter)

    def _go(self) -> None:
        self._dismiss()
        self._talk.go_to(self.currentRow())
