"""Routing written down as orders, so that a better automatic method never rewrites it."""

from collections.abc import Mapping

from mechlab.engine.timeline import Timeline
from mechlab.model import schedule
from mechlab.model.design import Scenario
from mechlab.model.orders import ROUTING_ORDERS, Order

_DIGITS = 12


def manual_routing(turn: int, pulls: Mapping[str, float], pushes: Mapping[str, float]) -> list[Order]:
    """The orders that move exactly that heat on that turn, and no other."""
    orders = [Order(turn=turn, do="route", pull_order=(), push_order=())]
    for do, amounts in (("pull", pulls), ("push", pushes)):
        rounded = {part: round(amount, _DIGITS) for part, amount in amounts.items()}
        orders += [Order.of(turn=turn, do=do, part=part, amount=heat) for part, heat in rounded.items() if heat > 0]
    return orders


def without_routing(scenario: Scenario, first: int, last: int) -> Scenario:
    return schedule.erase(scenario, lambda order: order.do in ROUTING_ORDERS, first, last)


def with_routing_kept(timeline: Timeline, first: int, last: int) -> Scenario:
    """The timeline's scenario, with the routing that turns `first` to `last` had written out."""
    scenario = without_routing(timeline.scenario, first, last)
    routes, moves = [], []
    for turn in range(first, min(last, len(timeline)) + 1):
        rows = (timeline.pulled[turn - 1].tolist(), timeline.pushed[turn - 1].tolist())
        route, *amounts = manual_routing(turn, *(dict(zip(timeline.part_ids, row, strict=True)) for row in rows))
        routes.append(route)
        moves += amounts
    scenario = schedule.add(scenario, [routes[0].replace(until=routes[-1].turn)] if routes else [])
    return scenario.replace(orders=(*scenario.orders, *moves))


def with_pulls(scenario: Scenario, turn: int, pulls: Mapping[str, float]) -> Scenario:
    """Takes over a turn's Inbound phase, and leaves its Outbound phase as it is."""
    scenario = schedule.erase(
        scenario, lambda order: order.do == "pull" or (order.do == "route" and order.push_order is None), turn, turn
    )
    route, *amounts = manual_routing(turn, pulls, {})
    return scenario.replace(orders=(*scenario.orders, route.replace(push_order=None), *amounts))


def with_routing(scenario: Scenario, turn: int, pulls: Mapping[str, float], pushes: Mapping[str, float]) -> Scenario:
    """Takes over both of a turn's phases."""
    scenario = without_routing(scenario, turn, turn)
    return scenario.replace(orders=(*scenario.orders, *manual_routing(turn, pulls, pushes)))
