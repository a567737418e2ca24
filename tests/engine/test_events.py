"""Every notable thing leaves an event in plain words."""

import pytest

import mechlab
from mechlab.engine.events import every_event
from mechlab.engine.wording import full_order_text, number
from tests.engine.mechs import CORE, always, order, refusals, run, texts

FIRE = always("fire", part="gun")


def test_a_quiet_run_has_nothing_to_tell():
    timeline = run({"reactor": CORE, "pumps": {"core_cool": 150}, "gun": {"damage": 1}}, [FIRE])
    assert texts(timeline) == []
    assert mechlab.verdict(timeline) == "Unharmed for 5 turns"


def test_a_harmed_part_is_told_with_its_sector_and_threshold():
    timeline = run(
        {"pulse laser": {"tech": "mid", "sector": "Left Arm"}}, [order(4, "hit", sector="Left Arm", damage=20)]
    )
    assert texts(timeline) == [
        "Turn 4: Hit on Left Arm for 20, 20 gets through",
        "Turn 4: Pulse Laser disabled, Left Arm stress 20 of 18",
    ]
    assert timeline.events[1][2:4] == ("S2", "harm")
    assert (timeline.events[1].part, timeline.events[1].sector) == ("pulse laser", "Left Arm")
    assert mechlab.verdict(timeline) == "Pulse Laser disabled on turn 4"


def test_a_core_left_alone_raises_both_alarms():
    assert texts(run({"reactor": CORE}, turns=13, crew=[{"id": "Ada"}])) == [
        "Turn 7: REACTOR OVERHEAT in Reactor, 2,470 K",
        "Turn 7: Ada takes radiation, 1 so far; 4 more times up to turn 11",
        "Turn 12: Reactor SCRAMs, REACTOR SHUTDOWN at meltdown, from 3,220 K",
        "Turn 13: Reactor stops working",
    ]


def test_base_load_that_the_pumps_take_back_raises_no_alarm():
    start = {"start": {"kelvin": {"reactor": 2390}}}
    assert texts(run({"reactor": CORE, "pumps": {"core_cool": 150}}, scenario=start)) == []


def test_a_dip_out_of_overheat_within_a_turn_is_told():
    orders = [order(1, "strike", atk=2)]
    timeline = run({"reactor": CORE, "pumps": {"core_cool": 350}}, orders, 1, {"start": {"kelvin": {"reactor": 2500}}})
    assert [event.summary for event in timeline.events] == [
        "Reactor core is nominal",
        "Strike of 2 ATK",
        "REACTOR OVERHEAT in Reactor",
    ]


def test_a_choked_pool_is_told_in_the_order_of_its_causes():
    timeline = run({"reactor": {**CORE, "heat": 10}, "pipe": {"flux": 18}}, turns=3)
    assert [(event.turn, event.rule) for event in timeline.events] == [
        *((2, "T5"), (2, "I1"), (2, "L1")),
        *((3, "S2"), (3, "S2"), (3, "I2"), (3, "L2")),
    ]


@pytest.mark.parametrize(
    ("gun", "orders", "why"),
    [
        ({"starts_off": True}, [], "it is switched off"),
        ({"energy": 1}, [], "it has no power"),
        ({"boot": 9, "starts_off": True}, [order(1, "on", part="gun")], "it is still booting"),
        ({}, [order(1, "hit", sector="Body", damage=25)], "it is disabled"),
        ({}, [order(1, "hit", sector="Body", damage=50)], "it is destroyed"),
        ({"hazard_pay": True}, [], "it works only in Overheat"),
        ({"ammo_kg": 1}, [], "there is not enough ammunition"),
        ({}, [FIRE], "it has only 1 shot a turn"),
    ],
)
def test_a_refusal_says_why(gun, orders, why):
    assert refusals(run({"gun": {"damage": 1, **gun}}, [*orders, FIRE], turns=1)) == [(1, why)]


def test_only_the_shots_past_the_limit_are_refused():
    timeline = run({"gun": {"damage": 1, "rapid_fire": True}}, [order(1, "fire", part="gun", shots=3)])
    assert texts(timeline) == ["Turn 1: Fire Gun ×3 partly refused, it has only 2 shots a turn"]
    assert timeline.damage_dealt[0] == 2


@pytest.mark.parametrize(
    "orders",
    [
        [FIRE],
        [{**FIRE, "every": 7}],
        [{**FIRE, "chance": 0.1}],
        [{**FIRE, "when": {"measure": "stress", "at_least": 1}}],
        [order(turn, "fire", part="gun") for turn in range(1, 200, 3)],
    ],
    ids=["always", "seldom", "by chance", "standing", "painted"],
)
def test_an_order_that_is_refused_over_and_over_is_told_once(orders):
    surges = always("surge", sector="Body", amount=1, every=20)
    timeline = run({"gun": {"damage": 1, "starts_off": True}}, [*orders, surges], turns=200)
    (told,) = (event for event in timeline.events if event.rule == "P6")
    turns = [turn for turn, _ in refusals(timeline)]
    assert told.detail == f"it is switched off; {len(turns) - 1} more times up to turn {turns[-1]}"
    assert [event.turn for event in every_event(timeline) if event.rule == "P6"] == turns


def test_a_new_reason_is_told_anew():
    timeline = run({"gun": {"ammo_kg": 1}}, [FIRE, order(4, "off", part="gun")])
    assert [event.text for event in timeline.events if event.rule == "P6"] == [
        "Turn 1: Fire Gun refused, there is not enough ammunition; 2 more times up to turn 3",
        "Turn 4: Fire Gun refused, it is switched off; again on turn 5",
    ]


def test_a_consumable_tells_its_boot_its_steam_and_its_end():
    parts = {"motor": {"output": 50, "heat": 15}, "dump": "Coolant Dump"}
    told = texts(run(parts, [order(1, "on", part="dump")], turns=3, cargo={"coolant": 25}, rules={"full_share": 2}))
    assert "Turn 1: Dump starts to boot, which takes 1 turn" in told
    assert "Turn 2: Steam screen raised" in told
    assert "Turn 3: Dump has too little coolant and does not cool" in told


def test_an_order_in_full():
    when = {"measure": "kelvin", "at_least": 2000}
    standing = mechlab.Order.of(turn=3, until="end", every=2, do="valve", part="v", when=when, chance=0.5)
    assert full_order_text(standing, {"v": "Relief Valve"}) == (
        "Cycle Relief Valve, from turn 3, every 2, while the core is at least 2,000 K, 50% chance"
    )


@pytest.mark.parametrize(("value", "text"), [(20, "20"), (1234.56, "1,234.6"), (0.004, "0.004"), (-1e-12, "0")])
def test_figures_read_as_a_player_would_write_them(value, text):
    assert number(value) == text
