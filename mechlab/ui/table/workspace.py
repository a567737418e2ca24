"""The Table workspace: the current fight, or the ways to start one."""

from PySide6.QtWidgets import QStackedLayout

from mechlab.ui.document import Change
from mechlab.ui.session import Panel, Session
from mechlab.ui.table.fight_page import FightPage
from mechlab.ui.table.lobby import Lobby


class TableWorkspace(Panel):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._pages = QStackedLayout(self)
        self.lobby, self.fight = Lobby(session), FightPage(session)
        self._pages.addWidget(self.lobby)
        self._pages.addWidget(self.fight)

    def refresh(self, change: Change) -> None:
        self._pages.setCurrentWidget(self.fight if self.document.scenario.at_table else self.lobby)
