"""Every point and typed word that a user can reach, in the window and on disk."""

from functools import lru_cache

from engine.core.errors import InputError
from engine.files.documents import SUFFIXES, Saved, decode
from engine.scenes.lesson import Lesson
from engine.scenes.scene import edit_setup, open_example


def _rows(scene):
    """Those at the end of all its edits, however far the run has come."""
    setup = scene.setup
    for _, edit in scene.edits:
        setup = edit_setup(setup, edit)
    return {(scene.topic_id, *row) for row in setup.data.values.tolist()}


def held_by(document):
    if isinstance(document, Lesson):
        texts = [document.title]
        texts += [
            text for page in document.pages for text in (page.title, page.question, page.answer)
        ]
        words = set(" ".join(texts).split()) - set(Lesson().title.split())
        return words.union(*(held_by(page.scene) for page in document.pages if page.scene))
    generated = _rows(open_example(document.topic_id, document.example, document.setup.seed))
    return set(document.note.split()) | (_rows(document) - generated)


def in_window(app):
    """In its tabs, under a lesson's page too, and in the lesson being written."""
    found = held_by(app.window.teaching.lesson)
    for session in (tab.session for tab in app.workspace.tabs.values()):
        session.current()
        for scene in filter(None, (session.own_scene, session.changed_page)):
            found |= held_by(scene)
    return found


@lru_cache(maxsize=500)
def _in_file(content):
    try:
        document = decode(content, "")
    except InputError:
        return set()
    return held_by(document.scene if isinstance(document, Saved) else document)


def on_disk(*folders):
    paths = (
        path for folder in folders for suffix in SUFFIXES for path in folder.rglob(f"*{suffix}")
    )
    return set().union(*(_in_file(path.read_bytes()) for path in paths))
