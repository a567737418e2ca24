"""The main window: menus, toolbar, strip and workspaces."""

from __future__ import annotations

from collections.abc import Iterable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, cast

from PySide6.QtCore import QByteArray, QEvent, QMimeData, QSettings, QSize, Qt, QTimer
from PySide6.QtGui import QAction, QCloseEvent, QDragEnterEvent, QDropEvent, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu, QSizePolicy, QToolBar

from mechlab.files.examples import example_names, load_example
from mechlab.ui import actions, jobs, theme
from mechlab.ui.design_tabs import DesignTabs
from mechlab.ui.document import Change
from mechlab.ui.exports import Exports
from mechlab.ui.file_commands import FileCommands, recent_files
from mechlab.ui.icons import icon
from mechlab.ui.notices import Notices
from mechlab.ui.recovery import Recovery
from mechlab.ui.session import Session
from mechlab.ui.strip import Strip
from mechlab.ui.transport import Transport
from mechlab.ui.widgets.layouts import column, holding
from mechlab.ui.widgets.pages import LazyPages
from mechlab.ui.widgets.text import menu_text

if TYPE_CHECKING:
    from mechlab.ui.designer.workspace import DesignWorkspace
    from mechlab.ui.lab.tool import LabTool
    from mechlab.ui.lab.workspace import LabWorkspace
    from mechlab.ui.timeline.workspace import TimelineWorkspace

_SIZE = QSize(1366, 768)
_FRAME = 30  # about the height of a title bar
_WORKSPACES = {
    "Design": "mechlab.ui.designer.workspace:DesignWorkspace",
    "Timeline": "mechlab.ui.timeline.workspace:TimelineWorkspace",
    "Lab": "mechlab.ui.lab.workspace:LabWorkspace",
    "Table": "mechlab.ui.table.workspace:TableWorkspace",
}


class MainWindow(QMainWindow):
    """Opens on the first example."""

    session: Session
    files: FileCommands
    exports: Exports
    workspaces: LazyPages
    design_tabs: DesignTabs
    transport: Transport

    def __init__(self) -> None:
        super().__init__()
        with theme.applying(theme.THEMES.get(str(QSettings().value("theme")), theme.DARK)):
            self._build()
            self._restore_layout()
        self._refresh(Change.FILE | Change.THEME)

    def _build(self) -> None:
        self.session = session = Session(self)
        self.files, self.exports = FileCommands(self, session), Exports(self, session)
        self.files.open_example()
        self.recovery = Recovery(session)
        self.workspaces = LazyPages(session, _WORKSPACES)
        self.workspaces.tabs.setObjectName("workspaces")
        self.workspaces.tabs.setUsesScrollButtons(False)
        self.design_tabs, self.transport = DesignTabs(session, self.files.close), Transport(session)
        self.strip, self.notices = Strip(session), Notices(session, self.exports.job)
        self.commands = {action.name: self._made(action) for action in actions.ACTIONS}
        self._build_menus()
        self._build_toolbar()
        self.setCentralWidget(holding(column(self.strip, (self.workspaces, 1), self.notices, spacing=2)))
        self.setAcceptDrops(True)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)

        session.changed.connect(self._refresh)
        session.workspace_wanted.connect(self.workspaces.open)
        session.command_wanted.connect(lambda name: self.commands[name].trigger())
        self.transport.playing_changed.connect(self._show_icons)

    def _restore_layout(self) -> None:
        settings = QSettings()
        self.resize(_SIZE.boundedTo(self.screen().availableSize()))
        if isinstance(geometry := settings.value("layout/window"), QByteArray):
            self.restoreGeometry(geometry)
        elif self.screen().availableSize().height() < _SIZE.height() + _FRAME:
            self.setWindowState(Qt.WindowState.WindowMaximized)
        workspace = str(settings.value("layout/workspace"))
        self.workspaces.open(workspace if workspace in ("Design", "Timeline") else "Design")

    def begin(self, paths: Iterable[Path]) -> None:
        """Opens the files given at the start, and offers back unsaved work. Either takes the example's place."""
        example = self.session.document
        for path in paths:
            self.files.open(path)
        self.recovery.offer(self)
        if len(self.session.documents) > 1 and not example.unsaved:
            self.session.close(example)
        elif last := next((path for path in recent_files()[:1] if path.is_file()), None):
            self.session.tell(
                "Pick up where you left off, or explore this example.",
                (f"Open {last.name}", partial(self.files.open, last)),
            )
        for error in self.session.personal.unreadable:
            self.session.warn(f"A type in the personal catalog is left out: {error}")

    def designer(self) -> DesignWorkspace:
        return cast("DesignWorkspace", self.workspaces.open("Design"))

    def timeline(self) -> TimelineWorkspace:
        return cast("TimelineWorkspace", self.workspaces.open("Timeline"))

    def lab_tool(self, name: str) -> LabTool:
        return cast("LabTool", cast("LabWorkspace", self.workspaces.open("Lab")).tools.open(name))

    def switch_theme(self) -> None:
        theme.apply(theme.LIGHT if theme.current() is theme.DARK else theme.DARK)
        QSettings().setValue("theme", theme.current().name)
        self.session.changed.emit(Change.THEME)

    def show_help(self) -> None:
        from mechlab.ui.help import HelpWindow

        (self.findChild(HelpWindow) or HelpWindow(self)).show_topic(self.workspaces.current_name)

    def _made(self, action: actions.Action) -> QAction:
        result = QAction(action.text, self)
        result.setShortcuts(QKeySequence.listFromString(action.keys))
        result.setToolTip(f"{action.name} ({action.keys})")
        result.triggered.connect(lambda: action.run(self))
        return result

    def _build_menus(self) -> None:
        for title, entries in actions.MENUS.items():
            menu = self.menuBar().addMenu(title)
            for entry in entries:
                if entry is None:
                    menu.addSeparator()
                elif isinstance(entry, str):
                    submenu = menu.addMenu(entry)
                    submenu.aboutToShow.connect(
                        partial(self._list_recent if entry == actions.RECENT else self._list_examples, submenu)
                    )
                else:
                    menu.addAction(self.commands[entry.name])

    def _list_recent(self, menu: QMenu) -> None:
        menu.clear()
        for path in recent_files():
            menu.addAction(menu_text(f"{path.name} ({path.parent})"), partial(self.files.open, path))
        if menu.isEmpty():
            menu.addAction("No recent files").setEnabled(False)

    def _list_examples(self, menu: QMenu) -> None:
        for name in example_names() if menu.isEmpty() else ():
            menu.addAction(menu_text(load_example(name).name), partial(self.files.open_example, name))

    def _build_toolbar(self) -> None:
        bar = QToolBar(movable=False, iconSize=QSize(16, 16))
        self.design_tabs.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        bar.addWidget(self.workspaces.tabs)
        for menus, widget in ((("&File", "&Edit"), self.design_tabs), (("&Scenario",), self.transport)):
            bar.addSeparator()
            for entry in (entry for menu in menus for entry in actions.MENUS[menu]):
                if isinstance(entry, actions.Action) and entry.icon:
                    bar.addAction(self.commands[entry.name])
            bar.addWidget(widget)
        self.addToolBar(bar)

    def _show_icons(self) -> None:
        for action in actions.ACTIONS:
            if action.icon:
                name = "pause" if action.icon == "play" and self.transport.playing else action.icon
                self.commands[action.name].setIcon(icon(name))

    def _refresh(self, change: Change) -> None:
        if Change.THEME in change:
            self._show_icons()
        if change & (Change.DESIGN | Change.FILE):
            self._show_history()

    def _show_history(self) -> None:
        document = self.session.document
        history = document.history
        for name, possible, text in (
            ("Undo", history.canUndo(), history.undoText()),
            ("Redo", history.canRedo(), history.redoText()),
        ):
            self.commands[name].setEnabled(possible)
            self.commands[name].setText(f"&{name} {menu_text(text)}".strip())
        self.setWindowTitle(f"{document.title.replace('[*]', '[*][*]')}[*] – MechLab")
        self.setWindowModified(document.unsaved)

    @staticmethod
    def _files_in(data: QMimeData) -> list[Path]:
        return [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.ActivationChange and self.isActiveWindow():
            self.session.reload_catalog()  # Another running copy may have added to it.
        super().changeEvent(event)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(bool(self._files_in(event.mimeData())))

    def dropEvent(self, event: QDropEvent) -> None:
        for path in self._files_in(event.mimeData()):
            # Later, so that a message does not freeze the program that the file came from.
            QTimer.singleShot(0, self, partial(self.files.open, path))
        event.acceptProposedAction()

    def closeEvent(self, event: QCloseEvent) -> None:
        if not all(self.files.may_drop(document) for document in list(self.session.documents)):
            event.ignore()
            return
        QSettings().setValue("layout/window", self.saveGeometry())
        QSettings().setValue("layout/workspace", self.workspaces.current_name)
        for timer in self.findChildren(QTimer):
            timer.stop()
        jobs.stop_all()
        self.recovery.close()
