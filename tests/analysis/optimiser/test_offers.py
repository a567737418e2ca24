"""What every offer promises, and what each option changes."""

from functools import cache
from itertools import pairwise

import pytest

from mechlab import Design, DesignError, dumps, loads, simulate
from mechlab.analysis.checks import is_legal
from mechlab.analysis.optimiser import Goal, Result, changes, cooling_parts, optimise
from mechlab.model import edits
from mechlab.model.parts import PartType
from tests.analysis.optimiser.mechs import built, laser_mech, walker, with_orders
from tests.random_designs import random_design

QUICK = 0.25


@cache
def laser_result() -> Result:
    return optimise(laser_mech(8), Goal(effort=QUICK))


def best(design: Design, **goal) -> Design:
    return optimise(design, Goal(effort=QUICK, **goal)).best.design


def cooling_types(design: Design) -> list[PartType]:
    return [design.types()[part.id] for part in cooling_parts(design)]


def short_walker() -> Design:
    return edits.change(walker(), "scenario", ["Skirmish", "Alpha strike", "March"], turns=6)


@pytest.mark.parametrize(
    "design", [short_walker(), random_design(3, 14, 8), random_design(13, 14, 10, wild=True)], ids=lambda one: one.name
)
def test_every_offer_is_legal_keeps_the_rest_of_the_mech_and_endures_what_it_says(design):
    result = optimise(design, Goal(effort=QUICK))
    kept = [part for part in design.parts if part not in cooling_parts(design)]
    assert result.best
    for offer in result.offers:
        reloaded = loads(dumps(offer.design))
        harms = [simulate(reloaded, scenario).first_harm for scenario in reloaded.scenarios]
        assert is_legal(reloaded)
        assert offer.turns == min(harm - 1 if harm else result.turns for harm in harms)
        assert offer.meets_goal == (not any(harms))
        assert [part for part in offer.design.parts if part not in cooling_parts(offer.design)] == kept
    assert all(a.tons < b.tons and a.turns < b.turns for a, b in pairwise(result.offers))


def test_an_offer_weighs_what_it_adds_to_a_bare_mech():
    result = laser_result()
    for offer in result.offers:
        assert offer.tons == pytest.approx(offer.design.tons() - result.design.tons())
    assert all(change.before == 0 < change.after for change in changes(result.design, result.best.design))
    assert result.sentence.endswith("gets the mech through Sustained fire unharmed. With none, it fails on turn 1.")


def test_the_same_seed_gives_the_same_offers():
    assert optimise(laser_mech(8), Goal(effort=QUICK)) == laser_result()


def test_fitting_the_best_offer_and_asking_again_never_gives_a_heavier_one():
    first = laser_result().best
    assert optimise(first.design, Goal(effort=0.1, seed=1)).best.tons <= first.tons


def test_fluids_are_pointed_out_and_can_be_ruled_out():
    assert laser_result().best.on_borrowed_time
    assert "It burns coolant, and a longer fight would run it dry." in laser_result().best.notes
    assert not any(one.fluid for one in cooling_types(best(laser_mech(8), consumables=False)))


def test_the_tech_limit_holds():
    assert {one.tech for one in cooling_types(best(laser_mech(8), tech="low"))} <= {"base", "low"}


def test_locked_parts_stay_as_they_are():
    design = short_walker()
    found = best(design, locked=("exchanger", "tank"), scenarios=("March",))
    assert [found.part(part) for part in ("exchanger", "tank")] == [design.part("exchanger"), design.part("tank")]
    assert found.tons() < design.tons()


def test_cores_can_be_kept_out_of_overheat():
    design = built(7, "Fusion Plant", turns=10)
    assert simulate(best(design)).kelvin.max() >= 2400 > simulate(best(design, avoid_overheat=True)).kelvin.max()


def test_surviving_a_scram_holds_on_whichever_turn_it_comes():
    design = built(7, "Fusion Plant", "Heavy Laser", turns=5)

    def scram_damages(cooled: Design, turn: int) -> bool:
        fight = edits.change(cooled, "scenario", ["Sustained fire"], turns=turn + 8)
        return simulate(with_orders(fight, {"turn": turn, "do": "incident", "kelvin": 3000})).condition.any()

    ordinary, drilled = best(design), best(design, survive_scram=True)
    assert scram_damages(ordinary, 5)
    assert not any(scram_damages(drilled, turn) for turn in range(1, 6))


def test_custom_types_and_house_rules_hold():
    wonder = PartType.of(name="Wonder", kind="sink", tech="base", weight=0.1, flux=500, capacity=9000)
    design = laser_mech(14)
    design = design.replace(rules=design.rules.replace(base_load=0))
    assert [one.name for one in cooling_types(best(design, extra_types=(wonder,)))] == ["Wonder"]


def test_a_mech_that_makes_no_heat_needs_nothing():
    assert optimise(built(7, turns=3)).sentence.endswith("with no cooling at all.")


def test_progress_only_rises_and_may_cancel():
    seen = []
    optimise(built(7, "Heavy Motor", turns=4), Goal(effort=QUICK), seen.append)
    assert seen == sorted(seen)
    assert 0 <= seen[0] < seen[-1] <= 1

    def cancel(_: float) -> None:
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        optimise(walker(), progress=cancel)


@pytest.mark.parametrize(
    ("goal", "message"),
    [
        (Goal(scenarios=("Skirmsh",)), "Skirmish"),
        (Goal(locked=("tnk",)), "tank"),
        (Goal(only=("Heatpipe",)), "Heatpipes"),
        (Goal(tech="alien"), "not one of"),
        (Goal(step=0), "from 0.01"),
        (Goal(effort=float("nan")), "from 0.1"),
        (Goal(seed=-1), "negative"),
    ],
)
def test_a_goal_that_cannot_be_used_is_refused(goal, message):
    with pytest.raises(DesignError, match=message):
        optimise(walker(), goal)
