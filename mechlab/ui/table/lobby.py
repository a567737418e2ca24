"""The ways into a fight, shown while the current scenario is not one."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QPushButton, QWidget

from mechlab.analysis import fight
from mechlab.model.design import Scenario
from mechlab.ui import theme
from mechlab.ui.document import Change
from mechlab.ui.session import Panel, Session
from mechlab.ui.widgets.layouts import button, column, holding, row, scrolling
from mechlab.ui.widgets.text import label, menu_text

_PURPOSE = (
    "Run a live game, turn by turn: enter what happens, see the next turns before you commit, and take a turn back "
    "if need be. A fight is saved with the design, and opening the file resumes it."
)
_MOST_FIGHTS = 5


class Lobby(Panel):
    watches = Change.DESIGN | Change.TIMELINE

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.buttons: dict[str, QPushButton] = {}
        self._area = scrolling(QWidget())
        self.setLayout(column(self._area))

    def refresh(self, change: Change) -> None:
        document, design, current = self.document, self.design, self.document.scenario
        self.buttons, ways = {}, []

        def way(text: str, what: str, action: Callable[[], object]) -> None:
            self.buttons[text] = button(menu_text(text), action, primary=not self.buttons)
            self.buttons[text].setMinimumHeight(2 * self.fontMetrics().height() + 4)
            ways.append(column(self.buttons[text], label(what, "muted", wrap=True), spacing=2))

        for one in [one for one in reversed(design.scenarios) if one.at_table][:_MOST_FIGHTS]:
            way(f"Resume {one.name}", f"At turn {one.open_turn:,}.", partial(document.choose_scenario, one.name))
        loadout = f" in loadout {document.loadout}" if document.loadout else ""
        way(
            "Start a fight",
            f"A fresh mech{loadout}, with no orders yet.",
            lambda: self._start(fight.fresh_fight(design, document.loadout)),
        )
        if current.orders or current.duel or current.start.model_dump(exclude_defaults=True):
            what = "A copy of that scenario, with its start and its orders as your plan."
            way(f"Play {current.name} at the table", what, lambda: self._start(fight.fight_from(design, current)))
        if document.complete and design.scenarios and document.timeline.outcome != "exploded":
            what = "With the damage, conditions, heat, cargo, spent SCRAM and radiation that it ends with."
            way(
                f"Fight on from the end of {current.name}",
                what,
                lambda: self._start(fight.next_fight(document.timeline)),
            )
        title = label("Table mode")
        title.setFont(theme.font(1.8, bold=True))
        card = holding(column(title, label(_PURPOSE, wrap=True), *ways, spacing=16))
        card.setFixedWidth(32 * self.fontMetrics().height())
        if old := self._area.takeWidget():
            old.deleteLater()  # One of its buttons may be the caller.
        self._area.setWidget(holding(column(None, row(None, card, None), None)))

    def _start(self, scenario: Scenario) -> None:
        self.document.add_scenario("Start a fight", scenario)
