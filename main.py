"""learnscope: opens the window, or runs a topic without it."""

import argparse
import gc
import io
import os
import sys
from functools import partial
from pathlib import Path
from typing import Any, NoReturn

from engine.core.errors import InputError
from engine.core.language import _

__version__ = "0.4.0"
_PICTURES = (".png", ".svg", ".pdf", ".gif")
_HANDOUTS = (".pdf", ".html")


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(
            _("{message}. See `{program} --help`.").format(message=message, program=self.prog)
        )


def _ending_in(endings: tuple[str, ...], text: str) -> Path:
    if Path(text).suffix.lower() not in endings:
        raise argparse.ArgumentTypeError(
            _("the name must end in {endings}").format(endings=", ".join(endings))
        )
    return Path(text)


def _parser(command: str) -> _Parser:
    parser = _Parser(prog=f"learnscope {command}".strip())
    add = parser.add_argument
    if command == "list":
        parser.description = _("List the topics, with their examples, parameters and ranges.")
    elif command == "run":
        parser.description = _("Run without a window and print the readouts.")
        add("target", metavar="TOPIC|SCENE")
        add("--example", metavar="NAME", help=_("start from this example (default: the first)"))
        add(
            "--data",
            metavar="FILE",
            type=Path,
            action="append",
            help=_("use this table, series or recording; give two mono recordings as a pair"),
        )
        add("--columns", metavar="A,B,C", help=_("its columns, by name or by number from 1"))
        add("--classes", metavar="A,B", help=_("keep only these of its classes"))
        add("--sheet", metavar="NAME", help=_("its sheet or array (default: the likeliest)"))
        add("--decimal", choices=("point", "comma"), help=_("its decimal mark, if it is ambiguous"))
        add(
            "--dates",
            choices=("day-first", "month-first"),
            help=_("its dates, if they are ambiguous"),
        )
        add("--missing", metavar="A,B", help=_("numbers that stand for a missing value in it"))
        add(
            "--as-is",
            metavar="A,B",
            help=_("leave these alone: totals, codes, order, gaps, months, spellings or all"),
        )
        add("--set", metavar="NAME=VALUE", action="append", default=[], help=_("may repeat"))
        add("--seed", metavar="N", type=int, help=_("default: 0"))
        add("--steps", metavar="N", type=int, help=_("run to this step (default: the usual run)"))
        add("--save", metavar="FILE", type=Path, help=_("write the scene"))
        add(
            "--image",
            metavar="FILE",
            type=partial(_ending_in, _PICTURES),
            help=_("write the picture as .png, .svg or .pdf, or the run as .gif"),
        )
        add("--panel", metavar="NAME", help=_("draw only this panel of the picture"))
        add("--csv", metavar="FILE", type=Path, help=_("write the history"))
        add(
            "--wav",
            metavar="FILE",
            type=Path,
            help=_("write each output of a recording, as FILE-name.wav"),
        )
    elif command == "export":
        parser.description = _("Write a lesson as a handout.")
        add(
            "lesson",
            metavar="LESSON",
            help=_("a lesson's file, or the name of one that is built in"),
        )
        add(
            "file",
            metavar="FILE",
            type=partial(_ending_in, _HANDOUTS),
            help=_("a .pdf or an .html"),
        )
        add("--questions-only", action="store_true", help=_("without answers and speaker's notes"))
    else:
        parser.description = _("See how neural networks learn, and why learning generalises.")
        parser.epilog = _(
            "Without a window: `learnscope list`, `run TOPIC|SCENE` and `export LESSON FILE`."
        )
        add(
            "target", metavar="TOPIC|FILE", nargs="?", help=_("a topic, scene, lesson or data file")
        )
        add("--version", action="version", version=f"learnscope {__version__}")
    if command in ("list", "run"):
        add("--json", action="store_true", help=_("print JSON"))
    return parser


def _drawn(function: str, *arguments: object) -> Any:
    """Only drawing imports Qt."""
    from gui.files import without_screen

    return getattr(without_screen, function)(*arguments)


def _print(text: str) -> None:
    try:
        print(text, flush=True)
    except OSError as error:
        sys.stdout = None  # or Python would try again as it exits
        if isinstance(error, BrokenPipeError):
            raise
        raise InputError(
            _("Cannot write the output: {cause}. Send it elsewhere.").format(cause=error.strerror)
        ) from error


def _dispatch(arguments: list[str]) -> int:
    command = arguments.pop(0) if arguments[:1] in (["list"], ["run"], ["export"]) else ""
    args = _parser(command).parse_args(arguments)
    if not command:
        from gui.window.application import open_window

        return open_window(args.target, __version__)
    if command == "export":
        from engine.commands.export import export

        _print(export(args, partial(_drawn, "save_handout")))
        return 0
    from engine.commands.listing import list_topics
    from engine.commands.run import run

    _print(
        list_topics(args.json) if command == "list" else run(args, partial(_drawn, "save_picture"))
    )
    return 0


def main(arguments: list[str] | None = None) -> int:
    # Our arrays are small: more threads only cost time, and make sums depend on the machine.
    for threads in ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS"):
        os.environ.setdefault(threads, "1")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    if arguments is None:
        gc.disable()  # the engine makes no cycles, and the window collects on its own thread
    try:
        return _dispatch(list(sys.argv[1:] if arguments is None else arguments))
    except InputError as error:
        print("learnscope:", *str(error).split(), file=sys.stderr)
        return 2
    except (KeyboardInterrupt, BrokenPipeError):
        return 130


if __name__ == "__main__":
    if getattr(sys, "frozen", False):  # the bundle starts itself again for work in another process
        from multiprocessing import freeze_support

        freeze_support()
    sys.exit(main())
