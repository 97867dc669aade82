"""`learnscope run`: one run without a window, and the files that it writes."""

import json
from argparse import Namespace
from collections.abc import Callable
from contextlib import nullcontext
from dataclasses import replace
from itertools import combinations
from pathlib import Path
from typing import TYPE_CHECKING

from engine import catalog
from engine.commands.data_options import read_data
from engine.commands.terminal import drawing, progress, say
from engine.core import panels
from engine.core.errors import InputError, blaming
from engine.core.language import _, sentences
from engine.core.topic import AnyTopic
from engine.files.disk import same_file, write_file
from engine.files.listening import check_sounds, paths_for, recordings
from engine.scenes.frame import headline_of, results, shown
from engine.scenes.scene import MOST_STEPS, Scene, open_example, restarted, setup_now, with_seed
from engine.scenes.timeline import Moment, Timeline

if TYPE_CHECKING:
    from engine.files.documents import Saved
    from engine.files.tables.loading import Loaded


def _tell(loaded: "Loaded") -> dict[str, object]:
    """Say what was taken from a file, and give the same for JSON."""
    for note in loaded.notes:
        say(note)
    if loaded.made:
        say(_("To undo that, add --as-is {repairs}.").format(repairs=",".join(loaded.made)))
    named = {"columns": list(loaded.columns), "label": loaded.label}
    return named | {"rows": len(loaded.data), "notes": list(loaded.notes)}


def _opened(args: Namespace) -> tuple[Scene, "Saved | None"]:
    """The scene that is named, and what was saved with it."""
    if args.target in catalog.ENTRIES:
        return open_example(args.target, args.example or "", args.seed or 0), None
    from engine.files.documents import Saved, open_document

    path = Path(args.target)
    if not path.suffix and not path.exists():
        raise catalog.no_such_topic(args.target)
    saved = open_document(path)
    if not isinstance(saved, Saved):
        raise InputError(
            _("{file} is a lesson. Open it in the window, or use `learnscope export`.").format(
                file=path.name
            )
        )
    if args.example:
        raise InputError(_("A scene has its own data and parameters. Leave out --example."))
    return saved.scene, saved


def _check_files(args: Namespace, topic: AnyTopic) -> None:
    """No file is both read and written, or written twice. A scene may be saved back, as by Save."""
    scene = None if args.target in catalog.ENTRIES else Path(args.target)
    named = [("", scene), *(("--data", path) for path in args.data or ())]
    named += [("--save", args.save), ("--csv", args.csv), ("--image", args.image)]
    named += [("--wav", path) for path in (paths_for(args.wav, topic) if args.wav else ())]
    given = ((option, path) for option, path in named if path)
    for (first, one), (second, other) in combinations(given, 2):
        saved_back = (first, second) == ("", "--save") and not args.data
        if second != "--data" and not saved_back and same_file(one, other):
            if first:
                said = _("{option} would write over {file}, which is also {other}.")
            else:
                said = _("{option} would write over {file}, which is also the scene.")
            cause = said.format(option=second, file=one.name, other=first)
            raise InputError(
                sentences(cause, _("Give {option} another name.").format(option=second))
            )


def _prepared(args: Namespace) -> tuple[Scene, "Saved | None", "Loaded | None"]:
    """The scene to run, what was saved with it if that still holds, and the file that was read."""
    for option in ("columns", "classes", "sheet", "decimal", "dates", "missing", "as-is"):
        if getattr(args, option.replace("-", "_")) and not args.data:
            raise InputError(_("--{option} describes a file. Add --data.").format(option=option))
    if args.steps is not None and not 0 <= args.steps <= MOST_STEPS:
        raise InputError(
            _("--steps must be a whole number from 0 to {most_steps:,}.").format(
                most_steps=MOST_STEPS
            )
        )
    scene, saved = _opened(args)
    _check_files(args, scene.topic)
    if args.panel is not None:
        if not (args.image or args.save):
            raise InputError(_("--panel chooses what a picture shows. Add --image or --save."))
        name = scene.topic.panel(args.panel).name
        scene = replace(scene, switches=panels.focused(scene.switches, name))
    if any("=" not in each for each in args.set):
        raise InputError(_("--set takes NAME=VALUE, such as --set k=5."))
    given = {name.strip(): value for name, value in (each.split("=", 1) for each in args.set)}
    params = setup_now(scene).params.changed(given)
    loaded = read_data(scene.topic.table_with(params), args) if args.data else None
    step = None if saved is None else scene.step
    if args.set or args.data or (saved is not None and args.seed is not None):
        if saved is not None and args.seed is not None:
            scene = with_seed(scene, args.seed)
        setup = replace(setup_now(scene), params=params)
        if loaded:
            scene, setup = replace(scene, edits=()), replace(setup, data=loaded.data)
        scene, saved = replace(restarted(scene, setup), touched=True), None
    if args.wav:
        check_sounds(scene.topic, scene.setup.data)
    if args.steps is not None:
        return scene.at(args.steps), None, loaded
    if step is None:
        return scene.at(scene.topic.usual_steps(scene.setup)), None, loaded
    return scene.at(step, scene.phase), saved, loaded


def _reach(scene: Scene) -> Moment:
    said = _("step {step:,} of {last:,}")
    with progress(
        lambda share: said.format(step=round(share * scene.step), last=scene.step)
    ) as report:
        return Timeline().reach(scene, report)


def run(
    args: Namespace,
    draw: Callable[[Scene, Moment, Path, str | None, Callable[[float], None]], None],
) -> str:
    scene, saved, loaded = _prepared(args)
    topic = scene.topic
    with blaming(scene.file.path.name, scene.topic_id) if scene.file else nullcontext():
        moment = _reach(scene)
    state = moment.state
    scene, readouts = scene.at(state.step, state.phase), results(topic, state)
    if saved or args.save:
        from engine.files.documents import encode
        from engine.files.drift import drift

        say(drift(saved.readouts if saved else {}, readouts))
        if args.save:
            write_file(args.save, encode(scene, readouts))
    if args.csv:
        from engine.files.spreadsheet import history_csv

        write_file(args.csv, history_csv(scene))
    if args.image:
        with progress(drawing) as report:
            draw(scene, moment, args.image, args.panel, report)
    if args.wav:
        for path, content in zip(paths_for(args.wav, topic), recordings(topic, state), strict=True):
            write_file(path, content)
    read = {"data": _tell(loaded)} if loaded else {}  # last, so that any error is the only line
    head = {"topic": scene.topic_id, "step": state.step, "stopped": state.stopped}
    if args.json:
        return json.dumps(
            {**head, "params": state.params.values(), "readouts": readouts, **read}, allow_nan=False
        )
    rows = {name: shown(value, 6) for name, value in (head | readouts).items()}
    width = max(map(len, rows))
    return "\n".join(
        [headline_of(topic, state), *(f"{name:{width}}  {text}" for name, text in rows.items())]
    )
