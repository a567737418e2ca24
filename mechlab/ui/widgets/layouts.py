"""Short ways to lay widgets out, and buttons."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QByteArray, QEvent, QPoint, QSettings, Qt
from PySide6.QtWidgets import (
    QBoxLayout,
    QFormLayout,
    QFrame,
    QHBoxLayout,
    QLayout,
    QMenu,
    QPushButton,
    QScrollArea,
    QSplitter,
    QTabWidget,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from mechlab.ui.icons import icon
from mechlab.ui.widgets.fields import Tabs
from mechlab.ui.widgets.text import tip

Item = QWidget | QLayout | tuple[QWidget | QLayout, int] | None  # With a stretch factor, or None for empty stretch.


def _filled(box: QBoxLayout, items: Sequence[Item], margin: int, spacing: int) -> None:
    box.setContentsMargins(margin, margin, margin, margin)
    box.setSpacing(spacing)
    for item in items:
        thing, stretch = item if isinstance(item, tuple) else (item, 0)
        if thing is None:
            box.addStretch(1)
        elif isinstance(thing, QLayout):
            box.addLayout(thing, stretch)
        else:
            box.addWidget(thing, stretch)


def row(*items: Item, margin: int = 0, spacing: int = 6) -> QHBoxLayout:
    box = QHBoxLayout()
    _filled(box, items, margin, spacing)
    return box


def column(*items: Item, margin: int = 0, spacing: int = 6) -> QVBoxLayout:
    box = QVBoxLayout()
    _filled(box, items, margin, spacing)
    return box


def form(*rows: tuple[str, QWidget | QLayout]) -> QFormLayout:
    layout = QFormLayout(fieldGrowthPolicy=QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setVerticalSpacing(4)
    for text, field in rows:
        layout.addRow(text, field)
    return layout


def holding(layout: QLayout) -> QWidget:
    widget = QWidget()
    widget.setLayout(layout)
    return widget


def scrolling(content: QWidget | QLayout) -> QScrollArea:
    area = QScrollArea(widgetResizable=True)
    area.setFrameShape(QFrame.Shape.NoFrame)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setWidget(holding(content) if isinstance(content, QLayout) else content)
    return area


def tabbed(pages: dict[str, QWidget]) -> QTabWidget:
    tabs = QTabWidget()
    tabs.setTabBar(Tabs())
    for name, page in pages.items():
        tabs.addTab(page, name)
    return tabs


def splitter(name: str, panes: Sequence[tuple[QWidget, int]], *, grows: int, upright: bool = False) -> QSplitter:
    """Panes with their first sizes; pane `grows` takes spare room. Sizes that the player drags are remembered."""
    result = QSplitter(Qt.Orientation.Vertical if upright else Qt.Orientation.Horizontal, childrenCollapsible=False)
    for pane, _ in panes:
        result.addWidget(pane)
    result.setStretchFactor(grows, 1)
    result.setSizes([size for _, size in panes])
    if isinstance(saved := QSettings().value(f"layout/{name}"), QByteArray):
        result.restoreState(saved)
    result.splitterMoved.connect(lambda: QSettings().setValue(f"layout/{name}", result.saveState()))
    return result


def button(text: str, action: Callable[[], object], hint: str = "", *, primary: bool = False) -> QPushButton:
    result = QPushButton(text, autoDefault=False)
    result.setToolTip(tip(hint))
    result.setProperty("primary", primary)
    result.clicked.connect(lambda: action())
    return result


class IconButton(QToolButton):
    def __init__(self, icon_name: str, hint: str, action: Callable[[], object], text: str = "") -> None:
        super().__init__(autoRaise=True)
        self._icon_name = icon_name
        self.setIcon(icon(icon_name))
        self.setText(text)
        self.setToolTip(tip(hint))
        self.setAccessibleName(hint)
        if text:
            self.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.clicked.connect(lambda: action())

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.PaletteChange:
            self.setIcon(icon(self._icon_name))
        super().changeEvent(event)


def pop_up(menu: QMenu, at: QPoint) -> None:
    menu.aboutToHide.connect(menu.deleteLater)
    menu.popup(at)
