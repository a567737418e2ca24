"""A line of moves, written down as ordinary orders."""

from collections import Counter
from collections.abc import Callable, Iterator

from mechlab.analysis.planner.arena import Arena, Line
from mechlab.analysis.planner.levers import subject
from mechlab.analysis.replay import manual_routing
from mechlab.engine.state import Result, State
from mechlab.model import schedule
from mechlab.model.design import Scenario
from mechlab.model.orders import ROUTING_ORDERS, Order


def written(arena: Arena, line: Line, tick: Callable[[], None]) -> Scenario:
    """Leaves out the orders that were refused. An order that is the same on turn after turn is written once."""
    places = {subject(lever.order): index for index, lever in enumerate(arena.levers)}
    timing = arena.having("timing")
    spans: dict[tuple[int, tuple[object, ...], int], tuple[Order, list[range]]] = {}
    for state, move in zip(arena.replay(line), line.moves, strict=False):
        repeats: Counter[tuple[object, ...]] = Counter()
        for order in (*_carried_out(state), *_routing(state)):
            # Within a step, orders resolve as listed, so they keep the places that they had in the search.
            place = -1 if order.do == "power_order" and move[timing].any() else places.get(subject(order), len(places))
            likeness = (order.do, order.part, order.crew, order.name, order.reactor, order.figure)
            repeats[likeness] += 1
            place = len(places) if order.do in ROUTING_ORDERS else place
            _, turns = spans.setdefault((place, likeness, repeats[likeness]), (order, []))
            first = turns.pop().start if turns and turns[-1].stop == state.turn else state.turn
            turns.append(range(first, state.turn + 1))
        tick()
    placed = [(key[0], span.start, order, span) for key, (order, turns) in spans.items() for span in turns]
    placed.sort(key=lambda entry: entry[:2])
    orders = (schedule.on_turns(order, span) for _, _, order, span in placed)
    return arena.scenario.replace(orders=(*arena.scenario.orders, *orders))


def _carried_out(state: State) -> Iterator[Order]:
    for entry in state.log or ():
        if isinstance(entry, Result) and entry.cue.index < 0 and entry.done:
            order = entry.cue.order
            yield order.replace(shots=round(entry.done)) if order.do == "fire" and entry.done != 1 else order


def _routing(state: State) -> list[Order]:
    rig = state.rig
    pulled = state.loose_made - state.residual + rig.of_holders(state.stored_made - state.stored_inbound)
    amounts = (
        dict(zip(rig.part_row, moved[:, 0].tolist(), strict=True)) for moved in (pulled, rig.of_holders(state.pushed))
    )
    return manual_routing(state.turn, *amounts)
