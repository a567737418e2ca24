"""The crew: who operates, who wears HAZMAT, and where each is stationed."""

from mechlab.model import edits
from mechlab.model.design import Crew
from mechlab.ui.document import Change
from mechlab.ui.session import Panel, Session
from mechlab.ui.widgets.fields import Choice, TextField, Tick
from mechlab.ui.widgets.layouts import IconButton, column, form, holding, row
from mechlab.ui.widgets.rows import Row, RowsView


class CrewPanel(Panel):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.list = RowsView(("Name", "Role", "Station"), text_columns=(0, 1, 2), stretch=2)
        self.name, self.station, self.serves = TextField(), Choice(), Choice()
        self.operator, self.hazmat = Tick("Operator"), Tick("HAZMAT")
        self.operator.setToolTip("Adds COOL at a Reactor Hall, can be exhausted for more, and completes Power Orders")
        self.hazmat.setToolTip("Takes no radiation from an overheating core")
        self._form = holding(
            form(
                ("Name", self.name),
                ("", row(self.operator, self.hazmat)),
                ("Station", self.station),
                ("Serves", self.serves),
            )
        )
        self.add_button = IconButton("add", "Add a crew member", self._add, "Add")
        self.remove_button = IconButton("remove", "Remove this crew member", self._remove, "Remove")
        self.setLayout(
            column((self.list, 1), self._form, row(self.add_button, self.remove_button, None), margin=6, spacing=4)
        )
        self.list.chosen.connect(self._show_member)
        self.list.deleted.connect(self._remove)
        self.name.edited.connect(self._rename)
        for field, widget in (
            ("operator", self.operator),
            ("hazmat", self.hazmat),
            ("station", self.station),
            ("reactor", self.serves),
        ):
            widget.edited.connect(lambda value, field=field: self._change(**{field: value}))

    @property
    def _member(self) -> Crew | None:
        index = self.list.current_row()
        return None if index is None else self.design.crew[index]

    def refresh(self, change: Change) -> None:
        labels = self.design.labels()

        def line(member: Crew) -> Row:
            roles = [name for name, has in (("operator", member.operator), ("HAZMAT", member.hazmat)) if has]
            return Row((member.id, ", ".join(roles), labels.get(member.station or "", "")))

        self.list.show_rows([line(member) for member in self.design.crew])
        if self.list.current_row() is None and self.design.crew:
            self.list.show_current(0)
        self._show_member()

    def _show_member(self) -> None:
        member, labels, types = self._member, self.design.labels(), self.design.types()
        for widget in (self._form, self.remove_button):
            widget.setEnabled(member is not None)
        if member:
            self.name.show_value(member.id)
            self.operator.show_value(member.operator)
            self.hazmat.show_value(member.hazmat)
            stations = sorted(labels, key=lambda part: not types[part].serves_core)
            self.station.show_options([("None", None), *((labels[part], part) for part in stations)], member.station)
            reactors = [(labels[reactor.id], reactor.id) for reactor in self.design.reactors()]
            self.serves.show_options([("The station's reactor", None), *reactors], member.reactor)

    def _change(self, **changes: object) -> None:
        if member := self._member:
            self.document.edit(
                f"Change {member.id}", lambda design: edits.change(design, "crew member", [member.id], **changes)
            )

    def _rename(self, name: str) -> None:
        if member := self._member:
            self.document.edit(
                f"Rename {member.id}", lambda design: edits.rename(design, "crew member", member.id, name.strip())
            )

    def _add(self) -> None:
        hall = next((part for part, one in self.design.types().items() if one.cool_per_operator), None)
        self.document.edit(
            "Add crew",
            lambda design: edits.add_crew(design, "operator" if hall else "crew", operator=bool(hall), station=hall),
        )
        self.list.show_current(len(self.design.crew) - 1)
        self._show_member()

    def _remove(self) -> None:
        if member := self._member:
            self.document.edit(f"Remove {member.id}", lambda design: edits.remove(design, "crew member", [member.id]))
