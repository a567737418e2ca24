import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QDrag
from PySide6.QtTest import QTest

from mechlab.engine.wording import number
from mechlab.files.personal_catalog import PersonalCatalog
from mechlab.ui.designer.editor import PART_TYPE_MIME
from tests.model.builds import STABLE, built
from tests.ui.designer.player import LEFT, PLAIN, click, fill, pick, press, write


def names(player):
    return [one.name for one in player.catalog.shown]


def test_filters_search_and_sorting(player):
    catalog = player.catalog
    pick(catalog.kind, "weapon")
    pick(catalog.tech, "high")
    assert names(player) == ["Continuous Laser", "Railgun"]
    pick(catalog.tech, "All tech")
    pick(catalog.figure, "Damage")
    assert names(player)[0] == "Railgun"
    click(catalog.per_ton)
    assert catalog.list.texts()[0] == ("Mech Sword", "2", "10 /t")
    header = catalog.list.horizontalHeader()
    for first in ("Anti-Armor Missile", "Swarm Missile"):
        click(header.viewport(), QPoint(20, 8))
        assert names(player)[0] == first
    press("Ctrl+F")
    write("mini reactor")  # No weapon matches, so the filter gives way.
    assert sorted(names(player)) == ["Mini-Fission", "Mini-Thorium"]
    write("zzz")
    press("Return")
    assert (catalog.preview.title, len(player.design.parts)) == ("No part matches", 24)


def test_hovering_previews_what_fitting_then_does(player):
    player.open(built(*STABLE))
    player.wait()
    QTest.mouseMove(player.catalog.list.viewport(), player.listed("Pulse Laser"))
    shown = {name: change for name, change, _ in player.catalog.preview.rows}
    assert not player.document.unsaved
    player.fit("pulse laser")
    assert shown == {
        "Tons": f"14.5 → {number(player.design.tons())}",
        "Spare energy": "130 → 90",
        "Total Flux": "70",
        "Peak heat": "40.5 → 70.5",
        "First harm": f"none → turn {player.document.timeline.first_harm}",
    }


def test_a_drag_carries_the_type_and_a_drop_fits_it_with_its_ammunition(player, monkeypatch):
    carried = []
    monkeypatch.setattr(
        QDrag, "exec", lambda drag, _: carried.append(drag.mimeData().data(PART_TYPE_MIME).toStdString())
    )
    view, start = player.catalog.list.viewport(), player.listed("Railgun")
    QTest.mousePress(view, LEFT, PLAIN, start)
    QTest.mouseMove(view, start + QPoint(40, 0))
    QTest.mouseRelease(view, LEFT, PLAIN, start)
    player.drop(*carried, player.sector("Head"))
    assert player.design.part("railgun").sector == "Head"
    assert [name for name, ids in player.design.loadouts.items() if "railgun" in ids] == ["Combat"]
    assert player.notice == "Railgun is fitted in Head with 60 kg of ammo"


def test_a_part_goes_in_the_sector_that_was_picked_but_not_one_left_by_an_undo(player):
    player.open(built())
    player.fit("fusion")
    press("Ctrl+Z")
    assert not player.design.parts
    player.fit("legs")
    click(player.editor, player.sector("Head"))
    player.fit("pulse")
    assert [part.sector for part in player.design.parts] == ["Legs", "Head"]


def test_a_cloned_type_is_kept_for_other_designs(player):
    def clone(dialog):
        fill(dialog.name, "Heatpipes")
        assert "already a type" in dialog.problem.text()
        fill(dialog.name, "Superpipes", "Tab")
        fill(dialog.fields.widgets["flux"], "22,5")

    click(player.catalog.list.viewport(), player.listed("Heatpipes"))
    with player.dialog(clone):
        click(player.catalog.clone_button)
    assert PersonalCatalog(player.window.session.personal.folder).types["Superpipes"].weight == 1
    player.open(built())
    player.fit("superpipes")
    assert player.document.figures.total_flux.total == 22.5


def test_a_type_that_cannot_exist_keeps_its_form_open(player):
    def create(dialog):
        fill(dialog.fields.widgets["energy"], "5", "Tab")
        fill(dialog.fields.widgets["output"], "5")
        assert "both an output and an energy draw" in dialog.problem.text()
        press("Escape")

    with player.dialog(create):
        player.window.commands["New Part Type"].trigger()
    assert not player.document.unsaved


@pytest.mark.parametrize(("name", "ours"), [("Coolant Pumps", True), ("Fusion Plant", True), ("Railgun", False)])
def test_figures_that_are_our_ruling_say_so(player, name, ours):
    view = player.catalog.list
    hint = view.indexAt(player.listed(name)).data(Qt.ItemDataRole.ToolTipRole)
    assert ("ruling" in hint) == ours
