"""Entering the open turn: what the player does, what the enemy did, and what the game master rules."""

from functools import partial

from PySide6.QtWidgets import QGridLayout, QLayout, QMenu, QPushButton, QWidget

from mechlab.model import schedule
from mechlab.model.design import Scenario
from mechlab.model.order_presets import usual_order
from mechlab.model.orders import Side
from mechlab.model.record import LARGEST_FIGURE
from mechlab.ui.document import Change
from mechlab.ui.orders import strokes
from mechlab.ui.orders.cells import Cells
from mechlab.ui.orders.commands import OrderCommands
from mechlab.ui.orders.fields import OrderFields
from mechlab.ui.orders.lanes import TRIP, Lane, lanes
from mechlab.ui.orders.menu import list_side, menu_button
from mechlab.ui.session import Panel, Session
from mechlab.ui.widgets.layouts import button, column, holding, row, scrolling
from mechlab.ui.widgets.text import heading, label, menu_text, tip

_OWN = ("fire", "valve", "exhaust", "refuel", "power_order", "scram")
_ENEMY = ("raid", TRIP)
_LONGEST_BESIDE = 20  # letters on a button that shares its line
_WITH_FIGURES = {"hit": "Hit", "strike": "Strike", "hack": "HACK"}
_BEFORE = {"damage": "for", "roll": "roll", "atk": "ATK", "counters": "Counters"}
_MENUS: dict[Side, str] = {"player": "Other order", "enemy": "Other event", "game master": "Game master"}


class Entry(Panel):
    """A button is down while the open turn has its order. A click on the diagram aims the next hit."""

    watches = Change.DESIGN | Change.SELECTION

    def __init__(self, session: Session, orders: OrderCommands) -> None:
        super().__init__(session)
        self.orders = orders
        self.toggles: dict[Lane, QPushButton] = {}
        self.forms: dict[str, tuple[OrderFields, QPushButton]] = {}
        self.menus = {side: menu_button(text, partial(self._list, side)) for side, text in _MENUS.items()}
        self._built_for: object = None
        self._area = scrolling(QWidget())
        self.setLayout(column((self._area, 1), row(*self.menus.values(), spacing=4)))

    @property
    def turn(self) -> int:
        return self.document.scenario.open_turn

    def refresh(self, change: Change) -> None:
        design, scenario = self.design, self.document.scenario
        found = lanes(design, scenario.model_copy(update={"orders": ()}))
        if (wanted := (found, design.sectors, design.reactors(), scenario.duel is None)) != self._built_for:
            self._built_for = wanted
            self._build(found)
        if change == Change.SELECTION and (sector := self.document.selection.sector):
            self.forms["hit"][0].fields["sector"].widget.show_value((sector, False))  # type: ignore[arg-type]
        cells = Cells(self.document.timeline)
        for lane, toggle in self.toggles.items():
            given = cells.at(lane, self.turn)
            shots = sum(one.order.shots for one in given) if lane.sort == "fire" else 0
            toggle.setChecked(bool(given))
            toggle.setText(menu_text(f"{'✓ ' if given else ''}{lane.label}{f' ×{shots}' if shots > 1 else ''}"))

    def _build(self, found: list[Lane]) -> None:
        self.toggles, self.forms = {}, {}
        content = QWidget()
        rows = [self._form(lane.sort, content) for lane in found if lane.sort in _WITH_FIGURES]
        own, enemy = (self._buttons([lane for lane in found if lane.sort in sorts]) for sorts in (_OWN, _ENEMY))
        content.setLayout(column(heading("You"), own, heading("The enemy"), *rows, enemy, None, margin=2, spacing=4))
        self._area.setWidget(content)

    def _buttons(self, found: list[Lane]) -> QLayout:
        grid = QGridLayout()
        grid.setSpacing(4)
        across = 1 if any(len(lane.label) > _LONGEST_BESIDE for lane in found) else 2
        for index, lane in enumerate(found):
            toggle = self.toggles[lane] = button("", partial(self._toggle, lane))
            toggle.setCheckable(True)
            toggle.setMinimumWidth(60)
            toggle.setToolTip(tip(lane.label, "Press again for fewer shots" if lane.sort == "fire" else ""))
            grid.addWidget(toggle, *divmod(index, across))
        return grid

    def _form(self, do: str, parent: QWidget) -> QWidget:
        draft = usual_order(self.design, do)
        fields = OrderFields(self.design, draft, duel=self.document.scenario.duel is not None, parent=parent)
        add = button(_WITH_FIGURES[do], lambda: self.orders.give(draft.replace(turn=self.turn, **fields.values())))
        add.setFixedWidth(self.fontMetrics().horizontalAdvance("Strike") + 36)
        self.forms[do] = fields, add
        line = row(spacing=3)
        for name, field in fields.fields.items():
            field.widget.setToolTip(tip(field.label))
            if name in _BEFORE:
                line.addWidget(label(_BEFORE[name], "muted"))
            field.widget.setMinimumWidth(48)
            line.addWidget(field.widget, 2 if name == "sector" else 1)
        line.addWidget(add)
        return holding(line)

    def _toggle(self, lane: Lane) -> None:
        """A weapon steps down from all its shots to none. A pump trip goes on until it is cleared."""
        turn, timeline = self.turn, self.document.timeline
        given, order = Cells(timeline).at(lane, turn), strokes.draft(self.design, lane).replace(turn=turn)
        if lane.sort == "fire":
            most = order.shots * (2 if turn <= len(timeline) and timeline.overdrive[turn - 1] else 1)
            order = order.replace(shots=sum(one.order.shots for one in given) - 1 if given else most)
        orders = [] if given and (lane.sort != "fire" or order.shots < 1) else [order]
        lasting = lane.sort == TRIP

        def change(scenario: Scenario) -> Scenario:
            cleared = schedule.erase(scenario, lane.owns, turn, LARGEST_FIGURE if lasting else turn)
            return schedule.add(cleared, [one.replace(until="end") if lasting else one for one in orders])

        self.document.edit_scenario(f"{lane.label} on turn {turn}", change)

    def _list(self, side: Side, menu: QMenu) -> None:
        list_side(menu, self.design, side, self.turn, self.orders.add)
