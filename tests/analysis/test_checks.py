import pytest

import mechlab
from mechlab.analysis.checks import build_checks, is_legal, tech_level
from mechlab.analysis.fix_all import fix_all
from mechlab.analysis.heat_checks import examine
from mechlab.model import chassis, edits
from tests.model.builds import STABLE, built, walker
from tests.random_designs import random_design


def checks(design):
    return build_checks(design) + examine(design).checks


def saying(design, words):
    return [check for check in checks(design) if words in check.text]


def changed(design, part, **changes):
    return edits.change(design, "part", [part], **changes)


def unlisted(design, part):
    return edits.delist(design, "Combat", part)


# Each is a design, the rule that it breaks, what the check says, and its culprit.
FAULTS = {
    "sectors": (lambda: built().replace(size=5), "B1", "Size 5 needs 5 sectors, and the mech has 7", None),
    "no sectors": (lambda: chassis.remove_sectors(built(size=1), ["Core"]), "B1", "the mech has 0", None),
    "weight": (lambda: built(("Metal Plating", 40.5)), "B1", "40.5 t, which is 0.5 t over", "metal-plating"),
    "adrift": (lambda: chassis.set_link(built(), "Head", "Core", linked=False), "B2", "from Core to Head", "Head"),
    "facing": (lambda: chassis.set_link(built(), "Front", "Rear", linked=True), "B2", "both face out", "Front"),
    "tipping": (lambda: edits.change(built(), "sector", ["Rear"], facing=False), "B2", "Stability is -4", "Head"),
    "hardpoint": (
        lambda: changed(built("Railgun", "Mech Sword"), "mech-sword", sector="Left Arm"),
        *("B3", "both Railgun and Mech Sword", "mech-sword"),
    ),
    "amount": (lambda: built(("Railgun", 2)), "B3", "Railgun has amount 2", "railgun"),
    "seal": (lambda: built().replace(seal=None), "B3", "no seal", None),
    "power": (lambda: built("Heavy Motor", "Continuous Laser"), "B4", "enough power: Combat draws 80", None),
    "reactor off": (lambda: unlisted(built("Heavy Motor", "Railgun"), "heavy-motor"), "B4", "enough power", None),
    "flux": (lambda: built(*STABLE, "Pulse Laser", "Heavy Laser"), "B5", "70 is 20.5 short of peak heat 90.5", None),
    "unsteady": (lambda: built("Heavy Motor"), "B5", "idle. Heavy Motor disabled on turn 1", "heavy-motor"),
    "dry": (lambda: built("Heavy Motor", ("Blowoff Valve", 2)), "B5", "No steady state", "heavy-motor"),
    "hot core": (lambda: built("Fusion Plant"), "B7", "Base Load of 150 K, and SCRAMs on turn 12", "fusion-plant"),
    "no operator": (lambda: built(*STABLE).replace(crew=()), "B7", "100 K of standing COOL", "fusion-plant"),
    "ammunition": (lambda: built("Railgun").replace(cargo={"ammo": 1}), "B7", "2 kg of ammo", "railgun"),
    "fluid": (lambda: built("Coolant Dump").replace(cargo={}), "B7", "turn 1 unless 25 kg of coolant", "coolant-dump"),
    "no reactor": (lambda: unlisted(built("PEM"), "pem"), "B7", "Nothing has power from turn 1", "pem"),
    "stopping": (walker, "B7", "Fusion Plant damaged on turn 2", "reactor"),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_a_fault_gives_its_figures_its_culprit_and_a_remedy_that_cures_it(fault):
    make, rule, words, culprit = FAULTS[fault]
    design = make()
    (check,) = saying(design, words)
    assert (check.rule, check.ok, check.part or check.sector) == (rule, False, culprit)
    assert check.illegal == (rule <= "B4")
    assert not saying(check.remedy.apply(design), words)


def test_a_sound_mech_passes_every_rule():
    found = checks(built(*STABLE, ("Water Reservoir", 2)))
    assert {check.severity for check in found} == {"good"}
    assert sorted({check.rule for check in found}) == [f"B{number}" for number in range(1, 8)]


def test_tenths_of_a_ton_add_up_exactly():
    design = built(*[("Metal Plating", 0.1)] * 3, *["PEM"] * 17, size=3)
    assert (design.tons(), is_legal(design)) == (2, True)
    assert not is_legal(design.replace(cargo={"water": 0.1}))


def test_one_loadout_with_enough_power_makes_the_mech_legal():
    design = built("Heavy Motor", "Continuous Laser")
    assert is_legal(edits.with_loadout(design, "Parked", ["heavy-motor"]))
    assert tech_level(design) == "high"


def test_a_core_with_too_much_cooling_goes_cold():
    (check,) = saying(built(*STABLE, "Coolant Pumps"), "250 K of standing COOL")
    assert "goes cold on turn 5" in check.text


def test_pumps_that_lack_power_are_not_answered_with_more_pumps():
    design = edits.with_amounts(built("Micro-Fusion", "Coolant Pumps"), {"micro-fusion": 0.1})
    (check,) = saying(design, "unless its core cooling gets power")
    assert check.remedy is None


def test_legs_that_cannot_lift_the_mech_are_a_warning():
    (check,) = saying(built("Heavy Motor", "Simple Wheels", ("Metal Plating", 5)), "cannot move")
    assert (check.rule, check.severity, check.part) == ("B6", "warning", "simple-wheels")


def test_an_empty_mech_asks_for_a_reactor_and_legs():
    assert [check.wants for check in checks(built()) if check.wants] == ["movement", "energy"]


def test_what_loadouts_share_is_told_once_and_what_differs_names_them():
    design = walker()
    assert len(saying(design, "reactors stop")) == len(saying(design, "Top speed")) == 1
    assert [check.text.partition(":")[0] for check in saying(design, "Total Flux")] == ["Combat", "Travel"]


def test_sustained_fire_is_advice_with_a_remedy():
    design = built(*STABLE, "Pulse Laser")
    (check,) = saying(design, "Firing everything makes 70.5 heat a turn and sheds 50")
    assert (check.ok, check.severity) == (True, "note")
    assert mechlab.simulate(design).outcome == "harmed"
    assert mechlab.simulate(check.remedy.apply(design)).outcome == "unharmed"


def test_with_no_hardpoint_free_the_vents_are_wings():
    design = fix_all(built("Heavy Motor", *["Mech Sword"] * 7))
    assert "Radiator Wings" in {part.type for part in design.parts}
    assert all(check.ok for check in checks(design))


@pytest.mark.parametrize("reactor", ["Heavy Motor", "Fusion Plant", "CF Reactor", "Mini-Thorium", "Thorium Plant"])
def test_fix_all_makes_a_bare_walker_legal_and_stable(reactor):
    design = fix_all(built(reactor, "Simple Legs", "Pulse Laser", "Autocannon"))
    assert {check.severity for check in checks(design)} == {"good"}
    assert (design.size, mechlab.simulate(design).outcome) == (7, "unharmed")
    assert fix_all(design) == design


def test_fix_all_grows_only_a_mech_that_is_already_too_heavy():
    assert fix_all(built("Solar Panel", "Jumpjets")).size == 7
    assert fix_all(built(("Metal Plating", 41))).size == 8


@pytest.mark.parametrize("seed", range(8))
def test_on_odd_designs_every_remedy_applies_and_fix_all_breaks_no_rule(seed):
    def broken(one):
        return {check.rule for check in build_checks(one) if check.illegal}

    design = random_design(seed, 8, 5, wild=True)
    assert all(check.remedy.apply(design) != design for check in checks(design) if check.remedy)
    assert broken(fix_all(design)) <= broken(design)
