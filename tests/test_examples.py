"""The example mechs are legal, and each does what its notes say."""

from functools import cache

import numpy as np
import pytest

import mechlab
from mechlab.analysis.checks import is_legal
from mechlab.files.catalog import builtin_catalog
from mechlab.files.examples import example_names, load_example
from mechlab.model.parts import Part

NAMES = example_names()


@cache
def example(name):
    return next(design for design in map(load_example, NAMES) if design.name == name)


def play(name, scenario):
    return mechlab.simulate(example(name), scenario)


def summaries(timeline, severity="harm"):
    return [event.summary for event in timeline.events if event.severity == severity]


def fitted_with(design, type_name, sector, amount=1):
    catalog = {one.name: one for one in (*design.catalog, builtin_catalog()[type_name])}
    parts = [*design.parts, Part(id="extra", type=type_name, sector=sector, amount=amount)]
    loadouts = {name: (*listed, "extra") for name, listed in design.loadouts.items()}
    return design.replace(catalog=list(catalog.values()), parts=parts, loadouts=loadouts)


def with_orders(name, scenario, change):
    chosen = example(name).scenario(scenario)
    return mechlab.simulate(example(name), chosen.replace(orders=list(filter(None, map(change, chosen.orders)))))


@pytest.mark.parametrize("name", NAMES)
def test_an_example_is_legal_and_explains_itself(name):
    design = load_example(name)
    assert is_legal(design)
    assert all(one.notes for one in (design, *design.scenarios))
    assert all(is_legal(one.duel.rival) for one in design.scenarios if one.duel)


def test_between_them_the_examples_work_every_special_part():
    worked = []
    for design in map(load_example, NAMES):
        for scenario in design.scenarios:
            timeline = mechlab.simulate(design, scenario)
            worked += [timeline.rig.types[row] for row in np.flatnonzero(timeline.working.any(0))]
    special = {one.name for one in builtin_catalog().values() if one.starts_off or one.kind == "plant"}
    assert special <= {one.name for one in worked}
    for figure in ("core", "runaway", "hazard_pay", "computer", "rapid_fire", "ammo_kg", "armor", "shutoff", "boot"):
        assert any(getattr(one, figure) for one in worked), figure


def test_ember_moves_all_three_plots_and_one_more_vent_cures_it():
    timeline = play("Ember", "Hold the ridge")
    assert set(timeline.band[:, 0].tolist()) == {0, 1, 2}
    assert timeline.pool.any()
    assert summaries(timeline) == ["Pulse Laser damaged"]
    cured = fitted_with(example("Ember"), "Radiator Vent", "Front")
    assert is_legal(cured)
    assert mechlab.simulate(cured).outcome == "unharmed"


def test_ember_trades_a_little_damage_for_safety_with_a_standing_order():
    careful, reckless = play("Ember", "Trigger discipline"), play("Ember", "Hold the ridge")
    assert careful.outcome == "unharmed"
    assert 0.85 < careful.damage_dealt.sum() / reckless.damage_dealt.sum() < 1


def test_embers_ambush_is_a_gamble_that_rear_plating_improves():
    def odds(design):
        return (mechlab.simulate_batch(design, "Ambush", mechlab.Variation(500, seed=1)).first_harm > 0).mean()

    assert odds(fitted_with(example("Ember"), "Metal Plating", "Rear")) + 0.1 < odds(example("Ember")) < 0.95


def test_wisp_settles_into_a_steady_state():
    timeline = play("Wisp", "Patrol")
    assert timeline.outcome == "unharmed"
    assert timeline.stored.max() > 0
    assert timeline.dissipated[-3:] == pytest.approx(timeline.generated[-3:])


def test_wisp_goes_dark_on_stored_energy():
    timeline = play("Wisp", "Silent running")
    assert timeline.outcome == "unharmed"
    assert timeline.speed.all()
    assert timeline.dissipated[4:14].max() < timeline.dissipated[:4].min() < timeline.dissipated[14]


def test_sunlance_cooks_its_shield_for_want_of_flux_not_vents():
    timeline = play("Sunlance", "Alpha strike")
    assert "Ghost Wrap disabled" in summaries(timeline)
    assert not timeline.pool.any()
    sector = example("Sunlance").sectors[-1].name
    assert mechlab.simulate(fitted_with(example("Sunlance"), "Heatpipes", sector)).outcome == "unharmed"


def test_sunlance_gets_through_on_its_reserves_and_its_wings_bare_the_rear():
    timeline = play("Sunlance", "Open the taps")
    assert timeline.outcome == "unharmed"
    assert timeline.damage_dealt.sum() == play("Sunlance", "Alpha strike").damage_dealt.sum()
    assert [event.detail for event in timeline.events if event.rule == "S3"] == ["2 gets through", "4 gets through"]


def test_kettle_chokes_and_scrams_unless_it_lets_off_steam():
    assert {"Mech unstable", "Mini-Fission SCRAMs"} <= set(summaries(play("Kettle", "Choke")))
    steaming = play("Kettle", "Let off steam")
    assert steaming.outcome == "unharmed"
    assert steaming.steam_screen.any()
    assert mechlab.simulate(example("Kettle"), steaming.scenario.replace(turns=60)).unstable.any()


def test_bastion_rides_out_the_raid():
    timeline = play("Bastion", "Under raid")
    assert timeline.outcome == "unharmed"
    assert {"REACTOR OVERHEAT in Mini-Thorium", "operator takes radiation"} <= set(summaries(timeline, "warning"))
    assert timeline.power_orders[[0, 5, -1]].tolist() == [1, 0, 1]


def test_bastions_runaway_outruns_the_pipes_if_the_dump_comes_late():
    timeline = play("Bastion", "Runaway")
    assert summaries(timeline)[0] == "Mini-Thorium destroyed"
    assert not timeline.residual.any()
    assert with_orders(
        "Bastion", "Runaway", lambda one: one.replace(turn=18) if one.do == "core_dump" else one
    ).residual.any()


def test_bastion_wins_its_duel_by_cooling_better():
    def result(*dropped):
        timeline = with_orders("Bastion", "Duel", lambda one: None if one.do in dropped else one)
        return timeline.winner, timeline.outcome

    assert result() == ("own", "unharmed")
    assert result("valve") == ("own", "harmed")
    assert result("valve", "exhaust") == ("rival", "exploded")


def test_berserker_burns_its_banked_heat_in_overdrive():
    timeline = play("Berserker", "Overdrive run")
    assert summaries(timeline) == ["Overdrive ends and the mech shuts down", "Overdrive disabled"]
    assert timeline.speed[timeline.overdrive] == pytest.approx(2 * timeline.speed[0])
    assert timeline.damage_dealt[timeline.overdrive].min() > timeline.damage_dealt[0]
