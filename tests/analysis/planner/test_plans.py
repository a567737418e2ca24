"""What a plan may change, what it must keep, and what it says."""

from random import Random

import numpy as np
import pytest

from mechlab import DesignError, dumps, load, loads, simulate
from mechlab.analysis.planner import GOALS, Brief, binds, find_plan, plan_sentence, search, turn_orders
from mechlab.analysis.planner.score import score
from mechlab.analysis.replay import with_routing_kept
from mechlab.files.design_json import from_data
from mechlab.files.examples import example_names, load_example
from mechlab.model import edits
from mechlab.model.orders import ROUTING_ORDERS
from tests.files.samples import WALKER
from tests.random_designs import random_design

FIRE = {"turn": 1, "until": "end", "do": "fire", "part": "gun"}
TYPES = [
    {"name": "Cell", "kind": "energy", "tech": "low", "output": 500},
    {"name": "Hot Cell", "kind": "energy", "tech": "low", "output": 500, "heat": 20},
]


@pytest.fixture(autouse=True)
def short_search(monkeypatch):
    monkeypatch.setattr(search, "WORK", search.WORK // 9)


def mech(*orders, turns=8, cargo=None, loadouts=None, **changes):
    """A Heavy Laser, which makes 20 heat, with a vent that sheds 10. Each part has a sector of its own."""
    parts = {"cell": "Cell", "gun": "Heavy Laser", "pipes": "Heatpipes", "vent": "Radiator Vent", **changes}
    parts = {part: name for part, name in parts.items() if name}
    return from_data(
        {
            "format": "mechlab/1",
            "name": "Test",
            "sectors": [{"name": part} for part in parts],
            "catalog": TYPES,
            "parts": [{"id": part, "type": name, "sector": part} for part, name in parts.items()],
            "cargo": cargo or {},
            "loadouts": loadouts or {},
            "scenarios": [{"name": "Fight", "turns": turns, "orders": orders}],
        }
    )


def damage(plan):
    return plan.timeline.damage_dealt.sum()


def test_by_default_only_fire_and_routing_orders_change():
    plan = find_plan(load(WALKER), "Skirmish")
    own, found = (
        [order for order in one.scenario.orders if order.do not in ("fire", *ROUTING_ORDERS)]
        for one in (plan.own, plan.timeline)
    )
    assert own == found != []
    assert (plan.met, plan.improved, plan.timeline.outcome) == (True, True, "unharmed")
    assert damage(plan) > 2.5 * plan.own.damage_dealt.sum()
    assert not [result for results in plan.timeline.results.values() for result in results if result.refusal]


def test_a_plan_leaves_nothing_to_automatic_routing(monkeypatch):
    plan = find_plan(design := mech())
    for phase in ("pull", "push"):
        monkeypatch.delattr(f"mechlab.engine.routing.{phase}")
    assert np.array_equal(simulate(design, plan.scenario).heat, plan.timeline.heat)


def test_a_seed_gives_the_same_plan():
    first, again = (find_plan(load(WALKER), brief=Brief(seed=7)).scenario for _ in range(2))
    assert first == again


@pytest.mark.parametrize("name", example_names())
def test_each_example_gets_a_plan_that_is_no_worse(name):
    plan = find_plan(load_example(name))
    assert plan.score >= score(plan.brief, plan.own)
    assert plan.met or binds(plan)


@pytest.mark.parametrize("seed", range(24))
def test_any_plan_survives_saving_and_is_no_worse_than_the_players(seed):
    dice = Random(seed)
    design = random_design(seed, dice.choice((0, 3, 14, 24)), dice.choice((1, 6)), wild=seed % 3 > 0)
    brief = Brief(dice.choice(list(GOALS)), dice.choice(((), "all")), dice.random() < 0.3, dice.random() < 0.2)
    plan = find_plan(design, brief=brief)
    reopened = loads(dumps(edits.with_scenario(design, plan.scenario)))
    assert score(brief, simulate(reopened)) == plan.score >= score(brief, plan.own)
    assert plan.met or binds(plan)


def test_a_plan_that_cannot_be_beaten_is_kept():
    plan = find_plan(mech(FIRE, gun="Light Laser"))
    assert (plan.met, plan.improved, damage(plan)) == (True, False, 48)
    assert plan_sentence(plan).startswith("Nothing found beats your own plan, which deals 48 damage")


def test_room_is_left_in_a_sector_that_is_about_to_be_hit():
    plan = find_plan(mech(FIRE, {"turn": 5, "do": "hit", "sector": "gun", "damage": 9}))
    assert plan.own.outcome == "harmed"
    assert plan.timeline.outcome == "unharmed"
    assert plan.timeline.sector_residual[3, plan.timeline.sector_names.index("gun")] < 1 < damage(plan)


def test_scarce_ammunition_goes_to_the_gun_that_makes_most_of_it():
    plan = find_plan(mech(gun="Anti-Armor Missile", other="Gauss Cannon", cargo={"ammo": 10}, turns=10))
    assert damage(plan) == 10 * 14


def test_committed_turns_stay_as_they_were_played():
    design = mech({**FIRE, "every": 3})
    scenario = with_routing_kept(simulate(design), 1, 3).replace(committed=3)
    plan = find_plan(design, scenario)
    assert plan.improved
    assert np.array_equal(plan.timeline.heat[:3], plan.own.heat[:3])
    assert (plan.branch().committed, plan.branch().forked_at, plan.branch().parent) == (3, 4, "Fight")


@pytest.mark.parametrize(
    ("freedom", "changes"),
    [
        ("wings", {"extra": "Radiator Wings", "turns": 16}),
        ("consumables", {"extra": "Blowoff Valve", "cargo": {"water": 45}}),
        ("loadouts", {"extra": "Radiator Wings", "turns": 16, "loadouts": {"Open": ["cell", "gun", "vent", "extra"]}}),
        ("overdrive", {"extra": "Overdrive", "sink": "Water Reservoir", "turns": 7}),
    ],
)
def test_a_freedom_is_used_only_when_allowed(freedom, changes):
    design = mech(**changes)
    bound, free = find_plan(design), find_plan(design, brief=Brief(allow=freedom))
    assert not bound.timeline.working[:, bound.timeline.part_ids.index("extra")].any()
    assert free.timeline.outcome == "unharmed"
    assert damage(free) > damage(bound)


def test_a_vent_that_the_player_switched_off_can_be_switched_on():
    design = mech({"turn": 1, "do": "off", "part": "vent"})
    assert damage(find_plan(design, brief=Brief(allow="vents"))) == damage(find_plan(mech()))
    assert damage(find_plan(design)) < damage(find_plan(mech()))


def test_accepting_damaged_parts_buys_shots_but_disables_nothing():
    plan = find_plan(mech(), brief=Brief(accept_damaged=True))
    assert (plan.met, plan.timeline.condition.max(), plan.timeline.unstable.any()) == (True, 1, False)
    assert damage(plan) > damage(find_plan(mech()))


def test_survival_holds_some_of_the_players_shots_and_adds_none():
    plan = find_plan(mech({**FIRE, "until": 6}, turns=12), brief=Brief("survival"))
    assert (plan.own.outcome, plan.timeline.outcome) == ("harmed", "unharmed")
    assert plan.timeline.damage_dealt[:6].tolist().count(12) == 3
    assert not plan.timeline.damage_dealt[6:].any()


def test_lowest_signature_hides_the_same_shots_in_a_fractal_heatsink():
    design = mech({**FIRE, "every": 2}, sink="Fractal Heatsink")
    plan = find_plan(design, brief=Brief("signature", "vents", keep_shots=True))
    assert (plan.timeline.outcome, damage(plan)) == ("unharmed", 48)
    assert plan.timeline.dissipated.sum() == 0 < plan.own.dissipated.sum()


def test_house_rules_hold():
    design = load(WALKER)
    hotter = design.replace(rules=design.rules.replace(base_load=400))
    assert not find_plan(hotter).met
    assert "Core cooling binds" in binds(find_plan(hotter))[0]


@pytest.mark.parametrize(
    ("design", "said"),
    [
        (mech({"turn": 3, "do": "hit", "sector": "gun", "damage": 11}), "Damage binds: gun"),
        (mech(cell="Hot Cell", pipes=None, vent="Heat Exchanger"), "Total Flux binds"),
        (mech(cell="Hot Cell"), "Sinks and vents bind"),
        (mech(gun=None), "no weapon"),
        (mech(cell=None), "No weapon works"),
        (mech(gun="Autocannon"), "lacks ammunition"),
    ],
)
def test_what_binds_is_named(design, said):
    plan = find_plan(design)
    assert said in binds(plan)[0]
    assert plan_sentence(plan).startswith("No plan was found") == (plan.timeline.outcome == "harmed")


def test_a_turn_is_told_without_its_routing():
    design = mech({**FIRE, "shots": 2, "until": 1}, {"turn": 1, "do": "on", "part": "vent"}, gun="Pulse Laser")
    timeline = simulate(design)
    assert turn_orders(timeline, 1) == "Switch on Radiator Vent; Fire Pulse Laser ×2"
    assert turn_orders(timeline, 2) == "Hold fire"


def test_progress_rises_to_the_end_and_can_cancel():
    seen = []
    find_plan(mech(), progress=seen.append)
    assert seen == sorted(seen)
    assert seen[-1] == pytest.approx(1)

    def cancel(done):
        if done > 0.3:
            raise InterruptedError

    with pytest.raises(InterruptedError):
        find_plan(mech(), progress=cancel)


def test_what_cannot_be_planned_is_refused():
    with pytest.raises(DesignError, match="over the planner's limit of 25,000"):
        find_plan(mech(turns=25_001))
    with pytest.raises(DesignError, match="no turn left"):
        find_plan(design := mech(), design.scenario().replace(committed=8))
    with pytest.raises(DesignError, match='did you mean "wings"'):
        Brief(allow="wing")
