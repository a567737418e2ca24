"""What the player can do to a mech's parts and sectors, from wherever they ask."""

from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from mechlab.analysis.remedies import add_core_cooling
from mechlab.model import chassis, edits
from mechlab.model.design import Design
from mechlab.model.errors import DesignError
from mechlab.model.parts import SINGLE_KINDS, PartType
from mechlab.ui import dialogs
from mechlab.ui.document import Change, Document
from mechlab.ui.session import Session
from mechlab.ui.widgets.text import menu_text

AMOUNT_STEP = 0.1


class DesignCommands:
    def __init__(self, parent: QWidget, session: Session) -> None:
        self.parent, self.session = parent, session
        self._aimed_at: str | None = None  # the sector that the player picked, not one left selected by an undo
        session.changed.connect(self._notice)

    def _notice(self, change: Change) -> None:
        if change == Change.SELECTION:
            parts, sector = self.document.selection
            self._aimed_at = None if parts else sector

    @property
    def document(self) -> Document:
        return self.session.document

    def with_part(self, design: Design, part_type: PartType, sector: str | None = None) -> Design:
        """The design with that part fitted last. Given no sector, it goes in the selected one or where it suits."""
        if not design.sectors:
            design, _ = chassis.add_sector(design)
        loadout = self.document.loadout
        aim = self._aimed_at if self.document.selection == ((), self._aimed_at) else None
        sector = sector or chassis.suggested_sector(design, part_type, aim)
        design, part = edits.add_part(design, part_type, sector, [loadout] if loadout else [])
        return edits.join_sustained_fire(design, self.document.scenario, part)

    def fit(self, part_type: PartType, sector: str | None = None) -> None:
        document = self.document
        cargo = document.design.cargo
        if not document.edit(f"Fit {part_type.name}", lambda design: self.with_part(design, part_type, sector)):
            return
        design, loadout = document.design, document.loadout
        part = design.parts[-1]
        document.select([part.id])
        load, cool = document.figures.standing_cool.get(part.id, (0, 0))
        if cool < load:
            cooled = partial(add_core_cooling, reactor=part.id, loadout=loadout)
            text = f"{part.type} gains {load:.0f} K a turn, and will SCRAM unless pumps and an operator cool its core."
            self.session.tell(text, ("Add core cooling", lambda: document.edit("Add core cooling", cooled)))
        else:
            brought = [
                f"{kg - cargo.get(name, 0):g} kg of {name}"
                for name, kg in design.cargo.items()
                if kg != cargo.get(name)
            ]
            self.session.tell(" with ".join([f"{part.type} is fitted in {part.sector}", *brought]))

    def change_parts(self, text: str, **changes: object) -> None:
        parts = self.document.selection.parts
        self.document.edit(text, lambda design: edits.change(design, "part", parts, **changes))

    def move_parts(self, sector: str) -> None:
        self.change_parts(f"Move to {sector}", sector=sector)

    def step_amounts(self, steps: int) -> None:
        """A run of steps is undone as one."""
        design, selected = self.document.design, self.document.selection.parts
        types = design.types()
        parts = [part for part in design.parts if part.id in selected and types[part.id].kind not in SINGLE_KINDS]
        stepped = {part.id: round(part.amount + steps * AMOUNT_STEP, 6) for part in parts}
        change = partial(edits.with_amounts, amounts={part: amount for part, amount in stepped.items() if amount > 0})
        self.document.edit("Change amount", change, gesture=("amount", selected))
        if selected and not parts:
            self.session.tell("Weapons, plant parts and Overdrive come whole. Ctrl+D fits another.")

    def duplicate(self) -> None:
        document, before = self.document, len(self.document.design.parts)
        if not document.selection.parts:
            self.session.tell("Select the parts to duplicate first.")
        elif document.edit("Duplicate", lambda design: chassis.duplicate_parts(design, document.selection.parts)):
            document.select(part.id for part in document.design.parts[before:])

    def remove(self) -> None:
        parts, sector = self.document.selection
        if parts:
            what = self.document.design.part(parts[0]).type if len(parts) == 1 else f"{len(parts)} parts"
            self.document.edit(f"Remove {what}", lambda design: edits.remove(design, "part", parts))
            self.document.select()
        elif sector:
            self.document.edit(f"Remove {sector}", lambda design: chassis.remove_sectors(design, [sector]))
            self.session.tell(f"{sector} is removed, with its parts. Ctrl+Z brings it back.")
        else:
            self.session.tell("Select a part or a sector to remove first.")

    def rename(self, name: str | None = None) -> None:
        """Renames the selected part or sector, asking for the name if none is given."""
        parts, sector = self.document.selection
        sort, old = ("part", parts[-1]) if parts else ("sector", sector)
        if old is None:
            self.session.tell("Select a part or a sector to rename first.")
            return
        check = partial(edits.rename, self.document.design, sort, old)
        new = dialogs.ask_name(self.parent, f"Rename {sort}", old, check) if name is None else name.strip()
        if new is not None and self.document.edit(f"Rename {old}", lambda design: edits.rename(design, sort, old, new)):
            self.document.select([new]) if parts else self.document.select(sector=new)

    def add_sector(self) -> None:
        if self.document.edit(
            "Add sector", lambda design: chassis.add_sector(design, self.document.selection.sector)[0]
        ):
            self.document.select(sector=self.document.design.sectors[-1].name)

    def move_sector(self, name: str, cell: chassis.Cell) -> None:
        self.document.edit(f"Move {name}", lambda design: chassis.move_sector(design, name, cell))

    def toggle_link(self, one: str, other: str) -> None:
        linked = other not in chassis.neighbours(self.document.design)[one]
        text = f"{'Link' if linked else 'Unlink'} {one} and {other}"
        self.document.edit(text, lambda design: chassis.set_link(design, one, other, linked=linked))

    def set_facing(self, name: str, facing: bool) -> None:
        self.document.edit("Change facing", lambda design: edits.change(design, "sector", [name], facing=facing))

    def house_rules(self) -> None:
        from mechlab.ui.designer.rules_dialog import RulesDialog

        dialog = RulesDialog(self.parent, self.document.design.rules)
        if dialog.run():
            self.document.edit("Change house rules", lambda design: design.replace(rules=dialog.rules))

    def edit_type(self, original: PartType | None, *, clone: bool = False) -> PartType | None:
        """Opens the form on a type, on a copy of it, or on a blank one."""
        from mechlab.ui.designer.type_dialog import TypeDialog

        dialog = TypeDialog(self.parent, self.session, original, clone=clone)
        if not dialog.run():
            return None
        result = dialog.part_type

        def changed(design: Design) -> Design:
            if original and not clone and any(one.name == original.name for one in design.catalog):
                design = edits.rename(design, "part type", original.name, result.name)
            return edits.with_type(design, result)

        self.document.edit(f"{'Change' if original and not clone else 'Create'} type {result.name}", changed)
        if dialog.keep.value():
            self.keep_type(result)
        return result

    def keep_type(self, part_type: PartType, *, keep: bool = True) -> None:
        personal = self.session.personal
        try:
            personal.keep(part_type) if keep else personal.forget(part_type.name)
        except DesignError as error:
            self.session.warn(error)
        self.session.reload_catalog()

    def menu(self) -> QMenu:
        """For the selection."""
        design, (parts, sector) = self.document.design, self.document.selection
        menu = QMenu(self.parent)
        others = [one.name for one in design.sectors if one.name != sector or len(parts) > 1]
        if parts:
            menu.addAction("Duplicate\tCtrl+D", self.duplicate)
            moves = menu.addMenu("Move to")
            for name in others:
                moves.addAction(menu_text(name), partial(self.move_parts, name))
        elif sector:
            facing = next(one.facing for one in design.sectors if one.name == sector)
            menu.addAction("Stop facing" if facing else "Make facing", partial(self.set_facing, sector, not facing))
            links, linked = menu.addMenu("Linked to"), chassis.neighbours(design)[sector]
            for name in others:
                action = links.addAction(menu_text(name), partial(self.toggle_link, sector, name))
                action.setCheckable(True)
                action.setChecked(name in linked)
        if sector:
            menu.addAction("Rename…\tF2", lambda: self.rename())
            menu.addAction("Remove\tDel", self.remove)
            menu.addSeparator()
        menu.addAction("Add sector", self.add_sector)
        return menu
