"""The scenarios and their branches, of this design and of the others that are open."""

from collections.abc import Iterator

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QFrame, QTreeWidget, QTreeWidgetItem

from mechlab.model.design import Design, Scenario
from mechlab.ui import theme
from mechlab.ui.document import Change
from mechlab.ui.session import Overlay, Panel, Session
from mechlab.ui.widgets.layouts import column
from mechlab.ui.widgets.text import tip

NAME, OVERLAY = 0, 1


def _family_tree(design: Design) -> Iterator[tuple[Scenario, int]]:
    """Each scenario with its depth, branches beneath their parents."""
    children: dict[str | None, list[Scenario]] = {}
    for scenario in design.scenarios:
        children.setdefault(scenario.parent, []).append(scenario)
    seen = set()
    for root in (*children.get(None, ()), *design.playable()):  # Parents may form a ring.
        waiting = [(root, 0)]
        while waiting:
            scenario, depth = waiting.pop()
            if scenario.name not in seen:
                seen.add(scenario.name)
                yield scenario, depth
                waiting += [(child, depth + 1) for child in reversed(children.get(scenario.name, ()))]


class _Tree(QTreeWidget):
    """A click on a tick box, or Space, ticks it and does not move to that scenario."""

    def _tick(self, item: QTreeWidgetItem | None) -> None:
        if item and item.data(OVERLAY, Qt.ItemDataRole.CheckStateRole) is not None:
            ticked = item.checkState(OVERLAY) == Qt.CheckState.Checked
            item.setCheckState(OVERLAY, Qt.CheckState.Unchecked if ticked else Qt.CheckState.Checked)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        self._tick(self.itemAt(point)) if self.columnAt(point.x()) == OVERLAY else super().mousePressEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        on_box = self.columnAt(round(event.position().x())) == OVERLAY
        self.mousePressEvent(event) if on_box else super().mouseDoubleClickEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        self._tick(self.currentItem()) if event.key() == Qt.Key.Key_Space else super().keyPressEvent(event)


class ScenarioList(Panel):
    watches = Change.DESIGN | Change.FILE | Change.OVERLAYS

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._shown: object = None
        self._lines: list[Overlay | None] = []
        self.tree = _Tree()
        self.tree.setRootIsDecorated(False)
        self.tree.setFrameShape(QFrame.Shape.NoFrame)
        self.tree.setHeaderLabels(["Scenario", "Overlay"])
        self.tree.setAccessibleName("Scenarios")
        header = self.tree.header()
        header.setStretchLastSection(False)
        header.setSectionResizeMode(NAME, header.ResizeMode.Stretch)
        header.setSectionResizeMode(OVERLAY, header.ResizeMode.ResizeToContents)
        self.tree.currentItemChanged.connect(self._chosen)
        self.tree.itemChanged.connect(self._ticked)
        self.setLayout(column(self.tree))

    def refresh(self, change: Change) -> None:
        documents = [self.document, *(one for one in self.session.documents if one is not self.document)]
        listed = [
            (one, one.title, [(s.name, s.forked_at, depth) for s, depth in _family_tree(one.design)])
            for one in documents
        ]
        with QSignalBlocker(self.tree):
            if (listed, theme.current()) != self._shown:
                self._shown, self._lines = (listed, theme.current()), []
                self.tree.clear()
                for document, title, scenarios in listed:
                    if document is not self.document:
                        self._add(title, None).setForeground(NAME, QColor(theme.current().muted))
                    for name, forked_at, depth in scenarios:
                        added = self._add(f"{'  ' * min(depth - 1, 4)}{'↳ ' if depth else ''}{name}", (document, name))
                        added.setToolTip(NAME, tip(name, f"Forked at turn {forked_at}" if depth and forked_at else ""))
                        added.setToolTip(OVERLAY, tip("Lay it over the plots, and compare it"))
            for index, overlay in enumerate(self._lines):
                item = self.tree.topLevelItem(index)
                if item and overlay:
                    shown = overlay in self.session.overlays
                    item.setCheckState(OVERLAY, Qt.CheckState.Checked if shown else Qt.CheckState.Unchecked)
                    if overlay == (self.document, self.document.scenario.name):
                        self.tree.setCurrentItem(item)

    def _add(self, text: str, overlay: Overlay | None) -> QTreeWidgetItem:
        item = QTreeWidgetItem(self.tree, [text if overlay else text.upper()])
        item.setFlags(Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable if overlay else Qt.ItemFlag.NoItemFlags)
        if not overlay:
            item.setFont(NAME, theme.font(0.85, bold=True))
        self._lines.append(overlay)
        return item

    def _chosen(self, item: QTreeWidgetItem | None) -> None:
        """Another design's scenario is only overlaid from here; its tab opens it."""
        overlay = item and self._lines[self.tree.indexOfTopLevelItem(item)]
        if overlay and overlay[0] is self.document:
            self.document.choose_scenario(overlay[1])

    def _ticked(self, item: QTreeWidgetItem) -> None:
        if overlay := self._lines[self.tree.indexOfTopLevelItem(item)]:
            self.session.lay_over(overlay, shown=item.checkState(OVERLAY) == Qt.CheckState.Checked)
