# PyInstaller's recipe, for Linux, Windows and macOS alike. `./learnscope bundle` runs it.
import re
import sys
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, collect_submodules

root = Path(SPECPATH).parent.parent
sys.path.insert(0, str(root))

from main import __version__
from resources.bundle.notices import write_notices

ours = [
    ".".join(path.relative_to(root).with_suffix("").parts).removesuffix(".__init__")
    for package in ("engine", "gui")
    for path in (root / package).rglob("*.py")
]
resources = [
    (str(path), str(path.parent.relative_to(root)))
    for path in (root / "resources").rglob("*")
    if path.is_file() and not {"bundle", "__pycache__"} & set(path.relative_to(root).parts)
]
# F1 shows each rule's source, which the compiled modules do not hold.
rules = [(str(path), str(path.parent.relative_to(root))) for path in root.glob("engine/topics/*/rule.py")]
with_data = ("chardet", "ziamath", "ziafont", "latex2mathml")
unused_scipy = "cluster datasets fft fftpack integrate interpolate ndimage odr signal stats optimize spatial special"
unused_qt = "DBus Network Qml Quick Sql Test Xml PrintSupport Designer UiTools Help"
analysis = Analysis(
    [str(root / "main.py")],
    pathex=[str(root)],
    hiddenimports=[*ours, "resources", "ziamath.fonts", "ziafont.fonts", *collect_submodules("chardet")],
    datas=resources + rules + [file for name in with_data for file in collect_data_files(name)],
    excludes=[
        *(f"scipy.{name}" for name in unused_scipy.split()),
        *(f"PySide6.Qt{name}" for name in unused_qt.split()),
        *"matplotlib pandas sklearn tkinter IPython pytest hypothesis mypy setuptools".split(),
        *"psutil pygments rich yaml ssl _ssl _hashlib sqlite3 readline curses".split(),
        *"PIL._avif PIL.AvifImagePlugin PIL._imagingft PIL._imagingcms PIL._imagingtk".split(),
        *"pyqtgraph.opengl pyqtgraph.examples pyqtgraph.jupyter".split(),
    ],
)

# Qt's hook takes every plugin, and with them GTK, QML and the network stack.
_UNUSED = re.compile(
    r"translations|plugins.(egldevice|generic|tls|network|platformthemes.libqgtk|iconengines)"
    r"|imageformats|platforms.(lib)?q(eglfs|linuxfb|minimal|vkkhr|vnc|direct2d)|virtualkeyboard"
    r"|Qt6?(Quick|Qml|Pdf|Network|Egl|VirtualKeyboard)|opengl32sw"
)
# Of the system's libraries it carries those that Python needs, and the xcb ones that desktops often
# lack. The rest must be the desktop's own, to match its drivers and its font settings.
_SYSTEM = re.compile(r"(/usr)?/lib(64)?/(.*/)?lib(?!xcb-|xkbcommon|X11-xcb|python|ffi|bz2|lzma|uuid|mpdec|zstd)[^/]*$")
binaries = [
    each
    for each in analysis.binaries
    if not _UNUSED.search(each[0]) and ("/" in each[0] or not _SYSTEM.match(each[1]))
]
datas = [each for each in analysis.datas if not _UNUSED.search(each[0])]
notices = Path(workpath) / "THIRD-PARTY-NOTICES.txt"
write_notices(notices, [Path(each[1]) for each in binaries + analysis.pure + datas if each[1]])
datas.append((notices.name, str(notices), "DATA"))

icon = None if sys.platform == "linux" else str(root / "resources" / "icon.png")
program = EXE(
    PYZ(analysis.pure), analysis.scripts, exclude_binaries=True, name="learnscope", console=False, icon=icon
)
folder = COLLECT(program, binaries, datas, name="learnscope")
if sys.platform == "darwin":
    kinds = [
        {"CFBundleTypeName": f"learnscope {kind}", "CFBundleTypeExtensions": [kind], "CFBundleTypeRole": "Editor"}
        for kind in ("scene", "lesson")
    ]
    BUNDLE(
        folder,
        name="learnscope.app",
        icon=icon,
        version=__version__,
        bundle_identifier="learnscope",
        info_plist={"CFBundleDocumentTypes": kinds, "NSHighResolutionCapable": True},
    )
