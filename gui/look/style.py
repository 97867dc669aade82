"""The theme, as the palette and style sheet of Qt's widgets."""

from importlib.resources import files

from PySide6.QtGui import QPalette

from gui.look.theme import Theme

_Role = QPalette.ColorRole
_PALETTE = {
    "panel": (_Role.Window, _Role.AlternateBase),
    "paper": (_Role.Base, _Role.Button, _Role.HighlightedText, _Role.ToolTipBase),
    "ink": (_Role.WindowText, _Role.Text, _Role.ButtonText, _Role.ToolTipText),
    "muted": (_Role.PlaceholderText,),
    "accent": (_Role.Highlight, _Role.Link),
}


def palette(theme: Theme) -> QPalette:
    colours = QPalette(theme.colour("paper"), theme.colour("panel"))
    for name, roles in _PALETTE.items():
        for role in roles:
            colours.setColor(role, theme.colour(name))
    for role in _PALETTE["ink"]:
        colours.setColor(QPalette.ColorGroup.Disabled, role, theme.colour("edge"))
    return colours


def style_sheet(theme: Theme) -> str:
    names = ("ink", "muted", "edge", "rule", "panel", "paper", "accent", "impossible")
    ink, muted, edge, rule, panel, paper, accent, alarm = map(theme.hex, names)
    px, tick = theme.px, str(files("resources") / "tick.png").replace("\\", "/")
    box = f"background: {paper}; border: 1px solid {edge}; border-radius: {px(6)}px;"
    return f"""
    QWidget {{ font-size: {px(theme.pixels("small"))}px; color: {ink}; }}
    QWidget:disabled {{ color: {edge}; }}
    QLabel[role=caption] {{ color: {muted}; }}
    QLabel[role=refusal] {{ color: {theme.lettering("impossible").name()}; }}
    QLabel[role=title] {{ font-weight: bold; font-size: {px(16)}px; }}
    QLabel[role=clock] {{ font-size: {px(22)}px; }}
    QPushButton {{ {box} padding: {px(5)}px {px(9)}px; outline: none; }}
    QPushButton:hover, QPushButton:focus, QLineEdit:focus {{ border-color: {accent}; }}
    QPushButton:focus {{ text-decoration: underline; }}
    QPushButton:checked, QPushButton[role=main] {{
        background: {accent}; border-color: {accent}; color: {paper}; font-weight: bold; }}
    QPushButton[role=tool] {{ padding: {px(5)}px {px(4)}px; }}
    QPushButton[role=link] {{
        border: none; background: none; color: {accent}; font-weight: normal;
        text-align: left; padding: {px(2)}px 0; }}
    QLineEdit {{ {box} padding: 0 {px(3)}px; }}
    QComboBox {{ min-height: {px(22)}px; }}
    QComboBox QAbstractItemView {{
        selection-color: {paper}; selection-background-color: {accent}; }}
    QComboBox QAbstractItemView::item:disabled {{ color: {muted}; }}
    QMenu::item:selected {{ background: {theme.tint("accent", 0.25).name()}; }}
    QSlider {{ min-height: {px(18)}px; }}
    QSlider::groove:horizontal {{ height: {px(4)}px; background: {edge}; border-radius: 2px; }}
    QSlider::sub-page:horizontal {{ background: {accent}; border-radius: 2px; }}
    QSlider::handle:horizontal {{
        background: {accent}; width: {2 * px(8)}px; margin: {px(4) // 2 - px(8)}px 0;
        border-radius: {px(8) - 1}px; }}
    QSlider::handle:horizontal:focus {{ background: {ink}; }}
    QTabBar {{ outline: none; }}
    QTabBar::tab {{ font-size: {px(15)}px; color: {muted}; background: none; border: none; }}
    QTabBar::tab:focus {{ text-decoration: underline; }}
    #chapters::tab {{ padding: {px(5)}px {px(14)}px; border-radius: {px(13)}px; }}
    #chapters::tab:selected {{ background: {ink}; color: {paper}; }}
    #topics::tab {{ padding: {px(6)}px {px(12)}px; border-bottom: 3px solid transparent; }}
    #topics::tab:selected {{ color: {ink}; border-bottom-color: {accent}; }}
    #top {{ border-bottom: 1px solid {rule}; }}
    #side {{ border: none; border-left: 1px solid {rule}; }}
    #transport {{ background: {paper}; border-top: 1px solid {rule}; }}
    #controls {{ background: {panel}; }}
    #presenter {{ border-top: 1px solid {edge}; }}
    #cue {{ background: {muted}; border-radius: {px(4) // 2}px; }}
    #card {{ background: {paper}; border: 1px solid {rule}; border-radius: {px(6)}px; }}
    #banner {{ background: {paper}; border: 2px solid {alarm}; border-radius: {px(6)}px;
        margin: {px(3)}px; padding: 0 {px(4)}px; }}
    #banner[calm=true] {{ border-color: {accent}; }}
    #sheet {{ background: {panel}; border: 2px solid {edge}; border-radius: {px(8)}px; }}
    #blank {{ background: black; }}
    #lesson {{ background: {panel}; }}
    #lesson QLabel {{ font-weight: bold; padding: 1px {px(12)}px; }}
    #lesson QPushButton {{ padding: 0; }}
    #warning {{ background: {alarm}; color: {paper}; padding: {px(2)}px {px(12)}px; }}
    QCheckBox::indicator {{
        width: {px(14)}px; height: {px(14)}px; border: 2px solid {muted}; border-radius: 3px;
        background: {paper}; }}
    QCheckBox::indicator:checked {{ background: {accent};
        border-color: {accent}; image: url("{tick}"); }}
    QListWidget::item {{ padding: {px(1)}px; }}
    QTextBrowser {{ font-size: {px(16)}px; {box} }}
    """
