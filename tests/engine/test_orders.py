"""Standing orders, the game master's orders and the dice."""

import numpy as np
import pytest

import mechlab
from tests.engine.mechs import CORE, always, kelvin, mech, of, order, refusals, run

GUNBOAT = {"gun": {"burst": 20, "damage": 1}, "pipe": {"flux": 50}, "tank": {"capacity": 100, "passive": 10}}
WHILE_COOL = always("fire", part="gun", when={"measure": "stored_percent", "below": 30})


def test_fire_while_stored_heat_is_low():
    assert run(GUNBOAT, [WHILE_COOL], turns=7).damage_dealt.tolist() == [1, 1, 1, 0, 1, 0, 1]


def test_a_standing_order_is_decided_for_each_run_of_a_batch():
    variation = mechlab.Variation(3, amounts={"tank": np.array([0.5, 1, 2])})
    tally = mechlab.simulate_batch(mech(GUNBOAT, [WHILE_COOL], turns=7), None, variation)
    assert tally.damage_dealt.tolist() == [3, 5, 7]


def test_cycle_the_valve_from_a_temperature_as_it_is_after_shift_start():
    standing = always("valve", part="valve", when={"measure": "kelvin", "at_least": 1720})
    assert kelvin(run({"reactor": CORE, "valve": "Relief Valve"}, [standing])) == [1570, 1570, 1720, 1720, 1870]


def test_stop_the_pumps_when_the_core_runs_cold():
    orders = [
        always("off", part="pumps", when={"measure": "kelvin", "below": 1200}),
        always("on", part="pumps", when={"measure": "kelvin", "at_least": 1400}),
    ]
    timeline = run({"reactor": CORE, "pumps": {"core_cool": 300}}, orders)
    assert kelvin(timeline) == [1270, 1120, 1270, 1420, 1270]


def test_dump_coolant_when_the_pool_backs_up():
    parts = {"oven": {"heat": 10}, "pipe": {"flux": 40}, "dump": {"like": "Blowoff Valve", "capacity": 5}}
    standing = always("on", part="dump", when={"measure": "pool_percent", "at_least": 30})
    timeline = run(parts, [standing], cargo={"water": 100})
    assert of(timeline, "working", "dump") == [False, False, True, True, True]


@pytest.mark.parametrize(
    ("when", "shots"),
    [
        ({"measure": "stress", "at_least": 2, "below": 4}, [0, 0, 1, 1, 0]),
        ({"measure": "stress", "subject": "Arm", "at_least": 1}, [0] * 5),
        ({"measure": "heat", "subject": "oven", "below": 3}, [1, 1, 0, 0, 0]),
        ({"measure": "kelvin", "below": 5000}, [0] * 5),  # There is no core to measure.
    ],
)
def test_measures(when, shots):
    parts = {"oven": {"heat": 1}, "gun": {"damage": 1, "sector": "Arm"}}
    assert run(parts, [always("fire", part="gun", when=when)]).damage_dealt.tolist() == shots


def test_the_game_master_can_set_any_condition_even_of_a_destroyed_part():
    orders = [
        order(2, "set_condition", part="tank", condition="destroyed"),
        order(3, "repair", part="tank"),
        order(4, "set_condition", part="tank", condition="ok"),
    ]
    timeline = run({"tank": {"capacity": 50}}, orders, scenario={"start": {"heat": {"tank": 5}}})
    assert of(timeline, "condition", "tank") == [0, 3, 3, 0, 0]
    assert of(timeline, "residual", "tank") == [0, 5, 5, 0, 0]
    assert refusals(timeline) == [(3, "it is destroyed")]


def test_stress_that_is_still_there_undoes_the_game_masters_mercy():
    orders = [order(1, "hit", sector="Body", damage=12), order(3, "set_condition", part="lamp", condition="ok")]
    assert of(run({"lamp": {}}, orders), "condition", "lamp") == [1] * 5


def test_the_game_master_can_load_cargo_that_was_never_aboard():
    orders = [always("fire", part="gun"), order(3, "set_cargo", cargo="ammo", amount=2)]
    timeline = run({"gun": {"damage": 1, "ammo_kg": 1}}, orders)
    assert timeline.damage_dealt.tolist() == [0, 0, 1, 1, 0]
    assert timeline.cargo["ammo"].tolist() == [0, 0, 1, 0, 0]


def test_the_game_master_can_move_an_operator():
    orders = [
        order(2, "set_station", crew="ada", part="hall"),
        order(4, "set_station", crew="ada"),
        always("power_order"),
    ]
    timeline = run({"reactor": CORE, "hall": "Reactor Hall"}, orders, crew=[{"id": "ada", "operator": True}])
    assert kelvin(timeline) == [1570, 1670, 1770, 1920, 2070]
    assert timeline.power_orders.tolist() == [0, 1, 1, 0, 0]


def test_a_reactor_restarted_at_once_gains_base_load():
    parts = {"reactor": CORE, "spare": {**CORE, "runaway": True, "sector": "Back"}}
    orders = [
        order(1, "runaway", part="spare"),
        order(1, "set_condition", part="spare", condition="disabled"),
        *(order(2, "incident", kelvin=2000, reactor=reactor) for reactor in parts),
        order(3, "on", part="reactor"),
    ]
    assert kelvin(run(parts, orders, turns=4, rules={"scram_turns": 0})) == [1570, 650, 800, 950]


def test_the_dice_repeat_from_a_seed_and_keep_to_their_range():
    def shots(seed):
        orders = [always("heat", part="tank", amount=2, up_to=4, chance=0.5)]
        return run({"tank": {"capacity": 1000}}, orders, turns=200, scenario={"seed": seed}).generated.tolist()

    assert shots(1) == shots(1) != shots(2)
    assert set(shots(1)) == {0, 2, 3, 4}
    assert 75 < shots(1).count(0) < 125


def test_stored_heat_reads_full_when_vents_that_empty_each_turn_hold_most_of_the_capacity():
    parts = {**GUNBOAT, "tank": {"capacity": 20}, "vent": {"capacity": 15, "passive": 15}}
    full = always("fire", part="gun", when={"measure": "stored_percent", "below": 100})
    assert run(parts, [full], turns=6).damage_dealt.tolist() == [1, 1, 1, 1, 0, 1]
