"""Runaway, stored energy, malfunctions and gentler shutdowns: F2 to F5."""

import pytest

from tests.engine.mechs import CORE, kelvin, of, order, refusals, run, texts

COOLING = {"flux": 1000, "capacity": 1000, "passive": 1000, "sector": "Back"}
RUNAWAY = {"reactor": {**CORE, "runaway": True, "heat": 10, "shutoff": 3}, "cooling": COOLING}
AWAY = order(2, "runaway", part="reactor")


def test_runaway_doubles_output_and_heat_grows_by_a_tenth_each_turn():
    timeline = run(RUNAWAY, [AWAY], turns=4)
    assert timeline.supply.tolist() == [100, 200, 200, 200]
    assert timeline.generated.tolist() == pytest.approx([10, 11, 12.1, 13.31])


def test_a_runaway_reactor_cannot_be_switched_off():
    orders = [AWAY, order(3, "off", part="reactor"), order(4, "loadout", name="Dark")]
    timeline = run(RUNAWAY, orders, loadouts={"Dark": []})
    assert all(of(timeline, "working", "reactor"))
    assert [turn for turn, why in refusals(timeline) if "cannot be switched off" in why] == [3, 4]


@pytest.mark.parametrize(("rules", "damage"), [({}, 10), ({"core_dump_damage": 3}, 3)])
def test_a_core_dump_destroys_the_reactor_and_damages_its_sector(rules, damage):
    timeline = run(RUNAWAY, [AWAY, order(4, "core_dump", part="reactor")], rules=rules)
    assert of(timeline, "condition", "reactor") == [0, 0, 0, 3, 3]
    assert of(timeline, "stress", "Body") == [0, 0, 0, damage, damage]
    assert not timeline.generated[3:].any()
    assert kelvin(timeline) == [1570, 1720, 1870, 1870, 1870]
    assert "Turn 4: Reactor destroyed, its core dumped" in texts(timeline)


def test_a_scram_of_a_runaway_reactor_is_a_core_dump():
    timeline = run(RUNAWAY, [AWAY, order(3, "strike", atk=20)])
    assert of(timeline, "condition", "reactor") == [0, 0, 3, 3, 3]
    assert kelvin(timeline)[2:] == [650] * 3
    assert of(timeline, "stress", "Body")[-1] == 10


def test_runaway_needs_a_running_reactor_and_a_dump_needs_a_runaway():
    timeline = run(RUNAWAY, [order(1, "core_dump", part="reactor"), order(1, "off", part="reactor"), AWAY])
    assert refusals(timeline) == [(1, "the reactor is not in Runaway"), (2, "the reactor is not running")]
    assert timeline.outcome == "unharmed"


def test_a_flywheel_loses_output_only_on_the_turns_that_it_works():
    orders = [order(1, "on", part="wheel"), order(2, "off", part="wheel"), order(4, "on", part="wheel")]
    timeline = run({"wheel": {"like": "Flywheel", "amount": 2}}, orders)
    assert timeline.supply.tolist() == [40, 0, 0, 20, 0]
    assert "Turn 4: Wheel gives the last of its energy" in texts(timeline)


def test_a_capacitor_bank_holds_ten_turns_of_output_and_makes_heat_as_it_gives_them():
    timeline = run({"bank": "Capacitor Bank", "cooling": COOLING}, [order(2, "on", part="bank")], turns=13)
    assert timeline.supply.tolist() == [0, *[150] * 10, 0, 0]
    assert timeline.generated.tolist() == pytest.approx([0, *[1.5] * 10, 0, 0])


def test_a_capacitor_bank_charges_as_long_as_it_discharged():
    parts = {"bank": "Capacitor Bank", "motor": {"output": 150}, "cooling": COOLING}
    orders = [order(1, "on", part="bank"), order(3, "charge", part="bank"), order(7, "on", part="bank")]
    timeline = run(parts, orders, turns=7)
    assert of(timeline, "drained", "bank") == [1, 2, 1, 0, 0, 0, 1]
    assert timeline.demand.tolist() == [0, 0, 150, 150, 0, 0, 0]
    assert timeline.supply.tolist() == [300, 300, 150, 150, 150, 150, 300]
    assert timeline.generated.tolist() == pytest.approx([1.5, 1.5, 1.5, 1.5, 0, 0, 1.5])
    assert "Turn 4: Bank is fully charged" in texts(timeline)


def test_a_capacitor_bank_does_not_charge_without_the_power():
    parts = {"bank": "Capacitor Bank", "motor": {"output": 149}}
    timeline = run(parts, [order(1, "charge", part="bank")], scenario={"start": {"drained": {"bank": 4}}})
    assert of(timeline, "drained", "bank") == [4] * 5
    assert not timeline.generated.any()


LAMP = {"motor": {"output": 105}, "lamp": {"energy": 100}, "cooling": COOLING}
REPAIRED = [order(1, "set_condition", part="lamp", condition="disabled"), order(1, "repair", part="lamp")]


def test_a_draw_malfunction_can_cost_a_part_its_power_until_it_is_cleared():
    faults = [order(2, "malfunction", part="lamp", malfunction="draw"), order(4, "malfunction", part="lamp")]
    timeline = run(LAMP, REPAIRED + faults)
    assert timeline.demand.tolist() == pytest.approx([100, 110, 110, 100, 100])
    assert of(timeline, "working", "lamp") == [True, False, False, True, True]


def test_a_heat_malfunction_adds_two_while_the_part_works():
    faults = [order(2, "malfunction", part="lamp", malfunction="heat"), order(4, "off", part="lamp")]
    assert run(LAMP, REPAIRED + faults).generated.tolist() == [0, 2, 2, 0, 0]


def test_only_a_part_that_has_been_disabled_can_malfunction():
    timeline = run(LAMP, [order(2, "malfunction", part="lamp", malfunction="heat")])
    assert refusals(timeline) == [(2, "it has never been disabled")]
    assert not timeline.generated.any()


@pytest.mark.parametrize(("gentle", "cooled_turns"), [(False, 1), (True, 3)])
def test_run_on_power_keeps_the_cooling_going_and_nothing_else(gentle, cooled_turns):
    parts = {
        "reactor": {**CORE, "heat": 5, "shutoff": 2},
        "gun": {"kind": "weapon", "energy": 10},
        "vent": {"kind": "vent", "energy": 10, "flux": 5, "capacity": 5, "active": 5},
        "pumps": "Coolant Pumps",
    }
    timeline = run(parts, [order(2, "off", part="reactor")], rules={"run_on_power": gentle})
    expected = [turn < cooled_turns for turn in range(5)]
    assert of(timeline, "working", "vent") == of(timeline, "working", "pumps") == expected
    assert of(timeline, "working", "gun") == [True, False, False, False, False]
    assert timeline.dissipated.sum() == 5 * cooled_turns
