"""The mech as a whole: its name, size, seal, cargo and notes."""

from functools import partial

from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from mechlab.engine.wording import number
from mechlab.model import chassis
from mechlab.model.parts import AMMO, TECHS
from mechlab.ui import dialogs
from mechlab.ui.designer.commands import DesignCommands
from mechlab.ui.document import Change
from mechlab.ui.session import Panel, Session
from mechlab.ui.widgets.fields import Choice, NumberField, TextField, asks_for_history, plain
from mechlab.ui.widgets.layouts import IconButton, button, column, form, row, scrolling
from mechlab.ui.widgets.text import heading, label

_USUAL_CARGO = (AMMO, "water", "coolant")


def size_options(largest: int = 16) -> list[tuple[str, int]]:
    def text(size: int) -> str:
        tons = chassis.tons_allowed(size)
        return f"Size {size}: {'any weight' if tons == float('inf') else f'up to {number(tons)} t'}"

    return [(text(size), size) for size in sorted({*range(17), largest})]


class _Notes(QPlainTextEdit):
    """What is typed here is in the design's undo history."""

    def event(self, event: QEvent) -> bool:
        return not asks_for_history(event) and super().event(event)


class ParticularsPanel(Panel):
    def __init__(self, session: Session, commands: DesignCommands) -> None:
        super().__init__(session)
        self.name, self.chassis_size = TextField(), Choice()
        self.seal = Choice([("None", None), *plain(TECHS)])
        self.notes = _Notes(placeholderText="Notes", tabChangesFocus=True, undoRedoEnabled=False)
        self.notes.setMinimumHeight(50)
        self.cargo: dict[str, NumberField] = {}
        self._cargo_form = form()
        self._showing = False
        self._add_button = IconButton("add", "Add another kind of cargo", self._add_cargo)
        content = column(
            form(("Name", self.name), ("Size", self.chassis_size), ("Seal", self.seal)),
            row(heading("Cargo"), None, self._add_button),
            self._cargo_form,
            (self.notes, 1),
            button("House rules…", commands.house_rules),
            margin=6,
            spacing=4,
        )
        self.setLayout(column(scrolling(content)))
        self.name.edited.connect(lambda name: self._change("Rename the mech", name=name.strip()))
        self.chassis_size.edited.connect(
            lambda size: self.document.edit("Change size", partial(chassis.resize, size=size))
        )
        self.seal.edited.connect(lambda seal: self._change("Change the seal", seal=seal))
        self.notes.textChanged.connect(self._typed)

    def refresh(self, change: Change) -> None:
        design = self.design
        self.name.show_value(design.name)
        self.chassis_size.show_options(size_options(design.size), design.size)
        self.seal.show_value(design.seal)
        if design.notes != self.notes.toPlainText():
            self._showing = True
            self.notes.setPlainText(design.notes)
            self._showing = False
        names = list(dict.fromkeys((*_USUAL_CARGO, *design.cargo)))
        for name in [name for name in self.cargo if name not in names]:
            taken = self._cargo_form.takeRow(self.cargo.pop(name))
            for item in (taken.labelItem, taken.fieldItem):
                if widget := item.widget():
                    widget.hide()
                    widget.deleteLater()
        for name in names:
            if name not in self.cargo:
                last: QWidget = next(reversed(self.cargo.values()), self._add_button)
                field = self.cargo[name] = NumberField(step=10)
                field.setSuffix(" kg")
                field.setAccessibleName(name)
                field.edited.connect(partial(self._load, name))
                self._cargo_form.addRow(label(name[:20]), field)
                self.setTabOrder(last, field)
            self.cargo[name].show_value(design.cargo.get(name, 0))

    def _change(self, text: str, **changes: object) -> None:
        self.document.edit(text, lambda design: design.replace(**changes))

    def _typed(self) -> None:
        if not self._showing:
            self.document.edit(
                "Write notes", lambda design: design.replace(notes=self.notes.toPlainText()), gesture="notes"
            )

    def _load(self, name: str, kg: float) -> None:
        cargo = {**self.design.cargo, name: kg}
        self._change(
            f"Load {name}", cargo={other: amount for other, amount in cargo.items() if amount or other != name}
        )

    def _add_cargo(self) -> None:
        if (name := dialogs.ask_name(self, "Add cargo", "supplies")) and name not in self.design.cargo:
            self._load(name, 100)
