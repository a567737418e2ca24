"""Table mode, played with the mouse and the keys."""

import pytest
from PySide6.QtWidgets import QApplication

from mechlab import load, simulate
from mechlab.model import edits
from mechlab.ui.mech_view import MechView
from tests.ui.answering import answering, choose
from tests.ui.hands import click, click_cell, drag, pick, pick_from_menu, press, type_into


@pytest.fixture
def table(window):
    press(window, "Ctrl+4")
    return window.workspaces.currentWidget()


def enter(table, way):
    QApplication.processEvents()
    click(table.lobby.buttons[way])
    QApplication.processEvents()
    return table.fight


@pytest.fixture
def fight(table):
    return enter(table, "Start a fight")


def toggle(fight, label):
    click(next(button for lane, button in fight.entry.toggles.items() if lane.label == label))


def enemy(fight, do, **typed):
    fields, add = fight.entry.forms[do]
    for name, text in typed.items():
        (pick if name == "sector" else type_into)(fields.fields[name].widget, text)
    click(add)


def switch(fight, name):
    parts = fight.systems.parts
    parts.setCurrentRow(next(row for row in range(parts.count()) if parts.item(row).text().startswith(name)))
    press(parts, "Space")


def figures(readouts):
    return {one.name: one.figure for one in readouts}


def alarms(fight):
    return [(alarm.ringing, alarm.coming) for alarm in fight.readouts.alarms]


def test_the_forecast_comes_before_the_commit(fight):
    enemy(fight, "strike", atk="10")
    assert (figures(fight.readouts.now)["Core"], figures(fight.readouts.after)["Core"]) == ("1,420 K", "2,420 K")
    assert alarms(fight) == [(False, True), (False, False)]
    assert any("radiation" in event.text and event.turn == 2 for event in fight.open_turn.forecast.events)
    click(fight.commit_button)
    assert (fight.title.text(), figures(fight.readouts.now)["Core"]) == ("Turn 2", "2,420 K")
    assert alarms(fight)[0] == (True, True)


def test_ten_turns_with_hits_and_a_scram_are_saved_and_resumed(window, fight, tmp_path):
    for turn in range(1, 11):
        if turn <= 3:
            toggle(fight, "Heavy Laser")
            enemy(fight, "hit", sector="Legs", damage="2")
            enemy(fight, "strike", atk="4")
        if turn == 4:
            toggle(fight, "SCRAM")
        if turn == 5:
            assert alarms(fight)[1] == (True, True)
        if turn == 7:
            switch(fight, "Fusion Plant")
        press(window, "Ctrl+Return")
    standing, path = fight.readouts.now, tmp_path / "fight.mech.json"
    assert "SCRAM spent" in standing[0].note
    assert alarms(fight)[1] == (False, False)
    choose(window, "Save", path)
    choose(window, "Close Design")
    press(window, "Ctrl+1")
    choose(window, "Open", path)
    assert window.workspaces.current_name == "Table"
    assert (fight.title.text(), fight.readouts.now) == ("Turn 11", standing)
    assert [one.name for one in load(path).scenarios] == ["Skirmish", "Alpha strike", "March", "Fight"]


def test_committed_turns_keep_their_routing(fight):
    for label in ("Heavy Laser", "Pulse Laser"):
        toggle(fight, label)
    forecast = fight.document.timeline
    click(fight.commit_button)
    rerouted = simulate(fight.design, fight.document.scenario.replace(pull_order=["gun"], push_order=["block"]))
    assert rerouted.heat[0] == pytest.approx(forecast.heat[0])


def test_take_back_reopens_the_turn_with_what_was_entered(window, fight):
    toggle(fight, "Pulse Laser")
    entered = fight.document.scenario.orders
    click(fight.commit_button)
    click(fight.back_button)
    assert (fight.title.text(), fight.document.scenario.orders) == ("Turn 1", entered)
    assert not fight.back_button.isEnabled()


def test_a_weapon_steps_down_through_its_shots(fight):
    shots = []
    for _ in range(3):
        toggle(fight, "Pulse Laser")
        shots.append([order.shots for order in fight.document.scenario.orders])
    assert shots == [[2], [1], []]


def test_a_pump_trip_lasts_until_it_is_cleared(fight):
    toggle(fight, "Feedwater Pump Trip")
    click(fight.commit_button)
    click(fight.commit_button)
    toggle(fight, "Feedwater Pump Trip")
    assert fight.document.timeline.kelvin[:4, 0].tolist() == [1520, 1620, 1620, 1620]


def test_a_refused_order_says_why_and_can_be_removed(fight):
    toggle(fight, "SCRAM")
    assert fight.open_turn.orders.texts() == [("SCRAM order — refused: the core is not in the overheat band",)]
    click_cell(fight.open_turn.orders, 0)
    press(fight.open_turn.orders, "Del")
    assert fight.document.scenario.orders == ()


def test_the_game_master_overrides_a_condition_cargo_and_a_station(fight):
    def overriding(title, **chosen):
        def fill(form):
            for name, text in chosen.items():
                (type_into if name == "amount" else pick)(form.own.fields[name].widget, text)
            click(form.ok_button)

        with answering(fill):
            pick_from_menu(fight.entry.menus["game master"], title)

    overriding("Set condition…", part="Machine Gun", condition="destroyed")
    overriding("Set cargo…", cargo="ammo", amount="7")
    overriding("Set station…", crew="engineer", part="None")
    timeline = fight.document.timeline
    assert timeline.condition[0, timeline.part_ids.index("gun")] == 3
    assert figures(fight.readouts.after)["Ammunition"] == "7"
    assert timeline.kelvin[0, 0] > 1420


def test_a_plan_is_played_on_a_copy(table):
    before = table.design.scenario("Skirmish")
    fight = enter(table, "Play Skirmish at the table")
    assert fight.open_turn.orders.texts() == [("Fire Heavy Laser",)]
    click(fight.commit_button)
    assert table.design.scenario("Skirmish") == before


def test_the_end_of_a_fight_starts_the_next(table, fight):
    enemy(fight, "hit", sector="Legs", damage="11")
    enemy(fight, "strike", atk="20")
    click(fight.commit_button)
    standing = fight.readouts.now
    click(fight.end_button)
    enter(table, "Fight on from the end of Fight")
    assert fight.title.text() == "Turn 1"
    assert (fight.readouts.now[0], figures(fight.readouts.now)["Stress"]) == (standing[0], "11")


def test_an_explosion_ends_the_fight_until_it_is_taken_back(fight):
    for _ in range(2):
        enemy(fight, "strike", atk="30")
        click(fight.commit_button)
    assert (fight.title.text(), fight.commit_button.isEnabled()) == ("The fight is over", False)
    click(fight.back_button)
    assert fight.commit_button.isEnabled()


def test_a_click_on_the_diagram_aims_the_hit(fight):
    mech = fight.findChild(MechView)
    drag(mech, mech.cards["Left Arm"].box.center().toPoint())
    enemy(fight, "hit")
    assert [order.sector for order in fight.document.scenario.orders] == ["Left Arm"]


def test_a_change_to_the_mech_never_rewrites_the_turns_played(window, fight):
    toggle(fight, "Heavy Laser")
    click(fight.commit_button)
    document = fight.document
    assert document.edit("Rename", lambda design: edits.rename(design, "part", "loop", "main loop"))
    before = document.design
    assert not document.edit("Remove", lambda design: edits.remove(design, "part", ["main loop"]))
    assert document.design == before
    click(window.notices.offer_button)
    copy = window.session.document.design
    assert (len(copy.parts), [one.name for one in copy.scenarios]) == (23, ["Skirmish", "Alpha strike", "March"])
