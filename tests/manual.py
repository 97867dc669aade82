"""Writes docs/topics.md and its pictures from the catalog: python -m tests.manual"""

from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QImage

from engine import catalog
from tests.driver import own_window

DOCS = Path(__file__).parent.parent / "docs"
_SECONDS_OF_PLAY = 8


def page():
    lines = [
        "# The topics",
        "",
        "Each title links to the tab's F1 note. `learnscope list` gives the parameters, and",
        "`python -m tests.manual` writes this page and its pictures.",
    ]
    for chapter, title in catalog.CHAPTERS.items():
        lines += ["", f"## {title}"]
        for entry in (each for each in catalog.CATALOG if each.chapter == chapter):
            topic = catalog.load(entry.id)
            facts = (
                f"`{entry.id}`. Examples: {', '.join(f'`{each.name}`' for each in topic.examples)}."
            )
            if table := topic.table:
                facts += f" Data: {table.described}."
            heading = f"### [{entry.title}](../resources/notes/{entry.id}.md)"
            lines += ["", heading, "", facts, "", f"![{topic.question}](pictures/{entry.id}.png)"]
    return "\n".join(lines) + "\n"


def save(image, name):
    few_colours = image.convertToFormat(QImage.Format.Format_RGB666)  # a third of the bytes
    few_colours.save(str(DOCS / "pictures" / f"{name}.png"), quality=0)


def main():
    (DOCS / "pictures").mkdir(exist_ok=True)
    (DOCS / "topics.md").write_text(page(), "utf-8")
    with own_window() as app:
        app.settle().go_to(app.tab.session.frame.usual_steps)
        save(app.at_rest().window.grab().toImage(), "window")
        for entry in catalog.CATALOG:
            if app.open(entry.id).state.step == 0 and entry.id != catalog.FIRST_TOPIC:
                app.go_to(round(_SECONDS_OF_PLAY * app.tab.player.speed))
            slide = app.picture()
            save(slide.scaledToWidth(960, Qt.TransformationMode.SmoothTransformation), entry.id)


if __name__ == "__main__":
    main()
