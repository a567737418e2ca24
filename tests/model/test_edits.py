import numpy as np
import pytest

import mechlab
from mechlab.files.catalog import builtin_type
from mechlab.files.design_json import dumps, loads
from mechlab.model import edits
from mechlab.model.errors import DesignError
from mechlab.model.references import known_names
from tests.model.builds import built, walker
from tests.random_designs import random_design

SORTS = ("part", "part type", "sector", "crew member", "loadout", "scenario")


@pytest.mark.parametrize("seed", range(6))
def test_renaming_everything_changes_nothing_that_happens_and_can_be_reversed(seed):
    design = random_design(seed, 10, 8, wild=True)
    certain = [order for order in design.scenario().orders if not order.is_random]  # Dice go by an order's names.
    design = renamed = edits.with_scenario(design, design.scenario().replace(orders=certain))
    names = [(sort, name) for sort in SORTS for name in known_names(design)[sort]]
    for sort, name in names:
        renamed = edits.rename(renamed, sort, name, f"<{name}>")
    before, after = mechlab.simulate(design), mechlab.simulate(renamed)
    assert after.part_ids == [f"<{part}>" for part in before.part_ids]
    assert np.array_equal(before.heat, after.heat)
    assert np.array_equal(before.kelvin, after.kelvin)
    for sort, name in names:
        renamed = edits.rename(renamed, sort, f"<{name}>", name)
    assert dumps(renamed) == dumps(design)


@pytest.mark.parametrize("seed", range(6))
def test_removing_anything_leaves_a_design_that_saves_and_loads(seed):
    design = random_design(seed, 10, 8, wild=True)
    for sort in SORTS:
        for name in known_names(design)[sort]:
            smaller = edits.remove(design, sort, [name])
            assert name not in known_names(smaller)[sort]
            assert len(loads(dumps(smaller).encode()).parts) == len(smaller.parts)


def test_a_removed_part_leaves_loadouts_orders_and_stations():
    design = edits.remove(walker(), "part", ["hall", "heavy-laser"])
    assert not {"hall", "heavy-laser"} & {part for ids in design.loadouts.values() for part in ids}
    assert [order.part for order in design.scenario("Alpha strike").orders] == ["pulse-laser", "gun"]
    assert design.crew[1].station is None


def test_a_removed_sector_takes_its_parts_links_and_hits():
    design = edits.remove(walker(), "sector", ["Front"])
    assert len(design.parts) == 20
    assert all("Front" not in link for link in design.links())
    assert all(order.do != "hit" for order in design.scenario("Skirmish").orders)


def test_an_operator_who_stands_down_is_no_longer_exhausted():
    design = edits.change(walker(), "crew member", ["engineer"], operator=False)
    assert all(order.do != "exhaust" for order in design.scenario("Skirmish").orders)


@pytest.mark.parametrize(("new", "cause"), [("legs", "already a part"), ("  ", "needs a name")])
def test_a_name_that_is_taken_or_blank_is_refused(new, cause):
    with pytest.raises(DesignError, match=cause):
        edits.rename(walker(), "part", "gun", new)


def test_weapons_and_consumables_bring_what_they_use():
    assert built("Autocannon", ("Coolant Dump", 2), "Heavy Laser").cargo == {"ammo": 30, "coolant": 500}


def test_a_loadout_powers_reactors_then_cooling_then_the_rest():
    design = built("Heavy Laser", "Radiator Vent", "Heatpipes", "Overdrive", "Fusion Plant", "Heavy Laser")
    assert design.loadouts["Combat"] == ("fusion-plant", "radiator-vent", "heavy-laser", "heavy-laser-2")


def test_a_new_weapon_fires_only_in_a_scenario_where_all_the_others_always_do():
    fired = [(order.part, order.shots) for order in built("Pulse Laser", "Railgun").scenario().orders]
    assert fired == [("pulse-laser", 2), ("railgun", 1)]
    design, part = edits.add_part(walker(), builtin_type("Railgun"), "Head")
    assert edits.join_sustained_fire(design, design.scenario("Skirmish"), part) == design


def test_the_designs_own_type_wins_over_one_of_its_name():
    design = edits.change(built("Heatpipes"), "part type", ["Heatpipes"], flux=99)
    design, part = edits.add_part(design, builtin_type("Heatpipes"), "Core")
    assert design.types()[part].flux == 99


def test_a_swap_keeps_orders_and_brings_power_and_supplies():
    design = edits.swap_type(built("Mech Sword"), "mech-sword", builtin_type("Railgun"))
    assert design.loadouts["Combat"] == ("mech-sword",)
    assert design.cargo == {"ammo": 60}
    assert [order.part for order in design.scenario().orders] == ["mech-sword"]


def test_swapping_a_core_for_a_motor_drops_what_needed_the_core():
    design = edits.change(walker(), "part", ["pumps"], reactor="reactor")
    assert edits.swap_type(design, "reactor", builtin_type("Heavy Motor")).part("pumps").reactor is None


def test_unused_names_count_on():
    assert edits.unused_name("Plan", ["Other"]) == "Plan"
    assert edits.unused_name("Plan 2", ["Plan", "Plan 2", "Plan 3"]) == "Plan 4"
