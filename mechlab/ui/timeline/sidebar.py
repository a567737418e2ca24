"""The Timeline's left side: the scenarios, the current one's settings, and which plots to show."""

from PySide6.QtCore import QSettings, Signal

from mechlab.model.record import MAX_TURNS
from mechlab.ui.document import Change
from mechlab.ui.session import Panel, Session
from mechlab.ui.timeline.commands import ScenarioCommands
from mechlab.ui.timeline.scenario_list import ScenarioList
from mechlab.ui.widgets.fields import Choice, NumberField, Tick, plain
from mechlab.ui.widgets.layouts import IconButton, button, column, form, row
from mechlab.ui.widgets.text import heading, menu_text

_EXTRA_PLOTS = {"signature": "Thermal signature", "speed": "Speed", "damage": "Damage dealt"}
_SETTING = "layout/extra plots"


class Sidebar(Panel):
    plots_chosen = Signal()

    def __init__(self, session: Session, commands: ScenarioCommands) -> None:
        super().__init__(session)
        self.scenarios = ScenarioList(session)
        self.scenarios.tree.itemActivated.connect(commands.settings)
        self.new_button = IconButton("add", "A new, empty scenario", commands.new, "New")
        self.fork_button = IconButton("fork", "Branch off at the cursor's turn (Ctrl+B)", commands.fork, "Fork")
        self.remove_button = IconButton("remove", "Remove this scenario", commands.remove)
        self.turns, self.loadout = NumberField(30, low=1, high=MAX_TURNS, whole=True), Choice()
        self.turns.edited.connect(lambda turns: self._set("Change the turns", turns=turns))
        self.loadout.edited.connect(lambda name: self._set("Change the first loadout", loadout=name))
        self.settings_button = button("Settings…", commands.settings, "Name, notes, start and priority lists")
        self.duel_button = button("Duel…", commands.duel, "Play against another design")
        self.rival_button = button("", commands.open_rival, "Open a copy of the rival")
        remembered = str(QSettings().value(_SETTING, "")).split()
        self.extras = {name: Tick(text, checked=name in remembered) for name, text in _EXTRA_PLOTS.items()}
        for tick in self.extras.values():
            tick.edited.connect(self._plots_ticked)
        self.setLayout(
            column(
                (self.scenarios, 1),
                row(self.new_button, self.fork_button, None, self.remove_button, spacing=0),
                form(("Turns", self.turns), ("Loadout", self.loadout)),
                row(self.settings_button, self.duel_button),
                self.rival_button,
                heading("Also plot"),
                column(*self.extras.values(), spacing=2),
                margin=4,
            )
        )
        self.rival_button.setMinimumWidth(40)

    def extra_plots(self) -> list[str]:
        return [name for name, tick in self.extras.items() if tick.value()]

    def _plots_ticked(self) -> None:
        QSettings().setValue(_SETTING, " ".join(self.extra_plots()))
        self.plots_chosen.emit()

    def _set(self, text: str, **changes: object) -> None:
        self.document.edit_scenario(text, lambda scenario: scenario.replace(**changes))

    def refresh(self, change: Change) -> None:
        scenario = self.document.scenario
        self.turns.blockSignals(True)
        self.turns.setMinimum(min(scenario.committed + scenario.at_table, scenario.turns) or 1)
        self.turns.blockSignals(False)
        self.turns.show_value(scenario.turns)
        self.loadout.show_options([*plain(self.design.loadouts), ("None: as built", None)], scenario.loadout)
        self.remove_button.setEnabled(bool(self.design.scenarios))
        self.rival_button.setVisible(scenario.duel is not None)
        if scenario.duel:
            self.rival_button.setText(menu_text(f"Rival: {scenario.duel.rival.name}"))
