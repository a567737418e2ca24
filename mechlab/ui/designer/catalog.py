"""The catalog: search, filter, sort, preview and fit."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QMimeData, QPoint, Qt
from PySide6.QtGui import QDrag
from PySide6.QtWidgets import QMenu

from mechlab.engine.wording import number
from mechlab.files.catalog import builtin_names
from mechlab.model import edits
from mechlab.model.parts import KINDS, TECHS, PartType
from mechlab.ui import theme
from mechlab.ui.designer.commands import DesignCommands
from mechlab.ui.designer.editor import PART_TYPE_MIME
from mechlab.ui.designer.preview import Preview
from mechlab.ui.designer.type_list import Search, TypeList
from mechlab.ui.designer.type_text import FIGURE_NAMES, NUMBERS, facts, headline, rulings, search_words
from mechlab.ui.document import Change
from mechlab.ui.session import Panel, Session
from mechlab.ui.widgets.fields import Choice, Tick, plain
from mechlab.ui.widgets.layouts import IconButton, button, column, pop_up, row
from mechlab.ui.widgets.rows import Row
from mechlab.ui.widgets.text import tip

_NAME, _TONS, _FIGURE = range(3)


class CatalogPanel(Panel):
    watches = Change.DESIGN | Change.CATALOG

    def __init__(self, session: Session, commands: DesignCommands) -> None:
        super().__init__(session)
        self.commands = commands
        self.shown: list[PartType] = []
        self._types: dict[str, PartType] = {}
        self._sorting: tuple[int, bool] | None = None  # the column, and whether the order is reversed
        self.list = TypeList()
        self.search = Search(self.list)
        self.kind = Choice([("All kinds", None), *plain(KINDS)])
        self.tech = Choice([("All tech", None), *plain(TECHS)])
        self.figure = Choice([("Main figure", None), *((FIGURE_NAMES[field], field) for field in NUMBERS)])
        self.figure.setToolTip("Show and sort by a figure. Click a heading to sort by it, or to reverse the order.")
        self.per_ton = Tick("per ton")
        for name, field in (("Kind", self.kind), ("Tech", self.tech), ("Figure", self.figure)):
            field.setAccessibleName(name)
        self.preview = Preview(session, commands)
        self.fit_button = button(
            "Fit", lambda: self._with_current(commands.fit), "Or double click, press Enter, or drag", primary=True
        )
        self.clone_button = IconButton(
            "copy", "Clone this type", lambda: self._with_current(partial(self._edit, clone=True))
        )
        tools = (
            IconButton("add", "Create a part type", self.create_type),
            self.clone_button,
            IconButton("edit", "Change this type in this design", lambda: self._with_current(self._edit)),
        )
        filters = (row(self.kind, self.tech), row((self.figure, 1), self.per_ton))
        self.setLayout(
            column(
                self.search,
                *filters,
                (self.list, 1),
                self.preview,
                row(*tools, (self.fit_button, 1)),
                margin=4,
                spacing=4,
            )
        )

        self.search.textEdited.connect(self._widen)
        for signal in (self.search.textChanged, self.kind.edited, self.tech.edited):
            signal.connect(lambda: self._fill(keep_current=False))
        for signal in (self.figure.edited, self.per_ton.edited):
            signal.connect(lambda: self._sort(_FIGURE, reverse=False))
        self.list.horizontalHeader().sectionClicked.connect(
            lambda at: self._sort(at, reverse=self._sorting == (at, False))
        )
        for signal in (self.list.chosen, self.list.hovered):
            signal.connect(lambda index: self.preview.show_type(self.shown[index]))
        self.list.left.connect(lambda: self.preview.show_type(self.current()))
        self.list.opened.connect(lambda index: commands.fit(self.shown[index]))
        self.list.dragged.connect(self._drag)
        self.list.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.list.customContextMenuRequested.connect(lambda at: self._with_current(partial(self._menu, at)))

    def refresh(self, change: Change) -> None:
        if (types := self.session.part_types()) != self._types or change & (Change.CATALOG | Change.THEME):
            self._types = types
            self._fill(keep_current=True)

    def current(self) -> PartType | None:
        index = self.list.current_row()
        return None if index is None else self.shown[index]

    def start_search(self) -> None:
        self.search.setFocus()
        self.search.selectAll()

    def browse(self, kind: str | None) -> None:
        """Lists every type of that kind, and nothing else."""
        self.kind.show_value(kind)
        self.tech.show_value(None)
        self.search.clear()
        self._fill(keep_current=False)
        self.search.setFocus()

    def create_type(self) -> None:
        self._edit(None)

    def _edit(self, part_type: PartType | None, *, clone: bool = False) -> None:
        if made := self.commands.edit_type(part_type, clone=clone):
            self.browse(None)
            self.search.setText(made.name)

    def _widen(self) -> None:
        """A search that the filters leave empty looks through the whole catalog."""
        self._fill(keep_current=False)
        if not self.shown and any(self._matches(one) for one in self._types.values()):
            self.kind.show_value(None)
            self.tech.show_value(None)
            self._fill(keep_current=False)

    def _matches(self, part_type: PartType) -> bool:
        return all(word in search_words(part_type) for word in self.search.text().casefold().split())

    def _with_current(self, act: Callable[[PartType], object]) -> None:
        part_type = self.current()
        act(part_type) if part_type else self.session.tell("Choose a part in the catalog first.")

    def _figure(self, part_type: PartType) -> tuple[float, str]:
        field = self.figure.value()
        value, unit = headline(part_type) if field is None else (getattr(part_type, field), "")
        if self.per_ton.value():
            return (value / part_type.weight if part_type.weight else float("inf") if value else 0), f"{unit}/t"
        return value, unit

    def _sort(self, by: int, *, reverse: bool) -> None:
        self._sorting = (by, reverse)
        header = self.list.horizontalHeader()
        header.setSortIndicatorShown(True)
        header.setSortIndicator(
            by, Qt.SortOrder.DescendingOrder if reverse != (by == _FIGURE) else Qt.SortOrder.AscendingOrder
        )
        self._fill(keep_current=False)

    def _fill(self, *, keep_current: bool) -> None:
        current, wanted = self.current() if keep_current else None, self.search.text().casefold().strip()
        self.shown = [
            one
            for one in self._types.values()
            if self.kind.value() in (None, one.kind) and self.tech.value() in (None, one.tech) and self._matches(one)
        ]
        if self._sorting:
            by, reverse = self._sorting
            keys: list[Callable[[PartType], tuple[float, str]]]
            keys = [
                lambda one: (0, one.name.casefold()),
                lambda one: (one.weight, ""),
                lambda one: (-self._figure(one)[0], ""),
            ]
            self.shown.sort(key=keys[by], reverse=reverse)
        else:
            self.shown.sort(key=lambda one: (one.name.casefold() != wanted, wanted not in one.name.casefold()))
        shown = self.shown
        self.list.show_lazily(len(shown), lambda index: self._row(shown[index]))
        names = [one.name for one in shown]
        self.list.show_current(names.index(current.name) if current and current.name in names else 0 if shown else None)
        if not keep_current:
            self.list.scrollToTop()
        self.preview.show_type(self.current())

    def _row(self, part_type: PartType) -> Row:
        value, unit = self._figure(part_type)
        origin = "in your personal catalog" if part_type.name in self.session.personal.types else rulings(part_type)
        name = part_type.name if part_type.name in builtin_names() else f"★ {part_type.name}"
        figure = "" if not value else "weightless" if value == float("inf") else f"{number(value, 2)} {unit}".strip()
        hint = tip(part_type.name, f"{part_type.tech} tech {part_type.kind}", origin, table=facts(part_type))
        return Row((name, number(part_type.weight, 2), figure), hint=hint, mark=theme.current().of_kind(part_type.kind))

    def _drag(self, index: int) -> None:
        data, drag = QMimeData(), QDrag(self.list)
        data.setData(PART_TYPE_MIME, self.shown[index].name.encode())
        drag.setMimeData(data)
        drag.setPixmap(self.list.viewport().grab(self.list.visualRect(self.list.model().index(index, _NAME))))
        drag.exec(Qt.DropAction.CopyAction)

    def _menu(self, at: QPoint, part_type: PartType) -> None:
        menu, kept = QMenu(self), part_type.name in self.session.personal.types
        menu.addAction("Fit", lambda: self.commands.fit(part_type))
        menu.addAction("Clone…", lambda: self._edit(part_type, clone=True))
        menu.addAction("Change in this design…", lambda: self._edit(part_type))
        text = "Remove from my personal catalog" if kept else "Keep in my personal catalog"
        menu.addAction(text, lambda: self.commands.keep_type(part_type, keep=not kept))
        if part_type in self.design.catalog:
            gone = partial(edits.remove, sort="part type", names=[part_type.name])
            menu.addAction(
                "Remove from this design, with its parts",
                lambda: self.document.edit(f"Remove type {part_type.name}", gone),
            )
        pop_up(menu, self.list.viewport().mapToGlobal(at))
