"""Brings what an earlier format stored up to date.

Format 1 knew three things by their English wording. `resources/format-1.json` keeps that wording as
it was, so that the program's own can change. It also showed all of a tab's panels.

Until format 3 a page's words held no mathematics, and its run was always watched before the reveal.
"""

from dataclasses import replace
from functools import cache
from importlib.resources import files

import msgspec

from engine.core.panels import EVERY_PANEL
from engine.scenes.lesson import Page
from engine.scenes.scene import Scene
from engine.slides.text import escaped

_ORIGINS = {"First labelled by a hidden line.": "hidden-target"}  # by the data's remark


@cache
def _wording() -> dict[str, dict[str, dict[str, str]]]:
    """For each topic, the id of each challenge by its text, and each example's title."""
    return dict(msgspec.json.decode((files("resources") / "format-1.json").read_bytes()))


def scene_from_format_1(scene: Scene) -> Scene:
    """A tick that names no known challenge is kept as it is."""
    ticks, setup = _wording().get(scene.topic_id, {}).get("ticks", {}), scene.setup
    if origin := _ORIGINS.get(setup.data.remark):
        setup = replace(setup, data=replace(setup.data, origin=origin))
    return replace(
        scene,
        setup=setup,
        switches={**scene.switches, EVERY_PANEL: True},
        met=frozenset(ticks.get(text, text) for text in scene.met),
        pinned=scene.pinned and scene_from_format_1(scene.pinned),
    )


def page_from_format_2(page: Page) -> Page:
    return replace(page, question=escaped(page.question), answer=escaped(page.answer), watched=True)


def page_from_format_1(page: Page) -> Page:
    if page.scene is None:
        return page
    scene = scene_from_format_1(page.scene)
    title = _wording().get(scene.topic_id, {}).get("titles", {}).get(scene.example, "")
    return replace(page, scene=scene, quoted=title if page.title.endswith(f": {title}") else "")
