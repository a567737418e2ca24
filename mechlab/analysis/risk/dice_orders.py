"""Orders left to chance: finding them, adding typical ones, and writing out how the dice fell."""

from collections import defaultdict

from mechlab.engine.chance import Dice
from mechlab.engine.rig import Rig
from mechlab.engine.script import Cue, Script
from mechlab.model import edits, schedule
from mechlab.model.design import Design, Scenario
from mechlab.model.errors import DesignError
from mechlab.model.order_presets import pump_trip
from mechlab.model.orders import Order


def random_orders(design: Design, scenario: Scenario) -> list[tuple[Design, Order]]:
    """The orders that still roll dice, each with the side that gives it."""
    sides = [(design, scenario)]
    if scenario.duel:
        sides.append((scenario.duel.rival, scenario.duel.rival.scenario()))
    return [
        (side, order)
        for side, plays in sides
        for order in plays.orders
        if order.is_random and (turns := order.turns(scenario.turns)) and turns[-1] > scenario.committed
    ]


def under_enemy_fire(design: Design, scenario: Scenario) -> Scenario:
    """A new branch with typical random hits, and with strikes and pump trips if there is a core."""
    if not design.sectors:
        raise DesignError("the mech has no sector for the enemy to hit")
    first = scenario.open_turn
    if first > scenario.turns:
        raise DesignError("every turn of this scenario has been played; lengthen it first")
    fire = [Order(turn=first, until="end", do="hit", any_facing=True, damage=1, up_to=6, chance=0.15)]
    if design.cores():
        fire += [
            Order(turn=first, until="end", do="strike", atk=1, up_to=3, chance=0.15),
            pump_trip(first).replace(chance=0.1),
        ]
    branch = edits.branch(design, scenario, f"{scenario.name} under fire", first)
    return branch.replace(orders=(*scenario.orders, *fire))


def written_out(design: Design, scenario: Scenario, dice: Dice, last: int) -> Scenario:
    """The scenario with ordinary orders, up to turn `last`, in place of those that one run's dice decide."""
    return _written_out(Script(Rig(design), scenario, dice=dice), last)


def _written_out(script: Script, last: int) -> Scenario:
    scenario = script.scenario
    fell: dict[int, list[Order]] = defaultdict(list)
    for _, shift in zip(range(last), script.shifts(), strict=False):
        for cue in (cue for cues in shift.cues.values() for cue in cues if cue.order.is_random):
            if order := _as_rolled(script.rig.design, cue, shift.turn):
                fell[cue.index].append(order)
    orders: list[Order] = []
    for index, order in enumerate(scenario.orders):
        if not order.is_random:
            orders.append(order)
            continue
        orders += fell[index]
        if last < scenario.turns and (later := schedule.split(order, 1, last)[2]):
            orders.append(later)
    duel = scenario.duel
    if duel and script.rival and duel.rival.scenarios:
        duel = duel.replace(rival=edits.with_scenario(duel.rival, _written_out(script.rival, last)))
    return scenario.replace(orders=orders, duel=duel)


def _as_rolled(design: Design, cue: Cue, turn: int) -> Order | None:
    order = cue.order
    sector = next((design.sectors[row].name for row, there in cue.sectors if there[0]), None)
    if not cue.runs[0] or (order.any_facing and sector is None):
        return None
    figure = {order.kind.figure: cue.figure.item()} if order.kind.figure and order.up_to is not None else {}
    return order.replace(
        turn=turn, until=None, every=1, chance=1, up_to=None, any_facing=False, sector=sector, **figure
    )
