"""Making, forking, changing and removing scenarios."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from mechlab.analysis.fight import sequel
from mechlab.model import edits
from mechlab.model.design import Scenario
from mechlab.model.errors import DesignError, quoted
from mechlab.model.order_presets import usual_order
from mechlab.ui import dialogs
from mechlab.ui.document import Document
from mechlab.ui.orders.commands import OrderCommands
from mechlab.ui.orders.menu import possible_kinds
from mechlab.ui.session import Session
from mechlab.ui.timeline.duel_dialog import DuelDialog
from mechlab.ui.timeline.scenario_dialog import ScenarioDialog


class ScenarioCommands:
    def __init__(self, parent: QWidget, session: Session) -> None:
        self.parent, self.session = parent, session
        self.orders = OrderCommands(parent, session)

    @property
    def document(self) -> Document:
        return self.session.document

    def _add(self, title: str, wanted: str, make: Callable[[str], Scenario]) -> bool:
        """Asks for its name first."""
        taken = [scenario.name for scenario in self.document.design.scenarios]

        def check(name: str) -> None:
            if name in taken:
                raise DesignError(f"There is already a scenario {quoted(name)}.")

        name = dialogs.ask_name(self.parent, title, edits.unused_name(wanted, taken), check)
        return name is not None and self.document.add_scenario(title, make(name))

    def new(self) -> None:
        self._add("New Scenario", "Scenario", lambda name: Scenario.of(name=name, loadout=self.document.loadout))

    def fork(self) -> None:
        """The parent is laid over its new branch, so that each change shows against it."""
        document, parent, turn = self.document, self.document.scenario, self.document.turn
        title = f"Fork at Turn {turn:,}"
        if self._add(title, f"What if, turn {turn}", lambda name: edits.branch(document.design, parent, name, turn)):
            self.session.lay_over((document, parent.name))
            self.session.tell(f"Forked from {parent.name}, which is laid over the plots. Change the orders to compare.")

    def carry_on(self) -> None:
        if not self.document.complete:
            self.session.warn("Let the timeline play to its end first.")
            return
        following = sequel(self.document.timeline)
        self._add("Start Next from This End", following.name, lambda name: following.replace(name=name))

    def settings(self) -> None:
        document, old = self.document, self.document.scenario.name
        dialog = ScenarioDialog(self.parent, document.design, document.scenario)
        if dialog.run():
            name = dialog.name.text()
            self.session.overlays = [
                (document, name) if one == (document, old) else one for one in self.session.overlays
            ]
            document.edit("Scenario settings", lambda _: dialog.design, scenario=name)

    def remove(self) -> None:
        scenario = self.document.scenario
        self.document.edit(
            f"Remove {scenario.name}",
            lambda design: edits.remove(design, "scenario", [scenario.name]),
            scenario=scenario.parent,
        )

    def duel(self) -> None:
        dialog = DuelDialog(self.parent, self.session)
        if dialog.run():
            self.document.edit_scenario("Duel", lambda scenario: scenario.replace(duel=dialog.duel))

    def open_rival(self) -> None:
        if duel := self.document.scenario.duel:
            self.session.open(duel.rival)
            self.session.tell(
                "This is a copy. When it is as you want it, choose it as the rival under Scenario > Duel."
            )

    def add_order(self) -> None:
        design = self.document.design
        turn = self.orders.first_open_turn(self.document.turn)
        self.orders.add(usual_order(design, next(iter(possible_kinds(design))), turn))
