"""What a lesson adds to a stage."""

from typing import NamedTuple

from engine.scenes.lesson import Kind, Page
from engine.scenes.scene import Scene


class Script(NamedTuple):
    question: str = ""  # in place of the topic's own
    choices: tuple[str, ...] = ()
    answer: str = ""  # in place of the headline, once it is due
    due: bool = False
    watching: bool = False  # the pictures show the run, though no word or number gives its result
    about: Scene | None = None  # the run and the step that the answer is true of
    strip: bool = True

    def holds_for(self, scene: Scene, stopped: bool) -> bool:
        """A run that has stopped short of the answer's step is as it would be there."""
        about = self.about
        if about is None or not about.same_run(scene) or scene.phase != about.phase:
            return False
        return scene.step == about.step or (stopped and scene.step < about.step)


def script_of(page: Page, kind: Kind) -> tuple[Script, bool]:
    """A page's script at a beat, and whether its scene's answer is hidden."""
    about = page.scene and page.scene.at(page.last_step, page.last_phase)
    script = Script(
        page.question,
        page.choices,
        page.answer,
        kind == "reveal",
        kind == "play",
        about,
        page.strip,
    )
    return script, page.hidden and kind != "reveal"
