"""When nothing meets the goal, the optimiser names what is in the way."""

from mechlab import Design
from mechlab.analysis.optimiser import Bind, Goal, optimise
from mechlab.model import edits
from mechlab.model.parts import PartType
from tests.analysis.optimiser.mechs import built, underpowered_mech, with_orders
from tests.random_designs import random_design


def binds(design: Design, **goal) -> dict[str, Bind]:
    result = optimise(design, Goal(effort=0.2, **goal))
    assert (result.best is None) == bool(result.binds)
    return {bind.limit: bind for bind in result.binds}


def full_mech() -> Design:
    """Plated to within 0.1 t of its limit."""
    design = built(7, "Fusion Plant", "Metal Plating", turns=4)
    plate = design.parts[1]
    more = (39.9 - design.tons()) / design.types()[plate.id].weight
    return edits.change(design, "part", [plate.id], amount=round(1 + more, 6))


def test_tonnage_binds_until_the_chassis_grows():
    found = binds(full_mech())
    assert list(found) == ["tonnage"]
    assert "room for 0.1 t" in found["tonnage"].text
    assert not binds(found["tonnage"].remedy.apply(full_mech()))


def test_energy_binds_until_the_reactor_grows():
    found = binds(underpowered_mech())
    assert list(found) == ["energy"]
    assert not binds(found["energy"].remedy.apply(underpowered_mech()))


def test_the_tech_limit_binds_and_names_the_type_that_would_do():
    found = binds(built(7, "Fusion Plant", turns=16), tech="base")
    assert list(found) == ["tech"]
    assert "Coolant Pumps" in found["tech"].text


def test_hardpoints_bind():
    mast = PartType.of(name="Mast", kind="support", tech="base", hardpoint=True)
    design = built(7, "Fusion Plant", turns=4)
    for sector in design.sectors:
        design, _ = edits.add_part(design, mast, sector.name)
    assert "0 of 7 are free" in binds(design, only=("Radiator Vent",))["hardpoints"].text


def test_a_locked_part_in_the_line_of_fire_binds():
    design = built(7, "Thermal Capacitor", "Heavy Motor", turns=3)
    design = edits.change(design, "part", ["thermal-capacitor"], sector="Head")
    design = with_orders(design, {"turn": 2, "do": "hit", "sector": "Head", "damage": 7})
    assert list(binds(design, locked=("thermal-capacitor",))) == ["locked"]


def test_a_hit_that_no_cooling_stops_is_blamed_on_the_scenario():
    design = built(7, "Fusion Plant", turns=5)
    design = with_orders(design, {"turn": 3, "do": "hit", "sector": design.parts[0].sector, "damage": 99})
    result = optimise(design, Goal(effort=0.2))
    (bind,) = result.binds
    assert (bind.limit, bind.scenario, result.offers[-1].turns) == ("scenario", "Sustained fire", 2)
    assert "Fusion Plant destroyed on turn 3" in bind.text


def test_a_failed_build_check_comes_first_with_its_remedy():
    design = built(7, "Fusion Plant", turns=3).replace(seal=None)
    found = binds(design)
    assert "no seal" in found["build"].text
    assert not binds(found["build"].remedy.apply(design))


def test_a_limit_is_not_blamed_for_what_the_first_search_missed():
    assert optimise(random_design(7, 14, 10, wild=True), Goal(effort=0.3)).best
