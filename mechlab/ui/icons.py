"""Line icons on a 24-unit grid, drawn in the theme's colours."""

from functools import cache

from PySide6.QtCore import QByteArray, Qt
from PySide6.QtGui import QIcon, QPainter, QPixmap
from PySide6.QtSvg import QSvgRenderer

from mechlab.ui import theme

_SIZE = 48
_PATHS = {
    "new": "M6 3h8l5 5v13H6zM14 3v5h5",
    "open": "M3 19V5h6l2 3h8v3M3 19l3-8h16l-3 8z",
    "save": "M4 4h13l3 3v13H4zM8 4v5h7V4M8 20v-6h8v6",
    "undo": "M8 5L3 10l5 5M3 10h12a5 5 0 010 10h-4",
    "redo": "M16 5l5 5-5 5M21 10H9a5 5 0 000 10h4",
    "first": "M6 5v14M18 5l-8 7 8 7z",
    "back": "M15 5l-7 7 7 7",
    "play": "M7 4l13 8-13 8z",
    "pause": "M8 5v14M16 5v14",
    "forward": "M9 5l7 7-7 7",
    "last": "M18 5v14M6 5l8 7-8 7z",
    "add": "M12 5v14M5 12h14",
    "remove": "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13",
    "close": "M6 6l12 12M18 6L6 18",
    "copy": "M9 9h11v11H9zM15 9V4H4v11h5",
    "edit": "M4 20l1-5L16 4l4 4L9 19zM13 7l4 4",
    "fork": "M7 3v18M7 15c0-5 11-2 11-8V3",
    "link": "M3 9h6v6H3zM15 9h6v6h-6zM9 12h6",
    "bar": "M11 5v14h2V5z",
    "up": "M5 15l7-7 7 7",
    "down": "M5 9l7 7 7-7",
    "good": "M4 13l5 5L20 6",
    "warning": "M12 3L2 21h20zM12 10v5M12 18v.1",
    "harm": "M8 2h8l6 6v8l-6 6H8l-6-6V8zM9 9l6 6M15 9l-6 6",
    "note": "M12 10a2 2 0 100 4 2 2 0 000-4",
}


def icon(name: str, colour: str | None = None) -> QIcon:
    return _icon(name, colour or theme.current().text)


def severity_icon(severity: str) -> QIcon:
    """A shape as well as a colour for "good", "note", "warning" and "harm"."""
    return _icon(severity, theme.current().of_severity(severity))


@cache
def _icon(name: str, colour: str) -> QIcon:
    style = f'fill="none" stroke="{colour}" stroke-width="2" stroke-linecap="round" stroke-linejoin="round"'
    drawing = f'<svg viewBox="0 0 24 24"><path d="{_PATHS[name]}" {style}/></svg>'
    pixmap = QPixmap(_SIZE, _SIZE)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        QSvgRenderer(QByteArray(drawing.encode())).render(painter)
    return QIcon(pixmap)
