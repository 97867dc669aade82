"""Screenshots of a topic, for judging by eye.

python -m tests.look TOPIC FOLDER [--example NAME] [--step N] [--presses N] [--all-sizes] [--hidden]
"""

import argparse
from pathlib import Path

from engine import catalog
from tests.driver import own_window

LOOKS = {
    "720": (1280, 720, False, False),
    "present-768": (1024, 768, True, False),
    "present-1080-dark": (1920, 1080, True, True),
}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("topic")
    parser.add_argument("folder", type=Path)
    parser.add_argument("--example", help="default: every example")
    parser.add_argument("--step", type=int, help="default: the end of the usual run")
    parser.add_argument("--presses", type=int, default=0, help="of the step button, after that")
    parser.add_argument("--all-sizes", action="store_true")
    parser.add_argument("--hidden", action="store_true")
    args = parser.parse_args()
    args.folder.mkdir(parents=True, exist_ok=True)
    topic = catalog.load(args.topic)
    with own_window(args.topic) as app:
        for name in [args.example] if args.example else [each.name for each in topic.examples]:
            app.open(args.topic, name)
            app.go_to(topic.usual_steps(app.state.setup) if args.step is None else args.step)
            for _ in range(args.presses):
                app.press(app.tab.transport.step)
            app.tab.set_hidden(args.hidden)
            for look in list(LOOKS)[: 3 if args.all_sizes else 1]:
                path = args.folder / f"{args.topic}-{name}-{look}.png"
                print(path, *app.look(*LOOKS[look]).layout_faults(), sep="\n  ")
                app.window.grab().save(str(path))


if __name__ == "__main__":
    main()
