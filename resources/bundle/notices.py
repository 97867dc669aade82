"""Gathers the licences of everything that goes into the bundle."""

import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterator
from importlib.metadata import distributions
from pathlib import Path

_QT = """Qt and PySide6 are used, unchanged, under the GNU Lesser General Public License, version 3
(https://www.gnu.org/licenses/lgpl-3.0). Their libraries are separate files in this folder, which
you may replace. Their source is at https://download.qt.io/official_releases/, and the notices of
the code that Qt itself includes are at https://doc.qt.io/qt-6/licenses-used-in-qt.html."""
_FONTS = """Mathematics is set in STIX Two Math, which is under the SIL Open Font License 1.1
(https://openfontlicense.org). DejaVu Sans is under the Bitstream Vera licence
(https://dejavu-fonts.github.io/License.html). Each font file holds its own notice."""
_NOTICE = re.compile(r"licen[cs]e|copying|notice", re.I)
_COMMON = Path("/usr/share/common-licenses")


def _read(path: Path) -> str:
    return path.read_text("utf-8", errors="replace")


def _python_packages(shipped: set[Path]) -> Iterator[tuple[str, str]]:
    for package in sorted(distributions(), key=lambda each: each.name.lower()):
        files = [Path(str(file.locate())) for file in package.files or ()]
        if not shipped.isdisjoint(files):
            named = (file for file in files if _NOTICE.match(file.name) or "licenses" in file.parts)
            texts = [_read(file) for file in named if file.suffix not in (".py", ".pyc")]
            stated = package.metadata.get_all("License-Expression") or package.metadata.get_all(
                "License"
            )
            yield f"{package.name} {package.version}", "\n\n".join(texts or stated or ())


def _system_packages(shipped: set[Path]) -> Iterator[tuple[str, str]]:
    libraries = [
        f"*/{path.name}"
        for path in shipped
        if path.parts[1] in ("lib", "usr") and ".so" in path.name
    ]
    if libraries and shutil.which("dpkg-query"):
        owners = subprocess.run(["dpkg-query", "-S", *libraries], capture_output=True, text=True)
        for name in sorted({line.split(":")[0] for line in owners.stdout.splitlines()}):
            if (notice := Path("/usr/share/doc", name, "copyright")).exists():
                yield name, _read(notice)


def write_notices(path: Path, shipped: list[Path]) -> None:
    homes = (sysconfig.get_path("stdlib"), sys.base_prefix)
    python = [file for home in homes if (file := Path(home, "LICENSE.txt")).exists()]
    sections = [
        ("Data", _read(Path(__file__).parent.parent / "data" / "CREDITS.md")),
        ("Qt", _QT),
        ("Fonts", _FONTS),
        *(
            (name, _read(_COMMON / name))
            for name in ("LGPL-3", "GPL-3", "LGPL-2.1")
            if (_COMMON / name).exists()
        ),
        ("Python", _read(python[0]) if python else "https://docs.python.org/3/license.html"),
        *_python_packages(set(shipped)),
        *_system_packages({each for each in shipped if each.is_absolute()}),
    ]
    path.write_text(
        "".join(f"{'=' * 79}\n{name}\n\n{text}\n\n" for name, text in sections), "utf-8"
    )
