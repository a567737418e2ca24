from PySide6.QtCore import QPoint
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtWidgets import QApplication

from mechlab.model import chassis
from tests.model.builds import built
from tests.ui.designer.player import SHIFT, click, fill, press, write


def test_several_parts_are_dragged_together(player):
    player.select("eyes", "computer")
    player.drag(player.part("eyes"), player.sector("Left Arm"))
    assert {player.design.part(part).sector for part in ("eyes", "computer")} == {"Left Arm"}
    assert player.document.history.count() == 1
    player.select("reactor")
    click(player.editor, player.part("hall"), SHIFT)
    assert player.document.selection.parts == ("reactor", "pumps", "hall")


def test_sectors_are_moved_and_linked_by_dragging(player):
    player.drag(player.sector("Head"), QPoint(player.sector("Head").x(), player.sector("Rear").y()))
    assert next(one.position for one in player.design.sectors if one.name == "Head") == (2, 2)
    for linked in (True, False):
        player.drag(player.editor.link_handle(player.editor.cards["Head"]).center().toPoint(), player.sector("Rear"))
        assert ("Rear" in chassis.neighbours(player.design)["Head"]) == linked


def test_sectors_are_added_renamed_and_removed(player):
    click(player.editor, player.sector("Front"))
    with player.naming("Nose"):
        press("F2")
    assert [order.sector for order in player.document.scenario.orders if order.do == "hit"] == ["Nose"]
    press("Ctrl+Shift+N")
    assert (player.design.size, chassis.neighbours(player.design)["Sector 8"]) == (8, ["Nose"])
    press("Del")
    assert (player.design.size, list(player.editor.cards)) == (7, [one.name for one in player.design.sectors])


def test_the_keyboard_selects_changes_and_moves_parts(player):
    player.open(built("Heatpipes", "Refractory Block"))
    press("Ctrl+F", "Escape", "Down", "Right", "Right", "Right", "Down")
    assert player.document.selection == (("heatpipes",), "Core")
    press("+", "+", "+", "-")
    assert (player.design.part("heatpipes").amount, player.document.history.count()) == (1.2, 1)
    press("Return")
    write("2.5")
    press("Return", "Escape", "Ctrl+Right")
    assert (player.design.part("heatpipes").amount, player.design.part("heatpipes").sector) == (2.5, "Right Arm")
    press("Ctrl+D", "Shift+Up", "Del")
    assert [part.id for part in player.design.parts] == ["refractory-block"]


def test_the_context_menu_links_sectors_without_a_mouse(player):
    click(player.editor, player.sector("Head"))
    QApplication.sendEvent(player.editor, QContextMenuEvent(QContextMenuEvent.Reason.Keyboard, QPoint(), QPoint()))
    press("Down", "Down", "Right", "Return")
    assert "Front" in chassis.neighbours(player.design)["Head"]


def test_a_rename_reaches_every_loadout_and_order_in_one_step(player):
    before = player.design
    player.select("gun")
    fill(player.space.inspector.part.name, "legs")
    assert "already a part" in player.notice
    assert player.space.inspector.part.name.text() == "gun"
    fill(player.space.inspector.part.name, "chatter")
    assert "chatter" in player.design.loadouts["Combat"]
    assert sum(order.part == "chatter" for one in player.design.scenarios for order in one.orders) == 2
    press("Ctrl+Z")
    assert player.design == before


def test_what_is_being_typed_goes_to_the_part_that_it_was_typed_for(player):
    player.select("tank")
    press("Return")
    write("3")
    player.select("block")
    assert (player.design.part("tank").amount, player.design.part("block").amount) == (3, 0.5)


def test_a_mech_with_no_sectors_can_still_be_built_on(player):
    player.open(chassis.remove_sectors(built(size=1), ["Core"]))
    click(player.editor)
    press("Down", "Ctrl+Down", "Return", "F2", "Del", "+")
    player.fit("heatpipes")
    assert player.design.parts[0].sector == player.design.sectors[0].name
