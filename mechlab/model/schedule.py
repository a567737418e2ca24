"""Edits to a scenario's orders over ranges of turns, as pure functions."""

from collections.abc import Callable, Iterable

from mechlab.model.design import Scenario
from mechlab.model.orders import Order
from mechlab.model.record import LARGEST_FIGURE

Chosen = Callable[[Order], bool]


def _all_turns(order: Order) -> range:
    return order.turns(LARGEST_FIGURE)


def on_turns(order: Order, turns: range, *, to_the_end: bool = False) -> Order:
    """The same order, due on those turns."""
    single = len(turns) == 1
    until = "end" if to_the_end else None if single else turns[-1]
    return order.replace(turn=turns[0], until=until, every=1 if single else turns.step)


def due_between(order: Order, first: int, last: int) -> bool:
    turns = order.turns(last)
    return bool(turns) and turns[-1] >= first


def split(order: Order, first: int, last: int) -> tuple[Order | None, Order | None, Order | None]:
    """The order as it is due before, on, and after turns `first` to `last`."""
    turns = _all_turns(order)
    early, late = len(range(turns.start, first, turns.step)), len(range(turns.start, last + 1, turns.step))

    def piece(part: range) -> Order | None:
        if not part:
            return None
        return (
            order if part == turns else on_turns(order, part, to_the_end=order.until == "end" and part[-1] == turns[-1])
        )

    return piece(turns[:early]), piece(turns[early:late]), piece(turns[late:])


def erase(scenario: Scenario, chosen: Chosen, first: int, last: int) -> Scenario:
    """Takes turns `first` to `last` out of the chosen orders. Their other turns stay."""
    orders: list[Order | None] = []
    for order in scenario.orders:
        orders.extend(split(order, first, last)[::2] if chosen(order) and due_between(order, first, last) else (order,))
    return scenario.replace(orders=[order for order in orders if order])


def add(scenario: Scenario, orders: Iterable[Order]) -> Scenario:
    """Adds orders. One that carries on where an identical order stops, or leads up to one, becomes one with it."""
    result = list(scenario.orders)
    for order in orders:
        at = len(result)
        for index in reversed(range(len(result))):
            if joined := _joined(result[index], order) or _joined(order, result[index]):
                order, at = joined, index
                del result[index]
        result.insert(at, order)
    return scenario.replace(orders=result)


def _joined(early: Order, late: Order) -> Order | None:
    if (early.do, early.part) != (late.do, late.part) or early.every != 1 or late.every != 1:
        return None
    if early.until == "end" or (early.until or early.turn) + 1 != late.turn:
        return None
    if late.model_copy(update={"turn": early.turn, "until": early.until}).model_dump() != early.model_dump():
        return None
    return early.replace(until=late.until or late.turn)


def copy(scenario: Scenario, chosen: Chosen, first: int, last: int) -> list[Order]:
    """The chosen orders of those turns, renumbered from turn 1."""
    pieces = (split(order, first, last)[1] for order in scenario.orders if chosen(order))
    return [_shifted(piece, 1 - first) for piece in pieces if piece]


def _shifted(order: Order, by: int) -> Order:
    turns = _all_turns(order)
    return on_turns(order, range(turns.start + by, turns.stop + by, turns.step))


def paste(scenario: Scenario, chosen: Chosen, copied: list[Order], width: int, first: int, last: int) -> Scenario:
    """Replaces the chosen orders of turns `first` to `last` with copied ones, `width` turns wide, over and over."""
    repeated: list[Order | None] = []
    for order in copied:
        turns = _all_turns(order)
        if len(turns) == width:
            repeated.append(on_turns(order, range(first, last + 1)))
        elif last - first < width:
            repeated.append(split(_shifted(order, first - 1), first, last)[1])
        else:
            repeated += [on_turns(order, due) for turn in turns if (due := range(first + turn - 1, last + 1, width))]
    return add(erase(scenario, chosen, first, last), filter(None, repeated))
