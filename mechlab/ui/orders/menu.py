"""Menus of the orders that a mech can be given."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from PySide6.QtWidgets import QMenu, QPushButton

from mechlab.model.design import Design
from mechlab.model.errors import DesignError
from mechlab.model.order_presets import presets, usual_order
from mechlab.model.orders import ORDER_KINDS, Order, OrderKind, Side

_SIDES: dict[Side, str] = {"player": "&Player", "enemy": "&Enemy", "game master": "&Game Master"}


def possible_kinds(design: Design, also: str = "") -> dict[str, OrderKind]:
    """Those for which the mech has something to name."""
    possible = {also}
    for do in ORDER_KINDS:
        with suppress(DesignError):
            possible.add(usual_order(design, do).do)
    return {do: kind for do, kind in ORDER_KINDS.items() if do in possible}


def list_side(menu: QMenu, design: Design, side: Side, turn: int, chosen: Callable[[Order], object]) -> None:
    for do, kind in possible_kinds(design).items():
        if kind.side == side:
            menu.addAction(f"{kind.label}…", partial(chosen, usual_order(design, do, turn)))


def list_orders(menu: QMenu, design: Design, turn: int, chosen: Callable[[Order], object]) -> None:
    """A submenu for each side, then the presets."""
    for side, title in _SIDES.items():
        list_side(menu.addMenu(title), design, side, turn, chosen)
    menu.addSeparator()
    for preset in presets(design, turn):
        menu.addAction(f"{preset.name}…", partial(chosen, preset.order))


def menu_button(text: str, fill: Callable[[QMenu], object]) -> QPushButton:
    """Its menu is filled in each time that it opens."""
    result = QPushButton(text, autoDefault=False)
    menu = QMenu(result)

    def refill() -> None:
        menu.clear()
        for submenu in menu.findChildren(QMenu):
            submenu.deleteLater()
        fill(menu)

    menu.aboutToShow.connect(refill)
    result.setMenu(menu)
    return result
