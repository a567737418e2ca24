from PySide6.QtCore import QPoint
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QApplication, QLabel

from mechlab.model import edits
from tests.model.builds import STABLE, built
from tests.ui.designer.player import click, fill, pick, press, write


def test_a_check_leads_to_its_culprit(player):
    space = player.space
    player.follow("Travel: Total Flux")
    assert (player.document.loadout, space.tabs.currentWidget()) == ("Travel", space.loadouts)
    player.follow("If the reactors stop")
    assert (player.document.selection.parts, space.tabs.currentWidget()) == (("reactor",), space.inspector)
    player.follow("Weighs")
    assert space.tabs.currentWidget() is space.particulars


def test_an_illegal_mech_is_edited_and_cured_from_the_keyboard(player):
    pick(player.tab(player.space.particulars).seal, "None")
    player.wait()
    assert player.space.checks.summary.text().startswith("Not legal")
    press("Alt+K", "Tab", "Tab", "Return")
    assert player.design.seal == "high"


def test_a_remedy_says_what_it_fitted_until_it_is_undone(player):
    player.follow("Add Heatpipes")
    assert player.notice == "Add Heatpipes: +0.9 Heatpipes. The mech now weighs 39.4 t."
    press("Ctrl+Z")
    assert "Heatpipes" not in player.notice


def test_fix_all_says_when_nothing_fits(player):
    player.open(built("Heavy Motor", ("Metal Plating", 38)))
    player.wait()
    click(player.space.checks.fix_button)
    player.wait()
    assert "No remedy fits" in player.notice
    assert not player.document.unsaved


def test_power_order_moves_the_brackets_and_the_unpowered_marks(player):
    player.open(built("Heavy Motor", "Railgun", "Light Laser"))
    panel = player.tab(player.space.loadouts)

    def marked():
        player.wait()
        return panel.delegate.brackets, [part for part, (note, _) in panel.delegate.notes.items() if "no power" in note]

    def line(index):
        return panel.parts.visualItemRect(panel.parts.item(index))

    assert marked() == ({"railgun": 60}, ["light-laser"])
    click(panel.parts.viewport(), line(2).center())
    press("Ctrl+Up")
    assert marked() == ({"light-laser": 60}, ["railgun"])
    click(panel.parts.viewport(), QPoint(9, line(1).center().y()))
    assert player.design.loadouts["Combat"] == ("heavy-motor", "railgun")
    assert marked() == ({"railgun": 60}, [])


def test_each_loadout_shows_its_outlook_and_can_be_renamed(player):
    panel = player.tab(player.space.loadouts)
    assert panel.power.text() == "Draws 254.1 of 270. Top speed 51.7 km/h."
    assert panel.idle.text() == "Idle: heat in 63, out 63. Steady from turn 1: 0 stored, pool 0, core 1,420 K."
    assert "damaged on turn 3" in panel.firing.text()
    pick(panel.names, "Travel")
    player.wait()
    assert "Steady" in panel.firing.text()
    with player.naming("Cruise"):
        click(panel.rename_button)
    assert player.design.scenario("March").loadout == player.document.loadout == "Cruise"
    with player.naming("Spare"):
        click(panel.add_button)
    assert player.design.loadouts["Spare"] == player.design.loadouts["Cruise"]
    click(panel.remove_button)
    assert list(player.design.loadouts) == ["Combat", "Cruise"]


def test_pumps_and_operators_choose_their_reactor(player):
    player.open(built(*STABLE, "CF Reactor"))
    player.select("coolant-pumps")
    pick(player.space.inspector.part.serves, "CF Reactor")
    assert player.document.figures.standing_cool == {"fusion-plant": (150, 50), "cf-reactor": (150, 100)}
    crew = player.tab(player.space.crew)
    click(crew.add_button)
    assert player.document.figures.standing_cool["fusion-plant"] == (150, 100)
    click(crew.hazmat)
    pick(crew.serves, "CF Reactor")
    assert (player.design.crew[2].hazmat, player.design.crew[2].reactor) == (True, "cf-reactor")
    click(crew.remove_button)
    assert [member.id for member in player.design.crew] == ["pilot", "operator"]


def test_cargo_size_and_notes(player):
    panel = player.tab(player.space.particulars)
    panel.seal.setFocus()
    press("Tab", "Tab", "Tab")
    write("500")
    press("Tab")
    pick(panel.chassis_size, "Size 8: up to 70 t")
    assert (player.design.tons(), len(player.design.sectors)) == (39, 8)
    before = player.design
    panel.notes.setFocus()
    write("Fast. ")
    assert player.design.notes == f"Fast. {before.notes}"
    press("Ctrl+Z")
    assert (player.design, panel.notes.toPlainText()) == (before, before.notes)


def test_house_rules_show_defaults_and_sources_and_change_the_game(player):
    def raise_base_load(dialog):
        texts = [label.text() for label in dialog.findChildren(QLabel)]
        assert texts[texts.index("Base Load (K)") :][1:3] == ["150", "core text, C2"]
        assert texts[texts.index("Full share") :][1:3] == ["0.9", "MechLab ruling, I1"]
        fill(dialog.fields.widgets["base_load"], "200")

    with player.dialog(raise_base_load):
        player.window.commands["House Rules"].trigger()
    assert player.document.timeline.kelvin[0, 0] == 1470
    with player.dialog(lambda dialog: (click(dialog.defaults_button), click(dialog.ok_button))):
        player.window.commands["House Rules"].trigger()
    assert player.design.rules.base_load == 150


def test_long_notes_wrap_and_many_designs_leave_the_toolbar_whole(player):
    words = " ".join(f"word{number}" for number in range(35))
    for _ in range(8):
        design = built().replace(name="A mech with a long name")
        player.open(edits.change(design, "scenario", ["Sustained fire"], notes=words))
    player.wait()
    first, second = player.window.notices.message.lines()
    assert f"{first} {second}" == words
    assert player.window.transport.isVisible()
    assert player.window.minimumSizeHint().width() <= 1366 / 1.5
    assert player.window.minimumSizeHint().height() <= 768 / 1.5


def test_alt_with_its_underlined_letter_opens_each_tab(player):
    tabs = player.space.tabs
    for index in reversed(range(tabs.count())):
        press(QKeySequence.mnemonic(tabs.tabText(index)).toString())
        assert (tabs.currentIndex(), QApplication.activePopupWidget()) == (index, None)
