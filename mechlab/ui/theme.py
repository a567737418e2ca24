"""The dark and light themes. HEAT is ember and COOL is sky in both."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path
from string import Template

from PySide6.QtGui import QColor, QFont, QPalette
from PySide6.QtWidgets import QApplication


@dataclass(frozen=True)
class Theme:
    name: str
    window: str
    panel: str
    raised: str
    line: str
    text: str
    muted: str
    selection: str
    ember: str
    sky: str
    good: str
    warning: str
    harm: str
    series: tuple[str, ...]

    def of_severity(self, severity: str) -> str:
        return {"good": self.good, "warning": self.warning, "harm": self.harm}.get(severity, self.muted)

    def of_condition(self, condition: int) -> str:
        return (self.text, self.warning, self.harm, self.harm)[condition]

    def of_band(self, band: int) -> str:
        return (self.sky, self.good, self.warning, self.harm)[band]

    def of_kind(self, kind: str) -> str:
        if kind in ("coolant", "sink", "vent", "plant"):
            return self.sky
        return {"energy": self.warning, "weapon": self.ember, "overdrive": self.ember}.get(kind, self.muted)

    def of_series(self, index: int) -> str:
        return self.series[index % len(self.series)]


DARK = Theme(
    name="dark",
    window="#10151c",
    panel="#171e28",
    raised="#222c3a",
    line="#344254",
    text="#e3e9f1",
    muted="#98a6b8",
    selection="#1d3956",
    ember="#ff8f4d",
    sky="#5cc2ff",
    good="#62d69a",
    warning="#f2c94c",
    harm="#ff7b7b",
    series=("#ff8f4d", "#5cc2ff", "#c79bff", "#62d69a", "#f2c94c", "#ff85c0", "#57d9d2", "#b9c4d2"),
)
LIGHT = Theme(
    name="light",
    window="#e9edf2",
    panel="#ffffff",
    raised="#f3f6f9",
    line="#bcc7d4",
    text="#17212d",
    muted="#526174",
    selection="#d9ebfb",
    ember="#b34400",
    sky="#0566ab",
    good="#11703f",
    warning="#835d00",
    harm="#bd1f2d",
    series=("#c9500a", "#0a72bd", "#7c45cf", "#178049", "#9a7200", "#c22f84", "#08827e", "#526174"),
)
THEMES = {theme.name: theme for theme in (DARK, LIGHT)}

_current = DARK


def current() -> Theme:
    return _current


def apply(theme: Theme) -> None:
    with applying(theme):
        pass


@contextmanager
def applying(theme: Theme) -> Iterator[None]:
    """Widgets made within are styled once, at the end, and not each time that they are laid out.

    Colours go through a palette, because `setColorScheme` does nothing on some platforms.
    """
    global _current
    _current = theme
    app = QApplication.instance()
    assert isinstance(app, QApplication)
    role = QPalette.ColorRole
    palette = QPalette(QColor(theme.raised), QColor(theme.window))
    for colour, roles in {
        theme.text: (role.WindowText, role.Text, role.ButtonText, role.ToolTipText, role.HighlightedText),
        theme.panel: (role.Base,),
        theme.raised: (role.AlternateBase, role.ToolTipBase),
        theme.selection: (role.Highlight,),
        theme.muted: (role.PlaceholderText,),
        theme.sky: (role.Link, role.LinkVisited, role.Accent),
    }.items():
        for one in roles:
            palette.setColor(one, QColor(colour))
    for one in (role.WindowText, role.Text, role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, one, mix(theme.muted, theme.window, 0.35))
    if app.styleSheet():
        app.setStyleSheet("")  # Replacing one sheet with another takes Qt three times as long as starting afresh.
    else:
        app.setStyle("Fusion")
    app.setPalette(palette)
    yield
    folder = Path(str(files("mechlab.resources") / "theme"))
    style = Template((folder / "style.qss").read_text(encoding="utf-8"))
    app.setStyleSheet(style.substitute(vars(theme), pictures=folder.as_posix()))


def faded(colour: str, opacity: float) -> QColor:
    result = QColor(colour)
    result.setAlphaF(opacity)
    return result


def mix(colour: str, other: str, share: float) -> QColor:
    """`share` of the way from one colour to the other."""
    one, two = QColor(colour), QColor(other)
    pairs = ((one.redF(), two.redF()), (one.greenF(), two.greenF()), (one.blueF(), two.blueF()))
    red, green, blue = (start + (end - start) * share for start, end in pairs)
    return QColor.fromRgbF(red, green, blue)


def font(scale: float = 1, *, bold: bool = False) -> QFont:
    result = QApplication.font()
    result.setPointSizeF(result.pointSizeF() * scale)
    result.setBold(bold)
    return result
