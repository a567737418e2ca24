"""The form for a custom part type."""

from PySide6.QtWidgets import QWidget

from mechlab.model import edits
from mechlab.model.errors import DesignError, quoted
from mechlab.model.parts import KINDS, TECHS, PartType
from mechlab.ui.designer.record_fields import RecordFields
from mechlab.ui.designer.type_text import GROUPS
from mechlab.ui.dialogs import FormDialog
from mechlab.ui.session import Session
from mechlab.ui.widgets.fields import Choice, TextField, Tick, plain
from mechlab.ui.widgets.layouts import form, row, scrolling
from mechlab.ui.widgets.text import heading, label

_COLUMNS = (("Build", "Power"), ("Heat", "Movement"), ("Core", "Combat"))


class TypeDialog(FormDialog):
    def __init__(self, parent: QWidget, session: Session, original: PartType | None, *, clone: bool) -> None:
        changing = original is not None and not clone
        super().__init__(parent, "Change part type" if changing else "New part type")
        self.part_type = start = original or PartType(name="Custom part", kind="sink", tech="mid", weight=1)
        self._taken = set(session.part_types()) - ({start.name} if changing else set())
        self.fields = RecordFields(start)
        self.name = TextField(edits.unused_name(start.name, self._taken))
        self.kind, self.tech = Choice(plain(KINDS), start.kind), Choice(plain(TECHS), start.tech)
        self.fluid = TextField(start.fluid or "")
        self.fluid.setPlaceholderText("none")
        self.keep = Tick(
            "&Keep in my personal catalog, for other designs",
            checked=not changing or start.name in session.personal.types,
        )
        top = row(label("Name"), (self.name, 3), label("Kind"), (self.kind, 1), label("Tech"), (self.tech, 1))
        columns = row(spacing=20)
        for groups in _COLUMNS:
            box = form()
            for group in groups:
                title = heading(group)
                title.setContentsMargins(0, 8, 0, 0)
                box.addRow(title)
                for field, text in GROUPS[group].items():
                    box.addRow(text, self.fluid if field == "fluid" else self.fields.make(field))
            columns.addLayout(box, 1)
        self.lay_out(
            top,
            scrolling(columns),
            label("Figures are for amount 1. A share is a fraction of stored heat: 0.04 is 4%.", "muted"),
            self.keep,
        )
        self.fit_around(columns)
        self.name.selectAll()
        self.name.setFocus()

    def confirm(self) -> None:
        name = self.name.text().strip()
        if name in self._taken:
            raise DesignError(f"There is already a type {quoted(name)}.")
        chosen = {
            "name": name,
            "kind": self.kind.value(),
            "tech": self.tech.value(),
            "fluid": self.fluid.text().strip() or None,
        }
        self.part_type = self.part_type.replace(**self.fields.changes, **chosen)
