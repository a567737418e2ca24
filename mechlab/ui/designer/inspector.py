"""The selected parts or sector."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QStackedWidget, QWidget

from mechlab.model import chassis, edits
from mechlab.model.parts import SINGLE_KINDS
from mechlab.ui.designer.commands import AMOUNT_STEP, DesignCommands
from mechlab.ui.designer.type_text import facts
from mechlab.ui.document import Change
from mechlab.ui.session import Panel, Session
from mechlab.ui.widgets.fields import Choice, NumberField, TextField, Tick, plain
from mechlab.ui.widgets.layouts import IconButton, column, form, row
from mechlab.ui.widgets.rows import Row, RowsView
from mechlab.ui.widgets.text import heading, label, menu_text
from mechlab.ui.widgets.tick_list import TickList

_WELCOME = """Fit a part: double click it in the catalog, or drag it onto a sector.

Checks, below, says what the mech still needs, and can fit its cooling for you.

Click a part or a sector to change it here. Ctrl+click selects several parts, and dragging moves them.

Drag a sector to move it, or drag from its link icon to link it to another.

◆ marks a part that takes the sector's one hardpoint."""


class PartForm(Panel):
    watches = Change.DESIGN | Change.SELECTION

    def __init__(self, session: Session, commands: DesignCommands) -> None:
        super().__init__(session)
        self.name, self.type, self.sector, self.serves = TextField(), Choice(), Choice(), Choice()
        self.amount = NumberField(1, low=0.001, step=AMOUNT_STEP)
        self.listed, self.starts_on = Tick(), Tick("Starts on")
        self.starts_on.setToolTip("Before a scenario's loadout is applied")
        self.facts = RowsView(("", ""))
        self.facts.setSelectionMode(RowsView.SelectionMode.NoSelection)
        self.facts.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.facts.setMinimumHeight(40)
        self._form = form(
            ("Type", self.type),
            ("Name", self.name),
            ("Amount", self.amount),
            ("Sector", self.sector),
            ("Serves", self.serves),
        )
        self.type_button = IconButton(
            "edit", "Change this type's figures", lambda: commands.edit_type(self.design.types()[self._last]), "Type…"
        )
        tools = (
            IconButton("copy", "Duplicate (Ctrl+D)", commands.duplicate, "Duplicate"),
            self.type_button,
            IconButton("remove", "Remove (Del)", commands.remove, "Remove"),
        )
        self.setLayout(
            column(
                self._form,
                row((self.listed, 1), self.starts_on),
                (self.facts, 1),
                row(*tools, None),
                margin=6,
                spacing=4,
            )
        )
        self.name.edited.connect(commands.rename)
        self.type.edited.connect(self._swap)
        self.sector.edited.connect(commands.move_parts)
        self.amount.edited.connect(lambda amount: commands.change_parts("Change amount", amount=round(amount, 9)))
        self.serves.edited.connect(lambda reactor: commands.change_parts("Change the reactor served", reactor=reactor))
        self.starts_on.edited.connect(lambda on: commands.change_parts("Change how a part starts", on=on))
        self.listed.edited.connect(self._list)

    @property
    def _last(self) -> str:
        return self.document.selection.parts[-1]

    def refresh(self, change: Change) -> None:
        design, selected, loadout = self.design, self.document.selection.parts, self.document.loadout
        if not selected:
            return
        part, part_type, labels = design.part(self._last), design.types()[self._last], design.labels()
        alike = [name for name, other in self.session.part_types().items() if other.kind == part_type.kind]
        self.type.show_options(plain(alike), part.type)
        self.name.show_value(part.id if len(selected) == 1 else f"{len(selected)} parts")
        for single in (self.name, self.type):
            single.setEnabled(len(selected) == 1)
        self.amount.show_value(part.amount)
        self._form.setRowVisible(self.amount, part_type.kind not in SINGLE_KINDS or part.amount != 1)
        self.sector.show_options(plain(sector.name for sector in design.sectors), part.sector)
        reactors = [(labels[reactor.id], reactor.id) for reactor in design.reactors()]
        self.serves.show_options(reactors, design.served().get(part.id))
        staffed = any(member.station == part.id for member in design.crew)
        self._form.setRowVisible(self.serves, bool(reactors and (part_type.serves_core or staffed or part.reactor)))
        self.listed.setVisible(loadout is not None and (part_type.switchable or part_type.starts_off))
        self.listed.setText(menu_text(f"In loadout {(loadout or '')[:16]}"))
        self.listed.show_value(part.id in design.loadouts.get(loadout or "", ()))
        self.starts_on.show_value(part.starts_on(part_type))
        self.facts.show_rows([Row(fact) for fact in facts(part_type, part.amount)])

    def _swap(self, name: str) -> None:
        part_type, part = self.session.part_types()[name], self._last
        self.document.edit(f"Swap for {name}", lambda design: edits.swap_type(design, part, part_type))

    def _list(self, listed: bool) -> None:
        loadout, parts = self.document.loadout or "", self.document.selection.parts
        change = edits.enlist if listed else edits.delist
        self.document.edit(f"Change {loadout}", lambda design: change(design, loadout, *parts))


class SectorForm(Panel):
    watches = Change.DESIGN | Change.SELECTION

    def __init__(self, session: Session, commands: DesignCommands) -> None:
        super().__init__(session)
        self.name, self.facing, self.links = TextField(), Tick("Facing: open to enemy fire"), TickList()
        self.links.setAccessibleName("Linked to")
        tools = (
            IconButton("add", "Add a sector linked to this one", commands.add_sector, "Add sector"),
            IconButton("remove", "Remove the sector and its parts", commands.remove, "Remove"),
        )
        self.setLayout(
            column(
                form(("Name", self.name)),
                self.facing,
                heading("Linked to"),
                (self.links, 1),
                row(*tools, None),
                margin=6,
                spacing=4,
            )
        )
        self.name.edited.connect(commands.rename)
        self.facing.edited.connect(lambda facing: commands.set_facing(self._sector, facing))
        self.links.ticked.connect(lambda name, _: commands.toggle_link(self._sector, name))

    @property
    def _sector(self) -> str:
        return self.document.selection.sector or ""

    def refresh(self, change: Change) -> None:
        linked = chassis.neighbours(self.design)
        if self._sector not in linked:
            return
        self.name.show_value(self._sector)
        self.facing.show_value(any(sector.facing for sector in self.design.sectors if sector.name == self._sector))
        self.links.show_items([(name, name, name in linked[self._sector]) for name in linked if name != self._sector])


class Inspector(Panel):
    watches = Change.SELECTION

    def __init__(self, session: Session, commands: DesignCommands) -> None:
        super().__init__(session)
        self.part, self.sector = PartForm(session, commands), SectorForm(session, commands)
        self._welcome = label(_WELCOME, "muted", wrap=True)
        self._welcome.setAlignment(Qt.AlignmentFlag.AlignTop)
        self._welcome.setMargin(8)
        self._welcome.setMinimumHeight(40)
        self._pages = QStackedWidget()
        for page in (self._welcome, self.part, self.sector):
            self._pages.addWidget(page)
        self.setLayout(column(self._pages))

    def refresh(self, change: Change) -> None:
        parts, sector = self.document.selection
        page: QWidget = self.part if parts else self.sector if sector else self._welcome
        self._pages.setCurrentWidget(page)

    def start_editing(self) -> None:
        """Puts the keyboard in the field that is most often changed."""
        for field in (self.part.amount, self.part.name, self.sector.name):
            if field.isVisible() and field.isEnabled():
                field.setFocus()
                field.selectAll()
                return
