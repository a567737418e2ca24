"""The optimiser's options, which add up to a `Goal`."""

from collections.abc import Iterable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QListWidgetItem, QWidget

from mechlab.analysis.optimiser import MAX_OPERATORS, Goal, amount_text, cooling_parts
from mechlab.model.design import Design
from mechlab.model.parts import TECHS, PartType
from mechlab.ui.widgets.fields import Choice, NumberField, Tick
from mechlab.ui.widgets.layouts import column, form
from mechlab.ui.widgets.text import heading, label, tip
from mechlab.ui.widgets.tick_list import KEY, TickList

_MOST_SCENARIO_ROWS = 5


class Checklist(TickList):
    """Rows that a click anywhere on them ticks. A row keeps its tick for as long as its key is listed."""

    def __init__(self, name: str, *, ticked: bool) -> None:
        super().__init__()
        self._default = ticked
        self._rows: dict[str, str] = {}
        self._ticked_before_click: list[str] = []
        self.setAccessibleName(name)
        self.setMinimumHeight(0)
        self.setSelectionMode(TickList.SelectionMode.NoSelection)
        self.itemPressed.connect(self._pressed)
        self.itemClicked.connect(self._clicked)

    def show_rows(self, rows: dict[str, str]) -> None:
        """The texts by their keys."""
        new = rows.keys() - self._rows.keys() if self._default else set()
        self._rows = rows
        self._show({*self.ticked_keys(), *new})

    def untick(self, key: str) -> None:
        self._show({*self.ticked_keys()} - {key})

    def _show(self, ticked: set[str]) -> None:
        self.show_items([(key, text, key in ticked) for key, text in self._rows.items()])

    def _pressed(self) -> None:
        self._ticked_before_click = self.ticked_keys()

    def _clicked(self, item: QListWidgetItem) -> None:
        self._show({*self._ticked_before_click} ^ {item.data(KEY)})


class OptimiserOptions(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.scenarios = Checklist("Scenarios to get through", ticked=True)
        self.scram = Tick("Survive a SCRAM too")
        self.scram.setToolTip(tip("Every core SCRAMs, on any turn, and nothing is harmed while the reactors run down."))
        self.overheat = Tick("Keep cores out of overheat")
        self.overheat.setToolTip(tip("Overheat does not harm the mech, but it irradiates crew without HAZMAT."))
        self.consumables = Tick("Allow parts that burn a fluid", checked=True)
        self.consumables.setToolTip(tip("They are light, but they stop when their water or coolant runs out."))
        self.tech = Choice([("Any", TECHS[-1]), *((f"Up to {tech}", tech) for tech in reversed(TECHS[:-1]))])
        self.operators = NumberField(Goal.operators, high=MAX_OPERATORS, whole=True)
        self.operators.setToolTip(tip("The most operators to hire for each core's hall."))
        self.seed = NumberField(Goal.seed, whole=True)
        self.seed.setToolTip(tip("The same seed gives the same offers."))
        self.locks = Checklist("Parts to keep as they are", ticked=False)
        self.locks.setMinimumHeight(3 * self.fontMetrics().height())
        self._no_locks = label("The mech has no cooling yet.", "muted", wrap=True)
        self._no_locks.setAlignment(Qt.AlignmentFlag.AlignTop)
        limits = form(("Tech", self.tech), ("New operators", self.operators), ("Seed", self.seed))
        goal = (label("Get through, unharmed:"), self.scenarios, self.scram, self.overheat, self.consumables)
        locks = (heading("Lock: keep as it is"), (self.locks, 1), (self._no_locks, 1))
        self.setLayout(column(*goal, limits, *locks))

    def show_design(self, design: Design) -> None:
        self.scenarios.show_rows({one.name: one.name for one in design.playable()})
        self.scenarios.setFixedHeight(
            self.scenarios.sizeHintForRow(0) * min(self.scenarios.count(), _MOST_SCENARIO_ROWS) + 4
        )
        parts = cooling_parts(design)
        self.locks.show_rows({part.id: f"{part.type} {amount_text(part.amount)}, {part.sector}" for part in parts})
        self.locks.setVisible(bool(parts))
        self._no_locks.setVisible(not parts)
        for tick in (self.scram, self.overheat):
            tick.setEnabled(bool(design.cores()))

    def goal(self, extra_types: Iterable[PartType]) -> Goal:
        return Goal(
            scenarios=tuple(self.scenarios.ticked_keys()),
            tech=self.tech.value(),
            locked=tuple(self.locks.ticked_keys()),
            survive_scram=self.scram.value(),
            avoid_overheat=self.overheat.value(),
            consumables=self.consumables.value(),
            operators=int(self.operators.value()),
            extra_types=tuple(extra_types),
            seed=int(self.seed.value()),
        )
