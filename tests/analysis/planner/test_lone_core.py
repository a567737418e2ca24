"""The planner against exhaustive search, on a core track worked out here from the rule text alone."""

from functools import cache
from itertools import product
from random import Random

import pytest

from mechlab.analysis.planner import Brief, find_plan
from mechlab.files.design_json import from_data

TURNS = 14


def enemy(seed):
    """The starting temperature, and for each turn the HACK counters, the incident, the raid and the strike."""
    dice = Random(seed)
    turns = [
        (
            dice.choice((0, 3)),
            dice.choice((0, 0, 100, 300, -400)),
            dice.random() < 0.15,
            dice.choice((0, 0, 0, 3, 6, 9)),
        )
        for _ in range(TURNS)
    ]
    return dice.randrange(650, 2400, 10), turns


def plant(seed):
    kelvin, turns = enemy(seed)
    orders = []
    for turn, (counters, incident, raid, atk) in enumerate(turns, 1):
        orders += [{"turn": turn, "do": "hack", "counters": counters}, {"turn": turn, "do": "strike", "atk": atk}]
        orders += [{"turn": turn, "do": "incident", "kelvin": incident}] + [{"turn": turn, "do": "raid"}] * raid
    parts = {"core": "Pile", "pumps": "Coolant Pumps", "hall": "Reactor Hall", "valve": "Relief Valve"}
    return from_data(
        {
            "format": "mechlab/1",
            "name": "Lone core",
            "sectors": [{"name": "Plant"}],
            "catalog": [{"name": "Pile", "kind": "energy", "tech": "low", "output": 100, "core": True}],
            "parts": [{"id": part, "type": name, "sector": "Plant"} for part, name in parts.items()],
            "crew": [{"id": "op", "operator": True, "hazmat": True, "station": "hall"}],
            "scenarios": [{"name": "Shift", "turns": TURNS, "start": {"kelvin": {"core": kelvin}}, "orders": orders}],
        }
    )


def exhaustive(seed):
    """The most turns without a SCRAM, and then the most Power Orders, over every choice on every turn."""
    start, turns = enemy(seed)

    @cache
    def best(turn, kelvin, cycled, refuelled):
        if turn == TURNS:
            return 0, 0
        counters, incident, raid, atk = turns[turn]
        loaded, results = kelvin + (200 if counters else 150), [(0, 0)]
        for pumps, hall, refuel, valve, exhaust in product((0, 1), repeat=5):
            if (valve and cycled) or (refuel and (refuelled or not hall)):
                continue
            steps = [max(max(loaded - 100 * pumps - 50 * hall, 650) + incident, 650)]
            steps.append(1420 if refuel else steps[-1])
            steps.append(max(steps[-1] - 150 * valve, 650))
            steps.append(max(steps[-1] - 100 * exhaust, 650))
            if max(loaded, steps[0], steps[-1] + 100 * atk) < 3120:
                lasts, orders = best(turn + 1, steps[-1] + 100 * atk, valve, refuel or refuelled)
                results.append((lasts + 1, orders + (not raid and any(1000 <= step < 2400 for step in steps))))
        return max(results)

    return best(0, start, 0, 0)


@pytest.mark.parametrize("seed", range(5))
def test_a_lone_core_is_worked_as_well_as_it_can_be(seed):
    lasts, orders = exhaustive(seed)
    plan = find_plan(plant(seed), brief=Brief("power-orders", "core"))
    assert (plan.timeline.first_harm or TURNS + 1) == lasts + 1
    assert plan.met == (lasts == TURNS)
    assert plan.timeline.power_orders.sum() == orders or not plan.met
