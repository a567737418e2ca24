"""How a scenario's mech differs from a fresh one: a list of entries, and a line of fields that sets one."""

from typing import Any, NamedTuple

from PySide6.QtWidgets import QWidget

from mechlab.engine.wording import MALFUNCTIONS, number
from mechlab.model.design import Design, Start
from mechlab.model.parts import AMMO, CONDITIONS
from mechlab.ui.orders.fields import named
from mechlab.ui.widgets.fields import Choice, NumberField, plain
from mechlab.ui.widgets.layouts import button, column, row
from mechlab.ui.widgets.rows import Row, RowsView


class _Kind(NamedTuple):
    label: str
    sort: str | None  # what it is about
    holds: str = "figure"  # or "whole", "kelvin", "choice" or "flag"
    choices: tuple[tuple[str, Any], ...] = ()


_FAULTS = (("draw",), ("heat",), ("draw", "heat"))
_KINDS = {
    "kelvin": _Kind("Core temperature", "reactor", "kelvin"),
    "heat": _Kind("Heat", "part"),
    "pool": _Kind("Heat in the pool", None),
    "damage": _Kind("Damage", "sector"),
    "contamination": _Kind("Contamination", "sector"),
    "conditions": _Kind("Condition", "part", "choice", tuple(plain(CONDITIONS[1:]))),
    "cargo": _Kind("Cargo in kg", "cargo"),
    "scram_spent": _Kind("SCRAM spent", "reactor", "flag"),
    "refuel_spent": _Kind("Refuel spent", "part that can Refuel", "flag"),
    "radiation": _Kind("Radiation", "crew member", "whole"),
    "once_disabled": _Kind("Has been disabled", "part", "flag"),
    "malfunctions": _Kind(
        "Malfunction",
        "part",
        "choice",
        tuple((", ".join(MALFUNCTIONS[one] for one in faults), faults) for faults in _FAULTS),
    ),
    "drained": _Kind("Turns of output spent", "part", "whole"),
}


class StartEditor(QWidget):
    def __init__(self, design: Design, start: Start) -> None:
        super().__init__()
        self._design, self._start = design, start
        self.entries: dict[tuple[str, str | None], Any] = {}
        for field in _KINDS:
            held = getattr(start, field)
            if isinstance(held, dict | tuple):
                self.entries |= {(field, name): held[name] if isinstance(held, dict) else True for name in held}
            elif held:
                self.entries[field, None] = held
        self.rows = RowsView(("Starts with", "Of", ""), text_columns=(0, 1), stretch=1)
        self.rows.setAccessibleName("Start")
        self.rows.chosen.connect(self._entry_chosen)
        self.rows.deleted.connect(self._remove)
        self.kind = Choice(
            ((kind.label, field) for field, kind in _KINDS.items() if self._subjects(kind)), characters=14
        )
        self.subject, self.choice, self.figure = Choice(characters=12), Choice(), NumberField()
        for widget, name in ((self.kind, "What"), (self.subject, "Of"), (self.choice, "Value"), (self.figure, "Value")):
            widget.setAccessibleName(name)
        self._touched = False
        self.kind.edited.connect(self._kind_chosen)
        for edited in (self.choice.edited, self.figure.edited):
            edited.connect(self._touch)
        self.set_button = button("Set", self._set)
        buttons = row(
            None, button("Remove", lambda: self._remove(self.rows.current_row())), button("Start fresh", self._clear)
        )
        self.setLayout(
            column(
                row(self.kind, self.subject, self.choice, self.figure, self.set_button),
                (self.rows, 1),
                buttons,
                margin=4,
            )
        )
        self._kind_chosen()
        self._show()

    def _subjects(self, kind: _Kind) -> list[tuple[str, Any]]:
        if kind.sort == "cargo":
            return plain(dict.fromkeys((*self._design.cargo, *self._start.cargo, AMMO)))
        return named(self._design, kind.sort) if kind.sort else [("The mech", None)]

    def _kind_chosen(self) -> None:
        kind = _KINDS[self.kind.value()]
        self.subject.show_options(self._subjects(kind))
        self.choice.show_options(kind.choices)
        self.choice.setVisible(kind.holds == "choice")
        self.figure.setVisible(kind.holds not in ("choice", "flag"))
        self.figure.show_value(self._design.rules.start_kelvin if kind.holds == "kelvin" else 1)
        self._touched = False

    def _entry_chosen(self, index: int) -> None:
        (field, name), value = list(self.entries.items())[index]
        self.kind.show_value(field)
        self._kind_chosen()
        self.subject.show_value(name)
        self.choice.show_value(value) if _KINDS[field].holds == "choice" else self.figure.show_value(value)

    def _touch(self) -> None:
        self._touched = True

    def _set(self) -> None:
        figure = self.figure.value()
        values = {"kelvin": round(figure, -1), "whole": round(figure), "choice": self.choice.value(), "flag": True}
        self.entries[self.kind.value(), self.subject.value()] = values.get(_KINDS[self.kind.value()].holds, figure)
        self._show()

    def _remove(self, index: int | None) -> None:
        if index is not None:
            del self.entries[list(self.entries)[index]]
            self._show()

    def _clear(self) -> None:
        self.entries = {}
        self._show()

    def _show(self) -> None:
        self._touched, labels, rows = False, self._design.labels(), []
        for (field, name), value in self.entries.items():
            kind = _KINDS[field]
            texts = {choice: text for text, choice in kind.choices}
            shown = "" if kind.holds == "flag" else texts.get(value, str(value)) if kind.choices else number(value, 2)
            is_part = kind.sort not in ("sector", "cargo", "crew member")
            rows.append(Row((kind.label, labels.get(name, name) if name and is_part else name or "", shown)))
        self.rows.show_rows(rows)

    def value(self) -> Start:
        """With a value that was typed but not yet set."""
        if self._touched:
            self._set()
        fields: dict[str, Any] = dict(self._start.model_extra or {})
        for (field, name), value in self.entries.items():
            if name is None:
                fields[field] = value
            elif _KINDS[field].holds == "flag":
                fields.setdefault(field, []).append(name)
            else:
                fields.setdefault(field, {})[name] = value
        return Start.of(**fields)
