"""`learnscope export`: a lesson as a handout."""

from argparse import Namespace
from collections.abc import Callable
from pathlib import Path

from engine.commands.terminal import drawing, progress, say
from engine.core.errors import InputError, unknown
from engine.core.language import _
from engine.core.progress import Report
from engine.files.disk import same_file
from engine.files.documents import open_document, open_shipped
from engine.scenes.lesson import SHIPPED, Lesson


def _lesson(name: str) -> Lesson:
    if name in SHIPPED:
        return open_shipped(name)
    if not (path := Path(name)).suffix and not path.exists():
        raise unknown(_("There is no lesson {name!r}."), name, SHIPPED)
    if not isinstance(lesson := open_document(path), Lesson):
        said = _("{file} is a scene. For its picture, use `learnscope run` with --image.")
        raise InputError(said.format(file=path.name))
    return lesson


def export(args: Namespace, draw: Callable[[Lesson, Path, bool, Report], list[str]]) -> str:
    lesson, path = _lesson(args.lesson), args.file
    if lesson.file and same_file(lesson.file.path, path):
        said = _("That would write over {file}, which is the lesson. Give another name.")
        raise InputError(said.format(file=path.name))
    lesson.check_not_a_source(path)
    with progress(drawing) as report:
        faults = draw(lesson, path, not args.questions_only, report)
    for fault in faults:
        say(fault)
    return _("Saved {file}.").format(file=path)
