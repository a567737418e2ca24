"""A fight played at the table: a scenario whose first turns are committed, with a few more to forecast."""

import numpy as np

from mechlab.analysis.replay import with_routing_kept, without_routing
from mechlab.engine.arrays import Array
from mechlab.engine.start import carried_over
from mechlab.engine.timeline import Timeline, simulate
from mechlab.model import edits
from mechlab.model.design import Design, Scenario
from mechlab.model.record import MAX_TURNS

FORECAST_TURNS = 6  # the open turn and those after it
_PLANNED_TURNS = 30  # Orders for later turns are kept, and come into view as the fight goes on.


def _with_forecast(scenario: Scenario, committed: int) -> Scenario:
    turns = min(max(scenario.turns, committed + FORECAST_TURNS), MAX_TURNS)
    return scenario.replace(at_table=True, committed=committed, turns=turns)


def _unused(design: Design, name: str) -> str:
    return edits.unused_name(name, [scenario.name for scenario in design.scenarios])


def fresh_fight(design: Design, loadout: str | None) -> Scenario:
    return _with_forecast(Scenario.of(name=_unused(design, "Fight"), turns=1, loadout=loadout), 0)


def fight_from(design: Design, plan: Scenario) -> Scenario:
    """A branch that follows a scenario's orders, and leaves the scenario as it is."""
    branch = edits.branch(design, plan, f"{plan.name} at the table", plan.open_turn)
    return _with_forecast(branch.replace(turns=min(plan.turns, plan.committed + _PLANNED_TURNS)), plan.committed)


def commit(timeline: Timeline) -> Scenario:
    """Closes the open turn, whose routing becomes orders."""
    turn = timeline.scenario.open_turn
    return _with_forecast(with_routing_kept(timeline, turn, turn), turn)


def take_back(scenario: Scenario) -> Scenario:
    """Opens the last committed turn again. What was entered for it stays, and it is routed afresh."""
    turn = scenario.committed
    return without_routing(scenario, turn, turn).replace(committed=turn - 1)


def ended(scenario: Scenario) -> Scenario:
    """The fight as an ordinary scenario of the turns that were played."""
    return scenario.replace(at_table=False, turns=scenario.committed or scenario.turns)


def sequel(timeline: Timeline) -> Scenario:
    """A scenario that starts where this one ends, or where a fight at the table stands."""
    design, scenario = timeline.design, timeline.scenario
    last = scenario.committed if scenario.at_table and scenario.committed else scenario.turns
    if len(timeline) != last and not (len(timeline) < last and timeline.end_state.over[0]):
        timeline = simulate(design, scenario.replace(turns=last))
    state = timeline.end_state
    loadout = (None, *design.loadouts)[state.loadout[0]]
    return Scenario.of(name=_unused(design, f"After {scenario.name}"), loadout=loadout, start=carried_over(state))


def next_fight(timeline: Timeline) -> Scenario:
    return _with_forecast(sequel(timeline).replace(turns=1), 0)


def rewritten_fight(before: Design, after: Design) -> str | None:
    """The name of a fight in progress whose committed turns would go differently after a change to the mech."""
    fights = [
        {one.name: one for one in design.scenarios if one.at_table and one.committed} for design in (before, after)
    ]
    for name in fights[0].keys() & fights[1].keys() if not after.same_mech(before) else ():
        old, new = (_course(design, side[name]) for design, side in zip((before, after), fights, strict=True))
        if old.shape != new.shape or not np.allclose(old, new):
            return name
    return None


def _course(design: Design, fight: Scenario) -> Array:
    played = simulate(design, fight, until=lambda state: state.turn >= fight.committed)
    columns = (played.kelvin, played.peak_stress, played.condition, played.heat, played.radiation)
    return np.array([*(column.sum(1) for column in columns), played.pool, played.damage_dealt, played.power_orders])


def without_fights(design: Design) -> Design:
    return edits.remove(design, "scenario", [one.name for one in design.scenarios if one.at_table])
