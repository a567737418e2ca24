import pytest

from mechlab.analysis.checks import is_legal
from mechlab.files.catalog import builtin_type
from mechlab.files.design_json import dumps, loads
from mechlab.model import chassis
from tests.model.builds import built, walker


@pytest.mark.parametrize("size", [*range(18), 40, 200])
def test_a_new_chassis_is_legal_and_no_sectors_overlap(size):
    design = chassis.new_design("New", size)
    assert is_legal(design)
    assert len(set(chassis.cells(design).values())) == max(size, 1)


@pytest.mark.parametrize("start", [0, 1, 2, 7, 12])
def test_an_empty_chassis_stays_legal_at_any_other_size(start):
    for size in range(17):
        design = chassis.resize(chassis.new_design("New", start), size)
        assert (design.size, is_legal(design)) == (size, True)


def test_shrinking_never_drops_a_part():
    design = chassis.resize(walker(), 3)
    assert (design.size, design.parts) == (3, walker().parts)


def test_a_sector_moved_onto_another_swaps_with_it_and_the_file_keeps_both_places():
    before = chassis.cells(walker())
    moved = chassis.move_sector(walker(), "Head", before["Legs"])
    assert chassis.cells(loads(dumps(moved).encode())) == {**before, "Head": before["Legs"], "Legs": before["Head"]}


def test_a_link_is_cut_from_either_side_and_never_doubled():
    assert "Core" not in chassis.neighbours(chassis.set_link(walker(), "Head", "Core", linked=False))["Head"]
    assert len(chassis.set_link(walker(), "Head", "Core", linked=True).links()) == len(walker().links())


def test_parts_go_where_they_suit_and_keep_off_taken_hardpoints():
    design = built("Fusion Plant", "Simple Legs", "Light Laser", "Light Laser", "Radiator Vent", "Coolant Pumps")
    assert [part.sector for part in design.parts] == ["Core", "Legs", "Left Arm", "Right Arm", "Rear", "Core"]
    assert chassis.suggested_sector(design, builtin_type("Railgun"), "Head") == "Head"
    assert chassis.suggested_sector(design, builtin_type("Railgun"), "Legs") == "Front"


def test_a_copy_takes_a_free_hardpoint_and_follows_its_original():
    design = chassis.duplicate_parts(built("Autocannon", "Light Shield"), ["autocannon", "light-shield"])
    assert [part.sector for part in design.parts] == ["Left Arm", "Front", "Right Arm", "Front"]
    assert design.loadouts["Combat"] == ("autocannon", "autocannon-2", "light-shield", "light-shield-2")
    assert [order.part for order in design.scenario().orders] == ["autocannon", "autocannon-2"]
    assert design.cargo == {"ammo": 60}
